//! Budgets: a stopped search has a true bound, and no limit changes an answer.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use rstest::rstest;
use state_space::{Budget, Cancel, Stop, Verdict};

use super::{answer_of, answer_within, case};
use crate::Problem;
use crate::password::{Instance, Password};

/// Far out of reach: a pattern that makes the answer long, times a large number with none.
fn hard() -> Instance {
    case((36_u64.pow(4) - 1) * 595_374_258_803, 36, "01")
}

fn stop_of(instance: &Instance, budget: &Budget) -> Option<Stop> {
    Password::default().solve(instance, budget).stop()
}

#[rstest]
#[case::windows(case(1_234_567_890_127, 10, "37"))]
#[case::columns(case(7 * 999_999_999, 10, "01"))]
#[case::endings(case(1_000_003 << 20, 10, "012"))]
#[case::remainders(case(9999, 10, "01"))]
fn any_limit_gives_the_answer_or_a_true_bound(#[case] instance: Instance) {
    let expected = answer_within(u64::MAX, &instance).unwrap();
    let (mut stopped, mut settled) = (0, 0);
    for work in (0..=20).map(|bits| 1 << bits) {
        for memory in [0, 1 << 10, 1 << 14, 1 << 24] {
            let budget = Budget::unlimited().with_work(work).with_memory(memory);
            let outcome = Password::default().solve(&instance, &budget);
            assert!(outcome.proof().is_some());
            match outcome.into_verdict() {
                Verdict::Optimal(answer) => {
                    assert_eq!(answer.to_string(), expected);
                    settled += 1;
                }
                Verdict::Stopped { lower_bound, .. } => {
                    assert!((1..=expected.len() as u64).contains(&lower_bound));
                    stopped += 1;
                }
                Verdict::Unsolvable(reason) => panic!("{reason}"),
            }
            assert_eq!(budget.memory_left(), memory);
        }
    }
    assert!(stopped > 0 && settled > 0, "{stopped} stopped, {settled} settled");
}

#[rstest]
#[case(case(98_765_432_109_871, 10, "01"))]
#[case(case(999_999_999_999_999_989 / 7, 4, "23"))]
fn threads_and_memory_do_not_change_the_answer(#[case] instance: Instance) {
    let expected = answer_within(u64::MAX, &instance);
    for budget in [Budget::unlimited().with_threads(3), Budget::unlimited().with_memory(3 << 20)] {
        assert_eq!(answer_of(&mut Password::default(), &instance, &budget), expected);
    }
}

#[test]
fn each_limit_is_named() {
    let cancel = Cancel::new();
    cancel.raise();
    let budget = Budget::unlimited;
    assert_eq!(stop_of(&hard(), &budget().with_cancel(&cancel)), Some(Stop::Cancelled));
    assert_eq!(stop_of(&hard(), &budget().with_time(Duration::ZERO)), Some(Stop::Time));
    assert_eq!(stop_of(&hard(), &budget().with_work(1 << 18).with_threads(2)), Some(Stop::Work));
    assert_eq!(stop_of(&hard(), &budget().with_memory(0)), Some(Stop::Memory));
}

#[test]
fn the_bound_is_reported_as_it_rises_and_counts_the_columns() {
    let bounds = Arc::new(Mutex::new(Vec::new()));
    let reported = Arc::clone(&bounds);
    let progress = move |bound, _| reported.lock().unwrap().push(bound);
    let budget = Budget::unlimited().with_work(1 << 23).with_progress(progress);
    let outcome = Password::default().solve(&hard(), &budget);
    let Verdict::Stopped { lower_bound, .. } = *outcome.verdict() else { panic!("{outcome:?}") };
    let bounds = bounds.lock().unwrap();
    assert!(bounds.is_sorted_by(|earlier, later| earlier < later));
    assert_eq!(bounds.last(), Some(&lower_bound));
    assert!(outcome.proof().unwrap().to_string().ends_with(&format!("than {lower_bound} digits")));
    assert!(lower_bound >= 4 * 35, "{lower_bound}");
}
