//! The search against a list of every battle, made with no merging and no pruning.

use std::collections::BTreeSet;

use tavern_engine::check::{Attack, Checker, Record};
use tavern_engine::sim_core::{RandomSource, Seeded};
use tavern_engine::{Matchup, Side};

use crate::{attacks_of, matchup, record_of};

const MINIONS: [&str; 12] = [
    "Scallywag",
    "golden Scallywag",
    "Kaboom Bot",
    "Harvest Golem",
    "Selfless Hero",
    "Unstable Ghoul",
    "Red Whelp",
    "Micro Mummy",
    "Fiendish Servant",
    "Yo-Ho-Ogre",
    "Khadgar",
    "2/3 Imp, windfury",
];

/// Makes the choices of a list, and then first options, noting how many each had.
struct Path(Vec<(u32, u32)>, usize);

impl RandomSource for Path {
    fn choose(&mut self, n: u32) -> u32 {
        if self.1 == self.0.len() {
            self.0.push((0, n));
        }
        self.1 += 1;
        self.0[self.1 - 1].0
    }
}

/// The attacks and score of every battle, unless there are too many.
fn every_battle(matchup: &Matchup) -> Option<BTreeSet<(Vec<Attack>, i32)>> {
    let (mut all, mut path) = (BTreeSet::new(), Path(Vec::new(), 0));
    for _ in 0..3000 {
        let mut events = Vec::new();
        let outcome = matchup.battle().finish(&mut path, &mut events)?;
        all.insert((attacks_of(events), outcome.score()));
        while path.0.pop_if(|(choice, n)| *choice + 1 == *n).is_some() {}
        let Some(last) = path.0.last_mut() else {
            return Some(all);
        };
        (last.0, path.1) = (last.0 + 1, 0);
    }
    None
}

#[test]
fn an_altered_record_departs_where_the_list_of_all_battles_says() {
    let mut dice = Seeded::new(10, 0);
    let mut pick = |n: usize| dice.choose(n as u32) as usize;
    let mut seen = [0; 2];
    for _ in 0..150 {
        let mut side =
            || String::from_iter((0..=pick(3)).map(|_| format!("* {}\n", MINIONS[pick(12)])));
        let matchup = matchup(&format!("{}vs\n{}", side(), side()));
        let Some(all) = every_battle(&matchup) else {
            continue;
        };
        for _ in 0..8 {
            let (mut attacks, mut score) = all.iter().nth(pick(all.len())).unwrap().clone();
            let (at, other) = (
                pick(attacks.len() + 1),
                Attack::new(Side::BOTH[pick(2)], pick(2), pick(3)),
            );
            match pick(4) {
                0 => attacks.truncate(at),
                1 => attacks.insert(at, other),
                2 => score += 1,
                _ => {}
            }
            let record = Record::new()
                .with_attacks(attacks.clone())
                .with_result(score);
            let check = Checker::new().check(&matchup, &record);
            let context = format!("{matchup}{record}");

            let shared = |other: &[Attack]| {
                other
                    .iter()
                    .zip(&attacks)
                    .take_while(|(a, b)| a == b)
                    .count()
            };
            let followed = all.iter().map(|(other, _)| shared(other)).max().unwrap();
            let is_possible = all.contains(&(attacks.clone(), score));
            seen[usize::from(is_possible)] += 1;
            assert_eq!(
                (check.is_possible(), check.followed()),
                (Some(is_possible), followed),
                "{context}"
            );
            if is_possible {
                assert_eq!(record_of(check.replay().unwrap()), record, "{context}");
                continue;
            }
            let furthest = || all.iter().filter(|(other, _)| shared(other) == followed);
            let next = BTreeSet::from_iter(
                furthest().filter_map(|(other, _)| other.get(followed).copied()),
            );
            let ends = BTreeSet::from_iter(
                furthest()
                    .filter(|it| it.0.len() == followed)
                    .map(|it| it.1),
            );
            let departure = check.departure().unwrap();
            assert_eq!(
                BTreeSet::from_iter(departure.allowed_attacks()),
                next,
                "{context}"
            );
            assert_eq!(
                BTreeSet::from_iter(departure.allowed_results()),
                ends,
                "{context}"
            );
        }
    }
    assert!(seen.iter().all(|&count| count > 200), "{seen:?}");
}
