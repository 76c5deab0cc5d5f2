//! The rule of conflict, the oracle that holds everything to it, and plans without following.

use grid_core::{Grid, Legend, Position};
use rstest::rstest;

use super::small::{self, MOTIONS};
use super::{oracle, scattered};
use crate::ghosts::{Ghosts, Instance, Objective, Rules, Solution};
use crate::{Budget, Problem};

const NO_FOLLOWING: Rules = MOTIONS[1];

fn answer(instance: &Instance) -> Option<u64> {
    let outcome = Ghosts::default().solve(instance, &Budget::unlimited().with_work(200_000_000));
    assert_eq!(outcome.stop(), None, "{instance:?}");
    let plan = outcome.optimal().inspect(|plan| Ghosts::verify(instance, plan).unwrap());
    plan.map(|plan| Ghosts::cost(instance, plan))
}

#[rstest]
fn two_steps_conflict_exactly_if_the_verifier_says_so(
    #[values(MOTIONS[0], MOTIONS[1])] rules: Rules,
) {
    let grid = Grid::parse("...\n...\n...", &Legend::new("#", ".")).unwrap();
    let at = |cell: u32| Position::new(cell % 3, cell / 3);
    let steps = (0..9).flat_map(|from| (0..9).map(move |to| [from, to]));
    let steps: Vec<_> = steps.filter(|&[from, to]| at(from).manhattan(at(to)) <= 1).collect();
    for &one in &steps {
        for &other in steps.iter().filter(|other| other[0] != one[0]) {
            let plan = Solution::new([one, other].map(|step| step.map(at).to_vec()).to_vec());
            let ends = [one, other].map(|[from, to]| (at(from), at(to)));
            let instance = Instance::new(grid.clone(), ends).and_then(|it| it.with_rules(rules));
            let refused = instance.and_then(|instance| Ghosts::verify(&instance, &plan)).is_err();
            assert_eq!(rules.conflict(one, other), refused, "{one:?} and {other:?}");
            assert_eq!(rules.shared_claim(one, other).is_some(), refused, "{one:?} and {other:?}");
        }
    }
}

#[test]
fn a_shut_cell_is_a_wall() {
    let mut grid = Grid::parse(".D.\n...", &Legend::new("#", ".D")).unwrap();
    let (west, east) = (Position::new(0, 0), Position::new(2, 0));
    grid.shut(Position::new(1, 0));
    let alone = Instance::new(grid.clone(), [(west, east)]).unwrap();
    assert_eq!((answer(&alone), alone.grid().cell_count()), (Some(4), 5));
    assert_eq!(answer(&Instance::new(grid, [(west, east), (east, west)]).unwrap()), None);
}

/// The makespan and the sum of costs, with following and without, each worked out by hand.
#[rstest]
#[case::a_convoy(&["abc.ABC"], [[4, 12], [6, 15]])]
#[case::passing_at_a_niche(&["##.##", "aB.Ab"], [[5, 9], [7, 12]])]
#[case::the_first_waits_for_its_goal(&["##a##", "b.A.B"], [[4, 7], [4, 8]])]
fn the_oracle_counts_right(#[case] rows: &[&str], #[case] expected: [[u64; 2]; 2]) {
    for (rules, expected) in MOTIONS.into_iter().zip(expected) {
        let instance = oracle::drawn(rows).with_rules(rules).unwrap();
        assert_eq!(
            [oracle::makespan(&instance), oracle::sum_of_costs(&instance)],
            expected.map(Some)
        );
    }
}

#[rstest]
fn agrees_with_the_oracle(
    #[values(Objective::Makespan, Objective::SumOfCosts)] objective: Objective,
) {
    let [loose, strict] = MOTIONS.map(|rules| small::cases(objective, rules));
    let (mut dearer, mut need_rotation) = (0, 0);
    for ((loose, least), (strict, optimum)) in loose.iter().zip(strict) {
        assert_eq!(answer(loose), *least, "{loose:?}");
        assert_eq!(answer(strict), *optimum, "{strict:?}");
        dearer += usize::from(optimum > least);
        need_rotation += usize::from(least.is_some() && optimum.is_none());
    }
    assert!(dearer > 100 && need_rotation > 10, "{dearer} dearer, {need_rotation} need a rotation");
}

#[test]
fn a_door_passes_one_agent_in_two_steps() {
    let square = |position: Position| if position.x == 6 && position.y != 3 { '#' } else { '.' };
    let grid = Grid::from_fn(13, 7, &Legend::new("#", "."), square).unwrap();
    let starts = (4..6).flat_map(|x| (0..7).map(move |y| Position::new(x, y)));
    let agents = starts.map(|start| (start, Position::new(start.x + 5, start.y)));
    let instance = Instance::new(grid, agents).unwrap().with_rules(NO_FOLLOWING).unwrap();
    // The 14 cross at the times 1, 3, … 27, and the last has 3 steps to go at the least.
    assert_eq!(answer(&instance), Some(30));
}

#[rstest]
#[case::swept((24, 24), 15, 90)]
#[case::searched((260, 260), 20, 60)]
fn a_crowd_meets_its_longest_journey(
    #[case] size: (u32, u32),
    #[case] walls: usize,
    #[case] agents: usize,
) {
    let instance = scattered(2, size, walls, agents).with_rules(NO_FOLLOWING).unwrap();
    let mut longest = None;
    super::with_crowd(&instance, |crowd, _| longest = Some(crowd.longest_journey() as u64));
    assert_eq!(answer(&instance), longest);
}

#[test]
fn a_jam_gets_a_plan() {
    let instance = scattered(3, (14, 14), 28, 80).with_rules(NO_FOLLOWING).unwrap();
    let outcome = Ghosts::default().solve(&instance, &Budget::unlimited().with_work(400_000));
    assert_eq!(Ghosts::verify(&instance, outcome.best().unwrap()), Ok(()));
}
