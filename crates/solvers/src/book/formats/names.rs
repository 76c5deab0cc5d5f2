//! Items that go by name, in a user's list or a gene order.

use std::ops::Range;

use crate::input::Tokens;

/// The bytes of each name in what is left of the current line.
///
/// Brackets set tokens apart, but those of `trnL2(taa)` belong to the name.
pub(super) fn names_in_line(tokens: &mut Tokens<'_>) -> Vec<Range<usize>> {
    let mut names: Vec<Range<usize>> = Vec::new();
    let mut qualified = false;
    while tokens.advance_in_line() {
        let line = tokens.line().text();
        let start = tokens.text().as_ptr().addr() - line.as_ptr().addr();
        let end = start + tokens.text().len();
        match names.last_mut() {
            Some(name) if qualified && name.end == start => (name.end, qualified) = (end, false),
            Some(name)
                if &line[name.end..start] == "("
                    && line[end..].starts_with(')')
                    && !is_number(&line[name.clone()]) =>
            {
                (name.end, qualified) = (end + 1, true);
            }
            _ => {
                names.push(start..end);
                qualified = false;
            }
        }
    }
    names
}

pub(super) fn is_number(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_digit())
}

/// What tells items apart: `007` is `7`.
pub(super) fn identity(name: &str) -> &str {
    if is_number(name) { name.trim_start_matches('0') } else { name }
}

/// Whether a leading sign says minus, if there is a sign, and the rest of the name.
pub(super) fn split_sign(name: &str) -> (Option<bool>, &str) {
    match (name.strip_prefix(['-', '−', '–']), name.strip_prefix('+')) {
        (Some(rest), _) => (Some(true), rest),
        (_, Some(rest)) => (Some(false), rest),
        _ => (None, name),
    }
}
