//! Drawn maps.

use grid_core::{ErrorKind, Grid, Legend, Position, movingai};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rstest::rstest;

const LEGEND: Legend = Legend::new("#█", " .$é\u{3000}");
const DOTS: Legend = Legend::new("#", ".");

#[rstest]
#[case("#.#\r\n. .\r\n")]
#[case("#.#\r. .")]
#[case("#.#\r\r\n. .\r\r\n")]
#[case("\u{feff}#.#\n.\u{a0}.\n\u{1a}")]
#[case("\n#.#  \n \n. .\t\n\n\u{1a}\r\n")]
fn traces_of_editors_are_ignored(#[case] text: &str) {
    assert_eq!(Grid::parse(text, &LEGEND).unwrap().to_string(), "#.#\n. .\n");
}

#[test]
fn spaces_are_squares_only_where_the_legend_has_them() {
    let text = "#. \n   \n.. \n";
    assert_eq!(Grid::parse(text, &LEGEND).unwrap().to_string(), text);
    assert_eq!(Grid::parse(text, &DOTS).unwrap().to_string(), "#.\n..\n");
}

#[test]
fn ragged_rows_can_be_padded() {
    let grid = Grid::parse(" #\n#$$#\n", &LEGEND.padded_with('█')).unwrap();
    assert_eq!(grid.to_string(), " #██\n#$$#\n");
    assert_eq!(Vec::from_iter(grid.find('$')), [Position::new(1, 1), Position::new(2, 1)]);
}

#[rstest]
fn a_padded_map_keeps_a_row_that_an_editor_trimmed(#[values("", " ", "   ")] row: &str) {
    let grid = Grid::parse(&format!("\n$#$\n{row}\n.#.\n\n"), &LEGEND.padded_with(' '));
    assert_eq!(grid.unwrap().to_string(), "$#$\n   \n.#.\n");
}

#[rstest]
#[case("###\n#.#\n#.##\n###\n", (3, 4), ErrorKind::LongRow { expected: 3 })]
#[case("", (1, 1), ErrorKind::Empty)]
#[case("###\r\n\r\n#\r\n", (3, 2), ErrorKind::ShortRow { expected: 3, found: 1 })]
#[case("██\r█?", (2, 2), ErrorKind::UnknownCharacter('?'))]
#[case("\u{feff}#\t#", (1, 2), ErrorKind::Tab)]
#[case(&"#".repeat(4097), (1, 1), ErrorKind::Size)]
#[case(&"#\n".repeat(4097), (4097, 1), ErrorKind::Size)]
fn errors_are_located(#[case] text: &str, #[case] place: (usize, usize), #[case] kind: ErrorKind) {
    let error = Grid::parse(text, &LEGEND).unwrap_err();
    assert_eq!(((error.line(), error.column()), error.kind()), (place, kind));
}

#[rstest]
#[case(4096, 2)]
#[case(2, 4096)]
fn the_longest_sides_are_numbered_to_the_end(#[case] width: u32, #[case] height: u32) {
    let grid = Grid::from_fn(width, height, &DOTS, |_| '.').unwrap();
    assert_eq!(grid.position(grid.nth_cell(8191).unwrap()), Position::new(width - 1, height - 1));
    assert_eq!(grid.nth_cell(8192), None);
}

#[test]
fn characters_outside_ascii_are_limited() {
    let row = |count| String::from_iter(('一'..).take(count));
    let open = row(129);
    let legend = Legend::new("", &open);
    assert_eq!(Grid::parse(&row(128), &legend).unwrap().to_string(), row(128) + "\n");
    assert_eq!(Grid::parse(&open, &legend).unwrap_err().kind(), ErrorKind::TooManyCharacters);
}

/// Rows of equal width, many of them spaces alone.
fn rows() -> impl Strategy<Value = Vec<Vec<char>>> {
    prop_oneof![1..4usize, 30..70usize].prop_flat_map(|width| {
        let squares = prop::sample::select(Vec::from_iter("#█   .$é\u{3000}".chars()));
        prop::collection::vec(prop::collection::vec(squares, width), 1..5)
    })
}

fn grid_of(rows: &[Vec<char>]) -> Grid {
    let square = |at: Position| rows[at.y as usize][at.x as usize];
    Grid::from_fn(rows[0].len() as u32, rows.len() as u32, &LEGEND, square).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn printing_then_parsing_is_the_identity(rows in rows()) {
        let grid = grid_of(&rows);
        let text: String = rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect();
        prop_assert_eq!(&grid.to_string(), &text);
        prop_assert_eq!(Grid::parse(&text, &LEGEND), Ok(grid));
    }

    #[test]
    fn a_map_file_keeps_the_walls(rows in rows()) {
        let grid = grid_of(&rows);
        let read = movingai::parse_map(&movingai::print_map(&grid)).unwrap();
        prop_assert!(grid.positions().eq(read.positions()));
        prop_assert!(grid.positions().all(|at| grid.cell(at) == read.cell(at)));
    }

    #[test]
    fn cells_and_neighbours_match_their_definitions(rows in rows()) {
        let grid = grid_of(&rows);
        let is_open = |at: &Position| !"#█".contains(rows[at.y as usize][at.x as usize]);
        let open: Vec<Position> = grid.positions().filter(is_open).collect();
        prop_assert!(open.is_sorted());
        prop_assert_eq!(grid.cell_count(), open.len());
        prop_assert_eq!(grid.positions().filter(|&at| grid.is_open(at)).count(), open.len());
        prop_assert_eq!(grid.character(Position::new(grid.width(), 0)), None);
        for (cell, &at) in grid.cells().zip(&open) {
            prop_assert_eq!((grid.position(cell), grid.cell(at)), (at, Some(cell)));
            prop_assert_eq!(grid.step(cell, 2, 1), grid.cell(Position::new(at.x + 2, at.y + 1)));
            let around = open.iter().filter(|to| to.x.abs_diff(at.x).max(to.y.abs_diff(at.y)) == 1);
            let sides = around.clone().filter(|to| to.manhattan(at) == 1);
            prop_assert!(grid.neighbours(cell).map(|to| grid.position(to)).eq(sides.copied()));
            prop_assert!(grid.neighbours8(cell).map(|to| grid.position(to)).eq(around.copied()));
        }
    }

    #[test]
    fn no_text_panics(text in "[#█ .é\t\r\n\n\u{a0}\u{feff}\u{1a}\u{3000}]{0,12}|\\PC{0,9}", pad: char) {
        for legend in [LEGEND, DOTS, LEGEND.padded_with(' '), DOTS.padded_with(pad)] {
            match Grid::parse(&text, &legend) {
                Ok(grid) => prop_assert_eq!(Grid::parse(&grid.to_string(), &legend), Ok(grid)),
                Err(error) => prop_assert!(error.excerpt().0.get(error.excerpt().1).is_some()),
            }
        }
    }
}
