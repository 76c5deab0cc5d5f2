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
#[case(COSTS, COSTS, 0)]
#[case(COSTS, "", 1)]
#[case("", COSTS, 1)]
fn a_plan_file_is_checked_by_the_option(
    #[case] solved: &str,
    #[case] checked: &str,
    #[case] code: i32,
) {
    let shell = Shell::new();
    shell.run(&format!("{FIVE} {solved} --plan plan.txt --svg plan.svg")).settled();
    assert!(shell.read("plan.svg").contains("<animate"));
    let ran = shell.run(&format!("{FIVE} {checked} --check plan.txt"));
    assert_eq!(ran.code, code, "{ran}");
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
