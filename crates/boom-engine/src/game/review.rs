//! Correcting the last turn: crediting a card, or taking one back.

use serde::{Deserialize, Serialize};
use sim_core::Observer;

use crate::{CardId, CommandError, Event, Game, Phase, Team, TeamId, Ticket};

/// The cards of the turn in progress or, between turns, of the last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a turn's cards")]
pub(crate) struct TurnRecord {
    pub(crate) team: TeamId,
    pub(crate) round: u32,
    /// Each card that was guessed, and then any that was on show at the end, with whether it counts.
    pub(crate) cards: Vec<(CardId, bool)>,
}

impl TurnRecord {
    pub(super) fn before_first_turn() -> Self {
        Self {
            team: TeamId::new(0),
            round: 1,
            cards: Vec::new(),
        }
    }

    #[inline]
    pub(crate) fn begin(&mut self, team: TeamId, round: u32) {
        (self.team, self.round) = (team, round);
        self.cards.clear();
    }
}

/// The turn that has just ended, which the table can correct until the next one starts.
///
/// ```
/// use boom_engine::{Command, Deck, Game, Lineup, Rules};
///
/// let teams = [Lineup::new("Red", ["Ann", "Bo"]), Lineup::new("Blue", ["Cy"])];
/// let mut game = Game::new(Deck::english(), teams, Rules::new())?;
/// game.apply(Command::StartTurn, &mut ())?;
/// game.apply(Command::Tick(60_000), &mut ())?; // Bo shouts the word as the buzzer goes
///
/// let review = game.review().expect("a turn has ended");
/// let (ticket, counts) = review.cards().last().expect("a card was on show");
/// assert!(!counts);
/// game.apply(Command::Credit(ticket), &mut ())?;
/// assert_eq!(game.teams()[0].score(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Review<'a> {
    game: &'a Game,
}

impl<'a> Review<'a> {
    /// The team whose turn it was.
    pub fn team(self) -> &'a Team {
        &self.game.teams[self.game.last_turn.team.index()]
    }

    /// The cards that were guessed, in order, and then any that was on show as the turn ended. Each
    /// comes with whether it counts for the team now. One that does not may be back in the deck, so
    /// show it only to the player who explained it.
    pub fn cards(self) -> impl ExactSizeIterator<Item = (Ticket, bool)> + 'a {
        let cards = self.game.last_turn.cards.iter();
        cards.map(move |&(card, counts)| (Ticket::new(self.game.turn, card), counts))
    }
}

impl Game {
    /// The last turn, between turns and once the game is over. `None` if it has no card to correct.
    pub fn review(&self) -> Option<Review<'_>> {
        let open = !self.is_in_turn() && !self.last_turn.cards.is_empty();
        open.then_some(Review { game: self })
    }

    /// Whether the last turn's round goes on, so that its cards can still move.
    pub(crate) fn is_reviewed_round_open(&self) -> bool {
        self.last_turn.round == self.round && self.phase != Phase::Over
    }

    pub(super) fn credit(
        &mut self,
        ticket: Ticket,
        observer: &mut impl Observer<Event>,
    ) -> Result<(), CommandError> {
        let (team, card) = (self.mark(ticket, true)?, ticket.card());
        observer.observe(Event::Credited { team, card });
        if !self.is_reviewed_round_open() {
            self.correct_ended_round(team, 1);
            return Ok(());
        }
        self.pile.retain(|&other| other != card);
        self.teams[team.index()].won.push(card);
        if self.pile.is_empty() {
            self.end_round(observer);
        }
        Ok(())
    }

    pub(super) fn take_back(
        &mut self,
        ticket: Ticket,
        observer: &mut impl Observer<Event>,
    ) -> Result<(), CommandError> {
        let (team, card) = (self.mark(ticket, false)?, ticket.card());
        observer.observe(Event::TakenBack { team, card });
        if self.is_reviewed_round_open() {
            self.teams[team.index()].won.retain(|&other| other != card);
            self.pile.push_back(card);
        } else {
            self.correct_ended_round(team, -1);
        }
        Ok(())
    }

    /// Records whether a card of the last turn counts, and returns that turn's team.
    fn mark(&mut self, ticket: Ticket, counts: bool) -> Result<TeamId, CommandError> {
        if self.is_in_turn() {
            return Err(CommandError::WrongPhase(self.phase));
        }
        let mut cards = self.last_turn.cards.iter_mut();
        let entry = cards.find(|entry| **entry == (ticket.card(), !counts));
        let entry = entry.filter(|_| ticket.turn() == self.turn);
        entry.ok_or(CommandError::NothingToCorrect)?.1 = counts;
        Ok(self.last_turn.team)
    }

    /// A round that has ended is not opened again, so only the point moves.
    fn correct_ended_round(&mut self, team: TeamId, points: i32) {
        let team = &mut self.teams[team.index()];
        let before = team.score();
        team.penalty = team.penalty.saturating_add_signed(-points);
        if self.last_turn.round < self.round {
            let change = team.score() - before;
            team.rounds.correct_last_ended(change);
        }
    }
}
