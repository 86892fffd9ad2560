//! A replay is the battle that its seed or its choices name.

use tavern_engine::replay::Replay;
use tavern_engine::sim_core::{Counts, Sampler, Scripted, Tally, sample_range};
use tavern_engine::{Event, Outcome};

use crate::{ENDLESS, LATE, matchup};

/// The outcome that the replay's own events arrive at.
fn told(replay: &Replay) -> Option<Outcome> {
    match replay.frames().last().unwrap().events().last() {
        Some(Event::Ended { outcome, .. }) => *outcome,
        other => panic!("the last event is {other:?}"),
    }
}

/// Each outcome of a run, in order.
#[derive(Default)]
struct Log(Vec<Option<Outcome>>);

impl Tally<Outcome> for Log {
    fn record(&mut self, outcome: Option<Outcome>) {
        self.0.push(outcome);
    }

    fn merge(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    fn margin(&self) -> f64 {
        1.0
    }
}

#[test]
fn a_replay_ends_as_its_trial_did_in_the_run() {
    let (matchup, mut log) = (matchup(LATE), Log::default());
    sample_range(&matchup, 9, 0..1000, &mut log);
    let mut replayed = Counts::default();
    for (battle, outcome) in (0..).zip(log.0) {
        let replay = Replay::seeded(&matchup, 9, battle);
        assert_eq!((replay.outcome(), told(&replay)), (outcome, outcome));
        replayed.record(outcome);
    }
    assert!(
        replayed.outcomes().count() > 5,
        "too few outcomes to tell battles apart"
    );
    let sampler = Sampler::new().with_seed(9).with_trials(1000).unwrap();
    assert_eq!(replayed, sampler.run(&matchup));
}

#[test]
fn a_battle_at_its_limit_replays_as_unfinished() {
    let replay = Replay::seeded(&matchup(ENDLESS), 0, u64::MAX);
    assert_eq!((replay.outcome(), told(&replay)), (None, None));
    assert_eq!(replay.frames().count(), 2000);
    assert!(replay.to_string().ends_with("is unfinished."));
}

/// A coin says who begins. A 3/3 that hits the other ties. One that hits the 1/1 is left as a 3/2,
/// and then wins if it is attacked and ties if not.
const MIRROR: &str = "* 3/3 Alleycat\n* 1/1 Alleycat\nvs\n* 3/3 Alleycat\n* 1/1 Alleycat";

#[test]
fn choices_that_do_not_fit_are_refused_with_their_place() {
    let error = |choices: &[u32]| {
        Replay::scripted(&matchup(MIRROR), choices)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        error(&[0, 2, 7]),
        "choice 2: expected an option from 0 to 1, found 2"
    );
    assert_eq!(
        error(&[0, 1]),
        "choice 3: expected an option from 0 to 1, found the end of the list"
    );
    assert_eq!(
        error(&[0, 0, 1]),
        "choice 3: expected the end of the list, as the battle is over, found 1"
    );
}

#[test]
fn a_battles_odds_are_those_of_what_is_left_of_it() {
    let mut battle = matchup(MIRROR).battle();
    let mut chance = Scripted::new([0, 1, 0]);
    let mut wins = Vec::new();
    while let Some(odds) = battle.odds() {
        wins.push(odds.win().value());
        let _ = battle.step(&mut chance, &mut ());
    }
    assert_eq!(wins, [0.125, 0.5]);
    assert_eq!(battle.outcome().unwrap().score(), 1);
}
