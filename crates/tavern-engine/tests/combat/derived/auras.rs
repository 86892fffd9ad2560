//! Auras, and the cards that change a rule.

cases! {
    // The far minion attacks for 1, the wall kills the taunt for 1 + n, the last attacks for 1 + n.
    dire_wolf_alpha_arms_its_neighbours: "Dire Wolf Alpha",
        "1/1; 1/1; 0/1 @; 1/1, taunt" vs "99/X" => "5 | 7";
    // The Scout attacks for 1 + 2n. The other two deal 1 each.
    murloc_warleader_arms_other_murlocs: "Murloc Warleader",
        "Murloc Scout; 1/1, taunt; 1/1 @" vs "99/X" => "5 | 7";
    // It attacks first, with a murloc on each board: 1 + 2n.
    old_murk_eye_counts_murlocs_on_both_boards: "Old Murk-Eye",
        "1/1 @; 0/1 Murloc Scout" vs "99/X Murloc Scout" => "3 | 5";
    // The pirate is a 2/2, or a 3/3.
    southsea_captain_buffs_other_pirates: "Southsea Captain",
        "Sky Pirate, taunt; 0/1 @" vs "1/X" => "4 | 9";
    // The Imp attacks for 1 + n, and Siegebreaker deals 1.
    siegebreaker_arms_other_demons: "Siegebreaker",
        "Imp; 1/1 @" vs "99/X" => "3 | 4";
    // The Imp is a 3/3, or a 5/5.
    mal_ganis_buffs_other_demons: "Mal'Ganis",
        "Imp, taunt; 0/1 @" vs "1/X" => "9 | 25";
    // The taunt attacks for 1 + 2n, and the Commander deals 1.
    phalanx_commander_arms_taunts: "Phalanx Commander",
        "1/1, taunt; 1/1 @" vs "99/X" => "4 | 6";
    // Four swings for 2, 4, 8 and 16, and then it defends for 16 and dies.
    whirlwind_tempest_makes_windfury_mega: "Whirlwind Tempest",
        "1/5 Glyph Guardian, windfury, taunt; 0/1 @" vs "1/X" => "46 | 46";
    // The Golem deals 1 and leaves two 2/1s, or three.
    khadgar_multiplies_summons: "Khadgar",
        "1/1 Harvest Golem; 0/1 @" vs "1/X" => "5 | 7";
    // The Bot deals 1 and drops two bombs of 4, or three.
    baron_rivendare_repeats_death_abilities: "Baron Rivendare",
        "1/1 Kaboom Bot; 0/1 @" vs "1/X" => "9 | 13";
    // He trades with the tier 2 Zoobot, and the tier 1 taunt is left.
    zapp_slywick_ignores_taunt_for_the_lowest_attack: "Zapp Slywick",
        "5/1 @; 0/1; 0/1" vs "9/5, taunt; 1/5 Zoobot" => "-1 | -1";
}
