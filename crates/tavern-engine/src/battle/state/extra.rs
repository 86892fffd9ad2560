//! The part of a battle that most do without: numbers, counters and players.

use sim_core::{BySide, Side};
use smallvec::SmallVec;

use super::key::{KeyReader, KeyWriter};
use super::looks::Looks;
use super::{MAX_ATTACHED, Snapshot, State, Store, Zone};
use crate::Keywords;
use crate::battle::board::{BySlot, Slot, Who};
use crate::ir::{Change, Kind, MAX_COUNTERS, MAX_MINION_COUNTERS, Numbers, Program, Test, Traits};

const MAX_STANDING: usize = 32;

/// All the numbers that one hero or minion carries.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    pub(crate) counters: [i32; MAX_MINION_COUNTERS],
    /// The hits that its present divine shield has withstood.
    pub(crate) shield_hits: i32,
    /// By holder. Those past the last holder mean nothing.
    pub(crate) numbers: [Numbers; 1 + MAX_ATTACHED],
}

impl Counts {
    pub(super) const NONE: Self = Self {
        counters: [0; MAX_MINION_COUNTERS],
        shield_hits: 0,
        numbers: [[0; 12]; 1 + MAX_ATTACHED],
    };

    /// Becomes those of a fresh minion of a card.
    #[inline]
    pub(super) fn reset(&mut self, kind: &Kind) {
        (self.counters, self.shield_hits) = (Default::default(), 0);
        self.numbers[0] = kind.starting_numbers();
    }

    /// Becomes `other`, for a unit with so many attachments.
    #[inline]
    pub(super) fn copy_from(&mut self, other: &Self, attached: u8) {
        (self.counters, self.shield_hits) = (other.counters, other.shield_hits);
        self.numbers[0] = other.numbers[0];
        if attached > 0 {
            self.numbers[1..=attached.into()].copy_from_slice(&other.numbers[1..=attached.into()]);
        }
    }
}

/// A buff that later summons get.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Standing {
    pub(crate) test: Test,
    pub(crate) change: Change,
}

#[derive(Clone, Debug)]
pub(crate) struct Player {
    pub(crate) counters: [i32; MAX_COUNTERS],
    pub(crate) level: i32,
    pub(crate) health: i32,
    /// The tribes that its random summons may have.
    pub(crate) lobby: Traits,
    /// Whether its teammate's board has yet to enter.
    pub(crate) has_reserve: bool,
    pub(crate) standing: SmallVec<[Standing; MAX_STANDING]>,
    pub(crate) stored: Store,
}

impl Default for Player {
    fn default() -> Self {
        Self {
            counters: [0; MAX_COUNTERS],
            level: 0,
            health: 0,
            lobby: Traits::TRIBES,
            has_reserve: false,
            standing: SmallVec::new(),
            stored: Store::default(),
        }
    }
}

impl Player {
    /// Adds to the buffs that later summons get. Returns `false` if there are too many kinds.
    #[must_use]
    pub(crate) fn add_standing(&mut self, new: Standing) -> bool {
        let keywords = |change: Change| (change.gain, change.lose);
        let is_alike = |old: &&mut Standing| {
            old.test == new.test && keywords(old.change) == keywords(new.change)
        };
        let Some(old) = self.standing.iter_mut().find(is_alike) else {
            let has_room = self.standing.len() < MAX_STANDING;
            self.standing.extend(has_room.then_some(new));
            return has_room;
        };
        old.change.attack = old.change.attack.saturating_add(new.change.attack);
        old.change.health = old.change.health.saturating_add(new.change.health);
        true
    }

    /// Forgets all that one board left, as its teammate's enters.
    pub(super) fn clear(&mut self) {
        self.counters.fill(0);
        self.standing.clear();
        self.stored.clear();
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Extra {
    pub(crate) players: BySide<Player>,
    /// Whether either board has a teammate.
    pub(crate) is_duos: bool,
    pub(super) counts: BySlot<Counts>,
    pub(super) looks: Looks,
}

impl Extra {
    /// Makes the players those of another state.
    #[inline]
    pub(super) fn copy_players(
        &mut self,
        players: &BySide<Player>,
        copy_store: impl Fn(&mut Store, &Store),
    ) {
        for side in Side::BOTH {
            let own = &mut self.players[side];
            let Player {
                counters,
                level,
                health,
                lobby,
                has_reserve,
                standing,
                stored,
            } = &players[side];
            (own.counters, own.level, own.health) = (*counters, *level, *health);
            (own.lobby, own.has_reserve) = (*lobby, *has_reserve);
            // No buff stands before a battle, but one may where a battle is taken up again.
            if !(own.standing.is_empty() && standing.is_empty()) {
                own.standing.clone_from(standing);
            }
            copy_store(&mut own.stored, stored);
        }
    }
}

impl State {
    #[inline]
    pub(crate) fn player(&self, side: Side) -> Option<&Player> {
        self.extra.as_deref().map(|extra| &extra.players[side])
    }

    #[inline]
    pub(crate) fn player_mut(&mut self, side: Side) -> Option<&mut Player> {
        self.extra
            .as_deref_mut()
            .map(|extra| &mut extra.players[side])
    }

    #[inline]
    pub(crate) fn counts(&self, who: Who) -> Option<&Counts> {
        let extra = self.extra.as_deref()?;
        Some(match who.slot() {
            Ok(slot) => &extra.counts[slot],
            Err(_) => &self.snapshot_at(who).counts,
        })
    }

    #[inline]
    pub(crate) fn counts_mut(&mut self, who: Who) -> Option<&mut Counts> {
        let extra = self.extra.as_deref_mut()?;
        Some(match who.slot() {
            Ok(slot) => {
                self.touched |= slot.bit();
                &mut extra.counts[slot]
            }
            Err(index) => &mut extra.players[who.side()].stored.all_mut()[index].counts,
        })
    }

    #[inline]
    pub(crate) fn numbers(&self, who: Who, holder: u8) -> Option<&Numbers> {
        self.counts(who)?.numbers.get(usize::from(holder))
    }

    #[inline]
    pub(crate) fn numbers_mut(&mut self, who: Who, holder: u8) -> Option<&mut Numbers> {
        Some(&mut self.counts_mut(who)?.numbers[usize::from(holder)])
    }

    /// Gives the unit in a slot the numbers of a fresh minion of its card.
    pub(crate) fn reset_counts(&mut self, program: &Program, slot: Slot) {
        let kind = program.kind(self.units[slot].kind);
        if let Some(counts) = self.counts_mut(slot.into()) {
            counts.reset(kind);
        }
    }

    pub(super) fn pack_players(&self, program: &Program, key: &mut KeyWriter<'_>) {
        for side in Side::BOTH {
            let Some(player) = self.player(side) else {
                return;
            };
            let Player {
                counters,
                level,
                health,
                lobby,
                has_reserve,
                standing,
                stored,
            } = player;
            key.sparse(counters);
            key.flags([*has_reserve]);
            // Only a teammate brings another hero and another lobby.
            if self.extra.as_ref().is_some_and(|extra| extra.is_duos) {
                key.sparse(&[*level, *health]);
                key.wide(lobby.0);
            }
            key.number(standing.len() as u32);
            for Standing { test, change } in standing.iter() {
                [test.asked.0, test.wanted.0]
                    .into_iter()
                    .for_each(|traits| key.wide(traits));
                key.sparse(&[
                    change.attack,
                    change.health,
                    change.gain.0 as i32,
                    change.lose.0 as i32,
                ]);
            }
            for (index, snapshot) in stored.iter().enumerate() {
                let zone = match snapshot.zone {
                    _ if !snapshot.is_kept(&self.rows[side]) => continue,
                    Zone::Remembered(_, holder) => ZONES.len() as u8 + holder,
                    zone => ZONES.iter().position(|&known| known == zone).unwrap_or(0) as u8,
                };
                key.number(zone + 1);
                if let Zone::Remembered(slot, _) = snapshot.zone {
                    key.place(&self.rows, slot);
                }
                self.pack_minion(program, Who::stored(side, index), None, key);
            }
            key.number(0u8);
        }
    }

    pub(super) fn unpack_players(&mut self, program: &Program, key: &mut KeyReader<'_>) {
        let Some(extra) = self.extra.as_deref_mut() else {
            return;
        };
        for side in Side::BOTH {
            let player = &mut extra.players[side];
            player.clear();
            player.counters = key.sparse();
            [player.has_reserve] = key.flags();
            if extra.is_duos {
                [player.level, player.health] = key.sparse();
                player.lobby = Traits(key.wide());
            }
            for _ in 0..key.number() {
                let [asked, wanted] = [(); 2].map(|()| Traits(key.wide()));
                let [attack, health, gain, lose] = key.sparse();
                let (gain, lose) = (Keywords(gain as u32), Keywords(lose as u32));
                player.standing.push(Standing {
                    test: Test { asked, wanted },
                    change: Change {
                        attack,
                        health,
                        gain,
                        lose,
                    },
                });
            }
            while let Some(zone) = (key.number() as usize).checked_sub(1) {
                let zone = ZONES.get(zone).copied().unwrap_or_else(|| {
                    Zone::Remembered(key.place(&self.core.rows), (zone - ZONES.len()) as u8)
                });
                let (unit, extras) = key.unit(program);
                let mut snapshot = Snapshot::of_unit(unit, zone);
                key.belongings(program, extras, &mut snapshot);
                player.stored.add_copy(zone, &snapshot);
                if zone == Zone::Waiting {
                    self.core.alerts.await_space();
                }
            }
            if player.has_reserve {
                self.core.alerts.await_space();
            }
        }
    }
}

const ZONES: [Zone; 4] = [Zone::Hand, Zone::Dead, Zone::Teammate, Zone::Waiting];
