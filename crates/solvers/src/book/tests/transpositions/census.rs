//! The census, against the oracle and the published rows of OEIS A164366.

use std::sync::Mutex;

use rstest::rstest;
use state_space::{Budget, Cancel, Stop};

use crate::book::tests::oracle;
use crate::book::{CensusError, census};

#[test]
fn small_rows_match_the_oracle() {
    for count in 1..=8 {
        let mut expected = Vec::new();
        for (_, distance) in oracle::SMALL.iter().filter(|(order, _)| order.len() == count) {
            expected.resize(*distance as usize + 1, 0);
            expected[*distance as usize] += 1;
        }
        assert_eq!(census(count, &Budget::unlimited(), |_, _| {}), Ok(expected));
    }
}

#[rstest]
#[case(7, &[1, 56, 770, 2700, 1513])]
#[case(9, &[1, 120, 4284, 52512, 191636, 114327])]
#[case(10, &[1, 165, 8646, 170907, 1183457, 2010571, 255053])]
fn rows_match_the_published_ones(
    #[case] count: usize,
    #[case] row: &[u64],
    #[values(1, 3)] threads: usize,
) {
    let reports = Mutex::new(Vec::new());
    let progress = |done, all| reports.lock().unwrap().push((done, all));
    assert_eq!(census(count, &Budget::unlimited().with_threads(threads), progress).unwrap(), row);
    let (reports, all) = (reports.into_inner().unwrap(), row.iter().sum());
    assert!(reports.is_sorted());
    assert_eq!(reports.last(), Some(&(all, all)));
}

#[test]
fn a_census_under_way_can_be_cancelled() {
    let cancel = Cancel::new();
    let budget = Budget::unlimited().with_threads(2).with_cancel(&cancel);
    assert_eq!(
        census(14, &budget, |_, _| cancel.raise()),
        Err(CensusError::Stopped(Stop::Cancelled))
    );
}

#[rstest]
fn a_size_out_of_range_is_refused(#[values(0, 15, usize::MAX)] count: usize) {
    assert!(matches!(census(count, &Budget::unlimited(), |_, _| {}), Err(CensusError::Invalid(_))));
}
