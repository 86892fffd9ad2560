//! Replays: which battle they show, and how they tell it.

mod budgets;
mod find;
mod origins;
mod page;
mod transcripts;

use tavern_engine::{CardSet, Matchup};

/// Late boards with summons, auras and shields.
const LATE: &str = "
* 14/5 Cobalt Guardian, divine shield
* golden Kaboom Bot
* 12/13 Foe Reaper 4000, microbots
* 6/9 Security Rover, taunt
* Kangor's Apprentice
* Baron Rivendare
vs
* 12/9 King Bagurgle
* golden Selfless Hero
* 5/5 Rat Pack, reborn
* Dire Wolf Alpha
* 12/16 Maexxna
* 7/12 Khadgar";

/// Two minions that would need two billion attacks.
const ENDLESS: &str = "* 1/2000000000 Alleycat\nvs\n* 1/2000000000 Alleycat";

fn matchup(boards: &str) -> Matchup {
    Matchup::parse(boards, &CardSet::classic()).unwrap()
}
