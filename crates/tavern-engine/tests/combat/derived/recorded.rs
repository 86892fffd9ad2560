//! The rules that recorded games and the game's data settle, each on a small board of its own.

use tavern_engine::sim_core::Seeded;
use tavern_engine::{CardSet, Event};

use crate::setup::Setup;

cases! {
    // The 1/1 attacks, which passes the taunt. The wall kills that, and its Golem waits for the
    // Guardian's attack: 1 + 10 + 2. If the Golem went first, the Guardian would only defend, for 5.
    a_passed_minions_tokens_wait: "Harvest Golem",
        "0/1 @, taunt; 1/1; 5/1 Glyph Guardian" vs "99/X" => "13";
    // It attacks for 1, and dies defending for 1. Its Golem attacks for 2, and the Guardian defends.
    the_last_attackers_tokens_attack_next: "Harvest Golem",
        "1/100 @, taunt; 5/1 Glyph Guardian" vs "99/X" => "9";

    // The two trade. The bomb finds the Jo-E Bot only if Mecharoo's death is settled first.
    the_older_sides_death_goes_first: "Kaboom Bot", "older; 1/1 @" vs "1/1 Mecharoo" => "-1";
    the_younger_sides_death_goes_last: "Kaboom Bot", "1/1 @" vs "older; 1/1 Mecharoo" => "0";
    a_coin_says_which_side_is_older: "Kaboom Bot", "1/1 @" vs "1/1 Mecharoo" => "-1:1 0:1";
    a_coin_settles_it_if_both_sides_claim_to_be_older: "Kaboom Bot",
        "older; 1/1 @" vs "older; 1/1 Mecharoo" => "-1:1 0:1";
    // Each Ghoul trades with a Mecharoo, the golden first. If the Mecharoos are older, the 2/2 Bot
    // takes both blasts and the 1/1 one. If not, both live. A coin for each round could spare one.
    one_side_is_older_for_the_whole_battle: "Unstable Ghoul",
        "9/3 @; 9/3 @; 0/1" vs "9/9 Mecharoo; 9/9 golden Mecharoo, taunt" => "0:1 -2:1";
    // It deals 1 and 4, returns as a 2/1, and trades. Now it is the younger, and bombs the token.
    a_reborn_minion_is_younger_than_every_starting_one: "Kaboom Bot",
        "older; 1/1 @, reborn" vs "1/7 Harvest Golem" => "0";
    // Nefarian kills two. The Juggler follows the Imp's death before The Beast's gift has come,
    // and loses to it.
    a_death_is_followed_before_the_next_is_settled: "Soul Juggler",
        "0/1 Imp; 0/1 The Beast; 0/2 @" vs "hp Nefarian" => "-1";
    // The other way round, he shoots the gift.
    a_sides_starting_minions_are_older_from_the_left: "Soul Juggler",
        "0/1 The Beast; 0/1 Imp; 0/2 @" vs "hp Nefarian" => "3";

    // The taunts trade, and the pirate has dealt its 1 before the bomb goes off.
    a_token_attacks_before_the_next_death_is_settled: "Scallywag",
        "older; 1/1 @, taunt" vs "1/1 Kaboom Bot, taunt; 1/X" => "1";
    // It trades, and the pirate finds no enemy. The Bot then trades with the pirate, which leaves
    // the tier 4 Captain, or kills the Captain first. A late attack, as a 3/3, would have won.
    a_token_with_no_living_enemy_makes_no_attack: "Scallywag",
        "older; 1/1 @; 0/1 Ripsnarl Captain" vs "9/1 Mecharoo" => "4:1 0:1";
    // The Ghoul kills it, and trades with its pirate. It is reborn in time for the blast to kill
    // it, so the wall takes that 1 and a second pirate's 1, and no attack of 2.
    the_deaths_from_a_tokens_attack_wait_for_the_next_round: "Scallywag",
        "1/1 @, reborn" vs "1/2 Unstable Ghoul; 9/X" => "2";

    // The outermost deal 1 each. The wall moves next, so the Guardian defends for 5, not 10.
    the_other_side_moves_after_illidans_attacks: "Illidan",
        "hp @; 1/1; 5/1 Glyph Guardian; 1/1" vs "99/X" => "7";
    // Two swings for 1, each with a shot of 2. The Cannon makes none, and defends for 1.
    illidans_attackers_use_their_windfury: "Illidan",
        "hp @; 1/2, windfury, taunt; 1/1 Arcane Cannon" vs "1/X" => "7";
    // The Robosaur returns as an 8/1, and the rightmost does not.
    the_lich_king_can_be_aimed: "The Lich King", "hp @; 0/1 Robosaur, aimed; 0/1" vs "1/X" => "8";
    // The same: a board that shows the power's reborn already gets no second one.
    the_lich_king_adds_nothing_to_a_minion_with_reborn: "The Lich King",
        "hp @; 0/1 Robosaur, reborn, aimed; 0/1" vs "1/X" => "8";
    // A 1/2 and an 11/1.
    putricide_can_be_aimed: "Putricide", "hp @; 1/2; 1/1, aimed" vs "1/X" => "13";

    // A 4/4, or a 6/6.
    a_golden_salty_looter_is_less_than_doubled: "Salty Looter", "@" vs "1/X" => "16 | 36";
}

/// Only the events show this order, since no classic card's result depends on it.
#[test]
fn the_older_of_a_death_ability_and_a_watcher_goes_first() {
    for board in [
        "1/1 Rat Pack; Scavenging Hyena",
        "Scavenging Hyena; 1/1 Rat Pack",
    ] {
        let matchup = Setup::parse(board, "hp Nefarian").matchup(&CardSet::classic());
        let mut owners = Vec::new();
        let _ = matchup
            .battle()
            .finish(&mut Seeded::new(0, 0), &mut |event| {
                if let Event::Triggered { minion, .. } = event {
                    owners.push(minion.number());
                }
            });
        assert_eq!(owners, [0, 1], "{board}");
    }
}
