//! The options of a new game.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use boom_engine::limits::{MAX_ROUNDS, MAX_TEXT_BYTES, MAX_TURN_MS};
use boom_engine::{Deck, Game, Lineup, ListFormat, ListReader, Rules, Warning};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use sim_cli::{Failure, Source};
use sim_core::text::quoted;

const BUILT_IN_CARDS: usize = 40;
const WARNING_MS: u64 = 5000;
const COMMAS: [char; 4] = [',', '，', '、', '،'];
const NEW_GAME: &str = "Options for a new game";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A word list, one card a line [default: the built-in English list]
    file: Option<PathBuf>,
    /// Where the game is saved. An unfinished game there is resumed
    #[arg(long, value_name = "FILE", default_value = "boom-save.json")]
    pub(super) save: PathBuf,
    /// Start a new game. An unfinished one is kept beside the save, under a numbered name
    #[arg(long)]
    pub(super) new: bool,

    /// How FILE is laid out [default: lines, with a warning if it looks otherwise]
    #[arg(long, requires = "file", ignore_case = true, help_heading = NEW_GAME)]
    #[arg(value_parser = list_format())]
    format: Option<ListFormat>,
    /// The column or key of FILE that holds the cards, by its name or number
    #[arg(long, requires = "format", help_heading = NEW_GAME)]
    column: Option<String>,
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
    /// How many times to play through the deck [default: 1, or one for each of --round-names]
    #[arg(long, value_name = "N", help_heading = NEW_GAME)]
    #[arg(value_parser = value_parser!(u32).range(1..=MAX_ROUNDS.into()))]
    rounds: Option<u32>,
    /// The rounds' names, with commas between [default: describe, one word, charades]
    #[arg(long, value_name = "NAMES", help_heading = NEW_GAME)]
    round_names: Option<String>,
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
    let players = players.split(COMMAS).map(str::trim);
    let players: Vec<_> = players.filter(|p| !p.is_empty()).map(Into::into).collect();
    if players.is_empty() {
        return Err("expected at least one player, as in \"Red: Ann, Bo\"");
    }
    Ok(TeamArg { name, players })
}

fn list_format() -> impl TypedValueParser<Value = ListFormat> {
    let formats = || ListFormat::ALL.iter().copied();
    PossibleValuesParser::new(formats().map(ListFormat::name)).try_map(move |name| {
        let format = formats().find(|format| format.name().eq_ignore_ascii_case(&name));
        format.ok_or("expected a list format")
    })
}

/// The first warning, and how many follow it, in a form for the game's screen.
fn summary(warnings: &[Warning]) -> Option<String> {
    let (first, others) = warnings.split_first()?;
    let hint = first.hint().map(|hint| format!(": {hint}"));
    let (line, message, hint) = (first.line(), first.message(), hint.unwrap_or_default());
    let more = match others.len() {
        0 => String::new(),
        count => format!(" Quit to see {count} more."),
    };
    Some(format!("Warning, line {line}: {message}{hint}.{more}"))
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

    /// Whether a new game takes the place of this unfinished one. A host who quits on a warning, and
    /// comes back with the flag that it names, must not be given the misread cards again.
    pub(super) fn starts_afresh(&self, saved: &Game) -> bool {
        self.new || (self.format.is_some() && saved.turn() == 0)
    }

    /// The game, and what its screen should say of the warnings, which are printed in full here.
    pub(super) fn new_game(&self) -> Result<(Game, Option<String>), Failure> {
        let names = self
            .round_names
            .iter()
            .flat_map(|names| names.split(COMMAS));
        let names = Vec::from_iter(names.map(str::trim));
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let mut rules = Rules::new()
            .with_turn_ms(self.seconds * 1000)
            .with_warning_ms(WARNING_MS)
            .with_rounds(self.rounds.unwrap_or(names.len().max(1) as u32))
            .with_round_names(names)
            .with_carry_over(!self.no_carry_over)
            .with_skip_cost_ms(u64::from(self.skip_seconds) * 1000)
            .with_skip_cost_points(self.skip_points)
            .with_shuffle(seed);
        if let Some(skips) = self.skips {
            rules = rules.with_skip_limit(skips);
        }
        let (list, warnings) = self.word_list()?;
        let game = Game::new(self.draw(&list, seed)?, self.lineups()?, rules);
        Ok((game.map_err(Failure::usage)?, summary(&warnings)))
    }

    fn word_list(&self) -> Result<(Deck, Vec<Warning>), Failure> {
        let Some(file) = &self.file else {
            return Ok((Deck::english(), Vec::new()));
        };
        let mut reader = ListReader::new();
        if let Some(format) = self.format {
            reader = reader.with_format(format);
        }
        if let Some(column) = &self.column {
            reader = reader.with_column(column);
        }
        let source = Source::read(Some(file), MAX_TEXT_BYTES)?;
        let (list, warnings) = source.parse(|text| reader.read(text))?;
        source.warn(&warnings);
        Ok((list, warnings))
    }

    fn draw(&self, list: &Deck, seed: u64) -> Result<Deck, Failure> {
        let usual = self.file.as_ref().map_or(BUILT_IN_CARDS, |_| list.len());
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
        let lineup = |(name, team): (&String, &TeamArg)| Lineup::new(name, &team.players);
        let mut lineups = Vec::from_iter(names.iter().zip(teams).map(lineup));

        let mut handicapped = BTreeSet::new();
        for (team, seconds) in &self.handicaps {
            let place = find_team(&lineups, team).ok_or_else(|| {
                let message = format!("expected a team for --handicap, found {}", quoted(team));
                Failure::usage(message)
                    .with_hint(format_args!("the teams are {}", names.join(", ")))
            })?;
            if !handicapped.insert(place) {
                let name = quoted(&names[place]);
                Failure::usage(format_args!("an earlier --handicap for {name} is replaced")).warn();
            }
            lineups[place] = (lineups[place].clone()).with_handicap_ms(i64::from(*seconds) * 1000);
        }
        Ok(lineups)
    }
}

/// A team's place, from its name or else from its number.
fn find_team(lineups: &[Lineup], wanted: &str) -> Option<usize> {
    let mut named = (0..lineups.len()).filter(|&place| lineups[place].is_named(wanted));
    let by_name = named.next();
    if named.next().is_some() {
        let name = quoted(wanted);
        Failure::usage(format_args!(
            "the handicap goes only to the first team called {name}"
        ))
        .with_hint("name a team by its number, as in --handicap 2=10")
        .warn();
    }
    by_name.or_else(|| (0..lineups.len()).find(|place| wanted.parse() == Ok(place + 1)))
}
