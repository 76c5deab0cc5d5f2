//! Bad input and bad usage: exit status 2, with the place and the cause.

use rstest::rstest;

use crate::shell::{Ran, Shell, snapshot};

fn refused(ran: Ran) -> Ran {
    assert_eq!(ran.code, 2, "{ran}");
    ran
}

#[rstest]
#[case::ghosts("ghosts", &[
    "4 3 1\n####\n#aA#\n####\n5 3 1\n#####\n#aA#\n#####\n",
    "5 3 1\n#####\n#a\tA#\n#####\n",
    "5 3 1\n#####\n#a?A#\n#####\n",
    "5 3 1\n#####\n#a  #\n#####\n",
    "5 3 1\n#####\n#aAa#\n#####\n",
    "5 3 2\n#####\n#a A#\n#####\n",
    "5 3 1\n#####\n#a A#\n",
    "4097 3 1\n",
    "0 0 0\n4 3 1\n",
    "  4 3 1\n  ####\n  #aA#\n  ####\n  0 0 0\n",
])]
#[case::book("book", &[
    "2\n2 1\n3\n1 2 2\n0\n",
    "3\n1 2 4\n",
    "3\n1 2\n",
    "2\n2 1\n3x\n1 2 3\n",
    "2\n2 1\nsecond case\n2\n1 2\n0\n",
    "100001\n",
    "2\n2 1\n0\n2\n1 2\n0\n",
    "",
    "Sample Input\n",
    "\u{7f}ELF\0\0\0",
])]
#[case::password("password", &[
    "1\n7 10\n2\n1 A\n",
    "1\n7 16\n3\n10 11 12\n",
    "1\n1000000000000000001 10\n1\n1\n",
    "1\n7 37\n1\n1\n",
    "2\n7 10\n1\n7\n",
    "1\n7 10\n1\n7\n1\n",
])]
fn bad_files(#[case] problem: &str, #[case] inputs: &[&str]) {
    let shell = Shell::new();
    let runs = inputs.iter().map(|input| refused(shell.feed(&format!("fewest {problem}"), input)));
    snapshot(&format!("bad-{problem}"), runs);
}

#[test]
fn bad_options() {
    let shell = Shell::new();
    shell.write("lost.scen", "version 1\n0 nowhere.map 0 0 0 0 1 1 0\n");
    shell.write("wall.scen", "version 1\n0 warehouse.map 0 0 2 1 0 0 0\n");
    shell.write("unmarked.txt", ">a\n1 2 3\n>b\n1 3 2\n");
    shell.write("uneven.txt", ">a\n1 2 3 4 $\n>b\n1 3 2 5 $\n");
    shell.write("program", b"\x7fELF\0\0\xff");
    let lines = [
        "fewest ghosts missing.in",
        "fewest ghosts tests",
        "fewest ghosts ghosts.in --case 4",
        "fewest ghosts ghosts.in --svg plan.svg",
        "fewest ghosts ghosts.in --case 1 --plan ghosts.in",
        "fewest ghosts ghosts.in --case 1 --plan missing/plan.txt",
        "fewest ghosts ghosts.in --case 1 --plan both --svg ./both",
        "fewest ghosts --scen warehouse.scen --plan warehouse.map",
        "fewest ghosts warehouse.scen",
        "fewest ghosts --check -",
        "fewest ghosts ghosts.in --check program",
        "fewest ghosts --scen lost.scen",
        "fewest ghosts --scen wall.scen",
        "fewest ghosts --scen warehouse.scen --agents 1,101",
        "fewest book --order 2413",
        "fewest book --order '-2 1 3'",
        "fewest book --order 'b a'",
        "fewest book --order 'b a' --target 'a c'",
        "fewest book --genomes unmarked.txt",
        "fewest book --genomes uneven.txt",
        "fewest book genomes.txt",
        "fewest book --census 15",
        "fewest password --multiple-of 7 --digits 0-15 --base 16",
        "fewest password --multiple-of 1e9 --digits 1",
        "fewest password 2079",
        "fewest book 3,1,2",
        "fewest book book.in --time-limit soon",
        "fewest book book.in --time-limit 0",
        "fewest book book.in --memory-limit 512",
        "fewest book book.in --memory-limit 99999999999T",
        "fewest book book.in --within 5",
        "fewest gen ghosts --size 3",
        "fewest stress book -- ./missing",
        "fewest stress book --save program -- interpreter program",
    ];
    snapshot("bad-options", lines.map(|line| refused(shell.run(line))));
}

#[rstest]
fn an_option_that_would_do_nothing_is_refused(
    #[values(
        "ghosts ghosts.in --agents 1",
        "ghosts ghosts.in --valid-only",
        "book --circular",
        "book book.in --circular",
        "book book.in --target 1,2",
        "book book.in --linear",
        "book --order 2,1 --shared-genes",
        "book --census 4 --case 1",
        "password password.in --base 16",
        "book --census 4 --within any",
        "password password.in --within any",
        "password --digits 1"
    )]
    options: &str,
) {
    assert_eq!(refused(Shell::new().feed(&format!("fewest {options}"), "0\n")).stdout, "");
}

#[rstest]
#[case("password 2079 --digits 01", Some("--multiple-of 2079\n"))]
#[case("password --base 16 7 1..9 --json", Some("--multiple-of 7 1..9 --digits LIST\n"))]
#[case("book 3 -1 2", Some("--order '3 -1 2'\n"))]
#[case("book '[3, 1, 2]' --circular", Some("--order '[3, 1, 2]'\n"))]
#[case("book b,a --target a,b", Some("--order b,a\n"))]
#[case("password 2079.in", None)]
#[case("password - --digits 1", None)]
#[case("password 404", None)]
#[case("book 'my cases.in'", None)]
#[case("book --order 3 1 2", None)]
fn a_value_in_place_of_a_file_gets_its_option(#[case] given: &str, #[case] meant: Option<&str>) {
    let ran = refused(Shell::new().write("404", "no case").run(&format!("fewest {given}")));
    let advice = ran.stderr.split_once(", write --").map(|(_, rest)| format!("--{rest}"));
    assert_eq!(advice.as_deref(), meant, "{ran}");
}

#[rstest]
fn an_indented_map_gets_that_as_its_cause(
    #[values(" ", "    ", "\t", "\u{a0}\u{a0}")] indent: &str,
    #[values(
        ("", "4 3 1\n>####\n>#aA#\n>####\n"),
        ("", ">4 2 1\n> aA \n>#  #\n"),
        ("--scen warehouse.scen --map -", ">height 1\n>width 2\n>map\n>..\n")
    )]
    (options, text): (&str, &str),
) {
    let ran = Shell::new().feed(&format!("fewest ghosts {options}"), text.replace('>', indent));
    assert!(refused(ran).stderr.contains("the map is indented"));
}

#[rstest]
fn a_strict_file_is_not_indented(#[values(">4 4 1\n", "4 4 1\n>####\n")] text: &str) {
    for indent in ["  ", "\t"] {
        let ran = Shell::new().feed("fewest ghosts --strict", text.replace('>', indent));
        assert!(refused(ran).stderr.contains("indented"));
    }
}

#[rstest]
fn the_remedy_for_a_shared_goal_works(
    #[values("", "--anonymous", "--tracker", "--anonymous --textbook")] options: &str,
) {
    let shell = Shell::new();
    let scenario = "warehouse-even-1.scen";
    shell.write(scenario, "0 warehouse.map 0 0 0 0 1 0\n0 warehouse.map 0 0 2 0 1 0\n");
    let ran = refused(shell.run(&format!("fewest ghosts --scen {scenario} {options}")));
    let (_, dropped) = ran.stderr.split_once("with --disappear-at-goal").expect(&ran.stderr);
    let kept = String::from_iter(options.split(' ').filter(|option| !dropped.contains(option)));
    let mended = shell.run(&format!("fewest ghosts --scen {scenario} --disappear-at-goal {kept}"));
    assert_eq!(mended.settled(), "2\n");
}

#[test]
fn a_line_may_have_16_mib_and_no_more() {
    let line = |length: usize| format!("2\n2 1{}\n", " ".repeat(length - 3));
    assert_eq!(Shell::new().feed("fewest book", line(16 << 20)).settled(), "Case 1: 1\n");
    let ran = refused(Shell::new().feed("fewest book", line((16 << 20) + 1)));
    assert!(ran.stderr.contains("<stdin>:2:1") && ran.stderr.contains("16 MiB"), "{ran}");
}
