//! A saved answer: a solution to replay, and what is said of it.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::answers::Answers;
use super::finding::Finding;
use crate::case::{Claim, Presented};
use crate::io::Failure;
use crate::report::Standing;

pub enum Saved<P: Presented> {
    /// A record of `--json`.
    Record(Statement, P::Fields),
    /// Another program's file, which makes a solution for an instance, or says why it cannot.
    Foreign(Box<Reader<P::Instance, P::Solution>>),
}

type Reader<I, S> = dyn Fn(&I) -> Result<S, Finding> + Sync;

/// The fields that every problem's records have.
#[derive(Deserialize)]
pub struct Statement {
    case: u64,
    status: Standing,
    length: Option<u64>,
    lower_bound: Option<u64>,
}

/// The records of a JSON file, under their cases' numbers.
pub fn load<P: Presented>(answers: &Answers) -> Result<BTreeMap<u64, Saved<P>>, Failure> {
    let mut saved = BTreeMap::new();
    let statements: Vec<Statement> = answers.objects(P::NAME)?;
    for (statement, fields) in statements.into_iter().zip(answers.parse()?) {
        let case = statement.case;
        if saved.insert(case, Saved::Record(statement, fields)).is_some() {
            return Err(Failure::new(format!("{} answers case {case} twice", answers.name)));
        }
    }
    Ok(saved)
}

impl<P: Presented> Saved<P> {
    /// What it claims, by the rules or not.
    pub fn read(&self, instance: &P::Instance) -> Result<Claim<P::Solution>, Finding> {
        match self {
            Self::Record(statement, fields) => {
                let solution =
                    P::load(instance, fields, statement.length).map_err(Finding::invalid)?;
                statement.claim(solution).map_err(Finding::invalid)
            }
            Self::Foreign(read) => read(instance).map(Claim::Solution),
        }
    }

    /// What it claims, once that is seen to keep the rules.
    pub fn replay(&self, instance: &P::Instance) -> Result<Claim<P::Solution>, Finding> {
        let claim = self.read(instance)?;
        if let Some(solution) = claim.solution() {
            P::verify(instance, solution).map_err(Finding::invalid)?;
            if let Self::Record(statement, fields) = self {
                statement.confirm::<P>(fields, instance, solution).map_err(Finding::invalid)?;
            }
        }
        Ok(claim)
    }
}

impl Statement {
    fn claim<S>(&self, solution: Option<S>) -> Result<Claim<S>, &'static str> {
        match (self.status, solution, self.length) {
            (Standing::Unsolvable, Some(_), _) => {
                Err("it is called unsolvable, yet has a solution")
            }
            (_, Some(solution), _) => Ok(Claim::Solution(solution)),
            (Standing::Unsolvable, None, None) => Ok(Claim::Unsolvable),
            (Standing::Bounded, None, None) => {
                Ok(Claim::Bounds { lower: self.lower_bound.unwrap_or(0), upper: None })
            }
            (_, None, _) => Err("the solution that it speaks of is missing"),
        }
    }

    /// Names a figure in the record that its own solution contradicts.
    fn confirm<P: Presented>(
        &self,
        fields: &P::Fields,
        instance: &P::Instance,
        solution: &P::Solution,
    ) -> Result<(), String> {
        let cost = Some(P::cost(instance, solution));
        let bound =
            if self.status == Standing::Optimal { cost } else { self.lower_bound.min(cost) };
        let said = [("length", self.length), ("lower_bound", self.lower_bound)];
        let said = said.into_iter().chain(P::figures(fields));
        let own = P::figures(&P::summary(instance, Some(solution)));
        let real = [Some(P::length(solution)), bound].into_iter();
        for ((field, said), real) in said.zip(real.chain(own.into_iter().map(|(_, real)| real))) {
            if let Some((said, real)) = said.zip(real).filter(|(said, real)| said != real) {
                return Err(format!("its `{field}` is {said}, but its solution gives {real}"));
            }
        }
        Ok(())
    }
}
