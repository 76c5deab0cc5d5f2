//! What a plan may do, beyond moving agents from cell to cell.

/// The rules that an [`Instance`](super::Instance) is solved and verified by.
///
/// By default an agent may follow another, and each has a goal of its own, where it stays.
///
/// ```
/// use solvers::ghosts::{Ghosts, Grid, Instance, Legend, Position, Rules};
/// use solvers::{Budget, Problem};
///
/// let lane = Grid::parse("....", &Legend::new("#", "."))?;
/// let at = |x| Position::new(x, 0);
/// let convoy = Instance::new(lane, [(at(0), at(2)), (at(1), at(3))])?;
/// let steps = |rules| {
///     let instance = convoy.clone().with_rules(rules).unwrap();
///     Ghosts::default().solve(&instance, &Budget::unlimited()).optimal().map(Ghosts::length)
/// };
/// assert_eq!(steps(Rules::default()), Some(2));
/// assert_eq!(steps(Rules::default().with_following(false)), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    following: bool,
    anonymous: bool,
    disappearing: bool,
}

impl Rules {
    pub(crate) const DEFAULT: Self =
        Self { following: true, anonymous: false, disappearing: false };

    /// Whether an agent may enter a cell in the step in which another leaves it. If not, it may
    /// enter only a cell that was empty before the step, and so no ring of agents can rotate.
    #[must_use]
    pub const fn with_following(self, following: bool) -> Self {
        Self { following, ..self }
    }

    /// Whether any agent may end on any goal, one to each.
    #[must_use]
    pub const fn with_anonymous(self, anonymous: bool) -> Self {
        Self { anonymous, ..self }
    }

    /// Whether an agent is gone one step after it arrives, so that several may share a goal. Its
    /// path then ends there.
    #[must_use]
    pub const fn with_disappear_at_goal(self, disappearing: bool) -> Self {
        Self { disappearing, ..self }
    }

    /// What [`with_disappear_at_goal`](Self::with_disappear_at_goal) has set.
    pub const fn disappears_at_goal(self) -> bool {
        self.disappearing
    }

    /// What [`with_following`](Self::with_following) has set.
    pub const fn allows_following(self) -> bool {
        self.following
    }

    /// What [`with_anonymous`](Self::with_anonymous) has set.
    pub const fn is_anonymous(self) -> bool {
        self.anonymous
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::DEFAULT
    }
}
