//! Odds and orders against a weighted field.

use std::ops::ControlFlow;

use tavern_engine::sim_core::Sampler;
use tavern_engine::{Board, CardSet, Field, Matchup, Method, Objective, Odds, OddsOptions, Side};

use crate::optimize::{OBJECTIVES, permutations, value};
use crate::{FORK, WIDE, assert_close, cheap_matchups, matchup, sampling, solving};

const WEIGHTS: [f64; 3] = [5.0, 3.0, 2.0];

fn cat(size: i32) -> Board {
    let cat = CardSet::classic().minion("Alleycat").unwrap();
    Board::new([cat.with_stats(size, size)])
}

fn field(boards: impl IntoIterator<Item = (Board, f64)>) -> Field {
    Field::new(&CardSet::classic(), boards).unwrap()
}

fn sides(text: &str) -> [Board; 2] {
    Side::BOTH.map(|side| matchup(text).board(side).clone())
}

/// A board, a field of three, and its matchups with them, all cheap to solve.
fn small_fields() -> impl Iterator<Item = (Board, Field, [Matchup; 3])> {
    let mut all = cheap_matchups(3);
    let cases = std::iter::repeat_with(move || {
        let ours = all.next().unwrap().board(Side::First).clone();
        let theirs = WEIGHTS.map(|_| all.next().unwrap().board(Side::Second).clone());
        let against = |board| Matchup::new(&CardSet::classic(), &ours, board).unwrap();
        let matchups = theirs.each_ref().map(against);
        (ours, field(theirs.into_iter().zip(WEIGHTS)), matchups)
    });
    cases.filter(|(_, _, all)| all.iter().all(|one| one.odds().method() == Method::Exact))
}

fn weighted(values: [f64; 3]) -> f64 {
    values.iter().zip(WEIGHTS).map(|(v, w)| v * w / 10.0).sum()
}

#[test]
fn the_odds_are_the_weighted_mean_derived_by_hand() {
    // Three times in four it is the fork. Otherwise a level 4 hero's 9/9 wins, for 5 damage.
    let [ours, fork] = sides(FORK);
    let giant = cat(9).with_level(4).with_health(1);
    let field = field([(fork, 3.0), (cat(1), 0.0), (giant, 1.0)]);
    let odds = field.odds(&ours, &OddsOptions::new()).unwrap();
    assert_eq!((odds.method(), odds.battles()), (Method::Exact, None));
    assert_close(odds.win().value(), 0.375);
    assert_eq!(odds.win().interval().half_width(), 0.0);
    assert!(odds.tie().is_impossible());
    assert_close(odds.lethal_dealt().unwrap().value(), 0.125);
    assert_close(odds.lethal_taken().unwrap().value(), 0.625);
    assert_close(odds.mean_damage(), 0.5 - 1.25);
    assert_close(
        odds.mean_damage_taken().unwrap(),
        (3.0 * 3.0 + 2.0 * 5.0) / 5.0,
    );
    let eighths = odds
        .damage()
        .map(|(amount, chance)| (amount, (chance.value() * 8.0).round()));
    assert_eq!(
        Vec::from_iter(eighths),
        [(-5, 2.0), (-3, 3.0), (4, 2.0), (5, 1.0)]
    );
    assert_eq!(
        Vec::from_iter(odds.opponents().map(|(share, _)| share)),
        [0.75, 0.25]
    );
}

#[test]
fn a_field_of_one_is_that_matchup() {
    let [ours, theirs] = sides(FORK);
    let field = field([(theirs, 7.0)]);
    for options in [
        OddsOptions::new(),
        sampling(500, 3),
        solving().with_max_states(1),
    ] {
        assert_eq!(
            field.odds(&ours, &options),
            Ok(matchup(FORK).odds_with(&options))
        );
    }
}

#[test]
fn cheap_opponents_are_solved_beside_those_that_are_sampled_or_bounded() {
    let [ours, wide] = sides(WIDE);
    let field = field([(cat(1), 1.0), (wide, 1.0)]);
    let seeded = OddsOptions::new().with_sampler(Sampler::new().with_seed(4));
    let odds = field.odds(&ours, &seeded).unwrap();
    assert_eq!(
        (odds.method(), odds.battles(), odds.seed()),
        (Method::Sampled, Some(10_000), Some(4))
    );
    let alone = matchup(WIDE).odds_with(&sampling(10_000, 5)).win();
    assert_close(odds.win().value(), (1.0 + alone.value()) / 2.0);
    assert_close(odds.win().margin(), alone.margin() / 2.0);
    assert_eq!(odds.lethal_dealt(), None);

    let bounded = seeded
        .with_strategy(tavern_engine::Strategy::Solve)
        .with_max_states(20);
    let bounded = field.odds(&ours, &bounded).unwrap();
    assert_eq!(bounded.method(), Method::Bounded);
    assert_eq!(bounded.headline(), &odds);
}

#[test]
fn the_sampled_interval_holds_the_exact_mean_about_95_times_in_100() {
    let in_doubt = |(_, _, all): &(_, _, [Matchup; 3])| {
        let doubtful = |one: &&Matchup| (0.1..0.9).contains(&one.odds().win().value());
        all.iter().filter(doubtful).count() > 1
    };
    let (mut wins_held, mut damage_held) = (0, 0);
    for (ours, field, matchups) in small_fields().filter(in_doubt).take(4) {
        let exact = matchups.each_ref().map(Matchup::odds);
        for seed in 0..250 {
            let odds = field.odds(&ours, &sampling(200, 3 * seed)).unwrap();
            let truth = weighted(exact.each_ref().map(|odds| odds.win().value()));
            wins_held += u32::from(odds.win().interval().contains(truth));
            let report = odds.to_string();
            let (_, margin) = report.split_once("give or take ").unwrap();
            let error = odds.mean_damage() - weighted(exact.each_ref().map(Odds::mean_damage));
            damage_held += u32::from(error.abs() <= margin[..4].parse().unwrap());
        }
    }
    for held in [wins_held, damage_held] {
        assert!((925..985).contains(&held), "{held}");
    }
}

#[test]
fn the_order_is_the_one_that_solving_every_order_against_every_opponent_finds() {
    let mut improved = 0;
    for ((ours, field, matchups), objective) in
        small_fields().take(18).zip(OBJECTIVES.iter().cycle())
    {
        let mean =
            |order: &[usize]| weighted(matchups.each_ref().map(|m| value(m, order, *objective)));
        let top = permutations(3)
            .iter()
            .map(|order| mean(order))
            .fold(f64::MIN, f64::max);
        let best = field
            .optimize(&ours, *objective, &OddsOptions::new())
            .unwrap();
        assert!(best.is_proven());
        assert_close(mean(best.order()), top);
        assert_close(best.gain(), top - mean(&[0, 1, 2]));
        improved += u32::from(best.is_improvement());

        if *objective == Objective::Win {
            let raced = field
                .optimize(&ours, *objective, &sampling(20_000, 0))
                .unwrap();
            assert!(top - mean(raced.order()) < 0.02);
        }
    }
    assert!(improved >= 5, "{improved}");
}

#[test]
fn the_weights_decide_the_order() {
    // Against the shield the 1/1 should go first, for a tie. Against the 1/5 the 5/1 should, to win.
    let [ours, shield] = sides("* 5/1 Alleycat\n* 1/1 Alleycat\nvs\n* 1/5 Alleycat, divine shield");
    let [_, plain] = sides("* Alleycat\nvs\n* 1/5 Alleycat");
    for options in [OddsOptions::new(), sampling(5_000, 0)] {
        let order = |weight| {
            let field = field([(shield.clone(), weight), (plain.clone(), 1.0)]);
            field
                .optimize(&ours, Objective::Damage, &options)
                .unwrap()
                .order()
                .to_vec()
        };
        assert_eq!([order(2.0), order(0.5)], [[1, 0], [0, 1]]);
    }
}

#[test]
fn a_field_that_cannot_be_weighed_is_refused() {
    let refusal = |weights: &[f64]| {
        let boards = weights.iter().map(|&weight| (cat(1), weight));
        Field::new(&CardSet::classic(), boards)
            .unwrap_err()
            .to_string()
    };
    for empty in [&[][..], &[0.0, 0.0]] {
        assert!(refusal(empty).starts_with("the field is empty"));
    }
    for weight in [-2.0, f64::NAN, f64::INFINITY] {
        let expected = "board 2: expected a weight that is finite and not negative";
        assert_eq!(
            refusal(&[1.0, weight]),
            format!("{expected}, found {weight}")
        );
    }
    assert!(refusal(&[1.0; 10_001]).contains("at most 10000 boards"));
    let dead = Field::new(&CardSet::classic(), [(cat(1), 1.0), (cat(0), 1.0)]).unwrap_err();
    assert_eq!(
        dead.to_string(),
        "board 2: expected health of at least 1, found 0"
    );

    let huge = field([(cat(1), f64::MAX), (cat(9), f64::MAX)]);
    assert_close(
        huge.odds(&cat(5), &OddsOptions::new())
            .unwrap()
            .win()
            .value(),
        0.5,
    );
    assert!(huge.odds(&cat(0), &OddsOptions::new()).is_err());
}

#[test]
fn work_on_a_field_can_be_cancelled() {
    let (field, options) = (field([(cat(1), 1.0), (cat(9), 1.0)]), OddsOptions::new());
    let cancel = |_| ControlFlow::Break(());
    assert_eq!(field.odds_watched(&cat(5), &options, cancel), Ok(None));
    assert_eq!(
        field.optimize_watched(&cat(5), Objective::Win, &options, cancel),
        Ok(None)
    );
}
