mod formats;
mod generated;
pub(super) mod oracle;
mod verifier;
