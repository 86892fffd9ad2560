//! What the tests share.

use std::collections::BTreeSet;

use proptest::test_runner::{Config, RngSeed};
use tavern_engine::sim_core::{Seeded, Step};
use tavern_engine::{Battle, Board, CardSet, Fighter, Matchup, Side};

/// A card file whose one card, the 0/5 `X`, has an ability with these keys.
pub(crate) fn with_ability(keys: &str) -> String {
    format!("[[card]]\nname = \"X\"\nattack = 0\nhealth = 5\nabilities = [{{ {keys} }}]\n")
}

/// The classic set, with the 0/9 `Post`, the 0/1 `Twig` and the 0/3 beast `Pup`.
///
/// Minions with no attack never take a turn, so a battle among them shows an ability by itself.
pub(crate) fn props() -> CardSet {
    let file = r#"card = [
        { name = "Post", attack = 0, health = 9 },
        { name = "Twig", attack = 0, health = 1 },
        { name = "Pup", attack = 0, health = 3, tribe = "beast", tier = 2, cost = 15, pool = true },
    ]"#;
    CardSet::classic().load(file).unwrap()
}

/// The props, and `X` with an ability.
pub(crate) fn x(keys: &str) -> CardSet {
    props().load(&with_ability(keys)).unwrap()
}

/// Reads `A; B; hand C vs hp H; D; teammate E`.
pub(crate) fn matchup(cards: &CardSet, boards: &str) -> Matchup {
    let plain = minions_and_powers(cards, boards);
    let sides = Vec::from_iter(boards.split("vs"));
    let [first, second] = Side::BOTH.map(|side| {
        let listed = |word| {
            let items = sides[side as usize]
                .split(';')
                .filter_map(|item| item.trim().strip_prefix(word));
            let text = Vec::from_iter(items).join(";");
            (!text.is_empty()).then(|| {
                minions_and_powers(cards, &format!("{text} vs {text}"))
                    .board(side)
                    .clone()
            })
        };
        let hand = listed("hand ").unwrap_or_default();
        let board = plain.board(side).clone().with_hand(hand.minions().to_vec());
        listed("teammate ")
            .into_iter()
            .fold(board, Board::with_teammate)
    });
    Matchup::new(cards, &first, &second).unwrap()
}

fn minions_and_powers(cards: &CardSet, boards: &str) -> Matchup {
    let line = |item: &str| match item.trim() {
        item if item.is_empty() || item.starts_with("hand ") || item.starts_with("teammate ") => {
            String::new()
        }
        item if item == "vs" || item.starts_with("hp ") => format!("{item}\n"),
        item => format!("* {item}\n"),
    };
    let text: String = boards.replace("vs", ";vs;").split(';').map(line).collect();
    Matchup::parse(&format!("board\n{text}"), cards).unwrap()
}

/// Writes both boards as `A 1/2 taunt; B 0/1 vs C 3/3`.
fn show(cards: &CardSet, battle: &Battle) -> String {
    let minion = |minion: Fighter| {
        let golden = ["", "golden "][usize::from(minion.card().is_golden())];
        let name = cards.card(minion.card()).unwrap().name();
        let (attack, health, keywords) = (minion.attack(), minion.health(), minion.keywords());
        let text = format!("{golden}{name} {attack}/{health} {keywords}");
        text.trim().to_owned()
    };
    let side = |side| battle.minions(side).map(minion).collect::<Vec<_>>();
    let [ours, theirs] = Side::BOTH.map(|s| side(s).join("; "));
    format!("{ours} vs {theirs}").trim().to_owned()
}

/// Every way in which the boards stand after at most `steps` steps of 64 battles, in sorted order.
pub(crate) fn after(steps: u32, cards: &CardSet, boards: &str) -> Vec<String> {
    let matchup = matchup(cards, boards);
    let play = |trial| {
        let (mut battle, mut chance) = (matchup.battle(), Seeded::new(0, trial));
        for _ in 0..steps {
            match battle.step(&mut chance, &mut ()) {
                Step::Continue => {}
                Step::Finished(_) => break,
                Step::Unfinished => return "unfinished".to_owned(),
            }
        }
        show(cards, &battle)
    };
    Vec::from_iter((0..64).map(play).collect::<BTreeSet<_>>())
}

/// Every way in which the boards stand at the end.
pub(crate) fn ends(cards: &CardSet, boards: &str) -> Vec<String> {
    after(u32::MAX, cards, boards)
}

pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
