//! The rules on which parts of the card language fit together.
//!
//! An ability that could never do anything is refused, since its author meant something else.

mod reading;

use std::fmt::Display;
use std::ops::RangeInclusive;

use self::reading::Reader;
use super::catalogue::name_taken;
use super::lower::Owner;
use crate::cards::card::{MAX_LEVEL, Numbers};
use crate::cards::{
    Ability, Affects, Amount, Buff, Card, CardErrorKind, CardSetBuilder, Deed, Filter, Golden,
    Group, Guards, Operand, Origin, Pick, Place, Shape, Step, Summon, Target, Token, Trigger, Verb,
    Works,
};
use crate::ir::{Args, Counter, Hook};
use crate::outcome::MAX_TIER;
use crate::{CardError, Keywords};

pub(super) const MAX_ABILITIES: usize = 16;
const MAX_STEPS: usize = 16;
const MAX_COST: u32 = 15;
const MAX_TURNS: u32 = 1000;

type Checked = Result<(), CardError>;

pub(super) fn require(holds: bool, key: &'static str, message: &str) -> Checked {
    match holds {
        true => Ok(()),
        false => Err(CardError::new(CardErrorKind::Mismatch, message).at_key(key)),
    }
}

pub(super) fn in_range<T: PartialOrd + Display>(
    key: &'static str,
    found: T,
    range: RangeInclusive<T>,
) -> Checked {
    if range.contains(&found) {
        return Ok(());
    }
    let (low, high) = range.into_inner();
    let message = format!("expected `{key}` from {low} to {high}, found {found}");
    Err(CardError::new(CardErrorKind::OutOfRange, message)
        .about(found)
        .at_key(key))
}

/// An amount that is read from the battle is brought into its range there.
fn fixed_in_range(key: &'static str, amount: &Amount, range: RangeInclusive<i32>) -> Checked {
    amount
        .fixed()
        .map_or(Ok(()), |found| in_range(key, found, range))
}

pub(super) fn card(card: &Card) -> Checked {
    in_range("attack", card.attack, 0..=i32::MAX)?;
    in_range(
        "health",
        card.health,
        i32::from(!card.may_start_dying)..=i32::MAX,
    )?;
    for (level, number) in card.levels_to(u8::MAX).zip(2..) {
        let [attack, health] = if number == 2 {
            ["golden-attack", "golden-health"]
        } else {
            ["attack", "health"]
        };
        let in_levels = |e: CardError| {
            if number == 2 {
                e
            } else {
                e.under_key("levels")
            }
        };
        in_range(attack, level.attack.unwrap_or(0), 0..=i32::MAX).map_err(in_levels)?;
        in_range(health, level.health.unwrap_or(1), 1..=i32::MAX).map_err(in_levels)?;
    }
    in_range("tier", card.tier, 1..=MAX_TIER)?;
    in_range("cost", card.cost, 0..=MAX_COST)
}

pub(super) fn numbers(numbers: &Numbers, most: usize, source: &CardSetBuilder) -> Checked {
    if numbers.len() > most {
        return Err(CardError::too_many(most, "numbers").at_key("numbers"));
    }
    let is_counter = |name| {
        source
            .counters
            .index
            .find(name)
            .or(source.minion_counters.index.find(name))
    };
    match numbers.iter().find(|(name, _)| is_counter(name).is_some()) {
        Some((name, _)) => Err(name_taken(name, "a counter").at_key("numbers")),
        None => Ok(()),
    }
}

pub(super) fn filter(filter: &Filter) -> Checked {
    in_range("tier", filter.tier.unwrap_or(1), 1..=MAX_TIER)?;
    in_range("cost", filter.cost.unwrap_or(0), 0..=MAX_COST)?;
    let possible = filter.has - filter.lacks == filter.has;
    require(possible, "lacks", "no minion both has and lacks a keyword")
}

/// Checks an `add` or a `set`, once it is known what its names are.
pub(super) fn counters(args: &Args, for_enemy: bool) -> Checked {
    let of_minion = args
        .counters
        .iter()
        .any(|(counter, _)| matches!(counter, Counter::Minion(_)));
    require(
        !(for_enemy && of_minion),
        "for-enemy",
        "only a player counter can be the enemy's",
    )
}

/// Checks an `add` in an aura.
pub(super) fn boost(args: &Args, reads_counters: bool) -> Checked {
    let is_players = args
        .counters
        .iter()
        .all(|(counter, _)| matches!(counter, Counter::Player { .. }));
    require(
        is_players && !args.has_targets,
        "add",
        "an aura can add only to player counters",
    )?;
    require(
        !reads_counters,
        "add",
        "an aura that adds to a counter cannot read a player counter",
    )
}

/// Where a step stands.
#[derive(Clone, Copy)]
struct Setting<'a> {
    /// `None` in a script, which any ability may call.
    ability: Option<&'a Ability>,
    owner: Owner,
    is_in_pick: bool,
}

pub(super) fn script(step: &Step) -> Checked {
    let setting = Setting {
        ability: None,
        owner: Owner::Script,
        is_in_pick: false,
    };
    setting.step(step)
}

/// Checks an ability as written, before its golden form is derived.
pub(super) fn ability(ability: &Ability, owner: Owner) -> Checked {
    let setting = Setting {
        ability: Some(ability),
        owner,
        is_in_pick: false,
    };
    in_range("times", ability.times, 1..=100)?;
    in_range("phase", ability.phase, 0..=u32::from(Hook::PHASES) - 1)?;
    let has_phases = matches!(ability.trigger, Trigger::Start | Trigger::Space);
    require(
        has_phases || ability.phase == 0,
        "phase",
        "only \"start\" and \"space\" have a `phase`",
    )?;
    let can_be_in_hand = ability.trigger == Trigger::Start && owner != Owner::Hero;
    let message = "only a card's \"start\" ability can run from the hand";
    require(can_be_in_hand || !ability.in_hand, "in-hand", message)?;
    let is_named = (ability.trigger == Trigger::Signal) == ability.signal.is_some();
    require(
        is_named,
        "on",
        "expected the name of one of the set's `signals`",
    )?;
    subjects(ability, owner)?;
    setting.guards(ability)?;
    setting.step(&ability.step)?;
    golden(ability)?;
    if ability.trigger == Trigger::Aura {
        aura(ability)
    } else {
        Ok(())
    }
}

fn subjects(ability: &Ability, owner: Owner) -> Checked {
    use Group::{All, Allies, Enemies, Friends, Neighbours, Others, This};
    let (allowed, message): (&[Group], _) = match ability.trigger {
        Trigger::Start | Trigger::Aura => (
            &[This],
            "this trigger happens to no other minion, so it takes no `of`",
        ),
        Trigger::Space => (
            &[Allies],
            "this trigger happens to the owner's side, so it takes no `of`",
        ),
        Trigger::Get => (
            &[Allies, Friends, Enemies, All],
            "expected `of` to be \"ally\", \"enemy\" or \"any\"",
        ),
        _ if owner == Owner::Hero => (
            &[Friends, Allies, Enemies, Others, All],
            "expected a passive's `of` to be \"ally\", \"enemy\" or \"any\"",
        ),
        Trigger::AfterDeath => (
            &[Friends, Allies, Neighbours, Enemies, Others, All],
            "expected `of` to be \"friend\", \"neighbour\", \"enemy\" or \"any\" for this trigger",
        ),
        _ => (
            &[This, Friends, Allies, Neighbours, Enemies, Others, All],
            "expected `of` to be \"self\", \"friend\", \"ally\", \"neighbour\", \"enemy\" or \"any\"",
        ),
    };
    require(allowed.contains(&ability.subjects()), "of", message)?;
    let possible = !(ability.trigger.is_about_death() && ability.condition.alive);
    require(possible, "if", "a minion that has died is never `alive`")?;
    let is_about_hero =
        ability.trigger == Trigger::Space || owner == Owner::Hero && ability.subjects() == This;
    let message = "a hero is no minion, so it takes `when` and not `if`";
    require(
        !is_about_hero || ability.condition == Filter::new(),
        "if",
        message,
    )
}

impl Setting<'_> {
    fn reader(&self, key: &'static str) -> Reader<'_> {
        Reader::new(self.ability, self.owner, self.is_in_pick, key)
    }

    fn is_aura(&self) -> bool {
        self.ability
            .is_some_and(|ability| ability.trigger == Trigger::Aura)
    }

    fn guards(&self, ability: &Ability) -> Checked {
        let Guards {
            when,
            every,
            left,
            charges,
            chance,
        } = &ability.guards;
        self.reader("if").filter(&ability.condition)?;
        for (key, amount) in [("when", when), ("every", every), ("charges", charges)] {
            amount
                .iter()
                .try_for_each(|amount| self.reader(key).amount(amount))?;
        }
        every
            .iter()
            .try_for_each(|every| fixed_in_range("every", every, 1..=i32::MAX))?;
        charges
            .iter()
            .try_for_each(|charges| fixed_in_range("charges", charges, 1..=i32::MAX))?;
        require(
            left.is_none() || every.is_some(),
            "left",
            "`left` has no effect without `every`",
        )?;
        in_range("chance", chance.unwrap_or(1), 1..=100)
    }

    fn step(&self, step: &Step) -> Checked {
        in_range("chance", step.chance.unwrap_or(1), 1..=100)?;
        step.when
            .iter()
            .try_for_each(|when| self.reader("when").amount(when))?;
        if let Some(times) = &step.times {
            fixed_in_range("times", times, 1..=100)?;
            self.reader("times").amount(times)?;
        }
        let target = step.target_or_default(self.is_in_pick);
        if step.target.is_some() {
            self.target(&target, "target")?;
        }
        let affects = match &step.deed {
            Deed::Damage(damage) => {
                in_range("damage", damage.amount.factor, 1..=i32::MAX)?;
                self.reader("damage").per_target().amount(&damage.amount)?;
                Affects::Board
            }
            Deed::Buff(buff) => self.buff(buff, &target).map(|()| Affects::Anywhere)?,
            Deed::Summon(summon) => self.summon(summon).map(|()| Affects::Nobody)?,
            Deed::Verb(verb, operand) => {
                self.verb(*verb, operand).map(|()| verb.facts().affects)?
            }
            Deed::All(steps) | Deed::OneOf(steps) => return self.steps(step, steps),
        };
        // These can do without a target.
        let is_optional = matches!(&step.deed, Deed::Verb(verb, _) if matches!(verb.facts().shape, Shape::Function | Shape::Counters));
        match affects {
            Affects::Nobody => require(
                step.target.is_none(),
                "target",
                "this action takes no target",
            ),
            Affects::Reads => require(
                !target.group.is_hero(),
                "target",
                "expected a `target` among the minions",
            ),
            _ if is_optional && (step.target.is_none() || !target.group.is_stored()) => Ok(()),
            _ => self.affected(&target, affects),
        }
    }

    fn steps(&self, outer: &Step, steps: &[Step]) -> Checked {
        let (key, least) = if matches!(outer.deed, Deed::All(_)) {
            ("do", 0)
        } else {
            ("one-of", 1)
        };
        in_range(key, steps.len(), least..=MAX_STEPS)?;
        if let Some(target) = &outer.target {
            self.affected(target, Affects::Anywhere)?;
        }
        let inner = Setting {
            is_in_pick: self.is_in_pick || outer.target.is_some(),
            ..*self
        };
        let check = |(number, step)| inner.step(step).map_err(|e| e.in_step(number));
        steps.iter().enumerate().try_for_each(check)
    }

    fn target(&self, target: &Target, key: &'static str) -> Checked {
        self.reader(key).group(target.group)?;
        self.reader(if key == "target" { "only" } else { key })
            .filter(&target.filter)?;
        self.reader("count").amount(&target.count)?;
        fixed_in_range("count", &target.count, 1..=14)?;
        let message = "`count` goes with a summon, or a random, leftmost, rightmost, highest or lowest target";
        require(
            target.pick.takes_count() || target.count.fixed() == Some(1),
            "count",
            message,
        )?;
        let by_position = matches!(
            target.pick,
            Pick::Leftmost | Pick::Rightmost | Pick::Outermost
        );
        let both_sides = matches!(target.group, Group::Others | Group::All);
        require(
            !(by_position && both_sides),
            key,
            "left and right need a group on one side",
        )?;
        let is_friendly = matches!(target.group, Group::Friends | Group::Allies);
        let can_aim = self.owner == Owner::Hero && is_friendly && target.pick != Pick::Each;
        let message = "only a hero power that picks from its own side can be `aimed`";
        require(can_aim || !target.aimed, "aimed", message)
    }

    /// Checks that a target can hold someone whom the action affects.
    fn affected(&self, target: &Target, affects: Affects) -> Checked {
        let group = target.group;
        let message = "this action affects only minions on the board";
        require(
            !group.is_stored() || affects == Affects::Anywhere,
            "target",
            message,
        )?;
        let message = "expected a `target` among the minions, since a hero is not on the board";
        require(
            !group.is_hero() || affects == Affects::BoardOrHero,
            "target",
            message,
        )?;
        let Some(ability) = self.ability else {
            return Ok(());
        };
        let is_owner =
            group == Group::This || group == Group::Subject && ability.subjects() == Group::This;
        let on_hero = is_owner
            || matches!(
                group,
                Group::Neighbours | Group::Left | Group::Right | Group::Opposite
            );
        require(!(on_hero && self.owner == Owner::Hero), "target", message)?;
        let is_the_dead = group == Group::Subject || is_owner && ability.subjects() == Group::This;
        let message = "expected a `target` other than the minion that died";
        require(
            !(ability.trigger.is_about_death() && is_the_dead),
            "target",
            message,
        )
    }

    fn buff(&self, buff: &Buff, target: &Target) -> Checked {
        let reader = self.reader("buff");
        let reader = if buff.standing {
            reader
        } else {
            reader.per_target()
        };
        reader.amount(&buff.attack)?;
        reader.amount(&buff.health)?;
        let is_side = matches!(
            target.group,
            Group::Allies | Group::Friends | Group::Enemies
        );
        let can_stand = is_side && target.pick == Pick::Each && !self.is_aura();
        let message = "a `standing` buff is for all of one side, and an aura needs none";
        require(can_stand || !buff.standing, "standing", message)
    }

    fn token(&self, token: &Token, key: &'static str) -> Checked {
        match &token.origin {
            Origin::Card(_) => Ok(()),
            Origin::Random(filter) | Origin::Dead(filter) => self.reader(key).filter(filter),
            Origin::ExactCopy(target) | Origin::FreshCopy(target) => {
                require(!target.group.is_hero(), key, "a hero cannot be copied")?;
                self.target(target, key).map_err(|e| e.under_key(key))
            }
        }
    }

    fn summon(&self, summon: &Summon) -> Checked {
        in_range("count", summon.count.factor, 1..=i32::MAX)?;
        self.reader("count").amount(&summon.count)?;
        self.token(&summon.token, "summon")?;
        if let Some([attack, health]) = summon.stats.as_deref() {
            fixed_in_range("stats", attack, 0..=i32::MAX)?;
            fixed_in_range("stats", health, 1..=i32::MAX)?;
            self.reader("stats").per_target().amount(attack)?;
            self.reader("stats").per_target().amount(health)?;
        }
        if summon.attacks_opponent {
            self.reader("attack-now").group(Group::Opponent)?;
        }
        let is_copy = matches!(
            summon.token.origin,
            Origin::ExactCopy(_) | Origin::FreshCopy(_)
        );
        require(
            is_copy || summon.place != Place::Original,
            "at",
            "only a copy has an original",
        )?;
        let message = "a summon for the enemy goes to the right end";
        require(
            !summon.for_enemy || summon.place == Place::Owner,
            "at",
            message,
        )?;
        require(
            !(summon.waits && summon.attack_now),
            "wait",
            "a summon that waits cannot attack at once",
        )
    }

    fn verb(&self, verb: Verb, operand: &Operand) -> Checked {
        let (facts, key) = (verb.facts(), verb.facts().key);
        require(
            facts.works != Works::InAura || self.is_aura(),
            key,
            "this action works only in an aura",
        )?;
        let is_per_target = !matches!(facts.affects, Affects::Nobody) && verb != Verb::Share;
        let reader = if is_per_target {
            self.reader(key).per_target()
        } else {
            self.reader(key)
        };
        let counters = operand.counters.iter().map(|(_, amount)| amount);
        operand
            .amounts
            .iter()
            .chain(counters)
            .try_for_each(|amount| reader.amount(amount))?;
        operand
            .group
            .iter()
            .try_for_each(|&group| reader.group(group))?;
        operand
            .token
            .iter()
            .try_for_each(|token| self.token(token, key))?;
        in_range("turns", operand.turns.unwrap_or(1), 1..=MAX_TURNS)?;
        let range = match verb {
            Verb::CopySummons | Verb::RepeatDeaths | Verb::RepeatAttacks | Verb::RepeatBuffs => {
                1..=16
            }
            Verb::SetLevel => 1..=MAX_LEVEL.into(),
            Verb::Heal | Verb::SetHealth | Verb::Armour | Verb::ShieldHits | Verb::ToHand => {
                1..=i32::MAX
            }
            Verb::SetAttack | Verb::Scale | Verb::Share => 0..=i32::MAX,
            _ => i32::MIN..=i32::MAX,
        };
        operand
            .amounts
            .iter()
            .try_for_each(|amount| fixed_in_range(key, amount, range.clone()))?;
        let can_run = !matches!(operand.trigger, Some(Trigger::Aura | Trigger::Signal));
        require(can_run, key, "an aura or a signal cannot be set off")
    }
}

fn golden(ability: &Ability) -> Checked {
    let mut fits = false;
    let message = match ability.golden {
        Golden::Same => return Ok(()),
        Golden::Doubled => {
            (ability.step.clone()).each_scaled_amount(&mut |amount| fits |= amount.factor != 0);
            "this action has no amount to double"
        }
        Golden::Twice => {
            fits = ability.trigger != Trigger::Aura;
            "an aura cannot run twice"
        }
        Golden::GoldenTokens => {
            ability.step.clone().each_token(&mut |_| fits = true);
            "this action summons nothing"
        }
    };
    require(fits, "golden", message)
}

fn aura(ability: &Ability) -> Checked {
    let (step, guards) = (&ability.step, &ability.guards);
    require(
        ability.times == 1 && step.times.is_none(),
        "times",
        "an aura cannot run several times",
    )?;
    require(
        ability.condition == Filter::new(),
        "if",
        "an aura takes `only` or `when`, not `if`",
    )?;
    let is_counted = guards.every.is_some() || guards.charges.is_some() || guards.chance.is_some();
    require(
        !is_counted,
        "on",
        "an aura takes none of `every`, `charges`, `once` and `chance`",
    )?;
    let is_whole = step
        .target
        .as_ref()
        .is_none_or(|target| target.pick == Pick::Each);
    require(is_whole, "target", "an aura affects a whole group")?;
    let buff = match &step.deed {
        Deed::Buff(buff) => buff,
        Deed::Verb(verb, _) if verb.facts().works != Works::Triggered => return Ok(()),
        _ => {
            let works = Verb::ALL.iter().map(|verb| verb.facts());
            let keys = works
                .filter(|facts| facts.works != Works::Triggered)
                .map(|facts| facts.key);
            let keys = ["buff", "gain"]
                .into_iter()
                .chain(keys)
                .collect::<Vec<_>>()
                .join(", ");
            return require(
                false,
                "on",
                &format!("expected an aura to have one of: {keys}"),
            );
        }
    };
    require(
        buff.lose.is_empty(),
        "lose",
        "an aura cannot take keywords away",
    )?;
    let used_up =
        Keywords::DIVINE_SHIELD | Keywords::REBORN | Keywords::VENOMOUS | Keywords::STEALTH;
    let message =
        "an aura cannot give divine shield, reborn, venomous or stealth, which get used up";
    require(buff.gain - used_up == buff.gain, "gain", message)
}
