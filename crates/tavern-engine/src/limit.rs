//! The limits that stop a battle which would not end.

use std::fmt;

/// The limit that left a battle unfinished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Limit {
    /// It took more steps than [`Rules::step_limit`](crate::Rules::step_limit).
    Steps,
    /// One step ran too many abilities.
    Work,
    /// Too many abilities were waiting to run.
    Waiting,
    /// Too many minions were waiting to attack immediately.
    ImmediateAttacks,
    /// A minion got too many attachments.
    Attachments,
    /// A custom action summoned a card of another set.
    ForeignCard,
    /// Too many abilities and scripts were running inside one another.
    Depth,
    /// A side had too many minions off the board, or too many kinds of standing buff.
    Stored,
}

impl Limit {
    /// A name for programs, such as `immediate_attacks`. Unlike the wording, it never changes.
    pub fn name(self) -> &'static str {
        match self {
            Limit::Steps => "steps",
            Limit::Work => "work",
            Limit::Waiting => "waiting",
            Limit::ImmediateAttacks => "immediate_attacks",
            Limit::Attachments => "attachments",
            Limit::ForeignCard => "foreign_card",
            Limit::Depth => "depth",
            Limit::Stored => "stored",
        }
    }
}

/// What the battle had too much of, such as `steps`.
impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Limit::Steps => "steps",
            Limit::Work => "abilities in one step",
            Limit::Waiting => "abilities waiting to run",
            Limit::ImmediateAttacks => "immediate attacks waiting",
            Limit::Attachments => "attachments on one minion",
            Limit::ForeignCard => "cards of another set",
            Limit::Depth => "abilities inside one another",
            Limit::Stored => "minions off the board or standing buffs",
        })
    }
}
