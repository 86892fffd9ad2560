//! An ability: when it runs, on whom, and what it does.

use std::fmt;

use super::{Action, Filter, Group, Target};

/// The moment at which an ability runs.
///
/// Most triggers are about one minion, their *subject*, and some name an *opponent* too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trigger {
    /// Before the first attack.
    Start,
    /// The subject has been summoned.
    Summon,
    /// The subject is about to hit its target, the opponent.
    Attack,
    /// The subject has attacked the opponent, and what the hits set off has run.
    AfterAttack,
    /// The opponent has attacked the subject, and the hits have landed.
    Attacked,
    /// The subject has taken damage from the opponent.
    Damaged,
    /// The subject has lost its divine shield to a hit from the opponent.
    ShieldLost,
    /// Any hit from the subject has killed an enemy, the opponent.
    Kill,
    /// The subject's attack has killed its target, the opponent.
    AttackKill,
    /// The subject's attack has left its target, the opponent, below 0 health.
    Overkill,
    /// The subject has died. Friends that watch for this run before any death ability.
    Death,
    /// The subject has died, and its side's death abilities have run.
    AfterDeath,
    /// Always, for as long as the owner is on the board.
    Aura,
}

impl Trigger {
    /// Each trigger with its name in card files, in the order declared.
    pub(crate) const NAMED: [(Trigger, &str); 13] = [
        (Trigger::Start, "start"),
        (Trigger::Summon, "summon"),
        (Trigger::Attack, "attack"),
        (Trigger::AfterAttack, "after-attack"),
        (Trigger::Attacked, "attacked"),
        (Trigger::Damaged, "damaged"),
        (Trigger::ShieldLost, "shield-lost"),
        (Trigger::Kill, "kill"),
        (Trigger::AttackKill, "attack-kill"),
        (Trigger::Overkill, "overkill"),
        (Trigger::Death, "death"),
        (Trigger::AfterDeath, "after-death"),
        (Trigger::Aura, "aura"),
    ];
}

/// Its name in card files, such as `after-attack`.
impl fmt::Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMED[*self as usize].1)
    }
}

/// How an ability differs on a golden card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Golden {
    /// It does not.
    #[default]
    Same,
    /// Its amounts are doubled: damage, buffs, and the number of summons, copies or repeats.
    Doubled,
    /// It runs twice as many times.
    Twice,
    /// What it summons is golden.
    GoldenTokens,
}

/// One thing that a card, an attachment or a hero power does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Ability {
    pub(crate) trigger: Trigger,
    pub(crate) subjects: Group,
    pub(crate) condition: Filter,
    pub(crate) target: Target,
    pub(crate) action: Action,
    pub(crate) times: u32,
    pub(crate) golden: Golden,
}

impl Ability {
    /// Runs `action` once, on its owner, when `trigger` happens to its owner.
    pub fn new(trigger: Trigger, action: impl Into<Action>) -> Self {
        Self {
            trigger,
            subjects: Group::This,
            condition: Filter::new(),
            target: Target::each(Group::This),
            action: action.into(),
            times: 1,
            golden: Golden::Same,
        }
    }

    /// Says to whom the trigger must happen: [`Group::This`], [`Group::Friends`],
    /// [`Group::Allies`] or [`Group::Neighbours`].
    pub fn with_subjects(mut self, subjects: Group) -> Self {
        self.subjects = subjects;
        self
    }

    /// Runs only if the subject passes `condition`.
    pub fn with_condition(mut self, condition: Filter) -> Self {
        self.condition = condition;
        self
    }

    /// Says whom the action affects.
    pub fn with_target(mut self, target: Target) -> Self {
        self.target = target;
        self
    }

    /// Runs 1 to 100 times, picking its targets anew each time.
    pub fn with_times(mut self, times: u32) -> Self {
        self.times = times;
        self
    }

    /// Says how it differs on a golden card.
    pub fn with_golden(mut self, golden: Golden) -> Self {
        self.golden = golden;
        self
    }

    /// The ability as a golden card has it.
    pub(crate) fn gilded(&self) -> Self {
        let mut gilded = self.clone().with_golden(Golden::Same);
        match (self.golden, &mut gilded.action) {
            (Golden::Doubled, action) => action.double(),
            (Golden::Twice, _) => gilded.times = self.times.saturating_mul(2),
            (Golden::GoldenTokens, Action::Summon(summon)) => summon.golden = true,
            (Golden::Same | Golden::GoldenTokens, _) => {}
        }
        gilded
    }
}
