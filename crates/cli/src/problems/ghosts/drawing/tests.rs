use solvers::ghosts::{Instance, Position, Rules, Scenario, Solution};

use super::draw;
use crate::report::svg::attributes;

fn walk(columns: &[u32]) -> String {
    let path: Vec<_> = columns.iter().map(|&x| Position::new(x, 0)).collect();
    let map = Scenario::parse_map("height 1\nwidth 4\nmap\n...@").unwrap();
    let instance = Instance::new(map, [(path[0], Position::new(1, 0))]).unwrap();
    draw(&instance, Some(&Solution::new(vec![path]))).to_string()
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
    assert_eq!(attributes(&walk(&[1]), "values")[0], "0 0;0 0;0 0");
}

#[test]
fn only_a_broken_rule_is_marked() {
    assert_eq!(attributes(&walk(&[0, 1]), "data-breach"), ["-1"]);
    let svg = walk(&[0, 1, 2, 3, 2, 1]);
    assert_eq!(attributes(&svg, "data-breach"), ["3"]);
    let (_, mark) = svg.split_once(r#"class="breach""#).unwrap();
    assert!(svg.contains("steps into a wall") && attributes(mark, "cx")[0] == "300");
}

#[test]
fn a_ring_shows_only_at_its_time_which_is_that_of_the_still_picture() {
    let svg = walk(&[0, 1, 2, 3, 2, 1]);
    let (bodies, ring) = svg.split_once(r#"class="breach""#).unwrap();
    assert_eq!(attributes(ring, "values")[0], "hidden;visible;hidden");
    // From time 2.5 to 3.5, in a loop of 4.9 s.
    assert_eq!(attributes(ring, "keyTimes")[0], "0;0.500;0.602");
    assert_eq!(attributes(bodies, "transform").last(), Some(&"translate(300 0)"));
    assert_eq!(attributes(bodies, "values")[0], "-300 0;-300 0;0 0;-200 0;-200 0");
}

#[test]
fn agents_stand_aside_only_while_they_share_a_cell() {
    let draw = |rules: Rules| {
        let paths = [[0, 1, 1, 1, 1], [3, 2, 1, 2, 0]];
        let paths = paths.map(|path| path.map(|x| Position::new(x, 0)).to_vec());
        let map = Scenario::parse_map("height 1\nwidth 4\nmap\n....").unwrap();
        let instance = Instance::new(map, paths.iter().map(|path| (path[0], path[4]))).unwrap();
        draw(&instance.with_rules(rules).unwrap(), Some(&Solution::new(paths.into()))).to_string()
    };
    let svg = draw(Rules::default());
    let asides = Vec::from_iter(svg.split(r#"class="aside""#).skip(1));
    let first = |name| Vec::from_iter(asides.iter().map(|aside| attributes(aside, name)[0]));
    assert_eq!(first("transform"), ["translate(-32 -10)", "translate(32 10)"]);
    assert_eq!(first("values")[0], "32 10;32 10;32 10;0 0;32 10;32 10;32 10");
    assert!(
        !draw(Rules::default().with_disappear_at_goal(true)).contains(r#"class="aside""#),
        "the first has left"
    );
}

#[test]
fn a_long_route_is_cut_into_pieces_that_add_up() {
    let svg = walk(&Vec::from_iter((0..=50_001).map(|time| time % 2)));
    assert!(svg.split('"').all(|attribute| attribute.len() < 30_000));
    let ends = attributes(&svg, "values")
        .into_iter()
        .filter_map(|values| values.rsplit(';').next()?.strip_suffix(" 0")?.parse::<i64>().ok());
    assert_eq!(ends.sum::<i64>(), 100);
}
