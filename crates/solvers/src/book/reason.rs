//! Why an order has no solution.

use std::fmt;

/// Why an order cannot be sorted. Every order can, so there is no such value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {}

impl fmt::Display for Reason {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}
