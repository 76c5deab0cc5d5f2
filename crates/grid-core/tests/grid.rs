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
#[case("\n \n#.#  \n. .\t\n\n\u{1a}\r\n")]
fn traces_of_editors_are_ignored(#[case] text: &str) {
    assert_eq!(Grid::parse(text, &LEGEND).unwrap().to_string(), "#.#\n. .\n");
}

#[test]
fn spaces_are_squares_only_where_the_legend_has_them() {
    let text = "#. \n.. \n   \n";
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
fn two_maps_are_not_read_as_one(
    #[values(DOTS, LEGEND, LEGEND.padded_with(' '), Legend::open_except("#"))] legend: Legend,
    #[values("#.#\n", "#.#\n...\n")] first: &str,
    #[values("\n", "\r\n\r\n", "\t\n", "\n \n\n", " \n", "\u{a0}\t\n \n")] gap: &str,
    #[values("..#\n", "..#\n#..\n", "#.\n..\n")] second: &str,
) {
    let text = [first, gap, second].concat();
    let error = Grid::parse(&text, &legend).unwrap_err();
    let line = first.lines().count() + gap.lines().count() + 1;
    assert_eq!((error.kind(), error.line()), (ErrorKind::SecondMap, line));
    let maps = Grid::parse_all(&text, &legend).unwrap();
    assert_eq!(Vec::from_iter(maps.iter().map(Grid::to_string)), [first, second]);
}

#[test]
fn a_line_of_spaces_as_wide_as_its_own_map_is_a_row() {
    let maps = Grid::parse_all("#.\n  \n.#\n\n####\n", &LEGEND).unwrap();
    assert_eq!(Vec::from_iter(maps.iter().map(Grid::to_string)), ["#.\n  \n.#\n", "####\n"]);
}

#[test]
fn a_shut_cell_is_read_back_open() {
    let drawn = Grid::parse(".$.\n", &LEGEND).unwrap();
    let mut shut = drawn.clone();
    shut.shut(Position::new(1, 0));
    for grid in [shut.renumbered(), shut] {
        assert_eq!(Grid::parse(&grid.to_string(), &LEGEND).unwrap(), drawn);
    }
}

#[test]
fn an_error_in_a_later_map_has_its_line_in_the_text() {
    assert_eq!(Grid::parse_all("..\n\n..\n.?\n", &DOTS).unwrap_err().line(), 4);
}

#[test]
fn double_spacing_is_ignored_unless_it_could_be_trimmed_rows() {
    let text = "#.\n\n..\n\n.#\n\n";
    assert_eq!(Grid::parse(text, &DOTS).unwrap().to_string(), "#.\n..\n.#\n");
    let error = Grid::parse(text, &LEGEND.padded_with(' ')).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::SecondMap);
}

#[rstest]
fn an_indent_is_named(
    #[values(" ", "    ", "\t", " \t", "\u{a0}\u{a0}", "\u{3000}")] indent: &str,
    #[values(DOTS, DOTS.padded_with('#'))] legend: Legend,
) {
    let rows = format!("{indent}..@\n{indent}@..\n");
    let drawn = rows.replace('@', "#");
    for (line, read) in [
        (1, Grid::parse(&drawn, &legend)),
        // As in a string literal that starts on the line of its quote.
        (2, Grid::parse(&format!("...\n{drawn}"), &legend)),
        (4, movingai::parse_map(&format!("{indent}height 2\nwidth 3\n{indent}map\n{rows}"))),
    ] {
        let error = read.unwrap_err();
        assert_eq!((error.kind(), error.line()), (ErrorKind::Indented, line));
        assert_eq!(error.excerpt().1, 0..indent.len());
    }
}

#[test]
fn all_else_is_open_but_control_characters() {
    const ALL: Legend = Legend::open_except("#█");
    let grid = Grid::parse("#a █\n~é#7\n", &ALL).unwrap();
    assert_eq!(String::from_iter(grid.cells().map(|cell| grid[grid.position(cell)])), "a ~é7");
    for stray in ['\t', '\u{7f}', '\u{85}', '\u{feff}'] {
        assert_eq!(Grid::parse(&format!("a{stray}b"), &ALL).unwrap_err().column(), 2);
    }
}

#[test]
#[should_panic(expected = "(2, 0) is off a grid of 2×2")]
fn an_index_does_not_wrap_to_the_next_row() {
    let _ = Grid::parse("..\n..", &DOTS).unwrap()[Position::new(2, 0)];
}

#[rstest]
#[should_panic(expected = "only a cell can be shut or opened")]
fn only_a_cell_can_be_opened(#[values(1, 32)] x: u32) {
    Grid::parse(".#\n..", &DOTS).unwrap().open(Position::new(x, 0));
}

#[rstest]
#[case("###\n#.#\n#.##\n###\n", (3, 4), ErrorKind::LongRow { expected: 3 })]
#[case("", (1, 1), ErrorKind::Empty)]
#[case("\r\n###\r\n#\r\n", (3, 2), ErrorKind::ShortRow { expected: 3, found: 1 })]
#[case("██\r█?", (2, 2), ErrorKind::UnknownCharacter('?'))]
#[case("###\n\t#\n###", (2, 1), ErrorKind::Tab)]
#[case("\t # \n\t###", (1, 1), ErrorKind::Indented)]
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
        prop_assert!(grid.positions().map(|at| grid[at]).eq(rows.concat()));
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
    fn shut_cells_are_walls_that_keep_their_numbers(
        mut rows in rows(),
        changes: Vec<(prop::sample::Index, bool)>,
    ) {
        let drawn = grid_of(&rows);
        prop_assume!(drawn.cell_count() > 0);
        let (mut grid, cells) = (drawn.clone(), Vec::from_iter(drawn.cells()));
        for (index, opens) in changes {
            let at = drawn.position(*index.get(&cells));
            if opens { grid.open(at) } else { grid.shut(at) }
            rows[at.y as usize][at.x as usize] = if opens { '.' } else { '#' };
        }
        let (walled, renumbered) = (grid_of(&rows), grid.renumbered());
        prop_assert_eq!(grid.has_shut_cells(), walled.cell_count() < grid.cell_count());
        for at in grid.positions() {
            prop_assert_eq!(grid.cell(at), drawn.cell(at).filter(|_| walled.is_open(at)));
            prop_assert_eq!((renumbered.cell(at), grid[at]), (walled.cell(at), drawn[at]));
        }
        for &cell in &cells {
            let open = drawn.neighbours8(cell).filter(|&to| walled.is_open(drawn.position(to)));
            prop_assert!(grid.neighbours8(cell).eq(open));
        }
        cells.iter().for_each(|&cell| grid.open(drawn.position(cell)));
        prop_assert_eq!(grid, drawn);
    }

    #[test]
    fn no_text_panics(text in "[#█ .é\t\r\n\n\u{a0}\u{feff}\u{1a}\u{3000}]{0,12}|\\PC{0,9}", pad: char) {
        let all = Legend::open_except("#");
        for legend in [LEGEND, DOTS, all, LEGEND.padded_with(' '), DOTS.padded_with(pad)] {
            match Grid::parse(&text, &legend) {
                Ok(grid) => prop_assert_eq!(Grid::parse(&grid.to_string(), &legend), Ok(grid)),
                Err(error) => prop_assert!(error.excerpt().0.get(error.excerpt().1).is_some()),
            }
        }
    }
}
