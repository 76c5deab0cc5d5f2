//! A lower bound as the figures that prove it, so that its words and its value cannot differ.

use std::fmt;

use super::ReversalHurdles;
use super::descents::Descents;
use crate::book::model::{CycleGraph, Cycles};
use crate::counted;

#[derive(Clone, Copy, Debug)]
pub struct LowerBound {
    breakpoints: u32,
    odd_cycles: u32,
    argument: Argument,
}

#[derive(Clone, Copy, Debug)]
enum Argument {
    Cycles,
    Descents(Descents),
    Parity,
    Hurdles(u32),
    Pockets(u32),
    Locked(u32),
    /// The slack below which every number of reversals is ruled out.
    Strands(u32),
    /// Every shorter list of moves has been tried.
    Search(u32),
    Reversals {
        cycles: u32,
        hurdles: u32,
        fortress: bool,
    },
}

impl LowerBound {
    /// A sorted ring has an odd cycle for each gap, and a move of either kind gains at most two.
    pub fn cycles(cycles: &Cycles) -> Self {
        let breakpoints = cycles.size() as u32;
        let odd_cycles = (cycles.count() - cycles.even) as u32;
        Self { breakpoints, odd_cycles, argument: Argument::Cycles }
    }

    /// The better of the cycle bound and the descent bound.
    pub fn at_a_glance(graph: &CycleGraph) -> Self {
        let cycles = Self::cycles(&graph.cycles);
        cycles.or(cycles.by(Argument::Descents(Descents::of(graph))))
    }

    /// The distance by reversals alone.
    pub fn reversals(cycles: &Cycles, hurdles: &ReversalHurdles) -> Self {
        Self::cycles(cycles).by(Argument::Reversals {
            cycles: cycles.count() as u32,
            hurdles: hurdles.breakpoints.len() as u32,
            fortress: hurdles.is_fortress(),
        })
    }

    pub fn with_odd_parity(self) -> Self {
        self.by(Argument::Parity)
    }

    pub fn with_hurdles(self, count: usize) -> Self {
        self.by(Argument::Hurdles(count as u32))
    }

    pub fn with_pockets(self, count: usize) -> Self {
        self.by(Argument::Pockets(count as u32))
    }

    pub fn with_locked_cycles(self, count: usize) -> Self {
        self.by(Argument::Locked(count as u32))
    }

    pub fn with_strands(self, slack: u32) -> Self {
        self.or(self.by(Argument::Strands(slack)))
    }

    /// This bound, or if that is more, `moves`, below which a search has found nothing.
    pub fn searched_up_to(self, moves: u32) -> Self {
        self.or(self.by(Argument::Search(moves)))
    }

    /// The higher of two bounds, and this one if they are equal.
    pub fn or(self, other: Self) -> Self {
        if other.moves() > self.moves() { other } else { self }
    }

    fn by(self, argument: Argument) -> Self {
        Self { argument, ..self }
    }

    fn cycle_bound(self) -> u32 {
        (self.breakpoints - self.odd_cycles) / 2
    }

    pub fn moves(self) -> u32 {
        match self.argument {
            Argument::Cycles => self.cycle_bound(),
            Argument::Descents(descents) => descents.bound(),
            Argument::Parity => self.cycle_bound() + 1,
            Argument::Hurdles(count) | Argument::Pockets(count) | Argument::Locked(count) => {
                self.cycle_bound() + count.div_ceil(2)
            }
            Argument::Strands(slack) => self.cycle_bound() + slack,
            Argument::Search(moves) => moves,
            Argument::Reversals { cycles, hurdles, fortress } => {
                self.breakpoints - cycles + hurdles + u32::from(fortress)
            }
        }
    }
}

impl fmt::Display for LowerBound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (moves, bound) = (self.moves(), self.cycle_bound());
        let breakpoints = counted(self.breakpoints, "breakpoint");
        let odd = counted(self.odd_cycles, "odd cycle");
        let cycles = format_args!("the cycle bound is ({breakpoints} − {odd}) / 2 = {bound}");
        let mut adding = |parts: u32, noun| {
            let verb = if parts == 1 { "adds" } else { "add" };
            write!(f, "{cycles}, and {} {verb} {}", counted(parts, noun), moves - bound)
        };
        match self.argument {
            Argument::Hurdles(hurdles) => adding(hurdles, "hurdle"),
            Argument::Pockets(pockets) => adding(pockets, "loose pocket"),
            Argument::Locked(locked) => adding(locked, "locked cycle"),
            Argument::Cycles if self.breakpoints == 0 => f.write_str("the order is sorted already"),
            Argument::Cycles => f.write_fmt(cycles),
            Argument::Parity => write!(f, "{cycles}, and the parity of the inversions adds 1"),
            Argument::Strands(_) => {
                let fewer = counted(moves - 1, "move");
                write!(f, "{cycles}, and in {fewer} no number of reversals suits the strands")
            }
            Argument::Search(_) => {
                let fewer = counted(moves - 1, "move");
                write!(f, "{cycles}, and a complete search found no way in {fewer}")
            }
            Argument::Descents(Descents { count: descents, of_inverse, single }) => {
                let order = if of_inverse { " of the inverse order" } else { "" };
                let descents = counted(descents, "descent");
                write!(f, "the descent bound{order} is ⌈({descents} + {single}) / 2⌉ = {moves}")
            }
            Argument::Reversals { cycles, hurdles, fortress } => {
                let (cycles, hurdles) = (counted(cycles, "cycle"), counted(hurdles, "hurdle"));
                let fortress = if fortress { " + 1 for a fortress" } else { "" };
                let sum = format_args!("{breakpoints} − {cycles} + {hurdles}{fortress}");
                write!(f, "the Hannenhalli-Pevzner distance is {sum} = {moves}")
            }
        }
    }
}
