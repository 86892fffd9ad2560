//! Matching names as people type them.

use std::fmt;

use foldhash::fast::RandomState;
use hashbrown::HashMap;
use smallvec::SmallVec;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A name in Unicode's composed form, without its case, spaces and punctuation: `Mal’Ganis` is
/// `malganis`. A letter keeps its accents and tone marks.
pub(crate) fn fold(name: &str) -> String {
    if name.is_ascii() {
        return ascii_letters(name).map(char::from).collect();
    }
    let mut is_kept = false;
    let kept = name.nfc().filter(|&c| {
        let selects_a_glyph = matches!(c, '\u{fe00}'..='\u{fe0f}');
        is_kept = c.is_alphanumeric() || (is_kept && is_combining_mark(c));
        is_kept && !selects_a_glyph
    });
    kept.flat_map(char::to_lowercase).nfc().collect()
}

fn ascii_letters(name: &str) -> impl Iterator<Item = u8> {
    let kept = name.bytes().filter(u8::is_ascii_alphanumeric);
    kept.map(|letter| letter.to_ascii_lowercase())
}

/// A folded name's bytes. Few names are so long that it allocates.
type Key = SmallVec<[u8; 24]>;

fn key(name: &str) -> Key {
    match name.is_ascii() {
        true => ascii_letters(name).collect(),
        false => fold(name).into_bytes().into(),
    }
}

/// Whether nothing is left of a name once it is folded.
pub(crate) fn is_blank(name: &str) -> bool {
    ascii_letters(name).next().is_none() && fold(name).is_empty()
}

/// A name's letters and digits alone, as typed. Stored files may rely on matching so.
fn loose_key(name: &str) -> Key {
    let kept = name.chars().filter(|c| c.is_alphanumeric());
    String::from_iter(kept.flat_map(char::to_lowercase))
        .into_bytes()
        .into()
}

/// Whether two names are spellings of one.
pub(crate) fn same(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return ascii_letters(a).eq(ascii_letters(b));
    }
    fold(a) == fold(b)
}

/// Where any spelling of `typed` is in a short list of words.
pub(crate) fn position<'a>(
    typed: &str,
    mut words: impl Iterator<Item = &'a str> + Clone,
) -> Option<usize> {
    words.clone().position(|word| word == typed).or_else(|| {
        let typed = key(typed);
        // Most words are ruled out by their first letter.
        let may_match = |word: &str| match word.as_bytes() {
            [first, second, ..] if first.is_ascii_alphabetic() && second.is_ascii() => {
                typed.first() == Some(&first.to_ascii_lowercase())
            }
            _ => true,
        };
        words.position(|word| may_match(word) && key(word) == typed)
    })
}

/// The rest of a name whose first word is `golden` or `gold`.
pub(crate) fn after_golden(name: &str) -> Option<&str> {
    let (first, rest) = name.trim_start().split_once(char::is_whitespace)?;
    position(first, ["golden", "gold"].into_iter()).map(|_| rest.trim_start())
}

/// The candidate that `typed` most likely meant, if any is close. A candidate with a comma also
/// matches on the part before the comma, since `typed` may stop there.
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
    let score = |name: &str| match name.split_once(',') {
        Some((first_part, _)) => likeness(first_part).max(likeness(name)),
        None => likeness(name),
    };
    let scored = candidates.into_iter().map(|name| (score(name), name));
    let best = scored.min_by(|a, b| b.0.total_cmp(&a.0));
    best.filter(|&(score, _)| score >= 0.55)
        .map(|(_, name)| name)
}

/// The word of a language that `typed` is a slip for. Unlike [`nearest`], it allows only one letter
/// of difference, or a word cut short, since a word that is merely alike means something else.
pub(crate) fn misspelt<'a>(
    typed: &str,
    words: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed: String = fold(typed).chars().take(64).collect();
    let distances = words.into_iter().map(|word| {
        let folded = fold(word);
        let is_cut_short =
            typed.len() >= 4 && folded.starts_with(&typed) && !word.contains(['-', ' ']);
        let distance = strsim::damerau_levenshtein(&typed, &folded);
        (distance.min(if is_cut_short { 1 } else { 2 }), word)
    });
    let nearest = distances.min_by_key(|&(distance, _)| distance);
    nearest
        .filter(|&(distance, _)| distance <= 1)
        .map(|(_, word)| word)
}

/// Finds items by any spelling of any of their names.
#[derive(Clone, Default)]
pub(crate) struct NameIndex {
    folded: HashMap<Key, usize, RandomState>,
    /// The loose spellings that differ from those.
    loose: HashMap<Key, usize, RandomState>,
}

/// It leaves the tables out. Their order differs between processes, and a card set must not.
impl fmt::Debug for NameIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NameIndex").finish_non_exhaustive()
    }
}

impl NameIndex {
    /// Gives item number `item` a name. If another item has it, returns that one's number.
    pub(crate) fn insert(&mut self, name: &str, item: usize) -> Option<usize> {
        let folded = key(name);
        let loose = (!name.is_ascii()).then(|| loose_key(name));
        let loose = loose.filter(|loose| *loose != folded);
        let holder = *self.folded.entry(folded).or_insert(item);
        if let Some(loose) = loose {
            self.loose.entry(loose).or_insert(holder);
        }
        (holder != item).then_some(holder)
    }

    /// The item with this name, or failing that one whose name differs only in combining marks.
    pub(crate) fn find(&self, name: &str) -> Option<usize> {
        let found = self.folded.get(&key(name)).or_else(|| {
            if name.is_ascii() && self.loose.is_empty() {
                return None;
            }
            let loose = loose_key(name);
            self.folded.get(&loose).or_else(|| self.loose.get(&loose))
        });
        found.copied()
    }
}
