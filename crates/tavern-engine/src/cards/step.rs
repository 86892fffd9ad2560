//! The body of an ability: a deed and its targets, or several such steps.

use super::{Action, Amount, Buff, Damage, Group, Operand, Summon, Target, Token, Verb};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Deed {
    Damage(Damage),
    Buff(Buff),
    Summon(Box<Summon>),
    Verb(Verb, Box<Operand>),
    /// In order. With a target, they share it as `picked`.
    All(Vec<Step>),
    OneOf(Vec<Step>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub(crate) when: Option<Amount>,
    /// In percent.
    pub(crate) chance: Option<u32>,
    pub(crate) times: Option<Amount>,
    /// Without one, a deed affects the owner, or the pick of the steps around it.
    pub(crate) target: Option<Target>,
    pub(crate) deed: Deed,
}

impl From<Action> for Deed {
    fn from(action: Action) -> Self {
        let named = |name| Operand {
            name,
            ..Operand::default()
        };
        let counted = |count: u32| Operand {
            amounts: vec![i32::try_from(count).unwrap_or(i32::MAX).into()],
            ..Operand::default()
        };
        let (verb, operand) = match action {
            Action::Damage(damage) => return Deed::Damage(damage),
            Action::Buff(buff) => return Deed::Buff(buff),
            Action::Summon(summon) => return Deed::Summon(Box::new(summon)),
            Action::Destroy => (Verb::Destroy, Operand::default()),
            Action::AttackNow => (Verb::AttackNow, Operand::default()),
            Action::TriggerDeath => (Verb::TriggerDeath, Operand::default()),
            Action::Attach(name) => (Verb::Attach, named(name)),
            Action::CopySummons(copies) => (Verb::CopySummons, counted(copies)),
            Action::RepeatDeaths(repeats) => (Verb::RepeatDeaths, counted(repeats)),
            Action::Custom(name) => (Verb::Custom, named(name)),
        };
        Deed::Verb(verb, Box::new(operand))
    }
}

impl Step {
    pub(crate) fn new(deed: Deed) -> Self {
        Self {
            when: None,
            chance: None,
            times: None,
            target: None,
            deed,
        }
    }

    /// Its target, or else the default: the enclosing pick if there is one, or the owner.
    pub(crate) fn target_or_default(&self, is_in_pick: bool) -> Target {
        let default = if is_in_pick {
            Group::Picked
        } else {
            Group::This
        };
        self.target.clone().unwrap_or_else(|| Target::each(default))
    }

    /// Calls `visit` on each amount that a golden form doubles.
    pub(crate) fn each_scaled_amount(&mut self, visit: &mut impl FnMut(&mut Amount)) {
        match &mut self.deed {
            Deed::Damage(damage) => visit(&mut damage.amount),
            Deed::Buff(buff) => [&mut buff.attack, &mut buff.health]
                .into_iter()
                .for_each(visit),
            Deed::Summon(summon) => visit(&mut summon.count),
            Deed::Verb(verb, operand) if verb.facts().doubles => {
                let counters = operand.counters.iter_mut().map(|(_, amount)| amount);
                operand.amounts.iter_mut().chain(counters).for_each(visit);
            }
            Deed::Verb(..) => {}
            Deed::All(steps) | Deed::OneOf(steps) => {
                steps
                    .iter_mut()
                    .for_each(|step| step.each_scaled_amount(visit));
            }
        }
    }

    /// Calls `visit` on each token that it brings.
    pub(crate) fn each_token(&mut self, visit: &mut impl FnMut(&mut Token)) {
        match &mut self.deed {
            Deed::Summon(summon) => visit(&mut summon.token),
            Deed::Verb(_, operand) => operand.token.as_deref_mut().into_iter().for_each(visit),
            Deed::All(steps) | Deed::OneOf(steps) => {
                steps.iter_mut().for_each(|step| step.each_token(visit));
            }
            Deed::Damage(_) | Deed::Buff(_) => {}
        }
    }
}
