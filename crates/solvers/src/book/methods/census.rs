//! How many orders of n items need each number of moves.
//!
//! Few orders have to be solved. Gluing keeps the distance, and an order with `k` breakpoints
//! among its `n + 1` gaps is a choice of those gaps and a glued ring of `k` items. Rings that
//! differ by rotating the values, by mirroring or by inverting have the same distance too, so one
//! of each such class stands for up to `4k` rings.

use std::cmp::Ordering;
use std::error::Error;

use derive_more::Display;
use parking_lot::Mutex;
use state_space::{Budget, Meter, Result, Stop};

use crate::anytime::threads;
use crate::book::model::CycleGraph;
use crate::book::search::{Context, Stack, Tables, exact};
use crate::{Invalid, ones};

const MOST_ITEMS: usize = 14;
const LARGEST_RING: usize = MOST_ITEMS + 1;
/// A task is the rings that start with the same few steps.
const TASK_STEPS: usize = 4;

/// Why a census has no counts.
#[derive(Clone, Debug, Display, PartialEq, Eq)]
#[non_exhaustive]
pub enum CensusError {
    /// The number of items is out of range.
    Invalid(Invalid),
    /// A limit was reached.
    Stopped(Stop),
}

impl Error for CensusError {}

/// Counts the orders of `items` items, from 1 to 14, that need 0, 1, 2, … moves.
///
/// It runs on the budget's threads. `progress` is told how many
/// orders have been counted, and how many there are.
///
/// ```
/// let counts = solvers::book::census(4, &solvers::Budget::unlimited(), |_, _| {});
/// assert_eq!(counts, Ok(vec![1, 10, 12, 1]));
/// ```
pub fn census(
    items: usize,
    budget: &Budget,
    progress: impl Fn(u64, u64) + Sync,
) -> Result<Vec<u64>, CensusError> {
    if !(1..=MOST_ITEMS).contains(&items) {
        let cause = format!("a census takes from 1 to {MOST_ITEMS} items, not {items}");
        return Err(CensusError::Invalid(Invalid::new(cause)));
    }
    let gaps = items + 1;
    let orders = (1..=items as u64).product();
    let tasks = tasks(gaps);
    let mut sorted_alone = vec![0; gaps];
    sorted_alone[0] = 1;
    let totals = Mutex::new(sorted_alone);

    let count_task = |task: Prefix, meter: &mut Meter| {
        let tables = Tables::NONE;
        let mut stack = Stack::default();
        let counts = count_rings(task, &mut Context::new(meter, &tables, &mut stack, 0))?;
        let mut totals = totals.lock();
        for (total, count) in totals.iter_mut().zip(counts) {
            *total += count * binomial(gaps, task.size);
        }
        progress(totals.iter().sum(), orders);
        Ok(())
    };
    let budget = budget.started();
    let meter = &mut budget.meter();
    meter.spend(0).map_err(CensusError::Stopped)?;
    threads::share(tasks.iter().copied(), tasks.len(), meter, count_task)
        .map_err(CensusError::Stopped)?;

    Ok(totals.into_inner().into_iter().filter(|&count| count > 0).collect())
}

fn tasks(gaps: usize) -> Vec<Prefix> {
    let mut tasks = Vec::new();
    for size in 3..=gaps {
        let _ = Prefix::new(size).extend_to(TASK_STEPS.min(size - 1), &mut |task| {
            tasks.push(*task);
            Ok(())
        });
    }
    tasks
}

/// How many glued rings of each distance the task stands for.
fn count_rings(mut task: Prefix, context: &mut Context) -> Result<[u64; LARGEST_RING]> {
    let mut counts = [0; LARGEST_RING];
    let mut graph = CycleGraph::default();
    let mut scratch = Vec::new();
    task.extend_to(task.size - 1, &mut |prefix| {
        let ring = &prefix.items[..prefix.size];
        if let Some(class_size) = class_size_if_least(ring) {
            let items = prefix.items.map(u32::from);
            graph.ring.set_to(&items[..prefix.size], &mut scratch);
            graph.cycles.find(&graph.ring);
            counts[exact::distance(context, &graph)? as usize] += class_size;
        }
        Ok(())
    })?;
    Ok(counts)
}

/// The start of a glued ring whose steps, from each item to the next, may yet prove to be the
/// least of their rotations: a prenecklace.
#[derive(Clone, Copy)]
struct Prefix {
    size: usize,
    items: [u8; LARGEST_RING],
    steps: [u8; LARGEST_RING],
    taken: usize,
    /// The steps so far repeat with this period.
    period: usize,
    unused: u32,
}

impl Prefix {
    fn new(size: usize) -> Self {
        let zeros = [0; LARGEST_RING];
        Self { size, items: zeros, steps: zeros, taken: 0, period: 1, unused: (1 << size) - 2 }
    }

    /// Visits each way of going on to `steps` steps.
    fn extend_to(&mut self, steps: usize, visit: &mut impl FnMut(&Self) -> Result) -> Result {
        let Self { size, taken, period, unused, .. } = *self;
        if taken == steps {
            return visit(self);
        }
        let last = u32::from(self.items[taken]);
        // A step of 1 would be glued away.
        let least = if taken == 0 { 2 } else { self.steps[taken - period] };
        let open = ((unused | unused << size) >> last) & ((1 << size) - (1 << least));
        for step in ones(open.into()).map(|step| step as u8) {
            let item = wrap(last as u8 + step, size);
            (self.steps[taken], self.items[taken + 1]) = (step, item);
            self.period = if step == least { period } else { taken + 1 };
            (self.taken, self.unused) = (taken + 1, unused ^ 1 << item);
            self.extend_to(steps, visit)?;
        }
        Ok(())
    }
}

/// The number of rings in this one's class, if none of them has lesser steps.
fn class_size_if_least(ring: &[u8]) -> Option<u64> {
    let size = ring.len();
    let [own, mirrored] = packed_steps(ring);
    let mut symmetries = 0;
    let mut compare_rotations = |mut steps: u64| {
        for _ in 0..size {
            match steps.cmp(&own) {
                Ordering::Less => return None,
                Ordering::Equal => symmetries += 1,
                Ordering::Greater => {}
            }
            steps = steps >> 4 | (steps & 15) << (4 * (size - 1));
        }
        Some(())
    };
    compare_rotations(mirrored)?;
    compare_rotations(own)?;
    let mut inverse = [0; LARGEST_RING];
    for (place, &item) in (0..).zip(ring) {
        inverse[usize::from(item)] = place;
    }
    packed_steps(&inverse[..size]).into_iter().try_for_each(compare_rotations)?;
    Some(4 * size as u64 / symmetries)
}

/// A ring's steps at four bits each, forwards and backwards.
fn packed_steps(ring: &[u8]) -> [u64; 2] {
    let size = ring.len();
    let (mut forwards, mut backwards) = (0, 0);
    for (place, &item) in ring.iter().enumerate() {
        let next = ring.get(place + 1).unwrap_or(&ring[0]);
        let step = u64::from(wrap(next + size as u8 - item, size));
        forwards = forwards << 4 | step;
        backwards |= step << (4 * place);
    }
    [forwards, backwards]
}

/// Reduces a value below `2 * size`.
fn wrap(value: u8, size: usize) -> u8 {
    value.min(value.wrapping_sub(size as u8))
}

fn binomial(n: usize, k: usize) -> u64 {
    (0..k as u64).fold(1, |product, i| product * (n as u64 - i) / (i + 1))
}
