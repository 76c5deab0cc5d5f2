//! Gene order files, and their options.

use proptest::prelude::*;
use rstest::rstest;
use state_space::Budget;

use super::distance_within;
use crate::book::{GenomeOptions, Genomes};
use crate::input::tests::check_error;
use crate::testing::seeded;

const PLAIN: GenomeOptions =
    GenomeOptions { circular: None, shared_genes: false, ignore_strand: false };
const LINEAR: GenomeOptions = GenomeOptions { circular: Some(false), ..PLAIN };
const CIRCULAR: GenomeOptions = GenomeOptions { circular: Some(true), ..PLAIN };
const SHARED: GenomeOptions = GenomeOptions { shared_genes: true, ..PLAIN };
const UNSIGNED: GenomeOptions = GenomeOptions { ignore_strand: true, ..PLAIN };

#[rstest]
#[case::linear(">x\n1 2 3 $\n>y\n3 1 2 $", PLAIN, 1, "")]
#[case::rotated(">x\n1 2 3 )\n>y\n3 1 2)", PLAIN, 0, "")]
#[case::spread(">x # one\n1,2\n\n+3| # 4\r\n> y\n3 1\n2$", PLAIN, 1, "")]
#[case::bracketed(">x\n(1 2 3) $\n>y\n(3 1 2) $", PLAIN, 1, "")]
#[case::names(">x\nOH-a -trnL2(taa) b $\n>y\nb OH-a -trnL2(taa) $", PLAIN, 1, "")]
#[case::name_at_the_end(">x\na b c(d))\n>y\nb a c(d) )", PLAIN, 1, "")]
#[case::asked_linear(">x\n1 2 3\n>y\n3 1 2", LINEAR, 1, "")]
#[case::asked_circular(">x\n1 2 3\n>y\n3 1 2", CIRCULAR, 0, "")]
#[case::overruled(">x\n1 2 3 $\n>y\n3 1 2 $", CIRCULAR, 0, "taken as circular")]
#[case::other_strand(">x\n1 -2 3 $\n>y\n-3 2 -1 $", PLAIN, 0, "`y` was read from the other strand")]
#[case::flipped(">x\n1 2 3 $\n>y\n1 -3 -2 $", UNSIGNED, 1, "ignored (2, 3)")]
#[case::unshared(">x\na r b r m $\n>y\nb a r $", SHARED, 1, "repeated: r; not in every genome: m")]
#[case::title("Gene orders\n>x\n1 2 $\n>y\n2 1 $", PLAIN, 1, "line 1 is skipped")]
#[case::one_gene(">x\n1 )\n>x\n1 )", PLAIN, 0, "the name of an earlier genome")]
fn a_pair_gets_its_distance(
    #[case] text: &str,
    #[case] options: GenomeOptions,
    #[case] expected: u32,
    #[case] note: &str,
) {
    let genomes = Genomes::read(text.as_bytes(), options).unwrap();
    for (from, to, expected) in [(0, 1, expected), (1, 0, expected), (1, 1, 0)] {
        assert_eq!(distance_within(&Budget::unlimited(), &genomes.pair(from, to)), expected);
    }
    let notes = genomes.notes().join("\n");
    assert!(notes.contains(note) && notes.is_empty() == note.is_empty(), "{notes}");
}

#[rstest]
#[case("", (1, 1), "is empty")]
#[case("1 2 3 $", (1, 1), "belong to no genome")]
#[case(">\n1 $", (1, 1), "has no name")]
#[case(">x\n>y\n1 $", (1, 1), "`x` has no genes")]
#[case(">x\n1 2 $\n>y\n2 1", (3, 1), "`--circular` or `--linear`")]
#[case(">x\n1 2 $\n>y\n2 1 )", (3, 1), "`y` is circular, but `x` is linear")]
#[case(">x\n1 2 $ 3 $", (2, 7), "a second chromosome")]
#[case(">x\na b )\nc d )", (3, 1), "a second chromosome")]
#[case(">x\n1 2 $\nc d )", (3, 1), "a second chromosome")]
#[case(">x\n1 - 2 $", (2, 3), "`-` is not a gene")]
#[case(">x\n1 2 >y 2 1", (2, 5), "in the middle of a line")]
#[case(">x\n1 2 3 $\n>y\n1 -2 3 $", (4, 3), "`--ignore-strand`")]
#[case(">x\na r r m $\n>y\na r n $", (2, 3), "repeated: r; not in every genome: m, n")]
#[case(">x\na $\n>y\nb $", (2, 1), "no gene is once in every genome")]
fn a_bad_file_is_placed(#[case] text: &str, #[case] at: (usize, usize), #[case] words: &str) {
    let error = Genomes::read(text.as_bytes(), PLAIN).unwrap_err();
    check_error(error, at, words);
}

#[test]
fn too_many_genes_are_refused() {
    let text = format!(">x\n{:?} $", Vec::from_iter(0..=100_000));
    let error = Genomes::read(text.as_bytes(), PLAIN).unwrap_err();
    assert!(error.to_string().contains("more than 100000 genes"), "{error}");
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn whatever_is_read_can_be_solved(
        text in "(>x\n([1-4a] |-[1-4] |[$|()#>@\n\r+é，）\u{a0}-]){0,9}\n){1,3}|\\PC*",
        circular: Option<bool>,
        shared_genes: bool,
        ignore_strand: bool,
    ) {
        let options = GenomeOptions { circular, shared_genes, ignore_strand };
        if let Ok(genomes) = Genomes::read(text.as_bytes(), options) {
            let last = genomes.names().len() - 1;
            let solve = |from, to| distance_within(&Budget::unlimited(), &genomes.pair(from, to));
            prop_assert_eq!(solve(0, last), solve(last, 0));
        }
    }
}
