//! Budgets of work, and the limits that battles hit.

use tavern_engine::sim_core::Sampler;
use tavern_engine::{CardSet, Limit, Matchup, Objective, OddsOptions, Side, Tournament};

use crate::{TWINS, WIDE, matchup, sampling};

const CARDS: &str = r#"
    [[card]]
    name = "Drummer"
    attack = 1
    health = 5000
    abilities = [{ on = "attack", of = "ally", target = "all", buff = [0, 1], times = 100 }]

    [[card]]
    name = "Phoenix"
    attack = 1
    health = 1
    abilities = [
        { on = "death", summon = "Phoenix" },
        { on = "summon", target = "all", damage = 1 },
    ]"#;

fn with_cards(text: &str) -> Matchup {
    Matchup::parse(text, &CardSet::classic().load(CARDS).unwrap()).unwrap()
}

/// Every attack runs hundreds of abilities, and no battle ends.
fn drummers() -> Matchup {
    let board = String::from_iter((1..=7).map(|attack| format!("* {attack}/5000 Drummer\n")));
    with_cards(&format!("{board}vs\n{board}"))
}

#[test]
fn odds_of_no_given_size_stop_at_their_budget_and_say_so() {
    // A tournament's pair is found as any odds are, so one costly run serves for both.
    let busy = drummers();
    let boards = Side::BOTH.map(|side| busy.board(side).clone());
    let tournament = Tournament::play(busy.cards(), &boards, &OddsOptions::new()).unwrap();
    let odds = tournament.odds(1, 0).unwrap();
    assert!(odds.is_cut_short() && odds.battles().unwrap() < 200);
    assert!(odds.to_string().contains("Cut short"), "{odds}");
    assert!(!matchup(WIDE).odds().is_cut_short());
}

#[test]
fn a_size_that_was_asked_for_is_kept() {
    // At 2,000 attacks each, these are past the usual budget.
    let walls = matchup(&TWINS.replace("vs", "* 2/2000000000 Alleycat\nvs"));
    let sampler = Sampler::new().with_trials(16_000).unwrap();
    let odds = walls.odds_with(&OddsOptions::new().with_sampler(sampler));
    assert_eq!((odds.battles(), odds.is_cut_short()), (Some(16_000), false));
}

#[test]
fn a_search_among_very_long_battles_leaves_orders_out_and_says_so() {
    let best = drummers().optimize_with(Objective::Win, &sampling(1, 0));
    assert!(best.is_cut_short() && !best.is_improvement() && !best.is_proven());
}

#[test]
fn a_run_that_was_cut_short_claims_no_chance_under_a_tenth_of_a_percent() {
    let options = sampling(1, 0).with_sampler(Sampler::new().with_max_work(50));
    let odds = matchup("* 9/9 Alleycat\nvs\n* Imp").odds_with(&options);
    let report = odds.to_string();
    assert!(odds.is_cut_short() && !report.contains("<0.1%"), "{report}");
}

#[test]
fn solving_and_sampling_name_the_limit_that_was_hit() {
    let looping = with_cards("* Phoenix\nvs\n* Phoenix");
    for (matchup, limit) in [(matchup(TWINS), Limit::Steps), (looping, Limit::Work)] {
        for odds in [matchup.odds_with(&sampling(5, 0)), matchup.odds()] {
            assert_eq!(Vec::from_iter(odds.limits()), [(limit, 1.0)]);
            assert!(
                odds.to_string()
                    .contains(&format!("hit the limit on {limit}."))
            );
        }
    }
}
