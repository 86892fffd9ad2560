//! What a board must look out for because of an ability: the listener masks, the guard of the loop
//! of ordinary attacks, and what the solver's key must hold.

use super::amounts::Reads;
use super::lower::Owner;
use crate::Keywords;
use crate::cards::{Group, Trigger, Verb};
use crate::ir::{
    Ability, AbilitySet, Args, BuffOp, Features, Hook, Lane, Op, Reach, Relation, Source, Targets,
    Test, Traits, Value,
};

/// The most effort of a modifier with no filter, no condition and a fixed amount.
const PLAIN_MODIFIER_EFFORT: u64 = 4;

/// What running an operation can bring about.
#[derive(Clone, Copy, Default)]
struct Effects {
    reach: Reach,
    /// Whether it can move minions, add abilities or set them off.
    chains: bool,
}

/// The effects of one operation, without those inside it.
fn effects(op: &Op) -> Effects {
    let of = |reach, chains| Effects { reach, chains };
    let changes_abilities = Reach::ALL_AGES | Reach::SUMMONS | Reach::READS_MAX_HEALTH;
    match op {
        Op::Summon(summon) if summon.waits => of(
            Reach::SUMMONS | Reach::EXTRA | Reach::READS_MAX_HEALTH,
            true,
        ),
        Op::Summon(_) => of(Reach::SUMMONS, true),
        Op::Buff(buff) if buff.change.gain.contains(Keywords::REBORN) => {
            of(Reach::SUMMONS | Reach::ALL_AGES, false)
        }
        Op::Buff(_) | Op::OneOf(_) | Op::When(..) | Op::Chance(..) => Effects::default(),
        Op::All(..) | Op::Repeat(..) | Op::Work(..) | Op::OwnSummons(_) => Effects::default(),
        Op::Damage { .. } => of(Reach::NONE, true),
        Op::Verb(verb, args) => match verb {
            Verb::Destroy | Verb::AttackNow | Verb::Scale | Verb::Share => Effects::default(),
            Verb::SetAttack | Verb::CopySummons | Verb::RepeatDeaths => Effects::default(),
            Verb::Armour | Verb::RepeatAttacks | Verb::RepeatBuffs => Effects::default(),
            Verb::TriggerDeath | Verb::Trigger | Verb::Signal | Verb::Call => of(Reach::NONE, true),
            Verb::Attach if args.turns > 0 => of(Reach::ALL_AGES | Reach::EXTRA, true),
            Verb::Attach | Verb::Detach | Verb::GainTribe => of(Reach::ALL_AGES, true),
            Verb::Custom => of(Reach::CUSTOM, true),
            Verb::Heal | Verb::SetHealth => of(Reach::READS_MAX_HEALTH, true),
            Verb::SetLevel | Verb::Transform | Verb::CopyDeaths => of(changes_abilities, true),
            Verb::Remember => of(Reach::EXTRA | Reach::READS_MAX_HEALTH, false),
            Verb::Discard | Verb::Add | Verb::Set | Verb::ShieldHits => of(Reach::EXTRA, false),
            Verb::RebornWhole => of(Reach::READS_MAX_HEALTH, false),
            Verb::HoldCount | Verb::Recount => Effects::default(),
            Verb::ToHand => of(Reach::NONE, true),
        },
    }
}

/// Calls `visit` on an operation and on each that is inside it.
pub(super) fn each_op<'a>(op: &'a Op, visit: &mut impl FnMut(&'a Op)) {
    visit(op);
    match op {
        Op::All(_, ops) | Op::OneOf(ops) => ops.iter().for_each(|op| each_op(op, visit)),
        Op::When(_, op) | Op::Chance(_, op) | Op::Repeat(_, op) => each_op(op, visit),
        Op::Work(_, op) | Op::OwnSummons(op) => each_op(op, visit),
        Op::Summon(_) | Op::Buff(_) | Op::Damage { .. } | Op::Verb(..) => {}
    }
}

/// Where an operation's new minion or card comes from, if it brings one.
pub(super) fn source_of(op: &Op) -> Option<&Source> {
    match op {
        Op::Summon(summon) => Some(&summon.blueprint.source),
        Op::Verb(_, args) => args.blueprint.as_ref().map(|blueprint| &blueprint.source),
        _ => None,
    }
}

/// Adds what an operation can do, and returns whether it chains.
fn add_effects(set: &mut AbilitySet, op: &Op, reads: &Reads) -> bool {
    let mut chains = false;
    set.reach |= reads.reach;
    each_op(op, &mut |op| {
        let effects = effects(op);
        set.reach |= effects.reach;
        chains |= effects.chains;
        if let Some(&Source::Memory(number)) = source_of(op) {
            set.reach |= Reach::memory(number.into());
        }
    });
    chains
}

pub(super) fn of_script(op: &Op, reads: &Reads) -> Reach {
    let mut set = AbilitySet::default();
    add_effects(&mut set, op, reads);
    set.reach
}

pub(super) fn add(set: &mut AbilitySet, ability: &Ability, reads: &Reads, owner: Owner) {
    let trigger = ability.hook.trigger;
    set.triggers |= trigger.bit();
    let chains = add_effects(set, &ability.op, reads);
    if let Some(guards) = &ability.guards {
        set.keeps_count |= guards.every.is_some() || guards.charges.is_some();
    }
    match (trigger, &ability.op) {
        (Trigger::Aura, Op::Buff(buff)) => add_aura(set, buff, reads),
        // It is looked up on the dead minion itself.
        (Trigger::Aura, Op::Verb(Verb::RebornWhole, _)) => set.traits |= Traits::REBORN_WHOLE,
        (Trigger::Aura, Op::Verb(verb, args)) => add_modifier(set, *verb, args, reads),
        (Trigger::Start, _) => {
            set.starts |= 1 << ability.hook.channel;
            set.traits |= Traits::STARTS;
            set.reach |= Reach::phase(ability.hook.channel % Hook::PHASES);
        }
        _ => add_listener(set, ability, owner),
    }
    if matches!(trigger, Trigger::Summon | Trigger::AfterSummon) && chains {
        set.alerts.features |= Features::SUMMONS_CHAIN;
    }
}

fn add_listener(set: &mut AbilitySet, ability: &Ability, owner: Owner) {
    let (trigger, alerts) = (ability.hook.trigger, &mut set.alerts);
    let mut subjects = Traits::NONE;
    let is_apart_from_hits = matches!(
        trigger,
        Trigger::Targeted | Trigger::Attack | Trigger::TurnEnd
    );
    if ability.relations.has(Relation::ITSELF) {
        if ability.relations == Relation::ITSELF {
            set.own_triggers |= trigger.bit();
        }
        // An attack need not stop for an ability that asks its own card for another tier.
        let fixed = Traits::TIERS | Traits::LEGENDARY | Traits::GOLDEN;
        let wanted = ability.test.wanted.within(fixed);
        let can_pass = !matches!(owner, Owner::Minion(Some(card)) if card.within(wanted) != wanted);
        if trigger == Trigger::Death {
            set.traits |= Traits::DEATH_ABILITY;
        } else if trigger.facts().in_combat && can_pass {
            set.traits |= if is_apart_from_hits {
                Traits::ANSWERS_TURNS
            } else {
                Traits::ANSWERS_HITS
            };
        }
    }
    let is_about_arrival = matches!(trigger, Trigger::Summon | Trigger::AfterSummon);
    if ability.relations.has(Relation::FRIEND | Relation::ENEMY) || is_about_arrival {
        set.lanes |= Lane::watching(trigger).bit();
        alerts.watched |= trigger.bit();
        subjects = ability.test.prefilter();
    }
    if ability.relations.has(Relation::ENEMY) {
        alerts.watched_across |= trigger.bit();
        if is_about_arrival {
            alerts.features |= Features::WATCHES_SUMMONS_FROM_AFAR;
        }
    }
    if is_apart_from_hits {
        alerts.attacks |= subjects;
    } else if trigger.facts().in_combat {
        alerts.watch_hits(subjects);
    }
    if trigger.is_about_death() && subjects != Traits::NONE {
        alerts.deaths |= subjects;
        set.reach |= Reach::ALL_AGES;
    }
    match trigger {
        Trigger::Buffed => alerts.features |= Features::HEARS_BUFFS | Features::SUMMONS_CHAIN,
        Trigger::TurnEnd => alerts.features |= Features::ENDS_TURNS,
        Trigger::Space => {
            alerts.await_space();
            // Such a battle counts the work of asking who wants the space.
            set.reach |= Reach::EXTRA;
        }
        _ => {}
    }
}

/// An aura that changes a rule.
fn add_modifier(set: &mut AbilitySet, verb: Verb, args: &Args, reads: &Reads) {
    set.lanes |= Lane::Modifier.bit();
    if reads.effort > PLAIN_MODIFIER_EFFORT
        || !matches!(verb, Verb::CopySummons | Verb::RepeatDeaths)
    {
        // Such a battle counts the work of looking modifiers up.
        set.reach |= Reach::EXTRA;
    }
    if verb == Verb::Add {
        // Any aura may read the counter, so all must follow what this one reads.
        watch_for_aura(set, Group::All, reads);
    }
    let alerts = &mut set.alerts;
    if !matches!(covered(&args.targets).0, Group::This | Group::Subject) {
        alerts.features |= Features::MODIFIES_OTHERS;
    }
    let feature = match verb {
        Verb::CopySummons => Features::COPIES_SUMMONS,
        Verb::RepeatDeaths => Features::REPEATS_DEATHS,
        Verb::RepeatAttacks => Features::REPEATS_ATTACKS,
        Verb::RepeatBuffs => Features::HEARS_BUFFS,
        Verb::Add => Features::BOOSTS_COUNTERS,
        _ => {
            match covered(&args.targets) {
                (Group::This | Group::Subject, _) => set.traits |= Traits::ANSWERS_HITS,
                _ if verb == Verb::ShieldHits => {
                    alerts.watch_hits(Traits::of(Keywords::DIVINE_SHIELD));
                }
                (_, test) => alerts.watch_hits(test.prefilter()),
            }
            match verb {
                Verb::ShieldHits => Features::TOUGH_SHIELDS,
                _ => Features::ARMOUR,
            }
        }
    };
    alerts.features |= feature;
}

fn covered(targets: &Targets) -> (Group, Test) {
    match targets {
        Targets::Owner | Targets::Subject => (Group::This, Test::default()),
        Targets::Side { test, .. } => (Group::Allies, *test),
        Targets::RandomEnemy => (Group::Enemies, Test::default()),
        Targets::Selected(selector) => (selector.group, selector.filter.test),
    }
}

/// An aura that changes stats or keywords.
fn add_aura(set: &mut AbilitySet, buff: &BuffOp, reads: &Reads) {
    set.lanes |= Lane::Aura.bit();
    watch_for_aura(set, covered(&buff.targets).0, reads);
    let changes_health = match buff.amounts.as_deref() {
        Some([_, health]) => *health != Value::Fixed(0),
        None => buff.change.health != 0,
    };
    if changes_health {
        set.reach |= Reach::READS_MAX_HEALTH;
    }
}

/// Has a battle look out for whatever could change what an aura gives to a group.
fn watch_for_aura(set: &mut AbilitySet, group: Group, reads: &Reads) {
    let alerts = &mut set.alerts;
    let covers_others = !matches!(group, Group::This | Group::Subject);
    let feature = |holds, feature| if holds { feature } else { Features::NONE };
    let crosses = |group| {
        matches!(
            group,
            Group::Enemies | Group::Others | Group::All | Group::Opposite
        )
    };
    let is_by_position = |group| {
        use Group::{Left, Neighbours, Opposite, Right, SubjectNeighbours};
        matches!(
            group,
            Neighbours | SubjectNeighbours | Left | Right | Opposite
        )
    };
    let counted = || reads.counted.iter();
    let moves = reads.positions
        || is_by_position(group)
        || counted().any(|&(group, _)| is_by_position(group));
    alerts.features |= Features::AURA
        | feature(
            crosses(group) || reads.enemy_counters,
            Features::AURA_ACROSS,
        )
        | feature(
            covers_others && counted().any(|&(group, _)| crosses(group)),
            Features::AURA_ACROSS,
        )
        | feature(
            moves || covers_others && counted().next().is_some(),
            Features::AURA_SHIFTS,
        )
        | feature(reads.keywords, Features::AURA_READS_BUFFS)
        | feature(
            reads.damage_taken,
            Features::AURA_READS_DAMAGE | Features::AURA_READS_BUFFS,
        )
        | feature(reads.numbers, Features::AURA_READS_NUMBERS)
        | feature(reads.minion_counters, Features::AURA_READS_MINION_COUNTERS);
    alerts.aura_counters |= reads.counters;
    for (_, test) in counted() {
        alerts.counted |= test.prefilter();
    }
    if moves {
        alerts.counted |= Traits::MINION;
    }
    alerts.deaths |= alerts.counted;
    if reads.keywords || reads.damage_taken {
        // Only a shield, venom or stealth can be lost in an attack.
        let keywords = Traits::of(Keywords::DIVINE_SHIELD);
        alerts.watch_hits(if reads.damage_taken {
            Traits::MINION
        } else {
            keywords
        });
    }
    if moves || !reads.counted.is_empty() {
        set.traits |= Traits::AURA_COUNTS;
    }
    if covers_others {
        set.traits |= Traits::AURA_SOURCE;
    }
}
