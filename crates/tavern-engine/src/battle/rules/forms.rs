//! What a minion is: where new ones come from, and how attachments, levels and transformations
//! change one.

use sim_core::{Observer, RandomSource};

use super::summon::Newcomer;
use crate::battle::Fight;
use crate::battle::board::{Found, Slot, Who};
use crate::battle::run::{Candidate, Context};
use crate::battle::state::{Attached, Snapshot, Zone};
use crate::ir::{
    Args, Blueprint, Change, KindId, MAX_CARDS, MAX_CARRIED, MAX_NUMBERS, Pool, Source, SummonOp,
    TURNS_LEFT, Traits,
};
use crate::{Event, Limit};

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    /// Calls `bring` on each minion of a blueprint, with the one that it is a copy of, for as long
    /// as `is_wanted` holds and the source lasts. A copy is made `count` times of each original.
    #[inline]
    pub(super) fn each_newcomer(
        &mut self,
        blueprint: &Blueprint,
        count: i32,
        context: Context,
        is_wanted: impl Fn(&Self) -> bool,
        mut bring: impl FnMut(&mut Self, Newcomer<'_>, Who),
    ) {
        let mut originals = Found::NOBODY;
        if let Source::Copy { of, .. } = &blueprint.source
            && count > 0
            && is_wanted(self)
        {
            originals = self.select(of, context);
        }
        // Summons move the originals, so they are listed before any lands.
        let listed = self.state.each_from(context.owner.side(), originals);
        for original in listed.flat_map(|original| (0..count).map(move |_| original)) {
            match blueprint.source {
                _ if !is_wanted(self) => return,
                Source::Copy { exact: true, .. } => {
                    let copy = self.exact_copy(original);
                    bring(self, Newcomer::Exact(&copy), original);
                }
                _ => bring(
                    self,
                    Newcomer::Fresh(
                        self.at_least_level(self.state.unit(original).kind, blueprint.level),
                    ),
                    original,
                ),
            }
        }
        for number in 0..count {
            let Some(kind) = is_wanted(self)
                .then(|| self.next_kind(blueprint, number, context))
                .flatten()
            else {
                return;
            };
            bring(self, Newcomer::Fresh(kind), context.owner);
        }
    }

    /// Brings back a minion that is reborn whole, as an exact copy, if there is room.
    #[cold]
    pub(super) fn return_whole(&mut self, dead: Slot, reborn: &SummonOp) -> Option<Slot> {
        if self.state.rows[dead.side()].is_full() {
            return None;
        }
        let copy = self.exact_copy(dead.into());
        self.bring(reborn, Newcomer::Exact(&copy), dead, Context::about(dead))
    }

    /// Fresh minion number `number` of a blueprint, unless its source has run dry or is of copies.
    #[inline(always)]
    pub(super) fn next_kind(
        &mut self,
        blueprint: &Blueprint,
        number: i32,
        context: Context,
    ) -> Option<KindId> {
        let kind = match blueprint.source {
            Source::Kind(kind) => return Some(kind),
            Source::Memory(memory) => {
                self.state
                    .recall(memory, context.owner.side(), number as u8)?
            }
            Source::Pool(number) => {
                self.draw_from_pool(&self.program.pools[usize::from(number)], context)?
            }
            Source::Copy { .. } => return None,
        };
        Some(self.at_least_level(kind, blueprint.level))
    }

    #[inline]
    fn at_least_level(&self, kind: KindId, level: u8) -> KindId {
        if level > kind.level() {
            self.program.at_level(kind, level.into())
        } else {
            kind
        }
    }

    /// A copy of a minion as it is. One of a dead or dying minion is whole again.
    #[inline(never)]
    fn exact_copy(&self, original: Who) -> Snapshot {
        let mut copy = self.state.snapshot(original, Zone::Gone);
        if copy.unit.is_dying() {
            copy.unit.traits = copy.unit.traits.without(Traits::DESTROYED);
            copy.unit.max_health = copy.unit.max_health.max(1);
            copy.unit.health = copy.unit.max_health;
        }
        copy
    }

    #[inline(never)]
    fn draw_from_pool(&mut self, pool: &Pool, context: Context) -> Option<KindId> {
        let (extra, reader) = (self.state.extra.as_deref(), self.reader(context));
        let lobby = extra.map_or(Traits::TRIBES, |extra| {
            extra.players[context.owner.side()].lobby
        });
        let is_duos = extra.is_some_and(|extra| extra.is_duos);
        let card = |kind| Candidate {
            unit: &self.program.kind(kind).unit,
            who: None,
        };
        let mut unwanted_tiers = Traits::NONE;
        for &kind in &pool.tiers {
            if !reader.passes_checks(&pool.tier_checks, card(kind)) {
                unwanted_tiers |= card(kind).unit.traits.within(Traits::TIERS);
            }
        }
        let wanted = if pool.of_commonest_tribe {
            reader.commonest_tribes()
        } else {
            Traits::MINION
        };
        let mut fitting = [0u64; MAX_CARDS / 64];
        for (bits, cards) in fitting.iter_mut().zip(pool.cards.chunks(64)) {
            for &(kind, traits) in cards.iter().rev() {
                let fits = traits.has(wanted)
                    && !traits.has(unwanted_tiers)
                    && pool.offers(traits, lobby, is_duos)
                    && (pool.checks.is_empty() || reader.passes_checks(&pool.checks, card(kind)));
                *bits = 2 * *bits + u64::from(fits);
            }
        }
        self.spend_fuel((pool.cards.len() / 128) as i32);
        let fitting = &fitting[..pool.cards.len().div_ceil(64)];
        let choices = fitting.iter().map(|bits| bits.count_ones()).sum();
        let mut choice = (choices > 0).then(|| self.chance.choose(choices))?;
        for (cards, &bits) in pool.cards.chunks(64).zip(fitting) {
            match choice.checked_sub(bits.count_ones()) {
                Some(later) => choice = later,
                None => {
                    let rest = (0..choice).fold(bits, |bits, _| bits & (bits - 1));
                    return Some(cards[rest.trailing_zeros() as usize].0);
                }
            }
        }
        None
    }

    /// Makes a minion another in its place. It is no summon, and the old one does not die.
    pub(crate) fn transform(&mut self, slot: Slot, args: &Args, context: Context) {
        let Some(blueprint) = &args.blueprint else {
            return;
        };
        let is_done = std::cell::Cell::new(false);
        self.each_newcomer(
            blueprint,
            1,
            context,
            |_| !is_done.get(),
            |fight, newcomer, _| {
                is_done.set(true);
                let new = match newcomer {
                    Newcomer::Fresh(kind) => Snapshot::fresh(fight.program, kind, Zone::Gone),
                    Newcomer::Exact(snapshot) => *snapshot,
                };
                for holder in 0..=fight.state.units[slot].attached {
                    fight.state.forget_memories_of(slot, holder);
                }
                let unit = &mut fight.state.units[slot];
                let (id, personal) = (unit.id, unit.traits.within(Traits::PERSONAL));
                *unit = new.unit;
                (unit.id, unit.traits) = (id, unit.traits | personal);
                fight.state.restore(fight.program, slot, &new);
                fight.state.update_masks(slot);
                fight.report_change(slot);
            },
        );
    }

    /// Brings a minion to another level of its card. It keeps its buffs, and gains the difference
    /// between the two levels in stats, keywords and numbers.
    pub(crate) fn set_level(&mut self, slot: Slot, level: i32) {
        let (program, unit) = (self.program, &mut self.state.units[slot]);
        let (old, new) = (
            program.kind(unit.kind),
            program.kind(program.at_level(unit.kind, level)),
        );
        if old.unit.kind == new.unit.kind {
            return;
        }
        unit.kind = new.unit.kind;
        unit.traits = unit.traits.without(Traits::GOLDEN) | new.unit.traits.within(Traits::GOLDEN);
        if let Some(numbers) = self.state.numbers_mut(slot.into(), 0) {
            for (number, (new, old)) in numbers.iter_mut().zip(new.numbers.iter().zip(old.numbers))
            {
                *number = number.saturating_add(new.saturating_sub(old));
            }
        }
        self.state.sum_up_abilities(program, slot);
        let (old, new) = (&old.unit, &new.unit);
        self.change_stats(
            slot,
            &Change {
                attack: new.attack - old.attack,
                health: new.health - old.health,
                gain: new.keywords() - old.keywords(),
                lose: old.keywords() - new.keywords(),
            },
        );
    }

    /// Attaches one of a kind, with these numbers in place of its own, for `turns` or else for good.
    pub(crate) fn attach(
        &mut self,
        slot: Slot,
        kind: KindId,
        given: [Option<i32>; MAX_CARRIED],
        turns: i32,
    ) {
        let mut numbers = self.program.kind(kind).starting_numbers();
        for (number, given) in numbers.iter_mut().zip(given) {
            *number = given.unwrap_or(*number);
        }
        numbers[TURNS_LEFT] = turns;
        if !self
            .state
            .attach(self.program, slot, Attached { kind, count: 1 }, &numbers)
        {
            self.give_up(Limit::Attachments);
        }
    }

    /// Takes off an attachment, plain or golden, however many of it there are.
    pub(crate) fn detach(&mut self, slot: Slot, kind: KindId) {
        let forms = self.cards.catalogue().both_forms(kind);
        self.state
            .detach(self.program, slot, |_, _, held| forms.contains(&held));
    }

    /// Attaches to a minion the death abilities of others, with the numbers that they have now.
    pub(crate) fn copy_death_abilities(&mut self, from: Found, to: Slot) {
        for source in self.state.each_from(to.side(), from) {
            let original = self.state.snapshot(source, Zone::Gone);
            let card = Attached {
                kind: original.unit.kind,
                count: 1,
            };
            let holders = [card]
                .into_iter()
                .chain(original.attachments)
                .take(usize::from(original.unit.attached) + 1);
            for (held, mut numbers) in holders.zip(original.counts.numbers) {
                let Some(kind) = self
                    .program
                    .kind(held.kind)
                    .deaths_only
                    .filter(|_| held.count > 0)
                else {
                    continue;
                };
                numbers[MAX_NUMBERS..].fill(0);
                let copy = Attached { kind, ..held };
                let is_as_printed = self.state.extra.is_none()
                    || numbers == self.program.kind(kind).starting_numbers();
                let has_room =
                    match is_as_printed && !self.state.holds_altered(self.program, to, kind) {
                        true => self.state.attach(self.program, to, copy, &numbers),
                        false => self
                            .state
                            .append_attachment(self.program, to, copy, &numbers),
                    };
                if !has_room {
                    return self.give_up(Limit::Attachments);
                }
            }
        }
    }
}
