//! The spaces that the methods of [`Space`] make of another.

use std::marker::PhantomData;

use crate::{Cost, Space};

/// Passes the named items of [`Space`] on to the space `P` in field 0.
macro_rules! inherit {
    (successors) => {
        const WEIGHTED: bool = P::WEIGHTED;

        #[inline]
        fn successors(&self, state: &Self::State, visit: impl FnMut(Self::State, C)) {
            self.0.successors(state, visit);
        }
    };
    (is_goal) => {
        fn is_goal(&self, state: &Self::State) -> bool {
            self.0.is_goal(state)
        }
    };
    (bound) => {
        fn bound(&self, state: &Self::State) -> C {
            self.0.bound(state)
        }
    };
    (cap) => {
        fn cap(&self) -> Option<C> {
            self.0.cap()
        }
    };
    (ranking) => {
        fn ranking(&self) -> Option<(usize, impl Fn(&Self::State) -> usize)> {
            self.0.ranking()
        }
    };
    ($($method:ident),+) => { $(inherit!($method);)+ };
}

/// From [`Space::with_goal`].
pub struct WithGoal<P, F>(pub(crate) P, pub(crate) F);

impl<C: Cost, P: Space<C>, F: Fn(&P::State) -> bool> Space<C> for WithGoal<P, F> {
    type State = P::State;
    inherit!(successors, bound, cap, ranking);

    fn is_goal(&self, state: &P::State) -> bool {
        self.1(state)
    }
}

/// From [`Space::with_bound`].
pub struct WithBound<P, F>(pub(crate) P, pub(crate) F);

impl<C: Cost, P: Space<C>, F: Fn(&P::State) -> C> Space<C> for WithBound<P, F> {
    type State = P::State;
    inherit!(successors, is_goal, cap, ranking);

    fn bound(&self, state: &P::State) -> C {
        self.1(state)
    }
}

/// From [`Space::with_cap`].
pub struct WithCap<P, C>(pub(crate) P, pub(crate) C);

impl<C: Cost, P: Space<C>> Space<C> for WithCap<P, C> {
    type State = P::State;
    inherit!(successors, is_goal, bound, ranking);

    fn cap(&self) -> Option<C> {
        Some(self.1)
    }
}

/// From [`Space::with_ranking`].
pub struct WithRanking<P, F>(pub(crate) P, pub(crate) usize, pub(crate) F);

impl<C: Cost, P: Space<C>, F: Fn(&P::State) -> usize> Space<C> for WithRanking<P, F> {
    type State = P::State;
    inherit!(successors, is_goal, bound, cap);

    fn ranking(&self) -> Option<(usize, impl Fn(&P::State) -> usize)> {
        Some((self.1, &self.2))
    }
}

/// From [`Space::unweighted`].
pub struct Unweighted<P, C>(pub(crate) P, pub(crate) PhantomData<C>);

impl<C: Cost, P: Space<C>> Space for Unweighted<P, C> {
    type State = P::State;
    inherit!(is_goal, ranking);

    #[inline]
    fn successors(&self, state: &P::State, mut visit: impl FnMut(P::State, u64)) {
        self.0.successors(state, |next, _| visit(next, 1));
    }
}

/// A borrowed space is a space, so one set of moves can be given several goals in turn.
impl<C: Cost, P: Space<C>> Space<C> for &P {
    type State = P::State;
    const WEIGHTED: bool = P::WEIGHTED;

    #[inline]
    fn successors(&self, state: &P::State, visit: impl FnMut(P::State, C)) {
        P::successors(self, state, visit);
    }

    fn is_goal(&self, state: &P::State) -> bool {
        P::is_goal(self, state)
    }

    fn bound(&self, state: &P::State) -> C {
        P::bound(self, state)
    }

    fn cap(&self) -> Option<C> {
        P::cap(self)
    }

    fn ranking(&self) -> Option<(usize, impl Fn(&P::State) -> usize)> {
        P::ranking(self)
    }
}
