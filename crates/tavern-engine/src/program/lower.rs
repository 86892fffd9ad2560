//! From one ability to one effect: names become numbers, and filters become masks.

use std::collections::BTreeMap;

use super::{
    Catalogue, Effect, MAX_MEMORIES, Memory, Op, Selector, Shortcut, Source, Spawn, Test, Traits,
    Value, check,
};
use crate::cards::{
    Ability, Action, Amount, Card, CardSetBuilder, Filter, Quantity, Summon, Tokens, Trigger,
};
use crate::{CardError, MAX_MINIONS};

const MAX_POOLS: usize = 1024;

/// The tables that abilities add to as they are lowered.
pub(super) struct Lowering<'a> {
    source: &'a CardSetBuilder,
    catalogue: &'a Catalogue,
    /// The number of the pool for each test.
    pub(super) pools: BTreeMap<Test, u16>,
    pub(super) memories: Vec<Memory>,
}

impl<'a> Lowering<'a> {
    pub(super) fn new(source: &'a CardSetBuilder, catalogue: &'a Catalogue) -> Self {
        Self {
            source,
            catalogue,
            pools: BTreeMap::new(),
            memories: Vec::new(),
        }
    }

    pub(super) fn effect(&mut self, ability: &Ability, id: u32) -> Result<Effect, CardError> {
        Ok(Effect {
            id,
            trigger: ability.trigger,
            subjects: ability.subjects,
            condition: self.test(&ability.condition, "if")?,
            times: ability.times as u16,
            selector: Selector {
                group: ability.target.group,
                test: self.test(&ability.target.filter, "only")?,
                pick: ability.target.pick,
                count: ability.target.count as u8,
            },
            op: self.op(&ability.action)?,
            hears: 0,
            is_fussy: false,
            shortcut: Shortcut::None,
        }
        .derive())
    }

    fn op(&mut self, action: &Action) -> Result<Op, CardError> {
        Ok(match action {
            Action::Damage(damage) => Op::Damage {
                amount: self.value(&damage.amount, "damage")?,
                overkills: damage.overkills,
            },
            Action::Buff(buff) => Op::Buff(
                self.value(&buff.attack, "buff")?,
                self.value(&buff.health, "buff")?,
                buff.gain,
                buff.lose,
            ),
            Action::Summon(summon) => {
                let count = self.value(&summon.count, "count")?;
                let source = self.source(summon, count).map_err(|e| e.at_key("summon"))?;
                let spawn = Spawn {
                    source,
                    gain: summon.gain,
                    golden: summon.golden,
                    attack_now: summon.attack_now,
                    for_enemy: summon.for_enemy,
                    reborn: false,
                };
                Op::Summon(spawn, count)
            }
            Action::Destroy => Op::Destroy,
            Action::AttackNow => Op::AttackNow,
            Action::TriggerDeath => Op::TriggerDeath,
            Action::Attach(name) => {
                Op::Attach(self.attachment(name).map_err(|e| e.at_key("attach"))?)
            }
            Action::CopySummons(copies) => Op::CopySummons(*copies as u8),
            Action::RepeatDeaths(repeats) => Op::RepeatDeaths(*repeats as u8),
            Action::Custom(name) => {
                let actions = &self.source.actions;
                let known = actions.items.iter().map(|action| action.name.as_str());
                let unknown = || CardError::unknown("action", name, known).at_key("action");
                Op::Custom(actions.index.find(name).ok_or_else(unknown)? as u32)
            }
        })
    }

    fn attachment(&self, name: &str) -> Result<u8, CardError> {
        let code = self.catalogue.attachment_code(name)?;
        match self.catalogue.attachment(code).0.card {
            None => Ok(code),
            Some(_) => Err(CardError::new(
                "expected an attachment, found a magnetic card",
            )),
        }
    }

    fn source(&mut self, summon: &Summon, count: Value) -> Result<Source, CardError> {
        match &summon.tokens {
            Tokens::Card(name) => {
                let known = self.source.cards.items.iter().map(Card::name);
                let number = self.catalogue.cards.find(name);
                let number = number.ok_or_else(|| CardError::unknown("card", name, known))?;
                Ok(Source::Kind(2 * number as u16))
            }
            Tokens::Random(filter) => {
                let next = self.pools.len() as u16;
                let number = *self
                    .pools
                    .entry(self.test(filter, "summon")?)
                    .or_insert(next);
                too_many_filters(self.pools.len(), MAX_POOLS, "random summons")?;
                let other_name = filter.other_name;
                Ok(Source::Pool { number, other_name })
            }
            Tokens::Dead(filter) => {
                let test = self.test(filter, "summon")?;
                let known = self.memories.iter().position(|memory| memory.test == test);
                let number = known.unwrap_or_else(|| {
                    self.memories.push(Memory {
                        test,
                        quota: 0,
                        telltale: test.telltale(),
                    });
                    self.memories.len() - 1
                });
                too_many_filters(self.memories.len(), MAX_MEMORIES, "the dead")?;
                let wanted = match count {
                    Value::Fixed(count) => count.min(MAX_MINIONS as i32) as u8,
                    _ => MAX_MINIONS as u8,
                };
                let quota = &mut self.memories[number].quota;
                *quota = wanted.max(*quota);
                Ok(Source::Memory(number as u8))
            }
        }
    }

    fn value(&self, amount: &Amount, key: &'static str) -> Result<Value, CardError> {
        let factor = amount.factor;
        Ok(match &amount.quantity {
            Quantity::One => Value::Fixed(factor),
            Quantity::Attack => Value::Attack(factor),
            Quantity::Health => Value::Health(factor),
            Quantity::Excess => Value::Excess(factor),
            Quantity::Count(group, filter) => Value::Count(factor, *group, self.test(filter, key)?),
        })
    }

    fn test(&self, filter: &Filter, key: &'static str) -> Result<Test, CardError> {
        let in_filter = |mut error: CardError| {
            error.0.key = Some(key);
            error
        };
        check::filter(filter).map_err(in_filter)?;
        let mut test = Test {
            alive: filter.alive,
            other_name: filter.other_name,
            ..Test::default()
        };
        let mut ask = |asked: Traits, wanted: Traits| {
            test.asked |= asked;
            test.wanted |= wanted;
        };
        ask(
            Traits::of(filter.has | filter.lacks),
            Traits::of(filter.has),
        );
        if let Some(name) = &filter.tribe {
            let tribe = self.catalogue.tribe(name).map_err(in_filter)?;
            ask(tribe, tribe);
        }
        if let Some(tier) = filter.tier {
            ask(Traits::TIER, Traits::tier(tier));
        }
        if let Some(cost) = filter.cost {
            ask(Traits::COST, Traits::cost(cost));
        }
        let flags = [
            (Traits::LEGENDARY, filter.legendary),
            (Traits::own(Trigger::Death), filter.death_ability),
        ];
        for (flag, wanted) in flags {
            if let Some(wanted) = wanted {
                ask(flag, if wanted { flag } else { Traits::default() });
            }
        }
        Ok(test)
    }
}

fn too_many_filters(found: usize, most: usize, on: &str) -> Result<(), CardError> {
    if found <= most {
        return Ok(());
    }
    let message = format!("expected at most {most} different filters on {on} in a set, found more");
    Err(CardError::new(message))
}
