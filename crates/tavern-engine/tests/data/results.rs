//! Odds and tallies.

use serde_json::json;
use tavern_engine::data::from_json;
use tavern_engine::notation::parse_boards;
use tavern_engine::sim_core::{Sampler, sample_range};
use tavern_engine::{
    BattleTally, CardSet, Field, Matchup, Method, Odds, OddsOptions, Strategy, Verdict,
};

use crate::{refusal, through_json};

const MIXED: &str =
    "level 2\nhealth 3\n* Kaboom Bot\n* Rat Pack\n* 0/2\nvs\n* Harvest Golem\n* Mecharoo\n* 0/3";

fn parse(text: &str) -> Matchup {
    Matchup::parse(text, &CardSet::classic()).unwrap()
}

fn sampling(battles: u64) -> OddsOptions {
    let sampler = Sampler::new()
        .with_seed(u64::MAX)
        .with_trials(battles)
        .unwrap();
    OddsOptions::new()
        .with_strategy(Strategy::Sample)
        .with_sampler(sampler)
}

#[test]
fn odds_of_every_kind_come_back_to_the_last_bit() {
    let (cards, mixed) = (CardSet::classic(), parse(MIXED));
    let bounded = sampling(100)
        .with_strategy(Strategy::Solve)
        .with_max_states(2);
    let boards = parse_boards(
        "* Rat Pack\n* Imp\n====\nweight 2\n* Kaboom Bot\n* Imp",
        &cards,
    )
    .unwrap();
    let field = Field::new(
        &cards,
        boards.iter().map(|it| (it.board().clone(), it.weight())),
    )
    .unwrap();
    let all = [
        mixed.odds(),
        mixed.odds_with(&sampling(777)),
        mixed.odds_with(&bounded),
        parse("* 1/2000000000\nvs\n* 1/2000000000").odds_with(&sampling(3)),
        field.odds(boards[0].board(), &sampling(999)).unwrap(),
        Odds::from_tally(&mixed, &BattleTally::default()),
    ];
    let methods = Vec::from_iter(all.iter().map(Odds::method));
    assert_eq!(
        methods[..3],
        [Method::Exact, Method::Sampled, Method::Bounded]
    );
    assert_eq!(
        (all[3].limits().count(), all[4].opponents().count()),
        (1, 2)
    );
    for odds in all {
        assert_eq!(through_json::<Odds>(&odds), odds);
    }
}

#[test]
fn odds_that_no_run_gives_are_refused() {
    let odds = parse(MIXED).odds_with(&sampling(100));
    let faults = [
        ("/battles", json!(101), "weights: expected a sum"),
        ("/battles", json!(null), "battles: expected a number"),
        (
            "/weights/outcomes/0/weight",
            json!(-1),
            "weights: expected weights from 0",
        ),
        (
            "/weights/outcomes/0/score",
            json!(-71),
            "weights.outcomes: expected scores",
        ),
    ];
    for (pointer, damaged, start) in faults {
        let message = refusal::<Odds>(&odds, pointer, damaged);
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn a_tally_comes_back_and_one_of_version_1_reads() {
    let mut tally = BattleTally::default();
    sample_range(&parse(MIXED), 0, 0..500, &mut tally);
    assert_eq!(through_json::<BattleTally>(&tally), tally);

    let stored = r#"{"version":1,"scores":[{"score":-2,"battles":3},{"score":0,"battles":4}],"stalemates":1,"unfinished":2}"#;
    let tally: BattleTally = from_json(stored).unwrap();
    assert_eq!(
        (
            tally.battles(),
            tally.count(Verdict::Tie),
            tally.stalemates()
        ),
        (9, 4, 1)
    );
    assert_eq!(serde_json::to_string(&tally).unwrap(), stored);
    assert!(
        refusal::<BattleTally>(&tally, "/stalemates", json!(5))
            .contains("more stalemates than ties")
    );
}
