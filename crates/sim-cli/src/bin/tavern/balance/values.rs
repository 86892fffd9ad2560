//! The values of `--sweep` and `--part`.

use std::ops::Range;
use std::str::FromStr;

/// A wider range is swept in even steps.
const MOST_IN_A_RANGE: i64 = 21;

#[derive(Clone, Debug)]
pub(super) struct SweepArg {
    pub(super) card: String,
    pub(super) stat: String,
    pub(super) values: Option<Vec<i32>>,
}

pub(super) fn sweep(text: &str) -> Result<SweepArg, &'static str> {
    let (card, rest) =
        (text.rsplit_once(':')).ok_or("expected a card and a stat, such as Ogre:health")?;
    let (stat, values) = match rest.split_once('=') {
        Some((stat, list)) => {
            let expected = "expected whole numbers after the =, such as 1..8 or 2,4,8";
            (stat, Some(values(list).ok_or(expected)?))
        }
        None => (rest, None),
    };
    Ok(SweepArg {
        card: card.to_owned(),
        stat: stat.to_owned(),
        values,
    })
}

fn values(text: &str) -> Option<Vec<i32>> {
    if !text.contains("..") {
        return text.split(',').map(|one| one.trim().parse().ok()).collect();
    }
    let (from, to) = ends::<i32>(text)?;
    let span = i64::from(to) - i64::from(from);
    let steps = span.abs().clamp(1, MOST_IN_A_RANGE - 1);
    let value = |step| (i64::from(from) + span * step / steps) as i32;
    Some((0..=steps).map(value).collect())
}

pub(super) fn deals(text: &str) -> Result<Range<u64>, &'static str> {
    let (start, end) = ends(text).ok_or("expected two numbers of deals, such as 0..5000")?;
    Ok(start..end)
}

fn ends<T: FromStr>(text: &str) -> Option<(T, T)> {
    let (from, to) = text.split_once("..")?;
    Some((from.trim().parse().ok()?, to.trim().parse().ok()?))
}
