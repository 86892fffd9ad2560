//! Picking an operation's targets.

use sim_core::{Observer, RandomSource};
use smallvec::SmallVec;

use super::{Context, Fight};
use crate::Event;
use crate::battle::board::mask::pick;
use crate::battle::board::{Found, Selection, Who};
use crate::cards::Pick;
use crate::ir::{Property, Selector, Targets, Traits, Value};

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    #[inline(never)]
    pub(in crate::battle) fn find_targets(&mut self, targets: &Targets, context: Context) -> Found {
        let (state, side) = (&*self.state, context.owner.side());
        match targets {
            Targets::RandomEnemy => match state.rows[!side].living() {
                0 => Found::NOBODY,
                living => Selection::one(!side, pick(living, self.chance)).into(),
            },
            Targets::Owner => state.alone(context.owner, false),
            Targets::Subject => state.alone(context.subject, false),
            Targets::Side { with_owner, test } => {
                let left_out = if *with_owner {
                    0
                } else {
                    state.mask_of(context.owner)
                };
                let admitted = match test.asked {
                    Traits::NONE => state.rows[side].everyone(),
                    _ => state.mask_where(side, |unit| test.admits(unit.traits)),
                };
                Selection::new(side, admitted & !left_out).into()
            }
            Targets::Selected(selector) => self.select(selector, context),
        }
    }

    #[inline(never)]
    pub(in crate::battle) fn select(&mut self, selector: &Selector, context: Context) -> Found {
        let reader = self.reader(context);
        let members = reader.members(selector.group, &selector.filter, selector.reads_dead);
        if selector.pick == Pick::Each {
            return members;
        }
        let dying = Selection::from_fn(|side| self.state.rows[side].dying);
        let living = members.without(dying.into());
        if selector.aimed && self.state.unit(context.owner).traits.has(Traits::AIMED) {
            return reader.keep(living, |candidate| candidate.unit.traits.has(Traits::AIMED));
        }
        if selector.pick == Pick::OnePerTribe {
            return self.pick_one_per_tribe(living);
        }
        let mut picked = Found::NOBODY;
        for _ in 0..self.amount(&selector.count, context) {
            let left = living.without(picked);
            if left.is_empty() {
                break;
            }
            // A shared pick can span both boards. Its ends are then those of the owner's side.
            let row = || {
                let enemies = Selection::new(!context.owner.side(), 0x7F);
                Some(left.without(enemies.into()))
                    .filter(|own| !own.is_empty())
                    .unwrap_or(left)
            };
            let (first, last) = (|| row().only_nth(0), || row().only_nth(row().count() - 1));
            picked = picked.with(match selector.pick {
                Pick::Each | Pick::OnePerTribe => left,
                Pick::Random => self.pick_random(left),
                Pick::Leftmost => first(),
                Pick::Rightmost => last(),
                Pick::Outermost => first().with(last()),
                Pick::Highest(stat) => self.pick_extreme(left, Property::Stat(stat), 1, context),
                Pick::Lowest(stat) => self.pick_extreme(left, Property::Stat(stat), -1, context),
            });
        }
        picked
    }

    #[inline]
    pub(in crate::battle) fn pick_random(&mut self, among: Found) -> Found {
        among.only_nth(self.chance.choose(among.count()))
    }

    /// A random one of those whose property, times `sign`, is greatest.
    #[inline(never)]
    fn pick_extreme(
        &mut self,
        among: Found,
        property: Property,
        sign: i64,
        context: Context,
    ) -> Found {
        let reader = self.reader(context);
        let measure = |candidate| sign * i64::from(reader.property(property, candidate));
        let best = self
            .state
            .each_of(among)
            .map(|who| measure(reader.candidate(who)))
            .max();
        let tied = reader.keep(among, |candidate| Some(measure(candidate)) == best);
        self.pick_random(tied)
    }

    /// For each tribe in turn, a random minion of those with the fewest tribes, so that one of
    /// several tribes is left for another. A tribe with the fewest candidates goes first.
    #[inline(never)]
    fn pick_one_per_tribe(&mut self, among: Found) -> Found {
        // Each candidate is its place in `among`, its tribes, and how many those are.
        let mut left = SmallVec::<[(u32, u64, u32); 64]>::new();
        for (place, who) in (0..).zip(self.state.each_of(among)) {
            let tribes = self.state.unit(who).traits.within(Traits::TRIBES).0;
            if tribes != 0 {
                left.push((
                    place,
                    tribes,
                    if tribes.is_power_of_two() {
                        1
                    } else {
                        tribes.count_ones()
                    },
                ));
            }
        }
        let mut open = Traits::TRIBES.0 >> (Traits::MAX_TRIBES - self.program.tribes);
        let mut picked = Found::NOBODY;
        loop {
            let (mut fewest, mut tribes) = (u32::MAX, 0);
            for &(_, own, count) in &left {
                if own & open != 0 && count <= fewest {
                    tribes = own & open | if count < fewest { 0 } else { tribes };
                    fewest = count;
                }
            }
            let Some(tribe) = rarest(tribes, left.iter().map(|&(_, own, _)| own)) else {
                return picked;
            };
            let (mut fitting, mut count) = ([0u8; 64], 0);
            for (at, &(_, own, tribes)) in (0..).zip(&left) {
                fitting[count % 64] = at;
                count += usize::from((own & tribe != 0) & (tribes == fewest));
            }
            let at = fitting[self.chance.choose(count as u32) as usize % 64];
            picked = picked.with(among.only_nth(left.remove(at.into()).0));
            open &= !tribe;
        }
    }

    #[inline]
    pub(in crate::battle) fn amount(&self, value: &Value, context: Context) -> i32 {
        match value {
            Value::Fixed(number) => *number,
            _ => self.varying_amount(value, context, None),
        }
    }

    #[inline(never)]
    pub(in crate::battle) fn varying_amount(
        &self,
        value: &Value,
        context: Context,
        it: Option<Who>,
    ) -> i32 {
        let reader = self.reader(context);
        reader.value_for(value, it.map(|who| reader.candidate(who)))
    }

    /// Reads what all the targets share, before any is affected, and leaves the rest to read for each.
    #[inline]
    pub(in crate::battle) fn prepare<'v>(
        &self,
        value: &'v Value,
        context: Context,
    ) -> Prepared<'v> {
        match value {
            Value::PerTarget(_) => Prepared::PerTarget(value),
            _ => Prepared::Known(self.amount(value, context)),
        }
    }

    #[inline]
    pub(in crate::battle) fn amount_for(
        &self,
        amount: Prepared<'_>,
        context: Context,
        target: Who,
    ) -> i32 {
        match amount {
            Prepared::Known(number) => number,
            Prepared::PerTarget(value) => self.varying_amount(value, context, Some(target)),
        }
    }
}

/// The first of `tribes`, a bit for each, that the fewest of these minions have.
#[inline]
fn rarest(tribes: u64, minions: impl Iterator<Item = u64>) -> Option<u64> {
    // Each tribe's count in binary, with a word for each digit.
    let mut digits = [0u64; 7];
    if tribes & tribes.wrapping_sub(1) != 0 {
        for mut carry in minions {
            carry &= tribes;
            for digit in &mut digits {
                if carry == 0 {
                    break;
                }
                (*digit, carry) = (*digit ^ carry, *digit & carry);
            }
        }
    }
    let narrow = |least: u64, digit: &u64| {
        if least & !digit == 0 {
            least
        } else {
            least & !digit
        }
    };
    let least = digits.iter().rev().fold(tribes, narrow);
    (least != 0).then(|| least & least.wrapping_neg())
}

#[derive(Clone, Copy)]
pub(crate) enum Prepared<'v> {
    Known(i32),
    PerTarget(&'v Value),
}
