//! The [joint search](crate::ghosts::model::joint) of each part of the map that has few agents,
//! started again with ever more work (Standley, 2010).
//!
//! Tight puzzles need it: it finds plans too intricate to negotiate, and proves that there is none.

use std::collections::VecDeque;

use state_space::{Meter, Stop};

use crate::ghosts::bounds::subset;
use crate::ghosts::model::Bounds;
use crate::ghosts::model::crowd::Crowd;
use crate::ghosts::model::method::{Method, Prospect};
use crate::ghosts::model::plan::Plan;

/// The most agents for which a joint search has a chance.
pub(super) const JOINT_AGENTS: usize = 12;

/// The agents of each part that is still unsolved, and the work that it had last.
type OpenParts = VecDeque<(Vec<usize>, u64)>;

pub(crate) struct JointSearch<'a> {
    crowd: &'a Crowd<'a>,
    parts: Option<OpenParts>,
}

impl<'a> JointSearch<'a> {
    pub(crate) fn new(crowd: &'a Crowd) -> Self {
        Self { crowd, parts: None }
    }
}

impl Method for JointSearch<'_> {
    fn turn(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect, Stop> {
        let crowd = self.crowd;
        let parts = match &mut self.parts {
            Some(parts) => parts,
            None => self.parts.insert(small_parts(crowd, meter)?),
        };
        let Some((part, last)) = parts.pop_front() else { return Ok(Prospect::Done) };
        let whole = part.len() == crowd.len();
        let least = subset::straight_work(part.len(), bounds.lower());
        let work = work.max(least).max(last.saturating_mul(4));
        match subset::solve(crowd, &part, work, bounds, meter)? {
            Some(paths) if whole => {
                let steps = paths[0].len() - 1;
                crowd.offer(Plan::new(paths.into_iter(), steps, meter.budget())?, bounds);
            }
            Some(_) => {}
            None => parts.push_back((part, work)),
        }
        Ok(if whole { Prospect::Good } else { Prospect::Fair })
    }
}

fn small_parts(crowd: &Crowd, meter: &mut Meter) -> Result<OpenParts, Stop> {
    if crowd.len() <= JOINT_AGENTS {
        return Ok([(crowd.everyone(), 0)].into());
    }
    let parts = crowd.parts(meter)?.into_iter();
    Ok(parts
        .filter(|part| (2..=JOINT_AGENTS).contains(&part.len()))
        .map(|part| (part, 0))
        .collect())
}
