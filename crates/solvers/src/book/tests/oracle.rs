//! Plain searches on lists, which share nothing with the solver.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::testing::scale;

/// Every order of 1 to 8 items, with its distance.
pub static SMALL: LazyLock<Vec<(Vec<u32>, u32)>> =
    LazyLock::new(|| (1..=8).flat_map(every_order).collect());

/// Those, and in the slow tests every order of 10 items too.
pub fn small_orders() -> impl Iterator<Item = (Vec<u32>, u32)> {
    SMALL.iter().cloned().chain(scale(None, Some(10)).into_iter().flat_map(every_order))
}

/// Every order of up to 16 items, with its distance, by breadth-first search.
pub fn every_order(count: usize) -> impl Iterator<Item = (Vec<u32>, u32)> {
    let pack = |order: &[u32]| order.iter().rfold(0, |word, &item| word << 4 | u64::from(item - 1));
    let unpack = move |word: u64| (0..count).map(|at| (word >> (4 * at)) as u32 % 16 + 1).collect();
    let mut queue = vec![pack(&Vec::from_iter(1..=count as u32))];
    let mut distances = FxHashMap::from_iter([(queue[0], 0)]);
    let (mut done, mut next) = (0, Vec::new());
    while queue.len() < (1..=count).product() {
        let (order, distance): (Vec<u32>, _) = (unpack(queue[done]), distances[&queue[done]]);
        for [i, j, k] in moves(count) {
            next.clone_from(&order);
            next[i..k].rotate_left(j - i);
            distances.entry(pack(&next)).or_insert_with_key(|&word| {
                queue.push(word);
                distance + 1
            });
        }
        done += 1;
    }
    queue.into_iter().map(move |word| (unpack(word), distances[&word]))
}

pub fn moves(count: usize) -> impl Iterator<Item = [usize; 3]> {
    (0..=count).flat_map(|k| (0..k).flat_map(move |j| (0..j).map(move |i| [i, j, k])))
}

pub fn moved(order: &[u32], [i, j, k]: [usize; 3]) -> Vec<u32> {
    [&order[..i], &order[j..k], &order[i..j], &order[k..]].concat()
}

/// Bafna and Pevzner's bound, for fewer than 63 items.
pub fn cycle_bound(order: &[u32]) -> u32 {
    let gaps = order.len() + 1;
    let mut gap_after = [0; 64];
    (1..).zip(order).for_each(|(gap, &item)| gap_after[item as usize] = gap);
    let (mut seen, mut odd) = ([false; 64], 0);
    for mut gap in 0..gaps {
        let mut length = 0;
        while !std::mem::replace(&mut seen[gap], true) {
            gap = gap_after[order.get(gap).map_or(gaps, |&item| item as usize) - 1];
            length += 1;
        }
        odd += length % 2;
    }
    (gaps as u32 - odd) / 2
}

pub fn breakpoints(order: &[u32]) -> usize {
    let framed = [&[0], order, &[order.len() as u32 + 1]].concat();
    framed.windows(2).filter(|pair| pair[0] + 1 != pair[1]).count()
}

/// Whether so many moves can sort the order, by a depth-first search with the cycle bound alone.
pub fn sorts_within(order: &[u32], length: u32) -> bool {
    cycle_bound(order) <= length && deepen(&glued(order), length, &mut FxHashMap::default())
}

fn deepen(order: &[u32], length: u32, too_few: &mut FxHashMap<Vec<u32>, u32>) -> bool {
    if order.is_empty() {
        return true;
    }
    if too_few.get(order).is_some_and(|&known| known >= length) {
        return false;
    }
    too_few.insert(order.to_vec(), length);
    let mut next = order.to_vec();
    moves(order.len()).any(|[i, j, k]| {
        next.copy_from_slice(order);
        next[i..k].rotate_left(j - i);
        cycle_bound(&next) < length && deepen(&glued(&next), length - 1, too_few)
    })
}

/// The order without the items that follow their predecessors, numbered afresh.
fn glued(order: &[u32]) -> Vec<u32> {
    let framed = [&[0], order, &[order.len() as u32 + 1]].concat();
    let mut kept: Vec<u32> =
        framed.windows(2).filter(|pair| pair[0] + 1 != pair[1]).map(|pair| pair[1]).collect();
    kept.pop();
    kept.iter().map(|item| kept.iter().filter(|&other| other <= item).count() as u32).collect()
}

#[test]
fn the_two_searches_agree() {
    for (order, distance) in every_order(6).skip(1) {
        assert!(sorts_within(&order, distance) && !sorts_within(&order, distance - 1), "{order:?}");
    }
}
