//! `--objective sum-of-costs`, through every way in and out.

use rstest::rstest;

use crate::shell::Shell;

/// Five agents whose shortest plan has 16 steps, and whose cheapest has 17 and costs 56.
const FIVE: &str = "fewest ghosts --scen warehouse.scen --agents 5";
/// Too many to prove.
const FIFTY: &str = "fewest ghosts --scen warehouse.scen --agents 50";
const COSTS: &str = "--objective sum-of-costs";

#[rstest]
fn a_judge_file_gets_costs_and_reasons(#[values(1, 2)] threads: u32) {
    let line = format!("fewest ghosts ghosts.in {COSTS} --threads {threads}");
    assert_eq!(Shell::new().run(&line).settled(), "9\n32\n-1\n");
    let shown = Shell::new().run(&format!("{line} --show")).settled();
    assert!(shown.contains("no plan that costs less than 32") && shown.contains("No solution"));
}

#[rstest]
#[case("", "makespan", 16, "length")]
#[case(COSTS, "sum-of-costs", 56, "sum_of_costs")]
fn a_record_speaks_of_its_objective_and_is_checked_by_it(
    #[case] option: &str,
    #[case] objective: &str,
    #[case] optimum: u64,
    #[case] field: &str,
) {
    let shell = Shell::new();
    let ran = shell.run(&format!("{FIVE} {option} --json"));
    let record = &ran.json()[0];
    assert_eq!([&record["objective"], &record["status"]], [objective, "optimal"]);
    assert_eq!([&record["lower_bound"], &record[field]], [optimum; 2]);
    assert_eq!(record["length"], record["paths"][0].as_array().unwrap().len() - 1);
    shell.write("saved.jsonl", ran.settled());
    assert!(shell.run(&format!("{FIVE} --check saved.jsonl")).settled().ends_with("1 right\n"));
}

#[test]
fn a_record_is_not_checked_by_the_other_objective() {
    let ran = Shell::new().run(&format!("{FIVE} --json | {FIVE} {COSTS} --check -"));
    assert!(ran.code == 2 && ran.stderr.contains("--objective"), "{ran}");
}

#[rstest]
#[case(COSTS, COSTS, 0, "right")]
#[case(COSTS, "", 1, "not shortest: 17 steps given, ours has 16")]
#[case("", COSTS, 1, "not cheapest: a sum of costs of")]
fn a_plan_file_is_checked_by_the_option(
    #[case] solved: &str,
    #[case] checked: &str,
    #[case] code: i32,
    #[case] finding: &str,
) {
    let shell = Shell::new();
    shell.run(&format!("{FIVE} {solved} --plan plan.txt")).settled();
    let ran = shell.run(&format!("{FIVE} {checked} --check plan.txt"));
    assert!(ran.code == code && ran.stdout.contains(finding), "{ran}");
}

#[test]
fn an_answer_under_the_bound_is_worded_as_a_cost() {
    let shell = Shell::new();
    shell.write("answer.txt", "100\n");
    let ran = shell.run(&format!("{FIFTY} {COSTS} --check answer.txt --time-limit 0.1"));
    let parts = ["a sum of costs of 100 given, but ", " is proved necessary"];
    assert!(ran.code == 1 && parts.iter().all(|part| ran.stdout.contains(part)), "{ran}");
}

#[rstest]
#[case("", "5 agents, 16 steps")]
#[case(COSTS, "5 agents, sum of costs 56, 17 steps")]
fn a_drawing_is_headed_by_its_objective(#[case] option: &str, #[case] title: &str) {
    let shell = Shell::new();
    shell.run(&format!("{FIVE} {option} --svg plan.svg")).settled();
    let svg = shell.read("plan.svg");
    assert!(svg.contains(&format!("<title>{title}</title>")) && svg.contains("<animate"));
}

#[test]
fn a_shown_bound_is_worded_as_a_cost() {
    let shown = Shell::new().run(&format!("{FIFTY} {COSTS} --within any --show")).settled();
    assert!(shown.contains("At least a sum of costs of "), "{shown}");
}

#[rstest]
#[case("10%", 1.1)]
#[case("any", f64::INFINITY)]
fn a_close_plan_is_enough(#[case] gap: &str, #[case] ratio: f64) {
    let printed = Shell::new().run(&format!("{FIFTY} {COSTS} --within {gap}")).settled();
    let (lower, upper) = printed.trim().split_once("..").unwrap();
    let [lower, upper] = [lower, upper].map(|bound| bound.parse::<f64>().unwrap());
    // The distances add up to 639.
    assert!(639.0 <= lower && lower < upper && upper <= ratio * lower, "{printed}");
}

#[test]
fn a_limit_leaves_bounds_on_the_cost() {
    let ran = Shell::new()
        .run(&format!("fewest ghosts --scen warehouse.scen {COSTS} --time-limit 0.5 --json"));
    let record = &ran.json()[0];
    assert!(ran.code == 3 && record["status"] == "bounded", "{ran}");
    let proof = record["proof"].as_str().unwrap();
    assert!(proof.contains("distances"), "{proof}");
}
