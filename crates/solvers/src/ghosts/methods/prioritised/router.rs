//! The ways that one agent after another takes among those before it.

use state_space::{BudgetedVec, Meter, Result};

use super::lanes::Traffic;
use super::tracer::{Leg, Tracer};
use crate::Random;
use crate::ghosts::model::GridCrowd;
use crate::ghosts::search::wavefront::{Occupancy, Request, Target, Tiling, Wavefront};

/// The delay that the first search for a trip allows. A tight deadline keeps it to a narrow band.
const FIRST_DELAY: usize = 16;

/// The most delay that is put down to the lanes, rather than to a queue.
const LANE_DELAY: usize = 40;

/// How far an agent that is in the way looks for a place to wait, in one search after another.
const DODGES: [usize; 3] = [2, 12, 48];

pub(super) struct Router<'a> {
    crowd: GridCrowd<'a>,
    pub occupancy: Occupancy,
    wavefront: Wavefront<'a>,
    lanes: BudgetedVec<[u64; 4]>,
    pub tracer: Tracer,
}

impl<'a> Router<'a> {
    pub fn new(crowd: GridCrowd<'a>, mut random: Random, meter: &mut Meter) -> Result<Self> {
        let budget = meter.budget();
        let tiling = Tiling::new(crowd, budget)?;
        let traffic = Traffic::of_shortest_paths(crowd, &tiling, &mut random, meter)?;
        Ok(Self {
            crowd,
            wavefront: Wavefront::new(crowd, &tiling, budget)?,
            lanes: traffic.lanes(crowd, &tiling, meter)?,
            tracer: Tracer::new(&tiling, traffic, random, budget)?,
            occupancy: Occupancy::new(tiling, budget)?,
        })
    }

    /// The way on which `agent` first touches its goal, if it may set out at any time. It keeps to
    /// the lanes, unless they are what makes it miss `deadline`.
    pub fn trip(&mut self, agent: usize, deadline: usize, meter: &mut Meter) -> Result<Leg> {
        let graph = self.crowd.graph;
        let journey = self.crowd.journey(agent);
        let mut request = Request {
            source: graph.starts[agent],
            target: Target::Goal(agent),
            departure: [0, usize::MAX],
            arrival: [0, journey + FIRST_DELAY],
            depth: usize::MAX,
            one_way: &self.lanes,
        };
        // It ends, since after all the other trips the map is empty.
        let arrival = loop {
            match self.wavefront.spread(&self.occupancy, &request, meter)? {
                Some(arrival) => break arrival,
                None => request.arrival[1] += 3 * (request.arrival[1] - journey),
            }
        };
        if deadline < arrival && arrival < journey + LANE_DELAY {
            request.one_way = &[];
            self.wavefront.spread(&self.occupancy, &request, meter)?;
        }
        let trip = self.tracer.trace(&self.wavefront, &self.occupancy, &request, meter)?;
        self.tracer.traffic.add(&self.occupancy.tiling, &trip.cells);
        Ok(trip)
    }

    /// A whole path by `deadline`, in which `agent` keeps out of the way before and after `trip`.
    pub fn around(
        &mut self,
        agent: usize,
        trip: &Leg,
        deadline: usize,
        meter: &mut Meter,
    ) -> Result<Option<Leg>> {
        let [start, goal] = [self.crowd.graph.starts[agent], self.crowd.graph.goals[agent]];
        let Some(mut path) = self.dodge(start, 0, [trip.departure; 2], meter)? else {
            return Ok(None);
        };
        let arrival = [self.occupancy.free_from(goal, self.crowd.graph.rules.headway()), deadline];
        let Some(after) = self.dodge(goal, trip.arrival(), arrival, meter)? else {
            return Ok(None);
        };
        path.cells.extend_from_slice(&trip.cells[1..])?;
        path.cells.extend_from_slice(&after.cells[1..])?;
        Ok(Some(path))
    }

    /// A way to be on `source` at `time`, and again at the first time of `arrival` that can be.
    fn dodge(
        &mut self,
        source: u32,
        time: usize,
        arrival: [usize; 2],
        meter: &mut Meter,
    ) -> Result<Option<Leg>> {
        for depth in DODGES {
            let (target, departure) = (Target::Cell(source), [time; 2]);
            let request = Request { source, target, departure, arrival, depth, one_way: &[] };
            if let Some(leg) = self.find(&request, meter)? {
                return Ok(Some(leg));
            }
        }
        Ok(None)
    }

    pub fn find(&mut self, request: &Request, meter: &mut Meter) -> Result<Option<Leg>> {
        let Self { wavefront, occupancy, tracer, .. } = self;
        let arrival = wavefront.spread(occupancy, request, meter)?;
        arrival.map(|_| tracer.trace(wavefront, occupancy, request, meter)).transpose()
    }
}
