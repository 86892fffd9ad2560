//! The three things that carry abilities: cards, attachments and hero powers.

use super::Ability;
use crate::Keywords;

/// A kind of minion. Its golden form has twice the stats.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Card {
    pub(crate) name: String,
    pub(crate) id: Option<String>,
    pub(crate) attack: i32,
    pub(crate) health: i32,
    pub(crate) tier: u32,
    pub(crate) cost: u32,
    pub(crate) tribes: Vec<String>,
    pub(crate) keywords: Keywords,
    pub(crate) legendary: bool,
    pub(crate) pool: bool,
    pub(crate) abilities: Vec<Ability>,
    pub(crate) golden_keywords: Option<Keywords>,
    pub(crate) golden_abilities: Option<Vec<Ability>>,
    /// Only the contest's `reference` rules have such a card, with 0 health.
    pub(crate) may_start_dying: bool,
}

impl Card {
    /// A tier 1 card of cost 0 with these stats and nothing else.
    pub fn new(name: impl Into<String>, attack: i32, health: i32) -> Self {
        Self {
            name: name.into(),
            id: None,
            attack,
            health,
            tier: 1,
            cost: 0,
            tribes: Vec::new(),
            keywords: Keywords::NONE,
            legendary: false,
            pool: false,
            abilities: Vec::new(),
            golden_keywords: None,
            golden_abilities: None,
            may_start_dying: false,
        }
    }

    /// Sets an id from the game's own data, which works as a second name.
    pub fn with_id(mut self, id: impl Into<String>) -> Self {
        self.id = Some(id.into());
        self
    }

    /// Sets attack, from 0, and health, from 1.
    pub fn with_stats(mut self, attack: i32, health: i32) -> Self {
        (self.attack, self.health) = (attack, health);
        self
    }

    /// Sets the tier, from 1 to 10, which a survivor adds to the damage that the loser takes.
    pub fn with_tier(mut self, tier: u32) -> Self {
        self.tier = tier;
        self
    }

    /// Sets the cost, from 0 to 15, which only filters read.
    pub fn with_cost(mut self, cost: u32) -> Self {
        self.cost = cost;
        self
    }

    /// Adds one of the set's tribes, or `all` for every one.
    pub fn with_tribe(mut self, tribe: impl Into<String>) -> Self {
        self.tribes.push(tribe.into());
        self
    }

    /// Adds keywords.
    pub fn with_keywords(mut self, keywords: Keywords) -> Self {
        self.keywords = self.keywords | keywords;
        self
    }

    /// Takes keywords away, from the golden form too.
    pub fn without_keywords(mut self, keywords: Keywords) -> Self {
        self.keywords = self.keywords - keywords;
        self.golden_keywords = self.golden_keywords.map(|golden| golden - keywords);
        self
    }

    /// Says whether it is legendary, which only filters read.
    pub fn with_legendary(mut self, legendary: bool) -> Self {
        self.legendary = legendary;
        self
    }

    /// Says whether random summons can bring it.
    pub fn with_pool(mut self, pool: bool) -> Self {
        self.pool = pool;
        self
    }

    /// Adds an ability.
    pub fn with_ability(mut self, ability: Ability) -> Self {
        self.abilities.push(ability);
        self
    }

    /// Takes every ability away, from the golden form too.
    pub fn without_abilities(mut self) -> Self {
        self.abilities.clear();
        self.golden_abilities = None;
        self
    }

    /// Gives the golden form these keywords in place of the plain ones.
    pub fn with_golden_keywords(mut self, keywords: Keywords) -> Self {
        self.golden_keywords = Some(keywords);
        self
    }

    /// Gives the golden form these abilities in place of the plain ones, for a difference that
    /// [`Golden`](super::Golden) cannot say.
    pub fn with_golden_abilities(mut self, abilities: impl IntoIterator<Item = Ability>) -> Self {
        self.golden_abilities = Some(abilities.into_iter().collect());
        self
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The id from the game's own data.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// The printed attack.
    pub fn attack(&self) -> i32 {
        self.attack
    }

    /// The printed health.
    pub fn health(&self) -> i32 {
        self.health
    }

    /// The tier.
    pub fn tier(&self) -> u32 {
        self.tier
    }

    /// The cost.
    pub fn cost(&self) -> u32 {
        self.cost
    }

    /// The tribes, as written.
    pub fn tribes(&self) -> impl Iterator<Item = &str> {
        self.tribes.iter().map(String::as_str)
    }

    /// The printed keywords.
    pub fn keywords(&self) -> Keywords {
        self.keywords
    }

    /// Whether it is legendary.
    pub fn is_legendary(&self) -> bool {
        self.legendary
    }

    /// Whether random summons can bring it.
    pub fn is_in_pool(&self) -> bool {
        self.pool
    }

    /// The abilities.
    pub fn abilities(&self) -> &[Ability] {
        &self.abilities
    }

    /// The golden form, as a card of its own.
    pub fn to_golden(&self) -> Card {
        let abilities = self.golden_abilities.as_ref().unwrap_or(&self.abilities);
        let (attack, health, keywords) = self.golden_body();
        Card {
            name: self.name.clone(),
            id: self.id.clone(),
            attack,
            health,
            tribes: self.tribes.clone(),
            keywords,
            abilities: abilities.iter().map(Ability::gilded).collect(),
            golden_keywords: None,
            golden_abilities: None,
            ..*self
        }
    }

    /// The golden form's attack, health and keywords.
    pub(crate) fn golden_body(&self) -> (i32, i32, Keywords) {
        let keywords = self.golden_keywords.unwrap_or(self.keywords);
        (
            self.attack.saturating_mul(2),
            self.health.saturating_mul(2),
            keywords,
        )
    }
}

/// Abilities that can be added to any minion, such as `microbots`.
///
/// It has a golden form of its own, whatever its host is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Attachment {
    pub(crate) name: String,
    pub(crate) abilities: Vec<Ability>,
}

impl Attachment {
    /// An attachment with these abilities.
    pub fn new(name: impl Into<String>, abilities: impl IntoIterator<Item = Ability>) -> Self {
        Self {
            name: name.into(),
            abilities: abilities.into_iter().collect(),
        }
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The abilities.
    pub fn abilities(&self) -> &[Ability] {
        &self.abilities
    }

    /// The golden form, as an attachment of its own.
    pub fn to_golden(&self) -> Attachment {
        Self::new(&self.name, self.abilities.iter().map(Ability::gilded))
    }
}

/// What a hero brings to a battle: start-of-combat abilities and auras.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct HeroPower {
    pub(crate) name: String,
    pub(crate) aliases: Vec<String>,
    pub(crate) abilities: Vec<Ability>,
}

impl HeroPower {
    /// A hero power with these abilities.
    pub fn new(name: impl Into<String>, abilities: impl IntoIterator<Item = Ability>) -> Self {
        Self {
            name: name.into(),
            aliases: Vec::new(),
            abilities: abilities.into_iter().collect(),
        }
    }

    /// Adds another name by which boards may call it.
    pub fn with_alias(mut self, alias: impl Into<String>) -> Self {
        self.aliases.push(alias.into());
        self
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its other names.
    pub fn aliases(&self) -> impl Iterator<Item = &str> {
        self.aliases.iter().map(String::as_str)
    }

    /// The abilities.
    pub fn abilities(&self) -> &[Ability] {
        &self.abilities
    }
}
