//! From features to genes: a `gene` and its `CDS`, `tRNA` or `rRNA` are one, and each has a place.

use gb_io::seq::{Feature, Location};

use super::record::Record;
use crate::InputError;

const KINDS: [&str; 4] = ["gene", "CDS", "tRNA", "rRNA"];

/// A gene, with the features that speak of it.
pub(super) struct Locus<'a> {
    features: Vec<&'a Feature>,
    /// In the order of transcription. They are the product's, if it has a feature.
    parts: Vec<Part>,
}

/// A stretch of bases on a strand, counted from 0, its end excluded.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub start: i64,
    pub end: i64,
    pub minus: bool,
}

/// The genes of a record, in order.
pub(super) fn find(record: &Record) -> Result<Vec<Locus<'_>>, InputError> {
    /// The features of one gene start close together: only genes nested in it come between.
    const NEARBY: usize = 32;
    let mut singles = Vec::new();
    for (feature, line) in record.features().filter(|(feature, _)| KINDS.contains(&&*feature.kind))
    {
        let parts = parts(&feature.location, record.length);
        if parts.is_empty() {
            let error = InputError::at(
                line,
                1,
                format!("this {} has no place in the record", feature.kind),
            );
            return Err(
                error.with_remedy("write its location as in `complement(join(1..9,20..29))`")
            );
        }
        singles.push(Locus { features: vec![feature], parts });
    }
    singles.sort_by_key(|locus| (locus.start(), locus.product().is_some()));
    let mut loci: Vec<Locus<'_>> = Vec::new();
    for single in singles {
        match loci.iter_mut().rev().take(NEARBY).find(|locus| locus.is_one_with(&single)) {
            Some(locus) => locus.absorb(single),
            None => loci.push(single),
        }
    }
    // The middle of the first exon is the same place from either strand, and is unmoved by a
    // neighbour's overlap, by the origin, and by trans-splicing.
    loci.sort_by_key(|locus| locus.parts[0].start + locus.parts[0].end);
    Ok(loci)
}

/// The parts of a location that lie in this record, in the order of transcription.
pub(super) fn parts(location: &Location, length: i64) -> Vec<Part> {
    /// No sequence is longer, and sums of places cannot overflow.
    const LONGEST: i64 = 1 << 40;
    let part = |start: i64, end: i64| Part {
        start: start.clamp(0, LONGEST),
        end: end.clamp(0, LONGEST),
        minus: false,
    };
    match *location {
        Location::Range((start, _), (end, _)) if start < end => vec![part(start, end)],
        // Some tools write a gene across the origin as `16500..40`.
        Location::Range((start, _), (end, _)) => {
            vec![part(start, length.max(start.saturating_add(1))), part(0, end)]
        }
        Location::Complement(ref inner) => parts(inner, length)
            .into_iter()
            .rev()
            .map(|part| Part { minus: !part.minus, ..part })
            .collect(),
        Location::Join(ref pieces) | Location::Order(ref pieces) => {
            pieces.iter().flat_map(|piece| parts(piece, length)).collect()
        }
        _ => Vec::new(),
    }
}

impl<'a> Locus<'a> {
    pub(super) fn is_minus(&self) -> bool {
        self.parts[0].minus
    }

    pub(super) fn is_pseudogene(&self) -> bool {
        self.features
            .iter()
            .flat_map(|feature| &feature.qualifiers)
            .any(|(key, _)| key.starts_with("pseudo"))
    }

    /// `CDS`, `tRNA` or `rRNA`, if there is such a feature.
    pub(super) fn product(&self) -> Option<&'a str> {
        self.features.iter().map(|&feature| &*feature.kind).find(|&kind| kind != "gene")
    }

    /// The values of a qualifier, in all the features.
    pub(super) fn values(&self, key: &'a str) -> impl Iterator<Item = &'a str> {
        self.features.iter().flat_map(move |&feature| feature.qualifier_values(key))
    }

    /// Whether this ends the record and `first` starts it, as the two halves of one gene do where
    /// a circle was cut open.
    pub(super) fn runs_on_into(&self, first: &Self, length: i64) -> bool {
        /// A coding part may stop at its last whole codon.
        const SLACK: i64 = 2;
        self.is_minus() == first.is_minus()
            && first.start() <= SLACK
            && self.parts.iter().any(|part| part.end >= length - SLACK)
    }

    fn start(&self) -> i64 {
        self.parts.iter().map(|part| part.start).min().unwrap_or(0)
    }

    fn bases(&self) -> i64 {
        self.parts.iter().map(|part| part.end - part.start).sum()
    }

    /// Neighbours overlap by a few bases, even two of one name, and one gene may lie in another's
    /// intron. So features are one gene if they have one name and one lies mostly in the other, or
    /// if they are a gene and a product that mostly coincide.
    fn is_one_with(&self, other: &Self) -> bool {
        let overlap = |a: &Part, b: &Part| {
            (a.end.min(b.end) - a.start.max(b.start)).max(0) * i64::from(a.minus == b.minus)
        };
        let shared: i64 =
            self.parts.iter().flat_map(|a| other.parts.iter().map(move |b| overlap(a, b))).sum();
        if 2 * shared <= self.bases().min(other.bases()) {
            return false;
        }
        let same =
            |key| Some(self.values(key).next()?.eq_ignore_ascii_case(other.values(key).next()?));
        let coincide = 2 * shared > self.bases().max(other.bases());
        match (same("gene"), same("locus_tag")) {
            (Some(true), _) | (_, Some(true)) => true,
            (_, Some(false)) => false,
            _ => {
                coincide
                    && (self.product().is_some() != other.product().is_some()
                        || same("product") == Some(true))
            }
        }
    }

    fn absorb(&mut self, other: Self) {
        if self.product().is_none() && other.product().is_some() {
            self.parts = other.parts;
        }
        self.features.extend(other.features);
    }
}
