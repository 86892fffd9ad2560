//! What a side has besides its row of minions, while it is being read.

use std::collections::BTreeMap;

use sim_core::text::ParseError;

use super::hero_line::HeroLine;
use super::piece::Piece;
use crate::board::{MAX_HAND, MAX_REMEMBERED};
use crate::{Board, CardSet, Minion, Passive};

/// What is known of a hero, in this matchup or from an earlier one.
#[derive(Clone, Debug)]
pub(super) struct Fact<T> {
    pub(super) value: Option<T>,
    is_carried: bool,
}

impl<T> Default for Fact<T> {
    fn default() -> Self {
        Self::new(None)
    }
}

impl<T> Fact<T> {
    fn new(value: Option<T>) -> Self {
        let is_carried = false;
        Self { value, is_carried }
    }
}

impl<T: PartialEq> Fact<T> {
    /// Gives whether this replaces another value that no matchup has used.
    fn state(&mut self, value: Option<T>) -> bool {
        let replaces = !self.is_carried && self.value.is_some() && self.value != value;
        *self = Self::new(value);
        replaces
    }
}

/// What lasts from one matchup to the next, until its board is begun again.
pub(super) trait Carried {
    fn carry(&mut self);
    fn forget_if_carried(&mut self);
}

impl<T> Carried for Fact<T> {
    fn carry(&mut self) {
        self.is_carried = true;
    }

    fn forget_if_carried(&mut self) {
        self.value.take_if(|_| self.is_carried);
    }
}

impl<T> Carried for Vec<Fact<T>> {
    fn carry(&mut self) {
        self.iter_mut().for_each(Fact::carry);
    }

    fn forget_if_carried(&mut self) {
        self.retain(|fact| !fact.is_carried);
    }
}

#[derive(Debug, Default)]
pub(super) struct Hero {
    pub(super) older: Fact<()>,
    level: Fact<u32>,
    health: Fact<u32>,
    damage_cap: Fact<u32>,
    lobby: Fact<(u32, u64)>,
    power: Fact<Passive>,
    passives: Vec<Fact<Passive>>,
    /// Whether `hp` came after the last `passive` line.
    is_power_latest: bool,
    hand: Vec<Fact<Minion>>,
    counters: BTreeMap<u8, Fact<i32>>,
}

impl Hero {
    pub(super) fn parts(&mut self) -> impl Iterator<Item = &mut dyn Carried> {
        let parts: [&mut dyn Carried; 8] = [
            &mut self.older,
            &mut self.level,
            &mut self.health,
            &mut self.damage_cap,
            &mut self.lobby,
            &mut self.power,
            &mut self.passives,
            &mut self.hand,
        ];
        let counters = self.counters.values_mut();
        (parts.into_iter()).chain(counters.map(|fact| fact as &mut dyn Carried))
    }

    pub(super) fn passives(&self) -> impl Iterator<Item = &Passive> {
        let all = [&self.power].into_iter().chain(&self.passives);
        all.filter_map(|fact| fact.value.as_ref())
    }

    /// Follows a line. Gives whether it replaces another that no matchup has used.
    pub(super) fn follow(
        &mut self,
        line: HeroLine<'_>,
        place: Piece<'_>,
        cards: &CardSet,
    ) -> Result<bool, ParseError> {
        let mut replaces = false;
        match line {
            HeroLine::Level(level) => replaces = self.level.state(Some(level)),
            HeroLine::Health(health) => replaces = self.health.state(Some(health)),
            HeroLine::DamageCap(cap) => replaces = self.damage_cap.state(Some(cap)),
            HeroLine::Older => replaces = self.older.state(Some(())),
            HeroLine::Lobby(lobby) => replaces = self.lobby.state(lobby),
            HeroLine::Power(power) => {
                (replaces, self.is_power_latest) = (self.power.state(power), true);
            }
            HeroLine::Idle(_) => (replaces, self.is_power_latest) = (self.power.state(None), true),
            HeroLine::Passive(passive) => {
                self.passives.push(Fact::new(Some(passive)));
                self.is_power_latest = false;
            }
            HeroLine::Remembers(minion) => self.latest_passive(place)?.remembered.push(minion),
            HeroLine::Hand(card) => self.hand.push(Fact::new(Some(card))),
            HeroLine::Counters(counters) => {
                for (number, value) in counters {
                    replaces |= self.counters.entry(number).or_default().state(Some(value));
                }
            }
        }
        self.check_limits(place, cards).map(|()| replaces)
    }

    fn latest_passive(&mut self, place: Piece<'_>) -> Result<&mut Passive, ParseError> {
        let latest = match self.is_power_latest {
            true => Some(&mut self.power),
            false => self.passives.last_mut(),
        };
        latest.and_then(|fact| fact.value.as_mut()).ok_or_else(|| {
            let error = place.error("expected a passive to remember this minion, found none");
            error.with_hint("this line goes below its \"hp\" or \"passive\" line")
        })
    }

    fn check_limits(&self, place: Piece<'_>, cards: &CardSet) -> Result<(), ParseError> {
        let remembered = self.passives().map(|passive| passive.remembered.len());
        let limits = [
            (self.passives().count(), cards.max_passives(), "passives"),
            (remembered.sum(), MAX_REMEMBERED, "remembered minions"),
            (self.hand.len(), MAX_HAND, "cards in the hand"),
        ];
        match limits.into_iter().find(|(count, most, _)| count > most) {
            Some((_, most, what)) => {
                Err(place.error(format!("expected at most {most} {what}, found more")))
            }
            None => Ok(()),
        }
    }

    /// A board with no minions.
    pub(super) fn board(&self, cards: &CardSet) -> Board {
        let mut board = Board {
            level: self.level.value,
            health: self.health.value,
            damage_cap: self.damage_cap.value,
            lobby: self.lobby.value,
            passives: self.passives().cloned().collect(),
            hand: self.hand.iter().filter_map(|card| card.value).collect(),
            older: self.older.value.is_some(),
            ..Board::default()
        };
        for (&number, counter) in &self.counters {
            board.set_counter(cards.tag(), number, counter.value.unwrap_or(0));
        }
        board
    }
}
