//! The CSV of the MAPF Tracker (Shen et al., 2023): a row for each instance, whose
//! `solution_plan` has a line of moves for each agent, such as `rrwu` or `2rwu`.

use csv::{ReaderBuilder, StringRecord};
use grid_core::Position;

use super::{PlanContents, PlanFormat, WrittenPlan};
use crate::ghosts::Instance;
use crate::input::abridge;
use crate::{InputError, Invalid};

const PLAN: &str = "solution_plan";

/// The text from the header on.
pub(super) struct TrackerTable<'t> {
    text: &'t str,
    lines_above: usize,
}

pub(super) fn find_table(text: &str) -> Option<TrackerTable<'_>> {
    let is_header = |line: &str| line.split([',', ';', '\t']).any(|name| is_column(name, PLAN));
    let mut start = 0;
    for (lines_above, line) in text.split_inclusive('\n').enumerate().take(20) {
        if is_header(line) {
            return Some(TrackerTable { text: &text[start..], lines_above });
        }
        start += line.len();
    }
    None
}

fn is_column(name: &str, wanted: &str) -> bool {
    name.trim().trim_matches('"').eq_ignore_ascii_case(wanted)
}

pub(super) fn read(
    table: TrackerTable<'_>,
    most_positions: usize,
) -> Result<Vec<WrittenPlan>, InputError> {
    let first_line = table.text.bytes().take_while(|&byte| byte != b'\n');
    let delimiter = first_line.filter(|byte| b",;\t".contains(byte)).last().unwrap_or(b',');
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    // Text in memory, with rows of any length, leaves the reader no way to fail.
    let mut records = builder.from_reader(table.text.as_bytes()).into_records().flatten();
    let (header, mut plans) = (records.next().unwrap_or_default(), Vec::new());
    for record in records.filter(|record| record.iter().any(|cell| !cell.trim().is_empty())) {
        let line = table.lines_above + record.position().map_or(1, |at| at.line() as usize);
        plans.push(TrackerRow { header: &header, record, line }.plan(most_positions)?);
    }
    if plans.is_empty() {
        return Err(InputError::at(table.lines_above + 1, 1, "the table has no rows"));
    }
    Ok(plans)
}

struct TrackerRow<'h> {
    header: &'h StringRecord,
    record: StringRecord,
    line: usize,
}

impl TrackerRow<'_> {
    fn raw(&self, column: &str) -> Option<&str> {
        self.record.get(self.header.iter().position(|name| is_column(name, column))?)
    }

    /// A cell that is there, and not blank.
    fn cell(&self, column: &str) -> Option<&str> {
        self.raw(column).map(str::trim).filter(|cell| !cell.is_empty())
    }

    fn error(&self, cause: String) -> InputError {
        InputError::at(self.line, 1, cause)
    }

    fn plan(&self, most_positions: usize) -> Result<WrittenPlan, InputError> {
        let (cells, columns) = (self.record.len(), self.header.len());
        if self.raw(PLAN).is_none()
            || self.record.iter().skip(columns).any(|c| !c.trim().is_empty())
        {
            let error = self.error(format!("the row has {cells} cells, but the header {columns}"));
            return Err(error.with_remedy("put a plan of several lines in double quotes"));
        }
        let agents = self.cell("agents").or(self.cell("agent_count")).map(|count| {
            let cause = || format!("`{}` is not a number of agents", abridge(count));
            // A data frame with gaps writes its counts as `2.0`.
            count.strip_suffix(".0").unwrap_or(count).parse().map_err(|_| self.error(cause()))
        });
        let declared = agents.transpose()?;
        let names = ["map_name", "scen_type", "type_id"].map(|column| self.cell(column));
        let scenario = names.into_iter().collect::<Option<Vec<_>>>().map(|parts| parts.join("-"));
        // Agents that all start on their goals have no moves either.
        let routes = match self.cell(PLAN).is_some() || self.cell("solution_cost") == Some("0") {
            true => PlanContents::Moves(self.moves(declared, most_positions)?),
            false => PlanContents::Absent,
        };
        Ok(WrittenPlan { format: PlanFormat::Tracker, routes, declared, scenario })
    }

    fn moves(&self, agents: Option<usize>, most_positions: usize) -> Result<MoveLines, InputError> {
        let mut text = self.raw(PLAN).unwrap_or("");
        if agents != Some(text.split('\n').count()) {
            text = text.strip_suffix('\n').unwrap_or(text);
        }
        let up = match self.cell("flip_up_down").map(str::to_ascii_lowercase).as_deref() {
            None | Some("true" | "1") => 1,
            Some("false" | "0") => -1,
            Some(other) => {
                let cause = format!("`flip_up_down` is `{}`, not TRUE or FALSE", abridge(other));
                return Err(self.error(cause));
            }
        };
        let (moves, mut longest) = (MoveLines { text: text.to_owned(), up }, 0);
        for (agent, line) in text.split('\n').enumerate() {
            let steps = runs(line).try_fold(0_usize, |sum, run| Some(sum.saturating_add(run?.0)));
            longest = longest.max(steps.ok_or_else(|| {
                let cause = format!("`{}` is not the moves of an agent", abridge(line));
                InputError::at(self.line + agent, 1, cause)
                    .with_remedy("a move is `u`, `d`, `l`, `r` or `w`, and may follow a count")
            })?);
        }
        if longest.saturating_add(1).saturating_mul(moves.agent_count()) > most_positions {
            return Err(InputError::too_large(self.line, "the plan"));
        }
        Ok(moves)
    }
}

/// Well-formed lines of moves. They stay as text, since a table holds thousands of plans.
#[derive(Clone, Debug)]
pub(super) struct MoveLines {
    text: String,
    /// What `u` adds to y. The Tracker's downloads have 1, and its submissions -1.
    up: i32,
}

impl MoveLines {
    pub(super) fn agent_count(&self) -> usize {
        self.text.split('\n').count()
    }

    /// A step off the top or the left wraps round, to a position that is on no map.
    pub(super) fn paths(&self, instance: &Instance) -> Result<Vec<Vec<Position>>, Invalid> {
        let (given, needed) = (self.agent_count(), instance.agent_count());
        if given != needed {
            return Err(Invalid::new(format!("it moves {given} agents, and not {needed}")));
        }
        let path = |(line, &start): (&str, &Position)| {
            let mut path = vec![start];
            for (count, letter) in runs(line).flatten() {
                let (dx, dy) = match letter {
                    'u' => (0, self.up),
                    'd' => (0, -self.up),
                    'l' => (-1, 0),
                    'r' => (1, 0),
                    _ => (0, 0),
                };
                for _ in 0..count {
                    let Position { x, y } = path[path.len() - 1];
                    path.push(Position::new(x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)));
                }
            }
            path
        };
        Ok(self.text.split('\n').zip(instance.starts()).map(path).collect())
    }
}

/// Each count and letter, or `None` for one that is not a move.
fn runs(line: &str) -> impl Iterator<Item = Option<(usize, char)>> {
    line.trim().split_inclusive(|c: char| !c.is_ascii_digit()).map(|run| {
        let letter = run.chars().next_back().filter(|letter| "udlrw".contains(*letter))?;
        let count = &run[..run.len() - 1];
        Some((if count.is_empty() { 1 } else { count.parse().ok()? }, letter))
    })
}
