//! Cards as data: the types of the card language, for building and editing sets in Rust.
//!
//! An [`Ability`] is a [`Trigger`], a [`Target`] and an [`Action`]. The same language is written in
//! TOML and read by [`CardSet::load`](crate::CardSet::load).
//!
//! ```
//! use tavern_engine::CardSet;
//! use tavern_engine::cards::{Ability, Card, Damage, Group, Target, Trigger};
//!
//! let bomb = Ability::new(Trigger::Death, Damage::new(6)).with_target(Target::random(Group::Enemies));
//! let cards = CardSet::classic()
//!     .to_builder()
//!     .with_card(Card::new("Powder Keg", 1, 3).with_tribe("mech").with_ability(bomb))
//!     .edit_card("Kaboom Bot", |card| card.with_stats(3, 2))?
//!     .build()?;
//! assert_eq!(cards.minion("kaboom bot")?.attack(), 3);
//! # Ok::<(), tavern_engine::CardError>(())
//! ```

mod ability;
mod action;
mod amount;
mod builder;
mod built_in;
pub(crate) mod card;
mod carriers;
mod contents;
pub(crate) mod error;
mod load;
mod pieces;
pub(crate) mod set;
mod step;
mod target;
mod trigger;
mod verb;
mod wording;

pub(crate) use ability::Guards;
pub use ability::{Ability, Golden};
pub use action::{Action, Buff, Damage, Summon};
pub(crate) use action::{Origin, Place, Token};
pub use amount::Amount;
pub(crate) use amount::{Operator, Property, Quantity, Stat, Total};
pub use builder::CardSetBuilder;
pub(crate) use builder::{CustomAction, Shelf};
pub use card::Card;
pub use carriers::{Attachment, HeroPower};
pub(crate) use carriers::{Presence, Script};
pub use error::CardErrorKind;
pub(crate) use step::{Deed, Step};
pub use target::{Filter, Group, Target};
pub(crate) use target::{Pick, Requirement};
pub use trigger::Trigger;
pub(crate) use verb::{Affects, Operand, Shape, Verb, Works};

pub use crate::battle::ActionContext;
