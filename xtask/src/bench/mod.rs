//! `cargo xtask bench`: `fewest` on one thread, beside any peers, on the same input in one run.

mod agreement;
mod measure;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::json;
use solvers::Problem;
use solvers::book::Book;
use solvers::ghosts::Ghosts;
use solvers::password::Password;

use crate::cargo::{self, Release};
use crate::{Result, workloads};
use measure::Samples;

const PROBLEMS: [&str; 3] = [Ghosts::NAME, Book::NAME, Password::NAME];
const JUDGE_SIZED: [&str; 6] =
    ["ghosts-judge", "ghosts-mazes", "ghosts-loops", "ghosts-corridors", "book-9", "password"];

#[derive(clap::Args)]
#[command(after_help = format!("Workloads: {}, engine\n
Examples:
  cargo xtask bench
  cargo xtask bench ghosts-judge ghosts-loops --peer ./my-ghosts
  cargo xtask bench cases.in --problem book --peer ./my-book
  cargo xtask bench engine --json", workloads::names()))]
pub struct Args {
    /// Workloads to make from the seed, or judge files; `engine` races the `pathfinding` crate
    /// [default: the six of the judges' size]
    inputs: Vec<String>,
    /// The problem of a file whose name does not start with it
    #[arg(long, value_parser = PROBLEMS)]
    problem: Option<String>,
    /// Another solver's executable, which reads standard input; may be repeated
    #[arg(long, value_name = "EXECUTABLE", requires = "inputs")]
    peer: Vec<PathBuf>,
    /// The seed of the workloads
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The most runs of each program; a slow one gets fewer. The median counts
    #[arg(long, default_value_t = 31, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Passed on to fewest
    #[arg(long, value_name = "T", default_value = "60s")]
    time_limit: String,
    /// Print a JSON object a row
    #[arg(long)]
    json: bool,
}

struct Input {
    name: String,
    problem: String,
    path: PathBuf,
}

pub fn run(args: &Args) -> Result {
    if args.inputs == ["engine"] {
        let mut bench = cargo::command(["bench", "-q", "-p", "state-space", "--bench", "engine"]);
        return cargo::run(bench.arg("--").args(args.json.then_some("--json")));
    }
    let release = Release::build()?;
    let names =
        if args.inputs.is_empty() { &JUDGE_SIZED.map(String::from)[..] } else { &args.inputs };
    if !args.json {
        println!(
            "{:18} {:26} {:>11} {:>9} {:>9}",
            "workload", "program", "CPU ms", "peak MiB", "ratio"
        );
    }
    names.iter().try_for_each(|name| race(&prepare(name, args, &release)?, args, &release))
}

fn prepare(name: &str, args: &Args, release: &Release) -> Result<Input> {
    let mut path = PathBuf::from(name);
    if let Some(text) = workloads::make(name, args.seed) {
        path = release.folder("bench")?.join(format!("{name}.in"));
        fs::write(&path, text?)?;
    } else if !path.is_file() {
        let known = workloads::names();
        return Err(format!("{name} is not a file, nor one of the workloads: {known}").into());
    }
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let by_name = PROBLEMS.into_iter().find(|problem| name.starts_with(problem));
    let problem = args.problem.as_deref().or(by_name).ok_or("say which problem, with --problem")?;
    Ok(Input { problem: problem.into(), name, path })
}

fn race(input: &Input, args: &Args, release: &Release) -> Result {
    let fewest = || {
        let mut fewest = Command::new(&release.binary);
        fewest.args([&input.problem, "--threads", "1", "--time-limit", &args.time_limit]);
        fewest
    };
    let commands = [fewest()].into_iter().chain(args.peer.iter().map(Command::new));
    let mut programs: Vec<Samples> = commands.map(Samples::new).collect();
    // Taking turns spreads any change in the machine's load over all the programs.
    for _ in 0..args.runs {
        programs.iter_mut().try_for_each(|program| program.add_run(&input.path))?;
    }
    let ours = &programs[0];
    for program in &programs {
        let name = program.name();
        let answers = agreement::normalise(program.output());
        if answers != ours.output() {
            let mut checker = fewest();
            checker.arg(&input.path);
            agreement::check(checker, &answers)
                .map_err(|findings| format!("{name} disagrees on {}:\n{findings}", input.name))?;
        }
        let settled = agreement::settled(&answers);
        let (seconds, mib) = (program.cpu_time().as_secs_f64(), program.peak_mib());
        let (ratio, cases) =
            (seconds / ours.cpu_time().as_secs_f64(), ours.output().lines().count());
        if args.json {
            let row = json!({ "workload": input.name, "program": name, "seconds": seconds,
                "peak_mib": mib, "ratio": ratio, "settled": settled, "cases": cases });
            println!("{row}");
        } else {
            let open =
                if settled < cases { format!("  {settled} of {cases} settled") } else { "".into() };
            println!(
                "{:18} {name:26} {:11.2} {mib:9.1} {ratio:8.1}×{open}",
                input.name,
                seconds * 1e3
            );
        }
    }
    Ok(())
}
