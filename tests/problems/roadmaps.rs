//! Roadmaps and `--disappear-at-goal`, through every way in and out.

use rstest::rstest;
use serde_json::json;

use crate::shell::{Shell, snapshot};

/// Two robots, each two steps from one station.
const STATION: &str = "map: {dimensions: [5, 1]}
agents: [{start: [0, 0], goal: [2, 0]}, {start: [4, 0], goal: [2, 0]}]";

#[rstest]
fn what_is_saved_is_checked(
    #[values(
        "depot.yaml --agents 2",
        "depot.yaml --disappear-at-goal",
        "station.yaml --disappear-at-goal"
    )]
    input: &str,
    #[values("", "--no-following")] rule: &str,
    #[values("makespan", "sum-of-costs")] objective: &str,
) {
    let shell = Shell::new();
    shell.write("station.yaml", STATION);
    let command = format!("fewest ghosts --scen {input} {rule} --objective {objective}");
    shell.run(&format!("{command} --plan plan.yaml --json --certify > saved.jsonl")).settled();
    assert!(shell.read("plan.yaml").contains("\nschedule:\n  agent0:\n"));
    let report =
        shell.run(&format!("fewest ghosts --scen {input} {rule} --check plan.yaml")).settled();
    assert!(report.contains(&format!(": right [{}", objective.replace('-', " "))), "{report}");
    let file = input.split(' ').next().unwrap();
    let report =
        shell.run(&format!("fewest ghosts --scen {file} --check saved.jsonl --valid-only"));
    assert!(report.settled().ends_with("1 certified right\n"));
}

#[test]
fn a_shared_goal_needs_the_option() {
    let shell = Shell::new();
    shell.write("station.yaml", STATION);
    let refused = shell.run("fewest ghosts --scen station.yaml");
    assert!(refused.code == 2 && refused.stderr.contains("--disappear-at-goal"), "{refused}");
    let record =
        &shell.run("fewest ghosts --scen station.yaml --disappear-at-goal --json").json()[0];
    assert_eq!(["length", "sum_of_costs", "distance"].map(|it| record[it].clone()), [3, 5, 4]);
}

#[test]
fn a_plan_has_no_needless_moves() {
    let shell = Shell::new();
    let agents = "[{start: [3, 0], goal: [3, 1]}, {start: [1, 1], goal: [5, 1]}, {start: [0, 1], goal: [4, 1]}]";
    shell.write("room.yaml", format!("{{map: {{dimensions: [6, 3]}}, agents: {agents}}}"));
    for options in ["", "--textbook", "--objective sum-of-costs"] {
        let ran = shell.run(&format!("fewest ghosts --scen room.yaml --json {options}"));
        assert_eq!(ran.json()[0]["distance"], 9, "{ran}");
    }
}

#[test]
fn names_stay_text() {
    let names = ["01", "1", "null", "a: \"b\\\"", "</svg>&", "é\n\u{85}#"];
    let edges = Vec::from_iter(names.windows(2));
    let vertices = serde_json::Map::from_iter(
        names.iter().zip(0..).map(|(&name, x)| (name.into(), json!([x, 0]))),
    );
    let roadmap = json!({"undirected": false, "edges": edges, "vertices": vertices});
    let file = json!({"roadmap": roadmap, "agents": [{"start": names[0], "goal": names[5]}]});
    let shell = Shell::new();
    shell.write("odd.json", file.to_string().replace('\u{85}', "\\u0085"));
    let ran = shell.run("fewest ghosts --scen odd.json --json --plan plan.yaml --svg odd.svg");
    assert_eq!(ran.json()[0]["paths"], json!([names]));
    shell.run("fewest ghosts --scen odd.json --check plan.yaml").settled();
    let svg = shell.read("odd.svg");
    assert!(svg.contains("&lt;/svg&gt;&amp;") && svg.matches("</svg>").count() == 1);
}

#[test]
fn faults_are_named() {
    let shell = Shell::new();
    let lane = "undirected: false, edges: [[a, b], [b, c]]";
    let file = |roadmap: &str, goal: &str| {
        format!("{{roadmap: {{{roadmap}}}, agents: [{{start: b, goal: {goal}}}]}}\n")
    };
    let solve = |text: String, options: &str| {
        shell.feed(&format!("fewest ghosts --scen - {options}"), text)
    };
    let check = |states: &str| {
        shell.write("plan.yaml", format!("schedule: {{agent0: [{states}]}}\n"));
        solve(file(lane, "c"), "--check plan.yaml")
    };
    let runs = [
        solve(file(&format!("{lane}, conflicts: [[1], [0]]"), "c"), ""),
        solve(file(&format!("{lane}, allow_wait_actions: False"), "c"), ""),
        solve(file("edges: [[b, c]]", "c"), ""),
        solve(file("undirected: true, edges: [[b, c, 2]]", "c"), ""),
        solve(file(lane, "d"), ""),
        solve(file(lane, "a"), "--show"),
        solve(file(lane, "c"), "--svg lane.svg"),
        solve(file(lane, "c"), "--textbook"),
        solve(file(lane, "c"), "--anonymous --disappear-at-goal"),
        solve("image: floor.pgm\nresolution: 0.05\n".into(), ""),
        solve("levels:\n  L1:\n    lanes: [[0, 1]]\n".into(), ""),
        solve("{\"mapFile\": \"a.map\", \"teamSize\": 9}\n".into(), ""),
        check("{v: b, t: 0}, {v: a, t: 1}"),
        check("{v: b, t: 0}, {v: z, t: 1}"),
        check("{x: 1, y: 0, t: 0}, {x: 2, y: 0, t: 1}"),
    ];
    snapshot("roadmaps", runs);
}
