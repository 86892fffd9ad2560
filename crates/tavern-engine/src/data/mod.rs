//! Boards, matchups, odds, tallies, events and replays as data. It needs the `serde` feature.
//!
//! What names cards is written and read through a type of this module, since only a
//! [`CardSet`](crate::CardSet) can look the names up. Every form that can be read back carries a
//! format version.
//!
//! | Value | Is written as | Is read as |
//! |---|---|---|
//! | [`Board`](crate::Board) | [`BoardData`] | [`BoardData`] |
//! | [`Matchup`](crate::Matchup) | itself, or [`MatchupData`] | [`MatchupData`] |
//! | [`Event`](crate::Event) | [`EventData`] | [`EventData`] |
//! | [`Odds`](crate::Odds) | itself, or [`OddsData`] | itself |
//! | [`BestOrder`](crate::BestOrder) | [`BestOrderData`] | not read |
//! | [`BattleTally`](crate::BattleTally) | itself | itself |
//! | [`Replay`](crate::replay::Replay) | itself | [`StoredReplay`](crate::replay::StoredReplay) |
//!
//! ```
//! use tavern_engine::data::{self, MatchupData};
//! use tavern_engine::{CardSet, Odds};
//!
//! let text = r#"{
//!     "first": { "minions": [{ "card": "Kaboom Bot", "attack": 6, "health": 6 }] },
//!     "second": { "minions": [{ "card": "Harvest Golem" }] }
//! }"#;
//! let read: MatchupData = data::from_json(text)?;
//! let scenario = read.to_scenario(&CardSet::classic()).map_err(|error| error.locate(text))?;
//!
//! let odds = scenario.matchup().odds();
//! assert_eq!(data::from_json::<Odds>(&serde_json::to_string(&odds)?)?, odds);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod best_order;
mod board;
mod error;
mod event;
mod json;
mod matchup;
mod minion;
mod tally;
mod version;

pub use self::best_order::BestOrderData;
pub use self::board::BoardData;
pub use self::error::DataError;
pub use self::event::EventData;
pub use self::json::from_json;
pub use self::matchup::MatchupData;
pub(crate) use self::version::Version;
pub use crate::odds::data::OddsData;

/// A JSON Schema that any of this module's readable forms satisfies. Each is also under `$defs`, as
/// `Matchup`, `Board`, `Odds`, `Tally`, `VersionedEvent` and `Replay`. It needs the `schemars` feature.
#[cfg(feature = "schemars")]
pub fn schema() -> schemars::Schema {
    use crate::replay::stored::{Document, Step};

    /// The data of tavern-engine, in format version 1.
    #[derive(schemars::JsonSchema)]
    #[schemars(untagged)]
    #[allow(
        dead_code,
        clippy::large_enum_variant,
        reason = "only its schema is used"
    )]
    enum Data {
        Matchup(MatchupData),
        Board(BoardData),
        Odds(OddsData),
        Tally(tally::TallyData),
        Event(EventData),
        Replay(Document<Vec<Step>>),
    }
    schemars::schema_for!(Data)
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
