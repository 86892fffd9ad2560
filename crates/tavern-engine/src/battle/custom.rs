//! Users' own actions: what they can see, and what they can ask for.

use std::fmt;

use sim_core::{Observer, RandomSource, Side};
use smallvec::SmallVec;

use super::State;
use super::fight::Fight;
use super::selection::Selection;
use super::slot::Slot;
use super::stack::{Cue, Task};
use crate::program::{Change, Spawn};
use crate::{CardId, CardSet, Event, Fighter, Keywords, MinionId};

/// One of the engine's own effects, asked for by a custom action.
#[derive(Clone, Copy, Debug)]
pub(super) enum Order {
    Damage(i32),
    Buff(Change),
    Destroy,
    AttackNow,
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
    cue: Cue,
    targets: Selection,
    tasks: &'a mut SmallVec<[Task; 32]>,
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
        self.cue.owner.side()
    }

    /// The ability's owner, which may have died, or `None` for a hero power.
    pub fn owner(&self) -> Option<Fighter> {
        self.fighter(self.cue.owner)
    }

    /// The minion that the trigger is about, if any.
    pub fn subject(&self) -> Option<Fighter> {
        self.fighter(self.cue.subject)
    }

    /// The other minion that the trigger names, if any.
    pub fn opponent(&self) -> Option<Fighter> {
        self.fighter(self.cue.opponent)
    }

    /// The minions that the ability's `target` selected.
    pub fn targets(&self) -> impl Iterator<Item = Fighter> + use<'a> {
        let (state, set) = (self.state, self.cards.tag());
        (self.targets).map(move |(side, at)| state.fighter(set, state.rows[side].order.at(at)))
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
        self.order(minion, Order::Damage(amount));
    }

    /// Queues a change to attack and health. Either may be negative.
    pub fn buff(&mut self, minion: MinionId, attack: i32, health: i32) {
        self.order(
            minion,
            Order::Buff(Change {
                attack,
                health,
                ..Change::default()
            }),
        );
    }

    /// Queues a change of keywords.
    pub fn change_keywords(&mut self, minion: MinionId, gain: Keywords, lose: Keywords) {
        self.order(
            minion,
            Order::Buff(Change {
                gain,
                lose,
                ..Change::default()
            }),
        );
    }

    /// Queues a minion's destruction.
    pub fn destroy(&mut self, minion: MinionId) {
        self.order(minion, Order::Destroy);
    }

    /// Tells a minion to attack once the death phase is over.
    pub fn attack_now(&mut self, minion: MinionId) {
        self.order(minion, Order::AttackNow);
    }

    /// Queues a summon beside the owner. A card from another set ends the battle as unfinished.
    pub fn summon(&mut self, card: CardId) {
        *self.refused |= card.set != self.cards.tag();
        let (owner, spawn) = (self.cue.owner, Spawn::of(card.kind));
        self.tasks.push(Task::Summon {
            owner,
            marker: self.cue.marker,
            from: 0,
            to: 1,
            spawn,
        });
    }

    fn fighter(&self, slot: Slot) -> Option<Fighter> {
        (!slot.is_hero()).then(|| self.state.fighter(self.cards.tag(), slot))
    }

    fn find(&self, minion: MinionId) -> Option<Slot> {
        let mut slots = Side::BOTH
            .into_iter()
            .flat_map(|side| self.state.rows[side].slots());
        slots.find(|&slot| self.state.id(slot) == minion)
    }

    fn order(&mut self, minion: MinionId, order: Order) {
        if let Some(target) = self.find(minion) {
            let owner = self.cue.owner;
            self.tasks.push(Task::Order {
                owner,
                target,
                order,
            });
        }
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
    pub(super) fn call_action(&mut self, number: u32, cue: Cue, targets: Selection) {
        let (mut tasks, mut refused) = (SmallVec::new(), false);
        (self.program.actions[number as usize].run)(&mut ActionContext {
            cards: self.cards,
            state: self.state,
            chance: self.chance,
            cue,
            targets,
            tasks: &mut tasks,
            refused: &mut refused,
        });
        if refused {
            return self.give_up();
        }
        for task in tasks.into_iter().rev() {
            self.push(task);
        }
    }

    #[inline(never)]
    pub(super) fn obey(&mut self, owner: Slot, target: Slot, order: Order) {
        let side = target.side();
        let targets = Selection::new(side, self.state.rows[side].mask_of(target));
        match order {
            Order::Damage(amount) => self.deal_damage(owner, targets, amount, false),
            Order::Buff(change) => self.buff(targets, change),
            Order::Destroy => self.destroy(targets),
            Order::AttackNow => self.rush(target),
        }
    }
}
