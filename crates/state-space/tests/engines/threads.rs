//! Breadth-first search on several threads, against the same on one.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use proptest::prelude::*;
use rstest::rstest;
use state_space::{Bfs, Budget, Cancel, Space, Stop, moves};

use crate::graph::Name;

/// A graph of `count` nodes whose layers grow to thousands. It dawdles at the start, so that the
/// other threads join in.
fn tangle<S: Name>(count: usize, seed: usize) -> impl Space<State = S> {
    moves(move |state: &S| {
        let node = state.node();
        if node == 0 {
            thread::sleep(Duration::from_micros(100));
        }
        [node + 1, node * 2 + seed, node * node + 3, node / 2].map(|next| S::of(next % count))
    })
}

fn check<S: Name + Send + Sync>(count: usize, seed: usize, cap: u64, budget: &Budget) {
    let space = tangle::<S>(count, seed).with_cap(cap);
    let space = space.with_goal(|state| state.node() % 1999 == 1000 + seed);
    let (mut alone, mut together, starts) = (Bfs::new(), Bfs::new(), || [0, 1].map(S::of));

    let expected = alone.search(&space, starts(), budget).into_verdict();
    assert_eq!(together.par_search(&space, starts(), budget).into_verdict(), expected);

    let expected = alone.explore(&space, starts(), budget);
    let found = together.par_explore(&space, starts(), budget);
    assert_eq!((found.stop(), found.counters()), (expected.stop(), expected.counters()));
    let (found, expected) = (found.best().unwrap(), expected.best().unwrap());
    assert!(found.iter().eq(expected.iter()));
    for (state, _) in expected.distances().step_by(97) {
        assert_eq!(found.path(state), expected.path(state));
    }
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn threads_change_no_answer(
        (count, seed, cap) in (2..20_000_usize, 0..900_usize, 3..40_u64),
        (threads, work) in (1..5_usize, prop_oneof![0..3000_u64, Just(u64::MAX)]),
    ) {
        let budget = Budget::unlimited().with_threads(threads).with_work(work);
        check::<usize>(count, seed, cap, &budget);
        check::<Box<usize>>(count, seed, cap, &budget);
    }
}

#[rstest]
#[case(Budget::unlimited().with_memory(1 << 20), Stop::Memory)]
#[case(Budget::unlimited().with_time(Duration::from_millis(5)), Stop::Time)]
#[case(Budget::unlimited(), Stop::Cancelled)]
fn a_limit_stops_every_thread(#[case] budget: Budget, #[case] stop: Stop) {
    let cancel = Cancel::new();
    let tree = moves(|&n: &u64| {
        if n == 5000 && stop == Stop::Cancelled {
            cancel.raise();
        }
        [2 * n, 2 * n + 1]
    });
    let budget = budget.with_threads(3).with_cancel(&cancel);
    let before = budget.memory_left();
    let outcome = Bfs::new().par_explore(&tree, [1], &budget);
    assert_eq!((outcome.stop(), budget.memory_left()), (Some(stop), before));
    let counts = outcome.best().unwrap().counts();
    assert!(counts.iter().enumerate().all(|(depth, &count)| count == 1 << depth));
}

#[rstest]
#[should_panic = "the space gave up"]
fn a_panic_on_any_thread_reaches_the_caller(#[values(false, true)] on_the_first: bool) {
    let (first, is_shared) = (thread::current().id(), AtomicBool::new(false));
    let tree = moves(|&n: &u64| {
        thread::sleep(Duration::from_micros(50));
        let is_first = thread::current().id() == first;
        is_shared.fetch_or(!is_first, Relaxed);
        assert!(!is_shared.load(Relaxed) || is_first != on_the_first, "the space gave up");
        [2 * n, 2 * n + 1]
    });
    let _ = Bfs::new().par_explore(&tree, [1], &Budget::unlimited().with_threads(2));
}
