pub(super) mod oracle;
