//! What comes before the next ordinary turn.

use std::cmp::Ordering;

use sim_core::{BySide, Side};

use super::key::{KeyReader, KeyWriter};
use crate::battle::board::{Row, Slot};

const MAX_WAITING: usize = 26;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Stage {
    Turns,
    #[default]
    Unbegun,
    /// Start-of-combat effects are running, and this side is next.
    Starting(Side),
    /// The start is over, and it is yet to be settled who attacks first.
    Counting,
}

impl Stage {
    pub(super) const ALL: [Stage; 5] = [
        Stage::Turns,
        Stage::Unbegun,
        Stage::Starting(Side::First),
        Stage::Starting(Side::Second),
        Stage::Counting,
    ];
}

/// How far the start of combat has come.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Start {
    /// How many of its phases have begun, or have been passed over.
    pub(crate) phases_begun: u8,
    /// Which sides take part. One that began with no start ability and nothing to wait for does not.
    pub(crate) sides: BySide<bool>,
    /// How many of each hero's passives have had their turn in this phase.
    pub(crate) passives_done: BySide<u8>,
    /// Whether a hero's order to attack has settled who moves next.
    pub(crate) turn_is_settled: bool,
    /// Whether the boards are counted when it is over.
    pub(crate) counts_after: bool,
    /// The first board's size against the second's, if an ability has fixed that count.
    pub(crate) held_count: Option<Ordering>,
}

/// Why a minion is due to attack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Due {
    Immediate,
    FurtherSwing,
    /// It attacks immediately, with as many swings as it has on a turn.
    AllSwings,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Agenda {
    pub(crate) stage: Stage,
    /// The further swings that `swinger` has left.
    pub(crate) swings: u8,
    waiting_len: u8,
    pub(crate) swinger: Slot,
    /// The side whose turn has begun and not ended.
    pub(crate) open_turn: Option<Side>,
    pub(crate) start: Start,
    /// Minions told to attack immediately, in the order told.
    waiting: [Slot; MAX_WAITING],
    /// A bit for each of those that makes all its swings.
    all_swings: u32,
}

impl Agenda {
    #[inline]
    pub(crate) fn has_attacks(&self) -> bool {
        self.swings | self.waiting_len != 0
    }

    #[inline]
    pub(crate) fn is_clear(&self) -> bool {
        (self.stage == Stage::Turns) & !self.has_attacks()
    }

    #[inline]
    pub(crate) fn is_ready_to_count(&self) -> bool {
        self.stage == Stage::Counting && !self.has_attacks()
    }

    /// Tells a minion to attack immediately, unless too many are waiting to.
    #[must_use]
    pub(crate) fn queue_attack(&mut self, slot: Slot, all_swings: bool) -> bool {
        let Some(free) = self.waiting.get_mut(usize::from(self.waiting_len)) else {
            return false;
        };
        *free = slot;
        self.all_swings |= u32::from(all_swings) << self.waiting_len;
        self.waiting_len += 1;
        true
    }

    /// Takes the next minion that is due to attack.
    #[inline]
    pub(crate) fn next_attacker(&mut self) -> Option<(Slot, Due)> {
        let immediate = self.all_swings.trailing_ones() as u8;
        if immediate < self.waiting_len {
            Some((self.take(immediate.into()), Due::Immediate))
        } else if self.swings > 0 {
            self.swings -= 1;
            Some((self.swinger, Due::FurtherSwing))
        } else {
            (self.waiting_len > 0).then(|| (self.take(0), Due::AllSwings))
        }
    }

    fn take(&mut self, at: usize) -> Slot {
        let (slot, before) = (self.waiting[at], (1 << at) - 1);
        self.waiting.copy_within(at + 1.., at);
        self.all_swings = self.all_swings & before | self.all_swings >> 1 & !before;
        self.waiting_len -= 1;
        slot
    }

    /// Drops the attacks of the dead, a bit for each slot, before their slots are used again.
    #[inline]
    pub(crate) fn forget(&mut self, dead: u32) {
        if dead & self.swinger.bit() != 0 {
            self.swings = 0;
        }
        for at in (0..usize::from(self.waiting_len)).rev() {
            if dead & self.waiting[at].bit() != 0 {
                self.take(at);
            }
        }
    }

    /// Writes all but the stage, and whether there are attacks, which are in the key's header.
    #[inline]
    pub(super) fn pack(&self, rows: &BySide<Row>, key: &mut KeyWriter<'_>) {
        let Self {
            stage,
            swings,
            waiting_len,
            swinger,
            open_turn,
            start,
            waiting,
            all_swings,
        } = *self;
        if stage != Stage::Turns {
            let Start {
                phases_begun,
                sides,
                passives_done,
                turn_is_settled,
                counts_after,
                held_count,
            } = start;
            key.number(phases_begun);
            key.number(held_count.map_or(0, |order| (order as i8 + 2) as u8));
            key.flags([
                sides[Side::First],
                sides[Side::Second],
                turn_is_settled,
                counts_after,
            ]);
            Side::BOTH
                .into_iter()
                .for_each(|side| key.number(passives_done[side]));
        }
        if self.has_attacks() {
            key.number(swings);
            key.place(rows, if swings > 0 { swinger } else { Slot::default() });
            key.number(open_turn.map_or(0, |side| 1 + side as u8));
            key.place(
                rows,
                open_turn.map_or(Slot::default(), |side| rows[side].last_attacker),
            );
            key.number(all_swings);
            key.number(waiting_len);
            waiting[..waiting_len.into()]
                .iter()
                .for_each(|&slot| key.place(rows, slot));
        }
    }

    #[inline]
    pub(super) fn unpack(
        stage: Stage,
        has_attacks: bool,
        rows: &mut BySide<Row>,
        key: &mut KeyReader<'_>,
    ) -> Self {
        let mut agenda = Self {
            stage,
            ..Self::default()
        };
        if stage != Stage::Turns {
            let phases_begun = key.number() as u8;
            let held_count = key.number().checked_sub(1).map(|order| order.cmp(&1));
            let [first, second, turn_is_settled, counts_after] = key.flags();
            agenda.start = Start {
                phases_begun,
                sides: BySide::new(first, second),
                passives_done: BySide::from_fn(|_| key.number() as u8),
                turn_is_settled,
                counts_after,
                held_count,
            };
        }
        if has_attacks {
            (agenda.swings, agenda.swinger) = (key.number() as u8, key.place(rows));
            agenda.open_turn = key
                .number()
                .checked_sub(1)
                .map(|side| Side::BOTH[side as usize]);
            let turn_taker = key.place(rows);
            if let Some(side) = agenda.open_turn {
                rows[side].last_attacker = turn_taker;
            }
            (agenda.all_swings, agenda.waiting_len) = (key.number(), key.number() as u8);
            agenda.waiting[..agenda.waiting_len.into()].fill_with(|| key.place(rows));
        }
        agenda
    }
}
