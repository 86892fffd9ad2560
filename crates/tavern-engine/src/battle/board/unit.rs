//! What can happen to one unit.

use crate::ir::{Change, Traits, Unit};
use crate::{CardId, Fighter, Keywords, MinionId};

/// What a hit did.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hit {
    Nothing,
    Absorbed,
    Damaged,
    Poisoned,
}

impl Unit {
    #[inline]
    pub(crate) fn is_dying(&self) -> bool {
        (self.health <= 0) | self.traits.has(Traits::DESTROYED)
    }

    /// The position that it died at, which names its marker.
    #[inline]
    pub(crate) fn marker(&self) -> Option<u8> {
        self.died_at.checked_sub(1)
    }

    /// A copy of it, which has nothing of its place in the battle.
    #[inline]
    pub(crate) fn copied(&self) -> Self {
        Self {
            traits: self.traits.without(Traits::PERSONAL),
            died_at: 0,
            killer: 0,
            ..*self
        }
    }

    /// Its traits as auras see them, so that no aura depends on another.
    #[inline]
    pub(crate) fn own_traits(&self) -> Traits {
        self.traits.without(Traits::of(self.aura_keywords))
    }

    /// A hit for 0 is no hit. A shield absorbs a hit whole, poison and all.
    #[inline]
    pub(crate) fn take_hit(&mut self, amount: i32, source: Traits) -> Hit {
        if amount <= 0 {
            return Hit::Nothing;
        }
        if self.traits.has_keyword(Keywords::DIVINE_SHIELD) {
            self.traits = self.traits.without(Traits::of(Keywords::DIVINE_SHIELD));
            return Hit::Absorbed;
        }
        self.health = self.health.checked_sub(amount).unwrap_or(i32::MIN);
        let poisoned = source.has_keyword(Keywords::POISONOUS | Keywords::VENOMOUS);
        self.traits.0 |= u64::from(poisoned) * Traits::DESTROYED.0;
        if poisoned {
            Hit::Poisoned
        } else {
            Hit::Damaged
        }
    }

    /// Takes a buff that [only adds](Change::only_adds), as [`change`](Self::change) would, unless
    /// that could overflow or change the masks of its row. Returns whether it did.
    #[inline(always)]
    pub(crate) fn try_to_add(&mut self, change: &Change) -> bool {
        // Health is never above its maximum, so while that and attack have room, nothing overflows.
        let attack = self.attack.wrapping_add(change.attack);
        let max_health = self.max_health.wrapping_add(change.health);
        if self.attack <= 0 || self.health <= 0 || attack | max_health < 0 {
            return false;
        }
        (self.attack, self.max_health) = (attack, max_health);
        self.health += change.health;
        if !change.gain.is_empty() {
            self.traits |= Traits::of(change.gain);
            self.aura_keywords = self.aura_keywords - change.gain;
        }
        true
    }

    /// Takes a buff. Its own attack, without auras, stops at 0.
    #[inline(never)]
    pub(crate) fn change(&mut self, change: &Change) {
        self.attack = self
            .attack
            .saturating_add(change.attack)
            .max(self.aura_attack);
        self.health = self.health.saturating_add(change.health);
        self.max_health = self.max_health.saturating_add(change.health);
        self.set_keywords((self.keywords() - (change.lose - self.aura_keywords)) | change.gain);
        self.aura_keywords = self.aura_keywords - change.gain;
        // A hostile aura can take no more attack than there is.
        if self.attack < 0 {
            self.aura_attack = self.aura_attack.saturating_sub(self.attack);
            self.attack = 0;
        }
    }

    /// Sets its attack beneath auras.
    pub(crate) fn set_attack(&mut self, attack: i32) {
        let own = self.attack.saturating_sub(self.aura_attack);
        self.change(&Change::stats(attack.max(0).saturating_sub(own), 0));
    }

    /// Sets its health beneath auras, and leaves it undamaged.
    pub(crate) fn set_health(&mut self, health: i32) {
        self.max_health = health.saturating_add(self.aura_health);
        self.health = self.max_health;
    }

    /// Sets what auras give it. Losing a health aura lowers the maximum, and health only if it is
    /// above that, so it never kills. Returns whether the masks of its row may have changed.
    #[inline(always)]
    pub(crate) fn set_auras(&mut self, attack: i32, health: i32, keywords: Keywords) -> bool {
        let more = Change::stats(
            attack.wrapping_sub(self.aura_attack),
            health.wrapping_sub(self.aura_health),
        );
        let only_grows =
            self.aura_attack | self.aura_health | more.attack | more.health | attack | health >= 0;
        if !(only_grows && keywords == self.aura_keywords && self.try_to_add(&more)) {
            self.set_auras_in_any_way(attack, health, keywords);
            return true;
        }
        (self.aura_attack, self.aura_health) = (attack, health);
        false
    }

    #[inline(never)]
    fn set_auras_in_any_way(&mut self, attack: i32, health: i32, keywords: Keywords) {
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
        if !(keywords | self.aura_keywords).is_empty() {
            let own = self.keywords() - self.aura_keywords;
            self.aura_keywords = keywords - own;
            self.set_keywords(own | keywords);
        }
    }

    /// The unit as users see it. `set` is the tag of its card set.
    #[inline]
    pub(crate) fn fighter(&self, set: u32) -> Fighter {
        Fighter {
            id: MinionId(self.id),
            card: CardId {
                set,
                kind: self.kind,
            },
            attack: self.attack,
            health: self.health,
            max_health: self.max_health,
            keywords: self.keywords(),
        }
    }
}
