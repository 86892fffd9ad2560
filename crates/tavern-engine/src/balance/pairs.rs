//! Cards that are worth more together.

use super::effect::z_for_all;
use super::{Effect, Sample};

const MOST_LISTED: usize = 10;

/// A card that is worth more beside a partner, which is of its tier or lower, and may be a copy.
///
/// The intervals of a report's pairs hold all at once, 95% of the time. So picking the best of
/// thousands of pairs does not pass luck off as a finding.
#[derive(Clone, Debug, PartialEq)]
pub struct Pair {
    card: String,
    partner: String,
    together: Effect,
    synergy: Effect,
}

impl Pair {
    /// The card's name.
    pub fn card(&self) -> &str {
        &self.card
    }

    /// The partner's name.
    pub fn partner(&self) -> &str {
        &self.partner
    }

    /// The card's effect on boards that have the partner.
    pub fn together(&self) -> Effect {
        self.together
    }

    /// How much more that is than its effect on the other boards.
    pub fn synergy(&self) -> Effect {
        self.synergy
    }
}

/// The pairs with a clear synergy, from the greatest, each in its stronger direction.
pub(super) fn strongest(sample: &Sample) -> Vec<Pair> {
    let (cards, totals) = (&sample.subject.cards, &sample.totals);
    let z = z_for_all(2 * totals.pairs.iter().map(Vec::len).sum::<usize>());

    let mut found = Vec::new();
    for (card, partners) in totals.pairs.iter().enumerate() {
        for (partner, &with) in partners.iter().enumerate() {
            let apart = totals.cards[card].without(with).effect(z);
            let Some((together, apart)) = with.effect(z).zip(apart) else {
                continue;
            };
            let synergy = together.less(apart);
            // A partner that wins alone hides a weak card's weakness, which is no synergy.
            if synergy.low() > 0.0 && together.value() > 0.0 {
                found.push((card, partner, together, synergy));
            }
        }
    }
    found.sort_by(|a, b| b.3.value().total_cmp(&a.3.value()));

    let mut listed: Vec<Pair> = Vec::new();
    for (card, partner, together, synergy) in found {
        let (card, partner) = (&cards[card].name, &cards[partner].name);
        let is_mirror = |pair: &Pair| pair.card == *partner && pair.partner == *card;
        if listed.len() < MOST_LISTED && !listed.iter().any(is_mirror) {
            listed.push(Pair {
                card: card.clone(),
                partner: partner.clone(),
                together,
                synergy,
            });
        }
    }
    listed
}
