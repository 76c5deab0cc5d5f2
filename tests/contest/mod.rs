//! What contestants, setters and learners use.

#[expect(dead_code, reason = "a program that `stress` compiles; here only to be linted")]
mod planted;
mod stress;
mod strict;
mod textbook;
