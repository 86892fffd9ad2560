//! Abilities in English, worded from their data.

mod nouns;

use std::fmt;

use sim_core::text::printable;

use self::nouns::{a, keywords, list, noun, predicate, times};
use super::{Ability, Action, Amount, Buff, Filter, Pick, Quantity, Summon, Tokens, Trigger};

/// One English sentence: `When this dies, deal 4 damage to a random enemy minion.`
///
/// It is for people to read, and a later release may put it better. For the golden form, see
/// [`Card::to_golden`](super::Card::to_golden).
impl fmt::Display for Ability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut clauses: Vec<String> = self.occasion().into_iter().collect();
        if self.individual(self.subjects).is_some() && self.condition != Filter::new() {
            clauses.push(format!("if it is {}", predicate(&self.condition)));
        }
        clauses.push(self.deed());
        if self.times != 1 {
            clauses.push(times(self.times));
        }
        let mut sentence = clauses.join(", ") + ".";
        if let Some(first) = sentence.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        printable(&sentence).fmt(f)
    }
}

impl Ability {
    fn occasion(&self) -> Option<String> {
        let subject = match self.individual(self.subjects) {
            Some(individual) => individual.to_owned(),
            None => a(&self.members("", self.subjects, &self.condition, false)),
        };
        let (when, happens) = match self.trigger {
            Trigger::Aura => return None,
            Trigger::Start => return Some("at the start of combat".to_owned()),
            Trigger::Summon => ("when", "is summoned"),
            Trigger::Attack => ("when", "attacks"),
            Trigger::AfterAttack => ("after", "attacks"),
            Trigger::Attacked => ("after", "is attacked"),
            Trigger::Damaged => ("when", "takes damage"),
            Trigger::ShieldLost => ("when", "loses divine shield"),
            Trigger::Kill => ("when", "kills an enemy"),
            Trigger::AttackKill => ("when", "attacks and kills its target"),
            Trigger::Overkill => ("when", "overkills"),
            Trigger::Death => ("when", "dies"),
            Trigger::AfterDeath => ("after", "dies"),
        };
        Some(format!("{when} {subject} {happens}"))
    }

    fn deed(&self) -> String {
        let targets = self.targets();
        match &self.action {
            Action::Damage(damage) => {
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
            Action::Buff(buff) => self.change(buff, &targets),
            Action::Summon(summon) => self.summoning(summon),
            Action::Destroy => format!("destroy {targets}"),
            Action::AttackNow => format!("make {targets} attack immediately"),
            Action::TriggerDeath => format!("set off the death abilities of {targets}"),
            Action::Attach(name) => format!("attach \"{name}\" to {targets}"),
            Action::CopySummons(1) => "each friendly summon comes with a copy".to_owned(),
            Action::CopySummons(n) => format!("each friendly summon comes with {n} copies"),
            Action::RepeatDeaths(more) => {
                let runs = times(more.saturating_add(1));
                format!("friendly death abilities run {runs}")
            }
            Action::Custom(name) if targets == "this" => format!("do \"{name}\""),
            Action::Custom(name) => format!("do \"{name}\" to {targets}"),
        }
    }

    fn change(&self, buff: &Buff, targets: &str) -> String {
        let (mut gains, mut losses) = (Vec::new(), Vec::new());
        let stats = [("attack", &buff.attack), ("health", &buff.health)];
        let is_fixed = |amount: &Amount| amount.quantity == Quantity::One && amount.factor != 0;
        if is_fixed(&buff.attack) && is_fixed(&buff.health) {
            gains.push(format!("{:+}/{:+}", buff.attack.factor, buff.health.factor));
        } else {
            for (stat, amount) in stats.into_iter().filter(|(_, amount)| amount.factor != 0) {
                let factor = amount.factor;
                match &amount.quantity {
                    Quantity::One => gains.push(format!("{factor:+} {stat}")),
                    Quantity::Count(group, filter) => {
                        let basis = match self.individual(*group) {
                            Some(individual) => format!("if {individual} is {}", predicate(filter)),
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
        gains.extend(keywords(buff.gain));
        losses.extend(keywords(buff.lose));

        let are_several = self.target.count > 1 || self.target.pick == Pick::Outermost;
        let them = if are_several { "them" } else { "it" };
        // "Give a minion without taunt taunt" is hard to read.
        let give = |gains| match targets.contains(" with") {
            true => format!("give {gains} to {targets}"),
            false => format!("give {targets} {gains}"),
        };
        match (&*list(&gains, "and"), &*list(&losses, "and")) {
            ("", "") => format!("leave {targets} unchanged"),
            (gains, "") if self.trigger == Trigger::Aura => format!("{targets} has {gains}"),
            (gains, "") => give(gains),
            ("", losses) => format!("make {targets} lose {losses}"),
            (gains, losses) => format!("{}, and make {them} lose {losses}", give(gains)),
        }
    }

    fn summoning(&self, summon: &Summon) -> String {
        let is_one = summon.count == Amount::from(1);
        let is_fixed = summon.count.quantity == Quantity::One;
        let size = self.size(&summon.count);
        let golden = if summon.golden { "golden " } else { "" };
        let several = |minions: String| match is_fixed {
            true => format!("{size} {minions}"),
            false => format!("a number of {minions} equal to {size}"),
        };
        let minions = match &summon.tokens {
            Tokens::Card(name) if is_one => a(&format!("{golden}{name}")),
            Tokens::Card(name) => several(format!("{golden}copies of {name}")),
            Tokens::Random(filter) => {
                let drawn = noun(&["random", golden.trim_end(), ""], filter, !is_one);
                if is_one { a(&drawn) } else { several(drawn) }
            }
            Tokens::Dead(filter) => {
                let dead = noun(&["friendly"], filter, !is_one);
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
        };

        let mut clauses = vec![format!("summon {minions}")];
        if summon.for_enemy {
            clauses[0] += " for the enemy";
        }
        let them = if is_one { "it" } else { "them" };
        if !summon.gain.is_empty() {
            let gains = list(&keywords(summon.gain), "and");
            clauses.push(format!("give {them} {gains}"));
        }
        if summon.attack_now {
            clauses.push(format!("make {them} attack immediately"));
        }
        list(&clauses, "and")
    }
}
