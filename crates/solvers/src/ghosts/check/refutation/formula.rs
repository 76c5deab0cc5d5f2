//! The clauses of a plan. A plan satisfies them if each variable is true just when what it stands
//! for happens. Their numbering is a part of the format.

use state_space::{BudgetedVec, Meter};

use super::propagation::{Clauses, Literal};
use crate::ghosts::check::Result;
use crate::ghosts::check::map::{Cell, Map, Way};

/// A time, a cell and an agent that can be there then and still arrive. Its variable says that it is.
pub type Visit = (u32, Cell, usize);

/// It gives the visits, in the order of their variables.
pub fn write(
    map: &Map,
    deadline: u32,
    agents: &[usize],
    clauses: &mut Clauses,
    meter: &mut Meter,
) -> Result<BudgetedVec<Visit>> {
    let mut visits: BudgetedVec<Visit> = BudgetedVec::new(meter.budget());
    for &agent in agents {
        let (out, back) = (
            map.flood(Way::Forward, map.starts[agent], &[], meter)?,
            map.flood_goal(agent, meter)?,
        );
        if back.to(map.starts[agent]) > deadline {
            *clauses = Clauses::new(meter.budget())?;
            return clauses.add([], meter).map(|()| BudgetedVec::new(meter.budget()));
        }
        for cell in (0..map.cell_count() as Cell).filter(|&cell| back.to(cell) <= deadline) {
            for time in out.to(cell)..=deadline - back.to(cell) {
                meter.spend(1)?;
                visits.push((time, cell, agent))?;
                clauses.variable()?;
            }
        }
    }
    visits.sort_unstable();
    let mut formula = Formula { map, visits: &visits, clauses };
    for time in 0..=deadline {
        formula.link_paths(time, deadline, meter)?;
        formula.forbid_sharing(time, meter)?;
        formula.forbid_exchanges(time, meter)?;
    }
    Ok(visits)
}

struct Formula<'a> {
    map: &'a Map<'a>,
    /// In rising order, which is that of their variables from 1 on.
    visits: &'a [Visit],
    clauses: &'a mut Clauses,
}

impl<'a> Formula<'a> {
    /// The visits of so many `times` from `first` on, with their variables.
    fn during(&self, first: u32, times: u32) -> impl Iterator<Item = (Visit, Literal)> + use<'a> {
        let start = self.visits.partition_point(|visit| visit.0 < first);
        let numbered = self.visits[start..].iter().copied().zip(start as Literal + 1..);
        numbered.take_while(move |(visit, _)| visit.0 - first < times)
    }

    /// The same agent's visits a step after this one, or before it.
    fn around(
        &self,
        (now, cell, agent): Visit,
        time: u32,
    ) -> impl Iterator<Item = (Cell, Literal)> + use<'a> {
        let Self { map, visits, .. } = *self;
        let beside = if time > now { map.moves(cell) } else { map.origins(cell) };
        beside.iter().filter_map(move |&next| {
            Some((next, visits.binary_search(&(time, next, agent)).ok()? as Literal + 1))
        })
    }

    /// Every agent starts and arrives, and wherever it is it has come from a cell and goes to one.
    fn link_paths(&mut self, time: u32, deadline: u32, meter: &mut Meter) -> Result {
        for (visit, here) in self.during(time, 1) {
            for other in [time.checked_sub(1), (time < deadline).then(|| time + 1)] {
                match other.map(|other| self.around(visit, other)) {
                    Some(ways) => self.clauses.add(ways.map(|way| way.1).chain([-here]), meter)?,
                    None => self.clauses.add([here], meter)?,
                }
            }
        }
        Ok(())
    }

    /// At most one agent is on a cell within the headway that begins at `time`.
    fn forbid_sharing(&mut self, time: u32, meter: &mut Meter) -> Result {
        let visits = self.during(time, self.map.headway);
        let visits = visits.map(|((_, cell, agent), variable)| (cell, agent, variable));
        let mut visits = BudgetedVec::collect(meter.budget(), visits)?;
        visits.sort_unstable();
        for on_cell in visits.chunk_by(|one, other| one.0 == other.0) {
            let mut visitors = Vec::new();
            for own in on_cell.chunk_by(|one, other| one.1 == other.1) {
                // A new variable stands for either of an agent's two visits.
                let either = if own.len() == 1 { own[0].2 } else { self.clauses.variable()? };
                for &(.., visit) in own.iter().filter(|_| own.len() > 1) {
                    self.clauses.add([-visit, either], meter)?;
                }
                visitors.push(either);
            }
            // While they are many, a new variable stands for any of the last six.
            while visitors.len() > 8 {
                let any = self.clauses.variable()?;
                let mut group = visitors.split_off(visitors.len() - 6);
                group.push(-any);
                self.at_most_one(&group, meter)?;
                visitors.push(any);
            }
            self.at_most_one(&visitors, meter)?;
        }
        Ok(())
    }

    fn at_most_one(&mut self, literals: &[Literal], meter: &mut Meter) -> Result {
        for (index, &one) in literals.iter().enumerate() {
            literals[..index]
                .iter()
                .try_for_each(|&other| self.clauses.add([-one, -other], meter))?;
        }
        Ok(())
    }

    /// An edge is crossed one way only in the step from `time`. A new variable stands for a
    /// crossing towards the later cell. Without following, the headway sees to this.
    fn forbid_exchanges(&mut self, time: u32, meter: &mut Meter) -> Result {
        let mut crossings = BudgetedVec::new(meter.budget());
        for ((_, from, agent), before) in self.during(time, u32::from(self.map.headway == 1)) {
            for (to, after) in
                self.around((time, from, agent), time + 1).filter(|way| way.0 != from)
            {
                crossings.push(([from.min(to), from.max(to)], from < to, before, after))?;
            }
        }
        crossings.sort_unstable();
        for on_edge in crossings.chunk_by(|one, other| one.0 == other.0) {
            if on_edge[0].1 != on_edge[on_edge.len() - 1].1 {
                let rising = self.clauses.variable()?;
                for &(_, rises, before, after) in on_edge {
                    self.clauses
                        .add([-before, -after, if rises { rising } else { -rising }], meter)?;
                }
            }
        }
        Ok(())
    }
}
