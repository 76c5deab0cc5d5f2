//! The strategy: quick ways first, then search from below and above until the bounds meet.

use state_space::{Budget, Counters, Outcome, Stop, Verdict};

use super::beam::beam;
use super::bounds::Bounds;
use super::effort::{Effort, Purse, on_threads};
use super::exact::{Ending, Search, Stack, Table};
use super::graph::{Cut, Graph, Ring, bytes_for_pockets, pockets};
use super::greedy::{Line, approximate, descend, sort_reversed};
use super::repair::Repair;
use super::{Instance, Reason, Solution};

/// The most that the graphs and the greedy methods hold at once, for each item.
const BYTES_PER_ITEM: usize = 200;
/// How many gaps the descent leaves to the search, try after try.
const RESTS: [usize; 6] = [14, 20, 28, 40, 56, 80];

/// The best moves, and unless they are optimal, the limit reached and the lower bound.
type Found = (Vec<Cut>, Option<(Stop, u32)>);

pub(super) fn solve(
    instance: &Instance,
    budget: &Budget,
    stack: &mut Stack,
) -> Outcome<Solution, Reason> {
    // A linear order is a ring with one more item, which stands for both ends.
    let ends = u32::from(!instance.is_circular());
    let items: Vec<u32> =
        (0..ends).chain(instance.ranks().iter().map(|rank| rank + ends)).collect();
    let mut counters = Counters::default();
    let verdict = match budget.reserve(items.len() * BYTES_PER_ITEM) {
        Err(stop) => Verdict::Stopped { stop, lower_bound: 0, best: None },
        Ok(_held) => {
            let (cuts, open) = sort(&items, &Purse::new(budget), stack, &mut counters);
            let mut line = Line::new(&items);
            let indices = |cut| line.apply(cut).map(|position| (position + 1 - ends) as usize);
            let solution = Solution::new(cuts.into_iter().map(indices).collect());
            match open {
                None => Verdict::Optimal(solution),
                Some((stop, lower)) => {
                    Verdict::Stopped { stop, lower_bound: lower.into(), best: Some(solution) }
                }
            }
        }
    };
    stack.trim();
    Outcome::new(verdict, counters)
}

pub(super) fn sort<'a>(
    items: &[u32],
    purse: &'a Purse<'a>,
    stack: &mut Stack,
    counters: &mut Counters,
) -> Found {
    let root = Graph::of(Ring::of(items));
    if root.is_reversed() {
        return (sort_reversed(&root), None);
    }
    let none = Table::NONE;
    let mut search = Search::new(Effort::new(purse), &none, stack, 0);
    let quick = descend_and_search(items, &root, &mut search);
    *counters += search.effort.counters;
    let (lower, best) = quick;
    if best.len() == lower as usize {
        return (best, None);
    }

    let (bounds, table) = (Bounds::new(lower, best, purse), Table::new(purse.budget));
    let endings = on_threads(purse.budget.threads(), |thread| {
        let mut stack = Stack::default();
        let mut search = Search::new(Effort::new(purse), &table, &mut stack, thread as u64);
        (close_in(items, &root, &bounds, &mut search), search.effort.counters)
    });
    endings.iter().for_each(|&(_, work)| *counters += work);
    let (lower, best) = bounds.take();
    let open = (lower as usize) < best.len();
    (best, open.then_some((endings[0].0, lower)))
}

/// A lower bound, and moves within 1.5 times it. On random orders, they nearly always meet.
fn descend_and_search(items: &[u32], root: &Graph, search: &mut Search<'_>) -> (u32, Vec<Cut>) {
    let mut lower = root.cycles.bound().max(root.descent_bound());
    let mut rests = RESTS.into_iter().peekable();
    while let Some(size) = rests.next() {
        let whole = root.len() <= size;
        let (mut moves, descended);
        let rest = if whole {
            moves = Vec::new();
            root
        } else {
            let ring;
            (moves, ring) = descend(items, size, &mut search.random);
            descended = Graph::of(ring);
            &descended
        };
        let stuck = rest.len() > size + 20;
        // Two-gain moves on odd cycles keep the parity, so the rest tells that of the whole.
        if !whole && !stuck && root.cycles.all_odd() && rest.has_odd_parity() {
            lower = lower.max(root.cycles.bound() + 1);
        }
        let wanted = lower - moves.len() as u32;
        let lengths = wanted..wanted + if whole { 3 } else { 1 };
        match search.attempt(rest, lengths, 2 * (size * size) as u64) {
            Ending::Sorted(last) => {
                moves.extend(last);
                return (moves.len() as u32, moves);
            }
            Ending::Needs(more) if whole => lower = more,
            Ending::Needs(_) => {}
        }
        if whole || stuck || rests.peek().is_none() {
            moves.extend(approximate(rest));
            return (lower, moves);
        }
    }
    (lower, approximate(root))
}

/// Takes turns at raising the bound and at finding fewer moves, with ever more work for each.
fn close_in(items: &[u32], root: &Graph, bounds: &Bounds<'_>, search: &mut Search<'_>) -> Stop {
    let mut repair = Repair::new(items, root);
    let mut width = 1;
    let pockets = search
        .effort
        .purse
        .budget
        .reserve(bytes_for_pockets(root))
        .map_or(Vec::new(), |_held| pockets(root));
    loop {
        search.effort.allow(u64::MAX);
        if let Ok(hurdles) = search.hurdles(root) {
            bounds.learn(Ending::Needs(root.cycles.bound() + hurdles.len().div_ceil(2) as u32));
        }

        let before = search.effort.spent();
        let open = bounds.open();
        let slack = open.start - root.cycles.bound();
        let found = match beam(search, root, width, slack, open.end + 1) {
            // The narrowest beam holds only two rings, so no search fits.
            Err(Stop::Memory) => return Stop::Memory,
            found => found,
        };
        if let Ok(Some(moves)) = found {
            repair.offer(&moves, search);
            bounds.learn(Ending::Sorted(moves));
        }
        let work = (search.effort.spent() - before).max(1000);

        search.effort.allow(2 * work);
        let _ = repair.improve(bounds, search);

        let work = work / 2;
        search.examine_parts(root, work / 2);
        let loose = search.loose_pockets(root, &pockets, work / 2);
        bounds.learn(Ending::Needs(root.cycles.bound() + loose.div_ceil(2) as u32));
        match search.attempt(root, bounds.open(), work) {
            Ending::Sorted(moves) => {
                bounds.learn(Ending::Needs(moves.len() as u32));
                bounds.learn(Ending::Sorted(moves));
            }
            needs => bounds.learn(needs),
        }
        search.release();
        if let Err(stop) = search.effort.purse.spend(1) {
            return stop;
        }
        width = (width + 1 + width * 3 / 10).min(1 << 20);
    }
}
