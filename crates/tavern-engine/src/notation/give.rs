//! `give [enemy] WHO buffs`.

use sim_core::Side;
use sim_core::text::ParseError;

use super::buff::{Buff, Buffs, read_buffs};
use super::minion::{find_minion, take_leading};
use super::piece::Piece;
use crate::cards::Card;
use crate::ir::Traits;
use crate::names::{fold, nearest};
use crate::{CardId, CardSet, Minion};

#[derive(Clone, Copy, Debug)]
pub(super) enum Who {
    All,
    /// From 1.
    Position(usize),
    Last,
    Tribe(Traits),
    /// A card stands for its higher levels too.
    Card(CardId),
}

#[derive(Debug)]
pub(super) struct Give<'t> {
    pub(super) side: Side,
    pub(super) who: Who,
    pub(super) place: Piece<'t>,
    pub(super) buffs: Buffs<'t>,
}

impl Who {
    fn find(name: &str, cards: &CardSet) -> Option<Self> {
        if let Ok(position) = name.trim_start_matches('+').parse() {
            return Some(Who::Position(position));
        }
        let name = fold(name);
        let tribe = |name: &str| {
            let number = cards.tribes().position(|tribe| fold(tribe) == name)?;
            Some(Who::Tribe(Traits::tribe(number)))
        };
        match name.as_str() {
            "all" => Some(Who::All),
            "first" | "start" => Some(Who::Position(1)),
            "last" => Some(Who::Last),
            name => tribe(name)
                .or_else(|| Some(Who::Card(find_minion(name, cards)?.card())))
                .or_else(|| tribe(name.strip_suffix('s')?)),
        }
    }

    /// Whether it names `minion`, which is at `position`, from 1, of `count`.
    pub(super) fn names(
        self,
        minion: Minion,
        position: usize,
        count: usize,
        cards: &CardSet,
    ) -> bool {
        match self {
            Who::All => true,
            Who::Position(wanted) => position == wanted,
            Who::Last => position == count,
            Who::Tribe(tribe) => cards.program().kind(minion.kind).unit.traits.has(tribe),
            Who::Card(card) => {
                minion.kind.card() == card.kind.card() && minion.card().level() >= card.level()
            }
        }
    }
}

/// Reads what follows `give`.
pub(super) fn read_give<'t>(line: Piece<'t>, cards: &CardSet) -> Result<Give<'t>, ParseError> {
    let find = |name: &str| Who::find(name, cards);
    let (mut side, mut whole) = (Side::First, line);
    // A card's name may begin with "Enemy".
    if take_leading(&mut { line }, find).is_none() && whole.take_word("enemy") {
        side = Side::Second;
        whole.take_char(&[':']);
    }
    let mut rest = whole;
    let who = take_leading(&mut rest, find).ok_or_else(|| unknown_who(whole, cards))?;
    let place = whole.before(rest);
    rest.take_char(&[':']);
    let buffs = read_buffs(rest, cards)?;
    if buffs.is_empty() {
        return Err(rest.expected("a buff"));
    }
    if let Some((_, place)) = buffs
        .iter()
        .find(|(buff, _)| matches!(buff, Buff::Level(_)))
    {
        let error = place.expected("a buff");
        return Err(error.with_hint("only a minion's own line can make it golden"));
    }
    Ok(Give {
        side,
        who,
        place,
        buffs,
    })
}

fn unknown_who(whole: Piece<'_>, cards: &CardSet) -> ParseError {
    const MAX_WORDS: usize = 8;
    // The name most likely ends where the rest reads as buffs.
    let mut rest = whole;
    for _ in 0..MAX_WORDS {
        if rest.has_sign() || read_buffs(rest, cards).is_ok() || rest.take_token().is_empty() {
            break;
        }
    }
    let name = whole.before(rest);
    if name.is_empty() {
        return whole.expected("a position, a name, a tribe or \"all\"");
    }
    let known = cards.tribes().chain(cards.cards().iter().map(Card::name));
    let known = known.chain(["all", "first", "last", "enemy"]);
    name.unknown("minion or tribe", nearest(name.as_str(), known))
}
