//! The options of `fewest ghosts`.

use std::path::PathBuf;

use clap::Args;

use super::settings::Settings;
use crate::args::{AnytimeArgs, OUTPUT, SolveArgs, units};

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  fewest gen ghosts --seed 1 --save mazes.in
  fewest ghosts mazes.in
  fewest ghosts mazes.in --case 1 --objective sum-of-costs --within 5%
  fewest ghosts mazes.in --case 2 --show --svg plan.svg --plan plan.txt
  fewest ghosts mazes.in --case 2 --check plan.txt")]
pub struct GhostsArgs {
    /// A judge file [default: standard input]
    #[arg(conflicts_with_all = ["scen", "map", "agents"])]
    pub file: Option<PathBuf>,
    /// Solve a MovingAI scenario
    #[arg(long, value_name = "FILE")]
    pub scen: Option<PathBuf>,
    /// The scenario's map, or the folder that holds it [default: beside the scenario]
    #[arg(long, value_name = "PATH", requires = "scen")]
    pub map: Option<PathBuf>,
    /// Take the scenario's first N agents; 50,100,200 makes three cases [default: all]
    #[arg(long, value_name = "N", requires = "scen", value_delimiter = ',')]
    #[arg(value_parser = units::count)]
    pub agents: Vec<u64>,
    #[command(flatten)]
    pub settings: Settings,
    #[command(flatten)]
    pub solve: SolveArgs,
    #[command(flatten)]
    pub anytime: AnytimeArgs,
    /// Draw the solution of one case, as an animation
    #[arg(long, value_name = "FILE", help_heading = OUTPUT, conflicts_with = "check")]
    pub svg: Option<PathBuf>,
    /// Write the plan of one case, as mapf-visualizer reads it
    #[arg(long, value_name = "FILE", help_heading = OUTPUT, conflicts_with = "check")]
    pub plan: Option<PathBuf>,
}
