//! The `rules NAME` line, which names the card set that a text is written for.

use std::ops::Range;

use sim_core::text::{ParseError, quoted};

use super::line::without_comment;
use super::piece::Piece;

/// The name on the first `rules` line of a text, and where it is in the text.
///
/// The parsers read a text with whichever set they are given, so it is for their caller to find
/// the set of this name.
///
/// ```
/// use tavern_engine::notation::rules_name;
///
/// assert_eq!(rules_name("rules 2026-10  # today\n* Bonker"), Some(("2026-10", 6..13)));
/// assert_eq!(rules_name("* Rat Pack"), None);
/// ```
pub fn rules_name(text: &str) -> Option<(&str, Range<usize>)> {
    let name = Piece::lines(text).find_map(name_on)?;
    Some((
        name.as_str(),
        name.start()..name.start() + name.as_str().len(),
    ))
}

/// The name on a line, if it is a `rules` line.
pub(super) fn name_on(line: Piece<'_>) -> Option<Piece<'_>> {
    let mut rest = without_comment(line);
    let is_rules = rest.take_word("rules");
    rest.take_char(&[':']);
    is_rules.then_some(rest)
}

/// A text may have several such lines, as when files are joined, but they must agree.
pub(super) fn check(name: Piece<'_>, first: Piece<'_>) -> Result<(), ParseError> {
    if name.is_empty() {
        Err(name.expected("the name of a set"))
    } else if name.as_str().eq_ignore_ascii_case(first.as_str()) {
        Ok(())
    } else {
        let error = name.expected(&format!(
            "{}, as on the first rules line",
            quoted(first.as_str())
        ));
        Err(error.with_hint("a file is written for one set"))
    }
}
