//! `--check` judges by the planner's measure, says which that is, and believes no figure.

use rstest::rstest;

use crate::shell::{Ran, Shell};

fn check(options: &str, answers: &str) -> Ran {
    Shell::new().feed(&format!("fewest ghosts {options} --check -"), answers)
}

/// Five agents whose cheapest plan takes a step more than their shortest, as EECBS would write it.
fn cheapest_paths(shell: &Shell) -> String {
    let line = "fewest ghosts --scen warehouse.scen --agents 5 --objective sum-of-costs --json";
    let record = shell.run(line).json().remove(0);
    let paths = record["paths"].as_array().unwrap().iter().enumerate().map(|(agent, path)| {
        let places = path.as_array().unwrap().iter().map(|at| format!("({},{})->", at[1], at[0]));
        format!("Agent {agent}: {}\n", String::from_iter(places))
    });
    paths.collect()
}

#[rstest]
#[case("", 0, "right [sum of costs]")]
#[case("--objective makespan", 1, "17 steps given, ours has 16 [makespan]")]
#[case("--anonymous", 2, "--objective makespan")]
#[case("--anonymous --valid-only", 0, "valid [makespan, anonymous]")]
#[case("--csv", 0, ",sum-of-costs,,,,,false\n")]
fn a_planner_is_judged_by_its_own_measure(
    #[case] options: &str,
    #[case] code: i32,
    #[case] words: &str,
) {
    let ran = check(&format!("--scen warehouse.scen {options}"), &cheapest_paths(&Shell::new()));
    assert!(ran.code == code && ran.to_string().contains(words), "{ran}");
}

#[rstest]
#[case("--scen warehouse.scen --agents 9", "--anonymous", "right [makespan, anonymous]")]
#[case("ghosts.in --case 1", "--no-following", "case 1: right [makespan, no following]")]
#[case("ghosts.in --case 1", "--objective sum-of-costs", "case 1: right [sum of costs]")]
fn a_rule_that_only_the_record_gives_is_named(
    #[case] input: &str,
    #[case] rule: &str,
    #[case] words: &str,
) {
    let saved = Shell::new().run(&format!("fewest ghosts {input} {rule} --json")).settled();
    assert!(check(input, &saved).settled().contains(words));
}

/// The first agent of `bay.yaml` walks straight to its goal, and then idles.
const IDLE: &str = "0:(0,1),\n1:(1,1),\n2:(2,1),\n3:(3,1),\n4:(4,1),\n5:(4,1),\n";
/// The same agent, a step late.
const LATE: &str = "0:(0,1),\n1:(0,1),\n2:(1,1),\n3:(2,1),\n4:(3,1),\n5:(4,1),\n";
const RECORD: &str = r#"{"format":1,"problem":"ghosts","case":1,"agents":1,"status":"optimal","length":4,"lower_bound":4,"paths":[[[0,1],[1,1],[2,1],[3,1],[4,1],[4,1]]]}"#;

#[rstest]
#[case(IDLE, 0, "right")]
#[case(RECORD, 0, "right")]
#[case(&RECORD.replace(r#""length":4"#, r#""length":5"#), 0, "right")]
#[case(&RECORD.replace(r#"[4,1],[4,1]"#, r#"[4,1],[3,1]"#), 1, "invalid")]
#[case(&format!("soc=3\n{IDLE}"), 1, "invalid: its `soc` is 3")]
#[case(&format!("soc_lb=5\n{LATE}"), 1, "invalid: its `soc_lb` is 5, but our plan gives only 4")]
#[case("agents=1\nsolved=0\nsoc=0\nmakespan_lb=4\n", 3, "no plan")]
#[case("agents=1\nsolved=0\nsoc=0\nmakespan_lb=5\n", 1, "invalid: its `makespan_lb`")]
#[case("agents,lower_cost,solution_cost,solution_plan\n1,4,null\n", 3, "no plan")]
#[case("agents,lower_cost,solution_cost,solution_plan\n1,5,null\n", 1, "invalid: its `lower_cost`")]
#[case("agents,lower_cost,solution_cost\n1,3,3\n", 1, "invalid: its `solution_cost`")]
#[case("map_name: bay\nagents: 1\nsolution_plan: [4r]\n", 0, "right [sum of costs]")]
#[case(r#"[{"agents": 1, "map_name": "bay", "solution_plan": "4r"}]"#, 0, "right")]
#[case("agents,lower_cost,solution_cost\n1,9,6\n", 1, "above its `solution_cost`")]
#[case("Agent 0: (1,0)->(1,1)->", 2, "cut short")]
#[case("0:(0,1),", 2, "cut short")]
#[case("agents,solution_plan\n1,2r", 2, "cut short")]
#[case("agents,solution_plan\n1,4r", 0, "right")]
#[case("Agent 0: (1,0)->(1,1)->\n", 1, "not on its goal")]
fn only_true_figures_pass(#[case] answers: &str, #[case] code: i32, #[case] words: &str) {
    let ran = check("--scen bay.yaml", answers);
    assert!(ran.code == code && format!("{}{}", ran.stdout, ran.stderr).contains(words), "{ran}");
}

#[rstest]
#[case("ghosts --scen warehouse.scen --agents 2")]
#[case("book --order 3,1,2")]
#[case("book --census 4")]
#[case("password --multiple-of 7 --digits 01")]
fn neither_layout_nor_order_matters_in_json(#[case] command: &str) {
    let shell = Shell::new();
    // A `Value` keeps its keys in the order of the alphabet.
    let record = shell.run(&format!("fewest {command} --json")).json().remove(0);
    let pretty = format!("{record:#}");
    for text in [&pretty, &pretty.replace("\":", "\"\n\t:"), &format!("[\n{record}\n]")] {
        assert!(
            shell.feed(&format!("fewest {command} --check -"), text).settled().contains("right")
        );
    }
}

/// None of these can be solved before the test gives up.
#[rstest]
#[case("ghosts --scen warehouse.scen --objective sum-of-costs --json", "")]
#[case("ghosts --scen warehouse.scen --objective sum-of-costs --agents 1,100", "3\n")]
#[case("book --census 14", "\n")]
fn a_missing_answer_needs_no_search(#[case] command: &str, #[case] answers: &str) {
    let ran = Shell::new().feed(&format!("fewest {command} --time-limit none --check -"), answers);
    assert!(ran.code == 1 && ran.to_string().contains("no answer is given"), "{ran}");
}
