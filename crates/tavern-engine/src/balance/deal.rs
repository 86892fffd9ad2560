//! Drawing a deal's boards, and fighting its battles.

use std::collections::BTreeMap;
use std::ops::Range;

use sim_core::{RandomSource, Seeded, Simulation, Step};

use super::Study;
use super::effect::{Difference, WIN};
use super::pool::{Pool, namesakes};
use super::totals::Dealt;
use crate::{Board, Matchup, Verdict, names};

type Scratch = <Matchup as Simulation>::Scratch;

/// A study as a game of one step, which is a deal.
pub(super) struct Dealer<'a> {
    size: usize,
    current: Vec<Tier<'a>>,
    earlier: Vec<Tier<'a>>,
    /// Where each card is in the earlier version's pool, if there is one.
    namesakes: Vec<Option<usize>>,
    /// For each value of each sweep: the swept card, and its tier.
    swept: Vec<(usize, Tier<'a>)>,
}

/// The cards of one tier, in one version of the set.
struct Tier<'a> {
    pool: &'a Pool,
    number: u32,
    cards: Range<usize>,
    /// What a place on a board is drawn from: the cards of this tier or lower in any version, with
    /// `None` for those that this version lacks. So versions get the same boards wherever they can.
    lots: Vec<Option<usize>>,
}

/// The separate streams of chance that a tier has in a deal.
#[derive(Clone, Copy)]
enum Stream {
    Battle,
    OpenPlace,
    Place(usize),
}

impl<'a> Dealer<'a> {
    pub(super) fn new(study: &'a Study) -> Self {
        let versions = Vec::from_iter([&study.pool].into_iter().chain(&study.earlier));
        let tier_in = |pool: &'a Pool, (number, cards): (u32, Range<usize>)| {
            let names = |pool: &'a Pool| {
                let cards = pool
                    .cards
                    .iter()
                    .take_while(move |card| card.tier <= number);
                cards.map(|card| names::fold(&card.name))
            };
            let all = versions.iter().flat_map(|version| names(version));
            let mut lots = BTreeMap::from_iter(all.map(|name| (name, None)));
            lots.extend(names(pool).zip((0..).map(Some)));
            Tier {
                pool,
                number,
                cards,
                lots: lots.into_values().collect(),
            }
        };
        let tiers = |pool: &'a Pool| pool.rated_tiers().map(move |tier| tier_in(pool, tier));
        let swept = study.swept.iter().flat_map(|(card, pool)| {
            let tier = pool.rated_tiers().find(|(_, cards)| cards.contains(card));
            tier.map(|tier| (*card, tier_in(pool, tier)))
        });
        let earlier = study.earlier.as_ref();
        Self {
            size: study.board_size,
            current: tiers(&study.pool).collect(),
            earlier: earlier.into_iter().flat_map(tiers).collect(),
            namesakes: earlier.map_or(Vec::new(), |old| namesakes(&study.pool.cards, &old.cards)),
            swept: swept.collect(),
        }
    }
}

impl Simulation for Dealer<'_> {
    type State = ();
    type Scratch = (Scratch, u64);
    type Outcome = Dealt;

    fn start(&self) {}

    fn step(
        &self,
        (): &mut (),
        (scratch, work): &mut Self::Scratch,
        chance: &mut impl RandomSource,
    ) -> Step<Dealt> {
        let mut half = || u64::from(chance.choose(u32::MAX));
        let mut deal = Deal {
            key: half() << 32 | half(),
            size: self.size,
            scratch,
            work,
            found: Dealt::default(),
        };
        let cards = deal.rate_all(&self.current);
        let earlier = deal.rate_all(&self.earlier);
        let changes = (cards.iter().zip(&self.namesakes))
            .map(|(&now, &namesake)| Some(now? - earlier[namesake?]?));
        let swept = (self.swept.iter())
            .map(|(card, tier)| deal.rate(tier).nth(card - tier.cards.start))
            .collect();
        let friends = (self.current.iter()).map(|tier| (tier.cards.clone(), deal.friends(tier)));
        Step::Finished(Dealt {
            friends: friends.collect(),
            changes: changes.collect(),
            cards,
            earlier,
            swept,
            ..deal.found
        })
    }

    fn work_done(&self, &(_, work): &Self::Scratch) -> u64 {
        work
    }
}

/// One deal in progress.
struct Deal<'a> {
    /// The seed of all its streams.
    key: u64,
    size: usize,
    scratch: &'a mut Scratch,
    work: &'a mut u64,
    found: Dealt,
}

impl Deal<'_> {
    fn stream(&self, tier: &Tier<'_>, stream: Stream) -> Seeded {
        let number = match stream {
            Stream::Battle => 0,
            Stream::OpenPlace => 1,
            Stream::Place(place) => 2 + place as u64,
        };
        Seeded::new(self.key, u64::from(tier.number) << 8 | number)
    }

    /// The card in a place. The first board's places come first.
    fn card_at(&self, tier: &Tier<'_>, place: usize) -> usize {
        let mut chance = self.stream(tier, Stream::Place(place));
        loop {
            if let Some(card) = tier.lots[chance.choose(tier.lots.len() as u32) as usize] {
                return card;
            }
        }
    }

    fn open_place(&self, tier: &Tier<'_>) -> usize {
        (self.stream(tier, Stream::OpenPlace)).choose(self.size as u32) as usize
    }

    /// The different cards on the first board, but for its open place.
    fn friends(&self, tier: &Tier<'_>) -> Vec<usize> {
        let open = self.open_place(tier);
        let places = (0..self.size).filter(|&place| place != open);
        let mut friends = Vec::from_iter(places.map(|place| self.card_at(tier, place)));
        friends.sort_unstable();
        friends.dedup();
        friends
    }

    fn rate_all(&mut self, tiers: &[Tier<'_>]) -> Vec<Option<Difference>> {
        let mut all = Vec::new();
        for tier in tiers {
            all.resize(tier.pool.cards.len(), None);
            for (card, difference) in tier.cards.clone().zip(self.rate(tier)) {
                all[card] = Some(difference);
            }
        }
        all
    }

    /// Each card's score in the open place, less the mean of the others' there.
    fn rate(&mut self, tier: &Tier<'_>) -> impl Iterator<Item = Difference> + use<> {
        let board = |places: Range<usize>| {
            Board::new(places.map(|place| tier.pool.minions[self.card_at(tier, place)]))
        };
        let (mut ours, theirs) = (board(0..self.size), board(self.size..2 * self.size));
        let open = self.open_place(tier);
        let scores = Vec::from_iter(tier.cards.clone().map(|card| {
            ours.minions_mut()[open] = tier.pool.minions[card];
            self.fight(tier, &ours, &theirs)
        }));

        let others = scores.len() as i64 - 1;
        let mean_of_others = move |all: i64, own: i64| (all - own + others / 2) / others;
        let unknown = |score: &Option<i64>| if score.is_none() { WIN } else { 0 };
        let all_known = scores.iter().flatten().sum();
        let all_unknown = scores.iter().map(unknown).sum();
        scores.into_iter().map(move |score| {
            let known = score.unwrap_or(0);
            Difference {
                value: known - mean_of_others(all_known, known),
                below: mean_of_others(all_unknown, unknown(&score)),
                above: unknown(&score),
            }
        })
    }

    /// The first board's score, unless the battle is unfinished.
    fn fight(&mut self, tier: &Tier<'_>, ours: &Board, theirs: &Board) -> Option<i64> {
        let matchup = Matchup::new(&tier.pool.set, ours, theirs)
            .expect("up to seven of a set's printed cards make a board");
        let mut chance = self.stream(tier, Stream::Battle);
        let outcome = matchup.play(&mut matchup.start(), self.scratch, &mut chance);
        *self.work = matchup.work_done(self.scratch);
        self.found.battles += 1;
        self.found.unfinished += u64::from(outcome.is_none());
        Some(match outcome?.verdict() {
            Verdict::Win => WIN,
            Verdict::Tie => WIN / 2,
            Verdict::Loss => 0,
        })
    }
}
