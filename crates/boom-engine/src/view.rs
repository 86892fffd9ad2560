//! What one player may see.

use serde::{Deserialize, Serialize};

use crate::{Game, Phase, Player, PlayerId, Team, TeamId, Ticket};

/// A game as one player may see it. It holds nothing of the deck but its size, and the card on
/// show only if that player is explaining it, so it is safe to send whole.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct View {
    phase: Phase,
    round: u32,
    turn: u64,
    team: Option<TeamId>,
    explainer: Option<PlayerId>,
    time_left_ms: u64,
    cards_left: usize,
    skips_left: Option<u32>,
    scores: Vec<i64>,
    word: Option<String>,
    ticket: Option<Ticket>,
    round_name: Option<String>,
    #[serde(default)]
    teams: Vec<TeamView>,
}

/// A team as everybody may see it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TeamView {
    name: String,
    players: Vec<Player>,
    round_scores: Vec<Option<i64>>,
}

impl TeamView {
    fn of(team: &Team) -> Self {
        Self {
            name: team.name().to_owned(),
            players: team.players().to_vec(),
            round_scores: team.round_scores(),
        }
    }

    /// The team's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The players' ids and names, in the order in which they explain.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The points of each round so far, as [`Team::round_scores`] gives them.
    pub fn round_scores(&self) -> &[Option<i64>] {
        &self.round_scores
    }
}

impl Game {
    /// What `player` may see. An id that is not seated gets what an onlooker may.
    pub fn view(&self, player: PlayerId) -> View {
        let explainer = self.explainer().map(Player::id);
        let ticket = self.ticket().filter(|_| explainer == Some(player));
        let word = ticket.and_then(|ticket| self.deck().get(ticket.card()));
        View {
            phase: self.phase(),
            round: self.round(),
            turn: self.turn(),
            team: self.team().map(Team::id),
            explainer,
            time_left_ms: self.team().map_or(0, Team::time_left_ms),
            cards_left: self.remaining().len(),
            skips_left: self.skips_left(),
            scores: self.teams().iter().map(Team::score).collect(),
            word: word.map(str::to_owned),
            ticket,
            round_name: self.rules().round_name(self.round()).map(str::to_owned),
            teams: self.teams().iter().map(TeamView::of).collect(),
        }
    }
}

impl View {
    /// Where the game stands.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The round, from 1.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// The round's name, if it has one.
    pub fn round_name(&self) -> Option<&str> {
        self.round_name.as_deref()
    }

    /// The teams, in the order of their ids.
    pub fn teams(&self) -> &[TeamView] {
        &self.teams
    }

    /// How many turns have been started.
    pub fn turn(&self) -> u64 {
        self.turn
    }

    /// The team whose turn is in progress or comes next. `None` once the game is over.
    pub fn team(&self) -> Option<TeamId> {
        self.team
    }

    /// The player who explains in that turn.
    pub fn explainer(&self) -> Option<PlayerId> {
        self.explainer
    }

    /// What is on that team's timer, or 0 once the game is over.
    pub fn time_left_ms(&self) -> u64 {
        self.time_left_ms
    }

    /// The cards not yet won in this round, the one on show included.
    pub fn cards_left(&self) -> usize {
        self.cards_left
    }

    /// The skips left to that turn. `None` if there is no limit.
    pub fn skips_left(&self) -> Option<u32> {
        self.skips_left
    }

    /// The teams' scores, in the order of their ids.
    pub fn scores(&self) -> &[i64] {
        &self.scores
    }

    /// The text of the card on show, for the explainer while the timer runs.
    pub fn word(&self) -> Option<&str> {
        self.word.as_deref()
    }

    /// The ticket with which to guess or skip that card.
    pub fn ticket(&self) -> Option<Ticket> {
        self.ticket
    }
}
