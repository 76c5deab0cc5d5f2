//! Judge files and lists of digits.

use std::collections::BTreeSet;

use rstest::rstest;

use crate::input::tests::{check_error, check_nothing_disappears};
use crate::password::{Instance, Moduli, Password};
use crate::{InputError, Problem};

fn read(text: &[u8]) -> Result<Vec<Instance>, InputError> {
    Password::read(text).collect()
}

#[rstest]
#[case("1\n25 16\n3\nA B C\n")]
#[case("1 25 16 3 c b a")]
#[case("1\r\n25, 16\r\n4\r\n{A; A; B; C}\r\n")]
fn a_judge_case_is_read_with_its_cap(#[case] text: &str) {
    let expected = Instance::new(25, 16, [10, 11, 12]).unwrap().with_max_digits(Some(500));
    assert_eq!(read(text.as_bytes()), Ok(vec![expected]));
}

#[rstest]
#[case("1\n1000000000000000001 10\n1\n1", (2, 1), "N must be from 0 to")]
#[case("1\n5 37\n1\n1", (2, 3), "the base must be from 2 to 36")]
#[case("1\n5 1\n1\n0", (2, 3), "the base must be from 2 to 36")]
#[case("1\n5 8\n2\n1 8", (4, 3), "`8` is not below the base")]
#[case("1\n5 16\n3\n10 11 12", (4, 1), "ten is written `A`")]
#[case("1\n5 10\n3\n019", (4, 1), "put spaces between them")]
#[case("1\n5 10\n1\n?", (4, 1), "`?` is not a digit")]
#[case("1\n5 10\n3\n1 2", (4, 4), "ends inside a case")]
fn a_bad_judge_case_is_placed(#[case] text: &str, #[case] at: (usize, usize), #[case] words: &str) {
    check_error(read(text.as_bytes()).unwrap_err(), at, words);
}

#[rstest]
#[case("019", 10, &[0, 1, 9])]
#[case("12", 10, &[1, 2])]
#[case("10", 16, &[0, 1])]
#[case("[0, 1，9, 9]", 10, &[0, 1, 9])]
#[case("1-3", 10, &[1, 2, 3])]
#[case("0,d-F", 16, &[0, 13, 14, 15])]
#[case("0-1Y-Z", 36, &[0, 1, 34, 35])]
#[case("0-12-3", 10, &[0, 1, 2, 3])]
#[case("01 7–9", 10, &[0, 1, 7, 8, 9])]
fn lists_hold_runs_and_ranges(#[case] text: &str, #[case] base: u8, #[case] digits: &[u8]) {
    assert_eq!(Instance::parse(7, base, text).unwrap().digits().collect::<Vec<_>>(), digits);
}

#[rstest]
#[case("10 11 12", 16, 1, "ten is written `A`")]
#[case("9,10", 10, 3, "ten is written `A`")]
#[case("15,16", 16, 1, "ten is written `A`")]
#[case("0-15", 16, 1, "ten is written `A`")]
#[case("1,A", 10, 3, "not below the base")]
#[case("0-G", 16, 1, "not below the base")]
#[case("9-1", 10, 1, "write `1-9`")]
#[case("1 - 9", 10, 3, "not a range")]
#[case("-1", 10, 1, "not a range")]
#[case("1..9", 10, 1, "`.` is not a digit")]
#[case("", 10, 1, "no digit is given")]
#[case("1", 37, 1, "the base must be")]
fn a_bad_list_is_placed(
    #[case] text: &str,
    #[case] base: u8,
    #[case] column: usize,
    #[case] words: &str,
) {
    let error = Instance::parse(7, base, text).unwrap_err();
    assert_eq!(error.column(), column);
    assert!(error.to_string().contains(words), "{error}");
}

#[test]
fn limits_hold_for_constructed_cases() {
    assert!(Instance::new(Instance::MAX_MODULUS, 36, [35]).is_ok());
    assert!(Instance::new(Instance::MAX_MODULUS + 1, 10, [1]).is_err());
    assert!(Instance::new(7, 10, [200]).is_err());
    assert!(Password::write(&[Instance::new(7, 10, [1]).unwrap()]).is_err());
}

#[test]
fn no_digit_disappears_from_a_list() {
    check_nothing_disappears(|random| {
        let (mut text, mut digits) = (String::new(), BTreeSet::new());
        let symbol = |digit: u64| char::from_digit(digit as u32, 16).unwrap();
        for _ in 0..random.between(1, 4) {
            let (low, high) = (random.between(0, 15), random.between(0, 15));
            let (item, held) = match random.below(3) {
                0 => (format!("{}-{}", symbol(low), symbol(high)), low.min(high)..=low.max(high)),
                _ => (symbol(low).into(), low..=low),
            };
            text += &(item + [",", " ", "; ", "\n", ".", " // "][random.below(6)]);
            digits.extend(held.map(|digit| digit as u8));
        }
        let read = Instance::parse(7, 16, &text).ok().map(|case| case.digits().collect());
        (text, read, digits)
    });
}

#[rstest]
fn a_mistyped_modulus_is_no_title(
    #[values("FF", "ff", "l3", "1O", "x7", "NaN", "-inf", "Infinity", "FF,A", "N =")] value: &str,
    #[values("", "Moduli to try\n")] above: &str,
) {
    let text = format!("{above}{value}\n7\n");
    let error = Moduli::read(text.as_bytes()).next().unwrap().unwrap_err();
    assert!(error.to_string().contains(&format!("not `{value}`")), "{error}");
}

#[rstest]
fn a_plain_heading_of_moduli_is_skipped(
    #[values("N", "modulus", "\"N\";", "A list", "---", "模数")] heading: &str,
) {
    let text = format!("{heading}\n7\n");
    assert_eq!(Moduli::read(text.as_bytes()).collect::<Result<Vec<_>, _>>().unwrap(), [7]);
}
