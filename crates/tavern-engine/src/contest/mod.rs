//! The tavern contest (Codeforces Gym 102864 M): 10,000 battles on one shared generator.
//!
//! ```
//! use tavern_engine::contest::{Contest, Variant};
//!
//! let contest = Contest::parse("1\n3 0 0 3\n2 0 2\n")?;
//! assert_eq!(contest.play(Variant::Reference).wins(), 5000);
//! # Ok::<(), tavern_engine::ParseError>(())
//! ```
//!
//! The generator is far from fair, so the count can be far from the true odds. For those, ask the
//! [`matchup`](Contest::matchup).

mod format;
mod lcg;

use sim_core::{BySide, Modulo, Side, Simulation, Tally};
use smallvec::SmallVec;

pub use lcg::Lcg;

use crate::ir::KindId;
use crate::openings::Book;
use crate::{BattleTally, Board, CardSet, MAX_MINIONS, Matchup, Rules, Verdict};

const BATTLES: u64 = 10_000;

/// The contest's published program and its published explanation play different games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// The program's, bit for bit.
    #[default]
    Reference,
    /// The explanation's.
    Described,
}

impl Variant {
    /// Its rule set.
    pub fn rules(self) -> Rules {
        match self {
            Variant::Reference => Rules::REFERENCE,
            Variant::Described => Rules::DESCRIBED,
        }
    }
}

/// One input of the contest: a seed and two rows of minions. It prints in the contest's format.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Contest {
    seed: u32,
    /// Each minion's type, which is its card's number in the contest's set.
    rows: BySide<SmallVec<[u8; MAX_MINIONS]>>,
}

impl Contest {
    /// The generator's first state.
    pub fn seed(&self) -> u32 {
        self.seed
    }

    /// The two rows as a matchup, to solve or sample on fair chance.
    #[expect(clippy::missing_panics_doc, reason = "parsing has checked the rows")]
    pub fn matchup(&self, variant: Variant) -> Matchup {
        let cards = CardSet::built_in(variant.rules());
        let [first, second] = Side::BOTH.map(|side| {
            Board::new(
                self.rows[side]
                    .iter()
                    .map(|&card| cards.fresh(KindId::of_card(card.into()))),
            )
        });
        Matchup::new(&cards, &first, &second)
            .expect("at most seven fresh minions make a valid board")
    }

    /// Fights the 10,000 battles.
    pub fn play(&self, variant: Variant) -> Answer {
        let mut matchup = self.matchup(variant);
        // The contest has no limit and needs none: short of a stalemate, every lap deals damage.
        matchup.steps_left = u32::MAX;
        let mut chance = Modulo::new(Lcg::new(self.seed));
        let (mut state, mut scratch) = (matchup.start(), Default::default());
        let (book, mut tally) = (Book::default(), BattleTally::default());
        for _ in 0..BATTLES {
            let battle = (&mut state, &mut scratch);
            tally.record(book.play(&matchup, battle, &mut chance, Matchup::play_on));
        }
        Answer {
            wins: tally.count(Verdict::Win),
            losses: tally.count(Verdict::Loss),
            draws: tally.count(Verdict::Tie),
            stalemates: tally.stalemates(),
            final_state: chance.into_inner().state(),
        }
    }
}

/// How the 10,000 battles went for the first player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Answer {
    wins: u64,
    losses: u64,
    draws: u64,
    stalemates: u64,
    final_state: u32,
}

impl Answer {
    /// The battles won: the number that the contest asks for.
    pub fn wins(&self) -> u64 {
        self.wins
    }

    /// The battles lost.
    pub fn losses(&self) -> u64 {
        self.losses
    }

    /// The battles drawn, stalemates included.
    pub fn draws(&self) -> u64 {
        self.draws
    }

    /// The draws in which minions were left, but none had any attack.
    pub fn stalemates(&self) -> u64 {
        self.stalemates
    }

    /// The generator's state after the last battle.
    pub fn final_state(&self) -> u32 {
        self.final_state
    }
}
