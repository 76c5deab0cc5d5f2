use solvers::book::Move::{Reversal, Transposition};

use super::draw;
use crate::report::svg::attributes;

#[test]
fn each_row_shows_the_list_that_the_move_before_made() {
    let svg =
        draw(&["-b", "a", "-c"].map(String::from), &[Transposition([0, 1, 3]), Reversal([1, 3])]);
    let tiles = svg.split("middle\">").skip(1).map(|rest| rest.split('<').next().unwrap());
    assert_eq!(Vec::from_iter(tiles).join(" "), "-b a -c a -c -b a b c");
}

#[test]
fn labels_stay_text() {
    for copies in [1, 500] {
        let svg = draw(&vec!["<g>&\u{7}".to_owned(); 2 * copies], &[Transposition([0, 1, 2])]);
        assert!(svg.contains("&lt;g&gt;&amp;\u{fffd}") && !svg.contains(['\u{7}']));
        assert!(!svg.contains("<g>"));
    }
}

#[test]
fn thousands_of_moves_stay_a_few_pages() {
    let items: Vec<_> = (0..10_000).map(|item| item.to_string()).collect();
    let svg = draw(&items, &vec![Transposition([1000, 5000, 9000]); 5000]);
    assert_eq!(svg.matches("H9000").count(), 5000);
    assert!(svg.len() < 250_000 && attributes(&svg, "height")[0].parse::<u32>().unwrap() < 5000);
}
