//! Abilities in English, worded from their data.

mod amounts;
mod deeds;
mod nouns;

use std::fmt;

use sim_core::text::printable;

use self::nouns::{Scene, a, predicate, times};
use super::{Ability, Amount, Filter, Trigger};

/// One English sentence: `When this dies, deal 4 damage to a random enemy minion.`
///
/// It is for people to read, and a later release may put it better. For the golden form, see
/// [`Card::to_golden`](super::Card::to_golden).
impl fmt::Display for Ability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (scene, guards) = (Scene { ability: self }, &self.guards);
        let mut clauses: Vec<String> = scene.occasion().into_iter().collect();
        if scene.individual(self.subjects()).is_some() && self.condition != Filter::new() {
            clauses.push(format!("if it is {}", predicate(&scene, &self.condition)));
        }
        let link = if self.trigger == Trigger::Aura {
            "while"
        } else {
            "if"
        };
        clauses.extend(
            guards
                .when
                .as_ref()
                .map(|when| format!("{link} {}", scene.condition(when))),
        );
        clauses.extend(
            guards
                .every
                .as_ref()
                .map(|every| format!("once in every {} times", scene.amount(every))),
        );
        clauses.extend(
            guards
                .chance
                .map(|percent| format!("with a {percent}% chance")),
        );
        clauses.push(scene.step(&self.step, false));
        if self.times != 1 {
            clauses.push(times(self.times));
        }
        let mut sentence = clauses.join(", ");
        sentence += &match (
            &guards.charges,
            guards.charges.as_ref().and_then(Amount::fixed),
        ) {
            (_, Some(count)) => format!(" (at most {} a battle).", times(count.unsigned_abs())),
            (Some(charges), None) => {
                format!(" (at most {} times a battle).", scene.amount(charges))
            }
            (None, None) => ".".to_owned(),
        };
        if let Some(first) = sentence.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        printable(&sentence).fmt(f)
    }
}

impl Scene<'_> {
    fn occasion(&self) -> Option<String> {
        let ability = self.ability;
        let subject = match self.individual(ability.subjects()) {
            Some(individual) => individual.to_owned(),
            None => a(&self.members("", ability.subjects(), &ability.condition, false)),
        };
        let signal = ability
            .signal
            .as_ref()
            .map(|name| format!("\"{name}\""))
            .unwrap_or_default();
        let parts = ability
            .trigger
            .facts()
            .clause
            .split("{}")
            .map(|part| part.replace("{signal}", &signal));
        let mut clause = parts.collect::<Vec<_>>().join(&subject);
        if ability.phase > 0 {
            clause += &format!(" (phase {})", ability.phase);
        }
        if ability.in_hand {
            clause += ", if this is in the hand";
        }
        Some(clause).filter(|clause| !clause.is_empty())
    }
}
