//! What holds over generated games and sequences of commands, legal or not.

use boom_engine::{
    CardId, Command, Deck, Event, Game, Lineup, Phase, PlayerId, Rules, TeamId, Ticket, Undoable,
};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;

use crate::seeded;

/// What somebody tries: a kind of command, and a number to fill it in with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attempt(u8, u32);

impl Attempt {
    /// The command, or `None` for an undo. Times are a few milliseconds, so that they often meet.
    fn command(self, game: &Game) -> Option<Command> {
        let Self(kind, number) = self;
        let any_ticket = Ticket::new(game.turn(), CardId::new(number));
        let ticket = game.ticket().unwrap_or(any_ticket);
        Some(match kind {
            0..=3 => Command::StartTurn,
            4..=6 => Command::Tick(number.into()),
            7 => Command::Guess(ticket),
            8 => Command::Guess(any_ticket),
            9 | 10 => Command::GuessAfter(ticket, number.into()),
            11 | 12 => Command::Skip(ticket),
            13 => Command::Pause,
            14 | 15 => Command::Resume,
            16 => Command::EndTurn,
            17 => Command::Join(TeamId::new(number / 2), "New".into()),
            18 | 19 => Command::Leave(PlayerId::new(number)),
            20 | 21 => Command::Credit(Ticket::new(game.turn(), CardId::new(number / 2))),
            22 | 23 => Command::TakeBack(Ticket::new(game.turn(), CardId::new(number / 2))),
            _ => return None,
        })
    }

    /// What comes of it: its events, or its error.
    pub(crate) fn on(self, table: &mut Undoable) -> Result<Vec<Event>, String> {
        let mut events = Vec::new();
        let result = match self.command(table.game()) {
            Some(command) => table.apply(command, &mut events),
            None => table.undo().map(drop),
        };
        result.map(|()| events).map_err(|error| error.to_string())
    }
}

pub(crate) fn attempts() -> impl Strategy<Value = Vec<Attempt>> {
    vec(
        (0..26u8, 0..9u32).prop_map(|(kind, number)| Attempt(kind, number)),
        0..120,
    )
}

prop_compose! {
    fn rules()(
        turn in 4..14u64, warning in 0..6u64, rounds in 1..4u32, carry: bool,
        limit in option::of(0..3u32), cost in (0..5u64, 0..2u32), seed in option::of(0..99u64),
    ) -> Rules {
        let rules = Rules::new().with_turn_ms(turn).with_warning_ms(warning).with_rounds(rounds);
        let rules = rules.with_carry_over(carry).with_skip_cost_ms(cost.0);
        let rules = rules.with_skip_cost_points(cost.1);
        let rules = limit.into_iter().fold(rules, Rules::with_skip_limit);
        seed.into_iter().fold(rules, Rules::with_shuffle)
    }
}

prop_compose! {
    pub(crate) fn tables()(
        cards in vec("[ab猫]( \")?", 0..7), teams in vec((1..4usize, -3..4i64), 1..4),
        rules in rules(), limit in 0..12usize,
    ) -> Undoable {
        let team = |(size, ms)| Lineup::new("Team", vec!["Player"; size]).with_handicap_ms(ms);
        let game = Game::new(Deck::new(cards).unwrap(), teams.into_iter().map(team), rules);
        Undoable::new(game.unwrap()).with_limit(limit)
    }
}

/// Each card is in exactly one place, and every timer is within its team's turn and above zero.
pub(crate) fn assert_sound(game: &Game) {
    let won = game.teams().iter().flat_map(|team| team.won().to_vec());
    let mut cards: Vec<_> = game.remaining().chain(won).map(CardId::index).collect();
    cards.sort_unstable();
    assert_eq!(cards, Vec::from_iter(0..game.deck().len()));
    assert_eq!(game.phase() == Phase::Over, game.remaining().len() == 0);
    for team in game.teams() {
        assert!((1..=team.turn_ms()).contains(&team.time_left_ms()));
        assert_eq!(team.round_scores().len(), game.round() as usize);
    }
    assert_eq!(
        game.phase() == Phase::Running,
        game.next_deadline_ms().is_some()
    );
}

/// Calls `check` on each position that the attempts lead through.
fn walk(mut table: Undoable, attempts: &[Attempt], mut check: impl FnMut(&Game)) {
    for attempt in attempts {
        let _ = attempt.on(&mut table);
        check(table.game());
    }
}

fn after(game: &Game, commands: impl IntoIterator<Item = Command>) -> (Game, Vec<Event>) {
    let (mut game, mut events) = (game.clone(), Vec::new());
    for command in commands {
        game.apply(command, &mut events).unwrap();
    }
    (game, events)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn each_card_is_in_one_place_and_no_timer_goes_below_zero(
        table in tables(), attempts in attempts(),
    ) {
        walk(table, &attempts, assert_sound);
    }

    #[test]
    fn a_refused_command_changes_and_reports_nothing(mut table in tables(), attempts in attempts()) {
        for attempt in attempts {
            let Some(command) = attempt.command(table.game()) else { continue };
            let (before, mut events) = (table.clone(), Vec::new());
            if table.apply(command, &mut events).is_err() {
                prop_assert_eq!((&table, events), (&before, vec![]));
            }
        }
    }

    /// Against the plain way to undo: a copy of the game from before each action.
    #[test]
    fn undo_restores_the_state_before(mut table in tables(), attempts in attempts()) {
        let mut copies: Vec<(Command, Game)> = Vec::new();
        for attempt in attempts {
            let before = table.game().clone();
            if let Some(command) = attempt.command(&before) {
                let clock = matches!(command, Command::Tick(_) | Command::Pause | Command::Resume);
                if table.apply(command.clone(), &mut ()).is_ok() && !clock {
                    copies.push((command, before));
                    copies.drain(..copies.len().saturating_sub(table.limit()));
                }
            } else {
                let (action, expected) = copies.pop().unzip();
                prop_assert_eq!(table.undo().ok(), action);
                prop_assert_eq!(table.game(), &expected.unwrap_or(before));
            }
            prop_assert_eq!(table.depth(), copies.len());
        }
    }

    #[test]
    fn saving_and_loading_changes_nothing_that_follows(
        mut table in tables(), attempts in attempts(),
    ) {
        let mut reloaded = table.clone();
        for attempt in attempts {
            reloaded = Undoable::load(&reloaded.save()).unwrap();
            prop_assert_eq!(attempt.on(&mut reloaded), attempt.on(&mut table));
            prop_assert_eq!(&reloaded, &table);
            prop_assert_eq!(&Game::load(&table.game().save()).unwrap(), table.game());
        }
    }

    #[test]
    fn one_long_tick_equals_many_short_ones(
        table in tables(), attempts in attempts(), ticks in vec(0..5u64, 0..8),
    ) {
        walk(table, &attempts, |game| {
            let long = after(game, [Command::Tick(ticks.iter().sum())]);
            assert_eq!(long, after(game, ticks.iter().copied().map(Command::Tick)));
            assert_eq!(long.0.turn(), game.turn());
        });
    }

    #[test]
    fn something_happens_at_the_deadline_and_nothing_before(
        table in tables(), attempts in attempts(),
    ) {
        walk(table, &attempts, |game| {
            let Some(deadline) = game.next_deadline_ms() else { return };
            assert_eq!(after(game, [Command::Tick(deadline - 1)]).1, []);
            assert_ne!(after(game, [Command::Tick(deadline)]).1, []);
        });
    }

    #[test]
    fn a_timed_guess_before_the_buzzer_is_a_tick_and_a_guess(
        table in tables(), attempts in attempts(), ms in 0..20u64,
    ) {
        walk(table, &attempts, |game| {
            let Some(ticket) = game.ticket() else { return };
            let ms = ms % game.team().unwrap().time_left_ms();
            let apart = after(game, [Command::Tick(ms), Command::Guess(ticket)]);
            assert_eq!(after(game, [Command::GuessAfter(ticket, ms)]), apart);
        });
    }

    #[test]
    fn the_events_add_up_to_each_rounds_scores(mut table in tables(), attempts in attempts()) {
        let cost = i64::from(table.game().rules().skip_cost_points());
        let rounds = table.game().rules().rounds() as usize;
        let mut scores = vec![vec![0; rounds]; table.game().teams().len()];
        let mut round = 0;
        for attempt in attempts {
            let Some(command) = attempt.command(table.game()) else { continue };
            let present = table.game().round() as usize;
            let _ = table.apply(command, &mut |event| match event {
                Event::TurnStarted { .. } => round = present - 1,
                Event::Guessed { team, .. } | Event::Credited { team, .. } => {
                    scores[team.index()][round] += 1;
                }
                Event::TakenBack { team, .. } => scores[team.index()][round] -= 1,
                Event::Skipped { team, .. } => scores[team.index()][round] -= cost,
                _ => {}
            });
            for (team, scores) in table.game().teams().iter().zip(&scores) {
                let so_far = scores.iter().take(table.game().round() as usize);
                prop_assert_eq!(team.round_scores(), Vec::from_iter(so_far.copied().map(Some)));
                prop_assert_eq!(team.score(), scores.iter().sum::<i64>());
            }
        }
    }
}
