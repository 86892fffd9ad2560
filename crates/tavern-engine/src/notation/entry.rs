//! A minion while its matchup is being read.

use sim_core::text::ParseError;

use super::buff::{Buff, Buffs};
use super::minion::{MAX_STAT, MinionLine, Written};
use super::piece::Piece;
use crate::{CardSet, Minion};

/// The least health that a minion may start with: 0 only for a card that is printed so.
pub(super) fn least_health(cards: &CardSet, minion: Minion) -> i64 {
    cards.fresh(minion.kind).health.min(1).into()
}

#[derive(Debug)]
pub(super) struct Entry<'t> {
    /// Its keywords and attachments so far, with the stats that it had before any buff.
    pub(super) minion: Minion,
    /// As its own line left it, which is how the auras in its written stats saw it.
    pub(super) listed: Minion,
    written: Option<Written<'t>>,
    added_attack: i64,
    added_health: i64,
    /// Attack stops at 0 after each line, so a later line's buff counts from there.
    least_attack: i64,
    /// The last buff that lowered its health, or else its line.
    blame: Piece<'t>,
    /// Where this matchup, and not an earlier one, aimed the hero power at it.
    pub(super) aim: Option<Piece<'t>>,
}

impl<'t> Entry<'t> {
    pub(super) fn from_line(
        line: &MinionLine<'t>,
        place: Piece<'t>,
        cards: &CardSet,
    ) -> Result<Self, ParseError> {
        let mut entry = Self::new(line.fresh, place);
        entry.apply(&line.buffs, cards)?;
        (entry.listed, entry.written) = (entry.minion, line.written);
        if entry.written.is_some() {
            // Written health is what is left after the damage.
            entry.added_health += i64::from(entry.minion.damage);
        }
        Ok(entry)
    }

    fn new(minion: Minion, place: Piece<'t>) -> Self {
        Self {
            minion,
            listed: minion,
            written: None,
            added_attack: 0,
            added_health: 0,
            least_attack: 0,
            blame: place,
            aim: None,
        }
    }

    pub(super) fn apply(&mut self, buffs: &Buffs<'t>, cards: &CardSet) -> Result<(), ParseError> {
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
                Buff::Attach(run) => {
                    let attached = cards.attach_run(minion, run);
                    minion = attached.map_err(|error| place.refused(&error))?;
                    if let Some(magnet) = cards.magnet(run.kind) {
                        attack += i64::from(magnet.attack) * i64::from(run.count);
                        health += i64::from(magnet.health) * i64::from(run.count);
                    }
                }
                Buff::Damage(damage) => {
                    let total = minion.damage.saturating_add(damage);
                    health -= i64::from(total - minion.damage);
                    (minion.damage, self.blame) = (total, place);
                }
                Buff::Number(value) => {
                    let numbered = cards.with_number(minion, place.as_str(), value);
                    minion = numbered.map_err(|error| place.refused(&error))?;
                }
                Buff::Aimed => (minion, self.aim) = (minion.with_aim(true), Some(place)),
                Buff::Level(_) => {}
            }
        }
        self.minion = minion.with_stats(self.minion.attack, self.minion.health);
        self.added_attack = self.added_attack.saturating_add(attack);
        self.added_health = self.added_health.saturating_add(health);
        self.least_attack = self.least_attack.saturating_add(attack).max(0);
        Ok(())
    }

    /// Takes `aura` out of any written stats, and adds the buffs.
    pub(super) fn settle(&mut self, aura: (i64, i64), cards: &CardSet) -> Result<(), ParseError> {
        let least = least_health(cards, self.minion);
        let (attack, health) = match self.written {
            Some(written) => without_aura(written, aura, least)?,
            None => (self.minion.attack.into(), self.minion.health.into()),
        };
        let attack = (attack.saturating_add(self.added_attack)).max(self.least_attack);
        let health = health.saturating_add(self.added_health);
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
