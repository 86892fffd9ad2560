//! What a board must be to fight.

use std::fmt;

use sim_core::{BySide, Side};

use crate::board::{MAX_HAND, MAX_REMEMBERED};
use crate::{Board, CardSet, MAX_MINIONS, Minion};

pub(crate) const MAX_LEVEL: u32 = 1000;

/// A board that cannot fight.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct BoardError {
    side: Side,
    position: Option<usize>,
    pub(crate) problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Problem {
    #[error("expected at most {MAX_MINIONS} minions, found {0}")]
    TooManyMinions(usize),
    #[error("expected a card of this card set, found one of another")]
    ForeignCard,
    #[error("expected a hero power of this card set, found one of another")]
    ForeignHeroPower,
    #[error("expected attack of at least 0, found {0}")]
    Attack(i32),
    #[error("expected health of at least 1, found {0}")]
    Health(i32),
    #[error("expected a level of at most {MAX_LEVEL}, found {0}")]
    Level(u32),
    #[error("expected hero health of at least 1, found 0")]
    HeroHealth,
    #[error("expected a damage cap of at least 1, found 0")]
    DamageCap,
    #[error("expected counters and tribes of this card set, found those of another")]
    ForeignNames,
    #[error("expected at most {0} {1}, found {2}")]
    TooMany(usize, &'static str, usize),
    #[error("expected at most one teammate, found one with a teammate of its own")]
    SecondTeammate,
    #[error("in {0}, {1}")]
    In(&'static str, Box<Problem>),
}

impl BoardError {
    /// Whose board it is.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The place of the minion at fault, from 0, if one is.
    pub fn position(&self) -> Option<usize> {
        self.position
    }
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(BySide::new("first board", "second board")[self.side])?;
        if let Some(position) = self.position {
            write!(f, ", minion {}", position + 1)?;
        }
        write!(f, ": {}", self.problem)
    }
}

#[inline]
pub(super) fn check(cards: &CardSet, side: Side, board: &Board) -> Result<(), BoardError> {
    let fail = |(position, problem)| BoardError {
        side,
        position,
        problem,
    };
    check_board(cards, board).map_err(fail)?;
    match board.teammate() {
        Some(teammate) if teammate.teammate().is_some() => {
            Err(fail((None, Problem::SecondTeammate)))
        }
        Some(teammate) => check_board(cards, teammate).map_err(|(_, problem)| {
            fail((None, Problem::In("the teammate's board", Box::new(problem))))
        }),
        None => Ok(()),
    }
}

#[inline]
fn check_minion(cards: &CardSet, minion: &Minion) -> Result<(), Problem> {
    let printed_dying = || cards.program().kind(minion.kind).unit.health == 0;
    if minion.set != cards.tag() {
        Err(Problem::ForeignCard)
    } else if minion.attack < 0 {
        Err(Problem::Attack(minion.attack))
    } else if minion.health <= 0 && !(minion.health == 0 && printed_dying()) {
        Err(Problem::Health(minion.health))
    } else {
        Ok(())
    }
}

#[inline]
fn check_board(cards: &CardSet, board: &Board) -> Result<(), (Option<usize>, Problem)> {
    if board.minions.len() > MAX_MINIONS {
        return Err((
            Some(MAX_MINIONS),
            Problem::TooManyMinions(board.minions.len()),
        ));
    }
    for (position, minion) in board.minions.iter().enumerate() {
        check_minion(cards, minion).map_err(|problem| (Some(position), problem))?;
    }
    let remembered = || {
        board
            .passives
            .iter()
            .flat_map(|passive| &passive.remembered)
    };
    for (place, minion) in board
        .hand
        .iter()
        .map(|card| ("the hand", card))
        .chain(remembered().map(|minion| ("a passive's memory", minion)))
    {
        check_minion(cards, minion)
            .map_err(|problem| (None, Problem::In(place, Box::new(problem))))?;
    }
    let passives = cards.max_passives();
    let problem = match (board.level, board.health, board.damage_cap) {
        _ if board
            .passives
            .iter()
            .any(|passive| passive.id.set != cards.tag()) =>
        {
            Problem::ForeignHeroPower
        }
        _ if !board.has_names_of(cards) => Problem::ForeignNames,
        _ if board.passives.len() > passives => {
            Problem::TooMany(passives, "passives", board.passives.len())
        }
        _ if board.hand.len() > MAX_HAND => {
            Problem::TooMany(MAX_HAND, "cards in the hand", board.hand.len())
        }
        _ if remembered().count() > MAX_REMEMBERED => {
            Problem::TooMany(MAX_REMEMBERED, "remembered minions", remembered().count())
        }
        (Some(level), ..) if level > MAX_LEVEL => Problem::Level(level),
        (_, Some(0), _) => Problem::HeroHealth,
        (.., Some(0)) => Problem::DamageCap,
        _ => return Ok(()),
    };
    Err((None, problem))
}
