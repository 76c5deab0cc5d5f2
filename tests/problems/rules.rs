//! `--no-following` and `--anonymous`, through every way in and out.

use rstest::rstest;

use crate::shell::Shell;

/// Two ghosts in a lane, each bound for the cell two ahead of it.
const CONVOY: &str = "4 1 2\nabAB\n0 0 0\n";
/// The same, but they would have to pass.
const CROSSED: &str = "4 1 2\nabBA\n0 0 0\n";

fn shell() -> Shell {
    let shell = Shell::new();
    shell.write("convoy.in", CONVOY).write("crossed.in", CROSSED);
    shell
}

#[rstest]
#[case("convoy.in", "2")]
#[case("convoy.in --no-following", "3")]
#[case("convoy.in --no-following --objective sum-of-costs", "5")]
#[case("crossed.in", "-1")]
#[case("crossed.in --anonymous", "2")]
fn a_rule_changes_the_answer(#[case] options: &str, #[case] answer: &str) {
    assert_eq!(shell().run(&format!("fewest ghosts {options}")).settled().trim(), answer);
}

#[rstest]
#[case("", None, None)]
#[case("--no-following", Some(true), None)]
#[case("--anonymous", None, Some(true))]
fn a_record_names_its_rules_and_is_checked_by_them(
    #[case] rule: &str,
    #[case] no_following: Option<bool>,
    #[case] anonymous: Option<bool>,
    #[values("ghosts.in", "--scen warehouse.scen --agents 10")] input: &str,
) {
    let shell = shell();
    let ran = shell.run(&format!("fewest ghosts {input} {rule} --json"));
    for record in ran.json() {
        let named =
            ["no_following", "anonymous"].map(|field| record.get(field).map(|on| on == true));
        assert_eq!(named, [no_following, anonymous]);
    }
    shell.write("saved.jsonl", ran.settled());
    let report = shell.run(&format!("fewest ghosts {input} --check saved.jsonl")).settled();
    assert!(report.ends_with("right\n"), "{report}");
}

#[rstest]
fn a_plan_that_follows_is_wrong_without_following(#[values("--plan", "--json >")] save: &str) {
    let shell = shell();
    shell.run(&format!("fewest ghosts convoy.in {save} saved")).settled();
    let ran = shell.run("fewest ghosts convoy.in --no-following --check saved");
    assert!(ran.code == 1 && ran.stdout.contains("ghost a follows ghost b into (1, 0)"), "{ran}");
}

#[test]
fn an_anonymous_plan_is_right_only_for_anonymous_agents() {
    let shell = shell();
    shell.run("fewest ghosts crossed.in --anonymous --plan plan.txt").settled();
    shell.run("fewest ghosts crossed.in --anonymous --check plan.txt").settled();
    let ran = shell.run("fewest ghosts crossed.in --check plan.txt");
    assert!(ran.code == 1 && ran.stdout.contains("not on its goal"), "{ran}");
}

#[test]
fn an_anonymous_agent_is_drawn_with_the_goal_that_it_takes() {
    let shell = shell();
    let shown =
        shell.run("fewest ghosts crossed.in --anonymous --show --svg crossed.svg").settled();
    assert!(shown.contains("abAB"), "{shown}");
    shell.run("fewest ghosts convoy.in --anonymous --svg convoy.svg").settled();
    assert_eq!(shell.read("crossed.svg"), shell.read("convoy.svg"));
    assert!(shell.read("crossed.svg").contains("2 steps, any agent to any goal"));
}

#[rstest]
#[case("--no-following", "only where they may follow")]
#[case("--objective sum-of-costs", "only for the makespan")]
fn anonymous_agents_refuse_what_is_no_flow(#[case] option: &str, #[case] cause: &str) {
    let ran = shell().run(&format!("fewest ghosts convoy.in --anonymous {option}"));
    assert!(ran.code == 2 && ran.stdout.is_empty() && ran.stderr.contains(cause), "{ran}");
}
