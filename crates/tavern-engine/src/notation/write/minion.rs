//! A minion as a line that reads back to the same minion.
//!
//! Names match loosely, and a card file may give one name to several things. So each part of the
//! line has a few spellings, and the plainest that reads back is written.

use super::{spelling, word};
use crate::minion::Attached;
use crate::names::fold;
use crate::notation::buff::{Buff, read_buffs};
use crate::notation::entry::least_health;
use crate::notation::minion::{BLANK_NAMES, MAX_STAT, read_minion};
use crate::notation::piece::Piece;
use crate::{CardSet, Keywords, Minion};

/// The line without its bullet. It has written stats only if `aura` gives the minion's bonus.
pub(super) fn minion_line(minion: Minion, cards: &CardSet, aura: Option<(i64, i64)>) -> String {
    let (stats, buffs) = stats_and_buffs(minion, cards, aura);
    let buffs: String = buffs.iter().flat_map(|buff| [", ", buff]).collect();
    let (before, after) = match minion.card().level() {
        1 => ("", String::new()),
        2 => ("golden ", ", golden".to_owned()),
        level => ("", format!(", level {level}")),
    };
    let mut heads = Vec::new();
    if let Some(name) = cards.name_of(minion.card()) {
        let level = if before.is_empty() { &after } else { "" };
        heads.push(format!("{stats}{before}{}{level}", spelling(name)));
        // That may spell another card, such as one called Golden Egg. Two commas end any name.
        heads.push(format!("{stats}{},{after}", word(name)));
    } else {
        heads.extend((!stats.is_empty()).then(|| format!("{}{after}", stats.trim_end())));
        heads.extend(BLANK_NAMES.map(|name| format!("{stats}{name}{after}")));
    }
    let lines = heads.into_iter().map(|head| head + &buffs);
    first_that(lines, |line| {
        read_minion(line, cards).is_ok_and(|read| read.fresh.kind == minion.kind)
    })
}

/// The first spelling that reads back, or else the last.
fn first_that(
    spellings: impl IntoIterator<Item = String>,
    reads_back: impl Fn(Piece<'_>) -> bool,
) -> String {
    let mut last = String::new();
    for text in spellings {
        last = text;
        if reads_back(Piece::new(&last, 0..last.len())) {
            break;
        }
    }
    last
}

fn spelt(buff: Buff, spellings: impl IntoIterator<Item = String>, cards: &CardSet) -> String {
    first_that(spellings, |text| {
        read_buffs(text, cards).is_ok_and(|read| read.iter().map(|&(buff, _)| buff).eq([buff]))
    })
}

fn attachment(run: Attached, cards: &CardSet) -> String {
    let (entry, is_golden) = cards.catalogue().attachment(run.kind);
    let golden = if is_golden { "golden " } else { "" };
    let mut after = String::new();
    if run.numbers != cards.printed_attachment(run.kind).numbers {
        let carried = &run.numbers[..cards.carried_numbers(run.kind).len()];
        let numbers = Vec::from_iter(carried.iter().map(i32::to_string));
        after = format!(" ({})", numbers.join("/"));
    }
    if run.count > 1 {
        after += &format!(" x{}", run.count);
    }
    let (name, bare) = (word(&entry.name), fold(&entry.name));
    let spellings = [("", &name), ("attach ", &name), ("attach ", &bare)];
    let spellings = spellings.map(|(verb, name)| format!("{verb}{golden}{name}{after}"));
    spelt(Buff::Attach(run), spellings, cards)
}

/// The buffs that turn the keywords `from` into `to`.
fn keyword_changes(from: Keywords, to: Keywords, cards: &CardSet) -> Vec<String> {
    let mut buffs = Vec::new();
    let (gain, lose): (fn(_) -> _, fn(_) -> _) = (Buff::Gain, Buff::Lose);
    for (changed, buff, no) in [(to - from, gain, ""), (from - to, lose, "no ")] {
        for (keyword, name) in cards.all_keywords() {
            if changed.contains(keyword) {
                let spellings = ["", "keyword "].map(|noun| format!("{no}{noun}{}", word(name)));
                buffs.push(spelt(buff(keyword), spellings, cards));
            }
        }
    }
    buffs
}

/// The buffs that say a minion's attachments and numbers.
pub(crate) fn attachments_and_numbers(minion: &Minion, cards: &CardSet) -> Vec<String> {
    let runs = minion.attachment_runs().into_iter();
    let numbers = cards.changed_numbers(minion).into_iter();
    (runs.map(|run| attachment(run, cards)))
        .chain(numbers.map(|(name, value)| format!("{} = {value}", word(&name))))
        .collect()
}

/// What goes before the name, and the buffs that go after it.
fn stats_and_buffs(
    minion: Minion,
    cards: &CardSet,
    aura: Option<(i64, i64)>,
) -> (String, Vec<String>) {
    let fresh = cards.fresh(minion.kind);
    let (mut attack, mut health) = (i64::from(minion.attack), i64::from(minion.health));
    let mut keywords = fresh.keywords;
    for held in minion.attachments() {
        // Reading the name back adds these again.
        if let Some(magnet) = cards.magnet(held.kind) {
            attack -= i64::from(magnet.attack) * i64::from(held.count);
            health -= i64::from(magnet.health) * i64::from(held.count);
            keywords = keywords | (magnet.keywords - Keywords::MAGNETIC);
        }
    }
    let mut buffs = attachments_and_numbers(&minion, cards);
    buffs.extend(keyword_changes(keywords, minion.keywords, cards));
    buffs.extend((minion.damage > 0).then(|| format!("damaged {}", minion.damage)));
    buffs.extend(minion.is_aimed().then(|| "aimed".to_owned()));

    let can_write = |(attack, health)| {
        (0..=MAX_STAT).contains(&attack)
            && (least_health(cards, minion)..=MAX_STAT).contains(&health)
    };
    let shown = aura.map(|aura| (attack + aura.0, health + aura.1));
    if let Some(shown) = shown.filter(|&shown| can_write(shown) && can_write((attack, health))) {
        return (format!("{}/{} ", shown.0, shown.1), buffs);
    }
    attack -= i64::from(fresh.attack);
    health += i64::from(minion.damage) - i64::from(fresh.health);
    while (attack, health) != (0, 0) {
        let step = [attack, health].map(|stat| stat.clamp(-MAX_STAT, MAX_STAT));
        buffs.push(format!("{:+}/{:+}", step[0], step[1]));
        (attack, health) = (attack - step[0], health - step[1]);
    }
    (String::new(), buffs)
}
