//! Golden keywords, and the points on which the rules had to be read one way or another.

cases! {
    // Four fights for 1, and a shot of 2 for each attack: three with windfury, four with mega.
    a_golden_cyclone_has_mega_windfury: "Crackling Cyclone",
        "1/3 @, taunt; 0/1 Arcane Cannon" vs "1/X" => "10 | 12";
    a_golden_goliath_has_mega_windfury: "Seabreaker Goliath",
        "1/4 @, taunt; 0/1 Arcane Cannon" vs "1/X" => "10 | 12";
    a_golden_zapp_has_mega_windfury: "Zapp Slywick",
        "1/4 @, taunt; 0/1 Arcane Cannon" vs "1/X" => "10 | 12";
    // The Bot is killed without a scratch on the 1/99, which its bomb then destroys.
    an_abilitys_hit_carries_its_owners_poison: "Kaboom Bot", "0/1 @, poisonous" vs "1/99" => "0";
    // Half the time the Whelp's shot kills the 0/1, and Waxrider, now a 2/3, wins with tiers 1 + 2.
    // Otherwise nobody has any attack.
    an_abilitys_kill_is_its_owners: "Waxrider Togwaggle",
        "0/1 Red Whelp; 0/1 @" vs "0/1; 0/9" => "3:1 0:1";
    // It swings twice, defends, strikes back once, and dies defending: five fights for 1, and
    // three shots of 2. The 1/1's attack adds 1 + 2. A second strike would add a shot.
    an_immediate_attack_is_one_swing: "Yo-Ho-Ogre",
        "1/5 @, windfury; 0/1 Arcane Cannon; 1/1" vs "1/X" => "14";
    // The one free slot stays taken by the first pirate, dying, so Khadgar's copy is lost: 1 + 1.
    a_token_that_dies_attacking_keeps_its_slot_for_the_round: "Scallywag",
        "1/1 @; 0/1 Khadgar; 0/1; 0/1; 0/1; 0/1; 0/1" vs "99/X" => "2";
    // The Captain adds 2 to each of three attacks. The copy does not get the first pirate's too.
    khadgar_copies_a_token_as_it_was_before_its_attack: "Scallywag",
        "1/1 @; 0/1 Khadgar; 0/1 Ripsnarl Captain" vs "99/X" => "9";
    // Whoever opens, Nefarian kills the aimed minion, and the other fights twice for 1.
    a_power_aimed_at_a_minion_that_has_died_is_lost: "Putricide",
        "hp @; 0/1, aimed; 1/3" vs "hp Nefarian; 1/X" => "2";
    // The first swing kills the Scallywag, whose pirate trades with the 2/1 before it can
    // swing again. Nobody left has attack. A second swing might have killed the 0/2.
    an_immediate_attack_comes_before_the_next_swing: "Scallywag",
        "2/1, windfury, taunt; 0/1; 0/1" vs "0/1 @, taunt; 0/2" => "0";
    // The first swing kills the Ghoul, whose blast kills the other two. The second is made all the
    // same, with no attack, and the tier 2 Cannon kills it. Without it, this would be a stalemate.
    a_windfury_minion_that_loses_its_attack_swings_on: "Dire Wolf Alpha",
        "0/1; 0/2, windfury; 0/1 @" vs "0/1 Unstable Ghoul; 5/9 Arcane Cannon" => "-2";
    // A hero with no minions still kills the only enemy.
    start_of_combat_effects_run_on_an_empty_board: "Nefarian", "hp @" vs "1/1" => "0";
    // The three free slots take two Golems and a Plant, not a Golem and two Plants: 1 + 4 + 1.
    baron_repeats_one_ability_before_the_next: "Baron Rivendare",
        "1/1 Harvest Golem, plants; 0/1 @; 0/1; 0/1; 0/1" vs "99/X" => "6";
    // The Macaw deals 1 and dies, and the Spawn that it set off has given itself n attack.
    a_living_spawn_buffs_itself: "Spawn of N'Zoth",
        "1/1 Monstrous Macaw; 0/1 @" vs "99/X" => "2 | 3";
    // The Macaw deals 1, and the King stays without attack.
    a_living_bagurgle_does_not_buff_itself: "King Bagurgle",
        "1/1 Monstrous Macaw; 0/1 @" vs "99/X" => "1 | 1";
    // The Boss attacks for 1, and its Imp parts it from the Cannon before that can fire. The
    // wall kills the taunt, and the Imp attacks for 1 and n shots of 2.
    after_attack_abilities_see_the_board_that_the_hits_left: "Arcane Cannon",
        "1/1 Imp Gang Boss; 0/1 @; 0/1, taunt" vs "1/X" => "4 | 6";
    // He returns as one 2/1, or one 4/1.
    a_reborn_khadgar_does_not_copy_itself: "Khadgar", "0/1 @, reborn" vs "1/X" => "2 | 4";
    // The taunt is a 3/3, and returns with 1 health and then 2 more: a 3/3 again. Or two 5/5s.
    a_reborn_minion_gains_auras_on_top_of_1_health: "Mal'Ganis",
        "1/1 Voidwalker, reborn; 0/1 @" vs "1/X" => "18 | 50";
}
