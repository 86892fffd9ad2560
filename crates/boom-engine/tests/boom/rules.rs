//! The rules of a live game, one at a time.

use boom_engine::CommandError::*;
use boom_engine::{
    CardId, Command, Deck, Event, Game, Lineup, Phase, PlayerId, Rules, Team, TeamId, Ticket,
};

use crate::table::{game, give, pile, play, refusal, rules, scores, up};

fn leaders(game: &Game) -> Vec<&str> {
    game.leaders().map(Team::name).collect()
}

/// Who explains in each of the next turns.
fn explainers(game: &mut Game, turns: usize) -> String {
    let mut turn = || {
        let name = up(game).0.to_owned();
        play(game, "[]");
        name
    };
    (0..turns).map(|_| turn()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_game_on_an_empty_deck_is_over_and_tied() {
    let game = game("", rules().with_rounds(3));
    assert_eq!(refusal(&game, Command::StartTurn), WrongPhase(Phase::Over));
    assert_eq!(leaders(&game), ["Red", "Blue"]);
    assert_eq!(Game::load(&game.save()).unwrap(), game);
}

#[test]
fn a_repeated_word_is_two_cards() {
    let mut game = game("aa", rules());
    play(&mut game, "[");
    let first = Command::Guess(game.ticket().unwrap());
    give(&mut game, first.clone());
    assert_eq!(refusal(&game, first), StaleTicket);
    play(&mut game, "g");
    assert_eq!(scores(&game), [2, 0]);
}

#[test]
fn tied_scores_share_the_win() {
    let mut game = game("ab", rules());
    play(&mut game, "[g][g");
    assert_eq!(
        (game.phase(), leaders(&game)),
        (Phase::Over, vec!["Red", "Blue"])
    );
}

#[test]
fn unequal_teams_get_equal_turns_and_a_lone_player_explains_in_each() {
    let teams = [
        Lineup::new("Three", ["A", "B", "C"]),
        Lineup::new("One", ["Z"]),
    ];
    let mut game = Game::new(Deck::english(), teams, rules()).unwrap();
    assert_eq!(explainers(&mut game, 8), "A Z B Z C Z A Z");
}

#[test]
fn a_handicap_changes_every_turn_of_its_team() {
    let team = |name, ms| Lineup::new(name, [name]).with_handicap_ms(ms);
    let teams = [team("More", 2500), team("Less", -4000)];
    let mut game = Game::new(Deck::english(), teams, rules()).unwrap();
    play(&mut game, "[][][]");
    assert_eq!((game.elapsed_ms(), up(&game)), (31_000, ("Less", 6000)));
}

#[test]
fn the_card_on_show_goes_to_the_bottom_when_a_turn_ends() {
    let mut game = game("abc", rules());
    play(&mut game, "[]");
    assert_eq!(pile(&game), "bca");
    play(&mut game, "[3");
    give(&mut game, Command::EndTurn);
    assert_eq!((pile(&game), up(&game)), ("cab".into(), ("Bo", 10_000)));
}

#[test]
fn a_guess_on_the_buzzer_counts_and_leaves_the_next_card_on_top() {
    let mut game = game("abc", rules());
    play(&mut game, "[");
    let ticket = game.ticket().unwrap();
    assert_eq!(refusal(&game, Command::GuessAfter(ticket, 10_001)), TooLate);
    give(&mut game, Command::GuessAfter(ticket, 10_000));
    assert_eq!(
        (game.phase(), pile(&game), scores(&game)),
        (Phase::Waiting, "bc".into(), vec![1, 0])
    );
}

#[test]
fn a_pause_stops_the_timer_and_hides_the_card() {
    let mut game = game("ab", rules());
    play(&mut game, "[3");
    let ticket = game.ticket().unwrap();
    give(&mut game, Command::Pause);
    assert_eq!(play(&mut game, "]"), []);
    assert_eq!(
        (game.next_deadline_ms(), game.view(PlayerId::new(0)).word()),
        (None, None)
    );
    assert_eq!(
        refusal(&game, Command::Guess(ticket)),
        WrongPhase(Phase::Paused)
    );
    give(&mut game, Command::Resume);
    assert_eq!(
        (game.next_deadline_ms(), game.ticket()),
        (Some(7000), Some(ticket))
    );
}

#[test]
fn the_skip_limit_is_for_each_turn() {
    let mut game = game("abc", rules().with_skip_limit(2));
    play(&mut game, "[ss");
    assert_eq!(
        refusal(&game, Command::Skip(game.ticket().unwrap())),
        NoSkipsLeft
    );
    play(&mut game, "][s");
    assert_eq!(game.skips_left(), Some(1));
}

#[test]
fn a_skip_costs_time_and_points_and_can_end_the_turn() {
    let costly = rules().with_skip_cost_ms(6000).with_skip_cost_points(2);
    let mut game = game("abc", costly.with_warning_ms(5000));
    let events = play(&mut game, "[1s");
    assert!(matches!(events[3], Event::TimeShort { .. }), "{events:?}");
    assert_eq!(
        (up(&game), game.next_deadline_ms()),
        (("Ann", 3000), Some(3000))
    );
    play(&mut game, "s");
    assert_eq!((up(&game), pile(&game)), (("Cy", 10_000), "cab".into()));
    assert_eq!((scores(&game), game.elapsed_ms()), (vec![-4, 0], 1000));
}

#[test]
fn the_last_card_cannot_be_skipped() {
    let mut game = game("ab", rules().with_skip_cost_points(1));
    play(&mut game, "[g");
    assert_eq!(
        refusal(&game, Command::Skip(game.ticket().unwrap())),
        LastCard
    );
}

#[test]
fn time_left_at_a_rounds_end_is_carried_over_by_the_same_player() {
    let mut game = game("ab", rules().with_rounds(2));
    play(&mut game, "[g][4g");
    assert_eq!(
        (game.round(), pile(&game), up(&game)),
        (2, "ab".into(), ("Cy", 6000))
    );
    play(&mut game, "[g][]");
    assert_eq!((up(&game), scores(&game)), (("Di", 10_000), vec![1, 2]));
}

#[test]
fn without_carry_over_or_time_left_the_next_team_opens_the_round() {
    let mut dropped = game("a", rules().with_rounds(2).with_carry_over(false));
    play(&mut dropped, "[4g");
    assert_eq!(up(&dropped), ("Cy", 10_000));

    let mut spent = game("a", rules().with_rounds(2));
    play(&mut spent, "[");
    give(
        &mut spent,
        Command::GuessAfter(Ticket::new(1, CardId::new(0)), 10_000),
    );
    assert_eq!(up(&spent), ("Cy", 10_000));
}

#[test]
fn each_round_has_its_own_shuffle() {
    let mut game = game("abcdefgh", rules().with_rounds(2).with_shuffle(1));
    let first = pile(&game);
    play(&mut game, "[gggggggg");
    assert!(first != "abcdefgh" && pile(&game) != "abcdefgh" && pile(&game) != first);
}

#[test]
fn players_join_and_leave_between_turns_only() {
    let mut game = game("ab", rules());
    let join = |name: &str| Command::Join(TeamId::new(0), name.into());
    give(&mut game, join("Ed"));
    give(&mut game, Command::Leave(PlayerId::new(0)));
    assert_eq!(explainers(&mut game, 5), "Bo Cy Ed Di Bo");
    assert_eq!(
        refusal(&game, Command::Leave(PlayerId::new(0))),
        UnknownPlayer(PlayerId::new(0))
    );
    assert!(matches!(refusal(&game, join(" ")), CannotJoin(_)));
    play(&mut game, "[");
    for command in [join("Flo"), Command::Leave(PlayerId::new(1))] {
        assert_eq!(refusal(&game, command), WrongPhase(Phase::Running));
    }
}

#[test]
fn a_team_that_empties_keeps_its_score_and_is_passed_over() {
    let mut game = game("a", rules().with_rounds(2));
    play(&mut game, "[4g");
    give(&mut game, Command::Leave(PlayerId::new(0)));
    assert_eq!(up(&game), ("Bo", 6000));
    give(&mut game, Command::Leave(PlayerId::new(1)));
    assert_eq!(
        (explainers(&mut game, 3), scores(&game)),
        ("Cy Di Cy".into(), vec![1, 0])
    );
    give(&mut game, Command::Leave(PlayerId::new(2)));
    assert_eq!(refusal(&game, Command::Leave(PlayerId::new(3))), LastPlayer);
}

#[test]
fn a_game_that_cannot_be_played_is_not_set_up() {
    let error = |teams: &[Lineup], rules: Rules| {
        let game = Game::new(Deck::english(), teams.to_vec(), rules);
        game.unwrap_err().to_string()
    };
    let red = || Lineup::new("Red", ["Ann"]);
    let errors = [
        error(&[], rules()),
        error(&[Lineup::new("Red", [""; 0])], rules()),
        error(&[Lineup::new("", ["Ann"])], rules()),
        error(&[Lineup::new("Red", ["n".repeat(61)])], rules()),
        error(&[red()], rules().with_turn_ms(0)),
        error(&[red()], rules().with_rounds(0)),
        error(&[red(), red().with_handicap_ms(-12_000)], rules()),
    ];
    insta::assert_snapshot!(errors.join("\n"), @r"
    expected the number of teams to be 1 to 10000, found 0
    expected the number of players to be 1 to 30000, found 0
    expected the length of team 1's name to be 1 to 60, found 0
    expected the length of a player's name to be 1 to 60, found 61
    expected a turn's milliseconds to be 1 to 1000000000, found 0
    expected the number of rounds to be 1 to 100, found 0
    expected team 2's milliseconds a turn, with its handicap, to be 1 to 1000000000, found -2000
    ");
}
