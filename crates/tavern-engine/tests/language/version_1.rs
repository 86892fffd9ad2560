//! A stored file means the same in every release: here, the same as these calls to the builder.

use tavern_engine::cards::Group::*;
use tavern_engine::cards::{
    Ability, Action, Amount, Attachment, Buff, Card, Damage, Filter, Golden, HeroPower, Summon,
    Target, Trigger,
};
use tavern_engine::{CardSet, Keywords as K};

fn on(trigger: Trigger, target: Target, action: impl Into<Action>) -> Ability {
    Ability::new(trigger, action).with_target(target)
}

fn keys() -> Card {
    let two = Target::random(Enemies).with_count(2);
    let multipliers = [Action::CopySummons(2), Action::RepeatDeaths(3)];
    Card::new("Keys", 2, 3)
        .with_id("K_001")
        .with_tier(10)
        .with_cost(15)
        .with_tribe("folk")
        .with_tribe("wisp")
        .with_keywords(K::TAUNT | K::DIVINE_SHIELD | K::POISONOUS | K::WINDFURY)
        .with_keywords(K::REBORN | K::CLEAVE | K::MAGNETIC)
        .with_legendary(true)
        .with_pool(true)
        .with_ability(on(Trigger::Start, two, Damage::new(1).with_overkill()).with_times(3))
        .with_golden_keywords(K::MEGA_WINDFURY | K::CANNOT_ATTACK | K::TARGETS_WEAKEST)
        .with_golden_abilities(multipliers.map(|action| Ability::new(Trigger::Aura, action)))
}

fn triggers() -> Card {
    let (each, tribe) = (Target::each, |name| Filter::new().with_tribe(name));
    let swap = Buff::new(0, 0)
        .with_keywords(K::TAUNT)
        .without_keywords(K::REBORN);
    let charm = Action::Attach("golden charm".into());
    let stats = Buff::new(Amount::attack(), Amount::health());
    let per_wisp = Amount::count(Enemies, tribe("wisp")).times(2);
    let guards = Summon::card("Keys").with_count(2).with_keywords(K::TAUNT);
    let rare = Filter::new()
        .with_tier(10)
        .with_cost(15)
        .with_legendary(true);
    let walls = Filter::new()
        .with_keywords(K::TAUNT)
        .without_keywords(K::CLEAVE);
    let abilities = [
        on(Trigger::Summon, each(Subject), Buff::new(1, -1))
            .with_subjects(Friends)
            .with_condition(tribe("folk"))
            .with_golden(Golden::Doubled),
        on(Trigger::Attack, each(Opponent), swap),
        on(
            Trigger::AfterAttack,
            each(OpponentNeighbours),
            Action::Destroy,
        )
        .with_subjects(Allies),
        on(Trigger::Attacked, each(This), Action::AttackNow)
            .with_subjects(Neighbours)
            .with_golden(Golden::Twice),
        on(Trigger::Damaged, each(Neighbours), Action::TriggerDeath),
        on(Trigger::ShieldLost, Target::leftmost(Friends), charm),
        on(Trigger::Kill, Target::rightmost(Allies), stats),
        on(
            Trigger::AttackKill,
            Target::outermost(Enemies),
            Damage::new(Amount::excess()),
        ),
        on(Trigger::Overkill, each(Others), Damage::new(per_wisp)),
        Ability::new(Trigger::Death, guards.attacking_now()).with_golden(Golden::GoldenTokens),
        Ability::new(
            Trigger::AfterDeath,
            Summon::card("K_001").golden().for_enemy(),
        )
        .with_subjects(Friends),
        Ability::new(Trigger::Death, Summon::random(rare.other_name()).golden()),
        Ability::new(
            Trigger::Death,
            Summon::dead(tribe("folk").with_death_ability(false)),
        ),
        on(
            Trigger::Start,
            each(All).with_filter(walls.alive()),
            Action::Custom("shuffle".into()),
        ),
    ];
    let card = Card::new("Triggers", 0, 1).with_tribe("all");
    abilities.into_iter().fold(card, Card::with_ability)
}

#[test]
fn a_file_with_every_key_of_version_1_keeps_its_meaning() {
    let base = CardSet::builder().with_action("shuffle", |_| {});
    let file = include_str!("fixtures/version-1.toml");
    let cards = base.build().unwrap().load(file).unwrap();

    assert_eq!(Vec::from_iter(cards.tribes()), ["folk", "wisp"]);
    assert_eq!(cards.cards(), [keys(), triggers()]);
    let aura = on(Trigger::Aura, Target::each(Neighbours), Buff::new(1, 0));
    assert_eq!(cards.attachments(), [Attachment::new("charm", [aura])]);
    let ping = on(Trigger::Start, Target::random(All), Damage::new(1));
    let hero = HeroPower::new("Hero", [ping]).with_alias("The Hero");
    assert_eq!(cards.hero_powers(), [hero]);
}
