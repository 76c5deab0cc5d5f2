//! What the colours and the shapes mean. It has only those that the picture uses.

use std::fmt::{self, Display, Formatter};

use solvers::book::Move;

use super::{Panel, Role, tiles};

/// The width of a sample, and the most that a character beside it is wide, in pixels.
const SAMPLE: f64 = 20.0;
const LETTER: f64 = 6.4;

pub(super) struct Key<'a> {
    pub(super) moves: &'a [Move],
    /// What it means that a tile points right, and left.
    pub(super) strands: Option<[&'static str; 2]>,
}

/// A sample's colour, whether it points left, and its meaning.
type Entry = (Option<Role>, Option<bool>, &'static str);

impl Key<'_> {
    fn entries(&self) -> Vec<Entry> {
        let is_used = |role: &Role| {
            self.moves.iter().any(|&step| Role::of(step).iter().any(|(used, _)| used == role))
        };
        let colours = Role::ALL.into_iter().filter(is_used).map(|role| match role {
            Role::MovesRight => (Some(role), None, "moves right"),
            Role::MovesLeft => (Some(role), None, "moves left"),
            Role::Reversed => (Some(role), None, "is reversed"),
        });
        let strands = self.strands.into_iter().flatten().zip([false, true]);
        colours.chain(strands.map(|(meaning, is_left)| (None, Some(is_left), meaning))).collect()
    }
}

fn width((_, _, meaning): &Entry) -> f64 {
    (SAMPLE + 20.0 + LETTER * meaning.len() as f64).round()
}

impl Panel for Key<'_> {
    fn size(&self) -> (f64, f64) {
        (self.entries().iter().map(width).sum(), 30.0)
    }
}

impl Display for Key<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut x = 0.0;
        for entry @ (role, is_reversed, meaning) in self.entries() {
            tiles::shape(f, x, SAMPLE, is_reversed, role)?;
            writeln!(
                f,
                r#"<text x="{}" y="14" font-size="12">{meaning}</text>"#,
                x + SAMPLE + 6.0
            )?;
            x += width(&entry);
        }
        Ok(())
    }
}
