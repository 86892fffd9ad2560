//! What a board holds, by the names in its card set: the reverse of [`pieces`](super::pieces).

use super::card::numbers_with;
use crate::ir::{KindId, Traits};
use crate::minion::Attached;
use crate::{Board, CardId, CardSet, Minion, Passive};

/// Every board, minion and passive here must be of this set.
impl CardSet {
    /// A card's name, or `None` for a minion that is only stats.
    pub(crate) fn name_of(&self, card: CardId) -> Option<&str> {
        let is_blank = card.kind.card() == self.program().blank.card();
        Some(self.card(card).filter(|_| !is_blank)?.name())
    }

    /// A minion's own numbers that are not as printed, and then its counters that are not 0.
    pub(crate) fn changed_numbers(&self, minion: &Minion) -> Vec<(String, i32)> {
        let printed = (self.card(minion.card())).map(|card| card.numbers_at(minion.kind.level()));
        let own = printed
            .iter()
            .flat_map(|all| all.iter())
            .zip(minion.numbers);
        let own = own.map(|((name, printed), value)| (name, *printed, value));
        let counters = (self.source().minion_counters.items.iter()).zip(minion.counters);
        own.chain(counters.map(|(name, value)| (name, 0, value)))
            .filter(|(_, usual, value)| usual != value)
            .map(|(name, _, value)| (name.clone(), value))
            .collect()
    }

    /// A passive's numbers that are not as printed.
    pub(crate) fn changed_passive_numbers(&self, passive: &Passive) -> Vec<(String, i32)> {
        let printed = self.hero_power(passive.id).into_iter();
        (printed
            .flat_map(|power| power.numbers())
            .zip(passive.numbers))
        .filter_map(|((name, _), value)| Some((name.to_owned(), value?)))
        .collect()
    }

    /// The numbers that an attachment of this kind carries, as printed.
    pub(crate) fn carried_numbers(&self, kind: KindId) -> Vec<(String, i32)> {
        if !self.program().kind(kind).adds_up {
            return Vec::new();
        }
        let (entry, is_golden) = self.catalogue().attachment(kind);
        let attachment = self.attachment_named(&entry.name).into_iter();
        let numbers = attachment.flat_map(|attachment| {
            let changes = attachment.golden_numbers.iter().filter(|_| is_golden);
            numbers_with(&attachment.numbers, changes).into_owned()
        });
        numbers.collect()
    }

    /// A board's player counters that are not 0.
    pub(crate) fn counters_of<'a>(
        &'a self,
        board: &'a Board,
    ) -> impl Iterator<Item = (&'a str, i32)> {
        let names = &self.source().counters.items;
        (board.counters.iter()).map(|&(_, number, value)| (&*names[usize::from(number)], value))
    }

    /// A board's lobby tribes, as [`with_lobby`](Self::with_lobby) takes them.
    pub(crate) fn lobby_of(&self, board: &Board) -> Option<Vec<&str>> {
        let lobby = Traits(board.lobby?.1);
        if lobby == Traits::TRIBES {
            return Some(vec!["all"]);
        }
        let tribes = self.tribes().enumerate();
        let held = tribes.filter(|&(number, _)| lobby.has(Traits::tribe(number)));
        Some(held.map(|(_, name)| name).collect())
    }
}

impl Minion {
    /// Runs of equal attachments that, added in order to a bare minion, give this one's.
    ///
    /// Attachments stack only once every place is taken, so the rest of each stack comes last.
    pub(crate) fn attachment_runs(&self) -> Vec<Attached> {
        let with_count = |held: &Attached, count| Attached { count, ..*held };
        let firsts = self.attachments().iter().map(|held| with_count(held, 1));
        let others = (self.attachments().iter()).map(|held| with_count(held, held.count - 1));
        let mut runs = Vec::<Attached>::new();
        for next in firsts.chain(others).filter(|next| next.count > 0) {
            match runs.last_mut() {
                Some(run) if run.kind == next.kind => run.count += next.count,
                _ => runs.push(next),
            }
        }
        runs
    }
}
