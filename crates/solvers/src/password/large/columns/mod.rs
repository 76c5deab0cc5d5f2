//! Moduli such as 10^12 - 1 or 10^12 + 3, under which the powers of the base follow a pattern.
//!
//! Their answers are far longer than chance would have them, past the reach of any method that
//! tries heads one by one. But many places weigh the same, or nearly: those of a column.
//!
//! Fill the places from the heaviest to the lightest, where a weight is a remainder of either
//! sign, times a multiplier that brings the pattern out. The places that are left can only add up
//! to a short interval, so a state that needs anything else is dropped. Digits that leave the same
//! remainder take the same completions, so only the smallest are kept. What remains is little more
//! than the carry from one column to the next.

mod layer;
mod pattern;

use state_space::{Meter, Stop};

use super::{Method, Turn};
use crate::password::endings::{Endings, Rest};
use layer::{Layer, State};
use pattern::Patterns;

/// The work of trying a digit on a state.
const WORK_OF_A_STEP: u64 = 2;
/// The effort that pays for the search for patterns.
const LEAST_EFFORT: u64 = 1 << 13;

pub(in crate::password) struct Columns<'e> {
    endings: &'e Endings,
    patterns: Option<Patterns>,
    pass: Option<Pass>,
    /// The length whose layers did not fit in memory.
    too_wide: Option<usize>,
    stored: u64,
}

impl<'e> Columns<'e> {
    pub(in crate::password) fn new(endings: &'e Endings) -> Self {
        Self { endings, patterns: None, pass: None, too_wide: None, stored: 0 }
    }

    fn pattern(&mut self, length: usize) -> pattern::Pattern {
        let endings = self.endings;
        self.patterns.get_or_insert_with(|| Patterns::new(endings)).best(endings, length)
    }

    fn advance(&mut self, length: usize, work: u64, meter: &mut Meter<'_>) -> Result<Turn, Stop> {
        let end = meter.spent().saturating_add(work);
        let mut pass = match self.pass.take().filter(|pass| pass.length == length) {
            Some(pass) => pass,
            None => Pass::new(self.endings, length, self.pattern(length).multiplier, meter)?,
        };
        while let Some(place) = pass.places.pop() {
            pass.fill(self.endings, &place, meter)?;
            self.stored += pass.layer.len() as u64;
            if pass.layer.len() == 0 {
                return Ok(Turn::RuledOut);
            }
            if meter.spent() >= end {
                self.pass = Some(pass);
                return Ok(Turn::Paused);
            }
        }
        Ok(pass.answer(self.endings).map_or(Turn::RuledOut, Turn::Found))
    }
}

impl Method for Columns<'_> {
    /// With no pattern in sight it still gets a little: a length that a part of the modulus rules
    /// out takes no time at all.
    fn prepare(&mut self, length: usize, effort: u64, _: &mut Meter<'_>) -> Result<u64, Stop> {
        if effort < LEAST_EFFORT {
            return Ok(0);
        }
        let promising = self.pattern(length).width < (effort as f64).log2();
        Ok(if promising { 2 * effort } else { effort / 64 })
    }

    fn turn(&mut self, length: usize, work: u64, meter: &mut Meter<'_>) -> Result<Turn, Stop> {
        if self.too_wide == Some(length) {
            return Ok(Turn::Paused);
        }
        match self.advance(length, work, meter) {
            Err(Stop::Memory) => {
                self.too_wide = Some(length);
                Ok(Turn::Paused)
            }
            turn => turn,
        }
    }

    fn stored(&self) -> u64 {
        self.stored
    }
}

/// The filling of the places of one length.
///
/// A key holds the rank of each digit, from the highest place, and then the ending. So keys compare
/// as the numbers do, whichever places are filled.
struct Pass {
    length: usize,
    /// Those yet to be filled, the heaviest last.
    places: Vec<Place>,
    layer: Layer,
    next: Layer,
    bits_of_a_digit: usize,
}

struct Place {
    /// Counted from the end of the rest.
    number: usize,
    weight: State,
    /// The remainder of the least that the lighter places add up to, scaled, and how much more they
    /// can add.
    least: u64,
    slack: u64,
}

impl Pass {
    fn new(
        endings: &Endings,
        length: usize,
        multiplier: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        meter.spend(4 * length as u64)?;
        let modulus = endings.modulus;
        let state = |needed| State { needed, scaled: modulus.mul(needed, multiplier) };
        let mut weights: Vec<_> =
            modulus.powers(endings.base).map(state).enumerate().take(length).collect();
        weights.sort_by_key(|&(number, weight)| (modulus.signed(weight.scaled).abs(), number));
        let (mut least, mut slack) = (0, 0_u64);
        let place = |(number, weight): (usize, State)| {
            let place = Place { number, weight, least, slack };
            let (allowed, signed) =
                (endings.allowed(number, length), modulus.signed(weight.scaled));
            let lightest = if signed < 0 { allowed.greatest() } else { allowed.least() };
            let range = u64::from(allowed.greatest() - allowed.least());
            least = modulus.add(least, modulus.mul(lightest.into(), weight.scaled));
            slack = slack.saturating_add(signed.unsigned_abs().saturating_mul(range));
            place
        };
        let places = weights.into_iter().map(place).collect();

        let bits_of_a_digit = (endings.digits.len() - 1).ilog2() as usize + 1;
        let words = length.div_ceil(64 / bits_of_a_digit) + 1;
        let mut layer = Layer::new(words, meter.budget())?;
        let mut key = vec![0; words];
        for (ending, &target) in (0..).zip(&endings.targets) {
            key[words - 1] = ending;
            layer.insert(state(target), &key)?;
        }
        Ok(Self {
            length,
            places,
            layer,
            next: Layer::new(words, meter.budget())?,
            bits_of_a_digit,
        })
    }

    /// The word of a key that holds a place, and the shift within it.
    fn field(&self, place: usize) -> (usize, usize) {
        let (index, in_a_word) = (self.length - 1 - place, 64 / self.bits_of_a_digit);
        (index / in_a_word, (in_a_word - 1 - index % in_a_word) * self.bits_of_a_digit)
    }

    fn fill(
        &mut self,
        endings: &Endings,
        place: &Place,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let modulus = endings.modulus;
        let allowed = endings.allowed(place.number, self.length);
        let (word, shift) = self.field(place.number);
        let mut longer = Vec::new();
        self.next.clear();
        for (rank, digit) in (0..).zip(endings.digits.iter()).filter(|&(_, d)| allowed.contains(d))
        {
            let share = modulus.mul(digit.into(), place.weight.needed);
            let scaled_share = modulus.mul(digit.into(), place.weight.scaled);
            for (state, key) in self.layer.iter() {
                meter.spend(WORK_OF_A_STEP)?;
                let scaled = modulus.sub(state.scaled, scaled_share);
                if modulus.sub(scaled, place.least) <= place.slack {
                    key.clone_into(&mut longer);
                    longer[word] |= rank << shift;
                    let needed = modulus.sub(state.needed, share);
                    self.next.insert(State { needed, scaled }, &longer)?;
                }
            }
        }
        std::mem::swap(&mut self.layer, &mut self.next);
        Ok(())
    }

    /// The digits that need nothing more, once every place is filled.
    fn answer(&self, endings: &Endings) -> Option<Rest> {
        let (_, key) = self.layer.iter().find(|(state, _)| state.needed == 0)?;
        let digit = |place| {
            let (word, shift) = self.field(place);
            let rank = key[word] >> shift & ((1 << self.bits_of_a_digit) - 1);
            endings.digits.iter().nth(rank as usize).expect("a key holds ranks of digits")
        };
        let digits = (0..self.length).rev().map(digit).collect();
        Some(Rest { digits, ending: key[key.len() - 1] as usize })
    }
}
