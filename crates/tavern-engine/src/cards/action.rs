//! What abilities do, and by how much.

use super::{Filter, Group};
use crate::Keywords;

/// What an ability does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Hits the targets, all at once.
    Damage(Damage),
    /// Changes the targets' stats and keywords. In an aura, only while the aura lasts.
    Buff(Buff),
    /// Summons minions. It takes no target.
    Summon(Summon),
    /// Destroys the targets, shield or no shield.
    Destroy,
    /// Tells the targets to attack once the death phase is over.
    AttackNow,
    /// Sets off the targets' death abilities.
    TriggerDeath,
    /// Gives the targets the [`Attachment`](super::Attachment) of this name.
    Attach(String),
    /// In an aura: each friendly summon comes with this many copies. Several multiply.
    CopySummons(u32),
    /// In an aura: friends' death abilities run this many more times. Of several, the best counts.
    RepeatDeaths(u32),
    /// Calls the Rust function registered under this name by
    /// [`CardSetBuilder::with_action`](super::CardSetBuilder::with_action).
    Custom(String),
}

impl Action {
    /// Doubles its amounts.
    pub(super) fn double(&mut self) {
        let double = |amount: &mut Amount| amount.factor = amount.factor.saturating_mul(2);
        match self {
            Action::Damage(damage) => double(&mut damage.amount),
            Action::Buff(buff) => {
                double(&mut buff.attack);
                double(&mut buff.health);
            }
            Action::Summon(summon) => double(&mut summon.count),
            Action::CopySummons(n) | Action::RepeatDeaths(n) => *n = n.saturating_mul(2),
            _ => {}
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Quantity {
    One,
    Attack,
    Health,
    Excess,
    Count(Group, Filter),
}

/// A number, fixed or read from the battle when the action runs. An `i32` converts into one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Amount {
    pub(crate) quantity: Quantity,
    pub(crate) factor: i32,
}

impl Amount {
    fn of(quantity: Quantity) -> Self {
        Self {
            quantity,
            factor: 1,
        }
    }

    /// The owner's attack, auras included.
    pub fn attack() -> Self {
        Self::of(Quantity::Attack)
    }

    /// The owner's health, or 0 if it has none left.
    pub fn health() -> Self {
        Self::of(Quantity::Health)
    }

    /// How far below 0 health the kill or overkill left the opponent.
    pub fn excess() -> Self {
        Self::of(Quantity::Excess)
    }

    /// How many of `group` pass `filter`.
    pub fn count(group: Group, filter: Filter) -> Self {
        Self::of(Quantity::Count(group, filter))
    }

    /// The amount, multiplied.
    pub fn times(mut self, factor: i32) -> Self {
        self.factor = self.factor.saturating_mul(factor);
        self
    }
}

impl From<i32> for Amount {
    fn from(number: i32) -> Self {
        Self::of(Quantity::One).times(number)
    }
}

/// A hit from the ability's owner. A hit for 0 is no hit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Damage {
    pub(crate) amount: Amount,
    pub(crate) overkills: bool,
}

impl Damage {
    /// A hit for `amount`.
    pub fn new(amount: impl Into<Amount>) -> Self {
        Self {
            amount: amount.into(),
            overkills: false,
        }
    }

    /// The hit can overkill, as an attack does.
    pub fn with_overkill(mut self) -> Self {
        self.overkills = true;
        self
    }
}

/// A change to stats and keywords.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Buff {
    pub(crate) attack: Amount,
    pub(crate) health: Amount,
    pub(crate) gain: Keywords,
    pub(crate) lose: Keywords,
}

impl Buff {
    /// Adds to attack and health. Either may be negative.
    pub fn new(attack: impl Into<Amount>, health: impl Into<Amount>) -> Self {
        Self {
            attack: attack.into(),
            health: health.into(),
            gain: Keywords::NONE,
            lose: Keywords::NONE,
        }
    }

    /// Also gives these keywords.
    pub fn with_keywords(mut self, keywords: Keywords) -> Self {
        self.gain = self.gain | keywords;
        self
    }

    /// Also takes these keywords away.
    pub fn without_keywords(mut self, keywords: Keywords) -> Self {
        self.lose = self.lose | keywords;
        self
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Tokens {
    Card(String),
    Random(Filter),
    Dead(Filter),
}

/// Minions to summon, one by one, beside the owner, while there is room.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Summon {
    pub(crate) tokens: Tokens,
    pub(crate) count: Amount,
    pub(crate) golden: bool,
    pub(crate) gain: Keywords,
    pub(crate) attack_now: bool,
    pub(crate) for_enemy: bool,
}

impl Summon {
    fn of(tokens: Tokens) -> Self {
        Self {
            tokens,
            count: 1.into(),
            golden: false,
            gain: Keywords::NONE,
            attack_now: false,
            for_enemy: false,
        }
    }

    /// The card of this name.
    pub fn card(name: impl Into<String>) -> Self {
        Self::of(Tokens::Card(name.into()))
    }

    /// A random card of the pool that passes `filter`, drawn anew for each minion.
    pub fn random(filter: Filter) -> Self {
        Self::of(Tokens::Random(filter))
    }

    /// Fresh copies of the first friends that died in this battle and passed `filter`.
    pub fn dead(filter: Filter) -> Self {
        Self::of(Tokens::Dead(filter))
    }

    /// Summons this many, and not just one.
    pub fn with_count(mut self, count: impl Into<Amount>) -> Self {
        self.count = count.into();
        self
    }

    /// They come with these keywords too.
    pub fn with_keywords(mut self, keywords: Keywords) -> Self {
        self.gain = self.gain | keywords;
        self
    }

    /// They are golden.
    pub fn golden(mut self) -> Self {
        self.golden = true;
        self
    }

    /// They attack once the death phase is over.
    pub fn attacking_now(mut self) -> Self {
        self.attack_now = true;
        self
    }

    /// They go to the right end of the enemy's board, where nothing copies them.
    pub fn for_enemy(mut self) -> Self {
        self.for_enemy = true;
        self
    }
}

impl From<Damage> for Action {
    fn from(damage: Damage) -> Self {
        Action::Damage(damage)
    }
}

impl From<Buff> for Action {
    fn from(buff: Buff) -> Self {
        Action::Buff(buff)
    }
}

impl From<Summon> for Action {
    fn from(summon: Summon) -> Self {
        Action::Summon(summon)
    }
}
