//! A study's figures by hand, its page, and what it refuses.

use std::ops::ControlFlow;

use sim_core::Sampler;
use tavern_engine::CardSet;
use tavern_engine::balance::{BalanceError, Study};

use crate::{assert_near, pool, rating, report, sampler, study};

#[test]
fn a_card_is_held_against_the_others_of_its_tier_among_cards_no_higher() {
    let cards = pool(
        "Ant 1/1
        Bee 2/2
        Cat 3/3
        Dog 2/2 | tier = 2
        Elk 5/5 | tier = 2
        Fox 9/9 | tier = 3",
    );
    let report = report(&study(&cards, 1), 4_000);
    // The larger card wins. In tier 1 the scores are 1/6, 3/6 and 5/6. Of tier 2's five enemies,
    // Dog beats one and ties two, and Elk beats four and ties one.
    let expected = [
        ("Ant", -0.5),
        ("Bee", 0.0),
        ("Cat", 0.5),
        ("Dog", 0.4 - 0.9),
        ("Elk", 0.9 - 0.4),
    ];
    for (name, effect) in expected {
        assert_near(rating(&report, name).effect(), effect);
    }
    assert!(
        report
            .cards()
            .is_sorted_by_key(|card| -card.effect().value())
    );
    assert_eq!(report.unrated(), ["Fox"]);
    assert_eq!((report.deals(), report.battles()), (4_000, 20_000));
    assert_eq!(report.unfinished(), 0.0);
}

#[test]
fn unfinished_battles_are_reported_and_widen_the_intervals() {
    // Two turtles outlast the limit on steps. Otherwise the turtle wins, and two ants tie.
    let report = report(&study(&pool("Ant 1/1\nTurtle 1/5000"), 1), 200);
    let (ant, turtle) = (rating(&report, "Ant"), rating(&report, "Turtle"));
    assert_eq!(ant.unfinished(), 0.0);
    assert!((0.35..0.65).contains(&turtle.unfinished()));
    assert_eq!(report.unfinished(), turtle.unfinished() / 2.0);
    // It is worth 1/4 if it would lose those, and 3/4 if it would win them.
    for truth in [0.25, 0.75] {
        assert!(turtle.effect().interval().contains(&truth));
        assert!(ant.effect().interval().contains(&-truth));
    }
    assert!(!turtle.effect().interval().contains(&0.1));
    assert!(report.notes()[1].starts_with("Unfinished battles: "));
}

#[test]
fn a_run_stops_at_a_point_unless_told_otherwise() {
    let study = study(&pool("Pike 3/2\nWall 2/3\nAxe 4/1"), 3);
    let widest = |sampler: &Sampler| {
        let report = study.play(sampler).report();
        let widths = report.cards().iter().map(|card| card.effect().interval());
        widths
            .map(|ends| ends.end() - ends.start())
            .fold(0.0, f64::max)
    };
    assert!((0.016..=0.02).contains(&widest(&Sampler::new())));
    assert!((0.025..=0.04).contains(&widest(&Sampler::new().with_precision(0.02).unwrap())));

    let short = study.play(&Sampler::new().with_max_work(1_000)).report();
    assert!(short.is_cut_short() && short.deals() < 1_000);
    let mut shares = Vec::new();
    let stopped = study.play_watched(&sampler(0, 1_024), |share| {
        shares.push(share);
        [ControlFlow::Continue(()), ControlFlow::Break(())][shares.len() - 1]
    });
    assert_eq!((shares, stopped.report().deals()), (vec![0.25, 0.5], 512));
}

#[test]
fn a_study_that_can_show_nothing_is_an_error() {
    let empty = CardSet::builder().build().unwrap();
    assert_eq!(Study::new(&empty).unwrap_err(), BalanceError::EmptyPool);
    let duos = empty.load("card = [{ name = 'Ant', attack = 1, health = 1, pool = 'duos' }]");
    assert_eq!(
        Study::new(&duos.unwrap()).unwrap_err(),
        BalanceError::EmptyPool
    );
    let lonely = Study::new(&pool("Ant 1/1\nBee 2/2 | tier = 2"));
    assert_eq!(lonely.unwrap_err(), BalanceError::NothingToCompare);
    let crowd = String::from_iter((0..1025).map(|n| format!("Ant {n} 1/1\n")));
    let crowded = Study::new(&pool(&crowd));
    assert_eq!(crowded.unwrap_err(), BalanceError::PoolTooLarge(1025));

    let study = study(&pool("Ant 1/1\nBee 2/2"), 7);
    let earlier = study.clone().with_earlier(&empty);
    assert_eq!(earlier.unwrap_err(), BalanceError::EmptyPool);
    for size in [0, 8] {
        let sized = study.clone().with_board_size(size);
        assert_eq!(sized.unwrap_err(), BalanceError::BoardSize(size));
    }
}

#[test]
fn the_page_has_every_part_and_keeps_names_as_text() {
    let cards = pool("<b>Ant & \"co\" 1/1\nBee 2/2\n<i>Fox 9/9 | tier = 2");
    let study = (study(&cards, 1).with_earlier(&pool("<b>Ant & \"co\" 3/3\nBee 2/2\n<u>Gnu 1/1")))
        .and_then(|study| study.with_sweep("<b>Ant & \"co\"", "attack"));
    let report = report(&study.unwrap(), 500);
    let page = report.to_html("<script>");
    let bee = rating(&report, "Bee").effect();
    for part in [
        "What changed",
        "&#60;b&#62;Ant &#38; &#34;co&#34; by attack",
        "<polyline",
        "The strongest pairs",
        &format!("<b>{bee}</b> <small>{}", bee.interval_in_points()),
    ] {
        assert!(page.contains(part), "{part}");
    }
    for part in ["<b>Ant", "<i>", "<u>", "<script", "NaN", "src=", "href="] {
        assert!(!page.contains(part), "{part}");
    }
}
