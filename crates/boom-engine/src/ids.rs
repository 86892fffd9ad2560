//! Numbers that name cards, teams and players for the whole of a game.

use serde::{Deserialize, Serialize};

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(u32);

        impl $name {
            /// The id with this number.
            #[inline]
            pub const fn new(index: u32) -> Self {
                Self(index)
            }

            /// Its number, from 0.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

id! {
    /// A card, by its place in the [`Deck`](crate::Deck).
    CardId
}

id! {
    /// A team, by its place in the seat order.
    TeamId
}

id! {
    /// A player. Players are numbered as they are seated, and one who leaves keeps the number.
    PlayerId
}
