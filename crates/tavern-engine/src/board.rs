//! A side as it stands before a battle.

use smallvec::SmallVec;

use crate::ir::{MAX_NUMBERS, Traits};
use crate::{CardSet, HeroPowerId, Minion};

/// The most minions that a side can hold.
pub const MAX_MINIONS: usize = 7;

pub(crate) const MAX_HAND: usize = 10;
/// How many minions a board's passives may remember between them.
pub(crate) const MAX_REMEMBERED: usize = 8;

/// A hero power, a trinket, a secret or the like, as a board holds it. Get one from
/// [`CardSet::passive`](crate::CardSet::passive).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Passive {
    pub(crate) id: HeroPowerId,
    /// Those that are not as its card states them.
    pub(crate) numbers: [Option<i32>; MAX_NUMBERS],
    pub(crate) remembered: Vec<Minion>,
}

impl From<HeroPowerId> for Passive {
    fn from(id: HeroPowerId) -> Self {
        Self {
            id,
            numbers: Default::default(),
            remembered: Vec::new(),
        }
    }
}

impl Passive {
    /// Which passive it is.
    pub fn id(&self) -> HeroPowerId {
        self.id
    }

    /// Sets the minions that it remembers as the battle begins.
    pub fn with_remembered(mut self, minions: impl IntoIterator<Item = Minion>) -> Self {
        self.remembered = minions.into_iter().collect();
        self
    }

    /// The minions that it remembers as the battle begins.
    pub fn remembered(&self) -> &[Minion] {
        &self.remembered
    }
}

/// One side's minions, left to right, and its hero.
///
/// It holds seven minions and a hero power without allocating. [`Matchup::new`](crate::Matchup::new) checks it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Board {
    pub(crate) minions: SmallVec<[Minion; MAX_MINIONS]>,
    pub(crate) level: Option<u32>,
    pub(crate) health: Option<u32>,
    pub(crate) passives: SmallVec<[Passive; 1]>,
    pub(crate) hand: Vec<Minion>,
    /// The player counters that are not 0, in order: each with its set's tag and its number there.
    pub(crate) counters: Vec<(u32, u8, i32)>,
    /// The tag of a set, and the traits of the tribes in it that random summons may have.
    pub(crate) lobby: Option<(u32, u64)>,
    pub(crate) damage_cap: Option<u32>,
    pub(crate) teammate: Option<Box<Board>>,
    pub(crate) older: bool,
}

impl Board {
    /// These minions, and a hero of whom nothing is known.
    pub fn new(minions: impl IntoIterator<Item = Minion>) -> Self {
        Self::default().with_minions(minions)
    }

    /// Replaces the minions.
    pub fn with_minions(mut self, minions: impl IntoIterator<Item = Minion>) -> Self {
        self.minions = minions.into_iter().collect();
        self
    }

    /// Sets the hero's tavern level, up to 1,000, which adds to the damage of a win.
    pub fn with_level(mut self, level: u32) -> Self {
        self.level = Some(level);
        self
    }

    /// Sets the hero's health, from 1, which decides whether a loss is lethal.
    pub fn with_health(mut self, health: u32) -> Self {
        self.health = Some(health);
        self
    }

    /// Sets the hero power in use, which is the first of the passives.
    pub fn with_hero_power(mut self, hero_power: HeroPowerId) -> Self {
        match self.passives.first_mut() {
            Some(first) => *first = hero_power.into(),
            None => self.passives.push(hero_power.into()),
        }
        self
    }

    /// Adds a passive. With those that its card set gives every board, it can have 16.
    pub fn with_passive(mut self, passive: Passive) -> Self {
        self.passives.push(passive);
        self
    }

    /// Sets the cards in the hand, of at most 10.
    pub fn with_hand(mut self, cards: impl IntoIterator<Item = Minion>) -> Self {
        self.hand = cards.into_iter().collect();
        self
    }

    /// Sets the most damage, from 1, that the hero takes from a loss.
    pub fn with_damage_cap(mut self, cap: u32) -> Self {
        self.damage_cap = Some(cap);
        self
    }

    /// Sets the board that enters when this one is empty, as in Duos. It has no teammate of its own.
    pub fn with_teammate(mut self, teammate: Board) -> Self {
        self.teammate = Some(Box::new(teammate));
        self
    }

    pub(crate) fn set_counter(&mut self, set: u32, number: u8, value: i32) {
        self.counters
            .retain(|&(known_set, known, _)| (known_set, known) != (set, number));
        self.counters
            .extend((value != 0).then_some((set, number, value)));
        self.counters.sort_unstable();
    }

    /// Whether its counters and lobby tribes are those of this set.
    pub(crate) fn has_names_of(&self, cards: &CardSet) -> bool {
        let counters = self.counters.iter().map(|&(set, ..)| set);
        (counters.chain(self.lobby.map(|(set, _)| set))).all(|set| set == cards.tag())
    }

    pub(crate) fn lobby_tribes(&self) -> Traits {
        self.lobby
            .map_or(Traits::TRIBES, |(_, tribes)| Traits(tribes))
    }

    /// Says whether this side is known to be the older, whose deaths are settled first. Unless
    /// just one board says so, a coin decides.
    pub fn with_older(mut self, older: bool) -> Self {
        self.older = older;
        self
    }

    /// Whether this side is known to be the older.
    pub fn is_older(&self) -> bool {
        self.older
    }

    /// The minions, left to right.
    pub fn minions(&self) -> &[Minion] {
        &self.minions
    }

    /// The minions, to edit or reorder.
    pub fn minions_mut(&mut self) -> &mut [Minion] {
        &mut self.minions
    }

    /// The hero's tavern level.
    pub fn level(&self) -> Option<u32> {
        self.level
    }

    /// The lower of its own and its teammate's levels, of those that are known, or else 0.
    pub(crate) fn lowest_level(&self) -> u32 {
        let teammates = self.teammate().and_then(Board::level);
        self.level.into_iter().chain(teammates).min().unwrap_or(0)
    }

    /// The hero's health.
    pub fn health(&self) -> Option<u32> {
        self.health
    }

    /// The hero power in use: the first of the passives.
    #[inline]
    pub fn hero_power(&self) -> Option<HeroPowerId> {
        self.passives.first().map(Passive::id)
    }

    /// The passives, in the order that they act.
    pub fn passives(&self) -> &[Passive] {
        &self.passives
    }

    /// The cards in the hand.
    pub fn hand(&self) -> &[Minion] {
        &self.hand
    }

    /// The most damage that the hero takes from a loss.
    pub fn damage_cap(&self) -> Option<u32> {
        self.damage_cap
    }

    /// The board that enters when this one is empty.
    pub fn teammate(&self) -> Option<&Board> {
        self.teammate.as_deref()
    }
}

impl FromIterator<Minion> for Board {
    fn from_iter<I: IntoIterator<Item = Minion>>(minions: I) -> Self {
        Self::new(minions)
    }
}
