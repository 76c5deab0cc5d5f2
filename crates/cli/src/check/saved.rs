//! A saved answer: a solution to replay, and what is said of it.

use std::collections::BTreeMap;

use super::{Answers, Finding};
use crate::case::Case;
use crate::failure::Failure;
use crate::present::{Claim, Presented, Record, Standing};
use crate::solved::Solved;

pub struct Saved<P: Presented> {
    /// An error if the record holds no claim that can be judged.
    claim: Result<Claim<P::Solution>, String>,
    /// A figure in the record that its own solution contradicts.
    misstatement: Option<String>,
}

/// The records of a JSON file, under their cases' numbers.
pub fn load<P: Presented>(answers: &Answers) -> Result<BTreeMap<u64, Saved<P>>, Failure> {
    let mut saved = BTreeMap::new();
    for record in answers.objects::<Record>(P::NAME)? {
        let claim = claim::<P>(&record);
        let misstatement = match &claim {
            Ok(Claim::Solution(solution)) => misstatement::<P>(&record, solution),
            _ => None,
        };
        if saved.insert(record.case, Saved { claim, misstatement }).is_some() {
            let cause = format!("{} answers case {} twice", answers.name, record.case);
            return Err(Failure::new(cause));
        }
    }
    Ok(saved)
}

fn claim<P: Presented>(record: &Record) -> Result<Claim<P::Solution>, String> {
    let Some(solution) = P::load(record)? else {
        return match (record.status, record.length) {
            (Standing::Unsolvable, None) => Ok(Claim::Unsolvable),
            (Standing::Bounded, None) => {
                Ok(Claim::Bounds { lower: record.lower_bound.unwrap_or(0), upper: None })
            }
            _ => Err("the solution that it speaks of is missing".into()),
        };
    };
    match record.status {
        Standing::Unsolvable => Err("it is called unsolvable, yet has a solution".into()),
        Standing::Optimal | Standing::Bounded => Ok(Claim::Solution(solution)),
    }
}

fn misstatement<P: Presented>(record: &Record, solution: &P::Solution) -> Option<String> {
    let length = P::length(solution);
    let mut truth = Record::default();
    P::save(solution, &mut truth);
    let bound = match record.status {
        Standing::Optimal => Some(length),
        Standing::Bounded | Standing::Unsolvable => record.lower_bound.min(Some(length)),
    };
    let figures = [
        ("length", record.length, Some(length)),
        ("lower_bound", record.lower_bound, bound),
        ("sum_of_costs", record.sum_of_costs, truth.sum_of_costs),
    ];
    figures.into_iter().find_map(|(field, said, real)| {
        let (said, real) = (said?, real?);
        (said != real).then(|| format!("its `{field}` is {said}, but its solution gives {real}"))
    })
}

impl<P: Presented> Saved<P> {
    pub fn solution(solution: P::Solution) -> Self {
        Self { claim: Ok(Claim::Solution(solution)), misstatement: None }
    }

    /// Holds the answer against the rules alone.
    pub fn replay(&self, case: &Case<P>) -> Finding {
        let finding = match &self.claim {
            Ok(claim) => Finding::replay::<P>(&case.instance, claim),
            Err(flaw) => Finding::invalid(flaw),
        };
        match (finding, &self.misstatement) {
            (Finding::Replayed, Some(misstatement)) => Finding::invalid(misstatement),
            (finding, _) => finding,
        }
    }

    /// Holds the answer against ours, unless its [`replay`](Self::replay) has found it wrong.
    pub fn judge(&self, replayed: Finding, solved: &Solved<P>) -> Finding {
        match (replayed, &self.claim) {
            (Finding::Replayed | Finding::NothingToReplay, Ok(claim)) => {
                Finding::compare(solved, claim)
            }
            (finding, _) => finding,
        }
    }
}
