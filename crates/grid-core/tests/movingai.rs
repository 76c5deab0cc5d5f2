//! MovingAI maps and scenarios.

use grid_core::movingai::{Field, parse_map, parse_scenario, print_map};
use grid_core::{ParseError, Position};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rstest::rstest;

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS.\n@OTW\n";
const SCENARIO: &str = "version 1\n3\tmy room.map\t4\t2\t1\t0\t3\t0\t2.5\n";

#[track_caller]
fn check_error(error: ParseError, start: &str) {
    assert!(error.to_string().starts_with(start), "{error}");
}

#[rstest]
#[case(MAP)]
#[case("Map of a yard\nheight 2\nwidth 4\nmap\n.GS.\n@OTW\nDrawn in 2024")]
#[case("\u{feff}width\t4 \r\rHeight\u{a0}2\rmap\r.GS.  \r \r@OTW\u{1a}")]
fn a_map_is_read_however_it_was_saved(#[case] text: &str) {
    let grid = parse_map(text).unwrap();
    assert_eq!((print_map(&grid).as_str(), grid.cell_count()), (MAP, 4));
}

#[rstest]
#[case(" \n", "line 1, column 1: the input is empty")]
#[case("..\n..\n", "line 1, column 1: expected a MovingAI map's header")]
#[case("height 1\nmap\n.\n", "line 2, column 1: expected")]
#[case("height 1\nheight 2\n", "line 2, column 1: expected")]
#[case("height 1\nwidth 1\n", "line 2, column 8: expected")]
#[case("height two\n", "line 1, column 8: the height must be a whole number")]
#[case("height 1 2\n", "line 1, column 8: the height must be a whole number")]
#[case("height 4097\n", "line 1, column 8: a map's sides must be from 1 to 4096")]
#[case("width 99999999999999999999\n", "line 1, column 7: a map's sides")]
#[case("height 4096\nwidth 1\nmap\n.\n", "line 4, column 2: the map ends after 1 of its 4096")]
#[case("height 1\nwidth 1\nmap\n.\n.\n", "line 5, column 1: the map has more rows")]
#[case("height 1\nwidth 1\nmap\n..\n", "line 4, column 2: the row is too long")]
#[case("height 1\nwidth 2\nmap\n.#\n", "line 4, column 2: unknown map character `#`")]
fn a_bad_map_is_located(#[case] text: &str, #[case] start: &str) {
    check_error(parse_map(text).unwrap_err(), start);
}

#[rstest]
#[case(SCENARIO)]
#[case("\n\"3\"\t\"my room.map\"\t4\t2\t1\t0\t3\t0\t\"2.5\"")]
#[case("2024 benchmark\n3,my room.map,4,2,1,0,3,0,2.5,,\nThe end")]
#[case("version 1;;\n3; \"my room.map\"; 4; 2; 1; 0; 3; 0; 2.5")]
#[case("\u{feff}\r\n3 my room.map  4\u{a0}2 1 0 3 0 2.5 \r\n\u{1a}")]
fn a_scenario_is_read_however_it_was_saved(#[case] text: &str) {
    let [entry] = &parse_scenario(text).unwrap()[..] else { panic!("not one entry") };
    assert_eq!((entry.bucket(), entry.map(), entry.map_size()), (3, "my room.map", Some((4, 2))));
    assert_eq!((entry.start(), entry.goal()), (Position::new(1, 0), Position::new(3, 0)));
    assert_eq!((entry.line(), entry.distance()), (2, Some(2.5)));
    let (line, span) = entry.excerpt(Field::Goal);
    assert_eq!(line[span].replace(['\t', ' ', ',', ';'], ""), "30");
}

#[rstest]
#[case("", "line 1, column 1: the input is empty")]
#[case("version 1\n", "line 1, column 10: expected a row with a start")]
#[case("0 m 4 2 1 0 3", "line 1, column 1: expected the fields")]
#[case("0 m 4 2 1 0 3 0 2\n0 m 4 2 0 3 0 2", "line 2, column 1: expected as many fields")]
#[case("0 m 4 2 1 0 3 0\nversion 1\n0 m 4 2 1 0 3 0", "line 2, column 1: expected a row")]
#[case("0 m 4 2 1 0 3 0 2 2", "line 1, column 1: expected the fields")]
#[case("0 m 4 2 1 -1 3 0 2", "line 1, column 11: the start's y must be a whole number")]
fn a_bad_scenario_is_located(#[case] text: &str, #[case] start: &str) {
    check_error(parse_scenario(text).unwrap_err(), start);
}

#[rstest]
fn a_distance_may_be_missing_or_have_a_decimal_comma(#[values("", "\t2,5")] distance: &str) {
    let entries = parse_scenario(&format!("0\tmy room.map\t4\t2\t1\t0\t3\t0{distance}")).unwrap();
    assert_eq!((entries[0].map(), entries[0].goal()), ("my room.map", Position::new(3, 0)));
}

/// Every way to add a remark to a line, to lose one of its words, or to run it into the next.
fn damaged(text: &str) -> impl Iterator<Item = String> {
    text.split_inclusive('\n')
        .scan(0, |end, line| Some(std::mem::replace(end, *end + line.len())..*end))
        .flat_map(move |span| {
            let line = text[span.clone()].trim_end();
            let words: Vec<_> = line.split(' ').collect();
            let shorter = (0..words.len())
                .map(|lost| [&words[..lost], &words[lost + 1..]].concat().join(" ") + "\n");
            let remarks = [
                format!("Note\n{line}\n"),
                format!("Note {line}\n"),
                format!("{line}\nNote\n"),
                format!("{line} "),
            ];
            let lines: Vec<_> = shorter.chain(remarks).collect();
            lines
                .into_iter()
                .map(move |line| [&text[..span.start], &line, &text[span.end..]].concat())
        })
}

#[test]
fn no_row_disappears() {
    let ends = |text: &str| {
        let entries = parse_scenario(text).ok()?;
        Some(Vec::from_iter(entries.iter().map(|entry| (entry.start(), entry.goal()))))
    };
    let scenario =
        "version 1\n0 a.map 9 8 1 2 3 4 5\n1 a.map 9 8 5 6 7 0 9\n2 a.map 9 8 2 2 0 1 3\n";
    let read: Vec<_> = damaged(scenario).filter_map(|text| ends(&text)).collect();
    assert!(
        read.len() > 3 && read.iter().all(|read| Some(read) == ends(scenario).as_ref()),
        "{read:?}"
    );
    let read: Vec<_> = damaged(MAP).filter_map(|text| parse_map(&text).ok()).collect();
    assert!(read.len() > 3 && read.iter().all(|read| print_map(read) == MAP), "{read:?}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_damage_panics(start in 0..50usize, cut in 0..9usize, patch in "[ \t\r\n09.é\u{a0}\u{1a}]{0,3}") {
        for sound in [MAP, SCENARIO] {
            let mut text = sound.to_owned();
            text.replace_range(start.min(sound.len())..(start + cut).min(sound.len()), &patch);
            for error in [parse_map(&text).err(), parse_scenario(&text).err()].into_iter().flatten() {
                let (line, span) = error.excerpt();
                prop_assert!(text.contains(line) && line.get(span).is_some());
            }
        }
    }
}
