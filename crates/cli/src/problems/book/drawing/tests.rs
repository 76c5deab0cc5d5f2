use proptest::prelude::*;
use solvers::book::Move::{self, Reversal, Transposition};

use super::list::flipped;
use super::picture;
use crate::report::svg::attributes;

fn texts(svg: &str) -> Vec<&str> {
    let elements = svg.split("<text").skip(1);
    elements.map(|rest| rest.split(['>', '<']).nth(1).unwrap()).collect()
}

/// Each row's caption and tiles, and then the texts of the legend.
fn read(svg: &str) -> (Vec<Vec<&str>>, Vec<&str>) {
    let (rows, legend) = svg.split_once(r#"class="legend""#).unwrap();
    (rows.split(r#"class="row""#).skip(1).map(texts).collect(), texts(legend))
}

fn size(svg: &str) -> [u32; 2] {
    ["width", "height"].map(|side| attributes(svg, side)[0].parse().unwrap())
}

fn genes(count: usize) -> Vec<String> {
    (0..count).map(|gene| format!("g{gene:03}")).collect()
}

/// The items of a tile, as a reader finds them: on it, or in the legend, either way round.
fn spell(tile: &str, legend: &[&str]) -> Vec<String> {
    let turn = |words: Vec<&str>| Vec::from_iter(words.into_iter().rev().map(flipped));
    let look_up = |label: &str| {
        let mut lines = legend.iter().skip_while(|text| text.strip_suffix(" =") != Some(label));
        lines.next()?;
        let lines = lines.take_while(|text| !text.ends_with('='));
        Some(Vec::from_iter(lines.flat_map(|line| line.split(' '))))
    };
    let owned = |words: Vec<&str>| words.into_iter().map(str::to_owned).collect();
    let turned = look_up(&turn(tile.split('…').collect()).join("…")).map(turn);
    turned.unwrap_or_else(|| owned(look_up(tile).unwrap_or_else(|| tile.split(' ').collect())))
}

/// Signed genes, and moves of both kinds on them.
fn scenarios() -> impl Strategy<Value = (Vec<String>, Vec<Move>)> {
    (2..150_usize).prop_flat_map(|count| {
        let sign = |gene: String| prop_oneof![Just(flipped(&gene)), Just(gene)];
        let cuts = prop::sample::subsequence(Vec::from_iter(0..=count), 2..=3);
        let step = cuts.prop_map(|cuts| match cuts[..] {
            [i, j, k] => Transposition([i, j, k]),
            _ => Reversal([cuts[0], cuts[1]]),
        });
        (Vec::from_iter(genes(count).into_iter().map(sign)), prop::collection::vec(step, 0..24))
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_row_reads_as_the_list_that_the_moves_make((mut list, moves) in scenarios()) {
        let svg = picture("", &list, &moves);
        let (rows, legend) = read(&svg);
        prop_assert_eq!(rows.len(), moves.len() + 1);
        for (number, row) in rows.iter().enumerate() {
            let spelled = Vec::from_iter(row[1..].iter().flat_map(|tile| spell(tile, &legend)));
            prop_assert_eq!(&spelled, &list);
            let Some(step) = moves.get(number) else { break };
            step.apply(&mut list, |gene| *gene = flipped(gene));
        }
    }
}

#[test]
fn runs_that_no_move_breaks_are_blocks_and_each_move_is_named() {
    let items = ["-b", "a", "d", "-c"].map(String::from);
    let svg = picture("", &items, &[Transposition([0, 1, 4]), Reversal([2, 4])]);
    let rows = [
        ["1. transposition", "-b", "a d", "-c"],
        ["2. reversal", "a d", "-c", "-b"],
        ["result", "a d", "b", "c"],
    ];
    assert_eq!(read(&svg).0, rows);
}

#[test]
fn the_key_has_what_the_picture_uses() {
    let key = |step| {
        let svg = picture("", &genes(3), &[step]);
        texts(svg.split(r#"class="row""#).next().unwrap())[1..].join(", ")
    };
    assert_eq!(key(Transposition([0, 1, 2])), "moves right, moves left");
    assert_eq!(key(Reversal([0, 1])), "is reversed, plus strand, minus strand");
}

#[test]
fn a_mitochondrion_that_is_cut_everywhere_fits_a_screen_with_its_genes_named() {
    let moves = Vec::from_iter((0..18).map(|step| Reversal([step + 1, 36 - step])));
    let svg = picture("", &genes(37), &moves);
    let [width, height] = size(&svg);
    assert!(width <= 1280 && height <= 800, "{width} by {height}");
    assert_eq!(read(&svg).0[0][1..], genes(37));
}

#[test]
fn a_letter_is_never_an_items_name() {
    let items = [vec!["A".to_owned()], genes(200)].concat();
    let moves = Vec::from_iter((0..25).map(|step| Reversal([1 + 4 * step, 201 - 4 * step])));
    assert_eq!(read(&picture("", &items, &moves)).0[0][1..3], ["A", "C"]);
}

#[test]
fn labels_stay_text() {
    for (copies, moves) in [(2, 1), (500, 1), (500, 200)] {
        let items = vec!["<g>&\u{7}".to_owned(); copies];
        let svg = picture("", &items, &vec![Transposition([0, 1, 2]); moves]);
        assert!(svg.contains("&lt;g&gt;&amp;\u{fffd}") && !svg.contains(['\u{7}']));
        assert!(!svg.contains("<g>"));
    }
}

#[test]
fn thousands_of_moves_stay_a_few_pages() {
    let items: Vec<_> = (0..10_000).map(|item| item.to_string()).collect();
    let svg = picture("", &items, &vec![Transposition([0, 5000, 9000]); 5000]);
    assert_eq!(svg.matches("H9000").count(), 5000);
    assert!(svg.len() < 250_000 && size(&svg)[1] < 5000);
    // Each move turns the first 9,000 items on by 5,000 places.
    let (_, legend) = read(&svg);
    let result = legend.iter().skip_while(|&&text| text != "result =").nth(1).unwrap();
    assert!(result.starts_with("7000 7001 ") && svg.contains("1. transposition"), "{result}");
}
