//! A value that was typed where a file belongs, as in `fewest password 2079`.

use std::path::PathBuf;
use std::{env, fs};

use clap::{ArgMatches, Command};

use super::password::Given;
use crate::io::Failure;

/// Why the command line failed, if its file is none, and would do as the value of an option.
pub fn option(command: &Command) -> Option<Failure> {
    let problem = command.find_subcommand(env::args_os().nth(1)?)?;
    let remedy = match problem.get_name() {
        "book" => order,
        "password" => multiple_of,
        _ => return None,
    };
    let lenient = problem.clone().ignore_errors(true);
    let lenient = lenient.mut_arg("file", |file| file.num_args(1..).allow_negative_numbers(true));
    let matches = lenient.try_get_matches_from(env::args_os().skip(1)).ok()?;
    let is_no_file = |path: &&PathBuf| fs::exists(path).is_ok_and(|exists| !exists);
    let words = matches.get_many::<PathBuf>("file")?;
    let words = words.map(|word| Some(word).filter(is_no_file)?.to_str());
    let words: Vec<&str> = words.collect::<Option<_>>()?;
    let cause = format!("there is no file named `{}`", words.join(" "));
    Some(Failure::new(cause).with_remedy(remedy(&words, &matches)?))
}

fn order(words: &[&str], matches: &ArgMatches) -> Option<String> {
    let list = words.join(" ");
    let is_list = list.contains([',', ' ']) && !list.contains(['.', '/', '\\']);
    let has_input = ["order", "genomes", "census"].iter().any(|id| matches.contains_id(id));
    let is_plain = list.chars().all(|c| c.is_alphanumeric() || "+-_,".contains(c));
    let typed = if is_plain { list.as_str().into() } else { shlex::try_quote(&list).ok()? };
    (is_list && !has_input).then(|| format!("to sort this list, write --order {typed}"))
}

fn multiple_of(words: &[&str], matches: &ArgMatches) -> Option<String> {
    let is_listed = |word: &&str| matches!(Given::parse(word), Ok(Given::Listed { .. }));
    let digits = if matches.contains_id("digits") { "" } else { " --digits LIST" };
    (words.iter().all(is_listed) && !matches.contains_id("multiple_of"))
        .then(|| format!("to give N itself, write --multiple-of {}{digits}", words.join(" ")))
}
