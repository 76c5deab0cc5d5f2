//! IDA*: depth-first searches under a rising limit on cost, on one state that changes in place.
//!
//! Nothing is stored but the current path, and no state is copied or hashed. The price is that a
//! state is searched again for each path that reaches it.

use std::ops::Range;

use crate::budget::account::Account;
use crate::{Budget, Counters, Exhausted, Meter, Outcome, Result, Stop, Verdict};

/// A state that makes moves and takes them back, for [`ida`] to search.
pub trait Puzzle {
    /// A move, with whatever it takes to undo it. It is copied often, so a word or two is best.
    type Move: Clone;
    /// The moves of one state that are yet to be tried: a list, an iterator, a mere counter.
    type Moves;

    /// Whether the search may end here.
    fn is_goal(&self) -> bool;

    /// At most the cost from here to the nearest goal; `u64::MAX` if none is in reach. It need not
    /// be consistent. The default is 0.
    fn bound(&self) -> u64 {
        0
    }

    /// Starts on the moves from here.
    ///
    /// `last` is the move that led here: leave out its reverse. Moves that cannot reach a goal
    /// within `allowance` may be left out too, if [`finish`](Self::finish) owns up to them.
    fn moves(&mut self, last: Option<&Self::Move>, allowance: u64) -> Self::Moves;

    /// Takes the next of `moves`. The state is the one that they were made for, so each can be
    /// worked out only when it is asked for.
    fn next_move(&mut self, moves: &mut Self::Moves) -> Option<Self::Move>;

    /// Makes a move, and returns its cost.
    fn apply(&mut self, step: &Self::Move) -> u64;

    /// Takes back the latest move.
    fn undo(&mut self, step: &Self::Move);

    /// Called when all the moves from here have been tried in vain.
    ///
    /// Returns at most the cost to a goal through the moves that were left out, and more than
    /// `allowance`. By default there are none. An error stops the search, for a puzzle that keeps
    /// to limits of its own.
    fn finish(&mut self, _allowance: u64) -> Result<u64> {
        Ok(u64::MAX)
    }
}

/// The moves from a start to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan<M> {
    moves: Vec<M>,
    cost: u64,
}

impl<M> Plan<M> {
    /// The moves in order.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// The sum of the costs of the moves.
    pub fn cost(&self) -> u64 {
        self.cost
    }
}

/// IDA*: the cheapest moves to a goal, in memory that grows only with their number.
///
/// Of equally cheap plans it finds the first in the order of the moves. However it ends, the
/// puzzle is left as it was given. A stopped search has a lower bound, and no plan. A plan that
/// costs `u64::MAX` or more counts as none.
///
/// It does not notice a state that it has seen. So it proves that there is no solution only if
/// every line of moves comes to an end; where moves can go round in circles, let [`ida_within`]
/// stop at a cost that no cheapest plan reaches, such as the number of states. A circle that costs
/// nothing is followed until the budget runs out.
///
/// ```
/// use state_space::{Budget, Puzzle, ida};
///
/// /// A stack of pancakes, of which the top few can be turned over.
/// struct Pancakes(Vec<u8>);
///
/// impl Puzzle for Pancakes {
///     type Move = usize;
///     type Moves = std::ops::RangeInclusive<usize>;
///
///     fn is_goal(&self) -> bool {
///         self.0.is_sorted()
///     }
///     fn moves(&mut self, _last: Option<&usize>, _allowance: u64) -> Self::Moves {
///         2..=self.0.len()
///     }
///     fn next_move(&mut self, moves: &mut Self::Moves) -> Option<usize> {
///         moves.next()
///     }
///     fn apply(&mut self, &top: &usize) -> u64 {
///         self.0[..top].reverse();
///         1
///     }
///     fn undo(&mut self, top: &usize) {
///         self.apply(top);
///     }
/// }
///
/// let outcome = ida(&mut Pancakes(vec![1, 3, 2]), &Budget::unlimited());
/// assert_eq!(outcome.optimal().unwrap().moves(), [2, 3, 2]);
/// ```
pub fn ida<P: Puzzle>(puzzle: &mut P, budget: &Budget) -> Outcome<Plan<P::Move>> {
    ida_within(puzzle, 0..u64::MAX, budget)
}

/// Like [`ida`], for a caller who already has bounds on the cost.
///
/// The caller vouches that no plan is cheaper than `costs.start`: any that costs no more is taken
/// as optimal. Plans that cost `costs.end` or more are not looked at: if only such are left, the
/// search ends with [`Stop::Cost`].
pub fn ida_within<P: Puzzle>(
    puzzle: &mut P,
    costs: Range<u64>,
    budget: &Budget,
) -> Outcome<Plan<P::Move>> {
    let mut limit = puzzle.bound().max(costs.start);
    let meter = budget.meter();
    let account = Account::open(&meter, 0, &mut ());
    let mut run = Run { path: Vec::new(), account, meter, counters: Counters::default() };
    let verdict = loop {
        if limit == u64::MAX {
            break Verdict::Unsolvable(Exhausted);
        } else if limit >= costs.end {
            break Verdict::Stopped { stop: Stop::Cost, lower_bound: limit, best: None };
        }
        budget.report(limit, None);
        match run.probe(puzzle, limit) {
            Ok(Probe::Found(cost)) => {
                let moves = run.path.iter().map(|frame| frame.step.clone()).collect();
                break Verdict::Optimal(Plan { moves, cost });
            }
            Ok(Probe::Exceeded(next_limit)) => limit = next_limit.max(limit + 1),
            Err(stop) => break Verdict::Stopped { stop, lower_bound: limit, best: None },
        }
    };
    run.path.iter().rev().for_each(|frame| puzzle.undo(&frame.step));
    Outcome::new(verdict, run.counters)
}

/// How one depth-first search ended.
enum Probe {
    /// At a goal, for this cost.
    Found(u64),
    /// Every plan that was cut short costs at least this.
    Exceeded(u64),
}

/// A state on the path: its cost from the start, the move being tried, and those yet to try.
struct Frame<P: Puzzle> {
    spent: u64,
    step: P::Move,
    untried: P::Moves,
}

/// One search. The moves of `path` are always those that the puzzle has made.
struct Run<'a, P: Puzzle> {
    path: Vec<Frame<P>>,
    account: Account<'a>,
    meter: Meter<'a>,
    counters: Counters,
}

impl<P: Puzzle> Run<'_, P> {
    /// Tries every line of moves on which cost plus bound stays within `limit`.
    ///
    /// As an argument of a function that is not inlined, the puzzle is known to alias nothing,
    /// and its fields stay in registers.
    #[inline(never)]
    fn probe(&mut self, puzzle: &mut P, limit: u64) -> Result<Probe> {
        if puzzle.is_goal() {
            return Ok(Probe::Found(0));
        }
        self.prepare_to_expand()?;
        let mut untried = puzzle.moves(None, limit);
        let mut spent = 0_u64;
        let mut next_limit = u64::MAX;
        loop {
            let Some(step) = puzzle.next_move(&mut untried) else {
                let left_out = puzzle.finish(limit - spent)?;
                next_limit = next_limit.min(spent.saturating_add(left_out));
                let Some(frame) = self.path.pop() else {
                    return Ok(Probe::Exceeded(next_limit));
                };
                puzzle.undo(&frame.step);
                (spent, untried) = (frame.spent, frame.untried);
                continue;
            };
            self.counters.generated += 1;
            let cost = spent.saturating_add(puzzle.apply(&step));
            let estimate = cost.saturating_add(puzzle.bound());
            if estimate > limit {
                next_limit = next_limit.min(estimate);
                puzzle.undo(&step);
                continue;
            }
            self.path.push(Frame { spent, step: step.clone(), untried });
            spent = cost;
            if puzzle.is_goal() {
                return Ok(Probe::Found(cost));
            }
            self.prepare_to_expand()?;
            untried = puzzle.moves(Some(&step), limit - spent);
        }
    }

    /// Pays for a step, and for the frame that the state's moves will need.
    #[inline]
    fn prepare_to_expand(&mut self) -> Result {
        self.meter.spend(1)?;
        self.counters.expanded += 1;
        self.account.make_room(&mut self.path, 1)
    }
}
