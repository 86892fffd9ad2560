//! The rules on which parts of the card language fit together.
//!
//! An ability that could never do anything is refused, since its author meant something else.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::cards::{
    Ability, Action, Amount, Card, Filter, Golden, Group, Pick, Quantity, Target, Tokens, Trigger,
};
use crate::outcome::MAX_TIER;
use crate::{CardError, Keywords};

pub(super) const MAX_ABILITIES: usize = 16;
const MAX_COST: u32 = 15;

type Checked = Result<(), CardError>;

fn require(holds: bool, key: &'static str, message: &str) -> Checked {
    if holds {
        Ok(())
    } else {
        Err(CardError::new(message).at_key(key))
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
    Err(CardError::new(message).at_key(key))
}

pub(super) fn card(card: &Card) -> Checked {
    in_range("attack", card.attack, 0..=i32::MAX)?;
    in_range(
        "health",
        card.health,
        i32::from(!card.may_start_dying)..=i32::MAX,
    )?;
    in_range("tier", card.tier, 1..=MAX_TIER)?;
    in_range("cost", card.cost, 0..=MAX_COST)
}

pub(super) fn filter(filter: &Filter) -> Checked {
    in_range("tier", filter.tier.unwrap_or(1), 1..=MAX_TIER)?;
    in_range("cost", filter.cost.unwrap_or(0), 0..=MAX_COST)?;
    let possible = filter.has - filter.lacks == filter.has;
    require(possible, "lacks", "no minion both has and lacks a keyword")
}

/// Checks an ability as written, before its golden form is derived.
pub(super) fn ability(ability: &Ability, of_hero: bool) -> Checked {
    in_range("times", ability.times, 1..=100)?;
    subjects(ability)?;
    target(ability)?;
    action(ability)?;
    golden(ability)?;
    if ability.trigger == Trigger::Aura {
        aura(ability)?;
    }
    if of_hero { hero_power(ability) } else { Ok(()) }
}

fn has_default_target(ability: &Ability) -> bool {
    ability.target == Target::each(Group::This)
}

fn needs_targets(action: &Action) -> bool {
    !matches!(
        action,
        Action::Summon(_) | Action::Custom(_) | Action::CopySummons(_) | Action::RepeatDeaths(_)
    )
}

fn amounts(action: &Action) -> impl Iterator<Item = (&'static str, &Amount)> {
    let amounts = match action {
        Action::Damage(damage) => [Some(("damage", &damage.amount)), None],
        Action::Buff(buff) => [Some(("buff", &buff.attack)), Some(("buff", &buff.health))],
        Action::Summon(summon) => [Some(("count", &summon.count)), None],
        _ => [None, None],
    };
    amounts.into_iter().flatten()
}

fn subjects(ability: &Ability) -> Checked {
    use Group::{Allies, Friends, Neighbours, This};
    let (allowed, message): (&[Group], _) = match ability.trigger {
        Trigger::Start | Trigger::Aura => (
            &[This],
            "this trigger happens to no other minion, so it takes no `of`",
        ),
        Trigger::AfterDeath => (
            &[Friends, Neighbours],
            "expected `of` to be \"friend\" or \"neighbour\" for this trigger",
        ),
        _ => (
            &[This, Friends, Allies, Neighbours],
            "expected `of` to be \"self\", \"friend\", \"ally\" or \"neighbour\"",
        ),
    };
    require(allowed.contains(&ability.subjects), "of", message)?;
    let possible = !(is_about_death(ability) && ability.condition.alive);
    require(possible, "if", "a minion that has died is never `alive`")
}

fn is_about_death(ability: &Ability) -> bool {
    matches!(ability.trigger, Trigger::Death | Trigger::AfterDeath)
}

fn group(ability: &Ability, key: &'static str, group: Group) -> Checked {
    let is_lonely = is_about_death(ability)
        || matches!(
            ability.trigger,
            Trigger::Start | Trigger::Aura | Trigger::Summon
        );
    let names_opponent = matches!(group, Group::Opponent | Group::OpponentNeighbours);
    require(
        !(is_lonely && names_opponent),
        key,
        "this trigger names no opponent",
    )
}

fn target(ability: &Ability) -> Checked {
    let target = &ability.target;
    group(ability, "target", target.group)?;
    in_range("count", target.count, 1..=14)?;
    let counts = !matches!(target.pick, Pick::Each | Pick::Outermost);
    let message = "`count` goes with a summon, or a random, leftmost or rightmost target";
    require(counts || target.count == 1, "count", message)?;
    let by_position = !matches!(target.pick, Pick::Each | Pick::Random);
    let both_sides = matches!(target.group, Group::Others | Group::All);
    require(
        !(by_position && both_sides),
        "target",
        "left and right need a group on one side",
    )?;
    if !needs_targets(&ability.action) {
        let is_fine = has_default_target(ability) || matches!(ability.action, Action::Custom(_));
        return require(is_fine, "target", "this action takes no target");
    }
    let is_the_dead = match target.group {
        Group::Subject => true,
        Group::This => ability.subjects == Group::This,
        _ => false,
    };
    let message = "expected a `target` other than the minion that died";
    require(!(is_about_death(ability) && is_the_dead), "target", message)
}

fn action(ability: &Ability) -> Checked {
    for (key, amount) in amounts(&ability.action) {
        if key != "buff" {
            in_range(key, amount.factor, 1..=i32::MAX)?;
        }
        match amount.quantity {
            Quantity::Count(counted, _) => group(ability, key, counted)?,
            Quantity::Excess => require(
                matches!(
                    ability.trigger,
                    Trigger::Kill | Trigger::AttackKill | Trigger::Overkill
                ),
                key,
                "only a kill or an overkill leaves excess damage",
            )?,
            _ => {}
        }
    }
    let multiplier = |key, extra| {
        require(
            ability.trigger == Trigger::Aura,
            key,
            "this action works only in an aura",
        )?;
        in_range(key, extra, 1..=16)
    };
    match &ability.action {
        Action::CopySummons(copies) => multiplier("copy-summons", *copies),
        Action::RepeatDeaths(repeats) => multiplier("repeat-deaths", *repeats),
        Action::Summon(summon) => match &summon.tokens {
            Tokens::Dead(filter) => require(
                !filter.alive && !filter.other_name,
                "summon",
                "a filter on the dead takes neither `alive` nor `other-name`",
            ),
            _ => Ok(()),
        },
        _ => Ok(()),
    }
}

fn golden(ability: &Ability) -> Checked {
    let action = &ability.action;
    let (fits, message) = match ability.golden {
        Golden::Same => return Ok(()),
        Golden::Doubled => (
            amounts(action).any(|(_, amount)| amount.factor != 0)
                || matches!(action, Action::CopySummons(_) | Action::RepeatDeaths(_)),
            "this action has no amount to double",
        ),
        Golden::Twice => (ability.trigger != Trigger::Aura, "an aura cannot run twice"),
        Golden::GoldenTokens => (
            matches!(action, Action::Summon(_)),
            "this action summons nothing",
        ),
    };
    require(fits, "golden", message)
}

fn aura(ability: &Ability) -> Checked {
    require(
        ability.times == 1,
        "times",
        "an aura cannot run several times",
    )?;
    require(
        ability.condition == Filter::new(),
        "if",
        "an aura takes `only`, not `if`",
    )?;
    require(
        ability.target.pick == Pick::Each,
        "target",
        "an aura affects a whole group",
    )?;
    let covers_dying = "an aura takes no notice of whether minions are `alive`";
    require(!ability.target.filter.alive, "only", covers_dying)?;
    let buff = match &ability.action {
        Action::Buff(buff) => buff,
        Action::CopySummons(_) | Action::RepeatDeaths(_) => return Ok(()),
        _ => {
            let message =
                "expected an aura to have `buff`, `gain`, `copy-summons` or `repeat-deaths`";
            return require(false, "on", message);
        }
    };
    require(
        buff.lose.is_empty(),
        "lose",
        "an aura cannot take keywords away",
    )?;
    let lasting = buff.gain - Keywords::DIVINE_SHIELD - Keywords::REBORN == buff.gain;
    require(
        lasting,
        "gain",
        "an aura cannot give divine shield or reborn, which get used up",
    )?;
    amounts(&ability.action).try_for_each(|(key, amount)| match &amount.quantity {
        Quantity::One => Ok(()),
        Quantity::Count(_, filter) => require(!filter.alive, key, covers_dying),
        _ => require(false, key, "expected a number or a count in an aura"),
    })
}

fn hero_power(ability: &Ability) -> Checked {
    let trigger_fits = matches!(ability.trigger, Trigger::Start | Trigger::Aura);
    require(
        trigger_fits,
        "on",
        "expected a hero power to be on \"start\" or \"aura\"",
    )?;
    require(
        ability.condition == Filter::new(),
        "if",
        "a hero is no minion, so it takes no `if`",
    )?;
    let multiplies = matches!(
        ability.action,
        Action::CopySummons(_) | Action::RepeatDeaths(_)
    );
    require(
        !multiplies,
        "on",
        "only a minion can copy summons or repeat death abilities",
    )?;
    let reads_owner =
        |(_, amount): (_, &Amount)| matches!(amount.quantity, Quantity::Attack | Quantity::Health);
    require(
        !amounts(&ability.action).any(reads_owner),
        "on",
        "a hero has no attack or health to read",
    )?;
    let on_hero = matches!(
        ability.target.group,
        Group::This | Group::Subject | Group::Neighbours
    );
    let message = "expected a `target` among the minions, since a hero is not on the board";
    require(
        !(on_hero && needs_targets(&ability.action)),
        "target",
        message,
    )
}
