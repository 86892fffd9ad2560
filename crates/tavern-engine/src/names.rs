//! Matching names as people type them.

use std::collections::BTreeMap;

/// A name without its case, spaces and punctuation: `Mal’Ganis` is `malganis`.
pub(crate) fn fold(name: &str) -> String {
    if name.is_ascii() {
        let mut folded = name.to_ascii_lowercase();
        folded.retain(|c| c.is_ascii_alphanumeric());
        return folded;
    }
    folded(name).collect()
}

fn folded(name: &str) -> impl Iterator<Item = char> {
    let kept = name.chars().filter(|c| c.is_alphanumeric());
    kept.flat_map(char::to_lowercase)
}

/// Whether two names are spellings of one.
pub(crate) fn same(a: &str, b: &str) -> bool {
    folded(a).eq(folded(b))
}

/// Where any spelling of `typed` is in a short list of words.
pub(crate) fn position<'a>(
    typed: &str,
    mut words: impl Iterator<Item = &'a str> + Clone,
) -> Option<usize> {
    words.clone().position(|word| word == typed).or_else(|| {
        let typed = fold(typed);
        words.position(|word| folded(word).eq(typed.chars()))
    })
}

/// The rest of a name whose first word is `golden` or `gold`.
pub(crate) fn after_golden(name: &str) -> Option<&str> {
    let (first, rest) = name.trim_start().split_once(char::is_whitespace)?;
    (same(first, "golden") || same(first, "gold")).then(|| rest.trim_start())
}

/// The candidate that `typed` most likely meant, if any is close.
pub(crate) fn nearest<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed: String = fold(typed).chars().take(64).collect();
    let likeness = |candidate: &str| {
        let candidate = fold(candidate);
        let spelling = strsim::normalized_damerau_levenshtein(&typed, &candidate);
        let is_part = typed.len() >= 3 && candidate.contains(&typed);
        if is_part {
            0.7 + spelling / 4.0
        } else {
            spelling
        }
    };
    let scored = candidates.into_iter().map(|name| (likeness(name), name));
    let best = scored.min_by(|a, b| b.0.total_cmp(&a.0));
    best.filter(|&(score, _)| score >= 0.55)
        .map(|(_, name)| name)
}

/// Finds items by any spelling of any of their names.
#[derive(Clone, Debug, Default)]
pub(crate) struct NameIndex(BTreeMap<String, usize>);

impl NameIndex {
    /// Gives item number `item` a name. If another item has it, returns that one's number.
    pub(crate) fn insert(&mut self, name: &str, item: usize) -> Option<usize> {
        let holder = *self.0.entry(fold(name)).or_insert(item);
        (holder != item).then_some(holder)
    }

    pub(crate) fn find(&self, name: &str) -> Option<usize> {
        self.0.get(&fold(name)).copied()
    }
}
