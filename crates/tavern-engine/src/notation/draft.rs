//! A side while it is being read. Its stats cannot be known until the auras of both sides are.

use sim_core::text::{ParseError, quoted};
use sim_core::{BySide, Side};

use super::give::{Give, Who};
use super::minion::{Buff, Buffs, MAX_STAT, MinionLine, Written};
use super::piece::Piece;
use crate::{Board, CardSet, HeroPowerId, MAX_MINIONS, Matchup, Minion};

/// The attack and health that auras give each minion, whatever its own stats are. It is all zeros
/// if the boards cannot fight.
pub(super) fn aura_bonuses(
    cards: &CardSet,
    boards: &BySide<Board>,
) -> BySide<[(i64, i64); MAX_MINIONS]> {
    let stand_in = |side| {
        let board: &Board = &boards[side];
        let minions = board.minions.iter().map(|minion| minion.with_stats(1, 1));
        board.clone().with_minions(minions)
    };
    let mut bonuses = BySide::<[(i64, i64); MAX_MINIONS]>::default();
    if let Ok(matchup) = Matchup::new(cards, &stand_in(Side::First), &stand_in(Side::Second)) {
        for side in Side::BOTH {
            for (position, (attack, health)) in matchup.start.aura_bonuses(side).enumerate() {
                bonuses[side][position] = (attack.into(), health.into());
            }
        }
    }
    bonuses
}

/// The least health that a minion may start with: 0 only for a card that is printed so.
pub(super) fn least_health(cards: &CardSet, minion: Minion) -> i64 {
    cards.fresh(minion.kind).health.min(1).into()
}

#[derive(Debug)]
struct Entry<'t> {
    /// Its keywords and attachments so far, with the stats that it had before any buff.
    minion: Minion,
    /// As its own line left it, which is how the auras in its written stats saw it.
    listed: Minion,
    written: Option<Written<'t>>,
    added_attack: i64,
    added_health: i64,
    /// Attack stops at 0 after each line, so a later line's buff counts from there.
    least_attack: i64,
    /// The last buff that lowered its health, or else its line.
    blame: Piece<'t>,
}

impl<'t> Entry<'t> {
    fn new(minion: Minion, place: Piece<'t>) -> Self {
        Self {
            minion,
            listed: minion,
            written: None,
            added_attack: 0,
            added_health: 0,
            least_attack: 0,
            blame: place,
        }
    }

    fn apply(&mut self, buffs: &Buffs<'t>, cards: &CardSet) -> Result<(), ParseError> {
        let (mut minion, mut attack, mut health) = (self.minion, 0, 0);
        for &(buff, place) in buffs {
            match buff {
                Buff::Stats(more_attack, more_health) => {
                    attack += more_attack;
                    health += more_health;
                    if more_health < 0 {
                        self.blame = place;
                    }
                }
                Buff::Gain(keywords) => minion = minion.with_keywords(keywords),
                Buff::Lose(keywords) => minion = minion.without_keywords(keywords),
                Buff::Attach(code) => {
                    let attached = cards.attach(minion, place.as_str());
                    minion = attached.map_err(|error| place.refused(&error))?;
                    if let Some(magnet) = cards.magnet(code) {
                        attack += i64::from(magnet.attack);
                        health += i64::from(magnet.health);
                    }
                }
                Buff::Golden => {}
            }
        }
        self.minion = minion.with_stats(self.minion.attack, self.minion.health);
        self.added_attack += attack;
        self.added_health += health;
        self.least_attack = (self.least_attack + attack).max(0);
        Ok(())
    }

    /// Takes `aura` out of any written stats, and adds the buffs.
    fn settle(&mut self, aura: (i64, i64), cards: &CardSet) -> Result<(), ParseError> {
        let least = least_health(cards, self.minion);
        let (attack, health) = match self.written {
            Some(written) => without_aura(written, aura, least)?,
            None => (self.minion.attack.into(), self.minion.health.into()),
        };
        let attack = (attack + self.added_attack).max(self.least_attack);
        let health = health + self.added_health;
        if health < least {
            let message =
                format!("expected health of at least {least} after buffs, found {health}");
            return Err(self.blame.error(message));
        }
        let stat = |value: i64| value.min(MAX_STAT) as i32;
        *self = Self::new(
            self.minion.with_stats(stat(attack), stat(health)),
            self.blame,
        );
        Ok(())
    }
}

fn without_aura(
    written: Written<'_>,
    (attack, health): (i64, i64),
    least_health: i64,
) -> Result<(i64, i64), ParseError> {
    let own = (written.attack - attack, written.health - health);
    if written.health < least_health {
        Err((written.place).error("expected health of at least 1, found 0"))
    } else if own.0 < 0 || own.1 < least_health {
        let least = format!(
            "stats of at least {}/{}",
            attack.max(0),
            health + least_health
        );
        Err(written.place.expected(&least).with_hint(format!(
            "written stats include auras, which give this minion {attack:+}/{health:+}"
        )))
    } else {
        Ok(own)
    }
}

/// What is known of a hero, in this matchup or from an earlier one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fact<T> {
    value: Option<T>,
    is_carried: bool,
}

impl<T> Fact<T> {
    const UNKNOWN: Self = Self {
        value: None,
        is_carried: false,
    };

    pub(super) fn state(&mut self, value: Option<T>) {
        (self.value, self.is_carried) = (value, false);
    }

    fn forget_if_carried(&mut self) {
        self.value.take_if(|_| self.is_carried);
    }
}

#[derive(Debug)]
pub(super) struct Draft<'t> {
    entries: Vec<Entry<'t>>,
    /// Whether its `board` or `vs`, or a minion, has been read, in this matchup or an earlier one.
    pub(super) is_stated: bool,
    pub(super) level: Fact<u32>,
    pub(super) health: Fact<u32>,
    pub(super) hero_power: Fact<HeroPowerId>,
}

impl<'t> Draft<'t> {
    pub(super) fn new() -> Self {
        Self {
            entries: Vec::new(),
            is_stated: false,
            level: Fact::UNKNOWN,
            health: Fact::UNKNOWN,
            hero_power: Fact::UNKNOWN,
        }
    }

    pub(super) fn has_minions(&self) -> bool {
        !self.entries.is_empty()
    }

    /// `board` or `vs`.
    pub(super) fn begin(&mut self) {
        self.entries.clear();
        self.is_stated = true;
        self.level.forget_if_carried();
        self.health.forget_if_carried();
        self.hero_power.forget_if_carried();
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
        let mut entry = Entry::new(line.fresh, place);
        entry.apply(&line.buffs, cards)?;
        (entry.listed, entry.written) = (entry.minion, line.written);
        self.entries.push(entry);
        self.is_stated = true;
        Ok(())
    }

    pub(super) fn give(&mut self, give: &Give<'t>, cards: &CardSet) -> Result<(), ParseError> {
        let count = self.entries.len();
        // A group may be empty, but one minion that is not there is a slip.
        let mut is_found = self.is_stated && matches!(give.who, Who::All | Who::Tribe(_));
        for (at, entry) in self.entries.iter_mut().enumerate() {
            if give.who.names(entry.minion, at + 1, count, cards) {
                entry.apply(&give.buffs, cards)?;
                is_found = true;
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

    fn board(&self, minion: impl Fn(&Entry<'t>) -> Minion) -> Board {
        Board {
            minions: self.entries.iter().map(minion).collect(),
            level: self.level.value,
            health: self.health.value,
            hero_power: self.hero_power.value,
        }
    }
}

/// Ends a matchup: gives its boards, without auras, and leaves them to carry over to the next.
pub(super) fn settle(
    drafts: &mut BySide<Draft<'_>>,
    cards: &CardSet,
) -> Result<BySide<Board>, ParseError> {
    let listed = BySide::from_fn(|side| drafts[side].board(|entry| entry.listed));
    let auras = aura_bonuses(cards, &listed);
    for side in Side::BOTH {
        let draft = &mut drafts[side];
        for (entry, aura) in draft.entries.iter_mut().zip(auras[side]) {
            entry.settle(aura, cards)?;
        }
        draft.level.is_carried = true;
        draft.health.is_carried = true;
        draft.hero_power.is_carried = true;
    }
    Ok(BySide::from_fn(|side| {
        drafts[side].board(|entry| entry.minion)
    }))
}
