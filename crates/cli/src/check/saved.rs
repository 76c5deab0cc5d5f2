//! A saved answer: a solution to replay, and what is said of it.

use std::collections::BTreeMap;

use super::{Answers, Finding};
use crate::answer::Solved;
use crate::case::Case;
use crate::failure::Failure;
use crate::present::{Claim, Presented, Record, Standing};

pub struct Saved<P: Presented> {
    /// `None` for bounds alone; an error if the record holds no claim that can be judged.
    claim: Result<Option<Claim<P::Solution>>, String>,
    /// A figure in the record that its own solution contradicts.
    misstatement: Option<String>,
    lower_bound: Option<u64>,
}

/// The records of a JSON file, under their cases' numbers.
pub fn load<P: Presented>(answers: &Answers) -> Result<BTreeMap<u64, Saved<P>>, Failure> {
    let mut saved = BTreeMap::new();
    for record in answers.objects::<Record>(P::NAME)? {
        let claim = claim::<P>(&record);
        let misstatement = match &claim {
            Ok(Some(Claim::Solution(solution))) => misstatement::<P>(&record, solution),
            _ => None,
        };
        let answer = Saved { claim, misstatement, lower_bound: record.lower_bound };
        if saved.insert(record.case, answer).is_some() {
            let cause = format!("{} answers case {} twice", answers.name, record.case);
            return Err(Failure::new(cause));
        }
    }
    Ok(saved)
}

fn claim<P: Presented>(record: &Record) -> Result<Option<Claim<P::Solution>>, String> {
    let Some(solution) = P::load(record)? else {
        return match (record.status, record.length) {
            (Standing::Unsolvable, None) => Ok(Some(Claim::Unsolvable)),
            (Standing::Bounded, None) => Ok(None),
            _ => Err("the solution that it speaks of is missing".into()),
        };
    };
    match record.status {
        Standing::Unsolvable => Err("it is called unsolvable, yet has a solution".into()),
        Standing::Optimal | Standing::Bounded => Ok(Some(Claim::Solution(solution))),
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
        Self { claim: Ok(Some(Claim::Solution(solution))), misstatement: None, lower_bound: None }
    }

    /// Holds the answer against the rules alone.
    pub fn replay(&self, case: &Case<P>) -> Finding {
        let finding = match &self.claim {
            Ok(Some(claim)) => Finding::replay::<P>(&case.instance, claim),
            Ok(None) => Finding::NothingToReplay,
            Err(flaw) => Finding::invalid(flaw),
        };
        match (finding, &self.misstatement) {
            (Finding::Replayed, Some(misstatement)) => Finding::invalid(misstatement),
            (finding, _) => finding,
        }
    }

    /// Holds an answer that passed [`replay`](Self::replay) against ours.
    pub fn judge(&self, solved: &Solved<P>) -> Finding {
        match (&self.claim, self.lower_bound, solved.outcome.best().map(P::length)) {
            (Ok(Some(claim)), ..) => Finding::compare(solved, claim),
            (_, Some(bound), Some(ours)) if ours < bound => {
                Finding::Wrong(format!("its lower bound is {bound}, but ours has only {ours}"))
            }
            _ => Finding::Unconfirmed("it holds a bound, and no solution to confirm".into()),
        }
    }
}
