//! Reads the input of Firestone's simulator, `BgsBattleInfo`, which deck trackers already build.

mod mapping;
mod minion;
mod node;
mod player;

use serde_json::Value;
use tavern_engine::sim_core::text::{ParseError, printable};
use tavern_engine::{Board, Matchup, Side};

pub(crate) use self::mapping::Mapping;
use self::node::{Node, Read};
use crate::support::Findings;
use crate::{LiveSet, Unsupported};

const MAX_BYTES: usize = 4 << 20;

/// A battle that was read from a tracker's input.
#[derive(Clone, Debug)]
pub struct Combat {
    matchup: Matchup,
    unsupported: Vec<Unsupported>,
    label: Option<String>,
}

impl Combat {
    /// The two sides, with the tracker's own player first.
    pub fn matchup(&self) -> &Matchup {
        &self.matchup
    }

    /// What is played as a blank. It is empty unless the input was read leniently.
    pub fn unsupported(&self) -> &[Unsupported] {
        &self.unsupported
    }

    /// The `name` of an input that came wrapped, as `{"name": ..., "input": ...}`.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }
}

/// An input that cannot be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// A fault at a line and column. In Firestone's format: it is not JSON, or is over 4 MiB.
    #[error(transparent)]
    Syntax(#[from] ParseError),
    /// A value is missing, of the wrong type, or out of range.
    #[error("{}: {}", if path.is_empty() { "the input" } else { path }, printable(message))]
    #[non_exhaustive]
    Shape {
        /// Where it is, such as `playerBoard.board[2].health`.
        path: String,
        /// What was expected and what was found.
        message: String,
    },
    /// It has entities that the set does not know or does not model. All of them are listed.
    #[error("cannot play {}", Vec::from_iter(.0.iter().map(Unsupported::to_string)).join(", "))]
    Unsupported(Vec<Unsupported>),
}

impl LiveSet {
    /// Reads one battle in Firestone's JSON. Extra keys are ignored, and `null` is the same as a
    /// missing key.
    ///
    /// # Errors
    ///
    /// If it is not such JSON, or if anything in the battle, or anything that it could summon, is
    /// unknown or not modelled.
    pub fn read_firestone(&self, json: &str) -> Result<Combat, ReadError> {
        let combat = self.read_firestone_leniently(json)?;
        if combat.unsupported.is_empty() {
            Ok(combat)
        } else {
            Err(ReadError::Unsupported(combat.unsupported))
        }
    }

    /// As [`read_firestone`](Self::read_firestone), but what the set cannot play becomes a blank
    /// with the input's stats and keywords, and is listed in [`Combat::unsupported`].
    ///
    /// # Errors
    ///
    /// If it is not Firestone's JSON.
    pub fn read_firestone_leniently(&self, json: &str) -> Result<Combat, ReadError> {
        let document = parse(json)?;
        let root = Node::root(&document).object()?;
        let (input, label) = match root.get("input") {
            input if input.value().is_object() => (input, root.get("name").value().as_str()),
            _ => (root, None),
        };
        let mut reader = Reader {
            set: self,
            findings: Findings::default(),
        };
        let matchup = reader.matchup(&input)?;
        self.find_summons(&matchup, &mut reader.findings);
        Ok(Combat {
            matchup,
            unsupported: reader.findings.finish(),
            label: label.map(str::to_owned),
        })
    }
}

fn parse(json: &str) -> Result<Value, ParseError> {
    if json.len() > MAX_BYTES {
        let message = format!(
            "expected an input of at most 4 MiB, found {} bytes",
            json.len()
        );
        return Err(ParseError::new(json, 0..0, message));
    }
    let json = json.trim_start_matches('\u{feff}');
    serde_json::from_str(json).map_err(|error| {
        let lines_before = json
            .split_inclusive('\n')
            .take(error.line().saturating_sub(1));
        let at = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let place = format!(" at line {} column {}", error.line(), error.column());
        let message = format!("not valid JSON: {error}");
        ParseError::new(json, at..at + 1, message.trim_end_matches(&place))
    })
}

struct Reader<'s> {
    set: &'s LiveSet,
    findings: Findings,
}

/// What holds for every board of a battle.
struct Game<'a> {
    turn: Node<'a>,
    tribes: Vec<&'a str>,
    damage_cap: Option<u32>,
}

/// The keys of each side's board, and of its teammate's.
const SIDES: [[&str; 2]; 2] = [
    ["playerBoard", "playerTeammateBoard"],
    ["opponentBoard", "opponentTeammateBoard"],
];

impl<'s> Reader<'s> {
    fn matchup(&mut self, input: &Node<'s>) -> Read<Matchup> {
        let game = self.game(input)?;
        let [first, second] = SIDES.map(|[own, teammate]| -> Read<Board> {
            let board = self.board(input.get(own), &game)?;
            Ok(match input.get(teammate) {
                teammate if teammate.is_null() => board,
                teammate => board.with_teammate(self.board(teammate, &game)?),
            })
        });
        Matchup::from_screen(self.set.cards(), &first?, &second?).map_err(|error| {
            let [own, _] = SIDES[usize::from(error.side() == Side::Second)];
            input.get(own).error(error)
        })
    }

    fn game(&mut self, input: &Node<'s>) -> Read<Game<'s>> {
        let state = input.get("gameState").object_or_null()?;
        let options = input.get("options").object_or_null()?;
        let lobby = &self.set.data.lobby;

        for anomaly in state.get("anomalies").items()? {
            if let Some(id) = anomaly.id()? {
                self.check(&id);
            }
        }
        let mut tribes = Vec::new();
        for tribe in state
            .get("validTribes")
            .or(options.get("validTribes"))
            .items()?
        {
            let number = tribe.integer()?.unwrap_or(0);
            match lobby.tribe(number) {
                Some(name) => tribes.push(name),
                None => self
                    .findings
                    .add(self.set.blank(&format!("tribe {number}"))),
            }
        }

        let turn = state.get("currentTurn");
        let duos = SIDES
            .iter()
            .any(|[_, teammate]| !input.get(teammate).is_null());
        let damage_cap = match state.get("numberOfPlayersAlive").positive()? {
            Some(alive) if options.get("applyDamageCap").flag()? => {
                lobby.damage_cap(turn.positive()?.unwrap_or(1), alive, duos)
            }
            _ => None,
        };
        Ok(Game {
            turn,
            tribes,
            damage_cap,
        })
    }

    /// Notes `id` if the set cannot play it.
    fn check(&mut self, id: &str) {
        if let Some(found) = self.set.fault(id) {
            self.findings.add(found);
        }
    }
}
