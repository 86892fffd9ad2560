//! One minion in a key: its kind, attack and health, and then only what differs from its card.

use super::bytes::{bits, flags};
use super::{KeyReader, KeyWriter};
use crate::Keywords;
use crate::battle::board::Who;
use crate::battle::state::{Attached, Snapshot, State};
use crate::ir::{KindId, Program, Reach, Traits, Unit};

/// What a key holds of a minion beyond its unit.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extras {
    /// Its place by age among the summoned minions whose ages matter.
    pub(super) rank: Option<u32>,
    has_counts: bool,
    pub(super) has_belongings: bool,
}

/// The traits that a battle can change, apart from keywords and those that abilities give.
const CHANGING: Traits = Traits(Traits::TRIBES.0 | Traits::PERSONAL.0 | Traits::DESTROYED.0);

impl State {
    #[inline(always)]
    pub(crate) fn pack_minion(
        &self,
        program: &Program,
        who: Who,
        rank: Option<u8>,
        key: &mut KeyWriter<'_>,
    ) {
        let unit = self.unit(who);
        // The id is in the rank. The others follow from the kind and the attachments, or mean
        // nothing between steps.
        let Unit {
            traits,
            attack,
            health,
            max_health,
            aura_attack,
            aura_health,
            aura_keywords,
            kind,
            attached,
            declared: _,
            own_triggers: _,
            starts: _,
            id: _,
            tier: _,
            died_at: _,
            killer: _,
        } = *unit;
        let fresh = program.kind(kind);
        let changed = (traits.0 ^ fresh.unit.traits.0) & CHANGING.0;
        let has_keywords = unit.keywords() != fresh.unit.keywords();
        let is_damaged = self.reach.has(Reach::READS_MAX_HEALTH) && max_health != health;
        let has_auras = aura_attack | aura_health != 0 || !aura_keywords.is_empty();
        let counts = self.counts(who).filter(|counts| {
            attached > 0
                || counts.numbers[0] != fresh.starting_numbers()
                || counts.shield_hits != 0
                || counts.counters.iter().any(|&counter| counter != 0)
        });
        let extras = bits([
            has_keywords,
            is_damaged,
            has_auras,
            attached > 0,
            rank.is_some(),
            changed != 0,
            counts.is_some(),
        ]);
        key.0
            .extend((kind.0 << 1 | u16::from(extras != 0)).to_le_bytes());
        key.stat(attack);
        key.stat(health);
        if extras == 0 {
            return;
        }
        key.number(extras);
        if has_keywords {
            key.number(unit.keywords().0);
        }
        if is_damaged {
            key.stat(max_health);
        }
        if has_auras {
            key.stat(aura_attack);
            key.stat(aura_health);
            key.number(aura_keywords.0);
        }
        if attached > 0 {
            key.number(attached);
        }
        if let Some(rank) = rank {
            key.number(rank);
        }
        if changed != 0 {
            key.wide(changed >> CHANGING.0.trailing_zeros());
        }
        let held = self.attachments(who);
        for &Attached { kind, count } in held {
            key.number(kind.0);
            key.number(count);
        }
        if let Some(counts) = counts {
            key.sparse(&counts.counters);
            key.stat(counts.shield_hits);
            let is_held = [true]
                .into_iter()
                .chain(held.iter().map(|held| held.count > 0));
            for (numbers, is_held) in counts.numbers.iter().zip(is_held) {
                key.sparse(if is_held { numbers } else { &[] });
            }
        }
    }
}

impl KeyReader<'_> {
    /// Reads a minion up to its [`belongings`](Self::belongings).
    #[inline(always)]
    pub(crate) fn unit(&mut self, program: &Program) -> (Unit, Extras) {
        let head = u16::from_le_bytes([(); 2].map(|()| self.0.next().copied().unwrap_or(0)));
        let mut unit = program.kind(KindId(head >> 1)).unit;
        (unit.attack, unit.health) = (self.stat(), self.stat());
        unit.max_health = unit.health;
        if head & 1 == 0 {
            return (unit, Extras::default());
        }
        let [
            has_keywords,
            is_damaged,
            has_auras,
            has_attachments,
            has_rank,
            is_changed,
            has_counts,
        ] = flags(self.number());
        if has_keywords {
            unit.set_keywords(Keywords(self.number()));
        }
        if is_damaged {
            unit.max_health = self.stat();
        }
        if has_auras {
            (unit.aura_attack, unit.aura_health) = (self.stat(), self.stat());
            unit.aura_keywords = Keywords(self.number());
        }
        if has_attachments {
            unit.attached = self.number() as u8;
        }
        let rank = has_rank.then(|| self.number());
        if is_changed {
            unit.traits.0 ^= self.wide() << CHANGING.0.trailing_zeros();
        }
        let has_belongings = has_attachments || has_counts;
        (
            unit,
            Extras {
                rank,
                has_counts,
                has_belongings,
            },
        )
    }

    /// Reads the attachments and the numbers of the snapshot's unit.
    pub(crate) fn belongings(
        &mut self,
        program: &Program,
        extras: Extras,
        snapshot: &mut Snapshot,
    ) {
        let Snapshot {
            unit,
            attachments,
            counts,
            zone: _,
        } = snapshot;
        for held in &mut attachments[..unit.attached.into()] {
            (held.kind, held.count) = (KindId(self.number() as u16), self.number() as u16);
            if held.count > 0 {
                let abilities = &program.kind(held.kind).abilities;
                unit.traits |= abilities.traits;
                unit.own_triggers |= abilities.own_triggers;
                unit.starts |= abilities.starts;
            }
        }
        counts.numbers[0] = program.kind(unit.kind).starting_numbers();
        if extras.has_counts {
            (counts.counters, counts.shield_hits) = (self.sparse(), self.stat());
            counts.numbers[..=unit.attached.into()].fill_with(|| self.sparse());
        }
    }
}
