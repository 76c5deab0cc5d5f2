//! What each command prints for good input.

use rstest::rstest;

use crate::shell::{Shell, snapshot};

#[rstest]
#[case::ghosts("ghosts", &[
    "fewest ghosts ghosts.in",
    "fewest ghosts ghosts.in --case 1 --show --threads 1",
    "fewest ghosts ghosts.in --case 3 --show",
    "fewest ghosts ghosts.in --json --threads 1",
    "fewest ghosts --scen warehouse.scen --agents 1,10,50",
    "fewest ghosts --scen warehouse.scen --map tests/cases --agents 1 --json --threads 1",
    "fewest ghosts ghosts.in --case 1 --plan plan.txt --threads 1",
    "cat plan.txt",
    "fewest ghosts ghosts.in --case 1 --plan - --threads 1",
    "fewest ghosts ghosts.in --case 3 --svg plan.svg",
])]
#[case::book("book", &[
    "fewest book book.in",
    "fewest book book.in --show --threads 1",
    "fewest book book.in --json --threads 1",
    "fewest book --order '30, 0, 10, 20' --show",
    "fewest book --order 'c a b' --target 'a b c' --circular --show",
    "fewest book --genomes genomes.txt",
    "fewest book --genomes genomes.txt --linear",
    "fewest book --genomes genomes.txt --case 2 --json --threads 1",
    "fewest book --census 9",
    "fewest book --census 4 --json",
])]
#[case::password("password", &[
    "fewest password password.in",
    "fewest password password.in --show",
    "fewest password password.in --json",
    "fewest password password.in --max-digits 4 --case 1 --show",
    "fewest password --multiple-of 2079 --digits 01",
    "fewest password --multiple-of 10 --digits 1-9",
    "fewest password --multiple-of 999999999989 --digits 1",
    "fewest password --multiple-of 999999999989 --digits 1 --json",
])]
#[case::generate("gen", &[
    "fewest gen ghosts --seed 5 --cases 2",
    "fewest gen book --seed 5 --cases 6",
    "fewest gen password --seed 5 --cases 4 --save made.in",
    "cat made.in",
])]
#[case::help("help", &[
    "fewest --help",
    "fewest ghosts --help",
    "fewest book --help",
    "fewest password --help",
    "fewest gen --help",
    "fewest stress --help",
    "fewest completions --help",
])]
fn commands_print(#[case] name: &str, #[case] lines: &[&str]) {
    let shell = Shell::new();
    snapshot(name, lines.iter().map(|line| shell.run(line)));
}

#[rstest]
fn threads_change_neither_answers_nor_their_order(
    #[values("ghosts --cases 60", "book --cases 3000", "password --cases 9000")] file: &str,
) {
    let shell = Shell::new();
    let problem = file.split(' ').next().unwrap();
    shell.run(&format!("fewest gen {file} --save many.in")).settled();
    let solve =
        |threads| shell.run(&format!("fewest {problem} many.in --threads {threads}")).settled();
    let alone = solve(1);
    assert_eq!(alone.lines().count().to_string(), file.rsplit(' ').next().unwrap());
    assert!([2, 7].into_iter().all(|threads| solve(threads) == alone));
}

#[rstest]
fn a_case_alone_gets_the_solution_that_it_gets_in_its_file(
    #[values("ghosts", "book", "password")] problem: &str,
) {
    let shell = Shell::new();
    shell.run(&format!("fewest gen {problem} --cases 8 --save some.in")).settled();
    let solve = |options: &str| {
        let mut records =
            shell.run(&format!("fewest {problem} some.in --json --threads 1 {options}")).json();
        records.iter_mut().for_each(|record| drop(record["stats"].take()));
        records
    };
    let alone: Vec<_> = (1..=8).flat_map(|case| solve(&format!("--case {case}"))).collect();
    assert_eq!(alone.len(), 8);
    assert_eq!(alone, solve(""));
}

#[test]
fn names_stay_text_in_json_and_svg() {
    let shell = Shell::new();
    shell.write("odd.txt", ">a \"b\" <c>\n<x> y&z w $\n>d\\e\nw <x> y&z $\n");
    let ran = shell.run("fewest book --genomes odd.txt --json --svg odd.svg");
    assert_eq!(
        (&ran.json()[0]["from"], &ran.json()[0]["to"]),
        (&"a \"b\" <c>".into(), &"d\\e".into())
    );
    let picture = shell.read("odd.svg");
    assert!(picture.contains("&lt;x") && picture.contains("y&amp;z") && !picture.contains("<x>"));
    assert!(picture.contains("<title>a \"b\" &lt;c&gt; to d\\e: 3 genes, 1 move</title>"));
}

#[rstest]
fn completions_know_the_options(
    #[values("bash", "elvish", "fish", "powershell", "zsh")] name: &str,
) {
    assert!(
        Shell::new().run(&format!("fewest completions {name}")).settled().contains("multiple-of")
    );
}

#[test]
fn a_picture_on_standard_output_is_all_that_is_printed() {
    let shell = Shell::new();
    shell.run("fewest book --order 3,1,2 --svg moves.svg").settled();
    assert_eq!(shell.run("fewest book --order 3,1,2 --svg -").settled(), shell.read("moves.svg"));
}

#[test]
fn reversals_are_saved_as_pairs_and_replayed() {
    let shell = Shell::new();
    let both = "fewest book --order 1,-3,-2,5,4 --moves reversal,transposition";
    let saved = shell.run(&format!("{both} --json"));
    let moves = saved.json()[0]["moves"].clone();
    let mut cuts: Vec<_> =
        moves.as_array().unwrap().iter().map(|m| m.as_array().unwrap().len()).collect();
    cuts.sort_unstable();
    assert_eq!(cuts, [2, 3]);
    let check =
        |command: &str, saved: &str| shell.feed(&format!("{command} --check -"), saved).code;
    assert_eq!(check(both, &saved.stdout), 0);
    assert_eq!(check(&both.replace(",transposition", ""), &saved.stdout), 2);
    assert_eq!(check("fewest book --order 1,-3,-2,5,4", &saved.stdout), 0);
    for wrong in ["[[1,4],[3,4,5]]", "[[1],[3,4,5]]", "[[3,1],[3,4,5]]"] {
        assert_eq!(check(both, &saved.stdout.replace(&moves.to_string(), wrong)), 1, "{wrong}");
    }
}

#[test]
fn moves_on_a_circle_that_was_turned_over_come_with_its_order() {
    let shell = Shell::new();
    let command = "fewest book --order -4,-3,2,-1 --circular --moves reversal";
    let saved = shell.run(&format!("{command} --json"));
    assert_eq!(saved.json()[0]["order"], serde_json::json!(["1", "-2", "3", "4"]));
    assert_eq!(saved.json()[0]["moves"], serde_json::json!([[1, 2]]));
    shell.feed(&format!("{command} --check -"), &saved.stdout).settled();
    assert!(shell.run(&format!("{command} --show")).settled().contains("1. 1 <-2> 3 4\n"));
}

#[test]
fn a_flipped_item_without_reversals_suggests_them() {
    let ran = Shell::new().run("fewest book --order 1,-2,3");
    assert!(
        ran.code == 2 && ran.stderr.contains("`-2`") && ran.stderr.contains("--moves"),
        "{ran}"
    );
}
