//! The options of `fewest ghosts`.

use std::path::PathBuf;

use clap::Args;
use solvers::ghosts::Instance;

use super::settings::{SHARED_GOAL, Settings};
use crate::args::{AnytimeArgs, OUTPUT, Series, SolveArgs, units};

#[derive(Debug, Args)]
#[command(after_help = "\
In a step, each agent moves to a neighbouring cell or waits. No two may share a cell or swap places.
--check also reads plans: those of --plan and --tracker, and other planners' files.

Examples:
  fewest gen ghosts --seed 1 --save mazes.in
  fewest ghosts mazes.in
  fewest ghosts mazes.in --case 1 --objective sum-of-costs --within 5%
  fewest ghosts mazes.in --case 2 --show --svg plan.svg --plan plan.txt
  fewest ghosts mazes.in --case 2 --check plan.txt
  fewest ghosts mazes.in --json --certify > proved.jsonl
  fewest ghosts mazes.in --check proved.jsonl --valid-only")]
pub struct GhostsArgs {
    /// A judge file [default: standard input]
    #[arg(conflicts_with_all = ["scen", "map", "agents"])]
    pub file: Option<PathBuf>,
    /// Solve these files of starts and goals: MovingAI's .scen, or libMultiRobotPlanning's YAML
    /// with a grid or a graph
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with = "strict")]
    pub scen: Vec<PathBuf>,
    /// A .scen file's map, or the folder that holds it [default: beside the scenario]
    #[arg(long, value_name = "PATH", requires = "scen")]
    pub map: Option<PathBuf>,
    /// Take each scenario's first N agents; 50,100,200 or 10..100:10 makes a case of each [default: all]
    #[arg(long, value_name = "N", requires = "scen", value_delimiter = ',')]
    #[arg(value_parser = agent_counts)]
    pub agents: Vec<Series>,
    #[command(flatten)]
    pub settings: Settings,
    #[command(flatten)]
    pub solve: SolveArgs,
    #[command(flatten)]
    pub anytime: AnytimeArgs,
    /// With --json, add a proof of each lower bound, which --check confirms without solving
    #[arg(long, help_heading = OUTPUT, requires = "json")]
    #[arg(conflicts_with_all = ["check", "csv", "show"])]
    pub certify: bool,
    /// Draw the plan of one case, as an animation; with --check, the plan that is checked
    #[arg(long, value_name = "FILE", help_heading = OUTPUT)]
    pub svg: Option<PathBuf>,
    /// Write the plan of one case, as mapf-visualizer reads it; on a graph or with --disappear-at-goal,
    /// as a YAML schedule
    #[arg(long, value_name = "FILE", help_heading = OUTPUT, conflicts_with = "check")]
    pub plan: Option<PathBuf>,
    /// Print the plans as a submission for the MAPF Tracker, a site of best known results, or write
    /// it to FILE; implies --objective sum-of-costs
    #[arg(long, value_name = "FILE", help_heading = OUTPUT, requires = "scen")]
    #[arg(num_args = 0..=1, default_missing_value = "-")]
    #[arg(conflicts_with_all = ["file", "check", "valid_only", "csv", "show", "svg", "plan", "textbook"])]
    pub tracker: Option<PathBuf>,
}

impl GhostsArgs {
    /// The counts that `--agents` gives, one by one.
    pub fn agent_counts(&self) -> Vec<u64> {
        let counts = |&series: &Series| (0..series.count()).map(move |at| series.at(at));
        self.agents.iter().flat_map(counts).collect()
    }

    /// How to let agents share a goal, given the options that would be refused beside it.
    pub fn shared_goal_remedy(&self) -> String {
        let options = [
            (self.settings.anonymous, "--anonymous"),
            (self.solve.textbook, "--textbook"),
            (self.tracker.is_some(), "--tracker"),
        ];
        let refused = options.into_iter().filter_map(|(is_given, name)| is_given.then_some(name));
        match Vec::from_iter(refused).join(" and ") {
            refused if refused.is_empty() => SHARED_GOAL.to_owned(),
            refused => format!("{SHARED_GOAL}, in place of {refused}"),
        }
    }
}

fn agent_counts(text: &str) -> Result<Series, String> {
    Series::parse(text, |end| match units::count(end)? {
        count if count <= Instance::MAX_AGENTS as u64 => Ok(count),
        _ => Err(format!("the limit is {} agents", Instance::MAX_AGENTS)),
    })
}
