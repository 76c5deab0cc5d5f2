//! Pairs of equal orders are solved once, so that they cost one time limit and get one answer.
//!
//! The pair of their originals comes first, and results are delivered in order. So a copy waits
//! for no other thread: it is finished when its turn comes to be printed.

use std::collections::HashMap;
use std::time::Duration;

use solvers::book::{Book, Genomes, Reason, Solution};
use solvers::{Counters, Outcome, Verdict};

use crate::case::{Case, Origin, Solved};
use crate::io::memory;
use crate::run::{Limits, Worker};

/// A pair that is settled in less time is solved again rather than kept: there may be millions.
const WORTH_KEEPING: Duration = Duration::from_millis(1);

type Pair = (usize, usize);

/// A case that a worker has had.
pub enum Started {
    Solved(Solved<Book>),
    Copy(Case<Book>),
}

pub struct Copies<'a> {
    genomes: &'a Genomes,
    limits: &'a Limits,
    /// For each genome, whether a copy of it will be asked for.
    is_copied: Vec<bool>,
    kept: HashMap<Pair, Outcome<Solution, Reason>>,
}

/// Solves the case, unless an earlier one is its equal.
pub fn start(genomes: &Genomes, worker: &mut Worker<Book>, case: Case<Book>) -> Started {
    match is_original(genomes, pair_of(&case)) {
        true => Started::Solved(worker.solve(case)),
        false => Started::Copy(case),
    }
}

pub fn is_original(genomes: &Genomes, pair: Pair) -> bool {
    originals(genomes, pair) == pair
}

/// The first pair that equals this one.
pub fn originals(genomes: &Genomes, (from, to): Pair) -> Pair {
    let (from, to) = (genomes.original(from), genomes.original(to));
    (from.min(to), from.max(to))
}

pub fn pair_of(case: &Case<Book>) -> Pair {
    let Origin::Named(name) = &case.origin else { unreachable!("a pair of genomes has a name") };
    name.pair
}

impl<'a> Copies<'a> {
    /// Nothing is kept unless copies are `expected`.
    pub fn new(genomes: &'a Genomes, limits: &'a Limits, expected: bool) -> Self {
        let mut is_copied = vec![false; genomes.names().len()];
        for genome in (0..is_copied.len()).filter(|&genome| genomes.original(genome) != genome) {
            is_copied[genomes.original(genome)] = expected;
        }
        Self { genomes, limits, is_copied, kept: HashMap::new() }
    }

    /// Takes the cases in order.
    pub fn finish(&mut self, started: Started) -> Solved<Book> {
        match started {
            Started::Solved(solved) => {
                let pair @ (from, to) = pair_of(&solved.case);
                let is_costly = solved.time >= WORTH_KEEPING || solved.outcome.stop().is_some();
                if (self.is_copied[from] || self.is_copied[to]) && is_costly && memory::room() > 0 {
                    self.kept.insert(pair, solved.outcome.clone());
                }
                solved
            }
            Started::Copy(case) => match self.carried(pair_of(&case)) {
                Some(outcome) => Solved { case, outcome, time: Duration::ZERO },
                None => {
                    let budget = self.limits.share(self.limits.workers()).with_threads(1);
                    Solved::new(&mut Book::default(), case, &self.limits.start_clock(budget))
                }
            },
        }
    }

    fn carried(&self, pair: Pair) -> Option<Outcome<Solution, Reason>> {
        let original = originals(self.genomes, pair);
        let outcome = self.kept.get(&original)?;
        let mut verdict = outcome.verdict().clone();
        if let Verdict::Optimal(solution) | Verdict::Stopped { best: Some(solution), .. } =
            &mut verdict
        {
            *solution = self.genomes.carry(solution, original, pair);
        }
        let carried = Outcome::new(verdict, Counters::default());
        Some(outcome.proof().cloned().into_iter().fold(carried, Outcome::with_proof))
    }
}
