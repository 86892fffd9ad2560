//! The contest as a game of chance: the deck is shuffled.

use std::sync::Arc;

use sim_core::{RandomSource, Simulation, Solvable, Step};

use crate::deck::fill_place;
use crate::{CardId, Contest, Game, Team, TeamId};

/// A [`Contest`] on a shuffled deck, as a [`Simulation`].
///
/// A trial shuffles the deck and plays it in seat order. To tell the worth of going first from the
/// skill of the first team, it also plays that deck with a team drawn by lot to start.
///
/// Each order of the deck is a state of its own, so solve it exactly only for a few cards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shuffled(pub(super) Contest);

/// The state of a [`Shuffled`] trial: a deck that is being shuffled, a card a step.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ShuffleState {
    order: Vec<CardId>,
    placed: usize,
}

/// The working memory of [`Shuffled`] trials, which spares building a game for each.
#[derive(Debug, Default)]
pub struct ShuffleScratch {
    game: Option<(Contest, Game)>,
    spent: Vec<u32>,
}

/// How a [`Shuffled`] trial ended.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Outcome {
    winners: Vec<TeamId>,
    turns: u64,
    seconds: u64,
    starter_won: bool,
}

impl Outcome {
    /// The teams with the most cards.
    pub fn winners(&self) -> &[TeamId] {
        &self.winners
    }

    /// How many turns were played.
    pub fn turns(&self) -> u64 {
        self.turns
    }

    /// How long the timers ran.
    pub fn seconds(&self) -> u64 {
        self.seconds
    }

    /// Whether the team drawn by lot to start won its game, with a tie also settled by lot.
    pub fn starter_won(&self) -> bool {
        self.starter_won
    }
}

impl ShuffleScratch {
    fn play(&mut self, contest: &Contest, order: &[CardId], first: usize) -> &Game {
        self.game
            .take_if(|(held, _)| !Arc::ptr_eq(&held.0, &contest.0));
        let fresh = || (contest.clone(), contest.start().clone());
        let (_, game) = self.game.get_or_insert_with(fresh);
        game.restart(order, first);
        contest.0.play(game, &mut self.spent, &mut ());
        game
    }
}

impl Shuffled {
    fn play_out(
        &self,
        order: &[CardId],
        scratch: &mut ShuffleScratch,
        chance: &mut impl RandomSource,
    ) -> Outcome {
        let mut game = scratch.play(&self.0, order, 0);
        let winners = game.leaders().map(Team::id).collect();
        let (turns, seconds) = (game.turn(), game.elapsed_ms() / 1000);

        let starter = chance.choose(game.teams().len() as u32) as usize;
        if starter != 0 {
            game = scratch.play(&self.0, order, starter);
        }
        let starter_won = game.leaders().any(|team| team.id().index() == starter)
            && chance.choose(game.leaders().count() as u32) == 0;
        Outcome {
            winners,
            turns,
            seconds,
            starter_won,
        }
    }
}

impl Simulation for Shuffled {
    type State = ShuffleState;
    type Scratch = ShuffleScratch;
    type Outcome = Outcome;

    fn start(&self) -> ShuffleState {
        ShuffleState {
            order: self.0.start().deck().ids().collect(),
            placed: 0,
        }
    }

    fn restart(&self, state: &mut ShuffleState) {
        state.order.clear();
        state.order.extend(self.0.start().deck().ids());
        state.placed = 0;
    }

    fn step(
        &self,
        state: &mut ShuffleState,
        scratch: &mut ShuffleScratch,
        chance: &mut impl RandomSource,
    ) -> Step<Outcome> {
        if state.placed == state.order.len() {
            return Step::Finished(self.play_out(&state.order, scratch, chance));
        }
        fill_place(&mut state.order, state.placed, chance);
        state.placed += 1;
        Step::Continue
    }

    fn step_limit(&self) -> u32 {
        self.0.start().deck().len() as u32 + 1
    }
}

impl Solvable for Shuffled {
    fn pack(&self, state: &ShuffleState, key: &mut Vec<u8>) {
        let cards = state.order.iter().map(|card| card.index());
        for number in [state.placed].into_iter().chain(cards) {
            key.extend((number as u32).to_le_bytes());
        }
    }

    fn unpack(&self, key: &[u8], state: &mut ShuffleState) {
        let mut numbers = key.as_chunks().0.iter().copied().map(u32::from_le_bytes);
        state.placed = numbers.next().unwrap_or(0) as usize;
        state.order.clear();
        state.order.extend(numbers.map(CardId::new));
    }
}
