//! `--check`, on judge output, saved JSON and plans.

use std::fs;

use rstest::rstest;

use crate::shell::{Shell, repository, snapshot};

/// Each file in `tests/saved`, with the command that wrote it. These files never change: every
/// later version must read them.
const SAVED: [(&str, &str); 13] = [
    ("depot.jsonl", "ghosts --scen depot.yaml"),
    ("depot.plan", "ghosts --scen depot.yaml --disappear-at-goal"),
    ("certified.jsonl", "ghosts certified.in"),
    ("ghosts.jsonl", "ghosts ghosts.in"),
    ("scenario.jsonl", "ghosts --scen warehouse.scen"),
    ("scenario.plan", "ghosts --scen warehouse.scen"),
    ("book.jsonl", "book book.in"),
    ("order.jsonl", "book --order c,e,b,a,d --target a,b,c,d,e --circular"),
    ("genomes.jsonl", "book --genomes genomes.txt"),
    (
        "records.jsonl",
        "book --genomes mitochondria.gb --moves reversal,transposition --shared-genes=pair",
    ),
    ("census.jsonl", "book --census 7"),
    ("password.jsonl", "password password.in"),
    ("repeated.jsonl", "password --multiple-of 999999999989 --digits 1"),
];

#[test]
fn saved_answers_still_open() {
    let shell = Shell::new();
    for (file, command) in SAVED {
        let report = shell.run(&format!("fewest {command} --check {file}")).settled();
        assert!(report.ends_with("right\n"), "{file}: {report}");
    }
    let bounded = shell.run("fewest ghosts --scen warehouse.scen --check bounded.jsonl");
    assert!(bounded.stdout.ends_with("2 cases checked: 1 right, 1 unconfirmed\n"), "{bounded}");
    assert_eq!(fs::read_dir(repository().join("tests/saved")).unwrap().count(), SAVED.len() + 2);
}

#[rstest]
fn our_own_answers_pass(
    #[values("ghosts", "book", "password")] problem: &str,
    #[values("", "--json")] form: &str,
) {
    let shell = Shell::new();
    shell.run(&format!("fewest gen {problem} --cases 40 --save some.in")).settled();
    let line = format!("fewest {problem} some.in {form} | fewest {problem} some.in --check -");
    assert_eq!(shell.run(&line).settled(), "40 cases checked: 40 right\n");
}

#[rstest]
#[case::output("check-output", "book book.in", &[
    "\u{feff}Case 1: 3\r\nCase 2: 3\r\nCase 3: 0\r\nCase 4: 1",
    "Case 1: 3\nCase 2: 2\nCase 3: 0\n",
    "Case 1: 3 \nCase 2:3\n\nCase 3: 0\ncase 4: 1\n\n",
    "Case 1: 3 Case 2: 3 Case 3: 0 Case 4: 1",
    "Case 1: 3Case 2: 3Case 3: 0Case 4: 1",
    "Case 1: 3\nCase 2: 3\nCase 3: 0\nCase 4: 1\nCase 5: 0\n",
    "Case 1: 3\nCase 2: 3\nCase 3: 0\ndepth=1\nCase 4: 1\n",
    "Case 1: 2..4\nCase 2: 4..\nCase 3: 0\nCase 4: 0..0\n",
    "Case 1: 3\r\nCase 2: 3\r\nCase 3: 0\r\nCase 4: 1\r\n\u{1a}\r\n",
])]
#[case::passwords("check-passwords", "password password.in", &[
    "111010\n4\naaf\ngive me the bomb please\n",
])]
#[case::digits("check-digits", "password --multiple-of 3 --digits 12", &[
    "21", "111", "11", "none", "1 repeated 3 times", "at least 2 digits", "at least 3 digits",
])]
#[case::plans("check-plans", "ghosts ghosts.in --case 1", &[
    "solver=mine\n0:(1,2),(5,2),\n1:(2,2),(4,2),\n2:(3,2),(3,2),\n3:(4,2),(2,2),\n",
    "0:(1,2),(5,2),\n1:(2,2),(4,2),\n2:(3,2),(4,2),\n3:(4,2),(3,2),\n4:(4,2),(2,2),\n",
    "0:(1,2),(5,2),\n1:(2,2),(4,2),\n2:(3,2),(4,2),\n3:(3,1),(3,2),\n4:(3,2),(2,2),\n5:(4,2),(2,2),\n",
    "0:(1,2),(5,2),\n1:(2,2),(5,2),\n2:(3,2),(5,2),\n3:(3,1),(4,2),\n4:(3,1),(3,2),\n5:(3,2),(2,2),\n6:(4,2),(2,2),\n",
    "0:(1,2),(5,2),\n1:(2,2),(4,x),\n",
])]
#[case::json("check-json", "book --order 2,3,1", &[
    r#"{"format":1,"problem":"book","case":1,"status":"optimal","length":1,"moves":[[0,2,3]],"new":0}"#,
    r#"{"format":1,"problem":"book","case":1,"status":"optimal","length":2,"moves":[[1,2,3],[0,1,2]]}"#,
    r#"{"format":1,"problem":"book","case":1,"status":"optimal","length":1,"moves":[[0,1,3]]}"#,
    r#"{"format":1,"problem":"book","case":1,"status":"optimal","length":1,"moves":[[-1,2,3]]}"#,
    r#"{"format":1,"problem":"book","case":1,"status":"optimal","length":0,"moves":[[0,2,3]]}"#,
    r#"{"format":1,"problem":"book","case":1,"status":"optimal","length":1}"#,
    r#"{"format":1,"problem":"book","case":1,"status":"unsolvable"}"#,
    r#"{"format":1,"problem":"book","case":2,"status":"bounded","lower_bound":1}"#,
    r#"{"format":2,"problem":"book"}"#,
    r#"{"format":1,"problem":"ghosts"}"#,
    r#"{"format":1,"problem":"book","case":1,"sta"#,
])]
fn wrong_answers_are_named(#[case] name: &str, #[case] command: &str, #[case] answers: &[&str]) {
    let shell = Shell::new();
    let line = format!("fewest {command} --check answers");
    snapshot(name, answers.iter().map(|text| shell.write("answers", text).run(&line)));
}

#[test]
fn show_adds_our_solution_to_an_invalid_one() {
    let shell = Shell::new();
    shell.write("bad", r#"{"format":1,"problem":"book","case":1,"status":"optimal","moves":[]}"#);
    let ran = shell.run("fewest book --order 2,1 --check bad --show");
    assert!(ran.code == 1 && ran.stdout.contains("invalid") && ran.stdout.contains("[2] [1]"));
}

#[test]
fn a_limit_leaves_a_valid_plan_unconfirmed_and_valid_only_needs_no_search() {
    let shell = Shell::new();
    let plan = shell.read("scenario.plan");
    // Everybody waits a step at the start.
    let places =
        plan.lines().take(1).chain(plan.lines()).map(|line| line.split_once(':').unwrap().1);
    let lines = places.enumerate().map(|(time, places)| format!("{time}:{places}\n"));
    shell.write("long.plan", String::from_iter(lines));
    let line = "fewest ghosts --scen warehouse.scen --check long.plan --memory-limit 1K";
    let ran = shell.run(line);
    assert!(ran.code == 3 && ran.stdout.contains("valid, but could not confirm"), "{ran}");
    let report = shell.run(&format!("{line} --valid-only")).settled();
    assert_eq!(report, "case 1 (12 of 100 agents): valid [makespan]\n1 case checked: 1 valid\n");
}
