//! Moves, in the user's own items.

use std::fmt::{self, Formatter};
use std::ops::Range;

use derive_more::Display;
use serde::{Deserialize, Serialize};
use solvers::book::{Book, Instance, Move, Replay, Solution};

use super::settings::{Settings, SharedBy};
use crate::case::words::append;
use crate::case::{Case, Loaded, Origin, Presented, Reading};

/// Runs longer than this are shown by their ends.
const LONGEST_RUN: usize = 40;

/// Two genomes, by name.
#[derive(Clone, Default, Display, Serialize)]
#[display("{from} to {to}")]
pub struct GenomePair {
    pub from: String,
    pub to: String,
    /// How many genes they are compared on.
    pub genes: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shared_genes: Option<SharedBy>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<String>,
    /// Whether their lists are what the files spell out, and so what every version has read.
    #[serde(skip)]
    pub is_literal: bool,
    /// Their places among the genomes.
    #[serde(skip)]
    pub pair: (usize, usize),
}

/// Cuts are signed, so that a negative one is judged, not refused.
#[derive(Default, Serialize, Deserialize)]
pub struct MoveFields {
    #[serde(flatten)]
    settings: Settings,
    #[serde(skip_serializing)]
    genes: Option<usize>,
    /// The list that the moves index.
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<Vec<i64>>>,
}

impl Presented for Book {
    type Name = GenomePair;
    type Fields = MoveFields;

    const NAME_COLUMNS: &'static [&'static str] = &["from", "to"];
    const COLUMNS: &'static [&'static str] = &["genes"];
    const SETTING_COLUMNS: &'static [&'static str] = &["allowed_moves", "shape", "ignore_strand"];
    const UNIT: &'static str = "move";
    /// An order that cannot be sorted is refused, so this is never printed.
    const JUDGE_NONE: &'static str = "none";

    fn bytes(instance: &Instance) -> usize {
        instance.bytes()
    }

    /// Those of the judge go without saying.
    fn terms(instance: &Instance) -> Option<String> {
        let terms = [
            Settings::of(instance).allowed_moves.map(|moves| moves.to_string()),
            instance.is_circular().then(|| "circular".into()),
            instance.ignores_strands().then(|| "strands ignored".into()),
        ];
        let terms: Vec<_> = terms.into_iter().flatten().collect();
        (terms.len() > 1 || instance.moves().has_reversals()).then(|| terms.join("; "))
    }

    fn judge_label(number: u64, line: &mut String) {
        append(line, format_args!("Case {number}: "));
    }

    fn show(instance: &Instance, solution: &Solution, f: &mut Formatter) -> fmt::Result {
        let labels = first_list(instance, solution);
        let mut list = List { replay: Replay::new(labels.len()), labels: &labels };
        let width = solution.moves().len().to_string().len();
        if solution.is_turned() {
            writeln!(f, "  The list is read from its other end.")?;
        }
        for (number, &step) in (1..).zip(solution.moves()) {
            let (marked, before, after) = match step {
                Move::Transposition([i, j, k]) => {
                    (format!("[{}] [{}]", list.run(i..j), list.run(j..k)), i, k)
                }
                Move::Reversal([i, j]) => (format!("<{}>", list.run(i..j)), i, j),
            };
            let line =
                format!("{} {marked} {}", list.run(0..before), list.run(after..labels.len()));
            writeln!(f, "  {number:width$}. {}", line.trim())?;
            list.replay.apply(step);
        }
        writeln!(f, "  {:>width$}  {}", "=", list.run(0..labels.len()))
    }

    fn summary(instance: &Instance, _: Option<&Solution>) -> MoveFields {
        MoveFields { settings: Settings::of(instance), ..MoveFields::default() }
    }

    fn save(instance: &Instance, solution: &Solution, fields: &mut MoveFields) {
        let cuts = |step: &Move| step.cuts().iter().map(|&cut| cut as i64).collect();
        fields.moves = Some(solution.moves().iter().map(cuts).collect());
        fields.order = Some(first_list(instance, solution));
        fields.target = Some(instance.compared(solution).target_labels());
    }

    /// Lists that the files do not spell out may have been read otherwise by another version. A
    /// record with no target cannot show what was compared.
    fn reading(case: &Case<Self>, fields: &MoveFields) -> Reading {
        let Origin::Named(pair @ GenomePair { is_literal: false, .. }) = &case.origin else {
            return Reading::Same;
        };
        match (fields.genes, fields.order.as_deref().zip(fields.target.as_deref())) {
            (Some(genes), _) if genes != pair.genes => {
                Reading::Other(format!("the pair has {} genes, and had {genes}", pair.genes))
            }
            (_, Some((order, target))) => {
                match case.instance.solution_on(order, Some(target), Vec::new()) {
                    Some(_) => Reading::Same,
                    None => Reading::Other("its `order` and `target` are other lists".into()),
                }
            }
            (_, None) => Reading::Doubtful,
        }
    }

    fn load(instance: &Instance, fields: &MoveFields, _: Option<u64>) -> Loaded<Solution> {
        let (said, real) = (fields.settings, Settings::of(instance));
        if real.with_saved(said).ok() != Some(real) {
            return Err("it was found with other moves, or for another shape".into());
        }
        let Some(moves) = &fields.moves else { return Ok(None) };
        let moves = (1..).zip(moves).map(|(number, cuts)| {
            let inside: Result<Vec<_>, _> = cuts.iter().map(|&cut| usize::try_from(cut)).collect();
            match inside.as_deref() {
                Ok(&[i, j]) => Ok(Move::Reversal([i, j])),
                Ok(&[i, j, k]) => Ok(Move::Transposition([i, j, k])),
                Ok(_) => Err(format!("move {number}, {cuts:?}, has neither two cuts nor three")),
                Err(_) => Err(format!("move {number}, {cuts:?}, cuts outside the list")),
            }
        });
        let moves = moves.collect::<Result<_, _>>()?;
        let Some(order) = &fields.order else { return Ok(Some(Solution::new(moves))) };
        let solution = instance.solution_on(order, fields.target.as_deref(), moves);
        solution.map(Some).ok_or("its `order` and `target` are not this case's lists".into())
    }
}

/// The labels of the list that the moves start from.
pub(super) fn first_list(instance: &Instance, solution: &Solution) -> Vec<String> {
    let instance = instance.compared(solution);
    if solution.is_turned() { instance.turned().labels() } else { instance.labels() }
}

/// The user's items, after some of the moves.
struct List<'a> {
    labels: &'a [String],
    replay: Replay,
}

impl List<'_> {
    fn run(&self, places: Range<usize>) -> String {
        let Range { start, end } = places;
        if places.len() > LONGEST_RUN {
            let (first, last) = (self.run(start..start + 3), self.run(end - 3..end));
            return format!("{first} … {} more … {last}", places.len() - 6);
        }
        let mut text = String::new();
        for (item, is_flipped) in places.map(|place| self.replay.item(place)) {
            let [sign, name] = signed(&self.labels[item], is_flipped);
            text.extend([sign, name, " "]);
        }
        text.pop();
        text
    }
}

/// The sign and the name of an item, once it has been flipped or not.
pub(super) fn signed(label: &str, is_flipped: bool) -> [&str; 2] {
    let name = label.strip_prefix('-').unwrap_or(label);
    [if (name != label) != is_flipped { "-" } else { "" }, name]
}
