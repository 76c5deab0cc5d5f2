//! One file, given to the user's program and to our solver.

use std::mem::{Discriminant, discriminant};

use super::StressArgs;
use super::child::{self, Allowance, Ending, Ran};
use crate::case::{Case, Origin, Presented, Solved};
use crate::check::{Finding, Output};
use crate::io::memory::mebibytes;
use crate::io::{Result, console};
use crate::report;
use crate::run::Limits;

pub struct Trial<P: Presented> {
    pub input: String,
    pub solved: Vec<Solved<P>>,
    pub ran: Ran,
    pub fault: Option<Fault>,
}

pub struct Fault {
    pub description: String,
    /// The index of the first case with no right answer.
    pub case: usize,
}

impl<P: Presented> Trial<P> {
    pub fn run(
        instances: Vec<P::Instance>,
        args: &StressArgs,
        time_limit: Option<Allowance>,
        limits: &Limits,
    ) -> Result<Self> {
        let input = P::write(&instances)?;
        let mut solver = P::default();
        let budget = limits.share(1);
        let solved: Vec<Solved<P>> = (1..)
            .zip(instances)
            .map(|(number, instance)| Case { number, instance, origin: Origin::Judge })
            .map(|case| Solved::new(&mut solver, case, &limits.start_clock(budget.clone())))
            .collect();
        // What we hold hides as much of the program's peak.
        drop(solver);
        let output_limit = longest_output(solved.len());
        let ran = child::run(&args.command, &input, time_limit, args.memory_limit, output_limit)?;
        let fault = find_fault(&solved, &ran);
        Ok(Self { input, solved, ran, fault })
    }

    /// How the program ended, if it has a fault. Shrinking keeps this the same.
    pub fn kind(&self) -> Option<Discriminant<Ending>> {
        self.fault.as_ref().map(|_| discriminant(&self.ran.ending))
    }

    pub fn instances(&self) -> Vec<P::Instance> {
        self.solved.iter().map(|solved| solved.case.instance.clone()).collect()
    }

    pub fn expected(&self) -> String {
        let mut text = String::new();
        for solved in &self.solved {
            report::answer_line(solved, &mut text);
            text.push('\n');
        }
        text
    }
}

/// No right answer is longer than 500 bytes, so this much is taken as endless.
fn longest_output(cases: usize) -> u64 {
    (1 << 20) + 2048 * cases as u64
}

fn find_fault<P: Presented>(solved: &[Solved<P>], ran: &Ran) -> Option<Fault> {
    let mut output = Output::new(&ran.output);
    let wrong = solved.iter().enumerate().find_map(|(case, one)| {
        // Where we have no answer ourselves, only a proved mistake is a fault.
        match output.judge_strictly(one, case + 1 == solved.len()) {
            Finding::Wrong(details) => {
                return Some((case, format!("{}: {details}", one.case.name())));
            }
            Finding::Bug(details) => {
                console::report_bug(format!("{:?}: {details}", one.case.instance))
            }
            _ => {}
        }
        None
    });
    let case = wrong.as_ref().map_or(solved.len(), |&(case, _)| case);
    let description = match (&ran.ending, wrong) {
        (Ending::Exited, Some((_, description))) => description,
        (Ending::Exited, None) => format!("after the last case: {}", output.surplus()?.details()?),
        (Ending::Crashed(status), _) => format!("crash: the program ended with {status}"),
        (Ending::TimedOut { limit, by_the_clock: false }, _) => {
            let seconds = limit.cpu.as_secs_f64();
            format!("time limit exceeded: the program used over {seconds} s of CPU time")
        }
        (Ending::TimedOut { limit, by_the_clock: true }, _) => {
            let seconds = limit.clock.as_secs_f64();
            format!("time limit exceeded: the program had not ended after {seconds} s by the clock")
        }
        (Ending::OverMemory { limit }, _) => {
            format!("memory limit exceeded: the program used over {} MiB", mebibytes(*limit))
        }
        (Ending::Flooded, _) => "output limit exceeded: the output seems endless".into(),
        (Ending::Interrupted, _) => return None,
    };
    Some(Fault { description, case })
}
