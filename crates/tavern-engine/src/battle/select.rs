//! Working out an ability's targets and amounts.

use sim_core::{Observer, RandomSource, Side};

use super::fight::Fight;
use super::mask::{Positions, bit};
use super::selection::Selection;
use super::slot::Slot;
use super::stack::Cue;
use super::{State, Unit};
use crate::Event;
use crate::cards::{Group, Pick};
use crate::program::{Selector, Test, Traits, Value};

/// For each group, as masks, whether it covers the owner, those beside it, its other friends, and
/// its enemies. A `match` here would be a jump that the processor cannot predict.
const COVERS: [[u8; 4]; 10] = {
    let mut covers = [[!0, 0, 0, 0]; 10];
    covers[Group::Neighbours as usize] = [0, !0, 0, 0];
    covers[Group::OpponentNeighbours as usize] = [0, !0, 0, 0];
    covers[Group::Friends as usize] = [0, 0, !0, 0];
    covers[Group::Allies as usize] = [!0, 0, !0, 0];
    covers[Group::Enemies as usize] = [0, 0, 0, !0];
    covers[Group::Others as usize] = [0, 0, !0, !0];
    covers[Group::All as usize] = [!0, 0, !0, !0];
    covers
};

/// Where a minion stands, or stood.
#[derive(Clone, Copy)]
pub(super) struct Viewpoint {
    pub(super) owner: Slot,
    /// Its own mask, which is empty if it is not on the board.
    pub(super) own: u8,
    /// The mask of the positions either side of it.
    pub(super) beside: u8,
}

impl Viewpoint {
    #[inline(always)]
    pub(super) fn living(owner: Slot, position: u8) -> Self {
        let own = bit(position);
        let beside = own << 1 | own >> 1;
        Self { owner, own, beside }
    }

    #[inline(always)]
    pub(super) fn hero(side: Side) -> Self {
        Self {
            owner: Slot::hero(side),
            own: 0,
            beside: 0,
        }
    }

    /// The positions that a group covers, whether or not minions are there. A group that is about
    /// another minion is read as if it were about this one.
    #[inline(always)]
    pub(super) fn group(self, group: Group) -> Selection {
        let [own, beside, friends, theirs] = COVERS[group as usize];
        let ours = self.own & own | self.beside & beside | !self.own & friends;
        let side = self.owner.side();
        Selection::new(side, ours) | Selection::new(!side, theirs)
    }
}

impl State {
    #[inline(always)]
    pub(super) fn everyone(&self) -> Selection {
        Selection::from_fn(|side| self.rows[side].everyone())
    }

    #[inline(always)]
    fn dying(&self) -> Selection {
        Selection::from_fn(|side| self.rows[side].dying)
    }

    /// Those of `minions` that pass `test`, as seen by `owner`.
    #[inline(always)]
    pub(super) fn filter(
        &self,
        minions: Selection,
        test: &Test,
        owner: Slot,
        traits: impl Fn(&Unit) -> Traits,
    ) -> Selection {
        let mut passed = minions;
        if test.asked != Traits::default() {
            passed = self.keep(passed, |unit| test.admits(traits(unit)));
        }
        if test.alive {
            passed = passed.without(self.dying());
        }
        if test.other_name {
            passed = self.keep(passed, |unit| unit.kind / 2 != self.units[owner].kind / 2);
        }
        passed
    }

    #[inline(always)]
    fn keep(&self, minions: Selection, passes: impl Fn(&Unit) -> bool) -> Selection {
        minions.keep(|side, position| passes(&self.units[self.rows[side].order.at(position)]))
    }
}

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    #[inline(always)]
    pub(super) fn viewpoint(&self, owner: Slot) -> Viewpoint {
        let side = owner.side();
        match self.state.rows[side].position_of(owner) {
            Some(position) => Viewpoint::living(owner, position),
            None if owner.is_hero() => Viewpoint::hero(side),
            None => {
                let fallen = &self.fallen[side];
                let right = bit(fallen.gap(fallen.order.find(owner)));
                let (own, beside) = (0, right | right >> 1);
                Viewpoint { owner, own, beside }
            }
        }
    }

    /// The minions of a group that pass a test.
    #[inline(always)]
    fn members(&self, group: Group, test: &Test, cue: Cue) -> Selection {
        let anchor = match group {
            Group::Subject => cue.subject,
            Group::Opponent | Group::OpponentNeighbours => cue.opponent,
            _ => cue.owner,
        };
        let positions = self.viewpoint(anchor).group(group) & self.state.everyone();
        self.state
            .filter(positions, test, cue.owner, |unit| unit.traits)
    }

    #[inline(always)]
    pub(super) fn select(&mut self, selector: &Selector, cue: Cue) -> Selection {
        let members = self.members(selector.group, &selector.test, cue);
        if selector.pick == Pick::Each {
            return members;
        }
        let living = members.without(self.state.dying());
        let mut picked = Selection::NOBODY;
        for _ in 0..selector.count {
            let left = living.without(picked);
            if left.is_empty() {
                break;
            }
            picked = picked
                | match selector.pick {
                    Pick::Random => left.only_nth(self.chance.choose(left.count().into())),
                    Pick::Leftmost => left.only_first(),
                    Pick::Rightmost => left.only_last(),
                    Pick::Outermost => left.only_first() | left.only_last(),
                    Pick::Each => left,
                };
        }
        picked
    }

    #[inline(always)]
    pub(super) fn amount(&self, value: &Value, cue: Cue) -> i32 {
        match *value {
            Value::Fixed(amount) => amount,
            _ => self.varying_amount(value, cue),
        }
    }

    #[inline(never)]
    fn varying_amount(&self, value: &Value, cue: Cue) -> i32 {
        let owner = &self.state.units[cue.owner];
        let (factor, quantity) = match *value {
            Value::Fixed(factor) => (factor, 1),
            Value::Attack(factor) => (factor, owner.attack),
            Value::Health(factor) => (factor, owner.health.max(0)),
            Value::Excess(factor) => (factor, cue.excess),
            Value::Count(factor, group, ref test) => {
                (factor, self.members(group, test, cue).count().into())
            }
        };
        factor.saturating_mul(quantity)
    }

    /// The slots of a selection, last to first, as the stack wants them.
    pub(super) fn slots_reversed(
        &self,
        selection: Selection,
    ) -> impl Iterator<Item = Slot> + use<R, O> {
        let on = |side: Side| {
            let order = self.state.rows[side].order;
            Positions(selection.on(side))
                .rev()
                .map(move |position| order.at(position))
        };
        on(Side::Second).chain(on(Side::First))
    }
}
