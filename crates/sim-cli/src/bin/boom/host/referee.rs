//! What the keys do to the game.

use std::mem::take;
use std::time::Duration;

use boom_engine::limits::MAX_NAME_CHARS;
use boom_engine::{Command, Event, Game, Phase, Player, Team, Ticket, TurnEnd, Undoable};
use crossterm::event::KeyCode;

/// What the keys are for at present.
#[derive(Debug, Default)]
pub(super) enum Mode {
    #[default]
    Playing,
    /// Typing this name for a new player.
    Naming(String),
    /// Going through the last turn's cards, with the cursor at this place.
    Reviewing(usize),
}

/// The game, and what the screen has to say about it.
#[derive(Debug)]
pub(super) struct Referee {
    table: Undoable,
    notice: String,
    mode: Mode,
    changed: bool,
    bell: bool,
    quit: bool,
}

impl Referee {
    pub(super) fn new(table: Undoable) -> Self {
        Self {
            table,
            notice: String::new(),
            mode: Mode::Playing,
            changed: false,
            bell: false,
            quit: false,
        }
    }

    pub(super) fn resuming(table: Undoable) -> Self {
        let mut referee = Self::new(table);
        referee.hold();
        referee
            .tell("Resumed the saved game, with its own cards and options. --new starts afresh.");
        referee
    }

    pub(super) fn game(&self) -> &Game {
        self.table.game()
    }

    pub(super) fn table(&self) -> &Undoable {
        &self.table
    }

    /// Adds a sentence to the notice.
    pub(super) fn tell(&mut self, sentence: impl AsRef<str>) {
        if !self.notice.is_empty() {
            self.notice.push(' ');
        }
        self.notice += sentence.as_ref();
    }

    pub(super) fn notice(&self) -> &str {
        &self.notice
    }

    pub(super) fn mode(&self) -> &Mode {
        &self.mode
    }

    /// The last turn's last card, if it does not count.
    pub(super) fn card_to_credit(&self) -> Option<Ticket> {
        let (ticket, counts) = self.game().review()?.cards().last()?;
        (!counts).then_some(ticket)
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
        match take(&mut self.mode) {
            Mode::Playing => self.play(key),
            Mode::Naming(name) => self.type_name(name, key),
            Mode::Reviewing(cursor) => self.review(cursor, key),
        }
    }

    fn play(&mut self, key: KeyCode) {
        let letter = match key {
            KeyCode::Char(letter) => letter.to_ascii_lowercase(),
            KeyCode::Enter => '\n',
            // For keyboards without Latin letters.
            KeyCode::Right => 's',
            KeyCode::Backspace => 'u',
            KeyCode::Tab => 'p',
            KeyCode::Up => 'v',
            _ => return,
        };
        let game = self.game();
        // A key that does not apply does nothing, so that a late tap cannot start the next turn
        // or wipe the notice of the buzzer.
        let command = match (game.phase(), letter) {
            (Phase::Waiting, '\n') => Some(Command::StartTurn),
            (Phase::Waiting, 'r') => game.explainer().map(Player::id).map(Command::Leave),
            (Phase::Waiting, 'a') => return self.mode = Mode::Naming(String::new()),
            (Phase::Running, ' ' | 'g') => game.ticket().map(Command::Guess),
            (Phase::Running, 's') => game.ticket().map(Command::Skip),
            (Phase::Running, 'p') => Some(Command::Pause),
            (Phase::Paused, 'p' | '\n') => Some(Command::Resume),
            (Phase::Running | Phase::Paused, 'e') => Some(Command::EndTurn),
            (_, 'c') => self.card_to_credit().map(Command::Credit),
            (_, 'v') => return self.open_review(),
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
        self.mode = Mode::Naming(name);
    }

    fn open_review(&mut self) {
        if let Some(cards) = self.game().review().map(|review| review.cards().len()) {
            self.mode = Mode::Reviewing(cards - 1);
            self.notice.clear();
        }
    }

    fn review(&mut self, mut cursor: usize, key: KeyCode) {
        let card = |place| self.game().review()?.cards().nth(place);
        match key {
            KeyCode::Up => cursor = cursor.saturating_sub(1),
            KeyCode::Down if card(cursor + 1).is_some() => cursor += 1,
            KeyCode::Char(' ') => match card(cursor) {
                Some((ticket, true)) => self.apply(Command::TakeBack(ticket)),
                Some((ticket, false)) => self.apply(Command::Credit(ticket)),
                None => {}
            },
            KeyCode::Enter | KeyCode::Esc | KeyCode::Char('v' | 'V') => return,
            KeyCode::Backspace | KeyCode::Char('u' | 'U' | 'q' | 'Q') => return self.play(key),
            _ => {}
        }
        self.mode = Mode::Reviewing(cursor);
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
            Ok(Command::Credit(_) | Command::TakeBack(_)) => "Took back the correction.".into(),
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
        let game = self.table.game();
        let word = |card| game.deck().get(card).unwrap_or_default();
        match event {
            Event::Guessed { card, .. } => self.notice = format!("Guessed: {}", word(card)),
            Event::Credited { card, .. } => self.notice = format!("Credited: {}", word(card)),
            // The card is back in the deck, so the notice, which the next player sees, must not name it.
            Event::TakenBack { .. } => self.notice = "The card is taken back.".into(),
            Event::Skipped { .. } => self.notice = "Skipped.".into(),
            Event::TimeShort { .. } => self.bell = true,
            Event::TurnEnded {
                reason: TurnEnd::Buzzer,
                ..
            } => (self.notice, self.bell) = ("BOOM! Time is up.".into(), true),
            Event::RoundEnded { round, .. } if round < game.round() => {
                let name = game.rules().round_name(round + 1);
                let next = name
                    .map(|name| format!(" Next: {name}."))
                    .unwrap_or_default();
                self.notice =
                    format!("Round {round} is over. The cards go back in the deck.{next}");
            }
            Event::Joined { .. } => self.notice = "A player has joined.".into(),
            Event::Left { .. } => self.notice = "A player has left.".into(),
            _ => {}
        }
    }
}
