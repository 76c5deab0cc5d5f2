//! A plan in text: drawn step by step where that is legible, and otherwise listed by agent.

use std::fmt::{self, Formatter};

use solvers::ghosts::{Instance, Position, Roadmap, Solution};

use super::present::goals;

/// Frames stand side by side within this many columns.
const COLUMNS: usize = 78;
const GAP: usize = 2;

pub fn show(instance: &Instance, solution: &Solution, f: &mut Formatter) -> fmt::Result {
    let side = instance.grid().width().max(instance.grid().height());
    match instance.roadmap() {
        Some(roadmap) => itineraries(roadmap, solution, f),
        None if side as usize <= COLUMNS && instance.agent_count() <= 26 => {
            frames(instance, solution, f)
        }
        None => routes(instance, solution, f),
    }
}

/// A line for each agent, with its vertex at each time until it has arrived for good.
fn itineraries(roadmap: &Roadmap, solution: &Solution, f: &mut Formatter) -> fmt::Result {
    writeln!(f, "  Steps are to the vertex named, or . to wait.")?;
    for (agent, (path, arrival)) in solution.paths().iter().zip(solution.arrivals()).enumerate() {
        write!(f, "  {agent}:")?;
        for (time, &vertex) in path.iter().enumerate().take(arrival as usize + 1) {
            let name = roadmap.name(vertex).unwrap_or_default();
            match name.chars().all(|it| it.is_alphanumeric() || "_-".contains(it)) {
                _ if time > 0 && path[time - 1] == vertex => write!(f, " .")?,
                true => write!(f, " {name}")?,
                false => write!(f, " {name:?}")?,
            }
        }
        writeln!(f)?;
    }
    Ok(())
}

/// The map at each time, with the agents as `a`, `b`, … and their goals as `A`, `B`, ….
fn frames(instance: &Instance, solution: &Solution, f: &mut Formatter) -> fmt::Result {
    let width = (instance.grid().width() as usize).max(solution.steps().to_string().len() + 2);
    let times: Vec<usize> = (0..=solution.steps() as usize).collect();
    for times in times.chunks(((COLUMNS + GAP) / (width + GAP)).max(1)) {
        let frames: Vec<_> = times.iter().map(|&time| frame(instance, solution, time)).collect();
        f.write_str(if times[0] > 0 { "\n" } else { "" })?;
        for row in 0..frames[0].len() {
            let line: String =
                frames.iter().map(|frame| format!("{:GAP$}{:width$}", "", frame[row])).collect();
            writeln!(f, "{}", line.trim_end())?;
        }
    }
    Ok(())
}

/// A caption, then the rows.
fn frame(instance: &Instance, solution: &Solution, time: usize) -> Vec<String> {
    let grid = instance.grid();
    let floor = |position: Position| if grid.is_open(position) { '.' } else { '#' };
    let mut cells: Vec<char> = grid.positions().map(floor).collect();
    let goals = goals(instance, solution.paths());
    let goals = goals.iter().zip('A'..='Z');
    let agents =
        solution.paths().iter().zip('a'..='z').filter_map(|(path, it)| Some((path.get(time)?, it)));
    for (position, letter) in goals.chain(agents) {
        cells[(position.y * grid.width() + position.x) as usize] = letter;
    }
    let rows = cells.chunks(grid.width() as usize).map(String::from_iter);
    std::iter::once(format!("t={time}")).chain(rows).collect()
}

/// A line for each agent, with a letter for each step until it has arrived for good.
fn routes(instance: &Instance, solution: &Solution, f: &mut Formatter) -> fmt::Result {
    writeln!(f, "  Steps are Up, Down, Left, Right, or . to wait.")?;
    for (agent, path) in solution.paths().iter().enumerate() {
        let steps: String = path.array_windows().map(|&[from, to]| direction(from, to)).collect();
        let (start, goal) = (path[0], path[path.len() - 1]);
        let line = format!("{}: {start} to {goal} {steps}", instance.label(agent));
        writeln!(f, "  {}", line.trim_end_matches(['.', ' ']))?;
    }
    Ok(())
}

fn direction(from: Position, to: Position) -> char {
    match from {
        _ if to.y < from.y => 'U',
        _ if to.y > from.y => 'D',
        _ if to.x < from.x => 'L',
        _ if to.x > from.x => 'R',
        _ => '.',
    }
}
