//! From amounts, filters and targets to their compiled forms, noting what they read.

use super::lower::{Lowering, Owner};
use super::{Compiled, check};
use crate::cards::{
    self, Amount, Card, Group, Operator, Pick, Quantity, Requirement, Stat, Target,
};
use crate::ir::{Check, Counter, Expr, Filter, Property, Reach, Selector, Test, Traits, Value};
use crate::{CardError, MAX_MINIONS, names};

/// What an ability reads, as far as the rest of the engine must know.
#[derive(Debug, Default)]
pub(super) struct Reads {
    pub(super) reach: Reach,
    /// About how many minions and numbers one run looks at.
    pub(super) effort: u64,
    /// A bit for each player counter.
    pub(super) counters: u64,
    /// Whether any of those is the enemy's.
    pub(super) enemy_counters: bool,
    /// The numbers of its own holder.
    pub(super) numbers: bool,
    pub(super) minion_counters: bool,
    pub(super) damage_taken: bool,
    /// Keywords, levels, tribes or attachments, which a buff or its like can change.
    pub(super) keywords: bool,
    pub(super) positions: bool,
    /// The groups that it counts or sums, with what their members' traits must be.
    pub(super) counted: Vec<(Group, Test)>,
    pub(super) summoned: bool,
    /// Whether the amount being lowered reads each target.
    it: bool,
}

impl Lowering<'_> {
    pub(super) fn value(&mut self, amount: &Amount, key: &'static str) -> Compiled<Value> {
        let before = self.reads.effort;
        self.reads.it = false;
        Ok(
            match self.expression(amount).map_err(|e| e.under_key(key))? {
                Expr::Fixed(number) => Value::Fixed(number),
                expression if self.reads.it => {
                    self.repeat_effort_since(before, 2 * MAX_MINIONS);
                    Value::PerTarget(Box::new(expression))
                }
                expression => Value::Shared(Box::new(expression)),
            },
        )
    }

    /// Notes that what was read since the effort was `before` is read so many times.
    fn repeat_effort_since(&mut self, before: u64, times: usize) {
        let once = self.reads.effort - before;
        self.reads.effort = before
            .saturating_add(once.saturating_mul(times as u64))
            .min(u64::MAX / 2);
    }

    fn expression(&mut self, amount: &Amount) -> Compiled<Expr> {
        let expression = match &amount.quantity {
            Quantity::One => return Ok(Expr::Fixed(amount.factor)),
            Quantity::Own(stat) => match self.holder.level {
                Some(level) if *stat == Stat::Level => Expr::Fixed(level.into()),
                _ => Expr::Own(self.stat(*stat)),
            },
            Quantity::It(property) => {
                self.reads.it = true;
                Expr::It(self.property(property)?)
            }
            Quantity::Carried(word) => {
                self.reads.reach |= if *word == "excess" {
                    Reach::NONE
                } else {
                    Reach::EXTRA
                };
                Expr::Carried
            }
            Quantity::Count(group, filter) => {
                Expr::Count(*group, self.members(*group, filter, true)?)
            }
            Quantity::Total(total, property, group, filter) => {
                let filter = self.members(*group, filter, true)?;
                Expr::Total(*total, self.property(property)?, *group, filter)
            }
            Quantity::Named(name) => self.named(name, false)?,
            Quantity::EnemyCounter(name) => self.named(name, true)?,
            Quantity::Printed(name) => {
                Expr::Fixed(self.holder.numbers[usize::from(self.own_number(name)?)].1)
            }
            Quantity::HeroLevel | Quantity::HeroHealth => {
                self.reads.reach |= Reach::EXTRA;
                match amount.quantity {
                    Quantity::HeroLevel => Expr::HeroLevel,
                    _ => Expr::HeroHealth,
                }
            }
            Quantity::Operation(operator, operands) => operation(
                *operator,
                self.expression(&operands[0])?,
                self.expression(&operands[1])?,
            ),
        };
        self.reads.effort += 1;
        Ok(match amount.factor {
            1 => expression,
            factor => operation(Operator::Times, Expr::Fixed(factor), expression),
        })
    }

    fn named(&mut self, name: &str, enemy: bool) -> Compiled<Expr> {
        if self.holder.owner == Owner::Script
            && !enemy
            && let Ok(number) = self.own_number(name)
        {
            return Ok(Expr::Fixed(self.holder.numbers[usize::from(number)].1));
        }
        let counter = self.counter(name, enemy)?;
        self.reads.numbers |= matches!(counter, Counter::Own(_));
        self.reads.minion_counters |= matches!(counter, Counter::Minion(_));
        Ok(match counter {
            Counter::Own(number) => Expr::Number(number),
            Counter::Minion(number) => Expr::Own(Property::Counter(number)),
            Counter::Player { number, enemy } => {
                self.reads.counters |= 1 << number;
                self.reads.enemy_counters |= enemy;
                Expr::PlayerCounter { number, enemy }
            }
        })
    }

    pub(super) fn own_number(&self, name: &str) -> Compiled<u8> {
        let known = self.holder.numbers.iter().map(|(name, _)| name.as_str());
        let number = names::position(name, known.clone());
        Ok(number.ok_or_else(|| CardError::unknown("number", name, known))? as u8)
    }

    /// One of the holder's numbers, a minion counter or a player counter.
    pub(super) fn counter(&mut self, name: &str, enemy: bool) -> Compiled<Counter> {
        self.reads.reach |= Reach::EXTRA;
        let source = self.source;
        if let Some(number) = source.counters.index.find(name) {
            return Ok(Counter::Player {
                number: number as u8,
                enemy,
            });
        }
        let mut known: Vec<&str> = source.counters.items.iter().map(String::as_str).collect();
        if !enemy {
            if let Some(number) = source.minion_counters.index.find(name) {
                return Ok(Counter::Minion(number as u8));
            }
            if let Ok(number) = self.own_number(name) {
                let can_change = self.holder.owner != Owner::Script;
                check::require(can_change, "numbers", "a script's numbers never change")?;
                return Ok(Counter::Own(number));
            }
            known.extend(source.minion_counters.items.iter().map(String::as_str));
            known.extend(self.holder.numbers.iter().map(|(name, _)| name.as_str()));
            known.extend(Stat::NAMED.map(|(_, name)| name));
        }
        let advice = match source.tribes.index.find(name) {
            Some(_) => "to count a tribe, write { per = \"friend\", only = TRIBE }",
            None if name.contains('-') => "a minus sign needs a space on each side",
            None => {
                "name it in `numbers`, or at the top of the file in `counters` or `minion-counters`"
            }
        };
        Err(CardError::unknown_word("number or counter", name, known).with_advice(advice))
    }

    fn stat(&mut self, stat: Stat) -> Property {
        if matches!(stat, Stat::MaxHealth | Stat::DamageTaken) {
            self.reads.reach |= Reach::READS_MAX_HEALTH;
        }
        self.reads.damage_taken |= stat == Stat::DamageTaken;
        self.reads.positions |= stat == Stat::Position;
        Property::Stat(stat)
    }

    fn property(&mut self, property: &cards::Property) -> Compiled<Property> {
        let name = match property {
            cards::Property::Stat(stat) => return Ok(self.stat(*stat)),
            cards::Property::Counter(name) => name,
        };
        self.reads.reach |= Reach::EXTRA;
        self.reads.minion_counters = true;
        let counters = &self.source.minion_counters;
        let known = counters.items.iter().map(String::as_str);
        let known = known.chain(Stat::NAMED.map(|(_, name)| name));
        let unknown = || {
            let advice = "the stats are attack, health, max-health, damage-taken, tier, cost, level and position";
            CardError::unknown_word("stat or minion counter", name, known).with_advice(advice)
        };
        Ok(Property::Counter(
            counters.index.find(name).ok_or_else(unknown)? as u8,
        ))
    }

    /// Notes that a group is used, and if it is counted, with what test.
    pub(super) fn note_group(&mut self, group: Group, counted: Option<Test>) {
        self.reads.reach |= match group {
            Group::Hand => Reach::EXTRA | Reach::READS_HAND,
            Group::Dead => Reach::EXTRA | Reach::READS_DEAD | Reach::READS_MAX_HEALTH,
            _ if group.is_stored() || group == Group::Killer => Reach::EXTRA,
            _ => Reach::NONE,
        };
        self.reads.summoned |= group == Group::Summoned;
        self.reads.counted.extend(counted.map(|test| (group, test)));
    }

    /// The filter on the members of a group.
    fn members(
        &mut self,
        group: Group,
        filter: &cards::Filter,
        is_counted: bool,
    ) -> Compiled<Filter> {
        let before = self.reads.effort;
        let filter = self.lower_filter(filter)?;
        let size = match group {
            _ if group.is_named() => 1,
            Group::Others | Group::All => 2 * MAX_MINIONS,
            _ if group.is_stored() => 16,
            _ => MAX_MINIONS,
        };
        self.repeat_effort_since(before, size);
        self.note_group(group, is_counted.then_some(filter.test));
        Ok(filter)
    }

    pub(super) fn selector(&mut self, target: &Target, reads_dead: bool) -> Compiled<Selector> {
        if let Pick::Highest(stat) | Pick::Lowest(stat) = target.pick {
            self.stat(stat);
        }
        Ok(Selector {
            group: target.group,
            filter: self
                .members(target.group, &target.filter, false)
                .map_err(|e| e.under_key("only"))?,
            pick: target.pick,
            count: self.value(&target.count, "count")?,
            aimed: target.aimed,
            reads_dead,
        })
    }

    pub(super) fn filter(&mut self, filter: &cards::Filter, key: &'static str) -> Compiled<Filter> {
        self.lower_filter(filter).map_err(|e| e.under_key(key))
    }

    pub(super) fn card_number(&self, name: &str) -> Compiled<usize> {
        let known = self.source.cards.items.iter().map(Card::name);
        (self.catalogue.cards.find(name)).ok_or_else(|| CardError::unknown("card", name, known))
    }

    fn lower_filter(&mut self, filter: &cards::Filter) -> Compiled<Filter> {
        check::filter(filter)?;
        let (mut test, mut checks) = (Test::default(), Vec::new());
        let mut ask = |asked: Traits, is_wanted: bool| {
            test.asked |= asked;
            test.wanted |= if is_wanted { asked } else { Traits::NONE };
        };
        ask(Traits::of(filter.has), true);
        ask(Traits::of(filter.lacks), false);
        let keywords = filter.has | filter.lacks;
        self.reads.keywords |= !keywords.is_empty();
        if keywords.declared_bits() != 0 {
            let (asked, wanted) = (keywords.declared_bits(), filter.has.declared_bits());
            checks.push(Check::Declared { asked, wanted });
        }
        if let Some(name) = &filter.tribe {
            match self.source.tribe(name) {
                Err(_) if names::same(name, "none") => ask(Traits::TRIBES, false),
                Err(_) if names::same(name, "commonest") => {
                    self.note_group(Group::Allies, Some(Test::default()));
                    self.reads.effort += MAX_MINIONS as u64;
                    checks.push(Check::CommonestTribe);
                }
                tribe => ask(tribe?, true),
            }
        }
        if let Some(tier) = filter.tier {
            ask(Traits::tier(tier), true);
        }
        if let Some(is_wanted) = filter.legendary {
            ask(Traits::LEGENDARY, is_wanted);
        }
        if let Some(is_wanted) = filter.death_ability {
            ask(Traits::DEATH_ABILITY, is_wanted);
        }
        checks.extend(filter.cost.map(|cost| Check::Cost(cost as u8)));
        checks.extend(filter.alive.then_some(Check::Alive));
        checks.extend(filter.other_name.then_some(Check::OtherName));
        for requirement in &filter.more {
            match requirement {
                Requirement::Golden(is_wanted) => ask(Traits::GOLDEN, *is_wanted),
                _ => checks.push(self.check(requirement)?),
            }
        }
        self.reads.effort += 1 + checks.len() as u64;
        let checks = checks.into();
        Ok(Filter { test, checks })
    }

    fn check(&mut self, requirement: &Requirement) -> Compiled<Check> {
        let not = |check| Filter {
            test: Test::default(),
            checks: [check].into(),
        };
        Ok(match requirement {
            Requirement::Card(names) => {
                self.reads.effort += names.len() as u64 / 8;
                let numbers = names.iter().map(|name| Ok(self.card_number(name)? as u16));
                Check::Card(numbers.collect::<Compiled<_>>()?)
            }
            Requirement::Golden(_) => {
                Check::Any([self.lower_filter(&cards::Filter::of(requirement.clone()))?].into())
            }
            Requirement::Ability(trigger) => Check::OwnTrigger(trigger.bit()),
            Requirement::Attached(name) => Check::Attached(
                self.catalogue
                    .both_forms(self.catalogue.attachment_kind(name)?),
            ),
            Requirement::Is(group) => {
                self.note_group(*group, Some(Test::default()));
                self.reads.effort += 4;
                Check::Is(*group)
            }
            Requirement::Where(condition) => {
                // Within a filter, `it` is the candidate and not the target.
                let outer = self.reads.it;
                let condition = self.expression(condition)?;
                self.reads.it = outer;
                Check::Where(condition)
            }
            Requirement::Any(filters) => Check::Any(
                filters
                    .iter()
                    .map(|filter| self.lower_filter(filter))
                    .collect::<Compiled<_>>()?,
            ),
            // All pass if none fails.
            Requirement::All(filters) => {
                let fails = |filter| Ok(not(Check::Not(Box::new(self.lower_filter(filter)?))));
                Check::Not(Box::new(not(Check::Any(
                    filters.iter().map(fails).collect::<Compiled<_>>()?,
                ))))
            }
            Requirement::Not(filter) => Check::Not(Box::new(self.lower_filter(filter)?)),
        })
    }
}

fn operation(operator: Operator, a: Expr, b: Expr) -> Expr {
    match (a, b) {
        (Expr::Fixed(a), Expr::Fixed(b)) => Expr::Fixed(operator.apply(a, b)),
        // A product is not read past a 0, so a count comes last.
        (a @ (Expr::Count(..) | Expr::Total(..)), b) if operator == Operator::Times => {
            Expr::Operation(operator, Box::new([b, a]))
        }
        (a, b) => Expr::Operation(operator, Box::new([a, b])),
    }
}
