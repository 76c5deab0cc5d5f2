//! Iterative deepening, bounded by breakpoints.

use std::time::Duration;

pub fn run(input: &str, mistake: &str) {
    let mut numbers = input.split_whitespace().map(|n| n.parse::<usize>().unwrap());
    for case in 1.. {
        let count @ (1..) = numbers.next().unwrap() else { return };
        let items = numbers.by_ref().take(count);
        let mut order: Vec<usize> = [0].into_iter().chain(items).chain([count + 1]).collect();
        assert!(mistake != "crash" || count < 4, "the array is too small");
        match mistake {
            "sleeps" if order.is_sorted() => std::thread::sleep(Duration::from_secs(600)),
            "spins" if order.is_sorted() => loop {
                std::hint::spin_loop();
            },
            _ => {}
        }
        let mends = if mistake == "mends-two-breakpoints" { 2 } else { 3 };
        let mut depths = usize::from(mistake == "starts-at-one-move")..;
        let moves = match mistake {
            "is-greedy" => greedy(order),
            "stops-at-four-moves" => (0..4).find(|&d| sorts(&mut order, d, mends)).unwrap_or(4),
            _ => depths.find(|&depth| sorts(&mut order, depth, mends)).unwrap(),
        };
        println!("Case {case}: {moves}");
    }
}

fn breakpoints(order: &[usize]) -> usize {
    order.windows(2).filter(|pair| pair[0] + 1 != pair[1]).count()
}

/// Each exchanges `i..j` with `j..k`.
fn cuts(length: usize) -> impl Iterator<Item = [usize; 3]> {
    (1..length).flat_map(|k| (1..k).flat_map(move |j| (1..j).map(move |i| [i, j, k])))
}

fn sorts(order: &mut [usize], moves: usize, mends: usize) -> bool {
    match breakpoints(order) {
        0 => true,
        left if left > mends * moves => false,
        _ => cuts(order.len()).any(|[i, j, k]| {
            order[i..k].rotate_left(j - i);
            let is_sorted = sorts(order, moves - 1, mends);
            order[i..k].rotate_right(j - i);
            is_sorted
        }),
    }
}

fn greedy(order: Vec<usize>) -> usize {
    let best = |order: &Vec<usize>| {
        let moved =
            |[i, j, k]: [usize; 3]| [&order[..i], &order[j..k], &order[i..j], &order[k..]].concat();
        cuts(order.len()).map(moved).min_by_key(|order| breakpoints(order))
    };
    std::iter::successors(Some(order), best).take_while(|order| !order.is_sorted()).count()
}
