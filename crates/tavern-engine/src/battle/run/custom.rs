//! Users' own actions: what they can see, and what they can ask for.

use std::fmt;

use sim_core::{Observer, RandomSource, Side};
use smallvec::SmallVec;

use super::defer::Task;
use super::{Context, Fight, Prepared};
use crate::battle::State;
use crate::battle::board::{Found, Selection, Slot, Who};
use crate::ir::{Change, KindId, SummonOp};
use crate::{CardId, CardSet, Event, Fighter, Keywords, Limit, MinionId};

/// One of the engine's own effects, asked for by a custom action.
#[derive(Clone, Copy, Debug)]
pub(super) enum CustomEffect {
    Damage(Slot, i32),
    Buff(Slot, Change),
    Destroy(Slot),
    AttackNow(Slot),
    Summon(KindId),
}

/// What a custom action works with: the boards to read, chance to draw from, and a queue of
/// effects, which run in order once the action returns.
///
/// An effect on a minion that is not on the board does nothing. Tell minions apart by their ids,
/// but read nothing into the numbers, which the exact solver does not preserve.
///
/// ```
/// use tavern_engine::CardSet;
///
/// let cards = CardSet::builder()
///     .with_action("swap attack and health", |context| {
///         for minion in context.targets() {
///             let gap = minion.health().saturating_sub(minion.attack());
///             context.buff(minion.id(), gap, gap.saturating_neg());
///         }
///     })
///     .build()?;
/// # Ok::<(), tavern_engine::CardError>(())
/// ```
pub struct ActionContext<'a> {
    cards: &'a CardSet,
    state: &'a State,
    chance: &'a mut dyn RandomSource,
    context: Context,
    targets: Selection,
    effects: &'a mut SmallVec<[CustomEffect; 32]>,
    /// Set when the action asks for something that cannot be done.
    refused: &'a mut bool,
}

impl<'a> ActionContext<'a> {
    /// The card set in play.
    pub fn cards(&self) -> &'a CardSet {
        self.cards
    }

    /// The side of the ability's owner.
    pub fn side(&self) -> Side {
        self.context.owner.side()
    }

    /// The ability's owner, which may have died, or `None` for a hero power.
    pub fn owner(&self) -> Option<Fighter> {
        self.fighter(self.context.owner)
    }

    /// The minion that the trigger is about, if any.
    pub fn subject(&self) -> Option<Fighter> {
        self.fighter(self.context.subject)
    }

    /// The other minion that the trigger names, if any.
    pub fn opponent(&self) -> Option<Fighter> {
        self.fighter(self.context.opponent)
    }

    /// The minions that the ability's `target` selected, the owner's side first.
    pub fn targets(&self) -> impl Iterator<Item = Fighter> + use<'a> {
        let (state, set) = (self.state, self.cards.tag());
        (state.each_from(self.side(), self.targets.into()))
            .map(move |who| state.unit(who).fighter(set))
    }

    /// A side's minions, left to right, the dying included.
    pub fn minions(&self, side: Side) -> impl Iterator<Item = Fighter> + use<'a> {
        self.state.fighters(self.cards.tag(), side)
    }

    /// Whether a minion is on the board, and neither destroyed nor out of health.
    pub fn is_alive(&self, minion: MinionId) -> bool {
        self.find(minion)
            .is_some_and(|slot| !self.state.units[slot].is_dying())
    }

    /// Queues a hit from the owner.
    pub fn damage(&mut self, minion: MinionId, amount: i32) {
        self.queue(minion, |slot| CustomEffect::Damage(slot, amount));
    }

    /// Queues a change to attack and health. Either may be negative.
    pub fn buff(&mut self, minion: MinionId, attack: i32, health: i32) {
        self.queue(minion, |slot| {
            CustomEffect::Buff(slot, Change::stats(attack, health))
        });
    }

    /// Queues a change of keywords.
    pub fn change_keywords(&mut self, minion: MinionId, gain: Keywords, lose: Keywords) {
        self.queue(minion, |slot| {
            CustomEffect::Buff(slot, Change::keywords(gain, lose))
        });
    }

    /// Queues a minion's destruction.
    pub fn destroy(&mut self, minion: MinionId) {
        self.queue(minion, CustomEffect::Destroy);
    }

    /// Tells a minion to attack once the death phase is over.
    pub fn attack_now(&mut self, minion: MinionId) {
        self.queue(minion, CustomEffect::AttackNow);
    }

    /// Queues a summon beside the owner. A card from another set ends the battle as unfinished.
    pub fn summon(&mut self, card: CardId) {
        *self.refused |= card.set != self.cards.tag();
        self.effects.push(CustomEffect::Summon(card.kind));
    }

    fn fighter(&self, who: Who) -> Option<Fighter> {
        (!who.is_hero()).then(|| self.state.unit(who).fighter(self.cards.tag()))
    }

    fn find(&self, minion: MinionId) -> Option<Slot> {
        let mut slots = Side::BOTH
            .into_iter()
            .flat_map(|side| self.state.rows[side].slots());
        slots.find(|&slot| self.state.units[slot].id == minion.0)
    }

    fn queue(&mut self, minion: MinionId, effect: impl FnOnce(Slot) -> CustomEffect) {
        self.effects.extend(self.find(minion).map(effect));
    }
}

impl RandomSource for ActionContext<'_> {
    fn choose(&mut self, n: u32) -> u32 {
        self.chance.choose(n)
    }

    fn choose_weighted(&mut self, weights: &[u32]) -> usize {
        self.chance.choose_weighted(weights)
    }
}

impl fmt::Debug for ActionContext<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ActionContext")
            .field("owner", &self.owner())
            .finish_non_exhaustive()
    }
}

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    #[inline(never)]
    pub(super) fn call_action(&mut self, number: u32, context: Context, targets: Selection) {
        let (mut effects, mut refused) = (SmallVec::new(), false);
        (self.program.actions[number as usize].run)(&mut ActionContext {
            cards: self.cards,
            state: self.state,
            chance: self.chance,
            context,
            targets,
            effects: &mut effects,
            refused: &mut refused,
        });
        if refused {
            return self.give_up(Limit::ForeignCard);
        }
        let owner = context.owner;
        for effect in effects.into_iter().rev() {
            self.push(Task::Custom { owner, effect });
        }
    }

    #[inline(never)]
    pub(super) fn run_custom_effect(&mut self, owner: Who, effect: CustomEffect) {
        let context = Context::about(owner);
        if !self.spend_fuel(1) {
            return;
        }
        let alone = |slot: Slot| Selection::new(slot.side(), self.state.mask_of(slot.into()));
        match effect {
            CustomEffect::Damage(slot, amount) => {
                self.deal_damage(alone(slot), Prepared::Known(amount), false, context);
            }
            CustomEffect::Buff(slot, change) => {
                self.buff_each(Found::from(alone(slot)), owner.side(), |_, _| change);
            }
            CustomEffect::Destroy(slot) => self.destroy(alone(slot), owner),
            CustomEffect::AttackNow(slot) => self.order_attacks(owner, alone(slot), false),
            CustomEffect::Summon(kind) => self.summon(&SummonOp::of(kind), context),
        }
    }
}
