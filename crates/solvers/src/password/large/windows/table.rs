//! The sorted table of what its places leave for the other digits to make up.

use std::ops::Range;

use state_space::{Meter, Reservation, Stop};

use super::window::spans;
use crate::password::endings::Endings;
use crate::password::large::crew;
use crate::password::modulus::Modulus;

/// Entries are read so many at a time. As many fillers follow the last.
pub(super) const CHUNK: usize = 4;
/// Far above every remainder, and far from wrapping round.
const FILLER: u64 = 1 << 62;
/// More entries would take over a gigabyte, and gain little against the misses in the caches.
const MOST_ENTRIES: usize = 1 << 26;
/// The entries or buckets that are made at a time: they stay in the cache.
const PIECE: usize = 1 << 13;
/// What a sweep needs besides the table, with a wide margin.
const SPARE_BYTES: usize = 1 << 20;

pub(super) struct Table {
    /// The place of its lowest digit.
    first_place: usize,
    /// The targets, then for each further place, the level before less each digit there. Each is
    /// sorted and distinct. The last is the table, and the others spell its entries.
    levels: Vec<Vec<u64>>,
    /// For each value of the high bits, the first entry that has those or greater ones.
    buckets: Vec<u32>,
    shift: u32,
    memory: Vec<Reservation>,
}

impl Table {
    pub(super) fn new(endings: &Endings) -> Self {
        let mut targets = endings.targets.clone();
        targets.sort_unstable();
        targets.extend([FILLER; CHUNK]);
        let (shift, count) = bucket_layout(endings.modulus, endings.targets.len());
        let mut buckets = vec![0; count];
        fill_buckets(&mut buckets, 0, shift, &targets);
        let first_place = spans(endings).count() - 1;
        Self { first_place, levels: vec![targets], buckets, shift, memory: Vec::new() }
    }

    pub(super) fn places(&self) -> Range<usize> {
        self.first_place..self.first_place + self.levels.len() - 1
    }

    pub(super) fn len(&self) -> usize {
        self.entries().len() - CHUNK
    }

    pub(super) fn stored(&self) -> u64 {
        self.levels.iter().map(|level| (level.len() - CHUNK) as u64).sum()
    }

    /// The entries and the fillers.
    #[inline]
    pub(super) fn entries(&self) -> &[u64] {
        self.levels.last().expect("the targets are a level")
    }

    /// An index at or a little before that of the first entry from `remainder` up.
    #[inline]
    pub(super) fn near(&self, remainder: u64) -> usize {
        self.buckets[(remainder >> self.shift) as usize] as usize
    }

    /// Takes in places below `end`, while it stays within `most` entries and the memory lasts.
    pub(super) fn grow(
        &mut self,
        endings: &Endings,
        end: usize,
        most: u64,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let (modulus, budget) = (endings.modulus, meter.budget());
        while self.places().end < end {
            let count = self.len().saturating_mul(endings.digits.len());
            if count as u64 > most || count > MOST_ENTRIES {
                break;
            }
            let (shift, buckets) = bucket_layout(modulus, count);
            let level_bytes = count * size_of::<u64>();
            let bytes =
                level_bytes + (buckets.saturating_sub(self.buckets.len())) * size_of::<u32>();
            let Ok(mut memory) = budget.reserve(bytes + SPARE_BYTES) else { break };
            memory.resize(bytes)?;
            self.memory.push(memory);

            self.buckets = Vec::new();
            let weight = modulus.powers(endings.base).nth(self.places().end).unwrap_or(0);
            let shares = endings.digits.iter().map(|digit| modulus.mul(digit.into(), weight));
            let level = merge(&runs(&self.entries()[..self.len()], shares, modulus), meter)?;
            (self.buckets, self.shift) = (vec![0; buckets], shift);
            let pieces = self.buckets.chunks_mut(PIECE).zip((0..).step_by(PIECE));
            crew::run_all(pieces, buckets as u64, meter, |(piece, first), meter| {
                fill_buckets(piece, first, shift, &level);
                meter.spend(piece.len() as u64 / 2)
            })?;
            self.levels.push(level);
        }
        Ok(())
    }

    /// Writes the smallest digits that give `entry`, from the highest, and returns the ending.
    pub(super) fn spell(
        &self,
        endings: &Endings,
        weights: &[u64],
        mut entry: u64,
        digits: &mut Vec<u8>,
    ) -> usize {
        let modulus = endings.modulus;
        for (place, below) in self.places().zip(&self.levels).rev() {
            let undo = |digit: u8| modulus.add(entry, modulus.mul(digit.into(), weights[place]));
            let digit = endings.digits.iter().find(|&d| below.binary_search(&undo(d)).is_ok());
            let digit = digit.expect("an entry comes from the level below");
            digits.push(digit);
            entry = undo(digit);
        }
        endings.targets.iter().position(|&target| target == entry).expect("a target")
    }
}

/// The shift and the count for about a bucket an entry.
fn bucket_layout(modulus: Modulus, entries: usize) -> (u32, usize) {
    let shift = (modulus.0 / entries.max(1) as u64).checked_ilog2().map_or(0, |bits| bits + 1);
    (shift, (modulus.0 >> shift) as usize + 1)
}

/// Fills the zeroed buckets from number `first` on.
fn fill_buckets(buckets: &mut [u32], first: u64, shift: u32, entries: &[u64]) {
    let start = entries.partition_point(|&entry| entry >> shift < first);
    for &entry in &entries[start..] {
        let number = ((entry >> shift) - first).min(buckets.len() as u64);
        let Some(count) = buckets.get_mut(number as usize).filter(|_| entry != FILLER) else {
            break;
        };
        *count += 1;
    }
    let mut before = start as u32;
    for bucket in buckets {
        before += std::mem::replace(bucket, before);
    }
}

/// Sorted entries, each to be moved by the same amount, which wraps round in 64 bits.
struct Run<'t> {
    entries: &'t [u64],
    moved_by: u64,
}

impl Run<'_> {
    /// How many entries end up below `bound`.
    fn below(&self, bound: u64) -> usize {
        self.entries.partition_point(|entry| entry.wrapping_add(self.moved_by) < bound)
    }
}

/// The sorted `entries` less each share: those that drop below zero are a run of their own.
fn runs(entries: &[u64], shares: impl Iterator<Item = u64>, modulus: Modulus) -> Vec<Run<'_>> {
    let split = |share: u64| {
        let (small, large) = entries.split_at(entries.partition_point(|&entry| entry < share));
        [
            Run { entries: large, moved_by: share.wrapping_neg() },
            Run { entries: small, moved_by: modulus.0 - share },
        ]
    };
    shares.flat_map(split).collect()
}

/// Merges the runs into a level. It is cut into pieces by samples of the runs, so that the pieces
/// are small even where the entries crowd together.
fn merge(runs: &[Run<'_>], meter: &mut Meter<'_>) -> Result<Vec<u64>, Stop> {
    let mut bounds = vec![0, FILLER];
    for run in runs {
        let samples = run.entries.iter().step_by(PIECE).skip(1);
        bounds.extend(samples.map(|entry| entry.wrapping_add(run.moved_by)));
    }
    bounds.sort_unstable();
    let count: usize = runs.iter().map(|run| run.entries.len()).sum();
    let mut level = vec![0; count + CHUNK];
    let mut unfilled = level.as_mut_slice();
    let pieces = bounds.windows(2).map(|bounds| {
        let slice = |run: &Run<'_>| run.below(bounds[0])..run.below(bounds[1]);
        let slices: Vec<_> = runs.iter().map(slice).collect();
        let piece = unfilled.split_off_mut(..slices.iter().map(Range::len).sum());
        (piece.expect("the level has room for every run"), slices)
    });
    crew::run_all(pieces, count as u64, meter, |(piece, slices), meter| {
        let mut slots = piece.iter_mut();
        for (run, slice) in runs.iter().zip(slices) {
            for (entry, slot) in run.entries[slice].iter().zip(&mut slots) {
                *slot = entry.wrapping_add(run.moved_by);
            }
        }
        // The stable sort finds the runs, and only merges them.
        piece.sort();
        meter.spend(piece.len() as u64)
    })?;
    level.truncate(count);
    level.dedup();
    level.extend([FILLER; CHUNK]);
    Ok(level)
}
