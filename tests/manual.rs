//! The examples in the manual and in `--help` run, and print what the manual says.

use std::fs;

use rstest::rstest;

use crate::shell::{Shell, repository};

/// Whether `text` is `pattern`, in which `…` stands for anything.
fn fits(text: &str, pattern: &str) -> bool {
    let Some((start, more)) = pattern.split_once('…') else { return text == pattern };
    text.strip_prefix(start).is_some_and(|rest| {
        (0..=rest.len()).filter_map(|at| rest.get(at..)).any(|end| fits(end, more))
    })
}

#[test]
fn console_blocks_hold() {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|file| file.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let mut examples = 0;
    for page in pages.chain([repository().join("README.md")]) {
        // The recipes need `sh` and Python.
        let is_recipes = page.ends_with("recipes.md") || page.ends_with("fleets.md");
        if is_recipes && cfg!(not(unix)) {
            continue;
        }
        let (shell, text) = (Shell::new(), fs::read_to_string(&page).unwrap());
        for script in text.split("```python\n# ").skip(1) {
            let (name, code) = script.split("\n```").next().unwrap().split_once('\n').unwrap();
            shell.write(name, code);
        }
        for block in text.split("```console").skip(1) {
            for example in block.split("\n```").next().unwrap().split("\n$ ").skip(1) {
                let (line, expected) = example.split_once('\n').unwrap_or((example, ""));
                let ran = if is_recipes { shell.script(line) } else { shell.run(line) };
                let printed = format!("{}{}", ran.stdout, ran.stderr);
                assert!(
                    fits(printed.trim_end(), expected.trim_end()),
                    "{}:\n{ran}",
                    page.display()
                );
                examples += 1;
            }
        }
    }
    assert!(examples > 0);
}

#[rstest]
fn help_ends_with_examples_that_run(
    #[values("", "ghosts", "book", "password", "gen", "stress", "completions")] command: &str,
) {
    let shell = Shell::new();
    let help = shell.run(&format!("fewest {command} --help")).settled();
    let (_, examples) = help.split_once("Examples:\n").unwrap();
    for example in examples.lines() {
        shell.run(example).settled();
    }
}
