//! Where each agent is drawn at each time.

use std::f64::consts::TAU;

use solvers::ghosts::{Instance, Position, Solution};

use super::ground::Ground;
use super::timeline::Timeline;
use crate::problems::ghosts::present::goals;

pub(super) type Place = (i64, i64);

pub(super) struct Motion<'a> {
    pub(super) instance: &'a Instance,
    pub(super) ground: Ground<'a>,
    pub(super) goals: Vec<Position>,
    pub(super) timeline: Timeline,
    /// Those of a broken plan may be too few, too short, or off the map.
    paths: &'a [Vec<Position>],
    /// For each agent, in order of time.
    seats: Vec<Vec<Seat>>,
}

/// An agent's share of a place that holds several.
#[derive(Clone)]
struct Seat {
    time: usize,
    rank: u16,
    among: u16,
}

impl<'a> Motion<'a> {
    pub(super) fn new(
        instance: &'a Instance,
        ground: Ground<'a>,
        solution: Option<&'a Solution>,
        is_broken: bool,
    ) -> Self {
        let paths = solution.map_or(&[][..], Solution::paths);
        let timeline = Timeline::new(solution.map_or(0, Solution::steps) as usize);
        let (goals, seats) = (goals(instance, paths), vec![Vec::new(); instance.agent_count()]);
        let mut motion = Self { instance, ground, goals, timeline, paths, seats };
        if is_broken || motion.ground.has_overlaps() {
            motion.seat_those_that_meet();
        }
        motion
    }

    fn seat_those_that_meet(&mut self) {
        let departures = Vec::from_iter((0..self.seats.len()).map(|agent| self.departure(agent)));
        for time in 0..=self.timeline.steps {
            let is_present = |&agent: &usize| departures[agent].is_none_or(|last| time <= last);
            let present = (0..departures.len()).filter(is_present);
            let mut places = Vec::from_iter(present.map(|agent| (self.place(agent, time), agent)));
            places.sort_unstable();
            for meeting in places.chunk_by(|one, other| one.0 == other.0).filter(|it| it.len() > 1)
            {
                for (rank, &(_, agent)) in (0..).zip(meeting) {
                    self.seats[agent].push(Seat { time, rank, among: meeting.len() as u16 });
                }
            }
        }
    }

    fn position(&self, agent: usize, time: usize) -> Position {
        let on_path = self.paths.get(agent).and_then(|path| path.get(time).or(path.last()));
        *on_path.unwrap_or(&self.instance.starts()[agent])
    }

    pub(super) fn place(&self, agent: usize, time: usize) -> Place {
        self.ground.centre(self.position(agent, time))
    }

    pub(super) fn ever_shares(&self, agent: usize) -> bool {
        !self.seats[agent].is_empty()
    }

    /// How far from its place an agent of this radius is drawn: those on one place stand in a ring.
    pub(super) fn aside(&self, agent: usize, time: usize, radius: f64) -> Place {
        let seats = &self.seats[agent];
        let Ok(seat) = seats.binary_search_by_key(&time, |seat| seat.time) else { return (0, 0) };
        let [rank, among] = [seats[seat].rank, seats[seat].among].map(f64::from);
        let (angle, reach) = (TAU * (rank / among + 0.55), 0.6 * radius * among.sqrt());
        ((reach * angle.cos()) as i64, (reach * angle.sin()) as i64)
    }

    /// The time from which an agent stays on its goal, if it ends there.
    pub(super) fn arrival(&self, agent: usize) -> Option<usize> {
        let is_there = |&time: &usize| self.position(agent, time) == self.goals[agent];
        (0..=self.timeline.steps).rev().take_while(is_there).last()
    }

    /// The last time at which an agent is on the map, if it disappears.
    pub(super) fn departure(&self, agent: usize) -> Option<usize> {
        self.arrival(agent).filter(|_| self.instance.rules().disappears_at_goal())
    }

    /// The first and last times, and those at which a motion changes. Between them it is even.
    pub(super) fn turns(&self, place: impl Fn(usize) -> Place) -> Vec<usize> {
        let step = |time: usize| {
            let (from, to) = (place(time), place(time + 1));
            (to.0 - from.0, to.1 - from.1)
        };
        let end = self.timeline.steps;
        (0..=end).filter(|&t| t == 0 || t == end || step(t - 1) != step(t)).collect()
    }
}
