//! The path files of EECBS, CBSH2-RTC and MAPF-LNS2: `Agent 0: (3,1)->(2,1)->`, rows first.

use grid_core::Position;

use super::cursor::{Cursor, holds_position};
use crate::input::{InputError, Lines};

pub(super) fn recognises(text: &str) -> bool {
    text.lines().any(|line| agent(line).is_some())
}

/// The agent's number, and the length of the label that gives it.
fn agent(line: &str) -> Option<(usize, usize)> {
    let (label, _) = line.split_once(':')?;
    Some((label.trim_start().strip_prefix("Agent")?.trim().parse().ok()?, label.len()))
}

pub(super) fn read(text: &str) -> Result<Vec<Vec<Position>>, InputError> {
    let (mut lines, mut paths) = (Lines::new(text.as_bytes()), Vec::new());
    while lines.advance()? {
        let Some((agent, label)) = agent(lines.text()) else {
            if holds_position(lines.text()) && !lines.text().starts_with('#') {
                return Err(lines.line_error("expected `Agent`, its number and a colon"));
            }
            continue;
        };
        if agent != paths.len() {
            let cause = format!("agent {agent} stands where agent {} should be", paths.len());
            let error = lines.error(0..label, cause);
            return Err(error.with_remedy("give one plan, with a line for each agent from 0"));
        }
        let pairs = Cursor::new(&lines, label + 1, "(row,column)->").pairs("->", &[])?;
        paths.push(pairs.into_iter().map(|[row, column]| Position::new(column, row)).collect());
    }
    Ok(paths)
}
