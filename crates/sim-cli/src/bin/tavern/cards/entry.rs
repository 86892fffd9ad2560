//! One card, attachment or passive, as `tavern cards` shows it.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use sim_core::text::printable;
use tavern_engine::CardSet;
use tavern_engine::cards::{Ability, Attachment, Card, HeroPower};

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum Entry<'a> {
    Card {
        name: &'a str,
        id: Option<&'a str>,
        tier: u32,
        cost: u32,
        tribes: Vec<&'a str>,
        legendary: bool,
        pool: bool,
        #[serde(flatten)]
        plain: Form<'a>,
        golden: Form<'a>,
        /// Levels 3 and 4.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        beyond_golden: Vec<Form<'a>>,
    },
    Attachment {
        name: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<&'a str>,
        #[serde(flatten)]
        plain: Abilities,
        golden: Abilities,
    },
    HeroPower {
        name: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        passive_kind: Option<&'a str>,
        aliases: Vec<&'a str>,
        #[serde(flatten)]
        abilities: Abilities,
    },
}

/// A card at one of its levels.
#[derive(Serialize)]
pub(super) struct Form<'a> {
    attack: i32,
    health: i32,
    keywords: Vec<&'a str>,
    #[serde(flatten)]
    abilities: Abilities,
}

/// Abilities in words, with the numbers that they read.
#[derive(Serialize)]
pub(super) struct Abilities {
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_object")]
    numbers: Vec<(String, i32)>,
    abilities: Vec<String>,
}

fn as_object<S: Serializer>(numbers: &[(String, i32)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(numbers.iter().map(|(name, value)| (name, value)))
}

impl<'a> Form<'a> {
    fn new(card: &Card, level: u32, cards: &'a CardSet) -> Self {
        let form = card.to_level(level);
        Self {
            attack: form.attack(),
            health: form.health(),
            keywords: cards.keyword_names(form.keywords()).collect(),
            abilities: Abilities::new(form.abilities(), form.numbers()),
        }
    }

    fn write(&self, out: &mut dyn Write, label: &str) -> io::Result<()> {
        let (attack, health, keywords) = (self.attack, self.health, self.keywords.join(", "));
        let stats = format!("{attack}/{health} {}", printable(&keywords));
        write_lines(out, label, [stats.trim_end()].into_iter())?;
        self.abilities.write(out, "")
    }
}

impl Abilities {
    fn new<'n>(abilities: &[Ability], numbers: impl Iterator<Item = (&'n str, i32)>) -> Self {
        Self {
            numbers: Vec::from_iter(numbers.map(|(name, value)| (name.to_owned(), value))),
            abilities: abilities.iter().map(Ability::to_string).collect(),
        }
    }

    fn write(&self, out: &mut dyn Write, label: &str) -> io::Result<()> {
        let numbers = self.numbers.iter();
        let numbers = numbers.map(|(name, value)| format!("{} = {value}", printable(name)));
        let numbers = Some(Vec::from_iter(numbers).join(", ")).filter(|line| !line.is_empty());
        let lines = numbers.iter().chain(&self.abilities);
        write_lines(out, label, lines.map(String::as_str))
    }
}

/// Writes lines in a column, with `label` beside the first.
pub(super) fn write_lines<'a>(
    out: &mut dyn Write,
    mut label: &str,
    mut lines: impl Iterator<Item = &'a str>,
) -> io::Result<()> {
    lines.try_for_each(|line| writeln!(out, "  {:8}{line}", std::mem::take(&mut label)))
}

impl<'a> Entry<'a> {
    pub(super) fn card(card: &'a Card, cards: &'a CardSet) -> Self {
        Entry::Card {
            name: card.name(),
            id: card.id(),
            tier: card.tier(),
            cost: card.cost(),
            tribes: card.tribes().collect(),
            legendary: card.is_legendary(),
            pool: card.is_in_pool(),
            plain: Form::new(card, 1, cards),
            golden: Form::new(card, 2, cards),
            beyond_golden: Vec::from_iter(
                (3..=card.levels()).map(|level| Form::new(card, level, cards)),
            ),
        }
    }

    pub(super) fn attachment(attachment: &'a Attachment) -> Self {
        let golden = attachment.to_golden();
        Entry::Attachment {
            name: attachment.name(),
            id: attachment.id(),
            plain: Abilities::new(attachment.abilities(), attachment.numbers()),
            golden: Abilities::new(golden.abilities(), golden.numbers()),
        }
    }

    pub(super) fn hero_power(power: &'a HeroPower) -> Self {
        let mut abilities = Abilities::new(power.abilities(), power.numbers());
        if power.prevents_lethal() {
            abilities
                .abilities
                .push("Your hero survives any loss.".to_owned());
        }
        Entry::HeroPower {
            name: power.name(),
            id: power.id(),
            passive_kind: power.kind(),
            aliases: power.aliases().collect(),
            abilities,
        }
    }

    pub(super) fn id(&self) -> Option<&'a str> {
        let (Entry::Card { id, .. } | Entry::Attachment { id, .. } | Entry::HeroPower { id, .. }) =
            self;
        *id
    }

    fn title(&self) -> String {
        match self {
            Entry::Card {
                name,
                id,
                tier,
                cost,
                tribes,
                legendary,
                pool,
                ..
            } => {
                let mut facts = vec![format!("tier {tier}"), format!("cost {cost}")];
                let is_all = |tribe: &str| tribe.eq_ignore_ascii_case("all");
                let tribes = tribes
                    .iter()
                    .map(|&t| if is_all(t) { "every tribe" } else { t });
                let flags = [(legendary, "legendary"), (pool, "in the pool")];
                let flags = flags
                    .into_iter()
                    .filter_map(|(is, word)| is.then_some(word));
                facts.extend(tribes.chain(flags).map(str::to_owned));
                facts.extend(id.map(|id| format!("id {id}")));
                format!("{name} ({})", facts.join(", "))
            }
            Entry::Attachment { name, .. } => format!("{name} (attachment)"),
            Entry::HeroPower {
                name,
                id,
                passive_kind,
                aliases,
                ..
            } => {
                let mut facts = vec![passive_kind.unwrap_or("hero power").to_owned()];
                facts.extend(
                    (!aliases.is_empty()).then(|| format!("also called {}", aliases.join(" or "))),
                );
                facts.extend(id.map(|id| format!("id {id}")));
                format!("{name} ({})", facts.join(", "))
            }
        }
    }

    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", printable(&self.title()))?;
        match self {
            Entry::Card {
                plain,
                golden,
                beyond_golden,
                ..
            } => {
                plain.write(out, "plain")?;
                golden.write(out, "golden")?;
                (beyond_golden.iter().zip(3..))
                    .try_for_each(|(form, level)| form.write(out, &format!("level {level}")))
            }
            Entry::Attachment { plain, golden, .. } => {
                plain.write(out, "plain")?;
                golden.write(out, "golden")
            }
            Entry::HeroPower { abilities, .. } => abilities.write(out, "power"),
        }
    }
}
