//! Iterative deepening under the bound of odd cycles.

use state_space::{Budget, Counters, Meter, Outcome, Stop, Verdict};

use super::{Instance, Reason, Solution};

pub(super) fn solve(instance: &Instance, budget: &Budget) -> Outcome<Solution, Reason> {
    let shift = usize::from(!instance.is_circular());
    let items = instance.ranks().iter().map(|&rank| rank as usize + shift);
    let mut ring: Vec<usize> = (0..shift).chain(items).collect();
    let mut meter = budget.meter();
    let mut moves = Vec::new();
    let verdict = match deepen(&mut ring, &mut moves, &mut meter) {
        Ok(()) => Verdict::Optimal(Solution::new(
            moves.iter().map(|cuts| cuts.map(|cut| cut - shift)).collect(),
        )),
        Err((stop, bound)) => Verdict::Stopped { stop, lower_bound: bound as u64, best: None },
    };
    Outcome::new(verdict, Counters::new(meter.spent(), meter.spent()))
}

#[derive(Default)]
pub(super) struct Distances {}

impl Distances {
    pub(super) fn of(&mut self, ring: &[u8], meter: &mut Meter<'_>) -> Result<usize, Stop> {
        let mut ring: Vec<usize> = ring.iter().map(|&item| item.into()).collect();
        let mut moves = Vec::new();
        deepen(&mut ring, &mut moves, meter).map_err(|(stop, _)| stop)?;
        Ok(moves.len())
    }
}

fn deepen(
    ring: &mut [usize],
    moves: &mut Vec<[usize; 3]>,
    meter: &mut Meter<'_>,
) -> Result<(), (Stop, usize)> {
    let mut limit = bound(ring);
    while !descend(ring, limit, moves, meter).map_err(|stop| (stop, limit))? {
        limit += 1;
    }
    Ok(())
}

fn descend(
    ring: &mut [usize],
    left: usize,
    moves: &mut Vec<[usize; 3]>,
    meter: &mut Meter<'_>,
) -> Result<bool, Stop> {
    meter.spend(1)?;
    let (size, bound) = (ring.len(), bound(ring));
    if bound == 0 || bound > left {
        return Ok(bound == 0);
    }
    for i in 1..size {
        for j in i + 1..size {
            for k in j + 1..=size {
                ring[i..k].rotate_left(j - i);
                moves.push([i, j, k]);
                if descend(ring, left - 1, moves, meter)? {
                    return Ok(true);
                }
                moves.pop();
                ring[i..k].rotate_right(j - i);
            }
        }
    }
    Ok(false)
}

fn bound(ring: &[usize]) -> usize {
    let size = ring.len();
    let mut next = vec![0; size];
    for place in 0..size {
        next[ring[place]] = (ring[(place + 1) % size] + size - 1) % size;
    }
    let mut halves = 0;
    for start in 0..size {
        let (mut item, mut length) = (start, 0);
        while next[item] != size {
            item = std::mem::replace(&mut next[item], size);
            length += 1;
        }
        halves += length / 2;
    }
    halves
}
