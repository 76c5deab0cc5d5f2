//! Judge files and scenarios: what is forgiven, and what each error says.

use proptest::prelude::*;
use rstest::rstest;

use super::oracle::{self, drawn};
use crate::ghosts::{Ghosts, Instance, Position, Scenario};
use crate::input::tests::check_error;
use crate::testing::seeded;
use crate::{InputError, Problem};

fn read(file: &str) -> Result<Vec<Instance>, InputError> {
    Ghosts::read(file.as_bytes()).collect()
}

#[rstest]
#[case("5 3 1\r\n#####\r\n#a A#\r\n#####\r\n0 0 0\r\n")]
#[case("\u{feff}5 3 1\r#####\r#a.A#\r#####\u{1a}")]
#[case("\n5\t3\n1 \n\n#####  \n  \n#a\u{a0}A#\t\n        \n#####\n\n0 0 0")]
#[case("Sample Input\n[5, 3, 1]\n#####\n#a A#\n#####\n0 0 0\nSample Output\n2\n")]
fn a_walled_map_is_read_however_it_was_saved(#[case] file: &str) {
    assert_eq!(read(file), Ok(vec![drawn(&["#####", "#a A#", "#####"])]));
}

#[rstest]
#[case("3 4 1\n   \na#A\n   \n   \n")]
#[case("3 4 1\n\n   \n\na#A\n \n   \n\n   \n\n0 0 0\n")]
#[case("3 4 1  \n     \n  \na#A  \n     \n     \n")]
#[case("3 4 1   \n   \n      \n   \na#A   \n      \n   \n      \n")]
#[case("3 4 1\n   \na#A\n    \n       ")]
fn a_line_of_spaces_as_wide_as_the_map_is_a_row(#[case] file: &str) {
    assert_eq!(read(file), Ok(vec![drawn(&["...", "a#A", "...", "..."])]));
}

#[rstest]
#[case("4 1 1\naA\n", (2, 3), "write `.` for a corridor")]
#[case("2 1 1\naA #\n", (2, 4), "too long")]
#[case("4 1 1\na\tA\n", (2, 2), "tab")]
#[case("3 1 1\na*A\n", (2, 2), "unknown map character `*`")]
#[case("3 1 1\na＃A\n", (2, 2), "U+FF03")]
#[case("3 2 2\naA.\n\n.b.\n", (4, 2), "ghost `b` has no goal")]
#[case("3 1 1\n..A\n", (2, 3), "goal `A` has no ghost")]
#[case("3 1 1\naAa\n", (2, 3), "repeated from line 2, column 1")]
#[case("4 1 1\naAbB\n", (2, 3), "count of ghosts is 1")]
#[case("2 1 2\naA\n", (1, 5), "the map has no `b`")]
#[case("2 3 1\naA\n..", (3, 3), "the file ends inside a map, after 2 of its 3 rows")]
#[case("2 2 1\naA\n\n0 0 0\n", (4, 1), "if a blank line is a row")]
#[case("2 1 1\naA\n##\n0 0 0\n", (3, 1), "h counts its rows")]
#[case("2 1 1 7\naA\n", (1, 7), "more on the line")]
#[case("4097 4096 1\n", (1, 1), "4096")]
#[case("4096 4096 27\n", (1, 11), "from 1 to 26")]
#[case("0 5 1\n", (1, 3), "width of 0")]
fn a_bad_case_is_located(#[case] file: &str, #[case] place: (usize, usize), #[case] words: &str) {
    check_error(read(file).unwrap_err(), place, words);
}

#[test]
fn a_case_is_given_without_waiting_for_the_next_line() {
    let mut rest = "0 0 0\n".as_bytes();
    let source = std::io::Read::chain("2 1 1\naA\n".as_bytes(), &mut rest);
    assert!(Ghosts::read(source).next().unwrap().is_ok());
    assert_eq!(rest, b"0 0 0\n");
}

#[test]
fn what_can_be_written_reads_back() {
    let cases = (0..300).map(|seed| oracle::random_instance(seed, 1 + seed as usize % 26, 90));
    let is_drawable = |case: &Instance| case.starts().iter().all(|at| !case.goals().contains(at));
    let (drawable, others): (Vec<_>, Vec<_>) = cases.partition(is_drawable);
    assert!(drawable.len() > 50);
    assert_eq!(read(&Ghosts::write(&drawable).unwrap()), Ok(drawable));
    assert!(others.chunks(1).all(|case| Ghosts::write(case).is_err()));
}

fn scenario(rows: &str, agents: usize) -> Result<Instance, InputError> {
    let map = Scenario::parse_map("height 2\nwidth 3\nmap\n..W\n@E.\n")?;
    Scenario::parse(&format!("version 1\n{rows}"))?.instance(&map, agents)
}

#[test]
fn only_the_agents_asked_for_are_taken() {
    let case = scenario("0 m 0 0 2 1 2 1 0\n0 m 3 2 0 0 1 0 1\n0 m 3 2 9 9 9 9 0", 2).unwrap();
    assert_eq!(case.starts(), [Position::new(2, 1), Position::new(0, 0)]);
    assert_eq!(case.goals(), [Position::new(2, 1), Position::new(1, 0)]);
}

#[rstest]
#[case("0 m 3 2 0 1 0 0 1", 1, (2, 9), "on a wall; x and y may be exchanged")]
#[case("0 m 3 2 0 0 1 2 1", 1, (2, 13), "(2, 1) is open")]
#[case("0 m 3 2 7 7 0 0 1", 1, (2, 9), "off the map")]
#[case("0 m 3 2 2 0 0 0 1", 1, (2, 9), "is on water")]
#[case("0 m 3 2 0 0 1 0 1\n\n0 m 3 2 1 1 1 0 1", 2, (4, 13), "the other is on line 2")]
#[case("0 m 3 2 0 0 1 0 1\n0 m 3 2 0 0 1 1 1", 2, (3, 9), "shared with agent 0")]
#[case("0 m 3 2 0 0 1 0 1\n0 n 3 2 1 1 1 1 1", 2, (3, 3), "one map")]
#[case("0 m 3 2 0 0 1 0 1", 2, (2, 9), "has only 1")]
#[case("0 m 3 2 0 0 1 0 1", 0, (2, 9), "at least one")]
#[case("0 m 2 3 0 0 1 0 1", 1, (2, 5), "exchanged")]
#[case("0 m 4 4 0 0 1 0 1", 1, (2, 5), "the right map")]
fn a_bad_scenario_is_located(
    #[case] rows: &str,
    #[case] agents: usize,
    #[case] place: (usize, usize),
    #[case] words: &str,
) {
    check_error(scenario(rows, agents).unwrap_err(), place, words);
}

#[test]
fn ten_thousand_agents_are_the_limit() {
    let map = format!("height 101\nwidth 100\nmap\n{}", (".".repeat(100) + "\n").repeat(101));
    let map = Scenario::parse_map(&map).unwrap();
    let rows = (0..10_050).map(|n| format!("0 m 0 0 {0} {1} {0} {1} 0\n", n % 100, n / 100));
    let scenario = Scenario::parse(&rows.collect::<String>()).unwrap();
    assert_eq!(scenario.agent_count(), 10_050);
    assert_eq!(scenario.instance(&map, 10_000).unwrap().agent_count(), 10_000);
    check_error(scenario.instance(&map, 10_001).unwrap_err(), (10_001, 9), "limit of 10000");
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn no_judge_file_panics(file in "([0-4] [0-3] [0-2]\n([# .aAbB\t\u{a0}é]{0,5}[\r\n]){0,4}){0,3}") {
        match read(&file) {
            Ok(cases) => prop_assert_eq!(read(&Ghosts::write(&cases).unwrap()), Ok(cases)),
            Err(error) => prop_assert!(error.line() <= file.len().max(1)),
        }
    }
}
