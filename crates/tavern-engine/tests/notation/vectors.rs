//! Matchups whose exact odds come from a separate, plain implementation of the rules.

use tavern_engine::sim_core::{Interval, Solver, sample_range};
use tavern_engine::{BattleTally, CardSet, Matchup, Rules, Verdict, notation};

const FILES: [(&str, &str, Rules); 4] = [
    (
        "rules",
        include_str!("../vectors/odds/rules.txt"),
        Rules::BATTLEGROUNDS,
    ),
    (
        "mixed",
        include_str!("../vectors/odds/mixed.txt"),
        Rules::BATTLEGROUNDS,
    ),
    (
        "reference",
        include_str!("../vectors/odds/contest-reference.txt"),
        Rules::REFERENCE,
    ),
    (
        "described",
        include_str!("../vectors/odds/contest-described.txt"),
        Rules::DESCRIBED,
    ),
];

const VERDICTS: [Verdict; 3] = [Verdict::Win, Verdict::Tie, Verdict::Loss];

struct Vector {
    name: String,
    matchup: Matchup,
    /// In the order of `VERDICTS`.
    odds: [f64; 3],
    mean_damage: f64,
}

fn fraction(text: &str) -> f64 {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    above.parse::<f64>().unwrap() / below.parse::<f64>().unwrap()
}

fn vectors() -> Vec<Vector> {
    let mut vectors = Vec::new();
    for (file, text, rules) in FILES {
        let scenarios = notation::parse_matchups(text, &CardSet::built_in(rules)).unwrap();
        let expects = (1..)
            .zip(text.lines())
            .filter(|(_, line)| line.starts_with("# expect"));
        assert_eq!(scenarios.len(), expects.clone().count(), "{file}");
        for (scenario, (number, line)) in scenarios.iter().zip(expects) {
            let figures: Vec<f64> = line.split(' ').skip(3).step_by(2).map(fraction).collect();
            vectors.push(Vector {
                name: format!("{file}, line {number}"),
                matchup: scenario.matchup().clone(),
                odds: [figures[0], figures[1], figures[2]],
                mean_damage: figures[3],
            });
        }
    }
    assert_eq!(vectors.len(), 101);
    vectors
}

#[test]
fn exact_odds_and_mean_damage_match_every_vector() {
    let mut faults = Vec::new();
    for Vector {
        name,
        matchup,
        odds,
        mean_damage,
    } in vectors()
    {
        let solution = Solver::new().solve(&matchup);
        let share = |verdict| {
            solution
                .estimate(|outcome| outcome.verdict() == verdict)
                .value()
        };
        let [win, tie, loss] = VERDICTS.map(share);
        let weighted = |(&outcome, mass)| f64::from(matchup.damage(outcome)) * mass;
        let damage: f64 = solution.outcomes().map(weighted).sum();
        let mass: f64 = solution.outcomes().map(|(_, mass)| mass).sum();

        let found = [win, tie, loss, damage, mass];
        let wanted = [odds[0], odds[1], odds[2], mean_damage, 1.0];
        let agrees =
            (found.iter().zip(wanted)).all(|(found, wanted)| (found - wanted).abs() < 1e-9);
        if !(agrees && solution.is_exact()) {
            faults.push(format!(
                "{name}: expected {wanted:?}, found {found:?}\n{matchup}"
            ));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn sampled_odds_and_mean_damage_match_every_vector() {
    const BATTLES: u64 = 20_000;
    // About 400 comparisons, so a right engine fails on about one seed in 4,000.
    const Z: f64 = 5.0;
    let mut faults = Vec::new();
    for Vector {
        name,
        matchup,
        odds,
        mean_damage,
    } in vectors()
    {
        let mut tally = BattleTally::default();
        sample_range(&matchup, 1, 0..BATTLES, &mut tally);
        let holds = |(verdict, odds): (Verdict, f64)| match tally.count(verdict) {
            count if odds == 0.0 => count == 0,
            count => Interval::wilson(count, BATTLES, Z).contains(odds),
        };
        let moment = |power| -> f64 {
            let term = |(outcome, count)| {
                (f64::from(matchup.damage(outcome)) - mean_damage).powi(power) * count as f64
            };
            tally.outcomes().map(term).sum::<f64>() / BATTLES as f64
        };
        // The second term allows for an outcome too rare to have come up.
        let margin = Z * (moment(2) / BATTLES as f64).sqrt() + 100.0 / BATTLES as f64;
        let agrees = VERDICTS.into_iter().zip(odds).all(holds) && moment(1).abs() <= margin;
        if !agrees || tally.unfinished() > 0 {
            faults.push(format!(
                "{name}: expected {odds:?} and {mean_damage}, found {tally:?}"
            ));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_vector_reads_back_from_its_own_text() {
    for Vector { name, matchup, .. } in vectors() {
        let again = Matchup::parse(&matchup.to_string(), matchup.cards());
        assert_eq!(again, Ok(matchup), "{name}");
    }
}
