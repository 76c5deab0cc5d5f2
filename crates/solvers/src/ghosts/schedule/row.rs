//! What the schedule says of a method.

use state_space::{Budget, Meter, Result};

use crate::Random;
use crate::ghosts::methods::branch_and_price::Tree;
use crate::ghosts::model::{Bounds, Crowd};
use crate::ghosts::{Method, Objective, Technique};

pub(super) struct Row {
    pub technique: Technique,
    pub objective: Objective,
    pub threads: Threads,
    pub applies: fn(&Crowd) -> bool,
    pub start: Start,
    /// It is called for the method's first turn.
    pub build: Build,
}

/// Which threads run a method. They differ in their random numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Threads {
    First,
    Even,
    All,
    /// All, but the first leaves it to the others while there are any.
    Helpers,
}

#[derive(Clone, Copy)]
pub(super) enum Start {
    AtOnce,
    /// When each method that began at once has had this much work. Further threads do not wait.
    After(fn(&Crowd) -> u64),
    WithPlan,
}

/// What a method is made from.
pub(super) struct Materials<'a, 'm, 'b> {
    pub crowd: &'a Crowd<'a>,
    pub commons: &'a Commons<'a>,
    pub random: Random,
    pub bounds: &'m Bounds<'m>,
    pub meter: &'m mut Meter<'b>,
}

pub(super) type Boxed<'a> = Box<dyn Method + 'a>;
pub(super) type Build = for<'a> fn(Materials<'a, '_, '_>) -> Result<Boxed<'a>>;

pub(super) const fn row(
    technique: Technique,
    objective: Objective,
    threads: Threads,
    applies: fn(&Crowd) -> bool,
    start: Start,
    build: Build,
) -> Row {
    Row { technique, objective, threads, applies, start, build }
}

pub(super) fn boxed<'a>(method: impl Method + 'a) -> Result<Boxed<'a>> {
    Ok(Box::new(method))
}

/// What the methods of all threads have in common, besides the bounds.
pub(super) struct Commons<'a> {
    pub feasibility: Feasibility<'a>,
    pub tree: Tree,
}

/// The question whether there is a plan: the crowd under the makespan, with a budget that accepts
/// a plan within half as much again as its bound, and reports no progress.
pub(super) struct Feasibility<'a> {
    pub crowd: Crowd<'a>,
    pub budget: Budget,
}

impl<'a> Commons<'a> {
    pub fn new(crowd: &Crowd<'a>, meter: &Meter) -> Self {
        let mut crowd = crowd.clone();
        crowd.objective = Objective::Makespan;
        let budget = meter.lend(u64::MAX).with_tolerance(0.5);
        Self { feasibility: Feasibility { crowd, budget }, tree: Tree::default() }
    }
}
