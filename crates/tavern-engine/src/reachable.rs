//! The cards that a matchup could bring onto a board.

use std::collections::BTreeSet;

use sim_core::Side;

use crate::compile::{Brought, each_brought};
use crate::ir::{KindId, Op, Reach, Traits};
use crate::{Board, CardId, Matchup};

impl Matchup {
    /// Every card that is on a board or could come onto one, plain, in the set's order: through
    /// summons, random ones within the lobby's tribes, and the hand if anything reads it.
    ///
    /// It may name a card that the course of no battle would bring, but it leaves none out.
    pub fn reachable_cards(&self) -> impl Iterator<Item = CardId> + use<> {
        let (program, set) = (self.cards.program(), self.cards.tag());
        let boards = Side::BOTH.map(|side| self.board(side));
        let boards: Vec<&Board> = boards
            .into_iter()
            .flat_map(|board| [Some(board), board.teammate()])
            .flatten()
            .collect();
        let lobby = boards
            .iter()
            .fold(Traits::NONE, |all, board| all | board.lobby_tribes());
        let is_duos = boards.len() > 2;
        let reads_hand = self.start.reach().has(Reach::READS_HAND);

        let mut pending: Vec<Brought> = program
            .always_within(self.start.reach())
            .map(Brought::Attachment)
            .collect();
        for board in boards {
            let remembered = board
                .passives
                .iter()
                .flat_map(|passive| &passive.remembered);
            let hand = board.hand.iter().filter(|_| reads_hand);
            for minion in board.minions.iter().chain(remembered).chain(hand) {
                pending.push(Brought::Card(minion.kind));
                pending.extend(
                    minion
                        .attachments()
                        .iter()
                        .map(|attached| Brought::Attachment(attached.kind)),
                );
            }
            let passives = board
                .passives
                .iter()
                .map(|passive| program.passive(passive.id.number));
            pending.extend(passives.map(Brought::Attachment));
        }
        let (mut seen, mut cards) = (BTreeSet::new(), BTreeSet::new());
        while let Some(next) = pending.pop() {
            let next = if let Brought::Card(kind) = next {
                Brought::Card(KindId::of_card(kind.card()))
            } else {
                next
            };
            if !seen.insert(next) {
                continue;
            }
            let mut follow = |op: &Op| {
                each_brought(op, &mut |brought, to_hand| {
                    pending.extend((reads_hand || !to_hand).then_some(brought));
                });
            };
            let mut follow_kind = |kind| {
                program
                    .kind(kind)
                    .abilities
                    .list
                    .iter()
                    .for_each(|ability| follow(&ability.op));
            };
            match next {
                Brought::Card(plain) => {
                    cards.insert(plain);
                    (1..=program.kind(plain).levels)
                        .for_each(|level| follow_kind(program.at_level(plain, level.into())));
                }
                Brought::Attachment(kind) => follow_kind(kind),
                Brought::Script(number) => follow(&program.scripts[number as usize]),
                Brought::Pool(number) => {
                    let pool = &program.pools[usize::from(number)];
                    let drawn = pool
                        .cards
                        .iter()
                        .filter(|&&(_, traits)| pool.offers(traits, lobby, is_duos));
                    pending.extend(drawn.map(|&(kind, _)| Brought::Card(kind)));
                }
            }
        }
        cards.into_iter().map(move |kind| CardId { set, kind })
    }
}
