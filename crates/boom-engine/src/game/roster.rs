//! Players who join and leave.

use sim_core::{Observer, Seat};

use crate::error::within;
use crate::limits::MAX_PLAYERS;
use crate::{CommandError, Event, Game, Phase, Player, PlayerId, SetupError, TeamId};

impl Game {
    pub(super) fn join(
        &mut self,
        team: TeamId,
        name: String,
        observer: &mut impl Observer<Event>,
    ) -> Result<(), CommandError> {
        self.require(Phase::Waiting)?;
        let newcomer = self.newcomer(name).map_err(CommandError::CannotJoin)?;
        let seat = self.seats.join(team.index());
        let seat = seat.ok_or(CommandError::UnknownTeam(team))?;
        let player = newcomer.id();
        self.teams[seat.team()].players.push(newcomer);
        self.next_player_id += 1;
        observer.observe(Event::Joined { team, player });
        Ok(())
    }

    fn newcomer(&self, name: String) -> Result<Player, SetupError> {
        let seated: usize = self.teams.iter().map(|team| team.players.len()).sum();
        within("the number of players", seated + 1, 1..=MAX_PLAYERS as u64)?;
        let ever = u64::from(self.next_player_id) + 1;
        within("the number of players so far", ever, 1..=u32::MAX.into())?;
        Player::new(PlayerId::new(self.next_player_id), name)
    }

    pub(super) fn leave(
        &mut self,
        player: PlayerId,
        observer: &mut impl Observer<Event>,
    ) -> Result<(), CommandError> {
        self.require(Phase::Waiting)?;
        let seat = self.seat_of(player);
        let seat = seat.ok_or(CommandError::UnknownPlayer(player))?;
        if !self.seats.leave(seat) {
            return Err(CommandError::LastPlayer);
        }
        let team = &mut self.teams[seat.team()];
        team.players.remove(seat.player());
        if team.players.is_empty() {
            // Time carried over goes to a team-mate, and lapses if there is none.
            team.timer_ms = team.turn_ms();
        }
        let team = team.id();
        observer.observe(Event::Left { team, player });
        Ok(())
    }

    fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        self.teams.iter().find_map(|team| {
            let place = team.players.iter().position(|p| p.id() == player)?;
            Some(Seat::new(team.id().index(), place))
        })
    }
}
