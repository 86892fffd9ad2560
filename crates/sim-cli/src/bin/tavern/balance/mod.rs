//! `tavern balance`: what each card of the pool is worth.

mod chart;
mod table;
mod values;

use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};

use sim_cli::Failure;
use sim_core::Sampler;
use tavern_engine::balance::{BalanceError, Sample, Study};
use tavern_engine::{Board, CardSet};

use self::values::SweepArg;
use crate::args::{self, SamplerArgs};
use crate::sets::CardArgs;
use crate::text::progress;
use crate::{input, json, page};

const MAX_DEALS: u64 = 1_000_000_000;
/// This takes some tens of millions of deals, and each further digit a hundred times as many.
const FINEST_PRECISION: f64 = 1e-4;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    cards: CardArgs,
    /// How many minions each board has, from 1 to 7 [default: 5]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// Find where a card's attack, health or number is fair: Ogre:health, Ogre:health=1..8 or
    /// Ogre:health=2,4,8; may be repeated
    #[arg(long, value_name = "CARD:STAT", value_parser = values::sweep)]
    sweep: Vec<SweepArg>,
    /// Show what changed since the set that these files give in place of --cards [default: all of
    /// --cards but the last]
    #[arg(long, value_name = "FILE", num_args = 0..)]
    compare: Option<Vec<PathBuf>>,
    /// Play exactly N deals, each of which gives every card one battle
    #[arg(
        long,
        visible_alias = "battles",
        value_name = "N",
        conflicts_with = "precision"
    )]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MAX_DEALS))]
    deals: Option<u64>,
    /// Play until each 95% interval reaches at most P each way [default: 0.01, one point]
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    precision: Option<f64>,
    #[command(flatten)]
    sampler: SamplerArgs,
    /// Play only the deals from START up to but not including END, and print counts for --merge
    #[arg(long, value_name = "START..END", value_parser = values::deals)]
    #[arg(conflicts_with_all = ["deals", "precision", "csv", "html"])]
    part: Option<Range<u64>>,
    /// Play nothing, and report on these files from --part
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["CardArgs", "SamplerArgs", "size", "sweep", "compare"])]
    #[arg(conflicts_with_all = ["deals", "precision", "part"])]
    merge: Vec<PathBuf>,
    /// Print one CSV table: a row a card, or with --sweep a row a value
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Write a self-contained web page with plots to this file, or with `-` print it alone
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    if let Some(html) = &args.html {
        let inputs = (args.cards.files().iter())
            .chain(args.compare.iter().flatten())
            .chain(&args.merge);
        let flag = [(args.json, "--json"), (args.csv, "--csv")];
        let flag = flag.into_iter().find(|flag| flag.0).map(|flag| flag.1);
        page::check(html, flag, inputs.map(PathBuf::as_path))?;
    }
    let sample = match &args.merge[..] {
        [first, rest @ ..] => merged(first, rest)?,
        [] => args.play()?,
    };
    if args.part.is_some() {
        return json::write_line(out, &sample);
    }
    let report = sample.report();
    if let Some(html) = &args.html {
        page::write(html, &report.to_html(&args.title()), out)?;
        if page::is_standard_output(html) {
            return Ok(());
        }
    }
    if args.json {
        json::write_line(out, &report)
    } else if args.csv {
        Ok(out.write_all(&table::csv(&report)?)?)
    } else {
        Ok(chart::write(out, &report)?)
    }
}

impl Args {
    fn play(&self) -> Result<Sample, Failure> {
        let (sampler, study) = (self.sampler()?, self.study()?);
        let watch = progress("fighting");
        match self.part.clone() {
            Some(deals) => (study.play_range(&sampler, deals, watch)).map_err(Failure::usage),
            None => Ok(study.play_watched(&sampler, watch)),
        }
    }

    fn sampler(&self) -> Result<Sampler, Failure> {
        let sampler = self.sampler.sampler()?;
        match (self.deals, self.precision) {
            (Some(deals), _) => sampler.with_trials(deals).map_err(Failure::usage),
            (_, Some(precision)) if precision < FINEST_PRECISION => Err(Failure::usage(format!(
                "expected a precision of at least {FINEST_PRECISION}, found {precision}"
            ))),
            (_, Some(precision)) => sampler.with_precision(precision).map_err(Failure::usage),
            (None, None) => Ok(sampler),
        }
    }

    fn study(&self) -> Result<Study, Failure> {
        let mut study = Study::new(&modelled(&self.cards)?).map_err(Failure::input)?;
        if let Some(size) = self.size {
            study = study.with_board_size(size).map_err(Failure::usage)?;
        }
        if let Some(files) = self.earlier_files()? {
            let in_earlier = |error| Failure::input(format_args!("the earlier version: {error}"));
            let earlier = modelled(&self.cards.with_files(files))?;
            study = study.with_earlier(&earlier).map_err(in_earlier)?;
        }
        self.sweep.iter().try_fold(study, |study, sweep| {
            let swept = match &sweep.values {
                Some(values) => study.with_sweep_over(&sweep.card, &sweep.stat, values),
                None => study.with_sweep(&sweep.card, &sweep.stat),
            };
            swept.map_err(|error| match error {
                BalanceError::UnknownStat { .. } => Failure::usage(error)
                    .with_hint("to sweep an ability's amount, name it in the card's `numbers`"),
                _ => Failure::usage(error),
            })
        })
    }

    fn earlier_files(&self) -> Result<Option<&[PathBuf]>, Failure> {
        match (self.compare.as_deref(), self.cards.files()) {
            (Some([]), []) => Err(Failure::usage(
                "expected a file after --compare or --cards, found only one version of the set",
            )),
            (Some([]), [earlier @ .., _]) => Ok(Some(earlier)),
            (files, _) => Ok(files),
        }
    }

    fn title(&self) -> String {
        let names = self
            .cards
            .files()
            .iter()
            .filter_map(|path| path.file_stem());
        let names = Vec::from_iter(names.map(|name| name.to_string_lossy()));
        match names.join(" + ") {
            names if names.is_empty() => "Card balance".to_owned(),
            names => format!("Card balance: {names}"),
        }
    }
}

/// The cards that the flags give, unless their pool would play something as a blank.
fn modelled(flags: &CardArgs) -> Result<CardSet, Failure> {
    let set = flags.load()?;
    let cards = set.cards();
    let pool = cards.cards().iter().filter(|card| card.is_in_pool());
    let boards = pool.map(|card| Board::new(cards.minion(card.name())));
    let blanks = boards.flat_map(|board| input::blanks_of(&set, &board));
    input::refuse("the pool", blanks.collect())
        .map_err(|failure| failure.with_hint("give each its abilities, or `pool = false`"))?;
    Ok(cards.clone())
}

fn merged(first: &Path, rest: &[PathBuf]) -> Result<Sample, Failure> {
    let read = |path: &Path| {
        let source = args::read(Some(path))?;
        serde_json::from_str::<Sample>(source.text()).map_err(|error| {
            Failure::input(format_args!("{}: {error}", source.name()))
                .with_hint("--merge reads what `tavern balance --part` prints")
        })
    };
    let mut sample = read(first)?;
    for path in rest {
        let in_file = |error| Failure::input(format_args!("{}: {error}", path.display()));
        sample.merge(read(path)?).map_err(in_file)?;
    }
    for pair in sample.ranges().windows(2) {
        let gap = pair[0].end..pair[1].start;
        Failure::input(format_args!("no file has the deals {gap:?}")).warn();
    }
    Ok(sample)
}
