//! The fewest cut-and-pastes that sort a sequence.
