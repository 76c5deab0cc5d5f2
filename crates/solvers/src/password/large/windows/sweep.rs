//! Tries the heads of one length against the table, in jobs that follow their order.

use std::hint::black_box;
use std::ops::Range;

use state_space::{Meter, Reservation, Stop};

use super::table::{CHUNK, Table};
use super::window::{Window, spans};
use crate::password::endings::{Endings, Rest};

/// What a probe costs besides its entries, as a number of entries.
const PROBE_COST: f64 = 8.0;
/// The most probes of a job, and the most cells of a window's filter: both stay in the cache.
const MOST_PROBES: u64 = 1 << 13;
const MOST_CELLS: u64 = 1 << 14;
/// Probes whose misses in the cache are taken together.
const BATCH: usize = 64;

/// A job fixes the head's high digits, and probes the table once for each of its low digits with
/// each offset.
pub(super) struct Sweep<'t> {
    endings: &'t Endings,
    table: &'t Table,
    /// The remainder of each place.
    weights: Vec<u64>,
    window: Window,
    offset_places: Range<usize>,
    low_head_places: Range<usize>,
    /// What each probe adds to the remainder of its job, the least window included.
    probes: Vec<u64>,
    _memory: Reservation,
}

impl<'t> Sweep<'t> {
    /// Lays out the places, with a set-up that is a small part of `effort`.
    pub(super) fn new(
        endings: &'t Endings,
        table: &'t Table,
        length: usize,
        effort: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let (modulus, digits) = (endings.modulus, endings.digits);
        let count = digits.len() as u64;
        let places = table.places();
        let (table_start, table_end) = (places.start.min(length - 1), places.end.min(length - 1));
        let width = best_width(endings, table.len(), table_start);

        // An eighth of the memory in bytes is what the probes may take, and the cells less.
        let room = (effort / 16).min(meter.budget().memory_left() as u64 / 64).max(1);
        let job_places = room.min(MOST_PROBES).ilog(count) as usize;
        let low_head = job_places.saturating_sub(table_start - width).min(length - 1 - table_end);
        let (offset_places, low_head_places) =
            (width..table_start, table_end..table_end + low_head);
        let probe_count = count.pow((offset_places.len() + low_head) as u32);
        let cells = (4 * room).min(MOST_CELLS);
        let memory = meter.budget().reserve((16 * probe_count + cells) as usize)?;
        meter.spend((probe_count + cells) / 4 + length as u64)?;

        let weights: Vec<u64> = modulus.powers(endings.base).take(length).collect();
        let share = |digit: u8, place: usize| modulus.mul(digit.into(), weights[place]);
        let least = (0..width).fold(0, |sum, place| modulus.add(sum, share(digits.least(), place)));
        let mut probes = vec![least];
        for place in offset_places.clone().chain(low_head_places.clone()) {
            let mut longer = Vec::with_capacity(probes.len() * digits.len());
            for share in digits.iter().map(|digit| share(digit, place)) {
                longer.extend(probes.iter().map(|&probe| modulus.add(probe, share)));
            }
            probes = longer;
        }
        let window = Window::new(endings, width, cells);
        Ok(Self {
            endings,
            table,
            weights,
            window,
            offset_places,
            low_head_places,
            probes,
            _memory: memory,
        })
    }

    /// The lowest of the places that a job fixes.
    pub(super) fn job_place(&self) -> usize {
        self.low_head_places.end
    }

    /// The number of jobs, or more than any search gets through.
    pub(super) fn jobs(&self) -> u64 {
        let length = self.weights.len();
        let choices = |place| self.endings.allowed(place, length).len() as u64;
        (self.job_place()..length).map(choices).fold(1, u64::saturating_mul)
    }

    pub(super) fn probes_of_a_job(&self) -> u64 {
        self.probes.len() as u64
    }

    /// The smallest rest that starts with the digits of this job.
    pub(super) fn smallest(&self, job: u64, meter: &mut Meter<'_>) -> Result<Option<Rest>, Stop> {
        let modulus = self.endings.modulus;
        let high = self.high_digits(job);
        let share = |(&digit, &weight): (&u8, &u64)| modulus.mul(digit.into(), weight);
        let shares = high.iter().zip(self.weights.iter().rev()).map(share);
        let remainder = shares.fold(0, |sum, share| modulus.add(sum, share));
        meter.spend(high.len() as u64)?;

        let mut smallest: Option<Rest> = None;
        self.probe(remainder, meter, |probe, entry, excess| {
            let rest = self.spell(&high, probe, entry, excess);
            if smallest.as_ref().is_none_or(|smallest| rest < *smallest) {
                smallest = Some(rest);
            }
        })?;
        Ok(smallest)
    }

    /// Calls `met` with each probe, entry and window that complete `remainder`.
    fn probe(
        &self,
        remainder: u64,
        meter: &mut Meter<'_>,
        mut met: impl FnMut(usize, u64, u64),
    ) -> Result<(), Stop> {
        let (modulus, span) = (self.endings.modulus, self.window.span);
        let (entries, passes) = (self.table.entries(), self.window.filter());
        // Looks at the entries from `index` on, up to `span` past `start`, which may be negative.
        let mut scan = |probe, start: u64, mut index: usize, meter: &mut Meter<'_>| loop {
            let chunk = &entries[index..index + CHUNK];
            if chunk.iter().fold(false, |any, entry| any | passes(entry.wrapping_sub(start))) {
                for &entry in chunk {
                    let excess = entry.wrapping_sub(start);
                    if passes(excess) && self.window.holds(excess) {
                        meter.spend(self.weights.len() as u64)?;
                        met(probe, entry, excess);
                    }
                }
            }
            if chunk[CHUNK - 1] >= start.wrapping_add(span) {
                return Ok(());
            }
            meter.spend(1)?;
            index += CHUNK;
        };
        let mut nears = [0; BATCH];
        for (batch, first) in self.probes.chunks(BATCH).zip((0..).step_by(BATCH)) {
            meter.spend(batch.len() as u64)?;
            let starts = batch.iter().map(|&probe| modulus.add(remainder, probe));
            for (near, start) in nears.iter_mut().zip(starts.clone()) {
                *near = self.table.near(start);
            }
            // Loads that nothing waits for: they bring the entries into the cache side by side.
            let ends = nears[..batch.len()].iter().map(|&at| entries[at] ^ entries[at + CHUNK - 1]);
            black_box(ends.fold(0, |all, ends| all ^ ends));
            for ((probe, start), &near) in (first..).zip(starts).zip(&nears) {
                scan(probe, start, near, meter)?;
                if start + span >= modulus.0 {
                    scan(probe, start.wrapping_sub(modulus.0), 0, meter)?;
                }
            }
        }
        Ok(())
    }

    /// The digits that a job fixes, from the highest.
    fn high_digits(&self, job: u64) -> Vec<u8> {
        let digits = self.endings.digits;
        let mut high = vec![0; self.weights.len() - self.job_place()];
        let leading = digits.spell(job, &mut high[1..]);
        high[0] = digits.without(0).iter().nth(leading as usize).expect("a job's leading digit");
        high
    }

    #[cold]
    fn spell(&self, high: &[u8], probe: usize, entry: u64, excess: u64) -> Rest {
        let mut of_probe = vec![0; self.low_head_places.len() + self.offset_places.len()];
        self.endings.digits.spell(probe as u64, &mut of_probe);
        let (low_head, offset) = of_probe.split_at(self.low_head_places.len());
        let mut digits = [high, low_head].concat();
        let ending = self.table.spell(self.endings, &self.weights, entry, &mut digits);
        digits.extend(offset);
        let window_start = digits.len();
        digits.extend(self.window.spell(excess));
        digits[window_start..].reverse();
        Rest { digits, ending }
    }
}

/// The width of window, up to `widest`, that costs the least. A digit more divides the probes by
/// the number of digits, and multiplies the entries that each reads by the base.
fn best_width(endings: &Endings, entries: usize, widest: usize) -> usize {
    let count = endings.digits.len() as u64;
    let narrowest = widest.saturating_sub(MOST_PROBES.ilog(count) as usize);
    let density = entries as f64 / endings.modulus.0 as f64;
    let cost = |(width, span): (usize, u64)| {
        (width, (PROBE_COST + density * span as f64) / (count as f64).powi(width as i32))
    };
    let costs = spans(endings).enumerate().take(widest + 1).skip(narrowest).map(cost);
    costs.min_by(|left, right| left.1.total_cmp(&right.1)).map_or(0, |(width, _)| width)
}
