//! `--certify` saves a bound that `--check` confirms without solving.

use rstest::rstest;
use serde_json::{Value, json};

use crate::shell::{Ran, Shell};

fn certified(options: &str) -> Value {
    Shell::new().run(&format!("fewest ghosts {options} --json --certify")).json().remove(0)
}

fn check(options: &str, record: &Value) -> Ran {
    Shell::new().feed(&format!("fewest ghosts {options} --check -"), record.to_string())
}

/// The saved file has every kind of argument, row and question.
#[rstest]
fn saved_certificates_settle_their_cases(#[values("", "--valid-only")] options: &str) {
    let line = format!("fewest ghosts certified.in --check certified.jsonl --json {options}");
    let ran = Shell::new().run(&line);
    assert_eq!(
        (ran.code, ran.stderr.as_str()),
        (0, "note: 14 cases checked: 14 certified right\n")
    );
    for verdict in ran.json() {
        assert_eq!(verdict["certified_bound"], verdict["value"]);
        assert_eq!(verdict["certified_unsolvable"], verdict["value"].is_null());
        assert_eq!((&verdict["verdict"], &verdict["stats"]), (&json!("right"), &Value::Null));
    }
}

#[rstest]
#[case("")]
#[case("--textbook")]
#[case("--no-following")]
#[case("--anonymous")]
#[case("--objective sum-of-costs")]
fn every_record_has_one_if_that_is_asked_for(#[case] options: &str) {
    let (shell, line) = (Shell::new(), format!("fewest ghosts ghosts.in --json {options}"));
    assert!(!shell.run(&line).settled().contains("certificate"));
    let ran =
        shell.run(&format!("{line} --certify | fewest ghosts ghosts.in --check - --valid-only"));
    let cases = shell.run(&line).json().len();
    assert!(ran.settled().ends_with(&format!("{cases} cases checked: {cases} certified right\n")));
}

#[test]
fn it_goes_with_json_alone() {
    for options in ["", "--csv", "--show", "--json --check ghosts.jsonl"] {
        assert_eq!(
            Shell::new().run(&format!("fewest ghosts ghosts.in --certify {options}")).code,
            2
        );
    }
}

#[test]
fn a_bound_that_leaves_the_case_open_is_reported_and_the_case_is_solved() {
    let mut record = certified("--scen bay.yaml");
    record["certificate"]["argument"] = json!({"flow": {"deadline": 3, "agents": [0], "cut": []}});
    let replayed = check("--scen bay.yaml --valid-only", &record).settled();
    assert!(replayed.contains("valid; a lower bound of 4 is certified"), "{replayed}");
    let verdict = check("--scen bay.yaml --json", &record).json().remove(0);
    let figures = ["verdict", "certified_bound", "lower_bound"].map(|field| &verdict[field]);
    assert_eq!(json!(figures), json!(["right", 4, 6]));
}

#[rstest]
#[case(json!({"flow": {"deadline": 5, "agents": [0], "cut": []}}), "can reach 1 of the goals")]
#[case(json!({"flow": {"deadline": 6, "agents": [0], "cut": []}}), "rules out the record's own plan")]
#[case(json!({"search": {"groups": [{"agents": [7], "bound": 6}]}}), "there is no agent 7")]
#[case(json!({"refutation": {"deadline": 5, "agents": [0], "clauses": [[-1]]}}), "clause 0 does not follow")]
#[case(json!({"door": {"deadline": -5}}), "it is malformed")]
#[case(json!({"flow": {"agents": [0], "cut": []}}), "missing field `deadline`")]
#[case(json!("trust me ".repeat(99)), "a string that is none of its keys")]
fn one_that_fails_makes_the_record_invalid(#[case] argument: Value, #[case] step: &str) {
    let mut record = certified("--scen bay.yaml");
    record["certificate"]["argument"] = argument;
    let ran = check("--scen bay.yaml --json", &record);
    let verdict = ran.json().remove(0);
    let details = verdict["details"].as_str().unwrap();
    assert!(
        details.starts_with("invalid: its certificate fails") && details.contains(step),
        "{ran}"
    );
    assert!(ran.code == 1 && verdict["certified_bound"].is_null(), "{ran}");
}

#[test]
fn one_of_a_later_version_leaves_the_case_to_the_solver() {
    let mut record = certified("--scen bay.yaml");
    record["certificate"] = json!({"version": 2, "argument": "new"});
    assert_eq!(check("--scen bay.yaml --valid-only", &record).code, 3);
    assert!(check("--scen bay.yaml", &record).settled().ends_with("1 right\n"));
}

#[test]
fn a_check_that_is_stopped_leaves_time_to_solve() {
    let mut record = certified("--scen bay.yaml --objective sum-of-costs");
    record["certificate"]["argument"] = json!({"tolls": {"bound": 11, "cases": [], "rows": [
        {"tubes": {"agents": [0, 1], "stays": [[[[0, 1], 0, u32::MAX]], []]}}]}});
    let ran = check("--scen bay.yaml --time-limit 2", &record);
    assert!(ran.code == 0 && ran.stderr.contains("could not be checked"), "{ran}");
}

#[rstest]
#[case("--time-limit 50ms", "time limit")]
#[case("--memory-limit 24M", "memory limit")]
fn an_endless_one_stops_at_the_limits(#[case] limit: &str, #[case] words: &str) {
    let argument = json!({"refutation": {"deadline": 1_000_000_000, "agents": [0], "clauses": []}});
    let record = json!({"format": 1, "problem": "ghosts", "case": 1, "status": "bounded",
        "certificate": {"version": 1, "argument": argument}});
    let ran = check(&format!("--scen bay.yaml --valid-only {limit}"), &record);
    assert!(ran.code == 3 && ran.stdout.contains(words), "{ran}");
}
