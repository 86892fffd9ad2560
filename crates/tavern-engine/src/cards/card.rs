//! Cards: the kinds of minion.

use std::borrow::Cow;

use super::Ability;
use crate::Keywords;

/// The highest level that a card can have: 1 is plain, and 2 golden.
pub(crate) const MAX_LEVEL: u8 = 4;

/// Named numbers, with the values that they start at.
pub(crate) type Numbers = Vec<(String, i32)>;

/// What a card states about one of its levels above the plain one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Level {
    pub(crate) attack: Option<i32>,
    pub(crate) health: Option<i32>,
    pub(crate) keywords: Option<Keywords>,
    pub(crate) numbers: Numbers,
    pub(crate) abilities: Option<Vec<Ability>>,
}

/// A kind of minion. Its golden form has twice the stats, unless they are set.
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
    /// Whether it is in the pool only when a board has a teammate.
    pub(crate) duos_only: bool,
    pub(crate) abilities: Vec<Ability>,
    pub(crate) numbers: Numbers,
    pub(crate) golden: Level,
    /// Levels 3 and 4, if it has them.
    pub(crate) beyond_golden: Vec<Level>,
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
            duos_only: false,
            abilities: Vec::new(),
            numbers: Numbers::new(),
            golden: Level::default(),
            beyond_golden: Vec::new(),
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
        for level in self.higher_levels_mut() {
            level.keywords = level.keywords.map(|stated| stated - keywords);
        }
        self
    }

    /// Says whether it is legendary, which only filters read.
    pub fn with_legendary(mut self, legendary: bool) -> Self {
        self.legendary = legendary;
        self
    }

    /// Says whether random summons can bring it.
    pub fn with_pool(mut self, pool: bool) -> Self {
        (self.pool, self.duos_only) = (pool, false);
        self
    }

    /// Sets the value at which one of its own numbers starts, or adds a number.
    pub fn with_number(mut self, name: impl Into<String>, value: i32) -> Self {
        self.numbers = numbers_with(&self.numbers, [&(name.into(), value)]).into_owned();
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
        self.higher_levels_mut()
            .for_each(|level| level.abilities = None);
        self
    }

    /// Gives the golden form these stats in place of twice the plain ones.
    pub fn with_golden_stats(mut self, attack: i32, health: i32) -> Self {
        (self.golden.attack, self.golden.health) = (Some(attack), Some(health));
        self
    }

    /// Gives the golden form these keywords in place of the plain ones.
    pub fn with_golden_keywords(mut self, keywords: Keywords) -> Self {
        self.golden.keywords = Some(keywords);
        self
    }

    /// Gives the golden form these abilities in place of the plain ones, for a difference that
    /// [`Golden`](super::Golden) cannot say.
    pub fn with_golden_abilities(mut self, abilities: impl IntoIterator<Item = Ability>) -> Self {
        self.golden.abilities = Some(abilities.into_iter().collect());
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

    /// Whether it is in the pool only for a board with a teammate.
    pub fn is_duos_only(&self) -> bool {
        self.duos_only
    }

    /// The abilities.
    pub fn abilities(&self) -> &[Ability] {
        &self.abilities
    }

    /// Its own numbers, by name, as they start.
    pub fn numbers(&self) -> impl Iterator<Item = (&str, i32)> {
        self.numbers
            .iter()
            .map(|(name, value)| (name.as_str(), *value))
    }

    /// How many levels it has, from 2 to 4: 1 is plain, and 2 golden.
    pub fn levels(&self) -> u32 {
        2 + self.beyond_golden.len() as u32
    }

    /// The golden form, as a card of its own.
    pub fn to_golden(&self) -> Card {
        self.to_level(2)
    }

    /// The form at the nearest level that it has, as a card of its own.
    pub fn to_level(&self, level: u32) -> Card {
        let level = level.clamp(1, self.levels()) as u8;
        let (attack, health, keywords) = self.body_at(level);
        let (abilities, _) = self.abilities_at(level);
        Card {
            name: self.name.clone(),
            id: self.id.clone(),
            attack,
            health,
            tribes: self.tribes.clone(),
            keywords,
            abilities: abilities
                .iter()
                .map(|ability| ability.at_level(level))
                .collect(),
            numbers: self.numbers_at(level).into_owned(),
            golden: Level::default(),
            beyond_golden: Vec::new(),
            ..*self
        }
    }

    /// What it states about the levels from golden up to `level`.
    pub(crate) fn levels_to(&self, level: u8) -> impl Iterator<Item = &Level> {
        let higher = [&self.golden].into_iter().chain(&self.beyond_golden);
        higher.take(usize::from(level) - 1)
    }

    pub(crate) fn all_abilities_mut(&mut self) -> impl Iterator<Item = &mut Ability> {
        let higher = [&mut self.golden]
            .into_iter()
            .chain(&mut self.beyond_golden);
        self.abilities
            .iter_mut()
            .chain(higher.flat_map(|level| level.abilities.iter_mut().flatten()))
    }

    fn higher_levels_mut(&mut self) -> impl Iterator<Item = &mut Level> {
        [&mut self.golden]
            .into_iter()
            .chain(&mut self.beyond_golden)
    }

    /// Attack, health and keywords. Stats that a level does not state are a multiple of the plain
    /// ones, and its keywords are those of the level below.
    pub(crate) fn body_at(&self, level: u8) -> (i32, i32, Keywords) {
        let stated = self.levels_to(level).last();
        let stat =
            |stated: Option<i32>, plain: i32| stated.unwrap_or(plain.saturating_mul(level.into()));
        let keywords = self
            .levels_to(level)
            .filter_map(|level| level.keywords)
            .last();
        (
            stat(stated.and_then(|level| level.attack), self.attack),
            stat(stated.and_then(|level| level.health), self.health),
            keywords.unwrap_or(self.keywords),
        )
    }

    /// The list that a level's abilities are derived from, and the level that states it.
    pub(crate) fn abilities_at(&self, level: u8) -> (&[Ability], u8) {
        let stated = self.levels_to(level).zip(2..);
        let stated =
            stated.filter_map(|(level, number)| Some((level.abilities.as_deref()?, number)));
        stated.last().unwrap_or((&self.abilities, 1))
    }

    pub(crate) fn numbers_at(&self, level: u8) -> Cow<'_, Numbers> {
        numbers_with(
            &self.numbers,
            self.levels_to(level).flat_map(|level| &level.numbers),
        )
    }
}

/// `numbers`, with these values in place of their own. A new name goes at the end.
pub(crate) fn numbers_with<'a>(
    numbers: &'a Numbers,
    changes: impl IntoIterator<Item = &'a (String, i32)>,
) -> Cow<'a, Numbers> {
    let mut numbers = Cow::Borrowed(numbers);
    for (name, value) in changes {
        match numbers
            .iter()
            .position(|(known, _)| crate::names::same(known, name))
        {
            Some(at) if numbers[at].1 == *value => {}
            Some(at) => numbers.to_mut()[at].1 = *value,
            None => numbers.to_mut().push((name.clone(), *value)),
        }
    }
    numbers
}
