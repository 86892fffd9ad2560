//! Spreading work over threads.

use std::error::Error;
use std::ops::Range;
use std::panic::resume_unwind;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use rayon::{Scope, ThreadPool, ThreadPoolBuilder};

use super::{Played, Player};
use crate::{Simulation, Tally};

/// A thread claims about this long a chunk of trials, so it soon notices a deadline or a panic.
const CHUNK_TIME: Duration = Duration::from_micros(250);
const MAX_CHUNK: u64 = 1024;

/// The calling thread and its helpers. The caller works too, so a short job starts at once, and
/// if the system refuses threads it reaches the same result alone.
pub(super) struct Workers {
    /// A pool of our own, in place of `rayon`'s current one.
    pool: Option<ThreadPool>,
    threads: usize,
    clock: Option<(Instant, Duration)>,
}

impl Workers {
    pub(super) fn new(threads: Option<usize>, time: Option<Duration>) -> Self {
        let clock = time.map(|time| (Instant::now(), time));
        let (pool, threads) = match threads {
            None => (None, current_pool_size()),
            Some(threads) if threads == 1 || clock.is_some() => (None, threads),
            Some(threads) => match ThreadPoolBuilder::new().num_threads(threads - 1).build() {
                Ok(pool) => (Some(pool), threads),
                Err(_) => (None, 1),
            },
        };
        Self {
            pool,
            threads,
            clock,
        }
    }

    /// The share of the allowed time that has passed.
    pub(super) fn time_used(&self) -> f64 {
        self.clock
            .map_or(0.0, |(start, time)| start.elapsed().div_duration_f64(time))
    }

    /// Plays `trials`, or as many from their start as time allows.
    pub(super) fn sample<S, T>(
        &self,
        simulation: &S,
        seed: u64,
        trials: Range<u64>,
        tally: &mut T,
    ) -> Played
    where
        S: Simulation + Sync,
        T: Tally<S::Outcome> + Send,
    {
        // Chunks are claimed in order and always finished, so the trials played have no gap.
        let tickets = Tickets::new(trials, self.threads);
        let parts = self.on_each_thread(&tickets, || {
            let (mut player, mut part) = (Player::new(simulation, seed), T::default());
            let (mut most, mut played) = (1, 0);
            while let Some(chunk) = tickets.claim(most) {
                let started = Instant::now();
                played += chunk.end - chunk.start;
                player.play(chunk, &mut part);
                if self.time_used() >= 1.0 {
                    tickets.close();
                }
                let quick = started.elapsed() < CHUNK_TIME;
                most = if quick { most * 2 } else { most / 2 }.clamp(1, MAX_CHUNK);
            }
            (part, played, player.work_done())
        });
        let mut total = Played::default();
        for (part, trials, work) in parts {
            tally.merge(part);
            total.add(Played { trials, work });
        }
        total
    }

    pub(super) fn map<I: Sync, R: Send>(
        &self,
        items: &[I],
        job: impl Fn(&I) -> R + Sync,
    ) -> Vec<R> {
        let tickets = Tickets::new(0..items.len() as u64, self.threads);
        let parts = self.on_each_thread(&tickets, || {
            let indices = std::iter::from_fn(|| Some(tickets.claim(1)?.start as usize));
            Vec::from_iter(indices.map(|index| (index, job(&items[index]))))
        });
        let mut results: Vec<_> = parts.into_iter().flatten().collect();
        results.sort_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// Runs `work`, which takes from `tickets` until none is left, once on each thread.
    fn on_each_thread<R: Send>(&self, tickets: &Tickets, work: impl Fn() -> R + Sync) -> Vec<R> {
        fn share<'s, R: Send>(
            scope: &Scope<'s>,
            work: &'s (impl Fn() -> R + Sync),
            results: &'s mut [Option<R>],
        ) -> R {
            for result in results {
                scope.spawn(move |_| *result = Some(work()));
            }
            work()
        }

        let work = || {
            let _stop_others_on_panic = CloseOnDrop(tickets);
            work()
        };
        if self.clock.is_some() {
            return self.on_new_threads(tickets, work);
        }
        let helpers = tickets.left().min(self.threads as u64);
        let mut helpers: Vec<Option<R>> = (1..helpers).map(|_| None).collect();
        let own = match &self.pool {
            _ if helpers.is_empty() => work(),
            Some(pool) => pool.in_place_scope(|scope| share(scope, &work, &mut helpers)),
            None => rayon::in_place_scope(|scope| share(scope, &work, &mut helpers)),
        };
        helpers.into_iter().flatten().chain([own]).collect()
    }

    /// A deadline rules out any `rayon` scope: its jobs queue behind the program's own, and a
    /// pool's thread that waits for them takes up other jobs meanwhile.
    fn on_new_threads<R: Send>(&self, tickets: &Tickets, work: impl Fn() -> R + Sync) -> Vec<R> {
        thread::scope(|scope| {
            let wanted = (1..self.threads).take_while(|_| tickets.left() > 0);
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, &work).ok();
            let helpers = Vec::from_iter(wanted.map_while(spawn));
            let own = work();
            let results = helpers.into_iter().map(|helper| helper.join());
            let results = results.map(|result| result.unwrap_or_else(|panic| resume_unwind(panic)));
            results.chain([own]).collect()
        })
    }
}

/// The size of `rayon`'s current pool, or 1 if the system refuses to start it.
fn current_pool_size() -> usize {
    // `rayon` would start its global pool in the same way, but panic on failure. The error for a
    // pool that is already running has no source, and a refusal has the system's.
    static GLOBAL_POOL_RUNS: LazyLock<bool> = LazyLock::new(|| {
        let error = ThreadPoolBuilder::new().build_global().err();
        error.is_none_or(|error| error.source().is_none())
    });
    if rayon::current_thread_index().is_some() || *GLOBAL_POOL_RUNS {
        rayon::current_num_threads()
    } else {
        1
    }
}

/// A range of numbers that threads take in order.
struct Tickets {
    next: AtomicU64,
    end: u64,
    threads: u64,
}

impl Tickets {
    fn new(numbers: Range<u64>, threads: usize) -> Self {
        Self {
            next: AtomicU64::new(numbers.start),
            end: numbers.end,
            threads: threads as u64,
        }
    }

    fn left(&self) -> u64 {
        self.end - self.next.load(Relaxed)
    }

    /// Takes up to `most`, and fewer near the end, so that the threads finish together.
    fn claim(&self, most: u64) -> Option<Range<u64>> {
        let end = |start: u64| start + (self.end - start).div_ceil(2 * self.threads).min(most);
        let advance = |start| (start < self.end).then(|| end(start));
        let start = self.next.fetch_update(Relaxed, Relaxed, advance).ok()?;
        Some(start..end(start))
    }

    /// Withdraws the numbers that nobody has taken.
    fn close(&self) {
        self.next.store(self.end, Relaxed);
    }
}

struct CloseOnDrop<'a>(&'a Tickets);

impl Drop for CloseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.close();
    }
}
