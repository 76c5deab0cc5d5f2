//! The rows of a certificate, and the tolls of one case sorted by who pays them.

use state_space::{BudgetedMap, BudgetedVec, Meter};

use super::tubes::Tube;
use crate::ghosts::certificate::Row;
use crate::ghosts::check::map::{Cell, Map, Step};
use crate::ghosts::check::{Result, require};

/// A row, of whose events no plan has two.
pub enum Resource {
    /// The step from a time: on an edge, with its earlier cell first, or on a cell, named twice.
    Claim(u32, Step),
    Goal {
        owner: usize,
        passer: usize,
        time: u32,
    },
    Tubes([usize; 2], Box<[Tube; 2]>),
}

impl Resource {
    /// Claims and goals are the rules themselves.
    pub fn new(map: &Map, row: &Row, meter: &mut Meter) -> Result<Self> {
        meter.spend(1)?;
        Ok(match *row {
            Row::Cell(time, square) => Self::Claim(time, [map.cell(square)?; 2]),
            Row::Edge(time, one, other) => {
                let (one, other) = (map.cell(one)?, map.cell(other)?);
                require!(one != other, "an edge has two ends");
                Self::Claim(time, [one.min(other), one.max(other)])
            }
            Row::Goal { owner, passer, time } => {
                map.check_agents([owner, passer])?;
                Self::Goal { owner, passer, time }
            }
            Row::Tubes { agents, ref stays } => {
                map.check_agents(agents)?;
                Self::Tubes(agents, Box::new(Tube::pair(map, stays, meter)?))
            }
        })
    }
}

/// Something that one agent's path does or does not do.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// It is on its goal for good by this time.
    ArrivesBy(u32),
    /// It is on this cell at this time or later. That is paid for once.
    Enters(u32, Cell),
    /// It keeps to the tube from its start up to an exit.
    Passes(&'a Tube),
}

pub struct Fares<'a> {
    /// What anybody pays for each claim.
    pub shared: BudgetedMap<(u64, Step), u64>,
    /// What some agent pays, in order of the agents.
    own: BudgetedVec<(usize, Event<'a>, u64)>,
    /// The most that a plan pays.
    pub worth: u128,
}

impl<'a> Fares<'a> {
    pub fn new(
        map: &Map,
        rows: &'a [Resource],
        tolls: &[(u32, u32)],
        meter: &mut Meter,
    ) -> Result<Self> {
        let mut shared = BudgetedMap::new(meter.budget());
        let mut own = BudgetedVec::new(meter.budget());
        let mut worth = 0;
        for &(number, toll) in tolls {
            require!((number as usize) < rows.len(), "there is no row {number}");
            let toll = u64::from(toll);
            let mut charge = |agent: usize, event: Event<'a>| own.push((agent, event, toll));
            meter.spend(1)?;
            worth += u128::from(toll);
            match rows[number as usize] {
                Resource::Claim(time, step @ [one, other]) => {
                    *shared.get_or_insert_with((time.into(), step), || 0)? += toll;
                    // Its owner pays for a goal as it rests there.
                    if let Some(&owner) = map.owners.get(&one).filter(|_| one == other) {
                        charge(owner, Event::ArrivesBy(time))?;
                    }
                }
                Resource::Goal { owner, passer, time } => {
                    charge(owner, Event::ArrivesBy(time))?;
                    charge(passer, Event::Enters(time, map.goals[owner]))?;
                }
                Resource::Tubes(agents, ref tubes) => {
                    charge(agents[0], Event::Passes(&tubes[0]))?;
                    charge(agents[1], Event::Passes(&tubes[1]))?;
                }
            }
        }
        own.sort_by_key(|&(agent, ..)| agent);
        Ok(Self { shared, own, worth })
    }

    /// What only `agent` pays for.
    pub fn of(&self, agent: usize) -> impl Iterator<Item = (Event<'a>, u64)> {
        let rest = &self.own[self.own.partition_point(|fare| fare.0 < agent)..];
        rest.iter().take_while(move |fare| fare.0 == agent).map(|&(_, event, toll)| (event, toll))
    }
}
