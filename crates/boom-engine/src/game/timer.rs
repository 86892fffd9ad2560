//! A team's timer, and the alarms that it sets.

use std::ops::ControlFlow;

use sim_core::{EventQueue, Observer, TimedQueue, run_events};

use crate::{CommandError, Event, Game, Phase, TurnEnd};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Alarm {
    Warning,
    Buzzer,
}

impl Game {
    /// How long until the game does something by itself: a warning, or the buzzer. A server sleeps
    /// this long, unless a command comes first, and then ticks. `None` unless a turn is running.
    pub fn next_deadline_ms(&self) -> Option<u64> {
        let due = self.alarms.next_due()?;
        (self.phase == Phase::Running).then(|| due - self.elapsed_ms)
    }

    /// Sets the alarms for what is on the active team's timer.
    #[inline(always)]
    pub(crate) fn set_alarms(&mut self) {
        let (left, warning) = (self.active().timer_ms, self.rules.warning_ms());
        self.alarms.clear();
        self.set_alarm(left, Alarm::Buzzer);
        if 0 < warning && warning < left {
            self.set_alarm(left - warning, Alarm::Warning);
        }
    }

    #[inline(always)]
    fn set_alarm(&mut self, in_ms: u64, alarm: Alarm) {
        let pushed = self.alarms.push((self.elapsed_ms + in_ms, alarm));
        debug_assert!(pushed.is_ok(), "a timed queue has no cap");
    }

    #[inline(always)]
    pub(super) fn tick(&mut self, ms: u64, observer: &mut impl Observer<Event>) {
        if self.phase == Phase::Running && self.run_timer(ms, observer) {
            self.return_card(observer);
            self.end_turn(TurnEnd::Buzzer, observer);
        }
    }

    /// Runs the timer for `ms`, or until it is out, and sounds any warning on the way. Returns
    /// whether the buzzer is due, and leaves it to the caller: a guess at that moment comes first.
    #[inline(always)]
    pub(super) fn run_timer(&mut self, ms: u64, observer: &mut impl Observer<Event>) -> bool {
        let team = self.active_mut();
        let (ms, id) = (ms.min(team.timer_ms), team.id());
        team.timer_ms -= ms;
        self.elapsed_ms += ms;
        let now = self.elapsed_ms;
        let is_due = |alarms: &TimedQueue<Alarm>| alarms.next_due().is_some_and(|due| due <= now);
        let ring = |_: &mut Self, (_, alarm)| match alarm {
            Alarm::Warning => {
                observer.observe(Event::TimeShort { team: id });
                ControlFlow::Continue(())
            }
            Alarm::Buzzer => ControlFlow::Break(()),
        };
        run_events(self, |game| &mut game.alarms, is_due, ring).is_break()
    }

    /// Takes time off the timer without its passing.
    pub(super) fn dock_timer(&mut self, ms: u64, observer: &mut impl Observer<Event>) {
        let warning = self.rules.warning_ms();
        let team = self.active_mut();
        let before = team.timer_ms;
        team.timer_ms = before.saturating_sub(ms);
        if 0 < warning && (team.timer_ms..before).contains(&warning) {
            observer.observe(Event::TimeShort { team: team.id() });
        }
        self.set_alarms();
    }

    pub(super) fn pause(
        &mut self,
        observer: &mut impl Observer<Event>,
    ) -> Result<(), CommandError> {
        self.require(Phase::Running)?;
        self.phase = Phase::Paused;
        observer.observe(Event::Paused {});
        Ok(())
    }

    pub(super) fn resume(
        &mut self,
        observer: &mut impl Observer<Event>,
    ) -> Result<(), CommandError> {
        self.require(Phase::Paused)?;
        self.phase = Phase::Running;
        observer.observe(Event::Resumed {});
        Ok(())
    }
}
