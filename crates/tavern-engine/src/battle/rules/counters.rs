//! Changing the numbers of a card, the counters on minions, and a player's counters.

use sim_core::{Observer, RandomSource};

use crate::Event;
use crate::battle::Fight;
use crate::battle::board::{Found, Members, Selection};
use crate::battle::run::Context;
use crate::ir::{Args, Counter, Features, MAX_NUMBERS, Value};

#[inline]
fn changed(old: i32, adds: bool, amount: i32) -> i32 {
    if adds {
        old.saturating_add(amount)
    } else {
        amount
    }
}

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    /// Adds to each counter that `args` names, or sets it. A minion counter is each target's.
    #[inline(never)]
    pub(crate) fn change_counters(&mut self, adds: bool, args: &Args, context: Context) {
        let targets = args
            .has_targets
            .then(|| self.find_targets(&args.targets, context));
        let mut stale = Selection::NOBODY;
        for change in &args.counters {
            stale = stale | self.change_counter(adds, change, &targets, context);
        }
        if !stale.is_empty() {
            self.refresh_auras_of(stale);
        }
    }

    /// Returns whose auras may have read the counter. Without `targets`, the owner is the target.
    #[inline(never)]
    fn change_counter(
        &mut self,
        adds: bool,
        (counter, value): &(Counter, Value),
        targets: &Option<Found>,
        context: Context,
    ) -> Selection {
        let own = context.owner.side();
        let targets = |fight: &Self| {
            let found = targets.unwrap_or_else(|| fight.state.alone(context.owner, false));
            fight.state.each_from(own, found)
        };
        // Any but a minion counter reads `it` as the first target.
        let amount = |fight: &Self| match value {
            Value::PerTarget(_) => fight.varying_amount(
                value,
                context,
                targets(fight).next().or(Some(context.owner)),
            ),
            _ => fight.amount(value, context),
        };
        match *counter {
            Counter::Minion(number) => {
                self.change_minion_counters(adds, number, value, targets(self), context)
            }
            Counter::Own(number) => {
                let new = changed(self.reader(context).number(number), adds, amount(self));
                self.set_number(context, number, new);
                Selection::NOBODY
            }
            Counter::Player { number, enemy } => {
                let (side, amount) = (if enemy { !own } else { own }, amount(self));
                if let Some(player) = self.state.player_mut(side) {
                    let counter = &mut player.counters[usize::from(number)];
                    *counter = changed(*counter, adds, amount);
                }
                match self.state.alerts.aura_counters >> number & 1 == 1 {
                    false => Selection::NOBODY,
                    true if self.state.has(Features::AURA_ACROSS) => Selection::EVERYONE,
                    true => Selection::new(side, 0x7F),
                }
            }
        }
    }

    #[inline(never)]
    fn change_minion_counters(
        &mut self,
        adds: bool,
        number: u8,
        value: &Value,
        targets: Members,
        context: Context,
    ) -> Selection {
        let amount = self.prepare(value, context);
        for who in targets {
            let amount = self.amount_for(amount, context, who);
            if let Some(counts) = self.state.counts_mut(who) {
                let counter = &mut counts.counters[usize::from(number)];
                *counter = changed(*counter, adds, amount);
            }
        }
        match self.state.has(Features::AURA_READS_MINION_COUNTERS) {
            true => Selection::EVERYONE,
            false => Selection::NOBODY,
        }
    }

    /// Sets one of the numbers of the holder that an ability is on.
    pub(crate) fn set_number(&mut self, context: Context, number: u8, value: i32) {
        if let Some(numbers) = self.state.numbers_mut(context.owner, context.holder) {
            numbers[usize::from(number)] = value;
        }
        // Only a named number can be read.
        if usize::from(number) < MAX_NUMBERS
            && self.state.has(Features::AURA_READS_NUMBERS)
            && let Ok(owner) = context.owner.slot()
        {
            let holder = self
                .program
                .kind(self.state.holder(owner, context.holder).kind);
            if (holder.abilities.alerts.features | self.program.alerts.features)
                .has(Features::AURA_READS_NUMBERS)
            {
                self.refresh_all_auras();
            }
        }
    }
}
