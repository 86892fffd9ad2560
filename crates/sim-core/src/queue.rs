//! Pending work, and the order in which it is done.

use std::ops::ControlFlow;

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

/// Hands a game the events in its own queue for as long as the next `is_due`, or until `handle`
/// breaks. Events that `handle` adds take their turn among the rest.
///
/// ```
/// use std::ops::ControlFlow;
/// use sim_core::{EventQueue, Stack, run_events};
///
/// // Each bomb above size 1 sets off two of half its size.
/// let mut game = (Stack::<u32, 8>::default(), Vec::new());
/// game.0.push(4)?;
/// let ended = run_events(&mut game, |game| &mut game.0, |_| true, |(bombs, blasts), size| {
///     blasts.push(size);
///     match (0..2).filter(|_| size > 1).try_for_each(|_| bombs.push(size / 2)) {
///         Ok(()) => ControlFlow::Continue(()),
///         Err(full) => ControlFlow::Break(full),
///     }
/// });
/// assert!(ended.is_continue());
/// assert_eq!(game.1, [4, 2, 1, 1, 2, 1, 1]);
/// # Ok::<(), sim_core::QueueFull>(())
/// ```
#[inline(always)]
pub fn run_events<G, Q: EventQueue, B>(
    game: &mut G,
    queue: impl Fn(&mut G) -> &mut Q,
    is_due: impl Fn(&Q) -> bool,
    mut handle: impl FnMut(&mut G, Q::Event) -> ControlFlow<B>,
) -> ControlFlow<B> {
    while is_due(queue(game))
        && let Some(event) = queue(game).pop()
    {
        handle(game, event)?;
    }
    ControlFlow::Continue(())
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
