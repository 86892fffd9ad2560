//! `Attacks`, `older`, `aimed` and `weight`.

use tavern_engine::check::{Attack, Record};
use tavern_engine::notation::{Scenario, parse_boards, parse_matchups};
use tavern_engine::{CardSet, Side};

use crate::parse;

fn scenarios(text: &str) -> Vec<Scenario> {
    parse_matchups(text, &CardSet::classic()).unwrap()
}

fn record(lines: &str) -> Record {
    scenarios(&format!("* Imp\nvs\n{lines}"))[0]
        .record()
        .clone()
}

#[test]
fn the_arrow_points_at_the_target_however_it_is_typed() {
    let attacks = [
        Attack::new(Side::First, 0, 2),
        Attack::new(Side::Second, 6, 1),
    ];
    for lines in [
        "Attacks: 1>3 2<7",
        "attacks 1 > 3, 2 < 7.",
        "ATTACKS:1->3;2<-7 # from the log",
        "Attacks: 1→3\u{a0}2←7,",
        "Attacks: 1>3\r\nAttacks: 2<7",
    ] {
        assert_eq!(record(lines).attacks(), Some(&attacks[..]), "{lines}");
    }
}

#[test]
fn a_record_belongs_to_one_matchup() {
    let all = scenarios("* Imp\nvs\nAttacks: 1>1\nActual: 0\n====\nActual: 1\n====\nAttacks:");
    let printed = Vec::from_iter(all.iter().map(|it| it.record().to_string()));
    assert_eq!(
        printed,
        ["Attacks: 1>1\nActual: 0\n", "Actual: 1\n", "Attacks:\n"]
    );
}

#[test]
fn a_record_of_any_length_reads_back() {
    let attacks = (0..3000).map(|n| Attack::new(Side::BOTH[n % 2], n % 7, n % 5));
    let long = Record::new().with_attacks(attacks).with_result(-3);
    assert_eq!(record(&long.to_string()), long);
}

#[test]
fn older_and_aimed_read_and_write() {
    let text = "board\nhp The Lich King\n* 1/1 Imp, aimed\n* 1/1 Rat\nvs\nolder\n* 1/1 Imp\n";
    let matchup = parse(text);
    let minions = matchup.board(Side::First).minions();
    assert_eq!(
        [minions[0].is_aimed(), minions[1].is_aimed()],
        [true, false]
    );
    assert_eq!(
        Side::BOTH.map(|side| matchup.board(side).is_older()),
        [false, true]
    );
    assert_eq!(matchup.to_string(), text);
}

#[test]
fn a_new_older_or_aim_replaces_a_carried_one() {
    let text =
        "hp Putricide\n* Imp, aimed\n* Rat\nvs\nolder\n====\nolder\ngive 2 aimed\n====\nboard";
    let all = scenarios(text);
    assert_eq!(
        all[1].matchup().to_string(),
        "board\nolder\nhp Putricide\n* 1/1 Imp\n* 1/1 Rat, aimed\nvs\n"
    );
    assert_eq!(all[2].matchup().to_string(), "board\nvs\n");
    assert!(all.iter().all(|it| it.warnings().is_empty()));
}

/// Unaimed, the power makes the cat reborn too, and that extra life wins the battle.
#[test]
fn a_power_aimed_at_a_minion_that_is_reborn_already_adds_nothing() {
    let boards = |aim| {
        format!("hp Lich King\n* 3/1 Fiendish Servant, reborn{aim}\n* Alleycat\nvs\n* 5/8 Alleycat")
    };
    assert!(parse(&boards(", aimed")).odds().tie().is_certain());
    assert!(parse(&boards("")).odds().win().is_certain());
}

#[test]
fn a_single_board_may_have_a_weight() {
    let text = "weight 3\n* Imp\n====\n* Rat\n====\n* Rat\nWeight: 0.25,\n====\nweight 0\n* Imp";
    let boards = parse_boards(text, &CardSet::classic()).unwrap();
    assert_eq!(
        Vec::from_iter(boards.iter().map(|it| it.weight())),
        [3.0, 1.0, 0.25, 0.0]
    );
}
