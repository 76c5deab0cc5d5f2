//! The line and token readers against plain splitting, however the bytes arrive.

use std::io::BufReader;

use proptest::prelude::*;

use super::{InputError, Lines, Tokens};
use crate::testing::seeded;

/// Holds any reader's error against its line and column, and some words of its message.
#[track_caller]
pub(crate) fn check_error(error: InputError, place: (usize, usize), words: &str) {
    assert_eq!((error.line(), error.column()), place, "{error}");
    assert!(error.to_string().contains(words), "{error}");
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn lines_are_those_of_a_plain_split(text in "[a1 \n\r\té\u{a0}]{0,30}", chunk in 1..40_usize) {
        let mut lines = Lines::new(BufReader::with_capacity(chunk, text.as_bytes()));
        let clean = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
        for (number, line) in (1..).zip(clean.lines()) {
            prop_assert_eq!(lines.advance(), Ok(true));
            prop_assert_eq!((lines.number(), lines.text()), (number, line));
        }
        prop_assert_eq!(lines.advance(), Ok(false));
        prop_assert_eq!(lines.text(), clean.lines().last().unwrap_or(""));
    }

    #[test]
    fn tokens_are_those_of_a_plain_split(text in "[aZ1 \n,；é-]{0,30}", chunk in 1..40_usize) {
        let mut tokens = Tokens::new(BufReader::with_capacity(chunk, text.as_bytes()));
        for token in text.replace([',', '；'], " ").split_whitespace() {
            prop_assert_eq!(tokens.expect("a token"), Ok(token));
        }
        prop_assert_eq!(tokens.advance(), Ok(false));
    }
}
