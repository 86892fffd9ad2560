//! A battle's draws and events, hashed and, on request, written out.

use std::cell::RefCell;
use std::fmt::Write;

use tavern_engine::sim_core::{RandomSource, Seeded, Side, Simulation, Step};
use tavern_engine::{CardSet, Event, Fighter, Keywords, Matchup, MinionId, Outcome};

/// A battle that goes past one of these is too near the engine's limits to be pinned.
const MOST_STEPS: u32 = 150;
const MOST_EVENTS_IN_A_STEP: u32 = 300;

const KEYWORDS: [Keywords; 10] = [
    Keywords::TAUNT,
    Keywords::DIVINE_SHIELD,
    Keywords::POISONOUS,
    Keywords::WINDFURY,
    Keywords::MEGA_WINDFURY,
    Keywords::REBORN,
    Keywords::CLEAVE,
    Keywords::MAGNETIC,
    Keywords::CANNOT_ATTACK,
    Keywords::TARGETS_WEAKEST,
];

/// FNV-1a, a word at a time. The standard library's hashes may change between releases.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hash(u64);

impl Default for Hash {
    fn default() -> Hash {
        Hash(0xCBF2_9CE4_8422_2325)
    }
}

impl Hash {
    fn add(&mut self, word: i64) {
        self.0 = (self.0 ^ word as u64).wrapping_mul(0x100_0000_01B3);
    }

    fn add_line(&mut self, name: &str, numbers: &[i64]) {
        name.bytes().for_each(|byte| self.add(byte.into()));
        numbers.iter().for_each(|&number| self.add(number));
    }

    pub(crate) fn folded(self) -> u32 {
        (self.0 >> 32) as u32 ^ self.0 as u32
    }
}

/// What some battles did. Draws and events are hashed apart: no user can see how they interleave.
#[derive(Default)]
pub(crate) struct Record {
    pub(crate) draws: Hash,
    pub(crate) events: Hash,
    /// The same as text, if it is wanted.
    pub(crate) text: Option<String>,
}

struct Chance<'a>(Seeded, &'a RefCell<&'a mut Record>);

impl RandomSource for Chance<'_> {
    fn choose(&mut self, n: u32) -> u32 {
        let choice = self.0.choose(n);
        let mut record = self.1.borrow_mut();
        record.draws.add_line("", &[n.into(), choice.into()]);
        if let Some(text) = &mut record.text {
            writeln!(text, "    draw {choice} of {n}").unwrap();
        }
        choice
    }
}

impl Record {
    fn line(&mut self, name: &str, numbers: &[i64]) {
        self.events.add_line(name, numbers);
        if let Some(text) = &mut self.text {
            writeln!(text, "  {name} {numbers:?}").unwrap();
        }
    }

    /// Its card's name, then its id, attack, health, maximum health, keywords and goldenness.
    fn fighter(&mut self, minion: Fighter, cards: &CardSet) {
        let has = |bits, &keyword| 2 * bits + i64::from(minion.keywords().contains(keyword));
        let numbers = [
            minion.id().number().into(),
            minion.attack().into(),
            minion.health().into(),
            minion.max_health().into(),
            KEYWORDS.iter().rev().fold(0, has),
            minion.card().is_golden().into(),
        ];
        self.line(cards.card(minion.card()).unwrap().name(), &numbers);
    }

    fn event(&mut self, event: Event, cards: &CardSet) {
        let id = |minion: MinionId| i64::from(minion.number());
        let number = |side: Side| i64::from(side == Side::Second);
        match event {
            Event::Deployed {
                side,
                position,
                minion,
                ..
            }
            | Event::Summoned {
                side,
                position,
                minion,
                ..
            } => {
                let is_new = matches!(event, Event::Summoned { .. });
                let name = if is_new { "summoned" } else { "deployed" };
                self.line(name, &[number(side), position as i64]);
                self.fighter(minion, cards);
            }
            Event::Began { first, .. } => self.line("began", &[number(first)]),
            Event::HeroPower { side, .. } => self.line("hero power", &[number(side)]),
            Event::Triggered {
                minion, trigger, ..
            } => {
                self.line(&format!("on {trigger}"), &[id(minion)]);
            }
            Event::Passed { side, .. } => self.line("passed", &[number(side)]),
            Event::Attacked {
                attacker, target, ..
            } => {
                self.line("attacked", &[id(attacker), id(target)]);
            }
            Event::Damaged { amount, source, .. } => {
                self.line("damaged", &[amount.into(), source.map_or(-1, id)]);
            }
            Event::ShieldLost { .. } => self.line("shield lost", &[]),
            Event::Destroyed { minion, .. } => self.line("destroyed", &[id(minion)]),
            Event::Changed { .. } => self.line("changed", &[]),
            Event::Died { minion, .. } => self.line("died", &[id(minion)]),
            Event::Ended { outcome, .. } => {
                let figures = |end: Outcome| [end.score().into(), end.is_stalemate().into()];
                self.line("ended", outcome.map(figures).as_slice().as_flattened());
            }
            // A kind of event that was added later.
            _ => {}
        }
        if let Some(minion) = event.changed_minion() {
            self.fighter(minion, cards);
        }
    }

    /// Adds one battle. Returns its outcome, unless it came near a limit.
    pub(crate) fn watch(&mut self, matchup: &Matchup, seeded: Seeded) -> Option<Outcome> {
        let record = RefCell::new(self);
        let (mut battle, mut chance) = (matchup.battle(), Chance(seeded, &record));
        let mut is_quiet = true;
        for _ in 0..MOST_STEPS {
            let mut events = 0;
            let step = battle.step(&mut chance, &mut |event| {
                events += 1;
                record.borrow_mut().event(event, matchup.cards());
            });
            is_quiet &= events <= MOST_EVENTS_IN_A_STEP;
            if step != Step::Continue {
                break;
            }
        }
        battle.outcome().filter(|_| is_quiet)
    }

    /// Adds the draws of one battle as a sampler plays it: whole, and with nobody watching.
    pub(crate) fn sample(&mut self, matchup: &Matchup, seeded: Seeded) -> Option<Outcome> {
        let record = RefCell::new(self);
        let (mut state, mut scratch) = (matchup.start(), Default::default());
        matchup.play(&mut state, &mut scratch, &mut Chance(seeded, &record))
    }
}
