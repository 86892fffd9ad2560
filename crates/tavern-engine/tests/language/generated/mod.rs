//! Card sets made at random from the whole language, in battles made at random.
//!
//! Tests run with overflow checks, and the sets and boards have huge numbers in them.

mod case;
mod grammar;
mod properties;

use std::collections::{BTreeSet, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;

use tavern_engine::sim_core::Seeded;
use tavern_engine::{CardSet, Event, Matchup};

use self::case::Case;
use self::grammar::{Choice, GRAMMAR};
use crate::support::with_ability;

/// The card sets that every test plays, and the grammar's choices that went into them.
static SETS: LazyLock<(Vec<Case>, Vec<Choice>)> = LazyLock::new(|| {
    let scale = std::env::var("LANGUAGE_SCALE").map_or(1, |scale| scale.parse().unwrap());
    let mut made = Vec::new();
    let set = |number| Case::new(&mut Seeded::new(0x1A46, number), &mut made);
    ((0..150 * scale).map(set).collect(), made)
});

/// Whether a property could be tested on a matchup, or else how it failed.
type Checked = Result<bool, String>;

/// A property of a matchup, which is also given as it is without the fast paths.
type Property = fn(&Matchup, &Matchup) -> Checked;

fn test(case: &Case, sets: &[CardSet; 2], property: Property) -> Checked {
    let run = || property(&case.matchup(&sets[0]), &case.matchup(&sets[1]));
    catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        Err(format!(
            "panic: {:?}",
            text.or(panic.downcast_ref().copied())
        ))
    })
}

/// Drops parts of a failing case for as long as it still fails.
fn shrink(mut case: Case, mut failure: String, property: Property) -> String {
    let fails = |case: Case| Some((test(&case, &case.sets(), property).err()?, case));
    while let Some(smaller) = case.smaller().into_iter().find_map(fails) {
        (failure, case) = smaller;
    }
    format!("{case}\n{failure}")
}

/// Tests `deals` matchups of each set, with at most `most` minions a side. The property must have
/// been testable on half of them.
fn hold(deals: usize, most: u32, property: Property) {
    hold_in(&SETS.0, deals, most, property);
}

fn hold_in(cases: &[Case], deals: usize, most: u32, property: Property) {
    let (mut tested, mut failures) = (0, Vec::new());
    for (number, case) in (0..).zip(cases) {
        let (mut case, sets, dice) = (
            case.clone(),
            case.sets(),
            &mut Seeded::new(most.into(), number),
        );
        for _ in 0..deals {
            case.deal(most, dice);
            match test(&case, &sets, property) {
                Ok(is_tested) => tested += usize::from(is_tested),
                Err(failure) => {
                    failures.push(format!("set {number}\n{}", shrink(case, failure, property)));
                    break;
                }
            }
        }
        if failures.len() == 5 {
            break;
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    println!("{tested} of {} matchups", deals * cases.len());
    assert!(2 * tested > deals * cases.len());
}

#[test]
fn the_fast_paths_change_no_draw_and_no_event() {
    hold(12, 7, properties::is_the_same_without_fast_paths);
}

#[test]
fn the_events_rebuild_boards_that_are_sound() {
    hold(12, 7, properties::is_rebuilt_by_its_events);
}

#[test]
fn watched_and_sampled_battles_are_alike_and_the_sampled_allocate_nothing() {
    hold(12, 7, properties::is_sampled_as_watched);
}

#[test]
fn looking_up_openings_changes_no_outcome_and_no_count_of_work() {
    hold(3, 7, properties::is_the_same_from_a_book);
}

#[test]
fn the_solvers_key_holds_all_that_matters() {
    hold(12, 7, properties::goes_on_alike_from_its_key);
}

#[test]
fn swapping_the_sides_mirrors_the_exact_odds() {
    hold(3, 2, properties::is_mirrored);
}

#[test]
fn sampled_odds_agree_with_exact_ones() {
    hold_in(&SETS.0[..SETS.0.len() / 10], 1, 2, properties::conforms);
}

#[test]
fn every_ability_has_wording() {
    for [cards, _] in SETS.0.iter().map(Case::sets) {
        let forms = cards
            .cards()
            .iter()
            .flat_map(|card| (1..=card.levels()).map(|level| card.to_level(level)));
        let abilities = (forms.flat_map(|card| card.abilities().to_vec()))
            .chain(
                cards
                    .attachments()
                    .iter()
                    .flat_map(|entry| entry.abilities().to_vec()),
            )
            .chain(
                cards
                    .hero_powers()
                    .iter()
                    .flat_map(|entry| entry.abilities().to_vec()),
            );
        for ability in abilities {
            let wording = ability.to_string();
            let is_sentence = wording.starts_with(char::is_uppercase) && wording.ends_with('.');
            let has_gap = ["  ", " .", " ,", "{", "}"]
                .iter()
                .any(|gap| wording.contains(gap));
            assert!(is_sentence && !has_gap, "{wording}\n{ability:?}");
        }
    }
}

/// The words that the loader lists when it is given an unknown one.
fn words_expected_in(file: &str) -> Vec<String> {
    let error = CardSet::classic().load(file).unwrap_err().to_string();
    let lists = error
        .trim_end_matches(')')
        .split(';')
        .map(|list| list.split_once("one of: ").unwrap().1);
    lists
        .flat_map(|list| list.split(", "))
        .map(str::to_owned)
        .collect()
}

#[test]
fn the_sets_use_every_choice_of_the_grammar_and_every_word_of_the_language() {
    let made: BTreeSet<Choice> = SETS.1.iter().copied().collect();
    let all = GRAMMAR
        .iter()
        .flat_map(|&(symbol, choices)| choices.split('|').map(move |choice| (symbol, choice)));
    assert_eq!(
        Vec::from_iter(all.filter(|choice| !made.contains(choice))),
        []
    );

    let abilities = [
        "qqq = 1",
        "on = 'qqq'",
        "on = 'start', gain = 'qqq'",
        "on = 'start', target = 'qqq', damage = 1",
        "on = 'start', if = { qqq = 1 }, buff = [1, 1]",
        "on = 'start', heal = { qqq = 1 }",
        "on = 'start', summon = { qqq = 1 }",
    ];
    let files = abilities
        .map(with_ability)
        .into_iter()
        .chain(["rules.qqq = 1".to_owned()]);
    let text = String::from_iter(SETS.0.iter().map(Case::to_string)) + "step-limit=";
    let is_used = |word: &String| {
        ["=", "'", "-"]
            .iter()
            .any(|end| text.contains(&format!("{word}{end}")))
    };
    let unused = files
        .flat_map(|file| words_expected_in(&file))
        .filter(|word| !is_used(word));
    assert_eq!(Vec::from_iter(unused), [""; 0], "add these to the grammar");
}

#[test]
fn every_trigger_but_the_aura_runs_in_some_battle() {
    let mut seen = HashSet::new();
    for (number, case) in (0..).zip(&SETS.0) {
        let (mut case, [cards, _], dice) = (case.clone(), case.sets(), &mut Seeded::new(0, number));
        for _ in 0..6 {
            case.deal(7, dice);
            let _ = case.matchup(&cards).battle().finish(dice, &mut |event| {
                if let Event::Triggered { trigger, .. } | Event::PassiveTriggered { trigger, .. } =
                    event
                {
                    seen.insert(trigger);
                }
            });
        }
    }
    let seen = BTreeSet::from_iter(seen.iter().map(ToString::to_string));
    let mut all = BTreeSet::from_iter(words_expected_in(&with_ability("on = 'qqq'")));
    all.insert("signal".to_owned());
    assert_eq!(Vec::from_iter(all.difference(&seen)), ["aura"]);
}
