//! Auras that change a rule. Nothing remembers them: each rule looks them up when it needs them.

use sim_core::{Observer, RandomSource, Side};

use super::aura::Aura;
use crate::battle::board::Slot;
use crate::battle::board::mask::Positions;
use crate::battle::{Fight, State};
use crate::cards::{Trigger, Verb};
use crate::ir::{AbilitySet, Args, Counter, Features, Lane, Op, Program, Traits, Value};
use crate::{Event, MAX_MINIONS};

/// The most extra runs that one modifier gives, when it reads that from the battle.
const MAX_REPEATS: i32 = 16;

impl State {
    /// Calls `visit` on each active aura with this verb, of a side's hero and its minions in `among`.
    #[inline(always)]
    fn each_modifier<'p>(
        &self,
        program: &'p Program,
        verb: Verb,
        side: Side,
        among: u8,
        mut visit: impl FnMut(Aura<'p>, &'p Args),
    ) {
        let row = &self.rows[side];
        // The position past the row stands for the hero.
        let hero = u8::from(self.has(Features::HERO_MODIFIES)) << 7;
        for position in Positions(row.lane(Lane::Modifier) & among | hero) {
            let owner = if position == 7 {
                Slot::hero(side)
            } else {
                row.order.at(position)
            };
            self.each_aura_of(
                program,
                owner,
                |abilities| abilities.lanes & Lane::Modifier.bit() != 0,
                #[inline(always)]
                |aura| match &aura.ability.op {
                    Op::Verb(own, args) if *own == verb => {
                        if self.may_look_at(aura.ability) && self.is_active(program, aura) {
                            visit(aura, args);
                        }
                    }
                    _ => _ = self.count_looks(1),
                },
            );
        }
    }

    /// The amount of a modifier, for the minion that it covers, if any.
    #[inline]
    fn strength(
        &self,
        program: &Program,
        aura: Aura<'_>,
        value: &Value,
        covered: Option<Slot>,
    ) -> i32 {
        match value {
            Value::Fixed(number) => *number,
            _ => self.varying_strength(program, aura, value, covered),
        }
    }

    #[cold]
    fn varying_strength(
        &self,
        program: &Program,
        aura: Aura<'_>,
        value: &Value,
        covered: Option<Slot>,
    ) -> i32 {
        let reader = self.aura_reader(program, aura);
        reader.value_for(value, covered.map(|slot| reader.candidate(slot.into())))
    }

    /// Calls `visit` on the strength and the stack of each modifier with this verb that covers a minion.
    fn each_modifier_on(
        &self,
        program: &Program,
        verb: Verb,
        slot: Slot,
        mut visit: impl FnMut(i32, i32),
    ) {
        let own = self.mask_of(slot.into());
        for side in Side::BOTH {
            let among = match side == slot.side() {
                _ if self.has(Features::MODIFIES_OTHERS) => !0,
                true => own,
                false => continue,
            };
            self.each_modifier(program, verb, side, among, |aura, args| {
                if self.covered(program, aura, &args.targets, slot.side(), own) != 0 {
                    visit(
                        self.strength(program, aura, &args.values[0], Some(slot))
                            .max(0),
                        aura.count.into(),
                    );
                }
            });
        }
    }

    /// A player counter, with what auras add to it.
    #[inline]
    pub(crate) fn counter(&self, program: &Program, side: Side, number: u8) -> i32 {
        let stored = self
            .player(side)
            .map_or(0, |player| player.counters[usize::from(number)]);
        match self.has(Features::BOOSTS_COUNTERS) {
            true => stored.saturating_add(self.counter_boost(program, side, number)),
            false => stored,
        }
    }

    #[inline(never)]
    pub(crate) fn counter_boost(&self, program: &Program, side: Side, number: u8) -> i32 {
        let mut boost = 0i32;
        for from in Side::BOTH {
            self.each_modifier(program, Verb::Add, from, !0, |aura, args| {
                let wanted = Counter::Player {
                    number,
                    enemy: from != side,
                };
                for (_, value) in args
                    .counters
                    .iter()
                    .filter(|(counter, _)| *counter == wanted)
                {
                    boost = boost.saturating_add(
                        self.strength(program, aura, value, None)
                            .saturating_mul(aura.count.into()),
                    );
                }
            });
        }
        boost
    }
}

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    #[inline]
    pub(super) fn has_modifiers(&self, side: Side) -> bool {
        self.state.rows[side].lane(Lane::Modifier) != 0 || self.state.has(Features::HERO_MODIFIES)
    }

    /// How many times a side's minions' own abilities for a trigger run.
    #[inline]
    pub(crate) fn own_runs(&self, trigger: Trigger, side: Side) -> u16 {
        match trigger {
            Trigger::Death
                if self.state.has(Features::REPEATS_DEATHS) && self.has_modifiers(side) =>
            {
                self.repeated_runs(Verb::RepeatDeaths, side)
            }
            Trigger::Attack
                if self.state.has(Features::REPEATS_ATTACKS) && self.has_modifiers(side) =>
            {
                self.repeated_runs(Verb::RepeatAttacks, side)
            }
            _ => 1,
        }
    }

    /// Repeats of attack abilities add up. Of those of death abilities the best counts, and those
    /// that stack add to it.
    #[inline(never)]
    fn repeated_runs(&self, verb: Verb, side: Side) -> u16 {
        let (state, program) = (&*self.state, self.program);
        let (mut best, mut sum) = (0, 0i32);
        state.each_modifier(program, verb, side, !0, |aura, args| {
            let more = state
                .strength(program, aura, &args.values[0], None)
                .clamp(0, 4 * MAX_REPEATS);
            if args.stacks || verb == Verb::RepeatAttacks {
                sum = sum.saturating_add(more * i32::from(aura.count));
            } else {
                best = more.max(best);
            }
        });
        u16::try_from(sum.saturating_add(1 + best)).unwrap_or(u16::MAX)
    }

    /// How many copies a newcomer comes with. Copiers multiply, and it does not copy itself.
    #[inline(always)]
    pub(super) fn copies_due(&self, newcomer: Slot) -> u8 {
        let (state, program) = (&*self.state, self.program);
        let row = &state.rows[newcomer.side()];
        let left_out = row.mask_of(newcomer)
            | if self.rules.dying_copy_summons {
                0
            } else {
                row.dying
            };
        let mut total = 1;
        state.each_modifier(
            program,
            Verb::CopySummons,
            newcomer.side(),
            !left_out,
            |aura, args| {
                let copies = state
                    .strength(program, aura, &args.values[0], None)
                    .clamp(0, MAX_MINIONS as i32);
                for _ in 0..aura.count.min(MAX_MINIONS as u16) {
                    total = (total * (copies + 1)).min(MAX_MINIONS as i32);
                }
            },
        );
        total as u8 - 1
    }

    /// The sum of the modifiers with this verb that cover a minion.
    fn total_on(&self, verb: Verb, slot: Slot) -> i32 {
        let mut total = 0i32;
        self.state
            .each_modifier_on(self.program, verb, slot, |more, count| {
                total = total.saturating_add(more.saturating_mul(count));
            });
        total
    }

    /// A minion's armour, which adds up.
    pub(super) fn armour_of(&self, slot: Slot) -> i32 {
        self.total_on(Verb::Armour, slot)
    }

    /// The most hits that any aura lets a minion's shield take.
    pub(super) fn shield_hits_of(&self, slot: Slot) -> i32 {
        let mut most = 1;
        self.state
            .each_modifier_on(self.program, Verb::ShieldHits, slot, |hits, _| {
                most = hits.max(most);
            });
        most
    }

    /// Whether one of a dead minion's own auras has it reborn whole.
    #[inline]
    pub(super) fn is_reborn_whole(&self, dead: Slot) -> bool {
        let mut is_whole = false;
        let may_have_it = |abilities: &AbilitySet| abilities.traits.has(Traits::REBORN_WHOLE);
        self.state
            .each_aura_of(self.program, dead, may_have_it, |aura| {
                is_whole |= matches!(aura.ability.op, Op::Verb(Verb::RebornWhole, _))
                    && self.state.is_active(self.program, aura);
            });
        is_whole
    }

    /// How many times over a minion gets the stats of a buff.
    pub(super) fn buff_counts(&self, slot: Slot) -> i32 {
        self.total_on(Verb::RepeatBuffs, slot).saturating_add(1)
    }
}
