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
mod builder;
mod built_in;
mod card;
pub(crate) mod error;
mod load;
pub(crate) mod set;
mod target;
mod wording;

pub use ability::{Ability, Golden, Trigger};
pub use action::{Action, Amount, Buff, Damage, Summon};
pub(crate) use action::{Quantity, Tokens};
pub use builder::CardSetBuilder;
pub(crate) use builder::CustomAction;
pub use card::{Attachment, Card, HeroPower};
pub(crate) use target::Pick;
pub use target::{Filter, Group, Target};

pub use crate::battle::custom::ActionContext;
