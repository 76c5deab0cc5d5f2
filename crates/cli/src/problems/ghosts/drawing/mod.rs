//! A plan, as a looping animation over a still picture of its routes.

#[cfg(test)]
mod tests;

use std::fmt::{self, Display, Formatter};
use std::ops::Range;

use solvers::ghosts::{Grid, Instance, Position, Solution};

use super::present::goals;
use crate::case::words::counted;
use crate::report::svg::{BACKGROUND, COLOURS, FAINT_INK, PANEL, document, short};

const FLOOR: &str = "#171c38";
/// A ghost in a square of side 100 about the origin: a dome, and a hem of three waves.
const GHOST: &str = "M-44 0a44 44 0 0 1 88 0v38q-7 14-15 3t-14 0t-15 3t-15-3t-14 0t-15-3z";
/// The most agents that get a lane each in a corridor.
const LANES: usize = 8;
/// More agents than this are drawn smaller and plainer.
const CROWD: usize = 50;
/// The room under the map for the bar that shows the time.
const CLOCK: f64 = 20.0;

/// Draws a valid plan. Where nothing moves, as in a converter, the agents stand on their starts.
pub fn draw(instance: &Instance, solution: &Solution) -> String {
    let picture = Picture::new(instance, solution);
    let noun = if picture.lettered { "ghost" } else { "agent" };
    let agents = counted(instance.agent_count() as u64, noun);
    let rule = match instance.rules() {
        rules if rules.is_anonymous() => ", any agent to any goal",
        rules if !rules.allows_following() => ", no following",
        _ => "",
    };
    let heading = format!("{agents}, {}{rule}", counted(picture.steps as u64, "step"));
    let (width, height) = picture.map_size();
    document(&heading, width, height + CLOCK, picture)
}

/// Within the map a cell is 100 units wide, and the origin is the middle of the first.
struct Picture<'a> {
    instance: &'a Instance,
    paths: &'a [Vec<Position>],
    goals: Vec<Position>,
    steps: usize,
    /// The side of a cell, in pixels.
    cell: f64,
    lettered: bool,
    /// The length of a step, in seconds.
    pace: f64,
}

impl<'a> Picture<'a> {
    /// The rest on the starts, and again on the goals, in seconds.
    const REST: f64 = 1.2;

    fn new(instance: &'a Instance, solution: &'a Solution) -> Self {
        let side = f64::from(instance.grid().width().max(instance.grid().height()));
        let steps = solution.makespan() as usize;
        Self {
            instance,
            paths: solution.paths(),
            goals: goals(instance, solution),
            steps,
            cell: (576.0 / side).clamp(24.0, 64.0).min(1120.0 / side),
            lettered: instance.label(0) == "a",
            pace: (18.0 / steps.max(1) as f64).clamp(0.06, 0.5),
        }
    }

    fn map_size(&self) -> (f64, f64) {
        let grid = self.instance.grid();
        (short(self.cell * f64::from(grid.width())), short(self.cell * f64::from(grid.height())))
    }

    /// Whether there is room to draw each agent as a ghost with its label.
    fn is_labelled(&self) -> bool {
        self.cell >= 20.0 && self.paths.len() <= 26
    }

    /// The radius of an agent's disc: under half a cell, unless it would be too small to see.
    fn radius(&self) -> f64 {
        let pixels = if self.paths.len() <= CROWD { 5.0 } else { 2.5 };
        self.at_least(if self.is_labelled() { 40.0 } else { 32.0 }, pixels)
    }

    fn at_least(&self, units: f64, pixels: f64) -> f64 {
        units.max(100.0 * pixels / self.cell).round()
    }

    fn colour(&self, agent: usize) -> String {
        if self.paths.len() <= COLOURS.len() {
            return COLOURS[agent].to_owned();
        }
        // Turning by the golden angle keeps any run of agents far apart in hue.
        let hue = (350.0 + 137.508 * agent as f64).to_radians();
        let channel = |turn: f64| (172.0 + 83.0 * (hue - turn.to_radians()).cos()) as u8;
        format!("#{:02x}{:02x}{:02x}", channel(0.0), channel(120.0), channel(240.0))
    }

    fn routes(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let agents = self.paths.len();
        let laned = agents <= LANES;
        let lane = if laned { (72 / agents as i64).min(20) } else { 0 };
        let width =
            if laned { self.at_least(lane as f64 * 0.5, 2.0) } else { self.at_least(9.0, 1.0) };
        let opacity = short((3.5 / (agents as f64).sqrt()).clamp(0.18, 0.9));
        writeln!(f, r#"<g fill="none" stroke-width="{width}" stroke-opacity="{opacity}">"#)?;
        for (agent, path) in self.paths.iter().enumerate() {
            // Shifted along the diagonal, routes lie side by side both across and down.
            let shift = match laned {
                true => lane * (2 * agent as i64 + 1 - agents as i64) / 2,
                false => (agent as i64 * 23) % 61 - 30,
            };
            let mut places = path.clone();
            places.dedup();
            write!(f, r#"<path stroke="{}" d="M"#, self.colour(agent))?;
            for time in turns(&places) {
                let (x, y) = centre(places[time]);
                write!(f, " {} {}", x + shift, y + shift)?;
            }
            writeln!(f, r#""/>"#)?;
        }
        writeln!(f, "</g>")
    }

    fn ends(&self, f: &mut Formatter<'_>, agent: usize) -> fmt::Result {
        let colour = self.colour(agent);
        let (x, y) = centre(self.goals[agent]);
        let (half, line) = (self.radius(), self.at_least(7.0, 0.8));
        let fill = if self.is_labelled() { FLOOR } else { "none" };
        // In a crowd the goals stand back, so that the agents and the walls can be seen.
        let opacity = if self.paths.len() > CROWD { 0.45 } else { 1.0 };
        writeln!(
            f,
            r#"<rect x="{}" y="{}" width="{side}" height="{side}" rx="{}" fill="{fill}" stroke="{colour}" stroke-width="{line}" opacity="{opacity}"/>"#,
            x as f64 - half,
            y as f64 - half,
            half / 2.0,
            side = 2.0 * half,
        )?;
        if self.is_labelled() {
            let label = self.instance.label(agent).to_uppercase();
            writeln!(f, r#"<text x="{x}" y="{}" fill="{colour}">{label}</text>"#, y + 16)?;
            let (x, y) = centre(self.instance.starts()[agent]);
            writeln!(f, r#"<circle cx="{x}" cy="{y}" r="24" fill="{colour}" opacity=".45"/>"#)?;
        }
        Ok(())
    }

    fn agent(&self, f: &mut Formatter<'_>, agent: usize) -> fmt::Result {
        let (path, label) = (&self.paths[agent], self.instance.label(agent));
        let place = |time: usize| {
            let (x, y) = centre(path[time]);
            format!("{x} {y}")
        };
        writeln!(f, r#"<g transform="translate({})" fill="{}">"#, place(0), self.colour(agent))?;
        writeln!(f, "<title>{label}: {} to {}</title>", path[0], path[self.steps])?;
        let outline = format!(r#"stroke="{BACKGROUND}" stroke-width="{}""#, self.radius() / 5.0);
        if self.is_labelled() {
            writeln!(f, r#"<path d="{GHOST}" {outline} paint-order="stroke"/>"#)?;
            for x in [-16, 16] {
                write!(f, r##"<circle cx="{x}" cy="-19" r="11" fill="#fff"/>"##)?;
                write!(f, r#"<circle cx="{}" cy="-18" r="6" fill="{BACKGROUND}"/>"#, x + 3)?;
            }
            writeln!(f, r#"<text y="26" font-size="38" fill="{BACKGROUND}">{label}</text>"#)?;
        } else {
            writeln!(f, r#"<circle r="{}" {outline}/>"#, self.radius())?;
        }
        let motion = r#"animateTransform attributeName="transform" type="translate""#;
        self.animate(f, motion, turns(path), place)?;
        writeln!(f, "</g>")
    }

    fn clock(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (width, height) = self.map_size();
        let bar = format!(r#"rect y="{}" height="4" rx="2""#, short(height + CLOCK - 4.0));
        writeln!(f, r#"<{bar} width="{width}" fill="{PANEL}"/>"#)?;
        writeln!(f, r#"<{bar} width="0" fill="{FAINT_INK}">"#)?;
        let filled = |time| if time == 0 { "0".to_owned() } else { width.to_string() };
        self.animate(f, r#"animate attributeName="width""#, [0, self.steps], filled)?;
        writeln!(f, "</rect>")
    }

    /// An endless animation that passes evenly through `value` at `times`, from 0 to the last step.
    fn animate(
        &self,
        f: &mut Formatter<'_>,
        element: &str,
        times: impl IntoIterator<Item = usize>,
        value: impl Fn(usize) -> String,
    ) -> fmt::Result {
        let seconds = 2.0 * Self::REST + self.pace * self.steps as f64;
        // Fine enough to place every agent within a fiftieth of a step.
        let digits = (50.0 * seconds / self.pace).log10().ceil() as usize;
        let (mut values, mut fractions) = (vec![value(0)], vec!["0".to_owned()]);
        for time in times {
            values.push(value(time));
            fractions
                .push(format!("{:.digits$}", (Self::REST + self.pace * time as f64) / seconds));
        }
        writeln!(
            f,
            r#"<{element} dur="{seconds:.2}s" repeatCount="indefinite" values="{};{}" keyTimes="{};1"/>"#,
            values.join(";"),
            value(self.steps),
            fractions.join(";"),
        )
    }
}

impl Display for Picture<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (width, height) = self.map_size();
        let corner = short(self.cell / 3.0);
        writeln!(f, r#"<rect width="{width}" height="{height}" rx="{corner}" fill="{FLOOR}"/>"#)?;
        writeln!(
            f,
            r#"<g transform="scale({:.6}) translate(50 50)" stroke-linecap="round" stroke-linejoin="round" text-anchor="middle" font-size="46" font-weight="700">"#,
            self.cell / 100.0
        )?;
        // A lone wall with round ends would pass for one of the discs.
        walls(f, self.instance.grid(), if self.is_labelled() { "round" } else { "square" })?;
        self.routes(f)?;
        (0..self.paths.len()).try_for_each(|agent| self.ends(f, agent))?;
        (0..self.paths.len()).try_for_each(|agent| self.agent(f, agent))?;
        writeln!(f, "</g>")?;
        self.clock(f)
    }
}

/// Draws the walls as thick lines through their cells' middles, filled in where they form blocks.
fn walls(f: &mut Formatter<'_>, grid: &Grid, ends: &str) -> fmt::Result {
    let is_wall = |x, y| grid.contains(Position::new(x, y)) && !grid.is_open(Position::new(x, y));
    write!(
        f,
        r#"<path transform="scale(100)" fill="{PANEL}" stroke="{PANEL}" stroke-width=".7" stroke-linecap="{ends}" d=""#
    )?;
    for y in 0..grid.height() {
        for run in runs(grid.width(), |x| is_wall(x, y)) {
            write!(f, "M{} {y}h{}", run.start, run.len() - 1)?;
        }
        for run in runs(grid.width(), |x| is_wall(x, y) && is_wall(x, y + 1)) {
            match run.len() - 1 {
                0 => write!(f, "M{} {y}v1", run.start)?,
                length => write!(f, "M{} {y}h{length}v1h-{length}z", run.start)?,
            }
        }
        writeln!(f)?;
    }
    writeln!(f, r#""/>"#)
}

/// The longest stretches of `0..end` on which `holds` does.
fn runs(end: u32, holds: impl Fn(u32) -> bool) -> impl Iterator<Item = Range<u32>> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = (next..end).find(|&x| holds(x))?;
        next = (start..end).find(|&x| !holds(x)).unwrap_or(end);
        Some(start..next)
    })
}

/// The first and last times, and those at which the motion changes. Between them it is even.
fn turns(path: &[Position]) -> impl Iterator<Item = usize> {
    let step = |time: usize| {
        let (from, to) = (centre(path[time]), centre(path[time + 1]));
        (to.0 - from.0, to.1 - from.1)
    };
    (0..path.len()).filter(move |&t| t == 0 || t + 1 == path.len() || step(t - 1) != step(t))
}

fn centre(position: Position) -> (i64, i64) {
    (100 * i64::from(position.x), 100 * i64::from(position.y))
}
