//! A result worked out from the rules for every ability, and proof that each one depends on it.
//!
//! A case names its subject, gives two boards in which `@` stands for it, and then gives the result
//! with the subject plain and, after `|`, golden.
//!
//! Most cases fight a **wall**, a minion with health `X`. Their result is the damage that the wall
//! takes before the first side is wiped out, and it is checked by who wins: a wall with that much
//! health must fall, and one with 1 more must not. A minion deals its attack in every fight,
//! whoever starts it, so against a `99/X` it is worth its attack, and against a `1/X` its attack
//! times its health. A divine shield is worth one more fight. The result of a case with no wall is
//! the battle's score.
//!
//! A result is a number, or `value:weight` pairs, or a sum such as `5 + 2 x 1:7 2:3`: 5 and two
//! independent draws.

/// Makes a test of each case, and lists them all as `CASES`.
macro_rules! cases {
    ($($test:ident: $subject:literal, $first:literal vs $second:literal => $results:literal;)*) => {
        #[allow(dead_code, reason = "not every list is checked for being complete")]
        pub(super) const CASES: &[super::Case] = &[$($test::CASE),*];
        $(mod $test {
            pub(super) const CASE: crate::derived::Case = crate::derived::Case {
                subject: $subject,
                boards: [$first, $second],
                results: $results,
            };
        }
        #[test]
        fn $test() {
            $test::CASE.assert();
        })*
    };
}

mod auras;
mod deaths;
mod heroes;
mod readings;
mod recorded;
mod triggers;

use std::collections::BTreeSet;

use tavern_engine::cards::{Attachment, Golden, HeroPower};
use tavern_engine::{CardSet, Keywords};

use crate::exact::{Shares, agree, engine_odds, oracle_odds};
use crate::oracle::Ending;
use crate::oracle::table::Card;
use crate::setup::{HERO_POWERS, Setup};

struct Case {
    subject: &'static str,
    boards: [&'static str; 2],
    results: &'static str,
}

fn distribution(text: &str) -> Shares<i32> {
    let mut total = Shares::from([(0, 1.0)]);
    for term in text.split(" + ") {
        let (draws, pairs) = term.split_once(" x ").unwrap_or(("1", term));
        let pair = |pair: &str| {
            let (value, weight) = pair.split_once(':').unwrap_or((pair, "1"));
            (value.parse().unwrap(), weight.parse().unwrap())
        };
        let pairs: Vec<(i32, f64)> = pairs.split(' ').map(pair).collect();
        let weights: f64 = pairs.iter().map(|pair| pair.1).sum();
        for _ in 0..draws.parse().unwrap() {
            for (so_far, share) in std::mem::take(&mut total) {
                for (value, weight) in &pairs {
                    *total.entry(so_far + value).or_default() += share * weight / weights;
                }
            }
        }
    }
    total
}

impl Case {
    /// Whether it is plain or golden, and the result, for each form of the subject.
    fn forms(&self) -> impl Iterator<Item = (bool, &'static str)> {
        [false, true].into_iter().zip(self.results.split(" | "))
    }

    /// Checks one form against the odds that `solve` gives, if it gives any.
    fn check(
        &self,
        (golden, result): (bool, &str),
        solve: impl Fn(&Setup) -> Option<Shares<Ending>>,
    ) -> Result<(), String> {
        let subject = format!("{}{}", if golden { "golden " } else { "" }, self.subject);
        let [first, second] = self.boards.map(|board| board.replace('@', &subject));
        let compare = |second: &str, view: fn(i32) -> i32, expected: Shares<i32>| {
            let setup = Setup::parse(&first, second);
            let Some(odds) = solve(&setup) else {
                return Ok(());
            };
            let found = gather(odds.iter().map(|(end, &share)| (view(end.0), share)));
            (agree(&found, &expected).then_some(()))
                .ok_or_else(|| format!("{setup}: expected {expected:?}, found {found:?}"))
        };
        let expected = distribution(result);
        if !second.contains("/X") {
            return compare(&second, |score| score, expected);
        }
        let healths = expected.keys().flat_map(|&damage| [damage, damage + 1]);
        healths.filter(|&health| health > 0).try_for_each(|health| {
            let falls = |(&damage, &share): (&i32, &f64)| (i32::from(damage >= health), share);
            let second = second.replace("/X", &format!("/{health}"));
            let no_loss = |score| i32::from(score >= 0);
            compare(&second, no_loss, gather(expected.iter().map(falls)))
        })
    }

    fn check_engine(&self, form: (bool, &str), cards: &CardSet) -> Result<(), String> {
        self.check(form, |setup| {
            Some(engine_odds(&setup.matchup(cards), 10_000_000).unwrap())
        })
    }

    fn assert(&self) {
        for form in self.forms() {
            self.check_engine(form, &CardSet::classic()).unwrap();
            let oracle = self.check(form, |setup| oracle_odds(setup, 2_000));
            oracle.expect("the oracle disagrees");
        }
    }
}

fn gather(shares: impl Iterator<Item = (i32, f64)>) -> Shares<i32> {
    shares.fold(Shares::new(), |mut all, (value, share)| {
        *all.entry(value).or_default() += share;
        all
    })
}

fn card_cases() -> impl Iterator<Item = &'static Case> {
    [auras::CASES, deaths::CASES, triggers::CASES]
        .into_iter()
        .flatten()
}

#[test]
fn every_card_with_an_ability_has_a_case_plain_and_golden() {
    let tested = card_cases().filter(|case| case.forms().count() == 2);
    let tested: BTreeSet<&str> = tested.map(|case| case.subject).collect();
    let in_the_table = Card::all().filter(|card| !card.printed().ability.is_empty());
    assert_eq!(tested, in_the_table.map(Card::name).collect());
    for card in CardSet::classic().cards() {
        let idle = card.abilities().is_empty() && card.to_golden().abilities().is_empty();
        assert!(idle || tested.contains(card.name()), "{}", card.name());
    }
}

#[test]
fn every_hero_power_and_attachment_has_a_case() {
    let cards = CardSet::classic();
    let magnetic = (cards.cards().iter()).filter(|c| c.keywords().contains(Keywords::MAGNETIC));
    let all = (cards.hero_powers().iter().map(HeroPower::name))
        .chain(cards.attachments().iter().map(Attachment::name))
        .chain(magnetic.map(|card| card.name()));
    let tested: BTreeSet<&str> = heroes::CASES.iter().map(|case| case.subject).collect();
    assert_eq!(tested, all.collect());
}

/// The classic set, with one card, hero power or attachment doing nothing.
fn disarmed(name: &str) -> CardSet {
    let builder = CardSet::classic().to_builder();
    let builder = if HERO_POWERS.contains(&name) {
        builder.with_hero_power(HeroPower::new(name, []))
    } else if Card::find(name, false).is_none() {
        builder.with_attachment(Attachment::new(name, []))
    } else {
        // Zapp's ability is a keyword, and so is all that the Module has to give.
        let lost = match name {
            "Annoy-o-Module" => Keywords::DIVINE_SHIELD,
            _ => Keywords::TARGETS_WEAKEST,
        };
        let edited = builder.edit_card(name, |card| {
            let golden = card.to_golden().keywords() - lost;
            let card = card.without_abilities().without_keywords(lost);
            card.with_golden_keywords(golden)
        });
        edited.unwrap()
    };
    builder.build().unwrap()
}

#[test]
fn every_case_fails_without_its_ability() {
    for case in card_cases().chain(heroes::CASES) {
        let cards = disarmed(case.subject);
        for form in case.forms() {
            let passes = case.check_engine(form, &cards).is_ok();
            assert!(!passes, "{} passes without it: {form:?}", case.subject);
        }
    }
}

#[test]
fn every_golden_case_fails_with_the_plain_ability() {
    for case in card_cases() {
        let golden = &Card::named(case.subject, true).printed().golden;
        if golden.is_empty() || golden == "mega-windfury" {
            continue;
        }
        let builder = CardSet::classic().to_builder();
        let edited = builder.edit_card(case.subject, |card| {
            let abilities = card.abilities().iter().cloned();
            let plain = Vec::from_iter(abilities.map(|ability| ability.with_golden(Golden::Same)));
            card.with_golden_abilities(plain)
        });
        let cards = edited.unwrap().build().unwrap();
        let passes = case.check_engine(case.forms().last().unwrap(), &cards);
        assert!(passes.is_err(), "golden {} passes", case.subject);
    }
}
