//! The corridor bound: where a corridor is the only way between two parts of the map, agents that
//! cross it in opposite directions do so one after the other. Were both in it at once, they would
//! have to change their order on a path (Li et al., 2021, for two agents).
//!
//! A deadline gives each agent a window in which to enter, and falls if no [`timetable`] meets them
//! all. Mazes need it, and rooms that hang on one door.

mod ends;
#[cfg(test)]
mod tests;
mod timetable;
mod traffic;

use std::iter;

use state_space::{Bfs, BudgetedVec, Meter, Stop};

use self::ends::Place;
pub(crate) use self::traffic::CorridorTraffic;
use crate::ghosts::model::graph::Graph;

/// Cells with two neighbours each, in a row between two mouths.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Corridor {
    /// For each side, the mouth and the cell inside it.
    entrances: [[u32; 2]; 2],
    /// The steps from mouth to mouth.
    length: u32,
}

impl Corridor {
    /// The corridor through `cell`, if there is one and its mouths differ.
    pub(crate) fn through(graph: &Graph, cell: u32) -> Option<Self> {
        let &[left, right] = graph.neighbours(cell) else { return None };
        let mut length = 0;
        let mut entrances = [left, right].map(|next| {
            let steps = walk(graph, cell, next).inspect(|_| length += 1);
            steps.last().expect("a walk has its first step")
        });
        entrances.sort_unstable();
        (entrances[0][0] != entrances[1][0]).then_some(Self { entrances, length })
    }

    /// `None` if there is a way round the corridor, or nobody must cross all of it.
    pub(crate) fn traffic(
        self,
        graph: &Graph,
        meter: &mut Meter,
    ) -> Result<Option<CorridorTraffic>, Stop> {
        let mut places = BudgetedVec::filled(meter.budget(), graph.cell_count(), Place::Elsewhere)?;
        let [mouth, inner] = self.entrances[0];
        for ([cell, _], depth) in walk(graph, mouth, inner).zip(1..self.length) {
            places[cell as usize] = Place::Inside { depth };
        }
        let mut bfs = Bfs::new();
        for (side, [mouth, inner]) in (0..).zip(self.entrances) {
            if places[mouth as usize] != Place::Elsewhere {
                return Ok(None);
            }
            for (&cell, distance) in graph.flood(&[mouth], &[inner], &mut bfs, meter)?.distances() {
                places[cell as usize] = Place::Outside { side, distance: distance as u32 };
            }
        }
        Ok(CorridorTraffic::new(graph, self, &places))
    }
}

/// The steps onwards from `origin` by way of `next`, each as the cell reached and the one before,
/// up to a cell that has not two neighbours, or round a ring to `origin`.
fn walk(graph: &Graph, origin: u32, next: u32) -> impl Iterator<Item = [u32; 2]> {
    iter::successors(Some([next, origin]), move |&[cell, behind]| match *graph.neighbours(cell) {
        [one, other] if cell != origin => Some([if one == behind { other } else { one }, cell]),
        _ => None,
    })
}
