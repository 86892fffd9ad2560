//! Making what a board holds, by the names in a card set.

use sim_core::text::quoted;

use super::card::Numbers;
use super::{Card, CardErrorKind, HeroPower};
use crate::battle::MAX_ATTACHED;
use crate::ir::{KindId, MAX_CARRIED, Traits};
use crate::minion::{Attached, MAX_ATTACHMENTS};
use crate::{Board, CardError, CardSet, HeroPowerId, Keywords, Minion, Passive, names};

fn of_another_set(thing: &str) -> CardError {
    CardError::new(
        CardErrorKind::OtherSet,
        format!("expected {thing} of this card set, found one of another"),
    )
}

fn number_names(numbers: &Numbers) -> impl Iterator<Item = &str> + Clone {
    numbers.iter().map(|(name, _)| name.as_str())
}

impl CardSet {
    /// A fresh minion of the card with this name or id, whatever its case, spaces and punctuation.
    ///
    /// # Errors
    ///
    /// If there is no such card.
    pub fn minion(&self, name: &str) -> Result<Minion, CardError> {
        self.minion_at_level(name, 1)
    }

    /// A fresh golden minion of the card with this name or id.
    ///
    /// # Errors
    ///
    /// If there is no such card.
    pub fn golden_minion(&self, name: &str) -> Result<Minion, CardError> {
        self.minion_at_level(name, 2)
    }

    /// A fresh minion of the card with this name or id, at a level: 1 is plain, and 2 golden.
    ///
    /// # Errors
    ///
    /// If there is no such card, or it has no such level.
    pub fn minion_at_level(&self, name: &str, level: u32) -> Result<Minion, CardError> {
        let known = || self.cards().iter().map(Card::name);
        let plain = self
            .find_minion(name, false)
            .ok_or_else(|| CardError::unknown("minion", name, known()))?;
        let levels = self.program().kind(plain.kind).levels;
        if !(1..=levels.into()).contains(&level) {
            let message = format!(
                "expected a level from 1 to {levels} for {}, found {level}",
                quoted(name)
            );
            return Err(CardError::new(CardErrorKind::OutOfRange, message));
        }
        Ok(self.fresh(self.program().at_level(plain.kind, level as i32)))
    }

    /// A minion that is only stats: tier 1, with no tribe and no ability.
    pub fn blank_minion(&self, attack: i32, health: i32) -> Minion {
        self.fresh(self.program().blank).with_stats(attack, health)
    }

    /// As [`minion`](Self::minion), without the cost of a suggestion.
    pub(crate) fn find_minion(&self, name: &str, golden: bool) -> Option<Minion> {
        let plain = KindId::of_card(self.catalogue().cards.find(name)?);
        Some(self.fresh(self.program().at_level(plain, 1 + i32::from(golden))))
    }

    pub(crate) fn fresh(&self, kind: KindId) -> Minion {
        let kind = self.program().kind(kind);
        Minion::new(self.tag(), kind)
    }

    /// The keyword with this name, built in or declared by the set.
    ///
    /// # Errors
    ///
    /// If there is no such keyword.
    pub fn keyword(&self, name: &str) -> Result<Keywords, CardError> {
        let mut all = self.all_keywords();
        let found = all
            .find(|(_, known)| names::same(known, name))
            .map(|(keyword, _)| keyword);
        found.ok_or_else(|| {
            CardError::unknown("keyword", name, self.all_keywords().map(|(_, name)| name))
        })
    }

    /// The names of some keywords: the built-in ones, and then those that the set declares.
    pub fn keyword_names(&self, keywords: Keywords) -> impl Iterator<Item = &str> {
        self.all_keywords()
            .filter(move |&(keyword, _)| keywords.contains(keyword))
            .map(|(_, name)| name)
    }

    pub(crate) fn all_keywords(&self) -> impl Iterator<Item = (Keywords, &str)> {
        let declared = self.source().keywords.items.iter().enumerate();
        Keywords::NAMED
            .into_iter()
            .chain(declared.map(|(number, name)| (Keywords::declared(number), name.as_str())))
    }

    /// Sets one of a minion's own numbers, or one of the set's minion counters on it.
    ///
    /// # Errors
    ///
    /// If the name is unknown, or the minion is from another set.
    pub fn with_number(
        &self,
        mut minion: Minion,
        name: &str,
        value: i32,
    ) -> Result<Minion, CardError> {
        let card = self
            .card(minion.card())
            .ok_or_else(|| of_another_set("a minion"))?;
        let (numbers, counters) = (
            card.numbers_at(minion.kind.level()),
            &self.source().minion_counters,
        );
        if let Some(at) = names::position(name, number_names(&numbers)) {
            minion.numbers[at] = value;
        } else if let Some(at) = counters.index.find(name) {
            minion.counters[at] = value;
        } else {
            let known = number_names(&numbers).chain(counters.items.iter().map(String::as_str));
            return Err(CardError::unknown("number", name, known));
        }
        Ok(minion)
    }

    /// Adds an attachment to `minion`, or a magnetic card with its stats, keywords and abilities.
    /// The name may begin with `golden`.
    ///
    /// # Errors
    ///
    /// If the name is unknown, the minion is from another set, or it has 8 other attachments already.
    pub fn attach(&self, minion: Minion, name: &str) -> Result<Minion, CardError> {
        let kind = self.catalogue().attachment_kind(name)?;
        self.attach_run(minion, self.printed_attachment(kind))
    }

    /// As [`attach`](Self::attach), with these values for the numbers that the attachment carries.
    /// It ignores those that it has no number for.
    ///
    /// # Errors
    ///
    /// As for [`attach`](Self::attach).
    pub fn attach_with(
        &self,
        minion: Minion,
        name: &str,
        mut numbers: [i32; MAX_CARRIED],
    ) -> Result<Minion, CardError> {
        let kind = self.catalogue().attachment_kind(name)?;
        numbers[self.carried_numbers(kind).len()..].fill(0);
        let one = self.printed_attachment(kind);
        self.attach_run(minion, Attached { numbers, ..one })
    }

    /// One attachment of a kind, with the numbers that its entry states.
    pub(crate) fn printed_attachment(&self, kind: KindId) -> Attached {
        let printed = self.program().kind(kind);
        Attached {
            kind,
            count: 1,
            numbers: std::array::from_fn(|at| printed.numbers[at] * i32::from(printed.adds_up)),
        }
    }

    /// Adds `run.count` equal attachments.
    pub(crate) fn attach_run(
        &self,
        mut minion: Minion,
        run: Attached,
    ) -> Result<Minion, CardError> {
        if minion.set != self.tag() {
            return Err(of_another_set("a minion"));
        }
        let kind = self.program().kind(run.kind);
        let total = |each: i32| each.saturating_mul(run.count.into());
        if let Some(magnet) = self.magnet(run.kind) {
            minion = minion.buffed(total(magnet.attack), total(magnet.health));
            minion = minion.with_keywords(magnet.keywords - Keywords::MAGNETIC);
            if kind.abilities.list.is_empty() {
                return Ok(minion);
            }
        }
        let one = Attached {
            count: 1,
            numbers: run.numbers.map(total),
            ..run
        };
        let times = if kind.adds_up { 1 } else { run.count };
        if (0..times).all(|_| minion.attach(one, kind.adds_up, !kind.abilities.keeps_count)) {
            return Ok(minion);
        }
        let message = format!(
            "expected at most {MAX_ATTACHMENTS} attachments on a minion, found {} as one more",
            quoted(&self.catalogue().attachment(run.kind).0.name)
        );
        Err(CardError::new(CardErrorKind::TooMany, message))
    }

    /// The magnetic minion behind an attachment, if it is one.
    pub(crate) fn magnet(&self, kind: KindId) -> Option<Minion> {
        let (entry, golden) = self.catalogue().attachment(kind);
        Some(
            self.fresh(
                self.program()
                    .at_level(KindId::of_card(entry.card?), 1 + i32::from(golden)),
            ),
        )
    }

    /// The id of the hero power with this name or alias, for a [`Board`].
    ///
    /// # Errors
    ///
    /// If there is no such hero power.
    pub fn hero_power_id(&self, name: &str) -> Result<HeroPowerId, CardError> {
        let known = self.hero_powers().iter().map(HeroPower::name);
        let number = self.catalogue().hero_powers.find(name);
        Ok(HeroPowerId {
            set: self.tag(),
            number: number.ok_or_else(|| CardError::unknown("hero power", name, known))? as u16,
        })
    }

    /// The hero power or other passive with this name, id or alias, for [`Board::with_passive`].
    ///
    /// # Errors
    ///
    /// If there is no such passive.
    pub fn passive(&self, name: &str) -> Result<Passive, CardError> {
        self.hero_power_id(name).map(Passive::from)
    }

    /// Sets one of a passive's own numbers.
    ///
    /// # Errors
    ///
    /// If the name is unknown, or the passive is from another set.
    pub fn with_passive_number(
        &self,
        mut passive: Passive,
        name: &str,
        value: i32,
    ) -> Result<Passive, CardError> {
        let numbers = &self
            .hero_power(passive.id)
            .ok_or_else(|| of_another_set("a passive"))?
            .numbers;
        let at = names::position(name, number_names(numbers));
        let at = at.ok_or_else(|| CardError::unknown("number", name, number_names(numbers)))?;
        passive.numbers[at] = Some(value).filter(|&value| value != numbers[at].1);
        Ok(passive)
    }

    /// Sets one of the set's player counters on a board.
    ///
    /// # Errors
    ///
    /// If there is no such counter.
    pub fn with_counter(
        &self,
        mut board: Board,
        name: &str,
        value: i32,
    ) -> Result<Board, CardError> {
        board.set_counter(self.tag(), self.counter_number(name)?, value);
        Ok(board)
    }

    pub(crate) fn counter_number(&self, name: &str) -> Result<u8, CardError> {
        match self.source().counters.index.find(name) {
            Some(number) => Ok(number as u8),
            None => Err(CardError::unknown("counter", name, self.counters())),
        }
    }

    /// How many passives a board can have beside those that every board has.
    pub(crate) fn max_passives(&self) -> usize {
        MAX_ATTACHED - self.program().always.len()
    }

    /// Limits a board's random summons to the cards of these tribes, and those with no tribe.
    ///
    /// # Errors
    ///
    /// If the set has no such tribe.
    pub fn with_lobby<'t>(
        &self,
        mut board: Board,
        tribes: impl IntoIterator<Item = &'t str>,
    ) -> Result<Board, CardError> {
        let add = |all, name| Ok::<_, CardError>(all | self.source().tribe(name)?);
        board.lobby = Some((
            self.tag(),
            tribes.into_iter().try_fold(Traits::NONE, add)?.0,
        ));
        Ok(board)
    }
}
