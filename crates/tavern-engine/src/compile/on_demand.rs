//! Passives with `always = "when needed"`, which a battle has only if their counters are in use.

use super::amounts::Reads;
use super::lower::{Holder, Lowering, Owner};
use super::summary::each_op;
use super::{Catalogue, Compiled, check};
use crate::cards::error::Item;
use crate::cards::{CardSetBuilder, HeroPower, Presence};
use crate::ir::{Counter, Demand, Op, Reach};

/// A bit for each player counter that some abilities read, and for each that they change.
#[derive(Clone, Copy, Default)]
pub(super) struct CounterUse {
    read: u64,
    changed: u64,
}

impl CounterUse {
    pub(super) fn of(op: &Op, reads: &Reads) -> Self {
        let mut changed = 0;
        each_op(op, &mut |op| {
            let Op::Verb(_, args) = op else {
                return;
            };
            for (counter, _) in &args.counters {
                if let Counter::Player { number, .. } = counter {
                    changed |= 1 << number;
                }
            }
        });
        Self {
            read: reads.counters,
            changed,
        }
    }

    /// Those of the passives that read what this changes, or change what this reads.
    pub(super) fn needs(self, passives: &[CounterUse]) -> Reach {
        let is_needed =
            |passive: &CounterUse| passive.read & self.changed | passive.changed & self.read != 0;
        let needed = passives
            .iter()
            .enumerate()
            .filter(|(_, passive)| is_needed(passive));
        needed.fold(Reach::NONE, |all, (number, _)| all | Reach::passive(number))
    }

    /// What brings a passive with this use, if it is the `number`th that comes when needed.
    pub(super) fn demand(self, number: usize) -> Demand {
        Demand {
            reach: Reach::passive(number),
            counters: self.read,
        }
    }
}

/// The use of each passive that comes when needed. They are lowered apart from the set's own
/// tables, since every other ability is lowered against them.
pub(super) fn counter_uses(
    source: &CardSetBuilder,
    catalogue: &Catalogue,
) -> Compiled<Vec<CounterUse>> {
    let use_of = |power: &HeroPower| {
        let (mut lowering, mut all) = (Lowering::new(source, catalogue), CounterUse::default());
        lowering.holder = Holder::new(Owner::Hero, &power.numbers);
        for (number, ability) in power.abilities.iter().enumerate() {
            let lowered =
                check::ability(ability, Owner::Hero).and_then(|()| lowering.ability(ability));
            let (ability, reads) = lowered.map_err(|e| e.in_ability(number, 1))?;
            let CounterUse { read, changed } = CounterUse::of(&ability.op, &reads);
            (all.read, all.changed) = (all.read | read, all.changed | changed);
        }
        let can_be_needed = all.read | all.changed != 0 || power.abilities.is_empty();
        let message = "a passive that comes when needed must read or change a player counter";
        check::require(can_be_needed, "always", message).map(|()| all)
    };
    (source.hero_powers.items.iter())
        .filter(|power| power.presence == Presence::WhenNeeded)
        .map(|power| use_of(power).map_err(|e| e.in_item(Item::HeroPower, power.name())))
        .collect()
}
