//! What a side has besides its row of minions, in words.

use super::narrator::card_name;
use crate::{Board, CardSet, Minion, Passive};

/// Such as `level 2, health 36, trinket Lucky Egg`. It may be empty.
pub(super) fn describe(board: &Board, cards: &CardSet) -> String {
    let numbers = [
        ("level", board.level()),
        ("health", board.health()),
        ("damage cap", board.damage_cap()),
    ];
    let mut facts = Vec::new();
    for (name, number) in numbers {
        facts.extend(number.map(|number| format!("{name} {number}")));
    }
    facts.extend((board.passives().iter()).filter_map(|held| passive(held, cards)));
    facts.extend((cards.counters_of(board)).map(|(name, value)| format!("{name} = {value}")));
    if !board.hand().is_empty() {
        facts.push(format!("holding {}", minions(board.hand(), cards)));
    }
    facts.extend(cards.lobby_of(board).map(|tribes| match tribes[..] {
        [] => "no lobby tribes".to_owned(),
        _ => format!("lobby {}", tribes.join("/")),
    }));
    facts.extend(board.is_older().then(|| "the older".to_owned()));
    facts.extend(board.teammate().map(|_| "with a teammate".to_owned()));
    facts.join(", ")
}

fn passive(passive: &Passive, cards: &CardSet) -> Option<String> {
    let power = cards.hero_power(passive.id())?;
    let mut text = format!("{} {}", power.kind().unwrap_or("hero power"), power.name());
    let numbers = cards.changed_passive_numbers(passive).into_iter();
    let numbers = Vec::from_iter(numbers.map(|(name, value)| format!("{name} = {value}")));
    if !numbers.is_empty() {
        text += &format!(" with {}", numbers.join(" and "));
    }
    if !passive.remembered().is_empty() {
        text += &format!(" remembering {}", minions(passive.remembered(), cards));
    }
    Some(text)
}

fn minions(minions: &[Minion], cards: &CardSet) -> String {
    let described = minions.iter().map(|minion| {
        let name = cards.name_of(minion.card()).unwrap_or_default();
        let name = card_name(name, minion.card().level());
        format!("{}/{} {name}", minion.attack(), minion.health())
    });
    Vec::from_iter(described).join(" and ")
}
