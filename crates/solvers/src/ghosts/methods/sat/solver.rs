//! A SAT solver that keeps to a budget: batsat, a port of MiniSat (Eén and Sörensson, 2003).

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, lbool};
use state_space::{Budget, Meter, Reservation, Result, Stop};

use crate::ghosts::work;

/// What batsat holds for a variable, a clause and each literal of one, with the room that its lists
/// keep for growth. It keeps no count of its own.
const VARIABLE_BYTES: usize = 224;
const CLAUSE_BYTES: usize = 56;
const LITERAL_BYTES: usize = 12;

/// A turn ends with a restart, so it has at least the conflicts of a few of MiniSat's runs.
const FEWEST_CONFLICTS: u64 = 500;

/// Those of the first turn, before it is known what a conflict costs.
const FIRST_CONFLICTS: u64 = 100;

/// The most literals that exclude one another pair by pair.
const GROUP: usize = 6;

/// Learnt clauses, with variables from 1 on and a minus for a denial, and the memory that they hold.
pub(super) type Log = (Vec<Vec<i32>>, Reservation);

pub(super) struct Solver {
    inner: batsat::Solver<Limits>,
    clause: Vec<Lit>,
}

impl Solver {
    /// With a budget for a `log`, it keeps all the clauses that it learns.
    pub fn new(budget: &Budget, log: Option<Budget>) -> Result<Self> {
        let memory = budget.reserve(0)?;
        let budget = budget.clone();
        let log =
            log.map(|budget| budget.reserve(0)).transpose()?.map(|memory| (Vec::new(), memory));
        let limits = Limits { budget, memory, log, bytes: 0, conflicts_left: 0, stop: None };
        let options = SolverOpts { var_decay: 0.9, ..SolverOpts::default() };
        Ok(Self { inner: batsat::Solver::new(options, limits), clause: Vec::new() })
    }

    pub fn variable(&mut self, meter: &mut Meter) -> Result<Lit> {
        meter.spend(work::lookups(1))?;
        self.inner.cb_mut().hold(VARIABLE_BYTES)?;
        Ok(Lit::new(self.inner.new_var_default(), true))
    }

    pub fn at_least_one(
        &mut self,
        literals: impl IntoIterator<Item = Lit>,
        meter: &mut Meter,
    ) -> Result {
        self.clause.clear();
        self.clause.extend(literals);
        meter.spend(work::lookups(1))?;
        self.inner.cb_mut().hold(bytes(&self.clause))?;
        self.inner.add_clause_reuse(&mut self.clause);
        Ok(())
    }

    /// While the literals are many, a new variable stands in for a group of them, which keeps the
    /// clauses linear in number (Klieber and Kwon, 2007).
    pub fn at_most_one(&mut self, mut literals: Vec<Lit>, meter: &mut Meter) -> Result {
        while literals.len() > GROUP + 2 {
            let any = self.variable(meter)?;
            let mut group = literals.split_off(literals.len() - GROUP);
            group.push(!any);
            self.at_most_one(group, meter)?;
            literals.push(any);
        }
        while let Some(one) = literals.pop() {
            literals.iter().try_for_each(|&other| self.at_least_one([!one, !other], meter))?;
        }
        Ok(())
    }

    /// The sum of two [numbers](Self::number), up to `most` (Bailleux and Boufkhad, 2003).
    pub fn add_up(
        &mut self,
        left: &[Lit],
        right: &[Lit],
        most: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Lit>> {
        let sum = self.number(most, meter)?;
        for one in 0..=left.len().min(most) {
            for other in usize::from(one == 0)..=right.len().min(most - one) {
                let parts = [left[..one].last(), right[..other].last()].into_iter().flatten();
                self.at_least_one(parts.map(|&part| !part).chain([sum[one + other - 1]]), meter)?;
            }
        }
        Ok(sum)
    }

    /// A new number in unary: literal i says that it exceeds i.
    pub fn number(&mut self, most: usize, meter: &mut Meter) -> Result<Vec<Lit>> {
        let digits: Vec<Lit> = (0..most).map(|_| self.variable(meter)).collect::<Result<_>>()?;
        digits.windows(2).try_for_each(|pair| self.at_least_one([pair[0], !pair[1]], meter))?;
        Ok(digits)
    }

    /// Searches on for about `work` steps, and says whether the clauses can be met, once it knows.
    pub fn solve(&mut self, work: u64, meter: &mut Meter) -> Result<Option<bool>> {
        let before = self.work();
        let conflicts = work / (1 + before / (1 + self.inner.num_conflicts()));
        let limits = self.inner.cb_mut();
        limits.budget = meter.lend(u64::MAX);
        limits.conflicts_left =
            if before == 0 { FIRST_CONFLICTS } else { conflicts.max(FEWEST_CONFLICTS) };
        let answer = self.inner.solve_limited(&[]);
        // An answer stands even if it took the last of the budget.
        let paid = meter.spend(self.work() - before);
        if answer == lbool::UNDEF {
            return self.inner.cb().stop.map_or(paid, Err).map(|()| None);
        }
        Ok(Some(answer == lbool::TRUE))
    }

    /// Whether `literal` is true in the solution that was found.
    pub fn holds(&self, literal: Lit) -> bool {
        self.inner.value_lit(literal) == lbool::TRUE
    }

    pub fn take_log(&mut self) -> Option<Log> {
        self.inner.cb_mut().log.take()
    }

    fn work(&self) -> u64 {
        work::lookups(self.inner.num_propagations() as usize)
    }
}

fn bytes(clause: &[Lit]) -> usize {
    CLAUSE_BYTES + LITERAL_BYTES * clause.len()
}

/// Looks at the clock, the cancel flag and the memory whenever a clause is learnt.
struct Limits {
    budget: Budget,
    /// The most that `bytes` has been, since batsat's lists do not shrink.
    memory: Reservation,
    bytes: usize,
    log: Option<Log>,
    conflicts_left: u64,
    stop: Option<Stop>,
}

impl Limits {
    fn record(&mut self, clause: &[Lit]) -> Result {
        let Some((clauses, memory)) = &mut self.log else { return Ok(()) };
        let number = |it: &Lit| (it.var().idx() as i32 + 1) * if it.sign() { 1 } else { -1 };
        clauses.push(clause.iter().map(number).collect());
        memory.resize(memory.bytes() + CLAUSE_BYTES + size_of_val(clause))
    }

    fn hold(&mut self, bytes: usize) -> Result {
        self.bytes += bytes;
        if self.bytes <= self.memory.bytes() {
            return Ok(());
        }
        self.memory.resize(self.bytes + self.bytes / 64)
    }
}

impl Callbacks for Limits {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if kind == ClauseKind::Learnt {
            self.conflicts_left = self.conflicts_left.saturating_sub(1);
            let allowed =
                self.record(clause).and(self.hold(bytes(clause))).and(self.budget.meter().spend(0));
            self.stop = self.stop.or(allowed.err());
        }
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.bytes = self.bytes.saturating_sub(bytes(clause));
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0 || self.stop.is_some()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use rstest::rstest;
    use state_space::Cancel;

    use super::*;

    #[test]
    fn at_most_one_allows_any_one_and_no_two() {
        let budget = Budget::unlimited();
        let meter = &mut budget.meter();
        for count in [2, 8, 9, 14, 23] {
            for (one, other) in (0..count).flat_map(|one| (0..=one).map(move |other| (one, other)))
            {
                let mut solver = Solver::new(&budget, None).unwrap();
                let literals: Vec<_> =
                    (0..count).map(|_| solver.variable(meter).unwrap()).collect();
                solver.at_most_one(literals.clone(), meter).unwrap();
                solver.at_least_one([literals[one]], meter).unwrap();
                solver.at_least_one([literals[other]], meter).unwrap();
                assert_eq!(solver.solve(1, meter), Ok(Some(one == other)));
            }
        }
    }

    /// 15 pigeons in 14 holes, which would take hours. `budget` is for the second turn, which is
    /// as long as it likes.
    fn stop_of_endless_turn(memory: usize, budget: impl FnOnce(Budget) -> Budget) -> Stop {
        let first = Budget::unlimited().with_memory(memory);
        let (mut solver, meter) = (Solver::new(&first, None).unwrap(), &mut first.meter());
        let sits: Vec<_> = (0..15 * 14).map(|_| solver.variable(meter).unwrap()).collect();
        for pigeon in sits.chunks(14) {
            solver.at_least_one(pigeon.iter().copied(), meter).unwrap();
        }
        for hole in 0..14 {
            solver.at_most_one(sits[hole..].iter().step_by(14).copied().collect(), meter).unwrap();
        }
        assert_eq!(solver.solve(1, meter), Ok(None));
        solver.solve(u64::MAX, &mut budget(first.clone()).meter()).unwrap_err()
    }

    #[rstest]
    #[case(Stop::Time)]
    #[case(Stop::Memory)]
    #[case(Stop::Cancelled)]
    fn a_turn_ends_at_any_limit(#[case] limit: Stop) {
        let cancel = Cancel::new();
        cancel.raise();
        let memory = if limit == Stop::Memory { 600 << 10 } else { usize::MAX };
        let stop = stop_of_endless_turn(memory, |budget| match limit {
            Stop::Time => budget.with_time(Duration::from_millis(10)),
            Stop::Cancelled => budget.with_cancel(&cancel),
            _ => budget,
        });
        assert_eq!(stop, limit);
    }
}
