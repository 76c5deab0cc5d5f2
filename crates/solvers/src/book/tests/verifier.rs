//! The verifier accepts what sorts, and names the fault in anything else.

use rstest::rstest;

use crate::Problem;
use crate::book::{Book, Instance, Solution};

fn verify(circular: bool, moves: &[[usize; 3]]) -> Result<(), String> {
    let instance = Instance::from_lists("c a b", Some("a b c")).unwrap();
    let instance = if circular { instance.circular() } else { instance };
    Book::verify(&instance, &Solution::new(moves.to_vec())).map_err(|fault| fault.to_string())
}

#[rstest]
#[case(false, &[[0, 1, 3]])]
#[case(false, &[[0, 1, 2], [1, 2, 3]])]
#[case(true, &[])]
#[case(true, &[[0, 2, 3]])]
fn moves_that_sort_pass(#[case] circular: bool, #[case] moves: &[[usize; 3]]) {
    assert_eq!(verify(circular, moves), Ok(()));
}

#[rstest]
#[case(false, &[], "leave c at index 0, where a should be")]
#[case(true, &[[0, 1, 2]], "leave c at index 1, where b should be")]
#[case(false, &[[0, 1, 3], [1, 1, 2]], "move 2 is [1, 1, 2]")]
#[case(false, &[[0, 2, 2]], "move 1")]
#[case(false, &[[3, 1, 0]], "move 1")]
#[case(true, &[[0, 1, 4]], "k ≤ 3")]
#[case(false, &[[0, 1, usize::MAX]], "k ≤ 3")]
fn a_fault_is_named(#[case] circular: bool, #[case] moves: &[[usize; 3]], #[case] words: &str) {
    let fault = verify(circular, moves).unwrap_err();
    assert!(fault.contains(words), "{fault}");
}
