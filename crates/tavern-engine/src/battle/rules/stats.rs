//! Buffs, healing, and setting stats.

use sim_core::{Observer, RandomSource, Side};
use smallvec::SmallVec;

use crate::battle::Fight;
use crate::battle::board::mask::Positions;
use crate::battle::board::{Found, Selection, Slot, Who};
use crate::battle::run::{Context, Prepared};
use crate::battle::state::Standing;
use crate::cards::Trigger;
use crate::ir::{BuffOp, Change, Features, Targets, Test, Unit};
use crate::{Event, Limit};

/// The features under which a buff concerns more than its targets.
const NOTICES_BUFFS: Features =
    Features(Features::AURA_READS_BUFFS.0 | Features::AURA_LOWERS.0 | Features::HEARS_BUFFS.0);

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    /// A buff can save a minion that has no health left, but not one that is destroyed.
    #[inline(never)]
    pub(super) fn change_stats(&mut self, slot: Slot, change: &Change) {
        self.state.units[slot].change(change);
        self.state.update_masks(slot);
        self.report_change(slot);
    }

    /// As [`change_stats`](Self::change_stats), for a change that [only adds](Change::only_adds).
    #[inline(always)]
    fn add_to_stats(&mut self, slot: Slot, change: &Change) {
        if self.state.units[slot].try_to_add(change) {
            self.report_change(slot);
        } else {
            self.change_stats(slot, change);
        }
    }

    #[inline(always)]
    fn change_stats_of(&mut self, who: Who, change: &Change) {
        match who.slot() {
            Ok(slot) if change.only_adds() => self.add_to_stats(slot, change),
            Ok(slot) => self.change_stats(slot, change),
            Err(index) => self.change_stored(who, index, change),
        }
    }

    #[cold]
    fn change_stored(&mut self, who: Who, index: usize, change: &Change) {
        self.state.stored_mut(who.side(), index).unit.change(change);
    }

    #[inline(always)]
    pub(crate) fn buff(&mut self, buff: &BuffOp, context: Context) {
        if buff.only_adds && !self.state.has(NOTICES_BUFFS) {
            self.add_stats(&buff.targets, &buff.change, context);
        } else {
            self.buff_in_any_way(buff, context);
        }
    }

    /// A buff that [only adds](Change::only_adds), and that nothing takes notice of.
    #[inline(always)]
    fn add_stats(&mut self, targets: &Targets, change: &Change, context: Context) {
        let one = match *targets {
            Targets::Owner => self.state.on_board(context.owner),
            Targets::Subject => self.state.on_board(context.subject),
            Targets::Side {
                with_owner,
                ref test,
            } => return self.buff_side(with_owner, test, change, context.owner),
            Targets::RandomEnemy | Targets::Selected(_) => None,
        };
        match one {
            Some(slot) => self.add_to_stats(slot, change),
            None => self.buff_found(targets, change, context),
        }
    }

    #[inline(never)]
    fn buff_found(&mut self, targets: &Targets, change: &Change, context: Context) {
        let found = self.find_targets(targets, context);
        for who in self.state.each_of(found) {
            self.change_stats_of(who, change);
        }
    }

    #[inline(never)]
    fn buff_in_any_way(&mut self, buff: &BuffOp, context: Context) {
        if let Some([attack, health]) = buff.amounts.as_deref()
            && !(attack.is_per_target() || health.is_per_target())
            && buff.standing.is_none()
            && !self.state.has(NOTICES_BUFFS)
        {
            let reader = self.reader(context);
            let (attack, health) = (reader.value(attack), reader.value(health));
            let change = Change {
                attack,
                health,
                ..buff.change
            };
            if change.only_adds() {
                return self.add_stats(&buff.targets, &change, context);
            }
        }
        self.buff_and_notify(buff, context);
    }

    #[inline(never)]
    fn buff_side(&mut self, with_owner: bool, test: &Test, change: &Change, owner: Who) {
        let left_out = if with_owner { Who::default() } else { owner };
        for slot in self.state.rows[owner.side()].slots() {
            if test.admits(self.state.units[slot].traits) && Who::from(slot) != left_out {
                self.add_to_stats(slot, change);
            }
        }
    }

    #[inline(never)]
    fn buff_and_notify(&mut self, buff: &BuffOp, context: Context) {
        let found = self.find_targets(&buff.targets, context);
        let amounts = buff
            .amounts
            .as_deref()
            .map(|[attack, health]| [self.prepare(attack, context), self.prepare(health, context)]);
        let change_for = |fight: &Self, who| match amounts {
            None => buff.change,
            Some([attack, health]) => Change {
                attack: fight.amount_for(attack, context, who),
                health: fight.amount_for(health, context, who),
                ..buff.change
            },
        };
        if let Some(&(for_enemy, test)) = buff.standing.as_deref() {
            let (own, change) = (context.owner.side(), change_for(self, context.owner));
            let player = self.state.player_mut(if for_enemy { !own } else { own });
            if !player.is_some_and(|player| player.add_standing(Standing { test, change })) {
                self.give_up(Limit::Stored);
            }
        }
        let reads_each = |amount| matches!(amount, Prepared::PerTarget(_));
        let own = context.owner.side();
        if amounts.is_some_and(|amounts| amounts.into_iter().any(reads_each)) {
            return self.buff_each(found, own, change_for);
        }
        // The order shows only in the events, which stored replays hold.
        self.buff_each_from(Side::First, found, own, change_for);
    }

    /// Buffs each target by its own amount, and then lets auras and abilities take notice.
    #[inline]
    pub(crate) fn buff_each(
        &mut self,
        targets: Found,
        own: Side,
        change_for: impl Fn(&Self, Who) -> Change,
    ) {
        self.buff_each_from(own, targets, own, change_for);
    }

    fn buff_each_from(
        &mut self,
        first: Side,
        targets: Found,
        own: Side,
        change_for: impl Fn(&Self, Who) -> Change,
    ) {
        let (mut grown, mut lost_keywords) = (Selection::NOBODY, false);
        for who in self.state.each_from(first, targets) {
            let mut change = change_for(self, who);
            if let Some(slot) = self
                .state
                .on_board(who)
                .filter(|_| self.state.has(Features::HEARS_BUFFS))
            {
                let times = self.buff_counts(slot);
                change.attack = change.attack.max(change.attack.saturating_mul(times));
                change.health = change.health.max(change.health.saturating_mul(times));
                if change.attack > 0 || change.health > 0 {
                    grown = grown | Selection::new(who.side(), self.state.mask_of(who));
                }
            }
            lost_keywords |= !change.lose.is_empty();
            self.change_stats_of(who, &change);
        }
        // An aura may still give a keyword that was just lost.
        if lost_keywords
            || self
                .state
                .has(Features::AURA_READS_BUFFS | Features::AURA_LOWERS)
        {
            self.refresh_all_auras();
        }
        // The stack runs these last to first.
        for side in [!own, own] {
            for position in Positions(grown.on(side)).rev() {
                self.defer(
                    Trigger::Buffed,
                    Context::about(self.state.rows[side].order.at(position)),
                );
            }
        }
    }

    /// Splits attack and health evenly among the living targets. What is left over of each goes to
    /// different random ones.
    pub(crate) fn share(&mut self, targets: Found, own: Side, totals: [i32; 2]) {
        let dying = Selection::from_fn(|side| self.state.rows[side].dying);
        let living = targets.without(dying.into());
        let count = living.count() as i32;
        if count == 0 {
            return;
        }
        let [attack, health] = totals.map(|total| {
            let mut lucky = Found::NOBODY;
            for _ in 0..total.max(0) % count {
                lucky = lucky.with(self.pick_random(living.without(lucky)));
            }
            (total.max(0) / count, lucky)
        });
        self.buff_each(living, own, |fight, who| {
            let part =
                |(even, lucky)| even + i32::from(fight.state.each_of(lucky).any(|one| one == who));
            Change::stats(part(attack), part(health))
        });
    }

    /// Sets one stat of each target. It is no buff, and no hit.
    pub(crate) fn set_stats(
        &mut self,
        targets: Found,
        own: Side,
        value_for: impl Fn(&Self, Who) -> i32,
        set: fn(&mut Unit, i32),
    ) {
        for who in self.state.each_from(own, targets) {
            let value = value_for(self, who);
            match who.slot() {
                Ok(slot) => {
                    set(&mut self.state.units[slot], value);
                    self.state.update_masks(slot);
                    self.report_change(slot);
                }
                Err(index) => set(&mut self.state.stored_mut(who.side(), index).unit, value),
            }
        }
        self.refresh_auras_if(Features::AURA_READS_BUFFS | Features::AURA_LOWERS);
    }

    /// Gives back health, up to the maximum. Like a buff, it can save a minion that has none left.
    pub(crate) fn heal(
        &mut self,
        targets: Selection,
        healer: Who,
        amount_for: impl Fn(&Self, Who) -> i32,
    ) {
        let mut healed = SmallVec::<[(Slot, i32); 16]>::new();
        for slot in self
            .state
            .each_from(healer.side(), targets.into())
            .filter_map(|who| who.slot().ok())
        {
            let amount = amount_for(self, slot.into());
            let unit = &mut self.state.units[slot];
            let regained = amount.min(unit.max_health.saturating_sub(unit.health));
            if regained > 0 {
                unit.health += regained;
                self.state.update_masks(slot);
                self.report_change(slot);
                healed.push((slot, regained));
            }
        }
        self.refresh_auras_if(Features::AURA_READS_DAMAGE);
        for (slot, regained) in healed.into_iter().rev() {
            self.defer(Trigger::Healed, Context::about(slot).carrying(regained));
        }
    }
}
