//! A checked and compiled set of cards.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use super::{Attachment, Card, CardSetBuilder, HeroPower};
use crate::compile::{Catalogue, compile};
use crate::ir::{KindId, Program};
use crate::{CardError, Rules};

/// A card of one [`CardSet`], plain or golden. Every other set refuses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CardId {
    pub(crate) set: u32,
    pub(crate) kind: KindId,
}

impl CardId {
    /// Whether this is the card's golden form, or one beyond that.
    pub fn is_golden(self) -> bool {
        self.level() > 1
    }

    /// The level of this form: 1 is plain, and 2 golden.
    pub fn level(self) -> u32 {
        self.kind.level().into()
    }
}

/// A hero power of one [`CardSet`]. Every other set refuses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HeroPowerId {
    pub(crate) set: u32,
    pub(crate) number: u16,
}

/// Cards, attachments and hero powers, with the [`Rules`] that they play under.
///
/// It never changes, and a clone is cheap and counts as the same set.
#[derive(Clone)]
pub struct CardSet(Arc<Compiled>);

struct Compiled {
    tag: u32,
    source: CardSetBuilder,
    catalogue: Catalogue,
    program: Program,
}

impl CardSet {
    /// An empty set, under [`Rules::BATTLEGROUNDS`], to add to.
    pub fn builder() -> CardSetBuilder {
        CardSetBuilder::default()
    }

    /// A copy of this set to edit. What it builds is another set.
    pub fn to_builder(&self) -> CardSetBuilder {
        self.0.source.clone()
    }

    pub(super) fn compile(source: CardSetBuilder) -> Result<Self, CardError> {
        static NEXT_TAG: AtomicU32 = AtomicU32::new(0);
        let catalogue = Catalogue::new(&source)?;
        let program = compile(&source, &catalogue)?;
        Ok(Self(Arc::new(Compiled {
            tag: NEXT_TAG.fetch_add(1, Ordering::Relaxed),
            source,
            catalogue,
            program,
        })))
    }

    /// The rules that its battles run under.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.0.source.rules
    }

    /// The declared tribes.
    pub fn tribes(&self) -> impl Iterator<Item = &str> {
        self.0.source.tribes.items.iter().map(String::as_str)
    }

    /// The declared player counters.
    pub fn counters(&self) -> impl Iterator<Item = &str> {
        self.0.source.counters.items.iter().map(String::as_str)
    }

    /// Every card, in the order added.
    pub fn cards(&self) -> &[Card] {
        &self.0.source.cards.items
    }

    /// Every attachment, in the order added.
    pub fn attachments(&self) -> &[Attachment] {
        &self.0.source.attachments.items
    }

    /// Every hero power, in the order added.
    pub fn hero_powers(&self) -> &[HeroPower] {
        &self.0.source.hero_powers.items
    }

    /// The card with this id, in its plain form, or `None` if the id is from another set.
    pub fn card(&self, id: CardId) -> Option<&Card> {
        self.numbered_card(id.kind.card())
            .filter(|_| id.set == self.tag())
    }

    fn numbered_card(&self, number: usize) -> Option<&Card> {
        self.0.catalogue.all_cards(&self.0.source).nth(number)
    }

    /// The card with this name or id, whatever its case, spaces and punctuation.
    ///
    /// # Errors
    ///
    /// If there is no such card.
    pub fn card_named(&self, name: &str) -> Result<&Card, CardError> {
        match self
            .0
            .catalogue
            .cards
            .find(name)
            .and_then(|number| self.numbered_card(number))
        {
            Some(card) => Ok(card),
            None => Err(CardError::unknown(
                "card",
                name,
                self.cards().iter().map(Card::name),
            )),
        }
    }

    /// The attachment with this name.
    ///
    /// # Errors
    ///
    /// If there is no such attachment.
    pub fn attachment_named(&self, name: &str) -> Result<&Attachment, CardError> {
        let known = self.attachments().iter().map(Attachment::name);
        match self.0.source.attachments.index.find(name) {
            Some(number) => Ok(&self.attachments()[number]),
            None => Err(CardError::unknown("attachment", name, known)),
        }
    }

    /// The hero power with this name or alias, to read. A board takes it from
    /// [`hero_power_id`](Self::hero_power_id).
    ///
    /// # Errors
    ///
    /// If there is no such hero power.
    pub fn hero_power_named(&self, name: &str) -> Result<&HeroPower, CardError> {
        Ok(&self.hero_powers()[usize::from(self.hero_power_id(name)?.number)])
    }

    /// The hero power or other passive with this id, or `None` if the id is from another set.
    pub fn hero_power(&self, id: HeroPowerId) -> Option<&HeroPower> {
        (id.set == self.tag()).then(|| &self.hero_powers()[usize::from(id.number)])
    }

    pub(crate) fn source(&self) -> &CardSetBuilder {
        &self.0.source
    }

    #[inline]
    pub(crate) fn tag(&self) -> u32 {
        self.0.tag
    }

    pub(crate) fn catalogue(&self) -> &Catalogue {
        &self.0.catalogue
    }

    #[inline]
    pub(crate) fn program(&self) -> &Program {
        &self.0.program
    }
}

/// Equal if one is a clone of the other.
impl PartialEq for CardSet {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for CardSet {}

impl fmt::Debug for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CardSet")
            .field("cards", &self.cards().len())
            .field("rules", &self.rules())
            .finish_non_exhaustive()
    }
}
