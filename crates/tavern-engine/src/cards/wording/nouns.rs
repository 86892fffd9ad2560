//! English for groups, filters, targets and amounts.

use crate::cards::{Ability, Amount, Filter, Group, Pick, Quantity, Trigger};
use crate::{Keywords, names};

/// `a`, `a and b`, `a, b and c`.
pub(super) fn list(items: &[String], conjunction: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [rest @ .., last] => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

/// The keywords' names. Those that are not nouns are in quotes.
pub(super) fn keywords(keywords: Keywords) -> Vec<String> {
    let clauses = Keywords::CANNOT_ATTACK | Keywords::TARGETS_WEAKEST;
    let nouns = keywords - clauses;
    let quoted = (keywords - nouns).names().map(|name| format!("\"{name}\""));
    nouns.names().map(str::to_owned).chain(quoted).collect()
}

/// The phrase, with its indefinite article.
pub(super) fn a(phrase: &str) -> String {
    let lower = phrase.to_lowercase();
    if let Some(rest) = phrase.strip_prefix("other ") {
        format!("another {rest}")
    } else if lower.starts_with("the ") {
        phrase.to_owned()
    } else if lower.starts_with(['a', 'e', 'i', 'o', 'u']) && !lower.starts_with("uni") {
        format!("an {phrase}")
    } else {
        format!("a {phrase}")
    }
}

/// What `filter` passes, without an article: `living enemy beast with taunt`.
///
/// A tribe's plural cannot be guessed, so it is `beast minions`.
pub(super) fn noun(adjectives: &[&str], filter: &Filter, plural: bool) -> String {
    let mut words: Vec<&str> = adjectives.to_vec();
    // These come before the word for the side, which is the last.
    let at = words.len().saturating_sub(1);
    let legendary = (filter.legendary).map(|is| if is { "legendary" } else { "non-legendary" });
    let living = filter.alive.then_some("living");
    words.splice(at..at, living.into_iter().chain(legendary));
    let tribe = (filter.tribe.as_deref()).filter(|tribe| !names::same(tribe, "all"));
    words.extend(tribe);
    if plural || tribe.is_none() {
        words.push(if plural { "minions" } else { "minion" });
    }

    let of = [
        (filter.tribe.is_some() && tribe.is_none()).then(|| "every tribe".to_owned()),
        filter.tier.map(|tier| format!("tier {tier}")),
        filter.cost.map(|cost| format!("cost {cost}")),
        filter.other_name.then(|| "another name".to_owned()),
    ];
    let of: Vec<String> = of.into_iter().flatten().collect();
    let (mut with, mut without) = (keywords(filter.has), keywords(filter.lacks));
    match filter.death_ability {
        Some(true) => with.push("a death ability".to_owned()),
        Some(false) => without.push("a death ability".to_owned()),
        None => {}
    }
    let but = if with.is_empty() {
        "without"
    } else {
        "but without"
    };
    let tails = [
        ("of", of, "and"),
        ("with", with, "and"),
        (but, without, "or"),
    ];
    let tails = tails.map(|(word, items, and)| (word, list(&items, and)));
    for (word, tail) in tails.iter().filter(|(_, tail)| !tail.is_empty()) {
        words.extend([word, tail.as_str()]);
    }
    words.retain(|word| !word.is_empty());
    words.join(" ")
}

/// What a minion that passes `filter` is, to follow "it is".
pub(super) fn predicate(filter: &Filter) -> String {
    if *filter == Filter::new().alive() {
        "alive".to_owned()
    } else {
        a(&noun(&[], filter, false))
    }
}

impl Ability {
    fn opponent(&self) -> &'static str {
        match self.trigger {
            Trigger::Attacked => "the attacker",
            Trigger::Damaged | Trigger::ShieldLost => "the source of the hit",
            Trigger::Kill | Trigger::Overkill => "the victim",
            _ => "the target",
        }
    }

    /// The name of a group that is one minion.
    pub(super) fn individual(&self, group: Group) -> Option<&'static str> {
        match group {
            Group::Subject if self.subjects != Group::This => Some("that minion"),
            Group::This | Group::Subject => Some("this"),
            Group::Opponent => Some(self.opponent()),
            _ => None,
        }
    }

    /// Members of a group, without an article. `how` is a word for how they are picked.
    pub(super) fn members(&self, how: &str, group: Group, filter: &Filter, plural: bool) -> String {
        let other = match group {
            Group::Friends | Group::Others => "other",
            _ => "",
        };
        let side = match group {
            Group::Friends | Group::Allies => "friendly",
            Group::Enemies => "enemy",
            Group::Neighbours => "adjacent",
            _ => "",
        };
        let noun = noun(&[how, other, side], filter, plural);
        match group {
            Group::Others | Group::All => format!("{noun} on either board"),
            Group::OpponentNeighbours => format!("{noun} next to {}", self.opponent()),
            _ => noun,
        }
    }

    /// Whom the action affects.
    pub(super) fn targets(&self) -> String {
        let (group, count) = (self.target.group, self.target.count);
        let mut filter = self.target.filter.clone();
        if let Some(individual) = self.individual(group) {
            filter.alive |= self.target.pick != Pick::Each;
            if filter == Filter::new() {
                return individual.to_owned();
            }
            return format!("{individual} (if it is {})", predicate(&filter));
        }
        let members = |how| self.members(how, group, &filter, count != 1);
        let the = |how| match count {
            1 => format!("the {}", members(how)),
            _ => format!("the {count} {}", members(how)),
        };
        match self.target.pick {
            Pick::Each => format!("each {}", members("")),
            Pick::Random if count == 1 => a(&members("random")),
            Pick::Random => format!("{count} {}", members("random")),
            Pick::Leftmost => the("leftmost"),
            Pick::Rightmost => the("rightmost"),
            Pick::Outermost => the("leftmost and the rightmost"),
        }
    }

    /// An amount without its sign, to follow "equal to".
    pub(super) fn size(&self, amount: &Amount) -> String {
        let factor = amount.factor.unsigned_abs();
        let quantity = match &amount.quantity {
            Quantity::One => return factor.to_string(),
            Quantity::Attack => "this minion's attack".to_owned(),
            Quantity::Health => "this minion's health".to_owned(),
            Quantity::Excess => "the excess damage".to_owned(),
            Quantity::Count(group, filter) => match self.individual(*group) {
                Some(individual) if *filter == Filter::new() => {
                    return format!("{factor} if {individual} is on the board");
                }
                Some(individual) => {
                    return format!("{factor} if {individual} is {}", predicate(filter));
                }
                None => format!("the number of {}", self.members("", *group, filter, true)),
            },
        };
        match factor {
            1 => quantity,
            _ => format!("{} {quantity}", times(factor)),
        }
    }
}

/// `twice`, `3 times`.
pub(super) fn times(count: u32) -> String {
    match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{count} times"),
    }
}
