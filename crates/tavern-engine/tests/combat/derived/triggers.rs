//! Abilities set off by summons, friends' deaths, hits and attacks. `n` is 1, or 2 if golden.

cases! {
    // 1, then three Primalfins for 3, and the Tidecaller for 1 + 3n.
    murloc_tidecaller_grows_with_each_murloc: "Murloc Tidecaller",
        "1/1 Sated Threshadon; 1/1 @" vs "99/X" => "8 | 11";
    // 1, and two Spiders for 1 + 2n each.
    pack_leader_arms_summoned_beasts: "Pack Leader",
        "1/1 Infested Wolf; 0/1 @" vs "1/X" => "7 | 11";
    // 1, and the two Spiders are 5/5s, or 9/9s.
    mama_bear_buffs_summoned_beasts: "Mama Bear",
        "1/1 Infested Wolf; 0/1 @" vs "1/X" => "51 | 163";
    // Mecharoo and its Bot deal 1 each, and the Guardian 5 twice.
    cobalt_guardian_gains_a_shield_from_a_mech: "Cobalt Guardian",
        "1/1 Mecharoo; 5/1 @" vs "99/X" => "12 | 12";
    // It attacks for 1 and loses its shield. The Bot deals 1, and lets it deal 1 + n twice more.
    deflect_o_bot_gains_attack_and_a_shield_from_a_mech: "Deflect-o-Bot",
        "1/1 @; 0/1 Mecharoo, taunt" vs "99/X" => "6 | 8";

    // The cat deals 1, and the Hyena becomes a 3/2, or a 5/3.
    scavenging_hyena_feeds_on_beasts: "Scavenging Hyena", "Alleycat; 1/1 @" vs "1/X" => "7 | 16";
    // The Microbot deals 1, and Junkbot becomes a 3/3, or a 5/5.
    junkbot_feeds_on_mechs: "Junkbot", "Microbot; 1/1 @" vs "1/X" => "10 | 26";
    // The Imp deals 1 and sets off 3n. The Juggler's other friend is no demon.
    soul_juggler_avenges_demons: "Soul Juggler", "Imp; 0/1, taunt; 0/1 @" vs "1/X" => "4 | 7";

    // Two hits, the last one too, bring two 1/1s, or 2/2s.
    imp_gang_boss_summons_when_damaged: "Imp Gang Boss", "0/2 @" vs "1/X" => "2 | 8";
    // Two hits bring two 2/3s, or 4/6s.
    security_rover_summons_when_damaged: "Security Rover", "0/2 @" vs "1/X" => "12 | 48";
    // She is tier 6 and wins with one hit taken. The weights count the pool's other demons by tier.
    imp_mama_summons_another_demon_when_damaged: "Imp Mama",
        "1/9 @" vs "1/1" => "6 + 1:2 2:2 3:1 4:2 5:3 6:1 | 6 + 2 x 1:2 2:2 3:1 4:2 5:3 6:1";
    // The taunt deals 2. Bolvar attacks for 1 + 2n, loses his own shield, and defends for 1 + 4n.
    bolvar_grows_as_shields_break: "Bolvar, Fireblood",
        "1/1, divine shield, taunt; 1/1 @" vs "99/X" => "10 | 16";
    // The taunt deals 2, and the Enforcer becomes a 3/3, or a 5/5.
    drakonid_enforcer_grows_as_shields_break: "Drakonid Enforcer",
        "1/1, divine shield, taunt; 1/1 @" vs "1/X" => "11 | 27";
    // The taunt deals 2, and the Mackerel 5 twice: its own shield gives it no other.
    holy_mackerel_gains_a_shield_as_another_breaks: "Holy Mackerel",
        "1/1, divine shield, taunt; 5/1 @" vs "99/X" => "12 | 12";

    // The dragon trades with the taunt, and Waxrider becomes a 3/3, or a 5/5.
    waxrider_grows_as_dragons_kill: "Waxrider Togwaggle",
        "1/1 Hangry Dragon; 1/1 @; 0/1" vs "1/1, taunt; 1/X" => "9 | 25";
    // It kills the taunt, is left a 1/1, and becomes a 3/3, or a 5/5.
    the_boogeymonster_grows_as_it_kills: "The Boogeymonster",
        "1/2 @; 0/1; 0/1" vs "1/1, taunt; 1/X" => "9 | 25";
    // It dies overkilling the taunt. One bolt overkills the 0/2, so the next hits the wall for 3n.
    herald_of_flame_chains_overkills: "Herald of Flame",
        "5/1 @; 0/1; 0/1; 0/1" vs "0/2; 1/X; 1/1, taunt" => "3 | 6";
    // It dies overkilling the taunt, and leaves a 5/5, or a 10/10.
    ironhide_direhorn_summons_on_overkill: "Ironhide Direhorn",
        "2/1 @; 0/1; 0/1" vs "1/1, taunt; 1/X" => "25 | 100";
    // It dies overkilling the taunt, and the pirate becomes a 3/3, or a 5/5.
    seabreaker_goliath_buffs_pirates_on_overkill: "Seabreaker Goliath",
        "2/1 @; Sky Pirate; 0/1" vs "1/1, taunt; 1/X" => "9 | 25";
    // It trades with the taunt. The excess of 3 kills the 1/3, if it lands there, and not the 1/4.
    wildfire_elemental_spills_its_excess: "Wildfire Elemental",
        "4/1 @; 0/1; 0/1; 0/1" vs "1/3; 1/1, taunt; 1/4" => "-1:1 -2:1 | -1";

    // It attacks, defends and attacks: 2 + 2 + 4, or 3 + 3 + 9.
    glyph_guardian_multiplies_its_attack: "Glyph Guardian",
        "1/3 @, taunt; 0/1" vs "1/X" => "8 | 15";
    // The pirate attacks as a 3/3 and dies, or as a 5/5 that lives to defend.
    ripsnarl_captain_buffs_attacking_pirates: "Ripsnarl Captain",
        "Sky Pirate, taunt; 0/1 @" vs "3/X" => "3 | 10";
    // The pirate attacks and the taunt defends, for 1 + n each. Eliza and the last deal 1 + 2n.
    eliza_buffs_all_as_pirates_attack: "Dread Admiral Eliza",
        "Sky Pirate; 1/1 @; 1/1, taunt; 1/1" vs "99/X" => "10 | 16";
    // 1, and then the Hulk defends and attacks for 1 + n, and defends for 1 + 2n.
    festeroot_hulk_grows_after_attacks: "Festeroot Hulk", "1/1; 1/3 @" vs "1/X" => "8 | 12";
    // Each 1/1 attacks from beside it, for 1 + 2n. It never attacks, and at last defends for 5.
    arcane_cannon_fires_after_a_neighbour_attacks: "Arcane Cannon",
        "1/1; 5/1 @; 0/1, taunt; 1/1" vs "99/X" => "11 | 15";
    // It deals 1 and sets off n Golems of 2 attack. The Golem's death brings one more.
    monstrous_macaw_sets_off_a_death_ability: "Monstrous Macaw",
        "1/1 @; 0/1 Harvest Golem" vs "99/X" => "5 | 7";
    // Attack, defend, strike back, attack: four fights for 1, and three shots of 2.
    yo_ho_ogre_strikes_back: "Yo-Ho-Ogre", "1/4 @; 0/1 Arcane Cannon" vs "1/X" => "10 | 10";
    // It counts itself and one more dragon: 2n.
    red_whelp_opens_with_a_hit_for_each_dragon: "Red Whelp",
        "0/1 @; 0/1 Hangry Dragon; 0/1" vs "1/X" => "2 | 4";
}
