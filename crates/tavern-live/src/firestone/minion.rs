//! A minion of the input: its card, stats, keywords, numbers and enchantments.

use tavern_engine::{Keywords, Minion};

use super::Reader;
use super::node::{Node, Read};
use crate::Status;
use crate::entities::{Entity, Kind};

const FLAGS: [(&str, Keywords); 8] = [
    ("taunt", Keywords::TAUNT),
    ("divineShield", Keywords::DIVINE_SHIELD),
    ("poisonous", Keywords::POISONOUS),
    ("venomous", Keywords::VENOMOUS),
    ("windfury", Keywords::WINDFURY),
    ("megaWindfury", Keywords::MEGA_WINDFURY),
    ("reborn", Keywords::REBORN),
    ("stealth", Keywords::STEALTH),
];

pub(super) const SCRIPT_NUMBERS: [&str; 6] = [
    "scriptDataNum1",
    "scriptDataNum2",
    "scriptDataNum3",
    "scriptDataNum4",
    "scriptDataNum5",
    "scriptDataNum6",
];

const ENCHANTMENT_NUMBERS: [&str; 2] = ["tagScriptDataNum1", "tagScriptDataNum2"];

impl Reader<'_> {
    pub(super) fn minion(&mut self, node: &Node<'_>) -> Read<Minion> {
        let [id, attack, health] = ["cardId", "attack", "health"].map(|key| node.get(key));
        let id = id.id()?.ok_or_else(|| id.expected("a card id"))?;
        let attack = attack
            .integer()?
            .ok_or_else(|| attack.expected("a whole number"))?;
        let health = (health.integer()?.filter(|&health| health > 0))
            .ok_or_else(|| health.expected("a whole number from 1"))?;
        self.minion_with_stats(node, &id, Some((attack, health)))
    }

    /// A card in the hand or in a hero power, unless it is a spell or is hidden from the tracker.
    pub(super) fn card_off_board(&mut self, node: &Node<'_>) -> Read<Option<Minion>> {
        let Some(id) = node.get("cardId").id()? else {
            return Ok(None);
        };
        if self
            .set
            .data
            .entities
            .find(&id)
            .is_some_and(|entity| entity.kind == Kind::Other)
        {
            return Ok(None);
        }
        let stats = node
            .get("attack")
            .integer()?
            .zip(node.get("health").positive()?);
        let minion = self.minion_with_stats(node, &id, stats)?;
        Ok(Some(match self.set.cards().keyword("locked") {
            Ok(locked) if node.get("locked").flag()? => minion.with_keywords(locked),
            _ => minion,
        }))
    }

    /// Without stats, it has the printed ones.
    fn minion_with_stats(
        &mut self,
        node: &Node<'_>,
        id: &str,
        stats: Option<(i32, i32)>,
    ) -> Read<Minion> {
        let cards = self.set.cards();
        let mut minion = self.printed(id);
        let (attack, health) = stats.unwrap_or((minion.attack(), minion.health()));

        let mut keywords = minion.keywords();
        for (key, keyword) in FLAGS {
            let has_it = node.get(key).flag()?;
            keywords = if has_it {
                keywords | keyword
            } else {
                keywords - keyword
            };
        }
        if let Some(card) = cards.card(minion.card()) {
            let names = card.numbers().map(|(name, _)| name);
            let id = card.id().unwrap_or(id);
            for (name, value) in self.numbers(id, names, &SCRIPT_NUMBERS, |key| node.get(key))? {
                minion = cards
                    .with_number(minion, name, value)
                    .map_err(|error| node.error(error))?;
            }
        }
        for part in node.get("additionalCards").items()? {
            minion = self.enchant(minion, node, &part, part.id()?)?;
        }
        for enchantment in node.get("enchantments").objects()? {
            minion = self.enchant(minion, node, &enchantment, enchantment.get("cardId").id()?)?;
        }

        // What a magnetic card adds to stats and keywords is in the input's already.
        let max_health = node.get("maxHealth").integer()?.unwrap_or(health);
        Ok(minion
            .without_keywords(minion.keywords())
            .with_keywords(keywords)
            .with_stats(attack.max(0), health)
            .with_damage(max_health.saturating_sub(health).max(0).unsigned_abs()))
    }

    /// A fresh minion of the card with this id, or a blank if the set has none.
    pub(super) fn printed(&mut self, id: &str) -> Minion {
        let (cards, entities) = (self.set.cards(), &self.set.data.entities);
        let entity = entities.find(id);
        let plain = match entity {
            Some(entity) if matches!(entity.kind, Kind::Minion | Kind::Golden) => {
                entities.origin(entity).id
            }
            _ => id,
        };
        let level = if entity.is_some_and(|entity| entity.kind == Kind::Golden) {
            2
        } else {
            1
        };
        let card = cards.cards().iter().find(|card| card.id() == Some(plain));
        match card.and_then(|card| cards.minion_at_level(card.name(), level).ok()) {
            Some(minion) => {
                self.check(id);
                minion
            }
            None => {
                self.findings.add(self.set.blank(id));
                cards.blank_minion(1, 1)
            }
        }
    }

    /// The numbers of entity `id` that the input sets, in the usual fields or the entity's own.
    pub(super) fn numbers<'n, 'v>(
        &self,
        id: &str,
        names: impl Iterator<Item = &'n str>,
        usual: &[&str],
        field: impl Fn(&str) -> Node<'v>,
    ) -> Read<Vec<(&'n str, i32)>> {
        let fields = self.set.data.mapping.fields(id);
        let keys = match &fields.numbers {
            Some(own) => own.iter().map(String::as_str).collect(),
            None => usual.to_vec(),
        };
        let mut numbers = Vec::new();
        for (name, key) in names.zip(keys) {
            let is_remembered = fields.remember.as_deref() == Some(key);
            if key.is_empty() || (is_remembered && !field(key).value().is_number()) {
                continue;
            }
            let value = field(key).positive()?.or(fields.zero_counts.then_some(0));
            numbers.extend(value.map(|value| (name, value)));
        }
        Ok(numbers)
    }

    /// Gives `minion` the abilities that an enchantment or a part stands for.
    fn enchant<'v>(
        &mut self,
        minion: Minion,
        host: &Node<'v>,
        node: &Node<'v>,
        id: Option<String>,
    ) -> Read<Minion> {
        let Some(id) = id else { return Ok(minion) };
        let cards = self.set.cards();
        let entities = &self.set.data.entities;
        // A tracker may name the magnetic card itself.
        let entity = entities.find(&id).map(|entity| match entity.kind {
            Kind::Minion | Kind::Golden => entities.enchantment_of(entity).unwrap_or(entity),
            _ => entity,
        });
        let id = entity.map_or(id.as_str(), |entity| entity.id);
        let Some(name) = entity.and_then(|entity| self.attachment(entity)) else {
            if self.set.status(id) != Status::Inert {
                self.findings.add(self.set.blank(id));
            }
            return Ok(minion);
        };
        let attached = match cards.attachment_named(&name) {
            Ok(attachment) if attachment.numbers().next().is_some() => {
                let field = |key: &str| match key.strip_prefix("host.") {
                    Some(key) => host.get(key),
                    None => node.get(key),
                };
                let names = attachment.numbers().map(|(name, _)| name);
                let given = self.numbers(id, names, &ENCHANTMENT_NUMBERS, field)?;
                let mut numbers = [0; 2];
                for (number, (name, printed)) in numbers.iter_mut().zip(attachment.numbers()) {
                    let given = given.iter().find(|(known, _)| *known == name);
                    *number = given.map_or(printed, |&(_, value)| value);
                }
                cards.attach_with(minion, &name, numbers)
            }
            _ => cards.attach(minion, &name),
        };
        attached.map_err(|error| node.error(error))
    }

    /// The name under which the set attaches the entity, if it has abilities to attach.
    fn attachment(&self, entity: Entity) -> Option<String> {
        let (cards, entities) = (self.set.cards(), &self.set.data.entities);
        let origin = entities.origin(entity);
        let mapping = &self.set.data.mapping;
        if let Some(name) = mapping
            .attachment(entity.id)
            .or(mapping.attachment(origin.id))
        {
            return Some(name.to_owned());
        }
        if self.set.status(entity.id) != Status::Modelled {
            return None;
        }
        if let Some(gift) = cards
            .attachments()
            .iter()
            .find(|gift| gift.id() == Some(origin.id))
        {
            return Some(gift.name().to_owned());
        }
        let card = cards
            .cards()
            .iter()
            .find(|card| card.id() == Some(origin.id))?;
        let source = entity.link.and_then(|link| entities.find(link));
        let is_golden = [Some(entity), source]
            .iter()
            .flatten()
            .any(|e| e.kind == Kind::Golden);
        let golden = if is_golden { "golden " } else { "" };
        (card.keywords().contains(Keywords::MAGNETIC)).then(|| format!("{golden}{}", card.name()))
    }
}
