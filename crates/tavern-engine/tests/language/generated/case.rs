//! A card set and two boards, made at random, in parts that can be dropped to shrink a failure.

use std::fmt;

use tavern_engine::cards::{ActionContext, CardSetBuilder};
use tavern_engine::sim_core::{RandomSource, Seeded};
use tavern_engine::{Board, CardSet, Matchup, Minion, Rules};

use super::grammar::{Choice, among, expand};

/// Declares every name that the grammar uses.
const NAMES: &str = "
    tribes = ['red', 'blue']
    keywords = ['frozen']
    counters = ['souls', 'gold']
    minion-counters = ['rage']
    signals = ['ping', 'pong']
    card = [
      { name = 'c0', attack = 1, health = 1 }, { name = 'c1', attack = 1, health = 1 },
      { name = 'c2', attack = 1, health = 1 }, { name = 'c3', attack = 1, health = 1 },
      { name = 'c4', attack = 1, health = 1 },
      { name = 't', attack = 1, health = 1, tribe = 'red', pool = true },
    ]
    attachment = [{ name = 'a0' }, { name = 'a1', numbers = [1] }]
    script = [{ name = 's0' }, { name = 's1' }]
    rules = { step-limit = 60 }";

fn meddle(context: &mut ActionContext<'_>) {
    for minion in context.targets() {
        match context.choose(3) {
            0 => context.summon(minion.card()),
            1 => context.damage(minion.id(), 1),
            _ => context.attack_now(minion.id()),
        }
    }
}

/// A card, an attachment, a passive or a script, up to its list of abilities or steps.
#[derive(Clone)]
struct Entry {
    head: String,
    list: Vec<String>,
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}=[{}]", self.head, self.list.join(",\n  "))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Place {
    Board,
    Hand,
    Teammate,
    Remembered,
}

#[derive(Clone, Copy, Debug)]
enum Touch {
    None,
    Level(u32),
    Keyword(&'static str),
    Attached(&'static str),
    Damaged,
    Huge,
    Aimed,
    Number(&'static str),
}

/// One thing that a board holds.
#[derive(Clone, Copy, Debug)]
enum Part {
    Minion(Place, &'static str, Touch),
    Passive(&'static str),
    Souls,
    Lobby,
    Hero,
    Older,
}

#[derive(Clone)]
pub(super) struct Case {
    base: CardSetBuilder,
    preset: &'static str,
    rules: Vec<String>,
    entries: Vec<Entry>,
    boards: [Vec<Part>; 2],
}

impl Case {
    /// A card set with empty boards. The grammar's choices that went into it are added to `made`.
    pub(super) fn new(dice: &mut Seeded, made: &mut Vec<Choice>) -> Case {
        let (preset, rules) = match dice.choose(12) {
            0 => ("described", Rules::DESCRIBED),
            1 => ("reference", Rules::REFERENCE),
            _ => ("battlegrounds", Rules::BATTLEGROUNDS),
        };
        let base = CardSet::builder()
            .with_rules(rules)
            .with_action("meddle", meddle);
        let base = base.load(NAMES).unwrap();
        let mut rules: Vec<String> = (0..among(&[0, 0, 1, 3], dice))
            .map(|_| expand("<rule>", dice, made))
            .collect();
        rules.sort();
        rules.dedup_by(|a, b| a.split('=').next() == b.split('=').next());

        let cards = (0..5).map(|n| {
            (
                format!("[[card]]\nname='c{n}'\n<figures>abilities"),
                "<ability>",
            )
        });
        let others = [
            (
                "[[attachment]]\nname='a0'\n<attachment-keys>abilities",
                "<ability>",
            ),
            (
                "[[attachment]]\nname='a1'\nnumbers=[1]\ngolden-numbers=[2]\nabilities",
                "<ability>",
            ),
            (
                "[[hero-power]]\nname='p0'\nnumbers=[2]\nabilities",
                "<ability>",
            ),
            (
                "[[passive]]\nname='p1'\n<passive-keys>abilities",
                "<ability>",
            ),
            ("[[script]]\nname='s0'\ndo", "{<inner>}"),
            ("[[script]]\nname='s1'\nnumbers=[2]\ndo", "{<inner>}"),
        ];
        let entry = |(head, item): (String, &str)| {
            let mut entry = Entry {
                head: expand(&head, dice, made),
                list: Vec::new(),
            };
            let count = among(&[1, 1, 2, 2, 3], dice);
            while entry.list.len() < count {
                let before = made.len();
                entry.list.push(expand(item, dice, made));
                let loaded = base.clone().load(&entry.to_string());
                if !loaded.is_ok_and(|set| set.build().is_ok()) {
                    entry.list.pop();
                    made.truncate(before);
                }
            }
            entry
        };
        let entries = cards
            .chain(others.map(|(head, item)| (head.to_owned(), item)))
            .map(entry)
            .collect();
        Case {
            base,
            preset,
            rules,
            entries,
            boards: Default::default(),
        }
    }

    /// Replaces the boards with others of at most `most` minions.
    pub(super) fn deal(&mut self, most: u32, dice: &mut Seeded) {
        self.boards = [(); 2].map(|()| {
            let sizes = [
                (
                    Place::Board,
                    1 + dice.choose(most) - u32::from(dice.choose(20) == 0),
                ),
                (Place::Hand, among(&[0, 0, 1, 2], dice)),
                (Place::Teammate, among(&[0, 0, 0, 0, 0, 0, 1, 2], dice)),
                (Place::Remembered, among(&[0, 0, 0, 1], dice)),
            ];
            let places = sizes
                .into_iter()
                .flat_map(|(place, size)| (0..size).map(move |_| place));
            let mut parts: Vec<Part> = places.map(|place| random_minion(place, dice)).collect();
            let others = [
                Part::Passive("p0"),
                Part::Passive("p1"),
                Part::Souls,
                Part::Lobby,
                Part::Hero,
                Part::Older,
            ];
            parts.extend(others.into_iter().filter(|_| dice.choose(4) == 0));
            parts
        });
    }

    fn file(&self) -> String {
        let entries = String::from_iter(self.entries.iter().map(Entry::to_string));
        format!("rules={{{}}}\n{entries}", self.rules.join(","))
    }

    /// The set with its fast paths, and without them.
    pub(super) fn sets(&self) -> [CardSet; 2] {
        let set = self.base.clone().load(&self.file()).unwrap();
        [set.clone(), set.without_fast_paths()].map(|set| set.build().unwrap())
    }

    pub(super) fn matchup(&self, cards: &CardSet) -> Matchup {
        let [first, second] = self.boards.each_ref().map(|parts| board(parts, cards));
        Matchup::new(cards, &first, &second).unwrap()
    }

    /// Each case that has one part fewer.
    pub(super) fn smaller(&self) -> Vec<Case> {
        let mut all = Vec::new();
        let mut drop_each = |len: usize, remove: &dyn Fn(&mut Case, usize)| {
            for at in 0..len {
                let mut case = self.clone();
                remove(&mut case, at);
                all.push(case);
            }
        };
        for (number, entry) in self.entries.iter().enumerate() {
            drop_each(entry.list.len(), &|case, at| {
                case.entries[number].list.remove(at);
            });
        }
        for (side, parts) in self.boards.iter().enumerate() {
            drop_each(parts.len(), &|case, at| _ = case.boards[side].remove(at));
        }
        drop_each(self.rules.len(), &|case, at| drop(case.rules.remove(at)));
        all
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = &self.boards;
        let entries = self
            .entries
            .iter()
            .map(|entry| entry.to_string().replace('\n', " "));
        writeln!(f, "{} {:?}", self.preset, self.rules)?;
        write!(
            f,
            "{}\n{first:?}\nvs {second:?}",
            Vec::from_iter(entries).join("\n")
        )
    }
}

fn random_minion(place: Place, dice: &mut Seeded) -> Part {
    let touch = match dice.choose(24) {
        0..3 => Touch::Level(among(&[2, 2, 3, 4], dice)),
        3..7 => Touch::Keyword(among(
            &[
                "reborn",
                "divine shield",
                "taunt",
                "venomous",
                "stealth",
                "windfury",
            ],
            dice,
        )),
        7..10 => Touch::Attached(among(&["a0", "a1", "golden a1"], dice)),
        10..12 => Touch::Damaged,
        12 => Touch::Huge,
        13 => Touch::Aimed,
        14 => Touch::Number(among(&["n1", "rage"], dice)),
        _ => Touch::None,
    };
    Part::Minion(place, among(&["c0", "c1", "c2", "c3", "c4"], dice), touch)
}

fn minion(name: &str, touch: Touch, cards: &CardSet) -> Minion {
    let minion = cards.minion(name).unwrap();
    match touch {
        Touch::None => minion,
        Touch::Level(level) => {
            let most = cards.card_named(name).unwrap().levels();
            cards.minion_at_level(name, level.min(most)).unwrap()
        }
        Touch::Keyword(name) => minion.with_keywords(cards.keyword(name).unwrap()),
        Touch::Attached(name) => cards.attach(minion, name).unwrap(),
        Touch::Damaged => minion.with_damage(2),
        Touch::Huge => minion.with_stats(i32::MAX, i32::MAX),
        Touch::Aimed => minion.with_aim(true),
        Touch::Number(name) => cards.with_number(minion, name, 2).unwrap(),
    }
}

fn board(parts: &[Part], cards: &CardSet) -> Board {
    let at = |wanted| {
        parts.iter().filter_map(move |part| match *part {
            Part::Minion(place, name, touch) if place == wanted => Some(minion(name, touch, cards)),
            _ => None,
        })
    };
    let mut board = Board::new(at(Place::Board)).with_hand(at(Place::Hand));
    if at(Place::Teammate).next().is_some() {
        let teammate = Board::new(at(Place::Teammate)).with_level(2);
        board = board.with_teammate(teammate.with_passive(cards.passive("p1").unwrap()));
    }
    parts.iter().fold(board, |board, part| match *part {
        Part::Minion(..) => board,
        Part::Passive(name) => board.with_passive(
            cards
                .passive(name)
                .unwrap()
                .with_remembered(at(Place::Remembered)),
        ),
        Part::Souls => cards.with_counter(board, "souls", 2).unwrap(),
        Part::Lobby => cards.with_lobby(board, ["blue"]).unwrap(),
        Part::Hero => board.with_level(3).with_health(2),
        Part::Older => board.with_older(true),
    })
}
