//! Breadth-first search over remainders. It reads by lines, as the statement lays them out.

use std::collections::VecDeque;

pub fn run(input: &str, mistake: &str) {
    let mut lines = input.lines();
    let mut numbers = |radix| -> Vec<usize> {
        let words = lines.next().unwrap().split_terminator(' ');
        words.map(|word| usize::from_str_radix(word, radix).unwrap()).collect()
    };
    let mut digits = Vec::new();
    for case in 0..numbers(10)[0] {
        assert!(case == 0 || numbers(10).is_empty());
        let (header, count) = (numbers(10), numbers(10)[0]);
        let (modulus, base) = (header[0], header[1]);
        if mistake != "keeps-old-digits" {
            digits.clear();
        }
        digits.extend(&numbers(if mistake == "reads-decimal-digits" { 10 } else { 16 })[..count]);
        if mistake != "does-not-sort" {
            digits.sort_unstable();
        }
        let cap = match mistake {
            "stops-at-499-digits" => 499,
            "has-no-cap" => usize::MAX,
            _ => 500,
        };
        let answer = match modulus {
            0 if mistake != "divides-by-zero" => digits.contains(&0).then(|| "0".into()),
            _ => smallest_multiple(modulus, base, &digits, cap),
        };
        println!("{}", answer.as_deref().unwrap_or("give me the bomb please"));
    }
}

fn smallest_multiple(modulus: usize, base: usize, digits: &[usize], cap: usize) -> Option<String> {
    let mut seen = vec![false; modulus];
    let mut queue = VecDeque::from([(0, String::new())]);
    while let Some((remainder, text)) = queue.pop_front().filter(|(_, text)| text.len() < cap) {
        for &digit in digits.iter().filter(|&&digit| digit != 0 || !text.is_empty()) {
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
