//! The corridor bound: where a corridor is the only way between two parts of the map, agents that
//! cross it in opposite directions do so one after the other.
//!
//! Were both in it at once, each on its way from mouth to mouth, they would have to change their
//! order on a path (corridor reasoning: Li et al., 2021).

use state_space::{Bfs, Meter, Proof, Stop};

use crate::ghosts::model::Bounds;
use crate::ghosts::model::crowd::Crowd;
use crate::ghosts::model::graph::Graph;

/// An agent that must cross.
#[derive(Clone, Copy)]
struct Crossing {
    /// The steps from its start to the near mouth.
    before: usize,
    /// The steps from the far mouth to its goal.
    after: usize,
}

/// Raises the lower bound by the corridor through `cell`, if there is such a corridor.
pub(crate) fn raise(
    crowd: &Crowd,
    cell: u32,
    bounds: &Bounds,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let graph = crowd.graph;
    let &[left, right] = graph.neighbours(cell) else { return Ok(()) };
    let ends = [follow(graph, cell, left), follow(graph, cell, right)];
    let length = ends[0].steps + ends[1].steps;
    meter.spend(length as u64)?;

    let _memory = meter.budget().reserve(graph.cell_count() * size_of::<Option<(u8, u32)>>())?;
    // For each cell outside, the mouth on its side and its distance from there.
    let mut places: Vec<Option<(u8, u32)>> = vec![None; graph.cell_count()];
    let mut bfs = Bfs::new();
    for (side, end) in (0..).zip(&ends) {
        if end.mouth == cell || places[end.mouth as usize].is_some() {
            return Ok(());
        }
        let outside = graph.flood(&[end.mouth], &[end.inner], &mut bfs, meter)?;
        for (&cell, distance) in outside.distances() {
            places[cell as usize] = Some((side, distance as u32));
        }
    }

    let mut crossings = [Vec::new(), Vec::new()];
    for (&start, &goal) in graph.starts().iter().zip(graph.goals()) {
        if let (Some((from, before)), Some((to, after))) =
            (places[start as usize], places[goal as usize])
            && from != to
        {
            crossings[usize::from(from)]
                .push(Crossing { before: before as usize, after: after as usize });
        }
    }
    meter.spend((crossings[0].len() * crossings[1].len() / 16) as u64)?;
    let steps = last_arrival(&crossings, length);
    bounds.raise(steps as u64, || {
        let [one, other] = ends.map(|end| graph.position(end.mouth));
        let [forth, back] = crossings.map(|crossing| crossing.len());
        Proof::new(format!(
            "the corridor from {one} to {other} must be crossed by {forth} one way and {back} the \
             other, who cannot pass in it, so the last needs {steps} steps"
        ))
    });
    Ok(())
}

/// One end of a corridor.
struct Entrance {
    /// The first cell that has not two neighbours, or on a ring the cell that was started from.
    mouth: u32,
    /// The cell before it.
    inner: u32,
    steps: usize,
}

fn follow(graph: &Graph, origin: u32, next: u32) -> Entrance {
    let mut end = Entrance { mouth: next, inner: origin, steps: 1 };
    while let &[one, other] = graph.neighbours(end.mouth)
        && end.mouth != origin
    {
        let ahead = if one == end.inner { other } else { one };
        end = Entrance { mouth: ahead, inner: end.mouth, steps: end.steps + 1 };
    }
    end
}

/// A bound for those who cross each way, with `length` steps from mouth to mouth.
fn last_arrival([forth, back]: &[Vec<Crossing>; 2], length: usize) -> usize {
    // The second enters at the earliest one step after the first has reached the far mouth.
    let in_turn = |first: Crossing, second: Crossing| first.before + 2 * length + 1 + second.after;
    let pairs = forth.iter().flat_map(|&one| back.iter().map(move |&other| (one, other)));
    let Some(by_pairs) = pairs.map(|(a, b)| in_turn(a, b).min(in_turn(b, a))).max() else {
        return 0;
    };
    // All enter at different times, and the direction changes at least once.
    let least = forth.iter().chain(back).fold(forth[0], |least, crossing| Crossing {
        before: least.before.min(crossing.before),
        after: least.after.min(crossing.after),
    });
    by_pairs.max(in_turn(least, least) + forth.len() + back.len() - 2)
}
