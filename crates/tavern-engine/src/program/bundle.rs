//! The abilities of one card, attachment or hero power, summed up.

use super::{
    Alerts, Effect, Features, Lane, Op, Reach, Shortcut, Source, Spawn, Test, Traits, Value,
};
use crate::Keywords;
use crate::cards::{Group, Trigger};

/// A list of effects, and what a board that holds them must look out for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bundle {
    pub(crate) effects: Vec<Effect>,
    /// What they add to their holder's traits.
    pub(crate) traits: Traits,
    /// Bit 0 of each [`Lane`] that they put their holder in.
    pub(crate) lanes: u64,
    pub(crate) alerts: Alerts,
    pub(crate) reach: Reach,
}

impl Bundle {
    pub(super) fn add(&mut self, effect: Effect) {
        match effect.op {
            Op::CopySummons(_) => self.note_multiplier(Features::COPIES_SUMMONS),
            Op::RepeatDeaths(_) => self.note_multiplier(Features::REPEATS_DEATHS),
            Op::Buff(attack, health, ..) if effect.trigger == Trigger::Aura => {
                self.note_aura(&effect, attack, health);
            }
            _ => self.note_triggered(&effect),
        }
        if self
            .alerts
            .features
            .has(Features::WATCHED_COMBAT | Features::AURA_TOUCHY)
        {
            self.alerts.eventful = Traits::MINION;
        }
        self.effects.push(effect);
    }

    /// See [`Kind::sole_effect`](super::Kind::sole_effect).
    pub(super) fn sole_effect(&self) -> Option<Effect> {
        match self.effects[..] {
            [effect] if effect.times == 1 && !effect.is_fussy => Some(effect),
            _ => None,
        }
    }

    /// See [`Kind::hatches`](super::Kind::hatches).
    pub(super) fn hatches(&self) -> Option<(Spawn, u8)> {
        let effect = self.sole_effect()?;
        let Shortcut::Summon(spawn, count) = effect.shortcut else {
            return None;
        };
        let always = effect.hears == Effect::hearing(Trigger::Death, true)
            && effect.condition == Test::default();
        (always && spawn.is_plain()).then_some((spawn, count))
    }

    fn note_triggered(&mut self, effect: &Effect) {
        self.reach |= match effect.op {
            Op::Summon(spawn, _) => match spawn.source {
                Source::Memory(number) => Reach::SUMMONS | Reach::memory(number.into()),
                Source::Kind(_) | Source::Pool { .. } => Reach::SUMMONS,
            },
            Op::Buff(_, _, gain, _) if gain.contains(Keywords::REBORN) => Reach::SUMMONS,
            Op::Custom(_) => Reach::EVERYTHING,
            _ => Reach::default(),
        };
        let trigger = effect.trigger;
        if effect.answers_own(trigger) {
            self.traits |= Traits::own(trigger);
        }
        if effect.subjects != Group::This || trigger == Trigger::Summon {
            self.lanes |= Lane::watching(trigger).bit();
            self.alerts.features |= Features::watched(trigger);
            if matches!(trigger, Trigger::Death | Trigger::AfterDeath) {
                self.alerts.mourned |= effect.condition.telltale();
            }
        }
        if trigger == Trigger::Summon && !effect.op.is_quiet() {
            self.alerts.features |= Features::LOUD_SUMMONS;
        }
    }

    fn note_multiplier(&mut self, feature: Features) {
        self.lanes |= Lane::Multiplier.bit();
        self.alerts.features |= feature;
    }

    fn note_aura(&mut self, effect: &Effect, attack: Value, health: Value) {
        self.lanes |= Lane::Aura.bit();
        self.alerts.features |= Features::AURA;
        let covers_others = !matches!(effect.selector.group, Group::This | Group::Subject);
        if covers_others {
            self.traits |= Traits::AURA_SOURCE;
        }
        self.note_aura_group(effect.selector.group, effect.selector.test, true);
        for value in [attack, health] {
            if let Value::Count(_, group, test) = value {
                self.note_aura_group(group, test, covers_others);
                self.alerts.counted |= test.telltale();
                if covers_others {
                    self.alerts.features |= Features::AURA_SHIFTS;
                }
            }
        }
        if matches!(attack, Value::Fixed(..0) | Value::Count(..0, ..)) {
            self.alerts.features |= Features::AURA_TOUCHY;
        }
        if !matches!(health, Value::Fixed(0)) {
            self.reach |= Reach::READS_MAX_HEALTH;
        }
        self.alerts.mourned |= self.alerts.counted;
    }

    /// Notes a group that an aura covers or counts.
    fn note_aura_group(&mut self, group: Group, test: Test, affects_others: bool) {
        match group {
            Group::Enemies | Group::Others | Group::All if affects_others => {
                self.alerts.features |= Features::AURA_ACROSS;
            }
            Group::Neighbours => {
                self.alerts.features |= Features::AURA_SHIFTS;
                self.alerts.counted |= Traits::MINION;
            }
            _ => {}
        }
        if test.asked.has(Traits::KEYWORDS) {
            self.alerts.features |= Features::AURA_TOUCHY;
        }
    }
}
