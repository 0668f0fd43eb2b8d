//! Finds the word that was probably meant.

/// A hint that names the candidate closest to a mistyped word, if one is close enough.
pub fn did_you_mean<S: AsRef<str>>(
    word: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Option<String> {
    let allowed = (word.chars().count() / 3).clamp(1, 3);
    closest_within(allowed, word, candidates)
}

/// As [`did_you_mean`], for a name that may well be right as it is. So it must be long, be one slip
/// away from the other, and differ in more than a number or a last letter, as `ROW2` or `ROWS` do.
pub fn slip_for<S: AsRef<str>>(
    name: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Option<String> {
    const SHORTEST: usize = 5;
    let letters = |name: &str| {
        name.replace(|c: char| !c.is_alphabetic(), "")
            .to_lowercase()
    };
    let own = letters(name);
    let is_unrelated = |other: &S| {
        let other = letters(other.as_ref());
        let shared = own.chars().zip(other.chars()).take_while(|(a, b)| a == b);
        shared.count() + 1 < own.chars().count().max(other.chars().count())
    };
    let candidates = candidates.into_iter().filter(is_unrelated);
    (own.chars().count() >= SHORTEST).then(|| closest_within(1, name, candidates))?
}

fn closest_within<S: AsRef<str>>(
    allowed: usize,
    word: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Option<String> {
    const LONGEST_WORD: usize = 64;
    let length = word.chars().count();
    if length > LONGEST_WORD {
        return None;
    }
    let folded = word.to_lowercase();
    candidates
        .into_iter()
        .filter(|name| name.as_ref() != word)
        .filter(|name| name.as_ref().chars().count().abs_diff(length) <= allowed)
        .map(|name| {
            let distance = strsim::osa_distance(&folded, &name.as_ref().to_lowercase());
            (distance, name.as_ref().to_owned())
        })
        .filter(|(distance, _)| *distance <= allowed && *distance < length)
        .min()
        .map(|(_, name)| format!("did you mean `{name}`?"))
}

/// What every BASIC says of a variable that nothing assigns to.
pub fn never_set(name: &str) -> String {
    let value = if name.ends_with('$') { "empty" } else { "0" };
    format!("`{name}` is never given a value, so it is always {value}")
}
