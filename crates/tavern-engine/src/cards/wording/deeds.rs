//! English for steps and what they do.

use super::nouns::{Scene, a, list, noun, predicate, times};
use crate::cards::{
    Amount, Buff, Deed, Operand, Origin, Pick, Place, Quantity, Shape, Step, Summon, Target, Token,
    Trigger, Verb,
};

impl Scene<'_> {
    /// A step with its own condition, chance and repeats.
    pub(super) fn step(&self, step: &Step, is_in_pick: bool) -> String {
        let when = step
            .when
            .as_ref()
            .map(|when| format!("if {}", self.condition(when)));
        let chance = step
            .chance
            .map(|percent| format!("with a {percent}% chance"));
        let repeats = step.times.as_ref().map(|repeats| match repeats.fixed() {
            Some(count) => times(count.unsigned_abs()),
            None => format!("as many times as {}", self.amount(repeats)),
        });
        let parts = [when, chance, Some(self.deed(step, is_in_pick)), repeats];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    fn deed(&self, step: &Step, is_in_pick: bool) -> String {
        let target = step.target_or_default(is_in_pick);
        let targets = self.targets(&target);
        match &step.deed {
            Deed::Damage(damage) => {
                let size = self.size(&damage.amount);
                let hit = match damage.amount.quantity {
                    Quantity::One => format!("deal {size} damage to {targets}"),
                    _ => format!("deal damage to {targets} equal to {size}"),
                };
                if damage.overkills {
                    hit + ", in a hit that can overkill"
                } else {
                    hit
                }
            }
            Deed::Buff(buff) if buff.standing => {
                self.change(buff, &target, &format!("{targets}, now or later,"))
            }
            Deed::Buff(buff) => self.change(buff, &target, &targets),
            Deed::Summon(summon) => self.summoning(summon),
            Deed::Verb(verb, operand) => self.verb(
                *verb,
                operand,
                &targets,
                step.target.is_some() || is_in_pick,
            ),
            Deed::All(steps) | Deed::OneOf(steps) => {
                let is_in_pick = is_in_pick || step.target.is_some();
                let worded = steps.iter().map(|inner| match &inner.deed {
                    Deed::All(_) | Deed::OneOf(_) => format!("({})", self.step(inner, is_in_pick)),
                    _ => self.step(inner, is_in_pick),
                });
                let worded: Vec<String> = worded.collect();
                let body = match (&step.deed, worded.is_empty()) {
                    (_, true) => "do nothing in combat".to_owned(),
                    (Deed::All(_), _) => worded.join("; then "),
                    _ => format!("at random either {}", worded.join("; or ")),
                };
                if step.target.is_some() {
                    format!("pick {targets}, and {body}")
                } else {
                    body
                }
            }
        }
    }

    fn verb(&self, verb: Verb, operand: &Operand, targets: &str, has_targets: bool) -> String {
        let amounts: Vec<String> = operand
            .amounts
            .iter()
            .map(|amount| self.amount(amount))
            .collect();
        let first = operand.amounts.first();
        let mut what = match (verb.facts().shape, verb, first.and_then(Amount::fixed)) {
            (_, Verb::CopySummons, Some(1)) => "a copy".to_owned(),
            (_, Verb::CopySummons, _) => format!("{} copies", amounts[0]),
            (_, Verb::RepeatDeaths, Some(more)) if !operand.stacks => {
                times(more.unsigned_abs().saturating_add(1))
            }
            (_, Verb::RepeatDeaths | Verb::RepeatAttacks | Verb::RepeatBuffs, Some(1)) => {
                "once more".to_owned()
            }
            (_, Verb::RepeatDeaths | Verb::RepeatAttacks | Verb::RepeatBuffs, _) => {
                format!("{} more times", amounts[0])
            }
            (Shape::Switch | Shape::Amount, ..) => amounts.concat(),
            (Shape::Stats, ..) if amounts.iter().all(|amount| !amount.contains(' ')) => {
                amounts.join("/")
            }
            (Shape::Stats, ..) => {
                format!("{} for attack and {} for health", amounts[0], amounts[1])
            }
            (Shape::Token, ..) => {
                let count = first.cloned().unwrap_or_else(|| 1.into());
                operand
                    .token
                    .as_ref()
                    .map(|token| self.tokens(token, &count))
                    .unwrap_or_default()
            }
            (Shape::Group, ..) => operand
                .group
                .map(|group| self.targets(&Target::each(group)))
                .unwrap_or_default(),
            (Shape::Trigger, ..) => operand
                .trigger
                .map(|trigger| format!("\"{trigger}\""))
                .unwrap_or_default(),
            (Shape::Counters, ..) => self.counters(verb, operand, has_targets.then_some(targets)),
            (
                Shape::Tribe | Shape::Attachment | Shape::Signal | Shape::Script | Shape::Function,
                ..,
            ) => match amounts.is_empty() {
                true => format!("\"{}\"", operand.name),
                false => format!("\"{}\" (with {})", operand.name, list(&amounts, "and")),
            },
        };
        if let Some(turns) = operand.turns {
            what += &format!(" for {turns} turn{}", if turns == 1 { "" } else { "s" });
        }
        let mut wording = verb.facts().wording;
        if !has_targets
            && matches!(
                verb.facts().shape,
                Shape::Function | Shape::Signal | Shape::Script
            )
        {
            // What follows the name is about the targets.
            wording = wording.split_inclusive("{}").next().unwrap_or(wording);
        }
        // Users' names may hold braces, so the parts are joined and never searched.
        let parts: Vec<String> = wording
            .split("{}")
            .map(|part| part.replace("{targets}", targets))
            .collect();
        parts.join(&what)
            + if operand.keeps_turn {
                ", without using the turn"
            } else {
                ""
            }
    }

    fn counters(&self, verb: Verb, operand: &Operand, targets: Option<&str>) -> String {
        let whose = if operand.for_enemy {
            "the enemy's "
        } else {
            ""
        };
        let change = |(name, amount): &(String, Amount)| match verb {
            Verb::Add => format!("{} to {whose}\"{name}\"", self.amount(amount)),
            _ => format!("{whose}\"{name}\" to {}", self.amount(amount)),
        };
        let changes = list(
            &operand.counters.iter().map(change).collect::<Vec<_>>(),
            "and",
        );
        targets.map_or(changes.clone(), |targets| format!("{changes} on {targets}"))
    }

    fn change(&self, buff: &Buff, target: &Target, targets: &str) -> String {
        let (mut gains, mut losses) = (Vec::new(), Vec::new());
        let stats = [("attack", &buff.attack), ("health", &buff.health)];
        let is_fixed = |amount: &Amount| amount.fixed().is_some_and(|number| number != 0);
        if is_fixed(&buff.attack) && is_fixed(&buff.health) {
            gains.push(format!("{:+}/{:+}", buff.attack.factor, buff.health.factor));
        } else {
            for (stat, amount) in stats.into_iter().filter(|(_, amount)| amount.factor != 0) {
                let factor = amount.factor;
                match &amount.quantity {
                    Quantity::One => gains.push(format!("{factor:+} {stat}")),
                    Quantity::Count(group, filter) => {
                        let basis = match self.individual(*group) {
                            Some(individual) => {
                                format!("if {individual} is {}", predicate(self, filter))
                            }
                            None => format!("for each {}", self.members("", *group, filter, false)),
                        };
                        gains.push(format!("{factor:+} {stat} {basis}"));
                    }
                    _ if factor > 0 => {
                        gains.push(format!("extra {stat} equal to {}", self.size(amount)));
                    }
                    _ => losses.push(format!("{stat} equal to {}", self.size(amount))),
                }
            }
        }
        gains.extend(self.keywords(buff.gain));
        losses.extend(self.keywords(buff.lose));

        let are_several = target.count.fixed() != Some(1) || target.pick == Pick::Outermost;
        let them = if are_several { "them" } else { "it" };
        // "Give a minion without taunt taunt" is hard to read.
        let give = |gains| match targets.contains(" with") {
            true => format!("give {gains} to {targets}"),
            false => format!("give {targets} {gains}"),
        };
        match (&*list(&gains, "and"), &*list(&losses, "and")) {
            ("", "") => format!("leave {targets} unchanged"),
            (gains, "") if self.ability.trigger == Trigger::Aura => {
                format!("{targets} has {gains}")
            }
            (gains, "") => give(gains),
            ("", losses) => format!("make {targets} lose {losses}"),
            (gains, losses) => format!("{}, and make {them} lose {losses}", give(gains)),
        }
    }

    fn tokens(&self, token: &Token, count: &Amount) -> String {
        let (is_one, is_fixed, size) = (
            count.fixed() == Some(1),
            count.fixed().is_some(),
            self.size(count),
        );
        let golden = ["", "golden ", "level 3 ", "level 4 "][usize::from(token.level) - 1];
        let several = |minions: String| match is_fixed {
            true => format!("{size} {minions}"),
            false => format!("a number of {minions} equal to {size}"),
        };
        let copies = |how: &str, target| match is_one {
            true => a(&format!("{how} copy of {}", self.targets(target))),
            false => several(format!("{how} copies of {}", self.targets(target))),
        };
        match &token.origin {
            Origin::Card(name) if is_one => a(&format!("{golden}{name}")),
            Origin::Card(name) => several(format!("{golden}copies of {name}")),
            Origin::Random(filter) => {
                let drawn = noun(self, &["random", golden.trim_end(), ""], filter, !is_one);
                if is_one { a(&drawn) } else { several(drawn) }
            }
            Origin::Dead(filter) => {
                let dead = noun(self, &["friendly"], filter, !is_one);
                match (is_one, is_fixed) {
                    (true, _) => format!("a fresh {golden}copy of the first {dead} that died"),
                    (_, true) => {
                        format!("fresh {golden}copies of the first {size} {dead} that died")
                    }
                    _ => {
                        format!("fresh {golden}copies of the first {dead} that died, up to {size}")
                    }
                }
            }
            Origin::ExactCopy(target) => copies("exact", target),
            Origin::FreshCopy(target) => copies(format!("fresh {golden}").trim_end(), target),
        }
    }

    fn summoning(&self, summon: &Summon) -> String {
        let mut brought = format!("summon {}", self.tokens(&summon.token, &summon.count));
        if let Some([attack, health]) = summon.stats.as_deref() {
            brought += &match (attack.fixed(), health.fixed()) {
                (Some(attack), Some(health)) => format!(" as a {attack}/{health}"),
                _ => format!(
                    " with attack equal to {} and health equal to {}",
                    self.amount(attack),
                    self.amount(health)
                ),
            };
        }
        brought += match summon.place {
            _ if summon.for_enemy => " for the enemy",
            Place::Owner => "",
            Place::RightEnd => " at the right end",
            Place::Subject => " in that minion's place",
            Place::Original => " beside the original",
        };
        if summon.waits {
            brought += " when there is space";
        }
        let mut clauses = vec![brought];
        let them = if summon.count.fixed() == Some(1) {
            "it"
        } else {
            "them"
        };
        if !summon.gain.is_empty() {
            clauses.push(format!(
                "give {them} {}",
                list(&self.keywords(summon.gain), "and")
            ));
        }
        if summon.attack_now {
            let whom = if summon.attacks_opponent {
                format!(" {}", self.opponent())
            } else {
                String::new()
            };
            clauses.push(format!("make {them} attack{whom} immediately"));
        }
        list(&clauses, "and")
    }
}
