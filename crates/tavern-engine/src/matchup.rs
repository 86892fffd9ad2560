//! Two boards, checked and ready to fight.

use std::fmt;

use sim_core::{BySide, RandomSource, Side, Simulation, Solvable, Step};

use crate::battle::{Fight, Scratch, State};
use crate::{Battle, Board, CardSet, MAX_MINIONS, Outcome};

pub(crate) const MAX_LEVEL: u32 = 1000;

/// Two boards and their card set: the constant part of any number of battles.
///
/// It is a [`Simulation`], so all of [`sim_core`] works on it. Building one allocates nothing.
///
/// ```
/// use tavern_engine::sim_core::sample_range;
/// use tavern_engine::{BattleTally, Board, CardSet, Matchup, Verdict};
///
/// let cards = CardSet::classic();
/// let ours = Board::new([cards.minion("Kaboom Bot")?.with_stats(6, 6)]);
/// let theirs = Board::new([cards.minion("Harvest Golem")?]);
/// let matchup = Matchup::new(&cards, &ours, &theirs)?;
///
/// // A bot's inner loop: 100 battles on this thread.
/// let mut tally = BattleTally::default();
/// sample_range(&matchup, 0, 0..100, &mut tally);
/// assert_eq!(tally.count(Verdict::Win), 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Matchup {
    pub(crate) cards: CardSet,
    boards: BySide<Board>,
    pub(crate) start: State,
    pub(crate) steps_left: u32,
}

/// A board that cannot fight.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct BoardError {
    side: Side,
    position: Option<usize>,
    pub(crate) problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Problem {
    #[error("expected at most {MAX_MINIONS} minions, found {0}")]
    TooManyMinions(usize),
    #[error("expected a card of this card set, found one of another")]
    ForeignCard,
    #[error("expected a hero power of this card set, found one of another")]
    ForeignHeroPower,
    #[error("expected attack of at least 0, found {0}")]
    Attack(i32),
    #[error("expected health of at least 1, found {0}")]
    Health(i32),
    #[error("expected a level of at most {MAX_LEVEL}, found {0}")]
    Level(u32),
    #[error("expected hero health of at least 1, found 0")]
    HeroHealth,
}

impl BoardError {
    /// Whose board it is.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The place of the minion at fault, from 0, if one is.
    pub fn position(&self) -> Option<usize> {
        self.position
    }
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(BySide::new("first board", "second board")[self.side])?;
        if let Some(position) = self.position {
            write!(f, ", minion {}", position + 1)?;
        }
        write!(f, ": {}", self.problem)
    }
}

#[inline]
fn check(cards: &CardSet, side: Side, board: &Board) -> Result<(), BoardError> {
    let fail = |position, problem| {
        Err(BoardError {
            side,
            position,
            problem,
        })
    };
    if board.minions.len() > MAX_MINIONS {
        return fail(
            Some(MAX_MINIONS),
            Problem::TooManyMinions(board.minions.len()),
        );
    }
    for (position, minion) in board.minions.iter().enumerate() {
        let printed_dying = || cards.program().kind(minion.kind).unit.health == 0;
        if minion.set != cards.tag() {
            return fail(Some(position), Problem::ForeignCard);
        } else if minion.attack < 0 {
            return fail(Some(position), Problem::Attack(minion.attack));
        } else if minion.health <= 0 && !(minion.health == 0 && printed_dying()) {
            return fail(Some(position), Problem::Health(minion.health));
        }
    }
    match (board.hero_power, board.level, board.health) {
        (Some(power), _, _) if power.set != cards.tag() => fail(None, Problem::ForeignHeroPower),
        (_, Some(level), _) if level > MAX_LEVEL => fail(None, Problem::Level(level)),
        (_, _, Some(0)) => fail(None, Problem::HeroHealth),
        _ => Ok(()),
    }
}

impl Matchup {
    /// Sets `first` against `second`. Either may be empty.
    ///
    /// # Errors
    ///
    /// If a board has more than seven minions, a minion or hero has no health, or a card or hero
    /// power is from another set.
    pub fn new(cards: &CardSet, first: &Board, second: &Board) -> Result<Self, BoardError> {
        check(cards, Side::First, first)?;
        check(cards, Side::Second, second)?;
        Ok(Self {
            cards: cards.clone(),
            boards: BySide::new(first.clone(), second.clone()),
            start: State::new(cards.program(), BySide::new(first, second)),
            steps_left: cards.rules().step_limit,
        })
    }

    /// The card set.
    pub fn cards(&self) -> &CardSet {
        &self.cards
    }

    /// One side's board.
    pub fn board(&self, side: Side) -> &Board {
        &self.boards[side]
    }

    /// A battle that has not begun.
    pub fn battle(&self) -> Battle {
        Battle::new(self)
    }

    /// The damage that an outcome deals, or if negative takes: the winner's level, if known, and
    /// the tiers of its survivors.
    pub fn damage(&self, outcome: Outcome) -> i32 {
        let level = |side| self.board(side).level.unwrap_or(0) as i32;
        match outcome.score() {
            0 => 0,
            score @ 1.. => score + level(Side::First),
            score => score - level(Side::Second),
        }
    }
}

/// Equal if their boards are, and their card sets are the same set.
impl PartialEq for Matchup {
    fn eq(&self, other: &Self) -> bool {
        self.cards == other.cards && self.boards == other.boards
    }
}

impl Eq for Matchup {}

impl fmt::Debug for Matchup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Matchup")
            .field("cards", &self.cards)
            .field("boards", &self.boards)
            .finish_non_exhaustive()
    }
}

impl Simulation for Matchup {
    type State = State;
    type Scratch = Scratch;
    type Outcome = Outcome;

    fn start(&self) -> State {
        self.start.clone()
    }

    fn step(
        &self,
        state: &mut State,
        scratch: &mut Scratch,
        chance: &mut impl RandomSource,
    ) -> Step<Outcome> {
        Fight::new(&self.cards, state, scratch, chance, &mut ()).run(1)
    }

    fn step_limit(&self) -> u32 {
        self.steps_left
    }

    #[inline]
    fn restart(&self, state: &mut State) {
        state.restart(&self.start);
    }

    #[inline]
    fn play(
        &self,
        state: &mut State,
        scratch: &mut Scratch,
        chance: &mut impl RandomSource,
    ) -> Option<Outcome> {
        match Fight::new(&self.cards, state, scratch, chance, &mut ()).run(self.steps_left) {
            Step::Finished(outcome) => Some(outcome),
            Step::Continue | Step::Unfinished => None,
        }
    }
}

impl Solvable for Matchup {
    fn pack(&self, state: &State, key: &mut Vec<u8>) {
        state.pack(self.cards.program(), key);
    }

    fn unpack(&self, key: &[u8], state: &mut State) {
        state.unpack(self.cards.program(), self.cards.rules(), key);
    }
}
