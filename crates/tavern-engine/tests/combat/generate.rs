//! Seeded boards, biased toward cards that interact.

use std::ops::{Range, RangeInclusive};

use tavern_engine::Keywords;
use tavern_engine::sim_core::{RandomSource, Seeded};

use crate::oracle::table::{Card, TABLE};
use crate::setup::{ATTACHMENTS, HERO_POWERS, Piece, Setup, Team};

/// A theme is the cards whose tribe or ability mentions one of its words.
const THEMES: [&[&str]; 13] = [
    &["beast", "summons are"],
    &["mech", "summons are", "run twice"],
    &["demon", "summons are"],
    &["murloc"],
    &["pirate", "immediately", "summons are"],
    &["dragon", "overkill"],
    &["divine shield", "takes"],
    &["aura", "summon a"],
    &["damaged", "takes", "summons are"],
    &["death abilities", "gain"],
    &["attacks", "damaged", "every minion", "overkill"],
    &["summoned", "summons are", "death abilities"],
    &["start of combat", "damaged", "kills"],
];

const KEYWORDS: [(Keywords, u32); 7] = [
    (Keywords::TAUNT, 7),
    (Keywords::DIVINE_SHIELD, 8),
    (Keywords::REBORN, 8),
    (Keywords::POISONOUS, 12),
    (Keywords::WINDFURY, 10),
    (Keywords::MEGA_WINDFURY, 50),
    (Keywords::CLEAVE, 25),
];

/// The seeds for a test that usually tries `usual` boards. `COMBAT_SCALE=100` tries 100 times more.
pub(crate) fn seeds(usual: u64) -> Range<u64> {
    let scale = std::env::var("COMBAT_SCALE").map_or(1, |scale| scale.parse().unwrap());
    0..usual * scale
}

pub(crate) struct Dice(Seeded);

impl Dice {
    pub(crate) fn new(seed: u64) -> Dice {
        Dice(Seeded::new(0xB0A2D, seed))
    }

    pub(crate) fn one_in(&mut self, n: u32) -> bool {
        self.0.choose(n) == 0
    }

    pub(crate) fn within(&mut self, range: RangeInclusive<u32>) -> u32 {
        range.start() + self.0.choose(range.end() - range.start() + 1)
    }

    pub(crate) fn among<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.0.choose(options.len() as u32) as usize]
    }

    fn piece(&mut self, card: Card) -> Piece {
        let mut piece = Piece::new(card);
        if self.one_in(3) {
            piece.attack += self.within(0..=4) as i32;
            piece.health += self.within(0..=6) as i32;
        } else if self.one_in(4) {
            piece.attack = self.within(0..=4) as i32;
            piece.health = self.within(1..=3) as i32;
        }
        for (keyword, odds) in KEYWORDS {
            if self.one_in(odds) {
                piece.keywords = piece.keywords | keyword;
            }
        }
        while self.one_in(9) && piece.attachments.len() < 3 {
            piece.attachments.push(self.among(&ATTACHMENTS));
        }
        piece
    }

    fn team(&mut self, size: RangeInclusive<u32>) -> Team {
        let words = self.among(&THEMES);
        let fits = |card: &Card| {
            let mentions = |word: &&str| card.printed().ability.contains(word) || card.is(word);
            !card.printed().ability.is_empty() && words.iter().any(mentions)
        };
        let all: Vec<Card> = Card::all().collect();
        let themed: Vec<Card> = Card::all().filter(fits).collect();
        // A short list makes pairs of the same card common.
        let few: Vec<Card> = (0..4).map(|_| self.among(&themed)).collect();
        let pieces = (0..self.within(size)).map(|_| {
            let list = self.among(&[&all, &themed, &few, &few]);
            let (card, golden) = (self.among(list), self.one_in(4));
            self.piece(Card { golden, ..card })
        });
        let mut team = Team {
            pieces: pieces.collect(),
            hero_power: self.one_in(3).then(|| self.among(&HERO_POWERS)),
            older: self.one_in(6),
        };
        if matches!(team.hero_power, Some("The Lich King" | "Putricide")) {
            let at = self.within(0..=6) as usize;
            if let Some(piece) = team.pieces.get_mut(at) {
                piece.aimed = true;
            }
        }
        team
    }
}

/// Two boards of classic cards, each with a number of minions in `size`.
pub(crate) fn setup(seed: u64, size: RangeInclusive<u32>) -> Setup {
    let mut dice = Dice::new(seed);
    let mut setup = Setup([dice.team(size.clone()), dice.team(size)]);
    // Every card takes its turn in some slot, plain and golden.
    let cards = 2 * TABLE.len() as u64;
    let (row, golden) = ((seed % cards / 2) as usize, seed % 2 == 1);
    let pieces = &mut setup.0[dice.within(0..=1) as usize].pieces;
    if let Some(last) = pieces.len().checked_sub(1) {
        let at = dice.within(0..=last as u32) as usize;
        pieces[at] = dice.piece(Card { row, golden });
    }
    setup
}

#[test]
fn the_boards_hold_every_card_plain_and_golden() {
    let teams = (0..1500).flat_map(|seed| setup(seed, 0..=7).0);
    let cards = teams.flat_map(|team| team.pieces).map(|piece| piece.card);
    let distinct: std::collections::BTreeSet<Card> = cards.collect();
    assert_eq!(distinct.len(), 2 * 166);
}
