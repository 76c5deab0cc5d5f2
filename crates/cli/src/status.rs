//! How a run ends.

/// What a run has to report, from the mildest to the gravest: a run ends with its gravest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Settled,
    Unsettled,
    Wrong,
    Failed,
    Interrupted,
}

impl Status {
    pub fn code(self) -> i32 {
        match self {
            Self::Settled => 0,
            Self::Wrong => 1,
            Self::Failed => 2,
            Self::Unsettled => 3,
            Self::Interrupted => 130,
        }
    }
}
