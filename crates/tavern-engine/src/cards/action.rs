//! What abilities do.

use super::{Amount, Filter, Target};
use crate::Keywords;

/// What an ability does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "its variants are public")]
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
    /// Whether later summons get it too.
    pub(crate) standing: bool,
}

impl Buff {
    /// Adds to attack and health. Either may be negative.
    pub fn new(attack: impl Into<Amount>, health: impl Into<Amount>) -> Self {
        Self {
            attack: attack.into(),
            health: health.into(),
            gain: Keywords::NONE,
            lose: Keywords::NONE,
            standing: false,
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

/// Where a new minion or card comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Card(String),
    Random(Filter),
    Dead(Filter),
    ExactCopy(Target),
    FreshCopy(Target),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Token {
    pub(crate) origin: Origin,
    /// The least level that a fresh one has.
    pub(crate) level: u8,
}

/// The minion beside which, or in whose place, a summon lands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Place {
    #[default]
    Owner,
    RightEnd,
    Subject,
    /// The minion that it is a copy of.
    Original,
}

/// Minions to summon, one by one, beside the owner, while there is room.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Summon {
    pub(crate) token: Token,
    pub(crate) count: Amount,
    pub(crate) stats: Option<Box<[Amount; 2]>>,
    pub(crate) gain: Keywords,
    pub(crate) place: Place,
    pub(crate) attack_now: bool,
    /// Whether that attack is on the trigger's opponent.
    pub(crate) attacks_opponent: bool,
    pub(crate) for_enemy: bool,
    /// Whether those with no room wait for it.
    pub(crate) waits: bool,
}

impl Summon {
    pub(crate) fn of(origin: Origin) -> Self {
        Self {
            token: Token { origin, level: 1 },
            count: 1.into(),
            stats: None,
            gain: Keywords::NONE,
            place: Place::Owner,
            attack_now: false,
            attacks_opponent: false,
            for_enemy: false,
            waits: false,
        }
    }

    /// The card of this name.
    pub fn card(name: impl Into<String>) -> Self {
        Self::of(Origin::Card(name.into()))
    }

    /// A random card of the pool that passes `filter`, drawn anew for each minion.
    pub fn random(filter: Filter) -> Self {
        Self::of(Origin::Random(filter))
    }

    /// Fresh copies of the first friends that died in this battle and passed `filter`.
    pub fn dead(filter: Filter) -> Self {
        Self::of(Origin::Dead(filter))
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
        self.token.level = 2;
        self
    }

    /// They attack as they land.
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
