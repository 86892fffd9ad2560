//! The options of a new game.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use boom_engine::limits::{MAX_ROUNDS, MAX_TEXT_BYTES, MAX_TURN_MS};
use boom_engine::{Deck, Game, Lineup, Rules};
use clap::value_parser;
use sim_cli::{Failure, Source};
use sim_core::text::quoted;

const BUILT_IN_CARDS: usize = 40;
const WARNING_MS: u64 = 5000;
const NEW_GAME: &str = "Options for a new game";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A word list, one card a line [default: the built-in English list]
    file: Option<PathBuf>,
    /// Where the game is saved. An unfinished game there is resumed
    #[arg(long, value_name = "FILE", default_value = "boom-save.json")]
    pub(super) save: PathBuf,
    /// Start a new game in place of the saved one
    #[arg(long)]
    pub(super) new: bool,

    /// A team, as "Red: Ann, Bo" or "Ann, Bo". Give one for each [default: two teams of two]
    #[arg(long = "team", value_name = "TEAM", value_parser = team, help_heading = NEW_GAME)]
    teams: Vec<TeamArg>,
    /// The length of a turn
    #[arg(long, default_value_t = 60, help_heading = NEW_GAME)]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_TURN_MS / 1000))]
    seconds: u64,
    /// More time for a team's turns, or less: "Red=10", or by its number, "2=-5"
    #[arg(long = "handicap", value_name = "TEAM=SECONDS", help_heading = NEW_GAME)]
    #[arg(value_parser = handicap)]
    handicaps: Vec<(String, i32)>,
    /// How many times to play through the deck
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = NEW_GAME)]
    #[arg(value_parser = value_parser!(u32).range(1..=MAX_ROUNDS.into()))]
    rounds: u32,
    /// Drop the time that is left at the end of a round
    #[arg(long, help_heading = NEW_GAME)]
    no_carry_over: bool,
    /// Play with this many of the cards [default: all of FILE, or 40 of the built-in list]
    #[arg(long, value_name = "N", help_heading = NEW_GAME)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    cards: Option<u32>,
    /// The skips allowed in a turn [default: any number]
    #[arg(long, value_name = "N", help_heading = NEW_GAME)]
    skips: Option<u32>,
    /// The time that a skip costs
    #[arg(long, value_name = "SECONDS", default_value_t = 0, help_heading = NEW_GAME)]
    skip_seconds: u32,
    /// The points that a skip costs
    #[arg(long, value_name = "POINTS", default_value_t = 0, help_heading = NEW_GAME)]
    skip_points: u32,
    /// The seed of the shuffles [default: a new one each game]
    #[arg(long, value_name = "S", help_heading = NEW_GAME)]
    seed: Option<u64>,
}

#[derive(Clone, Debug)]
struct TeamArg {
    name: Option<String>,
    players: Vec<String>,
}

fn team(text: &str) -> Result<TeamArg, &'static str> {
    let (name, players) = match text.split_once([':', '：']) {
        Some((name, players)) => (Some(name.trim().to_owned()), players),
        None => (None, text),
    };
    let players = players.split([',', '，', '、', '،']).map(str::trim);
    let players: Vec<_> = players.filter(|p| !p.is_empty()).map(Into::into).collect();
    if players.is_empty() {
        return Err("expected at least one player, as in \"Red: Ann, Bo\"");
    }
    Ok(TeamArg { name, players })
}

fn handicap(text: &str) -> Result<(String, i32), &'static str> {
    let parts = text.rsplit_once('=');
    parts
        .and_then(|(team, seconds)| Some((team.trim().to_owned(), seconds.trim().parse().ok()?)))
        .ok_or("expected a team and whole seconds, as in Red=10 or 2=-5")
}

impl Args {
    pub(super) fn reads_stdin(&self) -> bool {
        self.file.as_deref() == Some(Path::new("-"))
    }

    pub(super) fn new_game(&self) -> Result<Game, Failure> {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let mut rules = Rules::new()
            .with_turn_ms(self.seconds * 1000)
            .with_warning_ms(WARNING_MS)
            .with_rounds(self.rounds)
            .with_carry_over(!self.no_carry_over)
            .with_skip_cost_ms(u64::from(self.skip_seconds) * 1000)
            .with_skip_cost_points(self.skip_points)
            .with_shuffle(seed);
        if let Some(skips) = self.skips {
            rules = rules.with_skip_limit(skips);
        }
        Game::new(self.deck(seed)?, self.lineups()?, rules).map_err(Failure::usage)
    }

    fn deck(&self, seed: u64) -> Result<Deck, Failure> {
        let (list, usual) = match &self.file {
            Some(file) => {
                let list = Source::read(Some(file), MAX_TEXT_BYTES)?.parse(Deck::parse)?;
                let all = list.len();
                (list, all)
            }
            None => (Deck::english(), BUILT_IN_CARDS),
        };
        let count = self.cards.map_or(usual, |cards| cards as usize);
        if count > list.len() {
            return Err(Failure::usage(format_args!(
                "expected --cards to be at most {}, the length of the list, found {count}",
                list.len()
            )));
        }
        Ok(list.draw(count, seed))
    }

    fn lineups(&self) -> Result<Vec<Lineup>, Failure> {
        let nameless = TeamArg {
            name: None,
            players: vec!["Player 1".to_owned(), "Player 2".to_owned()],
        };
        let teams = match self.teams.as_slice() {
            [] => &[nameless.clone(), nameless],
            teams => teams,
        };
        let name =
            |(team, number): (&TeamArg, u32)| team.name.clone().unwrap_or(format!("Team {number}"));
        let names: Vec<_> = teams.iter().zip(1..).map(name).collect();

        let mut handicaps = vec![0; teams.len()];
        for (team, seconds) in &self.handicaps {
            handicaps[find_team(&names, team)?] = i64::from(*seconds) * 1000;
        }
        let lineup = |((name, team), ms): ((String, &TeamArg), i64)| {
            Lineup::new(name, &team.players).with_handicap_ms(ms)
        };
        Ok(names
            .into_iter()
            .zip(teams)
            .zip(handicaps)
            .map(lineup)
            .collect())
    }
}

/// A team's place, from its name in any letter case or else from its number.
fn find_team(names: &[String], wanted: &str) -> Result<usize, Failure> {
    let lower = wanted.to_lowercase();
    let by_name = names.iter().position(|name| name.to_lowercase() == lower);
    let by_number = || (0..names.len()).find(|place| wanted.parse() == Ok(place + 1));
    by_name.or_else(by_number).ok_or_else(|| {
        let wanted = quoted(wanted);
        Failure::usage(format_args!(
            "expected a team for --handicap, found {wanted}"
        ))
        .with_hint(format_args!("the teams are {}", names.join(", ")))
    })
}
