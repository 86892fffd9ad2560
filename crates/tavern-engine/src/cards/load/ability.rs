//! Reading an ability's table.

use toml::de::DeValue;

use super::node::{Fields, Node, Parsed};
use super::words;
use crate::cards::{Ability, Action, Buff, Damage, Group, Pick, Summon, Target, Trigger};

const KEYS: [&str; 22] = [
    "on",
    "of",
    "if",
    "target",
    "only",
    "count",
    "times",
    "golden",
    "damage",
    "overkill",
    "buff",
    "gain",
    "lose",
    "summon",
    "for-enemy",
    "destroy",
    "attack-now",
    "trigger-death",
    "attach",
    "copy-summons",
    "repeat-deaths",
    "action",
];

/// The keys that every action takes.
const COMMON: [&str; 5] = ["on", "of", "if", "times", "golden"];

/// One way to write an action.
struct Form {
    /// The key that names it.
    key: &'static str,
    /// The other keys that it reads.
    takes: &'static [&'static str],
    read: fn(Node<'_>, &Fields<'_>) -> Parsed<Action>,
}

const TARGET: &[&str] = &["target", "only", "count"];
const BUFF: &[&str] = &["target", "only", "count", "gain", "lose"];

/// A form comes before those whose keys it takes.
const FORMS: [Form; 12] = [
    Form {
        key: "summon",
        takes: &["count", "gain", "attack-now", "for-enemy"],
        read: summon,
    },
    Form {
        key: "damage",
        takes: &["target", "only", "count", "overkill"],
        read: damage,
    },
    Form {
        key: "buff",
        takes: BUFF,
        read: buff,
    },
    Form {
        key: "gain",
        takes: BUFF,
        read: buff,
    },
    Form {
        key: "lose",
        takes: BUFF,
        read: buff,
    },
    Form {
        key: "destroy",
        takes: TARGET,
        read: |node, _| node.only_true().map(|()| Action::Destroy),
    },
    Form {
        key: "attack-now",
        takes: TARGET,
        read: |node, _| node.only_true().map(|()| Action::AttackNow),
    },
    Form {
        key: "trigger-death",
        takes: TARGET,
        read: |node, _| node.only_true().map(|()| Action::TriggerDeath),
    },
    Form {
        key: "attach",
        takes: TARGET,
        read: |node, _| Ok(Action::Attach(node.string()?.to_owned())),
    },
    Form {
        key: "copy-summons",
        takes: &[],
        read: |node, _| node.unsigned().map(Action::CopySummons),
    },
    Form {
        key: "repeat-deaths",
        takes: &[],
        read: |node, _| node.unsigned().map(Action::RepeatDeaths),
    },
    Form {
        key: "action",
        takes: TARGET,
        read: |node, _| Ok(Action::Custom(node.string()?.to_owned())),
    },
];

/// Reads a list of abilities. `not_golden` says why `golden` would do nothing here, if it would.
pub(super) fn abilities(node: Node<'_>, not_golden: Option<&str>) -> Parsed<Vec<Ability>> {
    node.items().map(|item| ability(item, not_golden)).collect()
}

fn ability(node: Node<'_>, not_golden: Option<&str>) -> Parsed<Ability> {
    let fields = node.fields("an ability", &KEYS)?;
    let trigger = fields.required("on")?.word("trigger", &Trigger::NAMED)?;
    let action = action(&fields)?;
    if let Some(reason) = not_golden {
        fields.forbid("golden", reason)?;
    }
    Ok(Ability {
        trigger,
        subjects: (fields.optional("of", words::subjects)?).unwrap_or(Group::This),
        condition: fields.or_default("if", words::filter)?,
        target: target(&fields, &action)?,
        action,
        times: fields.optional("times", Node::unsigned)?.unwrap_or(1),
        golden: fields.or_default("golden", |node| node.word("golden form", &words::GOLDEN))?,
    })
}

fn action(fields: &Fields<'_>) -> Parsed<Action> {
    let written = |form: &'static Form| Some((form, fields.get(form.key)?));
    let Some((form, node)) = FORMS.iter().find_map(written) else {
        let error = (fields.table).error("expected an ability to have an action, found none");
        let keys = FORMS.map(|form| form.key).join(", ");
        return Err(error.with_hint(format!("add one of: {keys}")));
    };
    let is_read = |key| key == form.key || COMMON.contains(&key) || form.takes.contains(&key);
    if let Some(stray) = fields.nodes().find(|node| !is_read(node.key)) {
        if FORMS.iter().any(|form| form.key == stray.key) {
            let (first, second) = (form.key, stray.key);
            let message = format!("expected one action, found `{first}` and `{second}`");
            return Err(stray.error(message).with_hint("write an ability for each"));
        }
        fields.forbid(stray.key, &format!("with `{}`", form.key))?;
    }
    (form.read)(node, fields)
}

fn target(fields: &Fields<'_>, action: &Action) -> Parsed<Target> {
    let mut target = match fields.optional("target", words::target)? {
        Some(target) => target,
        None if matches!(action, Action::Damage(_) | Action::Destroy) => {
            let message = "expected `damage` or `destroy` to have a `target`, found none";
            let hint = "add one, such as target = \"random-enemy\" or target = \"self\"";
            return Err(fields.table.error(message).with_hint(hint));
        }
        None => Target::each(Group::This),
    };
    target.filter = fields.or_default("only", words::filter)?;
    if !matches!(action, Action::Summon(_)) {
        if matches!(target.pick, Pick::Each | Pick::Outermost) {
            let reason = "without a summon, or a random, leftmost or rightmost target";
            fields.forbid("count", reason)?;
        }
        target.count = fields.optional("count", Node::unsigned)?.unwrap_or(1);
    }
    Ok(target)
}

fn damage(node: Node<'_>, fields: &Fields<'_>) -> Parsed<Action> {
    Ok(Action::Damage(Damage {
        amount: words::amount(node)?,
        overkills: fields.or_default("overkill", Node::boolean)?,
    }))
}

fn buff(node: Node<'_>, fields: &Fields<'_>) -> Parsed<Action> {
    let nothing = Buff::new(0, 0);
    let mut buff = nothing.clone();
    if let Some(stats) = fields.get("buff") {
        let [attack, health] = stats.items().collect::<Vec<_>>()[..] else {
            return Err(stats.expected("a list of attack and health, such as [1, 1]"));
        };
        buff = Buff::new(words::amount(attack)?, words::amount(health)?);
    }
    buff.gain = fields.or_default("gain", words::keywords)?;
    buff.lose = fields.or_default("lose", words::keywords)?;
    if buff == nothing {
        return Err(node.error("expected a change of stats or keywords, found none"));
    }
    if buff.gain - buff.lose != buff.gain {
        return Err(node.error("an ability cannot both `gain` and `lose` a keyword"));
    }
    Ok(buff.into())
}

fn summon(node: Node<'_>, fields: &Fields<'_>) -> Parsed<Action> {
    let mut summon = match node.get() {
        DeValue::String(name) => Summon::card(&**name),
        DeValue::Table(_) => summon_by_filter(node)?,
        _ => return Err(node.expected("a card's name, or a table with `random` or `dead`")),
    };
    if let Some(count) = fields.optional("count", words::amount)? {
        summon.count = count;
    }
    summon.gain = fields.or_default("gain", words::keywords)?;
    summon.attack_now = fields.or_default("attack-now", Node::boolean)?;
    summon.for_enemy = fields.or_default("for-enemy", Node::boolean)?;
    Ok(summon.into())
}

fn summon_by_filter(node: Node<'_>) -> Parsed<Summon> {
    let fields = node.fields("a summon", &["random", "dead", "golden"])?;
    let mut summon = match (fields.get("random"), fields.get("dead")) {
        (Some(filter), None) => Summon::random(words::filter(filter)?),
        (None, Some(filter)) => Summon::dead(words::filter(filter)?),
        _ => return Err(node.error("expected a summon to have one of `random` and `dead`")),
    };
    summon.golden = fields.or_default("golden", Node::boolean)?;
    Ok(summon)
}
