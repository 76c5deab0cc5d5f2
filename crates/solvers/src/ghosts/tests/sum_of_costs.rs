//! The whole solver for the sum of costs, on more agents than the oracle can take.

use grid_core::{Grid, Legend, Position};
use rstest::rstest;
use state_space::{Budget, Verdict};

use super::{oracle, scattered};
use crate::Problem;
use crate::ghosts::Objective::SumOfCosts;
use crate::ghosts::{Certificate, Certified, Ghosts, Instance};

#[test]
fn a_crowd_is_proved_and_the_run_repeats() {
    let instance = scattered(1, (20, 20), 15, 30).with_objective(SumOfCosts).unwrap();
    let budget = Budget::unlimited().with_threads(1).with_work(1 << 24);
    let [one, other] = [(); 2].map(|()| Ghosts::default().solve(&instance, &budget));
    assert!(one.optimal().is_some() && one.optimal() == other.optimal());
    assert!(one.proof().unwrap().to_string().contains("their conflicts add at least"));
}

/// The optima are those that CBSH2-RTC (Li et al., 2021; at 0c1d5ed) proves for seeds 1 to 4.
#[rstest]
#[case(16, 0, 45, [521, 502, 494, 446])]
#[case(20, 20, 30, [415, 485, 426, 433])]
#[case(32, 10, 70, [1436, 1462, 1418, 1652])]
fn another_solver_has_the_same_optima(
    #[case] side: u32,
    #[case] walls: usize,
    #[case] agents: usize,
    #[case] optima: [u64; 4],
) {
    for (seed, optimum) in (1..).zip(optima) {
        let instance = scattered(seed, (side, side), walls, agents);
        assert_eq!(certified_optimum(instance, 1 + seed as usize % 2), optimum, "seed {seed}");
    }
}

/// Three agents reorder in the dead end, and five in the room are in their way.
#[test]
fn a_knot_among_many_is_proved() {
    let rows =
        ["#######", "#d.e.D#", "#.fFg.#", "#E.h.G#", "#H...a#", "###C###", "##cBb##", "###A###"];
    let instance = oracle::drawn(&rows);
    let [one, other] = [1, 2].map(|threads| certified_optimum(instance.clone(), threads));
    assert_eq!(one, other);
}

/// The cost of the solver's plan, which the checker has confirmed to be the least.
fn certified_optimum(instance: Instance, threads: usize) -> u64 {
    let instance = instance.with_objective(SumOfCosts).unwrap().with_certificate(true);
    let budget = Budget::unlimited().with_threads(threads).with_work(1 << 26);
    let outcome = Ghosts::default().solve(&instance, &budget);
    let cost = outcome.optimal().unwrap().sum_of_costs();
    let checked = Certificate::of(&outcome).unwrap().check(&instance, &Budget::unlimited());
    assert_eq!(checked, Ok(Certified::Bound(cost)));
    cost
}

/// Three agents on the arms of a T cannot be reordered, though any two can pass. A hall apart from
/// it has too many for a complete search of all, and the map is too large for pair tables.
#[test]
fn a_few_stuck_agents_among_many_make_it_unsolvable() {
    let square =
        |Position { x, y }| if y > 2 || y == 0 && x < 3 || (x, y) == (1, 1) { '.' } else { '#' };
    let grid = Grid::from_fn(40, 40, &Legend::new("#", "."), square).unwrap();
    let [west, east, south] = [(0, 0), (2, 0), (1, 1)].map(|(x, y)| Position::new(x, y));
    let hall = (0..20).map(|x| (Position::new(x, 5), Position::new(39 - x, 30)));
    let instance = Instance::new(grid, hall.chain([(west, east), (east, west), (south, south)]));
    let instance = instance.unwrap().with_objective(SumOfCosts).unwrap();
    let outcome = Ghosts::default().solve(&instance, &Budget::unlimited().with_work(1 << 26));
    assert!(matches!(outcome.into_verdict(), Verdict::Unsolvable(_)));
}
