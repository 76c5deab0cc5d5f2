//! Every bound is raised with its witness, from which its sentence and its certificate are made.

use derive_more::Display;
use state_space::{Budget, Outcome, Proof, Reservation, Verdict};

use super::certificate::{Argument, Certificate, Group};
use super::model::Bounds;
use super::{Certified, CheckError, Instance, Solution, sentence};

/// The work that a debug build spends on checking one bound. A longer check is left undone.
const DEBUG_WORK: u64 = 1 << 21;

/// That of the bound 0.
static TRIVIAL: Certificate =
    Certificate { version: Certificate::VERSION, argument: Argument::DISTANCES };

/// Why an instance has no solution, in words. The wording may change.
#[derive(Clone, Debug, PartialEq, Eq, Display)]
pub struct Reason(Proof);

impl Reason {
    pub(super) fn new(instance: &Instance, argument: Argument) -> Self {
        Self(Witness::new(instance, Certified::Unsolvable, argument).into())
    }

    /// A complete search for these agents alone found nothing.
    pub(super) fn exhausted(instance: &Instance, agents: &[usize]) -> Self {
        Self::new(instance, Argument::search(agents, None))
    }
}

#[derive(Display)]
#[display("{words}")]
pub struct Witness {
    words: String,
    /// Kept only if the instance asks for it.
    pub certificate: Option<Certificate>,
    memory: Option<Reservation>,
}

impl Witness {
    /// No plan costs less than `lower`. `argument` is told the greatest cost that it must rule out.
    /// Both count the steps to any exits, and the witness does not.
    pub fn of_bound(
        instance: &Instance,
        lower: u64,
        argument: impl FnOnce(u32) -> Argument,
    ) -> Self {
        let real = lower.saturating_sub(instance.exit_cost(instance.agent_count()));
        let argument = match real {
            0 => Argument::DISTANCES,
            _ => argument((lower - 1) as u32).without_exits(instance),
        };
        Self::new(instance, Certified::Bound(real), argument)
    }

    /// A complete search for `agents` alone has ruled out every makespan below `steps`.
    pub fn of_search(instance: &Instance, agents: &[usize], steps: u64) -> Self {
        Self::of_bound(instance, steps, |_| Argument::search(agents, Some(steps)))
    }

    /// A debug build panics if the checker finds that `argument` shows less.
    fn new(instance: &Instance, shows: Certified, argument: Argument) -> Self {
        let words = sentence::of(instance, shows, &argument);
        let certificate = Certificate { version: Certificate::VERSION, argument };
        if cfg!(debug_assertions) {
            match certificate.check(instance, &Budget::unlimited().with_work(DEBUG_WORK)) {
                Ok(confirmed) => assert!(confirmed >= shows, "only {confirmed:?} holds: {words}"),
                Err(CheckError::Stopped(_)) => {}
                Err(cause) => panic!("a false bound: {cause}: {words}"),
            }
        }
        Self {
            words,
            certificate: instance.wants_certificate().then_some(certificate),
            memory: None,
        }
    }

    /// The same, where the method has figures to tell that the argument lacks.
    pub fn worded(self, words: String) -> Self {
        Self { words, ..self }
    }

    /// The same, with the memory that a long argument holds.
    pub fn holding(self, memory: Option<Reservation>) -> Self {
        Self { memory: memory.filter(|_| self.certificate.is_some()), ..self }
    }
}

impl From<Witness> for Proof {
    fn from(witness: Witness) -> Self {
        Self::new(witness)
    }
}

/// Takes note of a [bound](Witness::of_bound). `argument` is called only if that is news.
pub fn raise(
    bounds: &Bounds,
    instance: &Instance,
    lower: u64,
    argument: impl FnOnce(u32) -> Argument,
) {
    bounds.raise(lower, || Witness::of_bound(instance, lower, argument).into());
}

/// The budget from which a method takes the memory for a long argument, or `None` if nobody will
/// look at it. A debug build that only checks it leaves the search's memory as it is in a release.
pub fn budget_for_long_argument(instance: &Instance, budget: &Budget) -> Option<Budget> {
    match instance.wants_certificate() {
        true => Some(budget.clone()),
        false => cfg!(debug_assertions).then(Budget::unlimited),
    }
}

impl Argument {
    /// With no group, every agent counts with its distance in a sum of costs.
    pub(super) const DISTANCES: Self = Self::Search { groups: Vec::new() };

    /// The same, with deadlines and bounds that do not count the steps to any exits.
    fn without_exits(mut self, instance: &Instance) -> Self {
        let step = u32::from(instance.rules().disappears_at_goal());
        let lower =
            |bound: &mut u64, agents| *bound = bound.saturating_sub(instance.exit_cost(agents));
        if let Self::Delays { bound, .. } | Self::Tolls { bound, .. } = &mut self {
            lower(bound, instance.agent_count());
        }
        match &mut self {
            Self::Flow { deadline: Some(deadline), .. }
            | Self::Door { deadline, .. }
            | Self::Corridor { deadline, .. }
            | Self::Refutation { deadline, .. }
            | Self::Delays { deadline, .. } => *deadline -= step,
            Self::Search { groups } => {
                for Group { agents, bound } in groups {
                    bound.iter_mut().for_each(|bound| lower(bound, agents.len()));
                }
            }
            Self::Flow { .. } | Self::Order { .. } | Self::Tolls { .. } => {}
        }
        self
    }

    /// A complete search finds no plan for these agents that costs less than `bound`, or none at all.
    pub(super) fn search(agents: &[usize], bound: Option<u64>) -> Self {
        Self::Search { groups: vec![Group { agents: agents.to_vec(), bound }] }
    }

    /// These agents have too few goals in their reach by the deadline, or ever.
    pub(super) fn out_of_reach(agents: &[usize], deadline: Option<u32>) -> Self {
        Self::Flow { deadline, agents: agents.to_vec(), cut: Vec::new() }
    }
}

impl Certificate {
    /// The certificate of an outcome's lower bound, or of there being no plan. There is one if the
    /// instance was solved [with it](Instance::with_certificate).
    pub fn of(outcome: &Outcome<Solution, Reason>) -> Option<&Self> {
        let proof = match outcome.verdict() {
            Verdict::Unsolvable(reason) => &reason.0,
            Verdict::Optimal(plan) if plan.makespan() == 0 => return Some(&TRIVIAL),
            Verdict::Stopped { lower_bound: 0, .. } => return Some(&TRIVIAL),
            _ => outcome.proof()?,
        };
        proof.witness::<Witness>()?.certificate.as_ref()
    }
}
