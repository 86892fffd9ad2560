//! The card sets that are compiled into the crate, each read on first use.

use std::sync::LazyLock;

use crate::{CardSet, Rules};

const VALID: &str = "the built-in card files are valid";

static CLASSIC: LazyLock<CardSet> = LazyLock::new(|| {
    // Small files reuse one another's memory as they are parsed, which makes the first load faster.
    let files = [
        include_str!("../../cards/classic/base.toml"),
        include_str!("../../cards/classic/tier-1.toml"),
        include_str!("../../cards/classic/tier-2.toml"),
        include_str!("../../cards/classic/tier-3.toml"),
        include_str!("../../cards/classic/tier-4.toml"),
        include_str!("../../cards/classic/tier-5.toml"),
        include_str!("../../cards/classic/tier-6.toml"),
    ];
    let mut set = files
        .into_iter()
        .fold(CardSet::builder(), |set, file| set.load(file).expect(VALID));
    let unlisted = CardSet::builder().load(include_str!("../../cards/classic/unlisted.toml"));
    set.unlisted = unlisted.expect(VALID).cards.items;
    set.build().expect(VALID)
});

static DESCRIBED: LazyLock<CardSet> = LazyLock::new(|| {
    let file = include_str!("../../cards/contest.toml");
    CardSet::builder()
        .with_rules(Rules::DESCRIBED)
        .load(file)
        .expect(VALID)
        .build()
        .expect(VALID)
});

static REFERENCE: LazyLock<CardSet> = LazyLock::new(|| {
    let base = DESCRIBED.to_builder().with_rules(Rules::REFERENCE);
    let file = include_str!("../../cards/contest-reference.toml");
    let mut set = base.load(file).expect(VALID);
    for card in &mut set.cards.items {
        card.may_start_dying = card.health == 0;
    }
    set.build().expect(VALID)
});

impl CardSet {
    /// The 166 cards and 9 hero powers of Hearthstone Battlegrounds as of patch 18.4.2, retired ones
    /// included, under [`Rules::BATTLEGROUNDS`]. Every call gives the same set.
    pub fn classic() -> CardSet {
        CLASSIC.clone()
    }

    /// The set that goes with a preset: [`classic`](Self::classic), or the contest's four cards.
    ///
    /// Every call with the same preset gives the same set. A preset with a step limit of its own
    /// gives a new set each time.
    pub fn built_in(rules: Rules) -> CardSet {
        let is = |preset: Rules| preset.with_step_limit(rules.step_limit()) == rules;
        let preset = if is(Rules::REFERENCE) {
            &REFERENCE
        } else if is(Rules::DESCRIBED) {
            &DESCRIBED
        } else {
            &CLASSIC
        };
        under(preset, rules)
    }
}

fn under(cards: &CardSet, rules: Rules) -> CardSet {
    if cards.rules() == rules {
        return cards.clone();
    }
    cards.to_builder().with_rules(rules).build().expect(VALID)
}
