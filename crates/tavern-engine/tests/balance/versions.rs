//! Sweeps, and two versions of a set.

use tavern_engine::balance::BalanceError;

use crate::{assert_near, pool, rating, report, study};

const FIELD: &str = "Pike 3/2\nWall 2/3 | keywords = 'taunt'\nAxe 4/1\nOgre 3/5";

#[test]
fn a_sweep_finds_where_a_card_is_fair() {
    let study = study(&pool("Bee 2/2\nOgre 2/5"), 1).with_sweep("ogre", "Health");
    let report = report(&study.unwrap(), 1_000);
    let sweep = &report.sweeps()[0];
    assert_eq!((sweep.card(), sweep.stat()), ("Ogre", "health"));
    assert!(sweep.steps().iter().map(|step| step.0).eq(1..=11));
    // With up to 2 health it trades with a bee, as a bee does. With more it does half a win better.
    for &(health, effect) in sweep.steps() {
        assert_eq!(effect.value(), if health <= 2 { 0.0 } else { 0.5 });
    }
    assert_eq!((sweep.current(), sweep.fair_at()), (5, Some(2.0)));
}

#[test]
fn a_sweep_crosses_between_its_values_or_says_that_it_does_not() {
    let study = (study(&pool("Bee 2/2\nOgre 1/2"), 1).with_sweep_over("Bee", "attack", &[2, 0]))
        .and_then(|study| study.with_sweep_over("Bee", "health", &[7, 8]));
    let report = report(&study.unwrap(), 4_000);
    let [crossing, strong] = report.sweeps() else {
        panic!("expected two sweeps");
    };
    // Each ties with itself. With no attack Bee loses to Ogre, and with 2 it wins.
    assert_near(crossing.steps()[0].1, -0.5);
    assert_near(crossing.steps()[1].1, 0.5);
    assert_eq!(crossing.fair_at(), Some(1.0));
    assert_eq!(strong.fair_at(), None);
    let verdict = strong.to_string();
    assert!(verdict.starts_with("Bee is too strong at every health tried."));
}

#[test]
fn a_number_is_swept_like_a_stat() {
    let archer = "Archer 2/2 | numbers = { shot = 3 } \
        | abilities = { on = 'start', target = 'enemies', only = 'bee', damage = 'shot' }";
    let cards = pool(&format!("Bee 2/2 | tribe = 'bee'\n{archer}"));
    let report = report(
        &study(&cards, 1).with_sweep("Archer", "shot").unwrap(),
        4_000,
    );
    let sweep = &report.sweeps()[0];
    assert!(sweep.steps().iter().map(|step| step.0).eq(0..=9));
    // A shot that kills turns the ties between an archer and a bee into wins.
    for &(shot, effect) in sweep.steps() {
        assert_near(effect, if shot < 2 { 0.0 } else { 0.5 });
    }
    assert_eq!(sweep.fair_at(), Some(1.0));
}

#[test]
fn a_sweep_foretells_the_ranking_after_the_edit() {
    let swept = study(&pool(FIELD), 4).with_sweep_over("Ogre", "attack", &[1]);
    let foretold = report(&swept.unwrap(), 500).sweeps()[0].steps()[0].1;
    let edited = report(&study(&pool(&FIELD.replace("3/5", "1/5")), 4), 500);
    assert_eq!(foretold, rating(&edited, "Ogre").effect());
}

#[test]
fn a_sweep_that_cannot_be_played_is_an_error() {
    let study = study(&pool(&format!("{FIELD}\nFox 9/9 | tier = 2")), 4);
    let error = |card, stat, values: &[i32]| {
        let swept = study.clone().with_sweep_over(card, stat, values);
        swept.unwrap_err()
    };
    assert!(error("Ogr", "attack", &[1]).to_string().contains("Ogre"));
    assert!(matches!(
        error("Ogre", "health", &[0]),
        BalanceError::Card(_)
    ));
    assert_eq!(
        error("Fox", "attack", &[1]),
        BalanceError::Unrated("Fox".into())
    );
    assert_eq!(error("Ogre", "attack", &[]), BalanceError::SweptValues(0));
    let many = Vec::from_iter(0..129);
    assert_eq!(
        error("Ogre", "attack", &many),
        BalanceError::SweptValues(129)
    );
    let unknown = error("Ogre", "speed", &[1]).to_string();
    assert!(unknown.contains("attack, health") && unknown.contains("speed"));
}

#[test]
fn a_comparison_gives_what_two_studies_would_with_a_narrower_interval() {
    let (before, now) = (pool(FIELD), pool(&FIELD.replace("3/5", "3/4")));
    let both = report(&study(&now, 4).with_earlier(&before).unwrap(), 3_000);
    let apart = [&before, &now].map(|cards| report(&study(cards, 4), 3_000));
    for card in both.cards() {
        let [before, now] = apart
            .each_ref()
            .map(|one| rating(one, card.name()).effect());
        assert_eq!((card.before(), card.effect()), (Some(before), now));
        let change = card.change().unwrap();
        assert!((change.value() - (now.value() - before.value())).abs() < 1e-12);
        let [change, before, now] =
            [change, before, now].map(|effect| effect.interval().end() - effect.value());
        assert!(change < before.hypot(now));
    }
    assert_eq!(both.clear_changes().last().unwrap().0.name(), "Ogre");
}

#[test]
fn a_reordered_set_has_not_changed() {
    let reversed = Vec::from_iter(FIELD.lines().rev()).join("\n");
    let study = study(&pool(FIELD), 4).with_earlier(&pool(&reversed));
    for card in report(&study.unwrap(), 300).cards() {
        assert_eq!(card.change().unwrap().value(), 0.0);
    }
}

#[test]
fn each_version_draws_from_its_own_pool() {
    let before = pool("Ant 1/1\nBee 2/2\nCat 3/3");
    let now = pool("Ant 1/1\nBee 2/2 | tier = 2\nDog 4/4\nElk 5/5 | tier = 2");
    let report = report(&study(&now, 1).with_earlier(&before).unwrap(), 4_000);
    assert_eq!(report.removed(), ["Cat"]);
    assert_eq!(rating(&report, "Dog").change(), None);
    // Bee was the middle of three. It now scores 3/8 among four, where Elk scores 7/8.
    assert_near(rating(&report, "Bee").before().unwrap(), 0.0);
    assert_near(rating(&report, "Bee").change().unwrap(), -0.5);
    assert_near(rating(&report, "Dog").effect(), 0.5);
}
