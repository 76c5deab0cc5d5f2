//! Beam search, for orders on which most two-gain moves lead nowhere.
//!
//! Gaps less cycles less descents is a ring's *surplus*. Splitting a cycle never raises it, and a
//! ring that has used it up has no two-gain move left. Orders with reversed segments start with
//! little, so the beam keeps the rings that have saved the most.

use std::hash::BuildHasher;
use std::mem;

use rustc_hash::{FxBuildHasher, FxHashSet};
use state_space::Stop;

use super::exact::{QUICK, Screening, Search};
use super::graph::{BYTES_PER_GAP, Cut, Graph, ascending};

const NO_MOVE: u32 = u32::MAX;

const MOST_BYTES: usize = 256 << 20;

#[derive(Clone, Default)]
struct State {
    graph: Graph,
    even_parity: bool,
    /// The latest move, in the trail.
    last_move: u32,
    score: i64,
}

#[derive(Clone, Copy)]
struct Candidate {
    score: i64,
    parent: u32,
    gaps: [u32; 3],
}

/// What a gap between these ranks adds to a ring's score, which the beam keeps low.
fn weight((left, right): (u32, u32), size: usize) -> i64 {
    let glued = right == left + 1 || right + size as u32 == left + 1;
    32 * i64::from(left > right) + if glued { 0 } else { 24 + 8 * i64::from(left != right + 1) }
}

/// The memory of a beam, for each unit of its width.
fn bytes_per_state(graph: &Graph) -> usize {
    2 * graph.len() * BYTES_PER_GAP + 32 * graph.cycles.bound() as usize + 1024
}

/// Looks for fewer than `to_beat` moves, the first `slack` of which are costly. Wherever the beam
/// dies out, it makes one costly move more.
pub(super) fn beam(
    search: &mut Search<'_>,
    root: &Graph,
    width: usize,
    mut slack: u32,
    to_beat: u32,
) -> Result<Option<Vec<Cut>>, Stop> {
    let budget = search.effort.purse.budget;
    let affordable = MOST_BYTES.min(budget.memory_left() / 2) / bytes_per_state(root);
    let width = width.min(affordable).max(1);
    let _held = budget.reserve(width * bytes_per_state(root))?;
    let mut length = root.cycles.bound() + slack;
    let mut level = vec![State { graph: root.clone(), last_move: NO_MOVE, ..State::default() }];
    let mut beam =
        Beam { search, width, trail: Vec::new(), spare: Vec::new(), candidates: Vec::new() };
    while length < to_beat {
        beam.propose(&level, slack)?;
        let next = beam.select(&level, slack.saturating_sub(1))?;
        if let Some(sorted) = next.iter().find(|state| state.graph.ring.is_sorted()) {
            return Ok(Some(beam.moves_to(sorted)));
        }
        if next.is_empty() {
            (slack, length) = (slack + 1, length + 1);
        } else {
            beam.spare.append(&mut mem::replace(&mut level, next));
            slack = slack.saturating_sub(1);
        }
    }
    Ok(None)
}

struct Beam<'s, 'a> {
    search: &'s mut Search<'a>,
    width: usize,
    /// Each move made, after the index of the one before it.
    trail: Vec<(u32, Cut)>,
    spare: Vec<State>,
    candidates: Vec<Candidate>,
}

impl Beam<'_, '_> {
    fn propose(&mut self, level: &[State], slack: u32) -> Result<(), Stop> {
        self.candidates.clear();
        let share = (4 * (self.width + 4)).div_ceil(level.len());
        for (parent, state) in (0..).zip(level) {
            let graph = &state.graph;
            let start = self.candidates.len();
            let hurdles = if slack > 0 { self.search.hurdles(graph)? } else { Vec::new() };
            let Search { random, effort, .. } = &mut *self.search;
            let mut noise = random.bits();
            let candidates = &mut self.candidates;
            let size = graph.len();
            let mut offer = |gaps: [u32; 3]| {
                let [a, b, c] = gaps.map(|gap| graph.sides(gap));
                let weigh = |sides: [(u32, u32); 3]| {
                    sides.map(|sides| weight(sides, size)).iter().sum::<i64>()
                };
                let change = weigh([(a.0, b.1), (b.0, c.1), (c.0, a.1)]) - weigh([a, b, c]);
                noise = noise.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
                let score = state.score + change + (noise >> 60) as i64;
                candidates.push(Candidate { score, parent, gaps });
            };
            if slack > 0 {
                for _ in 0..8 * share {
                    let pick = |random: &mut crate::random::Random| {
                        if hurdles.is_empty() {
                            random.below(size) as u32
                        } else {
                            let h = &hurdles[random.below(hurdles.len())];
                            h[random.below(h.len())]
                        }
                    };
                    let x = pick(random);
                    let (cycle, _) = graph.cycles.around(x);
                    let y = if random.below(2) == 0 {
                        graph.ring.links[x as usize]
                    } else {
                        cycle[random.below(cycle.len())]
                    };
                    let z = if hurdles.len() >= 2 * slack as usize
                        || (hurdles.len() > 1 && random.below(2) == 0)
                    {
                        pick(random)
                    } else {
                        random.below(size) as u32
                    };
                    let gaps = ascending([x, y, z]);
                    if gaps[0] < gaps[1] && gaps[1] < gaps[2] && graph.cycles.cost(gaps) == 1 {
                        offer(gaps);
                    }
                }
                effort.spend(2 * share as u64)?;
            } else {
                graph.double_joins(0, &mut offer);
                let scans = share;
                let mut done = 0;
                for _ in 0..16 * scans {
                    let x = random.below(size) as u32;
                    let y = graph.ring.links[x as usize];
                    if y.wrapping_sub(x) > 2 || graph.cycles.is_even(x) && random.below(8) == 0 {
                        graph.two_gain_moves(x, 1, &mut offer);
                        done += 1;
                        if done == scans {
                            break;
                        }
                    }
                }
                effort.spend_on_scan(size * (1 + done) + 8 * (self.candidates.len() - start))?;
            }
            let own = &mut self.candidates[start..];
            if own.len() > share {
                own.select_nth_unstable_by_key(share, |candidate| candidate.score);
                self.candidates.truncate(start + share);
            }
        }
        self.candidates.sort_unstable_by_key(|candidate| candidate.score);
        Ok(())
    }

    fn select(&mut self, level: &[State], slack: u32) -> Result<Vec<State>, Stop> {
        let mut next = Vec::new();
        let mut seen = FxHashSet::default();
        for index in 0..self.candidates.len() {
            let Candidate { parent, gaps, .. } = self.candidates[index];
            let parent = &level[parent as usize];
            let mut child = self.spare.pop().unwrap_or_default();
            self.search.effort.spend_on_ring(parent.graph.len())?;
            child.graph.ring.set_to_child(&parent.graph.ring, gaps);
            child.even_parity = parent.even_parity && parent.graph.cycles.cost(gaps) == 0;
            child.last_move = parent.last_move;
            let kept = self.trail.len();
            self.extend_trail(&mut child, [parent.graph.ring.cut_at(gaps)]);
            if seen.insert(FxBuildHasher.hash_one(&child.graph.ring.links))
                && self.survives(&mut child, slack)?
            {
                let sorted = child.graph.ring.is_sorted();
                next.push(child);
                if sorted || next.len() == self.width {
                    break;
                }
            } else {
                self.trail.truncate(kept);
                self.spare.push(child);
            }
        }
        Ok(next)
    }

    fn survives(&mut self, state: &mut State, slack: u32) -> Result<bool, Stop> {
        while !state.graph.ring.is_sorted() {
            if slack == 0 && state.graph.len() <= QUICK {
                let Some(cuts) = self.search.finish_off(&state.graph.ring)? else {
                    return Ok(false);
                };
                self.extend_trail(state, cuts);
                state.graph = Graph::default();
                break;
            }
            state.graph.analyse();
            match self.search.screen(&state.graph, slack, &mut state.even_parity, 0)? {
                Screening::Hopeless => return Ok(false),
                Screening::Open => {
                    let graph = &state.graph;
                    let gaps =
                        (0..graph.len() as u32).map(|gap| weight(graph.sides(gap), graph.len()));
                    state.score = gaps.sum::<i64>() - 64 * i64::from(graph.cycles.bound());
                    break;
                }
                Screening::Reduced(cuts, rest) => {
                    self.extend_trail(state, cuts);
                    state.graph.ring = rest;
                }
            }
        }
        Ok(true)
    }

    fn extend_trail(&mut self, state: &mut State, cuts: impl IntoIterator<Item = Cut>) {
        for cut in cuts {
            self.trail.push((state.last_move, cut));
            state.last_move = self.trail.len() as u32 - 1;
        }
    }

    fn moves_to(&self, state: &State) -> Vec<Cut> {
        let entry = |index: u32| self.trail.get(index as usize);
        let backwards =
            std::iter::successors(entry(state.last_move), |&&(before, _)| entry(before));
        let mut moves: Vec<Cut> = backwards.map(|&(_, cut)| cut).collect();
        moves.reverse();
        moves
    }
}
