//! Large moduli: length after length is ruled out, by two methods in turn.
//!
//! Each can settle any length, and finds its smallest answer. [`windows`](super::windows) is the faster when the
//! powers of the base scatter like random remainders, and [`columns`](super::columns) when they follow a pattern.
//! They take turns with an effort that doubles, so the better one costs little more than alone.

use num_integer::gcd;
use state_space::{Counters, Meter, Stop};

use super::columns::Columns;
use super::windows::Windows;
use crate::password::Instance;
use crate::password::model::endings::{Endings, MOST_ENDINGS, Rest};
use crate::password::reason::{Failure, Search};

/// The work of the first turn. A unit of work is a few nanoseconds.
const FIRST_EFFORT: u64 = 256;

/// How a turn at one length ended.
pub(crate) enum Turn {
    /// This is the smallest rest of that length.
    Found(Rest),
    /// No rest has that length.
    RuledOut,
    /// The turn's work is spent.
    Paused,
}

/// A way to settle one length, a turn at a time.
pub(crate) trait Method {
    /// Gets ready for turns of this `effort`, and says how much of it the method deserves.
    fn prepare(&mut self, length: usize, effort: u64, meter: &mut Meter<'_>) -> Result<u64, Stop>;

    /// Spends about `work` on rests of `length` digits, going on from its last turn at that length.
    fn turn(&mut self, length: usize, work: u64, meter: &mut Meter<'_>) -> Result<Turn, Stop>;

    /// How many remainders it has stored, over all its turns.
    fn stored(&self) -> u64;
}

/// The digits of the answer, which must exist. Two digits or more must be allowed.
pub(crate) fn search(
    instance: &Instance,
    meter: &mut Meter<'_>,
    counters: &mut Counters,
) -> Search<Vec<u8>> {
    let endings = match Endings::new(instance, MOST_ENDINGS) {
        Ok(endings) => endings,
        Err(answer) => return Ok(answer),
    };
    let (mut windows, mut columns) = (Windows::new(&endings), Columns::new(&endings));
    let answer = race(instance, &endings, &mut [&mut windows, &mut columns], meter);
    *counters += Counters::new(meter.spent(), windows.stored() + columns.stored());
    answer
}

/// Lets the methods take turns at the shortest length that is still open.
pub(crate) fn race(
    instance: &Instance,
    endings: &Endings,
    methods: &mut [&mut dyn Method],
    meter: &mut Meter<'_>,
) -> Search<Vec<u8>> {
    let total = |length: usize| (length + endings.length()) as u64;
    let mut lengths = possible_lengths(endings);
    let mut next_length = |meter: &Meter<'_>| {
        let length = lengths.next().expect("the answer's length is possible");
        meter.budget().report(total(length), None);
        let past_cap = total(length) > instance.cap();
        if past_cap { Err(Failure::Unsolvable(instance.past_cap())) } else { Ok(length) }
    };
    let mut length = next_length(meter)?;
    let mut effort = FIRST_EFFORT;
    loop {
        for method in &mut *methods {
            let stopped = |length| move |stop| Failure::Stopped(stop, total(length));
            let share = method.prepare(length, effort, meter).map_err(stopped(length))?;
            let end = meter.spent().saturating_add(share);
            while meter.spent() < end {
                match method.turn(length, end - meter.spent(), meter).map_err(stopped(length))? {
                    Turn::Found(rest) => return Ok(endings.join(rest)),
                    Turn::RuledOut => length = next_length(meter)?,
                    Turn::Paused => break,
                }
            }
        }
        effort = effort.saturating_mul(2);
    }
}

/// The lengths of the rest that two quick tests leave open. Its largest value must reach a target.
/// And modulo what divides all differences of the digits, its length alone decides its remainder.
fn possible_lengths(endings: &Endings) -> impl Iterator<Item = usize> {
    let Endings { modulus, base, digits, ref targets, .. } = *endings;
    let positive = |&target: &u64| if target == 0 { modulus.0 } else { target };
    let smallest = targets.iter().map(positive).min().unwrap_or(0);
    let differences = digits.iter().map(|digit| u64::from(digit - digits.least()));
    let divisor = gcd(differences.fold(0, gcd), modulus.0);
    let (mut largest, mut remainder) = (0_u64, 0);
    (1..).filter(move |_| {
        largest = largest.saturating_mul(base).saturating_add(digits.greatest().into());
        remainder = (remainder * base + u64::from(digits.least())) % divisor;
        largest >= smallest && targets.iter().any(|target| target % divisor == remainder)
    })
}
