//! The strategy: quick ways first, then search from below and above until the bounds meet.

use std::convert::Infallible;

use state_space::{Budget, Counters, Outcome, Reservation, Stop, Verdict};

use super::bounds::{Pocket, pockets};
use super::effort::{Effort, Purse};
use super::known::Bounds;
use super::methods::beam::{beam, width_for};
use super::methods::exact::{Ending, Search, Stack, Table};
use super::methods::greedy::Line;
use super::methods::opening::first_bounds;
use super::methods::repair::Repair;
use super::model::{Cut, Graph, Ring};
use super::{Book, Instance, Reason, Solution};
use crate::threads::on_threads;

/// The most that the graphs and the greedy methods hold at once, for each item.
const BYTES_PER_ITEM: usize = 200;
/// What stays held of that during the search, and what each thread adds for its own rings.
const SEARCH_BYTES_PER_ITEM: usize = 100;
/// The longest turn, of about a day.
const MOST_WORK: u64 = 1 << 40;

/// The best moves, and unless they are optimal, the limit reached and the lower bound.
type Found = (Vec<Cut>, Option<(Stop, u32)>);

pub(super) fn solve(
    Book { stack }: &mut Book,
    instance: &Instance,
    budget: &Budget,
) -> Outcome<Solution, Reason> {
    // A linear order is a ring with one more item, which stands for both ends.
    let ends = u32::from(!instance.is_circular());
    let items: Vec<u32> =
        (0..ends).chain(instance.ranks().iter().map(|rank| rank + ends)).collect();
    let mut counters = Counters::default();
    let verdict = match budget.reserve(items.len() * BYTES_PER_ITEM) {
        Err(stop) => Verdict::Stopped { stop, lower_bound: 0, best: None },
        Ok(mut held) => {
            let (cuts, open) = sort(&items, &mut held, &Purse::new(budget), stack, &mut counters);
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

fn sort<'a>(
    items: &[u32],
    held: &mut Reservation,
    purse: &'a Purse<'a>,
    stack: &mut Stack,
    counters: &mut Counters,
) -> Found {
    let root = Graph::of(Ring::of(items));
    let none = Table::NONE;
    let mut search = Search::new(Effort::new(purse), &none, stack, 0);
    let (lower, best) = first_bounds(items, &root, &mut search);
    *counters += search.effort.counters;
    if best.len() == lower as usize {
        return (best, None);
    }

    // Shrinking cannot fail.
    let _ = held.resize(items.len() * SEARCH_BYTES_PER_ITEM);
    let pockets = pockets(&root, purse.budget);
    let (bounds, table) = (Bounds::new(lower, best, purse), Table::new(purse.budget));
    let endings = on_threads(purse.budget.threads(), |thread| {
        let mut stack = Stack::default();
        let mut search = Search::new(Effort::new(purse), &table, &mut stack, thread as u64);
        let Err(stop) = close_in(items, &root, &pockets, &bounds, &mut search);
        (stop, search.effort.counters)
    });
    endings.iter().for_each(|&(_, work)| *counters += work);
    let (lower, best) = bounds.take();
    let open = (lower as usize) < best.len();
    // Memory is the reason only if no thread had enough to go on.
    let stop = endings.iter().map(|&(stop, _)| stop).find(|&stop| stop != Stop::Memory);
    (best, open.then_some((stop.unwrap_or(Stop::Memory), lower)))
}

/// Takes turns at raising the bound and at finding fewer moves, with ever more work for each,
/// until the purse is empty or closed.
fn close_in(
    items: &[u32],
    root: &Graph,
    pockets: &[Pocket],
    bounds: &Bounds<'_>,
    search: &mut Search<'_>,
) -> Result<Infallible, Stop> {
    let purse = search.effort.purse;
    let _held = purse.budget.reserve(items.len() * SEARCH_BYTES_PER_ITEM)?;
    let mut repair = Repair::new(items, root);
    let mut work = 1000 + 8 * items.len() as u64;
    // A method that runs out of work or memory only ends its own turn.
    loop {
        let slack = search.slack_needed(root, pockets, work / 2);
        bounds.learn(Ending::Needs(root.cycles.bound() + slack));

        let (open, width) = (bounds.open(), width_for(work, root));
        if width > 0 {
            search.effort.allow(u64::MAX);
            let slack = open.start - root.cycles.bound();
            if let Ok(Some(moves)) = beam(search, root, width, slack, open.end + 1) {
                repair.offer(&moves, search);
                bounds.learn(Ending::Sorted(moves));
            }
        }

        search.effort.allow(2 * work);
        let _ = repair.improve(bounds, search);

        // The smaller the ring, the likelier it is that the complete search comes to an end.
        let share = (512 * 512 / root.len().pow(2)).clamp(1, 32) as u64;
        let ending = search.attempt(root, bounds.open(), work * share / 4);
        if let Ending::Sorted(moves) = &ending {
            bounds.learn(Ending::Needs(moves.len() as u32));
        }
        bounds.learn(ending);

        search.release();
        purse.spend(1)?;
        work = (work + work / 3).min(MOST_WORK);
    }
}
