//! A card set compiled to the flat tables that battles run on.

mod bits;
mod bundle;
mod catalogue;
mod check;
mod compile;
mod effect;
mod lower;

pub(crate) use bits::{Alerts, Features, Lane, Reach, Traits};
pub(crate) use bundle::Bundle;
pub(crate) use catalogue::Catalogue;
pub(crate) use effect::{Change, Effect, Op, Selector, Shortcut, Source, Spawn, Test, Value};

use crate::battle::Unit;
use crate::board::Attachments;
use crate::cards::CustomAction;

/// How many different filters a set may use to recall the dead.
pub(crate) const MAX_MEMORIES: usize = 4;

/// A card in its plain or golden form, or a hero power.
#[derive(Clone, Debug, Default)]
pub(crate) struct Kind {
    /// A fresh copy.
    pub(crate) unit: Unit,
    /// Bit 0 of each [`Lane`] that a fresh copy belongs in.
    pub(crate) lanes: u64,
    pub(crate) abilities: Bundle,
    /// Its effect, if it has just one, which runs once and asks only about traits.
    pub(crate) sole_effect: Option<Effect>,
    /// Its summons and their number, if all that it does is leave plain tokens when it dies.
    pub(crate) hatches: Option<(Spawn, u8)>,
}

/// A record of the first friends that died and passed a test.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Memory {
    pub(crate) test: Test,
    /// The most that any ability recalls.
    pub(crate) quota: u8,
    /// See [`Test::telltale`].
    pub(crate) telltale: Traits,
}

#[derive(Debug, Default)]
pub(crate) struct Program {
    /// Each card plain and golden, then a hero with no power, then each hero power.
    kinds: Vec<Kind>,
    powerless_hero: u16,
    /// By code, less 1.
    attachments: Vec<Bundle>,
    /// Every bundle's effects again, by id.
    pub(crate) effects: Vec<Effect>,
    /// The plain kinds that a random summon draws from, in order.
    pub(crate) pools: Vec<Vec<u16>>,
    /// Those that the set does not use have a quota of 0.
    pub(crate) memories: [Memory; MAX_MEMORIES],
    pub(crate) actions: Vec<CustomAction>,
}

impl Program {
    #[inline]
    pub(crate) fn kind(&self, kind: u16) -> &Kind {
        &self.kinds[usize::from(kind)]
    }

    #[inline]
    pub(crate) fn hero(&self, power: Option<u16>) -> &Kind {
        self.kind(self.powerless_hero + power.map_or(0, |number| number + 1))
    }

    #[inline]
    pub(crate) fn attachment(&self, code: u8) -> &Bundle {
        &self.attachments[usize::from(code) - 1]
    }

    /// A minion's effects: its card's, then its attachments'.
    #[inline]
    pub(crate) fn effects_of(&self, kind: u16, attachments: Attachments) -> Effects<'_> {
        Effects {
            program: self,
            current: self.kind(kind).abilities.effects.iter(),
            codes: attachments.0,
        }
    }
}

/// See [`Program::effects_of`]. A `chain` of a `flat_map` says the same, but compiles to more.
pub(crate) struct Effects<'p> {
    program: &'p Program,
    current: std::slice::Iter<'p, Effect>,
    codes: u64,
}

impl<'p> Iterator for Effects<'p> {
    type Item = &'p Effect;

    #[inline(always)]
    fn next(&mut self) -> Option<&'p Effect> {
        loop {
            if let Some(effect) = self.current.next() {
                return Some(effect);
            }
            if self.codes == 0 {
                return None;
            }
            let attachment = self.program.attachment(self.codes as u8);
            self.current = attachment.effects.iter();
            self.codes >>= 8;
        }
    }
}
