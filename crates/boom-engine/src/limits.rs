//! The largest inputs that this crate takes. Anything past them is refused before any work is done.

/// Teams in a game.
pub const MAX_TEAMS: usize = 10_000;

/// Players seated at once, over all teams.
pub const MAX_PLAYERS: usize = 30_000;

/// Characters in the name of a team, a player or a round.
pub const MAX_NAME_CHARS: usize = 60;

/// Cards in a deck.
pub const MAX_CARDS: usize = 100_000;

/// Characters on a card.
pub const MAX_CARD_CHARS: usize = 500;

/// Bytes of a word list or a contest's input, and of all a deck's cards together.
pub const MAX_TEXT_BYTES: usize = 4 << 20;

/// Bytes of a save. Every game within the other limits fits.
pub const MAX_SAVE_BYTES: usize = 80 << 20;

/// Rounds in a game.
pub const MAX_ROUNDS: u32 = 100;

/// Milliseconds in a turn, handicap included.
pub const MAX_TURN_MS: u64 = 1_000_000_000;

/// Actions that an [`Undoable`](crate::Undoable) can be told to remember.
pub const MAX_UNDO: usize = 1000;

/// A contest's skills, complexities and seconds a turn.
pub const MAX_CONTEST_NUMBER: u32 = 1_000_000;

/// A contest's teams times its cards: each team remembers the time it has spent on each card.
pub const MAX_CONTEST_PAIRS: usize = 10_000_000;

/// A contest's [`max_turns`](crate::Contest::max_turns).
pub const MAX_CONTEST_TURNS: u64 = 1_000_000_000;
