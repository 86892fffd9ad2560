//! English for groups, filters and targets.

use super::amounts::stat_name;
use crate::cards::{Ability, Filter, Group, Pick, Requirement, Target};
use crate::{Keywords, names};

/// The ability that is being worded, which says what its trigger calls the minions.
pub(super) struct Scene<'a> {
    pub(super) ability: &'a Ability,
}

/// `a`, `a and b`, `a, b and c`.
pub(super) fn list(items: &[String], conjunction: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [rest @ .., last] => format!("{} {conjunction} {last}", rest.join(", ")),
    }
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
pub(super) fn noun(
    scene: &Scene<'_>,
    adjectives: &[&str],
    filter: &Filter,
    plural: bool,
) -> String {
    let mut words: Vec<&str> = adjectives.to_vec();
    // These come before the word for the side, which is the last.
    let at = words.len().saturating_sub(1);
    let legendary = (filter.legendary).map(|is| if is { "legendary" } else { "non-legendary" });
    let living = filter.alive.then_some("living");
    words.splice(at..at, living.into_iter().chain(legendary));
    let described = [
        ("all", "every tribe"),
        ("none", "no tribe"),
        ("commonest", "this side's commonest tribe"),
    ];
    let described = (described.into_iter()).find(|(word, _)| {
        filter
            .tribe
            .as_ref()
            .is_some_and(|tribe| names::same(tribe, word))
    });
    let tribe = filter.tribe.as_deref().filter(|_| described.is_none());
    words.extend(tribe);
    if plural || tribe.is_none() {
        words.push(if plural { "minions" } else { "minion" });
    }

    let of = [
        described.map(|(_, tribes)| tribes.to_owned()),
        filter.tier.map(|tier| format!("tier {tier}")),
        filter.cost.map(|cost| format!("cost {cost}")),
        filter.other_name.then(|| "another name".to_owned()),
    ];
    let of: Vec<String> = of.into_iter().flatten().collect();
    let (mut with, mut without) = (scene.keywords(filter.has), scene.keywords(filter.lacks));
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
    let more: Vec<String> = filter
        .more
        .iter()
        .map(|more| scene.requirement(more, if plural { "are" } else { "is" }))
        .collect();
    let more = more.join(" and ");
    words.push(&more);
    words.retain(|word| !word.is_empty());
    words.join(" ")
}

/// What a minion that passes `filter` is, to follow "it is".
pub(super) fn predicate(scene: &Scene<'_>, filter: &Filter) -> String {
    if *filter == Filter::new().alive() {
        "alive".to_owned()
    } else if let [requirement @ Requirement::Is(group)] = &filter.more[..]
        && *filter == Filter::of(requirement.clone())
    {
        scene.one_of(*group)
    } else {
        a(&noun(scene, &[], filter, false))
    }
}

impl Scene<'_> {
    /// The keywords' names. Those that are not nouns are in quotes.
    pub(super) fn keywords(&self, keywords: Keywords) -> Vec<String> {
        let clauses =
            Keywords::CANNOT_ATTACK | Keywords::TARGETS_WEAKEST | Keywords::IMMUNE_WHILE_ATTACKING;
        let nouns = keywords - clauses;
        let quoted = (keywords - nouns).names().map(|name| format!("\"{name}\""));
        let declared = self.ability.declared_keywords.iter().enumerate();
        let declared = declared.filter(|&(number, _)| {
            number < Keywords::MAX_DECLARED && keywords.contains(Keywords::declared(number))
        });
        nouns
            .names()
            .map(str::to_owned)
            .chain(declared.map(|(_, name)| name.clone()))
            .chain(quoted)
            .collect()
    }

    pub(super) fn opponent(&self) -> &'static str {
        self.ability.trigger.facts().opponent
    }

    fn requirement(&self, requirement: &Requirement, is: &str) -> String {
        let each = |filters: &[Filter], word| {
            list(
                &filters
                    .iter()
                    .map(|filter| predicate(self, filter))
                    .collect::<Vec<_>>(),
                word,
            )
        };
        match requirement {
            Requirement::Card(names) => format!("named {}", list(names, "or")),
            Requirement::Golden(golden) => {
                format!("that {is} {}golden", if *golden { "" } else { "not " })
            }
            Requirement::Ability(trigger) => format!("with an ability on \"{trigger}\""),
            Requirement::Attached(name) => format!("with \"{name}\" attached"),
            Requirement::Is(group) => format!("that {is} {}", self.one_of(*group)),
            Requirement::Where(condition) => format!("where {}", self.condition(condition)),
            Requirement::Any(filters) => format!("that {is} either {}", each(filters, "or")),
            Requirement::All(filters) => format!("that {is} both {}", each(filters, "and")),
            Requirement::Not(filter) => format!("that {is} not {}", predicate(self, filter)),
        }
    }

    fn one_of(&self, group: Group) -> String {
        self.individual(group).map_or_else(
            || a(&self.members("", group, &Filter::new(), false)),
            str::to_owned,
        )
    }

    /// The name of a group that is one minion.
    pub(super) fn individual(&self, group: Group) -> Option<&'static str> {
        match group {
            Group::Subject if self.ability.subjects() != Group::This => Some("that minion"),
            Group::This | Group::Subject => Some("this"),
            Group::Opponent => Some(self.opponent()),
            Group::Killer => Some("the killer"),
            Group::Picked => Some("the pick"),
            Group::Hero => Some("the hero"),
            Group::EnemyHero => Some("the enemy's hero"),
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
            Group::Picked => "picked",
            Group::Summoned => "newly summoned",
            Group::Dead => "dead friendly",
            Group::Remembered => "remembered",
            Group::Opposite => "nearest enemy",
            _ => "",
        };
        let noun = noun(self, &[how, other, side], filter, plural);
        match group {
            Group::Others | Group::All => format!("{noun} on either board"),
            Group::OpponentNeighbours => format!("{noun} next to {}", self.opponent()),
            Group::SubjectNeighbours => format!("{noun} next to {}", self.one_of(Group::Subject)),
            Group::Left => format!("{noun} just to the left"),
            Group::Right => format!("{noun} just to the right"),
            Group::Hand => format!("{noun} in the hand"),
            Group::Teammates => format!("{noun} on the teammate's board"),
            _ => noun,
        }
    }

    /// Whom the action affects.
    pub(super) fn targets(&self, target: &Target) -> String {
        let (group, is_one, count) = (
            target.group,
            target.count.fixed() == Some(1),
            self.amount(&target.count),
        );
        let mut filter = target.filter.clone();
        if let Some(individual) = self
            .individual(group)
            .filter(|_| group != Group::Picked || target.pick == Pick::Each)
        {
            filter.alive |= target.pick != Pick::Each;
            if filter == Filter::new() {
                return individual.to_owned();
            }
            return format!("{individual} (if it is {})", predicate(self, &filter));
        }
        let members = |how: &str| self.members(how, group, &filter, !is_one);
        let the = |how: &str| match is_one {
            true => format!("the {}", members(how)),
            false => format!("the {count} {}", members(how)),
        };
        let picked = match target.pick {
            Pick::Each => format!("each {}", members("")),
            Pick::Random if is_one => a(&members("random")),
            Pick::Random => format!("{count} {}", members("random")),
            Pick::Leftmost => the("leftmost"),
            Pick::Rightmost => the("rightmost"),
            Pick::Outermost => the("leftmost and the rightmost"),
            Pick::Highest(stat) => the(&format!("highest-{}", stat_name(stat))),
            Pick::Lowest(stat) => the(&format!("lowest-{}", stat_name(stat))),
            Pick::OnePerTribe => format!("one {} of each tribe", members("")),
        };
        match target.aimed {
            true => format!("the minion aimed at (or else {picked})"),
            false => picked,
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
