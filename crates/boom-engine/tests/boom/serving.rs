//! What an app or a server relies on: events, tickets, views and undo.

use boom_engine::CommandError::*;
use boom_engine::{Command, Event, Phase, PlayerId, Ticket, Undoable};
use serde_json::json;

use crate::table::{game, give, pile, play, refusal, rules, scores, up};

#[test]
fn a_game_reports_each_thing_that_happens() {
    let mut game = game("ab", rules().with_warning_ms(3000));
    let events = play(&mut game, "[s][gg");
    let shown = |turn, card| json!({"event": "card_shown", "ticket": {"turn": turn, "card": card}});
    let expected = json!([
        {"event": "turn_started", "turn": 1, "team": 0, "explainer": 0, "time_ms": 10_000},
        shown(1, 0),
        {"event": "skipped", "team": 0, "card": 0},
        shown(1, 1),
        {"event": "time_short", "team": 0},
        {"event": "card_returned", "card": 1},
        {"event": "turn_ended", "team": 0, "reason": "buzzer"},
        {"event": "turn_started", "turn": 2, "team": 1, "explainer": 2, "time_ms": 10_000},
        shown(2, 0),
        {"event": "guessed", "team": 1, "card": 0},
        shown(2, 1),
        {"event": "guessed", "team": 1, "card": 1},
        {"event": "turn_ended", "team": 1, "reason": "deck_empty"},
        {"event": "round_ended", "round": 1},
        {"event": "game_ended"},
    ]);
    assert_eq!(json!(events), expected);
    assert_eq!(
        serde_json::from_value::<Vec<Event>>(expected).unwrap(),
        events
    );
    assert_eq!((scores(&game), game.elapsed_ms()), (vec![0, 2], 10_000));
}

#[test]
fn a_ticket_is_good_once_and_only_in_its_turn() {
    let mut game = game("ab", rules());
    play(&mut game, "[");
    let ticket = game.ticket().unwrap();
    give(&mut game, Command::Skip(ticket));
    assert_eq!(refusal(&game, Command::Skip(ticket)), StaleTicket);
    play(&mut game, "]");
    assert_eq!(
        refusal(&game, Command::Guess(ticket)),
        WrongPhase(Phase::Waiting)
    );
    play(&mut game, "[");
    assert_eq!(game.ticket(), Some(Ticket::new(2, ticket.card())));
    assert_eq!(refusal(&game, Command::Guess(ticket)), StaleTicket);
}

#[test]
fn only_the_explainer_sees_the_word() {
    let mut game = game("abc", rules());
    play(&mut game, "[g2");
    let mut expected = json!({
        "phase": "running", "round": 1, "turn": 1, "team": 0, "explainer": 0, "time_left_ms": 8000,
        "cards_left": 2, "skips_left": null, "scores": [1, 0], "word": null, "ticket": null,
        "round_name": "describe",
        "teams": [
            {"name": "Red", "round_scores": [1], "players": [{"id": 0, "name": "Ann"}, {"id": 1, "name": "Bo"}]},
            {"name": "Blue", "round_scores": [0], "players": [{"id": 2, "name": "Cy"}, {"id": 3, "name": "Di"}]},
        ],
    });
    for other in [1, 2, 3, 99] {
        assert_eq!(json!(game.view(PlayerId::new(other))), expected);
    }
    (expected["word"], expected["ticket"]) = (json!("b"), json!({"turn": 1, "card": 1}));
    assert_eq!(json!(game.view(PlayerId::new(0))), expected);
}

#[test]
fn a_view_from_the_first_release_still_reads() {
    let old = json!({
        "phase": "waiting", "round": 1, "turn": 0, "team": 0, "explainer": 0, "time_left_ms": 1,
        "cards_left": 2, "skips_left": null, "scores": [1, 0], "word": null, "ticket": null,
    });
    let view: boom_engine::View = serde_json::from_value(old).unwrap();
    assert_eq!((view.scores(), view.round_name()), (&[1, 0][..], None));
}

#[test]
fn undo_reaches_back_past_the_end_of_the_game_but_not_past_its_limit() {
    let mut table = Undoable::new(game("ab", rules())).with_limit(2);
    table.apply(Command::StartTurn, &mut ()).unwrap();
    for _ in 0..2 {
        let guess = Command::GuessAfter(table.game().ticket().unwrap(), 1000);
        table.apply(guess, &mut ()).unwrap();
    }
    assert_eq!(table.game().phase(), Phase::Over);
    table.undo().unwrap();
    assert_eq!(
        (pile(table.game()), up(table.game())),
        ("b".into(), ("Ann", 9000))
    );
    table.undo().unwrap();
    assert_eq!(
        (table.undo(), table.game().phase()),
        (Err(NothingToUndo), Phase::Running)
    );
}

#[test]
fn running_the_clock_does_not_grow_the_history() {
    let mut table = Undoable::new(game("ab", rules()));
    table.apply(Command::StartTurn, &mut ()).unwrap();
    for _ in 0..1000 {
        for command in [
            Command::Tick(1),
            Command::Pause,
            Command::Tick(1),
            Command::Resume,
        ] {
            table.apply(command, &mut ()).unwrap();
        }
    }
    let save: serde_json::Value = serde_json::from_str(&table.save()).unwrap();
    assert_eq!(save["history"], json!(["start_turn", {"tick": 1000}]));
}
