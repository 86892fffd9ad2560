//! What a battle tells its observer.

use std::fmt;

use sim_core::Side;

use crate::cards::Trigger;
use crate::{CardId, HeroPowerId, Keywords, Outcome};

/// Names one minion for the whole of a battle. A reborn or copied minion is a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MinionId(pub(crate) u32);

impl MinionId {
    /// Its number. Minions count from 0 as they appear: the first board, the second, then summons.
    pub fn number(self) -> u32 {
        self.0
    }
}

impl fmt::Display for MinionId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// A minion at one moment of a battle, with auras included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fighter {
    pub(crate) id: MinionId,
    pub(crate) card: CardId,
    pub(crate) attack: i32,
    pub(crate) health: i32,
    pub(crate) max_health: i32,
    pub(crate) keywords: Keywords,
}

impl Fighter {
    /// Which minion it is.
    pub fn id(&self) -> MinionId {
        self.id
    }

    /// Its card.
    pub fn card(&self) -> CardId {
        self.card
    }

    /// Its attack, which is never below 0.
    pub fn attack(&self) -> i32 {
        self.attack
    }

    /// The health that it has left.
    pub fn health(&self) -> i32 {
        self.health
    }

    /// Its health when undamaged.
    pub fn max_health(&self) -> i32 {
        self.max_health
    }

    /// Its keywords.
    pub fn keywords(&self) -> Keywords {
        self.keywords
    }
}

/// Something that happened in a battle.
///
/// The events alone rebuild both boards: insert on [`Deployed`](Self::Deployed) and
/// [`Summoned`](Self::Summoned), remove on [`Died`](Self::Died), and on any other event replace the
/// minion that [`changed_minion`](Self::changed_minion) gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event {
    /// A minion is on the board as the battle begins.
    #[non_exhaustive]
    Deployed {
        /// Whose it is.
        side: Side,
        /// Its place from the left, from 0.
        position: usize,
        /// The minion.
        minion: Fighter,
    },
    /// The boards are laid out, and it is settled who attacks first.
    #[non_exhaustive]
    Began {
        /// The side that attacks first.
        first: Side,
    },
    /// A minion joins the battle.
    #[non_exhaustive]
    Summoned {
        /// Whose it is.
        side: Side,
        /// Its place from the left, from 0. The minions from there on move right.
        position: usize,
        /// The minion.
        minion: Fighter,
    },
    /// A hero power runs.
    #[non_exhaustive]
    HeroPower {
        /// Whose it is.
        side: Side,
    },
    /// One of a minion's abilities runs. The minion may have died already.
    #[non_exhaustive]
    Triggered {
        /// The ability's owner.
        minion: MinionId,
        /// What set it off.
        trigger: Trigger,
    },
    /// A side has no minion that can attack.
    #[non_exhaustive]
    Passed {
        /// The side that passes.
        side: Side,
    },
    /// An attack begins.
    #[non_exhaustive]
    Attacked {
        /// Who attacks.
        attacker: MinionId,
        /// Whom.
        target: MinionId,
    },
    /// A hit takes health.
    #[non_exhaustive]
    Damaged {
        /// The minion, after the hit.
        minion: Fighter,
        /// How much.
        amount: i32,
        /// Who dealt it, unless it was a hero.
        source: Option<MinionId>,
    },
    /// A divine shield absorbs a hit.
    #[non_exhaustive]
    ShieldLost {
        /// The minion, after the hit.
        minion: Fighter,
    },
    /// Poison or an ability dooms a minion, whatever its health.
    #[non_exhaustive]
    Destroyed {
        /// The minion.
        minion: MinionId,
    },
    /// A buff, an aura, healing or a transformation changes a minion.
    #[non_exhaustive]
    Changed {
        /// The minion, after the change.
        minion: Fighter,
    },
    /// A minion leaves the board.
    #[non_exhaustive]
    Died {
        /// The minion.
        minion: MinionId,
    },
    /// The battle is over.
    #[non_exhaustive]
    Ended {
        /// How, or `None` if it hit a limit.
        outcome: Option<Outcome>,
    },
    /// An ability runs whose owner is not on the board: a passive, an attachment on a hero, or a
    /// card in the hand. The start of a board's first passive is [`HeroPower`](Self::HeroPower).
    #[non_exhaustive]
    PassiveTriggered {
        /// Whose it is.
        side: Side,
        /// The passive, if it is one.
        passive: Option<HeroPowerId>,
        /// What set it off.
        trigger: Trigger,
    },
    /// Armour, immunity or a shield of several hits stops a hit, and nothing is lost.
    #[non_exhaustive]
    Blocked {
        /// The minion that was hit.
        minion: MinionId,
    },
    /// A teammate takes over an empty side. Its minions follow, as [`Summoned`](Self::Summoned).
    #[non_exhaustive]
    TeammateEntered {
        /// Whose teammate it is.
        side: Side,
    },
}

impl Event {
    /// The new state of a minion that is already on the board, if this event changes one.
    pub fn changed_minion(&self) -> Option<Fighter> {
        match *self {
            Event::Damaged { minion, .. }
            | Event::ShieldLost { minion }
            | Event::Changed { minion } => Some(minion),
            _ => None,
        }
    }
}
