//! The keys of a save. Files of each version exist, so a key's meaning never changes.
//!
//! Version 2 added `last_turn`, each team's `round_scores`, the rules' `round_names`, and the
//! commands of a review.

use serde::{Deserialize, Serialize};
use sim_core::{Seat, TurnScheduler};

use crate::game::TurnRecord;
use crate::undo::DEFAULT_LIMIT;
use crate::{CardId, Command, Game, Phase, PlayerId, Rules, Team};

pub(super) const FORMAT: &str = "boom-save";
pub(super) const VERSION: u64 = 2;

/// What every version begins with.
#[derive(Deserialize)]
#[serde(expecting = "a saved game")]
pub(super) struct Header {
    pub(super) format: String,
    pub(super) version: u64,
}

/// A position, and the commands that lead from it to the present one.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a saved game")]
pub(super) struct Save {
    format: String,
    pub(super) version: u64,
    pub(super) rules: Rules,
    pub(super) cards: Vec<Box<str>>,
    pub(super) teams: Vec<SavedTeam>,
    pub(super) next_player_id: u32,
    pub(super) remaining: Vec<CardId>,
    pub(super) phase: Phase,
    pub(super) round: u32,
    pub(super) turn: u64,
    pub(super) team: usize,
    pub(super) time_left_ms: u64,
    pub(super) skips: u32,
    pub(super) elapsed_ms: u64,
    pub(super) last_turn: Option<TurnRecord>,
    pub(super) undo_limit: usize,
    pub(super) history: Vec<Command>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a team")]
pub(super) struct SavedTeam {
    pub(super) name: String,
    pub(super) handicap_ms: i64,
    pub(super) players: Vec<SavedPlayer>,
    /// The place in `players` of the one who explains next.
    pub(super) explainer: usize,
    pub(super) won: Vec<CardId>,
    pub(super) won_earlier: u32,
    pub(super) penalty: u32,
    pub(super) round_scores: Option<Vec<Option<i64>>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a player")]
pub(super) struct SavedPlayer {
    pub(super) id: PlayerId,
    pub(super) name: String,
}

impl Save {
    pub(super) fn of(game: &Game) -> Self {
        let teams = game.teams().iter();
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            rules: game.rules().clone(),
            cards: game.deck().iter().map(Box::from).collect(),
            teams: teams.map(|team| SavedTeam::of(team, game)).collect(),
            next_player_id: game.next_player_id,
            remaining: game.remaining().collect(),
            phase: game.phase(),
            round: game.round(),
            turn: game.turn(),
            team: game.seats.current().team(),
            time_left_ms: game.active().time_left_ms(),
            skips: game.skips,
            elapsed_ms: game.elapsed_ms(),
            last_turn: Some(game.last_turn.clone()),
            undo_limit: DEFAULT_LIMIT,
            history: Vec::new(),
        }
    }

    pub(super) fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a save is plain data") + "\n"
    }
}

impl SavedTeam {
    fn of(team: &Team, game: &Game) -> Self {
        let players = team.players().iter().map(|player| SavedPlayer {
            id: player.id(),
            name: player.name().to_owned(),
        });
        let explainer = game.seats.next_of(team.id().index());
        Self {
            name: team.name().to_owned(),
            handicap_ms: team.turn_ms() as i64 - game.rules().turn_ms() as i64,
            players: players.collect(),
            explainer: explainer.map_or(0, Seat::player),
            won: team.won().to_vec(),
            won_earlier: team.won_earlier,
            penalty: team.penalty,
            round_scores: Some(team.round_scores()),
        }
    }
}
