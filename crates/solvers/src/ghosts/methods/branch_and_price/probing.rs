//! Strong branching (Applegate, Bixby, Chvátal and Cook, 1995): a few questions are tried on the
//! master problem, and the one that raises it most on both sides is asked.
//!
//! Most questions raise nothing, as the agents just change places. Those that did well in other
//! nodes are tried again, beside new ones.

use rustc_hash::FxHashMap;
use state_space::{Meter, Result};

use super::branching::Split;
use super::master::Master;
use super::row::{Decision, Question};

/// The questions that are tried in the first node, and in any other.
const FIRST_TRIALS: usize = 24;
const TRIALS: usize = 8;

/// Added to each side's gain, so that their product heeds one side when the other gains nothing.
const LEAST_SIDE: f64 = 0.03;

/// The weight of a question's past trials against a new one.
const MEMORY: f64 = 0.7;

/// The most questions that are remembered.
const MOST_REMEMBERED: usize = 1 << 12;

/// For each question that has been tried, what no and yes gained for each unit that they moved.
#[derive(Default)]
pub(super) struct Pseudocosts(FxHashMap<(usize, Question), [f64; 2]>);

impl Pseudocosts {
    /// The side to take first of the best of `splits`, which are in order of promise.
    pub fn strongest(
        &mut self,
        splits: Vec<Split>,
        master: &mut Master,
        penalty: f64,
        meter: &mut Meter,
    ) -> Result<Option<Decision>> {
        let mut best = (0.0, None);
        let before = master.probe(None, penalty, meter)?;
        for Split { agent, question, moved } in self.shortlist(splits) {
            let side = |answer| Decision { agent, question, answer };
            let mut gain = |answer| {
                master.probe(Some(side(answer)), penalty, meter).map(|it| (it - before).max(0.0))
            };
            let gains = [gain(false)?, gain(true)?];
            let rates = [0, 1].map(|answer| gains[answer] / moved[answer]);
            let known = self.0.entry((agent, question)).or_insert(rates);
            *known = [0, 1].map(|answer| (MEMORY * known[answer] + rates[answer]) / (MEMORY + 1.0));
            if score(gains) > best.0 {
                best = (score(gains), Some(side(gains[1] <= gains[0])));
            }
        }
        if self.0.len() > MOST_REMEMBERED {
            self.0.clear();
        }
        Ok(best.1)
    }

    /// Half are new, if there are enough of both kinds.
    fn shortlist(&self, splits: Vec<Split>) -> Vec<Split> {
        let rates = |split: &Split| self.0.get(&(split.agent, split.question));
        let (mut known, mut new): (Vec<_>, Vec<_>) =
            splits.into_iter().partition(|it| rates(it).is_some());
        let expected = |split: &Split| {
            rates(split).map_or(0.0, |rates| score([0, 1].map(|it| rates[it] * split.moved[it])))
        };
        known.sort_by(|one, other| expected(other).total_cmp(&expected(one)));
        let trials = if self.0.is_empty() { FIRST_TRIALS } else { TRIALS };
        new.truncate(trials - known.len().min(trials / 2));
        new.into_iter().chain(known).take(trials).collect()
    }
}

fn score(gains: [f64; 2]) -> f64 {
    gains.iter().map(|gain| LEAST_SIDE + gain).product()
}
