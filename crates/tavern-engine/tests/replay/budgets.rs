//! Battles that are too busy to show whole.

use tavern_engine::replay::{FindError, Finder, Replay};
use tavern_engine::{CardSet, Matchup, Rules, Verdict};

use crate::{LATE, matchup};

/// Each attack buffs all 14 minions 700 times, and nobody dies.
fn busy(steps: u32) -> Matchup {
    let card = r#"[[card]]
        name = "Bard"
        attack = 1
        health = 9000
        abilities = [{ on = "attack", of = "ally", target = "all", buff = [0, 1], times = 100 }]"#;
    let cards = CardSet::built_in(Rules::BATTLEGROUNDS.with_step_limit(steps));
    let row = "* Bard\n".repeat(7);
    Matchup::parse(&format!("{row}vs\n{row}"), &cards.load(card).unwrap()).unwrap()
}

/// A step has about 10,500 events, so the tenth passes 100,000.
#[test]
fn a_busy_battle_is_cut_short_and_says_so() {
    let replay = Replay::seeded(&busy(12), 0, 0);
    let text = replay.to_string();
    assert!(replay.is_cut_short() && text.contains("Step 10\n") && !text.contains("Step 11\n"));
    let end = Vec::from_iter(text.lines().rev().take(3));
    assert!(
        end[2].contains("cut short") && end[0].contains("unfinished"),
        "{end:?}"
    );
    assert_eq!(replay.frames().count(), 12);
    assert!(!replay.with_max_events(200_000).is_cut_short());
}

#[test]
fn a_page_that_is_cut_short_says_so_and_keeps_the_odds_open() {
    let replay = Replay::seeded(&matchup(LATE), 0, 0).with_max_events(1);
    let page = replay.to_html("");
    let last = page.split_once("Step 1 of 1").unwrap().1;
    assert!(last.contains("cut short") && last.contains("as of step 0"));
}

#[test]
fn a_search_among_busy_battles_runs_out_of_work() {
    let finder = Finder::new().with_battles(1).with_max_states(2000);
    let found = finder.find(&busy(2000), Verdict::Win);
    assert_eq!(found, Err(FindError::NotFound(Verdict::Win)));
}
