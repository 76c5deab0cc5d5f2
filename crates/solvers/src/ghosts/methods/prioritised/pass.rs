//! One pass over the agents, from their trips to a plan.

use std::iter;

use state_space::{Meter, Result};

use super::router::Router;
use super::tracer::Leg;
use crate::ghosts::model::GridCrowd;
use crate::ghosts::search::wavefront::Request;

pub(super) struct Pass<'a> {
    crowd: GridCrowd<'a>,
    router: Router<'a>,
    /// What each agent has booked: its trip, and later its whole path.
    legs: Vec<Option<Leg>>,
    /// The agents that the present stage has yet to see to, the next one last.
    pub queue: Vec<usize>,
    /// Whether some agent has found no whole path.
    pub stranded: bool,
}

impl<'a> Pass<'a> {
    pub fn new(crowd: GridCrowd<'a>, router: Router<'a>) -> Self {
        Self { crowd, router, legs: Vec::new(), queue: Vec::new(), stranded: false }
    }

    /// Empties the map, and queues the agents for their trips, the most urgent first.
    pub fn queue_trips(&mut self, urgency: &[usize], follows_traffic: bool) {
        self.router.occupancy.clear();
        self.router.tracer.traffic.clear();
        self.router.tracer.follows_traffic = follows_traffic;
        (self.legs, self.stranded) = (urgency.iter().map(|_| None).collect(), false);
        self.queue = self.crowd.everyone();
        self.queue.sort_by_key(|&agent| urgency[agent]);
    }

    /// Queues the agents for their whole paths, first those whose goals lie farthest from the
    /// traffic. In a maze, no agent then parks between another and its goal.
    pub fn queue_paths(&mut self) {
        let busiest = self.router.tracer.traffic.busiest();
        self.queue = self.crowd.everyone();
        self.queue.sort_by_key(|&agent| self.crowd.distance(agent, busiest));
    }

    pub fn book_trip(&mut self, agent: usize, deadline: usize, meter: &mut Meter) -> Result {
        let trip = self.legs[agent].insert(self.router.trip(agent, deadline, meter)?);
        self.router.occupancy.toggle_leg(trip.departure, &trip.cells)
    }

    /// Gives `agent` a whole path by `deadline` if there is one, and otherwise leaves it its trip.
    pub fn book_path(&mut self, agent: usize, deadline: usize, meter: &mut Meter) -> Result {
        let router = &mut self.router;
        let leg = self.legs[agent].as_mut().expect("it has a trip");
        router.occupancy.toggle_leg(leg.departure, &leg.cells)?;
        let path = match router.around(agent, leg, deadline, meter)? {
            None => router
                .find(&Request::path(self.crowd, &router.occupancy, agent, deadline), meter)?,
            path => path,
        };
        let Some(path) = path else {
            self.stranded = true;
            return router.occupancy.toggle_leg(leg.departure, &leg.cells);
        };
        *leg = path;
        router.occupancy.toggle(&leg.cells)
    }

    /// When each agent arrives, once all have their trips.
    pub fn arrivals(&self) -> impl Iterator<Item = usize> {
        self.legs.iter().flatten().map(Leg::arrival)
    }

    /// The paths so far. An agent that has only a trip waits on its start, whoever comes by.
    pub fn paths(&self) -> impl ExactSizeIterator<Item = Vec<u32>> {
        let path = |leg: &Leg| {
            iter::repeat_n(&leg.cells[0], leg.departure).chain(&leg.cells).copied().collect()
        };
        self.legs.iter().map(move |leg| leg.as_ref().map_or_else(Vec::new, path))
    }
}
