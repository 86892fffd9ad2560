//! Actions written in Rust and called from a card file.

use tavern_engine::cards::ActionContext;
use tavern_engine::sim_core::{RandomSource, Solver, conformance};
use tavern_engine::{CardSet, Fighter, Keywords, Side, Verdict};

use crate::support::{after, ends, matchup, props, with_ability};

fn calling(keys: &str, run: impl Fn(&mut ActionContext<'_>) + Send + Sync + 'static) -> CardSet {
    let cards = props().to_builder().with_action("My Action", run);
    let file = with_ability(&format!(r#"{keys}, action = "my-action""#));
    cards.build().unwrap().load(&file).unwrap()
}

fn enemies(context: &ActionContext<'_>) -> Vec<Fighter> {
    context.minions(!context.side()).collect()
}

#[test]
fn an_action_gets_the_targets_that_its_ability_selects() {
    let keys = r#"on = "start", target = "enemies", only = "beast""#;
    let cards = calling(keys, |context| {
        for minion in context.targets() {
            let gap = minion.health() - minion.attack();
            context.buff(minion.id(), gap, -gap);
        }
    });
    let result = after(1, &cards, "X vs Post; 1/3 Pup; Pup");
    assert_eq!(result, ["X 0/5 vs Post 0/9; Pup 3/1"]);
}

#[test]
fn an_action_knows_its_owner_the_subject_and_the_opponent() {
    let cards = calling(r#"on = "attack", of = "friend""#, |context| {
        let roles = [context.owner(), context.subject(), context.opponent()];
        for (health, minion) in (10..).step_by(10).zip(roles) {
            context.buff(minion.unwrap().id(), 0, health);
        }
    });
    let result = after(1, &cards, "Post vs X; 1/1 Twig");
    assert_eq!(result, ["Post 0/38 vs X 0/15; Twig 1/21"]);
}

#[test]
fn a_heros_action_has_a_side_and_no_minions_in_any_role() {
    let cards = calling(r#"on = "start""#, |context| {
        let roles = [context.owner(), context.subject(), context.opponent()];
        assert_eq!((roles, context.side()), ([None; 3], Side::Second));
        assert_eq!(context.targets().count(), 0);
        context.damage(enemies(context)[0].id(), 4);
        context.summon(context.cards().minion("Pup").unwrap().card());
    });
    let hero = r#"hero-power = { name = "H", abilities = { on = "start", action = "my action" } }"#;
    let result = ends(&cards.load(hero).unwrap(), "Post vs hp H; Twig");
    assert_eq!(result, ["Post 0/5 vs Twig 0/1; Pup 0/3"]);
}

#[test]
fn queued_effects_run_in_order_each_with_what_it_sets_off() {
    let cards = calling(r#"on = "start""#, |context| {
        let [shielded, boss, doomed] = enemies(context).try_into().unwrap();
        context.change_keywords(shielded.id(), Keywords::TAUNT, Keywords::DIVINE_SHIELD);
        context.damage(shielded.id(), 2);
        context.damage(boss.id(), 1);
        context.destroy(doomed.id());
        assert!(context.is_alive(doomed.id()), "nothing has run yet");
    });
    let result = after(1, &cards, "X vs Post, divine shield; Imp Gang Boss; Post");
    assert_eq!(
        result,
        ["X 0/5 vs Post 0/7 taunt; Imp Gang Boss 2/3; Imp 1/1"]
    );
}

#[test]
fn an_action_can_tell_a_minion_to_attack() {
    let cards = calling(r#"on = "start", target = "rightmost-friend""#, |context| {
        context.attack_now(context.targets().next().unwrap().id());
    });
    let result = after(2, &cards, "3/5 X; 1/1 Twig vs Post");
    assert_eq!(result, ["X 3/5; Twig 1/1 vs Post 0/8"]);
}

#[test]
fn a_dead_owner_can_be_read_and_summons_in_its_place_but_cannot_be_changed() {
    let cards = calling(r#"on = "death""#, |context| {
        let owner = context.owner().unwrap();
        assert!(!context.is_alive(owner.id()));
        context.buff(owner.id(), 0, 50);
        context.damage(enemies(context)[0].id(), owner.attack());
        context.summon(context.cards().golden_minion("Twig").unwrap().card());
    });
    let result = ends(&cards, "Post; 4/1 X; Post vs hp Nefarian; Post");
    assert_eq!(result, ["Post 0/8; golden Twig 0/2; Post 0/8 vs Post 0/5"]);
}

#[test]
fn the_dying_are_on_the_board_but_not_alive() {
    let keys = r#"on = "start", target = "enemies", damage = 1 }, { on = "start""#;
    let cards = calling(keys, |context| {
        for minion in enemies(context) {
            if !context.is_alive(minion.id()) {
                context.buff(minion.id(), 0, 3);
            }
        }
    });
    assert_eq!(
        ends(&cards, "X vs Twig; Post"),
        ["X 0/5 vs Twig 0/3; Post 0/8"]
    );
}

#[test]
fn an_actions_draws_are_solved_exactly() {
    // It destroys the only enemy with odds of 3/4 × 1/3, and otherwise nobody can attack.
    let cards = calling(r#"on = "start""#, |context| {
        if context.choose_weighted(&[1, 3]) == 1 && context.choose(3) == 0 {
            context.destroy(enemies(context)[0].id());
        }
    });
    let matchup = matchup(&cards, "X vs Post");
    let solution = Solver::new().solve(&matchup);
    let win = solution.estimate(|outcome| outcome.verdict() == Verdict::Win);
    assert!((win.value() - 0.25).abs() < 1e-12, "{win}");
    assert_eq!(conformance::check_exact(&matchup), Ok(()));
}

#[test]
fn an_action_that_asks_the_impossible_ends_the_battle_as_unfinished() {
    let foreign = CardSet::classic().minion("Imp").unwrap().card();
    let cards = calling(r#"on = "start""#, move |context| context.summon(foreign));
    assert_eq!(ends(&cards, "X vs Post"), ["unfinished"]);
    let cards = calling(r#"on = "start""#, |context| {
        let owner = context.owner().unwrap().id();
        (0..1000).for_each(|_| context.buff(owner, 0, 1));
    });
    assert_eq!(ends(&cards, "X vs Post"), ["unfinished"]);
}
