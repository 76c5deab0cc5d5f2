//! The best that is known of a case, shared by its threads.

use std::ops::Range;
use std::sync::Mutex;

use super::effort::Purse;
use super::methods::exact::Ending;
use super::model::Cut;
use crate::anytime::threads::lock;

/// A proved lower bound, and the shortest moves so far. When they meet, the purse is closed.
pub(super) struct Bounds<'a> {
    known: Mutex<(u32, Vec<Cut>)>,
    purse: &'a Purse<'a>,
}

impl<'a> Bounds<'a> {
    pub fn new(lower: u32, best: Vec<Cut>, purse: &'a Purse<'a>) -> Self {
        let bounds = Self { known: Mutex::new((0, best)), purse };
        bounds.learn(Ending::Needs(lower));
        bounds
    }

    /// The lengths that are neither ruled out nor matched.
    pub fn open(&self) -> Range<u32> {
        let (lower, best) = &*lock(&self.known);
        *lower..best.len() as u32
    }

    pub fn learn(&self, ending: Ending) {
        let (lower, best) = &mut *lock(&self.known);
        match ending {
            Ending::Needs(moves) if moves > *lower => *lower = moves,
            Ending::Sorted(moves) if moves.len() < best.len() => *best = moves,
            _ => return,
        }
        self.purse.budget.report((*lower).into(), Some(best.len() as u64));
        if *lower as usize == best.len() {
            self.purse.close();
        }
    }

    pub fn best(&self) -> Vec<Cut> {
        lock(&self.known).1.clone()
    }

    pub fn take(&self) -> (u32, Vec<Cut>) {
        std::mem::take(&mut lock(&self.known))
    }
}
