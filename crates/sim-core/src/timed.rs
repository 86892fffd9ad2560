//! Events that wait for their time.

use crate::{EventQueue, QueueFull};

/// Pairs of a time and an event, which leave earliest first. Those with equal times leave in the
/// order they came. The unit of time is the game's own.
///
/// It suits a game's handful of timers: it is a sorted list, so a push moves the events that are
/// due no later, and a pop moves none. It has no cap, and keeps its memory when cleared.
///
/// ```
/// use sim_core::{EventQueue, TimedQueue};
///
/// let mut timers = TimedQueue::new();
/// timers.push((60, "buzzer"))?;
/// timers.push((50, "warning"))?;
/// assert_eq!(timers.next_due(), Some(50));
/// assert_eq!(timers.pop_due(55), Some((50, "warning")));
/// assert_eq!(timers.pop_due(55), None);
/// # Ok::<(), sim_core::QueueFull>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TimedQueue<E> {
    latest_first: Vec<(u64, E)>,
}

impl<E> TimedQueue<E> {
    /// An empty queue.
    pub const fn new() -> Self {
        Self {
            latest_first: Vec::new(),
        }
    }

    /// The time of the earliest event.
    #[inline]
    pub fn next_due(&self) -> Option<u64> {
        self.latest_first.last().map(|&(due, _)| due)
    }

    /// Takes the earliest event, if its time is `now` or before.
    #[inline]
    pub fn pop_due(&mut self, now: u64) -> Option<(u64, E)> {
        self.latest_first.pop_if(|&mut (due, _)| due <= now)
    }
}

impl<E> Default for TimedQueue<E> {
    fn default() -> Self {
        Self::new()
    }
}

impl<E> EventQueue for TimedQueue<E> {
    type Event = (u64, E);

    #[inline]
    fn push(&mut self, event: (u64, E)) -> Result<(), QueueFull> {
        let events = &mut self.latest_first;
        match events.last() {
            Some(&(earliest, _)) if earliest <= event.0 => {
                events.insert(events.partition_point(|&(due, _)| due > event.0), event);
            }
            _ => events.push(event),
        }
        Ok(())
    }

    #[inline]
    fn pop(&mut self) -> Option<(u64, E)> {
        self.latest_first.pop()
    }

    #[inline]
    fn len(&self) -> usize {
        self.latest_first.len()
    }

    #[inline]
    fn clear(&mut self) {
        self.latest_first.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{RandomSource, Seeded};

    #[test]
    fn events_leave_by_time_and_equal_times_first_in_first_out() {
        let mut chance = Seeded::new(1, 0);
        let (mut queue, mut arrivals) = (TimedQueue::new(), Vec::new());
        for number in 0..2000 {
            if chance.choose(5) < 3 {
                let event = (u64::from(chance.choose(6)), number);
                queue.push(event).unwrap();
                arrivals.push(event);
            } else {
                let first = arrivals.iter().copied().min();
                arrivals.retain(|&event| Some(event) != first);
                assert_eq!(queue.pop(), first);
            }
            assert_eq!(queue.len(), arrivals.len());
        }
        queue.clear();
        assert!(queue.is_empty() && !arrivals.is_empty());
    }

    #[test]
    fn an_event_is_due_at_its_own_time_and_not_before() {
        let mut queue = TimedQueue::new();
        queue.push((10, 'a')).unwrap();
        assert_eq!(queue.pop_due(9), None);
        assert_eq!(queue.pop_due(10), Some((10, 'a')));
        assert_eq!(queue.next_due(), None);
    }
}
