//! The door and corridor bounds, tried at one narrow place after another.

use rustc_hash::FxHashSet;
use state_space::{Meter, Stop};

use super::corridor::Corridor;
use super::door::{self, Door};
use crate::ghosts::model::Bounds;
use crate::ghosts::model::crowd::Crowd;
use crate::ghosts::model::method::{Method, Prospect};

/// The doors in a row that may fail to raise the bound, before little is hoped of the rest.
const LIKELY_DOORS: usize = 12;

pub(crate) struct Bottlenecks<'a> {
    crowd: &'a Crowd<'a>,
    doors: Option<Vec<Vec<u32>>>,
    corridors: FxHashSet<Corridor>,
    /// The doors since the bound last rose.
    fruitless: usize,
}

impl<'a> Bottlenecks<'a> {
    pub(crate) fn new(crowd: &'a Crowd) -> Self {
        Self { crowd, doors: None, corridors: FxHashSet::default(), fruitless: 0 }
    }
}

impl Method for Bottlenecks<'_> {
    fn turn(&mut self, _: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect, Stop> {
        let doors = match &mut self.doors {
            Some(doors) => doors,
            None => self.doors.insert(door::busiest(self.crowd, meter)?),
        };
        let Some(door) = doors.pop() else { return Ok(Prospect::Done) };
        let before = bounds.lower();
        let queue = Door::new(self.crowd.graph, &door, meter)?;
        if queue.raise_by_queue(bounds, meter)? {
            queue.raise_by_slots(bounds, meter)?;
        }
        if let [cell] = door[..]
            && let Some(corridor) = Corridor::through(self.crowd.graph, cell)
            && self.corridors.insert(corridor)
            && let Some(traffic) = corridor.traffic(self.crowd.graph, meter)?
        {
            traffic.raise(self.crowd.graph, bounds, meter)?;
        }
        self.fruitless += 1;
        if bounds.lower() > before {
            self.fruitless = 0;
            // The cell before a narrow door has the same queue, and perhaps a few more in it.
            if let [cell] = door[..] {
                doors.extend(self.crowd.graph.neighbours(cell).iter().map(|&next| vec![next]));
            }
        }
        Ok(if self.fruitless < LIKELY_DOORS { Prospect::Good } else { Prospect::Poor })
    }
}
