//! The ranking finds what is there, and nothing that is not.

use tavern_engine::cards::Card;
use tavern_engine::{Board, CardSet, Matchup, Method};

use crate::{pool, rating, report, sampler, study};

const SKIRMISH: &str = "
    Pike 3/1
    Wall 1/4 | keywords = 'taunt'
    Bomb 2/2 | abilities = { on = 'death', target = 'random-enemy', damage = 2 }";

/// A card's effect on boards of two, from the exact odds of every pair of boards.
fn exact_effect(cards: &CardSet, name: &str) -> f64 {
    let names = Vec::from_iter(cards.cards().iter().map(Card::name));
    let n = names.len();
    let mean_score = |name: &str| {
        let score = |case: usize| {
            let [friend, left, right] = [1, n, n * n].map(|unit| names[case / unit % n]);
            let ours = [[name, friend], [friend, name]][case / n.pow(3)];
            let [ours, theirs] = [ours, [left, right]]
                .map(|names| Board::new(names.map(|name| cards.minion(name).unwrap())));
            let odds = Matchup::new(cards, &ours, &theirs).unwrap().odds();
            assert_eq!(odds.method(), Method::Exact);
            odds.win().value() + odds.tie().value() / 2.0
        };
        (0..2 * n.pow(3)).map(score).sum::<f64>() / (2 * n.pow(3)) as f64
    };
    let others = names.iter().filter(|&&other| other != name);
    mean_score(name) - others.map(|other| mean_score(other)).sum::<f64>() / (n - 1) as f64
}

#[test]
fn a_planted_strong_card_comes_first() {
    let planted = Card::new("Planted", 12, 12).with_tier(2).with_pool(true);
    let cards = CardSet::classic().to_builder().with_card(planted);
    let report = report(&study(&cards.build().unwrap(), 5), 1_000);
    let [first, second, ..] = report.cards() else {
        panic!("expected the classic pool");
    };
    assert_eq!(first.name(), "Planted");
    assert!(first.effect().interval().start() > second.effect().interval().end());
}

#[test]
fn twin_cards_do_not_differ() {
    let twin = "Twin 2/2 | abilities = { on = 'death', target = 'random-enemy', damage = 2 }";
    let report = report(&study(&pool(&format!("{SKIRMISH}\n{twin}")), 5), 2_000);
    let [bomb, twin, wall] = ["Bomb", "Twin", "Wall"].map(|name| rating(&report, name).effect());
    assert_eq!(bomb, twin);
    assert!(bomb.is_clear() && bomb != wall);
}

#[test]
fn intervals_cover_the_exact_effects_95_times_in_100() {
    const SEEDS: u64 = 400;
    let (now, before) = (pool(SKIRMISH), pool(&SKIRMISH.replace("1/4", "1/3")));
    let names = ["Pike", "Wall", "Bomb"];
    let truths = names.map(|name| [&now, &before].map(|cards| exact_effect(cards, name)));
    let study = study(&now, 2).with_earlier(&before).unwrap();
    let (mut effects, mut changes) = (0, 0);
    for seed in 0..SEEDS {
        let report = study.play(&sampler(seed, 600)).report();
        for (name, [now, before]) in names.into_iter().zip(truths) {
            let card = rating(&report, name);
            effects += u32::from(card.effect().interval().contains(&now));
            changes += u32::from(card.change().unwrap().interval().contains(&(now - before)));
        }
    }
    // The rate's own standard error is about 0.008. Changes are rare, so their allowance counts more.
    let [effects, changes] = [effects, changes].map(|hits| f64::from(hits) / (3 * SEEDS) as f64);
    assert!((0.935..0.975).contains(&effects), "{effects}");
    assert!((0.935..0.99).contains(&changes), "{changes}");
}

#[test]
fn intervals_allow_for_a_difference_too_rare_to_be_seen() {
    // Shell does half a win better than Bare against 3 of the 50 cards: Ant, Bare and itself.
    let fillers = String::from_iter((0..47).map(|n| format!("Giant {n} 9/9\n")));
    let cards = pool(&(fillers + "Ant 1/1\nBare 1/1 | tier = 2\nShell 1/2 | tier = 2"));
    let truth = 3.0 / 50.0 * 0.5;
    let mut unseen = 0;
    for seed in 0..40 {
        let report = study(&cards, 1).play(&sampler(seed, 20)).report();
        let effect = rating(&report, "Shell").effect();
        unseen += u32::from(effect.value() == 0.0);
        assert!(effect.interval().contains(&truth), "{effect:?}");
    }
    assert!(unseen > 0);
}

#[test]
fn a_planted_pair_is_the_strongest() {
    let cards = pool(
        "Pike 3/2
        Wall 2/3
        Axe 4/1
        Wolf 2/2 | tribe = 'wolf'
        Howler 2/2 | abilities = { on = 'start', target = 'friends', only = 'wolf', buff = [3, 3] }",
    );
    let report = report(&study(&cards, 3), 4_000);
    let [pair, rest @ ..] = report.pairs() else {
        panic!("expected a pair");
    };
    let is_planted = |mut names: [&str; 2]| {
        names.sort_unstable();
        names == ["Howler", "Wolf"]
    };
    assert!(is_planted([pair.card(), pair.partner()]));
    assert!(pair.together().value() > rating(&report, pair.card()).effect().value());
    assert!(!rest.iter().any(|p| is_planted([p.card(), p.partner()])));
}

#[test]
fn luck_lists_no_pair_and_no_change() {
    // Each card makes a different number of idle draws, so its battles differ, but none is better.
    let version = |more_draws| {
        let card = |n| {
            let idle = "on = 'start', target = 'random-enemy', lose = 'reborn'";
            let times = n + more_draws;
            format!("Card {n} 2/3 | tier = 2 | abilities = {{ {idle}, times = {times} }}\n")
        };
        pool(&(String::from_iter((1..=12).map(card)) + "Ogre 3/6"))
    };
    let study = study(&version(0), 4).with_earlier(&version(1)).unwrap();
    let mut lucky = 0;
    for seed in 0..8 {
        let report = study.play(&sampler(seed, 400)).report();
        let changes = report.cards().iter().filter_map(|card| card.change());
        lucky += changes.filter(|change| change.is_clear()).count();
        assert_eq!((report.pairs(), report.clear_changes()), (&[][..], vec![]));
    }
    assert!(lucky > 0);
}
