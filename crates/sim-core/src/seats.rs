//! Teams that take turns, each with its own rota of players.

use crate::{TurnScheduler, next_able};

/// A place in a [`SeatOrder`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat {
    team: usize,
    player: usize,
}

impl Seat {
    /// Player number `player` of team number `team`, both from 0.
    #[inline]
    pub const fn new(team: usize, player: usize) -> Self {
        Self { team, player }
    }

    /// The team, from 0.
    #[inline]
    pub const fn team(self) -> usize {
        self.team
    }

    /// The place within the team, from 0.
    #[inline]
    pub const fn player(self) -> usize {
        self.player
    }
}

/// The turn goes from team to team, and each team goes through its players in order.
///
/// Teams get equally many turns whatever their sizes. One with no players is passed over.
///
/// ```
/// use sim_core::{Seat, SeatOrder, TurnScheduler};
///
/// let mut seats = SeatOrder::new([2, 1]).expect("somebody is seated");
/// for (team, player) in [(0, 0), (1, 0), (0, 1), (1, 0), (0, 0)] {
///     assert_eq!(seats.current(), Seat::new(team, player));
///     seats.advance();
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SeatOrder {
    rotas: Vec<Rota>,
    /// The `next` of a team with a player, kept at hand since games ask for it often.
    current: Seat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Rota {
    size: usize,
    next: usize,
}

impl SeatOrder {
    /// Seats teams of these sizes, or returns `None` if they hold no player at all.
    pub fn new(sizes: impl IntoIterator<Item = usize>) -> Option<Self> {
        let rota = |size| Rota { size, next: 0 };
        let rotas: Vec<_> = sizes.into_iter().map(rota).collect();
        let team = rotas.iter().position(|rota| rota.size > 0)?;
        let current = Seat::new(team, 0);
        Some(Self { rotas, current })
    }

    /// Who takes this team's next turn, or its present one. `None` if it has nobody.
    pub fn next_of(&self, team: usize) -> Option<Seat> {
        let rota = self.rotas.get(team).filter(|rota| rota.size > 0)?;
        Some(Seat::new(team, rota.next))
    }

    /// Gives the turn to `seat`, from where the order goes on. Returns false, and changes
    /// nothing, if there is no such seat.
    #[must_use]
    pub fn pass_to(&mut self, seat: Seat) -> bool {
        let exists = self.holds(seat);
        if exists {
            self.rotas[seat.team].next = seat.player;
            self.current = seat;
        }
        exists
    }

    /// Adds a seat after a team's last, or returns `None` if there is no such team.
    pub fn join(&mut self, team: usize) -> Option<Seat> {
        let rota = self.rotas.get_mut(team)?;
        rota.size += 1;
        Some(Seat::new(team, rota.size - 1))
    }

    /// Removes a seat, and moves the team's later ones up. Nobody else loses or repeats a turn.
    ///
    /// Returns false, and changes nothing, if there is no such seat or it is the only one left.
    #[must_use]
    pub fn leave(&mut self, seat: Seat) -> bool {
        if !self.holds(seat) || self.rotas.iter().map(|rota| rota.size).sum::<usize>() == 1 {
            return false;
        }
        let rota = &mut self.rotas[seat.team];
        rota.size -= 1;
        rota.next -= usize::from(seat.player < rota.next);
        if rota.next == rota.size {
            rota.next = 0;
        }
        self.pass_to_first_from(self.current.team);
        true
    }

    fn holds(&self, seat: Seat) -> bool {
        let rota = self.rotas.get(seat.team);
        rota.is_some_and(|rota| seat.player < rota.size)
    }

    /// Gives the turn to `team`, or to the first after it that has a player.
    #[inline]
    fn pass_to_first_from(&mut self, team: usize) {
        let teams = self.rotas.len();
        let has_player = |team: usize| self.rotas[team].size > 0;
        if let Some(team) = next_able(&mut Teams { team, teams }, teams, has_player) {
            self.current = Seat::new(team, self.rotas[team].next);
        }
    }
}

/// The teams in order, whether or not they have players.
struct Teams {
    team: usize,
    teams: usize,
}

impl TurnScheduler for Teams {
    type Actor = usize;

    #[inline]
    fn current(&self) -> usize {
        self.team
    }

    #[inline]
    fn advance(&mut self) {
        self.team = following(self.team, self.teams);
    }
}

#[inline]
fn following(index: usize, len: usize) -> usize {
    if index + 1 < len { index + 1 } else { 0 }
}

impl TurnScheduler for SeatOrder {
    type Actor = Seat;

    #[inline]
    fn current(&self) -> Seat {
        self.current
    }

    #[inline]
    fn advance(&mut self) {
        let rota = &mut self.rotas[self.current.team];
        rota.next = following(rota.next, rota.size);
        self.pass_to_first_from(following(self.current.team, self.rotas.len()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The next turns, with teams as letters: `b0` is team 1's first player.
    fn turns(seats: &mut SeatOrder, count: usize) -> String {
        let mut turn = || {
            let seat = seats.current();
            seats.advance();
            format!("{}{}", (b'a' + seat.team() as u8) as char, seat.player())
        };
        (0..count).map(|_| turn()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn unequal_teams_get_equally_many_turns_and_empty_ones_none() {
        let mut seats = SeatOrder::new([0, 3, 0, 2]).unwrap();
        assert_eq!(turns(&mut seats, 8), "b0 d0 b1 d1 b2 d0 b0 d1");
        assert_eq!(seats.next_of(0), None);
        assert_eq!(seats.next_of(1), Some(Seat::new(1, 1)));
    }

    #[test]
    fn somebody_is_always_seated() {
        assert_eq!(SeatOrder::new([]), None);
        assert_eq!(SeatOrder::new([0, 0]), None);
        assert!(!SeatOrder::new([0, 1]).unwrap().leave(Seat::new(1, 0)));
    }

    #[test]
    fn a_newcomer_sits_last_in_the_team() {
        let mut seats = SeatOrder::new([2, 0]).unwrap();
        assert_eq!(seats.join(0), Some(Seat::new(0, 2)));
        assert_eq!(seats.join(1), Some(Seat::new(1, 0)));
        assert_eq!(turns(&mut seats, 5), "a0 b0 a1 b0 a2");
    }

    #[test]
    fn leaving_costs_nobody_else_a_turn() {
        // Of players 0, 1 and 2: who is due, who leaves, and who is due then.
        for (due, leaver, then) in [(1, 0, 1), (1, 1, 2), (1, 2, 1), (2, 2, 0), (0, 0, 1)] {
            let mut seats = SeatOrder::new([3]).unwrap();
            assert!(seats.pass_to(Seat::new(0, due)) && seats.leave(Seat::new(0, leaver)));
            let mut players = vec![0, 1, 2];
            players.remove(leaver);
            assert_eq!(players[seats.current().player()], then);
        }
    }

    #[test]
    fn the_turn_moves_on_from_a_team_that_empties() {
        let mut seats = SeatOrder::new([1, 2]).unwrap();
        assert!(seats.leave(Seat::new(0, 0)));
        assert_eq!(turns(&mut seats, 3), "b0 b1 b0");
    }

    #[test]
    fn a_seat_that_does_not_exist_changes_nothing() {
        let mut seats = SeatOrder::new([2, 2]).unwrap();
        for seat in [Seat::new(2, 0), Seat::new(1, 2)] {
            assert!(!seats.pass_to(seat) && !seats.leave(seat));
        }
        assert_eq!(seats.join(2), None);
        assert_eq!(Some(seats), SeatOrder::new([2, 2]));
    }
}
