//! The language's fixed words, and the small phrases made of them: targets, filters and amounts.

use sim_core::text::quoted;
use toml::de::DeValue;

use super::node::{Node, Parsed, did_you_mean};
use crate::cards::{Amount, Filter, Golden, Group, Pick, Target};
use crate::{Keywords, names};

pub(super) const GOLDEN: [(Golden, &str); 3] = [
    (Golden::Doubled, "doubled"),
    (Golden::Twice, "twice"),
    (Golden::GoldenTokens, "golden-tokens"),
];

/// Each group, in the singular and the plural.
const GROUPS: [(Group, &str, &str); 11] = [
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
];

const PICKS: [(Pick, &str); 4] = [
    (Pick::Random, "random"),
    (Pick::Leftmost, "leftmost"),
    (Pick::Rightmost, "rightmost"),
    (Pick::Outermost, "outermost"),
];

type NewAmount = fn() -> Amount;

const QUANTITIES: [(NewAmount, &str); 3] = [
    (Amount::attack, "attack"),
    (Amount::health, "health"),
    (Amount::excess, "excess"),
];

const FILTER_KEYS: [&str; 9] = [
    "tribe",
    "has",
    "lacks",
    "tier",
    "cost",
    "legendary",
    "death-ability",
    "alive",
    "other-name",
];

fn find_group(typed: &str) -> Option<Group> {
    let spellings = GROUPS.iter().flat_map(|&(_, one, many)| [one, many]);
    let at = names::position(typed, spellings.clone())
        .or_else(|| names::position(&names::fold(typed).replace("bor", "bour"), spellings))?;
    Some(GROUPS[at / 2].0)
}

/// The `of` of an ability.
pub(super) fn subjects(node: Node<'_>) -> Parsed<Group> {
    let typed = node.unsigned_text()?;
    let known = ["self", "friend", "ally", "neighbour"];
    find_group(typed).ok_or_else(|| node.unknown("group", typed, known.into_iter()))
}

pub(super) fn target(node: Node<'_>) -> Parsed<Target> {
    let typed = node.unsigned_text()?;
    let folded = names::fold(typed);
    let picked = |&(pick, word): &(Pick, &str)| Some((pick, folded.strip_prefix(word)?));
    let (pick, group) = (PICKS.iter().find_map(picked)).unwrap_or((Pick::Each, &folded));
    match find_group(group) {
        Some(group) => Ok(Target::new(pick, group)),
        None => {
            let error = node.error(format!("unknown target {}", quoted(typed)));
            Err(error.with_hint(target_hint(typed)))
        }
    }
}

fn target_hint(typed: &str) -> String {
    let groups = GROUPS.map(|(_, _, many)| many);
    let of_several = GROUPS.iter().filter(|(_, one, many)| one != many);
    let picked: Vec<String> = of_several
        .flat_map(|(_, one, _)| PICKS.map(|(_, pick)| format!("{pick}-{one}")))
        .collect();
    let known = groups.into_iter().chain(picked.iter().map(String::as_str));
    match names::nearest(typed, known) {
        Some(name) => did_you_mean(name),
        None => format!(
            "expected one of: {}; random-, leftmost-, rightmost- or outermost- may come first",
            groups.join(", ")
        ),
    }
}

/// One keyword, or a list.
pub(super) fn keywords(node: Node<'_>) -> Parsed<Keywords> {
    node.items().try_fold(Keywords::NONE, |all, item| {
        Ok(all | item.word("keyword", &Keywords::NAMED)?)
    })
}

/// A tribe's name, or a table of tests.
pub(super) fn filter(node: Node<'_>) -> Parsed<Filter> {
    let fields = match node.get() {
        DeValue::String(_) => return Ok(Filter::new().with_tribe(node.unsigned_text()?)),
        DeValue::Table(_) => node.fields("a filter", &FILTER_KEYS)?,
        _ => return Err(node.expected("a tribe or a table of tests")),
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
    })
}

/// A number, a quantity, or so much `per` quantity or member of a group.
pub(super) fn amount(node: Node<'_>) -> Parsed<Amount> {
    let fields = match node.get() {
        DeValue::Integer(_) => return Ok(node.signed()?.into()),
        DeValue::String(_) => return Ok(node.word("amount", &QUANTITIES)?()),
        DeValue::Table(_) => node.fields("an amount", &["amount", "per", "only"])?,
        _ => return Err(node.expected("a whole number, a word such as \"attack\", or a table")),
    };
    let per = fields.required("per")?;
    let typed = per.unsigned_text()?;
    let quantities = QUANTITIES.iter().map(|&(_, word)| word);
    let unit = if let Some(at) = names::position(typed, quantities.clone()) {
        fields.forbid("only", "unless `per` names a group")?;
        QUANTITIES[at].0()
    } else if let Some(group) = find_group(typed) {
        Amount::count(group, fields.or_default("only", filter)?)
    } else {
        let groups = GROUPS.iter().map(|&(_, one, _)| one);
        return Err(per.unknown("quantity or group", typed, quantities.chain(groups)));
    };
    Ok(unit.times(fields.optional("amount", Node::signed)?.unwrap_or(1)))
}
