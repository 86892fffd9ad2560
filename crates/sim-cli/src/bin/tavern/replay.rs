//! `tavern replay`: one battle, event by event.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Serialize;
use sim_cli::{Failure, write_atomically};
use sim_core::Sampler;
use tavern_engine::notation::{Scenario, parse_matchups};
use tavern_engine::replay::{FindError, Finder, Replay};
use tavern_engine::{Matchup, Verdict};

use crate::args::{self, CardArgs, SamplerArgs};
use crate::json;
use crate::text::write_title;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The matchups, in board notation [default: standard input]
    file: Option<PathBuf>,
    /// Replay only the Nth matchup of the file, from 1
    #[arg(long, value_name = "N")]
    matchup: Option<usize>,
    #[command(flatten)]
    cards: CardArgs,
    #[command(flatten)]
    sampler: SamplerArgs,
    /// Which battle of the seed's run, from 0
    #[arg(long, value_name = "I", default_value_t = 0)]
    battle: u64,
    /// The first battle that ends so for the first board, however rare
    #[arg(long, value_enum, ignore_case = true, conflicts_with = "battle")]
    outcome: Option<Wanted>,
    /// The budget of the search for a rare --outcome, in states [default: 1000000]
    #[arg(long, value_name = "N", requires = "outcome")]
    #[arg(conflicts_with_all = ["battle", "choices"])]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=args::MAX_STATES))]
    max_states: Option<u64>,
    /// The battle that makes these choices, as an earlier replay printed them: 1,0,2
    #[arg(long, value_name = "LIST", value_parser = choices)]
    #[arg(conflicts_with_all = ["battle", "outcome"])]
    choices: Option<Choices>,
    /// Print the events as one JSON object a line, one line a matchup
    #[arg(long)]
    json: bool,
    /// Also write a web page that steps through the battle; `-` prints only the page
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Wanted {
    Win,
    Tie,
    Loss,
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
}

/// Stands in for the replay when `--outcome` finds none.
#[derive(Serialize)]
struct Missing {
    version: u32,
    missing: &'static str,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let sampler = args.sampler.sampler()?;
    args.check_html()?;
    let cards = args.cards.load()?;
    let all = args::read(args.file.as_deref())?.parse(|text| parse_matchups(text, &cards))?;
    let scenarios = args.select(&all)?;

    let mut first_failure = None;
    for (index, scenario) in scenarios.iter().enumerate() {
        let (label, several) = (scenario.label(), scenarios.len() > 1);
        let found = args.replay(scenario.matchup(), &sampler)?;
        if let (Ok(replay), Some(path)) = (&found, &args.html) {
            let page = replay.to_html_with(label.unwrap_or("Tavern replay"), &sampler);
            if is_standard_output(path) {
                return Ok(out.write_all(page.as_bytes())?);
            }
            write_atomically(path, page.as_bytes())?;
        }
        match &found {
            Ok(rest) if args.json => json::write_line(out, &Line { label, rest })?,
            Ok(replay) => {
                write_title(out, scenarios, index)?;
                writeln!(out, "{replay}")?;
            }
            Err(error) if args.json => {
                let rest = missing(error);
                json::write_line(out, &Line { label, rest })?;
            }
            Err(error) if several => {
                write_title(out, scenarios, index)?;
                writeln!(out, "{error}")?;
            }
            Err(_) => {}
        }
        first_failure = first_failure.or(found.err().map(|error| (several, index, error)));
    }
    let Some((several, index, error)) = first_failure else {
        return Ok(());
    };
    let failure = match several {
        true => Failure::input(format_args!("matchup {}: {error}", index + 1)),
        false => Failure::input(error),
    };
    Err(match error {
        FindError::Impossible(_) => failure,
        _ => failure.with_hint("a larger --max-states searches further"),
    })
}

fn missing(error: &FindError) -> Missing {
    Missing {
        version: 1,
        missing: match error {
            FindError::Impossible(_) => "impossible",
            _ => "not_found",
        },
    }
}

fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-")
}

impl Args {
    fn check_html(&self) -> Result<(), Failure> {
        let Some(html) = &self.html else {
            return Ok(());
        };
        if is_standard_output(html) && self.json {
            return Err(Failure::usage(
                "--json and `--html -` cannot share standard output",
            ));
        }
        let is_page = |input: &PathBuf| {
            fs::canonicalize(html).is_ok_and(|page| fs::canonicalize(input).ok() == Some(page))
        };
        match self
            .file
            .iter()
            .chain(self.cards.files())
            .find(|input| is_page(input))
        {
            Some(input) => Err(Failure::usage(format_args!(
                "the page would replace the input {}",
                input.display()
            ))),
            None => Ok(()),
        }
    }

    /// The matchups to replay.
    fn select<'a>(&self, all: &'a [Scenario]) -> Result<&'a [Scenario], Failure> {
        let count = all.len();
        match self.matchup {
            Some(number) if (1..=count).contains(&number) => Ok(&all[number - 1..number]),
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

    /// The battle asked for, or why no battle has the outcome.
    fn replay(
        &self,
        matchup: &Matchup,
        sampler: &Sampler,
    ) -> Result<Result<Replay, FindError>, Failure> {
        if let Some(Choices(choices)) = &self.choices {
            return Replay::scripted(matchup, choices)
                .map(Ok)
                .map_err(Failure::input);
        }
        let verdict = match self.outcome {
            None => return Ok(Ok(Replay::seeded(matchup, sampler.seed(), self.battle))),
            Some(Wanted::Win) => Verdict::Win,
            Some(Wanted::Tie) => Verdict::Tie,
            Some(Wanted::Loss) => Verdict::Loss,
        };
        let mut finder = Finder::new().with_seed(sampler.seed());
        if let Some(states) = self.max_states {
            finder = finder.with_max_states(states as usize);
        }
        Ok(finder.find(matchup, verdict))
    }
}
