//! The matchups that a command is given, in whichever format they come.

mod boards;
mod documents;
mod refusals;
mod stream;

use std::io::{self, BufRead, BufReader, Cursor, Write};
use std::path::{Path, PathBuf};

use sim_cli::{Failure, Source};
use tavern_engine::notation::{Scenario, parse_matchups};
use tavern_engine::{Board, Matchup};
use tavern_live::{Format, NamedSet, ReadError, Unsupported};

pub(crate) use self::boards::BoardFile;
pub(crate) use self::documents::{Document, Documents};
pub(crate) use self::refusals::{BadDocument, Refusals};
use self::stream::Stream;
use crate::sets::{self, CardArgs, WrittenFor};
use crate::{args, text};

const UTF_8_MARK: &[u8] = "\u{feff}".as_bytes();
const LENIENT_HINT: &str = "--lenient plays them as blanks";

/// The values of `--from`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum FormatArg {
    /// Board notation
    Notation,
    /// Our own JSON, as `convert --to json` prints it
    Json,
    /// The JSON of Firestone's simulator; it implies `--rules live`
    Firestone,
}

impl From<FormatArg> for Format {
    fn from(format: FormatArg) -> Self {
        match format {
            FormatArg::Notation => Format::Notation,
            FormatArg::Json => Format::Json,
            FormatArg::Firestone => Format::Firestone,
        }
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct InputArgs {
    /// The matchups, in board notation or JSON [default: standard input]
    file: Option<PathBuf>,
    /// The input's format [default: told by its shape]
    #[arg(long, value_enum, value_name = "FORMAT", ignore_case = true)]
    from: Option<FormatArg>,
    /// Play what a live set does not know or model as a blank, and list it
    #[arg(long)]
    pub(crate) lenient: bool,
    #[command(flatten)]
    pub(crate) cards: CardArgs,
}

/// One matchup of the input.
pub(crate) struct Entry {
    pub(crate) scenario: Scenario,
    pub(crate) set: NamedSet,
    pub(crate) blanks: Blanks,
    /// Its place, from 0.
    pub(crate) index: usize,
    /// How many matchups the input is known to have.
    pub(crate) count: usize,
}

pub(crate) enum Input<'a> {
    /// The notation is read whole, so that a fault in it stops the run before any result.
    Whole(Vec<Entry>),
    Stream(Box<Stream<'a>>),
}

impl InputArgs {
    pub(crate) fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    pub(crate) fn open(&self) -> Result<Input<'_>, Failure> {
        let (name, stream) = Source::open(self.file())?;
        let stream_of = |name, stream: Box<dyn BufRead>| {
            Input::Stream(Box::new(Stream::new(self, name, stream)))
        };
        // JSON in UTF-8 is told from its first bytes, and is read as it comes.
        let mut stream = BufReader::new(stream);
        if stream
            .fill_buf()
            .is_ok_and(|start| start.starts_with(UTF_8_MARK))
        {
            stream.consume(UTF_8_MARK.len());
        }
        let first = stream
            .buffer()
            .trim_ascii_start()
            .get(..1)
            .unwrap_or_default();
        if str::from_utf8(first).is_ok_and(|first| self.is_json(first)) {
            return Ok(stream_of(name, Box::new(stream)));
        }
        let source = Source::from_reader(name.clone(), stream, args::MAX_INPUT_BYTES)?;
        if self.is_json(source.text().trim_start()) {
            return Ok(stream_of(
                name,
                Box::new(Cursor::new(source.text().to_owned())),
            ));
        }
        self.read_notation(&source).map(Input::Whole)
    }

    fn is_json(&self, start: &str) -> bool {
        self.format_of(start) != Format::Notation
    }

    fn format_of(&self, text: &str) -> Format {
        self.from.map_or_else(|| Format::of(text), Format::from)
    }

    pub(crate) fn read_notation(&self, source: &Source) -> Result<Vec<Entry>, Failure> {
        let set = self.cards.load_for(WrittenFor::of_notation(source))?;
        let scenarios = sets::parse(&set, source, parse_matchups)?;
        source.warn(scenarios.iter().flat_map(Scenario::warnings));
        let (count, mut entries, mut refused) = (scenarios.len(), Vec::new(), Vec::new());
        for (index, scenario) in scenarios.into_iter().enumerate() {
            let unsupported = set.unsupported(scenario.matchup());
            refused.extend(unsupported.iter().filter(|_| !self.lenient).cloned());
            entries.push(Entry::new(self, set.clone(), scenario, unsupported).at(index, count));
        }
        refuse(source.name(), refused).map_err(|failure| failure.with_hint(LENIENT_HINT))?;
        Ok(entries)
    }
}

/// What a board would play as blanks, whoever its enemy is.
pub(crate) fn blanks_of(set: &NamedSet, board: &Board) -> Vec<Unsupported> {
    let mirror = Matchup::new(set.cards(), board, board);
    mirror.map_or_else(|_| Vec::new(), |mirror| set.unsupported(&mirror))
}

/// Fails if what is called `name` has anything that is not modelled.
pub(crate) fn refuse(name: &str, unsupported: Vec<Unsupported>) -> Result<(), Failure> {
    if unsupported.is_empty() {
        return Ok(());
    }
    let error = ReadError::Unsupported(each_once(unsupported));
    Err(Failure::input(format_args!("{name}: {error}")))
}

fn each_once(mut unsupported: Vec<Unsupported>) -> Vec<Unsupported> {
    unsupported.sort();
    unsupported.dedup_by(|a, b| a.id() == b.id());
    unsupported
}

/// What a result played as blanks. It is `None` without `--lenient`.
pub(crate) struct Blanks(Option<Vec<Unsupported>>);

impl Blanks {
    /// Those of several boards.
    pub(crate) fn gathered(lenient: bool, unsupported: Vec<Unsupported>) -> Self {
        Self(lenient.then(|| each_once(unsupported)))
    }

    /// A result's `unsupported` key.
    pub(crate) fn ids(&self) -> Option<Vec<String>> {
        self.0.as_deref().map(ids)
    }

    /// A sentence on them, if there are any.
    pub(crate) fn sentence(&self) -> Option<String> {
        let all = self.0.as_ref().filter(|all| !all.is_empty())?;
        let all = Vec::from_iter(all.iter().map(Unsupported::to_string));
        Some(format!("Played as blanks: {}", all.join(", ")))
    }

    pub(crate) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        (self.sentence()).map_or(Ok(()), |sentence| writeln!(out, "{sentence}"))
    }
}

fn refusal_hint(set: &NamedSet, unsupported: &[Unsupported]) -> String {
    let elsewhere = unsupported.iter().find_map(|it| {
        let other = set.other(|cards| cards.cards().iter().any(|card| card.id() == Some(it.id())));
        other.map(|other| format!("; {} is a card of `--rules {other}`", it.id()))
    });
    format!("{LENIENT_HINT}{}", elsewhere.unwrap_or_default())
}

fn ids(unsupported: &[Unsupported]) -> Vec<String> {
    unsupported.iter().map(|it| it.id().to_owned()).collect()
}

impl Input<'_> {
    /// Every matchup, or the first fault.
    pub(crate) fn read_all(self) -> Result<Vec<Entry>, Failure> {
        let mut stream = match self {
            Input::Whole(entries) => return Ok(entries),
            Input::Stream(stream) => stream,
        };
        let mut entries = Vec::new();
        while let Some(entry) = stream.read()? {
            entries.push(entry.map_err(|bad| bad.to_failure(stream.name()))?);
        }
        entries
            .iter_mut()
            .for_each(|entry| entry.count = stream.count());
        Ok(entries)
    }

    /// Answers each matchup as soon as it is read. A bad JSON document gets an error in its place,
    /// on standard output if the answers are JSON, and fails the run at its end.
    pub(crate) fn answer_each(
        self,
        out: &mut dyn Write,
        as_json: bool,
        mut answer: impl FnMut(&Entry, &mut dyn Write) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut answer = |entry: &Entry, out: &mut dyn Write| {
            answer(entry, out)?;
            Ok(out.flush()?)
        };
        let mut stream = match self {
            Input::Whole(entries) => return entries.iter().try_for_each(|it| answer(it, out)),
            Input::Stream(stream) => stream,
        };
        let mut refusals = Refusals::new(stream.name(), as_json);
        while let Some(entry) = stream.read()? {
            match entry {
                Ok(entry) => answer(&entry, out)?,
                Err(bad) => refusals.report(&bad, out)?,
            }
        }
        refusals.finish(stream.count())
    }
}

impl Entry {
    fn new(
        args: &InputArgs,
        set: NamedSet,
        scenario: Scenario,
        unsupported: Vec<Unsupported>,
    ) -> Self {
        Self {
            scenario,
            set,
            blanks: Blanks(args.lenient.then_some(unsupported)),
            index: 0,
            count: 1,
        }
    }

    pub(crate) fn at(self, index: usize, count: usize) -> Self {
        Self {
            index,
            count,
            ..self
        }
    }

    /// Begins its report.
    pub(crate) fn write_title(&self, out: &mut dyn Write) -> io::Result<()> {
        text::write_heading(
            out,
            self.scenario.label(),
            "Matchup",
            self.index,
            self.count,
        )?;
        self.blanks.write(out)
    }
}
