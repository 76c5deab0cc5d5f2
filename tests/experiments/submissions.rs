//! `--tracker` writes what the MAPF Tracker takes.

use rstest::rstest;

use crate::shell::Shell;

const HEADER: &str =
    "map_name,scen_type,type_id,agents,lower_cost,solution_cost,solution_plan,flip_up_down\n";

/// Two agents pass by a bay, a third never moves, and a fourth is walled in.
fn with_scenario(name: &str) -> Shell {
    let shell = Shell::new();
    shell.write("hall-7.map", "type octile\nheight 2\nwidth 7\nmap\n.@@.@@.\n@....@.\n");
    let ends = ["1 1 4 1", "4 1 1 1", "6 0 6 0", "0 0 6 1"];
    let rows = ends.map(|ends| format!("0 hall-7.map 7 2 {ends} 0\n"));
    shell.write(name, format!("version 1\n{}", rows.concat()));
    shell
}

#[test]
fn a_row_has_the_costs_as_the_tracker_counts_them() {
    let shell = with_scenario("hall-7-even-25.scen");
    let ran = shell.run("fewest ghosts --scen hall-7-even-25.scen --agents 1..4:1 --tracker");
    let rows = "hall-7,even,25,1,3,3,3r,false\n\
        hall-7,even,25,2,8,8,\"3r\nlud2l\",false\n\
        hall-7,even,25,3,8,9,\"3r\nlud2l\nw\",false\n";
    assert_eq!((ran.code, &ran.stdout), (0, &format!("{HEADER}{rows}")));
    assert_eq!(ran.stderr, "note: case 4 (4 of 4 agents) is unsolvable, and gets no row\n");
    let checked = shell.feed("fewest ghosts --scen hall-7-even-25.scen --check -", ran.stdout);
    assert!(checked.settled().ends_with("3 cases checked: 3 right\n"));
}

#[test]
fn one_run_gives_the_submission_and_its_certificates() {
    let shell = with_scenario("hall-7-random-1.scen");
    let line = "fewest ghosts --scen hall-7-random-1.scen";
    let proved = shell.run(&format!("{line} --agents 2 --tracker out.csv --json --certify"));
    let checked = shell.feed(&format!("{line} --check - --valid-only"), proved.settled());
    assert!(checked.settled().contains("certified right [sum of costs]"));
    assert!(shell.read("out.csv").starts_with(&format!("{HEADER}hall-7,random,1,2,8,8,")));
}

#[test]
fn rows_are_kept_when_a_later_case_is_bad() {
    let shell = with_scenario("hall-7-random-1.scen");
    let ran = shell.run("fewest ghosts --scen hall-7-random-1.scen --agents 1,5 --tracker out.csv");
    assert_eq!(ran.code, 2);
    assert_eq!(shell.read("out.csv"), format!("{HEADER}hall-7,random,1,1,3,3,3r,false\n"));
}

#[test]
fn an_old_file_stays_until_there_is_a_row() {
    let shell = with_scenario("hall-7-random-1.scen");
    shell.write("out.csv", "old");
    let ran = shell.run("fewest ghosts --scen hall-7-random-1.scen --agents 5 --tracker out.csv");
    assert_eq!((ran.code, shell.read("out.csv").as_str()), (2, "old"));
}

#[cfg(unix)]
#[test]
fn a_row_is_written_even_if_nobody_reads_the_records() {
    let shell = with_scenario("hall-7-random-1.scen");
    shell.script(
        "fewest ghosts --scen hall-7-random-1.scen --agents 1,2 --tracker out.csv --json | true",
    );
    assert!(
        shell.read("out.csv").starts_with(&format!("{HEADER}hall-7,random,1,1,3,3,3r,false\n"))
    );
}

#[rstest]
#[case("hall-7.scen", "", "is not named as a scenario of the benchmark")]
#[case("hall-7-odd-1.scen", "", "is not named")]
#[case("hall-7-even-26.scen", "", "is not named")]
#[case("hall-7-even-01.scen", "", "is not named")]
#[case("hall-8-even-1.scen", "", "is not named")]
#[case("hall-7-even-1.scen", "--scen bay.yaml", "bay.yaml is not named")]
#[case("hall-7-even-1.scen", "--objective makespan", "leave out --objective makespan")]
#[case("hall-7-even-1.scen", "--no-following", "leave out --no-following")]
#[case("hall-7-even-1.scen", "--anonymous", "leave out --anonymous")]
#[case("hall-7-even-1.txt", "", "is not named")]
#[case("hall-7-even-1.scen", "--map warehouse.map", "is for hall-7.map, not for warehouse.map")]
#[case("hall-7-even-1.scen", "--valid-only", "cannot be used with")]
#[case("hall-7-even-1.scen", "--json", "name a file")]
#[case("hall-7-even-1.scen", "hall-7.map", "hall-7.map")]
fn what_the_tracker_would_not_take_is_refused(
    #[case] name: &str,
    #[case] options: &str,
    #[case] words: &str,
) {
    let ran = with_scenario(name).run(&format!("fewest ghosts --scen {name} --tracker {options}"));
    assert!(ran.code == 2 && ran.stdout.is_empty() && ran.stderr.contains(words), "{ran}");
}
