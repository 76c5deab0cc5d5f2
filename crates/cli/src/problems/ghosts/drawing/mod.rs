//! A plan, as a looping animation over a still picture of its routes, with a player.

mod agents;
mod controls;
mod ground;
#[cfg(test)]
mod tests;
mod timeline;
mod walls;

use std::fmt::{self, Display, Formatter};

use solvers::ghosts::{Breach, Instance, Objective, Solution};

use agents::Agents;
use ground::Ground;
use timeline::Timeline;

use super::present::goals;
use crate::case::words::counted;
use crate::io::{Failure, Result};
use crate::report::svg::{Text, UNSOLVED, document, short};

const FLOOR: &str = "#171c38";
const ALARM: &str = "#ff3b3b";
/// The height of a line of text, and the most that a character of it is wide, in pixels.
const LINE: f64 = 20.0;
const LETTER: f64 = 7.5;

/// Refuses a roadmap with a vertex that has no coordinates.
pub fn check(instance: &Instance) -> Result {
    let Some(roadmap) = instance.roadmap() else { return Ok(()) };
    let lost = roadmap.vertices().find(|&vertex| roadmap.coordinates(vertex).is_none());
    let Some(name) = lost.and_then(|vertex| roadmap.name(vertex)) else { return Ok(()) };
    Err(Failure::new(format!("--svg needs coordinates, and the vertex {name:?} has none"))
        .with_remedy("give each vertex its `name: [x, y]` under `vertices`, or use --show"))
}

/// Draws a plan, and marks the first rule that it breaks. Where nothing moves, as in a converter,
/// the agents stand on their starts, and so they do with no plan.
pub fn draw<'a>(instance: &'a Instance, solution: Option<&'a Solution>) -> Box<dyn Display + 'a> {
    let ground = Ground::of(instance);
    let (across, down) = ground.size();
    let side = across.max(down);
    let paths = solution.map_or(&[][..], Solution::paths);
    let agents = Agents {
        instance,
        ground,
        paths,
        goals: goals(instance, paths),
        timeline: Timeline::new(solution.map_or(0, Solution::steps) as usize),
        cell: (576.0 / side).clamp(24.0, 64.0).min(1120.0 / side),
    };
    let picture = Picture { agents, breach: solution.and_then(|plan| instance.breach(plan)) };
    let noun = instance.noun();
    let count = counted(instance.agent_count() as u64, noun);
    let rule = match instance.rules() {
        rules if rules.is_anonymous() => ", any agent to any goal",
        rules if !rules.allows_following() => ", no following",
        _ => "",
    };
    let steps = |plan: &Solution| counted(plan.makespan(), "step");
    let cost = match (solution, instance.objective()) {
        (None, _) => "no plan to show".into(),
        (Some(plan), Objective::SumOfCosts) => {
            format!("sum of costs {}, {}", plan.sum_of_costs(), steps(plan))
        }
        (Some(plan), _) => steps(plan),
    };
    let leaving = if instance.rules().disappears_at_goal() { ", gone at the goal" } else { "" };
    let heading = format!("{count}, {cost}{rule}{leaving}");
    let height = LINE * picture.complaint().len() as f64 + picture.map_size().1 + controls::HEIGHT;
    let width = picture.width();
    let mark = if solution.is_none() { UNSOLVED } else { "" };
    Box::new(document(&heading, width, height, fmt::from_fn(move |f| write!(f, "{mark}{picture}"))))
}

struct Picture<'a> {
    agents: Agents<'a>,
    breach: Option<Breach>,
}

impl Picture<'_> {
    fn map_size(&self) -> (f64, f64) {
        let ((width, height), cell) = (self.agents.ground.size(), self.agents.cell);
        (short(cell * width), short(cell * height))
    }

    fn width(&self) -> f64 {
        self.map_size().0.max(controls::WIDTH)
    }

    /// The lines that stand above the map of a broken plan, of which the last is blank.
    fn complaint(&self) -> Vec<String> {
        let Some(breach) = &self.breach else { return Vec::new() };
        let mut lines = Vec::new();
        let mut line = String::from("Invalid:");
        for word in format!("{breach}. B goes to that time.").split(' ') {
            if (line.len() + word.len()) as f64 * LETTER > self.width() {
                lines.push(std::mem::take(&mut line));
            }
            line.extend([" ", word]);
        }
        lines.extend([line, String::new()]);
        lines
    }

    fn map(&self, f: &mut Formatter) -> fmt::Result {
        let (width, height) = self.map_size();
        let agents = &self.agents;
        let corner = short(agents.cell / 3.0);
        let indent = short((self.width() - width) / 2.0);
        writeln!(f, r#"<g class="map" transform="translate({indent})">"#)?;
        writeln!(f, r#"<rect width="{width}" height="{height}" rx="{corner}" fill="{FLOOR}"/>"#)?;
        // The browser paints each layer apart, so the routes are not painted again for every frame.
        let layer = format!(
            r#"<g class="layer"><g transform="scale({:.6}) translate(50 50)" stroke-linecap="round" stroke-linejoin="round" text-anchor="middle" font-size="46" font-weight="700">"#,
            agents.cell / 100.0
        );
        writeln!(f, "{layer}")?;
        // A lone wall with round ends would pass for one of the discs.
        let ends = if agents.is_labelled() { "round" } else { "square" };
        agents.ground.draw(f, ends)?;
        agents.routes(f)?;
        agents.goals(f)?;
        writeln!(f, "</g></g>{layer}")?;
        agents.bodies(f)?;
        agents.picked(f)?;
        self.breach.iter().try_for_each(|breach| agents.mark(f, breach, ALARM))?;
        writeln!(f, "</g></g></g>")
    }
}

impl Display for Picture<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let complaint = self.complaint();
        for (row, line) in complaint.iter().enumerate().filter(|(_, line)| !line.is_empty()) {
            let (y, line) = (LINE * row as f64 + 8.0, Text(line.trim_start()));
            writeln!(f, r#"<text y="{y}" font-size="13" fill="{ALARM}">{line}</text>"#)?;
        }
        writeln!(f, r#"<g transform="translate(0 {})">"#, LINE * complaint.len() as f64)?;
        self.map(f)?;
        writeln!(f, r#"<g transform="translate(0 {})">"#, self.map_size().1)?;
        let breach = self.breach.as_ref().map(|breach| breach.time);
        controls::draw(f, &self.agents.timeline, self.width(), breach)?;
        writeln!(f, "</g></g>")
    }
}
