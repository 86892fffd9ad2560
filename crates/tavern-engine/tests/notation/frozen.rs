//! A file that every release must read the same way.

use tavern_engine::notation::parse_matchups;
use tavern_engine::{Board, CardSet, Keywords, Matchup, Minion};

use crate::{card, golden};

#[test]
fn a_file_with_every_construct_reads_to_the_same_boards_for_ever() {
    let cards = CardSet::classic();
    let attach = |minion, name| cards.attach(minion, name).unwrap();
    let hero = |name| cards.hero_power_id(name).unwrap();
    let (taunt, shield) = (Keywords::TAUNT, Keywords::DIVINE_SHIELD);

    let ours = Board::new([
        card("Harvest Golem"),
        card("Dire Wolf Alpha"),
        golden("Kaboom Bot").with_stats(6, 6).with_keywords(taunt),
        attach(card("Foe Reaper 4000"), "microbots")
            .with_stats(12, 13)
            .with_keywords(shield),
        golden("Psych-o-Tron")
            .with_stats(5, 11)
            .without_keywords(shield),
        attach(card("Mecharoo"), "golden Replicating Menace")
            .with_stats(9, 7)
            .with_keywords(taunt | shield),
    ]);
    let ours = ours
        .with_level(4)
        .with_health(25)
        .with_hero_power(hero("Nefarian"));
    let theirs = Board::new([
        card("Bolvar, Fireblood")
            .with_stats(4, 7)
            .with_keywords(Keywords::POISONOUS | Keywords::WINDFURY),
        card("Mal'Ganis")
            .with_stats(10, 5)
            .with_keywords(Keywords::MEGA_WINDFURY | Keywords::REBORN),
        attach(attach(card("Imp"), "plants"), "golden microbots")
            .with_keywords(Keywords::POISONOUS | Keywords::CLEAVE),
    ]);
    let theirs = theirs.with_level(5).with_hero_power(hero("Ragnaros"));

    let edit = |board: &mut Board, positions: &[usize], change: &dyn Fn(Minion) -> Minion| {
        for &at in positions {
            board.minions_mut()[at] = change(board.minions()[at]);
        }
    };
    let (mut ours_buffed, mut theirs_buffed) = (ours.clone(), theirs.clone());
    edit(&mut ours_buffed, &[0], &|minion| minion.buffed(1, 1));
    edit(&mut ours_buffed, &[0, 2, 3, 4, 5], &|minion| {
        minion.with_keywords(Keywords::REBORN)
    });
    edit(&mut theirs_buffed, &[0, 1, 2], &|minion| {
        minion.buffed(0, 1)
    });
    edit(&mut theirs_buffed, &[0], &|minion| {
        minion.with_keywords(taunt)
    });

    let (empty, cat) = (Board::default(), Board::new([card("Alleycat")]));
    let wanted: [(_, &[i32], _, _); 4] = [
        (
            Some("Turn 7 against Ragnaros; game #2"),
            &[-4, 2],
            &ours,
            &theirs,
        ),
        (
            Some("Buffs on the same boards"),
            &[],
            &ours_buffed,
            &theirs_buffed,
        ),
        (Some("And an enemy who has left"), &[], &ours_buffed, &empty),
        (None, &[], &empty, &cat),
    ];
    let scenarios = parse_matchups(include_str!("every-construct.txt"), &cards).unwrap();
    assert_eq!(scenarios.len(), wanted.len());
    for (scenario, (label, actual, first, second)) in scenarios.iter().zip(wanted) {
        assert_eq!((scenario.label(), scenario.actual()), (label, actual));
        assert_eq!(
            scenario.matchup(),
            &Matchup::new(&cards, first, second).unwrap()
        );
    }
}
