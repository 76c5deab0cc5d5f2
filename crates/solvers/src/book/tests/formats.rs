//! Judge files and users' own lists.

use rstest::rstest;

use super::case;
use crate::book::{Book, Instance, ListError};
use crate::input::tests::{check_error, check_nothing_disappears};
use crate::{InputError, Problem};

fn read(text: &[u8]) -> Result<Vec<Instance>, InputError> {
    Book::read(text).collect()
}

#[rstest]
#[case("3\n2 3 1\n0\n")]
#[case("3 2\n3\t1")]
#[case("Sample Input\r\n3\r\n[2, 3，1]\r\n0\r\nSample Output\r\nCase 1: 1")]
fn a_judge_case_is_read(#[case] text: &str) {
    assert_eq!(read(text.as_bytes()), Ok(vec![case(&[2, 3, 1])]));
}

#[rstest]
#[case("3\n2 2 1", (2, 3), "item 2 is repeated")]
#[case("3\n2 4 1", (2, 3), "from 1 to 3")]
#[case("3\n0 1 2", (2, 1), "each of 1 to 3 once")]
#[case("3\n2 1\n0", (3, 1), "only 2 come before")]
#[case("3\n2 1", (2, 4), "ends inside a case")]
#[case("100001\n1", (1, 1), "from 0 to 100")]
fn a_bad_judge_case_is_placed(#[case] text: &str, #[case] at: (usize, usize), #[case] words: &str) {
    check_error(read(text.as_bytes()).unwrap_err(), at, words);
}

#[rstest]
#[case("2 0 1", None, ["2", "0", "1"])]
#[case("[700, 5,010]", None, ["700", "5", "010"])]
#[case("100000000000000000000000 9\n10", None, ["100000000000000000000000", "9", "10"])]
#[case("乙，OH-a，trnL2(taa)", Some("OH-a trnL2(taa) 乙"), ["乙", "OH-a", "trnL2(taa)"])]
#[case("1 3 2", Some("3 02 1"), ["1", "3", "2"])]
fn a_list_keeps_its_own_items(
    #[case] order: &str,
    #[case] target: Option<&str>,
    #[case] labels: [&str; 3],
) {
    let instance = Instance::from_lists(order, target).unwrap();
    assert_eq!(instance.ranks(), [2, 0, 1]);
    assert_eq!(instance.labels(), labels);
}

#[rstest]
#[case("", None, 1, "is empty")]
#[case("2413", None, 1, "a single item")]
#[case("7 1 07", None, 5, "`07` is repeated")]
#[case("2 1.5", None, 3, "not a whole number")]
#[case("b a", None, 1, "not a whole number")]
#[case("2 - 1", None, 3, "is no name")]
#[case("1,5; 2,7; 0,3", None, 4, "two kinds of separator")]
#[case("1,5 2,7", None, 4, "two kinds of separator")]
#[case("1,5, 2,7", None, 4, "two kinds of separator")]
#[case("(1 2)(4 3)", None, 5, "brackets between")]
#[case("b a c", Some("a b"), 5, "`c` is missing from the target")]
fn a_bad_order_is_placed(
    #[case] order: &str,
    #[case] target: Option<&str>,
    #[case] column: usize,
    #[case] words: &str,
) {
    let Err(ListError::Order(error)) = Instance::from_lists(order, target) else { panic!() };
    assert_eq!(error.column(), column);
    assert!(error.to_string().contains(words), "{error}");
}

#[rstest]
#[case("a b c", "`c` is missing from the order")]
#[case("a b a", "`a` is repeated")]
fn a_bad_target_is_blamed(#[case] target: &str, #[case] words: &str) {
    let Err(ListError::Target(error)) = Instance::from_lists("b a", Some(target)) else { panic!() };
    assert!(error.to_string().contains(words), "{error}");
}

#[test]
fn limits_hold_for_constructed_cases() {
    assert!(Instance::new(1..=100_000).is_ok());
    assert!(Instance::new(1..).is_err());
    for bad in [&[][..], &[0, 1], &[1, 3], &[1, 1]] {
        assert!(Instance::new(bad.iter().copied()).is_err());
    }
    assert!(Instance::from_lists(&format!("{:?}", Vec::from_iter(0..=100_000)), None).is_err());
    assert!(Book::write(&[Instance::from_lists("2 1", None).unwrap().circular()]).is_err());
}

#[test]
fn no_item_disappears_from_a_list_or_joins_it() {
    check_nothing_disappears(|random| {
        let mut items: Vec<String> =
            (1..=random.between(3, 9)).map(|item| item.to_string()).collect();
        random.shuffle(&mut items);
        let separator = [" ", "\n", ", ", ";", "，"][random.below(5)];
        let mut written = items.clone();
        // Neither a decimal part nor a remark is an item.
        written[random.below(items.len())] += ["", "", ".50", " (a)", " // x", ",50"]
            [random.below(if separator.contains([',', '，']) { 5 } else { 6 })];
        let text = written.join(separator);
        let read = Instance::from_lists(&text, None).ok().map(|order| order.labels());
        (text, read, items)
    });
}

#[test]
fn a_sign_is_a_strand() {
    let order = Instance::from_lists("+b -a c", Some("a b -c")).unwrap();
    assert_eq!(
        (order.labels(), order.ranks()),
        (["b", "-a", "c"].map(String::from).into(), &[1, 0, 2][..])
    );
}
