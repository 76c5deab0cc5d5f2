//! The generator and the shrinker keep the statement's guarantees.

use rstest::rstest;
use state_space::Budget;

use super::distance_within;
use crate::Problem;
use crate::book::{Book, Instance};

fn file(seed: u64, cases: u64, size: u64) -> Vec<Instance> {
    (0..cases).map(|index| Book::generate(seed, index, size).unwrap()).collect()
}

/// Reading checks that each case is a permutation.
fn assert_guarantees(cases: Vec<Instance>, size: usize) {
    assert!(cases.iter().all(|case| (2..=size).contains(&case.ranks().len())));
    let text = Book::write(&cases).unwrap();
    assert_eq!(Book::read(text.as_bytes()).collect::<Result<Vec<_>, _>>(), Ok(cases));
}

#[rstest]
fn generated_files_read_back_and_are_settled(#[values(2, 3, 9, 40, 1000)] size: u64) {
    let cases = file(u64::MAX - size, 40, size);
    let budget = Budget::unlimited().with_work(1 << 24);
    assert!(cases.iter().all(|case| u64::from(distance_within(&budget, case)) < size));
    assert_guarantees(cases, size as usize);
}

#[rstest]
fn a_size_out_of_range_is_refused(#[values(0, 1, 100_001, u64::MAX)] size: u64) {
    assert!(Book::generate(0, 0, size).is_err());
}

#[test]
fn a_short_file_has_a_sorted_order_and_a_farthest_one() {
    for seed in 0..10 {
        let solve = |case| distance_within(&Budget::unlimited(), case);
        let distances: Vec<u32> = file(seed, 5, 9).iter().map(solve).collect();
        assert!(distances.contains(&0) && distances.contains(&5), "{distances:?}");
    }
    assert_ne!(file(0, 5, 9), file(1, 5, 9));
}

#[test]
fn hard_orders_need_the_most_moves() {
    let cases: Vec<_> = (0..20).map(|index| Book::generate_hard(1, index, 9).unwrap()).collect();
    assert!(cases.iter().all(|case| distance_within(&Budget::unlimited(), case) == 5));
    assert_eq!(Book::read_strictly(Book::write(&cases).unwrap().as_bytes()), Ok(cases));
}

#[test]
fn each_shrunk_case_is_simpler_and_keeps_the_guarantees() {
    let weight = |case: &Instance| {
        let ranks = case.ranks();
        let greater_before =
            |at: usize| ranks[..at].iter().filter(|&&rank| rank > ranks[at]).count();
        (ranks.len(), (0..ranks.len()).map(greater_before).sum::<usize>())
    };
    for case in file(0, 60, 12) {
        let smaller: Vec<Instance> = Book::shrink(&case).collect();
        assert_eq!(smaller.is_empty(), weight(&case) == (2, 0));
        assert!(smaller.iter().all(|smaller| weight(smaller) < weight(&case)), "{case:?}");
        assert_guarantees(smaller, 12);
    }
}
