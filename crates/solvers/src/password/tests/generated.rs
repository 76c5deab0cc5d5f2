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
fn files_keep_to_the_statement_and_reach_its_extremes() {
    let mut all = Vec::new();
    for seed in 0..3 {
        let cases = file(seed, 300, 5000);
        let text = Password::write(&cases).unwrap();
        assert_eq!(Password::read_strictly(text.as_bytes()).unwrap(), cases);
        let mut lists = text.lines().skip(3).step_by(4);
        assert!(lists.any(|list| !list.split(' ').is_sorted()));
        all.extend(cases);
    }
    let shapes = [(1, 2, 1), (5000, 2, 2), (1, 16, 16), (5000, 16, 1), (5000, 16, 16)];
    let shape = |case: &Instance| (case.modulus(), case.base(), case.digits().count());
    assert!(shapes.iter().all(|&wanted| all.iter().any(|case| shape(case) == wanted)));
    assert!(all.iter().filter_map(oracle::smallest).any(|answer| answer.len() == 500));
}

#[rstest]
fn hard_cases_keep_the_guarantees(#[values(0, 1, 17, 5000, Instance::MAX_MODULUS)] size: u64) {
    (0..16).for_each(|index| {
        assert_guarantees(&Password::generate_hard(1, index, size).unwrap(), size)
    });
}

#[test]
fn each_shrunk_case_is_simpler_and_keeps_the_guarantees() {
    let weight = |case: &Instance| {
        case.modulus()
            + u64::from(case.listing.0.is_some())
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
