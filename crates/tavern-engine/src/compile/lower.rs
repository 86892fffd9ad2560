//! From abilities to operations: names become numbers, and defaults are filled in.

use super::amounts::Reads;
use super::on_demand::CounterUse;
use super::{Catalogue, Compiled, check, operands};
use crate::cards::card::Numbers;
use crate::cards::error::Item;
use crate::cards::{
    self, Affects, Buff, Card, CardErrorKind, CardSetBuilder, Deed, Group, Operand, Origin,
    Requirement, Shape, Step, Summon, Target, Token, Trigger, Verb,
};
use crate::ir::{
    Ability, Args, Blueprint, BuffOp, Change, Filter, Guards, Hook, KindId, MAX_MEMORIES,
    MAX_NUMBERS, Memory, Op, Pool, Program, Reach, Relation, Source, SummonOp, TURNS_LEFT, Targets,
    Test, Traits, Value, may_pass,
};
use crate::{CardError, MAX_MINIONS};

const MAX_POOLS: usize = 1024;
/// How many looks at a minion or a number count as one piece of work.
const EFFORT_PER_COST: u64 = 64;
const MAX_EFFORT: u64 = 100_000;
/// Every aura on both boards may be read at once.
const MAX_AURA_EFFORT: u64 = 4_000;

/// Whose abilities are being compiled.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    /// With the traits of its card, if they are known.
    Minion(Option<Traits>),
    Hero,
    Script,
}

/// The card, attachment, passive or script that abilities are on.
pub(super) struct Holder {
    pub(super) owner: Owner,
    pub(super) numbers: Numbers,
    /// The level of a card. Its abilities keep it when another minion takes them.
    pub(super) level: Option<u8>,
    /// The next number in which an ability can count.
    next_free: u8,
}

impl Holder {
    pub(super) fn new(owner: Owner, numbers: &Numbers) -> Self {
        Self {
            owner,
            numbers: numbers.clone(),
            level: None,
            next_free: MAX_NUMBERS as u8,
        }
    }

    fn take_free_number(&mut self) -> Compiled<u8> {
        if usize::from(self.next_free) == TURNS_LEFT {
            let things = "uses of `every`, `charges` and `once` in a list of abilities";
            return Err(CardError::too_many(TURNS_LEFT - MAX_NUMBERS, things));
        }
        self.next_free += 1;
        Ok(self.next_free - 1)
    }
}

/// The tables that abilities add to as they are lowered.
pub(super) struct Lowering<'a> {
    pub(super) source: &'a CardSetBuilder,
    pub(super) catalogue: &'a Catalogue,
    pub(super) holder: Holder,
    /// What the ability being lowered reads.
    pub(super) reads: Reads,
    pools: Vec<(Filter, bool)>,
    memories: Vec<Memory>,
    /// Whether any ability watches for death abilities.
    deaths_are_watched: bool,
    copies_deaths: bool,
    /// Whether the ability being lowered names `summoned`.
    records_summons: bool,
    /// For each passive that comes when needed, the counters that it reads and changes.
    pub(super) on_demand: Vec<CounterUse>,
    /// What each script can do by itself.
    pub(super) script_reach: Vec<Reach>,
}

impl<'a> Lowering<'a> {
    pub(super) fn new(source: &'a CardSetBuilder, catalogue: &'a Catalogue) -> Self {
        let of_cards = source.cards.items.iter().flat_map(|card| {
            let higher = card
                .levels_to(u8::MAX)
                .filter_map(|level| level.abilities.as_ref());
            card.abilities.iter().chain(higher.flatten())
        });
        let mut abilities = of_cards
            .chain(
                source
                    .attachments
                    .items
                    .iter()
                    .flat_map(|entry| &entry.abilities),
            )
            .chain(
                source
                    .hero_powers
                    .items
                    .iter()
                    .flat_map(|power| &power.abilities),
            );
        Self {
            source,
            catalogue,
            holder: Holder::new(Owner::Script, &Numbers::new()),
            reads: Reads::default(),
            pools: Vec::new(),
            memories: Vec::new(),
            deaths_are_watched: abilities.any(|ability| ability.trigger == Trigger::DeathAbility),
            copies_deaths: false,
            records_summons: false,
            on_demand: Vec::new(),
            script_reach: Vec::new(),
        }
    }

    /// Fills in the program's tables, once it has all its kinds.
    pub(super) fn finish(&mut self, program: &mut Program) {
        if self.copies_deaths {
            super::add_deaths_only(program);
        }
        for (filter, names_cards) in std::mem::take(&mut self.pools) {
            let cards = self.source.cards.items.iter().enumerate();
            let cards = cards.filter(|(_, card)| card.pool || names_cards);
            let units = cards.map(|(number, _)| &program.kind(KindId::of_card(number)).unit);
            let units = units.filter(|unit| {
                filter.test.admits(unit.traits) && may_pass(&filter.checks, program, unit)
            });
            let cards = units.map(|unit| (unit.kind, unit.traits)).collect();
            let checks = filter.checks.into_iter().filter(|check| !check.is_static());
            let mut pool = Pool {
                cards,
                checks: checks.collect(),
                heeds_lobby: !names_cards,
                ..Pool::default()
            };
            if !self.source.without_fast_paths {
                operands::split_checks(&mut pool);
            }
            program.pools.push(pool);
        }
        for (at, memory) in std::mem::take(&mut self.memories).into_iter().enumerate() {
            program.memories[at] = memory;
        }
    }

    pub(super) fn scripts(&mut self) -> Compiled<Vec<Op>> {
        let mut scripts = Vec::new();
        for script in &self.source.scripts.items {
            self.holder = Holder::new(Owner::Script, &script.numbers);
            let step = Step::new(Deed::All(script.steps.clone()));
            let ability = cards::Ability::of_step(Trigger::Signal, step);
            let lowered = check::numbers(&script.numbers, MAX_NUMBERS, self.source)
                .and_then(|()| check::script(&ability.step))
                .and_then(|()| self.ability(&ability));
            let (ability, reads) = lowered.map_err(|e| e.in_item(Item::Script, &script.name))?;
            self.script_reach
                .push(super::summary::of_script(&ability.op, &reads));
            scripts.push(ability);
        }
        Ok(scripts
            .into_iter()
            .map(|script| Op::Work(script.cost, Box::new(script.op)))
            .collect())
    }

    pub(super) fn ability(&mut self, ability: &cards::Ability) -> Compiled<(Ability, Reads)> {
        self.reads = Reads::default();
        self.records_summons = false;
        let mut op = self.step(&ability.step, false)?;
        if self.reads.summoned {
            // Only now is it known that the summons must be recorded.
            (self.reads, self.records_summons) = (Reads::default(), true);
            op = Op::OwnSummons(Box::new(self.step(&ability.step, false)?));
            self.reads.summoned = false;
        }
        let subjects = ability.subjects();
        let Filter { test, checks } = self.filter(&ability.condition, "if")?;
        let guards = Guards {
            neighbours_only: subjects == Group::Neighbours,
            checks,
            from_phase: if ability.trigger == Trigger::Space {
                ability.phase as u8
            } else {
                0
            },
            ..self.guards(&ability.guards)?
        };
        let message = "nobody has been `summoned` before an ability begins";
        check::require(!self.reads.summoned, "when", message)?;
        let is_guarded = guards.neighbours_only
            || !guards.checks.is_empty()
            || guards.from_phase > 0
            || ability.guards != cards::Guards::default();
        if let (Trigger::Aura, Op::Verb(Verb::Add, args)) = (ability.trigger, &op) {
            check::boost(args, self.reads.counters != 0)?;
        }
        let used = CounterUse::of(&op, &self.reads);
        self.reads.reach |= used.needs(&self.on_demand);
        let most = if ability.trigger == Trigger::Aura {
            MAX_AURA_EFFORT
        } else {
            MAX_EFFORT
        };
        if self.reads.effort > most {
            let message = format!(
                "expected amounts and filters that look at no more than {most} things, found more"
            );
            return Err(CardError::new(CardErrorKind::TooMany, message));
        }
        let ability = Ability {
            hook: self.hook(ability)?,
            relations: match subjects {
                Group::This => Relation::ITSELF,
                Group::Allies => Relation::ITSELF | Relation::FRIEND,
                Group::Enemies => Relation::ENEMY,
                Group::Others => Relation::FRIEND | Relation::ENEMY,
                Group::All => Relation::ITSELF | Relation::FRIEND | Relation::ENEMY,
                _ => Relation::FRIEND,
            },
            test,
            is_conditional: is_guarded || test != Test::default(),
            guards: is_guarded.then(|| Box::new(guards)),
            runs_at_once: !is_guarded && ability.times == 1,
            is_announced: self.deaths_are_watched
                && (ability.trigger, subjects) == (Trigger::Death, Group::This),
            times: ability.times as u16,
            cost: 1 + (self.reads.effort / EFFORT_PER_COST) as i32,
            op,
        };
        Ok((ability, std::mem::take(&mut self.reads)))
    }

    fn hook(&mut self, ability: &cards::Ability) -> Compiled<Hook> {
        if ability.in_hand || ability.trigger == Trigger::Get {
            self.reads.reach |= Reach::EXTRA | Reach::READS_HAND;
        }
        Ok(match (&ability.signal, ability.trigger) {
            (Some(name), trigger) => Hook {
                trigger,
                channel: self.signal(name).map_err(|e| e.at_key("on"))?,
            },
            (None, Trigger::Start) => Hook::start(ability.phase as u8, ability.in_hand),
            (None, trigger) => trigger.into(),
        })
    }

    fn signal(&self, name: &str) -> Compiled<u8> {
        let signals = &self.source.signals;
        let unknown = || {
            CardError::unknown("signal", name, signals.items.iter().map(String::as_str))
                .with_advice("declare a new signal at the top of the file, in signals = [...]")
        };
        Ok(signals.index.find(name).ok_or_else(unknown)? as u8)
    }

    fn guards(&mut self, guards: &cards::Guards) -> Compiled<Guards> {
        let mut lowered = Guards {
            when: guards
                .when
                .as_ref()
                .map(|when| self.value(when, "when"))
                .transpose()?,
            chance: guards.chance,
            ..Guards::default()
        };
        if let Some(every) = &guards.every {
            let number = match &guards.left {
                Some(name) => self.own_number(name).map_err(|e| e.at_key("left"))?,
                None => self.holder.take_free_number()?,
            };
            lowered.every = Some((self.value(every, "every")?, number));
        }
        if let Some(charges) = &guards.charges {
            lowered.charges = Some((
                self.value(charges, "charges")?,
                self.holder.take_free_number()?,
            ));
        }
        if lowered.every.is_some() || lowered.charges.is_some() {
            self.reads.reach |= Reach::EXTRA;
        }
        Ok(lowered)
    }

    fn step(&mut self, step: &Step, is_in_pick: bool) -> Compiled<Op> {
        self.reads.effort += 1;
        let target = step.target_or_default(is_in_pick);
        let mut op = match &step.deed {
            Deed::Damage(damage) => Op::Damage {
                targets: self.targets(&target, false)?,
                amount: self.value(&damage.amount, "damage")?,
                overkills: damage.overkills,
            },
            Deed::Buff(buff) => Op::Buff(self.buff(buff, &target)?),
            Deed::Summon(summon) => Op::Summon(self.summon(summon)?),
            Deed::Verb(verb, operand) => {
                let targets = self.targets(&target, verb.facts().affects == Affects::Reads)?;
                let has_targets = step.target.is_some() || is_in_pick;
                let args = self.args(*verb, operand, targets, has_targets);
                Op::Verb(
                    *verb,
                    Box::new(args.map_err(|e| e.at_key(verb.facts().key))?),
                )
            }
            Deed::All(steps) => {
                let shared = step
                    .target
                    .as_ref()
                    .map(|target| self.targets(target, false));
                Op::All(
                    shared.transpose()?,
                    self.steps(steps, is_in_pick || step.target.is_some())?,
                )
            }
            Deed::OneOf(steps) => {
                let choice = Op::OneOf(self.steps(steps, is_in_pick || step.target.is_some())?);
                match &step.target {
                    Some(target) => Op::All(Some(self.targets(target, false)?), [choice].into()),
                    None => choice,
                }
            }
        };
        if let Some(times) = &step.times {
            let cost = 1 + (self.reads.effort / EFFORT_PER_COST).min(MAX_EFFORT) as i32;
            op = Op::Repeat(
                self.value(times, "times")?,
                Box::new(Op::Work(cost, Box::new(op))),
            );
        }
        if let Some(percent) = step.chance {
            op = Op::Chance(percent, Box::new(op));
        }
        if let Some(when) = &step.when {
            op = Op::When(self.value(when, "when")?, Box::new(op));
        }
        Ok(op)
    }

    fn steps(&mut self, steps: &[Step], is_in_pick: bool) -> Compiled<Box<[Op]>> {
        let lower = |(number, step)| self.step(step, is_in_pick).map_err(|e| e.in_step(number));
        steps.iter().enumerate().map(lower).collect()
    }

    fn targets(&mut self, target: &Target, reads_dead: bool) -> Compiled<Targets> {
        let selector = self.selector(target, reads_dead)?;
        Ok(match self.source.without_fast_paths {
            true => Targets::Selected(Box::new(selector)),
            false => operands::targets(selector),
        })
    }

    fn buff(&mut self, buff: &Buff, target: &Target) -> Compiled<BuffOp> {
        let mut change = Change::keywords(buff.gain, buff.lose);
        let amounts = match [
            self.value(&buff.attack, "buff")?,
            self.value(&buff.health, "buff")?,
        ] {
            [Value::Fixed(attack), Value::Fixed(health)] => {
                (change.attack, change.health) = (attack, health);
                None
            }
            amounts => Some(Box::new(amounts)),
        };
        let mut standing = None;
        if buff.standing {
            self.reads.reach |= Reach::EXTRA;
            let filter = self.filter(&target.filter, "only")?;
            let message = "a `standing` buff can ask only about tribe, tier, built-in keywords, \
                           `legendary` and `golden`";
            check::require(filter.checks.is_empty(), "only", message)?;
            standing = Some(Box::new((target.group == Group::Enemies, filter.test)));
        }
        Ok(BuffOp {
            targets: self.targets(target, false)?,
            change,
            only_adds: change.only_adds()
                && amounts.is_none()
                && standing.is_none()
                && !self.source.without_fast_paths,
            amounts,
            standing,
        })
    }

    fn summon(&mut self, summon: &Summon) -> Compiled<SummonOp> {
        let count = self.value(&summon.count, "count")?;
        let stats = summon.stats.as_deref().map(|[attack, health]| {
            Ok(Box::new([
                self.value(attack, "stats")?,
                self.value(health, "stats")?,
            ]))
        });
        let mut op = SummonOp {
            stats: stats.transpose()?,
            blueprint: self
                .blueprint(&summon.token, &count)
                .map_err(|e| e.at_key("summon"))?,
            count,
            gain: summon.gain,
            place: summon.place,
            attack_now: summon.attack_now,
            attacks_opponent: summon.attacks_opponent,
            for_enemy: summon.for_enemy,
            waits: summon.waits,
            reborn: false,
            is_recorded: self.records_summons,
            is_plain: false,
        };
        op.is_plain = !self.source.without_fast_paths && operands::is_plain(&op);
        Ok(op)
    }

    fn blueprint(&mut self, token: &Token, count: &Value) -> Compiled<Blueprint> {
        let source = match &token.origin {
            Origin::Card(name) => {
                let number = self.card_number(name)?;
                let levels = self
                    .catalogue
                    .all_cards(self.source)
                    .nth(number)
                    .map_or(2, Card::levels);
                let level = token.level.min(levels as u8);
                Source::Kind(KindId(KindId::of_card(number).0 + u16::from(level) - 1))
            }
            Origin::Random(filter) => {
                let names_cards = filter
                    .more
                    .iter()
                    .any(|more| matches!(more, Requirement::Card(_)));
                // A minion that is yet to come is not dying.
                let filter = cards::Filter {
                    alive: false,
                    ..filter.clone()
                };
                let before = self.reads.effort;
                let pool = (self.filter(&filter, "summon")?, names_cards);
                let per_card = if pool.0.is_static() {
                    0
                } else {
                    self.reads.effort - before
                };
                self.reads.effort +=
                    per_card.saturating_mul(self.source.cards.items.len() as u64) / 16;
                let number = self.pools.iter().position(|known| *known == pool);
                let number = number.unwrap_or_else(|| {
                    self.pools.push(pool);
                    self.pools.len() - 1
                });
                if number == MAX_POOLS {
                    let things = "different filters on random summons in a set";
                    return Err(CardError::too_many(MAX_POOLS, things));
                }
                Source::Pool(number as u16)
            }
            Origin::Dead(filter) => Source::Memory(self.memory(filter, count)?),
            Origin::ExactCopy(target) | Origin::FreshCopy(target) => {
                self.reads.reach |= Reach::READS_MAX_HEALTH;
                Source::Copy {
                    of: Box::new(
                        self.selector(target, true)
                            .map_err(|e| e.under_key("summon"))?,
                    ),
                    exact: matches!(token.origin, Origin::ExactCopy(_)),
                }
            }
        };
        Ok(Blueprint {
            source,
            level: token.level,
        })
    }

    fn memory(&mut self, filter: &cards::Filter, count: &Value) -> Compiled<u8> {
        let filter = self.filter(filter, "summon")?;
        let message = "a filter on the dead takes none of `alive`, `other-name`, `attached`, `is` and `where`";
        check::require(filter.is_static(), "summon", message)?;
        let known = self
            .memories
            .iter()
            .position(|memory| memory.filter == filter);
        let number = known.unwrap_or_else(|| {
            self.memories.push(Memory { filter, quota: 0 });
            self.memories.len() - 1
        });
        if number == MAX_MEMORIES {
            return Err(CardError::too_many(
                MAX_MEMORIES,
                "different filters on the dead in a set",
            ));
        }
        let wanted = match *count {
            Value::Fixed(count) => count.min(MAX_MINIONS as i32) as u8,
            _ => MAX_MINIONS as u8,
        };
        let quota = &mut self.memories[number].quota;
        *quota = wanted.max(*quota);
        Ok(number as u8)
    }

    fn args(
        &mut self,
        verb: Verb,
        operand: &Operand,
        targets: Targets,
        has_targets: bool,
    ) -> Compiled<Args> {
        let (facts, name) = (verb.facts(), &operand.name);
        let values = operand
            .amounts
            .iter()
            .map(|amount| self.value(amount, facts.key));
        let mut args = Args {
            targets,
            has_targets,
            values: values.collect::<Compiled<_>>()?,
            counters: Box::default(),
            blueprint: None,
            kind: KindId::default(),
            number: 0,
            tribes: Traits::NONE,
            group: operand.group.unwrap_or(Group::This),
            trigger: operand.trigger.unwrap_or(Trigger::Start),
            turns: operand.turns.unwrap_or(0) as i32,
            stacks: operand.stacks,
            keeps_turn: operand.keeps_turn,
        };
        self.note_group(args.group, None);
        self.copies_deaths |= verb == Verb::CopyDeaths;
        if let Some(token) = &operand.token {
            args.blueprint =
                Some(self.blueprint(token, args.values.first().unwrap_or(&Value::Fixed(1)))?);
        }
        match facts.shape {
            Shape::Switch
            | Shape::Amount
            | Shape::Stats
            | Shape::Token
            | Shape::Group
            | Shape::Trigger => {}
            Shape::Tribe => args.tribes = self.source.tribe(name)?,
            Shape::Attachment => args.kind = self.attachment(name, args.values.len())?,
            Shape::Counters => {
                let lower = |(name, amount): &(String, _)| {
                    Ok((
                        self.counter(name, operand.for_enemy)?,
                        self.value(amount, facts.key)?,
                    ))
                };
                args.counters = operand
                    .counters
                    .iter()
                    .map(lower)
                    .collect::<Compiled<_>>()?;
                check::counters(&args, operand.for_enemy)?;
            }
            Shape::Signal => args.number = self.signal(name)?.into(),
            Shape::Script => {
                // It may read the damage that the caller's trigger carries.
                self.reads.reach |= Reach::EXTRA;
                let known = self
                    .source
                    .scripts
                    .items
                    .iter()
                    .map(|script| script.name.as_str());
                let unknown = || CardError::unknown("script", name, known);
                args.number = self.catalogue.scripts.find(name).ok_or_else(unknown)? as u32;
            }
            Shape::Function => {
                let actions = &self.source.actions;
                let known = actions.items.iter().map(|action| action.name.as_str());
                let advice = "a program registers its own actions, in Rust";
                let unknown = || CardError::unknown("action", name, known).with_advice(advice);
                args.number = actions.index.find(name).ok_or_else(unknown)? as u32;
            }
        }
        Ok(args)
    }

    fn attachment(&self, name: &str, numbers: usize) -> Compiled<KindId> {
        let kind = self.catalogue.attachment_kind(name)?;
        let (entry, _) = self.catalogue.attachment(kind);
        let carried = self
            .source
            .attachments
            .index
            .find(&entry.name)
            .filter(|_| entry.card.is_none());
        let Some(carried) = carried.map(|at| self.source.attachments.items[at].numbers.len())
        else {
            let message = "expected an attachment, found a magnetic card";
            return Err(CardError::new(CardErrorKind::Mismatch, message));
        };
        check::require(
            numbers <= carried,
            "numbers",
            "the attachment does not carry so many numbers",
        )?;
        Ok(kind)
    }
}
