//! Each unit of the example game, on a small board whose ending is derived by hand.
//!
//! The fronts trade blows, and the longer board strikes first. A `Log` has only the stats given.

use std::collections::BTreeSet;

use tavern_engine::sim_core::Seeded;
use tavern_engine::{CardSet, Matchup, Side};

const GAME: &str = include_str!("../examples/lanternfen.toml");
const LOG: &str = "[[card]]\nname = 'Log'\nattack = 0\nhealth = 1";

/// What is tested, the boards, and each way in which the battle can end.
#[rustfmt::skip]
const CASES: &[(&str, &str, &[&str])] = &[
    // It deals 1 and survives, so a fresh 3/2 deals the other 3.
    ("Tadpole", "Tadpole vs 1/4 Log", &["Bullfrog 3/1 vs"]),
    // One trade muddies the log to 0 attack, and it does no more harm.
    (
        "Mudskipper",
        "Mudskipper vs 1/9 Log",
        &["Mudskipper 2/2 vs"],
    ),
    // They hit for 2 each, and go out for 1 and then 2.
    ("Firefly", "Firefly; Firefly vs 1/9 Log", &["vs Log 1/2"]),
    // Its first bite kills, and the other two deal 1 each.
    ("Reed Adder", "Reed Adder vs 1/50 Log; 1/9 Log", &["vs Log 1/7"]),
    // The first log cannot hurt it. The second kills it, and takes 3.
    ("Diving Beetle", "Diving Beetle vs 1/6 Log; 2/9 Log", &["vs Log 2/6"]),
    // The enemy's first blow passes it by. It then kills the front, unhurt by the harmless rest.
    (
        "Bittern",
        "Bittern; 3/1 Log vs 5/3 Log; 0/1 Log; 0/1 Log",
        &["Bittern 3/2 vs"],
    ),
    // It falls to 2 and heals, falls to 2 on the log's turn, and falls to 1 and heals as it kills.
    (
        "Leech",
        "Leech; 0/1 Log vs 1/6 Log",
        &["Leech 2/3; Log 0/1 vs"],
    ),
    // The log is 2/2 and lit, so Firefly goes out for 3, after trades of 2, 1 and 2.
    (
        "Lamplighter",
        "1/1 Log; Lamplighter; Firefly vs 5/20 Log",
        &["vs Log 5/12"],
    ),
    // The log attacks first. If it misses, the cloud gets a second trade on its own turn.
    (
        "Midge Cloud",
        "Midge Cloud vs 2/9 Log; 0/1 Log",
        &["vs Log 2/7; Log 0/1", "vs Log 2/5; Log 0/1"],
    ),
    (
        "Kingfisher",
        "Kingfisher; 0/1 Log vs 9/3 Log",
        &["Kingfisher 3/3; Log 0/1 vs"],
    ),
    // The 9/9 is hit for 1, and misses two turns while the eel fells two logs. On its third it
    // trades with the eel, so the third log lives.
    (
        "Spark Eel",
        "Spark Eel vs 0/3 Log; 0/3 Log; 0/3 Log; 9/9 Log",
        &["vs Log 0/3; Log 9/5"],
    ),
    // Five trades deal 10. The log's turns are the first, third and fifth, and end with 1, 3 and 5.
    ("Nettle Newt", "Nettle Newt vs 1/30 Log; 0/1 Log", &["vs Log 1/11; Log 0/1"]),
    (
        "Carrion Crow",
        "Carrion Crow vs 0/1 Log; 0/1 Log; 0/1 Log",
        &["Carrion Crow 4/5 vs"],
    ),
    // Three friends make one toll of 4 on both. The front also takes 1, 1, 1 and the bell's 2.
    (
        "Bog Bell",
        "1/1 Log; 1/1 Log; 1/1 Log; Bog Bell vs 9/20 Log; 0/9 Log",
        &["vs Log 9/11; Log 0/5"],
    ),
    // Two trades break the shield, and the third kills.
    ("Hermit Crab", "Hermit Crab vs 9/9 Log", &["vs Log 9/3"]),
    // It deals 2. One froglet fits and two wait, so all three deal 1.
    ("Frogspawn", "Frogspawn; 0/1 Log; 0/1 Log; 0/1 Log; 0/1 Log; 0/1 Log; 0/1 Log vs 9/9 Log", &["vs Log 9/4"]),
    // It and the spawn deal 3 each, and the three later froglets 2 each.
    ("Choirmaster", "Choirmaster; Frogspawn vs 9/20 Log", &["vs Log 9/8"]),
    // It deals 2 and its 2/3 doubles. Two more trades deal 4 each.
    (
        "Puffer Toad",
        "Puffer Toad vs 1/10 Log",
        &["Puffer Toad 4/4 vs"],
    ),
    ("Cold Flame", "Cold Flame vs 9/9 Log", &["vs Log 1/5"]),
    (
        "Grey Heron",
        "Grey Heron vs 9/9 Log; 0/4 Log",
        &["vs Log 9/6; Log 0/1"],
    ),
    // It deals 3, and the copy of the stronger log deals the other 7.
    ("Mirror Pool", "Mirror Pool; 1/1 Log; 7/7 Log vs 2/10 Log", &["Log 7/5; Log 1/1; Log 7/7 vs"]),
    // Two hits of 3 leave a 3/3, so there are three trades of 3.
    ("Peat Golem", "Peat Golem vs 3/20 Log", &["vs Log 3/11"]),
    // The spawn and its froglets deal 5, the bird 4, and its own three froglets 3.
    ("Mockingbird", "Frogspawn; Mockingbird vs 9/20 Log", &["vs Log 9/8"]),
    // The first three deal 5, 1 and 3, and the ferryman 3. Only the frogs return, for 1 and 3.
    (
        "Ferryman",
        "5/1 Log; Froglet; Bullfrog; Ferryman vs 9/20 Log",
        &["vs Log 9/4"],
    ),
    // They kill each other, and a fresh Bullfrog comes out of the pouch.
    ("Pelican", "Pelican vs 9/3 Bullfrog", &["Bullfrog 3/2 vs"]),
    // Three kills reach level 4, and the fourth adds nothing.
    ("Old Snapper", "Old Snapper vs 0/1 Log; 0/1 Log; 0/1 Log; 0/1 Log", &["Old Snapper 8/16 vs"]),
    // The flame trades with the front and leaves an ember. The king's one attack adds it.
    ("Lantern King", "Cold Flame; Lantern King vs 4/4 Log; 0/5 Log", &["Lantern King 5/5 vs"]),
    // Only the last is stronger and no frog. She hits the front for 3, and dies.
    (
        "Marsh Witch",
        "Marsh Witch vs 9/9 Froglet; 3/9 Log; 4/9 Log",
        &["vs Froglet 9/6; Log 3/9; Bullfrog 3/2"],
    ),
    (
        "Cuckoo",
        "Cuckoo vs 6/20 Log; 8/1 Log",
        &["vs Log 6/12; Log 8/1"],
    ),
    // Neither can hurt the other, so the first to finish 15 turns drowns.
    ("The Fen", "1/1 Diving Beetle; 0/1 Log vs 1/1 Diving Beetle", &["vs Diving Beetle 1/1"]),
    // The front falls to 4 and heals, falls to 4 on the log's turn, and to 3 and heals as it kills.
    (
        "Rainmaker",
        "hp Rainmaker; 1/5 Log; 0/1 Log vs 1/3 Log",
        &["Log 1/4; Log 0/1 vs"],
    ),
    // The froglets die as they land, so only the spawn deals its 2.
    ("Toll Keeper", "hp Toll Keeper; 9/9 Log vs Frogspawn", &["Log 9/7 vs"]),
];

fn game() -> CardSet {
    let empty = CardSet::builder().build().unwrap();
    empty.load(GAME).unwrap().load(LOG).unwrap()
}

/// The survivors of a battle, for each of several seeds.
fn endings(cards: &CardSet, boards: &str) -> BTreeSet<String> {
    let line = |line: &str| match line {
        _ if line == "vs" || line.starts_with("hp ") => format!("{line}\n"),
        _ => format!("* {line}\n"),
    };
    let text = String::from_iter(boards.replace(" vs ", "; vs; ").split("; ").map(line));
    let matchup = Matchup::parse(&text, cards).unwrap();
    let ending = |seed| {
        let mut battle = matchup.battle();
        battle.finish(&mut Seeded::new(seed, 0), &mut ()).unwrap();
        let survivors = Side::BOTH.map(|side| {
            let minions = battle.minions(side).map(|minion| {
                let name = cards.card(minion.card()).unwrap().name();
                format!("{name} {}/{}", minion.attack(), minion.health())
            });
            Vec::from_iter(minions).join("; ")
        });
        survivors.join(" vs ").trim().to_owned()
    };
    (0..32).map(ending).collect()
}

#[test]
fn each_unit_does_what_it_says() {
    let cards = game();
    let faults = CASES.iter().filter_map(|&(name, boards, expected)| {
        let found = endings(&cards, boards);
        let expected = BTreeSet::from_iter(expected.iter().map(|&ending| ending.to_owned()));
        (found != expected).then(|| format!("{name}: expected {expected:?}, found {found:?}\n"))
    });
    let faults = String::from_iter(faults);
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn each_unit_has_a_case_that_needs_its_ability() {
    let cards = game();
    let units = Vec::from_iter(cards.cards().iter().filter(|card| card.is_in_pool()));
    assert!(units.len() >= 24);
    for unit in units {
        let (name, boards, _) = CASES.iter().find(|case| case.0 == unit.name()).unwrap();
        let blank = (unit.clone().without_abilities()).without_keywords(unit.keywords());
        let blanked = cards.to_builder().with_card(blank).build().unwrap();
        assert_ne!(endings(&blanked, boards), endings(&cards, boards), "{name}");
    }
}
