//! Small battles whose end was worked out by hand, from the rules and what each card says. No
//! case leaves anything to chance.
//!
//! What cannot be seen on a board is shown by a witness. The Shadow of Doubt gives C'Thun +4/+5 for
//! each card put in the hand, and Runic Arcanist casts two spells that give +1/+1.

use std::collections::BTreeMap;

use serde::Deserialize;
use tavern_engine::sim_core::Seeded;
use tavern_engine::{Board, CardError, CardSet, Fighter, Keywords, Matchup, Minion, Side};
use tavern_live::LiveSet;

const FILES: [&str; 5] = [
    include_str!("cases/tribes-a-to-e.toml"),
    include_str!("cases/other-minions.toml"),
    include_str!("cases/heroes-and-duos.toml"),
    include_str!("cases/trinkets-and-rewards.toml"),
    include_str!("cases/gifts-and-secrets.toml"),
];

const BATTLES: u64 = 16;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Case {
    /// The entities without which it ends otherwise.
    pub(crate) shows: Vec<String>,
    first: Setup,
    second: Setup,
    /// The survivors, with `vs` before the second board's.
    leaves: String,
}

/// A board as the screen shows it.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Setup {
    minions: String,
    hand: String,
    passives: Vec<PassiveSetup>,
    counters: BTreeMap<String, i32>,
    level: Option<u32>,
    health: Option<u32>,
    teammate: Option<Box<Setup>>,
}

#[derive(Deserialize)]
struct PassiveSetup {
    name: String,
    #[serde(default)]
    remembers: String,
    #[serde(flatten)]
    numbers: BTreeMap<String, i32>,
}

pub(crate) fn all() -> Vec<Case> {
    let read = |file| toml::from_str::<BTreeMap<String, Vec<Case>>>(file).unwrap();
    (FILES.into_iter().flat_map(read))
        .flat_map(|(_, cases)| cases)
        .collect()
}

impl Setup {
    fn board(&self, cards: &CardSet) -> Result<Board, CardError> {
        let mut board = Board::new(minions(&self.minions, cards)?)
            .with_hand(minions(&self.hand, cards)?)
            .with_level(self.level.unwrap_or(1))
            .with_health(self.health.unwrap_or(30));
        for setup in &self.passives {
            let mut passive = cards.passive(&setup.name)?;
            for (name, &value) in &setup.numbers {
                passive = cards.with_passive_number(passive, name, value)?;
            }
            board = board.with_passive(passive.with_remembered(minions(&setup.remembers, cards)?));
        }
        for (name, &value) in &self.counters {
            board = cards.with_counter(board, name, value)?;
        }
        Ok(match &self.teammate {
            Some(teammate) => board.with_teammate(teammate.board(cards)?),
            None => board,
        })
    }
}

/// Reads a list such as `1/1; 2/1 golden Risen Rider, no taunt, Yamato Cannon 5/1`.
fn minions(list: &str, cards: &CardSet) -> Result<Vec<Minion>, CardError> {
    let pair = |text: &str| {
        let (first, second) = text.split_once('/').unwrap_or((text, "0"));
        Some([first.parse().ok()?, second.parse().ok()?])
    };
    let minion = |text: &str| {
        let (stats, rest) = text.split_at(text.find([' ', ',']).unwrap_or(text.len()));
        let [attack, health] = pair(stats).expect(text);
        let (name, buffs) = rest
            .trim_start()
            .split_once(", ")
            .unwrap_or((rest.trim_start(), ""));
        let mut minion = match name.strip_prefix("golden ") {
            _ if name.is_empty() => cards.blank_minion(attack, health),
            Some(name) => cards.golden_minion(name)?.with_stats(attack, health),
            None => cards.minion(name)?.with_stats(attack, health),
        };
        for buff in buffs.split_terminator(", ") {
            let numbered =
                (buff.rsplit_once(' ')).and_then(|(name, last)| Some((name, pair(last)?)));
            minion = match (cards.keyword(buff), buff.strip_prefix("no "), numbered) {
                _ if buff == "aimed" => minion.with_aim(true),
                (Ok(keyword), ..) => minion.with_keywords(keyword),
                (_, Some(keyword), _) => minion.without_keywords(cards.keyword(keyword)?),
                (.., Some((name, numbers))) => cards.attach_with(minion, name, numbers)?,
                _ => cards.attach(minion, buff)?,
            };
        }
        Ok(minion)
    };
    list.split_terminator("; ").map(minion).collect()
}

/// As [`minions`] reads it, with the keywords that a combat can change.
fn describe(minion: Fighter, cards: &CardSet) -> String {
    let mut text = format!("{}/{}", minion.attack(), minion.health());
    if let Some(card) = cards.card(minion.card()).filter(|card| card.id().is_some()) {
        text += if minion.card().is_golden() {
            " golden "
        } else {
            " "
        };
        text += card.name();
    }
    for keyword in [
        Keywords::TAUNT,
        Keywords::DIVINE_SHIELD,
        Keywords::POISONOUS,
        Keywords::VENOMOUS,
        Keywords::WINDFURY,
        Keywords::REBORN,
    ] {
        if minion.keywords().contains(keyword) {
            text += &format!(", {keyword}");
        }
    }
    text
}

impl Case {
    /// An error if any battle leaves other survivors.
    pub(crate) fn play(&self, cards: &CardSet) -> Result<(), String> {
        let Self { shows, leaves, .. } = self;
        let [first, second] = [&self.first, &self.second].map(|setup| {
            setup
                .board(cards)
                .unwrap_or_else(|error| panic!("{shows:?}: {error}"))
        });
        let matchup = Matchup::from_screen(cards, &first, &second).unwrap();
        for trial in 0..BATTLES {
            let mut battle = matchup.battle();
            battle.finish(&mut Seeded::new(0, trial), &mut ()).unwrap();
            let [first, second] = Side::BOTH.map(|side| {
                let minions = battle.minions(side);
                Vec::from_iter(minions.map(|minion| describe(minion, cards))).join("; ")
            });
            let found = if second.is_empty() {
                first
            } else {
                format!("{first} vs {second}")
            };
            if found.trim() != leaves {
                return Err(format!("{shows:?}: expected {leaves}, found {found}"));
            }
        }
        Ok(())
    }
}

#[test]
fn each_battle_leaves_the_survivors_worked_out_by_hand() {
    let live = LiveSet::latest();
    let faults = Vec::from_iter(
        all()
            .iter()
            .filter_map(|case| case.play(live.cards()).err()),
    );
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
