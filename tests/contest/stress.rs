//! `fewest stress` catches each planted mistake, and shrinks its input.

use std::env::consts::EXE_SUFFIX;
use std::fs::File;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use rstest::rstest;

use crate::process::Running;
use crate::shell::{Ran, Shell, repository};

static PLANTED: LazyLock<String> = LazyLock::new(|| {
    // A test runner may give each test a process of its own.
    let built = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc
        .args(["--edition=2024", "-Copt-level=2", "--crate-name=planted", "--out-dir"])
        .arg(built.path());
    assert!(
        Running::start(rustc.arg(repository().join("tests/contest/planted/mod.rs")))
            .finish()
            .status
            .success()
    );
    let program = format!("{}/planted{EXE_SUFFIX}", env!("CARGO_TARGET_TMPDIR"));
    std::fs::rename(built.path().join(format!("planted{EXE_SUFFIX}")), &program).unwrap();
    program
});

fn stress(shell: &Shell, problem: &str, mistake: &str, options: &str) -> Ran {
    let options = format!("{problem} --save small.in {options}");
    shell.run(&format!("fewest stress {options} -- '{}' {problem} {mistake}", *PLANTED))
}

/// The options that keep a test quick; none under `cargo xtask test --slow`.
fn unless_slow(options: &str) -> &str {
    if std::env::var_os("FEWEST_SLOW_TESTS").is_some() { "" } else { options }
}

#[rstest]
fn a_right_solution_passes(#[values("ghosts", "book", "password")] problem: &str) {
    let ran = stress(&Shell::new(), problem, "none", unless_slow("--runs 1"));
    assert!(ran.settled().starts_with("No fault"));
}

/// All are caught with the default options. A smaller size makes some quicker to shrink.
#[rstest]
#[case("ghosts", "swaps", "--size 7", "wrong answer", 1, 50)]
#[case("ghosts", "forbids-following", "--size 7", "wrong answer", 1, 50)]
#[case("ghosts", "never-waits", "--size 7", "wrong answer", 1, 60)]
#[case("ghosts", "reads-the-height-first", "--size 7", "crash", 1, 50)]
#[case("ghosts", "has-room-for-100-cells", "--cases 4", "crash", 1, 290)]
#[case("ghosts", "counts-in-a-char", "--cases 4", "wrong answer", 1, 290)]
#[case("book", "is-greedy", "", "wrong answer", 1, 22)]
#[case("book", "mends-two-breakpoints", "--size 7", "wrong answer", 1, 12)]
#[case("book", "starts-at-one-move", "--size 7", "wrong answer", 1, 8)]
#[case("book", "stops-at-four-moves", "", "wrong answer", 1, 22)]
#[case("book", "crash", "", "crash", 1, 12)]
#[case("book", "endless", "", "output limit exceeded", 1, 8)]
#[case("book", "silent", "", "freopen", 1, 8)]
#[case("password", "does-not-sort", "", "wrong answer", 1, 20)]
#[case("password", "divides-by-zero", "", "crash", 1, 12)]
#[case("password", "reads-decimal-digits", "", "crash", 1, 12)]
#[case("password", "keeps-old-digits", "", "not reset", 2, 27)]
#[case("password", "stops-at-499-digits", "", "wrong answer", 1, 14)]
#[case("password", "has-no-cap", "", "wrong answer", 1, 14)]
fn a_mistake_is_caught_and_shrunk(
    #[case] problem: &str,
    #[case] mistake: &str,
    #[case] quickly: &str,
    #[case] report: &str,
    #[case] cases: usize,
    #[case] most_bytes: usize,
) {
    let shell = Shell::new();
    let ran = stress(&shell, problem, mistake, unless_slow(quickly));
    assert!(ran.code == 1 && ran.stdout.contains(report), "{ran}");
    let small = shell.read("small.in");
    assert!(small.len() <= most_bytes && ran.stdout.contains(&small), "{ran}");
    let answers = shell.run(&format!("fewest {problem} small.in --strict")).settled();
    assert_eq!(answers.lines().count(), cases);
}

/// Shrinking would take hundreds of searches of a million states.
#[test]
fn a_plain_file_overflows_a_queue_of_a_million() {
    let shell = Shell::new();
    shell.run("fewest gen ghosts --save plain.in").settled();
    let mut planted = Command::new(&*PLANTED);
    planted.args(["ghosts", "queues-a-million"]).stdout(Stdio::null()).stderr(Stdio::piped());
    let ran = Running::start(planted.stdin(File::open(shell.path("plain.in")).unwrap())).finish();
    assert!(String::from_utf8_lossy(&ran.stderr).contains("queue.len() <= room"));
}

#[rstest]
#[case::by_the_clock("sleeps", "had not ended after 2.2 s by the clock")]
#[cfg_attr(target_os = "linux", case::by_cpu_time("spins", "used over 0.05 s of CPU time"))]
fn a_hang_is_caught_and_shrunk(#[case] mistake: &str, #[case] report: &str) {
    let shell = Shell::new();
    let ran = stress(&shell, "book", mistake, "--time-limit 0.05 --size 3 --cases 3");
    assert!(ran.code == 1 && ran.stdout.contains(report), "{ran}");
    assert_eq!(shell.read("small.in"), "2\n1 2\n0\n", "{ran}");
}

#[test]
fn time_in_which_the_program_does_not_run_is_not_counted() {
    let ran = stress(&Shell::new(), "book", "dawdles", "--time-limit 0.3 --runs 1 --size 4");
    assert!(ran.settled().starts_with("No fault"));
}

#[test]
fn the_summary_has_the_slowest_seed_and_the_peak_memory() {
    let summary = stress(&Shell::new(), "book", "hoards", "--seed 41 --runs 1 --size 4").settled();
    let (_, peak) = summary.split_once("on seed 41. Peak memory: ").expect(&summary);
    let mib: f64 = peak.trim_end_matches(" MiB.\n").parse().unwrap();
    assert!((64.0..80.0).contains(&mib), "{summary}");
}

#[rstest]
#[case("48MiB", 1, "memory limit exceeded: the program used over 48 MiB")]
#[case("96MiB", 0, "No fault")]
fn the_peak_is_held_to_the_memory_limit(
    #[case] limit: &str,
    #[case] code: i32,
    #[case] text: &str,
) {
    let options = format!("--memory-limit {limit} --runs 1 --size 3 --cases 2");
    let ran = stress(&Shell::new(), "book", "hoards", &options);
    assert!(ran.code == code && ran.stdout.contains(text), "{ran}");
}

/// The smaller lists get a wrong answer, which is another fault.
#[cfg(target_os = "linux")]
#[test]
fn a_run_over_the_memory_limit_is_ended_and_shrunk_under_that_verdict() {
    let shell = Shell::new();
    let options = "--memory-limit 48MiB --time-limit none --size 7 --cases 6";
    let ran = stress(&shell, "book", "swells", options);
    assert!(ran.code == 1 && ran.stdout.contains("memory limit exceeded"), "{ran}");
    assert_eq!(shell.read("small.in"), "5\n1 2 3 4 5\n0\n", "{ran}");
}

#[cfg(target_os = "linux")]
#[test]
fn our_own_memory_is_not_held_against_the_program() {
    let options = "--memory-limit 8MiB --runs 1 --size 20 --cases 60000";
    assert!(stress(&Shell::new(), "password", "none", options).settled().starts_with("No fault"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_parent_may_ignore_the_end_of_its_children() {
    let script = r#"exec env --ignore-signal=CHLD "$0" stress book --runs 2 -- "$0" book"#;
    assert!(Shell::new().script(script).settled().starts_with("No fault"));
}

#[test]
fn a_fault_that_comes_and_goes_is_named() {
    let ran = stress(&Shell::new(), "password", "flaky", "--cases 4");
    assert!(ran.code == 1 && ran.stdout.contains("passes on some runs"), "{ran}");
}

#[test]
fn the_report_shows_both_outputs_and_our_solution() {
    let report = stress(&Shell::new(), "ghosts", "swaps", "--size 7").stdout;
    insta::with_settings!({ snapshot_path => "../snapshots", prepend_module_to_snapshot => false,
        omit_expression => true }, { insta::assert_snapshot!("stress", report) });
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

#[cfg(target_os = "linux")]
#[test]
fn a_program_starts_where_our_group_has_no_number() {
    let shell = Shell::new();
    // Not every system lets a user make a namespace.
    let prefix = if shell.script("unshare -U true").code == 0 { "unshare -U" } else { "" };
    let ran = shell.script(&format!("{prefix} $0 stress book --runs 1 -- $0 book"));
    assert!(ran.settled().starts_with("No fault"));
}
