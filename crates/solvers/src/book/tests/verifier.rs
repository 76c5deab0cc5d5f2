//! The verifier accepts what sorts, and names the fault in anything else.

use rstest::rstest;

use crate::Problem;
use crate::book::{Book, Instance, Move, Moves, Solution};

fn verify(circular: bool, moves: &[[usize; 3]]) -> Result<(), String> {
    let instance = Instance::from_lists("c a b", Some("a b c")).unwrap();
    let instance = if circular { instance.circular() } else { instance };
    Book::verify(
        &instance,
        &Solution::new(moves.iter().copied().map(Move::Transposition).collect()),
    )
    .map_err(|fault| fault.to_string())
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

#[rstest]
#[case(Moves::Both, Move::Reversal([1, 3]), None)]
#[case(Moves::Reversals, Move::Reversal([1, 3]), None)]
#[case(Moves::Both, Move::Transposition([1, 2, 3]), Some("leave -2 at index 1, where 2 should be"))]
#[case(Moves::Both, Move::Reversal([0, 1]), Some("leave -1 at index 0, where 1 should be"))]
#[case(Moves::Both, Move::Reversal([1, 1]), Some("move 1 is [1, 1], but a reversal needs i < j ≤ 3"))]
#[case(Moves::Both, Move::Reversal([1, 4]), Some("j ≤ 3"))]
#[case(Moves::Reversals, Move::Transposition([1, 2, 3]), Some("reversals alone"))]
#[case(Moves::Transpositions, Move::Reversal([1, 3]), Some("transpositions alone"))]
fn strands_and_kinds_of_move_are_checked(
    #[case] moves: Moves,
    #[case] step: Move,
    #[case] words: Option<&str>,
) {
    let instance = Instance::signed([1, -3, -2]).unwrap().with_moves(moves);
    match (Book::verify(&instance, &Solution::new(vec![step])), words) {
        (Err(fault), Some(words)) => assert!(fault.to_string().contains(words), "{fault}"),
        (verdict, _) => assert_eq!((verdict, words), (Ok(()), None)),
    }
}

#[test]
fn only_a_molecule_or_a_ring_may_start_or_end_turned_round() {
    let list = Instance::signed([-3, -2, -1]).unwrap();
    for solution in [Solution::default(), Solution::default().turned()] {
        assert!(Book::verify(&list, &solution).is_err());
        assert_eq!(Book::verify(&list.clone().either_strand(), &solution), Ok(()));
        assert_eq!(Book::verify(&list.clone().circular(), &solution), Ok(()));
        let unflipped = Instance::new([3, 2, 1]).unwrap();
        assert!(Book::verify(&unflipped.clone().either_strand(), &solution).is_err());
        assert_eq!(Book::verify(&unflipped.either_direction(), &solution), Ok(()));
    }
}
