//! Cuts a stream into JSON documents as it arrives: one a line, or each over many lines.

use std::io::{self, BufRead, Read};

/// Reading stops at a document of this size, since it may never end.
const MAX_SKIPPED_BYTES: usize = 256 << 20;

pub(crate) struct Documents {
    stream: Box<dyn BufRead>,
    /// Of a longer document only a little more than this is kept.
    max_bytes: usize,
    /// Whether the last line was too long, and its end is still to be skipped.
    is_mid_line: bool,
    lines_read: usize,
    /// A line that was read to see where the document before it ended.
    held: Option<Document>,
    /// Whether a document has taken just one line. Then they all do.
    is_one_a_line: bool,
}

pub(crate) struct Document {
    /// Its first line's number, from 1.
    pub(crate) line: usize,
    pub(crate) bytes: Vec<u8>,
}

impl Documents {
    pub(crate) fn new(stream: Box<dyn BufRead>, max_bytes: usize) -> Self {
        Self {
            stream,
            max_bytes,
            is_mid_line: false,
            lines_read: 0,
            held: None,
            is_one_a_line: false,
        }
    }

    /// The next document, which may be malformed or too long. It waits for no line past that document's end.
    pub(crate) fn read(&mut self) -> io::Result<Option<Document>> {
        let mut document = loop {
            match self.line()? {
                Some(line) if line.bytes.trim_ascii().is_empty() && !self.is_mid_line => {}
                Some(line) => break line,
                None => return Ok(None),
            }
        };
        let mut depth = depth_change(&document.bytes);
        // Any other line with brackets open was cut short, and its writer may be waiting for us.
        let goes_on = matches!(
            document.bytes.trim_ascii_end().last(),
            Some(b'{' | b'[' | b',')
        );
        self.is_one_a_line |= depth == 0 && document.bytes.trim_ascii_end().ends_with(b"}");
        if self.is_one_a_line || !goes_on {
            return Ok(Some(document));
        }
        let mut length = document.bytes.len();
        while depth > 0
            && !self.is_mid_line
            && let Some(line) = self.line()?
        {
            if line.line == document.line + 1 && is_whole_battle(&line.bytes) {
                self.held = Some(line);
                break;
            }
            depth += depth_change(&line.bytes);
            length += line.bytes.len();
            self.check_length(length)?;
            if document.bytes.len() <= self.max_bytes {
                document.bytes.extend(line.bytes);
            }
        }
        Ok(Some(document))
    }

    fn line(&mut self) -> io::Result<Option<Document>> {
        if let Some(line) = self.held.take() {
            return Ok(Some(line));
        }
        if self.is_mid_line {
            let mut capped = (&mut self.stream).take(MAX_SKIPPED_BYTES as u64 + 1);
            let skipped = capped.skip_until(b'\n')?;
            self.check_length(skipped)?;
        }
        let mut bytes = Vec::new();
        let mut capped = (&mut self.stream).take(self.max_bytes as u64 + 1);
        capped.read_until(b'\n', &mut bytes)?;
        self.is_mid_line = bytes.len() > self.max_bytes && !bytes.ends_with(b"\n");
        self.lines_read += 1;
        let line = self.lines_read;
        Ok((!bytes.is_empty()).then_some(Document { line, bytes }))
    }

    fn check_length(&self, length: usize) -> io::Result<()> {
        match length <= MAX_SKIPPED_BYTES {
            true => Ok(()),
            false => Err(io::Error::other(too_long(self.max_bytes))),
        }
    }
}

pub(super) fn too_long(max_bytes: usize) -> String {
    format!(
        "expected a JSON document of at most {} MiB, found more",
        max_bytes >> 20
    )
}

fn is_whole_battle(line: &[u8]) -> bool {
    tavern_live::Format::of_json(line).is_some()
}

/// How many more brackets a line opens than it closes. No string goes past the end of a line.
fn depth_change(line: &[u8]) -> i32 {
    let (mut depth, mut in_string, mut escaped) = (0, false, false);
    for byte in line {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = in_string,
            b'"' => in_string = !in_string,
            b'{' | b'[' if !in_string => depth += 1,
            b'}' | b']' if !in_string => depth -= 1,
            _ => {}
        }
    }
    depth
}
