//! Meeting in the middle, with the lowest digits for free.
//!
//! The places of a number fall into four parts:
//!
//! ```text
//! | head | table | offset | window |
//!                 `- less than the modulus in all -'
//! ```
//!
//! What the table's digits leave for the others to make up is stored in sorted order. Heads are
//! tried in ascending order, each with every offset. The window's digits are not tried at all:
//! their value is small, so every entry that they could complete lies in one short stretch of the
//! table, and its distance from the start of that stretch spells them out.
//!
//! A window is as wide as the gaps in the table, so a larger table narrows it. With `m` digits in
//! base `C` and `a = log m / log C`, time and memory balance at `N^((1-a)/(2-a))`. That is always
//! below the square root that plain halves take: `N^0.41` for two decimal digits, and at most
//! `N^0.34` for half of the digits of a base. With less memory the method only gets slower.

mod sweep;
mod table;
mod window;

use state_space::{Meter, Stop};

use super::crew::{self, Halt};
use super::{Method, Turn};
use crate::password::endings::Endings;
use sweep::Sweep;
use table::Table;

/// The effort that pays for an entry of the table.
const EFFORT_OF_AN_ENTRY: u64 = 3;

pub(in crate::password) struct Windows<'e> {
    endings: &'e Endings,
    table: Table,
    effort: u64,
    paused: Option<Bookmark>,
}

/// How far a length has been swept: through all heads whose digits from `place` up make one of the
/// first `done` numbers.
struct Bookmark {
    length: usize,
    place: usize,
    done: u64,
}

impl<'e> Windows<'e> {
    pub(in crate::password) fn new(endings: &'e Endings) -> Self {
        Self { endings, table: Table::new(endings), effort: 0, paused: None }
    }

    /// The first job of this sweep that earlier ones have not covered in full.
    fn first_job(&self, length: usize, sweep: &Sweep<'_>) -> u64 {
        let Some(mark) = self.paused.as_ref().filter(|mark| mark.length == length) else {
            return 0;
        };
        let count = self.endings.digits.len() as u64;
        let scale = count.saturating_pow(mark.place.abs_diff(sweep.job_place()) as u32);
        if sweep.job_place() > mark.place { mark.done / scale } else { mark.done * scale }
    }
}

impl Method for Windows<'_> {
    fn prepare(&mut self, length: usize, effort: u64, meter: &mut Meter<'_>) -> Result<u64, Stop> {
        self.effort = effort;
        // The leading digit always belongs to the head.
        self.table.grow(self.endings, length - 1, effort / EFFORT_OF_AN_ENTRY, meter)?;
        Ok(effort)
    }

    fn turn(&mut self, length: usize, work: u64, meter: &mut Meter<'_>) -> Result<Turn, Stop> {
        let sweep = Sweep::new(self.endings, &self.table, length, self.effort, meter)?;
        let first = self.first_job(length, &sweep);
        let expected = (sweep.jobs() - first).saturating_mul(sweep.probes_of_a_job()).min(work);
        let job = |job, meter: &mut Meter<'_>| sweep.smallest(job, meter);
        Ok(match crew::run(first..sweep.jobs(), (expected, work), meter, job)? {
            Some(Halt::Found(rest)) => Turn::Found(rest),
            Some(Halt::Paused(done)) => {
                self.paused =
                    Some(Bookmark { length, place: sweep.job_place(), done: first + done });
                Turn::Paused
            }
            None => Turn::RuledOut,
        })
    }

    fn stored(&self) -> u64 {
        self.table.stored()
    }
}
