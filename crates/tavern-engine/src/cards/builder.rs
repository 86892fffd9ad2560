//! A card set that is still being put together.

use std::fmt;
use std::sync::Arc;

use super::{ActionContext, Attachment, Card, HeroPower, Script};
use crate::names::NameIndex;
use crate::{CardError, CardSet, Rules};

/// A user's own action.
#[derive(Clone)]
pub(crate) struct CustomAction {
    pub(crate) name: String,
    pub(crate) run: Arc<dyn Fn(&mut ActionContext<'_>) + Send + Sync>,
}

impl fmt::Debug for CustomAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("CustomAction").field(&self.name).finish()
    }
}

/// Items in the order that they were first added. One of the same name replaces the old one.
#[derive(Clone, Debug)]
pub(crate) struct Shelf<T> {
    pub(crate) items: Vec<T>,
    pub(crate) index: NameIndex,
}

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            index: NameIndex::default(),
        }
    }
}

impl<T> Shelf<T> {
    /// Returns the item's number, and the one that it replaced.
    pub(crate) fn put(&mut self, item: T, name: impl Fn(&T) -> &str) -> (usize, Option<T>) {
        let next = self.items.len();
        match self.index.insert(name(&item), next) {
            Some(old) => (old, Some(std::mem::replace(&mut self.items[old], item))),
            None => {
                self.items.push(item);
                (next, None)
            }
        }
    }
}

/// Collects cards, and checks them all at once in [`build`](Self::build).
///
/// Adding something under a name that is already there replaces the old one.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct CardSetBuilder {
    pub(crate) rules: Rules,
    pub(crate) tribes: Shelf<String>,
    pub(crate) cards: Shelf<Card>,
    pub(crate) attachments: Shelf<Attachment>,
    pub(crate) hero_powers: Shelf<HeroPower>,
    pub(crate) actions: Shelf<CustomAction>,
    pub(crate) scripts: Shelf<Script>,
    pub(crate) keywords: Shelf<String>,
    pub(crate) counters: Shelf<String>,
    pub(crate) minion_counters: Shelf<String>,
    pub(crate) signals: Shelf<String>,
    /// Cards that a board can name, unless the set has another of that name, but that no list shows.
    pub(crate) unlisted: Vec<Card>,
    pub(crate) without_fast_paths: bool,
}

impl CardSetBuilder {
    /// Sets the rules that the set's battles run under.
    pub fn with_rules(mut self, rules: Rules) -> Self {
        self.rules = rules;
        self
    }

    /// Declares a tribe, of at most 24.
    pub fn with_tribe(mut self, name: impl Into<String>) -> Self {
        self.tribes.put(name.into(), |name| name);
        self
    }

    /// Adds a card, of at most 4,096.
    pub fn with_card(mut self, card: Card) -> Self {
        self.cards.put(card, Card::name);
        self
    }

    /// Replaces the card of this name with what `edit` makes of it.
    ///
    /// # Errors
    ///
    /// If there is no such card.
    pub fn edit_card(self, name: &str, edit: impl FnOnce(Card) -> Card) -> Result<Self, CardError> {
        let cards = &self.cards.items;
        let Some(at) = self.cards.index.find(name) else {
            return Err(CardError::unknown(
                "card",
                name,
                cards.iter().map(Card::name),
            ));
        };
        let edited = edit(cards[at].clone());
        Ok(self.with_card(edited))
    }

    /// Adds an attachment. These and the magnetic cards may number 2,048 together.
    pub fn with_attachment(mut self, attachment: Attachment) -> Self {
        self.attachments.put(attachment, Attachment::name);
        self
    }

    /// Adds a hero power, of at most 4,096.
    pub fn with_hero_power(mut self, hero_power: HeroPower) -> Self {
        self.hero_powers.put(hero_power, HeroPower::name);
        self
    }

    /// Registers an action that abilities can call by name: as
    /// [`Action::Custom`](super::Action::Custom), or `action = "name"` in TOML.
    ///
    /// It must depend on nothing but what it reads and draws through its [`ActionContext`], or
    /// seeded runs will not repeat and exact odds will be wrong.
    pub fn with_action(
        mut self,
        name: impl Into<String>,
        run: impl Fn(&mut ActionContext<'_>) + Send + Sync + 'static,
    ) -> Self {
        let action = CustomAction {
            name: name.into(),
            run: Arc::new(run),
        };
        self.actions.put(action, |action| &action.name);
        self
    }

    /// For this crate's tests: battles then take the general route for every attack and ability.
    #[doc(hidden)]
    pub fn without_fast_paths(mut self) -> Self {
        self.without_fast_paths = true;
        self
    }

    /// Checks everything, and compiles it for battle.
    ///
    /// # Errors
    ///
    /// If a name is unknown or taken, a number is out of range, or the parts of an ability do not
    /// fit together.
    pub fn build(self) -> Result<CardSet, CardError> {
        CardSet::compile(self)
    }
}
