//! Each agent three times over: its route, its goal, and its moving body.
//!
//! Within the map a cell is 100 units wide, and the origin is the middle of the first.

use std::fmt::{self, Formatter};

use solvers::ghosts::{Breach, Instance, Position};

use super::FLOOR;
use super::ground::Ground;
use super::timeline::Timeline;
use crate::report::svg::{BACKGROUND, COLOURS, short};

/// A ghost in a square of side 100 about the origin: a dome, and a hem of three waves.
const GHOST: &str = "M-44 0a44 44 0 0 1 88 0v38q-7 14-15 3t-14 0t-15 3t-15-3t-14 0t-15-3z";
/// The most agents that get a lane each in a corridor.
const LANES: usize = 8;
/// More agents than this are drawn smaller and plainer.
const CROWD: usize = 50;
/// How many colours a crowd has. The player draws all the agents of one colour together.
const HUES: usize = 34;
/// The most turns in one element. libxml2 refuses an attribute of 10 MB.
const PIECE: usize = 2000;

pub(super) struct Agents<'a> {
    pub(super) instance: &'a Instance,
    pub(super) ground: Ground<'a>,
    /// Those of a broken plan may be too few, too short, or off the map.
    pub(super) paths: &'a [Vec<Position>],
    pub(super) goals: Vec<Position>,
    pub(super) timeline: Timeline,
    /// The side of a cell, in pixels.
    pub(super) cell: f64,
}

impl Agents<'_> {
    fn count(&self) -> usize {
        self.instance.agent_count()
    }

    fn position(&self, agent: usize, time: usize) -> Position {
        let on_path = self.paths.get(agent).and_then(|path| path.get(time).or(path.last()));
        *on_path.unwrap_or(&self.instance.starts()[agent])
    }

    fn place(&self, agent: usize, time: usize) -> (i64, i64) {
        self.ground.centre(self.position(agent, time))
    }

    /// The first and last times, and those at which the motion changes. Between them it is even.
    fn turns(&self, agent: usize) -> Vec<usize> {
        let step = |time: usize| {
            let (from, to) = (self.place(agent, time), self.place(agent, time + 1));
            (to.0 - from.0, to.1 - from.1)
        };
        let end = self.timeline.steps;
        (0..=end).filter(|&t| t == 0 || t == end || step(t - 1) != step(t)).collect()
    }

    /// Whether there is room to draw each agent as a ghost with its label.
    pub(super) fn is_labelled(&self) -> bool {
        self.cell >= 20.0 && self.count() <= 26
    }

    /// The radius of an agent's disc: under half a cell, unless it would be too small to see.
    fn radius(&self) -> f64 {
        let pixels = if self.count() <= CROWD { 5.0 } else { 2.5 };
        self.at_least(if self.is_labelled() { 40.0 } else { 32.0 }, pixels)
    }

    fn at_least(&self, units: f64, pixels: f64) -> f64 {
        units.max(100.0 * pixels / self.cell).round()
    }

    fn colour(&self, agent: usize) -> String {
        if self.count() <= COLOURS.len() {
            return COLOURS[agent].to_owned();
        }
        // Turning by the golden angle keeps any run of agents far apart in hue.
        let hue = (350.0 + 137.508 * (agent % HUES) as f64).to_radians();
        let channel = |turn: f64| (172.0 + 83.0 * (hue - turn.to_radians()).cos()) as u8;
        format!("#{:02x}{:02x}{:02x}", channel(0.0), channel(120.0), channel(240.0))
    }

    fn lane(&self) -> Option<i64> {
        (self.count() <= LANES).then(|| (72 / self.count() as i64).min(20))
    }

    pub(super) fn routes(&self, f: &mut Formatter) -> fmt::Result {
        let agents = self.count();
        let width = match self.lane() {
            Some(lane) => self.at_least(lane as f64 * 0.5, 2.0),
            None => self.at_least(9.0, 1.0),
        };
        let opacity = short((3.5 / (agents as f64).sqrt()).clamp(0.18, 0.9));
        writeln!(f, r#"<g class="routes" stroke-width="{width}" stroke-opacity="{opacity}">"#)?;
        for agent in 0..agents {
            // Shifted along the diagonal, routes lie side by side both across and down.
            let shift = match self.lane() {
                Some(lane) => lane * (2 * agent as i64 + 1 - agents as i64) / 2,
                None => (agent as i64 * 23) % 61 - 30,
            };
            let mut corners: Vec<_> =
                self.turns(agent).iter().map(|&t| self.place(agent, t)).collect();
            corners.dedup();
            write!(f, r#"<g fill="none" stroke="{}">"#, self.colour(agent))?;
            for piece in pieces(&corners) {
                write!(f, r#"<path d="M"#)?;
                piece.iter().try_for_each(|(x, y)| write!(f, " {} {}", x + shift, y + shift))?;
                write!(f, r#""/>"#)?;
            }
            writeln!(f, "</g>")?;
        }
        writeln!(f, "</g>")
    }

    /// The empty layer in which the player draws the agent that is picked.
    pub(super) fn picked(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, r#"<g class="picked" stroke-width="{}"/>"#, self.at_least(18.0, 3.0))
    }

    pub(super) fn goals(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, r#"<g class="goals">"#)?;
        (0..self.count()).try_for_each(|agent| self.ends(f, agent))?;
        writeln!(f, "</g>")
    }

    fn ends(&self, f: &mut Formatter, agent: usize) -> fmt::Result {
        let colour = self.colour(agent);
        let (x, y) = self.ground.centre(self.goals[agent]);
        let (half, line) = (self.radius(), self.at_least(7.0, 0.8));
        let fill = if self.is_labelled() { FLOOR } else { "none" };
        // In a crowd the goals stand back, so that the agents and the walls can be seen.
        let opacity = if self.count() > CROWD { 0.45 } else { 1.0 };
        write!(
            f,
            r#"<g><rect x="{}" y="{}" width="{side}" height="{side}" rx="{}" fill="{fill}" stroke="{colour}" stroke-width="{line}" opacity="{opacity}"/>"#,
            x as f64 - half,
            y as f64 - half,
            half / 2.0,
            side = 2.0 * half,
        )?;
        if self.is_labelled() {
            let label = self.instance.label(agent).to_uppercase();
            writeln!(f, r#"<text x="{x}" y="{}" fill="{colour}">{label}</text>"#, y + 16)?;
            let (x, y) = self.ground.centre(self.instance.starts()[agent]);
            writeln!(f, r#"<circle cx="{x}" cy="{y}" r="24" fill="{colour}" opacity=".45"/>"#)?;
        }
        writeln!(f, "</g>")
    }

    pub(super) fn bodies(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, r#"<g class="agents">"#)?;
        (0..self.count()).try_for_each(|agent| self.body(f, agent))?;
        writeln!(f, "</g>")
    }

    fn body(&self, f: &mut Formatter, agent: usize) -> fmt::Result {
        let label = self.instance.label(agent);
        let (x, y) = self.place(agent, 0);
        let turns = self.turns(agent);
        let end = self.position(agent, self.timeline.steps);
        let settled = turns.iter().rev().take_while(|&&t| self.position(agent, t) == end).last();
        let (start, goal) = (self.instance.starts()[agent], self.goals[agent]);
        let settled = settled.copied().filter(|_| end == goal);
        let leaves = settled.filter(|_| self.instance.rules().disappears_at_goal());
        write!(f, r#"<g transform="translate({x} {y})" fill="{}""#, self.colour(agent))?;
        leaves.iter().try_for_each(|time| write!(f, r#" data-leaves="{time}""#))?;
        writeln!(f, ">")?;
        let word = if leaves.is_some() { "at" } else { "from" };
        let arrival = settled.map(|time| format!(", there {word} time {time}"));
        let [start, goal] = [start, goal].map(|it| self.ground.name(it));
        writeln!(f, "<title>{label}: {start} to {goal}{}</title>", arrival.unwrap_or_default())?;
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
        // Each piece adds its own part of the way.
        let motion =
            r#"animateTransform attributeName="transform" type="translate" additive="sum""#;
        for piece in pieces(&turns) {
            let origin = self.place(agent, piece[0]);
            self.timeline.animate(f, motion, piece, |time| {
                let (x, y) = self.place(agent, time);
                fmt::from_fn(move |f| write!(f, "{} {}", x - origin.0, y - origin.1))
            })?;
        }
        if let Some(last) = leaves.filter(|&time| time < self.timeline.steps) {
            let fade = r#"animate class="fade" attributeName="opacity""#;
            self.timeline.animate(f, fade, &[last, last + 1], |time| u8::from(time == last))?;
        }
        writeln!(f, "</g>")
    }

    /// Rings the places of the agents that break a rule, at the time when they do.
    pub(super) fn mark(&self, f: &mut Formatter, breach: &Breach, colour: &str) -> fmt::Result {
        let (radius, line) = (self.at_least(62.0, 16.0), self.at_least(9.0, 3.0));
        writeln!(f, r#"<g class="breach" fill="none" stroke="{colour}" stroke-width="{line}">"#)?;
        for (x, y) in breach.agents.iter().map(|&agent| self.place(agent, breach.time)) {
            writeln!(f, r#"<circle cx="{x}" cy="{y}" r="{radius}"/>"#)?;
        }
        writeln!(f, "</g>")
    }
}

/// Stretches of a list that is not empty, each starting where the one before ends.
fn pieces<T>(list: &[T]) -> impl Iterator<Item = &[T]> {
    let starts = (0..list.len().max(2) - 1).step_by(PIECE);
    starts.map(|start| &list[start..list.len().min(start + PIECE + 1)])
}
