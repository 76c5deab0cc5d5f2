//! The fewest simultaneous steps that bring agents to their goals.
