use solvers::ghosts::{Instance, Position, Scenario, Solution};

use super::{book, ghosts};

/// The values of every attribute of this name.
fn attributes<'a>(svg: &'a str, name: &str) -> Vec<&'a str> {
    svg.split(&format!(" {name}=\"")).skip(1).filter_map(|rest| rest.split('"').next()).collect()
}

fn walk(columns: &[u32]) -> String {
    let path: Vec<_> = columns.iter().map(|&x| Position::new(x, 0)).collect();
    let map = Scenario::parse_map("height 1\nwidth 4\nmap\n...@").unwrap();
    let instance = Instance::new(map, [(path[0], path[path.len() - 1])]).unwrap();
    ghosts(&instance, &Solution::new(vec![path]))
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

#[test]
fn each_row_shows_the_list_that_the_move_before_made() {
    let svg = book(&["c", "a", "b"].map(String::from), &[[0, 1, 3]]);
    let tiles = svg.split("middle\">").skip(1).map(|rest| &rest[..1]);
    assert_eq!(String::from_iter(tiles), "cababc");
}

#[test]
fn labels_stay_text() {
    for copies in [1, 500] {
        let svg = book(&vec!["<g>&\u{7}".to_owned(); 2 * copies], &[[0, 1, 2]]);
        assert!(svg.contains("&lt;g&gt;&amp;\u{fffd}") && !svg.contains(['\u{7}']));
        assert!(!svg.contains("<g>"));
    }
}

#[test]
fn thousands_of_moves_stay_a_few_pages() {
    let items: Vec<_> = (0..10_000).map(|item| item.to_string()).collect();
    let svg = book(&items, &vec![[1000, 5000, 9000]; 5000]);
    assert_eq!(svg.matches("H9000").count(), 5000);
    assert!(svg.len() < 250_000 && attributes(&svg, "height")[0].parse::<u32>().unwrap() < 5000);
}
