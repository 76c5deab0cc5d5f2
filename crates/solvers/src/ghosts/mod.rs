//! The fewest simultaneous steps that bring agents to their goals.
//!
//! In one step every agent waits or moves to a side neighbour. No two may share a cell or exchange
//! cells; one may follow another, and a ring of them may rotate. An agent may leave its goal and
//! return. This is multi-agent path finding, with the makespan as the cost unless the
//! [`Objective`] is the sum of costs. [`Rules`] can forbid following, let any agent take any
//! goal, or let agents disappear at theirs. A [`Roadmap`] can stand in for the grid.
//!
//! ```
//! use solvers::ghosts::{Ghosts, Grid, Instance, Legend, Objective, Position};
//! use solvers::{Budget, Problem};
//!
//! let hall = Grid::parse("##.##\n.....", &Legend::new("#", "."))?;
//! let (west, east) = (Position::new(0, 1), Position::new(4, 1));
//! let instance = Instance::new(hall, [(west, east), (east, west)])?;
//! let outcome = Ghosts::default().solve(&instance, &Budget::unlimited());
//! assert_eq!(outcome.optimal().map(Ghosts::length), Some(6));
//!
//! let instance = instance.with_objective(Objective::SumOfCosts)?;
//! let outcome = Ghosts::default().solve(&instance, &Budget::unlimited());
//! assert_eq!(outcome.optimal().map(|plan| Ghosts::cost(&instance, plan)), Some(11));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bounds;
mod cases;
mod certificate;
mod check;
mod formats;
mod instance;
mod method;
mod methods;
mod model;
mod schedule;
mod search;
mod sentence;
mod solution;
mod solve;
#[cfg(test)]
mod tests;
mod verify;
mod witness;
mod work;

use state_space::Budget;

use crate::input::Result;
use crate::problem::sealed::Sealed;
use crate::{Invalid, Problem, Solved};
pub use certificate::Certificate;
pub use check::{Certified, CheckError};
pub use formats::plans::{PlanFormat, WrittenPlan};
pub use formats::scenario::Scenario;
pub use formats::yaml::YamlScenario;
pub use grid_core::{Grid, Legend, ParseError, Position};
pub use instance::{Instance, Objective, Roadmap, Rules};
use method::{Method, Prospect};
pub use solution::Solution;
pub use verify::Breach;
pub use witness::Reason;

crate::technique::techniques! {
    // The rows of the schedule.
    Lacam = "lacam",
    Reruns = "reruns",
    NegotiationAtBound = "negotiation-at-bound",
    NegotiationFromPlan = "negotiation-from-plan",
    Convoys = "convoys",
    Separators = "separators",
    Prioritised = "prioritised",
    JointSearch = "joint-search",
    Bottlenecks = "bottlenecks",
    Sat = "sat",
    Lns = "lns",
    BranchAndPrice = "branch-and-price",
    FirstPlan = "first-plan",
    // Their special cases.
    Opening = "opening",
    SmallMaps = "small-maps",
    Batches = "batches",
    Trio = "trio",
    BitBoards = "bit-boards",
    PairTables = "pair-tables",
    Detours = "detours",
    Slots = "slots",
    Corridors = "corridors",
    Components = "components",
    SpaceTimeAStar = "space-time-a-star",
    Restarts = "restarts",
    Lanes = "lanes",
    Swaps = "swaps",
    LacamRestarts = "lacam-restarts",
    Hurrying = "hurrying",
    Wandering = "wandering",
    Annealing = "annealing",
    GoalCuts = "goal-cuts",
    TubeCuts = "tube-cuts",
    StrongBranching = "strong-branching",
    Dives = "dives",
    Avoidance = "avoidance-table",
    Refinement = "refinement",
    Polish = "polish",
}

type Findings = crate::Findings<Solution, Reason>;

/// The solver for multi-agent path finding. Use it through [`Problem`].
#[derive(derive_more::Debug, Default)]
pub struct Ghosts {
    #[debug(skip)]
    joint: search::joint::Joint,
}

impl Sealed for Ghosts {}

impl Problem for Ghosts {
    type Instance = Instance;
    type Solution = Solution;
    type Reason = Reason;

    const NAME: &'static str = "ghosts";
    const JUDGE_CASES: u64 = 10;
    const JUDGE_SIZE: u64 = 16;
    const TECHNIQUES: &'static [&'static str] = Technique::NAMES;

    fn read_strictly(file: &[u8]) -> Result<Vec<Instance>> {
        formats::strict::read(&String::from_utf8_lossy(file))
    }

    fn solve(&mut self, instance: &Instance, budget: &Budget) -> Solved<Self> {
        solve::solve(&mut self.joint, instance, &budget.started()).conclude::<Self>(instance)
    }

    fn solve_by_textbook(instance: &Instance, budget: &Budget) -> Result<Solved<Self>, Invalid> {
        Ok(methods::textbook::solve(instance, &budget.started())?
            .by("textbook")
            .conclude::<Self>(instance))
    }

    fn length(solution: &Solution) -> u64 {
        solution.steps()
    }

    fn cost(instance: &Instance, solution: &Solution) -> u64 {
        match instance.objective() {
            Objective::Makespan => solution.makespan(),
            Objective::SumOfCosts => solution.sum_of_costs(),
        }
    }

    fn verify(instance: &Instance, solution: &Solution) -> Result<(), Invalid> {
        verify::verify(instance, solution)
    }

    fn generate(seed: u64, index: u64, size: u64) -> Result<Instance, Invalid> {
        cases::generate::generate(seed, index, size)
    }

    fn generate_hard(seed: u64, index: u64, size: u64) -> Result<Instance, Invalid> {
        cases::generate::generate_hard(seed, index, size)
    }

    fn shrink(instance: &Instance) -> impl Iterator<Item = Instance> {
        cases::shrink::shrink(instance)
    }
}
