//! The smallest multiple of a number that is written with given digits.
