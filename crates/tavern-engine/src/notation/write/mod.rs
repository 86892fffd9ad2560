//! Boards as text that reads back to the same boards.

mod minion;

use std::fmt::{self, Write};

use sim_core::text::printable;
use sim_core::{BySide, Side};
use unicode_normalization::char::is_combining_mark;

pub(crate) use self::minion::attachments_and_numbers;
use self::minion::minion_line;
use super::Scenario;
use super::draft::{Bonuses, aura_bonuses};
use crate::{Board, CardSet, Matchup, Minion, Passive};

/// One board in the notation, from its `board` line on.
///
/// Stats are written as buffs on the card's own (`* Kaboom Bot, +4/+4`), so the text means the same
/// against any enemy and in any order of its lines. A minion or hero power of another card set
/// gives a line that says so, and that does not parse.
pub fn write_board(board: &Board, cards: &CardSet) -> String {
    let mut text = String::from("board\n");
    // Writing to a `String` cannot fail.
    let _ = write_team(&mut text, board, cards, None);
    text
}

/// The board notation, with stats as the game shows them, auras included.
/// [`Matchup::parse`] reads it back to an equal matchup.
impl fmt::Display for Matchup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let auras = aura_bonuses(self.cards(), BySide::from_fn(|side| self.board(side)));
        for side in Side::BOTH {
            f.write_str(BySide::new("board\n", "vs\n")[side])?;
            write_team(f, self.board(side), self.cards(), Some(auras[side]))?;
        }
        Ok(())
    }
}

/// The board notation: its label, its matchup and its record. The label is put on one line, and is
/// made [`printable`].
impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(label) = self.label() {
            // A `#` on its own would begin a comment.
            let words = Vec::from_iter(label.split_whitespace().filter(|&word| word != "#"));
            writeln!(f, "Info: {}", printable(&words.join(" ")))?;
        }
        write!(f, "{}{}", self.matchup(), self.record())
    }
}

/// A board and its teammate's. Their minions get written stats only if there are `auras`.
fn write_team(
    out: &mut dyn Write,
    board: &Board,
    cards: &CardSet,
    auras: Option<[Bonuses; 2]>,
) -> fmt::Result {
    let team = std::iter::successors(Some(board), |board| board.teammate());
    for (number, board) in team.enumerate() {
        if number > 0 {
            writeln!(out, "teammate")?;
        }
        write_hero(out, board, cards)?;
        for (position, &minion) in board.minions.iter().enumerate() {
            let aura = auras.and_then(|auras| auras.get(number)?.get(position).copied());
            write_minion(out, "*", minion, cards, aura)?;
        }
        for &card in &board.hand {
            write_minion(out, "hand", card, cards, Some((0, 0)))?;
        }
    }
    Ok(())
}

fn write_hero(out: &mut dyn Write, board: &Board, cards: &CardSet) -> fmt::Result {
    let numbers = [
        ("level", board.level),
        ("health", board.health),
        ("damage cap", board.damage_cap),
    ];
    for (name, number) in numbers {
        number.map_or(Ok(()), |number| writeln!(out, "{name} {number}"))?;
    }
    if board.is_older() {
        writeln!(out, "older")?;
    }
    for (position, passive) in board.passives.iter().enumerate() {
        write_passive(out, passive, position == 0, cards)?;
    }
    if !board.has_names_of(cards) {
        return writeln!(out, "(counters or tribes of another card set)");
    }
    for (name, value) in cards.counters_of(board) {
        writeln!(out, "counter {} = {value}", word(name))?;
    }
    match cards.lobby_of(board) {
        Some(tribes) if tribes.is_empty() => writeln!(out, "lobby none"),
        Some(tribes) => {
            let tribes = Vec::from_iter(tribes.into_iter().map(word));
            writeln!(out, "lobby {}", tribes.join(", "))
        }
        None => Ok(()),
    }
}

fn write_passive(
    out: &mut dyn Write,
    passive: &Passive,
    is_first: bool,
    cards: &CardSet,
) -> fmt::Result {
    let Some(power) = cards.hero_power(passive.id) else {
        return writeln!(out, "(a hero power of another card set)");
    };
    let is_hero_power = is_first && power.kind().is_none_or(|kind| kind == "hero power");
    let verb = if is_hero_power { "hp" } else { "passive" };
    write!(out, "{verb} {}", spelling(power.name()))?;
    for (name, value) in cards.changed_passive_numbers(passive) {
        write!(out, ", {} = {value}", word(&name))?;
    }
    writeln!(out)?;
    (passive.remembered.iter())
        .try_for_each(|&minion| write_minion(out, "remembers", minion, cards, Some((0, 0))))
}

fn write_minion(
    out: &mut dyn Write,
    verb: &str,
    minion: Minion,
    cards: &CardSet,
    aura: Option<(i64, i64)>,
) -> fmt::Result {
    if minion.set != cards.tag() {
        return writeln!(out, "(a minion of another card set)");
    }
    writeln!(out, "{verb} {}", minion_line(minion, cards, aura))
}

/// A name without the punctuation that the notation or a terminal would act on.
fn spelling(name: &str) -> String {
    let is_kept =
        |c: char| c.is_alphanumeric() || is_combining_mark(c) || " ,.'’-_:&()".contains(c);
    let kept: String = name.chars().filter(|&c| is_kept(c)).collect();
    kept.trim_start_matches([' ', ',', '-']).to_owned()
}

/// A name as one item of a list.
fn word(name: &str) -> String {
    spelling(name).replace(',', "")
}
