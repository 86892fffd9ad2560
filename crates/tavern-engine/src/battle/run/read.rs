//! Reading a battle for an ability: its groups, filters and amounts. Nothing here changes it.

use sim_core::Side;

use super::Context;
use crate::battle::State;
use crate::battle::board::mask::{self, bit};
use crate::battle::board::{Found, Members, Named, Selection, Slot, Who};
use crate::battle::state::Zone;
use crate::cards::{Group, Operator, Stat, Total};
use crate::ir::{Check, Expr, Filter, Guards, Program, Property, Test, Traits, Unit, Value};
use crate::{Keywords, MAX_MINIONS};

/// Minions that a running ability has named. They are kept by slot, since summons move them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Registers {
    pub(crate) picked: Named,
    pub(crate) summoned: Named,
}

/// What a filter or an amount calls `it`: a minion, or a card that is yet to become one.
#[derive(Clone, Copy)]
pub(crate) struct Candidate<'a> {
    pub(crate) unit: &'a Unit,
    pub(crate) who: Option<Who>,
}

#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    program: &'a Program,
    state: &'a State,
    context: Context,
    /// An aura has none, and sees minions' keywords without those from auras.
    registers: Option<&'a Registers>,
}

impl State {
    #[inline]
    pub(crate) fn everyone(&self) -> Selection {
        Selection::from_fn(|side| self.rows[side].everyone())
    }

    /// The mask of a unit, which is empty unless it is on the board.
    #[inline]
    pub(crate) fn mask_of(&self, who: Who) -> u8 {
        who.slot()
            .map_or(0, |slot| self.rows[slot.side()].mask_of(slot))
    }

    /// The masks of the positions left and right of a minion, or of where it died.
    #[inline]
    fn flanks(&self, who: Who) -> (u8, u8) {
        let own = self.mask_of(who);
        match self.unit(who).marker() {
            None => (own >> 1, own << 1),
            Some(marker) => {
                let right = bit(self.fallen[who.side()].gap(marker));
                (right >> 1, right)
            }
        }
    }

    #[inline]
    pub(crate) fn beside(&self, who: Who) -> u8 {
        let (left, right) = self.flanks(who);
        left | right
    }

    /// Those of `among`, on the other side, that are nearest to a minion with both boards centred.
    pub(crate) fn opposite(&self, who: Who, among: u8) -> u8 {
        let (own, other) = (&self.rows[who.side()], &self.rows[!who.side()]);
        // In half places from the middle of the row.
        let offset = |position: u8, len: u8| 2 * i32::from(position) + 1 - i32::from(len);
        let here = match (self.on_board(who), self.unit(who).marker()) {
            (Some(slot), _) => offset(own.order.find(slot), own.len),
            (None, Some(marker)) => offset(self.fallen[who.side()].gap(marker), own.len) - 1,
            (None, None) => return 0,
        };
        mask::least(among, |position| (offset(position, other.len) - here).abs())
    }

    /// Everyone who was found: those on the boards, the first side first, and then the rest.
    #[inline]
    pub(crate) fn each_of(&self, found: Found) -> Members {
        Members::new(found, &self.rows, Side::First, false)
    }

    /// As [`each_of`](Self::each_of), but with `own` side first and its enemies last, for where the
    /// order matters.
    #[inline]
    pub(crate) fn each_from(&self, own: Side, found: Found) -> Members {
        Members::new(found, &self.rows, own, true)
    }

    /// The mask of a side's minions of which something holds. It has no branch.
    #[inline(always)]
    pub(crate) fn mask_where(&self, side: Side, holds: impl Fn(&Unit) -> bool) -> u8 {
        let row = &self.rows[side];
        let add =
            |mask: u8, position| 2 * mask + u8::from(holds(&self.units[row.order.at(position)]));
        (0..MAX_MINIONS as u8).rev().fold(0, add) & row.everyone()
    }

    /// One minion, if it is on the board or stored, or if it has died and the dead are to be read.
    #[inline]
    pub(crate) fn alone(&self, who: Who, reads_dead: bool) -> Found {
        match self.mask_of(who) {
            0 if who.is_hero() || who.slot().is_ok() && !reads_dead => Found::NOBODY,
            0 => Found::NOBODY.with_off_board(who),
            own => Selection::new(who.side(), own).into(),
        }
    }
}

impl<'a> Reader<'a> {
    #[inline]
    pub(crate) fn new(
        program: &'a Program,
        state: &'a State,
        context: Context,
        registers: &'a Registers,
    ) -> Self {
        Self {
            program,
            state,
            context,
            registers: Some(registers),
        }
    }

    #[inline]
    pub(crate) fn for_aura(
        program: &'a Program,
        state: &'a State,
        owner: Slot,
        holder: u8,
    ) -> Self {
        let context = Context {
            holder,
            ..Context::about(owner)
        };
        Self {
            program,
            state,
            context,
            registers: None,
        }
    }

    #[inline]
    pub(crate) fn candidate(&self, who: Who) -> Candidate<'a> {
        Candidate {
            unit: self.state.unit(who),
            who: Some(who),
        }
    }

    /// The members of a group. A minion that the trigger names is one after its death only if
    /// `reads_dead`.
    #[inline]
    pub(crate) fn group(&self, group: Group, reads_dead: bool) -> Found {
        let (state, owner) = (self.state, self.context.owner);
        let side = owner.side();
        let everyone = |side: Side| Selection::new(side, state.rows[side].everyone());
        let friends = || everyone(side).without(Selection::new(side, state.mask_of(owner)));
        match group {
            Group::Friends => friends().into(),
            Group::Allies => everyone(side).into(),
            Group::Enemies => everyone(!side).into(),
            Group::Others => (friends() | everyone(!side)).into(),
            Group::All => state.everyone().into(),
            _ => self.narrow_group(group, reads_dead),
        }
    }

    /// The members of a group that is not made of whole rows.
    #[inline(never)]
    fn narrow_group(&self, group: Group, reads_dead: bool) -> Found {
        let (
            state,
            Context {
                owner,
                subject,
                opponent,
                holder,
                ..
            },
        ) = (self.state, self.context);
        let side = owner.side();
        let on =
            |side: Side, mask: u8| Selection::new(side, mask & state.rows[side].everyone()).into();
        let stored = |zone| {
            state
                .stored_where(side, |stored| stored.zone == zone)
                .into()
        };
        let kept = |register: fn(&Registers) -> Named| {
            let named = self.registers.map(register).unwrap_or_default();
            named.fold(Found::NOBODY, |found, who| {
                found.with(state.alone(who, false))
            })
        };
        match group {
            Group::This => state.alone(owner, reads_dead),
            Group::Subject => state.alone(subject, reads_dead),
            Group::Opponent => state.alone(opponent, reads_dead),
            Group::Killer => state.alone(Who(state.unit(subject).killer), reads_dead),
            Group::Picked => kept(|registers| registers.picked),
            Group::Summoned => kept(|registers| registers.summoned),
            Group::Hand => stored(Zone::Hand),
            Group::Dead => stored(Zone::Dead),
            Group::Teammates => stored(Zone::Teammate),
            Group::Remembered => owner
                .slot()
                .map_or(Found::NOBODY, |slot| stored(Zone::Remembered(slot, holder))),
            Group::Hero => Found::NOBODY.with_off_board(Slot::hero(side).into()),
            Group::EnemyHero => Found::NOBODY.with_off_board(Slot::hero(!side).into()),
            Group::Neighbours => on(side, state.beside(owner)),
            Group::SubjectNeighbours => on(subject.side(), state.beside(subject)),
            Group::OpponentNeighbours => on(opponent.side(), state.beside(opponent)),
            Group::Left => on(side, state.flanks(owner).0),
            Group::Right => on(side, state.flanks(owner).1),
            Group::Opposite => on(!side, state.opposite(owner, state.rows[!side].everyone())),
            Group::Friends | Group::Allies | Group::Enemies | Group::Others | Group::All => {
                self.group(group, reads_dead)
            }
        }
    }

    /// The members of a group that pass a filter.
    #[inline(always)]
    pub(crate) fn members(&self, group: Group, filter: &Filter, reads_dead: bool) -> Found {
        let mut found = self.group(group, reads_dead);
        if filter.test.asked != Traits::NONE {
            let passes = |unit: &Unit| self.passes_test(&filter.test, unit);
            let on_board = |side| match found.board.on(side) {
                0 => 0,
                members => members & self.state.mask_where(side, passes),
            };
            let board = Found::from(Selection::from_fn(on_board));
            found =
                board.with(self.keep(found.off_board().into(), |candidate| passes(candidate.unit)));
        }
        if !filter.checks.is_empty() && !found.is_empty() {
            found = self.keep_checked(found, &filter.checks);
        }
        found
    }

    #[inline(never)]
    fn keep_checked(&self, found: Found, checks: &[Check]) -> Found {
        self.keep(found, |candidate| self.passes_checks(checks, candidate))
    }

    #[inline(always)]
    pub(crate) fn keep(&self, found: Found, passes: impl Fn(Candidate<'a>) -> bool) -> Found {
        let state = self.state;
        let mut kept = Found::from(found.board.keep(|side, position| {
            let slot = state.rows[side].order.at(position);
            passes(Candidate {
                unit: &state.units[slot],
                who: Some(slot.into()),
            })
        }));
        for who in found.off_board() {
            if passes(self.candidate(who)) {
                kept = kept.with_off_board(who);
            }
        }
        kept
    }

    #[inline]
    fn passes_test(&self, test: &Test, unit: &Unit) -> bool {
        let hidden = if self.registers.is_some() {
            Keywords::NONE
        } else {
            unit.aura_keywords
        };
        test.admits(unit.traits.without(Traits::of(hidden)))
    }

    #[inline]
    pub(crate) fn passes(&self, filter: &Filter, candidate: Candidate<'_>) -> bool {
        self.passes_test(&filter.test, candidate.unit)
            && self.passes_checks(&filter.checks, candidate)
    }

    #[inline]
    pub(crate) fn passes_checks(&self, checks: &[Check], candidate: Candidate<'_>) -> bool {
        checks
            .iter()
            .all(|check| self.passes_check(check, candidate))
    }

    fn passes_check(&self, check: &Check, candidate: Candidate<'_>) -> bool {
        let Candidate { unit, who } = candidate;
        match check {
            Check::Alive => !unit.is_dying(),
            Check::OtherName => unit.kind.card() != self.state.unit(self.context.owner).kind.card(),
            Check::CommonestTribe => unit.traits.has(self.commonest_tribes()),
            Check::Attached(kinds) => who.is_some_and(|who| {
                (self.state.attachments(who).iter())
                    .any(|held| held.count > 0 && kinds.contains(&held.kind))
            }),
            Check::Is(group) => who.is_some_and(|who| self.is_in(*group, who)),
            Check::Where(condition) => self.evaluate(condition, Some(candidate)) != 0,
            Check::Any(filters) => self.passes_any(filters, candidate),
            Check::Not(filter) => !self.passes_any(std::slice::from_ref(filter), candidate),
            Check::Declared { asked, wanted } if self.registers.is_none() => {
                (unit.keywords() - unit.aura_keywords).declared_bits() & asked == *wanted
            }
            Check::Cost(_) | Check::Declared { .. } | Check::Card(_) | Check::OwnTrigger(_) => {
                check.decide(self.program, unit) == Some(true)
            }
        }
    }

    #[inline(never)]
    fn is_in(&self, group: Group, who: Who) -> bool {
        self.state
            .each_of(self.group(group, true))
            .any(|member| member == who)
    }

    #[inline(never)]
    fn passes_any(&self, filters: &[Filter], candidate: Candidate<'_>) -> bool {
        filters.iter().any(|filter| self.passes(filter, candidate))
    }

    /// The tribes that the most minions on the owner's side have, if any has one.
    #[inline(never)]
    pub(crate) fn commonest_tribes(&self) -> Traits {
        // Entry `n` holds the tribes that at least `n` minions have.
        let mut held_by = [Traits::NONE; MAX_MINIONS + 1];
        held_by[0] = Traits::TRIBES;
        for slot in self.state.rows[self.context.owner.side()].slots() {
            for count in (0..MAX_MINIONS).rev() {
                held_by[count + 1] |= held_by[count].within(self.state.units[slot].traits);
            }
        }
        let mut tribes = held_by[1..].iter().copied();
        tribes
            .rfind(|&tribes| tribes != Traits::NONE)
            .unwrap_or_default()
    }

    /// Whether an ability's phase has come, its condition holds, and it has a charge left.
    #[inline]
    pub(crate) fn is_ready(&self, guards: &Guards) -> bool {
        (guards.from_phase == 0 || self.state.has_reached_phase(guards.from_phase))
            && guards
                .when
                .as_ref()
                .is_none_or(|when| self.value(when) != 0)
            && guards
                .charges
                .as_ref()
                .is_none_or(|(charges, used)| self.number(*used) < self.value(charges))
    }

    /// An amount that is not about each target.
    #[inline]
    pub(crate) fn value(&self, value: &Value) -> i32 {
        self.value_for(value, None)
    }

    #[inline]
    pub(crate) fn value_for(&self, value: &Value, it: Option<Candidate<'_>>) -> i32 {
        match value {
            Value::Fixed(number) => *number,
            Value::Shared(expression) | Value::PerTarget(expression) => {
                self.evaluate(expression, it)
            }
        }
    }

    /// One of the numbers of the holder that the ability is on.
    #[inline]
    pub(crate) fn number(&self, number: u8) -> i32 {
        let numbers = self.state.numbers(self.context.owner, self.context.holder);
        numbers.map_or(0, |numbers| numbers[usize::from(number)])
    }

    /// Most of an expression is leaves, which are read in place.
    #[inline(always)]
    pub(crate) fn evaluate(&self, expression: &Expr, it: Option<Candidate<'_>>) -> i32 {
        match *expression {
            Expr::Fixed(number) => number,
            Expr::Number(number) => self.number(number),
            Expr::PlayerCounter { number, enemy } => {
                let side = self.context.owner.side();
                self.state
                    .counter(self.program, if enemy { !side } else { side }, number)
            }
            Expr::Operation(operator, ref operands) => self.operate(operator, operands, it),
            _ => self.look_up(expression, it),
        }
    }

    #[inline(never)]
    fn operate(&self, operator: Operator, [a, b]: &[Expr; 2], it: Option<Candidate<'_>>) -> i32 {
        match (operator, self.evaluate(a, it)) {
            (Operator::Times | Operator::And, 0) => 0,
            (_, a) => operator.apply(a, self.evaluate(b, it)),
        }
    }

    #[inline(never)]
    fn look_up(&self, expression: &Expr, it: Option<Candidate<'_>>) -> i32 {
        let player = || self.state.player(self.context.owner.side());
        match expression {
            Expr::Own(property) => self.property(*property, self.candidate(self.context.owner)),
            Expr::It(property) => it.map_or(0, |it| self.property(*property, it)),
            Expr::Carried => self.context.amount,
            Expr::Count(group, filter) => self.count(*group, filter),
            Expr::Total(total, property, group, filter) => {
                self.total(*total, *property, *group, filter)
            }
            Expr::HeroLevel => player().map_or(0, |player| player.level),
            Expr::HeroHealth => player().map_or(0, |player| player.health),
            Expr::Fixed(_) | Expr::Number(_) | Expr::PlayerCounter { .. } | Expr::Operation(..) => {
                self.evaluate(expression, it)
            }
        }
    }

    #[inline(never)]
    fn count(&self, group: Group, filter: &Filter) -> i32 {
        self.members(group, filter, false).count() as i32
    }

    #[inline(never)]
    fn total(&self, total: Total, property: Property, group: Group, filter: &Filter) -> i32 {
        let members = self.state.each_of(self.members(group, filter, true));
        let values = members.map(|who| self.property(property, self.candidate(who)));
        let combine = |all: i32, one| match total {
            Total::Sum => all.saturating_add(one),
            Total::Highest => all.max(one),
            Total::Lowest => all.min(one),
        };
        values.reduce(combine).unwrap_or(0)
    }

    #[inline]
    pub(crate) fn property(
        &self,
        property: Property,
        Candidate { unit, who }: Candidate<'_>,
    ) -> i32 {
        match property {
            Property::Stat(Stat::Attack) => unit.attack,
            Property::Stat(Stat::Health) => unit.health.max(0),
            Property::Stat(Stat::MaxHealth) => unit.max_health,
            Property::Stat(Stat::DamageTaken) => unit.max_health.saturating_sub(unit.health),
            Property::Stat(Stat::Tier) => unit.tier.into(),
            Property::Stat(Stat::Cost) => self.program.kind(unit.kind).cost.into(),
            Property::Stat(Stat::Level) => unit.kind.level().into(),
            Property::Stat(Stat::Position) => {
                let own = who.map_or(0, |who| self.state.mask_of(who));
                own.checked_ilog2()
                    .map_or(0, |position| position as i32 + 1)
            }
            Property::Counter(number) => {
                let counts = who.and_then(|who| self.state.counts(who));
                counts.map_or(0, |counts| counts.counters[usize::from(number)])
            }
        }
    }
}
