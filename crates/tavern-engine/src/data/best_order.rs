//! A best order as data.

use serde::Serialize;

use super::OddsData;
use crate::{BestOrder, Objective};

/// A [`BestOrder`] with the keys of `tavern optimize --json`. Its positions count from 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BestOrderData {
    objective: String,
    order: Vec<usize>,
    improved: bool,
    proven: bool,
    orders: usize,
    cut_short: bool,
    gain: f64,
    gain_interval: [f64; 2],
    before: OddsData,
    after: OddsData,
}

impl BestOrderData {
    /// The result of a search for `objective`.
    pub fn new(best: &BestOrder, objective: Objective) -> Self {
        Self {
            objective: objective.to_string(),
            order: best.order().iter().map(|position| position + 1).collect(),
            improved: best.is_improvement(),
            proven: best.is_proven(),
            orders: best.orders(),
            cut_short: best.is_cut_short(),
            gain: best.gain(),
            gain_interval: best.gain_interval().into_inner().into(),
            before: best.before().into(),
            after: best.after().into(),
        }
    }
}
