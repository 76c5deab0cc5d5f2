use solvers::ghosts::{Instance, Position, Scenario, Solution};

use super::draw;
use crate::report::svg::attributes;

fn walk(columns: &[u32]) -> String {
    let path: Vec<_> = columns.iter().map(|&x| Position::new(x, 0)).collect();
    let map = Scenario::parse_map("height 1\nwidth 4\nmap\n...@").unwrap();
    let instance = Instance::new(map, [(path[0], path[path.len() - 1])]).unwrap();
    draw(&instance, &Solution::new(vec![path]))
}

#[test]
fn an_agent_is_animated_through_its_waits_and_turns() {
    let svg = walk(&[0, 1, 2, 2, 1]);
    assert_eq!(attributes(&svg, "values")[0], "0 0;0 0;200 0;200 0;100 0;100 0");
    // 1.2 s of rest at each end, and 0.5 s a step.
    assert_eq!(attributes(&svg, "keyTimes")[0], "0;0.273;0.500;0.614;0.727;1");
    assert!(
        attributes(&svg, "d").contains(&"M 0 0 200 0 100 0"),
        "the route is in the still frame"
    );
}

#[test]
fn a_plan_of_no_steps_stands_still() {
    assert_eq!(attributes(&walk(&[1]), "values")[0], "100 0;100 0;100 0");
}
