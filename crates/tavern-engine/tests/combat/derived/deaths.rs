//! Death abilities.

use tavern_engine::CardSet;
use tavern_engine::sim_core::Seeded;

use crate::setup::Setup;

cases! {
    // A 1/1, or a 2/2.
    mecharoo_leaves_a_bot: "Mecharoo", "0/1 @" vs "1/X" => "1 | 4";
    // A 2/1, or a 4/2.
    harvest_golem_leaves_a_golem: "Harvest Golem", "0/1 @" vs "1/X" => "2 | 8";
    // A 1/1, or a 2/2.
    imprisoner_leaves_an_imp: "Imprisoner", "0/1 @" vs "1/X" => "1 | 4";
    // A 3/2, or a 6/4.
    kindly_grandmother_leaves_a_wolf: "Kindly Grandmother", "0/1 @" vs "1/X" => "6 | 24";
    // Two 1/1s, or 2/2s.
    infested_wolf_leaves_two_spiders: "Infested Wolf", "0/1 @" vs "1/X" => "2 | 8";
    // It deals 3 and leaves three 1/1s, or 2/2s.
    rat_pack_leaves_a_rat_for_each_attack: "Rat Pack", "3/1 @" vs "1/X" => "6 | 15";
    // Three 1/1s, or 2/2s.
    replicating_menace_leaves_three_microbots: "Replicating Menace", "0/1 @" vs "1/X" => "3 | 12";
    // An 8/8, or a 16/16.
    mechano_egg_leaves_a_robosaur: "Mechano-Egg", "0/1 @" vs "1/X" => "64 | 256";
    // Two 2/2s, or 4/4s.
    savannah_highmane_leaves_two_hyenas: "Savannah Highmane", "0/1 @" vs "1/X" => "8 | 32";
    // Three 1/1s, or 2/2s.
    sated_threshadon_leaves_three_primalfins: "Sated Threshadon", "0/1 @" vs "1/X" => "3 | 12";
    // Three 1/3s, or 2/6s.
    voidlord_leaves_three_voidwalkers: "Voidlord", "0/1 @" vs "1/X" => "9 | 36";
    // It attacks for 1 + 2. The pirate attacks before the wall can kill it or the Captain: n + 2.
    scallywag_leaves_a_pirate_that_attacks_at_once: "Scallywag",
        "1/1 @; 0/1 Ripsnarl Captain" vs "99/X" => "6 | 7";
    // It trades with the 1/1, and our 3/3 then trades with the plain Finkle: a tie, not a win.
    the_beast_leaves_the_enemy_a_gift: "The Beast", "1/1 @; 3/3" vs "1/1" => "0 | 0";
    // The five taunts die in random order, and deal nothing. A fresh Bot is worth 1 and a fresh
    // Zoobot 9, and Zoobot is among the first two 2 times in 5, and the first four 4 times.
    kangors_apprentice_brings_back_the_first_mechs: "Kangor's Apprentice",
        "0/1 Jo-E Bot, taunt; 0/1 Jo-E Bot, taunt; 0/1 Jo-E Bot, taunt; 0/1 Jo-E Bot, taunt; \
         0/1 Zoobot, taunt; 0/1 @" vs "1/X" => "2:3 10:2 | 4:1 12:4";

    // The three deal 3 + 1 + 2. Each gift of 3 is dealt once, or by the shielded minion twice.
    fiendish_servant_passes_on_its_attack: "Fiendish Servant",
        "3/1 @; 1/1; 1/1, divine shield" vs "99/X" => "6 + 3:1 6:1 | 6 + 2 x 3:1 6:1";
    // A bomb kills a 1/4 2 times in 3. With two, both die 2/3 × 1/2 of the time, and else one.
    kaboom_bot_bombs_a_random_enemy: "Kaboom Bot",
        "0/1 @" vs "1/4; 1/4; 1/5" => "-2:2 -3:1 | -1:1 -2:2";
    // The four deal 1 + 1 + 2 + 8. A shield adds 1 or 2, and two shields add both.
    selfless_hero_shields_a_friend_without_a_shield: "Selfless Hero",
        "1/1 @; 1/1; 2/1; 4/1, divine shield" vs "99/X" => "13:1 14:1 | 15";
    // It deals 1, and leaves two 2/2s, or 3/3s.
    spawn_of_nzoth_buffs_all_friends: "Spawn of N'Zoth", "1/1 @; 1/1; 1/1" vs "1/X" => "9 | 19";
    // It deals 1 and a blast 1, which kills the 5/1: 2 + 3 + 7. Two kill the 3/2 as well: 3 + 7.
    unstable_ghoul_hits_both_boards: "Unstable Ghoul",
        "1/1 @; 3/2; 5/1; 7/3" vs "99/X" => "12 | 10";
    // It deals 1. Plain: 2/2 and 2/1, or 1/1 and 3/2. Golden: 3/3 and 2/1, or 1/1 and 4/3.
    tortollan_shellraiser_buffs_a_random_friend: "Tortollan Shellraiser",
        "1/1 @; 1/1; 2/1" vs "1/X" => "7:1 8:1 | 12:1 14:1";
    // The Scout becomes a 3/3, or a 5/5. The other two deal 1 each.
    king_bagurgle_buffs_murlocs: "King Bagurgle", "1/1 @; Murloc Scout; 1/1" vs "1/X" => "11 | 27";
    // The cat becomes a 6/6, or an 11/11. The other two deal 1 each.
    goldrinn_buffs_beasts: "Goldrinn, the Great Wolf",
        "1/1 @; Alleycat; 1/1" vs "1/X" => "38 | 123";
    // Only the dragon fights twice: 1 + 2 × 2 + 5.
    nadina_shields_dragons: "Nadina the Red",
        "1/1 @; 2/1 Hangry Dragon; 5/1" vs "99/X" => "10 | 10";

    // In the rest it trades with the only enemy, so the score is 1 for each bystander and the
    // tiers of the summons. The weights count each pool by tier, from the card table. Bystanders
    // cap the room where a Khadgar may come, or where the branches would be too many.
    mounted_raptor_leaves_a_minion_of_cost_1: "Mounted Raptor",
        "1/1 @" vs "1/1" => "1:8 2:1 3:1 4:1 | 2 x 1:8 2:1 3:1 4:1";
    piloted_shredder_leaves_a_minion_of_cost_2: "Piloted Shredder",
        "1/1 @; 0/1; 0/1; 0/1; 0/1; 0/1" vs "1/1" => "5 + 1:7 2:2 3:1 | 5 + 2 x 1:7 2:2 3:1";
    piloted_sky_golem_leaves_a_minion_of_cost_4: "Piloted Sky Golem",
        "1/1 @" vs "1/1" => "2:3 3:14 4:3 5:3 6:1 | 2 x 2:3 3:14 4:3 5:3 6:1";
    gentle_djinni_leaves_another_elemental: "Gentle Djinni",
        "1/1 @" vs "1/1" => "1:2 2:2 3:3 4:1 5:1 6:3 | 2 x 1:2 2:2 3:3 4:1 5:1 6:3";
    sneeds_old_shredder_leaves_another_legend: "Sneed's Old Shredder",
        "1/1 @; 0/1; 0/1; 0/1; 0/1; 0/1" vs "1/1"
        => "5 + 2:1 3:3 4:1 5:4 6:3 | 5 + 2 x 2:1 3:3 4:1 5:4 6:3";
    ghastcoiler_leaves_others_with_death_abilities: "Ghastcoiler",
        "1/1 @; 0/1; 0/1; 0/1; 0/1" vs "1/1"
        => "4 + 2 x 1:2 2:7 3:5 4:2 5:4 6:4 | 4 + 3 x 1:2 2:7 3:5 4:2 5:4 6:4";
    the_tide_razor_leaves_pirates: "The Tide Razor",
        "1/1 @; 0/1; 0/1; 0/1" vs "1/1"
        => "3 + 3 x 1:2 2:2 3:3 4:3 5:3 6:2 | 3 + 4 x 1:2 2:2 3:3 4:3 5:3 6:2";
}

#[test]
fn given_room_a_golden_ghastcoiler_leaves_four_and_a_golden_tide_razor_six() {
    for (board, count) in [
        ("1/1 golden Ghastcoiler", 4),
        ("1/1 golden The Tide Razor", 6),
    ] {
        let matchup = Setup::parse(board, "1/1").matchup(&CardSet::classic());
        let mut battle = matchup.battle();
        battle.finish(&mut Seeded::new(0, 0), &mut ()).unwrap();
        assert_eq!(battle.minions(tavern_engine::Side::First).count(), count);
    }
}
