//! Auras that change stats and keywords. Each minion remembers what they give it, and is brought up
//! to date only when the boards change in a way that could matter to it.

use sim_core::{Observer, RandomSource, Side};

use crate::battle::board::mask::{Positions, bit, count};
use crate::battle::board::{Selection, Slot};
use crate::battle::run::Reader;
use crate::battle::{Fight, State};
use crate::cards::Trigger;
use crate::ir::{
    Ability, AbilitySet, BuffOp, Change, Features, Guards, Lane, Op, Program, Selector, Targets,
    Traits, Unit,
};
use crate::{Event, Keywords};

/// How many looks at an aura count as one piece of work.
const LOOKS_PER_WORK: u64 = 64;

/// How many times in a row auras may change the damage that auras read.
const MAX_PASSES: u32 = 16;

/// One aura of a hero or a minion on the board.
#[derive(Clone, Copy)]
pub(super) struct Aura<'p> {
    pub(super) owner: Slot,
    pub(super) holder: u8,
    /// How many of it are stacked there.
    pub(super) count: u16,
    pub(super) ability: &'p Ability,
}

impl State {
    /// Calls `visit` on the auras of each of a unit's holders that `is_wanted` takes.
    #[inline(always)]
    pub(super) fn each_aura_of<'p>(
        &self,
        program: &'p Program,
        owner: Slot,
        is_wanted: impl Fn(&AbilitySet) -> bool,
        mut visit: impl FnMut(Aura<'p>),
    ) {
        for holder in self.holders_with(program, owner.into(), Trigger::Aura) {
            let held = self.holder(owner, holder);
            let abilities = &program.kind(held.kind).abilities;
            if !is_wanted(abilities) || held.count == 0 {
                continue;
            }
            for ability in &abilities.list {
                if ability.hook.trigger == Trigger::Aura {
                    let count = held.count;
                    visit(Aura {
                        owner,
                        holder,
                        count,
                        ability,
                    });
                }
            }
        }
    }

    #[inline]
    pub(super) fn aura_reader<'a>(&'a self, program: &'a Program, aura: Aura<'_>) -> Reader<'a> {
        Reader::for_aura(program, self, aura.owner, aura.holder)
    }

    /// Whether an aura's `when` holds.
    #[inline]
    pub(super) fn is_active(&self, program: &Program, aura: Aura<'_>) -> bool {
        aura.ability
            .guards
            .as_deref()
            .is_none_or(|guards| self.guards_hold(program, aura, guards))
    }

    #[inline(never)]
    fn guards_hold(&self, program: &Program, aura: Aura<'_>, guards: &Guards) -> bool {
        self.aura_reader(program, aura).is_ready(guards)
    }

    /// Those of `among`, on one side, that an aura with these targets covers.
    #[inline(always)]
    pub(super) fn covered(
        &self,
        program: &Program,
        aura: Aura<'_>,
        targets: &Targets,
        side: Side,
        among: u8,
    ) -> u8 {
        match targets {
            Targets::Selected(selector) => self.selected(program, aura, selector, side, among),
            _ if side != aura.owner.side() => 0,
            Targets::Side { with_owner, test } => {
                let (order, mut covered) = (&self.rows[side].order, 0);
                for position in Positions(among) {
                    let minion = order.at(position);
                    if test.admits(self.units[minion].own_traits())
                        && (*with_owner || minion != aura.owner)
                    {
                        covered |= bit(position);
                    }
                }
                covered
            }
            Targets::Owner | Targets::Subject | Targets::RandomEnemy => {
                among & self.rows[side].mask_of(aura.owner)
            }
        }
    }

    #[inline(never)]
    fn selected(
        &self,
        program: &Program,
        aura: Aura<'_>,
        selector: &Selector,
        side: Side,
        among: u8,
    ) -> u8 {
        let reader = self.aura_reader(program, aura);
        let members = reader.group(selector.group, false).board & Selection::new(side, among);
        let passing = reader.keep(members.into(), |minion| {
            reader.passes(&selector.filter, minion)
        });
        passing.board.on(side)
    }

    /// The minions whose own auras depend on other minions.
    #[inline]
    fn counting_sources(&self) -> Selection {
        let sources = Selection::from_fn(|side| self.rows[side].lane(Lane::Aura));
        sources.keep(|side, position| {
            self.units[self.rows[side].order.at(position)]
                .traits
                .has(Traits::AURA_COUNTS)
        })
    }

    /// Whose auras may be out of date, now that minions with these traits have joined or left
    /// `side`.
    #[inline]
    fn stale_auras(&self, side: Side, movers: Traits) -> Selection {
        let is_counted = movers.has(self.alerts.counted);
        let counters = if is_counted {
            self.counting_sources()
        } else {
            Selection::NOBODY
        };
        if !(movers.has(Traits::AURA_SOURCE) || is_counted && self.has(Features::AURA_SHIFTS)) {
            counters
        } else if self.has(Features::AURA_ACROSS) {
            Selection::EVERYONE
        } else {
            counters | Selection::new(side, 0x7F)
        }
    }

    /// Brings these minions' auras up to date, and calls `changed` for each that differs. Returns
    /// the work that it took.
    #[inline(always)]
    pub(crate) fn refresh_auras(
        &mut self,
        program: &Program,
        minions: Selection,
        mut changed: impl FnMut(&Unit),
    ) -> i32 {
        match self.has(Features::AURA_READS_DAMAGE) {
            true => self.settle_auras(program, &mut changed),
            false => self.refresh_once(program, minions, &mut changed),
        }
    }

    /// Losing health from an aura can leave a minion less damaged, which other auras then follow.
    /// If that does not end, it is more work than a step may do.
    #[cold]
    fn settle_auras(&mut self, program: &Program, changed: &mut impl FnMut(&Unit)) -> i32 {
        let mut work = 0i32;
        for _ in 0..MAX_PASSES {
            let damage = self.damage_on_the_boards();
            work = work.saturating_add(self.refresh_once(program, Selection::EVERYONE, changed));
            if self.damage_on_the_boards() == damage {
                return work;
            }
        }
        i32::MAX
    }

    fn damage_on_the_boards(&self) -> i64 {
        let on = |side: Side| {
            let row = &self.rows[side];
            Positions(row.everyone()).map(|position| &self.units[row.order.at(position)])
        };
        let damage = |unit: &Unit| i64::from(unit.max_health) - i64::from(unit.health);
        Side::BOTH.into_iter().flat_map(on).map(damage).sum()
    }

    #[inline(always)]
    fn refresh_once(
        &mut self,
        program: &Program,
        minions: Selection,
        changed: &mut impl FnMut(&Unit),
    ) -> i32 {
        let mut refresh = |side: Side| match minions.on(side) & self.rows[side].everyone() {
            0 => 0,
            stale => self.refresh_row(program, side, stale, changed),
        };
        let looks = refresh(Side::First) + refresh(Side::Second);
        i32::try_from(looks / LOOKS_PER_WORK).unwrap_or(i32::MAX)
    }

    /// Returns how many looks it took.
    #[inline(never)]
    fn refresh_row(
        &mut self,
        program: &Program,
        side: Side,
        stale: u8,
        changed: &mut impl FnMut(&Unit),
    ) -> u64 {
        let mut bonuses = Bonuses {
            side,
            stale,
            looks: 0,
            each: Default::default(),
        };
        self.add_auras_from(program, side, &mut bonuses);
        if self.has(Features::AURA_ACROSS | Features::HERO_AURA) {
            self.add_far_auras(program, &mut bonuses);
        }
        for position in Positions(stale) {
            let slot = self.rows[side].order.at(position);
            let bonus = *bonuses.at(position);
            let unit = &mut self.units[slot];
            if bonus.attack < 0 {
                self.core.alerts.features |= Features::AURA_LOWERS;
            } else if (bonus.attack, bonus.health, bonus.gain)
                == (unit.aura_attack, unit.aura_health, unit.aura_keywords)
            {
                continue;
            }
            let before = (unit.attack, unit.health, unit.max_health, unit.keywords());
            if unit.set_auras(bonus.attack, bonus.health, bonus.gain) {
                self.core.rows[side].update(position, unit);
            }
            if (unit.attack, unit.health, unit.max_health, unit.keywords()) != before {
                changed(unit);
            }
        }
        bonuses.looks
    }

    /// Adds what the auras of one side's minions give.
    #[inline(always)]
    fn add_auras_from(&self, program: &Program, side: Side, bonuses: &mut Bonuses) {
        let row = &self.rows[side];
        let stale = if side == bonuses.side {
            bonuses.stale
        } else {
            0
        };
        for position in Positions(row.lane(Lane::Aura)) {
            let owner = row.order.at(position);
            let unit = &self.units[owner];
            // The operand of a card's only aura, if that is a fixed buff for its own side.
            match &program.kind(unit.kind).abilities.side_aura {
                Some(aura) if unit.attached == 0 => {
                    let left_out = if aura.with_owner { 0 } else { bit(position) };
                    for position in Positions(stale & !left_out) {
                        if aura
                            .test
                            .admits(self.units[row.order.at(position)].own_traits())
                        {
                            bonuses.at(position).add(aura.change);
                        }
                    }
                }
                _ if unit.traits.has(Traits::AURA_SOURCE) || stale & bit(position) != 0 => {
                    self.add_auras_of(program, owner, bonuses);
                }
                _ => {}
            }
        }
    }

    /// Adds what the auras of the heroes and of the enemies give.
    #[inline(never)]
    fn add_far_auras(&self, program: &Program, bonuses: &mut Bonuses) {
        let (side, is_across) = (bonuses.side, self.has(Features::AURA_ACROSS));
        if is_across {
            self.add_auras_from(program, !side, bonuses);
        }
        self.add_auras_of(program, Slot::hero(side), bonuses);
        if is_across {
            self.add_auras_of(program, Slot::hero(!side), bonuses);
        }
    }

    #[inline(never)]
    fn add_auras_of(&self, program: &Program, owner: Slot, bonuses: &mut Bonuses) {
        let has_aura = |abilities: &AbilitySet| abilities.lanes & Lane::Aura.bit() != 0;
        self.each_aura_of(program, owner, has_aura, |aura| {
            self.add_aura(program, aura, bonuses);
        });
    }

    #[inline(never)]
    fn add_aura(&self, program: &Program, aura: Aura<'_>, bonuses: &mut Bonuses) {
        let Op::Buff(buff) = &aura.ability.op else {
            return;
        };
        let covered = self.covered(program, aura, &buff.targets, bonuses.side, bonuses.stale);
        // An aura with small amounts and filters is one look for each minion.
        let cost = aura.ability.cost as u64;
        bonuses.looks += (1 + (cost - 1) * LOOKS_PER_WORK) * u64::from(count(bonuses.stale));
        if covered != 0 && self.is_active(program, aura) {
            self.add_active_aura(program, aura, buff, covered, bonuses);
        }
    }

    /// Adds what one active aura gives to the minions that it covers.
    #[inline(always)]
    fn add_active_aura(
        &self,
        program: &Program,
        aura: Aura<'_>,
        buff: &BuffOp,
        covered: u8,
        bonuses: &mut Bonuses,
    ) {
        let reader = self.aura_reader(program, aura);
        let stacked = |mut attack: i32, mut health: i32| {
            if aura.count > 1 {
                let count = aura.count.into();
                (attack, health) = (attack.saturating_mul(count), health.saturating_mul(count));
            }
            Change {
                attack,
                health,
                ..buff.change
            }
        };
        match buff.amounts.as_deref() {
            None => bonuses.add(covered, stacked(buff.change.attack, buff.change.health)),
            Some([attack, health]) if attack.is_per_target() || health.is_per_target() => {
                for position in Positions(covered) {
                    let it =
                        Some(reader.candidate(self.rows[bonuses.side].order.at(position).into()));
                    let change =
                        stacked(reader.value_for(attack, it), reader.value_for(health, it));
                    bonuses.at(position).add(change);
                }
            }
            Some([attack, health]) => {
                bonuses.add(covered, stacked(reader.value(attack), reader.value(health)));
            }
        }
    }
}

/// What the auras give some of one side's minions.
struct Bonuses {
    side: Side,
    /// The mask of those minions.
    stale: u8,
    /// How many looks it has taken.
    looks: u64,
    each: [Bonus; 8],
}

impl Bonuses {
    #[inline]
    fn at(&mut self, position: u8) -> &mut Bonus {
        &mut self.each[usize::from(position % 8)]
    }

    #[inline(always)]
    fn add(&mut self, covered: u8, change: Change) {
        for position in Positions(covered) {
            self.at(position).add(change);
        }
    }
}

/// What the auras give one minion.
#[derive(Clone, Copy, Default)]
struct Bonus {
    attack: i32,
    health: i32,
    gain: Keywords,
}

impl Bonus {
    #[inline]
    fn add(&mut self, change: Change) {
        (self.attack, self.health) = match (
            self.attack.checked_add(change.attack),
            self.health.checked_add(change.health),
        ) {
            (Some(attack), Some(health)) => (attack, health),
            _ => self.saturated(change),
        };
        self.gain = self.gain | change.gain;
    }

    #[cold]
    fn saturated(self, change: Change) -> (i32, i32) {
        (
            self.attack.saturating_add(change.attack),
            self.health.saturating_add(change.health),
        )
    }
}

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    #[inline(never)]
    pub(super) fn refresh_auras_of(&mut self, minions: Selection) {
        let (set, observer) = (self.cards.tag(), &mut *self.observer);
        let report = |unit: &Unit| {
            observer.observe(Event::Changed {
                minion: unit.fighter(set),
            });
        };
        let work = self.state.refresh_auras(self.program, minions, report);
        self.spend_fuel(work);
    }

    #[inline]
    pub(crate) fn refresh_all_auras(&mut self) {
        self.refresh_auras_if(Features::AURA);
    }

    /// Updates every aura, in a battle that has one of these features of auras.
    #[inline]
    pub(super) fn refresh_auras_if(&mut self, features: Features) {
        if self.state.has(features) {
            self.refresh_auras_of(Selection::EVERYONE);
        }
    }

    /// Updates the auras on a newcomer, and on any minion that its arrival concerns.
    #[inline]
    pub(super) fn refresh_auras_after_arrival(&mut self, newcomer: Slot, position: u8) {
        let (state, side) = (&*self.state, newcomer.side());
        let stale = state.stale_auras(side, state.units[newcomer].traits);
        let unit = &state.units[newcomer];
        let is_in_reach = state.rows[side].lane(Lane::Aura) != 0
            || state.has(Features::AURA_ACROSS | Features::HERO_AURA)
            // A copy comes with the auras that its original had.
            || unit.aura_attack | unit.aura_health != 0
            || !unit.aura_keywords.is_empty();
        if is_in_reach || !stale.is_empty() {
            self.refresh_auras_of(stale | Selection::one(side, position));
        }
    }

    #[inline(never)]
    pub(super) fn refresh_auras_after_deaths(&mut self) {
        let stale = |side| self.state.stale_auras(side, self.state.fallen[side].traits);
        let stale = stale(Side::First) | stale(Side::Second);
        if !stale.is_empty() && self.state.has(Features::AURA) {
            self.refresh_auras_of(stale);
        }
    }
}
