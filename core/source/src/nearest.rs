//! Guessing the name that a misspelling stands for.

/// Nothing longer is a typo, and comparing costs the square of the length.
const LONGEST: usize = 256;

/// The closest of `names`, ignoring case, if at most a third of `wanted` (or one character) has
/// to change to reach it. The first of equally close names wins.
pub fn nearest<'a>(wanted: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if wanted.len() > LONGEST {
        return None;
    }
    let wanted = wanted.to_lowercase();
    let length = wanted.chars().count();
    let limit = (length / 3).max(1);
    names
        .into_iter()
        .filter(|name| name.chars().take(2 * LONGEST).count().abs_diff(length) <= limit)
        .map(|name| (strsim::osa_distance(&wanted, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= limit)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn only_a_close_name_is_offered() {
        let names = ["vsync", "position", "rotation"];
        assert_eq!(nearest("vsinc", names), Some("vsync"));
        assert_eq!(nearest("ROTATOIN", names), Some("rotation"));
        assert_eq!(nearest("mass", names), None);
    }
}
