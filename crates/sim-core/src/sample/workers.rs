//! Spreading work over `rayon`.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use rayon::{Scope, ThreadPool, ThreadPoolBuilder};

use super::sample_range;
use crate::{Simulation, Tally};

/// The most trials that a thread claims at once.
const MAX_CHUNK: u64 = 1024;

/// The calling thread and its helpers. The caller works too, so a short job starts at once.
pub(super) struct Workers {
    pool: Option<ThreadPool>,
    threads: usize,
    clock: Option<(Instant, Duration)>,
}

impl Workers {
    pub(super) fn new(threads: Option<usize>, time: Option<Duration>) -> Self {
        let clock = time.map(|time| (Instant::now(), time));
        let (pool, threads) = match threads {
            None => (None, rayon::current_num_threads()),
            Some(1) => (None, 1),
            // If the system refuses the threads, the caller alone reaches the same result.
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

    /// Plays `trials`, or as many from their start as time allows, and returns where it stopped.
    pub(super) fn sample<S, T>(
        &self,
        simulation: &S,
        seed: u64,
        trials: Range<u64>,
        tally: &mut T,
    ) -> u64
    where
        S: Simulation + Sync,
        T: Tally<S::Outcome> + Send,
    {
        // Chunks are claimed in order and always finished, so the trials played have no gap.
        let next = AtomicU64::new(trials.start);
        let claim = |most: u64| {
            let end = |start: u64| {
                let fair_share = (trials.end - start).div_ceil(2 * self.threads as u64);
                start + fair_share.min(most)
            };
            let advance = |start| (start < trials.end).then(|| end(start));
            let start = next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, advance);
            start.ok().map(|start| start..end(start))
        };
        let parts = self.each(|| {
            let mut part = T::default();
            // Against a deadline chunks start small, since one trial may be slow.
            let mut most = if self.clock.is_some() { 1 } else { MAX_CHUNK };
            while let Some(chunk) = claim(most) {
                sample_range(simulation, seed, chunk, &mut part);
                if self.time_used() >= 1.0 {
                    break;
                }
                most = (most + most / 8 + 1).min(MAX_CHUNK);
            }
            part
        });
        parts.for_each(|part| tally.merge(part));
        next.into_inner()
    }

    pub(super) fn map<I: Sync, R: Send>(
        &self,
        items: &[I],
        job: impl Fn(&I) -> R + Sync,
    ) -> Vec<R> {
        let next = AtomicU64::new(0);
        let parts = self.each(|| {
            std::iter::from_fn(|| {
                let index = next.fetch_add(1, Ordering::Relaxed) as usize;
                Some((index, job(items.get(index)?)))
            })
            .collect::<Vec<_>>()
        });
        let mut results: Vec<_> = parts.flatten().collect();
        results.sort_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// Runs `work` once on each thread.
    fn each<R: Send>(&self, work: impl Fn() -> R + Sync) -> impl Iterator<Item = R> {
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

        let mut helpers: Vec<Option<R>> = (1..self.threads).map(|_| None).collect();
        let own = match &self.pool {
            _ if helpers.is_empty() => work(),
            Some(pool) => pool.in_place_scope(|scope| share(scope, &work, &mut helpers)),
            None => rayon::in_place_scope(|scope| share(scope, &work, &mut helpers)),
        };
        helpers.into_iter().flatten().chain([own])
    }
}
