//! The agents as a corridor sees them: which deadlines it rules out, and how it could meet another.

use rustc_hash::FxHashMap;
use state_space::{BudgetedVec, Meter, Result};

use super::ends::{Ends, Place, Splits};
use super::timetable::{self, Crossing, Finding};
use crate::ghosts::certificate::Argument;
use crate::ghosts::model::{Bounds, Corridor, Graph, walk};
use crate::ghosts::witness;
use crate::ghosts::{Instance, work};

/// The work after which a deadline is left standing.
const MOST_WORK: u64 = 1 << 19;

pub struct CorridorTraffic {
    corridor: Corridor,
    headway: i32,
    /// The starts and the goals.
    ends: [Ends; 2],
    /// Every split of each.
    splits: [Splits; 2],
}

impl CorridorTraffic {
    /// `None` if there is a way round the corridor, or nobody must cross all of it. It takes every
    /// edge as two-way.
    pub fn new(graph: &Graph, corridor: Corridor, meter: &mut Meter) -> Result<Option<Self>> {
        let [[mouth, inner], [far_mouth, far_inner]] = corridor.entrances;
        let near = graph.either_way().flood(&[mouth], &[inner], meter)?;
        if near.find(far_mouth).is_some() {
            return Ok(None);
        }
        let far = graph.either_way().flood(&[far_mouth], &[far_inner], meter)?;
        let cells = walk(graph, mouth, inner).map(|[cell, _]| cell);
        let depths: FxHashMap<u32, u32> = cells.zip(1..corridor.length).collect();
        let place = |cell: &u32| match (near.find(*cell), far.find(*cell)) {
            (Some(distance), _) => Place::Outside { side: 0, distance },
            (_, Some(distance)) => Place::Outside { side: 1, distance },
            _ => depths.get(cell).map_or(Place::Elsewhere, |&depth| Place::Inside { depth }),
        };
        let headway = graph.rules.headway() as u32;
        let ends = [&graph.starts, &graph.goals]
            .map(|cells| Ends::new(cells.iter().map(place), corridor.length, headway));
        let splits = ends.each_ref().map(Ends::splits);
        let traffic = Self { corridor, headway: headway as i32, ends, splits };
        Ok(Some(traffic).filter(|traffic| traffic.counts() != [0, 0]))
    }

    /// Raises the lower bound to the first deadline that is not ruled out.
    pub fn raise(&self, instance: &Instance, bounds: &Bounds, meter: &mut Meter) -> Result {
        let mut open = bounds.open();
        let mut stride = 0;
        while !open.is_empty() {
            let deadline = open.start + stride.min((open.end - open.start) / 2);
            if matches!(self.meet(deadline as i32, meter)?, Finding::Impossible) {
                let [mouth, inside] = self.corridor.entrances[0].map(|cell| instance.square(cell));
                witness::raise(bounds, instance, deadline + 1, |deadline| Argument::Corridor {
                    deadline,
                    mouth,
                    inside,
                });
                (open.start, stride) = (deadline + 1, 2 * stride + 1);
            } else {
                open.end = deadline;
            }
        }
        Ok(())
    }

    /// About how many steps the crossings take, with one change of direction.
    pub fn busy_time(&self) -> usize {
        let agents: usize = self.counts().iter().sum();
        agents * self.headway as usize + 2 * self.corridor.length as usize
    }

    /// Each agent that must cross, with the steps that it has to wait for its turn in a timetable
    /// that meets `deadline`. `None` if no timetable is found.
    pub fn delays(
        &self,
        deadline: usize,
        meter: &mut Meter,
    ) -> Result<Option<Vec<(usize, usize)>>> {
        let Finding::Fits(timetable) = self.meet(deadline as i32, meter)? else { return Ok(None) };
        let direct: Vec<_> = self.crossings(deadline as i32, self.splits).collect();
        let delays = timetable.into_iter().filter_map(|(Crossing { agent, .. }, slot)| {
            let window = direct[direct.binary_search_by_key(&agent, |it| it.agent).ok()?];
            let entry = (slot * self.headway).min(window.due).max(window.release);
            Some((agent, (entry - window.release) as usize))
        });
        Ok(Some(delays.collect()))
    }

    fn meet(&self, deadline: i32, meter: &mut Meter) -> Result<Finding> {
        self.search(deadline, self.splits, meter.spent() + MOST_WORK, meter)
    }

    /// A timetable for one of `splits`. Narrower splits make more agents cross, so they are halved
    /// until each part is impossible, or the work reaches `end`.
    fn search(
        &self,
        deadline: i32,
        splits: [Splits; 2],
        end: u64,
        meter: &mut Meter,
    ) -> Result<Finding> {
        let finding = self.timetable(deadline, splits, meter)?;
        let wider = usize::from(splits[1].undecided() > splits[0].undecided());
        let halves = splits[wider].halves().filter(|_| meter.spent() < end);
        let (Some(halves), Finding::Fits(_)) = (halves, &finding) else { return Ok(finding) };
        for half in halves {
            let mut narrower = splits;
            narrower[wider] = half;
            match self.search(deadline, narrower, end, meter)? {
                Finding::Impossible => {}
                finding => return Ok(finding),
            }
        }
        Ok(Finding::Impossible)
    }

    /// Entries are a headway apart, so however time is cut into slots of that length, no two share
    /// a slot. A timetable counts in those.
    fn timetable(&self, deadline: i32, splits: [Splits; 2], meter: &mut Meter) -> Result<Finding> {
        let mut finding = Finding::GivenUp;
        for offset in (0..self.headway).rev() {
            meter.spend(work::touches(self.ends[0].len()))?;
            let slot = |time: i32| (time + offset).div_euclid(self.headway);
            let crossings = self.crossings(deadline, splits);
            let slots =
                crossings.map(|it| Crossing { release: slot(it.release), due: slot(it.due), ..it });
            let gap = self.corridor.length as i32 / self.headway + 1;
            finding =
                timetable::find(&mut BudgetedVec::collect(meter.budget(), slots)?, gap, meter)?;
            if matches!(finding, Finding::Impossible) {
                break;
            }
        }
        Ok(finding)
    }

    /// Who must cross under each of `splits`, in the order of the agents.
    fn crossings(&self, deadline: i32, splits: [Splits; 2]) -> impl Iterator<Item = Crossing> {
        let [starts, goals] = [0, 1].map(|end| self.ends[end].approaches(splits[end]));
        starts.zip(goals).enumerate().filter_map(move |(agent, (start, goal))| {
            let ((side, before), (other, after)) = (start?, goal?);
            let due = deadline - (self.corridor.length + after) as i32;
            (side != other).then_some(Crossing { agent, side, release: before as i32, due })
        })
    }

    /// The agents that must cross from each side, whatever the splits.
    fn counts(&self) -> [usize; 2] {
        [0, 1].map(|side| self.crossings(0, self.splits).filter(|it| it.side == side).count())
    }
}
