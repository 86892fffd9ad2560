//! Summons, and the copies that some minions make of them.

use sim_core::{Observer, RandomSource, Side};

use crate::battle::Fight;
use crate::battle::board::{Named, Slot, Who};
use crate::battle::run::{Candidate, Context};
use crate::battle::state::{Snapshot, Zone};
use crate::cards::{Place, Trigger};
use crate::ir::{Features, KindId, Lane, SummonOp, Unit, Value};
use crate::{Event, MAX_MINIONS};

/// The features under which any newcomer may concern someone who is not on its row.
const NOTICES_FROM_AFAR: Features = Features(
    Features::AURA_ACROSS.0
        | Features::HERO_AURA.0
        | Features::HERO_MODIFIES.0
        | Features::WATCHES_SUMMONS_FROM_AFAR.0,
);

/// What is to land: a fresh minion of a card, or an exact copy.
#[derive(Clone, Copy)]
pub(super) enum Newcomer<'s> {
    Fresh(KindId),
    Exact(&'s Snapshot),
}

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    /// Summons minions one by one while there is room. Each is answered before the next.
    #[inline(always)]
    pub(crate) fn summon(&mut self, op: &SummonOp, context: Context) {
        match (&op.count, context.owner.slot()) {
            (Value::Fixed(1), Ok(owner)) if op.is_plain => {
                _ = self.summon_next(op, 0, context, owner);
            }
            _ => self.summon_several(op, context),
        }
    }

    #[inline(never)]
    fn summon_several(&mut self, op: &SummonOp, context: Context) {
        let count = self.amount(&op.count, context).min(MAX_MINIONS as i32);
        let (true, Ok(owner)) = (op.is_plain, context.owner.slot()) else {
            return self.summon_in_any_way(op, count, context);
        };
        for number in 0..count {
            if self.summon_next(op, number, context, owner).is_none() {
                break;
            }
        }
    }

    /// One minion of a [plain](SummonOp::is_plain) summon, unless there is no room or no minion. As
    /// in the loop of ordinary attacks, each side has its own copy of the code.
    #[inline(never)]
    fn summon_beside<const SECOND: bool>(
        &mut self,
        op: &SummonOp,
        number: i32,
        context: Context,
        owner: Slot,
    ) -> Option<Slot> {
        let side = Side::BOTH[usize::from(SECOND)];
        if self.state.rows[side].is_full() {
            return None;
        }
        let kind = self.next_kind(&op.blueprint, number, context)?;
        let kind = self.program.kind(kind);
        let (position, is_passed) = self.make_room(side, owner, true);
        let state = &mut *self.state;
        let slot = state.insert(
            side,
            position,
            &kind.unit,
            kind.lanes,
            &kind.abilities.alerts,
        );
        state.rows[side].cursor += u8::from(is_passed);
        if state.has(Features::EXTRA) || op.reborn || !op.gain.is_empty() || kind.unit.health <= 0 {
            self.alter_and_equip(slot, op);
        }
        if self.arrive(side, position, slot) {
            self.answer_and_copy(slot, position, op);
        }
        Some(slot)
    }

    /// The one minion of a plain summon, if there is room for it.
    #[inline(always)]
    pub(super) fn summon_alone(&mut self, op: &SummonOp, owner: Slot) -> Option<Slot> {
        self.summon_next(op, 0, Context::about(owner), owner)
    }

    #[inline(always)]
    fn summon_next(
        &mut self,
        op: &SummonOp,
        number: i32,
        context: Context,
        owner: Slot,
    ) -> Option<Slot> {
        match owner.side() {
            Side::First => self.summon_beside::<false>(op, number, context, owner),
            Side::Second => self.summon_beside::<true>(op, number, context, owner),
        }
    }

    #[inline(never)]
    fn alter_and_equip(&mut self, slot: Slot, op: &SummonOp) {
        let unit = &mut self.state.units[slot];
        if op.reborn | !op.gain.is_empty() | (unit.health <= 0) {
            op.alter(unit, true);
            self.state.update_masks(slot);
        }
        if self.state.has(Features::EXTRA) {
            self.equip_fresh(slot);
        }
    }

    #[inline(never)]
    fn summon_in_any_way(&mut self, op: &SummonOp, count: i32, context: Context) {
        let own = context.owner.side();
        let side = if op.for_enemy { !own } else { own };
        let mut summoned = Named::default();
        let has_room = |fight: &Self| {
            (op.waits || !fight.state.rows[side].is_full()) && !fight.has_hit_a_limit()
        };
        self.each_newcomer(
            &op.blueprint,
            count,
            context,
            has_room,
            |fight, newcomer, original| {
                let anchor = match op.place {
                    Place::Owner => context.owner,
                    Place::RightEnd => Slot::hero(side).into(),
                    Place::Subject => context.subject,
                    Place::Original => original,
                };
                if let Some(slot) = fight.bring(op, newcomer, fight.anchor(anchor, side), context) {
                    summoned = summoned.with(slot.into());
                }
            },
        );
        if op.is_recorded {
            self.set_summoned(summoned);
        }
    }

    /// The minion that a summon on `side` lands beside, or that side's hero if `wanted` has no place
    /// there.
    fn anchor(&self, wanted: Who, side: Side) -> Slot {
        let fallen = &self.state.fallen[side];
        let has_place = |&slot: &Slot| match self.state.units[slot].marker() {
            Some(marker) => fallen.markers >> marker & 1 == 1 && fallen.order.at(marker) == slot,
            None => slot.side() == side,
        };
        wanted
            .slot()
            .ok()
            .filter(has_place)
            .unwrap_or(Slot::hero(side))
    }

    /// Brings one minion of a summon to the side of `anchor`, or leaves it to wait for room.
    pub(super) fn bring(
        &mut self,
        op: &SummonOp,
        newcomer: Newcomer<'_>,
        anchor: Slot,
        context: Context,
    ) -> Option<Slot> {
        let mut unit = match newcomer {
            Newcomer::Fresh(kind) => self.program.kind(kind).unit,
            Newcomer::Exact(snapshot) => snapshot.unit,
        };
        if let Some(stats) = &op.stats {
            let it = Some(Candidate {
                unit: &unit,
                who: None,
            });
            let [attack, health] = stats
                .each_ref()
                .map(|stat| self.reader(context).value_for(stat, it));
            unit.set_attack(attack);
            unit.set_health(health);
        }
        op.alter(&mut unit, matches!(newcomer, Newcomer::Fresh(_)));
        if self.state.rows[anchor.side()].is_full() {
            self.wait_for_space(anchor.side(), newcomer, unit);
            return None;
        }
        let (slot, position) = self.land(&unit, newcomer, anchor, true);
        if op.attack_now && self.rules.tokens_attack_on_landing {
            let wanted = context.opponent.slot().ok().filter(|_| op.attacks_opponent);
            self.arrive_and_attack(slot, position, op, wanted);
            return Some(slot);
        }
        if op.attack_now {
            self.queue_immediate_attack(slot, false);
        }
        if self.arrive(slot.side(), position, slot) {
            self.answer_and_copy(slot, position, op);
        }
        Some(slot)
    }

    /// Puts a unit on the board beside `anchor`, with what it carries, and returns its slot and its
    /// position.
    #[inline(always)]
    pub(super) fn land(
        &mut self,
        unit: &Unit,
        newcomer: Newcomer<'_>,
        anchor: Slot,
        keeps_order: bool,
    ) -> (Slot, u8) {
        let (position, is_passed) = self.make_room(anchor.side(), anchor, keeps_order);
        let slot = self
            .state
            .place(self.program, anchor.side(), position, unit);
        self.state.rows[anchor.side()].cursor += u8::from(is_passed);
        match newcomer {
            Newcomer::Exact(snapshot) => self.state.restore(self.program, slot, snapshot),
            Newcomer::Fresh(_) if self.state.has(Features::EXTRA) => self.equip_fresh(slot),
            Newcomer::Fresh(_) => {}
        }
        (slot, position)
    }

    /// Where a summon goes: just right of a living minion, just left of a dead one's marker, or for
    /// a hero at the right end, past any markers. Also whether the cursor must step over it, because
    /// what a passed minion summons is passed too.
    #[inline(always)]
    fn make_room(&mut self, side: Side, anchor: Slot, keeps_order: bool) -> (u8, bool) {
        let state = &mut *self.state;
        let (row, fallen) = (&state.core.rows[side], &mut state.fallen[side]);
        let (position, is_behind) = match state.units[anchor].marker() {
            Some(marker) => (fallen.insert_before(marker), marker < fallen.cursor),
            None if anchor.is_hero() => return (row.len, false),
            None => {
                let position = row.order.find(anchor) + 1;
                if keeps_order {
                    fallen.insert_at(position);
                }
                (position, true)
            }
        };
        let is_passed = is_behind & (anchor != row.last_attacker) & self.rules.passed_tokens_wait;
        (position, is_passed & (position == row.cursor))
    }

    /// Gives a fresh minion its numbers, and the standing buffs of its side.
    #[inline(never)]
    fn equip_fresh(&mut self, slot: Slot) {
        let state = &mut *self.state;
        state.reset_counts(self.program, slot);
        let standing = state
            .extra
            .as_deref()
            .map_or(&[][..], |extra| &extra.players[slot.side()].standing);
        for buff in standing {
            if buff.test.admits(state.units[slot].traits) {
                state.units[slot].change(&buff.change);
            }
        }
        if !standing.is_empty() {
            state.update_masks(slot);
        }
    }

    /// Reports a newcomer, and returns whether anyone may take notice of it.
    #[inline(always)]
    pub(super) fn arrive(&mut self, side: Side, position: u8, newcomer: Slot) -> bool {
        self.emit(Event::Summoned {
            side,
            position: position.into(),
            minion: self.fighter(newcomer),
        });
        self.state.rows[side].has_any([Lane::Aura, Lane::Modifier, Lane::WatchesSummons])
            || self.state.has(NOTICES_FROM_AFAR)
            || self.state.units[newcomer]
                .traits
                .has(self.state.alerts.counted)
    }

    /// Gives a newcomer its auras, and runs the answers to it.
    #[inline(always)]
    fn answer_arrival(&mut self, newcomer: Slot, position: u8) {
        if self.state.has(Features::AURA) {
            self.refresh_auras_after_arrival(newcomer, position);
        }
        for trigger in [Trigger::Summon, Trigger::AfterSummon] {
            if self.is_watched(trigger, newcomer.side()) {
                self.announce_arrival(trigger, newcomer);
            }
        }
    }

    #[inline(never)]
    fn announce_arrival(&mut self, trigger: Trigger, newcomer: Slot) {
        // Who answers is settled at once, which takes the event stack if an answer could change it.
        if self.state.has(Features::SUMMONS_CHAIN) {
            self.resolving(|fight| fight.defer_answers(trigger.into(), Context::about(newcomer)));
        } else {
            self.announce_to_watchers(trigger, newcomer);
        }
    }

    /// Has a newcomer answered. Then each copy is made of it as it stands, and is answered too.
    #[inline(never)]
    pub(super) fn answer_and_copy(&mut self, newcomer: Slot, position: u8, op: &SummonOp) {
        self.answer_arrival(newcomer, position);
        if self.state.has(Features::COPIES_SUMMONS)
            && !op.for_enemy
            && self.has_modifiers(newcomer.side())
        {
            self.copy_newcomer(newcomer, op.attack_now);
        }
    }

    #[inline(never)]
    fn copy_newcomer(&mut self, original: Slot, attack_now: bool) {
        let side = original.side();
        for _ in 0..self.copies_due(original) {
            if self.state.rows[side].is_full() {
                break;
            }
            let unit = Unit {
                killer: 0,
                ..self.state.units[original]
            };
            let (copy, position) = if unit.attached > 0 || self.state.has(Features::EXTRA) {
                self.land_copy(&self.state.snapshot(original.into(), Zone::Gone), original)
            } else {
                self.land(
                    &unit,
                    Newcomer::Fresh(unit.kind),
                    original,
                    self.rules.summons_keep_order,
                )
            };
            if attack_now {
                self.queue_immediate_attack(copy, false);
            }
            if self.arrive(side, position, copy) {
                self.answer_arrival(copy, position);
            }
        }
    }

    #[inline(never)]
    fn land_copy(&mut self, snapshot: &Snapshot, original: Slot) -> (Slot, u8) {
        self.land(
            &snapshot.unit,
            Newcomer::Exact(snapshot),
            original,
            self.rules.summons_keep_order,
        )
    }

    /// A newcomer is answered and attacks. Then each copy of it, as it was before that, does.
    #[inline(never)]
    fn arrive_and_attack(
        &mut self,
        newcomer: Slot,
        position: u8,
        op: &SummonOp,
        wanted: Option<Slot>,
    ) {
        let side = newcomer.side();
        let arrive = |fight: &mut Self, slot, position| {
            if fight.arrive(side, position, slot) {
                fight.answer_arrival(slot, position);
            }
        };
        arrive(self, newcomer, position);
        let copies = if op.for_enemy {
            0
        } else {
            self.copies_due(newcomer)
        };
        if copies == 0 {
            return self.attack_on_landing(newcomer, wanted);
        }
        let snapshot = self.state.snapshot(newcomer.into(), Zone::Gone);
        self.attack_on_landing(newcomer, wanted);
        for _ in 0..copies {
            if !self.state.rows[side].is_full() {
                let (copy, position) = self.land_copy(&snapshot, newcomer);
                arrive(self, copy, position);
                self.attack_on_landing(copy, wanted);
            }
        }
    }
}
