//! Running without the GIL, and stopping at Ctrl-C.

use std::ops::ControlFlow;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// Each look for a signal takes the GIL, which a busy Python thread can hold for 5 ms.
const LOOK_EVERY: Duration = Duration::from_millis(50);

/// Runs Python's signal handlers, unless the interpreter is shutting down.
fn look() -> PyResult<()> {
    Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))
}

fn stop_if(stopped: bool) -> ControlFlow<()> {
    match stopped {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    }
}

/// Runs `work` on this thread without the GIL, and gives it a watcher that looks for signals. If a
/// handler raises, that takes the place of the result.
pub(crate) fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&mut dyn FnMut(f64) -> ControlFlow<()>) -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        let (mut looked, mut signals) = (Instant::now(), Ok(()));
        let result = work(&mut |_| {
            if signals.is_ok() && looked.elapsed() >= LOOK_EVERY {
                signals = look();
                looked = Instant::now();
            }
            stop_if(signals.is_err())
        });
        signals.map(|()| result)
    })
}

/// As [`interruptible`], for work that may not call its watcher for seconds. It runs on a new
/// thread, which after a signal is left to wind down alone.
pub(crate) fn in_background<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&(dyn Fn(f64) -> ControlFlow<()> + Sync)) -> T + Send + 'static,
) -> PyResult<T> {
    let (working, done) = channel::<()>();
    let stop = Arc::new(AtomicBool::new(false));
    let stopped = Arc::clone(&stop);
    let worker = thread::Builder::new().spawn(move || {
        let _hangs_up_at_the_end = working;
        work(&|_| stop_if(stopped.load(Relaxed)))
    })?;
    py.detach(move || {
        while done.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
            look().inspect_err(|_| stop.store(true, Relaxed))?;
        }
        Ok(worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })
}

/// The result of work that [`interruptible`] ran to its end.
pub(crate) fn finished<T>(result: Option<T>) -> T {
    result.unwrap_or_else(|| unreachable!("only an interrupt cancels, and it has been raised"))
}
