//! A report as CSV.

use std::io;

use sim_core::text::printable;
use tavern_engine::balance::{Effect, Report};

use crate::text::{as_text, csv_table};

/// Three cells: the effect, and the ends of its interval.
fn cells(effect: Option<Effect>) -> [Option<f64>; 3] {
    let (low, high) = effect.map(|it| it.interval().into_inner()).unzip();
    [effect.map(Effect::value), low, high]
}

pub(super) fn csv(report: &Report) -> io::Result<Vec<u8>> {
    let text = |name: &str| as_text(printable(name).to_string());
    if !report.sweeps().is_empty() {
        let rows = report.sweeps().iter().flat_map(|sweep| {
            let (card, stat) = (sweep.card(), sweep.stat());
            (sweep.steps().iter())
                .map(move |&(value, effect)| (text(card), text(stat), value, cells(Some(effect))))
        });
        let header = "name,stat,value,effect,effect_low,effect_high";
        return csv_table(header.split(','), rows);
    }
    let mut header = "rank,name,tier,effect,effect_low,effect_high,unfinished".to_owned();
    if report.is_comparison() {
        header += ",before,before_low,before_high,change,change_low,change_high";
    }
    let rows = (1..).zip(report.cards()).map(|(rank, card)| {
        let compared = [card.before(), card.change()].map(cells);
        let compared = report.is_comparison().then(|| compared.concat());
        let effect = cells(Some(card.effect()));
        let rest = (card.unfinished(), compared.unwrap_or_default());
        (rank, text(card.name()), card.tier(), effect, rest)
    });
    csv_table(header.split(','), rows)
}
