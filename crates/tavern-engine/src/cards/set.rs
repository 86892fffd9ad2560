//! A checked and compiled set of cards.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use sim_core::text::quoted;

use super::{Attachment, Card, CardSetBuilder, HeroPower};
use crate::board::{MAX_ATTACHMENTS, Minion};
use crate::program::{Catalogue, Program};
use crate::{CardError, Keywords, Rules};

/// A card of one [`CardSet`], plain or golden. Every other set refuses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CardId {
    pub(crate) set: u32,
    /// Twice the card's number, plus 1 if golden.
    pub(crate) kind: u16,
}

impl CardId {
    /// Whether this is the card's golden form.
    pub fn is_golden(self) -> bool {
        self.kind & 1 == 1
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
        let program = Program::compile(&source, &catalogue)?;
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
        (id.set == self.tag()).then(|| &self.cards()[usize::from(id.kind / 2)])
    }

    /// The card with this name or id, whatever its case, spaces and punctuation.
    ///
    /// # Errors
    ///
    /// If there is no such card.
    pub fn card_named(&self, name: &str) -> Result<&Card, CardError> {
        match self.0.catalogue.cards.find(name) {
            Some(number) => Ok(&self.cards()[number]),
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

    /// A fresh minion of the card with this name or id, whatever its case, spaces and punctuation.
    ///
    /// # Errors
    ///
    /// If there is no such card.
    pub fn minion(&self, name: &str) -> Result<Minion, CardError> {
        self.named_minion(name, false)
    }

    /// A fresh golden minion of the card with this name or id.
    ///
    /// # Errors
    ///
    /// If there is no such card.
    pub fn golden_minion(&self, name: &str) -> Result<Minion, CardError> {
        self.named_minion(name, true)
    }

    fn named_minion(&self, name: &str, golden: bool) -> Result<Minion, CardError> {
        let known = || self.cards().iter().map(Card::name);
        self.find_minion(name, golden)
            .ok_or_else(|| CardError::unknown("minion", name, known()))
    }

    /// As [`minion`](Self::minion), without the cost of a suggestion.
    pub(crate) fn find_minion(&self, name: &str, golden: bool) -> Option<Minion> {
        let number = self.0.catalogue.cards.find(name)?;
        Some(self.fresh(number as u16 * 2 + u16::from(golden)))
    }

    pub(crate) fn fresh(&self, kind: u16) -> Minion {
        let unit = &self.program().kind(kind).unit;
        Minion {
            set: self.tag(),
            kind,
            attack: unit.attack,
            health: unit.health,
            keywords: unit.traits.keywords(),
            attachments: Default::default(),
        }
    }

    /// The id of the hero power with this name or alias, for a [`Board`](crate::Board).
    ///
    /// # Errors
    ///
    /// If there is no such hero power.
    pub fn hero_power_id(&self, name: &str) -> Result<HeroPowerId, CardError> {
        let known = self.hero_powers().iter().map(HeroPower::name);
        let number = self.0.catalogue.hero_powers.find(name);
        Ok(HeroPowerId {
            set: self.tag(),
            number: number.ok_or_else(|| CardError::unknown("hero power", name, known))? as u16,
        })
    }

    /// Adds an attachment to `minion`, or a magnetic card with its stats, keywords and abilities.
    /// The name may begin with `golden`.
    ///
    /// # Errors
    ///
    /// If the name is unknown, the minion is from another set, or it has 8 attachments already.
    pub fn attach(&self, mut minion: Minion, name: &str) -> Result<Minion, CardError> {
        if minion.set != self.tag() {
            return Err(CardError::new(
                "expected a minion of this card set, found one of another",
            ));
        }
        let code = self.0.catalogue.attachment_code(name)?;
        if let Some(magnet) = self.magnet(code) {
            minion = minion.buffed(magnet.attack, magnet.health);
            minion = minion.with_keywords(magnet.keywords - Keywords::MAGNETIC);
        }
        let adds_abilities = !self.program().attachment(code).effects.is_empty();
        if adds_abilities && !minion.attachments.push(code) {
            return Err(CardError::new(format!(
                "expected at most {MAX_ATTACHMENTS} attachments on a minion, found {} as one more",
                quoted(name)
            )));
        }
        Ok(minion)
    }

    /// The magnetic minion behind an attachment's code, if it is one.
    pub(crate) fn magnet(&self, code: u8) -> Option<Minion> {
        let (entry, golden) = self.0.catalogue.attachment(code);
        Some(self.fresh(entry.card? * 2 + u16::from(golden)))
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
