//! The routers, and the bookkeeping of conflicts, against plain recomputation from the paths.

use rstest::rstest;
use state_space::Budget;

use super::reservations::Vertex;
use super::{Routes, congestion};
use crate::Random;
use crate::ghosts::model::Crowd;
use crate::ghosts::tests::roadmaps::with_lanes;
use crate::ghosts::tests::small::MOTIONS;
use crate::ghosts::tests::{scattered, with_crowd};

type Builder = for<'a> fn(&'a Crowd<'a>, usize) -> Routes<'a>;

fn swept<'a>(crowd: &'a Crowd, deadline: usize) -> Routes<'a> {
    Routes::swept(crowd, deadline, &mut Budget::unlimited().meter()).unwrap()
}

fn layered<'a>(crowd: &'a Crowd, deadline: usize) -> Routes<'a> {
    Routes::layered(crowd, deadline, &mut Budget::unlimited().meter()).unwrap()
}

fn searched<'a>(crowd: &'a Crowd, deadline: usize) -> Routes<'a> {
    Routes::searched(crowd, deadline, &mut Budget::unlimited().meter()).unwrap()
}

/// Shows `check` crowds on maps both narrower and wider than a block, with every agent on its
/// direct path and a few steps to spare.
fn for_each_crowd(
    (build, on_roadmap): (Builder, bool),
    agents: usize,
    mut check: impl FnMut(&mut Routes, &mut Random),
) {
    for seed in 0..60 {
        let mut random = Random::new(seed);
        let (width, height) =
            [(1, 40), (5, 30), (9, 9), (31, 6), (32, 4), (70, 5)][random.below(6)];
        let instance = scattered(seed, (width, height), if width > 1 { 15 } else { 0 }, agents);
        let instance = instance.with_rules(MOTIONS[seed as usize % 2]).unwrap();
        let instance = if on_roadmap { with_lanes(&instance, &mut random) } else { instance };
        with_crowd(&instance, |crowd, bounds| {
            let mut routes = build(crowd, bounds.lower() as usize + 1 + random.below(6));
            for agent in 0..crowd.len() {
                routes
                    .join(agent, crowd.direct_path(agent), &mut Budget::unlimited().meter())
                    .unwrap();
            }
            check(&mut routes, &mut random);
        });
    }
}

fn conflicts(routes: &Routes, agent: usize, time: usize, from: u32, to: u32) -> bool {
    let rules = routes.crowd.graph.rules;
    let meets =
        |path: &Vec<u32>| rules.shared_claim([path[time - 1], path[time]], [from, to]).is_some();
    routes.paths.iter().enumerate().any(|(other, path)| other != agent && meets(path))
}

fn has_conflict(routes: &Routes, agent: usize) -> bool {
    let path = &routes.paths[agent];
    (1..path.len()).any(|time| conflicts(routes, agent, time, path[time - 1], path[time]))
}

fn assert_walks(routes: &Routes, agent: usize) {
    let (graph, path) = (routes.crowd.graph, &routes.paths[agent]);
    assert_eq!((path[0], path[routes.deadline]), (graph.starts[agent], graph.goals[agent]));
    assert!(
        path.windows(2)
            .all(|step| step[0] == step[1] || graph.successors(step[0]).contains(&step[1]))
    );
}

/// Blames a random agent for some random steps, and reroutes it there.
fn stir(routes: &mut Routes, random: &mut Random) -> (usize, std::ops::Range<usize>) {
    let (agent, start) = (random.below(routes.crowd.len()), random.below(routes.deadline));
    let steps = start..start + 1 + random.below(routes.deadline - start);
    routes.blame(agent, steps.clone(), |rival| assert_ne!(rival, agent)).unwrap();
    routes.reroute(agent, steps.clone(), random, &mut Budget::unlimited().meter()).unwrap();
    assert_walks(routes, agent);
    (agent, steps)
}

#[rstest]
fn a_cheapest_leg_is_found(
    #[values((swept as Builder, false), (layered as Builder, true))] build: (Builder, bool),
) {
    for_each_crowd(build, 14, |routes, random| {
        for _ in 0..20 {
            let (agent, steps) = stir(routes, random);
            routes.lift(agent, steps.clone()).unwrap();
            let (graph, path) = (routes.crowd.graph, &routes.paths[agent]);
            let toll =
                |time, cell| u64::from(congestion::cost(routes.table.get(Vertex::new(time, cell))));
            let cost = |time: usize, from: u32, to: u32| {
                let oncoming =
                    |path: &&Vec<u32>| from != to && (path[time - 1], path[time]) == (to, from);
                // Two that come the same way cancel out.
                let exchanges = routes
                    .paths
                    .iter()
                    .enumerate()
                    .filter(|(other, path)| *other != agent && oncoming(path))
                    .count() as u64
                    % 2;
                let moves = u64::from(from != to);
                let behind = if graph.rules.allows_following() { exchanges } else { moves };
                moves + toll(time, to) + behind * toll(time, from)
            };
            let mut least = vec![u64::MAX / 2; graph.cell_count()];
            least[path[steps.start] as usize] = 0;
            for time in steps.start + 1..=steps.end {
                let best = |to: u32| {
                    let ways = graph.origins(to);
                    ways.map(|from| least[from as usize] + cost(time, from, to)).min().unwrap()
                };
                least = (0..graph.cell_count() as u32).map(best).collect();
            }
            let paid: u64 =
                steps.clone().map(|step| cost(step + 1, path[step], path[step + 1])).sum();
            assert_eq!(paid, least[path[steps.end] as usize]);
            routes.lay(agent, steps).unwrap();
        }
    });
}

#[rstest]
fn no_conflict_is_overlooked_or_made_up(
    #[values((swept as Builder, false), (searched as Builder, false), (layered as Builder, true), (searched as Builder, true))]
    build: (Builder, bool),
) {
    let (mut valid, mut invalid) = (0, 0);
    for_each_crowd(build, 7, |routes, random| {
        for _ in 0..60 {
            let (moved, _) = stir(routes, random);
            assert_walks(routes, moved);
            let mut found = 0;
            for agent in 0..routes.crowd.len() {
                let blamed = routes.blame(agent, 0..routes.deadline, |_| ()).unwrap();
                assert!(blamed == 0 || has_conflict(routes, agent));
                found += blamed;
            }
            let real = (0..routes.crowd.len()).any(|agent| has_conflict(routes, agent));
            assert_eq!(found > 0, real);
            *(if real { &mut invalid } else { &mut valid }) += 1;
            routes.forget(&mut Budget::unlimited().meter()).unwrap();
        }
    });
    assert!(valid > 100 && invalid > 100, "{valid} valid and {invalid} invalid");
}
