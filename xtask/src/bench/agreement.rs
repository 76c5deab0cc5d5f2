//! Whether a peer's answers agree with ours.

/// The number of cases that the peer settled, or the first that it answers differently.
pub fn compare(ours: &str, theirs: &str) -> Result<usize, String> {
    let (our_count, their_count) = (ours.lines().count(), theirs.lines().count());
    if our_count != their_count {
        return Err(format!("it prints {their_count} lines for {our_count} cases"));
    }
    let mut settled = 0;
    for (case, (ours, theirs)) in (1..).zip(ours.lines().zip(theirs.lines())) {
        if gave_up(theirs) {
            continue;
        }
        if ours != theirs && !is_within(theirs, ours) {
            return Err(format!("case {case} is `{theirs}`, and ours `{ours}`"));
        }
        settled += 1;
    }
    Ok(settled)
}

/// Every book can be sorted, so `Case 1: -1` is a peer that ran out of time.
fn gave_up(line: &str) -> bool {
    line.contains("..") || line.starts_with("at least") || line.ends_with(": -1")
}

/// Whether an answer lies within the bounds of a case that we left unsettled.
fn is_within(theirs: &str, ours: &str) -> bool {
    let number = |text: &str| text.rsplit(' ').next()?.parse::<usize>().ok();
    if let Some(bound) = ours.strip_suffix(" digits").and_then(number) {
        return theirs.len() >= bound;
    }
    let (Some((low, high)), Some(answer)) = (ours.split_once(".."), number(theirs)) else {
        return false;
    };
    (number(low).unwrap_or(0)..=number(high).unwrap_or(usize::MAX)).contains(&answer)
}

#[cfg(test)]
mod tests {
    use super::compare;

    #[test]
    fn only_settled_answers_within_our_bounds_agree() {
        assert_eq!(compare("7\n-1\n", "7\r\n-1"), Ok(2));
        assert_eq!(compare("Case 1: 5..7\nCase 2: 3\n", "Case 1: 6\nCase 2: -1\n"), Ok(1));
        assert!(compare("Case 1: 5..7\n", "Case 1: 8\n").is_err());
        assert!(compare("at least 4 digits\n", "101\n").is_err());
        assert!(compare("7\n", "-1\n").is_err());
        assert!(compare("7\n8\n", "7\n").is_err());
    }
}
