//! `fewest stress` catches each planted mistake, and shrinks its input.

use std::env::consts::EXE_SUFFIX;
use std::process::Command;
use std::sync::LazyLock;

use rstest::rstest;

use crate::process::Running;
use crate::shell::{Ran, Shell, repository};

static PLANTED: LazyLock<String> = LazyLock::new(|| {
    // A test runner may give each test a process of its own.
    let built = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition=2024", "-Copt-level=1", "--out-dir"]).arg(built.path());
    assert!(
        Running::start(rustc.arg(repository().join("tests/planted.rs"))).finish().status.success()
    );
    let program = format!("{}/planted{EXE_SUFFIX}", env!("CARGO_TARGET_TMPDIR"));
    std::fs::rename(built.path().join(format!("planted{EXE_SUFFIX}")), &program).unwrap();
    program
});

/// The plain searches of the planted solutions need sizes below the judge's to be quick.
fn stress(shell: &Shell, problem: &str, mistake: &str, options: &str) -> Ran {
    let size = if problem == "password" { 600 } else { 7 };
    let options = format!("{problem} --size {size} --save small.in {options}");
    shell.run(&format!("fewest stress {options} -- '{}' {problem} {mistake}", *PLANTED))
}

#[rstest]
fn a_right_solution_passes(#[values("ghosts", "book", "password")] problem: &str) {
    assert!(stress(&Shell::new(), problem, "none", "--runs 3").settled().starts_with("No fault"));
}

#[rstest]
#[case("ghosts", "swaps", "wrong answer", 1, 50)]
#[case("book", "greedy", "wrong answer", 1, 18)]
#[case("book", "crash", "crash", 1, 12)]
#[case("book", "endless", "output limit exceeded", 1, 8)]
#[case("book", "silent", "freopen", 1, 8)]
#[case("password", "no-zero", "crash", 1, 12)]
#[case("password", "leftover", "not reset", 2, 26)]
fn a_mistake_is_caught_and_shrunk(
    #[case] problem: &str,
    #[case] mistake: &str,
    #[case] report: &str,
    #[case] cases: usize,
    #[case] most_bytes: usize,
) {
    let shell = Shell::new();
    let ran = stress(&shell, problem, mistake, "");
    assert!(ran.code == 1 && ran.stdout.contains(report), "{ran}");
    let small = shell.read("small.in");
    assert!(small.len() <= most_bytes && ran.stdout.contains(&small), "{ran}");
    assert_eq!(shell.run(&format!("fewest {problem} small.in")).settled().lines().count(), cases);
}

#[test]
fn a_hang_is_caught_and_shrunk() {
    let shell = Shell::new();
    let ran = stress(&shell, "book", "hang", "--time-limit 0.5");
    assert!(ran.code == 1 && ran.stdout.contains("time limit exceeded"), "{ran}");
    assert!(shell.read("small.in").lines().count() == 3, "{ran}");
}

#[test]
fn a_fault_that_comes_and_goes_is_named() {
    let ran = stress(&Shell::new(), "password", "flaky", "--cases 4");
    assert!(ran.code == 1 && ran.stdout.contains("passes on some runs"), "{ran}");
}

#[test]
fn the_report_shows_both_outputs_and_our_solution() {
    let shell = Shell::new();
    insta::assert_snapshot!("report", stress(&shell, "ghosts", "swaps", "").stdout);
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_outlives_the_run() {
    let shell = Shell::new();
    assert_eq!(stress(&shell, "book", "daemon", "").code, 1);
    let names = std::fs::read_dir(shell.path("")).unwrap().map(|file| file.unwrap().file_name());
    let daemons: Vec<String> = names
        .filter_map(|name| Some(format!("/proc/{}", name.to_str()?.strip_prefix("daemon-")?)))
        .collect();
    assert!(!daemons.is_empty());
    assert!(daemons.iter().all(|daemon| !std::fs::exists(daemon).unwrap()), "{daemons:?}");
}
