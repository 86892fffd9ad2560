//! All that a board can hold beyond the classic set's minions and hero power.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tavern_engine::notation::{parse_boards, parse_matchups, write_board};
use tavern_engine::{Board, CardSet, Keywords, Matchup, Minion, Side};

use crate::generated::{CARDS, matchup};

fn first(lines: &str) -> Board {
    let matchup = Matchup::parse(&format!("{lines}\nvs"), &CARDS);
    matchup.unwrap().board(Side::First).clone()
}

fn minion(line: &str) -> Minion {
    first(&format!("* {line}")).minions()[0]
}

fn ant() -> Minion {
    CARDS.minion("Ant").unwrap()
}

#[test]
fn a_minion_may_be_only_stats() {
    let blank = CARDS.blank_minion(9, 8);
    assert_eq!(minion("9/8"), blank);
    assert_eq!(minion("_, +8/+7"), blank);
    for line in ["9/8, venomous", "9/8 venomous", "9 / 8 Venomous."] {
        assert_eq!(minion(line), blank.with_keywords(Keywords::VENOMOUS));
    }
    assert_eq!(minion("blank"), CARDS.minion("Blank").unwrap());
    assert_eq!(crate::stats(&crate::first("* blank, +2/+0")), [(3, 1)]);
}

#[test]
fn a_minion_has_a_level_numbers_and_attachments_that_stack() {
    assert_eq!(
        minion("Ant, level 3"),
        CARDS.minion_at_level("Ant", 3).unwrap()
    );
    let numbered = CARDS.with_number(ant(), "n1", 3).unwrap();
    let numbered = CARDS.with_number(numbered, "rust", -1).unwrap();
    assert_eq!(minion("Ant, n1 = 3, Rust=−1"), numbered);
    let gem = |numbers| CARDS.attach_with(ant(), "Gem", numbers).unwrap();
    assert_eq!(minion("Ant, Gem (5/-2)"), gem([5, -2]));
    assert_eq!(minion("Ant, gem (5, 2)"), gem([5, 2]));
    assert_eq!(minion("Ant, Gem (5), GEM_01 x2"), gem([7, 3]));
    let hexed = (0..12).fold(ant(), |minion, _| CARDS.attach(minion, "Hex").unwrap());
    assert_eq!(minion("Ant, Hex x12"), hexed);
}

#[test]
fn written_health_is_what_the_damage_has_left() {
    assert_eq!(
        minion("1/5 Ant, damaged 3"),
        ant().with_stats(1, 5).with_damage(3)
    );
    assert_eq!(
        minion("Ant, damaged 1"),
        ant().with_stats(1, 1).with_damage(1)
    );
    let given = first("* 1/5 Ant\ngive 1 damaged 3").minions()[0];
    assert_eq!(given, ant().with_stats(1, 2).with_damage(3));
}

#[test]
fn a_name_that_is_both_an_attachment_and_a_keyword_keeps_its_first_meaning() {
    let attached = |name| CARDS.attach(ant(), name).unwrap();
    assert_eq!(minion("Ant, stealth"), attached("Stealth"));
    assert_eq!(
        minion("Ant, keyword stealth"),
        ant().with_keywords(Keywords::STEALTH)
    );
    assert_eq!(minion("Ant, reborn"), ant().with_keywords(Keywords::REBORN));
    assert_eq!(minion("Ant, attach reborn"), attached("Reborn"));
    assert_eq!(minion("Ant, no flying").keywords(), Keywords::NONE);
}

#[test]
fn a_hero_has_passives_a_hand_counters_a_lobby_a_cap_and_a_teammate() {
    let read = first(
        "passive Lucky Egg, n2 = 9
         remembers 5/5 Ant
         hp Spark, the First, power = 3
         Damage cap: 15
         counter coins = 2, gem attack = -1
         lobby beasts, Sea Folk
         * Banker
         * 4/4 Ant
         hand 4/4 Ant
         teammate
         level 2
         * 4/4 Ant
         give 1 +1/+0",
    );
    let numbered = |name, number, value| {
        (CARDS.with_passive_number(CARDS.passive(name).unwrap(), number, value)).unwrap()
    };
    // The Banker gives +2/+1 to the Ant beside it, and to no other.
    let board = Board::new([CARDS.minion("Banker").unwrap(), ant().with_stats(2, 3)])
        .with_passive(numbered("Spark, the First", "power", 3))
        .with_passive(numbered("Lucky Egg", "n2", 9).with_remembered([ant().with_stats(5, 5)]))
        .with_damage_cap(15)
        .with_hand([ant().with_stats(4, 4)])
        .with_teammate(Board::new([ant().with_stats(5, 4)]).with_level(2));
    let board = CARDS.with_counter(board, "coins", 2).unwrap();
    let board = CARDS.with_counter(board, "gem attack", -1).unwrap();
    assert_eq!(
        read,
        CARDS.with_lobby(board, ["beast", "sea folk"]).unwrap()
    );
}

#[test]
fn these_carry_over_until_their_board_is_begun_again() {
    let lines = "passive Lucky Egg\ncounter coins = 1\nlobby none\nhand Ant\nteammate\n* Ant";
    let text = format!("{lines}\nvs\n====\nhand Mint\n====\nboard");
    let read = parse_matchups(&text, &CARDS).unwrap();
    let board = |at: usize| read[at].matchup().board(Side::First);
    assert_eq!(
        board(1),
        &first(&lines.replace("teammate", "hand Mint\nteammate"))
    );
    assert_eq!(board(2), &Board::default());
}

#[test]
fn a_second_teammate_gets_a_warning() {
    let read = parse_matchups("teammate\n* Ant\nteammate\n* Mint\nvs", &CARDS).unwrap();
    let warnings = Vec::from_iter(
        read[0]
            .warnings()
            .iter()
            .map(|it| (it.line(), it.message())),
    );
    assert_eq!(
        warnings,
        [(3, "this drops the teammate above it, unfought")]
    );
}

#[test]
fn a_fault_in_these_lines_is_refused_at_its_place() {
    let many = |line: &str, count| format!("{line}\n").repeat(count);
    let (hand, passives) = (many("hand Ant", 11), many("passive Lucky Egg", 17));
    let memory = format!("hp Lucky Egg\n{}", many("remembers Ant", 9));
    let faults = [
        ("* 9/9 Hex", "Hex", "unknown minion"),
        ("* Mint, level 3", "level 3", "expected a level from 1 to 2"),
        ("* Ant, chrage = 1", "chrage", "did you mean \"charge\""),
        ("* Ant, charge = lots", "lots", "expected a number"),
        ("* Ant, charge 3", "charge 3", "\"name = 2\""),
        ("* Ant, Hex (3)", "Hex (3)", "carries no numbers"),
        ("* Ant, Gem (1/2/3)", "Gem (1/2/3)", "as in \"(1/1)\""),
        ("* Ant, Hex x0", "Hex x0", "up to 508"),
        ("* Ant, Hex x508", "Hex x508", "at most 8 attachments"),
        (
            "* Ant, damaged 2",
            "damaged 2",
            "expected health of at least 1",
        ),
        ("passive Lucky Eg", "Lucky Eg", "did you mean \"Lucky Egg\""),
        (
            "passive Lucky Egg n1 = 2",
            "Lucky Egg n1 = 2",
            "a comma goes between",
        ),
        ("hp Lucky Egg, n3 = 2", "n3", "unknown number"),
        ("remembers Ant", "remembers Ant", "expected a passive"),
        ("counter coins 3", "coins 3", "\"name = 2\""),
        ("counter coin = 3", "coin", "did you mean \"coins\""),
        ("lobby beast, mek", "mek", "unknown tribe"),
        ("damage cap 0", "0", "expected a damage cap from 1"),
        (&hand, "hand Ant", "at most 10 cards in the hand"),
        (&passives, "passive Lucky Egg", "at most 16 passives"),
        (&memory, "remembers Ant", "at most 8 remembered"),
    ];
    for (text, place, message) in faults {
        let error = parse_boards(text, &CARDS).unwrap_err();
        assert!(error.to_string().contains(message), "{text}: {error}");
        assert_eq!(
            (&text[error.span()], error.line()),
            (place, text.lines().count())
        );
    }
}

#[test]
fn the_other_simulators_pre_nerf_mama_bear_reads_and_gives_five() {
    // The Rat Pack trades with the 2/2, and its two Rats arrive as 6/6s.
    let text = "* Rat Pack\n* 0/5 Pre-nerf Mama Bear\nvs\n* 2/2";
    let cards = CardSet::classic();
    let matchup = Matchup::parse(text, &cards).unwrap();
    let transcript = tavern_engine::replay::Replay::seeded(&matchup, 0, 0).to_string();
    assert_eq!(transcript.matches("becomes 6/6").count(), 2, "{transcript}");
    assert_eq!(Matchup::parse(&matchup.to_string(), &cards), Ok(matchup));
    assert!(
        cards
            .cards()
            .iter()
            .all(|card| !card.name().contains("nerf"))
    );
}

proptest! {
    #![proptest_config(Config {
        cases: 300,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    })]

    #[test]
    fn printed_matchups_read_back_one_after_another(one in matchup(), other in matchup()) {
        let text = format!("{one}====\n{other}");
        let read = parse_matchups(&text, &CARDS).map_err(|error| TestCaseError::fail(format!("{error}\n{text}")))?;
        prop_assert!(read.iter().map(|it| it.matchup()).eq([&one, &other]), "{}", text);
    }

    #[test]
    fn a_written_board_reads_back(matchup in matchup()) {
        let board = matchup.board(Side::First);
        let text = write_board(board, &CARDS);
        let read = parse_boards(&text, &CARDS).map_err(|error| TestCaseError::fail(format!("{error}\n{text}")))?;
        prop_assert!(read[0].board() == board, "{}", text);
    }
}
