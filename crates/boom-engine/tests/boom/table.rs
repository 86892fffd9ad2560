//! A small game, and short ways to play it.

use boom_engine::{Command, CommandError, Deck, Event, Game, Lineup, Rules, Team};

/// Ten-second turns.
pub(crate) fn rules() -> Rules {
    Rules::new().with_turn_ms(10_000)
}

/// Red (Ann, Bo) against Blue (Cy, Di), with a card for each letter of `cards`.
pub(crate) fn game(cards: &str, rules: Rules) -> Game {
    let teams = [
        Lineup::new("Red", ["Ann", "Bo"]),
        Lineup::new("Blue", ["Cy", "Di"]),
    ];
    Game::new(Deck::new(cards.chars()).unwrap(), teams, rules).unwrap()
}

pub(crate) fn give(game: &mut Game, command: Command) -> Vec<Event> {
    let mut events = Vec::new();
    game.apply(command, &mut events).unwrap();
    events
}

/// The error for a command, which must have changed and reported nothing.
pub(crate) fn refusal(game: &Game, command: Command) -> CommandError {
    let (mut copy, mut events) = (game.clone(), Vec::new());
    let error = copy.apply(command, &mut events).unwrap_err();
    assert_eq!((&copy, events), (game, vec![]));
    error
}

/// Plays a command for each character: `[` starts a turn, `g` guesses, `s` skips, a digit lets
/// that many seconds pass, and `]` waits for the buzzer.
pub(crate) fn play(game: &mut Game, script: &str) -> Vec<Event> {
    let step = |step: char| {
        let command = match step {
            '[' => Command::StartTurn,
            'g' => Command::Guess(game.ticket().unwrap()),
            's' => Command::Skip(game.ticket().unwrap()),
            ']' => Command::Tick(u64::MAX),
            digit => Command::Tick(u64::from(digit.to_digit(10).unwrap()) * 1000),
        };
        give(game, command)
    };
    script.chars().flat_map(step).collect()
}

/// The cards not yet won, top first.
pub(crate) fn pile(game: &Game) -> String {
    game.remaining()
        .map(|card| game.deck().get(card).unwrap())
        .collect()
}

pub(crate) fn scores(game: &Game) -> Vec<i64> {
    game.teams().iter().map(Team::score).collect()
}

/// Who explains now or next, and with how much time.
pub(crate) fn up(game: &Game) -> (&str, u64) {
    (
        game.explainer().unwrap().name(),
        game.team().unwrap().time_left_ms(),
    )
}
