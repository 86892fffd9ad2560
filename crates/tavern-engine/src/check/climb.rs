//! Reaching a record by changing one choice at a time of the battle that follows it furthest.
//!
//! With many random summons, few battles have them all right. Here a right one is kept while the
//! others change. This is simulated annealing, so it proves nothing.

use std::mem;

use sim_core::{RandomSource, Seeded, Step};

use super::Record;
use super::branches::Branches;
use super::follow::{Branch, play};
use crate::{Battle, MAX_MINIONS, Matchup};

const CHANGES_PER_CLIMB: u64 = 10_000;
/// A change is this many times less likely to be kept for each attack that it loses.
const ODDS_OF_A_STEP_BACK: u32 = 6;
const WORK_PER_STEP: u64 = 16;

/// A step of the battle being changed.
struct Played {
    before: Battle,
    followed_before: usize,
    ranks: Vec<u32>,
    choices: Vec<u32>,
}

pub(super) struct Climber<'a> {
    record: &'a Record,
    dice: Seeded,
    work: u64,
    /// The most attacks that any battle has followed.
    pub(super) furthest: usize,
}

impl<'a> Climber<'a> {
    pub(super) fn new(record: &'a Record) -> Self {
        Self {
            record,
            dice: Seeded::new(0, 1),
            work: 0,
            furthest: 0,
        }
    }

    /// The choices of a battle that agrees with the record, if one turns up within the budget.
    pub(super) fn climb(&mut self, matchup: &Matchup, budget: u64) -> Option<Vec<u32>> {
        let (mut steps, mut followed) = (Vec::<Played>::new(), 0);
        // By step. They outlast a battle that departs early, for the next one that gets that far.
        let mut luck: Vec<Vec<u32>> = Vec::new();
        for change in 0u64.. {
            if self.work > budget {
                break;
            }
            if change.is_multiple_of(CHANGES_PER_CLIMB) {
                (steps, luck, followed) = (Vec::new(), Vec::new(), 0);
            }
            let (from, ranks) = self.change(&steps);
            let (battle, before) = match steps.get(from) {
                Some(step) => (step.before.clone(), step.followed_before),
                None => (matchup.battle(), 0),
            };
            let later = luck.iter().skip(from + 1).map(Vec::as_slice);
            let hints = [ranks.as_slice()].into_iter().chain(later);
            let (new_steps, last) = self.play_on(battle, before, hints, budget);
            self.furthest = self.furthest.max(last.followed);

            let mut lost = last.followed..followed;
            if last.agrees || lost.all(|_| self.dice.choose(ODDS_OF_A_STEP_BACK) == 0) {
                steps.truncate(from);
                steps.extend(new_steps);
                luck.resize(luck.len().max(steps.len()), Vec::new());
                for (ranks, step) in luck.iter_mut().zip(&steps).skip(from) {
                    ranks.clone_from(&step.ranks);
                }
                followed = last.followed;
            }
            if last.agrees {
                return Some(steps.into_iter().flat_map(|step| step.choices).collect());
            }
        }
        None
    }

    /// Picks one of all the choices, and gives its step with that step's new ranks.
    fn change(&mut self, steps: &[Played]) -> (usize, Vec<u32>) {
        self.work += steps.len() as u64;
        let count: usize = steps.iter().map(|step| step.ranks.len()).sum();
        let mut at = self.dice.choose(count.max(1) as u32) as usize;
        for (number, step) in steps.iter().enumerate() {
            if at < step.ranks.len() {
                let mut ranks = step.ranks.clone();
                ranks[at] = self.dice.choose(u32::MAX);
                return (number, ranks);
            }
            at -= step.ranks.len();
        }
        (0, Vec::new())
    }

    /// Plays until the battle agrees with the record or leaves it. Gives its steps, and the last.
    fn play_on<'h>(
        &mut self,
        mut battle: Battle,
        mut followed: usize,
        mut hints: impl Iterator<Item = &'h [u32]>,
        budget: u64,
    ) -> (Vec<Played>, Branch) {
        let mut steps = Vec::new();
        loop {
            let hints = hints.next().unwrap_or_default();
            let (after, mut branch, ranks) = self.play_step(&battle, followed, hints);
            steps.push(Played {
                before: mem::replace(&mut battle, after),
                followed_before: mem::replace(&mut followed, branch.followed),
                ranks,
                choices: mem::take(&mut branch.choices),
            });
            let has_stopped = branch.other_attack.is_some() || branch.step != Step::Continue;
            if branch.agrees || has_stopped || self.work > budget {
                return (steps, branch);
            }
        }
    }

    /// Plays a step as `hints` say, but tries the other targets where only the target is wrong.
    fn play_step(
        &mut self,
        from: &Battle,
        followed: usize,
        hints: &[u32],
    ) -> (Battle, Branch, Vec<u32>) {
        let attacks = self.record.attacks().unwrap_or_default();
        let (mut branches, mut tries) = (Branches::default(), 0);
        loop {
            let mut battle = from.clone();
            let branch = play(
                &mut battle,
                self.record,
                followed,
                &mut branches,
                hints,
                &mut self.dice,
            );
            self.work += WORK_PER_STEP + branch.work;
            tries += 1;
            let has_wrong_target = (branch.other_attack.zip(attacks.get(branch.followed)))
                .is_some_and(|(made, real)| {
                    (made.side(), made.attacker()) == (real.side(), real.attacker())
                });
            let ranks = branches.ranks();
            if !has_wrong_target || tries == 2 * MAX_MINIONS || !branches.advance() {
                return (battle, branch, ranks);
            }
        }
    }
}
