//! Checks an answer by the rules alone, with its own arithmetic.

use super::solution::Form;
use super::{Instance, Solution};
use crate::Invalid;

pub(super) fn verify(instance: &Instance, solution: &Solution) -> Result<(), Invalid> {
    let (text, times) = match &solution.0 {
        Form::Written(digits) => (digits, 1),
        Form::Repeated { digit, times } if digit.chars().count() == 1 => (digit, *times),
        Form::Repeated { .. } => return Err(Invalid::new("what is repeated is not one digit")),
    };
    let digits = values(instance, text)?;
    let length = solution.length();
    if length == 0 {
        return Err(Invalid::new("the answer has no digits"));
    }
    if let Some(cap) = instance.max_digits().filter(|&cap| length > cap) {
        return Err(Invalid::new(format!("its length, {length}, is past the cap of {cap}")));
    }
    if digits[0] == 0 && length > 1 {
        return Err(Invalid::new("the answer has a leading zero"));
    }
    match (instance.modulus(), digits[0]) {
        (0, 0) => Ok(()),
        (0, _) => Err(Invalid::new("the only multiple of 0 is 0")),
        (_, 0) => Err(Invalid::new("the answer must be positive")),
        (modulus, _) => match remainder(instance, &digits, times) {
            0 => Ok(()),
            left => Err(Invalid::new(format!("divided by {modulus}, it leaves {left}"))),
        },
    }
}

fn values(instance: &Instance, text: &str) -> Result<Vec<u8>, Invalid> {
    let value = |(index, character): (usize, char)| {
        let fault = match character.to_digit(36).map(|digit| digit as u8) {
            None => "is not a digit",
            Some(_) if character.is_ascii_lowercase() => "is not in upper case",
            Some(digit) if instance.digits().any(|allowed| allowed == digit) => return Ok(digit),
            Some(_) => "is not an allowed digit",
        };
        Err(Invalid::new(format!(
            "`{}`, at place {}, {fault}",
            character.escape_debug(),
            index + 1
        )))
    };
    text.chars().enumerate().map(value).collect()
}

/// The remainder of `digits` written `times` times, by doubling.
fn remainder(instance: &Instance, digits: &[u8], times: u64) -> u128 {
    let (modulus, base) = (u128::from(instance.modulus()), u128::from(instance.base()));
    // A text is its remainder, and the base to the power of its length.
    let join = |(left, left_scale): (u128, u128), (right, scale): (u128, u128)| {
        ((left * scale + right) % modulus, left_scale * scale % modulus)
    };
    let empty = (0, 1);
    let once = digits.iter().map(|&digit| (digit.into(), base)).fold(empty, join);
    let whole = (0..u64::BITS).rev().fold(empty, |half, bit| {
        let doubled = join(half, half);
        if times >> bit & 1 == 1 { join(doubled, once) } else { doubled }
    });
    whole.0
}
