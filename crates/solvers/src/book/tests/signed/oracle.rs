//! Plain searches on signed lists, which share nothing with the solver.

use rustc_hash::FxHashMap;

use crate::book::Moves;

/// The cuts of every move on a list of `count` items: two for a reversal, three for a
/// transposition.
pub fn moves(count: usize, moves: Moves) -> Vec<Vec<usize>> {
    let pairs = (0..=count).flat_map(|j| (0..j).map(move |i| vec![i, j]));
    let triples = crate::book::tests::oracle::moves(count).map(Vec::from);
    let pairs = pairs.filter(|_| moves != Moves::Transpositions);
    pairs.chain(triples.filter(|_| moves != Moves::Reversals)).collect()
}

pub fn turned(order: &[i32]) -> Vec<i32> {
    order.iter().rev().map(|item| -item).collect()
}

pub fn moved(order: &[i32], cuts: &[usize]) -> Vec<i32> {
    match *cuts {
        [i, j] => [&order[..i], &turned(&order[i..j]), &order[j..]].concat(),
        [i, j, k] => [&order[..i], &order[j..k], &order[i..j], &order[k..]].concat(),
        _ => unreachable!(),
    }
}

/// Every order of `count` items that can be sorted, with its distance, by breadth-first search.
/// `same` lists all the ways to write one order.
pub fn every_order(
    count: usize,
    kind: Moves,
    same: impl Fn(&[i32]) -> Vec<Vec<i32>>,
) -> FxHashMap<Vec<i32>, u32> {
    let moves = moves(count, kind);
    let mut level = same(&Vec::from_iter(1..=count as i32));
    let mut distances: FxHashMap<_, _> = level.iter().map(|order| (order.clone(), 0)).collect();
    for distance in 1.. {
        let mut next = Vec::new();
        for order in level.iter().flat_map(|order| moves.iter().map(|cuts| moved(order, cuts))) {
            if !distances.contains_key(&order) {
                distances.extend(same(&order).into_iter().map(|order| (order, distance)));
                next.push(order);
            }
        }
        if next.is_empty() {
            break;
        }
        level = next;
    }
    distances
}

/// Every signed order of `count` items, with the fewest moves that sort it and hold no reversal,
/// one, two, or more. Where no moves do, that is `u8::MAX`.
///
/// A move acts on the items and on the strands apart, so the search needs only two small tables.
pub fn by_reversals(count: usize) -> impl Iterator<Item = (Vec<i32>, [u8; 4])> {
    let moves = moves(count, Moves::Both);
    let table = |lists: &[Vec<i32>], keep: fn(i32) -> i32| -> Vec<Vec<usize>> {
        let index: FxHashMap<_, _> = lists.iter().zip(0..).collect();
        let after = |list, cuts| index[&Vec::from_iter(moved(list, cuts).into_iter().map(keep))];
        lists.iter().map(|list| moves.iter().map(|cuts| after(list, cuts)).collect()).collect()
    };
    let mut items = vec![vec![]];
    let mut strands = vec![vec![]];
    for item in 1..=count as i32 {
        let with = |list: &[i32], at: usize, new: i32| [&list[..at], &[new], &list[at..]].concat();
        items = (0..item as usize)
            .rev()
            .flat_map(|at| items.iter().map(move |list| with(list, at, item)))
            .collect();
        strands = [1, -1]
            .iter()
            .flat_map(|&sign| strands.iter().map(move |list| with(list, 0, sign)))
            .collect();
    }
    let (next_items, next_strands) = (table(&items, i32::abs), table(&strands, i32::signum));
    let mut lengths = vec![[u8::MAX; 4]; items.len() << count];
    lengths[0][0] = 0;
    for length in 0.. {
        let mut grew = false;
        for (state, kind) in
            (0..lengths.len()).flat_map(|state| (0..4).map(move |kind| (state, kind)))
        {
            if lengths[state][kind] == length {
                let next =
                    next_items[state >> count].iter().zip(&next_strands[state % (1 << count)]);
                for ((items, strands), cuts) in next.zip(&moves) {
                    let known =
                        &mut lengths[items << count | strands][3.min(kind + 3 - cuts.len())];
                    *known = (length + 1).min(*known);
                }
                grew = true;
            }
        }
        if !grew {
            break;
        }
    }
    lengths.into_iter().enumerate().map(move |(state, lengths)| {
        let signed = items[state >> count].iter().zip(&strands[state % (1 << count)]);
        (signed.map(|(item, sign)| item * sign).collect(), lengths)
    })
}

/// How often the strand changes, along the order and along the sorted one.
pub fn switches(order: &[i32]) -> u32 {
    let mut sorted = order.to_vec();
    sorted.sort_unstable_by_key(|item| item.abs());
    let line = [&[1], order, &[1], &sorted, &[1]].concat();
    line.windows(2).filter(|pair| pair[0].signum() != pair[1].signum()).count() as u32
}

/// The bound of Walter, Dias and Meidanis, for fewer than 31 items.
pub fn cycle_bound(order: &[i32]) -> u32 {
    let (mut beside, mut before) = ([0; 64], 0);
    for item in order.iter().copied().chain([order.len() as i32 + 1]) {
        let head = 2 * item.unsigned_abs() as usize;
        let (left, right) = if item > 0 { (head - 1, head) } else { (head, head - 1) };
        (beside[before], beside[left]) = (left, before);
        before = right;
    }
    let (mut seen, mut odd) = ([false; 64], 0);
    for mut end in 0..2 * order.len() + 2 {
        let mut length = 0;
        while !seen[end] {
            (seen[end], seen[beside[end]]) = (true, true);
            (end, length) = (beside[end] ^ 1, length + 1);
        }
        odd += length % 2;
    }
    (order.len() as u32 + 1 - odd) / 2
}

/// Whether so many moves of both kinds can sort the order, by a depth-first search with the cycle
/// bound alone. It glues nothing.
pub fn sorts_within(order: &[i32], length: u32) -> bool {
    deepen(order, length, &moves(order.len(), Moves::Both), &mut FxHashMap::default())
}

fn deepen(
    order: &[i32],
    length: u32,
    moves: &[Vec<usize>],
    too_few: &mut FxHashMap<Vec<i32>, u32>,
) -> bool {
    let bound = cycle_bound(order);
    if bound == 0 || bound > length || too_few.get(order).is_some_and(|&known| known >= length) {
        return bound == 0;
    }
    too_few.insert(order.to_vec(), length);
    moves.iter().any(|cuts| deepen(&moved(order, cuts), length - 1, moves, too_few))
}

#[test]
fn the_two_searches_agree() {
    for (order, distance) in every_order(4, Moves::Both, |order| vec![order.to_vec()]) {
        assert!(sorts_within(&order, distance), "{order:?}");
        assert!(distance == 0 || !sorts_within(&order, distance - 1), "{order:?}");
    }
}
