//! Laying out a board: as a battle begins, or as a teammate's enters.

use sim_core::{Alternation, BySide, Side};

use super::{Agenda, Attached, Core, State, Zone};
use crate::battle::board::{BySlot, Selection, Slot};
use crate::ir::{Features, KindId, Numbers, Program, Reach, Traits};
use crate::{Board, Keywords, Minion};

fn widened(named: &[i32]) -> Numbers {
    std::array::from_fn(|at| named.get(at).copied().unwrap_or(0))
}

/// What can come of a kind. `with_hand` says whether something in the battle reads the hand.
#[inline]
fn reach_of_kind(program: &Program, kind: KindId, with_hand: bool) -> Reach {
    let abilities = &program.kind(kind).abilities;
    if with_hand {
        abilities.reach_with_hand
    } else {
        abilities.reach
    }
}

/// What can come of a minion before a battle.
#[inline]
fn reach_of_minion(program: &Program, minion: &Minion, with_hand: bool) -> Reach {
    let mut reach = reach_of_kind(program, minion.kind, with_hand);
    for attached in minion.attachments() {
        reach |= reach_of_kind(program, attached.kind, with_hand);
    }
    if minion.keywords.contains(Keywords::REBORN) {
        reach |= Reach::SUMMONS;
    }
    reach
}

/// What can come of a board, its teammate's included.
#[inline]
fn reach_of_board(program: &Program, board: &Board, with_hand: bool) -> Reach {
    let mut reach = Reach::NONE;
    for minion in &board.minions {
        reach |= reach_of_minion(program, minion, with_hand);
    }
    for card in &board.hand {
        let own = reach_of_minion(program, card, with_hand);
        if with_hand || own.has(Reach::READS_HAND) {
            reach |= own;
        }
    }
    for passive in &board.passives {
        reach |= reach_of_kind(program, program.passive(passive.id.number), with_hand);
        for minion in &passive.remembered {
            reach |= reach_of_minion(program, minion, with_hand);
        }
    }
    for demand in program.always.iter().filter_map(|always| always.demand) {
        let is_set =
            |&(_, number, value): &(_, u8, i32)| value != 0 && demand.counters >> number & 1 == 1;
        if board.counters.iter().any(is_set) {
            reach |= demand.reach;
        }
    }
    if board.lobby.is_some() || !board.counters.is_empty() {
        reach |= Reach::EXTRA;
    }
    if let Some(teammate) = &board.teammate {
        reach |= reach_of_board(program, teammate, with_hand) | Reach::EXTRA | Reach::SUMMONS;
    }
    reach
}

/// What can come of two boards, and of the passives that come with them. One may need another.
#[inline]
fn reach_of_battle(program: &Program, boards: BySide<&Board>, with_hand: bool) -> Reach {
    let mut reach = reach_of_board(program, boards[Side::First], with_hand)
        | reach_of_board(program, boards[Side::Second], with_hand);
    for _ in &program.always {
        for kind in program.always_within(reach) {
            reach |= reach_of_kind(program, kind, with_hand);
        }
    }
    reach
}

impl State {
    /// Lays out two checked boards, auras included.
    pub(crate) fn new(program: &Program, boards: BySide<&Board>) -> Self {
        let mut reach = reach_of_battle(program, boards, false);
        if reach.has(Reach::READS_HAND) {
            reach = reach_of_battle(program, boards, true);
        }
        let mut state = Self {
            core: Core {
                rows: BySide::default(),
                alerts: program.alerts,
                agenda: Agenda::default(),
                turn: Alternation::new(Side::First),
                older: (Side::BOTH.into_iter())
                    .find(|&side| boards[side].older && !boards[!side].older),
                reach,
                taken: 0,
                next_id: 0,
                first_summoned_id: 0,
            },
            units: BySlot::default(),
            touched: 0,
            attachments: BySlot::default(),
            hero_attachments: BySide::default(),
            fallen: BySide::default(),
            graves: Default::default(),
            extra: reach.has(Reach::EXTRA).then(Box::default),
        };
        if let Some(extra) = &mut state.extra {
            extra.is_duos = Side::BOTH
                .iter()
                .any(|&side| boards[side].teammate.is_some());
            state.alerts.features |= Features::EXTRA;
        }
        for side in Side::BOTH {
            state.deploy(
                program,
                side,
                boards[side],
                boards[side].teammate.as_deref(),
            );
        }
        state.first_summoned_id = state.next_id;
        if state.has(Features::AURA) {
            state.refresh_auras(program, Selection::EVERYONE, |_| {});
        }
        state.touched = 0;
        state
    }

    /// Replaces an empty side with the teammate of `board`, without auras. Returns `false` if its
    /// hero has no room for the attachments that pass on to it.
    #[must_use]
    pub(crate) fn bring_in_teammate(
        &mut self,
        program: &Program,
        side: Side,
        board: &Board,
    ) -> bool {
        let (Some(teammate), Some(player)) = (&board.teammate, self.player_mut(side)) else {
            return true;
        };
        player.clear();
        self.clear_graves(side);
        self.rows[side] = Default::default();
        let hero = Slot::hero(side);
        let old = self.snapshot(hero.into(), Zone::Gone);
        self.deploy(program, side, teammate, Some(board));
        let held = old.attachments[..old.unit.attached.into()]
            .iter()
            .zip(&old.counts.numbers[1..]);
        for (&held, numbers) in
            held.filter(|(held, _)| held.count > 0 && program.kind(held.kind).passes_on)
        {
            if !self.attach(program, hero, held, numbers) {
                return false;
            }
        }
        if let Some(player) = self.player_mut(side) {
            player.has_reserve = false;
        }
        true
    }

    #[inline]
    fn deploy(&mut self, program: &Program, side: Side, board: &Board, teammate: Option<&Board>) {
        let hero = Slot::hero(side);
        self.units[hero] = program.hero();
        if self.extra.is_some() {
            self.deploy_player(program, side, board, teammate);
        }
        let own = board.passives.iter().map(|passive| {
            let kind = program.passive(passive.id.number);
            (
                kind,
                std::array::from_fn(|at| {
                    passive.numbers[at].unwrap_or(program.kind(kind).numbers[at])
                }),
            )
        });
        let always = program
            .always_within(self.reach)
            .map(|kind| (kind, program.kind(kind).numbers));
        for (kind, numbers) in own.chain(always) {
            let has_room = self.append_attachment(
                program,
                hero,
                Attached { kind, count: 1 },
                &widened(&numbers),
            );
            debug_assert!(has_room, "the board has been checked");
        }
        for (position, minion) in (0..).zip(&board.minions) {
            let slot = self.deploy_minion(program, side, position, minion);
            if minion.aimed {
                self.units[slot].traits |= Traits::AIMED;
                self.units[hero].traits |= Traits::AIMED;
            }
        }
        self.agenda.start.sides[side] =
            self.extra.is_some() || self.reach.phases() != 0 && !self.starters(side).is_empty();
        self.update_recorded(program, side);
    }

    #[inline]
    fn deploy_minion(
        &mut self,
        program: &Program,
        side: Side,
        position: u8,
        minion: &Minion,
    ) -> Slot {
        let mut unit = program.kind(minion.kind).unit;
        (unit.attack, unit.health) = (minion.attack, minion.health);
        unit.max_health = minion.health.saturating_add_unsigned(minion.damage);
        unit.set_keywords(minion.keywords);
        let slot = self.place(program, side, position, &unit);
        if let Some(counts) = self.counts_mut(slot.into()) {
            (counts.counters, counts.shield_hits) = (minion.counters, 0);
            counts.numbers[0] = widened(&minion.numbers);
        }
        for attached in minion.attachments() {
            let mut numbers = program.kind(attached.kind).starting_numbers();
            if program.kind(attached.kind).adds_up {
                numbers = widened(&attached.numbers);
            }
            let new = Attached {
                kind: attached.kind,
                count: attached.count,
            };
            let has_room = self.attach(program, slot, new, &numbers);
            debug_assert!(has_room, "a battle has more room than a board");
        }
        slot
    }

    /// Sets up a side's player and the minions that it stores. Its row must be empty.
    #[cold]
    fn deploy_player(
        &mut self,
        program: &Program,
        side: Side,
        board: &Board,
        teammate: Option<&Board>,
    ) {
        let is_read = self.reach.has(Reach::READS_HAND);
        let hand = board
            .hand
            .iter()
            .filter(|_| is_read)
            .map(|minion| (minion, Zone::Hand));
        let teammates = teammate
            .into_iter()
            .flat_map(|board| &board.minions)
            .map(|minion| (minion, Zone::Teammate));
        let remembered = (1..).zip(&board.passives).flat_map(|(holder, passive)| {
            passive
                .remembered
                .iter()
                .map(move |minion| (minion, Zone::Remembered(Slot::hero(side), holder)))
        });
        for (minion, zone) in hand.chain(teammates).chain(remembered) {
            // It is put together on the board, where attachments are, and then leaves no trace.
            let before = self.core;
            let slot = self.deploy_minion(program, side, 0, minion);
            self.store_from(slot, zone);
            self.core = before;
        }
        self.reset_counts(program, Slot::hero(side));
        if let Some(player) = self.player_mut(side) {
            for &(_, number, value) in &board.counters {
                player.counters[usize::from(number)] = value;
            }
            let number = |known: Option<u32>| {
                known.map_or(0, |known| i32::try_from(known).unwrap_or(i32::MAX))
            };
            (player.level, player.health) = (number(board.level), number(board.health));
            player.lobby = board.lobby_tribes();
            player.has_reserve = teammate.is_some();
        }
        if teammate.is_some() {
            self.alerts.await_space();
        }
    }

    /// What can come of the heroes and the minions on the boards.
    pub(super) fn reach_of_living(&self, program: &Program) -> Reach {
        let mut reach = Reach::NONE;
        let mut add = |kind: KindId| reach |= program.kind(kind).abilities.reach;
        for side in Side::BOTH {
            for slot in self.rows[side].slots().chain([Slot::hero(side)]) {
                add(self.units[slot].kind);
                self.attachments(slot.into())
                    .iter()
                    .filter(|held| held.count > 0)
                    .for_each(|held| add(held.kind));
            }
        }
        reach
    }
}
