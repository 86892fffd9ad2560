//! Generated boards, with the odds that Firestone 1.1.755 gave for each.

use serde::Deserialize;
use tavern_engine::sim_core::Sampler;
use tavern_engine::{OddsOptions, Strategy};
use tavern_live::LiveSet;

/// Small boards, each made to show one entity.
pub(crate) const CARDS: &str = include_str!("../vectors/cards.jsonl");
/// Whole boards, some of them Duos.
const BOARDS: &str = include_str!("../vectors/boards.jsonl");
const MISSES: &str = include_str!("../vectors/misses.toml");

const BATTLES: u64 = 3_000;

#[derive(Debug, Deserialize)]
struct Figures {
    win: f64,
    tie: f64,
    loss: f64,
    mean_damage: f64,
}

#[derive(Deserialize)]
pub(crate) struct Vector {
    name: String,
    /// The id of the entity that the board shows.
    pub(crate) card: Option<String>,
    input: serde_json::Value,
    #[serde(flatten)]
    firestone: Figures,
}

impl Vector {
    /// An error unless each chance is within 5 points of Firestone's, and the mean damage within 1.
    pub(crate) fn compare(&self, live: &LiveSet) -> Result<(), String> {
        let combat = live.read_firestone_leniently(&self.input.to_string());
        let combat = combat.unwrap_or_else(|error| panic!("{}: {error}", self.name));
        let sampler = Sampler::new().with_trials(BATTLES).unwrap();
        let options = OddsOptions::new()
            .with_strategy(Strategy::Sample)
            .with_sampler(sampler.with_threads(1).unwrap());
        let odds = combat.matchup().odds_with(&options);
        assert_eq!(
            odds.unfinished(),
            0.0,
            "{} has unfinished battles",
            self.name
        );
        let ours = Figures {
            win: odds.win().value(),
            tie: odds.tie().value(),
            loss: odds.loss().value(),
            mean_damage: odds.mean_damage(),
        };
        let theirs = &self.firestone;
        let gaps = [
            ours.win - theirs.win,
            ours.tie - theirs.tie,
            ours.loss - theirs.loss,
        ];
        let damage_gap = ours.mean_damage - theirs.mean_damage;
        if gaps.iter().all(|gap| gap.abs() <= 0.05) && damage_gap.abs() <= 1.0 {
            Ok(())
        } else {
            Err(format!(
                "{}: expected {theirs:.3?}, found {ours:.3?}",
                self.name
            ))
        }
    }
}

/// Why we keep an answer that differs from Firestone's.
#[derive(Deserialize)]
enum Cause {
    #[serde(rename = "recorded rule")]
    RecordedRule,
    #[serde(rename = "card text")]
    CardText,
    #[serde(rename = "Firestone fault")]
    FirestoneFault,
}

#[derive(Deserialize)]
struct Miss {
    name: String,
    #[expect(dead_code, reason = "reading it checks that each miss has one")]
    cause: Cause,
}

#[derive(Deserialize)]
struct Misses {
    miss: Vec<Miss>,
}

/// The vectors of a file that should agree, and those that are known not to.
pub(crate) fn read(lines: &str) -> (Vec<Vector>, Vec<Vector>) {
    let misses = toml::from_str::<Misses>(MISSES).unwrap().miss;
    let vectors = lines
        .lines()
        .map(|line| serde_json::from_str::<Vector>(line).unwrap());
    vectors.partition(|vector| misses.iter().all(|miss| miss.name != vector.name))
}

/// Every vector agrees, except just those that `misses.toml` lists.
fn assert_agreement(lines: &str) {
    let live = LiveSet::latest();
    let (agreeing, missing) = read(lines);
    for vector in agreeing.iter().chain(&missing) {
        let combat = live.read_firestone(&vector.input.to_string());
        combat.unwrap_or_else(|error| panic!("{}: {error}", vector.name));
    }
    let mut faults = Vec::from_iter(agreeing.iter().filter_map(|v| v.compare(&live).err()));
    let mended = missing
        .iter()
        .filter(|vector| vector.compare(&live).is_ok());
    faults.extend(mended.map(|vector| format!("{}: listed as a miss, but agrees", vector.name)));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn boards_that_show_one_entity_agree_with_firestone() {
    assert_agreement(CARDS);
}

#[test]
fn whole_boards_agree_with_firestone() {
    assert_agreement(BOARDS);
}
