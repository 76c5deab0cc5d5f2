//! The subset bound: no plan for all agents is shorter than the best plan for some of them.
//!
//! A plan for all is a plan for the subset once the others are rubbed out, so the subset is solved
//! on the whole map with the others removed.

use state_space::{Meter, Result, Stop, Verdict};

use crate::ghosts::model::{Bounds, Crowd};
use crate::ghosts::search::joint::Joint;
use crate::ghosts::witness::Witness;
use crate::ghosts::{Reason, work};

/// The work of one expansion, which takes time in proportion to the number of agents, and at a hub
/// to its edges.
fn rate(crowd: &Crowd, agents: usize) -> u64 {
    work::touches(agents) * work::touches(crowd.graph.forward().longest.max(1))
}

/// Enough work for `agents` that seldom meet to take so many `steps`.
pub fn straight_work(crowd: &Crowd, agents: usize, steps: u64) -> u64 {
    2 * rate(crowd, agents) * agents as u64 * steps
}

/// Solves `agents` alone with at most `work`, and adds what that proves to `bounds`. Their paths,
/// if found, take no more steps than the lower bound then is.
pub fn solve(
    crowd: &Crowd,
    agents: &[usize],
    work: u64,
    bounds: &Bounds,
    meter: &mut Meter,
) -> Result<Option<Vec<Vec<u32>>>> {
    let open = bounds.open();
    let rate = rate(crowd, agents.len());
    let budget = meter.lend(work / rate);
    let outcome = Joint::default().search(crowd.distances, agents, open.clone(), &budget);
    let spent = meter.spend(outcome.counters().expanded * rate);
    let raise =
        |steps| bounds.raise(steps, || Witness::of_search(crowd.instance, agents, steps).into());
    match outcome.into_verdict() {
        Verdict::Optimal(paths) => {
            raise(paths[0].len() as u64 - 1);
            return Ok(Some(paths));
        }
        Verdict::Unsolvable(_) if open.end < u64::MAX => raise(open.end),
        Verdict::Unsolvable(_) => bounds.refute(Reason::exhausted(crowd.instance, agents)),
        Verdict::Stopped { stop, lower_bound, .. } => {
            raise(lower_bound.min(open.end));
            if stop != Stop::Work {
                return Err(stop);
            }
        }
    }
    spent.map(|()| None)
}
