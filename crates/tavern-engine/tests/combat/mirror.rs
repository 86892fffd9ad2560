//! No rule favours the board that is written first.

use tavern_engine::{Board, CardSet, Matchup, Side};

use crate::exact::{Shares, agree, engine_odds};
use crate::generate::seeds;
use crate::group::Group;
use crate::properties::Sample;

/// Whether the matchup could be solved both ways round. If so, its odds must mirror each other.
fn is_solved_and_mirrored(matchup: &Matchup, branches: u64, cards: &str) -> bool {
    let [first, second] = Side::BOTH.map(|side| matchup.board(side));
    let swapped = Matchup::new(matchup.cards(), second, first).unwrap();
    let solve = |matchup| engine_odds(matchup, branches);
    let Some((odds, other)) = solve(matchup).and_then(|odds| Some((odds, solve(&swapped)?))) else {
        return false;
    };
    let mirror = |((score, stalemate), share): ((i32, bool), f64)| ((-score, stalemate), share);
    let mirrored: Shares<_> = other.into_iter().map(mirror).collect();
    let rules = matchup.cards().rules();
    assert!(
        agree(&odds, &mirrored),
        "{rules:?}\n{cards}\n{matchup}\n{odds:?}\n{mirrored:?}"
    );
    true
}

#[test]
fn swapping_the_sides_mirrors_the_exact_odds_of_built_in_cards() {
    let matchups = seeds(1_000).map(|seed| Sample::new(seed, 4).matchup);
    let solved = matchups.filter(|matchup| is_solved_and_mirrored(matchup, 3_000, ""));
    assert!(2 * solved.count() as u64 > seeds(1_000).end);
}

#[test]
fn swapping_the_sides_mirrors_the_exact_odds_of_generated_card_sets() {
    let mut solved = 0;
    for mut group in seeds(400).map(Group::new) {
        let cards = format!("{}\n{}", group.name, group.file);
        for _ in 0..12 {
            solved += u64::from(is_solved_and_mirrored(&group.next_matchup(), 300, &cards));
        }
    }
    assert!(solved > 4 * seeds(400).end, "only {solved} matchups");
}

/// The Drummer wins if it attacks first. The Guardian would attack for 2, and trade.
#[test]
fn a_group_over_both_boards_begins_with_its_owners_side() {
    let file = "[[card]]\nname = 'Drummer'\nattack = 1\nhealth = 2\n\
                abilities = { on = 'start', target = 'all', attack-now = true }";
    let cards = CardSet::classic().load(file).unwrap();
    let drummer = Board::new(cards.minion("Drummer"));
    let guardian = Board::new([cards.minion("Glyph Guardian").unwrap().with_stats(1, 1)]);
    for (first, second, score) in [(&drummer, &guardian, 1), (&guardian, &drummer, -1)] {
        let odds = engine_odds(&Matchup::new(&cards, first, second).unwrap(), 100).unwrap();
        assert!(
            agree(&odds, &Shares::from([((score, false), 1.0)])),
            "{odds:?}"
        );
    }
}
