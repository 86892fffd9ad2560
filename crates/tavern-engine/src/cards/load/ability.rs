//! Reading an ability's table, and the steps within it.

use std::sync::LazyLock;

use toml::de::DeValue;

use super::node::{Fields, Node, Parsed};
use super::words;
use crate::cards::{
    Ability, Affects, Amount, Buff, Damage, Deed, Group, Guards, Operand, Origin, Place, Shape,
    Step, Summon, Target, Token, Verb,
};

/// The keys that only an ability takes, and not a step within one.
const ABILITY_KEYS: [&str; 10] = [
    "on", "of", "if", "golden", "every", "left", "charges", "once", "phase", "in-hand",
];
/// The keys that every action takes.
const COMMON: [&str; 3] = ["when", "chance", "times"];
const TARGET: [&str; 4] = ["target", "only", "count", "aimed"];

const PLACES: [(Place, &str); 3] = [
    (Place::RightEnd, "right"),
    (Place::Subject, "subject"),
    (Place::Original, "original"),
];

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Summon,
    Damage,
    Buff,
    All,
    OneOf,
    Verb(Verb),
}

/// One way to write an action.
struct Form {
    /// The key that names it.
    key: &'static str,
    /// The other keys that it reads, apart from those of a target.
    options: &'static [&'static str],
    action: Action,
}

impl Form {
    fn takes_target(&self) -> bool {
        match self.action {
            Action::Summon => false,
            Action::Verb(verb) => verb.facts().affects != Affects::Nobody,
            _ => true,
        }
    }

    fn reads(&self, key: &str) -> bool {
        key == self.key
            || self.options.contains(&key)
            || self.takes_target() && TARGET.contains(&key)
    }
}

/// A form comes before those whose keys it takes.
static FORMS: LazyLock<Vec<Form>> = LazyLock::new(|| {
    const BUFF: &[&str] = &["gain", "lose", "standing"];
    let own: [(_, &[&str], _); 7] = [
        (
            "summon",
            &[
                "count",
                "gain",
                "attack-now",
                "for-enemy",
                "stats",
                "wait",
                "at",
            ],
            Action::Summon,
        ),
        ("damage", &["overkill"], Action::Damage),
        ("buff", BUFF, Action::Buff),
        ("gain", BUFF, Action::Buff),
        ("lose", BUFF, Action::Buff),
        ("do", &[], Action::All),
        ("one-of", &[], Action::OneOf),
    ];
    let verbs = Verb::ALL
        .iter()
        .map(|&verb| (verb.facts().key, verb.facts().options, Action::Verb(verb)));
    own.into_iter()
        .chain(verbs)
        .map(|(key, options, action)| Form {
            key,
            options,
            action,
        })
        .collect()
});

/// The keys of an ability, and then those of a step.
static KEYS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let of_forms = FORMS
        .iter()
        .flat_map(|form| [&form.key].into_iter().chain(form.options));
    let mut keys = Vec::new();
    for &key in ABILITY_KEYS
        .iter()
        .chain(&TARGET)
        .chain(&COMMON)
        .chain(of_forms)
    {
        if !keys.contains(&key) {
            keys.push(key);
        }
    }
    keys
});

/// Reads a list of abilities. `not_golden` says why `golden` would do nothing here, if it would.
pub(super) fn abilities(node: Node<'_>, not_golden: Option<&str>) -> Parsed<Vec<Ability>> {
    node.items().map(|item| ability(item, not_golden)).collect()
}

fn ability(node: Node<'_>, not_golden: Option<&str>) -> Parsed<Ability> {
    let fields = node.fields("an ability", &KEYS)?;
    let (trigger, signal) = words::trigger(fields.required("on")?)?;
    let mut step = step_of(&fields, false)?;
    if let Some(reason) = not_golden {
        fields.forbid("golden", reason)?;
    }
    let once = fields
        .optional("once", Node::only_true)?
        .map(|()| Amount::from(1));
    if once.is_some() {
        fields.forbid("charges", "with `once`")?;
    }
    let guards = Guards {
        when: step.when.take(),
        chance: step.chance.take(),
        every: fields.optional("every", words::amount)?,
        left: fields.optional("left", Node::string)?.map(str::to_owned),
        charges: fields.optional("charges", words::amount)?.or(once),
    };
    let times = fields
        .get("times")
        .filter(|times| times.get().is_integer())
        .map(Node::unsigned)
        .transpose()?;
    if times.is_some() {
        step.times = None;
    }
    Ok(Ability {
        signal,
        declared_keywords: node.declared.keyword_names.clone(),
        subjects: fields.optional("of", words::subjects)?,
        condition: fields.or_default("if", words::filter)?,
        guards,
        phase: fields.or_default("phase", Node::unsigned)?,
        in_hand: fields.or_default("in-hand", Node::boolean)?,
        times: times.unwrap_or(1),
        golden: fields.or_default("golden", |node| node.word("golden form", &words::GOLDEN))?,
        ..Ability::of_step(trigger, step)
    }
    .without_defaults())
}

/// Reads the steps of a `do`, a `one-of` or a script.
pub(super) fn steps(node: Node<'_>, is_in_pick: bool) -> Parsed<Vec<Step>> {
    let step = |item: Node<'_>| {
        step_of(
            &item
                .nested()?
                .fields("a step", &KEYS[ABILITY_KEYS.len()..])?,
            is_in_pick,
        )
    };
    node.items().map(step).collect()
}

fn step_of(fields: &Fields<'_>, is_in_pick: bool) -> Parsed<Step> {
    let (form, node) = form_of(fields)?;
    let mut target = None;
    if form.takes_target() {
        let needs_one = matches!(form.action, Action::Damage | Action::Verb(Verb::Destroy));
        if needs_one && !is_in_pick && fields.get("target").is_none() {
            let message = "expected `damage` or `destroy` to have a `target`, found none";
            let hint = "add one, such as target = \"random-enemy\" or target = \"self\"";
            return Err(fields.table.error(message).with_hint(hint));
        }
        target = target_of(
            fields,
            "target",
            if is_in_pick {
                Group::Picked
            } else {
                Group::This
            },
        )?;
    }
    let shares_pick = is_in_pick || target.is_some();
    let deed = match form.action {
        Action::Summon => Deed::Summon(Box::new(summon(node, fields)?)),
        Action::Damage => Deed::Damage(Damage {
            amount: words::amount(node)?,
            overkills: fields.or_default("overkill", Node::boolean)?,
        }),
        Action::Buff => Deed::Buff(buff(node, fields)?),
        Action::All => Deed::All(steps(node, shares_pick)?),
        Action::OneOf => Deed::OneOf(steps(node, shares_pick)?),
        Action::Verb(verb) => {
            Deed::Verb(verb, Box::new(operand(verb.facts().shape, node, fields)?))
        }
    };
    Ok(Step {
        when: fields.optional("when", words::amount)?,
        chance: fields.optional("chance", Node::unsigned)?,
        times: fields.optional("times", words::amount)?,
        target,
        deed,
    })
}

/// The one action that a table names, with its value.
fn form_of<'a>(fields: &Fields<'a>) -> Parsed<(&'static Form, Node<'a>)> {
    let written = |form: &'static Form| Some((form, fields.get(form.key)?));
    let Some((form, node)) = FORMS.iter().find_map(written) else {
        let error = (fields.table).error(format!(
            "expected {} to have an action, found none",
            fields.noun
        ));
        let keys = FORMS
            .iter()
            .map(|form| form.key)
            .collect::<Vec<_>>()
            .join(", ");
        return Err(error.with_hint(format!("add one of: {keys}")));
    };
    let is_read = |key| form.reads(key) || COMMON.contains(&key) || ABILITY_KEYS.contains(&key);
    if let Some(stray) = fields.nodes().find(|node| !is_read(node.key)) {
        if FORMS.iter().any(|form| form.key == stray.key) {
            let (first, second) = (form.key, stray.key);
            let message = format!("expected one action, found `{first}` and `{second}`");
            return Err(stray
                .error(message)
                .with_hint("list them as steps: do = [{ ... }, { ... }]"));
        }
        fields.forbid(stray.key, &format!("with `{}`", form.key))?;
    }
    Ok((form, node))
}

/// The target under `key`, with its `only`, `count` and `aimed`, unless the table has none of them.
fn target_of(fields: &Fields<'_>, key: &str, default: Group) -> Parsed<Option<Target>> {
    if [key]
        .iter()
        .chain(&TARGET[1..])
        .all(|key| fields.get(key).is_none())
    {
        return Ok(None);
    }
    let mut target = fields
        .optional(key, words::target)?
        .unwrap_or_else(|| Target::each(default));
    target.filter = fields.or_default("only", words::filter)?;
    target.aimed = fields.optional("aimed", Node::only_true)?.is_some();
    if !target.pick.takes_count() {
        fields.forbid(
            "count",
            "without a summon, or a random, leftmost, rightmost, highest or lowest target",
        )?;
    }
    target.count = fields
        .optional("count", words::amount)?
        .unwrap_or(target.count);
    Ok(Some(target))
}

fn buff(node: Node<'_>, fields: &Fields<'_>) -> Parsed<Buff> {
    let nothing = Buff::new(0, 0);
    let stats = fields.optional("buff", words::stats)?;
    let mut buff = stats.map_or(nothing.clone(), |[attack, health]| {
        Buff::new(attack, health)
    });
    buff.gain = fields.or_default("gain", words::keywords)?;
    buff.lose = fields.or_default("lose", words::keywords)?;
    if buff == nothing {
        return Err(node.error("expected a change of stats or keywords, found none"));
    }
    if buff.gain - buff.lose != buff.gain {
        return Err(node.error("an ability cannot both `gain` and `lose` a keyword"));
    }
    buff.standing = fields.or_default("standing", Node::boolean)?;
    Ok(buff)
}

fn summon(node: Node<'_>, fields: &Fields<'_>) -> Parsed<Summon> {
    let attack_now = fields.get("attack-now");
    let attacks_opponent = attack_now.is_some_and(|node| words::group(node) == Ok(Group::Opponent));
    let is_on = |node: Node<'_>| {
        node.boolean()
            .map_err(|_| node.expected("true, false or \"opponent\""))
    };
    Ok(Summon {
        token: token(node)?,
        count: fields
            .optional("count", words::amount)?
            .unwrap_or_else(|| 1.into()),
        stats: fields.optional("stats", words::stats)?.map(Box::new),
        gain: fields.or_default("gain", words::keywords)?,
        place: fields.or_default("at", |node| node.word("place", &PLACES))?,
        attack_now: attacks_opponent || fields.or_default("attack-now", is_on)?,
        attacks_opponent,
        for_enemy: fields.or_default("for-enemy", Node::boolean)?,
        waits: fields.or_default("wait", Node::boolean)?,
    })
}

fn token(node: Node<'_>) -> Parsed<Token> {
    const ORIGINS: [&str; 4] = ["random", "dead", "copy", "fresh"];
    let fields = match node.get() {
        DeValue::String(name) => {
            return Ok(Token {
                origin: Origin::Card(name.to_string()),
                level: 1,
            });
        }
        DeValue::Table(_) => node.fields(
            "a summon",
            &[
                "random", "dead", "copy", "fresh", "golden", "only", "count", "aimed",
            ],
        )?,
        _ => {
            return Err(
                node.expected("a card's name, or a table with `random`, `dead`, `copy` or `fresh`")
            );
        }
    };
    let [written] = fields
        .nodes()
        .filter(|node| ORIGINS.contains(&node.key))
        .collect::<Vec<_>>()[..]
    else {
        return Err(
            node.error("expected a summon to have one of `random`, `dead`, `copy` and `fresh`")
        );
    };
    let copied = || {
        Ok(target_of(&fields, written.key, Group::This)?
            .unwrap_or_else(|| Target::each(Group::This)))
    };
    let filter = || {
        TARGET
            .iter()
            .try_for_each(|key| fields.forbid(key, &format!("beside `{}`", written.key)))?;
        words::filter(written)
    };
    let origin = match written.key {
        "random" => Origin::Random(filter()?),
        "dead" => Origin::Dead(filter()?),
        "fresh" => Origin::FreshCopy(copied()?),
        _ => Origin::ExactCopy(
            fields
                .forbid("golden", "on an exact copy")
                .and_then(|()| copied())?,
        ),
    };
    let level = 1 + u8::from(fields.or_default("golden", Node::boolean)?);
    Ok(Token { origin, level })
}

fn operand(shape: Shape, node: Node<'_>, fields: &Fields<'_>) -> Parsed<Operand> {
    let mut operand = Operand {
        turns: fields.optional("turns", Node::unsigned)?,
        stacks: fields.or_default("stacks", Node::boolean)?,
        for_enemy: fields.or_default("for-enemy", Node::boolean)?,
        keeps_turn: fields.or_default("keeps-turn", Node::boolean)?,
        ..Operand::default()
    };
    let amounts = |node: Node<'_>| node.items().map(words::amount).collect::<Parsed<Vec<_>>>();
    match shape {
        Shape::Switch => node.only_true()?,
        Shape::Amount => operand.amounts.push(words::amount(node)?),
        Shape::Stats => operand.amounts.extend(words::stats(node)?),
        Shape::Group => operand.group = Some(words::group(node)?),
        Shape::Trigger => operand.trigger = Some(words::trigger(node)?.0),
        Shape::Token => {
            operand.token = Some(Box::new(token(node)?));
            if node.key == Verb::ToHand.facts().key {
                operand.amounts.push(
                    fields
                        .optional("count", words::amount)?
                        .unwrap_or_else(|| 1.into()),
                );
            }
        }
        Shape::Counters => {
            let named =
                |(_, entry): (_, Node<'_>)| Ok((entry.key.to_owned(), words::amount(entry)?));
            operand.counters = node.entries().map(named).collect::<Parsed<_>>()?;
            if operand.counters.is_empty() {
                return Err(node.expected("a table of names and amounts, such as { souls = 1 }"));
            }
        }
        Shape::Tribe | Shape::Attachment | Shape::Signal | Shape::Script | Shape::Function => {
            operand.name = node.string()?.to_owned();
            operand.amounts = fields.or_default("numbers", amounts)?;
            operand
                .amounts
                .extend(fields.optional("value", words::amount)?);
        }
    }
    Ok(operand)
}
