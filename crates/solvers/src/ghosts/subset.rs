//! The subset bound: no plan for all agents is shorter than the best plan for some of them.
//!
//! A plan for all is a plan for the subset once the others are rubbed out, so the subset is solved
//! on the whole map with the others removed. The agents worth the trouble are those that keep
//! colliding when a deadline is negotiated.

use std::cmp::Reverse;

use state_space::{Meter, Stop, Verdict};

use super::Reason;
use super::bounds::Bounds;
use super::crowd::Crowd;
use super::joint::Joint;
use super::negotiation::Quarrels;

const KNOT_AGENTS: usize = 6;

/// The work of one expansion, which takes time in proportion to the number of agents.
fn rate(agents: usize) -> u64 {
    agents.div_ceil(3) as u64
}

/// Enough work for `agents` that seldom meet to take so many `steps`.
pub(super) fn straight_work(agents: usize, steps: usize) -> u64 {
    2 * rate(agents) * agents as u64 * steps as u64
}

/// Solves `agents` alone with at most `work`, and adds what that proves to `bounds`. Their paths,
/// if found, take no more steps than the lower bound then is.
pub(super) fn solve(
    crowd: &Crowd,
    agents: &[usize],
    work: u64,
    bounds: &Bounds,
    meter: &mut Meter,
) -> Result<Option<Vec<Vec<u32>>>, Stop> {
    let (open, rate) = (bounds.open(), rate(agents.len()));
    let budget = meter.lend(work / rate);
    let outcome =
        Joint::default().search(crowd.graph, crowd.distances, agents, open.clone(), &budget);
    let spent = meter.spend(outcome.counters().expanded * rate);
    match outcome.into_verdict() {
        Verdict::Optimal(paths) => {
            bounds.raise(paths[0].len() - 1);
            return Ok(Some(paths));
        }
        Verdict::Unsolvable(_) if open.end < u64::MAX => bounds.raise(open.end as usize),
        Verdict::Unsolvable(_) => bounds.refute(Reason::exhausted(crowd.instance, agents)),
        Verdict::Stopped { stop, lower_bound, .. } => {
            bounds.raise(lower_bound.min(open.end) as usize);
            if stop != Stop::Work {
                return Err(stop);
            }
        }
    }
    spent.map(|()| None)
}

/// Spends about `work` on the knots in a negotiation, the worst first, and returns the paths that
/// untie them. A knot grows from a pair, by whoever collides with it most, while it can be solved.
pub(super) fn untie_knots(
    crowd: &Crowd,
    quarrels: &Quarrels,
    work: u64,
    bounds: &Bounds,
    meter: &mut Meter,
) -> Result<Vec<(usize, Vec<u32>)>, Stop> {
    let end = meter.spent().saturating_add(work);
    let mut quarrels = worst_first(quarrels);
    let mut untied = Vec::new();
    while let Some(&pair) = quarrels.first() {
        let (mut knot, mut paths) = (pair.to_vec(), Vec::new());
        while meter.spent() < end && !bounds.is_settled() {
            meter.spend(quarrels.len() as u64 / 8)?;
            paths = match solve(crowd, &knot, end.saturating_sub(meter.spent()), bounds, meter) {
                Ok(Some(paths)) => paths,
                Ok(None) | Err(Stop::Memory) => break,
                Err(stop) => return Err(stop),
            };
            let Some(newcomer) = quarrels.iter().find_map(|&pair| outsider(pair, &knot)) else {
                break;
            };
            knot.push(newcomer);
        }
        // Paths that ignore agents with whom the knot quarrels would only be torn up again.
        if paths.len() < knot.len() {
            break;
        }
        quarrels.retain(|pair| !knot.contains(&pair[0]));
        untied.extend(knot.into_iter().zip(paths));
    }
    Ok(untied)
}

/// Whether the worst quarrels are among so few agents that a joint search may well end them.
pub(super) fn is_one_knot(quarrels: &Quarrels) -> bool {
    let mut agents = worst_first(quarrels).into_flattened();
    agents.sort_unstable();
    agents.dedup();
    (1..=KNOT_AGENTS).contains(&agents.len())
}

/// The pairs that collide at least an eighth as often as the worst.
fn worst_first(quarrels: &Quarrels) -> Vec<[usize; 2]> {
    let worst = quarrels.values().copied().max().unwrap_or(0);
    let mut pairs: Vec<_> = quarrels.iter().filter(|&(_, &count)| count >= worst / 8).collect();
    pairs.sort_unstable_by_key(|&(pair, count)| (Reverse(count), pair));
    pairs.into_iter().map(|(&pair, _)| pair).collect()
}

/// The one of a pair that is not in the knot, if the other is.
fn outsider([first, second]: [usize; 2], knot: &[usize]) -> Option<usize> {
    match (knot.contains(&first), knot.contains(&second)) {
        (true, false) => Some(second),
        (false, true) => Some(first),
        _ => None,
    }
}
