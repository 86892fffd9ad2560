//! What holds for every battle, under every rule set.

use std::fmt;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tavern_engine::sim_core::{BySide, Seeded, Simulation, Solvable, Step, conformance};
use tavern_engine::{Board, CardSet, Event, MAX_MINIONS, Matchup, Rules, Side};

use crate::exact::engine_odds;
use crate::follow::follow;
use crate::generate::{Dice, seeds, setup};
use crate::oracle::Game;
use crate::setup::Setup;

/// The classic cards under each rule set.
static CLASSIC: LazyLock<[CardSet; 3]> = LazyLock::new(|| {
    let under = |rules| CardSet::classic().to_builder().with_rules(rules).build();
    [Rules::BATTLEGROUNDS, Rules::DESCRIBED, Rules::REFERENCE].map(|rules| under(rules).unwrap())
});

/// A generated matchup, and what it was made from if its cards are classic.
#[derive(Clone)]
pub(crate) struct Sample {
    pub(crate) matchup: Matchup,
    setup: Option<Setup>,
}

impl Sample {
    /// Half are Battlegrounds. The rest play the contest's rules, with its cards or the classic.
    pub(crate) fn new(seed: u64, most: u32) -> Sample {
        let mut dice = Dice::new(!seed);
        if dice.one_in(4) {
            let cards = CardSet::built_in(dice.among(&[Rules::DESCRIBED, Rules::REFERENCE]));
            let names = ["Egg", "Dragon", "Apprentice", "Kadgar"];
            let [first, second] = [(); 2].map(|()| {
                let size = dice.within(0..=most);
                Board::new((0..size).map(|_| cards.minion(dice.among(&names)).unwrap()))
            });
            let matchup = Matchup::new(&cards, &first, &second).unwrap();
            return Sample {
                matchup,
                setup: None,
            };
        }
        let setup = setup(seed, 0..=most);
        Sample {
            matchup: setup.matchup(&CLASSIC[dice.among(&[0, 0, 0, 0, 1, 2])]),
            setup: Some(setup),
        }
    }

    /// Some boards can renew a shield or a summon for ever. The oracle must then play on too.
    fn may_never_end(&self) -> bool {
        let endless = |setup: &Setup, trial| {
            let (mut game, mut chance) = (Game::new(setup), Seeded::new(0, trial));
            (0..300).all(|_| game.advance(&mut chance).is_none())
        };
        let oracle_applies = self.matchup.cards().rules() == Rules::BATTLEGROUNDS;
        (self.setup.as_ref())
            .is_some_and(|setup| !oracle_applies || (0..20_000).any(|trial| endless(setup, trial)))
    }
}

impl fmt::Debug for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}\n{}", self.matchup.cards().rules(), self.matchup)
    }
}

fn samples(most: u32) -> impl Strategy<Value = Sample> {
    (any::<u64>().no_shrink()).prop_map(move |seed| Sample::new(seed, most))
}

fn config(cases: u64) -> ProptestConfig {
    ProptestConfig {
        cases: seeds(cases).end as u32,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn events(matchup: &Matchup, seed: u64) -> Vec<Event> {
    let mut events = Vec::new();
    let _ = (matchup.battle()).finish(&mut Seeded::new(seed, 0), &mut events);
    events
}

#[test]
fn battles_end_unless_the_rules_let_them_go_on_for_ever() {
    let mut endless = 0;
    for seed in seeds(10_000) {
        let sample = Sample::new(seed, 7);
        let outcome = (sample.matchup.battle()).finish(&mut Seeded::new(seed, 0), &mut ());
        assert!(outcome.is_some() || sample.may_never_end(), "{sample:?}");
        endless += u64::from(outcome.is_none());
    }
    assert!(500 * endless < seeds(10_000).end, "{endless} did not end");
    println!("{endless} did not end");
}

proptest! {
    #![proptest_config(config(2_000))]

    #[test]
    fn no_board_ever_passes_seven(sample in samples(7), seed: u64) {
        let mut boards = BySide::default();
        for event in events(&sample.matchup, seed) {
            follow(&mut boards, event);
            prop_assert!(Side::BOTH.iter().all(|&side| boards[side].len() <= MAX_MINIONS));
        }
    }

    #[test]
    fn the_events_alone_rebuild_both_boards_after_every_step(sample in samples(7), seed: u64) {
        let (mut battle, mut chance) = (sample.matchup.battle(), Seeded::new(seed, 0));
        let (mut boards, mut step) = (BySide::default(), Step::Continue);
        while step == Step::Continue {
            step = battle.step(&mut chance, &mut |event| follow(&mut boards, event));
            prop_assert_eq!(&boards, &BySide::from_fn(|side| battle.minions(side).collect()));
        }
    }

    #[test]
    fn the_same_seed_gives_the_same_battle(sample in samples(7), seed: u64) {
        let Sample { matchup, .. } = &sample;
        let [first, second] = Side::BOTH.map(|side| matchup.board(side));
        let rebuilt = Matchup::new(matchup.cards(), first, second).unwrap();
        prop_assert_eq!(events(matchup, seed), events(&rebuilt, seed));
    }

    #[test]
    fn stepping_a_watched_battle_makes_the_same_draws_as_play(sample in samples(7), seed: u64) {
        let Sample { matchup, .. } = &sample;
        let (mut stepping, mut playing) = (Seeded::new(seed, 0), Seeded::new(seed, 0));
        let stepped = matchup.battle().finish(&mut stepping, &mut Vec::new());
        let played = matchup.play(&mut matchup.start(), &mut Default::default(), &mut playing);
        prop_assert_eq!((stepped, stepping), (played, playing));
    }
}

#[test]
fn large_matchups_pass_the_conformance_checks() {
    for seed in seeds(40) {
        let sample = Sample::new(seed, 7);
        match conformance::check(&sample.matchup) {
            Err(conformance::Violation::Unfinished { .. }) if sample.may_never_end() => {}
            result => assert_eq!(result, Ok(()), "{sample:?}"),
        }
    }
}

#[test]
fn small_matchups_pass_the_exact_conformance_checks() {
    let small = seeds(40).map(|seed| Sample::new(seed, 4));
    let solvable = small.filter(|sample| engine_odds(&sample.matchup, 20_000).is_some());
    let check = |sample: &Sample| match conformance::check_exact(&sample.matchup) {
        Err(conformance::Violation::Mass { .. }) if sample.may_never_end() => {}
        result => assert_eq!(result, Ok(()), "{sample:?}"),
    };
    assert!(2 * solvable.inspect(check).count() as u64 > seeds(40).end);
}

/// The solver's own check of this needs a board that it can solve.
#[test]
fn a_key_holds_all_that_matters_on_large_boards() {
    for seed in seeds(2_000) {
        let sample = Sample::new(seed, 7);
        let Sample { matchup, .. } = &sample;
        let (mut chance, mut plain_chance) = (Seeded::new(seed, 0), Seeded::new(seed, 0));
        let plain = matchup.play(
            &mut matchup.start(),
            &mut Default::default(),
            &mut plain_chance,
        );
        let mut state = matchup.start();
        let repacked = (0..matchup.step_limit()).find_map(|_| {
            let mut key = Vec::new();
            matchup.pack(&state, &mut key);
            state = matchup.start();
            matchup.unpack(&key, &mut state);
            match matchup.step(&mut state, &mut Default::default(), &mut chance) {
                Step::Continue => None,
                Step::Finished(outcome) => Some(Some(outcome)),
                Step::Unfinished => Some(None),
            }
        });
        assert_eq!(
            (repacked.flatten(), chance),
            (plain, plain_chance),
            "{sample:?}"
        );
    }
}
