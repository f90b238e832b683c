//! Counts as people read them.

/// `1,239`
pub fn grouped(count: usize) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// `1 match`, `1,239 matches`
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

#[test]
fn counts_have_separators_and_the_right_noun() {
    assert_eq!(counted(0, "match", "matches"), "0 matches");
    assert_eq!(counted(1, "match", "matches"), "1 match");
    assert_eq!(counted(1_002_030, "match", "matches"), "1,002,030 matches");
}
