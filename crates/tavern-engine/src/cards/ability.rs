//! An ability: when it runs, on whom, and what it does.

use std::sync::Arc;

use super::{Action, Amount, Deed, Filter, Group, Step, Target, Trigger, Verb};

/// How an ability differs on a golden card. At the levels beyond, twice becomes three or four times.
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
    /// The name of the signal that it answers, if its trigger is one.
    pub(crate) signal: Option<String>,
    /// Without it: the owner, or its whole side for a passive and for what happens to a side.
    pub(crate) subjects: Option<Group>,
    pub(crate) condition: Filter,
    pub(crate) guards: Guards,
    /// Start abilities run phase by phase, from 0.
    pub(crate) phase: u32,
    pub(crate) in_hand: bool,
    pub(crate) step: Step,
    pub(crate) times: u32,
    pub(crate) golden: Golden,
    /// The keywords that its set had declared when it was read, to word it by.
    pub(crate) declared_keywords: Arc<[String]>,
}

/// What must hold, in this order, for an ability to run once its trigger has happened.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Guards {
    pub(crate) when: Option<Amount>,
    pub(crate) every: Option<Amount>,
    /// The number in which `every` counts down, if it is to be a named one.
    pub(crate) left: Option<String>,
    pub(crate) charges: Option<Amount>,
    /// In percent.
    pub(crate) chance: Option<u32>,
}

impl Ability {
    /// Runs `action` once, on its owner, when `trigger` happens to its owner.
    pub fn new(trigger: Trigger, action: impl Into<Action>) -> Self {
        Self::of_step(trigger, Step::new(action.into().into()))
    }

    pub(crate) fn of_step(trigger: Trigger, step: Step) -> Self {
        Self {
            trigger,
            signal: None,
            subjects: None,
            condition: Filter::new(),
            guards: Guards::default(),
            phase: 0,
            in_hand: false,
            step,
            times: 1,
            golden: Golden::Same,
            declared_keywords: Arc::default(),
        }
    }

    /// Says to whom the trigger must happen: [`Group::This`], [`Group::Friends`],
    /// [`Group::Allies`], [`Group::Neighbours`], [`Group::Enemies`], [`Group::Others`] or
    /// [`Group::All`].
    pub fn with_subjects(mut self, subjects: Group) -> Self {
        self.subjects = Some(subjects);
        self.without_defaults()
    }

    /// Leaves out what only restates a default, so that equal abilities compare equal.
    pub(crate) fn without_defaults(mut self) -> Self {
        let subjects = self.default_subjects();
        self.subjects.take_if(|stated| *stated == subjects);
        let needs_no_target = !matches!(
            &self.step.deed,
            Deed::All(_) | Deed::OneOf(_) | Deed::Verb(Verb::Call, _)
        );
        self.step
            .target
            .take_if(|target| needs_no_target && *target == Target::each(Group::This));
        self
    }

    fn default_subjects(&self) -> Group {
        match self.trigger {
            Trigger::TurnEnd | Trigger::Space | Trigger::Get => Group::Allies,
            _ => Group::This,
        }
    }

    pub(crate) fn subjects(&self) -> Group {
        self.subjects.unwrap_or_else(|| self.default_subjects())
    }

    /// The ability as a passive has it, to which nothing happens but through its side.
    pub(crate) fn of_passive(mut self) -> Self {
        if !matches!(self.trigger, Trigger::Start | Trigger::Aura) {
            self.subjects.get_or_insert(Group::Allies);
        }
        self
    }

    /// Runs only if the subject passes `condition`.
    pub fn with_condition(mut self, condition: Filter) -> Self {
        self.condition = condition;
        self
    }

    /// Says whom the action affects.
    pub fn with_target(mut self, target: Target) -> Self {
        self.step.target = Some(target);
        self.without_defaults()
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

    /// The ability as a card of this level has it: 1 is plain, and 2 golden.
    pub(crate) fn at_level(&self, level: u8) -> Self {
        let mut scaled = self.clone().with_golden(Golden::Same);
        match self.golden {
            Golden::Same => {}
            Golden::Doubled => scaled.step.each_scaled_amount(&mut |amount| {
                amount.factor = amount.factor.saturating_mul(level.into());
            }),
            Golden::Twice => scaled.times = self.times.saturating_mul(level.into()),
            Golden::GoldenTokens => {
                (scaled.step).each_token(&mut |token| token.level = token.level.max(level));
            }
        }
        scaled
    }
}
