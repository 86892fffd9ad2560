//! Restoring what version 2 of the save added: each round's scores, and the last turn's cards.

use std::collections::BTreeSet;

use super::format::{Save, SavedTeam};
use super::json::Fault;
use super::restore::check;
use crate::Game;
use crate::scores::RoundScores;

/// Far past any real score, and far short of overflow.
const MAX_POINTS: u64 = 1 << 40;

impl Save {
    pub(super) fn restore_round_scores(&self, game: &mut Game) -> Result<(), Fault> {
        for (index, (saved, team)) in self.teams.iter().zip(&mut game.teams).enumerate() {
            let path = format!("teams/{index}/round_scores");
            let list = match self.since_version_2(&path, &saved.round_scores)? {
                Some(list) => list.clone(),
                None => saved.deduce_round_scores(self.round),
            };
            let (round, score) = (self.round, team.score());
            let in_range = |points: &i64| points.unsigned_abs() <= MAX_POINTS;
            let adds_up = || {
                let sum: Option<i64> = list.iter().copied().sum();
                sum.is_none_or(|sum| sum == score)
            };
            if list.len() != round as usize || !list.iter().flatten().all(in_range) || !adds_up() {
                let message = format!("expected {round} rounds' scores that add up to {score}");
                return Err(Fault::new(path, message));
            }
            team.rounds = RoundScores::from_list(list, score);
        }
        Ok(())
    }

    pub(super) fn restore_last_turn(&self, game: &mut Game) -> Result<(), Fault> {
        let (active, round) = (game.active().id(), game.round());
        let Some(record) = self.since_version_2("last_turn", &self.last_turn)? else {
            game.last_turn.begin(active, round);
            return Ok(());
        };
        let (teams, first_round) = match game.is_in_turn() {
            true => (active.index() as u64..=active.index() as u64, round),
            false => (0..=game.teams.len() as u64 - 1, 1),
        };
        check("last_turn/team", record.team.index(), teams)?;
        let rounds = first_round.into()..=round.into();
        check("last_turn/round", record.round, rounds)?;
        game.last_turn.clone_from(record);

        let mut won = BTreeSet::from_iter(game.teams[record.team.index()].won.clone());
        let mut remaining = BTreeSet::from_iter(game.remaining());
        let mut anywhere = BTreeSet::from_iter(game.deck().ids());
        for (place, (card, counts)) in record.cards.iter().enumerate() {
            let (pile, name) = match (game.is_reviewed_round_open(), counts) {
                (false, _) => (&mut anywhere, "the deck's"),
                (true, false) if !game.is_in_turn() => (&mut remaining, "the remaining"),
                (true, _) => (&mut won, "the team's"),
            };
            if !pile.remove(card) || (game.is_in_turn() && !counts) {
                let found = card.index();
                let message = format!("expected another of {name} cards, found card {found}");
                return Err(Fault::new(format_args!("last_turn/cards/{place}"), message));
            }
        }
        Ok(())
    }

    /// Checks that a key is there just if the save's version has it.
    fn since_version_2<'a, T>(
        &self,
        path: &str,
        value: &'a Option<T>,
    ) -> Result<Option<&'a T>, Fault> {
        let version = self.version;
        let problem = match (version, value) {
            (1, None) | (2.., Some(_)) => return Ok(value.as_ref()),
            (_, None) => "expected",
            (_, Some(_)) => "did not expect",
        };
        let message = format!("{problem} \"{path}\" in a save of version {version}");
        Err(Fault::new(path, message))
    }
}

impl SavedTeam {
    /// What the totals of version 1 tell: they do not say in which of the earlier rounds a card was
    /// won, nor in which round a skip was paid for.
    fn deduce_round_scores(&self, round: u32) -> Vec<Option<i64>> {
        let present = self.won.len() as i64 - i64::from(self.penalty);
        let free_skips = self.penalty == 0;
        let earlier_known = free_skips && (round == 2 || self.won_earlier == 0);
        let earlier = earlier_known.then_some(self.won_earlier.into());
        let mut list = vec![earlier; round as usize - 1];
        list.push((free_skips || round == 1).then_some(present));
        list
    }
}
