//! No agent of a plan has a move to spare, as a plain search through time finds.

use grid_core::Position;
use rstest::rstest;
use rustc_hash::FxHashMap;

use super::small::{self, MOTIONS};
use super::{roadmaps, scattered};
use crate::ghosts::Objective::{Makespan, SumOfCosts};
use crate::ghosts::{Ghosts, Instance, Objective, Rules, Solution};
use crate::testing::scale;
use crate::{Budget, Problem};

/// The fewest moves of `agent` among the other paths, if it must have arrived by `deadline`.
fn fewest_moves(instance: &Instance, plan: &Solution, agent: usize, deadline: usize) -> u64 {
    let (floor, rules, own) = (instance.floor(), instance.rules(), &plan.paths()[agent]);
    let goal = own[own.len() - 1];
    let allows = |time: usize, from: Position, to: Position| {
        plan.paths().iter().enumerate().filter(|&(other, _)| other != agent).all(|(_, path)| {
            let (was, is) = (path.get(time - 1), path.get(time));
            let follows = [was == Some(&to), is == Some(&from)];
            is != Some(&to)
                && if rules.allows_following() {
                    follows != [true; 2]
                } else {
                    follows == [false; 2]
                }
        })
    };
    let (mut layer, mut least) = (FxHashMap::from_iter([(own[0], 0)]), u64::MAX);
    for time in 0..=deadline {
        let last = match rules.disappears_at_goal() {
            true => time + rules.headway() - 1,
            false => plan.steps() as usize,
        };
        if (time + 1..=last).all(|time| allows(time, goal, goal)) {
            least = least.min(layer.get(&goal).copied().unwrap_or(u64::MAX));
        }
        for (from, moves) in std::mem::take(&mut layer) {
            let mut ways = vec![(from, moves)];
            floor.for_each_successor(floor.cell(from).unwrap(), |to| {
                ways.push((floor.position(to), moves + 1))
            });
            for (to, moves) in ways.into_iter().filter(|way| allows(time + 1, from, way.0)) {
                layer.entry(to).and_modify(|known| *known = moves.min(*known)).or_insert(moves);
            }
        }
    }
    least
}

/// The moves that polishing has saved.
fn check(instance: &Instance, budget: &Budget) -> u64 {
    let [rough, plan] =
        [false, true].map(|it| Ghosts::default().solve(&instance.clone().with_polish(it), budget));
    let Some((rough, plan)) = rough.best().zip(plan.best()) else { return 0 };
    assert!(Ghosts::cost(instance, plan) <= Ghosts::cost(instance, rough));
    for (agent, path) in plan.paths().iter().enumerate() {
        let alone = Solution::new(vec![path.clone()]);
        let deadline =
            if instance.objective() == Makespan { plan.makespan() } else { alone.makespan() };
        assert_eq!(
            fewest_moves(instance, plan, agent, deadline as usize),
            alone.distance(),
            "{agent} in {instance:?}"
        );
    }
    rough.distance().saturating_sub(plan.distance())
}

#[rstest]
fn on_small_maps_under_every_rule(#[values(Makespan, SumOfCosts)] objective: Objective) {
    let grids = MOTIONS
        .iter()
        .flat_map(|&rules| small::cases(objective, rules).iter().take(scale(100, 5000)));
    let cases = grids.chain(roadmaps::cases(objective).iter().take(scale(400, 20_000)));
    let saved: u64 = cases.map(|case| check(&case.0, &Budget::unlimited())).sum();
    assert!(saved > 10, "only {saved} moves were saved");
}

/// These plans take more than one word of times.
#[rstest]
fn in_a_crowd(
    #[values(MOTIONS[0], MOTIONS[1], Rules::DEFAULT.with_anonymous(true), Rules::DEFAULT.with_disappear_at_goal(true))]
    rules: Rules,
) {
    let any = Budget::unlimited().with_tolerance(f64::INFINITY);
    let instance = |seed| scattered(seed, (80, 5), 8, 30).with_rules(rules).unwrap();
    let saved: u64 = (0..scale(3, 100)).map(|seed| check(&instance(seed), &any)).sum();
    assert!(saved > 0);
}
