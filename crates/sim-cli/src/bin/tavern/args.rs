//! The arguments that several subcommands share.

use std::path::Path;
use std::time::Duration;

use sim_cli::{Failure, Source};
use sim_core::Sampler;
use tavern_engine::{OddsOptions, Strategy};

/// Reading stops here. Each format's parser has a limit of its own.
pub(crate) const MAX_INPUT_BYTES: usize = 64 << 20;
const MAX_BATTLES: u64 = 1_000_000_000_000;
pub(crate) const MAX_STATES: u64 = 1_000_000_000;
/// This takes up to ten billion battles, and each further digit a hundred times as many.
const FINEST_PRECISION: f64 = 1e-5;

/// Reads a file, or standard input if there is none or it is `-`.
pub(crate) fn read(file: Option<&Path>) -> Result<Source, Failure> {
    Source::read(file, MAX_INPUT_BYTES)
}

/// `--seed` and `--threads`.
#[derive(Debug, clap::Args)]
pub(crate) struct SamplerArgs {
    /// The seed of the battles
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How many threads to use, which never changes the result [default: all cores]
    #[arg(long, value_name = "T")]
    threads: Option<usize>,
}

impl SamplerArgs {
    pub(crate) fn sampler(&self) -> Result<Sampler, Failure> {
        let sampler = Sampler::new().with_seed(self.seed);
        match self.threads {
            Some(threads) => sampler.with_threads(threads).map_err(Failure::usage),
            None => Ok(sampler),
        }
    }
}

/// How odds are found.
#[derive(Debug, clap::Args)]
pub(crate) struct OddsArgs {
    /// Sample exactly N battles, and never solve
    #[arg(long, value_name = "N", conflicts_with_all = ["precision", "time"])]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MAX_BATTLES))]
    battles: Option<u64>,
    /// Sample until each 95% interval reaches at most P each way: 0.005 is half a point
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    precision: Option<f64>,
    /// Sample for this long, or until --precision is met
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = seconds)]
    time: Option<Duration>,
    /// Solve exactly; past the budget, give proven bounds
    #[arg(long, conflicts_with_all = ["battles", "precision", "time"])]
    exact: bool,
    /// The budget of --exact, in states held at once [default: 2000000, under 1 GiB]
    #[arg(long, value_name = "N", requires = "exact")]
    #[arg(conflicts_with_all = ["battles", "precision", "time"])]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MAX_STATES))]
    max_states: Option<u64>,
    #[command(flatten)]
    sampler: SamplerArgs,
}

impl OddsArgs {
    pub(crate) fn options(&self) -> Result<OddsOptions, Failure> {
        let mut sampler = self.sampler.sampler()?;
        if let Some(battles) = self.battles {
            sampler = sampler.with_trials(battles).map_err(Failure::usage)?;
        }
        if let Some(time) = self.time {
            sampler = sampler.with_time(time).map_err(Failure::usage)?;
        }
        if let Some(precision) = self.precision {
            sampler = sampler.with_precision(precision).map_err(Failure::usage)?;
            if precision < FINEST_PRECISION && self.time.is_none() {
                return Err(Failure::usage(format_args!(
                    "expected a precision of at least {FINEST_PRECISION}, found {precision:e}"
                ))
                .with_hint("sampling could go on for days: try --exact, or add --time"));
            }
        }
        let strategy = if self.exact {
            Strategy::Solve
        } else if sampler.has_stopping_rule() {
            Strategy::Sample
        } else {
            Strategy::Auto
        };
        let options = OddsOptions::new()
            .with_strategy(strategy)
            .with_sampler(sampler);
        Ok(match self.max_states {
            Some(states) => options.with_max_states(states as usize),
            None => options,
        })
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    (text.parse().ok())
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds above 0, such as 2.5")
}
