//! Keywords: the abilities that the rules of combat themselves know.

use std::fmt;
use std::ops::{BitOr, Sub};

/// A set of keywords. Join them with `|`, and take some away with `-`.
///
/// A card set may declare keywords of its own: see [`CardSet::keyword`](crate::CardSet::keyword).
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Keywords(pub(crate) u32);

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
    /// Destroys the first minion that it damages, and is lost.
    pub const VENOMOUS: Self = Self(1 << 10);
    /// Cannot be attacked while another minion can. It is lost on attacking or being attacked.
    pub const STEALTH: Self = Self(1 << 11);
    /// Takes no hit back when it attacks.
    pub const IMMUNE_WHILE_ATTACKING: Self = Self(1 << 12);

    /// The bits from here up are the keywords that a card set declares.
    pub(crate) const BUILT_IN_BITS: u32 = 16;
    pub(crate) const MAX_DECLARED: usize = (u32::BITS - Self::BUILT_IN_BITS) as usize;

    /// The keyword that a set declares as its `number`th, from 0.
    pub(crate) const fn declared(number: usize) -> Self {
        Self(1 << (Self::BUILT_IN_BITS as usize + number))
    }

    /// A bit for each declared keyword.
    #[inline]
    pub(crate) const fn declared_bits(self) -> u16 {
        (self.0 >> Self::BUILT_IN_BITS) as u16
    }

    /// Each keyword with its name, in the order that they print.
    pub(crate) const NAMED: [(Keywords, &str); 13] = [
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
        (Self::VENOMOUS, "venomous"),
        (Self::STEALTH, "stealth"),
        (Self::IMMUNE_WHILE_ATTACKING, "immune while attacking"),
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

    /// The names of the keywords in the set, as the board notation writes them. For those that a
    /// card set declares too, see [`CardSet::keyword_names`](crate::CardSet::keyword_names).
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let held = move |(keyword, name)| self.contains(keyword).then_some(name);
        Self::NAMED.into_iter().filter_map(held)
    }
}

const _: () = assert!(Keywords::NAMED.len() <= Keywords::BUILT_IN_BITS as usize);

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
        match self.declared_bits() {
            0 => write!(f, "Keywords({self})"),
            declared => write!(f, "Keywords({self}; declared {declared:#b})"),
        }
    }
}
