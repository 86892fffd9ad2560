//! The card table, read straight from the CSV.

use std::sync::LazyLock;

use tavern_engine::Keywords;

/// One row of the table.
#[derive(Debug)]
pub(crate) struct Printed {
    pub(crate) name: String,
    pub(crate) tier: i32,
    pub(crate) tribe: String,
    pub(crate) attack: i32,
    pub(crate) health: i32,
    keywords: Keywords,
    pub(crate) cost: u32,
    pub(crate) legendary: bool,
    pub(crate) pool: bool,
    pub(crate) ability: String,
    pub(crate) golden: String,
}

pub(crate) static TABLE: LazyLock<Vec<Printed>> = LazyLock::new(|| {
    let text = include_str!("../../vectors/classic-cards.csv");
    let read = |row: csv::StringRecord| Printed {
        name: row[0].into(),
        tier: row[2].parse().unwrap(),
        tribe: row[3].into(),
        attack: row[4].parse().unwrap(),
        health: row[5].parse().unwrap(),
        keywords: (row[6].split_terminator(';'))
            .fold(Keywords::NONE, |all, word| all | keyword(word).unwrap()),
        cost: row[7].parse().unwrap(),
        legendary: &row[8] == "yes",
        pool: &row[9] == "yes",
        ability: row[10].into(),
        golden: row[11].into(),
    };
    let rows = csv::Reader::from_reader(text.as_bytes()).into_records();
    rows.map(|row| read(row.unwrap())).collect()
});

pub(crate) fn keyword(word: &str) -> Option<Keywords> {
    Some(match word {
        "taunt" => Keywords::TAUNT,
        "divine shield" => Keywords::DIVINE_SHIELD,
        "poisonous" => Keywords::POISONOUS,
        "windfury" => Keywords::WINDFURY,
        "mega-windfury" => Keywords::MEGA_WINDFURY,
        "reborn" => Keywords::REBORN,
        "cleave" => Keywords::CLEAVE,
        "magnetic" => Keywords::MAGNETIC,
        _ => return None,
    })
}

/// A row of the table, plain or golden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Card {
    pub(crate) row: usize,
    pub(crate) golden: bool,
}

impl Card {
    /// Every card, plain.
    pub(crate) fn all() -> impl Iterator<Item = Card> {
        (0..TABLE.len()).map(|row| Card { row, golden: false })
    }

    pub(crate) fn find(name: &str, golden: bool) -> Option<Card> {
        let row = TABLE.iter().position(|printed| printed.name == name)?;
        Some(Card { row, golden })
    }

    pub(crate) fn named(name: &str, golden: bool) -> Card {
        Card::find(name, golden).unwrap_or_else(|| panic!("no card is named {name:?}"))
    }

    pub(crate) fn printed(self) -> &'static Printed {
        &TABLE[self.row]
    }

    pub(crate) fn name(self) -> &'static str {
        &self.printed().name
    }

    /// 2 if golden, or else 1: what "doubled" and "done twice" multiply by.
    pub(crate) fn scale(self) -> i32 {
        1 + i32::from(self.golden)
    }

    /// Its attack and health. The table has no column for the one golden card that is not doubled.
    pub(crate) fn stats(self) -> (i32, i32) {
        if self.golden && self.name() == "Salty Looter" {
            return (6, 6);
        }
        let printed = self.printed();
        (printed.attack * self.scale(), printed.health * self.scale())
    }

    pub(crate) fn is(self, tribe: &str) -> bool {
        self.printed().tribe == tribe || self.printed().tribe == "all"
    }

    pub(crate) fn has_death_ability(self) -> bool {
        self.printed().ability.starts_with("death:")
    }

    pub(crate) fn keywords(self) -> Keywords {
        let printed = self.printed();
        if self.golden && printed.golden.ends_with("mega-windfury") {
            printed.keywords | Keywords::MEGA_WINDFURY
        } else {
            printed.keywords
        }
    }
}
