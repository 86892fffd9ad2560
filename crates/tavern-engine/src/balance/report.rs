//! What a sample shows.

use sim_core::Estimate;
use sim_core::text::printable;

use super::effect::z_for_all;
use super::pool::{Listing, namesakes};
use super::{Effect, Pair, Sample, Sweep, pairs};
use crate::odds::Z_95;

/// What one card is worth.
#[derive(Clone, Debug, PartialEq)]
pub struct Rating {
    card: Listing,
    effect: Effect,
    before: Option<Effect>,
    change: Option<Effect>,
    has_changed: bool,
}

impl Rating {
    /// The card's name.
    pub fn name(&self) -> &str {
        &self.card.name
    }

    /// Its tier.
    pub fn tier(&self) -> u32 {
        self.card.tier
    }

    /// Its printed attack.
    pub fn attack(&self) -> i32 {
        self.card.attack
    }

    /// Its printed health.
    pub fn health(&self) -> i32 {
        self.card.health
    }

    /// What a random board's score gains when this card takes the place of another of its tier.
    pub fn effect(&self) -> Effect {
        self.effect
    }

    /// The share of its battles in the open place that were unfinished.
    pub fn unfinished(&self) -> f64 {
        self.effect.above
    }

    /// Its effect in the earlier version, if it was rated there.
    pub fn before(&self) -> Option<Effect> {
        self.before
    }

    /// Its effect less that one. The interval is that of paired battles, so it is the narrower the
    /// fewer battles the new version changes.
    pub fn change(&self) -> Option<Effect> {
        self.change
    }
}

/// Each card's worth, the strongest pairs, and any sweeps and changes that the study asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    cards: Vec<Rating>,
    pairs: Vec<Pair>,
    sweeps: Vec<Sweep>,
    unrated: Vec<String>,
    removed: Option<Vec<String>>,
    seed: u64,
    board_size: usize,
    deals: u64,
    battles: u64,
    unfinished: u64,
    cut_short: bool,
}

impl Report {
    pub(super) fn new(sample: &Sample) -> Self {
        let (subject, totals) = (&sample.subject, &sample.totals);
        let earlier = namesakes(&subject.cards, &subject.earlier);
        let (mut cards, mut unrated) = (Vec::new(), Vec::new());
        for (at, card) in subject.cards.iter().enumerate() {
            let change = |z| totals.changes.get(at)?.effect(z);
            match totals.cards[at].effect(Z_95) {
                Some(effect) => cards.push(Rating {
                    card: card.clone(),
                    effect,
                    before: earlier[at].and_then(|was| totals.earlier[was].effect(Z_95)),
                    change: change(Z_95),
                    has_changed: change(z_for_all(subject.cards.len()))
                        .is_some_and(Effect::is_clear),
                }),
                None => unrated.push(card.name.clone()),
            }
        }
        cards.sort_by(|a, b| b.effect.value().total_cmp(&a.effect.value()));

        let mut swept = totals.swept.iter();
        let sweeps = subject.sweeps.iter().map(|plan| Sweep {
            plan: plan.clone(),
            steps: (plan.values.iter().zip(&mut swept))
                .filter_map(|(&value, sums)| Some((value, sums.effect(Z_95)?)))
                .collect(),
        });
        let removed = (subject.earlier.iter().enumerate())
            .filter(|&(was, _)| !earlier.contains(&Some(was)))
            .map(|(_, card)| card.name.clone());
        Self {
            cards,
            pairs: pairs::strongest(sample),
            sweeps: sweeps.collect(),
            unrated,
            removed: (!subject.earlier.is_empty()).then(|| removed.collect()),
            seed: subject.seed,
            board_size: subject.board_size,
            deals: sample.deals(),
            battles: totals.battles,
            unfinished: totals.unfinished,
            cut_short: sample.cut_short,
        }
    }

    /// The rated cards, from the strongest.
    pub fn cards(&self) -> &[Rating] {
        &self.cards
    }

    /// Up to ten pairs, from the greatest synergy. A pair is listed if its synergy is clear, and
    /// the card then beats the mean of its tier.
    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    /// The sweeps, in the order asked for.
    pub fn sweeps(&self) -> &[Sweep] {
        &self.sweeps
    }

    /// The cards that are alone in their tier. They fight, but have nothing to be compared with.
    pub fn unrated(&self) -> &[String] {
        &self.unrated
    }

    /// Whether the study had an [earlier version](super::Study::with_earlier).
    pub fn is_comparison(&self) -> bool {
        self.removed.is_some()
    }

    /// The cards that only the earlier version's pool has.
    pub fn removed(&self) -> &[String] {
        self.removed.as_deref().unwrap_or_default()
    }

    /// The cards whose change is clear even allowing for the number of cards, each with that
    /// change, from the greatest gain.
    pub fn clear_changes(&self) -> Vec<(&Rating, Effect)> {
        let changed = self.cards.iter().filter(|card| card.has_changed);
        let mut changes = Vec::from_iter(changed.filter_map(|card| Some((card, card.change?))));
        changes.sort_by(|a, b| b.1.value().total_cmp(&a.1.value()));
        changes
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many minions each board had.
    pub fn board_size(&self) -> usize {
        self.board_size
    }

    /// How many deals were played, which is how many battles each card had in the open place.
    pub fn deals(&self) -> u64 {
        self.deals
    }

    /// How many battles were fought in all, in every version.
    pub fn battles(&self) -> u64 {
        self.battles
    }

    /// The share of them that hit a limit.
    pub fn unfinished(&self) -> f64 {
        self.unfinished as f64 / self.battles as f64
    }

    /// Whether the budget of work ran out before the run's other rules were met.
    pub fn is_cut_short(&self) -> bool {
        self.cut_short
    }

    /// Sentences on what was played and what was left out, to go with the figures.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = vec![format!(
            "{} cards on boards of {}. Deals: {}, battles: {}, seed: {}.",
            self.cards.len(),
            self.board_size,
            self.deals,
            self.battles,
            self.seed
        )];
        notes.push(match self.unfinished {
            0 => "No battle was unfinished.".to_owned(),
            some => format!(
                "Unfinished battles: {some} ({:.2}). They score nothing, and widen the intervals.",
                Estimate::sampled(some, 0, self.battles)
            ),
        });
        if self.cut_short {
            notes.push("Cut short: the budget of work ran out, so the intervals are wider.".into());
        }
        let is_new = |card: &&Rating| self.is_comparison() && card.before.is_none();
        let new = Vec::from_iter(
            self.cards
                .iter()
                .filter(is_new)
                .map(|c| c.name().to_owned()),
        );
        let lists = [
            ("Alone in their tier, so not rated", self.unrated()),
            ("Not rated in the earlier version", &new),
            ("No longer in the pool", self.removed()),
        ];
        let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
        notes.extend(lists.map(|(why, names)| format!("{why}: {}.", printable(&names.join(", ")))));
        notes
    }
}
