//! The loop of ordinary attacks, which goes on until something needs the full rules.
//!
//! Most attacks are one minion hitting another with no ability to answer it. This loop plays
//! those, and calls on the full rules at the point where an attack stops being ordinary.

use std::ops::ControlFlow::{self, Break, Continue};

use sim_core::{Observer, RandomSource, Side, TurnScheduler};

use super::death::Dead;
use crate::battle::board::mask::{self, NOWHERE};
use crate::battle::board::{Hit, Slot, Who};
use crate::battle::{Fight, State};
use crate::ir::{Features, Lane, Traits, Unit};
use crate::{Event, Keywords};

/// Why the loop stopped.
pub(super) enum Stop {
    /// A step has ended, and so may the battle have.
    Rest,
    /// The next turn has not begun, and is not ordinary.
    Turn,
}

/// What came of trying the hits of an attack as ordinary ones.
enum Exchange {
    /// They are not ordinary, and nothing was played.
    Refused,
    /// They were played, and nothing took notice.
    Quiet,
    /// They were played, and so was all that their deaths set off.
    Noticed,
}

/// The keywords that make a hit more than a subtraction, and that this loop can play.
const ALTER_HITS: Traits = Traits::of(Keywords(Keywords::DIVINE_SHIELD.0 | Keywords::POISONOUS.0));

/// The keywords with which an attacker's turn is not ordinary. That is any that is not named here.
const UNUSUAL_TURN: Traits = Traits::KEYWORDS
    .without(ALTER_HITS)
    .without(Traits::of(Keywords(
        Keywords::TAUNT.0 | Keywords::REBORN.0 | Keywords::CLEAVE.0 | Keywords::MAGNETIC.0,
    )));

/// Whether an attack between minions with these traits is beyond this file.
#[inline]
fn needs_full_rules(attacker: Traits, target: Traits, alerts: Traits) -> bool {
    (attacker | target).has(alerts) || attacker.has_keyword(Keywords::CLEAVE)
}

/// One of the two minions in an attack.
#[derive(Clone, Copy)]
struct Party {
    slot: Slot,
    position: u8,
    /// As they were before the hits.
    traits: Traits,
    attack: i32,
    /// The hit that it took.
    hit: Hit,
    dies: bool,
}

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    /// Takes one from `steps` for each attack that it begins. The agenda must be clear, both boards
    /// held, nobody dying, and nobody with stealth.
    #[inline(always)]
    pub(super) fn play_ordinary_turns(&mut self, steps: &mut u32) -> Stop {
        let stop;
        (stop, *steps) = match self.rules.zero_attack_attacks {
            true => self.ordinary_turns::<true>(*steps),
            false => self.ordinary_turns::<false>(*steps),
        };
        stop
    }

    /// Each side gets its own copy of the code: its addresses are then constants, and the processor
    /// learns its branches apart from the other side's.
    #[inline(never)]
    fn ordinary_turns<const ALL_ATTACK: bool>(&mut self, mut steps: u32) -> (Stop, u32) {
        let mut first_to_move = self.state.turn.current() == Side::First;
        loop {
            if first_to_move
                && let Break(stop) = self.ordinary_turn(Side::First, ALL_ATTACK, &mut steps)
            {
                return (stop, steps);
            }
            if let Break(stop) = self.ordinary_turn(Side::Second, ALL_ATTACK, &mut steps) {
                return (stop, steps);
            }
            first_to_move = true;
        }
    }

    #[inline(always)]
    fn ordinary_turn(
        &mut self,
        side: Side,
        all_attack: bool,
        steps: &mut u32,
    ) -> ControlFlow<Stop> {
        let state = &mut *self.state;
        let position = state.ordinary_attacker(side, all_attack);
        let attacker = state.party(side, position);
        if position == NOWHERE || attacker.traits.has(UNUSUAL_TURN) {
            return Break(Stop::Turn);
        }
        *steps -= 1;
        state.turn.advance();
        // Only rules under which every minion attacks have a bare cursor.
        state.rows[side].pass_cursor(position, !all_attack || self.rules.cursor_follows);
        let target = state.party(!side, state.rows[!side].pick_target(self.chance));
        self.report_attack(attacker.slot, target.slot);
        let must_rest = match self.exchange(side, attacker, target, true) {
            Exchange::Quiet => self.state.a_board_is_empty(),
            Exchange::Noticed => self.must_leave_the_loop(side),
            Exchange::Refused => {
                self.begin_step();
                self.strike_and_resolve(attacker.slot, target.slot);
                self.must_leave_the_loop(side)
            }
        };
        if must_rest || *steps == 0 {
            Break(Stop::Rest)
        } else {
            Continue(())
        }
    }

    /// Whether, after a side's attack on which abilities ran, the next may not be an ordinary turn.
    #[inline(always)]
    fn must_leave_the_loop(&mut self, side: Side) -> bool {
        if self.state.has(Features::EXTRA) {
            self.settle_accounts();
        }
        let state = &*self.state;
        let must_leave = state.agenda.has_attacks()
            || state.has(Features::AWAITS_SPACE | Features::ENDS_TURNS | Features::STEALTH)
            || state.a_board_is_empty()
            || self.has_hit_a_limit();
        if must_leave {
            self.state.agenda.open_turn = Some(side);
        }
        must_leave
    }

    /// Plays the hits of any attack and the deaths that follow, if the hits are ordinary. Returns
    /// whether they were.
    #[inline(always)]
    pub(super) fn exchange_if_ordinary(
        &mut self,
        side: Side,
        attacker: Slot,
        target: Slot,
    ) -> bool {
        let state = &*self.state;
        let (ours, theirs) = (state.units[attacker].traits, state.units[target].traits);
        if needs_full_rules(ours, theirs, state.alerts.hits)
            || state.anyone_is_dying()
            || !self.program.has_ordinary_turns
        {
            return false;
        }
        let attacker = state.party(side, state.rows[side].order.find(attacker));
        let target = state.party(!side, state.rows[!side].order.find(target));
        self.exchange(side, attacker, target, false);
        true
    }

    /// The hits of an attack, and the deaths that follow. In the loop, the step has yet to begin,
    /// nothing has run before the hits, and no attacks are waiting.
    #[inline(always)]
    fn exchange(
        &mut self,
        side: Side,
        mut attacker: Party,
        mut target: Party,
        is_in_loop: bool,
    ) -> Exchange {
        let state = &mut *self.state;
        let alerts = if is_in_loop {
            state.alerts.attacks
        } else {
            Traits::NONE
        };
        let both = attacker.traits | target.traits;
        if !both.has(alerts | ALTER_HITS | Traits::of(Keywords::CLEAVE)) {
            state.take_plain_hit(&mut target, attacker);
            state.take_plain_hit(&mut attacker, target);
        } else if is_in_loop && needs_full_rules(attacker.traits, target.traits, alerts) {
            return Exchange::Refused;
        } else {
            state.take_hit(&mut target, attacker);
            state.take_hit(&mut attacker, target);
        }
        let noticed = state.alerts.deaths
            | state.rows[Side::First].recorded
            | state.rows[Side::Second].recorded;
        self.report_hit(
            target.hit,
            target.slot,
            attacker.attack,
            attacker.slot.into(),
        );
        self.report_hit(
            attacker.hit,
            attacker.slot,
            target.attack,
            target.slot.into(),
        );

        if !is_in_loop && self.state.agenda.has_attacks() {
            let dead = |party: Party| u32::from(party.dies) * party.slot.bit();
            self.state.agenda.forget(dead(attacker) | dead(target));
        }

        // As in any round, the first side's dead leave first.
        let [first, second] = if side == Side::First {
            [attacker, target]
        } else {
            [target, attacker]
        };
        if !both.has(noticed) {
            self.remove_if_dead(Side::First, first);
            self.remove_if_dead(Side::Second, second);
        } else if attacker.dies || target.dies {
            if is_in_loop {
                self.begin_step();
            }
            self.remove_noticed(Side::First, first, second.slot);
            self.remove_noticed(Side::Second, second, first.slot);
            let dead = |party: Party| {
                if party.dies {
                    Dead::One(party.slot)
                } else {
                    Dead::Nobody
                }
            };
            self.settle_deaths(side, dead(first), dead(second));
            self.resolve_deaths(side);
            return Exchange::Noticed;
        }
        Exchange::Quiet
    }

    /// For a death that nothing would notice. It has no branch, since a death cannot be predicted.
    #[inline(always)]
    fn remove_if_dead(&mut self, side: Side, party: Party) {
        // Setting all of a position's bits makes it `NOWHERE`.
        let survives = u8::from(party.dies).wrapping_sub(1);
        self.state.rows[side].remove(party.position | survives & NOWHERE);
        if party.dies {
            self.emit(Event::Died {
                minion: self.id(party.slot),
            });
        }
    }

    /// Begins a side's round of deaths, of which `party` is the only one, if it is one.
    #[inline(always)]
    fn remove_noticed(&mut self, side: Side, party: Party, killer: Slot) {
        if party.dies {
            self.state.units[party.slot].killer = Who::from(killer).0;
            self.state.begin_round(side, mask::bit(party.position));
            self.remove_dead(side, party.slot, party.position, party.position);
        } else {
            self.state.fallen[side].clear();
        }
    }
}

impl State {
    /// Whose turn it is, or [`NOWHERE`] if it may be nobody's.
    #[inline(always)]
    fn ordinary_attacker(&self, side: Side, all_attack: bool) -> u8 {
        let rows = &self.rows;
        if !all_attack {
            mask::next(rows[side].lane(Lane::Armed), rows[side].cursor)
        } else if rows[Side::First].lane(Lane::Armed) | rows[Side::Second].lane(Lane::Armed) != 0 {
            rows[side].wrapped_cursor()
        } else {
            NOWHERE
        }
    }

    #[inline(always)]
    fn party(&self, side: Side, position: u8) -> Party {
        let slot = self.rows[side].order.at(position);
        let Unit { traits, attack, .. } = self.units[slot];
        Party {
            slot,
            position,
            traits,
            attack,
            hit: Hit::Nothing,
            dies: false,
        }
    }

    /// With no shield or poison, a hit is a subtraction. The victim has health, so it cannot overflow.
    #[inline(always)]
    fn take_plain_hit(&mut self, victim: &mut Party, source: Party) {
        let health = &mut self.units[victim.slot].health;
        *health -= source.attack;
        victim.dies = *health <= 0;
        victim.hit = if source.attack > 0 {
            Hit::Damaged
        } else {
            Hit::Nothing
        };
    }

    #[inline(always)]
    fn take_hit(&mut self, victim: &mut Party, source: Party) {
        let unit = &mut self.units[victim.slot];
        victim.hit = unit.take_hit(source.attack, source.traits);
        victim.dies = unit.is_dying();
    }
}
