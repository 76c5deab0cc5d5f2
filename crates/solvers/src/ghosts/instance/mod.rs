//! A map with agents on it, valid by construction.

mod ends;
mod floor;
mod roadmap;
mod rules;

use std::sync::{Arc, LazyLock};

use grid_core::{Grid, Legend, Position};

pub(super) use self::ends::{End, Misplaced, WATER};
pub(super) use self::floor::Floor;
pub use self::roadmap::Roadmap;
pub(super) use self::roadmap::RoadmapDraft;
pub use self::rules::Rules;
use super::certificate::{EXITS, Square};
use crate::Invalid;

/// The most agents that a message lists by name.
const NAMED: usize = 8;

/// A map, and for each agent a start and a goal.
///
/// There is at least one agent. Starts are open and distinct, and so are goals unless agents
/// disappear there; a start may be a goal. The map is a grid or a [`Roadmap`], and cloning shares
/// it. Instances are equal if their maps, agents, objective and rules are.
#[derive(Clone, Debug)]
pub struct Instance {
    floor: Floor,
    starts: Vec<Position>,
    goals: Vec<Position>,
    objective: Objective,
    rules: Rules,
    lettered: bool,
    wants_certificate: bool,
    wants_polish: bool,
}

/// What a plan costs, given the times at which its agents reach their goals for good.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objective {
    /// The latest of those times.
    #[default]
    Makespan,
    /// Their sum.
    SumOfCosts,
}

impl Objective {
    pub(super) fn of(self, arrivals: impl Iterator<Item = u64>) -> u64 {
        match self {
            Self::Makespan => arrivals.max().unwrap_or(0),
            Self::SumOfCosts => arrivals.sum(),
        }
    }
}

impl Instance {
    /// The most agents in an instance.
    pub const MAX_AGENTS: usize = 10_000;

    /// An instance with an agent for each pair of a start and a goal, under the default rules.
    pub fn new(
        grid: impl Into<Arc<Grid>>,
        agents: impl IntoIterator<Item = (Position, Position)>,
    ) -> Result<Self, Invalid> {
        Self::on_grid(grid, agents, Rules::DEFAULT)
    }

    /// The same under these `rules`, which decide whether agents may share a goal.
    pub fn on_grid(
        grid: impl Into<Arc<Grid>>,
        agents: impl IntoIterator<Item = (Position, Position)>,
        rules: Rules,
    ) -> Result<Self, Invalid> {
        Self::on_floor(Floor::of(grid.into()), agents.into_iter().map(Ok), rules)
    }

    /// The same on a [`Roadmap`], with the starts and the goals by name.
    pub fn on_roadmap(
        roadmap: impl Into<Arc<Roadmap>>,
        agents: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
        rules: Rules,
    ) -> Result<Self, Invalid> {
        let roadmap = roadmap.into();
        let ends = agents
            .into_iter()
            .map(|(from, to)| Ok((roadmap.find(from.as_ref())?, roadmap.find(to.as_ref())?)));
        Self::on_floor(Floor::Roadmap(Arc::clone(&roadmap)), ends, rules)
    }

    fn on_floor(
        floor: Floor,
        agents: impl Iterator<Item = Result<(Position, Position), Invalid>>,
        rules: Rules,
    ) -> Result<Self, Invalid> {
        let agents: Vec<_> = agents.take(Self::MAX_AGENTS + 1).collect::<Result<_, _>>()?;
        if !(1..=Self::MAX_AGENTS).contains(&agents.len()) {
            let most = Self::MAX_AGENTS;
            return Err(Invalid::new(format!("there must be from 1 to {most} agents")));
        }
        Self::place(floor, &agents, rules).map_err(|wrong| Invalid::new(wrong.cause))?.offered()
    }

    /// For a caller that has checked the number of agents, and that the `rules` are offered.
    pub(super) fn place(
        floor: Floor,
        agents: &[(Position, Position)],
        rules: Rules,
    ) -> Result<Self, Misplaced> {
        ends::check(&floor, agents.iter().copied(), rules)?;
        let (starts, goals) = agents.iter().copied().unzip();
        let (objective, lettered, wants_certificate) = Default::default();
        Ok(Self {
            floor,
            starts,
            goals,
            objective,
            rules,
            lettered,
            wants_certificate,
            wants_polish: true,
        })
    }

    /// Names the agents by letter, as a drawn map does. There must be at most 26.
    pub(super) fn lettered(self) -> Self {
        Self { lettered: true, ..self }
    }

    /// The same map and agents, with this to minimise. Anonymous agents must keep the makespan.
    ///
    /// ```
    /// use solvers::ghosts::{Ghosts, Grid, Instance, Legend, Objective, Position};
    /// use solvers::{Budget, Problem};
    ///
    /// let hall = Grid::parse("##.##\n.....", &Legend::new("#", "."))?;
    /// let (west, east) = (Position::new(0, 1), Position::new(4, 1));
    /// let instance = Instance::new(hall, [(west, east), (east, west)])?;
    /// let instance = instance.with_objective(Objective::SumOfCosts)?;
    /// let budget = Budget::unlimited().with_tolerance(0.5);
    /// let outcome = Ghosts::default().solve(&instance, &budget);
    /// assert!((11..=12).contains(&Ghosts::cost(&instance, outcome.best().unwrap())));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_objective(self, objective: Objective) -> Result<Self, Invalid> {
        Self { objective, ..self }.offered()
    }

    /// The same map and agents, under these rules. Anonymous agents must be allowed to follow and
    /// must not disappear, and their objective must be the makespan.
    pub fn with_rules(self, rules: Rules) -> Result<Self, Invalid> {
        if self.rules.disappears_at_goal() {
            let agents = self.starts.iter().copied().zip(self.goals.iter().copied());
            ends::check(&self.floor, agents, rules).map_err(|wrong| Invalid::new(wrong.cause))?;
        }
        Self { rules, ..self }.offered()
    }

    /// The same problem, whose outcome is to have a [`Certificate`](super::Certificate), or not.
    pub fn with_certificate(self, wants_certificate: bool) -> Self {
        Self { wants_certificate, ..self }
    }

    /// Whether its outcome is to have a certificate.
    pub fn wants_certificate(&self) -> bool {
        self.wants_certificate
    }

    /// The same problem, whose plan is to lose its needless moves and waits, as it does by default.
    /// If only the cost is wanted, `false` saves time.
    pub fn with_polish(self, wants_polish: bool) -> Self {
        Self { wants_polish, ..self }
    }

    pub(super) fn wants_polish(&self) -> bool {
        self.wants_polish
    }

    /// Anonymous agents are solved as a flow, which can hold none of these.
    fn offered(self) -> Result<Self, Invalid> {
        let only = match (self.rules.is_anonymous(), self.objective) {
            (true, _) if !self.rules.allows_following() => "where they may follow one another",
            (true, _) if self.rules.disappears_at_goal() => "where they stay on their goals",
            (true, Objective::SumOfCosts) => "for the makespan",
            _ => return Ok(self),
        };
        Err(Invalid::new(format!("anonymous agents are solved only {only}")))
    }

    /// The same map and agents, with the objective and the rules of `other`.
    pub(super) fn with_settings_of(self, other: &Self) -> Self {
        Self { objective: other.objective, rules: other.rules, ..self }
    }

    /// What a plan may do.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// What is minimised.
    pub fn objective(&self) -> Objective {
        self.objective
    }

    /// The map, in which cells that were shut are walls. Its characters do not matter. On a
    /// [roadmap](Self::roadmap) it is one square of wall.
    pub fn grid(&self) -> &Grid {
        static WALL: LazyLock<Grid> =
            LazyLock::new(|| Grid::parse("#", &Legend::new("#", ".")).expect("it is a map"));
        if let Floor::Grid(grid) = &self.floor { grid } else { &WALL }
    }

    /// The roadmap, unless the map is a grid.
    pub fn roadmap(&self) -> Option<&Arc<Roadmap>> {
        if let Floor::Roadmap(roadmap) = &self.floor { Some(roadmap) } else { None }
    }

    pub(super) fn floor(&self) -> &Floor {
        &self.floor
    }

    /// The number of agents.
    pub fn agent_count(&self) -> usize {
        self.starts.len()
    }

    /// Where each agent starts.
    pub fn starts(&self) -> &[Position] {
        &self.starts
    }

    /// Where each agent must end. Anonymous agents may end on these in any order.
    pub fn goals(&self) -> &[Position] {
        &self.goals
    }

    /// An agent's letter if the map was drawn with letters, and otherwise its number, from 0.
    pub fn label(&self, agent: usize) -> String {
        match ('a'..='z').nth(agent) {
            Some(letter) if self.lettered => letter.to_string(),
            _ => agent.to_string(),
        }
    }

    /// What its agents are called: `ghost` if the map was drawn with letters, and otherwise `agent`.
    pub fn noun(&self) -> &'static str {
        if self.lettered { "ghost" } else { "agent" }
    }

    /// What a message calls an agent: `ghost a`, or `agent 0`.
    pub(super) fn name(&self, agent: usize) -> String {
        format!("{} {}", self.noun(), self.label(agent))
    }

    /// What a message calls some agents: `ghost a and ghost c`, or `20 agents`.
    pub(super) fn names(&self, agents: &[usize]) -> String {
        let mut agents = agents.to_vec();
        agents.sort_unstable();
        let names = |some: &[usize]| some.iter().map(|&agent| self.name(agent)).collect::<Vec<_>>();
        match agents[..] {
            _ if agents.len() > NAMED => {
                let all = if agents.len() == self.agent_count() { "all " } else { "" };
                format!("{all}{} {}s", agents.len(), self.noun())
            }
            [ref first @ .., last] if !first.is_empty() => {
                format!("{} and {}", names(first).join(", "), self.name(last))
            }
            _ => names(&agents).concat(),
        }
    }

    /// What a certificate calls a cell, or an agent's exit.
    pub(super) fn square(&self, cell: u32) -> Square {
        if let Some(agent) = cell.checked_sub(self.floor.cell_count() as u32) {
            return [agent, EXITS];
        }
        let Position { x, y } = self.floor.position(cell);
        [x, y]
    }

    /// Each agent's start and goal, as cells.
    pub(super) fn cells(&self) -> impl ExactSizeIterator<Item = (u32, u32)> {
        let cell = |&position| self.floor.cell(position).expect("starts and goals are open");
        self.starts.iter().map(cell).zip(self.goals.iter().map(cell))
    }

    /// An agent that disappears is modelled by one more step, to an *exit* of its own. This is what
    /// those steps add to the cost of so many `agents`.
    pub(super) fn exit_cost(&self, agents: usize) -> u64 {
        let step = u64::from(self.rules.disappears_at_goal());
        self.objective.of(std::iter::repeat_n(step, agents))
    }
}

impl PartialEq for Instance {
    fn eq(&self, other: &Self) -> bool {
        (&self.starts, &self.goals, self.objective, self.rules, &self.floor)
            == (&other.starts, &other.goals, other.objective, other.rules, &other.floor)
    }
}

impl Eq for Instance {}
