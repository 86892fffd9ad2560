//! `tavern replay --load`: stored replays, shown from their own events.

use std::io::{Cursor, Write};
use std::path::Path;

use serde::Deserialize;
use sim_cli::{Failure, Source};
use sim_core::text::{ParseError, printable};
use tavern_engine::data::from_json;
use tavern_engine::replay::StoredReplay;

use super::{Args, DEFAULT_TITLE, Line, MissingJson};
use crate::input::{BadDocument, Document, Documents, Refusals};
use crate::{json, page, text};

/// A replay that reaches the default budget of events takes about 15 MB.
const MAX_BYTES: usize = 256 << 20;

/// The keys that the command puts beside a replay's own, or in their place.
#[derive(Deserialize)]
#[serde(expecting = "a replay")]
struct Beside {
    version: u32,
    label: Option<String>,
    missing: Option<String>,
    unsupported: Option<Vec<String>>,
}

/// One line of the file: a battle, or why there was none.
struct Stored {
    label: Option<String>,
    unsupported: Option<Vec<String>>,
    battle: Result<StoredReplay, String>,
}

impl Stored {
    fn parse(text: &str) -> Result<Self, ParseError> {
        let beside: Beside = from_json(text)?;
        let battle = match beside.missing {
            Some(why) if beside.version == MissingJson::VERSION => Err(why),
            _ => Ok(from_json(text)?),
        };
        Ok(Self {
            label: beside.label,
            unsupported: beside.unsupported,
            battle,
        })
    }

    fn write_json(self, out: &mut dyn Write) -> Result<(), Failure> {
        let label = self.label.as_deref();
        match &self.battle {
            Ok(replay) => json::write_line(out, &Line::new(label, replay, self.unsupported)),
            Err(why) => json::write_line(
                out,
                &Line::new(label, MissingJson::new(why), self.unsupported),
            ),
        }
    }

    fn write_text(&self, out: &mut dyn Write, index: usize, count: usize) -> Result<(), Failure> {
        text::write_heading(out, self.label.as_deref(), "Matchup", index, count)?;
        if let Some(ids) = self.unsupported.as_ref().filter(|ids| !ids.is_empty()) {
            writeln!(out, "Played as blanks: {}", printable(&ids.join(", ")))?;
        }
        match &self.battle {
            Ok(replay) => writeln!(out, "{replay}")?,
            Err(why) => writeln!(out, "{}", no_battle(why))?,
        }
        Ok(())
    }

    fn to_html(&self) -> Result<String, Failure> {
        let replay = self.battle.as_ref();
        let replay = replay.map_err(|why| Failure::input(no_battle(why)))?;
        Ok(replay.to_html(self.label.as_deref().unwrap_or(DEFAULT_TITLE)))
    }
}

fn no_battle(why: &str) -> &'static str {
    match why {
        MissingJson::IMPOSSIBLE => "no battle is stored, since the one asked for was impossible",
        _ => "no battle is stored, since the one asked for was not found",
    }
}

fn documents(source: &Source) -> Result<Vec<Document>, Failure> {
    let mut stream = Documents::new(Box::new(Cursor::new(source.text().to_owned())), MAX_BYTES);
    Ok(std::iter::from_fn(|| stream.read().transpose()).collect::<Result<_, _>>()?)
}

pub(super) fn run(args: &Args, file: &Path, out: &mut dyn Write) -> Result<(), Failure> {
    let source = Source::read(Some(file), MAX_BYTES)?;
    if !source.text().trim_start().starts_with('{') {
        let problem = format!(
            "expected a replay in {}, found no JSON object",
            source.name()
        );
        return Err(Failure::input(problem).with_hint("`tavern replay FILE --json` prints one"));
    }
    let documents = args.select(documents(&source)?)?;
    let mut refusals = Refusals::new(source.name(), args.json);
    for (index, document) in documents.iter().enumerate() {
        let stored = match Stored::parse(&String::from_utf8_lossy(&document.bytes)) {
            Ok(stored) => stored,
            Err(error) => {
                refusals.report(&BadDocument::at(document.line, &error), out)?;
                continue;
            }
        };
        if let Some(path) = &args.html {
            page::write(path, &stored.to_html()?, out)?;
        }
        if args.json {
            stored.write_json(out)?;
        } else if args.html.is_none() {
            stored.write_text(out, index, documents.len())?;
        }
    }
    refusals.finish(documents.len())
}
