//! Two boards, checked and ready to fight.

mod check;

use std::fmt;

use sim_core::{BySide, RandomSource, Seeded, Side, Simulation, Solvable, Step};

pub use self::check::BoardError;
pub(crate) use self::check::MAX_LEVEL;
use self::check::check;
use crate::battle::{Fight, Scratch, State};
use crate::cards::HeroPower;
use crate::{Battle, Board, CardSet, Outcome};

/// Two boards and their card set: the constant part of any number of battles.
///
/// It is a [`Simulation`], so all of [`sim_core`] works on it. Building one allocates nothing,
/// unless its cards can come to use counters, numbers or minions off the board.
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
    pub(crate) boards: BySide<Board>,
    pub(crate) start: State,
    pub(crate) steps_left: u32,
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

    /// As [`new`](Self::new), for boards whose stats and player counters are those on the screen,
    /// with auras included. The matchup's own boards leave them out.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn from_screen(cards: &CardSet, first: &Board, second: &Board) -> Result<Self, BoardError> {
        let shown = Self::new(cards, first, second)?;
        let boards = BySide::from_fn(|side| {
            let mut board = shown.without_auras(side)?;
            if let Some(teammate) = board.teammate.take() {
                let entered = BySide::from_fn(|own| {
                    if own == side {
                        &*teammate
                    } else {
                        shown.board(own)
                    }
                });
                let entered = Self::new(cards, entered[Side::First], entered[Side::Second])?;
                board = board.with_teammate(entered.without_auras(side)?);
            }
            Ok(board)
        });
        let [first, second] = Side::BOTH.map(|side| boards[side].clone());
        Self::new(cards, &first?, &second?)
    }

    /// A side's board, if what it states includes auras, without them. Attack stops at 0, and
    /// health at 1.
    fn without_auras(&self, side: Side) -> Result<Board, BoardError> {
        let (mut boards, program) = (self.boards.clone(), self.cards.program());
        for own in Side::BOTH {
            for number in 0..self.cards.counters().count() as u8 {
                let boost = self.start.counter_boost(program, own, number);
                let shown = self
                    .start
                    .counter(program, own, number)
                    .saturating_sub(boost);
                boards[own].set_counter(self.cards.tag(), number, shown.saturating_sub(boost));
            }
        }
        let counted = Self::new(&self.cards, &boards[Side::First], &boards[Side::Second])?;
        let mut board = boards[side].clone();
        for (minion, (attack, health)) in board
            .minions
            .iter_mut()
            .zip(counted.start.aura_bonuses(side))
        {
            let least = minion.health.min(1);
            *minion = minion.with_stats(
                minion.attack.saturating_sub(attack).max(0),
                minion.health.saturating_sub(health).max(least),
            );
        }
        Ok(board)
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
    /// the tiers of its survivors, up to the loser's cap.
    pub fn damage(&self, outcome: Outcome) -> i32 {
        let level = |side| self.board(side).lowest_level() as i32;
        let dealt_by = |winner: Side| {
            let cap = self
                .board(!winner)
                .damage_cap
                .map_or(i32::MAX, |cap| cap.min(i32::MAX as u32) as i32);
            (outcome.score().abs() + level(winner)).min(cap)
        };
        match outcome.score() {
            0 => 0,
            1.. => dealt_by(Side::First),
            _ => -dealt_by(Side::Second),
        }
    }

    /// Whether an outcome's damage is known to kill the loser.
    pub fn is_lethal(&self, outcome: Outcome) -> bool {
        let damage = self.damage(outcome);
        let loser = if damage > 0 {
            Side::Second
        } else {
            Side::First
        };
        let health = self.board(loser).health;
        health.is_some_and(|health| damage.unsigned_abs() >= health) && !self.cannot_die(loser)
    }

    /// Whether a passive of a side, or of its teammate, saves its hero from lethal damage.
    pub(crate) fn cannot_die(&self, side: Side) -> bool {
        let board = self.board(side);
        let mut passives = ([board].into_iter().chain(board.teammate())).flat_map(Board::passives);
        passives.any(|passive| {
            (self.cards.hero_power(passive.id())).is_some_and(HeroPower::prevents_lethal)
        })
    }
}

impl Matchup {
    /// Plays up to `steps` steps, in a copy of the engine that is compiled for this source of chance.
    #[inline(always)]
    pub(crate) fn play_on<R: RandomSource>(
        &self,
        state: &mut State,
        scratch: &mut Scratch,
        chance: &mut R,
        steps: u32,
    ) -> Option<Outcome> {
        finished(Fight::new(&self.cards, &self.boards, state, scratch, chance, &mut ()).run(steps))
    }

    #[inline(never)]
    pub(crate) fn play_seeded(
        &self,
        state: &mut State,
        scratch: &mut Scratch,
        chance: &mut Seeded,
        steps: u32,
    ) -> Option<Outcome> {
        // Another copy of the engine would be a tenth of a download, to save a call for each draw.
        if cfg!(target_family = "wasm") {
            return finished(self.run_with(state, scratch, chance, steps));
        }
        self.play_on(state, scratch, chance, steps)
    }

    /// Plays up to `steps` steps, in the one copy of the engine that serves any source of chance.
    #[inline(never)]
    fn run_with(
        &self,
        state: &mut State,
        scratch: &mut Scratch,
        mut chance: &mut dyn RandomSource,
        steps: u32,
    ) -> Step<Outcome> {
        let (cards, boards) = (&self.cards, &self.boards);
        Fight::new(cards, boards, state, scratch, &mut chance, &mut ()).run(steps)
    }
}

#[inline]
fn finished(status: Step<Outcome>) -> Option<Outcome> {
    match status {
        Step::Finished(outcome) => Some(outcome),
        Step::Continue | Step::Unfinished => None,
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
        self.run_with(state, scratch, chance, 1)
    }

    fn step_limit(&self) -> u32 {
        self.steps_left
    }

    #[inline]
    fn work_done(&self, scratch: &Scratch) -> u64 {
        scratch.work()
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
        match chance.as_seeded() {
            Some(seeded) => self.play_seeded(state, scratch, seeded, self.steps_left),
            None => finished(self.run_with(state, scratch, chance, self.steps_left)),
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
