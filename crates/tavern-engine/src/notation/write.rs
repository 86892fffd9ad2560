//! Boards as text that reads back to the same boards.

use std::fmt::{self, Write};

use sim_core::{BySide, Side};

use super::draft::{aura_bonuses, least_health};
use super::minion::{MAX_STAT, read_minion};
use super::piece::Piece;
use crate::{Board, CardSet, Keywords, Matchup, Minion};

/// One board in the notation, from its `board` line on.
///
/// Stats are written as buffs on the card's own (`* Kaboom Bot, +4/+4`), so the text means the same
/// against any enemy and in any order of its lines. A minion or hero power of another card set
/// gives a line that says so, and that does not parse.
pub fn write_board(board: &Board, cards: &CardSet) -> String {
    let mut text = String::from("board\n");
    // Writing to a `String` cannot fail.
    let _ = write_side(&mut text, board, cards, &[]);
    text
}

/// The board notation, with stats as the game shows them, auras included.
/// [`Matchup::parse`] reads it back to an equal matchup.
impl fmt::Display for Matchup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let boards = BySide::from_fn(|side| self.board(side).clone());
        let auras = aura_bonuses(self.cards(), &boards);
        for side in Side::BOTH {
            f.write_str(BySide::new("board\n", "vs\n")[side])?;
            write_side(f, &boards[side], self.cards(), &auras[side])?;
        }
        Ok(())
    }
}

/// A minion gets written stats only if `auras` has its bonus.
fn write_side(
    out: &mut impl Write,
    board: &Board,
    cards: &CardSet,
    auras: &[(i64, i64)],
) -> fmt::Result {
    if let Some(level) = board.level {
        writeln!(out, "level {level}")?;
    }
    if let Some(health) = board.health {
        writeln!(out, "health {health}")?;
    }
    match board.hero_power {
        Some(power) if power.set == cards.tag() => {
            let name = cards.hero_powers()[usize::from(power.number)].name();
            writeln!(out, "hp {}", spelling(name))?;
        }
        Some(_) => writeln!(out, "(a hero power of another card set)")?,
        None => {}
    }
    for (position, &minion) in board.minions.iter().enumerate() {
        match minion_line(minion, cards, auras.get(position).copied()) {
            Some(line) => writeln!(out, "* {line}")?,
            None => writeln!(out, "(a minion of another card set)")?,
        }
    }
    Ok(())
}

/// A name without the punctuation that the notation or a terminal would act on.
fn spelling(name: &str) -> String {
    let is_kept = |c: char| c.is_alphanumeric() || " ,.'’-_:&()".contains(c);
    let kept: String = name.chars().filter(|&c| is_kept(c)).collect();
    kept.trim_start_matches([' ', ',', '-']).to_owned()
}

fn minion_line(minion: Minion, cards: &CardSet, aura: Option<(i64, i64)>) -> Option<String> {
    let name = spelling(cards.card(minion.card())?.name());
    let (stats, buffs) = stats_and_buffs(minion, cards, aura);
    let is_golden = minion.card().is_golden();
    let line = format!(
        "{stats}{}{name}{buffs}",
        if is_golden { "golden " } else { "" }
    );
    let read = read_minion(Piece::new(&line, 0..line.len()), cards);
    if read.is_ok_and(|read| read.fresh.kind == minion.kind) {
        return Some(line);
    }
    // The usual form spells another card, such as one called Golden Egg. Two commas end any name.
    let (name, golden) = (
        name.replace(',', ""),
        if is_golden { ", golden" } else { "" },
    );
    Some(format!("{stats}{name},{golden}{buffs}"))
}

/// What goes before the name, and what goes after it.
fn stats_and_buffs(minion: Minion, cards: &CardSet, aura: Option<(i64, i64)>) -> (String, String) {
    let fresh = cards.fresh(minion.kind);
    let (mut attack, mut health) = (i64::from(minion.attack), i64::from(minion.health));
    let (mut keywords, mut buffs) = (fresh.keywords, Vec::new());
    for code in minion.attachments.codes() {
        let (entry, is_golden) = cards.catalogue().attachment(code);
        let name = spelling(&entry.name).replace(',', "");
        buffs.push(if is_golden {
            format!("golden {name}")
        } else {
            name
        });
        // Reading the name back adds these again.
        if let Some(magnet) = cards.magnet(code) {
            attack -= i64::from(magnet.attack);
            health -= i64::from(magnet.health);
            keywords = keywords | (magnet.keywords - Keywords::MAGNETIC);
        }
    }
    buffs.extend((minion.keywords - keywords).names().map(str::to_owned));
    buffs.extend(
        (keywords - minion.keywords)
            .names()
            .map(|name| format!("no {name}")),
    );

    let can_write = |(attack, health)| {
        (0..=MAX_STAT).contains(&attack)
            && (least_health(cards, minion)..=MAX_STAT).contains(&health)
    };
    let shown = aura.map(|aura| (attack + aura.0, health + aura.1));
    let stats = match shown.filter(|&shown| can_write(shown) && can_write((attack, health))) {
        Some((attack, health)) => format!("{attack}/{health} "),
        None => {
            attack -= i64::from(fresh.attack);
            health -= i64::from(fresh.health);
            while (attack, health) != (0, 0) {
                let step = [attack, health].map(|stat| stat.clamp(-MAX_STAT, MAX_STAT));
                buffs.push(format!("{:+}/{:+}", step[0], step[1]));
                (attack, health) = (attack - step[0], health - step[1]);
            }
            String::new()
        }
    };
    (stats, buffs.iter().flat_map(|buff| [", ", buff]).collect())
}
