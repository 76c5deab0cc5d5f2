//! The generator and the shrinker keep the statement's guarantees.

use rstest::rstest;

use super::oracle;
use crate::Problem;
use crate::password::{Instance, Password};

fn file(seed: u64, cases: u64, size: u64) -> Vec<Instance> {
    (0..cases).map(|index| Password::generate(seed, index, size).unwrap()).collect()
}

fn assert_guarantees(instance: &Instance, size: u64) {
    assert!(instance.modulus() <= size, "{instance:?}");
    assert!((2..=16).contains(&instance.base()), "{instance:?}");
    assert!(instance.digits().last().is_some_and(|digit| digit < instance.base()), "{instance:?}");
}

#[rstest]
fn generated_files_read_back(#[values(0, 1, 2, 17, 5000, Instance::MAX_MODULUS)] size: u64) {
    let cases = file(u64::MAX - size, 120, size);
    cases.iter().for_each(|instance| assert_guarantees(instance, size));
    let text = Password::write(&cases).unwrap();
    assert_eq!(Password::read(text.as_bytes()).collect::<Result<Vec<_>, _>>(), Ok(cases));
}

#[test]
fn a_size_past_the_limit_is_refused() {
    assert!(Password::generate(0, 0, Instance::MAX_MODULUS + 1).is_err());
}

#[test]
fn a_short_file_has_the_cases_that_break_solutions() {
    for seed in 0..10 {
        let cases = file(seed, 12, 5000);
        let has = |kind: fn(u64, Option<usize>) -> bool| {
            cases.iter().any(|case| kind(case.modulus(), oracle::smallest(case).map(|a| a.len())))
        };
        assert!(has(|modulus, length| modulus == 0 && length.is_some()));
        assert!(has(|modulus, length| modulus == 0 && length.is_none()));
        assert!(has(|modulus, length| modulus > 0 && length.is_none()));
        assert!(has(|_, length| matches!(length, Some(400..=500))));
        assert!(has(|_, length| matches!(length, Some(501..=550))));
    }
}

#[test]
fn each_shrunk_case_is_simpler_and_keeps_the_guarantees() {
    let weight = |case: &Instance| {
        case.modulus()
            + u64::from(case.base())
            + case.digits().map(|d| u64::from(d) + 1).sum::<u64>()
    };
    for case in file(0, 60, 5000) {
        assert!(Password::shrink(&case).count() > 0 || weight(&case) == 3);
        for smaller in Password::shrink(&case) {
            assert_guarantees(&smaller, 5000);
            assert!(weight(&smaller) < weight(&case), "{case:?} to {smaller:?}");
        }
    }
}
