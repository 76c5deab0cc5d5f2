//! Times, sizes and counts, as people type them.

use std::time::Duration;

/// How long something may take; `None` for as long as it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeLimit(pub Option<Duration>);

pub fn time(text: &str) -> Result<TimeLimit, String> {
    const FORMS: &str = "write a time such as 10, 1.5s, 250ms, 2m, 1h or none";
    if text.eq_ignore_ascii_case("none") {
        return Ok(TimeLimit(None));
    }
    let (number, unit) = quantity(text).ok_or(FORMS)?;
    let seconds = match unit.as_str() {
        "ms" => 0.001,
        "" | "s" | "sec" => 1.0,
        "m" | "min" => 60.0,
        "h" => 3600.0,
        _ => return Err(FORMS.into()),
    };
    match Duration::try_from_secs_f64(number * seconds) {
        Ok(Duration::ZERO) => Err("the time must be above zero; for no limit, write none".into()),
        Ok(time) => Ok(TimeLimit(Some(time))),
        Err(_) => Err("that is too long; for no limit, write none".into()),
    }
}

/// `2G` and `2GiB` count in powers of 1024, and `2GB` in powers of 1000, as in GNU tools.
pub fn bytes(text: &str) -> Result<u64, String> {
    const FORMS: &str = "write a size with its unit, such as 512MiB or 2G";
    let (number, unit) = quantity(text).ok_or(FORMS)?;
    let (power, rest) = match unit.chars().next().and_then(|prefix| "kmgt".find(prefix)) {
        Some(index) => (index as i32 + 1, &unit[1..]),
        None => (0, unit.as_str()),
    };
    let step: f64 = match rest {
        "" | "i" | "ib" => 1024.0,
        "b" => 1000.0,
        _ => return Err(FORMS.into()),
    };
    match number * step.powi(power) {
        bytes if bytes >= u64::MAX as f64 => Err("that is more than any machine has".into()),
        // A bare `512` is far more likely to mean megabytes than bytes.
        bytes if bytes < 1.0 || (unit.is_empty() && bytes < 1e6) => Err(FORMS.into()),
        bytes => Ok(bytes as u64),
    }
}

/// How far above the lower bound a cost may be, as a fraction of it.
pub fn tolerance(text: &str) -> Result<f64, String> {
    match quantity(text) {
        Some((percent, unit)) if unit == "%" => Ok(percent / 100.0),
        _ if text.eq_ignore_ascii_case("any") => Ok(f64::INFINITY),
        _ => Err("write a percentage with its sign, such as 5%, or any".into()),
    }
}

/// A number without a sign, and the unit after it in lower case.
fn quantity(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let end = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
    Some((text[..end].parse().ok()?, text[end..].trim().to_ascii_lowercase()))
}

/// Whole numbers from one to another, both included, at even steps. It is never empty.
#[derive(Clone, Copy, Debug)]
pub struct Series {
    first: u64,
    last: u64,
    step: u64,
}

impl Series {
    /// Reads `7`, `1..9` or `10..100:10`, where `number` reads an end.
    pub fn parse(text: &str, number: fn(&str) -> Result<u64, String>) -> Result<Self, String> {
        let Some((first, rest)) = text.split_once("..") else {
            return number(text).map(|only| Self { first: only, last: only, step: 1 });
        };
        let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
        if first.trim().is_empty() || last.trim().is_empty() {
            return Err("a range needs both its ends, as in 1..100".into());
        }
        let step = count(step).map_err(|_| "the step after the colon is a whole number, from 1")?;
        match (number(first)?, number(last)?) {
            (first, last) if first <= last => Ok(Self { first, last, step }),
            _ => Err("the range is empty: write the smaller end first".into()),
        }
    }

    pub fn count(self) -> u64 {
        (self.last - self.first) / self.step + 1
    }

    /// The number at a place, counted from 0.
    pub fn at(self, index: u64) -> u64 {
        self.first + index * self.step
    }
}

pub fn count(text: &str) -> Result<u64, String> {
    match text.trim().parse() {
        Ok(count) if count > 0 => Ok(count),
        _ => Err("write a whole number, from 1".into()),
    }
}
