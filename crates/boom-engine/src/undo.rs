//! Taking back a wrong tap.

use std::collections::VecDeque;

use sim_core::Observer;

use crate::limits::MAX_UNDO;
use crate::{Command, CommandError, Event, Game};

pub(crate) const DEFAULT_LIMIT: usize = 100;

/// A [`Game`] that remembers its last actions, and can take them back.
///
/// ```
/// use boom_engine::{Command, Deck, Game, Lineup, Rules, Undoable};
///
/// let teams = [Lineup::new("Red", ["Ann", "Bo"])];
/// let mut table = Undoable::new(Game::new(Deck::english(), teams, Rules::new())?);
/// table.apply(Command::StartTurn, &mut ())?;
/// let before = table.game().clone();
///
/// let ticket = before.ticket().expect("a card is on show");
/// table.apply(Command::Guess(ticket), &mut ())?;
/// table.apply(Command::Tick(60_000), &mut ())?; // the buzzer goes
/// assert_eq!(table.undo()?, Command::Guess(ticket));
/// assert_eq!(table.game(), &before);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Undoable {
    game: Game,
    /// The game before the oldest action remembered. Undo replays from here, so the history costs
    /// one copy of the game and not one for each action.
    pub(crate) base: Game,
    /// The commands since `base`: each action is followed by at most a tick and a pause.
    pub(crate) log: VecDeque<Command>,
    actions: usize,
    limit: usize,
}

impl Undoable {
    /// Remembers the last 100 actions from here on.
    pub fn new(game: Game) -> Self {
        Self {
            base: game.clone(),
            game,
            log: VecDeque::new(),
            actions: 0,
            limit: DEFAULT_LIMIT,
        }
    }

    /// Remembers this many actions, up to [`MAX_UNDO`].
    #[must_use]
    pub fn with_limit(mut self, actions: usize) -> Self {
        self.limit = actions.min(MAX_UNDO);
        self.forget_oldest();
        self
    }

    /// The most actions that are remembered.
    pub fn limit(&self) -> usize {
        self.limit
    }

    /// How many actions can be taken back now.
    pub fn depth(&self) -> usize {
        self.actions
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game, without its history.
    pub fn into_game(self) -> Game {
        self.game
    }

    /// [`Game::apply`], remembered.
    ///
    /// # Errors
    ///
    /// If the command is not legal now. Nothing has then changed.
    pub fn apply(
        &mut self,
        command: Command,
        observer: &mut impl Observer<Event>,
    ) -> Result<(), CommandError> {
        let elapsed = self.game.elapsed_ms();
        self.game.apply(command.clone(), observer)?;
        let passed = self.game.elapsed_ms() - elapsed;
        match (command, self.log.back_mut()) {
            (Command::Tick(_), _) if passed == 0 => {}
            (Command::Tick(_), Some(Command::Tick(so_far))) => *so_far += passed,
            (Command::Tick(_), _) => self.log.push_back(Command::Tick(passed)),
            (Command::Resume, Some(Command::Pause)) => drop(self.log.pop_back()),
            (command, _) => {
                self.actions += usize::from(command.is_action());
                self.log.push_back(command);
            }
        }
        self.forget_oldest();
        Ok(())
    }

    /// Takes back the last [action](Command::is_action), and returns it.
    ///
    /// The game is then just as it was before that action, timer included, even if the buzzer has
    /// gone or the game has ended since. No event is sent: show the players a new
    /// [`View`](crate::View).
    ///
    /// # Errors
    ///
    /// [`CommandError::NothingToUndo`] if no action is remembered.
    pub fn undo(&mut self) -> Result<Command, CommandError> {
        let action = std::iter::from_fn(|| self.log.pop_back()).find(Command::is_action);
        let action = action.ok_or(CommandError::NothingToUndo)?;
        self.actions -= 1;
        self.game.clone_from(&self.base);
        for command in &self.log {
            replay(&mut self.game, command.clone());
        }
        Ok(action)
    }

    /// Moves `base` on until the log is within the limit, and is empty or begins with an action.
    fn forget_oldest(&mut self) {
        while let Some(oldest) = self.log.pop_front() {
            if oldest.is_action() && self.actions <= self.limit {
                self.log.push_front(oldest);
                return;
            }
            self.actions -= usize::from(oldest.is_action());
            replay(&mut self.base, oldest);
        }
    }
}

fn replay(game: &mut Game, command: Command) {
    let result = game.apply(command, &mut ());
    debug_assert_eq!(result, Ok(()), "it was legal in this same state");
}
