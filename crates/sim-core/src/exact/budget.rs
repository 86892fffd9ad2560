//! The branches that one solve has left, and who hears of them.

use std::ops::ControlFlow;

const BRANCHES_BETWEEN_REPORTS: u64 = 1 << 14;

pub(super) struct Budget<'a> {
    limit: u64,
    spent: u64,
    next_report: u64,
    cancelled: bool,
    watch: &'a mut dyn FnMut(f64) -> ControlFlow<()>,
}

impl<'a> Budget<'a> {
    pub(super) fn new(limit: u64, watch: &'a mut dyn FnMut(f64) -> ControlFlow<()>) -> Self {
        Self {
            limit,
            spent: 0,
            next_report: BRANCHES_BETWEEN_REPORTS,
            cancelled: false,
            watch,
        }
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    /// A cancelled solve has nothing left, and so winds up as any other does at its budget.
    pub(super) fn left(&self) -> u64 {
        if self.cancelled {
            0
        } else {
            self.limit.saturating_sub(self.spent)
        }
    }

    /// Breaks if the watcher has cancelled.
    #[inline]
    pub(super) fn spend(&mut self, branches: u64) -> ControlFlow<()> {
        self.spent += branches;
        if self.spent < self.next_report {
            return ControlFlow::Continue(());
        }
        self.report()
    }

    #[cold]
    fn report(&mut self) -> ControlFlow<()> {
        let fraction = (self.spent as f64 / self.limit as f64).min(1.0);
        if self.cancelled || (self.watch)(fraction).is_break() {
            self.cancelled = true;
            return ControlFlow::Break(());
        }
        self.next_report = self.spent + BRANCHES_BETWEEN_REPORTS;
        ControlFlow::Continue(())
    }
}
