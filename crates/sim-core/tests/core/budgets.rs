//! Budgets of work, deadlines, cancelling, and trials that panic.

use std::ops::ControlFlow;

use sim_core::{Counts, Sampler, Search, Simulation, Solver, Step};

use crate::games::{Working, binomial, game, heads};

/// The counts, and whether the run was cut short.
fn run(sampler: &Sampler, game: &(impl Simulation<Outcome = u32> + Sync)) -> (Counts<u32>, bool) {
    let mut cut_short = false;
    let counts = sampler.run_with(game, |progress| {
        cut_short = progress.is_cut_short();
        ControlFlow::Continue(())
    });
    (counts, cut_short)
}

#[test]
fn a_run_stops_at_the_trial_that_spends_its_work() {
    // Five flips make 500 units a trial.
    let game = Working {
        game: heads(5),
        work: |_| 100,
    };
    for (work, trials, cut_short) in [
        (0, 1, true),
        (1_501, 4, true),
        (1_000_000, 2_000, true),
        (5_000_000, 10_000, false),
    ] {
        let (counts, said) = run(&Sampler::new().with_max_work(work), &game);
        assert_eq!((counts.trials(), said), (trials, cut_short));
        assert_eq!(
            counts,
            Sampler::new().with_trials(trials).unwrap().run(&game)
        );
    }
}

#[test]
fn rare_and_costly_trials_overrun_the_budget_by_little() {
    let game = Working {
        game: game(0, |_, chance| Step::Finished(chance.choose(20))),
        work: |step| {
            if step == Step::Finished(0) {
                1_000_000
            } else {
                1
            }
        },
    };
    for seed in 0..200 {
        let sampler = Sampler::new().with_seed(seed).with_max_work(10_000_000);
        let (counts, _) = run(&sampler, &game);
        let (_, costly) = counts.outcomes().next().unwrap();
        assert!((10..=17).contains(&costly), "{costly} with seed {seed}");
    }
}

#[test]
fn the_solver_counts_a_steps_work_against_its_budget() {
    let costly = Working {
        game: heads(10),
        work: |_| 32_000,
    };
    let solver = Solver::new().with_max_branches(5_000);
    assert!(solver.try_solve(&heads(10)).is_some());
    assert_eq!(solver.try_solve(&costly), None);
    assert_eq!(solver.search(&costly, |&k| k == 11, |_| 0), Search::GaveUp);
}

#[test]
fn a_cancelled_solve_stops_at_once_with_true_bounds() {
    let truth: f64 = (0..=150).map(|k| binomial(300, k)).sum();
    let mut shares = Vec::new();
    let solution = Solver::new().solve_with(&heads(300), |share| {
        shares.push(share);
        if shares.len() == 3 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    assert!(shares.len() == 3 && shares.is_sorted());
    assert_eq!(solution.branches() as f64 / 60e6, shares[2]);
    assert!(!solution.is_exact() && solution.at_limit() == 0.0);
    assert!(solution.estimate(|&k| k <= 150).interval().contains(truth));
}

#[test]
fn a_solve_can_be_cancelled_inside_a_step() {
    let forty_dice = game(0, |_, chance| {
        Step::Finished((0..40).map(|_| chance.choose(6)).sum())
    });
    let solution = Solver::new().solve_with(&forty_dice, |_| ControlFlow::Break(()));
    assert!(solution.branches() < 20_000 && solution.unfinished() > 0.99);
}

#[cfg(feature = "threads")]
mod threads {
    use std::panic::{AssertUnwindSafe, catch_unwind};
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
    use std::sync::{Barrier, mpsc};
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_thread_count_does_not_move_the_end_of_a_budget() {
        let game = Working {
            game: heads(5),
            work: |step| if step == Step::Finished(5) { 9_999 } else { 1 },
        };
        let on = |threads| {
            let sampler = Sampler::new().with_max_work(500_000);
            run(&sampler.with_threads(threads).unwrap(), &game)
        };
        assert!(on(1).1);
        assert_eq!([on(2), on(7)], [on(1), on(1)]);
    }

    #[test]
    fn a_timed_run_does_not_wait_for_a_full_pool() {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(2)
            .build()
            .unwrap();
        let (both_started, (returned, has_returned)) = (Barrier::new(2), mpsc::channel());
        let both_started = &both_started;
        let sampler = Sampler::new().with_time(Duration::from_millis(5)).unwrap();
        // One job holds a thread until the run returns. Another is queued, and must stay queued.
        let (queued_ran, mut ran_during) = (AtomicU64::new(0), 0);
        pool.scope(|scope| {
            scope.spawn(move |_| {
                both_started.wait();
                has_returned.recv_timeout(Duration::from_secs(60)).unwrap();
            });
            both_started.wait();
            let waiting = AtomicU64::new(0);
            let game = game(0, |_, _| {
                Step::Finished(waiting.fetch_add(1, SeqCst) as u32 % 2)
            });
            rayon::scope_fifo(|inner| {
                inner.spawn_fifo(|_| queued_ran.store(1, SeqCst));
                let counts: Counts<u32> = sampler.run(&game);
                assert_eq!(counts.trials(), waiting.load(SeqCst));
                ran_during = queued_ran.load(SeqCst);
            });
            returned.send(()).unwrap();
        });
        assert_eq!(ran_during, 0);
    }

    #[test]
    fn a_panic_in_one_trial_stops_the_other_threads_and_reaches_the_caller() {
        const TRIALS: u64 = 200_000_000;
        let counted = Sampler::new().with_trials(TRIALS).unwrap();
        let timed = counted
            .clone()
            .with_time(Duration::from_secs(3600))
            .unwrap();
        for sampler in [counted, timed] {
            let played = AtomicU64::new(0);
            let game = game(0, |_, _| {
                assert!(played.fetch_add(1, SeqCst) != 5_000, "a bad trial");
                Step::Finished(0)
            });
            let sampler = sampler.with_threads(4).unwrap();
            let panic = catch_unwind(AssertUnwindSafe(|| sampler.run::<_, Counts<u32>>(&game)));
            assert_eq!(panic.unwrap_err().downcast_ref(), Some(&"a bad trial"));
            assert!(played.into_inner() < TRIALS / 2);
        }
    }
}
