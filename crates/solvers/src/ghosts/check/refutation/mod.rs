//! A refutation by unit propagation. The checker writes clauses that any plan which meets the
//! deadline would satisfy. Each clause of the certificate must follow from those before it, and in
//! the end they must contradict each other.

mod delays;
mod formula;
mod propagation;

use state_space::Meter;

use self::propagation::Clauses;
use super::map::Map;
use super::{Result, require};

/// With a `bound`, the plan also has a sum of costs below that.
pub fn check(
    map: &Map,
    deadline: u32,
    agents: &[usize],
    bound: Option<u64>,
    learnt: &[Vec<i32>],
    meter: &mut Meter,
) -> Result {
    map.check_agents(agents.iter().copied())?;
    require!(!agents.is_empty(), "no agent is named");
    require!(deadline < 1 << 30, "the deadline is past all that variables can number");
    let mut clauses = Clauses::new(meter.budget())?;
    let visits = formula::write(map, deadline, agents, &mut clauses, meter)?;
    if let Some(bound) = bound {
        delays::write(map, deadline, agents, bound, &visits, &mut clauses, meter)?;
    }
    for (number, clause) in learnt.iter().enumerate() {
        let is_known = clause.iter().all(|&literal| clauses.knows(literal));
        require!(is_known, "clause {number} has a variable that the formula lacks");
        require!(clauses.imply(clause, meter)?, "clause {number} does not follow");
        clauses.add(clause.iter().copied(), meter)?;
    }
    require!(clauses.imply(&[], meter)?, "the clauses end in no contradiction");
    Ok(())
}
