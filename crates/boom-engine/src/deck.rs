//! The cards of a game, and word lists.

use std::sync::Arc;

use sim_core::text::ParseError;
use sim_core::{RandomSource, Seeded};

use crate::error::within;
use crate::limits::{MAX_CARD_CHARS, MAX_CARDS, MAX_TEXT_BYTES};
use crate::{CardId, ListReader, SetupError};

/// The texts of a game's cards, top first. A clone shares them.
///
/// A card may hold any text, spaces included. The same text twice is two cards.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Deck(Arc<[Box<str>]>);

impl Deck {
    /// A deck of these cards. It may be empty, and a game on it is then over from the start.
    ///
    /// # Errors
    ///
    /// If a card is blank, or the deck is past the [`limits`](crate::limits).
    pub fn new(cards: impl IntoIterator<Item = impl Into<String>>) -> Result<Self, SetupError> {
        let (mut texts, mut bytes) = (Vec::new(), 0);
        for card in cards {
            let card: String = card.into();
            check_card(texts.len() + 1, &card)?;
            bytes += card.len();
            within("the bytes on all cards", bytes, 0..=MAX_TEXT_BYTES as u64)?;
            texts.push(card.into_boxed_str());
        }
        Ok(Self(texts.into()))
    }

    /// Reads a word list: one card a line. Blank lines are passed over, and each run of white
    /// space within a card becomes one space. A [`ListReader`] also gives warnings, and reads
    /// other formats.
    ///
    /// # Errors
    ///
    /// If the list has no card, or is past the [`limits`](crate::limits).
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        Ok(ListReader::new().read(text)?.0)
    }

    /// A few hundred everyday English words and phrases.
    pub fn english() -> Self {
        Self(include_str!("english.txt").lines().map(Box::from).collect())
    }

    /// `count` of the cards, or all if there are fewer, drawn at random from this `seed`.
    #[must_use]
    pub fn draw(&self, count: usize, seed: u64) -> Self {
        let mut cards: Vec<_> = self.0.iter().collect();
        shuffle(&mut cards, &mut Seeded::new(seed, 0));
        Self(cards.into_iter().take(count).cloned().collect())
    }

    /// How many cards there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A card's text, if the deck has that card.
    pub fn get(&self, card: CardId) -> Option<&str> {
        self.0.get(card.index()).map(AsRef::as_ref)
    }

    /// The cards' texts, in the order of their ids.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.iter().map(AsRef::as_ref)
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = CardId> + use<> {
        (0..self.len() as u32).map(CardId::new)
    }
}

/// Checks card number `number`, from 1.
pub(crate) fn check_card(number: usize, text: &str) -> Result<(), SetupError> {
    within("the number of cards", number, 0..=MAX_CARDS as u64)?;
    crate::text::check_length(format_args!("card {number}"), text, MAX_CARD_CHARS)
}

/// Fisher and Yates's shuffle. Saved games replay it, so its draws must never change.
pub(crate) fn shuffle<T>(items: &mut [T], chance: &mut impl RandomSource) {
    for place in 0..items.len() {
        fill_place(items, place, chance);
    }
}

/// One step of the shuffle: `place` gets one of the items from there on.
#[inline]
pub(crate) fn fill_place<T>(items: &mut [T], place: usize, chance: &mut impl RandomSource) {
    let pick = chance.choose((items.len() - place) as u32);
    items.swap(place, place + pick as usize);
}
