//! Tube cuts. A biclique speaks of a few paths, and the agents would get round it by others just
//! like them. So it is lifted: each agent's routes become a tube, which is widened for as long as
//! the two cannot both get through.
//!
//! This finds the reason for a conflict, whatever it is: a corridor, a door, two agents that cross
//! a rectangle level with one another, or something with no name.
//!
//! An exit is a node that its agent cannot reach while the other is in its own tube. If both passed,
//! the one that left first would have done just that. So the cut holds for any layers.

use std::ops::RangeInclusive;
use std::sync::Arc;

use smallvec::{SmallVec, smallvec};
use state_space::{Budget, Meter, Result};

use super::biclique::Biclique;
use super::reach::{JointReach, Layer, Partners, apart};
use crate::ghosts::methods::branch_and_price::row::Row;
use crate::ghosts::methods::branch_and_price::support::Support;
use crate::ghosts::methods::branch_and_price::tube::{Tube, TubeCut, TubeNode};
use crate::ghosts::model::{Crowd, Lattice, cell_at};
use crate::ones;

/// The steps by which tubes reach out beyond their conflicts while the agents are level, and the
/// factor on that for each cut that the two have got round.
const FIRST_REACH: usize = 6;
const REACH_GROWTH: usize = 3;

/// By how many steps a new cell may be earlier or later than the routes, in each round of widening.
/// Ways of the same length matter most, so they choose first.
const SLACKS: [usize; 2] = [0, 16];

/// A route for each agent or more.
type Paths<'p> = [SmallVec<[&'p [u32]; 8]>; 2];

pub(in super::super) struct Lifter<'a> {
    crowd: &'a Crowd<'a>,
    reach: JointReach<'a>,
}

impl<'a> Lifter<'a> {
    pub fn new(crowd: &'a Crowd<'a>, budget: &Budget) -> Result<Self> {
        Ok(Self { crowd, reach: JointReach::new(crowd.graph, budget)? })
    }

    /// A cut that all the routes of `biclique` use. There is none if the agents can get past one
    /// another by changing from route to route.
    pub(super) fn lift(
        &mut self,
        support: &Support,
        biclique: &Biclique,
        earlier_cuts: u32,
        meter: &mut Meter,
    ) -> Result<Option<Row>> {
        let paths: Paths =
            [0, 1].map(|which| biclique.routes(support, which).map(|it| it.path).collect());
        let reach = FIRST_REACH.saturating_mul(REACH_GROWTH.saturating_pow(earlier_cuts));
        let times = self.window(biclique, &paths, reach);
        let layer = |paths: &[&[u32]], time| {
            let mut layer: Layer = paths.iter().map(|path| cell_at(path, time)).collect();
            layer.sort_unstable();
            layer.dedup();
            layer
        };
        let mut layers =
            paths.map(|paths| Vec::from_iter(times.clone().map(|it| layer(&paths, it))));
        let partners = self.reach.through(&layers[0], &layers[1]);
        let tubes = partners[partners.len() - 1].iter().all(|&beside| beside == 0).then(|| {
            let (agents, start) = (biclique.agents, *times.start());
            self.widen(agents, start, &mut layers);
            [0, 1].map(|which| self.tube(agents[which], start, &layers[which], &layers[1 - which]))
        });
        meter.spend(std::mem::take(&mut self.reach.cells) as u64)?;
        let cut = tubes.map(|tubes| TubeCut::new(tubes, meter.budget())).transpose()?;
        Ok(cut.map(|cut| Row::Tubes(Arc::new(cut))))
    }

    /// The times of the tubes. Agents that are level can move their conflict to any of those times.
    fn window(&self, biclique: &Biclique, paths: &Paths, reach: usize) -> RangeInclusive<usize> {
        let are_level = |&time: &usize| {
            let [one, other] = [paths[0][0], paths[1][0]].map(|path| path.get(time));
            one.zip(other).is_some_and(|(&one, &other)| {
                let distance = |agent, cell| self.crowd.distance(agent, cell);
                biclique
                    .agents
                    .iter()
                    .any(|&it| distance(it, one).abs_diff(distance(it, other)) <= 1)
            })
        };
        let (first, last) = biclique.times.clone().into_inner();
        let before = (0..first).rev().take(reach).take_while(are_level).count();
        let after = (last + 1..).take(reach).take_while(are_level).count();
        first.saturating_sub(before + 1)..=last + after + 1
    }

    /// Widens the layers of both agents in turn, forwards and then backwards in time.
    fn widen(&mut self, agents: [usize; 2], start: usize, layers: &mut [Vec<Layer>; 2]) {
        let crowd = self.crowd;
        let distances = [0, 1].map(|which| {
            let range = |layer: &Layer| {
                let distances = layer.iter().map(|&cell| crowd.distance(agents[which], cell));
                distances.fold((usize::MAX, 0), |(least, most), it| (least.min(it), most.max(it)))
            };
            Vec::from_iter(layers[which].iter().map(range))
        });
        for (slack, is_backwards) in SLACKS.into_iter().flat_map(|it| [(it, false), (it, true)]) {
            for (agent, distances) in agents.into_iter().zip(&distances) {
                let (origin, journey) = (crowd.instance.starts()[agent], crowd.journey(agent));
                let is_wanted = |index: usize, cell: u32| {
                    let index = if is_backwards { distances.len() - 1 - index } else { index };
                    let (time, (least, most)) = (start + index, distances[index]);
                    let distance = crowd.distance(agent, cell);
                    let may_be_there = || {
                        let away =
                            |lattice: Lattice| origin.manhattan(lattice.position(cell)) as usize;
                        time + distance >= journey && crowd.lattice.map_or(0, away) <= time
                    };
                    (least.saturating_sub(slack)..=most + slack).contains(&distance)
                        && (!is_backwards || may_be_there())
                };
                let [own, other] = layers;
                self.sweep(own, other, is_wanted);
                layers.swap(0, 1);
            }
            layers.iter_mut().for_each(|layers| layers.reverse());
        }
    }

    /// Adds to each of the `own` layers but the first all the wanted cells that let no pair of paths
    /// through: no partner that can be there with the cell can also get from there to the end.
    fn sweep(
        &mut self,
        own: &mut [Layer],
        other: &mut [Layer],
        is_wanted: impl Fn(usize, u32) -> bool,
    ) {
        let last = own.len() - 1;
        // The partners from which both can get to the end, from the last layer back.
        let mut finishing: Vec<Partners> = Vec::new();
        let mut partners = apart(&own[0], &other[0]);
        let mut has_grown = false;
        for now in 1..=last {
            let (mut cells, old) = (own[now].clone(), own[now].len());
            self.reach.widen(&mut cells, &own[now - 1], |cell| is_wanted(now, cell));
            let reached =
                self.reach.step([&own[now - 1], &cells], [&other[now - 1], &other[now]], &partners);
            let mut onwards: Partners = smallvec![u64::MAX; cells.len() - old];
            if now < last && reached[old..].iter().any(|&beside| beside != 0) {
                if finishing.is_empty() {
                    finishing = self.backwards([&mut own[now + 1..], &mut other[now + 1..]]);
                }
                let (own, other) =
                    ([&own[now + 1], &cells[old..]], [&other[now + 1][..], &other[now]]);
                onwards = self.reach.step(own, other, &finishing[last - now - 1]);
            }
            partners = SmallVec::from_slice(&reached[..old]);
            for new in (old..cells.len()).filter(|&new| reached[new] & onwards[new - old] == 0) {
                own[now].push(cells[new]);
                partners.push(reached[new]);
                has_grown = true;
            }
        }
        // Dead ends would only keep cells from the other agent.
        for now in (0..last).rev().filter(|_| has_grown) {
            let go_on = self.reach.beside(&own[now], &own[now + 1]);
            own[now] = ones(go_on).map(|place| own[now][place]).collect();
        }
    }

    fn backwards(&mut self, mut layers: [&mut [Layer]; 2]) -> Vec<Partners> {
        layers.iter_mut().for_each(|layers| layers.reverse());
        let partners = self.reach.through(layers[0], layers[1]);
        layers.iter_mut().for_each(|layers| layers.reverse());
        partners
    }

    /// The `own` layers with their exits, and without what lies only beyond those.
    fn tube(&mut self, agent: usize, start: usize, own: &[Layer], other: &[Layer]) -> Tube {
        let mut layers: Vec<SmallVec<[TubeNode; 16]>> = Vec::with_capacity(own.len());
        for (cells, partners) in own.iter().zip(self.reach.through(own, other)) {
            let entered = layers.last().map_or(u64::MAX, |before| {
                let inner = before.iter().filter(|it| !it.is_exit()).map(|it| it.cell());
                self.reach.beside(cells, &Layer::from_iter(inner))
            });
            let places = ones(entered).take(cells.len());
            layers.push(places.map(|it| TubeNode::new(cells[it], partners[it] == 0)).collect());
        }
        Tube::new(agent, start, &layers)
    }
}
