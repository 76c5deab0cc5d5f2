//! The bucket queue against a sorted set.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use state_space::BucketQueue;

proptest! {
    #![proptest_config(crate::seeded(200))]

    /// A key is a push, and `None` a pop. The queue is cleared between rounds.
    #[test]
    fn the_least_key_goes_first_and_then_the_latest(
        rounds in vec(vec(proptest::option::weighted(0.6, 0..20_usize), 0..80), 3),
    ) {
        let mut queue = BucketQueue::new();
        for round in rounds {
            let mut sorted = BTreeSet::new();
            queue.clear();
            for (time, key) in round.into_iter().enumerate() {
                if let Some(key) = key {
                    queue.push(key, Reverse(time));
                    sorted.insert((key, Reverse(time)));
                } else {
                    prop_assert_eq!(queue.pop(), sorted.pop_first());
                }
            }
        }
    }
}
