//! Pending work, and the order in which it is done.

use smallvec::SmallVec;

/// Holds events until it is their turn.
pub trait EventQueue {
    /// What waits in the queue.
    type Event;

    /// Adds an event.
    ///
    /// # Errors
    ///
    /// [`QueueFull`] if the queue has a cap and is at it. The queue is unchanged.
    fn push(&mut self, event: Self::Event) -> Result<(), QueueFull>;

    /// Takes the event whose turn it is.
    fn pop(&mut self) -> Option<Self::Event>;

    /// How many events wait.
    fn len(&self) -> usize;

    /// Whether none does.
    #[inline]
    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Drops every event.
    fn clear(&mut self);
}

/// An [`EventQueue`] is at its cap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, thiserror::Error)]
#[error("the event queue is full")]
#[non_exhaustive]
pub struct QueueFull;

/// Last in, first out, for at most `CAP` events. It never allocates.
///
/// What an event sets off is pushed on top of it and so resolves first, as recursion would have
/// it, but a chain that never ends meets the cap and not the end of the call stack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stack<E, const CAP: usize>(SmallVec<[E; CAP]>);

impl<E, const CAP: usize> Default for Stack<E, CAP> {
    #[inline]
    fn default() -> Self {
        Self(SmallVec::new())
    }
}

impl<E, const CAP: usize> EventQueue for Stack<E, CAP> {
    type Event = E;

    #[inline]
    fn push(&mut self, event: E) -> Result<(), QueueFull> {
        if self.0.len() >= CAP {
            return Err(QueueFull);
        }
        self.0.push(event);
        Ok(())
    }

    #[inline]
    fn pop(&mut self) -> Option<E> {
        self.0.pop()
    }

    #[inline]
    fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    fn clear(&mut self) {
        self.0.clear();
    }
}
