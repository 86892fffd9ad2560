//! The engine and the oracle, compared attack by attack.
//!
//! A late board has too many futures to solve, but its next attack has few. So we list every way
//! that the next attack can go in each, demand the same boards with the same probabilities, pick
//! one of those at random, and go on from there. What the boards do not show, such as ages,
//! is carried along as a weighted set of the battles that fit all that has been seen.

use std::collections::BTreeMap;
use std::fmt::Write;

use tavern_engine::sim_core::{Simulation, Solvable, Step};
use tavern_engine::{Battle, CardSet, Event, Fighter, Keywords, Matchup, Side};

use crate::exact::{Games, Path, Shares, agree, ending, every_path};
use crate::generate::{Dice, seeds, setup};
use crate::oracle::{Ending, Game};
use crate::setup::Setup;

/// The most ways for one attack to go that are listed.
const BRANCHES: u32 = 2_000;
/// Some boards fight for ever.
const ATTACKS: u32 = 200;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Face<'a> {
    name: &'a str,
    golden: bool,
    stats: [i32; 3],
    keywords: Keywords,
}

/// What an onlooker sees after an attack.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Sight<'a> {
    Boards([Vec<Face<'a>>; 2]),
    Ended(Option<Ending>),
}

/// Mega-windfury makes windfury moot.
fn in_effect(keywords: Keywords) -> Keywords {
    let moot = if keywords.contains(Keywords::MEGA_WINDFURY) {
        Keywords::WINDFURY
    } else {
        Keywords::NONE
    };
    keywords - moot - Keywords::CANNOT_ATTACK - Keywords::TARGETS_WEAKEST
}

fn oracle_attack(game: &mut Game, path: &mut Path) -> Sight<'static> {
    if let Some(ending) = game.advance(path).or_else(|| game.ending()) {
        return Sight::Ended(Some(ending));
    }
    let face = |id| {
        let unit = game.unit(id);
        Face {
            name: unit.card.name(),
            golden: unit.card.golden,
            stats: [game.attack_of(id), unit.health, unit.max_health],
            keywords: in_effect(game.keywords_of(id)),
        }
    };
    Sight::Boards([0, 1].map(|side| game.board(side).into_iter().map(face).collect()))
}

/// Steps through the next attack, and returns the number of steps too.
fn engine_attack<'a>(cards: &'a CardSet, battle: &mut Battle, path: &mut Path) -> (Sight<'a>, u32) {
    let (mut attacked, mut steps) = (false, 0);
    while !attacked {
        steps += 1;
        let mut watch = |event| attacked |= matches!(event, Event::Attacked { .. });
        if battle.step(path, &mut watch) != Step::Continue {
            return (Sight::Ended(battle.outcome().map(ending)), steps);
        }
    }
    // The engine may take one more step to see that the battle is over.
    let (mut ahead, mut busy) = (battle.clone(), false);
    let mut watch = |event| busy |= !matches!(event, Event::Ended { .. } | Event::Passed { .. });
    if let (Step::Finished(outcome), false) = (ahead.step(&mut Path::default(), &mut watch), busy) {
        return (Sight::Ended(Some(ending(outcome))), steps);
    }
    let face = |minion: Fighter| Face {
        name: cards.card(minion.card()).unwrap().name(),
        golden: minion.card().is_golden(),
        stats: [minion.attack(), minion.health(), minion.max_health()],
        keywords: in_effect(minion.keywords()),
    };
    let boards = Side::BOTH.map(|side| battle.minions(side).map(face).collect());
    (Sight::Boards(boards), steps)
}

fn describe(sight: &Sight<'_>) -> String {
    let face = |face: &Face<'_>| {
        let ([attack, health, max], golden) = (face.stats, ["", "golden "][face.golden as usize]);
        let (name, keywords) = (face.name, face.keywords);
        format!("{attack}/{health} of {max} {golden}{name} [{keywords}]")
    };
    let board = |faces: &[Face<'_>]| faces.iter().map(face).collect::<Vec<_>>().join("; ");
    match sight {
        Sight::Boards([first, second]) => format!("{}  VS  {}", board(first), board(second)),
        Sight::Ended(ending) => format!("the end, {ending:?}"),
    }
}

fn differences(engine: &Shares<Sight<'_>>, oracle: &Shares<Sight<'_>>) -> String {
    let mut text = String::new();
    for (who, own, other) in [("engine", engine, oracle), ("oracle", oracle, engine)] {
        let likelier = own
            .iter()
            .filter(|&(s, &p)| other.get(s).is_none_or(|q| p > q + 1e-9));
        for (sight, share) in likelier.take(3) {
            writeln!(text, "  {who} {share:.4}: {}", describe(sight)).unwrap();
        }
    }
    text
}

/// Follows one battle, and returns the number of attacks compared.
pub(crate) fn follow(setup: &Setup, seed: u64) -> Result<u32, String> {
    let (cards, mut dice) = (CardSet::classic(), Dice::new(!seed));
    let matchup: Matchup = setup.matchup(&cards);
    // Each battle goes with its bare state, whose key tells which battles are the same.
    let mut battles = vec![(matchup.battle(), matchup.start(), 1.0)];
    let mut games = Games::from_iter([(Game::new(setup), 1.0)]);
    let mut last = String::from("the start");
    for attack in 0..ATTACKS {
        let (mut engine, mut engine_ways, mut budget) = (Shares::new(), Vec::new(), BRANCHES);
        let listed = battles.iter().try_for_each(|from| {
            every_path(&mut budget, |path| {
                let (sight, _) = engine_attack(&cards, &mut from.0.clone(), path);
                *engine.entry(sight.clone()).or_default() += from.2 * path.probability();
                engine_ways.push((sight, from, path.rewound()));
            })
        });
        let (mut oracle, mut oracle_ways, mut budget) = (Shares::new(), Vec::new(), BRANCHES);
        let listed = listed.and_then(|()| {
            games.iter().try_for_each(|(game, mass)| {
                every_path(&mut budget, |path| {
                    let mut game = game.clone();
                    let sight = oracle_attack(&mut game, path);
                    *oracle.entry(sight.clone()).or_default() += mass * path.probability();
                    oracle_ways.push((sight, game, mass * path.probability()));
                })
            })
        });
        if listed.is_none() {
            return Ok(attack);
        }
        if !agree(&engine, &oracle) {
            let differences = differences(&engine, &oracle);
            return Err(format!("{setup}\n  after {last}\n{differences}"));
        }

        let going_on = engine.keys().filter(|s| matches!(s, Sight::Boards(_)));
        let going_on: Vec<&Sight<'_>> = going_on.collect();
        if going_on.is_empty() {
            return Ok(attack + 1);
        }
        let seen = dice.among(&going_on);
        games.clear();
        for (_, game, mass) in oracle_ways.into_iter().filter(|way| way.0 == *seen) {
            *games.entry(game).or_default() += mass / oracle[seen];
        }
        let mut merged = BTreeMap::new();
        for (_, from, mut path) in engine_ways.into_iter().filter(|way| way.0 == *seen) {
            let (mut battle, mut state, mass) = from.clone();
            for _ in 0..engine_attack(&cards, &mut battle, &mut path.rewound()).1 {
                let _ = matchup.step(&mut state, &mut Default::default(), &mut path);
            }
            let mut key = Vec::new();
            matchup.pack(&state, &mut key);
            let held = merged.entry(key).or_insert((battle, state, 0.0));
            held.2 += mass * path.probability() / engine[seen];
        }
        battles = merged.into_values().collect();
        last = describe(seen);
    }
    Ok(ATTACKS)
}

#[test]
fn every_attack_has_the_same_results_as_in_the_oracle() {
    let (mut attacks, mut faults) = (0, Vec::new());
    for seed in seeds(1500) {
        match follow(&setup(seed, 0..=7), seed) {
            Ok(compared) => attacks += u64::from(compared),
            Err(fault) => faults.push(format!("seed {seed}: {fault}")),
        }
    }
    faults.sort_by_key(String::len);
    let shortest = faults[..faults.len().min(8)].join("\n");
    assert!(faults.is_empty(), "{} differ:\n{shortest}", faults.len());
    assert!(attacks > 4 * seeds(1500).end, "only {attacks} attacks");
    println!("{attacks} attacks compared");
}
