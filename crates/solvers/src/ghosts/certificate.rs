//! A certificate: the witness of a lower bound, or of there being no plan, as data.
//!
//! `docs/certificates.md` defines the format. Saved certificates must always load.

use serde::{Deserialize, Serialize};

/// A column and a row, or the number of a roadmap's vertex and 0.
pub type Square = [u32; 2];

/// The row of the exits of agents that disappear. The column is the agent.
pub const EXITS: u32 = u32::MAX;

/// Why no plan costs less than some bound, or why there is none, in a form that
/// [`check`](Self::check) confirms without trusting the solver. With serde it is the `certificate`
/// of the command's records.
///
/// ```
/// use solvers::ghosts::{Certificate, Certified, Ghosts, Grid, Instance, Legend, Position};
/// use solvers::{Budget, Problem};
///
/// let hall = Grid::parse("##.##\n.....", &Legend::new("#", "."))?;
/// let (west, east) = (Position::new(0, 1), Position::new(4, 1));
/// let instance = Instance::new(hall, [(west, east), (east, west)])?.with_certificate(true);
/// let outcome = Ghosts::default().solve(&instance, &Budget::unlimited());
/// let certificate = Certificate::of(&outcome).unwrap();
/// assert_eq!(certificate.check(&instance, &Budget::unlimited())?, Certified::Bound(6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Certificate {
    pub(super) version: u32,
    pub(super) argument: Argument,
}

impl Certificate {
    /// The version of the format that is written, and the latest that can be checked.
    pub const VERSION: u32 = 1;
}

/// But for `Delays`, one with a `deadline` says that no plan has all agents on their goals by then.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Argument {
    /// The pairs of a time and a cell in `cut`, and the goals that the agents can reach round
    /// those, are fewer than the agents. With no deadline, there is no plan.
    Flow {
        #[serde(deserialize_with = "Option::deserialize")]
        deadline: Option<u32>,
        agents: Vec<usize>,
        cut: Vec<(u32, Square)>,
    },
    /// Each of the agents must pass one of the cells, which have too few turns for them.
    Door { deadline: u32, agents: Vec<usize>, cells: Vec<Square> },
    /// No timetable gets everybody through the corridor that `mouth` leads into by `inside`.
    Corridor { deadline: u32, mouth: Square, inside: Square },
    /// The agents would have to change their order where there is no junction.
    Order { agents: Vec<usize> },
    /// Groups that share no agent, each searched alone.
    Search { groups: Vec<Group> },
    /// Clauses that follow one by one from those of a plan for the agents, up to a contradiction.
    Refutation { deadline: u32, agents: Vec<usize>, clauses: Vec<Vec<i32>> },
    /// The same, where the agents' delays also add up to a sum of costs below `bound`.
    Delays { bound: u64, deadline: u32, agents: Vec<usize>, clauses: Vec<Vec<i32>> },
    /// In every case, tolls on `rows` show a sum of costs of at least `bound`.
    Tolls { bound: u64, rows: Vec<Row>, cases: Vec<Case> },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    pub agents: Vec<usize>,
    /// No plan for them costs less. `None` if they have no plan.
    #[serde(deserialize_with = "Option::deserialize")]
    pub bound: Option<u64>,
}

/// The price of one step of time, beside tolls.
pub const STEP_PRICE: u64 = 4096;

/// A cell of a tube, with the first and the last time at which it is in it.
pub type Stay = (Square, u32, u32);

/// Events of which any plan has at most one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Row {
    /// An agent ends the step from this time on the cell or, without following, begins it there.
    Cell(u32, Square),
    /// An agent crosses between the cells, either way, in the step from this time.
    Edge(u32, Square, Square),
    /// `owner` has arrived for good by `time`; `passer` is on that goal then or later.
    Goal { owner: usize, passer: usize, time: u32 },
    /// An agent keeps to its stays from the earliest time of them all, up to one that it cannot
    /// reach while the other keeps to its own.
    Tubes { agents: [usize; 2], stays: [Vec<Stay>; 2] },
}

/// A node of the tree of cases. A question is followed by all the cases for no, and then for yes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Case {
    /// Has the agent arrived for good by this time?
    ArrivesBy(usize, u32),
    /// Is the agent on this cell at this time?
    IsOn(usize, u32, Square),
    /// Rows by number with their tolls, and agents with the least that their paths then cost.
    Leaf { tolls: Vec<(u32, u32)>, prices: Vec<(usize, u64)> },
}
