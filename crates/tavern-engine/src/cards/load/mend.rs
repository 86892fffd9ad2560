//! Making TOML of what a word processor or a web page made of it.

/// Replaces lone carriage returns and, outside strings and comments, typographic quotes, dashes and
/// spaces. Every character keeps its length in bytes, so places in the result are places in `text`.
pub(super) fn mend(text: &str) -> String {
    let mut mended = String::with_capacity(text.len());
    // The character that opened the string or comment that we are in.
    let mut opener = None;
    let mut escaped = false;
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        if let Some(length) = multi_line_string(rest).filter(|_| opener.is_none()) {
            mended.push_str(&rest[..length]);
            rest = &rest[length..];
            continue;
        }
        rest = &rest[c.len_utf8()..];
        let next = rest.chars().next().unwrap_or(' ');
        let is_escaped = std::mem::take(&mut escaped);
        let replacement = match (opener, c) {
            (_, '\r') if next != '\n' => {
                opener = None;
                Some("\n")
            }
            (_, '\n') => {
                opener = None;
                None
            }
            (Some('"' | '“'), '\\') => {
                escaped = !is_escaped;
                None
            }
            (Some('"' | '“'), '"') | (Some('\'' | '‘'), '\'') if !is_escaped => {
                opener = None;
                None
            }
            (Some('“'), '“' | '”') => {
                opener = None;
                Some("\"  ")
            }
            // An apostrophe inside a word closes nothing.
            (Some('‘'), '‘' | '’') if !next.is_alphanumeric() => {
                opener = None;
                Some("'  ")
            }
            (Some(_), _) => None,
            (None, '#' | '"' | '\'') => {
                opener = Some(c);
                None
            }
            (None, '“' | '”' | '„') => {
                opener = Some('“');
                Some("  \"")
            }
            (None, '‘' | '’') => {
                opener = Some('‘');
                Some("  '")
            }
            (None, '\u{2010}'..='\u{2015}' | '−') if next.is_ascii_digit() => Some("  -"),
            (None, '\u{2010}'..='\u{2015}' | '−') => Some("---"),
            (None, '\u{feff}' | '\u{200b}') => Some("   "),
            (None, _) if !c.is_ascii() && c.is_whitespace() => Some(&"   "[..c.len_utf8()]),
            (None, _) => None,
        };
        match replacement {
            Some(replacement) => mended.push_str(replacement),
            None => mended.push(c),
        }
    }
    mended
}

/// The length of the string in triple quotes that `text` begins with, if it does.
fn multi_line_string(text: &str) -> Option<usize> {
    if !(text.starts_with("\"\"\"") || text.starts_with("'''")) {
        return None;
    }
    toml_parser::Source::new(text)
        .lex()
        .next()
        .map(|token| token.span().end())
}
