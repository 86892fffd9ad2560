//! One minion or hero in battle.

use crate::program::{Change, Lane, Traits};
use crate::{CardId, Fighter, Keywords, MinionId};

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub(crate) struct Unit {
    pub(crate) traits: Traits,
    /// Auras included, and never below 0.
    pub(crate) attack: i32,
    pub(crate) health: i32,
    pub(super) max_health: i32,
    /// The part of its attack that comes from auras.
    pub(super) aura_attack: i32,
    pub(super) aura_health: i32,
    /// The keywords that it has only through auras.
    pub(super) aura_keywords: Keywords,
    pub(crate) kind: u16,
}

/// What a hit did.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hit {
    Nothing,
    Absorbed,
    Damaged,
    Poisoned,
}

impl Unit {
    /// The keywords that make a hit more than a subtraction.
    pub(super) const ALTERS_HITS: Traits =
        Traits((Keywords::DIVINE_SHIELD.0 | Keywords::POISONOUS.0) as u64);

    #[inline]
    pub(crate) fn new(attack: i32, health: i32, traits: Traits) -> Self {
        Self {
            traits,
            attack,
            health,
            max_health: health,
            ..Self::default()
        }
    }

    #[inline(always)]
    pub(super) fn is_dying(&self) -> bool {
        (self.health <= 0) | self.traits.has(Traits::DESTROYED)
    }

    /// Bit 0 of each of the [changing](Lane::CHANGING) lanes that it belongs in.
    #[inline(always)]
    pub(crate) fn lanes(&self) -> u64 {
        let taunts = self.traits.has_keyword(Keywords::TAUNT);
        let is_armed = (self.attack > 0) & !self.traits.has_keyword(Keywords::CANNOT_ATTACK);
        u64::from(taunts) * Lane::Taunt.bit() + u64::from(is_armed) * Lane::Armed.bit()
    }

    /// Its traits as auras see them, so that no aura depends on another.
    #[inline(always)]
    pub(super) fn own_traits(&self) -> Traits {
        self.traits.without(Traits::of(self.aura_keywords))
    }

    /// A hit for 0 is no hit. A shield absorbs a hit whole, poison and all.
    #[inline(always)]
    pub(super) fn take_hit(&mut self, amount: i32, source: Traits) -> Hit {
        if amount <= 0 {
            return Hit::Nothing;
        }
        if self.traits.has_keyword(Keywords::DIVINE_SHIELD) {
            self.traits = self.traits.without(Traits::of(Keywords::DIVINE_SHIELD));
            return Hit::Absorbed;
        }
        self.health = self.health.saturating_sub(amount);
        let poisoned = source.has_keyword(Keywords::POISONOUS);
        self.traits.0 |= u64::from(poisoned) * Traits::DESTROYED.0;
        if poisoned {
            Hit::Poisoned
        } else {
            Hit::Damaged
        }
    }

    /// Takes a [gentle](Change::is_gentle) buff. Returns whether that may have armed or saved it.
    #[inline(always)]
    pub(super) fn strengthen(&mut self, change: &Change) -> bool {
        let was_weak = (self.attack <= 0) | (self.health <= 0);
        let add =
            |stat: i32, gain: i32| (i64::from(stat) + i64::from(gain)).min(i32::MAX.into()) as i32;
        self.attack = add(self.attack, change.attack);
        self.health = add(self.health, change.health);
        self.max_health = add(self.max_health, change.health);
        if !change.gain.is_empty() {
            self.gain(change.gain);
        }
        was_weak
    }

    /// Takes any buff. Its own attack, without auras, stops at 0.
    #[inline]
    pub(super) fn change(&mut self, change: &Change) {
        self.attack = self
            .attack
            .saturating_add(change.attack)
            .max(self.aura_attack);
        self.health = self.health.saturating_add(change.health);
        self.max_health = self.max_health.saturating_add(change.health);
        self.traits = self
            .traits
            .without(Traits::of(change.lose - self.aura_keywords));
        self.gain(change.gain);
        // A hostile aura can take no more attack than there is.
        if self.attack < 0 {
            self.aura_attack = self.aura_attack.saturating_sub(self.attack);
            self.attack = 0;
        }
    }

    #[inline(always)]
    fn gain(&mut self, keywords: Keywords) {
        self.traits |= Traits::of(keywords);
        self.aura_keywords = self.aura_keywords - keywords;
    }

    /// Sets what auras give it. Losing a health aura lowers the maximum, and health only if it is
    /// above that, so it never kills.
    #[inline(always)]
    pub(super) fn set_auras(&mut self, attack: i32, health: i32, keywords: Keywords) {
        let own_attack = self.attack.saturating_sub(self.aura_attack);
        self.attack = own_attack.saturating_add(attack).max(0);
        self.aura_attack = attack.max(-own_attack);
        let gained = health.saturating_sub(self.aura_health);
        self.max_health = self.max_health.saturating_add(gained);
        self.health = self
            .health
            .saturating_add(gained.max(0))
            .min(self.max_health);
        self.aura_health = health;
        let own = self.own_traits();
        self.aura_keywords = keywords - own.keywords();
        self.traits = own | Traits::of(keywords);
    }

    /// The unit as users see it. `set` is the tag of its card set.
    #[inline(always)]
    pub(super) fn fighter(&self, set: u32, id: MinionId) -> Fighter {
        Fighter {
            id,
            card: CardId {
                set,
                kind: self.kind,
            },
            attack: self.attack,
            health: self.health,
            max_health: self.max_health,
            keywords: self.traits.keywords(),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn minions_stay_small() {
        assert_eq!(size_of::<crate::Minion>(), 24);
        assert_eq!(size_of::<super::Unit>(), 32);
    }
}
