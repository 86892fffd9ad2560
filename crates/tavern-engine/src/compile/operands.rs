//! The cheaper ways to find targets and summons. They never change what happens to them, and the
//! tests compare battles with and without them.

use crate::cards::{Group, Pick, Place, Stat, Trigger};
use crate::ir::{
    Ability, BuffOp, Check, Expr, Filter, Op, Pool, Property, Selector, SideAura, Source, SummonOp,
    Targets, Traits, Value,
};

pub(super) fn targets(selector: Selector) -> Targets {
    let is_unfiltered = selector.filter == Filter::default();
    let test = selector.filter.test;
    match (selector.pick, selector.group) {
        _ if selector.reads_dead || selector.aimed || !selector.filter.checks.is_empty() => {
            Targets::Selected(Box::new(selector))
        }
        (Pick::Each, Group::This) if is_unfiltered => Targets::Owner,
        (Pick::Each, Group::Subject) if is_unfiltered => Targets::Subject,
        (Pick::Each, Group::Friends) => Targets::Side {
            with_owner: false,
            test,
        },
        (Pick::Each, Group::Allies) => Targets::Side {
            with_owner: true,
            test,
        },
        (Pick::Random, Group::Enemies) if is_unfiltered && selector.count == Value::Fixed(1) => {
            Targets::RandomEnemy
        }
        _ => Targets::Selected(Box::new(selector)),
    }
}

pub(super) fn side_aura(abilities: &[Ability]) -> Option<SideAura> {
    let mut auras = abilities.iter().filter(|ability| {
        ability.hook.trigger == Trigger::Aura && matches!(ability.op, Op::Buff(_))
    });
    match (
        auras
            .next()
            .filter(|aura| !aura.is_conditional)
            .map(|aura| &aura.op),
        auras.next(),
    ) {
        (
            Some(&Op::Buff(BuffOp {
                targets: Targets::Side { with_owner, test },
                change,
                amounts: None,
                ..
            })),
            None,
        ) => Some(SideAura {
            with_owner,
            test,
            change,
        }),
        _ => None,
    }
}

/// Sets apart the checks of a pool that need not be asked of every card.
pub(super) fn split_checks(pool: &mut Pool) {
    let mut checks = std::mem::take(&mut pool.checks).into_vec();
    pool.of_commonest_tribe = checks.contains(&Check::CommonestTribe);
    checks.retain(|check| *check != Check::CommonestTribe);
    let is_by_tier =
        |check: &Check| matches!(check, Check::Where(condition) if reads_only_tier(condition));
    let (by_tier, others): (Vec<_>, Vec<_>) = checks.into_iter().partition(is_by_tier);
    (pool.tier_checks, pool.checks) = (by_tier.into(), others.into());
    let mut seen = Traits::NONE;
    for &(kind, traits) in pool.cards.iter().filter(|_| !pool.tier_checks.is_empty()) {
        if !traits.has(seen) {
            seen |= traits.within(Traits::TIERS);
            pool.tiers.push(kind);
        }
    }
}

/// Whether an expression reads nothing of `it` but the tier.
fn reads_only_tier(expression: &Expr) -> bool {
    match expression {
        Expr::It(property) => *property == Property::Stat(Stat::Tier),
        Expr::Operation(_, operands) => operands.iter().all(reads_only_tier),
        // Within the filter of a count, `it` is another minion.
        _ => true,
    }
}

/// Whether a summon brings fresh minions beside its owner, with at most some keywords.
pub(super) fn is_plain(summon: &SummonOp) -> bool {
    let SummonOp {
        blueprint,
        count: _,
        stats,
        gain: _,
        place,
        attack_now,
        attacks_opponent: _,
        for_enemy,
        waits,
        reborn: _,
        is_recorded,
        is_plain: _,
    } = summon;
    !matches!(blueprint.source, Source::Copy { .. })
        && stats.is_none()
        && *place == Place::Owner
        && !(attack_now | for_enemy | waits | is_recorded)
}
