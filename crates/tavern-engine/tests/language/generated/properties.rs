//! What must hold for any matchup of any card set.

use std::collections::BTreeMap;
use std::fmt::Debug;

use tavern_engine::sim_core::conformance::{self, Violation};
use tavern_engine::sim_core::{BySide, Sampler, Seeded, Simulation, Solvable, Solver, Step};
use tavern_engine::{
    BattleTally, Event, Fighter, LongRun, Matchup, OddsOptions, Outcome, Side, Strategy,
};

use super::Checked;
use crate::follow::follow;

const TRIALS: u64 = 3;

fn same<T: PartialEq + Debug>(what: &str, left: T, right: T) -> Result<(), String> {
    match left == right {
        true => Ok(()),
        false => Err(format!("{what}:\n  {left:?}\n  {right:?}")),
    }
}

/// How a battle ended, and its generator afterwards, which tells how many draws it made.
fn watch(matchup: &Matchup, trial: u64, events: &mut Vec<Event>) -> (Option<Outcome>, Seeded) {
    let mut chance = Seeded::new(0, trial);
    (matchup.battle().finish(&mut chance, events), chance)
}

/// An event without the number of its card set.
fn untagged(event: &Event) -> String {
    let text = format!("{event:?}");
    match text.split_once("set: ") {
        Some((before, after)) => before.to_owned() + after.trim_start_matches(char::is_numeric),
        None => text,
    }
}

/// The general route does more work, so only battles that finish on it are compared.
pub(super) fn is_the_same_without_fast_paths(fast: &Matchup, general: &Matchup) -> Checked {
    let mut is_tested = false;
    for trial in 0..TRIALS {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        let ends = [
            watch(fast, trial, &mut ours),
            watch(general, trial, &mut theirs),
        ];
        if ends[1].0.is_some() {
            for (at, (ours, theirs)) in ours.iter().zip(&theirs).enumerate() {
                same(
                    &format!("event {at} of trial {trial}"),
                    untagged(ours),
                    untagged(theirs),
                )?;
            }
            same("the ends", &ends[0], &ends[1])?;
            is_tested = true;
        }
    }
    Ok(is_tested)
}

pub(super) fn is_rebuilt_by_its_events(matchup: &Matchup, _: &Matchup) -> Checked {
    for trial in 0..TRIALS {
        let (mut battle, mut chance) = (matchup.battle(), Seeded::new(0, trial));
        let (mut boards, mut step) = (BySide::default(), Step::Continue);
        while step == Step::Continue {
            step = battle.step(&mut chance, &mut |event| follow(&mut boards, event));
            for side in Side::BOTH.into_iter().filter(|_| step != Step::Unfinished) {
                let minions: Vec<Fighter> = battle.minions(side).collect();
                same("the boards", &minions, &boards[side])?;
                let is_sound =
                    |m: &&Fighter| m.attack() >= 0 && (1..=m.max_health()).contains(&m.health());
                same("unsound", minions.iter().find(|m| !is_sound(m)), None)?;
            }
        }
    }
    Ok(true)
}

/// The sampled battles share a state and a scratch, as a sampler's do.
pub(super) fn is_sampled_as_watched(matchup: &Matchup, _: &Matchup) -> Checked {
    let (mut state, mut scratch) = (matchup.start(), Default::default());
    for trial in 0..TRIALS {
        let (mut chance, mut outcome) = (Seeded::new(0, trial), None);
        let memory = allocation_counter::measure(|| {
            matchup.restart(&mut state);
            outcome = matchup.play(&mut state, &mut scratch, &mut chance);
        });
        same("allocations", memory.count_total, 0)?;
        same(
            &format!("trial {trial}"),
            (outcome, chance),
            watch(matchup, trial, &mut Vec::new()),
        )?;
    }
    Ok(true)
}

/// The work ends the run, so a wrong count of it shows as another number of battles. A book begins
/// only after some hundred of them.
pub(super) fn is_the_same_from_a_book(matchup: &Matchup, _: &Matchup) -> Checked {
    let sampler = Sampler::new().with_max_work(40_000);
    let plain: BattleTally = sampler.run(matchup);
    let options = OddsOptions::new()
        .with_strategy(Strategy::Sample)
        .with_sampler(sampler);
    let odds = matchup.odds_with(&options);
    same("the battles", odds.battles(), Some(plain.battles()))?;
    let looked_up = LongRun::new(matchup.clone()).sample(0, 0..plain.battles());
    same("the tallies", &looked_up, &plain)?;
    Ok(plain.battles() > 300)
}

/// Before each step the state is packed, and unpacked into one that another battle has used.
pub(super) fn goes_on_alike_from_its_key(matchup: &Matchup, _: &Matchup) -> Checked {
    let (mut spare, mut key) = (matchup.start(), Vec::new());
    for trial in 0..TRIALS {
        let (mut state, mut chance) = (matchup.start(), Seeded::new(0, trial));
        let outcome = (0..matchup.step_limit()).find_map(|_| {
            key.clear();
            matchup.pack(&state, &mut key);
            std::mem::swap(&mut state, &mut spare);
            matchup.unpack(&key, &mut state);
            match matchup.step(&mut state, &mut Default::default(), &mut chance) {
                Step::Continue => None,
                Step::Finished(outcome) => Some(Some(outcome)),
                Step::Unfinished => Some(None),
            }
        });
        let watched = watch(matchup, trial, &mut Vec::new());
        if outcome.flatten().or(watched.0).is_some() {
            same(
                &format!("trial {trial}"),
                (outcome.flatten(), chance),
                watched,
            )?;
        }
    }
    Ok(true)
}

/// The chance of each score, times `sign`, if the matchup is quick to solve and always finishes.
fn exact_odds(matchup: &Matchup, sign: i32) -> Option<BTreeMap<(i32, bool), f64>> {
    watch(matchup, 0, &mut Vec::new()).0?;
    let solution = Solver::new().with_max_branches(300).try_solve(matchup)?;
    let share = |(end, mass): (&Outcome, f64)| ((sign * end.score(), end.is_stalemate()), mass);
    (solution.unfinished() == 0.0).then(|| solution.outcomes().map(share).collect())
}

pub(super) fn is_mirrored(matchup: &Matchup, _: &Matchup) -> Checked {
    let [first, second] = Side::BOTH.map(|side| matchup.board(side));
    let swapped = Matchup::new(matchup.cards(), second, first).unwrap();
    let Some((odds, other)) =
        exact_odds(matchup, 1).and_then(|odds| Some((odds, exact_odds(&swapped, -1)?)))
    else {
        return Ok(false);
    };
    let is_close = odds.keys().eq(other.keys())
        && odds
            .values()
            .zip(other.values())
            .all(|(a, b)| (a - b).abs() < 1e-9);
    match is_close {
        true => Ok(true),
        false => Err(format!("{odds:?}\nbut swapped: {other:?}")),
    }
}

pub(super) fn conforms(matchup: &Matchup, _: &Matchup) -> Checked {
    if exact_odds(matchup, 1).is_none() {
        return Ok(false);
    }
    let checked = conformance::check(matchup).and_then(|()| conformance::check_exact(matchup));
    checked
        .map(|()| true)
        .map_err(|violation: Violation| violation.to_string())
}
