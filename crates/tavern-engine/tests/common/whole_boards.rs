//! Generated matchups that hold one of everything, built through the library's own calls.

use std::sync::LazyLock;

use proptest::collection::vec;
use proptest::option::of;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use tavern_engine::{Board, CardSet, Matchup, Minion, Passive};

pub(crate) static CARDS: LazyLock<CardSet> = LazyLock::new(|| {
    let set = CardSet::builder().load(include_str!("whole_boards.toml"));
    set.unwrap().build().unwrap()
});

const ATTACHMENTS: &[&str] = &[
    "Gem",
    "golden Gem",
    "Hex",
    "golden Hex",
    "Rally",
    "Reborn",
    "Stealth",
    "N13",
    "Clamp, the Heavy",
];
const KEYWORDS: &[&str] = &[
    "taunt",
    "reborn",
    "venomous",
    "stealth",
    "immune while attacking",
    "flying",
    "ble",
    "noble",
    "no taunt",
    "rally",
];

fn number() -> impl Strategy<Value = i32> {
    prop_oneof![8 => -3..15, 1 => select(&[i32::MIN, i32::MAX][..])]
}

fn from(least: u32) -> impl Strategy<Value = u32> {
    prop_oneof![9 => least..9, 1 => Just(u32::MAX)]
}

fn minion() -> impl Strategy<Value = Minion> {
    let times = prop_oneof![9 => 1..3, 1 => 3..40];
    let parts = (
        (0..=CARDS.cards().len(), 1..=4u32),
        vec((select(ATTACHMENTS), of([number(), number()]), times), 0..4),
        vec((select(KEYWORDS), any::<bool>()), 0..3),
        vec((select(&["charge", "n1", "rust"][..]), number()), 0..3),
        of((number(), number())),
        (of(from(0)), prop::bool::weighted(0.1)),
    );
    parts.prop_map(
        |((card, level), attachments, keywords, numbers, stats, (damage, aimed))| {
            let mut minion = match CARDS.cards().get(card) {
                Some(card) => CARDS
                    .minion_at_level(card.name(), level.min(card.levels()))
                    .unwrap(),
                None => CARDS.blank_minion(9, 9),
            };
            // A minion that has no room, or no such number, stays as it is.
            for (name, numbers, times) in attachments {
                for _ in 0..times {
                    let attached = match numbers {
                        Some(numbers) => CARDS.attach_with(minion, name, numbers),
                        None => CARDS.attach(minion, name),
                    };
                    minion = attached.unwrap_or(minion);
                }
            }
            for (name, value) in numbers {
                minion = CARDS.with_number(minion, name, value).unwrap_or(minion);
            }
            for (name, has) in keywords {
                let keyword = CARDS.keyword(name).unwrap();
                minion = if has {
                    minion.with_keywords(keyword)
                } else {
                    minion.without_keywords(keyword)
                };
            }
            let (attack, health) = stats.unwrap_or((minion.attack(), minion.health()));
            let minion = minion.with_stats(attack.max(0), health.max(1));
            minion.with_damage(damage.unwrap_or(0)).with_aim(aimed)
        },
    )
}

fn passive() -> impl Strategy<Value = Passive> {
    let named = select(
        &[
            ("Spark, the First", "power"),
            ("Lucky Egg", "n1"),
            ("Lucky Egg", "n2"),
        ][..],
    );
    (named, number(), vec(minion(), 0..3)).prop_map(|((name, number), value, remembered)| {
        let passive = CARDS.passive(name).unwrap().with_remembered(remembered);
        CARDS.with_passive_number(passive, number, value).unwrap()
    })
}

fn lone_board() -> impl Strategy<Value = Board> {
    let parts = (
        (
            vec(minion(), 0..=7),
            vec(minion(), 0..3),
            vec(passive(), 0..4),
        ),
        (of(0..7u32), of(from(1)), of(from(1)), any::<bool>()),
        vec((select(&["coins", "gem attack"][..]), number()), 0..3),
        of(subsequence(&["beast", "mech", "sea folk", "all"][..], 0..3)),
    );
    parts.prop_map(
        |((minions, hand, passives), (level, health, cap, older), counters, lobby)| {
            let mut board = Board::new(minions).with_hand(hand).with_older(older);
            board = passives.into_iter().fold(board, Board::with_passive);
            board = level.into_iter().fold(board, Board::with_level);
            board = health.into_iter().fold(board, Board::with_health);
            board = cap.into_iter().fold(board, Board::with_damage_cap);
            for (name, value) in counters {
                board = CARDS.with_counter(board, name, value).unwrap();
            }
            (lobby.into_iter()).fold(board, |board, tribes| {
                CARDS.with_lobby(board, tribes).unwrap()
            })
        },
    )
}

pub(crate) fn matchup() -> impl Strategy<Value = Matchup> {
    let board = || {
        let team = (lone_board().boxed(), of(lone_board().boxed()));
        team.prop_map(|(board, teammate)| teammate.into_iter().fold(board, Board::with_teammate))
    };
    (board(), board()).prop_map(|(first, second)| Matchup::new(&CARDS, &first, &second).unwrap())
}
