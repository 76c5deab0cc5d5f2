//! The search against the prices of all paths, added up row by row.

use std::sync::Arc;

use state_space::Budget;

use super::{Pricer, Tolls};
use crate::Random;
use crate::ghosts::methods::branch_and_price::row::{Decision, Question, Row, UNIT};
use crate::ghosts::methods::branch_and_price::tests::{all_paths, room};
use crate::ghosts::methods::branch_and_price::tube::{Tube, TubeCut, TubeNode};
use crate::ghosts::model::{Crowd, cell_at, step_at};
use crate::ghosts::tests::small::MOTIONS;
use crate::ghosts::tests::with_crowd;
use crate::testing::scale;

const SLACK: usize = 4;

#[test]
fn it_finds_the_cheapest_path_that_the_decisions_allow() {
    let mut detours = 0;
    for seed in 0..scale(600, 10_000) {
        let instance = room(seed, 3, 3, MOTIONS[seed as usize % 2]);
        if instance.agent_count() == 3 {
            with_crowd(&instance, |crowd, _| detours += check(crowd, &mut Random::new(seed)));
        }
    }
    assert!(detours >= 25, "{detours}");
}

/// Prices agent 0, and counts 1 if its cheapest path is not a shortest.
fn check(crowd: &Crowd, random: &mut Random) -> usize {
    let paths = all_paths(crowd, 0, SLACK);
    let priced = |_| (row(crowd, &paths, random), random.below(3 * UNIT as usize / 2) as u32);
    let rows: Vec<_> = (0..20).map(priced).collect();
    let decisions: Vec<_> = (0..random.below(3)).map(|_| decision(&paths, random)).collect();
    let price = |path: &[u32]| {
        let tolls =
            rows.iter().filter(|it| it.0.is_used_by(crowd, 0, path)).map(|it| u64::from(it.1));
        let is_allowed = decisions.iter().all(|decision| decision.allows(crowd, 0, path));
        is_allowed.then(|| (path.len() as u64 - 1) * UNIT + tolls.sum::<u64>())
    };
    // Any path that is not listed costs this much in time alone.
    let limit = (crowd.journey(0) + SLACK + 1) as u64 * UNIT;
    let least = paths.iter().filter_map(|path| price(path)).filter(|&price| price < limit).min();

    let budget = Budget::unlimited();
    let prices = rows.iter().map(|(row, price)| (row, *price));
    let tolls = Tolls::new(crowd, prices, &decisions, &budget).unwrap();
    let Pricer { avoidance, mut scratch, .. } = Pricer::new(crowd, &budget.meter()).unwrap();
    let found = scratch.cheapest(crowd, 0, &tolls, &avoidance, limit, &mut budget.meter());
    let found = found.unwrap();
    assert_eq!(found.as_ref().map(|found| found.price), least, "{rows:?} {decisions:?}");
    assert_eq!(found.as_ref().and_then(|found| price(&found.path)), least);
    found.is_some_and(|found| found.path.len() - 1 > crowd.journey(0)).into()
}

/// One of `paths`, and a time up to a little after its end.
fn moment<'p>(paths: &'p [Vec<u32>], random: &mut Random) -> (&'p [u32], usize) {
    let path = &paths[random.below(paths.len())];
    (path, random.below(path.len() + 2))
}

fn row(crowd: &Crowd, paths: &[Vec<u32>], random: &mut Random) -> Row {
    let (path, time) = moment(paths, random);
    match random.below(7) {
        0 => Row::Goal { owner: 0, passer: 1, time },
        1 | 2 => Row::Goal { owner: 1 + random.below(2), passer: 0, time },
        3 | 4 => {
            let tubes = [0, 1].map(|agent| tube(crowd, agent, path, time, random));
            Row::Tubes(Arc::new(TubeCut::new(tubes, &Budget::unlimited()).unwrap()))
        }
        _ => {
            let claims: Vec<_> = crowd.graph.rules.claims(step_at(path, time)).collect();
            Row::Claim { time, claim: claims[random.below(claims.len())] }
        }
    }
}

/// Some of `path`, and half of all other cells, with exits anywhere.
fn tube(crowd: &Crowd, agent: usize, path: &[u32], start: usize, random: &mut Random) -> Tube {
    let layers = (start..=start + random.below(4)).map(|time| {
        let nodes = (0..crowd.graph.cell_count() as u32).filter_map(|cell| {
            let is_in = cell == cell_at(path, time) || random.below(2) == 0;
            is_in.then(|| TubeNode::new(cell, random.below(3) == 0))
        });
        Vec::from_iter(nodes)
    });
    Tube::new(agent, start, &Vec::from_iter(layers))
}

fn decision(paths: &[Vec<u32>], random: &mut Random) -> Decision {
    let (path, time) = moment(paths, random);
    let is_in = Question::IsOn { time, cell: cell_at(path, time) };
    let question = [Question::ArrivesBy(time), is_in][random.below(2)];
    Decision { agent: random.below(3), question, answer: random.below(2) == 0 }
}
