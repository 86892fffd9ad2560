//! From a save to a game. Everything that [`Game`] relies on is checked here.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use sim_core::Seat;

use super::format::{Save, SavedTeam};
use super::json::Fault;
use crate::error::within;
use crate::limits::MAX_UNDO;
use crate::{Deck, Game, Lineup, Phase, Undoable};

/// Far past any real count of turns or milliseconds, and far short of overflow.
const MAX_COUNT: u64 = 1 << 62;

impl Save {
    pub(super) fn restore(self) -> Result<Undoable, Fault> {
        let mut game = self.set_up()?;
        self.restore_players(&mut game)?;
        self.restore_cards(&mut game)?;
        self.restore_turn(&mut game)?;
        self.restore_round_scores(&mut game)?;
        self.restore_last_turn(&mut game)?;

        check("undo_limit", self.undo_limit, 0..=MAX_UNDO as u64)?;
        let most = 3 * self.undo_limit as u64;
        within("the length of the history", self.history.len(), 0..=most)
            .map_err(|error| Fault::new("history", error))?;
        let mut undoable = Undoable::new(game).with_limit(self.undo_limit);
        for (index, command) in self.history.into_iter().enumerate() {
            undoable.apply(command, &mut ()).map_err(|error| {
                let message = format!("expected a legal command, but {error}");
                Fault::new(format_args!("history/{index}"), message)
            })?;
        }
        Ok(undoable)
    }

    fn set_up(&self) -> Result<Game, Fault> {
        self.rules.check().map_err(|e| Fault::new("rules", e))?;
        let cards = self.cards.iter().map(|card| &**card);
        let deck = Deck::new(cards).map_err(|error| Fault::new("cards", error))?;
        let lineup = |team: &SavedTeam| {
            let players = team.players.iter().map(|player| &player.name);
            Lineup::new(&team.name, players).with_handicap_ms(team.handicap_ms)
        };
        Game::new(deck, self.teams.iter().map(lineup), self.rules.clone())
            .map_err(|error| Fault::new("teams", error))
    }

    fn restore_players(&self, game: &mut Game) -> Result<(), Fault> {
        let mut ids = BTreeSet::new();
        for (index, (saved, team)) in self.teams.iter().zip(&mut game.teams).enumerate() {
            for (place, player) in saved.players.iter().enumerate() {
                let id = player.id.index();
                if id >= self.next_player_id as usize || !ids.insert(id) {
                    return Err(Fault::new(
                        format_args!("teams/{index}/players/{place}/id"),
                        format_args!("expected an unused id below \"next_player_id\", found {id}"),
                    ));
                }
                team.players[place].id = player.id;
            }
            let last = saved.players.len().saturating_sub(1) as u64;
            check(
                format_args!("teams/{index}/explainer"),
                saved.explainer,
                0..=last,
            )?;
            // A team with nobody has no seat to restore.
            let _ = game.seats.pass_to(Seat::new(index, saved.explainer));
        }
        game.next_player_id = self.next_player_id;

        let seat = game.seats.next_of(self.team);
        if !seat.is_some_and(|seat| game.seats.pass_to(seat)) {
            let message = format!("expected a team with a player, found {}", self.team);
            return Err(Fault::new("team", message));
        }
        Ok(())
    }

    fn restore_cards(&self, game: &mut Game) -> Result<(), Fault> {
        self.check_each_card_is_in_one_place()?;
        let rounds = u64::from(self.rules.rounds());
        let first = if self.phase == Phase::Over { rounds } else { 1 };
        check("round", self.round, first..=rounds)?;
        let earlier = u64::from(self.round - 1) * self.cards.len() as u64;
        let found: u64 = self.teams.iter().map(|t| u64::from(t.won_earlier)).sum();
        if found != earlier {
            let message = format!("expected {earlier} cards won in earlier rounds, found {found}");
            return Err(Fault::new("teams", message));
        }

        game.round = self.round;
        game.pile = self.remaining.iter().copied().collect();
        for (saved, team) in self.teams.iter().zip(&mut game.teams) {
            team.won.clone_from(&saved.won);
            (team.won_earlier, team.penalty) = (saved.won_earlier, saved.penalty);
        }
        Ok(())
    }

    fn check_each_card_is_in_one_place(&self) -> Result<(), Fault> {
        let mut placed = vec![false; self.cards.len()];
        let won = self.teams.iter().enumerate();
        let piles = won.map(|(index, team)| (format!("teams/{index}/won"), &team.won));
        for (path, pile) in piles.chain([("remaining".to_owned(), &self.remaining)]) {
            for (place, card) in pile.iter().map(|card| card.index()).enumerate() {
                let found = match placed
                    .get_mut(card)
                    .map(|seen| std::mem::replace(seen, true))
                {
                    Some(false) => continue,
                    Some(true) => "a second time",
                    None => "which is not in the deck",
                };
                let message = format!("expected each card once, found card {card} {found}");
                return Err(Fault::new(format_args!("{path}/{place}"), message));
            }
        }
        match placed.iter().position(|&seen| !seen) {
            Some(card) => Err(Fault::new(
                "remaining",
                format_args!("expected each card once, found card {card} nowhere"),
            )),
            None => Ok(()),
        }
    }

    fn restore_turn(&self, game: &mut Game) -> Result<(), Fault> {
        if (self.phase == Phase::Over) != self.remaining.is_empty() {
            let left = self.remaining.len();
            let message = format!("expected \"over\" just when no cards remain, found {left} left");
            return Err(Fault::new("phase", message));
        }
        game.phase = self.phase;
        let in_turn = game.is_in_turn();
        let full = game.active().turn_ms();
        let may_be_carried =
            self.phase == Phase::Waiting && self.round > 1 && self.rules.carry_over();
        let least = if in_turn || may_be_carried { 1 } else { full };
        check("time_left_ms", self.time_left_ms, least..=full)?;
        let allowed = self.rules.skip_limit().unwrap_or(u32::MAX);
        let most_skips = if in_turn { allowed } else { 0 };
        check("skips", self.skips, 0..=most_skips.into())?;
        check("turn", self.turn, u64::from(in_turn)..=MAX_COUNT)?;
        check("elapsed_ms", self.elapsed_ms, 0..=MAX_COUNT)?;

        game.turn = self.turn;
        (game.skips, game.elapsed_ms) = (self.skips, self.elapsed_ms);
        game.active_mut().timer_ms = self.time_left_ms;
        if in_turn {
            game.set_alarms();
        }
        Ok(())
    }
}

pub(super) fn check(
    path: impl Display,
    value: impl TryInto<i128>,
    range: RangeInclusive<u64>,
) -> Result<(), Fault> {
    within(format_args!("\"{path}\""), value, range).map_err(|error| Fault::new(path, error))
}
