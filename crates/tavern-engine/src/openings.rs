//! The first steps of a long run's battles, which are played once and then looked up.
//!
//! A battle is settled by its choices, so battles that begin with the same choices stand in the same
//! place. The book is a tree of the choices that keep coming up, with a bookmark after each step. A
//! battle makes its draws down the tree, and is played from the last bookmark that it passes. Its
//! draws, its outcome and the work counted for it are the same whatever the book holds.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use sim_core::{RandomSource, Seeded, Simulation, Step, Tally};

use crate::battle::{Bookmark, Scratch, State};
use crate::{BattleTally, Matchup, Outcome};

/// The size at which a book stops growing. A larger one loses to the processor's caches what it saves.
const MAX_BYTES: usize = 512 << 10;
/// How many battles leave the book at one place before it grows there.
const VISITS: u32 = 12;
/// The same for the start, so that a short run keeps no book.
const FIRST_VISITS: u32 = 128;
/// The most choices and steps on one path. Dropping a book recurses this deep.
const MAX_DEPTH: u32 = 200;

/// What is known of the battles of one matchup. Threads share it.
#[derive(Default)]
pub(crate) struct Book {
    start: Node,
    bytes: AtomicUsize,
}

/// The place that some choices lead to.
#[derive(Default)]
struct Node {
    next: OnceLock<Next>,
    /// The battles that found nothing here. Threads may lose a count, which does no harm.
    visits: AtomicU32,
}

enum Next {
    /// A choice, with a node for each option.
    Choice(Box<[Node]>),
    /// A step ends here.
    Stop(Box<Stop>),
    /// The battle ends here, after so much work.
    End(Outcome, u64),
}

#[repr(C)]
struct Stop {
    /// It comes first, since most battles only pass through.
    then: Node,
    steps: u32,
    work: u64,
    mark: Bookmark,
}

/// Notes how many options one of its choices has.
struct Listener<'a> {
    chance: &'a mut dyn RandomSource,
    /// The choices to let pass before that one.
    before: u32,
    options: Option<u32>,
}

impl RandomSource for Listener<'_> {
    fn choose(&mut self, n: u32) -> u32 {
        match self.before.checked_sub(1) {
            Some(before) => self.before = before,
            None => _ = self.options.get_or_insert(n),
        }
        self.chance.choose(n)
    }
}

impl Book {
    /// Plays a battle of the matchup that the book is about. `state` is any earlier battle's, and
    /// `play` takes a battle on for at most so many steps.
    #[inline(always)]
    pub(crate) fn play<R: RandomSource + Clone>(
        &self,
        matchup: &Matchup,
        (state, scratch): (&mut State, &mut Scratch),
        chance: &mut R,
        play: impl FnOnce(&Matchup, &mut State, &mut Scratch, &mut R, u32) -> Option<Outcome>,
    ) -> Option<Outcome> {
        let (mut node, mut ahead) = (&self.start, chance.clone());
        let (mut last, mut depth, mut depth_of_last) = (None, 0, 0);
        while let Some(next) = node.next.get() {
            depth += 1;
            node = match next {
                Next::Choice(options) => &options[ahead.choose(options.len() as u32) as usize],
                Next::Stop(stop) => {
                    (last, depth_of_last, *chance) = (Some(&**stop), depth, ahead.clone());
                    &stop.then
                }
                &Next::End(outcome, work) => {
                    *chance = ahead;
                    scratch.add_work(work);
                    return Some(outcome);
                }
            };
        }
        let (mut steps, work) = last.map_or((0, 0), |stop| (stop.steps, stop.work));
        match last {
            Some(stop) => state.resume(&matchup.start, &stop.mark),
            None => state.restart(&matchup.start),
        }
        scratch.add_work(work);
        if self.is_due_to_grow(node, depth) && steps < matchup.steps_left {
            let listener = Listener {
                chance,
                before: depth - depth_of_last,
                options: None,
            };
            match self.grow(node, last, matchup, (state, scratch), listener) {
                Step::Continue => steps += 1,
                Step::Finished(outcome) => return Some(outcome),
                Step::Unfinished => return None,
            }
        }
        play(matchup, state, scratch, chance, matchup.steps_left - steps)
    }

    /// [`play`](Self::play) for a trial's own generator.
    #[inline(never)]
    pub(crate) fn play_seeded(
        &self,
        matchup: &Matchup,
        state: &mut State,
        scratch: &mut Scratch,
        chance: &mut Seeded,
    ) -> Option<Outcome> {
        self.play(matchup, (state, scratch), chance, Matchup::play_seeded)
    }

    /// Counts a battle that leaves the book at `node`.
    #[inline]
    fn is_due_to_grow(&self, node: &Node, depth: u32) -> bool {
        if self.bytes.load(Relaxed) >= MAX_BYTES || depth >= MAX_DEPTH {
            return false;
        }
        let visits = node.visits.load(Relaxed).saturating_add(1);
        node.visits.store(visits, Relaxed);
        visits >= if depth == 0 { FIRST_VISITS } else { VISITS }
    }

    /// Plays the step after `last`, and notes what it does at `node`.
    #[inline(never)]
    fn grow(
        &self,
        node: &Node,
        last: Option<&Stop>,
        matchup: &Matchup,
        (state, scratch): (&mut State, &mut Scratch),
        mut listener: Listener<'_>,
    ) -> Step<Outcome> {
        let (steps, work) = last.map_or((0, 0), |stop| (stop.steps, stop.work));
        let before = scratch.work();
        let status = matchup.step(state, scratch, &mut listener);
        let work = work + (scratch.work() - before);
        let (next, bytes) = match (listener.options, status) {
            (Some(options), _) => {
                let options = Box::from_iter((0..options).map(|_| Node::default()));
                let bytes = size_of_val(&*options);
                (Next::Choice(options), bytes)
            }
            (None, Step::Continue) => {
                let mark = state.bookmark();
                let bytes = size_of::<Stop>() + mark.heap_bytes();
                let stop = Stop {
                    then: Node::default(),
                    steps: steps + 1,
                    work,
                    mark,
                };
                (Next::Stop(Box::new(stop)), bytes)
            }
            (None, Step::Finished(outcome)) => (Next::End(outcome, work), 0),
            // Only playing the step says which limit it hits.
            (None, Step::Unfinished) => return status,
        };
        if node.next.set(next).is_ok() {
            self.bytes.fetch_add(bytes, Relaxed);
        }
        status
    }
}

/// A matchup that is sampled a part at a time, and remembers the first steps of its battles from one
/// part to the next, in about half a megabyte at most. [`Matchup::odds`] does the same within one call.
///
/// ```
/// use tavern_engine::{BattleTally, CardSet, LongRun, Matchup};
///
/// let text = "* Kaboom Bot\n* Rat Pack\nvs\n* Harvest Golem\n* Mecharoo";
/// let matchup = Matchup::parse(text, &CardSet::classic())?;
/// let run = LongRun::new(matchup.clone());
/// for part in [0..5000, 5000..10_000] {
///     assert_eq!(run.sample(0, part.clone()), BattleTally::sample(&matchup, 0, part));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct LongRun {
    matchup: Matchup,
    book: Book,
}

impl LongRun {
    /// A run that remembers nothing yet.
    pub fn new(matchup: Matchup) -> Self {
        let book = Book::default();
        Self { matchup, book }
    }

    /// Its matchup.
    pub fn matchup(&self) -> &Matchup {
        &self.matchup
    }

    /// What [`BattleTally::sample`] gives, and faster once a few thousand battles have been played.
    pub fn sample(&self, seed: u64, battles: Range<u64>) -> BattleTally {
        let (mut state, mut scratch) = (self.matchup.start(), Scratch::default());
        let mut tally = BattleTally::default();
        for battle in battles {
            let chance = &mut Seeded::new(seed, battle);
            tally.record((self.book).play_seeded(&self.matchup, &mut state, &mut scratch, chance));
        }
        tally
    }
}

impl fmt::Debug for LongRun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LongRun")
            .field("matchup", &self.matchup)
            .finish_non_exhaustive()
    }
}
