//! Keywords: the abilities that the rules of combat themselves know.

use std::fmt;
use std::ops::{BitOr, Sub};

/// A set of keywords. Join them with `|`, and take some away with `-`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Keywords(pub(crate) u16);

impl Keywords {
    /// No keyword.
    pub const NONE: Self = Self(0);
    /// Enemies must attack a minion with taunt, if there is one.
    pub const TAUNT: Self = Self(1);
    /// Absorbs one hit whole, and is lost.
    pub const DIVINE_SHIELD: Self = Self(1 << 1);
    /// Its hits destroy whatever they damage.
    pub const POISONOUS: Self = Self(1 << 2);
    /// Attacks twice a turn.
    pub const WINDFURY: Self = Self(1 << 3);
    /// Attacks four times a turn.
    pub const MEGA_WINDFURY: Self = Self(1 << 4);
    /// Returns once, with 1 health.
    pub const REBORN: Self = Self(1 << 5);
    /// Its attacks also hit the target's neighbours.
    pub const CLEAVE: Self = Self(1 << 6);
    /// Can be attached to another minion before a battle. It does nothing in combat.
    pub const MAGNETIC: Self = Self(1 << 7);
    /// Never attacks.
    pub const CANNOT_ATTACK: Self = Self(1 << 8);
    /// Attacks a random enemy of lowest attack, ignoring taunt.
    pub const TARGETS_WEAKEST: Self = Self(1 << 9);

    /// Each keyword with its name, in the order that they print.
    pub(crate) const NAMED: [(Keywords, &str); 10] = [
        (Self::TAUNT, "taunt"),
        (Self::DIVINE_SHIELD, "divine shield"),
        (Self::POISONOUS, "poisonous"),
        (Self::WINDFURY, "windfury"),
        (Self::MEGA_WINDFURY, "mega-windfury"),
        (Self::REBORN, "reborn"),
        (Self::CLEAVE, "cleave"),
        (Self::MAGNETIC, "magnetic"),
        (Self::CANNOT_ATTACK, "cannot attack"),
        (Self::TARGETS_WEAKEST, "targets weakest"),
    ];

    /// Whether every keyword of `other` is in the set.
    #[inline]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Whether the set has no keyword.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The names of the keywords in the set, as the board notation writes them.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let held = move |(keyword, name)| self.contains(keyword).then_some(name);
        Self::NAMED.into_iter().filter_map(held)
    }
}

impl BitOr for Keywords {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Keywords {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// The names, between commas.
impl fmt::Display for Keywords {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.names().collect::<Vec<_>>().join(", "))
    }
}

impl fmt::Debug for Keywords {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Keywords({self})")
    }
}
