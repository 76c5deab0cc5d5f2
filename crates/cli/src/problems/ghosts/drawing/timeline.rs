//! The clock of the animation: a rest, the steps at an even pace, and another rest, for ever.

use std::fmt::{self, Display, Formatter};

use crate::report::svg::short;

/// The rest on the starts, and again on the goals, in seconds.
pub(super) const REST: f64 = 1.2;

#[derive(Clone, Copy)]
pub(super) struct Timeline {
    pub(super) steps: usize,
    /// The length of a step, in seconds.
    pub(super) pace: f64,
}

impl Timeline {
    pub(super) fn new(steps: usize) -> Self {
        Self { steps, pace: short((18.0 / steps.max(1) as f64).clamp(0.06, 0.5)) }
    }

    fn seconds(&self) -> f64 {
        2.0 * REST + self.pace * self.steps as f64
    }

    /// A time as a part of the loop, fine enough to place an agent within a hundredth of a step.
    fn key(&self, time: f64) -> impl Display {
        let digits = (50.0 * self.seconds() / self.pace).log10().ceil() as usize;
        let part = (REST + self.pace * time) / self.seconds();
        fmt::from_fn(move |f| write!(f, "{part:.digits$}"))
    }

    fn open(&self, f: &mut Formatter, element: &str) -> fmt::Result {
        write!(f, r#"<{element} dur="{:.2}s" repeatCount="indefinite" values=""#, self.seconds())
    }

    /// An animation that shows an element only while `time` is the nearest whole time.
    pub(super) fn flash(&self, f: &mut Formatter, time: usize) -> fmt::Result {
        self.open(f, r#"animate attributeName="visibility" calcMode="discrete""#)?;
        let outside = |is_resting| if is_resting { "visible" } else { "hidden" };
        let (before, after) = (outside(time == 0), outside(time == self.steps));
        let [from, to] = [-0.5, 0.5].map(|half| self.key(time as f64 + half));
        writeln!(f, r#"{before};visible;{after}" keyTimes="0;{from};{to}"/>"#)
    }

    /// An animation that passes evenly through `value` at `times`, and holds it before and after.
    pub(super) fn animate<V: Display>(
        &self,
        f: &mut Formatter,
        element: &str,
        times: &[usize],
        value: impl Fn(usize) -> V,
    ) -> fmt::Result {
        self.open(f, element)?;
        write!(f, "{};", value(times[0]))?;
        times.iter().try_for_each(|&time| write!(f, "{};", value(time)))?;
        write!(f, r#"{}" keyTimes="0;"#, value(times[times.len() - 1]))?;
        times.iter().try_for_each(|&time| write!(f, "{};", self.key(time as f64)))?;
        writeln!(f, r#"1"/>"#)
    }
}
