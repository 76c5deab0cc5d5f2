//! A corridor that is the only way between two sides of the map.
//!
//! Nobody passes anybody in it. So an agent that crosses it drives out those who start in it: some
//! first few by one mouth, and the rest by the other. Backwards in time, the same goes for those who
//! end in it. For each way to split them, every agent has a side at either end of the plan. One
//! whose sides differ must cross, and its distances give it a window in which to leave the mouth.
//! Two crossings start a headway apart, and opposite ones the corridor's length more.

use std::cmp::Reverse;

use state_space::{BudgetedHeap, BudgetedVec, Meter};

use super::map::{Cell, FAR, Map, Way};
use super::{Result, require};
use crate::ghosts::certificate::Square;

/// Where an agent starts, or ends.
#[derive(Clone, Copy)]
enum Place {
    Elsewhere,
    /// On this side, so far from its mouth.
    Outside(usize, i64),
    /// So far from the mouth of side 0.
    Inside(i64),
}

/// An agent must start to cross from `side` in one of the turns from `first` to `last`.
#[derive(Clone, Copy)]
struct Crossing {
    side: usize,
    first: i64,
    last: i64,
}

pub fn check(map: &Map, deadline: u32, squares: [Square; 2], meter: &mut Meter) -> Result {
    let mut way = vec![map.cell(squares[0])?, map.cell(squares[1])?];
    require!(map.neighbours(way[0]).contains(&way[1]), "the mouth is not beside the corridor");
    while let [.., behind, cell] = way[..]
        && let &[one, other] = map.neighbours(cell)
        && cell != way[0]
    {
        way.push(if one == behind { other } else { one });
    }
    let steps = way.len() - 1;
    require!(steps > 1, "there is no corridor beside the mouth");
    let near = map.flood(Way::Either, way[0], &[way[1]], meter)?;
    require!(near.to(way[steps]) == FAR, "there is a way round the corridor");
    let far = map.flood(Way::Either, way[steps], &[way[steps - 1]], meter)?;
    let whole = map.flood(Way::Either, way[0], &[], meter)?;
    let place = |&cell: &Cell| match [near.to(cell), far.to(cell), whole.to(cell)] {
        [FAR, FAR, FAR] => Place::Elsewhere,
        [FAR, FAR, depth] => Place::Inside(depth.into()),
        [FAR, distance, _] => Place::Outside(1, distance.into()),
        [distance, ..] => Place::Outside(0, distance.into()),
    };
    let [starts, goals] =
        [&map.starts, &map.goals].map(|cells| cells.iter().map(place).collect::<Vec<_>>());
    let crosses = |ends| matches!(ends, (&Place::Outside(a, _), &Place::Outside(b, _)) if a != b);
    require!(starts.iter().zip(&goals).any(crosses), "nobody must cross the whole corridor");

    let (length, headway) = (steps as i64, i64::from(map.headway));
    for before in splits(&starts, length, headway) {
        for after in splits(&goals, length, headway) {
            meter.spend(starts.len() as u64)?;
            // However time is cut into turns of a headway, no two crossings start in the same one.
            let mut fits = |offset: i64| {
                let turn = |time: i64| (time + offset).div_euclid(headway);
                let crossings = before.iter().zip(&after).filter_map(|(start, goal)| {
                    let ((side, first), (other, rest)) = ((*start)?, (*goal)?);
                    let last = turn(i64::from(deadline) - length - rest);
                    (side != other).then_some(Crossing { side, first: turn(first), last })
                });
                has_timetable(crossings, length / headway + 1, meter)
            };
            let fits = fits(headway - 1)? && (headway == 1 || fits(0)?);
            require!(!fits, "there is a timetable for the corridor");
        }
    }
    Ok(())
}

/// For each split of those inside: each agent's side, and the steps before it can cross from there.
/// Nobody can until the last to leave that way is on the mouth, and the others a headway later.
fn splits(places: &[Place], length: i64, headway: i64) -> impl Iterator<Item = Vec<Approach>> {
    let depth = |place: &Place| if let Place::Inside(depth) = *place { Some(depth) } else { None };
    let mut depths: Vec<i64> = places.iter().filter_map(depth).collect();
    depths.sort_unstable();
    (0..=depths.len()).map(move |split| {
        let last_out = [depths[..split].last().copied(), depths.get(split).map(|it| length - it)];
        let clear = |side: usize| last_out[side].map_or(0, |steps| steps + headway);
        let approach = |place: &Place| match *place {
            Place::Elsewhere => None,
            Place::Outside(side, distance) => Some((side, distance.max(clear(side)))),
            Place::Inside(depth) => {
                let side = usize::from(last_out[0] < Some(depth));
                let own = [depth, length - depth][side];
                Some((side, if last_out[side] == Some(own) { own } else { clear(side) }))
            }
        };
        places.iter().map(approach).collect()
    })
}

type Approach = Option<(usize, i64)>;

/// Whether each crossing can have a turn of its own, with opposite ones at least `gap` apart.
///
/// It tries every length of every convoy. Within a convoy it is best to let in, as soon as can be,
/// whoever is due first (Horn, 1974).
fn has_timetable(all: impl Iterator<Item = Crossing>, gap: i64, meter: &mut Meter) -> Result<bool> {
    let budget = meter.budget();
    let mut all = BudgetedVec::collect(budget, all)?;
    all.sort_unstable_by_key(|crossing| crossing.last);
    let copy = |crossings: &[Crossing]| BudgetedVec::collect(budget, crossings.iter().copied());
    // Who is left, in order of their last turns; and the side and the turn of the next convoy.
    let mut cases = BudgetedVec::collect(budget, [(copy(&all)?, 0, 0), (all, 1, 0)])?;
    while let Some((waiting, side, mut turn)) = cases.pop() {
        let mut coming: Vec<usize> =
            (0..waiting.len()).filter(|&it| waiting[it].side == side).collect();
        coming.sort_unstable_by_key(|&index| Reverse(waiting[index].first));
        let opposed = waiting.iter().filter(|crossing| crossing.side != side);
        let first_opposed = opposed.map(|crossing| crossing.first).min().unwrap_or(i64::MAX);
        let mut ready = BudgetedHeap::new(budget);
        let mut is_gone = vec![false; waiting.len()];
        let mut last_case = None;
        loop {
            meter.spend(1 + waiting.len() as u64 / 16)?;
            while let Some(index) =
                coming.pop_if(|it| waiting[*it].first <= turn || ready.is_empty())
            {
                turn = turn.max(waiting[index].first);
                ready.push(Reverse(index))?;
            }
            let Some(Reverse(index)) = ready.pop().filter(|it| turn <= waiting[it.0].last) else {
                break;
            };
            is_gone[index] = true;
            // To end a convoy sooner gains nothing while the others cannot start yet.
            if turn + gap > first_opposed {
                cases.extend(last_case.take())?;
            }
            let rest = waiting.iter().zip(&is_gone).filter(|(_, gone)| !**gone).map(|(it, _)| *it);
            if rest.clone().next().is_none() {
                return Ok(true);
            }
            last_case = None;
            if has_room(rest.clone(), 1 - side, turn + gap, gap) {
                last_case = Some((BudgetedVec::collect(budget, rest)?, 1 - side, turn + gap));
            }
            turn += 1;
        }
        cases.extend(last_case)?;
    }
    Ok(false)
}

/// Whether, from `turn` on, there are turns enough by each one's last. The first from the other
/// side brings a change of direction.
fn has_room(waiting: impl Iterator<Item = Crossing>, side: usize, turn: i64, gap: i64) -> bool {
    let mut lost = 0;
    waiting.zip(turn..).all(|(crossing, turn)| {
        lost = if crossing.side == side { lost } else { gap - 1 };
        turn + lost <= crossing.last
    })
}
