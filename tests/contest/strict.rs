//! `--strict` holds an input to its statement, and answers to the judge's output.

use rstest::rstest;

use crate::shell::Shell;

#[rstest]
fn generated_files_pass(
    #[values("ghosts", "book", "password")] problem: &str,
    #[values("--seed 3", "--hard --cases 2")] options: &str,
) {
    let shell = Shell::new();
    shell.run(&format!("fewest gen {problem} {options} --save made.in")).settled();
    let answers = shell.run(&format!("fewest {problem} made.in")).settled();
    assert_eq!(shell.run(&format!("fewest {problem} made.in --strict")).settled(), answers);
    let checked = shell.feed(&format!("fewest {problem} made.in --strict --check -"), answers);
    assert!(checked.settled().ends_with(" right\n"));
}

/// A map that is 5 wide, with its rows between bars.
fn maze(ghosts: usize, rows: &str) -> String {
    format!("5 {} {ghosts}\n{}\n0 0 0\n", rows.split('|').count(), rows.replace('|', "\n"))
}

#[rstest]
#[case("ghosts", maze(1, "#####|#a A#|#####"), "1:3", "h must be a whole number from 4 to 16")]
#[case("ghosts", maze(4, "#####|#a A#|#####|#####"), "1:5", "n must be")]
#[case("ghosts", maze(1, "#####|#a A |#####|#####"), "3:5", "outermost")]
#[case("ghosts", maze(1, "#####|#a.A#|#####|#####"), "3:3", "a square must be")]
#[case("ghosts", maze(1, "#####|#abA#|#####|#####"), "3:3", "a letter of `aA`")]
#[case("ghosts", maze(1, "#####|#aaA#|#####|#####"), "3:3", "only once")]
#[case("ghosts", maze(1, "#####|#a  #|#####|#####"), "1:5", "`A` must appear")]
#[case("ghosts", maze(1, "#####|#a A# |#####|#####"), "3:6", "w = 5 characters")]
#[case("ghosts", maze(1, "#####|#a A#|##  #|#####"), "3:3", "2×2")]
#[case("ghosts", maze(1, "#####|#aA##|### #|#####"), "4:4", "corridors must be connected")]
#[case("ghosts", maze(1, "#####|#a A#|# # #|#  ##|#####"), "4:3", "walls must be connected")]
#[case("ghosts", maze(2, "#####|#abB#|###A#|#####"), "3:2", "none do")]
#[case("ghosts", "0 0\n", "1:1", "exactly `0 0 0`")]
#[case("book", "2\n2 1\n", "3:1", "terminator")]
#[case("book", "2\n2 1\n0", "3:2", "must end in a line feed")]
#[case("book", "2\n2 1\n0\n\n", "4:1", "nothing may follow")]
#[case("book", "2\r\n2 1\r\n0\r\n", "1:2", "carriage return")]
#[case("book", "\u{feff}2\n2 1\n0\n", "1:1", "byte-order mark")]
#[case("book", "2\n2  1\n0\n", "2:3", "only one")]
#[case("book", "2\n2 1 \n0\n", "2:4", "between two values")]
#[case("book", "2\n\n2 1\n0\n", "2:1", "blank")]
#[case("book", "2 2 1\n0\n", "1:3", "and no more")]
#[case("book", "3\n2 1\n3\n0\n", "2:1", "fewer")]
#[case("book", "2\n02 1\n0\n", "2:1", "leading zero")]
#[case("book", "2\n2 2\n0\n", "2:3", "repeated")]
#[case("book", "1\n1\n0\n", "1:1", "from 2 to 9")]
#[case("book", "2\n2 1\n".repeat(21) + "0\n", "41:1", "at most 20 cases")]
#[case("book", "2\n2 1\n".repeat(100_000), "41:1", "at most 20 cases")]
#[case("password", "0\n", "1:1", "from 1 to 300")]
#[case("password", "1\n5001 10\n1\n1\n", "2:1", "from 0 to 5000")]
#[case("password", "1\n7 17\n1\n1\n", "2:3", "from 2 to 16")]
#[case("password", "1\n7 16\n2\n1 a\n", "4:3", "upper case")]
#[case("password", "1\n7 8\n1\n8\n", "4:1", "from 0 to 7")]
#[case("password", "1\n7 8\n2\n1 1\n", "4:3", "repeated")]
#[case("password", "2\n7 8\n1\n1\n7 8\n1\n1\n", "5:1", "empty line")]
#[case("password", "2\n7 8\n1\n1\n", "5:1", "case 2 of 2")]
fn a_breach_has_its_place_and_its_rule(
    #[case] problem: &str,
    #[case] file: impl AsRef<[u8]>,
    #[case] place: &str,
    #[case] rule: &str,
) {
    let ran = Shell::new().write("bad.in", file).run(&format!("fewest {problem} bad.in --strict"));
    assert_eq!((ran.code, ran.stdout.as_str()), (2, ""), "{ran}");
    assert!(ran.stderr.contains(&format!("bad.in:{place}")) && ran.stderr.contains(rule), "{ran}");
}

#[rstest]
#[case::bounds(b"0..9\n")]
#[case::binary(b"\0\xff\x80\x01")]
#[case::json(br#"{"format":1,"problem":"ghosts","case":1,"status":"optimal","length":2}"#)]
#[case::plan(b"0:(1,1),\n1:(2,1),\n2:(3,1),\n")]
#[case::nothing(b"")]
fn anything_but_the_right_output_is_wrong(#[case] answers: &[u8]) {
    let shell = Shell::new();
    shell.write("one.in", maze(1, "#####|#a A#|#####|#####"));
    let check =
        |answers: &[u8]| shell.feed("fewest ghosts one.in --strict --check -", answers).code;
    assert_eq!((check(b"2\n"), check(answers)), (0, 1));
}
