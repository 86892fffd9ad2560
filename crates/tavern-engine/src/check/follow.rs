//! Playing one branch of a step, and watching for the attack at which it leaves the record.

use std::cell::Cell;

use sim_core::{BySide, Observer, RandomSource, Seeded, Side, Step};

use super::branches::{Branches, Draws};
use super::{Attack, Record};
use crate::{Battle, Event, Fighter, MinionId, Outcome};

/// A unit of work is about an event.
const WORK_PER_BRANCH: u64 = 16;

/// How one branch of a step went.
pub(super) struct Branch {
    pub(super) step: Step<Outcome>,
    /// Those made before any departure.
    pub(super) choices: Vec<u32>,
    /// How many of the record's attacks the battle has made.
    pub(super) followed: usize,
    /// The first attack that is not the record's next.
    pub(super) other_attack: Option<Attack>,
    /// The score, if the battle has ended without such an attack.
    pub(super) score: Option<i32>,
    /// Whether the battle has done all that the record says.
    pub(super) agrees: bool,
    /// As they stand now, or stood at the other attack.
    pub(super) boards: BySide<Vec<Fighter>>,
    pub(super) work: u64,
}

/// Plays the current one of `branches`, in a battle that has made `followed` of the attacks.
pub(super) fn play(
    battle: &mut Battle,
    record: &Record,
    followed: usize,
    branches: &mut Branches,
    hints: &[u32],
    dice: &mut Seeded,
) -> Branch {
    let has_departed = Cell::new(false);
    let mut follower = Follower {
        attacks: record.attacks().unwrap_or_default(),
        has_departed: &has_departed,
        followed,
        other_attack: None,
        boards: BySide::from_fn(|side| battle.minions(side).collect()),
        events: 0,
    };
    let mut draws = Draws::new(branches, hints, dice, &has_departed);
    let step = battle.step(&mut (&mut draws as &mut dyn RandomSource), &mut follower);
    let score = battle
        .outcome()
        .filter(|_| !has_departed.get())
        .map(Outcome::score);
    Branch {
        step,
        work: WORK_PER_BRANCH + follower.events + draws.choices.len() as u64,
        choices: draws.choices,
        followed: follower.followed,
        other_attack: follower.other_attack,
        score,
        agrees: follower.followed == follower.attacks.len()
            && record.results().iter().all(|&result| Some(result) == score),
        boards: follower.boards,
    }
}

struct Follower<'a> {
    attacks: &'a [Attack],
    has_departed: &'a Cell<bool>,
    followed: usize,
    other_attack: Option<Attack>,
    boards: BySide<Vec<Fighter>>,
    events: u64,
}

impl Follower<'_> {
    fn place(&self, id: MinionId) -> Option<(Side, usize)> {
        let on = |side| self.boards[side].iter().position(|m| m.id() == id);
        (Side::BOTH.into_iter()).find_map(|side| Some((side, on(side)?)))
    }

    fn follow_attack(&mut self, attacker: MinionId, target: MinionId) {
        let place = |id| {
            self.place(id)
                .expect("both minions of an attack are on the boards")
        };
        let ((side, attacker), (_, target)) = (place(attacker), place(target));
        let attack = Attack::new(side, attacker, target);
        if self.attacks.get(self.followed) == Some(&attack) {
            self.followed += 1;
        } else {
            self.other_attack = Some(attack);
            self.has_departed.set(true);
        }
    }
}

impl Observer<Event> for Follower<'_> {
    fn observe(&mut self, event: Event) {
        self.events += 1;
        if self.other_attack.is_some() {
            return;
        }
        match event {
            Event::Attacked {
                attacker, target, ..
            } => self.follow_attack(attacker, target),
            Event::Summoned {
                side,
                position,
                minion,
                ..
            } => self.boards[side].insert(position, minion),
            Event::Died { minion, .. } => {
                if let Some((side, position)) = self.place(minion) {
                    self.boards[side].remove(position);
                }
            }
            _ => {
                if let Some(minion) = event.changed_minion()
                    && let Some((side, position)) = self.place(minion.id())
                {
                    self.boards[side][position] = minion;
                }
            }
        }
    }
}
