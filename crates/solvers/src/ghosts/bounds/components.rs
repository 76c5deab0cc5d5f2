//! The subset bound, tried on the components of a conflict graph: the few agents that keep in
//! conflict when a deadline is negotiated. Solved alone, a component either raises the lower bound
//! or gives paths free of conflict, as in independence detection (Standley, 2010).
//!
//! A tight spot within an easy crowd needs it, such as agents that must reorder in a dead end.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use state_space::{Meter, Result, Stop};

use super::subset;
use crate::ghosts::model::{Bounds, Crowd};
use crate::ghosts::search::joint::MOST_AGENTS;
use crate::ghosts::work;

/// Joint searches may well resolve so many components, of so many agents each.
const FEW_COMPONENTS: usize = 8;
const SMALL_COMPONENT: usize = 6;

/// The most pairs of agents whose conflicts are counted.
const MOST_EDGES: usize = 3584;

/// For pairs of agents, the lower number first, how often they have conflicted.
#[derive(Default)]
pub struct ConflictGraph(FxHashMap<[usize; 2], u32>);

impl ConflictGraph {
    pub fn add(&mut self, one: usize, other: usize) {
        if self.0.len() < MOST_EDGES {
            *self.0.entry([one.min(other), one.max(other)]).or_default() += 1;
        }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Whether the heavy edges make a few small components.
    pub fn has_few_components(&self) -> bool {
        let mut edges = self.heavy_edges();
        for _ in 0..FEW_COMPONENTS {
            let Some(pair) = edges.first() else { return false };
            let mut component = pair.to_vec();
            while let Some(newcomer) = outsider(&edges, &component) {
                component.push(newcomer);
                if component.len() > SMALL_COMPONENT {
                    return false;
                }
            }
            edges.retain(|pair| !component.contains(&pair[0]));
            if edges.is_empty() {
                return true;
            }
        }
        false
    }

    /// The pairs that conflict at least an eighth as often as the worst, which comes first.
    fn heavy_edges(&self) -> Vec<[usize; 2]> {
        let worst = self.0.values().copied().max().unwrap_or(0);
        let mut pairs: Vec<_> = self.0.iter().filter(|&(_, &count)| count >= worst / 8).collect();
        pairs.sort_unstable_by_key(|&(pair, count)| (Reverse(count), pair));
        pairs.into_iter().map(|(&pair, _)| pair).collect()
    }
}

/// Spends about `work` on the components, the worst first, and returns the paths of those that it
/// solved. A component grows from a pair, by whoever conflicts with it most, while it can be solved.
pub fn solve(
    crowd: &Crowd,
    conflicts: &ConflictGraph,
    work: u64,
    bounds: &Bounds,
    meter: &mut Meter,
) -> Result<Vec<(usize, Vec<u32>)>> {
    let end = meter.spent().saturating_add(work);
    let mut edges = conflicts.heavy_edges();
    let mut solved = Vec::new();
    while let Some(&pair) = edges.first() {
        let mut component = pair.to_vec();
        let mut paths = Vec::new();
        while meter.spent() < end && component.len() <= MOST_AGENTS && !bounds.is_settled() {
            meter.spend(work::scans(edges.len()))?;
            let work = end.saturating_sub(meter.spent());
            paths = match subset::solve(crowd, &component, work, bounds, meter) {
                Ok(Some(paths)) => paths,
                Ok(None) | Err(Stop::Memory) => break,
                Err(stop) => return Err(stop),
            };
            let Some(newcomer) = outsider(&edges, &component) else {
                break;
            };
            component.push(newcomer);
        }
        // Paths that ignore some of the component would only be torn up again.
        if paths.len() < component.len() {
            break;
        }
        edges.retain(|pair| !component.contains(&pair[0]));
        solved.extend(component.into_iter().zip(paths));
    }
    Ok(solved)
}

/// The agent outside `component` that has the heaviest edge to one inside.
fn outsider(edges: &[[usize; 2]], component: &[usize]) -> Option<usize> {
    edges.iter().find_map(|&[first, second]| {
        match (component.contains(&first), component.contains(&second)) {
            (true, false) => Some(second),
            (false, true) => Some(first),
            _ => None,
        }
    })
}
