//! What a running ability knows of the trigger that it answers.

use crate::battle::board::{Slot, Who};
use crate::ir::Relation;

/// Who an ability is about. A hero as the subject or the opponent means that there is no such
/// minion.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(8))]
pub(crate) struct Context {
    pub(crate) owner: Who,
    pub(crate) subject: Who,
    pub(crate) opponent: Who,
    /// Which of the owner's holders the ability is on.
    pub(crate) holder: u8,
    /// The number that the trigger carries.
    pub(crate) amount: i32,
}

impl Context {
    #[inline]
    pub(crate) fn about(subject: impl Into<Who>) -> Self {
        Self::between(subject, Who::default())
    }

    #[inline]
    pub(crate) fn between(subject: impl Into<Who>, opponent: impl Into<Who>) -> Self {
        let subject = subject.into();
        Self {
            owner: subject,
            subject,
            opponent: opponent.into(),
            holder: 0,
            amount: 0,
        }
    }

    #[inline]
    pub(crate) fn carrying(self, amount: i32) -> Self {
        Self { amount, ..self }
    }

    #[inline]
    pub(crate) fn owned_by(self, owner: Slot) -> Self {
        Self {
            owner: owner.into(),
            ..self
        }
    }

    #[inline]
    pub(super) fn relation(self) -> Relation {
        if self.owner == self.subject {
            Relation::ITSELF
        } else if self.owner.side() == self.subject.side() {
            Relation::FRIEND
        } else {
            Relation::ENEMY
        }
    }
}
