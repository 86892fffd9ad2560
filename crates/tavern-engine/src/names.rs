//! Matching names as people type them.

use std::collections::BTreeMap;

/// A name without its case, spaces and punctuation: `Mal’Ganis` is `malganis`.
pub(crate) fn fold(name: &str) -> String {
    let kept = name.chars().filter(|c| c.is_alphanumeric());
    kept.flat_map(char::to_lowercase).collect()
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
