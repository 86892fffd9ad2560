//! A turn from its start to its end, and the end of a round.
//!
//! What every turn goes through is always inlined, here and in the timer: a simulated turn is so
//! short that calls would be much of its cost.

use sim_core::{EventQueue, Observer, TurnScheduler};

use crate::{CommandError, Event, Game, Phase, Ticket, TurnEnd};

impl Game {
    #[inline(always)]
    pub(super) fn start_turn(
        &mut self,
        observer: &mut impl Observer<Event>,
    ) -> Result<(), CommandError> {
        self.require(Phase::Waiting)?;
        self.phase = Phase::Running;
        self.turn += 1;
        self.last_turn.begin(self.active().id(), self.round);
        if let Some((team, explainer)) = self.team().zip(self.explainer()) {
            observer.observe(Event::TurnStarted {
                turn: self.turn,
                team: team.id(),
                explainer: explainer.id(),
                time_ms: team.timer_ms,
            });
        }
        self.set_alarms();
        self.show_card(observer);
        Ok(())
    }

    pub(super) fn guess(
        &mut self,
        ticket: Ticket,
        after_ms: u64,
        observer: &mut impl Observer<Event>,
    ) -> Result<(), CommandError> {
        self.check_ticket(ticket)?;
        if after_ms > self.active().timer_ms {
            return Err(CommandError::TooLate);
        }
        self.run_timer(after_ms, observer);
        self.pile.pop_front();
        let (team, card) = (self.active().id(), ticket.card());
        self.active_mut().won.push(card);
        self.last_turn.cards.push((card, true));
        observer.observe(Event::Guessed { team, card });
        self.go_on(observer);
        Ok(())
    }

    pub(super) fn skip(
        &mut self,
        ticket: Ticket,
        observer: &mut impl Observer<Event>,
    ) -> Result<(), CommandError> {
        self.check_ticket(ticket)?;
        if self.skips_left() == Some(0) {
            return Err(CommandError::NoSkipsLeft);
        }
        // It would come straight back on the same ticket, and a double tap would pay twice.
        if self.pile.len() == 1 {
            return Err(CommandError::LastCard);
        }
        self.pile.rotate_left(1);
        self.skips = self.skips.saturating_add(1);
        let (points, card) = (self.rules.skip_cost_points(), ticket.card());
        let team = self.active_mut();
        team.penalty = team.penalty.saturating_add(points);
        let team = team.id();
        observer.observe(Event::Skipped { team, card });
        self.dock_timer(self.rules.skip_cost_ms(), observer);
        self.go_on(observer);
        Ok(())
    }

    pub(super) fn end_turn_early(
        &mut self,
        observer: &mut impl Observer<Event>,
    ) -> Result<(), CommandError> {
        self.require(Phase::Paused)
            .or(self.require(Phase::Running))?;
        self.return_card(observer);
        self.end_turn(TurnEnd::Early, observer);
        Ok(())
    }

    fn check_ticket(&self, ticket: Ticket) -> Result<(), CommandError> {
        self.require(Phase::Running)?;
        if self.ticket() != Some(ticket) {
            return Err(CommandError::StaleTicket);
        }
        Ok(())
    }

    /// What follows a guess or a skip. With no time left, the next card stays unseen on top.
    fn go_on(&mut self, observer: &mut impl Observer<Event>) {
        if self.pile.is_empty() {
            self.end_turn_on_empty_deck(observer);
            self.end_round(observer);
        } else if self.active().timer_ms == 0 {
            self.end_turn(TurnEnd::Buzzer, observer);
        } else {
            self.show_card(observer);
        }
    }

    #[inline(always)]
    fn show_card(&self, observer: &mut impl Observer<Event>) {
        if let Some(ticket) = self.ticket() {
            observer.observe(Event::CardShown { ticket });
        }
    }

    #[inline(always)]
    pub(super) fn return_card(&mut self, observer: &mut impl Observer<Event>) {
        if let Some(card) = self.pile.pop_front() {
            self.pile.push_back(card);
            self.last_turn.cards.push((card, false));
            observer.observe(Event::CardReturned { card });
        }
    }

    #[inline(always)]
    pub(super) fn end_turn(&mut self, reason: TurnEnd, observer: &mut impl Observer<Event>) {
        self.stop_turn(reason, observer);
        let team = self.active_mut();
        team.timer_ms = team.turn_ms();
        self.seats.advance();
    }

    /// Ends the turn, but leaves the seat and the timer as they are.
    #[inline(always)]
    fn stop_turn(&mut self, reason: TurnEnd, observer: &mut impl Observer<Event>) {
        self.phase = Phase::Waiting;
        self.skips = 0;
        self.alarms.clear();
        let team = self.active().id();
        observer.observe(Event::TurnEnded { team, reason });
    }

    fn end_turn_on_empty_deck(&mut self, observer: &mut impl Observer<Event>) {
        let last = self.round == self.rules.rounds();
        if !last && self.rules.carry_over() && self.active().timer_ms > 0 {
            self.stop_turn(TurnEnd::DeckEmpty, observer);
        } else {
            self.end_turn(TurnEnd::DeckEmpty, observer);
        }
    }

    pub(super) fn end_round(&mut self, observer: &mut impl Observer<Event>) {
        observer.observe(Event::RoundEnded { round: self.round });
        if self.round == self.rules.rounds() {
            self.phase = Phase::Over;
            observer.observe(Event::GameEnded {});
        } else {
            for team in &mut self.teams {
                team.rounds.end_round(team.score());
                team.won_earlier += team.won.len() as u32;
                team.won.clear();
            }
            self.round += 1;
            self.deal();
        }
    }
}
