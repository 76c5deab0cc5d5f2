//! Shortcuts that look sound, each with an order on which it is wrong.

use crate::book::bounds::has_odd_parity;
use crate::book::tests::oracle::{breakpoints, cycle_bound, moved, moves, sorts_within};
use crate::book::tests::{distance, graph};

/// The solver and the oracle agree on this distance.
fn assert_distance(order: &[u32], expected: u32) {
    assert_eq!(distance(order), expected);
    assert!(!sorts_within(order, expected - 1));
}

/// The distances of those orders, one move away, that are `chosen`.
fn distances_after(order: &[u32], chosen: impl Fn(&[u32]) -> bool) -> Vec<u32> {
    let next = moves(order.len()).map(|indices| moved(order, indices));
    next.filter(|next| chosen(next)).map(|next| distance(&next)).collect()
}

#[test]
fn the_cycle_bound_is_not_exact() {
    assert_distance(&[4, 3, 2, 1], 3);
    assert_eq!(cycle_bound(&[4, 3, 2, 1]), 2);
}

#[test]
fn the_cycle_bound_can_be_two_short() {
    let order = [5, 4, 3, 2, 1, 6, 11, 10, 9, 8, 7];
    assert_distance(&order, 6);
    assert_eq!(cycle_bound(&order), 4);
}

#[test]
fn the_parity_bound_is_not_exact() {
    let order = [3, 2, 1, 4, 8, 7, 6, 5];
    assert_distance(&order, 5);
    assert_eq!(cycle_bound(&order) + u32::from(has_odd_parity(&graph(&order))), 4);
}

#[test]
fn parity_adds_nothing_while_a_cycle_is_even() {
    let order = [5, 3, 2, 1, 4];
    assert_distance(&order, 3);
    assert_eq!(cycle_bound(&order), 3);
    assert!(!graph(&order).cycles.all_odd() && !has_odd_parity(&graph(&order)));
}

#[test]
fn not_every_two_move_will_do() {
    let order = [2, 1, 5, 4, 3];
    assert_distance(&order, 3);
    assert!(distances_after(&order, |next| cycle_bound(next) < cycle_bound(&order)).contains(&3));
}

#[test]
fn every_two_move_can_be_wrong() {
    let order = [13, 5, 11, 10, 9, 8, 7, 6, 12, 4, 3, 2, 1];
    assert_distance(&order, 7);
    let left = distances_after(&order, |next| cycle_bound(next) < cycle_bound(&order));
    assert_eq!(left.into_iter().min(), Some(7));
}

#[test]
fn removing_three_breakpoints_can_be_wrong() {
    let order = [3, 7, 1, 11, 10, 5, 9, 2, 8, 6, 4];
    assert_distance(&order, 5);
    assert!(
        distances_after(&order, |next| breakpoints(next) + 3 == breakpoints(&order)).contains(&5)
    );
}

#[test]
fn the_distances_of_parts_do_not_add_up() {
    assert_distance(&[4, 3, 2, 1, 5, 9, 8, 7, 6], 5);
    assert_eq!(2 * distance(&[4, 3, 2, 1]), 6);
}
