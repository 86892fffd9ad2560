//! How odds are found.

use tavern_engine::sim_core::Sampler;
use tavern_engine::{OddsOptions, Strategy};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::fault::Fault;

/// The options of one call, which consumes them.
#[wasm_bindgen]
pub(crate) struct Options(pub(crate) OddsOptions);

#[wasm_bindgen]
impl Options {
    /// Asking for a number of battles or a precision means never solving.
    pub fn sampling(
        seed: u64,
        battles: Option<u64>,
        precision: Option<f64>,
    ) -> Result<Self, Fault> {
        let mut sampler = Sampler::new().with_seed(seed);
        if let Some(battles) = battles {
            sampler = sampler.with_trials(battles).map_err(Fault::new)?;
        }
        if let Some(precision) = precision {
            sampler = sampler.with_precision(precision).map_err(Fault::new)?;
        }
        let strategy = match sampler.has_stopping_rule() {
            true => Strategy::Sample,
            false => Strategy::Auto,
        };
        let options = OddsOptions::new().with_sampler(sampler);
        Ok(Self(options.with_strategy(strategy)))
    }

    pub fn solving(seed: u64, max_states: Option<usize>) -> Self {
        let options = OddsOptions::new()
            .with_strategy(Strategy::Solve)
            .with_sampler(Sampler::new().with_seed(seed));
        Self((max_states.into_iter()).fold(options, OddsOptions::with_max_states))
    }
}
