//! The state machine: what it holds, and what can be asked of it.

mod review;
mod roster;
mod timer;
mod turn;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use sim_core::{EventQueue, Observer, Seat, SeatOrder, Seeded, TimedQueue, TurnScheduler};

use crate::deck::shuffle;
use crate::error::within;
use crate::limits::{MAX_PLAYERS, MAX_TEAMS};
use crate::scores::RoundScores;
use crate::{
    CardId, Command, CommandError, Deck, Event, Lineup, Player, Rules, SetupError, Team, TeamId,
    Ticket,
};
pub use review::Review;
pub(crate) use review::TurnRecord;
use timer::Alarm;

/// Where a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// Between turns, or before the first.
    Waiting,
    /// A team's timer is running, and a card is on show.
    Running,
    /// In a turn, with the timer stopped.
    Paused,
    /// Every round has been played.
    Over,
}

/// A game of Boom: the deck, the seat order, and a timer for each team.
///
/// It changes only through [`apply`](Self::apply). It reads no clock and draws no hidden chance,
/// so the same commands always give the same game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    deck: Deck,
    rules: Rules,
    pub(crate) teams: Vec<Team>,
    pub(crate) seats: SeatOrder,
    /// The cards not yet won in this round. In a turn, the front one is on show.
    pub(crate) pile: VecDeque<CardId>,
    /// The alarms of the timer in use, set against `elapsed_ms`, which a pause stops too.
    alarms: TimedQueue<Alarm>,
    pub(crate) phase: Phase,
    pub(crate) elapsed_ms: u64,
    pub(crate) round: u32,
    pub(crate) turn: u64,
    /// The skips made in the turn in progress.
    pub(crate) skips: u32,
    pub(crate) next_player_id: u32,
    pub(crate) last_turn: TurnRecord,
}

impl Game {
    /// A game before its first turn. Teams play in the order given.
    ///
    /// # Errors
    ///
    /// If there is no team or no player, a name is blank, a team's turns would have no time,
    /// there are no rounds, or something is past the [`limits`](crate::limits).
    pub fn new(
        deck: Deck,
        teams: impl IntoIterator<Item = Lineup>,
        rules: Rules,
    ) -> Result<Self, SetupError> {
        rules.check()?;
        let lineups: Vec<_> = teams.into_iter().collect();
        within("the number of teams", lineups.len(), 1..=MAX_TEAMS as u64)?;
        let players: usize = lineups.iter().map(Lineup::size).sum();
        within("the number of players", players, 1..=MAX_PLAYERS as u64)?;
        let Some(seats) = SeatOrder::new(lineups.iter().map(Lineup::size)) else {
            unreachable!("there is a player");
        };

        let mut game = Self {
            deck,
            rules,
            teams: Vec::with_capacity(lineups.len()),
            seats,
            pile: VecDeque::new(),
            alarms: TimedQueue::new(),
            phase: Phase::Waiting,
            elapsed_ms: 0,
            round: 1,
            turn: 0,
            skips: 0,
            next_player_id: 0,
            last_turn: TurnRecord::before_first_turn(),
        };
        for (lineup, id) in lineups.into_iter().zip(0..) {
            let team = lineup.seat(TeamId::new(id), game.next_player_id, &game.rules)?;
            game.next_player_id += team.players.len() as u32;
            game.teams.push(team);
        }
        game.deal();
        Ok(game)
    }

    /// Carries out a command, and tells `observer` what happens. Pass `&mut ()` to hear nothing.
    ///
    /// # Errors
    ///
    /// If the command is not legal now. Nothing has then changed.
    // Inlined so that a driver's command, known where it is written, costs no dispatch.
    #[inline(always)]
    pub fn apply(
        &mut self,
        command: Command,
        observer: &mut impl Observer<Event>,
    ) -> Result<(), CommandError> {
        match command {
            Command::StartTurn => self.start_turn(observer),
            Command::Tick(ms) => {
                self.tick(ms, observer);
                Ok(())
            }
            Command::Guess(ticket) => self.guess(ticket, 0, observer),
            Command::GuessAfter(ticket, ms) => self.guess(ticket, ms, observer),
            Command::Skip(ticket) => self.skip(ticket, observer),
            Command::Pause => self.pause(observer),
            Command::Resume => self.resume(observer),
            Command::EndTurn => self.end_turn_early(observer),
            Command::Join(team, name) => self.join(team, name, observer),
            Command::Leave(player) => self.leave(player, observer),
            Command::Credit(ticket) => self.credit(ticket, observer),
            Command::TakeBack(ticket) => self.take_back(ticket, observer),
        }
    }

    /// Every card of the game, won or not.
    pub fn deck(&self) -> &Deck {
        &self.deck
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The teams, in the order of their ids.
    pub fn teams(&self) -> &[Team] {
        &self.teams
    }

    /// Where the game stands.
    #[inline]
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The round, from 1.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// How many turns have been started, which is the number of the one in progress.
    pub fn turn(&self) -> u64 {
        self.turn
    }

    /// How long the timers have run in all. Pauses and the costs of skips do not count.
    pub fn elapsed_ms(&self) -> u64 {
        self.elapsed_ms
    }

    /// The team whose turn is in progress or comes next. `None` once the game is over.
    #[inline]
    pub fn team(&self) -> Option<&Team> {
        (self.phase != Phase::Over).then(|| self.active())
    }

    /// The player who explains in that turn.
    #[inline]
    pub fn explainer(&self) -> Option<&Player> {
        self.team()?.players.get(self.seats.current().player())
    }

    /// The ticket of the card on show, while a turn is running.
    #[inline]
    pub fn ticket(&self) -> Option<Ticket> {
        let card = self.pile.front().filter(|_| self.phase == Phase::Running)?;
        Some(Ticket::new(self.turn, *card))
    }

    /// The cards not yet won in this round, top first. In a turn, the first is the one on show.
    pub fn remaining(&self) -> impl ExactSizeIterator<Item = CardId> {
        self.pile.iter().copied()
    }

    /// The skips left to the turn in progress, or to the next. `None` if there is no limit.
    pub fn skips_left(&self) -> Option<u32> {
        Some(self.rules.skip_limit()? - self.skips)
    }

    /// The teams with the highest score. Once the game is over they are its winners: a tie is
    /// shared, never broken.
    pub fn leaders(&self) -> impl Iterator<Item = &Team> {
        let best = self.teams.iter().map(Team::score).max();
        let leads = move |team: &&Team| Some(team.score()) == best;
        self.teams.iter().filter(leads)
    }

    /// Begins again on the same memory, with the cards in this order and `first` to start. Every
    /// team must have a player.
    pub(crate) fn restart(&mut self, order: &[CardId], first: usize) {
        for team in &mut self.teams {
            team.won.clear();
            team.rounds = RoundScores::new();
            (team.won_earlier, team.penalty, team.timer_ms) = (0, 0, team.turn_ms());
        }
        for team in (0..self.teams.len()).chain([first]) {
            let seated = self.seats.pass_to(Seat::new(team, 0));
            debug_assert!(seated);
        }
        self.alarms.clear();
        self.last_turn.begin(TeamId::new(0), 1);
        (self.elapsed_ms, self.round, self.turn, self.skips) = (0, 1, 0, 0);
        self.pile.clear();
        self.pile.extend(order);
        self.open_round();
    }

    /// Fills the empty pile for a round.
    fn deal(&mut self) {
        self.pile.extend(self.deck.ids());
        if let Some(seed) = self.rules.shuffle() {
            let mut chance = Seeded::new(seed, self.round.into());
            shuffle(self.pile.make_contiguous(), &mut chance);
        }
        self.open_round();
    }

    fn open_round(&mut self) {
        self.phase = Phase::Waiting;
        if self.pile.is_empty() {
            (self.phase, self.round) = (Phase::Over, self.rules.rounds());
            for team in &mut self.teams {
                (1..self.round).for_each(|_| team.rounds.end_round(0));
            }
        }
    }

    pub(crate) fn is_in_turn(&self) -> bool {
        matches!(self.phase, Phase::Running | Phase::Paused)
    }

    #[inline]
    fn require(&self, phase: Phase) -> Result<(), CommandError> {
        if self.phase == phase {
            Ok(())
        } else {
            Err(CommandError::WrongPhase(self.phase))
        }
    }

    #[inline]
    pub(crate) fn active(&self) -> &Team {
        &self.teams[self.seats.current().team()]
    }

    #[inline]
    pub(crate) fn active_mut(&mut self) -> &mut Team {
        &mut self.teams[self.seats.current().team()]
    }
}
