//! What a single reversal asks of each cycle, where there is no slack.
//!
//! Walk round a cycle, and give each end a *class*: its strand, and the direction in which its gap
//! is passed. The moves before the reversal keep both, and join only ends of one direction. At the
//! reversal the minus items are one run, so every gap but its two lies between ends of one class.
//! Draw those gaps as *chords* of the cycle. They do not cross, since 2-moves only split it, and
//! each encloses a multiple of four ends, since the pieces are odd. None joins a block to itself.

use crate::book::model::{Blocks, BreakpointGraph};

/// The places of a cycle's ends, and the place after the last, as bits.
type Places = u128;

const EVERY_FOURTH: Places = Places::MAX / 15;
const MOST_ENDS: usize = Places::BITS as usize - 4;

/// For each place, where a stretch of some kind that starts there can stop.
type Stops = [Places; MOST_ENDS + 2];

/// Whether there are such chords, around the reversal's four ends if the cycle is even. A long
/// cycle is given the benefit of the doubt.
pub(super) fn has_chords(graph: &BreakpointGraph, blocks: &Blocks, cycle: &[u32]) -> bool {
    let (count, is_even) = (2 * cycle.len(), cycle.len().is_multiple_of(2));
    let is_on = |strand| cycle.iter().all(|&at| blocks.sides(at) == [strand; 2]);
    if is_on(false) || is_on(true) {
        return !is_even;
    } else if count > MOST_ENDS {
        return true;
    }
    let end = |place: usize| graph.exit(cycle[place / 2]) ^ u32::from(place.is_multiple_of(2));
    let class =
        |end: u32| 2 * (graph.exit(end / 2) % 2) as usize + usize::from(blocks.is_minus(end));
    let mut classes: [Places; 4] = [0; 4];
    (0..count).for_each(|place| classes[class(end(place))] |= 1 << place);
    let same_block = |end: u32| -> Places {
        let other = graph.ring.other_end(end);
        let (members, index) = graph.cycles.around(other / 2);
        let place = 2 * index + usize::from(graph.exit(other / 2) == other);
        if members[0] == cycle[0] { 1 << place } else { 0 }
    };

    // Stretches of chords alone; after the reversal's third end; after its second; and with all four.
    let [mut chords, mut third, mut second, mut reversal]: [Stops; 4] = [[0; _]; _];
    chords[count] = 1 << count;
    for place in (0..count).rev() {
        let own = classes[class(end(place))];
        let (partners, others) = (own & !same_block(end(place)), !own & ((1 << count) - 1));
        let next = chords[place + 1] & EVERY_FOURTH << (place + 1);
        chords[place] = 1 << place | after(next & partners, &chords);
        if is_even {
            // A chord that encloses the reversal has its multiple of four on the outside.
            let around = reversal[place + 1] & EVERY_FOURTH << (place + 3);
            third[place + 1] = after(next & others, &chords);
            second[place + 1] = after(next & others, &third);
            reversal[place] = after(next & others, &second)
                | after(next & partners, &reversal)
                | after(around & partners, &chords);
        }
    }
    (if is_even { reversal[0] } else { chords[0] }) >> count == 1
}

/// Where the stretches can stop that start after any of these `places`.
fn after(mut places: Places, stops: &Stops) -> Places {
    let mut all = 0;
    while places != 0 {
        all |= stops[places.trailing_zeros() as usize + 1];
        places &= places - 1;
    }
    all
}
