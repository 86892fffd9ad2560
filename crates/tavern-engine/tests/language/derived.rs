//! Small battles whose results are worked out from the manual.
//!
//! A blank line parts the cases in `cases/`. A case is some TOML, which goes on from the entry of
//! the 0/5 card `X`, and then pairs of lines: `> BOARDS` and `= RESULT`. `>2` stops after two
//! steps, and bars part the results where chance allows several.

use tavern_engine::Verdict;

use crate::support::{after, matchup, props};

const HEAD: &str = "
    keywords = ['frozen']
    counters = ['souls']
    minion-counters = ['rage']
    signals = ['ping']
    [[card]]
    name = 'X'
    attack = 0
    health = 5
";

fn check(cases: &str) {
    let (props, mut failures) = (props(), Vec::new());
    for case in cases.split("\n\n") {
        let (file, battles) = case.split_once("\n>").unwrap();
        let cards = match props.load(&format!("{HEAD}{file}")) {
            Ok(cards) => cards,
            Err(error) => {
                failures.push(format!("{file}\n  {error}"));
                continue;
            }
        };
        for battle in battles.trim_end().split("\n>") {
            let (setup, expected) = battle.split_once("\n= ").unwrap();
            let (steps, boards) = setup.split_once(' ').unwrap();
            let steps = if steps.is_empty() {
                u32::MAX
            } else {
                steps.parse().unwrap()
            };
            let mut expected = Vec::from_iter(expected.split(" | "));
            expected.sort_unstable();
            let found = after(steps, &cards, boards);
            if found != expected {
                failures.push(format!("{file}\n>{battle}\nfound {}", found.join(" | ")));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn steps_guards_and_counters() {
    check(include_str!("cases/steps.txt"));
}

#[test]
fn actions_and_summons() {
    check(include_str!("cases/actions.txt"));
}

#[test]
fn amounts_filters_picks_and_triggers() {
    check(include_str!("cases/reading.txt"));
}

#[test]
fn keywords_auras_passives_levels_and_rules() {
    check(include_str!("cases/rules.txt"));
}

#[test]
fn a_chance_has_exact_odds() {
    let file = "abilities = { on = 'start', chance = 30, target = 'enemy', destroy = true }";
    let cards = props().load(&format!("{HEAD}{file}")).unwrap();
    let odds = matchup(&cards, "X vs Post").odds();
    assert_eq!(odds.method(), tavern_engine::Method::Exact);
    assert!((odds.win().value() - 0.3).abs() < 1e-12);
    assert!((odds.tie().value() - 0.7).abs() < 1e-12);
}

/// The Imp never attacks, so its 19 hexes do nothing, and the twentieth hit kills it.
#[test]
fn equal_attachments_stack_past_the_room_for_different_ones() {
    let file = "
        card = { name = 'Hexer', attack = 1, health = 20, abilities = { on = 'after-attack', target = 'opponent', attach = 'hex' } }
        attachment = { name = 'hex', abilities = { on = 'attack', buff = [0, -1] } }";
    let odds = matchup(&props().load(file).unwrap(), "Hexer vs 0/20 Imp").odds();
    assert_eq!(
        odds.estimate(|end| end.verdict() == Verdict::Win).value(),
        1.0
    );
}
