//! The rules of the lobby: its tribes, and the cap on damage.

use std::collections::BTreeMap;

use serde::Deserialize;

/// A set's `lobby.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Lobby {
    tribes: BTreeMap<String, i32>,
    damage_cap: DamageCap,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct DamageCap {
    lifted_at_players: i32,
    solo: Vec<Stage>,
    duos: Vec<Stage>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Stage {
    from_turn: i32,
    cap: u32,
}

impl Lobby {
    /// The name of the tribe that the game gives this number.
    pub(crate) fn tribe(&self, number: i32) -> Option<&str> {
        let found = self.tribes.iter().find(|&(_, &known)| known == number);
        found.map(|(name, _)| name.as_str())
    }

    pub(crate) fn damage_cap(&self, turn: i32, players_alive: i32, duos: bool) -> Option<u32> {
        let rule = &self.damage_cap;
        let stages = if duos { &rule.duos } else { &rule.solo };
        let stage = stages.iter().rfind(|stage| stage.from_turn <= turn)?;
        (players_alive > rule.lifted_at_players).then_some(stage.cap)
    }
}
