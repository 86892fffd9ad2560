//! Correcting a turn after the buzzer, and what each round scored.

use boom_engine::CommandError::*;
use boom_engine::{CardId, Command, Deck, Game, Lineup, Phase, PlayerId, Ticket};
use serde_json::json;

use crate::table::{game, give, pile, play, refusal, rules, scores, up};

/// The ticket in the last turn of the card with this letter.
fn ticket(game: &Game, card: char) -> Ticket {
    Ticket::new(game.turn(), CardId::new(card as u32 - 'a' as u32))
}

fn credit(game: &mut Game, card: char) -> serde_json::Value {
    json!(give(game, Command::Credit(ticket(game, card))))
}

fn take_back(game: &mut Game, card: char) -> serde_json::Value {
    json!(give(game, Command::TakeBack(ticket(game, card))))
}

/// The review's cards, in capitals if they count.
fn review(game: &Game) -> String {
    let cards = game.review().unwrap().cards().map(|(ticket, counts)| {
        let word = game.deck().get(ticket.card()).unwrap();
        if counts {
            word.to_uppercase()
        } else {
            word.to_owned()
        }
    });
    cards.collect()
}

fn rounds(game: &Game) -> serde_json::Value {
    json!(Vec::from_iter(
        game.teams().iter().map(|team| team.round_scores())
    ))
}

#[test]
fn the_card_at_the_buzzer_can_be_credited_once() {
    let mut game = game("abcde", rules());
    play(&mut game, "[gsg]");
    assert_eq!((review(&game), pile(&game)), ("ACd".into(), "ebd".into()));
    assert_eq!(
        credit(&mut game, 'd'),
        json!([{"event": "credited", "team": 0, "card": 3}])
    );
    assert_eq!((review(&game), pile(&game)), ("ACD".into(), "eb".into()));
    assert_eq!((scores(&game), up(&game)), (vec![3, 0], ("Cy", 10_000)));
    for card in ['d', 'b', 'e', 'z'] {
        assert_eq!(
            refusal(&game, Command::Credit(ticket(&game, card))),
            NothingToCorrect
        );
    }
}

#[test]
fn any_card_of_the_turn_can_be_taken_back_and_the_others_stay() {
    let mut game = game("abcde", rules());
    play(&mut game, "[ggg]");
    let events = take_back(&mut game, 'a');
    assert_eq!(
        events,
        json!([{"event": "taken_back", "team": 0, "card": 0}])
    );
    assert_eq!((review(&game), pile(&game)), ("aBCd".into(), "eda".into()));
    assert_eq!((scores(&game), up(&game)), (vec![2, 0], ("Cy", 10_000)));
    assert_eq!(
        refusal(&game, Command::TakeBack(ticket(&game, 'a'))),
        NothingToCorrect
    );
}

#[test]
fn the_review_closes_when_the_next_turn_starts() {
    let mut game = game("ab", rules());
    assert!(game.review().is_none());
    play(&mut game, "[g]");
    let (won, missed) = (ticket(&game, 'a'), ticket(&game, 'b'));
    play(&mut game, "[");
    assert!(game.review().is_none());
    assert_eq!(
        refusal(&game, Command::TakeBack(won)),
        WrongPhase(Phase::Running)
    );
    play(&mut game, "]");
    assert_eq!(game.review().unwrap().team().name(), "Blue");
    assert_eq!(refusal(&game, Command::Credit(missed)), NothingToCorrect);
}

#[test]
fn crediting_the_last_card_ends_the_round_with_no_time_to_carry() {
    let mut game = game("ab", rules().with_rounds(2));
    play(&mut game, "[g]");
    assert_eq!(
        credit(&mut game, 'b')[1],
        json!({"event": "round_ended", "round": 1})
    );
    assert_eq!(
        (game.round(), pile(&game), up(&game)),
        (2, "ab".into(), ("Cy", 10_000))
    );
    play(&mut game, "[g]");
    assert_eq!(credit(&mut game, 'b')[2], json!({"event": "game_ended"}));
    assert_eq!(rounds(&game), json!([[2, 0], [0, 2]]));
}

#[test]
fn once_its_round_has_ended_a_card_taken_back_costs_only_the_point() {
    let mut game = game("ab", rules().with_rounds(2));
    play(&mut game, "[gg");
    take_back(&mut game, 'a');
    take_back(&mut game, 'b');
    credit(&mut game, 'b');
    assert_eq!(
        (rounds(&game), pile(&game)),
        (json!([[1, 0], [0, 0]]), "ab".into())
    );
    play(&mut game, "[][gg");
    take_back(&mut game, 'a');
    assert_eq!(
        (game.phase(), rounds(&game)),
        (Phase::Over, json!([[1, 0], [0, 1]]))
    );
    assert_eq!(game.leaders().count(), 2);
}

#[test]
fn a_skip_is_charged_to_its_own_round() {
    let mut game = game("ab", rules().with_rounds(3).with_skip_cost_points(3));
    play(&mut game, "[g][g[sg][g[s");
    assert_eq!(rounds(&game), json!([[1, 1, -3], [1, -2, 0]]));
    let view = game.view(PlayerId::new(9));
    assert_eq!(view.teams()[1].round_scores(), [Some(1), Some(-2), Some(0)]);
    assert_eq!(view.round_name(), Some("charades"));
}

#[test]
fn rounds_have_the_usual_names_or_the_tables_own() {
    let usual = rules().with_rounds(4);
    let names = [
        None,
        Some("describe"),
        Some("one word"),
        Some("charades"),
        None,
    ];
    assert_eq!([0, 1, 2, 3, 4].map(|round| usual.round_name(round)), names);
    let own = usual.with_round_names(["hum", "draw"]);
    assert_eq!(
        [1, 2, 3].map(|round| own.round_name(round)),
        [Some("hum"), Some("draw"), None]
    );
    let game = game("a", own.clone());
    assert_eq!(Game::load(&game.save()).unwrap().rules(), &own);

    for bad in [own.clone().with_rounds(1), own.with_round_names([" "])] {
        assert!(Game::new(Deck::english(), [Lineup::new("Red", ["Ann"])], bad).is_err());
    }
}
