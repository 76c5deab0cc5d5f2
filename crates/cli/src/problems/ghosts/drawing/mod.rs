//! A plan, as a looping animation over a still picture of its routes, with a player.

mod agents;
mod ground;
mod motion;
mod player;
#[cfg(test)]
mod tests;
mod timeline;
mod walls;

use std::fmt::{self, Display, Formatter};

use solvers::ghosts::{Breach, Instance, Objective, Solution};

use agents::Agents;
use ground::Ground;
use motion::Motion;

use crate::case::words::counted;
use crate::io::{Failure, Result};
use crate::report::svg::{Text, UNSOLVED, document, short, wrap};

/// The map is dark in either scheme, so that the agents' colours are bright on it.
const FLOOR: &str = "#171c38";
const WALL: &str = "#35427f";
const ALARM: &str = "#f0303a";
/// The least width of the picture, and the height of the band that shows the time, in pixels.
const NARROWEST: f64 = 320.0;
const CLOCK: f64 = 20.0;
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
/// the agents stand as they do at that time, or else on their starts.
pub fn draw<'a>(instance: &'a Instance, solution: Option<&'a Solution>) -> Box<dyn Display + 'a> {
    let ground = Ground::of(instance);
    let (across, down) = ground.size();
    let side = across.max(down);
    let breach = solution.and_then(|plan| instance.breach(plan));
    let agents = Agents {
        motion: Motion::new(instance, ground, solution, breach.is_some()),
        still: breach.as_ref().map_or(0, |breach| breach.time),
        cell: (576.0 / side).clamp(24.0, 64.0).min(1120.0 / side),
    };
    let picture = Picture { agents, breach };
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
    let height = LINE * picture.complaint().len() as f64 + picture.map_size().1 + CLOCK;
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
        let ((width, height), cell) = (self.agents.motion.ground.size(), self.agents.cell);
        (short(cell * width), short(cell * height))
    }

    fn width(&self) -> f64 {
        self.map_size().0.max(NARROWEST)
    }

    /// The lines that stand above the map of a broken plan.
    fn complaint(&self) -> Vec<String> {
        let Some(breach) = &self.breach else { return Vec::new() };
        wrap(format!("Invalid: {breach}.").split(' '), (self.width() / LETTER) as usize)
    }

    fn map(&self, f: &mut Formatter, top: f64) -> fmt::Result {
        let agents = &self.agents;
        let (indent, scale) =
            (short((self.width() - self.map_size().0) / 2.0), agents.cell / 100.0);
        let facts = player::facts(agents, self.breach.as_ref());
        writeln!(f, r#"<g class="map" transform="translate({indent} {top})"{facts}>"#)?;
        // The browser paints each layer apart, so the routes are not painted again for every frame.
        let layer = |name| {
            format!(
                r#"<g class="layer"><g class="{name}" transform="scale({scale:.6}) translate(50 50)" stroke-linecap="round" stroke-linejoin="round" text-anchor="middle" font-size="46" font-weight="700">"#
            )
        };
        writeln!(f, "{}", layer("scenery"))?;
        let (across, down) = agents.motion.ground.size();
        let [width, height] = [across, down].map(|cells| short(100.0 * cells));
        writeln!(
            f,
            r#"<rect x="-50" y="-50" width="{width}" height="{height}" rx="33" fill="{FLOOR}"/>"#
        )?;
        // A lone wall with round ends would pass for one of the discs.
        let ends = if agents.is_labelled() { "round" } else { "square" };
        agents.motion.ground.draw(f, ends)?;
        agents.routes(f)?;
        agents.goals(f)?;
        agents.starts(f)?;
        writeln!(f, "</g></g>{}", layer("cast"))?;
        agents.bodies(f)?;
        self.breach.iter().try_for_each(|breach| agents.rings(f, breach, ALARM))?;
        writeln!(f, "</g></g></g>")
    }

    /// A bar that fills as the time passes.
    fn clock(&self, f: &mut Formatter, top: f64) -> fmt::Result {
        let (timeline, width) = (self.agents.motion.timeline, self.width());
        let bar = format!(r#"rect y="{}" height="4" rx="2""#, top + CLOCK - 4.0);
        let filled = |time| short(width * time as f64 / timeline.steps.max(1) as f64);
        writeln!(f, r#"<{bar} width="{width}" opacity=".15"/>"#)?;
        writeln!(f, r#"<{bar} width="{}" opacity=".6">"#, filled(self.agents.still))?;
        timeline.animate(f, r#"animate attributeName="width""#, &[0, timeline.steps], filled)?;
        writeln!(f, "</rect>")
    }
}

impl Display for Picture<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let complaint = self.complaint();
        writeln!(f, r#"<g class="complaint" font-size="13" fill="{ALARM}">"#)?;
        for (row, line) in complaint.iter().enumerate() {
            writeln!(f, r#"<text y="{}">{}</text>"#, LINE * row as f64 + 6.0, Text(line))?;
        }
        writeln!(f, "</g>")?;
        let top = LINE * complaint.len() as f64;
        self.map(f, top)?;
        self.clock(f, top + self.map_size().1)?;
        player::embed(f)
    }
}
