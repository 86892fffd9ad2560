//! A side while it is being read. Its stats cannot be known until the auras of both sides are.

use sim_core::text::{ParseError, quoted};
use sim_core::{BySide, Side};

use super::entry::Entry;
use super::give::{Give, Who};
use super::hero::Hero;
use super::minion::MinionLine;
use super::piece::Piece;
use crate::{Board, CardSet, MAX_MINIONS, Matchup, Minion};

/// The attack and health that auras give each minion of a board.
pub(super) type Bonuses = [(i64, i64); MAX_MINIONS];

/// The bonuses of a side's board, and those of its teammate's if that stood in its place. They do
/// not depend on the minions' own stats, and are all zeros if the boards cannot fight.
pub(super) fn aura_bonuses(cards: &CardSet, boards: BySide<&Board>) -> BySide<[Bonuses; 2]> {
    let stand_in = |board: &Board| {
        let minions = board.minions.iter().map(|minion| minion.with_stats(1, 1));
        board.clone().with_minions(minions)
    };
    let bonuses_of = |boards: BySide<&Board>| {
        let [first, second] = Side::BOTH.map(|side| stand_in(boards[side]));
        let mut bonuses = BySide::<Bonuses>::default();
        if let Ok(matchup) = Matchup::new(cards, &first, &second) {
            for side in Side::BOTH {
                for (position, (attack, health)) in matchup.start.aura_bonuses(side).enumerate() {
                    bonuses[side][position] = (attack.into(), health.into());
                }
            }
        }
        bonuses
    };
    let own = bonuses_of(boards);
    BySide::from_fn(|side| {
        let entered = boards[side].teammate().map(|teammate| {
            bonuses_of(BySide::from_fn(|at| {
                if at == side { teammate } else { boards[at] }
            }))[side]
        });
        [own[side], entered.unwrap_or_default()]
    })
}

#[derive(Debug, Default)]
pub(super) struct Draft<'t> {
    entries: Vec<Entry<'t>>,
    /// Whether its `board` or `vs`, or a minion, has been read, in this matchup or an earlier one.
    pub(super) is_stated: bool,
    /// Whether minions were added or buffed since the last matchup ended.
    is_edited: bool,
    pub(super) hero: Hero,
    pub(super) teammate: Option<Box<Draft<'t>>>,
}

impl<'t> Draft<'t> {
    /// This board, and then its teammate's.
    pub(super) fn team(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(self.teammate.as_deref())
    }

    pub(super) fn has_minions(&self) -> bool {
        self.team().any(|draft| !draft.entries.is_empty())
    }

    pub(super) fn is_edited(&self) -> bool {
        self.team().any(|draft| draft.is_edited)
    }

    /// The places where this matchup has aimed the hero power, from the left.
    pub(super) fn aims(&self) -> impl Iterator<Item = Piece<'t>> {
        self.entries.iter().filter_map(|entry| entry.aim)
    }

    /// `board` or `vs`.
    pub(super) fn begin(&mut self) {
        self.entries.clear();
        (self.is_stated, self.is_edited) = (true, false);
        self.teammate = None;
        self.hero.parts().for_each(|part| part.forget_if_carried());
    }

    pub(super) fn add(
        &mut self,
        line: &MinionLine<'t>,
        place: Piece<'t>,
        cards: &CardSet,
    ) -> Result<(), ParseError> {
        if self.entries.len() == MAX_MINIONS {
            let message = format!("expected at most {MAX_MINIONS} minions, found an eighth");
            let hint = "\"vs\" begins the second board, and \"board\" a new first one";
            return Err(place.error(message).with_hint(hint));
        }
        self.entries.push(Entry::from_line(line, place, cards)?);
        (self.is_stated, self.is_edited) = (true, true);
        Ok(())
    }

    pub(super) fn give(&mut self, give: &Give<'t>, cards: &CardSet) -> Result<(), ParseError> {
        let count = self.entries.len();
        // A group may be empty, but one minion that is not there is a slip.
        let mut is_found = self.is_stated && matches!(give.who, Who::All | Who::Tribe(_));
        for (at, entry) in self.entries.iter_mut().enumerate() {
            if give.who.names(entry.minion, at + 1, count, cards) {
                entry.apply(&give.buffs, cards)?;
                (is_found, self.is_edited) = (true, true);
            }
        }
        if is_found {
            return Ok(());
        }
        let (board, who) = (
            BySide::new("first", "second")[give.side],
            quoted(give.place.as_str()),
        );
        let message = format!("expected {who} to name a minion of the {board} board, found none");
        let hint =
            "\"give\" buffs the first board's minions so far, and \"give enemy\" the second's";
        Err(give.place.error(message).with_hint(hint))
    }

    fn board(&self, minion: fn(&Entry<'t>) -> Minion, cards: &CardSet) -> Board {
        Board {
            minions: self.entries.iter().map(minion).collect(),
            teammate: (self.teammate.as_ref()).map(|draft| draft.board(minion, cards).into()),
            ..self.hero.board(cards)
        }
    }

    fn settle(&mut self, auras: Bonuses, cards: &CardSet) -> Result<(), ParseError> {
        let has_new_aim = self.aims().next().is_some();
        for (entry, aura) in self.entries.iter_mut().zip(auras) {
            if has_new_aim {
                entry.minion = entry.minion.with_aim(entry.aim.is_some());
            }
            entry.settle(aura, cards)?;
        }
        self.is_edited = false;
        self.hero.parts().for_each(|part| part.carry());
        Ok(())
    }
}

/// Ends a matchup: gives its boards, without auras, and leaves them to carry over to the next.
pub(super) fn settle(
    drafts: &mut BySide<Draft<'_>>,
    cards: &CardSet,
) -> Result<BySide<Board>, ParseError> {
    let listed = BySide::from_fn(|side| drafts[side].board(|entry| entry.listed, cards));
    let auras = aura_bonuses(cards, BySide::from_fn(|side| &listed[side]));
    for side in Side::BOTH {
        let [own, entered] = auras[side];
        drafts[side].settle(own, cards)?;
        if let Some(teammate) = &mut drafts[side].teammate {
            teammate.settle(entered, cards)?;
        }
    }
    Ok(BySide::from_fn(|side| {
        drafts[side].board(|entry| entry.minion, cards)
    }))
}
