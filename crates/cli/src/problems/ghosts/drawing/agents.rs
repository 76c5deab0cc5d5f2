//! Each agent in four parts: its route, its goal, its start, and its moving body.
//!
//! Within the map a cell is 100 units wide, and the origin is the middle of the first.

use std::fmt::{self, Formatter};

use solvers::ghosts::Breach;

use super::FLOOR;
use super::motion::{Motion, Place};
use crate::report::svg::{COLOURS, DARK, short};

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
    pub(super) motion: Motion<'a>,
    /// The time that is shown where nothing moves.
    pub(super) still: usize,
    /// The side of a cell, in pixels.
    pub(super) cell: f64,
}

impl Agents<'_> {
    fn count(&self) -> usize {
        self.motion.instance.agent_count()
    }

    /// Whether there is room to draw each agent as a ghost with its label.
    pub(super) fn is_labelled(&self) -> bool {
        self.cell >= 20.0 && self.count() <= 26
    }

    /// The radius of an agent's disc within its cell, and the least that can be seen, in pixels.
    pub(super) fn radii(&self) -> (f64, f64) {
        let fitting = if self.is_labelled() { 40.0 } else { 32.0 };
        (fitting, if self.count() <= CROWD { 5.0 } else { 2.5 })
    }

    pub(super) fn radius(&self) -> f64 {
        let (fitting, pixels) = self.radii();
        self.at_least(fitting, pixels)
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
            let place = |time| self.motion.place(agent, time);
            let mut corners = Vec::from_iter(self.motion.turns(place).into_iter().map(place));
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

    pub(super) fn goals(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, r#"<g class="goals">"#)?;
        (0..self.count()).try_for_each(|agent| self.goal(f, agent))?;
        writeln!(f, "</g>")
    }

    fn goal(&self, f: &mut Formatter, agent: usize) -> fmt::Result {
        let colour = self.colour(agent);
        let (x, y) = self.motion.ground.centre(self.motion.goals[agent]);
        let (half, line) = (self.radius(), (self.radius() / 5.0).round());
        let fill = if self.is_labelled() { FLOOR } else { "none" };
        // In a crowd the goals stand back, so that the agents and the walls can be seen.
        let opacity = if self.count() > CROWD { 0.45 } else { 1.0 };
        write!(
            f,
            r#"<g><rect class="goal" x="{}" y="{}" width="{side}" height="{side}" rx="{}" fill="{fill}" stroke="{colour}" stroke-width="{line}" opacity="{opacity}"/>"#,
            x as f64 - half,
            y as f64 - half,
            half / 2.0,
            side = 2.0 * half,
        )?;
        if self.is_labelled() {
            let label = self.motion.instance.label(agent).to_uppercase();
            writeln!(f, r#"<text x="{x}" y="{}" fill="{colour}">{label}</text>"#, y + 16)?;
        }
        writeln!(f, "</g>")
    }

    /// A dot on each start, or on its corner if a goal has the middle.
    pub(super) fn starts(&self, f: &mut Formatter) -> fmt::Result {
        let Motion { instance, ground, goals, .. } = &self.motion;
        for (agent, start) in instance.starts().iter().enumerate().filter(|_| self.is_labelled()) {
            let ((x, y), colour) = (ground.centre(*start), self.colour(agent));
            let (shift, radius, opacity) =
                if goals.contains(start) { (34, 13, 1.0) } else { (0, 24, 0.45) };
            let (x, y) = (x - shift, y - shift);
            writeln!(
                f,
                r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}" opacity="{opacity}"/>"#
            )?;
        }
        Ok(())
    }

    pub(super) fn bodies(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, r#"<g class="agents">"#)?;
        (0..self.count()).try_for_each(|agent| self.body(f, agent))?;
        writeln!(f, "</g>")
    }

    fn body(&self, f: &mut Formatter, agent: usize) -> fmt::Result {
        let label = self.motion.instance.label(agent);
        let motion = &self.motion;
        let (start, goal) = (motion.instance.starts()[agent], motion.goals[agent]);
        let (settled, leaves) = (motion.arrival(agent), motion.departure(agent));
        write!(f, r#"<g fill="{}""#, self.colour(agent))?;
        if let Some(time) = leaves {
            write!(f, r#" data-leaves="{time}" opacity="{}""#, u8::from(self.still <= time))?;
        }
        self.track(f, |time| motion.place(agent, time))?;
        let word = if leaves.is_some() { "at" } else { "from" };
        let arrival = settled.map(|time| format!(", there {word} time {time}"));
        let [start, goal] = [start, goal].map(|it| self.motion.ground.name(it));
        writeln!(f, "<title>{label}: {start} to {goal}{}</title>", arrival.unwrap_or_default())?;
        if let Some(last) = leaves.filter(|&time| time < motion.timeline.steps) {
            let fade = r#"animate attributeName="opacity""#;
            motion.timeline.animate(f, fade, &[last, last + 1], |time| u8::from(time == last))?;
        }
        if motion.ever_shares(agent) {
            let radius = self.radius();
            write!(f, r#"<g class="aside""#)?;
            self.track(f, |time| motion.aside(agent, time, radius))?;
            self.shape(f, &label)?;
            write!(f, "</g>")?;
        } else {
            self.shape(f, &label)?;
        }
        writeln!(f, "</g>")
    }

    /// Ends the opening tag of an element, and moves it to `place` at each time.
    fn track(&self, f: &mut Formatter, place: impl Fn(usize) -> Place) -> fmt::Result {
        let mut origin = place(self.still);
        writeln!(f, r#" transform="translate({} {})">"#, origin.0, origin.1)?;
        // Each piece adds its own part of the way.
        let element =
            r#"animateTransform attributeName="transform" type="translate" additive="sum""#;
        for piece in pieces(&self.motion.turns(&place)) {
            self.motion.timeline.animate(f, element, piece, |time| {
                let (x, y) = place(time);
                fmt::from_fn(move |f| write!(f, "{} {}", x - origin.0, y - origin.1))
            })?;
            origin = place(piece[piece.len() - 1]);
        }
        Ok(())
    }

    fn shape(&self, f: &mut Formatter, label: &str) -> fmt::Result {
        let outline = format!(r#"stroke="{DARK}" stroke-width="{}""#, self.radius() / 5.0);
        if !self.is_labelled() {
            return writeln!(f, r#"<circle r="{}" {outline}/>"#, self.radius());
        }
        writeln!(f, r#"<path d="{GHOST}" {outline} paint-order="stroke"/>"#)?;
        for x in [-16, 16] {
            write!(f, r##"<circle cx="{x}" cy="-19" r="11" fill="#fff"/>"##)?;
            write!(f, r#"<circle cx="{}" cy="-18" r="6" fill="{DARK}"/>"#, x + 3)?;
        }
        writeln!(f, r#"<text y="26" font-size="38" fill="{DARK}">{label}</text>"#)
    }

    /// Rings the places of the agents that break a rule, while they do.
    pub(super) fn rings(&self, f: &mut Formatter, breach: &Breach, colour: &str) -> fmt::Result {
        let radius = self.at_least(2.0 * self.radius(), 16.0);
        let line = (radius / 9.0).round();
        writeln!(f, r#"<g class="breach" fill="none" stroke="{colour}" stroke-width="{line}">"#)?;
        for (x, y) in breach.agents.iter().map(|&agent| self.motion.place(agent, breach.time)) {
            writeln!(f, r#"<circle cx="{x}" cy="{y}" r="{radius}"/>"#)?;
        }
        self.motion.timeline.flash(f, breach.time)?;
        writeln!(f, "</g>")
    }
}

/// Stretches of a list that is not empty, each starting where the one before ends.
fn pieces<T>(list: &[T]) -> impl Iterator<Item = &[T]> {
    let starts = (0..list.len().max(2) - 1).step_by(PIECE);
    starts.map(|start| &list[start..list.len().min(start + PIECE + 1)])
}
