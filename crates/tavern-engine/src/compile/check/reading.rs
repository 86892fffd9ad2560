//! The rules on what an amount or a filter may read, given where it stands.

use super::{Checked, require};
use crate::cards::{
    Ability, Amount, Deed, Filter, Group, Property, Quantity, Requirement, Stat, Trigger, Verb,
};
use crate::compile::lower::Owner;

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    /// `None` in a script, which any ability may call.
    ability: Option<&'a Ability>,
    owner: Owner,
    is_in_pick: bool,
    /// The key to blame.
    key: &'static str,
    /// Whether there is a target or a candidate for `it` to mean.
    has_it: bool,
}

impl<'a> Reader<'a> {
    pub(super) fn new(
        ability: Option<&'a Ability>,
        owner: Owner,
        is_in_pick: bool,
        key: &'static str,
    ) -> Self {
        Self {
            ability,
            owner,
            is_in_pick,
            key,
            has_it: false,
        }
    }

    pub(super) fn per_target(self) -> Self {
        Self {
            has_it: true,
            ..self
        }
    }

    fn require(&self, holds: bool, message: &str) -> Checked {
        require(holds, self.key, message)
    }

    fn trigger(&self) -> Option<Trigger> {
        self.ability.map(|ability| ability.trigger)
    }

    fn is_aura(&self) -> bool {
        self.trigger() == Some(Trigger::Aura)
    }

    /// Whether it is in an aura that changes stats, or a counter by which another aura may.
    fn is_stat_aura(&self) -> bool {
        self.is_aura()
            && self.ability.is_some_and(|ability| {
                matches!(ability.step.deed, Deed::Buff(_) | Deed::Verb(Verb::Add, _))
            })
    }

    pub(super) fn group(&self, group: Group) -> Checked {
        match group {
            Group::Opponent | Group::OpponentNeighbours => {
                let is_named = self
                    .trigger()
                    .is_none_or(|trigger| !trigger.facts().opponent.is_empty());
                self.require(is_named, "this trigger names no opponent")
            }
            Group::Killer => {
                let has_died =
                    |trigger: Trigger| trigger.is_about_death() || trigger == Trigger::DeathAbility;
                self.require(
                    self.trigger().is_none_or(has_died),
                    "only a minion that has died has a `killer`",
                )
            }
            Group::Picked => self.require(
                self.is_in_pick,
                "`picked` needs a `do` with a `target` around it",
            ),
            _ => {
                let is_on_board =
                    !(group.is_stored() || group.is_hero() || group == Group::Summoned);
                self.require(
                    is_on_board || !self.is_aura(),
                    "an aura sees only the minions on the board",
                )
            }
        }
    }

    fn property(&self, property: &Property) -> Checked {
        let changes_with_auras = matches!(
            property,
            Property::Stat(Stat::Attack | Stat::Health | Stat::MaxHealth)
        );
        let message = "an aura cannot read attack or health, which auras change";
        self.require(!(changes_with_auras && self.is_stat_aura()), message)
    }

    pub(super) fn amount(&self, amount: &Amount) -> Checked {
        match &amount.quantity {
            Quantity::Own(stat) => {
                self.require(self.owner != Owner::Hero, "a hero has no stats to read")?;
                self.property(&Property::Stat(*stat))
            }
            Quantity::It(property) => {
                self.require(self.has_it, "there is no target here for `it` to mean")?;
                self.property(property)
            }
            Quantity::Carried(word) => {
                let carries = self
                    .trigger()
                    .is_none_or(|trigger| trigger.facts().carries.contains(word));
                self.require(
                    carries,
                    match *word {
                        "excess" => "only a kill or an overkill leaves excess damage",
                        "damage" => "only \"damaged\" and \"deal-damage\" have a `damage` to read",
                        _ => "only a signal, a script and \"healed\" have a `value` to read",
                    },
                )
            }
            Quantity::Count(group, filter) => self.group(*group).and_then(|()| self.filter(filter)),
            Quantity::Total(_, property, group, filter) => {
                self.property(property)?;
                self.group(*group).and_then(|()| self.filter(filter))
            }
            Quantity::Operation(_, operands) => {
                operands.iter().try_for_each(|operand| self.amount(operand))
            }
            Quantity::One | Quantity::Named(_) | Quantity::Printed(_) => Ok(()),
            Quantity::EnemyCounter(_) | Quantity::HeroLevel | Quantity::HeroHealth => Ok(()),
        }
    }

    pub(super) fn filter(&self, filter: &Filter) -> Checked {
        let message = "an aura takes no notice of whether minions are `alive`";
        self.require(!(filter.alive && self.is_aura()), message)?;
        filter
            .more
            .iter()
            .try_for_each(|requirement| match requirement {
                Requirement::Is(group) => self.group(*group),
                Requirement::Where(condition) => self.per_target().amount(condition),
                Requirement::Any(filters) | Requirement::All(filters) => {
                    filters.iter().try_for_each(|filter| self.filter(filter))
                }
                Requirement::Not(filter) => self.filter(filter),
                Requirement::Card(_) | Requirement::Golden(_) => Ok(()),
                Requirement::Ability(_) | Requirement::Attached(_) => Ok(()),
            })
    }
}
