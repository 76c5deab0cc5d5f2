//! Several values of `--multiple-of`, in the option or on standard input.

use rstest::rstest;

use crate::process::Running;
use crate::shell::{Ran, Shell};

/// For 7, 11, 12, 13 and 2079.
const ANSWERS: &str = "1001\n11\n11100\n1001\n1001101101111111111111\n";
const LINES: &str = "7\n11\n12\n13\n2079\n";

fn password(shell: &Shell, options: &str, input: impl AsRef<[u8]>) -> Ran {
    shell.feed(&format!("fewest password --digits 01 --multiple-of {options}"), input)
}

#[rstest]
fn each_value_is_a_case(
    #[values("7 11..13 2079", "7,11,12, 13,2079", "7 --multiple-of 11..13,2079", "-")] given: &str,
) {
    let shell = Shell::new();
    let run = |options: &str| password(&shell, &format!("{given} {options}"), LINES);
    assert_eq!(run("--threads 1").settled(), ANSWERS);
    assert_eq!(run("--threads 3").settled(), ANSWERS);
    for (case, (modulus, answer)) in (1..).zip(LINES.lines().zip(ANSWERS.lines())) {
        let row = run(&format!("--csv --case {case}")).settled();
        assert!(row.contains(&format!("\n{case},{modulus},optimal,{},{answer},", answer.len())));
    }
    assert!(run("--case 6").stderr.contains("the last is case 5"));

    shell.write("saved", run("--json").settled()).write("wrong", ANSWERS.replace("11100", "1110"));
    run("--check saved").settled();
    let ran = run("--check wrong");
    assert!(ran.code == 1 && ran.stdout.contains("case 3 (N = 12)"), "{ran}");
}

#[test]
fn a_case_is_found_past_any_number_of_others() {
    let ranges = "1..1000000000000000000 ".repeat(20);
    let ran = password(&Shell::new(), &format!("{ranges} --case 18000000000000000007"), "");
    assert_eq!(ran.settled(), "1001\n");
}

#[rstest]
#[case("\u{feff}7\r\n11\r\n\r\n 12\u{a0}\r\n013\r\n2079\u{1a}", 0)]
#[case("Moduli to try\n\n\"N\";;\n\"7\";;\n11,\n;;\n+12\t\n13\n2079\n", 1)]
fn a_list_is_read_as_people_save_it(#[case] text: &str, #[case] notes: usize) {
    let ran = password(&Shell::new(), "-", text);
    assert_eq!(ran.stderr.matches("note: ").count(), notes, "{ran}");
    assert_eq!(ran.settled(), ANSWERS);
}

#[test]
fn a_list_may_be_in_utf_16() {
    let text = format!("\u{feff}{LINES}");
    let bytes = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(password(&Shell::new(), "-", bytes).settled(), ANSWERS);
}

#[rstest]
fn a_bad_line_is_named_and_never_taken_for_a_title(
    #[values("1e9", "-1.5E+12", "N = 7", "n=7", "1,000", "1 000", "7.5", "1000000000000000001")]
    line: &str,
    #[values(("", "", ":1:1"), ("7\n\n", "1001\n", ":3:1"))] (before, answers, place): (
        &str,
        &str,
        &str,
    ),
) {
    let ran = password(&Shell::new(), "-", format!("{before}{line}\n11\n"));
    assert!(ran.code == 2 && ran.stdout == answers && ran.stderr.contains(place), "{ran}");
}

#[rstest]
#[case("-", "", "no N")]
#[case("-", "7\nseven\n", "`seven`")]
#[case("-", "FF\n7\n", ":1:1")]
#[case("-", "l3\n7\n", ":1:1")]
#[case("-", "N\nNaN\n7\n", "`NaN`")]
#[case("- --check -", "7\n", "two files")]
#[case("- --base 1", "7\n", "--base")]
#[case("7 - 9", "", "not both")]
#[case("1..2,500", "", "one number or several")]
#[case("1 000 000", "", "groups of digits")]
#[case("7,,9", "", "whole number")]
fn what_could_be_misread_is_refused(#[case] given: &str, #[case] input: &str, #[case] why: &str) {
    let ran = password(&Shell::new(), given, input);
    assert!(ran.code == 2 && ran.stderr.contains(why), "{ran}");
}

#[rstest]
fn an_answer_comes_before_the_next_line_is_sent(#[values("1", "3")] threads: &str) {
    let shell = Shell::new();
    let words = ["password", "--multiple-of", "-", "--digits", "01", "--threads", threads];
    let mut child = Running::start(&mut shell.fewest(words));
    for (line, answer) in LINES.split_inclusive('\n').zip(ANSWERS.split_inclusive('\n')) {
        child.send(line);
        assert_eq!(child.read_line(), answer);
    }
    assert!(child.finish().status.success());
}
