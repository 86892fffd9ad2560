//! Choosing minions: a group, a filter on it, and a way to pick from what is left.

use super::{Amount, Stat, Trigger};
use crate::Keywords;

/// Some minions, as seen from an ability's owner. Dying minions are in it until they are removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Group {
    /// The owner.
    This,
    /// The minion that the trigger is about.
    Subject,
    /// The other minion that the trigger names.
    Opponent,
    /// The minions next to the opponent.
    OpponentNeighbours,
    /// The minions next to the owner, or next to where it died.
    Neighbours,
    /// The owner's side, without the owner.
    Friends,
    /// The owner's side, with the owner.
    Allies,
    /// The other side.
    Enemies,
    /// Both sides, without the owner.
    Others,
    /// Both sides.
    All,
    /// The minion whose hit doomed the subject.
    Killer,
    /// The minions next to the subject, or next to where it died.
    SubjectNeighbours,
    /// The minion just left of the owner.
    Left,
    /// The minion just right of the owner.
    Right,
    /// The one or two enemies nearest to the owner, with both boards centred.
    Opposite,
    /// The pick that several steps share.
    Picked,
    /// The minions that the ability's latest summon brought.
    Summoned,
    /// The cards in the hand of the owner's side.
    Hand,
    /// The first friends that died, as they were then.
    Dead,
    /// The copies that the ability's card has remembered.
    Remembered,
    /// The minions of a teammate whose board has yet to enter.
    Teammates,
    /// The owner's hero, which can hold attachments.
    Hero,
    /// The other side's hero.
    EnemyHero,
}

impl Group {
    /// Whether it is of minions that are kept off the board.
    pub(crate) fn is_stored(self) -> bool {
        matches!(
            self,
            Group::Hand | Group::Dead | Group::Remembered | Group::Teammates
        )
    }

    pub(crate) fn is_hero(self) -> bool {
        matches!(self, Group::Hero | Group::EnemyHero)
    }

    /// Whether it is one minion that the trigger names.
    pub(crate) fn is_named(self) -> bool {
        matches!(
            self,
            Group::This | Group::Subject | Group::Opponent | Group::Killer
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pick {
    Each,
    Random,
    Leftmost,
    Rightmost,
    Outermost,
    Highest(Stat),
    Lowest(Stat),
    /// A different minion for each tribe, where there is one.
    OnePerTribe,
}

impl Pick {
    pub(crate) fn takes_count(self) -> bool {
        !matches!(self, Pick::Each | Pick::Outermost | Pick::OnePerTribe)
    }
}

/// Whom an action affects. Every way of picking but [`each`](Self::each) passes over the dying.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Target {
    pub(crate) group: Group,
    pub(crate) filter: Filter,
    pub(crate) pick: Pick,
    pub(crate) count: Amount,
    pub(crate) aimed: bool,
}

impl Target {
    pub(crate) fn new(pick: Pick, group: Group) -> Self {
        Self {
            group,
            filter: Filter::new(),
            pick,
            count: 1.into(),
            aimed: false,
        }
    }

    /// Everyone in the group.
    pub fn each(group: Group) -> Self {
        Self::new(Pick::Each, group)
    }

    /// One at random.
    pub fn random(group: Group) -> Self {
        Self::new(Pick::Random, group)
    }

    /// The leftmost of a group on one side.
    pub fn leftmost(group: Group) -> Self {
        Self::new(Pick::Leftmost, group)
    }

    /// The rightmost of a group on one side.
    pub fn rightmost(group: Group) -> Self {
        Self::new(Pick::Rightmost, group)
    }

    /// The leftmost and the rightmost of a group on one side.
    pub fn outermost(group: Group) -> Self {
        Self::new(Pick::Outermost, group)
    }

    /// Picks up to `count` different random, leftmost or rightmost minions, and not just one.
    pub fn with_count(mut self, count: u32) -> Self {
        self.count = i32::try_from(count).unwrap_or(i32::MAX).into();
        self
    }

    /// Takes the minion that the board [aims at](crate::Minion::with_aim) instead, if it has one.
    pub fn aimed(mut self) -> Self {
        self.aimed = true;
        self
    }

    /// Considers only minions that pass `filter`.
    pub fn with_filter(mut self, filter: Filter) -> Self {
        self.filter = filter;
        self
    }
}

/// A test on a minion or a card. Every part that is set must hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Filter {
    pub(crate) tribe: Option<String>,
    pub(crate) has: Keywords,
    pub(crate) lacks: Keywords,
    pub(crate) tier: Option<u32>,
    pub(crate) cost: Option<u32>,
    pub(crate) legendary: Option<bool>,
    pub(crate) death_ability: Option<bool>,
    pub(crate) alive: bool,
    pub(crate) other_name: bool,
    pub(crate) more: Vec<Requirement>,
}

/// A part of a filter that only card files can state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Requirement {
    /// It is one of these cards, at any level.
    Card(Vec<String>),
    Golden(bool),
    /// It has an ability for when this happens to itself.
    Ability(Trigger),
    Attached(String),
    Is(Group),
    Where(Amount),
    Any(Vec<Filter>),
    All(Vec<Filter>),
    Not(Box<Filter>),
}

impl Filter {
    /// Passes everything.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn of(requirement: Requirement) -> Self {
        Self {
            more: vec![requirement],
            ..Self::default()
        }
    }

    /// It is of this tribe.
    pub fn with_tribe(mut self, tribe: impl Into<String>) -> Self {
        self.tribe = Some(tribe.into());
        self
    }

    /// It has all of these keywords.
    pub fn with_keywords(mut self, keywords: Keywords) -> Self {
        self.has = self.has | keywords;
        self
    }

    /// It has none of these keywords.
    pub fn without_keywords(mut self, keywords: Keywords) -> Self {
        self.lacks = self.lacks | keywords;
        self
    }

    /// Its card is of this tier.
    pub fn with_tier(mut self, tier: u32) -> Self {
        self.tier = Some(tier);
        self
    }

    /// Its card has this cost.
    pub fn with_cost(mut self, cost: u32) -> Self {
        self.cost = Some(cost);
        self
    }

    /// Its card is legendary, or is not.
    pub fn with_legendary(mut self, legendary: bool) -> Self {
        self.legendary = Some(legendary);
        self
    }

    /// It has a death ability, its own or attached, or it has none.
    pub fn with_death_ability(mut self, has_one: bool) -> Self {
        self.death_ability = Some(has_one);
        self
    }

    /// It is not dying.
    pub fn alive(mut self) -> Self {
        self.alive = true;
        self
    }

    /// Its card is not the card of the ability's owner.
    pub fn other_name(mut self) -> Self {
        self.other_name = true;
        self
    }
}
