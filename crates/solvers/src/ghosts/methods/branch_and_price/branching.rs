//! Which question splits a node.
//!
//! An agent's time of arrival comes first: a limit on it settles many conflicts at once. Where all
//! times are whole, a cell is given to one agent or kept from it.

use std::mem::discriminant;

use rustc_hash::FxHashSet;

use super::row::{Decision, Question};
use super::support::{Route, Support};
use crate::ghosts::model::cell_at;

/// The least share of an agent on each side of a question that is worth asking.
const LEAST_SHARE: f64 = 0.004;

/// What a branch on a time and on a cell is thought to gain for each unit that it moves.
const GAINS: [f64; 2] = [0.5, 0.05];

/// Added to each side's gain, so that their product heeds one side when the other gains nothing.
const LEAST_GAIN: f64 = 0.01;

/// A question, and by how much each answer, no and yes, moves the fractions.
#[derive(Clone, Copy)]
pub(super) struct Split {
    pub agent: usize,
    pub question: Question,
    pub moved: [f64; 2],
}

impl Split {
    /// The side that moves less.
    pub fn favourite(&self) -> Decision {
        let Self { agent, question, moved } = *self;
        Decision { agent, question, answer: moved[1] <= moved[0] }
    }
}

/// The questions that the fractions leave open, the most promising first: for each agent, one on its
/// arrival and one on a cell.
pub(super) fn candidates(support: &Support) -> Vec<Split> {
    // An agent in many conflicts is likelier to matter.
    let mut trouble = vec![0.1; support.crowd.len()];
    for routes in support.conflicts.iter().map(|conflict| support.routes_of(conflict)) {
        let weight = routes[0].fraction * routes[1].fraction;
        routes.iter().for_each(|route| trouble[route.agent] += weight);
    }
    let promise = |split: &Split| {
        let is_on_a_cell = matches!(split.question, Question::IsOn { .. });
        let rate = GAINS[usize::from(is_on_a_cell)] * f64::sqrt(trouble[split.agent]).sqrt();
        split.moved.iter().map(|moved| LEAST_GAIN + moved * rate).product::<f64>()
    };
    let splits = arrivals(support).chain(cells(support));
    let open = splits.filter(|split| split.moved.iter().all(|&moved| moved > LEAST_SHARE));
    let mut scored: Vec<_> = open.map(|split| (promise(&split), split)).collect();
    scored.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut asked = FxHashSet::default();
    let is_first = |it: &Split| asked.insert((it.agent, discriminant(&it.question)));
    scored.into_iter().map(|(_, split)| split).filter(is_first).collect()
}

/// A question that `decisions` leave open about the heaviest routes, for a node whose fractions
/// suggest none: about their first conflict or, if they make a plan, about any of their steps.
/// `None` if all are decided. The node then has that conflict in every case, or only that plan.
pub(super) fn last_resort(support: &Support, decisions: &[Decision]) -> Option<Split> {
    let is_at = |route: Route, time| {
        (route.agent, Question::IsOn { time, cell: cell_at(route.path, time) })
    };
    let mut questions = Vec::new();
    if let Some(conflict) = support.heaviest_conflicts().next() {
        let times = (conflict.time as usize).max(1)..=conflict.time as usize + 1;
        for route in support.routes_of(conflict) {
            questions.extend(times.clone().map(|time| is_at(route, time)));
        }
    } else {
        for route in (0..support.crowd.len()).map(|agent| support.of(agent)[0]) {
            questions.push((route.agent, Question::ArrivesBy(route.path.len() - 1)));
            questions.extend((1..route.path.len()).map(|time| is_at(route, time)));
        }
    }
    let is_open = |&asked: &_| decisions.iter().all(|it| (it.agent, it.question) != asked);
    let (agent, question) = questions.into_iter().find(is_open)?;
    Some(Split { agent, question, moved: [1.0, 0.0] })
}

/// For each agent, whether it arrives by its mean time. What moves is that mean, in steps.
fn arrivals(support: &Support) -> impl Iterator<Item = Split> {
    (0..support.crowd.len()).map(|agent| {
        let mean = |value: &dyn Fn(usize) -> usize| {
            let share = |route: &Route| route.fraction * value(route.path.len() - 1) as f64;
            support.of(agent).iter().map(share).sum::<f64>()
        };
        let time = mean(&|arrival| arrival) as usize;
        let later = mean(&|arrival| (time + 1).saturating_sub(arrival));
        let sooner = mean(&|arrival| arrival.saturating_sub(time));
        Split { agent, question: Question::ArrivesBy(time), moved: [later, sooner] }
    })
}

/// For each route in a conflict, whether its agent is where it is just before and just after.
fn cells(support: &Support) -> impl Iterator<Item = Split> {
    let mut asked = FxHashSet::default();
    let places = support.conflicts.iter().flat_map(move |conflict| {
        support.routes_of(conflict).into_iter().flat_map(move |route| {
            [conflict.time as usize, conflict.time as usize + 1]
                .map(|time| (route.agent, Question::IsOn { time, cell: cell_at(route.path, time) }))
        })
    });
    places.filter(move |&place| asked.insert(place)).map(|(agent, question)| {
        let share = support.share(agent, |path| question.answer(path));
        Split { agent, question, moved: [share, 1.0 - share] }
    })
}
