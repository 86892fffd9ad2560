//! `tavern replay`: one battle, event by event.

mod load;

use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;
use sim_cli::Failure;
use sim_core::Sampler;
use tavern_engine::Verdict;
use tavern_engine::check::Check;
use tavern_engine::notation::Scenario;
use tavern_engine::replay::{FindError, Finder, Replay};

use crate::args::{self, SamplerArgs};
use crate::input::{Entry, Input, InputArgs};
use crate::{check, json, page};

const DEFAULT_TITLE: &str = "Tavern replay";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Show the stored events that --json once printed, in place of playing a battle
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["file", "from", "lenient", "seed", "battle", "outcome"])]
    #[arg(conflicts_with_all = ["max_states", "choices", "max_events"])]
    load: Option<PathBuf>,
    /// Replay only the Nth matchup of the file, from 1
    #[arg(long, value_name = "N")]
    matchup: Option<usize>,
    #[command(flatten)]
    sampler: SamplerArgs,
    /// Which battle of the seed's run, from 0 [default: the one on the `Attacks:` line, or else 0]
    #[arg(long, value_name = "I")]
    battle: Option<u64>,
    /// The first battle that ends so for the first board, however rare
    #[arg(long, value_enum, ignore_case = true, conflicts_with = "battle")]
    outcome: Option<Wanted>,
    /// The budget of the search for a rare --outcome or a real fight, in states [default: 1000000]
    #[arg(long, value_name = "N")]
    #[arg(conflicts_with_all = ["battle", "choices"])]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=args::MAX_STATES))]
    max_states: Option<u64>,
    /// The battle that makes these choices, as an earlier replay printed them: 1,0,2
    #[arg(long, value_name = "LIST", value_parser = choices)]
    #[arg(conflicts_with_all = ["battle", "outcome"])]
    choices: Option<Choices>,
    /// Leave out the steps after this many events [default: 100000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    max_events: Option<u64>,
    /// Print the events as one JSON object a line, one line a matchup
    #[arg(long)]
    json: bool,
    /// Write a web page that steps through the battle, in place of the transcript; `-` prints it
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Wanted {
    Win,
    Tie,
    Loss,
    /// As the `Actual:` and `Attacks:` lines say
    Actual,
}

#[derive(Clone, Debug)]
struct Choices(Vec<u32>);

fn choices(text: &str) -> Result<Choices, String> {
    let words = text.split(|c: char| c == ',' || c.is_whitespace());
    let numbers = (words.filter(|word| !word.is_empty()).zip(1..)).map(|(word, place)| {
        let found = sim_core::text::quoted(word);
        let fault = |_| format!("choice {place}: expected a number from 0, found {found}");
        word.parse().map_err(fault)
    });
    numbers.collect::<Result<_, _>>().map(Choices)
}

#[derive(Serialize)]
struct Line<'a, T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    #[serde(flatten)]
    rest: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    unsupported: Option<Vec<String>>,
}

impl<'a, T> Line<'a, T> {
    fn new(label: Option<&'a str>, rest: T, unsupported: Option<Vec<String>>) -> Self {
        Self {
            label,
            rest,
            unsupported,
        }
    }
}

/// Why there is no battle to show.
struct Missing {
    message: String,
    is_impossible: bool,
}

/// Stands in for the replay then.
#[derive(Serialize)]
struct MissingJson<'a> {
    version: u32,
    missing: &'a str,
}

impl<'a> MissingJson<'a> {
    const VERSION: u32 = 1;
    const IMPOSSIBLE: &'static str = "impossible";

    fn new(missing: &'a str) -> Self {
        let version = Self::VERSION;
        Self { version, missing }
    }
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let sampler = args.sampler.sampler()?;
    args.check_html()?;
    if let Some(file) = &args.load {
        return load::run(args, file, out);
    }
    let takes_one = args.matchup.is_some() || args.html.is_some() || args.choices.is_some();
    let input = match args.input.open()? {
        stream @ Input::Stream(_) if !takes_one => stream,
        input => {
            let selected = args.select(input.read_all()?)?;
            let count = selected.len();
            let entries = Vec::from_iter(
                selected
                    .into_iter()
                    .zip(0..)
                    .map(|(it, index)| it.at(index, count)),
            );
            args.check_search(&entries)?;
            Input::Whole(entries)
        }
    };
    let is_stream = matches!(input, Input::Stream(_));

    let mut first_failure = None;
    input.answer_each(out, args.json, |entry, out| {
        if is_stream {
            args.check_search(std::slice::from_ref(entry))?;
        }
        let (label, several) = (entry.scenario.label(), entry.count > 1);
        let unsupported = entry.blanks.ids();
        let mut found = args.replay(&entry.scenario, &sampler)?;
        if let Some(events) = args.max_events {
            found = found.map(|replay| replay.with_max_events(events));
        }
        if found.as_ref().is_ok_and(Replay::is_cut_short) {
            let warning =
                Failure::input("the battle has too many events, so its replay is cut short");
            warning.with_hint("a larger --max-events shows more").warn();
        }
        if let (Ok(replay), Some(path)) = (&found, &args.html) {
            if let Some(blanks) = entry.blanks.sentence() {
                Failure::input(blanks).warn();
            }
            let html = replay.to_html_with(label.unwrap_or(DEFAULT_TITLE), &sampler);
            page::write(path, &html, out)?;
            if page::is_standard_output(path) {
                return Ok(());
            }
        }
        match &found {
            Ok(replay) if args.json => {
                json::write_line(out, &Line::new(label, replay, unsupported))?;
            }
            Ok(_) if args.html.is_some() => {}
            Ok(replay) => {
                entry.write_title(out)?;
                writeln!(out, "{replay}")?;
            }
            Err(error) if args.json => {
                json::write_line(out, &Line::new(label, error.to_json(), unsupported))?;
            }
            Err(error) if several => {
                entry.write_title(out)?;
                writeln!(out, "{}", error.message)?;
            }
            Err(_) => {}
        }
        if let Err(error) = found {
            first_failure.get_or_insert((several, entry.index, error));
        }
        Ok(())
    })?;
    let Some((several, index, error)) = first_failure else {
        return Ok(());
    };
    let failure = match several {
        true => Failure::input(format_args!("matchup {}: {}", index + 1, error.message)),
        false => Failure::input(error.message),
    };
    Err(match error.is_impossible {
        true => failure,
        false => failure.with_hint("a larger --max-states searches further"),
    })
}

impl Missing {
    fn to_json(&self) -> MissingJson<'static> {
        MissingJson::new(match self.is_impossible {
            true => MissingJson::IMPOSSIBLE,
            false => "not_found",
        })
    }
}

impl From<FindError> for Missing {
    fn from(error: FindError) -> Self {
        Self {
            message: error.to_string(),
            is_impossible: matches!(error, FindError::Impossible(_)),
        }
    }
}

impl From<Check> for Missing {
    fn from(check: Check) -> Self {
        Self {
            message: check.headline(),
            is_impossible: check.is_possible() == Some(false),
        }
    }
}

impl Args {
    fn check_html(&self) -> Result<(), Failure> {
        let Some(html) = &self.html else {
            return Ok(());
        };
        let card_files = self.input.cards.files().iter().map(PathBuf::as_path);
        let inputs = card_files
            .chain(self.input.file())
            .chain(self.load.as_deref());
        page::check(html, self.json.then_some("--json"), inputs)
    }

    /// The matchups to replay.
    fn select<T>(&self, mut all: Vec<T>) -> Result<Vec<T>, Failure> {
        let count = all.len();
        match self.matchup {
            Some(number) if (1..=count).contains(&number) => Ok(vec![all.swap_remove(number - 1)]),
            Some(number) => Err(Failure::usage(format_args!(
                "expected a --matchup from 1 to {count}, found {number}"
            ))),
            None if count > 1 && (self.html.is_some() || self.choices.is_some()) => {
                let problem =
                    format!("expected one matchup for --html or --choices, found {count}");
                Err(Failure::usage(problem).with_hint("pick one with --matchup N"))
            }
            None => Ok(all),
        }
    }

    /// Refuses the options of a search where there is nothing to search for.
    fn check_search(&self, entries: &[Entry]) -> Result<(), Failure> {
        let records = || entries.iter().map(|entry| entry.scenario.record());
        let lacks_record = records().any(|record| record.is_empty());
        let has_attacks = records().any(|record| record.attacks().is_some());
        match self.outcome {
            Some(Wanted::Actual) if lacks_record => Err(Failure::usage(
                "expected an Actual or Attacks line in each matchup for --outcome actual, found none",
            )),
            None if self.max_states.is_some() && !has_attacks => Err(Failure::usage(
                "--max-states needs --outcome, or a matchup with an Attacks line",
            )),
            _ => Ok(()),
        }
    }

    /// The battle asked for, or why there is none.
    fn replay(
        &self,
        scenario: &Scenario,
        sampler: &Sampler,
    ) -> Result<Result<Replay, Missing>, Failure> {
        let (matchup, record) = (scenario.matchup(), scenario.record());
        if let Some(Choices(choices)) = &self.choices {
            return Replay::scripted(matchup, choices)
                .map(Ok)
                .map_err(Failure::input);
        }
        let verdict = match self.outcome {
            None if self.battle.is_some() || record.attacks().is_none() => {
                let battle = self.battle.unwrap_or(0);
                return Ok(Ok(Replay::seeded(matchup, sampler.seed(), battle)));
            }
            None | Some(Wanted::Actual) => {
                let check = check::checker(self.max_states).check(matchup, record);
                return Ok(check.replay().cloned().ok_or_else(|| check.into()));
            }
            Some(Wanted::Win) => Verdict::Win,
            Some(Wanted::Tie) => Verdict::Tie,
            Some(Wanted::Loss) => Verdict::Loss,
        };
        let mut finder = Finder::new().with_seed(sampler.seed());
        if let Some(states) = self.max_states {
            finder = finder.with_max_states(states as usize);
        }
        Ok(finder.find(matchup, verdict).map_err(Missing::from))
    }
}
