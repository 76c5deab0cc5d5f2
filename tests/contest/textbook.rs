//! `--textbook` gives the solver's answers, within the same limits.

use rstest::rstest;

use crate::shell::Shell;

#[rstest]
#[case("ghosts", "--size 7 --cases 40", "")]
#[case("ghosts", "--size 6 --cases 20", "--no-following")]
#[case("book", "--size 8 --cases 40", "")]
#[case("password", "--cases 120", "")]
fn it_agrees_with_the_solver(#[case] problem: &str, #[case] file: &str, #[case] rules: &str) {
    let shell = Shell::new();
    shell.run(&format!("fewest gen {problem} {file} --save made.in")).settled();
    let ran = shell.run(&format!("fewest {problem} made.in {rules} --textbook --json"));
    let records = ran.json();
    assert!(records.iter().any(|record| record["stats"]["expanded"].as_u64() > Some(100)));
    assert!(records.iter().all(|one| one["proof"].is_string() == (one["status"] == "optimal")));
    let checked = shell.feed(&format!("fewest {problem} made.in {rules} --check -"), ran.settled());
    assert!(checked.settled().ends_with(&format!(": {} right\n", records.len())));
}

#[rstest]
#[case("gen book --size 3000 --cases 1 | fewest book --time-limit 0.1", "time limit")]
#[case("password --multiple-of 999999999999999989 --digits 12 --memory-limit 20M", "memory")]
#[case("ghosts --scen warehouse.scen --agents 3 --time-limit 0.001", "time limit")]
fn a_limit_stops_it(#[case] command: &str, #[case] limit: &str) {
    let ran = Shell::new().run(&format!("fewest {command} --textbook"));
    assert!(ran.code == 3 && ran.stderr.contains(limit), "{ran}");
}

#[rstest]
#[case("ghosts --scen warehouse.scen --agents 20", "at most")]
#[case("ghosts ghosts.in --anonymous", "a goal for each")]
#[case("book --order 3,1,2 --circular", "straight list")]
#[case("book --order 3,1,2 --moves reversal", "transpositions alone")]
fn what_it_does_not_cover_is_refused(#[case] command: &str, #[case] cause: &str) {
    let ran = Shell::new().run(&format!("fewest {command} --textbook"));
    assert!(ran.code == 2 && ran.stderr.contains(cause), "{ran}");
}
