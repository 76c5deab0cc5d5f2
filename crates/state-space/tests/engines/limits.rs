//! Searches that only a limit can end, and searches that are large or deep.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;
use std::time::Duration;

use rstest::rstest;
use state_space::{
    AStar, Bfs, Bidirectional, Budget, Cancel, Dijkstra, Space, Stop, Verdict, moves,
};

fn plane() -> impl Space<State = (i32, i32)> {
    moves(|&(x, y): &(i32, i32)| [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)])
        .with_goal(|_| false)
}

fn cancelled() -> Budget {
    let cancel = Cancel::new();
    cancel.raise();
    Budget::unlimited().with_cancel(&cancel)
}

#[rstest]
#[case(Budget::unlimited().with_work(5000), Stop::Work)]
#[case(Budget::unlimited().with_memory(1 << 20), Stop::Memory)]
#[case(Budget::unlimited().with_time(Duration::ZERO), Stop::Time)]
#[case(cancelled(), Stop::Cancelled)]
fn each_limit_ends_an_endless_search(#[case] budget: Budget, #[case] stop: Stop) {
    let (plane, start) = (plane(), [(0, 0)]);
    let (mut bfs, mut both_ways) = (Bfs::new(), Bidirectional::new());
    let (mut dijkstra, mut astar) = (Dijkstra::new(), AStar::new());
    let stops = [
        bfs.search(&plane, start, &budget).stop(),
        both_ways.search(&plane, start, &plane, [(1 << 30, 0)], &budget).stop(),
        dijkstra.search(&plane, start, &budget).stop(),
        astar.search(&plane, start, &budget).stop(),
    ];
    assert_eq!(stops, [Some(stop); 4]);
    let kept = [bfs.bytes(), both_ways.bytes(), dijkstra.bytes(), astar.bytes()];
    assert!(kept.iter().all(|&bytes| bytes <= budget.memory_left()), "{kept:?}");
}

#[test]
fn a_search_under_way_is_cancelled_from_another_thread() {
    let cancel = Cancel::new();
    let flag = cancel.clone();
    let budget = Budget::unlimited().with_cancel(&cancel).with_progress(move |bound, _| {
        if bound == 50 {
            thread::scope(|scope| _ = scope.spawn(|| flag.raise()));
        }
    });
    let outcome = Bfs::new().search(&plane(), [(0, 0)], &budget);
    assert_eq!(outcome.stop(), Some(Stop::Cancelled));
}

#[rstest]
fn slow_expansions_do_not_delay_a_stop(#[values(false, true)] by_time: bool) {
    let cancel = Cancel::new();
    let line = moves(|&n: &u32| {
        thread::sleep(Duration::from_millis(2));
        if n == 10 && !by_time {
            cancel.raise();
        }
        [n + 1]
    });
    let budget = Budget::unlimited().with_cancel(&cancel);
    let budget = if by_time { budget.with_time(Duration::from_millis(20)) } else { budget };
    let outcome = Bfs::new().explore(&line, [0], &budget);
    assert!(outcome.stop().is_some() && outcome.counters().expanded < 20, "{outcome:?}");
}

#[test]
fn each_search_has_its_own_time_unless_that_was_started() {
    let (line, time) =
        (moves(|&n: &u32| [n + 1]).with_goal(|&n| n == 1), Duration::from_millis(300));
    let budget = Budget::unlimited().with_time(time);
    let (started, meter) = (budget.started(), budget.meter());
    thread::sleep(time);
    let stop = |budget| Bfs::new().search(&line, [0], &budget).stop();
    assert_eq!([started, meter.lend(9)].map(stop), [Some(Stop::Time); 2]);
    assert_eq!(stop(budget), None);
}

#[rstest]
#[should_panic = "the rank 10, but its count is 10"]
fn a_rank_out_of_range_is_named(#[values(false, true)] weighted: bool) {
    let (line, budget) = (
        moves(|&n: &usize| [n + 1]).with_goal(|_| false).with_ranking(10, |&n| n),
        Budget::unlimited(),
    );
    let _ = match weighted {
        true => Dijkstra::new().search(&line, [0], &budget),
        false => Bfs::new().search(&line, [0], &budget),
    };
}

#[test]
fn an_empty_range_of_costs_holds_no_path() {
    let line = moves(|&n: &u32| [n + 1]).with_goal(|&n| n == 3);
    let outcome = AStar::new().search_within(&line, [0], 10..10, &Budget::unlimited());
    assert_eq!(
        outcome.into_verdict(),
        Verdict::Stopped { stop: Stop::Cost, lower_bound: 10, best: None }
    );
}

#[rstest]
#[case(1 << 30, Budget::unlimited().with_memory(1 << 20))]
#[case(usize::MAX, Budget::unlimited().with_memory(1 << 20))]
#[case(usize::MAX >> 6, Budget::unlimited())]
fn a_ranking_too_large_for_memory_is_done_without(#[case] count: usize, #[case] budget: Budget) {
    let line = moves(|&n: &usize| [n + 1]).with_goal(|&n| n == 900).with_ranking(count, |&n| n);
    assert_eq!(Bfs::new().search(&line, [0], &budget).optimal().unwrap().cost(), 900);
    assert_eq!(AStar::new().search(&line, [0], &budget).optimal().unwrap().cost(), 900);
    let back = moves(|&n: &usize| n.checked_sub(1));
    let both_ways = Bidirectional::new().search(&line, [0], &back, [900], &budget);
    assert_eq!(both_ways.optimal().unwrap().cost(), 900);
}

#[rstest]
#[cfg(debug_assertions)]
#[should_panic = "two states the rank"]
fn a_shared_rank_is_named(
    #[values(false, true)] weighted: bool,
    #[values(500, 1 << 24)] count: usize,
    #[values(2, 300)] period: usize,
) {
    let line =
        moves(|&n: &usize| [n + 1]).with_goal(|_| false).with_ranking(count, |&n| n % period);
    let _ = match weighted {
        true => Dijkstra::new().search(&line, [0], &Budget::unlimited()),
        false => Bfs::new().search(&line, [0], &Budget::unlimited()),
    };
}

#[test]
fn layers_stay_right_as_the_tables_grow() {
    let expected: Vec<_> = (0..300).map(|distance| (4 * distance).max(1)).collect();
    let budget = Budget::unlimited().with_work(expected[..299].iter().sum::<usize>() as u64);
    let mut small = Bfs::new();
    assert_eq!(small.explore(&plane(), [(0, 0)], &budget).best().unwrap().counts(), expected);
    let wide = moves(|&(x, y): &(i64, i64)| [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
    assert_eq!(Bfs::new().explore(&wide, [(0, 0)], &budget).best().unwrap().counts(), expected);
}

#[test]
fn a_deep_search_fits_a_small_stack() {
    let search = || {
        let line = moves(|&n: &u32| [n + 1]).with_goal(|&n| n == 100_000);
        let budget = Budget::unlimited();
        [Bfs::new().search(&line, [0], &budget), AStar::new().search(&line, [0], &budget)]
    };
    let outcomes =
        thread::Builder::new().stack_size(64 << 10).spawn(search).unwrap().join().unwrap();
    assert_eq!(outcomes.map(|outcome| outcome.optimal().unwrap().cost()), [100_000; 2]);
}

#[test]
fn an_engine_is_still_right_after_a_space_panics() {
    let (mut bfs, mut astar, budget) = (Bfs::new(), AStar::new(), Budget::unlimited());
    let line = moves(|&n: &usize| [n + 1]).with_goal(|_| false).with_ranking(64, |&n| n);
    assert!(catch_unwind(AssertUnwindSafe(|| bfs.search(&line, [0], &budget))).is_err());
    assert!(catch_unwind(AssertUnwindSafe(|| astar.search(&line, [0], &budget))).is_err());
    let line = line.with_goal(|&n| n == 9);
    assert_eq!(bfs.search(&line, [0], &budget).optimal().unwrap().cost(), 9);
    assert_eq!(astar.search(&line, [0], &budget).optimal().unwrap().cost(), 9);
}
