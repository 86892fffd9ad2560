//! The moments at which abilities run.

use std::fmt;

/// What the loader, the checks and the wording know about a trigger.
pub(crate) struct TriggerFacts {
    /// Its name in card files.
    pub(crate) name: &'static str,
    /// The start of a sentence about it, with `{}` for the subject.
    pub(crate) clause: &'static str,
    /// How a replay says that it ran.
    pub(crate) occasion: &'static str,
    /// What to call its opponent, or `""` if it names none.
    pub(crate) opponent: &'static str,
    /// The words by which an amount reads the number that it carries.
    pub(crate) carries: &'static [&'static str],
    /// Whether it can happen in an attack in which nobody dies.
    pub(crate) in_combat: bool,
}

macro_rules! triggers {
    ($($(#[$doc:meta])* $variant:ident $name:literal $clause:literal $occasion:literal
        $opponent:literal $carries:tt $in_combat:literal;)*) => {
        /// The moment at which an ability runs.
        ///
        /// Most triggers are about one minion, their *subject*, and some name an *opponent* too.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Trigger {
            $($(#[$doc])* $variant,)*
        }

        impl Trigger {
            /// Each trigger with its name in card files, in the order declared.
            pub(crate) const NAMED: &[(Trigger, &str)] = &[$((Trigger::$variant, $name),)*];

            pub(crate) const fn facts(self) -> &'static TriggerFacts {
                match self {
                    $(Trigger::$variant => &TriggerFacts {
                        name: $name,
                        clause: $clause,
                        occasion: $occasion,
                        opponent: $opponent,
                        carries: &$carries,
                        in_combat: $in_combat,
                    },)*
                }
            }
        }
    };
}

// The variants' numbers are public, so a new trigger goes at the end.
triggers! {
    /// Before the first attack.
    Start "start" "at the start of combat" "at the start of combat" "" [] false;
    /// The subject has been summoned.
    Summon "summon" "when {} is summoned" "on a summon" "" [] false;
    /// The subject is about to hit its target, the opponent.
    Attack "attack" "when {} attacks" "on an attack" "the target" [] true;
    /// The subject has attacked the opponent, and what the hits set off has run.
    AfterAttack "after-attack" "after {} attacks" "after an attack" "the target" [] true;
    /// The opponent has attacked the subject, and the hits have landed.
    Attacked "attacked" "after {} is attacked" "after an enemy's attack" "the attacker" [] true;
    /// The subject has taken damage from the opponent.
    Damaged "damaged" "when {} takes damage" "on damage" "the source of the hit" ["damage"] true;
    /// The subject has lost its divine shield to a hit from the opponent.
    ShieldLost "shield-lost" "when {} loses divine shield" "on a lost shield"
        "the source of the hit" [] true;
    /// Any hit from the subject has killed an enemy, the opponent.
    Kill "kill" "when {} kills an enemy" "on a kill" "the victim" ["excess"] true;
    /// The subject's attack has killed its target, the opponent.
    AttackKill "attack-kill" "when {} attacks and kills its target" "on a kill"
        "the target" ["excess"] true;
    /// The subject's attack has left its target, the opponent, below 0 health.
    Overkill "overkill" "when {} overkills" "on an overkill" "the victim" ["excess"] true;
    /// The subject has died. On the subject itself this is a death ability, or deathrattle.
    Death "death" "when {} dies" "on a death" "" [] false;
    /// The subject has died, and its death abilities have run.
    AfterDeath "after-death" "after {} dies" "after a death" "" [] false;
    /// Always, for as long as the owner is on the board.
    Aura "aura" "" "its aura" "" [] false;
    /// The opponent is about to attack the subject.
    Targeted "targeted" "when {} is about to be attacked" "as an enemy attacks"
        "the attacker" [] true;
    /// A hit from the subject has taken health from the opponent.
    DealDamage "deal-damage" "when {} deals damage" "on damage dealt" "the victim" ["damage"] true;
    /// The subject has been reborn. The opponent is the minion that it was.
    Reborn "reborn" "after {} is reborn" "on a rebirth" "the minion that died" [] false;
    /// One of the subject's death abilities has run.
    DeathAbility "death-ability" "after a death ability of {} runs" "after a death ability"
        "" [] false;
    /// A buff has given the subject attack or health.
    Buffed "buffed" "when {} gains stats" "on a buff" "" [] false;
    /// The subject has regained health.
    Healed "healed" "when {} is healed" "on healing" "" ["value"] false;
    /// A side's turn has ended. The subject is the minion that took it, if that is still there.
    TurnEnd "turn-end" "at the end of the turn of {}" "at the end of a turn" "" [] true;
    /// The owner's side has room for a minion, and nobody is dying.
    Space "space" "when there is space" "as there is space" "" [] false;
    /// The subject is a card that has been put in the hand.
    Get "get" "when {} is put in the hand" "on a new card" "" [] false;
    /// An ability has sent one of the set's own signals about the subject. The opponent is that
    /// ability's owner.
    Signal "signal" "on {signal} for {}" "on a signal" "the sender" ["value"] false;
    /// The subject has been summoned, and the answers to that have run.
    AfterSummon "after-summon" "after {} is summoned" "after a summon" "" [] false;
}

const _: () = assert!(Trigger::NAMED.len() <= 32, "a set of triggers is a `u32`");

impl Trigger {
    /// The trigger with exactly this name in card files.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let found = Self::NAMED.iter().find(|&&(_, known)| known == name);
        found.map(|&(trigger, _)| trigger)
    }

    /// Its bit in a set of triggers.
    #[inline]
    pub(crate) const fn bit(self) -> u32 {
        1 << self as u32
    }

    /// Whether its subject has left the board.
    pub(crate) fn is_about_death(self) -> bool {
        matches!(self, Trigger::Death | Trigger::AfterDeath)
    }
}

/// Its name in card files, such as `after-attack`.
impl fmt::Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.facts().name)
    }
}
