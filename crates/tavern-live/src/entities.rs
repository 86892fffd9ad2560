//! The table of every id in the game's data that an input can hold.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::sync::OnceLock;

// The columns. The build script has left out the hash of the text, which is for tools/patch.
const ID: usize = 0;
const DBF_ID: usize = 1;
const KIND: usize = 2;
const LINK: usize = 3;
const NAME: usize = 4;

/// The lines of `entities.tsv`. They are sorted by id, so only those looked at are parsed.
pub(crate) struct Entities {
    build: u32,
    /// All but the heading.
    table: &'static str,
    /// The line of each dbfId.
    by_dbf_id: OnceLock<HashMap<&'static str, &'static str>>,
    /// The id of the enchantment that stands for each magnetic card or gift.
    enchantments: OnceLock<HashMap<&'static str, &'static str>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entity {
    pub(crate) id: &'static str,
    pub(crate) kind: Kind,
    /// The plain card of a golden form or a skin; an enchantment's magnetic card or gift.
    pub(crate) link: Option<&'static str>,
    pub(crate) name: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A plain minion, or its skin.
    Minion,
    Golden,
    /// An enchantment that gives only stats or keywords.
    Buff,
    /// An enchantment with an ability, or one that stands for a magnetic card or a gift.
    Enchantment,
    /// A spell, hero power, trinket, quest reward or anomaly.
    Other,
}

impl Entities {
    pub(crate) fn parse(table: &'static str) -> Result<Self, &'static str> {
        let (heading, table) = table.split_once('\n').unwrap_or_default();
        let build = (heading.split_whitespace().next_back())
            .and_then(|build| build.parse().ok())
            .ok_or("expected a first line that ends with the build")?;
        Ok(Self {
            build,
            table,
            by_dbf_id: OnceLock::new(),
            enchantments: OnceLock::new(),
        })
    }

    pub(crate) fn build(&self) -> u32 {
        self.build
    }

    /// The entity with this card id, or with this dbfId in decimal.
    pub(crate) fn find(&self, id: &str) -> Option<Entity> {
        let line = if id.bytes().all(|byte| byte.is_ascii_digit()) {
            let keyed = (self.table.lines()).filter_map(|line| Some((column(line, DBF_ID)?, line)));
            *self.by_dbf_id.get_or_init(|| keyed.collect()).get(id)?
        } else {
            self.line_of(id)?
        };
        let kind = match column(line, KIND)? {
            "minion" | "skin" => Kind::Minion,
            "golden" => Kind::Golden,
            "buff" => Kind::Buff,
            "enchantment" => Kind::Enchantment,
            _ => Kind::Other,
        };
        Some(Entity {
            id: column(line, ID)?,
            kind,
            link: column(line, LINK),
            name: column(line, NAME),
        })
    }

    /// A binary search of the text itself, which spares every run a pass over all of it.
    fn line_of(&self, id: &str) -> Option<&'static str> {
        let mut rest = self.table;
        while !rest.is_empty() {
            let before = &rest.as_bytes()[..rest.len() / 2];
            let start = (before.iter().rposition(|&byte| byte == b'\n')).map_or(0, |at| at + 1);
            let (earlier, later) = rest.split_at(start);
            let (line, later) = later.split_once('\n').unwrap_or((later, ""));
            rest = match column(line, ID).cmp(&Some(id)) {
                Ordering::Equal => return Some(line),
                Ordering::Less => later,
                Ordering::Greater => earlier,
            };
        }
        None
    }

    /// The enchantment that a magnetic card leaves on its host.
    pub(crate) fn enchantment_of(&self, card: Entity) -> Option<Entity> {
        let links = (self.table.lines())
            .filter(|line| column(line, KIND) == Some("enchantment"))
            .filter_map(|line| column(line, LINK).zip(column(line, ID)));
        self.find(
            self.enchantments
                .get_or_init(|| links.collect())
                .get(card.id)?,
        )
    }

    /// The entity whose entry and abilities `entity` plays by: the end of its links.
    pub(crate) fn origin(&self, mut entity: Entity) -> Entity {
        while let Some(linked) = entity.link.and_then(|link| self.find(link)) {
            entity = linked;
        }
        entity
    }
}

fn column(line: &'static str, number: usize) -> Option<&'static str> {
    line.split('\t').nth(number).filter(|text| !text.is_empty())
}

#[cfg(test)]
mod tests {
    use crate::LiveSet;

    #[test]
    fn every_line_is_found_by_its_id_and_nothing_between_them() {
        let entities = &LiveSet::latest().data.entities;
        for line in entities.table.lines() {
            let (id, _) = line.split_once('\t').unwrap();
            assert_eq!(entities.line_of(id), Some(line));
            assert_eq!(entities.line_of(&format!("{id} ")), None);
        }
    }
}
