//! Any battle again, event by event: as text, as JSON or as a web page.
//!
//! ```
//! use tavern_engine::replay::{Finder, Replay};
//! use tavern_engine::{CardSet, Matchup, Verdict};
//!
//! let boards = "* 2/2 Kaboom Bot \n * 2/4 Vulgar Homunculus \n vs \n * 2/2 Rat Pack \n * 5/3 Alleycat";
//! let matchup = Matchup::parse(boards, &CardSet::classic())?;
//!
//! // Battle 7 of the run with seed 0.
//! println!("{}", Replay::seeded(&matchup, 0, 7));
//!
//! // How could I have lost?
//! let loss = Finder::new().find(&matchup, Verdict::Loss)?;
//! assert_eq!(loss.outcome().map(|end| end.verdict()), Some(Verdict::Loss));
//! let html = loss.to_html("The one that got away");
//! # assert!(html.starts_with("<!DOCTYPE html>"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod choices;
mod climb;
mod costly;
pub(crate) mod entry;
mod find;
mod hero;
pub(crate) mod narrator;
mod page;
#[cfg(feature = "serde")]
pub(crate) mod stored;
mod text;

use std::iter;

use sim_core::{BySide, RandomSource, Scripted, Seeded, Simulation, Step};

pub use choices::ChoiceError;
pub use find::{FindError, Finder};
#[cfg(feature = "serde")]
pub use stored::StoredReplay;

use self::entry::{Ending, Entry};
use self::narrator::Heading;
use crate::{Battle, Event, Matchup, Outcome};

/// A busy battle can have hundreds of millions of events, and an ordinary one has about a hundred.
const DEFAULT_MAX_EVENTS: u64 = 100_000;

/// One whole battle of a matchup.
///
/// It holds the battle's [`Origin`] and not its events, so it stays small however long the battle
/// is. It prints as a transcript, and with the `serde` feature it serializes as versioned events.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    matchup: Matchup,
    origin: Origin,
    outcome: Option<Outcome>,
    max_events: u64,
}

/// Where a replay's chance comes from: with the matchup, all that it takes to play it again.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// A battle of a sampled run.
    #[non_exhaustive]
    Seeded {
        /// The run's seed.
        seed: u64,
        /// The battle's number in the run, from 0.
        battle: u64,
    },
    /// The answer to each random choice, in order.
    #[non_exhaustive]
    Scripted {
        /// The answers, as [`Replay::scripted`] takes them.
        choices: Vec<u32>,
    },
}

impl Origin {
    fn chance(&self) -> Box<dyn RandomSource + Send + Sync> {
        match self {
            Origin::Seeded { seed, battle } => Box::new(Seeded::new(*seed, *battle)),
            Origin::Scripted { choices } => Box::new(Scripted::new(choices.clone())),
        }
    }
}

/// One step of a replay: an attack or a start-of-combat effect, with all that follows from it.
#[derive(Clone, Debug)]
pub struct Frame {
    events: Vec<Event>,
    battle: Battle,
}

impl Frame {
    /// What happened, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The battle as the step left it, for its boards and its odds.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    fn is_last(&self) -> bool {
        matches!(self.events.last(), Some(Event::Ended { .. }))
    }
}

impl Replay {
    /// Battle number `battle`, from 0, of any run that samples `matchup` with this `seed`.
    pub fn seeded(matchup: &Matchup, seed: u64, battle: u64) -> Self {
        let mut chance = Seeded::new(seed, battle);
        Self {
            outcome: matchup.play(&mut matchup.start(), &mut Default::default(), &mut chance),
            matchup: matchup.clone(),
            origin: Origin::Seeded { seed, battle },
            max_events: DEFAULT_MAX_EVENTS,
        }
    }

    /// The battle in which chance makes these choices. Each is an option's number, from 0; a choice
    /// with only one option is left out.
    ///
    /// # Errors
    ///
    /// If a choice is not on offer, or the battle takes more or fewer choices than these.
    pub fn scripted(matchup: &Matchup, choices: &[u32]) -> Result<Self, ChoiceError> {
        Ok(Self {
            outcome: choices::play(matchup, choices)?,
            matchup: matchup.clone(),
            origin: Origin::Scripted {
                choices: choices.to_vec(),
            },
            max_events: DEFAULT_MAX_EVENTS,
        })
    }

    /// The battle that begins with these choices, which must fit, and has ordinary luck from there.
    pub(crate) fn continued(matchup: &Matchup, beginning: Vec<u32>) -> Self {
        let (outcome, choices) = choices::continue_from(matchup, beginning);
        Self {
            outcome,
            matchup: matchup.clone(),
            origin: Origin::Scripted { choices },
            max_events: DEFAULT_MAX_EVENTS,
        }
    }

    /// Sets after how many events the transcript, the JSON and the page leave out the remaining
    /// steps, and say so. The default is 100,000. [`frames`](Self::frames) always gives every step.
    #[must_use]
    pub fn with_max_events(mut self, events: u64) -> Self {
        self.max_events = events;
        self
    }

    /// Whether the transcript, the JSON and the page [leave steps out](Self::with_max_events).
    pub fn is_cut_short(&self) -> bool {
        self.shown_frames()
            .last()
            .is_some_and(|frame| !frame.is_last())
    }

    /// The frames within the budget of events: at least one.
    fn shown_frames(&self) -> impl Iterator<Item = Frame> + use<> {
        let (mut frames, mut left) = (self.frames(), self.max_events.max(1));
        iter::from_fn(move || {
            let frame = (left > 0).then(|| frames.next())??;
            left = left.saturating_sub(frame.events.len() as u64);
            Some(frame)
        })
    }

    /// The events of each of those frames, with their cards named.
    fn steps(&self) -> impl Iterator<Item = Vec<Entry>> {
        let entry = move |event| Entry::new(&self.matchup, event);
        (self.shown_frames()).map(move |frame| frame.events.into_iter().map(entry).collect())
    }

    fn heading(&self) -> Heading {
        let matchup = &self.matchup;
        Heading {
            origin: self.origin.clone(),
            heroes: BySide::from_fn(|side| hero::describe(matchup.board(side), matchup.cards())),
            ending: self.outcome.map(|outcome| Ending::new(matchup, outcome)),
            max_events: Some(self.max_events),
        }
    }

    /// The boards that fought.
    pub fn matchup(&self) -> &Matchup {
        &self.matchup
    }

    /// How to play it again.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// How it ended, or `None` if it hit a limit.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Plays it, a step at a time. The last frame ends with [`Event::Ended`].
    pub fn frames(&self) -> impl Iterator<Item = Frame> + Send + Sync + use<> {
        let mut chance = self.origin.chance();
        let mut running = Some(self.matchup.battle());
        iter::from_fn(move || {
            let (mut battle, mut events) = (running.take()?, Vec::new());
            let mut chance: &mut dyn RandomSource = &mut *chance;
            if battle.step(&mut chance, &mut events) == Step::Continue {
                running = Some(battle.clone());
            }
            Some(Frame { events, battle })
        })
    }
}
