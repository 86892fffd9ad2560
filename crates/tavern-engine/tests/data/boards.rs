//! Boards and matchups.

use proptest::prelude::*;
use tavern_engine::data::{BoardData, MatchupData, from_json};
use tavern_engine::notation::{Scenario, parse_matchups};
use tavern_engine::{Board, CardSet, Matchup, ParseError, Side};

use crate::generated::{CARDS, matchup};
use crate::{seeded_cases, through_json};

fn read(text: &str) -> Result<Scenario, ParseError> {
    let data: MatchupData = from_json(text)?;
    data.to_scenario(&CARDS).map_err(|error| error.locate(text))
}

#[test]
fn a_stored_matchup_of_version_1_means_what_its_notation_does() {
    let notation = "Info: one of everything
        * Ant, level 3, taunt, no flying
        * golden Ant, damaged 1, charge = 7, rust = 2
        * 9/8, aimed, Gem (1/5), golden Hex x2
        level 4\nhealth 20\ndamage cap 15\nolder
        passive Lucky Egg, n2 = 9\nremembers Mint
        hand 4/2 Ant\ncounter coins = 2\nlobby mech
        teammate\n* Pupa
        vs\nAttacks: 3<1\nActual: -3";
    let expected = parse_matchups(notation, &CARDS).unwrap().remove(0);
    assert_eq!(read(include_str!("matchup-v1.json")).unwrap(), expected);
    let again: MatchupData = through_json(&MatchupData::from(&expected));
    assert_eq!(again.to_scenario(&CARDS).unwrap(), expected);
}

#[test]
fn a_fault_has_its_line_and_key() {
    let faults = [
        (
            r#"{"minions": [{"card": "Ant"}, {"card": "Annt"}]}"#,
            "second.minions[1].card: unknown minion \"Annt\"",
        ),
        (
            r#"{"minions": [{"card": "Ant", "atack": 2}]}"#,
            "second.minions[0].atack: unknown field",
        ),
        (
            r#"{"minions": [{"card": "Ant", "attack": "2"}]}"#,
            "second.minions[0].attack: invalid type",
        ),
        (
            r#"{"minions": [{"card": "Ant", "health": 0}]}"#,
            "second.minions[0]: expected health of at least 1",
        ),
        (
            r#"{"minions": [{"attack": 2}]}"#,
            "second.minions[0]: expected `health`",
        ),
        (
            r#"{"hand": [{"card": "Mint", "level": 3}]}"#,
            "second.hand[0].level: expected a level from 1 to 2",
        ),
        (
            r#"{"teammate": {"counters": {"coin": 1}}}"#,
            "second.teammate.counters.coin: unknown counter",
        ),
        (
            r#"{"passives": [{"name": "EGG_01", "numbers": {"n3": 1}}]}"#,
            "second.passives[0].numbers.n3: unknown number",
        ),
        (
            r#"{"health": 0}"#,
            "second: expected hero health of at least 1",
        ),
        (r#"{"level": 3,}"#, "second: trailing comma"),
    ];
    for (board, start) in faults {
        let error = read(&format!(
            "\u{feff}{{\r\n\"first\": {{}},\r\n\"second\": {board}\r\n}}"
        ))
        .unwrap_err();
        assert!(error.message().starts_with(start), "{error}");
        assert_eq!(error.line(), 3, "{error}");
    }
}

#[test]
fn a_later_version_is_refused_as_such_wherever_its_key_is() {
    let error = read(r#"{"boards": [], "version": 2}"#).unwrap_err();
    let message = "version: expected format version 1, found 2, which a later release wrote";
    assert_eq!(error.message(), message);
}

#[test]
fn a_board_of_another_set_is_not_named() {
    let board = Board::new([CardSet::classic().minion("Imp").unwrap()]);
    assert_eq!(
        BoardData::new(&board, &CARDS).unwrap_err().position(),
        Some(0)
    );
}

#[test]
fn a_board_from_the_screen_loses_its_auras_and_shows_them_again_in_battle() {
    // The Mint adds 2 to 1 coin. The Banker gives its friends an attack a coin, and 1 health.
    let on_screen = |name, attack, health| CARDS.minion(name).unwrap().with_stats(attack, health);
    let row = [
        on_screen("Banker", 0, 5),
        on_screen("Mint", 3, 2),
        on_screen("Ant", 8, 8),
    ];
    let team = CARDS.with_counter(Board::new(row), "coins", 3).unwrap();
    let board = team.clone().with_teammate(team);
    let matchup = Matchup::from_screen(&CARDS, &board, &Board::default()).unwrap();

    let own = "counter coins = 1\n* Banker\n* Mint\n* Ant, +4/+5";
    assert_eq!(
        Ok(&matchup),
        Matchup::parse(&format!("{own}\nteammate\n{own}\nvs"), &CARDS).as_ref()
    );
    let shown = Vec::from_iter(
        matchup
            .battle()
            .minions(Side::First)
            .map(|it| (it.attack(), it.health())),
    );
    assert_eq!(shown, [(0, 5), (3, 2), (8, 8)]);

    let mut json =
        serde_json::to_value(Matchup::new(&CARDS, &board, &Board::default()).unwrap()).unwrap();
    json["from_screen"] = true.into();
    assert_eq!(read(&json.to_string()).unwrap().matchup(), &matchup);
    json["first"]["minions"][2]["attack"].take();
    let error = read(&json.to_string()).unwrap_err();
    assert!(
        error
            .message()
            .starts_with("first.minions[2]: expected `attack`"),
        "{error}"
    );
}

#[test]
fn the_enemys_auras_are_on_the_screen_too() {
    // Deathwing gives every minion +2 attack.
    let cards = CardSet::classic();
    let ours = Board::new([cards.blank_minion(5, 5)]);
    let theirs = Board::default().with_hero_power(cards.hero_power_id("Deathwing").unwrap());
    let matchup = Matchup::from_screen(&cards, &ours, &theirs).unwrap();
    assert_eq!(
        matchup.board(Side::First).minions(),
        [cards.blank_minion(3, 5)]
    );
}

proptest! {
    #![proptest_config(seeded_cases(300))]

    #[test]
    fn a_matchup_and_a_board_come_back(matchup in matchup()) {
        let read = through_json::<MatchupData>(&matchup).to_scenario(&CARDS).unwrap();
        prop_assert!(read.matchup() == &matchup, "{}", matchup);
        let board = matchup.board(Side::Second);
        let read: BoardData = through_json(&BoardData::new(board, &CARDS).unwrap());
        prop_assert!(read.to_board(&CARDS).as_ref() == Ok(board), "{}", matchup);
    }
}
