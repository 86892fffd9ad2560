//! Real fights held against the rules.

mod brute_force;
#[path = "../common/follow.rs"]
mod follow;

use tavern_engine::check::{Attack, Check, Checker, Record, Summary};
use tavern_engine::notation::parse_matchups;
use tavern_engine::replay::Replay;
use tavern_engine::sim_core::BySide;
use tavern_engine::{CardSet, Event, Fighter, Matchup, Side, Verdict};

/// The 3/3 begins. If it hits the 1/1 it lives, and if it hits the 3/3 both die.
const FORK: &str = "* 3/3 Alleycat\n* 0/1 Imp\n* 0/1 Imp\nvs\n* 1/1 Rat\n* 3/3 Rat\n";

/// Each side summons from a pool of dozens, eight at a time.
const POOLS: &str = "* 9/1 golden Ghastcoiler\n* 9/1 golden Ghastcoiler\n* Baron Rivendare\n\
    vs\n* 9/1 golden Ghastcoiler, taunt\n* Sneed's Old Shredder\n";

fn check(text: &str) -> Check {
    let fight = parse_matchups(text, &CardSet::classic()).unwrap().remove(0);
    Checker::new().check(fight.matchup(), fight.record())
}

fn matchup(text: &str) -> Matchup {
    Matchup::parse(text, &CardSet::classic()).unwrap()
}

/// The attacks among a whole battle's events.
fn attacks_of(events: impl IntoIterator<Item = Event>) -> Vec<Attack> {
    let (mut boards, mut attacks) = (BySide::<Vec<Fighter>>::default(), Vec::new());
    for event in events {
        follow::follow(&mut boards, event);
        if let Event::Attacked {
            attacker, target, ..
        } = event
        {
            let place = |side: Side, id| boards[side].iter().position(|m| m.id() == id);
            let on = |side| {
                Some(Attack::new(
                    side,
                    place(side, attacker)?,
                    place(!side, target)?,
                ))
            };
            attacks.extend(Side::BOTH.into_iter().find_map(on));
        }
    }
    attacks
}

fn record_of(replay: &Replay) -> Record {
    let events = replay.frames().flat_map(|frame| frame.events().to_vec());
    let record = Record::new().with_attacks(attacks_of(events));
    record.with_result(replay.outcome().unwrap().score())
}

#[test]
fn each_kind_of_finding_is_worded_with_its_place() {
    let cases = [
        (
            "",
            Some(true),
            0,
            "Nothing to check: there is no Attacks or Actual line.",
        ),
        (
            "Attacks: 1>1 1<1\nActual: 2",
            Some(true),
            2,
            "Possible: a battle makes these 2 attacks and ends with 2.",
        ),
        (
            "Attacks: 1>2",
            Some(true),
            1,
            "Possible: a battle begins with this attack.",
        ),
        (
            "Actual: 2\nActual: 1",
            Some(true),
            0,
            "Possible: a battle can end with 2 and 1.",
        ),
        (
            "Actual: 2\nActual: 3",
            Some(false),
            0,
            "Impossible: no battle ends with 3.",
        ),
        (
            "Actual: 2000000",
            Some(false),
            0,
            "Impossible: no battle ends with 2000000.",
        ),
        (
            "Attacks: 1>7",
            Some(false),
            0,
            "Impossible at attack 1: the record has 1>7, and the rules allow only 1>1 or 1>2.",
        ),
        (
            "Attacks: 1>2 3<1",
            Some(false),
            1,
            "Impossible at attack 2: the record has 3<1, and the rules allow only 1<1 or 2<1.",
        ),
        (
            "Attacks: 1>1 1<1 1>1",
            Some(false),
            2,
            "Impossible at attack 3: the record has 1>1, and the rules allow only an end with 2.",
        ),
        (
            "Attacks: 1>1 1<1\nActual: 1",
            Some(false),
            2,
            "Impossible at the end: the record has an end with 1, and the rules allow only an end with 2.",
        ),
        (
            "Attacks: 1>1 2<1\nActual: 1",
            Some(false),
            2,
            "Impossible at the end: the record has an end with 1, and the rules allow only 1>1.",
        ),
    ];
    for (record, possible, followed, headline) in cases {
        let check = check(&format!("{FORK}{record}"));
        let found = (check.is_possible(), check.followed(), check.headline());
        assert_eq!(found, (possible, followed, headline.to_owned()), "{record}");
    }
}

#[test]
fn a_report_shows_the_boards_at_the_departure() {
    let report = check(&format!("{FORK}Attacks: 1>1 1>1")).to_string();
    let boards = "
  first   1  3/2 Alleycat
          2  0/1 Imp
          3  0/1 Imp
  second  1  3/3 Rat";
    assert!(report.ends_with(boards), "{report}");
}

/// The Scallywag dies on the taunt, and its pirate strikes before the other side's turn.
#[test]
fn an_immediate_attack_counts() {
    let boards = "* Scallywag\n* 0/9 Imp\nvs\n* 1/9 Rat, taunt\n";
    assert_eq!(
        check(&format!("{boards}Attacks: 1>1 1>1 1<1")).is_possible(),
        Some(true)
    );
    let skipped = check(&format!("{boards}Attacks: 1>1 1<1"));
    assert_eq!(
        (skipped.is_possible(), skipped.followed()),
        (Some(false), 1)
    );
}

#[test]
fn battles_with_random_summons_are_found_again() {
    let matchup = matchup("* 9/1 Ghastcoiler\n* Piloted Shredder\nvs\n* Sneed's Old Shredder");
    for battle in 0..5 {
        let record = record_of(&Replay::seeded(&matchup, 1, battle));
        let check = Checker::new().check(&matchup, &record);
        assert_eq!(
            check.replay().map(record_of),
            Some(record),
            "battle {battle}"
        );
    }
}

/// The nest summons six of eight cards, and the record says how many hits each then took. So
/// one start in 262,144 fits, which is far more than the budget can list.
#[test]
fn many_random_summons_are_put_right_one_at_a_time() {
    let chick =
        |n| format!("{{ name = 'Chick {n}', attack = 0, health = {n}, tier = 9, pool = true }},");
    let cards = CardSet::classic().load(&format!(
        "card = [{} {{ name = 'Nest', attack = 0, health = 1, abilities = [
            {{ on = 'start', summon = {{ random = {{ tier = 9 }} }}, count = 6 }}] }}]",
        String::from_iter((1..=8).map(chick)),
    ));
    let matchup = Matchup::parse("* Imp\nvs\n* Nest", &cards.unwrap()).unwrap();
    // The rightmost chick is hit until it dies, and then the next.
    let hit = |target| Attack::new(Side::First, 0, target);
    let mut attacks = Vec::new();
    for (left, health) in (1..=6).rev().zip([3, 8, 1, 5, 2, 7]) {
        attacks.extend(vec![hit(left); health]);
    }
    attacks.push(hit(0));
    let record = Record::new().with_attacks(attacks).with_result(1);
    let check = Checker::new()
        .with_max_states(50_000)
        .check(&matchup, &record);
    assert_eq!(check.replay().map(record_of), Some(record));
}

#[test]
fn a_departure_is_proven_without_trying_the_summons_that_follow_it() {
    let record = Record::new().with_attacks([Attack::new(Side::First, 0, 1)]);
    let check = Checker::new()
        .with_max_states(10)
        .check(&matchup(POOLS), &record);
    assert_eq!(check.is_possible(), Some(false));
}

#[test]
fn a_search_that_runs_out_or_hits_a_limit_decides_nothing() {
    let record = [Attack::new(Side::First, 0, 0); 40];
    let record = Record::new().with_attacks(record);
    let check = Checker::new()
        .with_max_states(1000)
        .check(&matchup(POOLS), &record);
    assert_eq!((check.is_possible(), check.departure()), (None, None));
    assert!(check.followed() >= 1);

    let endless = format!(
        "* 1/9000 Imp\nvs\n* 0/9000 Imp\nAttacks: {}",
        "1>1 ".repeat(2001)
    );
    let check = self::check(&endless);
    assert_eq!((check.is_possible(), check.followed()), (None, 2000));
}

/// The lone 3/3 always wins.
#[test]
fn a_summary_sets_real_results_against_expected_ones() {
    let text = "* 3/3 Imp\nvs\n* 1/1 Imp\nActual: 1\n====\nActual: -1\n====\nAttacks: 1<1\n\
        ====\nboard\n* 3/3 Imp\n* 1/1 Imp\nvs\n* 3/3 Imp\n* 1/1 Imp\nActual: 0\n====\nvs";
    let mut summary = Summary::new();
    for fight in parse_matchups(text, &CardSet::classic()).unwrap() {
        let check = Checker::new().check(fight.matchup(), fight.record());
        summary.add(&check, Some(&fight.matchup().odds()));
    }
    assert_eq!(
        (
            summary.possible(),
            summary.impossible(),
            summary.undecided()
        ),
        (3, 1, 0)
    );
    // The mirror is won and lost one time in eight each.
    for (verdict, expected, variance) in [
        (Verdict::Win, 2.125, 7.0 / 64.0),
        (Verdict::Tie, 0.75, 3.0 / 16.0),
        (Verdict::Loss, 0.125, 7.0 / 64.0),
    ] {
        assert_eq!(summary.real(verdict), 1);
        assert!((summary.expected(verdict) - expected).abs() < 1e-12);
        assert!((summary.deviation(verdict).powi(2) - variance).abs() < 1e-12);
    }
}
