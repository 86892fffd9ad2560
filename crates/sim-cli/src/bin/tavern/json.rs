//! The JSON that several subcommands share.

use std::io::Write;

use serde::Serialize;
use sim_cli::Failure;
use sim_core::Estimate;
use tavern_engine::Odds;

pub(crate) fn write_line(out: &mut dyn Write, value: &impl Serialize) -> Result<(), Failure> {
    serde_json::to_writer(&mut *out, value)?;
    Ok(writeln!(out)?)
}

pub(crate) fn interval(estimate: Estimate) -> [f64; 2] {
    [estimate.interval().low(), estimate.interval().high()]
}

#[derive(Serialize)]
pub(crate) struct OddsJson {
    method: String,
    battles: Option<u64>,
    seed: Option<u64>,
    win: f64,
    tie: f64,
    loss: f64,
    unfinished: f64,
    win_interval: [f64; 2],
    tie_interval: [f64; 2],
    loss_interval: [f64; 2],
    damage: Vec<DamageJson>,
    mean_damage: f64,
    lethal_dealt: Option<f64>,
    lethal_taken: Option<f64>,
    lethal_dealt_interval: Option<[f64; 2]>,
    lethal_taken_interval: Option<[f64; 2]>,
}

#[derive(Serialize)]
struct DamageJson {
    amount: i32,
    probability: f64,
}

impl From<&Odds> for OddsJson {
    fn from(odds: &Odds) -> Self {
        let damage = odds.damage().map(|(amount, chance)| DamageJson {
            amount,
            probability: chance.value(),
        });
        Self {
            method: odds.method().to_string(),
            battles: odds.battles(),
            seed: odds.seed(),
            win: odds.win().value(),
            tie: odds.tie().value(),
            loss: odds.loss().value(),
            unfinished: odds.unfinished(),
            win_interval: interval(odds.win()),
            tie_interval: interval(odds.tie()),
            loss_interval: interval(odds.loss()),
            damage: damage.collect(),
            mean_damage: odds.mean_damage(),
            lethal_dealt: odds.lethal_dealt().map(Estimate::value),
            lethal_taken: odds.lethal_taken().map(Estimate::value),
            lethal_dealt_interval: odds.lethal_dealt().map(interval),
            lethal_taken_interval: odds.lethal_taken().map(interval),
        }
    }
}
