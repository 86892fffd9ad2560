//! What the keys do to the game.

use std::mem::take;
use std::time::Duration;

use boom_engine::limits::MAX_NAME_CHARS;
use boom_engine::{Command, Event, Game, Phase, Player, Team, TurnEnd, Undoable};
use crossterm::event::KeyCode;

/// The game, and what the screen has to say about it.
#[derive(Debug)]
pub(super) struct Referee {
    table: Undoable,
    notice: String,
    /// The name being typed for a new player.
    typing: Option<String>,
    changed: bool,
    bell: bool,
    quit: bool,
}

impl Referee {
    pub(super) fn new(table: Undoable) -> Self {
        Self {
            table,
            notice: String::new(),
            typing: None,
            changed: false,
            bell: false,
            quit: false,
        }
    }

    pub(super) fn resuming(table: Undoable) -> Self {
        let mut referee = Self::new(table);
        referee.hold();
        referee.notice =
            "Resumed the saved game, with its own options. --new starts afresh.".into();
        referee
    }

    pub(super) fn game(&self) -> &Game {
        self.table.game()
    }

    pub(super) fn save(&self) -> String {
        self.table.save()
    }

    pub(super) fn notice(&self) -> &str {
        &self.notice
    }

    pub(super) fn typing(&self) -> Option<&str> {
        self.typing.as_deref()
    }

    pub(super) fn has_quit(&self) -> bool {
        self.quit
    }

    pub(super) fn take_changed(&mut self) -> bool {
        take(&mut self.changed)
    }

    pub(super) fn take_bell(&mut self) -> bool {
        take(&mut self.bell)
    }

    /// How long until the countdown shows another second or the game's next deadline falls.
    pub(super) fn next_change(&self) -> Option<Duration> {
        let deadline = self.game().next_deadline_ms()?;
        let next_second = (self.game().team()?.time_left_ms() - 1) % 1000 + 1;
        Some(Duration::from_millis(deadline.min(next_second)))
    }

    pub(super) fn tick(&mut self, ms: u64) {
        if self.game().phase() == Phase::Running {
            self.apply(Command::Tick(ms));
        }
    }

    pub(super) fn quit(&mut self) {
        self.hold();
        self.quit = true;
    }

    pub(super) fn press(&mut self, key: KeyCode) {
        if let Some(name) = self.typing.take() {
            return self.type_name(name, key);
        }
        let letter = match key {
            KeyCode::Char(letter) => letter.to_ascii_lowercase(),
            KeyCode::Enter => '\n',
            // For keyboards without Latin letters.
            KeyCode::Right => 's',
            KeyCode::Backspace => 'u',
            KeyCode::Tab => 'p',
            _ => return,
        };
        let game = self.game();
        // A key that does not apply does nothing, so that a late tap cannot start the next turn
        // or wipe the notice of the buzzer.
        let command = match (game.phase(), letter) {
            (Phase::Waiting, '\n') => Some(Command::StartTurn),
            (Phase::Waiting, 'r') => game.explainer().map(Player::id).map(Command::Leave),
            (Phase::Waiting, 'a') => return self.typing = Some(String::new()),
            (Phase::Running, ' ' | 'g') => game.ticket().map(Command::Guess),
            (Phase::Running, 's') => game.ticket().map(Command::Skip),
            (Phase::Running, 'p') => Some(Command::Pause),
            (Phase::Paused, 'p' | '\n') => Some(Command::Resume),
            (Phase::Running | Phase::Paused, 'e') => Some(Command::EndTurn),
            (_, 'u') => return self.undo(),
            (_, 'q') => return self.quit(),
            _ => None,
        };
        if let Some(command) = command {
            self.notice.clear();
            self.apply(command);
        }
    }

    fn type_name(&mut self, mut name: String, key: KeyCode) {
        match key {
            KeyCode::Enter if !name.trim().is_empty() => {
                if let Some(team) = self.game().team().map(Team::id) {
                    self.apply(Command::Join(team, name.trim().to_owned()));
                }
                return;
            }
            KeyCode::Enter | KeyCode::Esc => return,
            KeyCode::Backspace => drop(name.pop()),
            KeyCode::Char(letter) if name.chars().count() < MAX_NAME_CHARS => name.push(letter),
            _ => {}
        }
        self.typing = Some(name);
    }

    fn undo(&mut self) {
        let undone = self.table.undo();
        if undone.is_ok() {
            self.changed = true;
            self.hold();
        }
        self.notice = match undone {
            Ok(Command::Guess(_)) => "Took back the guess.".into(),
            Ok(Command::Skip(_)) => "Took back the skip.".into(),
            Ok(Command::StartTurn) => "Took back the start of the turn.".into(),
            Ok(Command::EndTurn) => "Took back the end of the turn.".into(),
            Ok(_) => "Took back the last change.".into(),
            Err(error) => format!("Sorry, {error}."),
        };
    }

    /// Stops a running timer, which must not go on before the players are ready.
    fn hold(&mut self) {
        if self.game().phase() == Phase::Running {
            self.apply(Command::Pause);
        }
    }

    fn apply(&mut self, command: Command) {
        let mut events = Vec::new();
        match self.table.apply(command, &mut events) {
            Ok(()) => self.changed = true,
            Err(error) => self.notice = format!("Sorry, {error}."),
        }
        for event in events {
            self.announce(event);
        }
    }

    fn announce(&mut self, event: Event) {
        match event {
            Event::Guessed { card, .. } => {
                let word = self.game().deck().get(card).unwrap_or_default();
                self.notice = format!("Guessed: {word}");
            }
            Event::Skipped { .. } => self.notice = "Skipped.".into(),
            Event::TimeShort { .. } => self.bell = true,
            Event::TurnEnded {
                reason: TurnEnd::Buzzer,
                ..
            } => (self.notice, self.bell) = ("BOOM! Time is up.".into(), true),
            Event::RoundEnded { round, .. } if round < self.game().round() => {
                self.notice = format!("Round {round} is over. The cards go back in the deck.");
            }
            Event::Joined { .. } => self.notice = "A player has joined.".into(),
            Event::Left { .. } => self.notice = "A player has left.".into(),
            _ => {}
        }
    }
}
