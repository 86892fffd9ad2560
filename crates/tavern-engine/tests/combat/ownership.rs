//! What a battle allocates, and where it can be sent.

use std::hint::black_box;

use allocation_counter::measure;
use tavern_engine::sim_core::{Sampler, Seeded, Step, sample_range};
use tavern_engine::{Battle, BattleTally, Board, CardSet, Event, Matchup, Side};

use crate::properties::Sample;
use crate::setup::Setup;

#[test]
fn the_counting_allocator_counts() {
    assert_eq!(measure(|| drop(black_box(Box::new(7)))).count_total, 1);
}

#[test]
fn building_a_matchup_and_fighting_it_allocate_nothing() {
    for seed in 0..500 {
        let sample = Sample::new(seed, 7);
        let (given, mut tally, mut events) = (&sample.matchup, BattleTally::default(), 0);
        let allocations = measure(|| {
            let [first, second] = Side::BOTH.map(|side| {
                let board = given.board(side);
                board.clone().with_minions(board.minions().iter().copied())
            });
            let matchup = Matchup::new(given.cards(), &first, &second).unwrap();
            sample_range(&matchup, seed, 0..10, &mut tally);
            let mut battle = matchup.battle();
            let _ = battle.finish(&mut Seeded::new(seed, 0), &mut |_: Event| events += 1);
            black_box(battle.clone());
        });
        assert_eq!(allocations.count_total, 0, "{sample:?}");
        assert!(tally.battles() == 10 && events > 0);
    }
}

#[test]
fn memory_does_not_grow_with_the_number_of_battles() {
    let setup = Setup::parse("Rat Pack; Kaboom Bot; Khadgar", "Voidlord; Soul Juggler");
    let matchup = setup.matchup(&CardSet::classic());
    let peak = |battles| {
        // The allocator counts one thread, so the battles must run on this one.
        let sampler = Sampler::new().with_threads(1).unwrap();
        let sampler = sampler.with_trials(battles).unwrap();
        let run = || assert_eq!(sampler.run::<_, BattleTally>(&matchup).battles(), battles);
        measure(run).bytes_max
    };
    assert!(peak(10_000) >= peak(200_000));
}

/// The card set, the boards and the matchup are all dropped before this returns.
fn battle_with_cards_of_its_own() -> Battle {
    let file = "[[card]]\nname = \"Hatchling\"\nattack = 1\nhealth = 1\n\
                abilities = [{ on = \"death\", summon = \"Robosaur\" }]";
    let cards = CardSet::classic().load(file).unwrap();
    let [first, second] = ["Hatchling", "Hyena"].map(|name| Board::new(cards.minion(name)));
    Matchup::new(&cards, &first, &second).unwrap().battle()
}

#[test]
fn a_battle_outlives_its_loader_and_steps_on_another_thread() {
    let (mut battle, mut chance) = (battle_with_cards_of_its_own(), Seeded::new(0, 0));
    assert_eq!(battle.step(&mut chance, &mut ()), Step::Continue);
    let elsewhere = std::thread::spawn(move || battle.finish(&mut chance, &mut ()));
    // The Hatchling dies in the first fight, and its tier 1 Robosaur wins the second.
    assert_eq!(elsewhere.join().unwrap().unwrap().score(), 1);
}

#[test]
fn public_types_are_send_sync_and_static() {
    use tavern_engine::cards::*;
    use tavern_engine::sim_core::Simulation;
    use tavern_engine::*;

    fn holds<T: std::fmt::Debug + Send + Sync + 'static>() {}
    holds::<(Battle, Matchup, Board, Minion, Rules, Keywords, BoardError)>();
    holds::<(
        <Matchup as Simulation>::State,
        <Matchup as Simulation>::Scratch,
    )>();
    holds::<(
        Event,
        Fighter,
        MinionId,
        Outcome,
        Verdict,
        BattleTally,
        TallyError,
    )>();
    holds::<(CardSet, CardSetBuilder, CardId, HeroPowerId, CardError)>();
    holds::<(Card, Attachment, HeroPower, Ability, Trigger, Golden)>();
    holds::<(Action, Amount, Buff, Damage, Summon, Filter, Group, Target)>();
    holds::<(Odds, OddsOptions, Method, Strategy, BestOrder, Objective)>();
    holds::<(Tournament, Standing, TournamentError)>();
    holds::<(
        contest::Contest,
        contest::Answer,
        contest::Variant,
        contest::Lcg,
    )>();
    holds::<(notation::Scenario, notation::LabelledBoard)>();
    holds::<(replay::Replay, replay::Frame, replay::Origin)>();
    holds::<(replay::Finder, replay::FindError, replay::ChoiceError)>();
}
