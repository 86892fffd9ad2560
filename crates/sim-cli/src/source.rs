//! Reading a file, or standard input, as text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{DecoderResult, Encoding, UTF_8};
use sim_core::text::{ParseError, Warning};

use crate::Failure;
use crate::snippet::Excerpt;

/// The text of an input, with the name by which errors call it.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    text: String,
}

impl Source {
    /// Reads the file at `path`, or standard input if there is no path or it is `-`.
    ///
    /// The text is UTF-8, or UTF-16 with a byte-order mark. The mark is dropped.
    ///
    /// # Errors
    ///
    /// If the input cannot be read, is not such text, or goes on past `max_bytes`, where reading
    /// stops.
    pub fn read(path: Option<&Path>, max_bytes: usize) -> Result<Self, Failure> {
        let (name, reader) = Self::open(path)?;
        Self::from_reader(name, reader, max_bytes)
    }

    /// Opens what [`read`](Self::read) reads, and gives its name too.
    ///
    /// # Errors
    ///
    /// If the file cannot be opened.
    pub fn open(path: Option<&Path>) -> Result<(String, Box<dyn Read>), Failure> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            return Ok(("<stdin>".to_owned(), Box::new(io::stdin())));
        };
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
        Ok((name, Box::new(file)))
    }

    /// Reads a stream as [`read`](Self::read) reads a file.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn from_reader(name: String, reader: impl Read, max_bytes: usize) -> Result<Self, Failure> {
        let mut bytes = Vec::new();
        let mut capped = reader.take((max_bytes as u64).saturating_add(1));
        capped
            .read_to_end(&mut bytes)
            .map_err(|error| unreadable(&name, &error))?;
        if bytes.len() > max_bytes {
            return Err(Failure::input(format_args!(
                "{name} is too large: expected at most {max_bytes} bytes, found more"
            )));
        }
        Self::decode(name, &bytes)
    }

    fn decode(name: String, bytes: &[u8]) -> Result<Self, Failure> {
        let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
        let bytes = &bytes[mark..];
        let mut decoder = encoding.new_decoder_without_bom_handling();
        let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
        let mut text = String::with_capacity(room.unwrap_or(0));
        let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);

        let (at, found) = match (text.find('\0'), result) {
            (None, DecoderResult::InputEmpty) => return Ok(Self { name, text }),
            (Some(at), _) => (at, "a NUL byte".to_owned()),
            (None, _) => {
                let at = text.len();
                text.push(char::REPLACEMENT_CHARACTER);
                (at, format!("bytes that are not {}", encoding.name()))
            }
        };
        let end = at + text[at..].chars().next().map_or(0, char::len_utf8);
        let error = ParseError::new(&text, at..end, format!("expected text, found {found}"))
            .with_hint("save the file as UTF-8, or as UTF-16 with a byte-order mark");
        Err(Self { name, text }.error(&error))
    }

    /// The file's path as it was given, or `<stdin>`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Runs a parser on the text.
    ///
    /// # Errors
    ///
    /// The parser's, as [`error`](Self::error) shows it.
    pub fn parse<'a, T>(
        &'a self,
        parser: impl FnOnce(&'a str) -> Result<T, ParseError>,
    ) -> Result<T, Failure> {
        parser(&self.text).map_err(|error| self.error(&error))
    }

    /// A fault in this text, shown with its line and carets under the place.
    pub fn error(&self, error: &ParseError) -> Failure {
        Failure::input(error.message()).with_excerpt(Excerpt::new(&self.name, &self.text, error))
    }

    /// Prints warnings about this text on standard error, each shown as an error would be.
    pub fn warn<'a>(&self, warnings: impl IntoIterator<Item = &'a Warning>) {
        for warning in warnings {
            self.error(&warning.clone().into()).warn();
        }
    }
}

fn unreadable(name: &str, error: &io::Error) -> Failure {
    Failure::input(format_args!("cannot read {name}: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: impl Read) -> Result<String, String> {
        let source = Source::from_reader("in.txt".to_owned(), bytes, 100);
        source.map(|s| s.text).map_err(|f| f.render(false))
    }

    #[test]
    fn utf8_and_marked_utf16_give_the_same_text() {
        let text = "née\r\n猫 🎲";
        let marked = format!("\u{feff}{text}");
        let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.as_bytes(), marked.as_bytes(), &little, &big] {
            assert_eq!(read(bytes).unwrap(), text);
        }
    }

    #[test]
    fn other_bytes_are_refused_with_their_place_and_a_fix() {
        let cases: [(&[u8], _); 4] = [
            (b"one\ncaf\xe9\n", "in.txt:2:4"),
            (b"a\0b\0", "in.txt:1:2"),
            (b"\xff\xfea\0\n\0b", "in.txt:2:1"),
            (b"\xff\xfe\0\0a\0\0\0", "in.txt:1:1"),
        ];
        for (bytes, place) in cases {
            let error = read(bytes).unwrap_err();
            assert!(error.contains(place), "{error}");
            assert!(error.contains("save the file as UTF-8"), "{error}");
        }
    }

    #[test]
    fn reading_stops_at_the_cap() {
        assert_eq!(read(io::repeat(b'a').take(100)).unwrap().len(), 100);
        let error = read(io::repeat(b'a')).unwrap_err();
        assert!(error.contains("at most 100 bytes"), "{error}");
    }
}
