//! Watching a game as it runs.

/// Receives a game's events as they happen.
///
/// `()` ignores them and compiles to nothing, a `Vec` collects them, and a closure is called with
/// each.
pub trait Observer<E> {
    /// Takes the next event.
    fn observe(&mut self, event: E);
}

impl<E> Observer<E> for () {
    #[inline(always)]
    fn observe(&mut self, _: E) {}
}

impl<E> Observer<E> for Vec<E> {
    #[inline]
    fn observe(&mut self, event: E) {
        self.push(event);
    }
}

impl<E, F: FnMut(E)> Observer<E> for F {
    #[inline]
    fn observe(&mut self, event: E) {
        self(event);
    }
}
