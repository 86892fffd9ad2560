//! `boom fairness`: are these teams fair, and will we be done in time?

use std::io::{self, Write};
use std::path::PathBuf;

use boom_engine::{Contest, Fairness, Spread, Team, TeamId};
use comfy_table::{CellAlignment, Table, presets};
use serde_json::{Value, json};
use sim_cli::{Failure, ProgressBar};
use sim_core::{Estimate, Sampler};

use crate::{clock, counted};

const DEFAULT_GAMES: u64 = 10_000;
/// The work that a run without `--games` keeps within, and the most that any run may ask for.
const DEFAULT_WORK: u64 = 500_000_000;
const MAX_WORK: u64 = 20_000_000_000;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The contest input [default: standard input]
    file: Option<PathBuf>,
    /// How many shuffled decks to play [default: 10000, or fewer if games are very long]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// The seed of the shuffles
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Give the chance that a game is over within this many minutes
    #[arg(long, value_name = "MINUTES", default_value_t = 30)]
    within: u32,
    /// How many threads to use, which never changes the result [default: all cores]
    #[arg(long, value_name = "T")]
    threads: Option<usize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let mut sampler = Sampler::new().with_seed(args.seed);
    if let Some(threads) = args.threads {
        sampler = sampler.with_threads(threads).map_err(Failure::usage)?;
    }
    let contest = crate::read_contest(args.file.as_deref())?;
    let games = games_to_play(&contest, args.games)?;
    let sampler = sampler.with_trials(games).map_err(Failure::usage)?;
    let fairness = {
        let mut bar = ProgressBar::new("playing");
        sampler.run_with(&contest.shuffled(), |progress| bar.watch(progress))
    };
    let report = Report {
        fairness,
        teams: contest.start().teams().iter().map(Team::id).collect(),
        seed: args.seed,
        within_seconds: u64::from(args.within) * 60,
    };
    if args.json {
        writeln!(out, "{}", report.json())?;
    } else {
        report.write(out)?;
    }
    Ok(())
}

/// A game's work is the most turns it could take, plus setting up each team's memory of each card.
fn games_to_play(contest: &Contest, asked: Option<u64>) -> Result<u64, Failure> {
    let start = contest.start();
    let work = contest.max_turns() + (start.teams().len() * (start.deck().len() + 1)) as u64;
    let most = MAX_WORK / work;
    match asked {
        None => Ok((DEFAULT_WORK / work).clamp(1, DEFAULT_GAMES)),
        Some(games) if games <= most => Ok(games),
        Some(games) => Err(Failure::input(format_args!(
            "too much work: expected at most {most} games of this size, found {games}"
        ))
        .with_hint(format_args!("pass --games {most} or fewer"))),
    }
}

struct Report {
    fairness: Fairness,
    teams: Vec<TeamId>,
    seed: u64,
    within_seconds: u64,
}

const QUANTILES: [(&str, &str, f64); 5] = [
    ("shortest", "min", 0.0),
    ("5%", "p05", 0.05),
    ("median", "median", 0.5),
    ("95%", "p95", 0.95),
    ("longest", "max", 1.0),
];

impl Report {
    /// The starter's chance beyond an even share, then the ends of its interval.
    fn advantage(&self) -> [f64; 3] {
        let starter = self.fairness.starter_wins();
        let [low, high] = interval(starter);
        [starter.value(), low, high].map(|chance| chance - self.even_share())
    }

    fn even_share(&self) -> f64 {
        1.0 / self.teams.len() as f64
    }

    fn json(&self) -> Value {
        let fairness = &self.fairness;
        let team = |&team| {
            let (alone, shared) = (fairness.wins_alone(team), fairness.wins_shared(team));
            json!({
                "win": fairness.wins(team).value(), "win_interval": interval(fairness.wins(team)),
                "alone": alone.value(), "alone_interval": interval(alone),
                "shared": shared.value(), "shared_interval": interval(shared),
            })
        };
        let spread = |spread: &Spread| {
            let mut object = json!({ "mean": spread.mean() });
            for (_, key, share) in QUANTILES {
                object[key] = json!(spread.quantile(share));
            }
            object
        };
        let starter = fairness.starter_wins();
        let [advantage, low, high] = self.advantage();
        let done = fairness.seconds().at_most(self.within_seconds);
        json!({
            "games": fairness.games(),
            "seed": self.seed,
            "teams": self.teams.iter().map(team).collect::<Value>(),
            "going_first": {
                "win": starter.value(), "win_interval": interval(starter),
                "advantage": advantage, "advantage_interval": [low, high],
            },
            "seconds": spread(fairness.seconds()),
            "turns": spread(fairness.turns()),
            "within": {
                "seconds": self.within_seconds,
                "done": done.value(), "done_interval": interval(done),
            },
        })
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let fairness = &self.fairness;
        let decks = counted(fairness.games(), "shuffled deck");
        writeln!(out, "{decks}, seed {}, with 95% intervals\n", self.seed)?;

        let row = |&team: &TeamId| {
            let odds = [Fairness::wins, Fairness::wins_alone, Fairness::wins_shared];
            let mut row = vec![(team.index() + 1).to_string()];
            row.extend(odds.map(|odds| with_interval(odds(fairness, team))));
            row
        };
        let header = vec!["team", "most cards", "alone", "shared"];
        write_table(out, header, self.teams.iter().map(row))?;

        if self.teams.len() > 1 {
            let [advantage, low, high] = self.advantage().map(|chance| chance * 1000.0);
            // Adding zero turns -0.0 into 0.0.
            let [advantage, low, high] =
                [advantage.round(), low.floor(), high.ceil()].map(|tenths| tenths / 10.0 + 0.0);
            writeln!(
                out,
                "Going first is worth {advantage:+.1} points ({low:+.1} to {high:+.1}): a team drawn \
                 by lot to start\nwins {} of games, where an even share is {:.1}%.\n",
                fairness.starter_wins(),
                self.even_share() * 100.0
            )?;
        }

        let row = |label: &str, spread: &Spread, show: fn(u64) -> String| {
            let cell = |(_, _, share)| spread.quantile(share).map(show).unwrap_or_default();
            let mut row = vec![label.to_owned()];
            row.extend(QUANTILES.map(cell));
            row
        };
        let mut header = vec!["length"];
        header.extend(QUANTILES.map(|(label, _, _)| label));
        let time = row("time", fairness.seconds(), clock);
        let turns = row("turns", fairness.turns(), |turns| turns.to_string());
        write_table(out, header, [time, turns])?;

        let limit = counted(self.within_seconds / 60, "minute");
        let done = with_interval(fairness.seconds().at_most(self.within_seconds));
        writeln!(out, "Done within {limit} on the timers: {done}")
    }
}

fn interval(estimate: Estimate) -> [f64; 2] {
    [estimate.interval().low(), estimate.interval().high()]
}

/// The ends are rounded outward, so the printed interval holds the true one.
fn with_interval(estimate: Estimate) -> String {
    let [low, high] = interval(estimate).map(|end| end * 1000.0);
    format!(
        "{estimate} ({:.1}-{:.1})",
        low.floor() / 10.0,
        high.ceil() / 10.0
    )
}

fn write_table(
    out: &mut dyn Write,
    header: Vec<&str>,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> io::Result<()> {
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header(header)
        .add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 3));
        if index > 0 {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    writeln!(out, "{}\n", table.trim_fmt())
}
