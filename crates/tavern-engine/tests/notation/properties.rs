//! Printing and parsing on generated boards and generated text.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use tavern_engine::notation::{parse_boards, parse_matchups, write_board};
use tavern_engine::{Board, CardSet, Keywords, Matchup, Minion, Side};

use crate::minions::awkward_cards;

const KEYWORDS: [Keywords; 10] = [
    Keywords::TAUNT,
    Keywords::DIVINE_SHIELD,
    Keywords::POISONOUS,
    Keywords::WINDFURY,
    Keywords::MEGA_WINDFURY,
    Keywords::REBORN,
    Keywords::CLEAVE,
    Keywords::MAGNETIC,
    Keywords::CANNOT_ATTACK,
    Keywords::TARGETS_WEAKEST,
];

fn stat(least: i32) -> impl Strategy<Value = i32> {
    prop_oneof![6 => least..12, 1 => i32::MAX - 3..=i32::MAX, 1 => least..=i32::MAX]
}

fn minion(cards: CardSet) -> impl Strategy<Value = Minion> {
    let magnets =
        (cards.cards().iter()).filter(|card| card.keywords().contains(Keywords::MAGNETIC));
    let attachments = cards
        .attachments()
        .iter()
        .map(|attachment| attachment.name());
    let attachable = attachments.chain(magnets.map(|card| card.name()));
    let attachable: Vec<_> = attachable
        .flat_map(|name| [name.to_owned(), format!("golden {name}")])
        .collect();
    let parts = (
        0..cards.cards().len(),
        any::<bool>(),
        vec(select(attachable), 0..3),
        vec((select(&KEYWORDS[..]), any::<bool>()), 0..4),
        prop::option::of((stat(0), stat(1))),
    );
    parts.prop_map(move |(number, is_golden, attachments, keywords, stats)| {
        let name = cards.cards()[number].name();
        let mut minion = if is_golden {
            cards.golden_minion(name)
        } else {
            cards.minion(name)
        }
        .unwrap();
        for name in attachments {
            minion = cards.attach(minion, &name).unwrap();
        }
        for (keyword, is_gained) in keywords {
            minion = if is_gained {
                minion.with_keywords(keyword)
            } else {
                minion.without_keywords(keyword)
            };
        }
        stats.map_or(minion, |(attack, health)| minion.with_stats(attack, health))
    })
}

fn board(cards: CardSet) -> impl Strategy<Value = Board> {
    let hero = (
        prop::option::of(0..=1000u32),
        prop::option::of(1..=u32::MAX),
        0..20usize,
    );
    (vec(minion(cards.clone()), 0..=7), hero).prop_map(move |(minions, (level, health, power))| {
        let power = cards.hero_powers().get(power);
        let power = power.map(|power| cards.hero_power_id(power.name()).unwrap());
        let board = level
            .into_iter()
            .fold(Board::new(minions), Board::with_level);
        let board = health.into_iter().fold(board, Board::with_health);
        power.into_iter().fold(board, Board::with_hero_power)
    })
}

fn matchup_of(cards: CardSet) -> impl Strategy<Value = Matchup> {
    let boards = (board(cards.clone()), board(cards.clone()));
    boards.prop_map(move |(first, second)| Matchup::new(&cards, &first, &second).unwrap())
}

fn matchup() -> impl Strategy<Value = Matchup> {
    prop_oneof![matchup_of(CardSet::classic()), matchup_of(awkward_cards())]
}

/// Scraps of the notation, and characters that trouble parsers.
const SCRAPS: [&str; 44] = [
    "\n",
    "\r",
    "\n* ",
    "\nvs\n",
    "\nboard\n",
    "\n====\n",
    "\nrun\n",
    "\nswap\n",
    "\ngive ",
    "\nlevel ",
    "\nhp ",
    "\nInfo:",
    "\nTurn ",
    "\nActual ",
    "enemy ",
    "all ",
    "Imp",
    "Mal'Ganis",
    "Deathwing",
    "golden ",
    "no ",
    "taunt",
    "plants",
    "Annoy-o-Module",
    " attack",
    ",",
    ", ",
    " ",
    "/",
    "+",
    "-",
    "−",
    "#",
    ":",
    "=",
    "0",
    "1",
    "2147483647",
    "99999999999999999999",
    "İ",
    "ß",
    "\u{feff}",
    "\u{a0}",
    "\0",
];

/// The file of every construct, or nothing, with scraps put in and stretches cut out.
fn damaged_text() -> impl Strategy<Value = String> {
    let scrap = prop_oneof![9 => select(&SCRAPS[..]).prop_map(String::from), 1 => any::<char>().prop_map(String::from)];
    let edits = vec(
        (any::<prop::sample::Index>(), 0..4usize, vec(scrap, 0..6)),
        1..4,
    );
    let whole = select(
        &[
            "",
            "* Imp\nvs\n* Rat\n",
            include_str!("every-construct.txt"),
        ][..],
    );
    (whole, edits).prop_map(|(whole, edits)| {
        let mut text: Vec<char> = whole.chars().collect();
        for (at, cut, scraps) in edits {
            let at = at.index(text.len() + 1);
            text.splice(at..(at + cut).min(text.len()), scraps.concat().chars());
        }
        text.into_iter().collect()
    })
}

proptest! {
    #![proptest_config(Config {
        cases: 2000,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_printed_matchup_reads_back(matchup in matchup()) {
        let text = matchup.to_string();
        prop_assert_eq!(Matchup::parse(&text, matchup.cards()), Ok(matchup), "{}", text);
    }

    #[test]
    fn a_written_board_reads_back(matchup in matchup()) {
        let board = matchup.board(Side::First);
        let text = write_board(board, matchup.cards());
        let read = parse_boards(&text, matchup.cards()).map(|boards| boards[0].board().clone());
        prop_assert_eq!(read.as_ref(), Ok(board), "{}", text);
    }

    #[test]
    fn any_text_gives_matchups_that_read_back_or_an_error_within_one_line(text in damaged_text()) {
        let cards = CardSet::classic();
        let scenarios = parse_matchups(&text, &cards);
        for scenario in scenarios.iter().flatten() {
            let again = Matchup::parse(&scenario.matchup().to_string(), &cards);
            prop_assert_eq!(again.as_ref(), Ok(scenario.matchup()));
        }
        for error in [scenarios.err(), parse_boards(&text, &cards).err()].into_iter().flatten() {
            prop_assert!(!text[error.span()].contains(['\n', '\r']), "{}", error);
            prop_assert!(!error.to_string().contains(char::is_control), "{:?}", error);
        }
    }
}
