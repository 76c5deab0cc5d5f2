//! The door and corridor bounds, tried at one narrow place after another.

use std::slice;

use state_space::{Meter, Result};

use super::corridor::CorridorTraffic;
use super::door::Door;
use crate::ghosts::model::{Bounds, Chokepoint, Crowd};
use crate::ghosts::{Method, Prospect, Technique};

/// The doors in a row that may fail to raise the bound, before little is hoped of the rest.
const LIKELY_DOORS: usize = 12;

pub struct Bottlenecks<'a> {
    crowd: &'a Crowd<'a>,
    chokepoints: slice::Iter<'a, Chokepoint>,
    /// The doors since the bound last rose.
    fruitless: usize,
}

impl<'a> Bottlenecks<'a> {
    pub fn new(crowd: &'a Crowd, meter: &mut Meter) -> Result<Self> {
        Ok(Self { crowd, chokepoints: crowd.chokepoints(meter)?.iter(), fruitless: 0 })
    }
}

impl Method for Bottlenecks<'_> {
    fn turn(&mut self, _: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect> {
        let Some(Chokepoint { door, corridor }) = self.chokepoints.next() else {
            return Ok(Prospect::Done);
        };
        let before = bounds.lower();
        let door = Door::new(self.crowd, door, meter)?;
        if door.raise_by_queue(bounds, meter)? {
            door.raise_by_slots(bounds, meter)?;
        }
        if let Some(corridor) = corridor.filter(|_| Technique::Corridors.is_on())
            && let Some(traffic) = CorridorTraffic::new(self.crowd.graph, corridor, meter)?
        {
            traffic.raise(self.crowd.instance, bounds, meter)?;
        }
        self.fruitless = if bounds.lower() > before { 0 } else { self.fruitless + 1 };
        Ok(if self.fruitless < LIKELY_DOORS { Prospect::Good } else { Prospect::Poor })
    }
}
