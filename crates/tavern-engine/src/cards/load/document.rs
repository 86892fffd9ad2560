//! From a card file's text to TOML values.

use sim_core::text::{ParseError, quoted};
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::mend::mend;
use super::node::Parsed;

const MAX_BYTES: usize = 4 << 20;
/// Each table takes about a kilobyte to parse. The first release's language needs nine bytes for
/// each table or list that is not empty, so no file of it within `MAX_BYTES` has so many.
const MAX_TABLES: usize = 480_000;

/// Calls `read` on the file's top table.
pub(super) fn with_document<T>(
    text: &str,
    read: impl FnOnce(&Spanned<DeValue<'_>>) -> Parsed<T>,
) -> Parsed<T> {
    if text.len() > MAX_BYTES {
        let found = text.len();
        let message = format!("expected a card file of at most 4 MiB, found {found} bytes");
        return Err(ParseError::new(text, 0..0, message));
    }
    let mended;
    let document = match parse(text, text)? {
        Ok(document) => document,
        Err(_) => {
            mended = mend(text);
            parse(&mended, text)?.map_err(|error| not_toml(text, &mended, &error))?
        }
    };
    read(&Spanned::new(0..0, DeValue::Table(document.into_inner())))
}

/// Parses `toml`, whose places are those of `text`, unless it has too many tables.
fn parse<'t>(toml: &'t str, text: &str) -> Parsed<Result<Spanned<DeTable<'t>>, toml::de::Error>> {
    // A table or a list takes at least two bytes.
    if toml.len() > 2 * MAX_TABLES {
        use TokenKind::{
            Dot, LeftCurlyBracket, LeftSquareBracket, RightCurlyBracket, RightSquareBracket,
        };
        let lex = || toml_parser::Source::new(toml).lex();
        // An empty one takes no memory of its own.
        let mut openers = lex().zip(lex().skip(1)).filter(|(token, next)| {
            matches!(token.kind(), LeftCurlyBracket | Dot | LeftSquareBracket)
                && !matches!(next.kind(), RightCurlyBracket | RightSquareBracket)
        });
        if let Some((token, _)) = openers.nth(MAX_TABLES) {
            let message = format!(
                "expected at most {MAX_TABLES} tables and lists in a card file, found more"
            );
            return Err(ParseError::new(
                text,
                token.span().start()..token.span().end(),
                message,
            ));
        }
    }
    Ok(DeTable::parse(toml))
}

fn not_toml(text: &str, mended: &str, error: &toml::de::Error) -> ParseError {
    let span = error.span().unwrap_or_default();
    let before = mended.get(..span.start).unwrap_or_default().trim_end();
    let word = mended.get(span.clone()).unwrap_or_default();
    let line = before.rsplit('\n').next().unwrap_or_default();
    let is_value = before.ends_with('=')
        || line.contains('=')
            && before.ends_with(['[', ','])
            && line.rfind('[') > line.rfind(['{', ']']);
    if is_value && word.starts_with(char::is_alphabetic) {
        let is_switch = ["true", "false"]
            .iter()
            .any(|switch| word.eq_ignore_ascii_case(switch));
        let hint = match is_switch {
            true => format!("write it in lower case: {}", word.to_lowercase()),
            false => format!("put it in quotes: {}", quoted(word)),
        };
        let message = format!(
            "not valid TOML: expected text in quotes, a number, true or false, found {}",
            quoted(word).trim_matches('"')
        );
        return ParseError::new(text, span, message).with_hint(hint);
    }
    ParseError::new(text, span, format!("not valid TOML: {}", error.message()))
}
