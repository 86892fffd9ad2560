//! The language's fixed words, and the small phrases made of them: targets, filters and amounts.

use sim_core::text::quoted;
use toml::de::DeValue;

use super::expression;
use super::node::{Fields, Node, Parsed, did_you_mean};
use crate::cards::{
    Amount, Filter, Golden, Group, Operator, Pick, Quantity, Requirement, Stat, Target, Total,
    Trigger,
};
use crate::{Keywords, names};

pub(super) const GOLDEN: [(Golden, &str); 3] = [
    (Golden::Doubled, "doubled"),
    (Golden::Twice, "twice"),
    (Golden::GoldenTokens, "golden-tokens"),
];

/// Each group, in the singular and the plural.
const GROUPS: [(Group, &str, &str); 25] = [
    (Group::This, "self", "self"),
    (Group::Friends, "friend", "friends"),
    (Group::Allies, "ally", "allies"),
    (Group::Enemies, "enemy", "enemies"),
    (Group::Neighbours, "neighbour", "neighbours"),
    (Group::Others, "other", "others"),
    (Group::All, "all", "all"),
    (Group::All, "minion", "minions"),
    (Group::Subject, "subject", "subject"),
    (Group::Opponent, "opponent", "opponent"),
    (
        Group::OpponentNeighbours,
        "opponent-neighbour",
        "opponent-neighbours",
    ),
    (
        Group::SubjectNeighbours,
        "subject-neighbour",
        "subject-neighbours",
    ),
    (Group::All, "any", "any"),
    (Group::Killer, "killer", "killer"),
    (Group::Left, "left", "left"),
    (Group::Right, "right", "right"),
    (Group::Opposite, "opposite", "opposite"),
    (Group::Picked, "picked", "picked"),
    (Group::Summoned, "summoned", "summoned"),
    (Group::Hand, "hand", "hand"),
    (Group::Dead, "dead", "dead"),
    (Group::Remembered, "remembered", "remembered"),
    (Group::Teammates, "teammate", "teammates"),
    (Group::Hero, "hero", "hero"),
    (Group::EnemyHero, "enemy-hero", "enemy-hero"),
];

const PICKS: [(Pick, &str); 13] = [
    (Pick::Random, "random"),
    (Pick::Leftmost, "leftmost"),
    (Pick::Rightmost, "rightmost"),
    (Pick::Outermost, "outermost"),
    (Pick::Highest(Stat::Attack), "highest-attack"),
    (Pick::Lowest(Stat::Attack), "lowest-attack"),
    (Pick::Highest(Stat::Health), "highest-health"),
    (Pick::Lowest(Stat::Health), "lowest-health"),
    (Pick::Highest(Stat::MaxHealth), "highest-max-health"),
    (Pick::Lowest(Stat::MaxHealth), "lowest-max-health"),
    (Pick::Highest(Stat::Tier), "highest-tier"),
    (Pick::Lowest(Stat::Tier), "lowest-tier"),
    (Pick::OnePerTribe, "one-per-tribe"),
];

const FILTER_KEYS: [&str; 18] = [
    "tribe",
    "has",
    "lacks",
    "tier",
    "cost",
    "legendary",
    "death-ability",
    "alive",
    "other-name",
    "card",
    "golden",
    "ability",
    "attached",
    "is",
    "where",
    "any",
    "all",
    "not",
];

const TOTALS: [(Total, &str); 3] = [
    (Total::Sum, "sum"),
    (Total::Highest, "highest"),
    (Total::Lowest, "lowest"),
];

pub(super) fn group_names<'a>() -> impl Iterator<Item = &'a str> + Clone {
    GROUPS.iter().map(|&(_, _, many)| many)
}

pub(super) fn find_group(typed: &str) -> Option<Group> {
    let spellings = GROUPS.iter().flat_map(|&(_, one, many)| [one, many]);
    let at = names::position(typed, spellings.clone()).or_else(|| {
        let american = Some(names::fold(typed)).filter(|typed| typed.contains("bor"))?;
        names::position(&american.replace("bor", "bour"), spellings)
    })?;
    Some(GROUPS[at / 2].0)
}

pub(super) fn find_stat(typed: &str) -> Option<Stat> {
    let at = names::position(typed, Stat::NAMED.iter().map(|&(_, name)| name))?;
    Some(Stat::NAMED[at].0)
}

pub(super) fn group(node: Node<'_>) -> Parsed<Group> {
    let typed = node.unsigned_text()?;
    find_group(typed).ok_or_else(|| node.unknown("group", typed, group_names()))
}

/// The `of` of an ability.
pub(super) fn subjects(node: Node<'_>) -> Parsed<Group> {
    let typed = node.unsigned_text()?;
    let known = ["self", "friend", "ally", "neighbour", "enemy", "any"];
    find_group(typed).ok_or_else(|| node.unknown("group", typed, known.into_iter()))
}

/// A trigger of the language, or the name of one of the set's signals.
pub(super) fn trigger(node: Node<'_>) -> Parsed<(Trigger, Option<String>)> {
    let (typed, signals) = (node.unsigned_text()?, &node.declared.signals);
    if signals.index.find(typed).is_some() {
        return Ok((Trigger::Signal, Some(typed.to_owned())));
    }
    let built_in = Trigger::NAMED
        .iter()
        .filter(|(trigger, _)| *trigger != Trigger::Signal);
    match names::position(typed, built_in.clone().map(|&(_, name)| name))
        .and_then(|at| built_in.clone().nth(at))
    {
        Some(&(trigger, _)) => Ok((trigger, None)),
        None => {
            let known = built_in
                .map(|&(_, name)| name)
                .chain(signals.items.iter().map(String::as_str));
            Err(node.unknown("trigger", typed, known))
        }
    }
}

pub(super) fn target(node: Node<'_>) -> Parsed<Target> {
    let typed = node.unsigned_text()?;
    if let Some(group) = find_group(typed) {
        return Ok(Target::each(group));
    }
    let folded = names::fold(typed);
    let picked = |&(pick, word): &(Pick, &str)| {
        let length = word.len() - word.matches('-').count();
        let (start, group) = folded.split_at_checked(length)?;
        names::same(start, word).then(|| Some(Target::new(pick, find_group(group)?)))?
    };
    PICKS.iter().find_map(picked).ok_or_else(|| {
        node.error(format!("unknown target {}", quoted(typed)))
            .with_hint(target_hint(typed))
    })
}

fn target_hint(typed: &str) -> String {
    let of_several = GROUPS
        .iter()
        .filter(|(group, ..)| !group.is_named() && !group.is_hero());
    let picked: Vec<String> = of_several
        .flat_map(|(_, one, _)| PICKS.map(|(_, pick)| format!("{pick}-{one}")))
        .collect();
    let folded = names::fold(typed);
    let extremes = [("weakest", "lowest"), ("strongest", "highest")];
    if let Some((group, end)) = extremes
        .iter()
        .find_map(|(word, end)| Some((folded.strip_prefix(word)?, end)))
    {
        let group = if find_group(group).is_some() {
            group
        } else {
            "enemy"
        };
        return format!("say by what: \"{end}-attack-{group}\" or \"{end}-health-{group}\"");
    }
    match names::misspelt(
        typed,
        group_names().chain(picked.iter().map(String::as_str)),
    ) {
        Some(name) => did_you_mean(name),
        None => format!(
            "expected one of: {}; before it may come one of: {}",
            group_names().collect::<Vec<_>>().join(", "),
            PICKS.map(|(_, pick)| pick).join(", "),
        ),
    }
}

/// One keyword, or a list.
pub(super) fn keywords(node: Node<'_>) -> Parsed<Keywords> {
    let declared = &node.declared.keywords;
    node.items().try_fold(Keywords::NONE, |all, item| {
        let typed = item.unsigned_text()?;
        let built_in = Keywords::NAMED.iter().map(|&(_, name)| name);
        let keyword = names::position(typed, built_in.clone())
            .map(|at| Keywords::NAMED[at].0)
            .or_else(|| {
                declared
                    .index
                    .find(typed)
                    .filter(|&number| number < Keywords::MAX_DECLARED)
                    .map(Keywords::declared)
            });
        let known = built_in.chain(declared.items.iter().map(String::as_str));
        Ok(all | keyword.ok_or_else(|| item.unknown("keyword", typed, known))?)
    })
}

pub(super) fn strings(node: Node<'_>) -> Parsed<Vec<String>> {
    node.items()
        .map(|item| item.string().map(str::to_owned))
        .collect()
}

/// A tribe's name, or a table of tests.
pub(super) fn filter(node: Node<'_>) -> Parsed<Filter> {
    let fields = match node.get() {
        DeValue::String(_) => return Ok(Filter::new().with_tribe(node.unsigned_text()?)),
        DeValue::Table(_) => node.nested()?.fields("a filter", &FILTER_KEYS)?,
        _ => return Err(node.expected("a tribe or a table of tests")),
    };
    let filters = |node: Node<'_>| node.items().map(filter).collect::<Parsed<Vec<_>>>();
    let requirement = |node: Node<'_>| {
        Ok(Some(match node.key {
            "card" => Requirement::Card(strings(node)?),
            "golden" => Requirement::Golden(node.boolean()?),
            "ability" => Requirement::Ability(trigger(node)?.0),
            "attached" => Requirement::Attached(node.string()?.to_owned()),
            "is" => Requirement::Is(group(node)?),
            "where" => Requirement::Where(amount(node)?),
            "any" => Requirement::Any(filters(node)?),
            "all" => Requirement::All(filters(node)?),
            "not" => Requirement::Not(Box::new(filter(node)?)),
            _ => return Ok(None),
        }))
    };
    Ok(Filter {
        tribe: fields
            .optional("tribe", Node::unsigned_text)?
            .map(str::to_owned),
        has: fields.or_default("has", keywords)?,
        lacks: fields.or_default("lacks", keywords)?,
        tier: fields.optional("tier", Node::unsigned)?,
        cost: fields.optional("cost", Node::unsigned)?,
        legendary: fields.optional("legendary", Node::boolean)?,
        death_ability: fields.optional("death-ability", Node::boolean)?,
        alive: fields.optional("alive", Node::only_true)?.is_some(),
        other_name: fields.optional("other-name", Node::only_true)?.is_some(),
        more: fields
            .nodes()
            .filter_map(|node| requirement(node).transpose())
            .collect::<Parsed<_>>()?,
    })
}

/// A number, an expression, or a table that counts or sums over a group.
pub(super) fn amount(node: Node<'_>) -> Parsed<Amount> {
    const KEYS: [&str; 8] = [
        "amount", "per", "only", "sum", "highest", "lowest", "of", "add",
    ];
    let fields = match node.get() {
        DeValue::Integer(_) => return Ok(node.signed()?.into()),
        DeValue::String(_) => return text_amount(node),
        DeValue::Table(_) => node.nested()?.fields("an amount", &KEYS)?,
        _ => return Err(node.expected("a whole number, a word such as \"attack\", or a table")),
    };
    let mut forms = fields
        .nodes()
        .filter(|node| !["amount", "only", "of"].contains(&node.key));
    let form = forms.next().map_or_else(|| fields.required("per"), Ok)?;
    if let Some(second) = forms.next() {
        fields.forbid(second.key, &format!("with `{}`", form.key))?;
    }
    let unit = match TOTALS.iter().find(|(_, key)| *key == form.key) {
        Some(&(total, _)) => {
            let property = expression::property(form.unsigned_text()?.to_owned());
            let only = Box::new(fields.or_default("only", filter)?);
            Amount::of(Quantity::Total(
                total,
                property,
                group(fields.required("of")?)?,
                only,
            ))
        }
        None => {
            fields.forbid("of", "without `sum`, `highest` or `lowest`")?;
            counted_amount(form, &fields)?
        }
    };
    let factor = fields
        .optional("amount", amount)?
        .unwrap_or_else(|| 1.into());
    Ok(Amount::operation(Operator::Times, factor, unit))
}

fn counted_amount(form: Node<'_>, fields: &Fields<'_>) -> Parsed<Amount> {
    const MAX_TERMS: usize = 16;
    if form.key == "per"
        && let Some(group) = find_group(form.unsigned_text()?)
    {
        return Ok(Amount::count(group, fields.or_default("only", filter)?));
    }
    fields.forbid("only", "unless `per` names a group")?;
    if form.key == "per" {
        return text_amount(form);
    }
    if form.items().count() > MAX_TERMS {
        return Err(form.expected(&format!("a list of at most {MAX_TERMS}")));
    }
    let sum = form
        .items()
        .map(amount)
        .reduce(|a, b| Ok(Amount::operation(Operator::Plus, a?, b?)));
    sum.unwrap_or_else(|| Ok(0.into()))
}

fn text_amount(node: Node<'_>) -> Parsed<Amount> {
    // These three words match whatever their punctuation, but for a sign.
    let words = [
        ("attack", Amount::attack as fn() -> Amount),
        ("health", Amount::health),
        ("excess", Amount::excess),
    ];
    match words.iter().find(|(word, _)| {
        node.unsigned_text()
            .is_ok_and(|text| names::same(text, word) && !text.contains("(-"))
    }) {
        Some((_, amount)) => Ok(amount()),
        None => expression::parse(node),
    }
}

/// Attack and health.
pub(super) fn stats(node: Node<'_>) -> Parsed<[Amount; 2]> {
    match node.items().collect::<Vec<_>>()[..] {
        [attack, health] => Ok([amount(attack)?, amount(health)?]),
        _ => Err(node.expected("a list of attack and health, such as [1, 1]")),
    }
}
