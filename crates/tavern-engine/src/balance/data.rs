//! A report as data.

use serde::{Serialize, Serializer};

use super::{Effect, Pair, Rating, Report, Sweep};

/// As `tavern balance --json` prints it. It needs the `serde` feature.
impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ReportJson::new(self).serialize(serializer)
    }
}

#[derive(Serialize)]
struct ReportJson<'a> {
    version: u32,
    seed: u64,
    size: usize,
    deals: u64,
    battles: u64,
    unfinished: f64,
    cut_short: bool,
    cards: Vec<CardJson<'a>>,
    unrated: &'a [String],
    pairs: Vec<PairJson<'a>>,
    sweeps: Vec<SweepJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    removed: Option<&'a [String]>,
}

#[derive(Serialize)]
struct CardJson<'a> {
    name: &'a str,
    tier: u32,
    #[serde(flatten)]
    effect: EffectJson,
    unfinished: f64,
    #[serde(flatten)]
    change: Option<ChangeJson>,
}

#[derive(Serialize)]
struct EffectJson {
    effect: f64,
    effect_interval: [f64; 2],
}

#[derive(Serialize)]
struct ChangeJson {
    before: f64,
    before_interval: [f64; 2],
    change: f64,
    change_interval: [f64; 2],
}

#[derive(Serialize)]
struct PairJson<'a> {
    card: &'a str,
    partner: &'a str,
    #[serde(flatten)]
    together: EffectJson,
    synergy: f64,
    synergy_interval: [f64; 2],
}

#[derive(Serialize)]
struct SweepJson<'a> {
    card: &'a str,
    stat: &'a str,
    current: i32,
    fair_at: Option<f64>,
    fairest: Option<i32>,
    steps: Vec<StepJson>,
}

#[derive(Serialize)]
struct StepJson {
    value: i32,
    #[serde(flatten)]
    effect: EffectJson,
}

fn ends(effect: Effect) -> [f64; 2] {
    effect.interval().into_inner().into()
}

impl From<Effect> for EffectJson {
    fn from(effect: Effect) -> Self {
        Self {
            effect: effect.value(),
            effect_interval: ends(effect),
        }
    }
}

impl<'a> ReportJson<'a> {
    fn new(report: &'a Report) -> Self {
        let change = |(before, change): (Effect, Effect)| ChangeJson {
            before: before.value(),
            before_interval: ends(before),
            change: change.value(),
            change_interval: ends(change),
        };
        let card = |card: &'a Rating| CardJson {
            name: card.name(),
            tier: card.tier(),
            effect: card.effect().into(),
            unfinished: card.unfinished(),
            change: card.before().zip(card.change()).map(change),
        };
        let pair = |pair: &'a Pair| PairJson {
            card: pair.card(),
            partner: pair.partner(),
            together: pair.together().into(),
            synergy: pair.synergy().value(),
            synergy_interval: ends(pair.synergy()),
        };
        let step = |&(value, effect): &(i32, Effect)| StepJson {
            value,
            effect: effect.into(),
        };
        let sweep = |sweep: &'a Sweep| SweepJson {
            card: sweep.card(),
            stat: sweep.stat(),
            current: sweep.current(),
            fair_at: sweep.fair_at(),
            fairest: sweep.fairest().map(|(value, _)| value),
            steps: sweep.steps().iter().map(step).collect(),
        };
        Self {
            version: 1,
            seed: report.seed(),
            size: report.board_size(),
            deals: report.deals(),
            battles: report.battles(),
            unfinished: report.unfinished(),
            cut_short: report.is_cut_short(),
            cards: report.cards().iter().map(card).collect(),
            unrated: report.unrated(),
            pairs: report.pairs().iter().map(pair).collect(),
            sweeps: report.sweeps().iter().map(sweep).collect(),
            removed: report.is_comparison().then(|| report.removed()),
        }
    }
}
