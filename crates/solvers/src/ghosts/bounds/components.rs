//! Knots: the few agents that keep colliding when a deadline is negotiated.
//!
//! Solved alone, a knot either raises the lower bound or gives paths that untie it.

use std::cmp::Reverse;

use state_space::{Meter, Stop};

use super::subset;
use crate::ghosts::methods::joint::MOST_AGENTS;
use crate::ghosts::methods::negotiation::Quarrels;
use crate::ghosts::model::bounds::Bounds;
use crate::ghosts::model::crowd::Crowd;

/// Quarrels that make at most so many knots, of at most so many agents, are no mere crush.
const FEW_KNOTS: usize = 8;
const SMALL_KNOT: usize = 6;

/// Spends about `work` on the knots in a negotiation, the worst first, and returns the paths that
/// untie them. A knot grows from a pair, by whoever collides with it most, while it can be solved.
pub(crate) fn untie(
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
        while meter.spent() < end && knot.len() <= MOST_AGENTS && !bounds.is_settled() {
            meter.spend(quarrels.len() as u64 / 8)?;
            let work = end.saturating_sub(meter.spent());
            paths = match subset::solve(crowd, &knot, work, bounds, meter) {
                Ok(Some(paths)) => paths,
                Ok(None) | Err(Stop::Memory) => break,
                Err(stop) => return Err(stop),
            };
            let Some(newcomer) = outsider(&quarrels, &knot) else {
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

/// Whether the worst quarrels fall into a few small knots, so that joint searches may well end them.
pub(crate) fn are_few(quarrels: &Quarrels) -> bool {
    let mut quarrels = worst_first(quarrels);
    for _ in 0..FEW_KNOTS {
        let Some(pair) = quarrels.first() else { return false };
        let mut knot = pair.to_vec();
        while let Some(newcomer) = outsider(&quarrels, &knot) {
            knot.push(newcomer);
            if knot.len() > SMALL_KNOT {
                return false;
            }
        }
        quarrels.retain(|pair| !knot.contains(&pair[0]));
        if quarrels.is_empty() {
            return true;
        }
    }
    false
}

/// The pairs that collide at least an eighth as often as the worst.
fn worst_first(quarrels: &Quarrels) -> Vec<[usize; 2]> {
    let worst = quarrels.values().copied().max().unwrap_or(0);
    let mut pairs: Vec<_> = quarrels.iter().filter(|&(_, &count)| count >= worst / 8).collect();
    pairs.sort_unstable_by_key(|&(pair, count)| (Reverse(count), pair));
    pairs.into_iter().map(|(&pair, _)| pair).collect()
}

/// The agent outside the knot that has the worst quarrel with one inside.
fn outsider(quarrels: &[[usize; 2]], knot: &[usize]) -> Option<usize> {
    quarrels.iter().find_map(|&[first, second]| {
        match (knot.contains(&first), knot.contains(&second)) {
            (true, false) => Some(second),
            (false, true) => Some(first),
            _ => None,
        }
    })
}
