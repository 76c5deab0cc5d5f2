//! Small solutions to the three problems, each right but for the mistake that it is told to make:
//! `planted PROBLEM MISTAKE`.

use std::collections::{HashSet, VecDeque};
use std::hash::Hash;
use std::process::Command;
use std::time::Duration;
use std::{env, io, thread};

fn main() {
    let args: Vec<String> = env::args().collect();
    let input = io::read_to_string(io::stdin()).unwrap();
    match (args[1].as_str(), args[2].as_str()) {
        (_, "silent") => {}
        (_, "endless") => loop {
            println!("{}", input.repeat(100));
        },
        // Only the first run finds no file.
        (_, "flaky") if std::fs::File::create_new("has-run").is_ok() => println!("0"),
        (_, "lingers") => thread::sleep(Duration::from_secs(600)),
        (_, "daemon") => start_daemon(&args[0]),
        ("ghosts", mistake) => ghosts(&input, mistake),
        ("book", mistake) => book(&input, mistake),
        (_, mistake) => password(&input, mistake),
    }
}

fn start_daemon(program: &str) {
    let mut command = Command::new(program);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let daemon = command.args(["", "lingers"]).spawn().map(|daemon| daemon.id());
    std::fs::write(format!("daemon-{}", daemon.unwrap()), "").unwrap();
}

fn fewest_steps<S: Clone + Eq + Hash>(start: S, goal: S, next: impl Fn(&S) -> Vec<S>) -> usize {
    let mut seen = HashSet::from([start.clone()]);
    let mut queue = VecDeque::from([(start, 0)]);
    loop {
        let (state, steps) = queue.pop_front().expect("the judge's cases are solvable");
        if state == goal {
            return steps;
        }
        queue.extend(
            next(&state).into_iter().filter(|s| seen.insert(s.clone())).map(|s| (s, steps + 1)),
        );
    }
}

fn ghosts(input: &str, mistake: &str) {
    let mut lines = input.lines();
    loop {
        let header: Vec<usize> =
            lines.next().unwrap().split(' ').map(|n| n.parse().unwrap()).collect();
        let [width @ (1..), height, count] = header[..] else { return };
        let map: Vec<u8> = lines.by_ref().take(height).flat_map(str::bytes).collect();
        let find = |first: u8| -> Vec<usize> {
            (first..)
                .take(count)
                .map(|letter| map.iter().position(|&c| c == letter).unwrap())
                .collect()
        };
        let next = |from: &Vec<usize>| {
            let mut partial = vec![Vec::new()];
            for &cell in from {
                let mut longer = Vec::new();
                for to in [cell, cell - 1, cell + 1, cell - width, cell + width] {
                    for moved in
                        partial.iter().filter(|moved| map[to] != b'#' && !moved.contains(&to))
                    {
                        let swaps = from.iter().zip(moved).any(|step| step == (&to, &cell));
                        if !swaps || mistake == "swaps" {
                            longer.push([&moved[..], &[to]].concat());
                        }
                    }
                }
                partial = longer;
            }
            partial
        };
        println!("{}", fewest_steps(find(b'a'), find(b'A'), next));
    }
}

fn book(input: &str, mistake: &str) {
    let mut numbers = input.split_whitespace().map(|n| n.parse::<usize>().unwrap());
    for case in 1.. {
        let count @ (1..) = numbers.next().unwrap() else { return };
        let order: Vec<usize> = numbers.by_ref().take(count).collect();
        assert!(mistake != "crash" || count < 4, "the array is too small");
        if mistake == "hang" && order.is_sorted() {
            thread::sleep(Duration::from_secs(600));
        }
        let breakpoints = |order: &Vec<usize>| {
            [&[0], &order[..], &[count + 1]]
                .concat()
                .windows(2)
                .filter(|p| p[0] + 1 != p[1])
                .count()
        };
        let next = |order: &Vec<usize>| {
            let cuts =
                (0..=count).flat_map(|k| (0..k).flat_map(move |j| (0..j).map(move |i| (i, j, k))));
            let moved = cuts
                .map(|(i, j, k)| [&order[..i], &order[j..k], &order[i..j], &order[k..]].concat());
            match mistake {
                "greedy" => Vec::from_iter(moved.min_by_key(breakpoints)),
                _ => moved.collect(),
            }
        };
        println!("Case {case}: {}", fewest_steps(order, (1..=count).collect(), next));
    }
}

fn password(input: &str, mistake: &str) {
    let mut tokens = input.split_whitespace();
    let mut number = |radix| usize::from_str_radix(tokens.next().unwrap(), radix).unwrap();
    let mut allowed = [false; 16];
    for _ in 0..number(10) {
        let (modulus, base) = (number(10), number(10));
        if mistake != "leftover" {
            allowed = [false; 16];
        }
        (0..number(10)).for_each(|_| allowed[number(16)] = true);
        let answer = match modulus {
            0 if mistake != "no-zero" => allowed[0].then(|| "0".into()),
            _ => smallest_multiple(modulus, base, allowed),
        };
        println!("{}", answer.as_deref().unwrap_or("give me the bomb please"));
    }
}

fn smallest_multiple(modulus: usize, base: usize, allowed: [bool; 16]) -> Option<String> {
    let mut seen = vec![false; modulus];
    let mut queue = VecDeque::from([(0, String::new())]);
    while let Some((remainder, text)) = queue.pop_front().filter(|(_, text)| text.len() < 500) {
        for digit in (usize::from(text.is_empty())..base).filter(|&digit| allowed[digit]) {
            match (remainder * base + digit) % modulus {
                0 => return Some(format!("{text}{digit:X}")),
                next if !seen[next] => {
                    seen[next] = true;
                    queue.push_back((next, format!("{text}{digit:X}")));
                }
                _ => {}
            }
        }
    }
    None
}
