//! Ways to find a plan.

pub(super) mod branch_and_price;
pub(super) mod flow;
pub(super) mod joint_costs;
pub(super) mod joint_search;
pub(super) mod lacam;
pub(super) mod lns;
pub(super) mod negotiation;
pub(super) mod polish;
pub(super) mod prioritised;
pub(super) mod sat;
pub(super) mod textbook;
