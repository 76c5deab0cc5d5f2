//! Each bound says why it holds, with figures that can be checked by hand.

use rstest::rstest;
use state_space::Budget;

use crate::Problem;
use crate::book::{Book, Instance, Moves};

fn list(order: &[isize]) -> Instance {
    Instance::signed(order.iter().copied()).unwrap()
}

#[rstest]
#[case(list(&[1, 2]), "the order is sorted already")]
#[case(
    list(&[-1, -3, -4, 2]).with_moves(Moves::Both),
    "the cycle bound is (5 breakpoints − 1 odd cycle) / 2 = 2, and 1 locked cycle adds 1"
)]
#[case(
    list(&[-1, -2, -3]).with_moves(Moves::Both),
    "the cycle bound is (4 breakpoints − 0 odd cycles) / 2 = 2, \
     and in 2 moves no number of reversals suits the strands"
)]
#[case(list(&[2, 1]), "the cycle bound is (3 breakpoints − 1 odd cycle) / 2 = 1")]
#[case(list(&[4, 3, 2, 1]), "the descent bound is ⌈(3 descents + 2) / 2⌉ = 3")]
#[case(
    list(&[3, 2, 1, 4, 8, 7, 6, 5]),
    "the cycle bound is (9 breakpoints − 1 odd cycle) / 2 = 4, and a complete search found no way in 4 moves"
)]
#[case(
    list(&[-1, -2]).with_moves(Moves::Both),
    "the cycle bound is (3 breakpoints − 1 odd cycle) / 2 = 1, and 1 hurdle adds 1"
)]
#[case(
    list(&[1, -2]).with_moves(Moves::Reversals).either_strand(),
    "as given, the Hannenhalli-Pevzner distance is 2 breakpoints − 1 cycle + 0 hurdles = 1; \
     turned round, the Hannenhalli-Pevzner distance is 3 breakpoints − 1 cycle + 0 hurdles = 2"
)]
fn an_optimal_answer_says_why(#[case] instance: Instance, #[case] words: &str) {
    let outcome = Book::default().solve(&instance, &Budget::unlimited());
    assert!(outcome.optimal().is_some());
    assert_eq!(outcome.proof().unwrap().to_string(), words);
}
