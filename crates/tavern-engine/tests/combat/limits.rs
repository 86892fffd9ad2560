//! Huge stats, endless battles, and boards that cannot fight.

use tavern_engine::sim_core::{Seeded, Step};
use tavern_engine::{Board, CardSet, Event, Matchup, Rules, Side};

use crate::exact::engine_odds;
use crate::generate::{Dice, seeds, setup};
use crate::setup::Setup;

#[test]
fn attack_stops_at_the_top_of_its_range() {
    let setup = Setup::parse("2000000000/9 Glyph Guardian; 0/1", "1/2147483647");
    let mut battle = setup.matchup(&CardSet::classic()).battle();
    let outcome = battle.finish(&mut Seeded::new(0, 0), &mut ());
    assert_eq!(outcome.unwrap().score(), 3);
    let guardian = battle.minions(Side::First).next().unwrap();
    assert_eq!((guardian.attack(), guardian.health()), (i32::MAX, 8));
}

/// Tests run with overflow checks, so an overflow is a panic.
#[test]
fn two_billion_overflows_in_no_ability() {
    let rules = Rules::BATTLEGROUNDS.with_step_limit(60);
    let cards = CardSet::classic().to_builder().with_rules(rules);
    let cards = cards.build().unwrap();
    for seed in seeds(3_000) {
        let (mut setup, mut dice) = (setup(seed, 1..=7), Dice::new(!seed));
        for piece in setup.0.iter_mut().flat_map(|team| &mut team.pieces) {
            let mut stat = |usual| dice.among(&[usual, 2_000_000_000, i32::MAX - 1, i32::MAX]);
            (piece.attack, piece.health) = (stat(piece.attack), stat(piece.health));
        }
        let mut watch = |event: Event| {
            if let Some(minion) = event.changed_minion() {
                let sound = minion.attack() >= 0 && minion.health() <= minion.max_health();
                assert!(sound && minion.max_health() > 0, "{setup}: {minion:?}");
            }
        };
        let _ = (setup.matchup(&cards).battle()).finish(&mut Seeded::new(seed, 0), &mut watch);
    }
}

#[test]
fn a_battle_is_unfinished_one_step_past_the_limit() {
    let fight = |health: u32| {
        let twin = format!("1/{health}");
        let matchup = Setup::parse(&twin, &twin).matchup(&CardSet::classic());
        let outcome = matchup.battle().finish(&mut Seeded::new(0, 0), &mut ());
        let solved = engine_odds(&matchup, 100_000).unwrap();
        assert_eq!(solved.is_empty(), outcome.is_none());
        outcome.map(|outcome| outcome.score())
    };
    // Each attack is a step, and takes 1 from both.
    assert_eq!(fight(2_000), Some(0));
    assert_eq!(fight(2_001), None);
    assert_eq!(fight(2_000_000_000), None);
}

#[test]
fn minions_that_return_for_ever_are_unfinished() {
    let file = "[[card]]\nname = \"Phoenix\"\nattack = 1\nhealth = 1\n\
                abilities = [{ on = \"death\", summon = \"Phoenix\" }]";
    let cards = CardSet::classic().load(file).unwrap();
    let board = Board::new(cards.minion("Phoenix"));
    let matchup = Matchup::new(&cards, &board, &board).unwrap();
    let mut events = Vec::new();
    assert_eq!(
        matchup.battle().finish(&mut Seeded::new(0, 0), &mut events),
        None
    );
    assert!(matches!(
        events.last(),
        Some(Event::Ended { outcome: None, .. })
    ));
}

#[test]
fn abilities_that_answer_each_other_for_ever_are_unfinished_within_one_step() {
    let file = "[[card]]\nname = \"Thorn\"\nattack = 1\nhealth = 1000000000\n\
                abilities = [{ on = \"damaged\", target = \"random-enemy\", damage = 1 }]";
    let cards = CardSet::classic().load(file).unwrap();
    let board = Board::new(cards.minion("Thorn"));
    let mut battle = Matchup::new(&cards, &board, &board).unwrap().battle();
    assert_eq!(
        battle.step(&mut Seeded::new(0, 0), &mut ()),
        Step::Unfinished
    );
}

#[test]
fn a_board_that_cannot_fight_gets_an_error_with_its_place() {
    let cards = CardSet::classic();
    let other = cards.to_builder().build().unwrap();
    let (cat, stray) = (
        cards.minion("Alleycat").unwrap(),
        other.minion("Alleycat").unwrap(),
    );
    let good = Board::new([cat; 7]).with_level(1_000).with_health(1);
    let faults = [
        (
            Board::new([cat; 9]),
            Some(7),
            ", minion 8: expected at most 7 minions, found 9",
        ),
        (
            Board::new([cat, stray]),
            Some(1),
            ", minion 2: expected a card of this card set, found one of another",
        ),
        (
            Board::new([cat.with_stats(-1, 1)]),
            Some(0),
            ", minion 1: expected attack of at least 0, found -1",
        ),
        (
            Board::new([cat, cat, cat.with_stats(1, 0)]),
            Some(2),
            ", minion 3: expected health of at least 1, found 0",
        ),
        (
            Board::default().with_hero_power(other.hero_power_id("Patches").unwrap()),
            None,
            ": expected a hero power of this card set, found one of another",
        ),
        (
            Board::default().with_level(1_001),
            None,
            ": expected a level of at most 1000, found 1001",
        ),
        (
            Board::default().with_health(0),
            None,
            ": expected hero health of at least 1, found 0",
        ),
    ];
    assert!(Matchup::new(&cards, &good, &Board::default()).is_ok());
    for (bad, position, message) in &faults {
        for (side, name, [first, second]) in [
            (Side::First, "first board", [bad, &good]),
            (Side::Second, "second board", [&good, bad]),
        ] {
            let error = Matchup::new(&cards, first, second).unwrap_err();
            assert_eq!((error.side(), error.position()), (side, *position));
            assert_eq!(error.to_string(), format!("{name}{message}"));
        }
    }
}
