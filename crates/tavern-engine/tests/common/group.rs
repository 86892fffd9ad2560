//! A group: one card set, and matchups made at random from it.
//!
//! It is frozen, as the grammar is: `vectors/pinned.txt` holds the hashes of its battles.

use tavern_engine::cards::ActionContext;
use tavern_engine::sim_core::{RandomSource, Seeded};
use tavern_engine::{Board, CardSet, Fighter, Keywords, Matchup, Minion, Rules};

use crate::grammar::{among, card_file};

const RULES: [(&str, Rules); 3] = [
    ("battlegrounds", Rules::BATTLEGROUNDS),
    ("described", Rules::DESCRIBED),
    ("reference", Rules::REFERENCE),
];

const KEYWORDS: [Keywords; 7] = [
    Keywords::TAUNT,
    Keywords::DIVINE_SHIELD,
    Keywords::DIVINE_SHIELD,
    Keywords::REBORN,
    Keywords::POISONOUS,
    Keywords::WINDFURY,
    Keywords::CLEAVE,
];

/// Uses every effect that a Rust action can queue.
fn meddle(context: &mut ActionContext<'_>) {
    for minion in context.targets() {
        let id = minion.id();
        match context.choose(6) {
            0 => context.summon(minion.card()),
            1 => context.damage(id, 1),
            2 => context.buff(id, 1, -(minion.health() / 2)),
            3 => context.change_keywords(id, Keywords::TAUNT, Keywords::DIVINE_SHIELD),
            4 => context.destroy(id),
            _ => context.attack_now(id),
        }
    }
}

/// Makes its effect depend on everything that a Rust action can read.
fn survey(context: &mut ActionContext<'_>) {
    let named = [context.owner(), context.subject(), context.opponent()];
    let figure = |minion: Fighter| 1 + minion.attack() % 3 + minion.health().rem_euclid(3);
    let attack: i32 = named.into_iter().flatten().map(figure).sum();
    let friends = context.minions(context.side());
    let living = friends.filter(|m| context.is_alive(m.id())).count() as i32;
    for minion in context.targets() {
        context.buff(minion.id(), attack % 4, 0);
        context.damage(minion.id(), living % 3);
    }
}

/// The names that boards are made of.
struct Names {
    cards: Vec<String>,
    attachments: &'static [&'static str],
    hero_powers: &'static [&'static str],
}

impl Names {
    /// A dozen classic cards with abilities, so that they meet each other often, and two others.
    fn classic(dice: &mut Seeded) -> Names {
        let table = include_str!("../vectors/classic-cards.csv");
        let rows = csv::Reader::from_reader(table.as_bytes()).into_records();
        let rows: Vec<csv::StringRecord> = rows.map(Result::unwrap).collect();
        let all: Vec<&str> = rows.iter().map(|row| &row[0]).collect();
        let with_ability = rows.iter().filter(|row| !row[10].is_empty());
        let with_ability: Vec<&str> = with_ability.map(|row| &row[0]).collect();
        let card = |n| among(if n < 12 { &with_ability } else { &all }, dice).to_owned();
        Names {
            cards: (0..14).map(card).collect(),
            attachments: &[
                "microbots",
                "golden microbots",
                "plants",
                "Replicating Menace",
                "Annoy-o-Module",
            ],
            hero_powers: &[
                "Nefarian",
                "Ragnaros",
                "Patches",
                "The Lich King",
                "Giantfin",
                "Putricide",
                "Deathwing",
                "Al'Akir",
                "Illidan",
            ],
        }
    }

    fn contest() -> Names {
        Names {
            cards: (["Egg", "Dragon", "Apprentice", "Kadgar"].map(String::from)).into(),
            attachments: &[],
            hero_powers: &[],
        }
    }

    fn generated() -> Names {
        Names {
            cards: (0..6).map(|number| format!("c{number}")).collect(),
            attachments: &["a", "golden a", "b"],
            hero_powers: &["h", "i"],
        }
    }
}

pub(crate) struct Group {
    /// Such as `17-generated-battlegrounds`.
    pub(crate) name: String,
    /// The card file, or nothing for a built-in set.
    pub(crate) file: String,
    cards: CardSet,
    names: Names,
    dice: Seeded,
}

impl Group {
    pub(crate) fn new(number: u64) -> Group {
        let mut dice = Seeded::new(0x91_44ED, number);
        let (kind, (rules_name, rules)) = match number % 40 {
            0..8 => ("classic", RULES[0]),
            8 => ("contest", RULES[1]),
            9 => ("contest", RULES[2]),
            10..14 => ("generated", RULES[1]),
            14..18 => ("generated", RULES[2]),
            _ => ("generated", RULES[0]),
        };
        let (file, names) = match kind {
            "classic" => (String::new(), Names::classic(&mut dice)),
            "contest" => (String::new(), Names::contest()),
            _ => (card_file(&mut dice), Names::generated()),
        };
        let cards = if file.is_empty() {
            CardSet::built_in(rules)
        } else {
            let base = CardSet::builder().with_rules(rules);
            let base = (base.with_action("meddle", meddle)).with_action("survey", survey);
            let loaded = base.build().unwrap().load(&file);
            loaded.unwrap_or_else(|error| panic!("{error}\n{file}"))
        };
        Group {
            name: format!("{number}-{kind}-{rules_name}"),
            file,
            cards,
            names,
            dice,
        }
    }

    fn minion(&mut self) -> Minion {
        let Group {
            cards, names, dice, ..
        } = self;
        let name = &names.cards[dice.choose(names.cards.len() as u32) as usize];
        let mut minion = match dice.choose(5) {
            0 => cards.golden_minion(name).unwrap(),
            _ => cards.minion(name).unwrap(),
        };
        if dice.choose(3) == 0 {
            minion = minion.buffed(dice.choose(4) as i32, dice.choose(6) as i32);
        }
        while dice.choose(5) == 0 {
            minion = minion.with_keywords(among(&KEYWORDS, dice));
        }
        for _ in 0..among(&[0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2], dice) {
            if !names.attachments.is_empty() {
                minion = (cards.attach(minion, among(names.attachments, dice))).unwrap();
            }
        }
        minion
    }

    fn board(&mut self) -> Board {
        let size = among(
            &[0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 7, 7],
            &mut self.dice,
        );
        let board: Board = (0..size).map(|_| self.minion()).collect();
        if self.names.hero_powers.is_empty() || self.dice.choose(3) > 0 {
            return board;
        }
        let name = among(self.names.hero_powers, &mut self.dice);
        board.with_hero_power(self.cards.hero_power_id(name).unwrap())
    }

    pub(crate) fn next_matchup(&mut self) -> Matchup {
        let (first, second) = (self.board(), self.board());
        Matchup::new(&self.cards, &first, &second).unwrap()
    }
}
