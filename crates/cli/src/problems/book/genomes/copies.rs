//! Pairs of equal orders are solved once, so that they cost one time limit and get one answer.
//!
//! The pair of their originals comes first, and results are delivered in order. So a copy waits
//! for no other thread: it is finished when its turn comes to be printed.

use std::collections::HashMap;

use solvers::Outcome;
use solvers::book::{Book, Genomes, Reason, Solution};

use crate::case::{Case, Origin, Presented, Solved};
use crate::io::memory;
use crate::run::Limits;

/// What a case holds beside its lists, and an outcome beside its moves.
const OVERHEAD: usize = 400;

type Pair = (usize, usize);

/// A case that a worker has had.
pub enum Started {
    Solved(Solved<Book>),
    Copy(Case<Book>),
}

/// Which pairs will be asked for after they are solved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    None,
    /// Those that have copies.
    Copied,
    All,
}

pub struct Copies<'a> {
    genomes: &'a Genomes,
    limits: &'a Limits,
    /// For each genome, whether its pairs will be asked for again.
    is_wanted: Vec<bool>,
    kept: HashMap<Pair, Outcome<Solution, Reason>>,
    /// The bytes that may still be kept.
    room: u64,
}

impl Started {
    pub fn case(&self) -> &Case<Book> {
        let (Self::Solved(Solved { case, .. }) | Self::Copy(case)) = self;
        case
    }

    pub fn solved(&self) -> Option<&Solved<Book>> {
        if let Self::Solved(solved) = self { Some(solved) } else { None }
    }

    /// About the memory that it holds.
    pub fn bytes(&self) -> usize {
        let outcome = self.solved().map_or(0, |solved| bytes_of(&solved.outcome));
        OVERHEAD + Book::bytes(&self.case().instance) + outcome
    }
}

fn bytes_of(outcome: &Outcome<Solution, Reason>) -> usize {
    OVERHEAD + outcome.best().map_or(0, Book::solution_bytes)
}

/// How many of the genomes differ.
pub fn orders(genomes: &Genomes) -> usize {
    (0..genomes.names().len()).filter(|&genome| genomes.original(genome) == genome).count()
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
    /// Keeps the outcomes of the genomes that are `wanted`.
    pub fn new(genomes: &'a Genomes, limits: &'a Limits, wanted: Wanted) -> Self {
        let mut is_wanted = vec![wanted == Wanted::All; genomes.names().len()];
        for genome in (0..is_wanted.len()).filter(|&genome| genomes.original(genome) != genome) {
            is_wanted[genomes.original(genome)] = wanted != Wanted::None;
        }
        Self { genomes, limits, is_wanted, kept: HashMap::new(), room: memory::room() / 4 }
    }

    /// Takes the cases in order.
    pub fn finish(&mut self, started: Started) -> Solved<Book> {
        match started {
            Started::Solved(solved) => {
                self.keep(&solved);
                solved
            }
            Started::Copy(case) => self.recall(case).unwrap_or_else(|case| self.solve(*case)),
        }
    }

    pub fn keep(&mut self, solved: &Solved<Book>) {
        let pair @ (from, to) = pair_of(&solved.case);
        let bytes = bytes_of(&solved.outcome) as u64;
        if (self.is_wanted[from] || self.is_wanted[to]) && bytes <= self.room {
            self.room -= bytes;
            self.kept.insert(pair, solved.outcome.clone());
        }
    }

    /// The case with its outcome, if that takes no search.
    pub fn recall(&self, case: Case<Book>) -> Result<Solved<Book>, Box<Case<Book>>> {
        let pair = pair_of(&case);
        let original = originals(self.genomes, pair);
        match self.kept.get(&original) {
            Some(outcome) if pair == original => Ok(Solved::of(case, outcome.clone())),
            Some(outcome) => Ok(Solved::of(case, self.genomes.carry(outcome, original, pair))),
            None if original.0 == original.1 => Ok(self.solve(case)),
            None => Err(Box::new(case)),
        }
    }

    fn solve(&self, case: Case<Book>) -> Solved<Book> {
        let budget = self.limits.share(self.limits.workers()).with_threads(1);
        Solved::new(&mut Book::default(), case, &self.limits.start_clock(budget))
    }
}
