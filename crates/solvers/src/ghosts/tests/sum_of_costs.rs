//! The whole solver for the sum of costs, on more agents than the oracle can take.

use grid_core::{Grid, Legend, Position};
use state_space::{Budget, Verdict};

use super::scattered;
use crate::Problem;
use crate::ghosts::Objective::SumOfCosts;
use crate::ghosts::{Ghosts, Instance};

#[test]
fn a_crowd_is_proved_and_the_run_repeats() {
    let instance = scattered(1, (20, 20), 15, 30).with_objective(SumOfCosts).unwrap();
    let budget = Budget::unlimited().with_threads(1).with_work(1 << 24);
    let [one, other] = [(); 2].map(|()| Ghosts::default().solve(&instance, &budget));
    assert!(one.optimal().is_some() && one.optimal() == other.optimal());
    assert!(one.proof().unwrap().to_string().contains("their conflicts add at least"));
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
