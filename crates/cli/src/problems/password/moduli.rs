//! The values of `--multiple-of`.

use std::iter;

use solvers::password::{Instance, Moduli};

use crate::args::Series;
use crate::case;
use crate::io::{Failure, Result, Source, console};

/// One word of the option.
#[derive(Clone, Debug)]
pub enum Given {
    Listed {
        series: Vec<Series>,
        /// Whether it is like the `000` of `1 000`.
        is_digit_group: bool,
    },
    StandardInput,
}

/// Each N, after the number of its case.
pub type Numbered = Box<dyn Iterator<Item = Result<(u64, u64)>>>;

impl Given {
    pub fn parse(word: &str) -> Result<Self, String> {
        if word == "-" {
            return Ok(Self::StandardInput);
        } else if may_mark_thousands(word) {
            return Err("this could be one number or several: \
                 write it with no commas, or set them apart with spaces"
                .into());
        }
        let items = word.strip_suffix(',').unwrap_or(word).split(',');
        let series = items.map(|item| Series::parse(item, modulus)).collect::<Result<_, _>>()?;
        Ok(Self::Listed { series, is_digit_group: word.len() == 3 && word.starts_with('0') })
    }
}

fn modulus(text: &str) -> Result<u64, String> {
    match text.trim().parse() {
        Ok(modulus) if modulus <= Instance::MAX_MODULUS => Ok(modulus),
        _ => Err("write a whole number from 0 to 10^18, in decimal digits alone".into()),
    }
}

/// Whether some comma has one to three digits before it, and three after.
fn may_mark_thousands(word: &str) -> bool {
    word.match_indices(',').any(|(comma, _)| {
        let before = word[..comma].bytes().rev().take_while(u8::is_ascii_digit).count();
        let after = word[comma + 1..].bytes().take_while(u8::is_ascii_digit).count();
        (1..=3).contains(&before) && after == 3
    })
}

/// Where one case is `chosen`, most of the others may be left out.
pub fn numbered(words: &[Given], chosen: Option<u64>) -> Result<Numbered> {
    let mut all = Vec::new();
    for word in words {
        match word {
            Given::StandardInput if words.len() == 1 => return from_standard_input(),
            Given::StandardInput => {
                return Err(Failure::new("--multiple-of takes numbers or `-`, not both")
                    .with_remedy("`-` reads standard input; a range is written as 1..9"));
            }
            Given::Listed { is_digit_group: true, .. } if !all.is_empty() => {
                return Err(Failure::new("--multiple-of has a number in groups of digits")
                    .with_remedy("write each N with no spaces in it, and no leading zero"));
            }
            Given::Listed { series, .. } => all.extend(series),
        }
    }
    let mut cases = 0_u64;
    Ok(Box::new(all.into_iter().flat_map(move |series: Series| {
        let before = cases;
        cases = cases.saturating_add(series.count());
        case::numbers(series.count(), chosen.map(|number| number.saturating_sub(before).max(1)))
            .map(move |number| Ok((before + number, series.at(number - 1))))
    })))
}

fn from_standard_input() -> Result<Numbered> {
    let source = Source::open_undecoded(None)?;
    if source.typed {
        console::note("reading one N a line from the keyboard");
    }
    let Source { name, text, .. } = source.decoded_promptly()?;
    let mut moduli = Moduli::read(text);
    let read = iter::from_fn(move || {
        let next = moduli.next();
        moduli.take_note().inspect(|note| console::note(format_args!("{name}: {note}")));
        Some(next?.map_err(|error| Failure::input(&name, &error)))
    });
    Ok(Box::new((1..).zip(read).map(|(number, modulus)| Ok((number, modulus?)))))
}
