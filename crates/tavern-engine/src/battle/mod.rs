//! The battle engine, and the handle by which a game steps it.

mod board;
mod rules;
mod run;
mod state;

use std::ops::ControlFlow;

use sim_core::{Observer, RandomSource, Side, Step};

pub use run::ActionContext;
pub(crate) use run::{Fight, Scratch};
pub(crate) use state::{Bookmark, MAX_ATTACHED, State};

use crate::{Event, Fighter, Matchup, Odds, OddsOptions, Outcome};

/// One battle, to step through and watch. It owns all that it needs, so it can live in a game
/// engine's component or move to another thread.
///
/// ```
/// use tavern_engine::sim_core::{Seeded, Step};
/// use tavern_engine::{Board, CardSet, Event, Matchup, Side};
///
/// let cards = CardSet::classic();
/// let ours = Board::new([cards.minion("Harvest Golem")?]);
/// let theirs = Board::new([cards.minion("Vulgar Homunculus")?]);
/// let mut battle = Matchup::new(&cards, &ours, &theirs)?.battle();
///
/// let mut chance = Seeded::new(0, 0);
/// let mut events: Vec<Event> = Vec::new();
/// while battle.step(&mut chance, &mut events) == Step::Continue {
///     println!("{} minions left", battle.minions(Side::First).count());
/// }
/// assert!(matches!(events.last(), Some(Event::Ended { .. })));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Battle {
    /// The matchup, as if it began where the battle now stands.
    rest: Matchup,
    status: Step<Outcome>,
}

impl Battle {
    pub(crate) fn new(matchup: &Matchup) -> Self {
        Self {
            rest: matchup.clone(),
            status: Step::Continue,
        }
    }

    /// Plays one attack or one start-of-combat effect, with the deaths that follow, and tells
    /// `observer` what happens. Pass `&mut ()` to watch nothing.
    ///
    /// Once the battle has ended, this does nothing and returns the same again.
    pub fn step(
        &mut self,
        chance: &mut impl RandomSource,
        observer: &mut impl Observer<Event>,
    ) -> Step<Outcome> {
        self.watched_step(chance, &mut |event| observer.observe(event))
    }

    /// One copy of the engine serves every observer and source of chance.
    fn watched_step(
        &mut self,
        mut chance: &mut dyn RandomSource,
        mut observer: &mut dyn FnMut(Event),
    ) -> Step<Outcome> {
        if self.status != Step::Continue {
            return self.status;
        }
        let rest = &mut self.rest;
        if rest.steps_left > 0 {
            rest.steps_left -= 1;
            let scratch = &mut Scratch::default();
            let (cards, boards, state) = (&rest.cards, &rest.boards, &mut rest.start);
            self.status =
                Fight::new(cards, boards, state, scratch, &mut chance, &mut observer).run(1);
        }
        match self.status {
            Step::Continue if rest.steps_left > 0 => return Step::Continue,
            Step::Continue => self.status = Step::Unfinished,
            Step::Finished(_) | Step::Unfinished => {}
        }
        let outcome = self.outcome();
        observer(Event::Ended { outcome });
        self.status
    }

    /// Steps to the end. Returns `None` if the battle hit a limit.
    pub fn finish(
        &mut self,
        chance: &mut impl RandomSource,
        observer: &mut impl Observer<Event>,
    ) -> Option<Outcome> {
        while self.step(chance, observer) == Step::Continue {}
        self.outcome()
    }

    /// How it ended, or `None` if it is still going or hit a limit.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.status {
            Step::Finished(outcome) => Some(outcome),
            Step::Continue | Step::Unfinished => None,
        }
    }

    /// A side's minions as they now stand, left to right.
    pub fn minions(&self, side: Side) -> impl Iterator<Item = Fighter> {
        self.rest.start.fighters(self.rest.cards.tag(), side)
    }

    /// The odds from where the battle now stands, as [`Matchup::odds`] finds them, or `None` once
    /// it has ended.
    pub fn odds(&self) -> Option<Odds> {
        self.odds_with(&OddsOptions::new())
    }

    /// As [`odds`](Self::odds), found as `options` say.
    pub fn odds_with(&self, options: &OddsOptions) -> Option<Odds> {
        self.odds_watched(options, |_| ControlFlow::Continue(()))
    }

    /// As [`odds_with`](Self::odds_with), with a watcher like that of [`Matchup::odds_watched`].
    pub fn odds_watched(
        &self,
        options: &OddsOptions,
        watch: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Option<Odds> {
        (self.status == Step::Continue).then(|| self.rest.odds_watched(options, watch))
    }
}
