//! Hero powers and attachments.

cases! {
    // Both 1/1s die, and the 1/2 wins.
    nefarian_hits_all_enemies: "Nefarian", "hp @; 0/1" vs "1/1; 1/1; 1/2" => "-1";
    // Of the three pairs, one kills two and the others kill one.
    ragnaros_hits_two_enemies_for_8: "Ragnaros", "hp @; 0/1" vs "1/8; 1/8; 1/9" => "-1:1 -2:2";
    // The same.
    patches_hits_two_enemies_for_4: "Patches", "hp @; 0/1" vs "1/4; 1/4; 1/5" => "-1:1 -2:2";
    // The Robosaur returns as an 8/1.
    the_lich_king_gives_the_rightmost_reborn: "The Lich King",
        "hp @; 0/1; 0/1 Robosaur" vs "1/X" => "8";
    // Two plain 1/1 Scouts, though one host is golden.
    giantfin_gives_every_friend_a_scout: "Giantfin",
        "hp @; 0/1; 0/1 golden Alleycat" vs "1/X" => "2";
    // An 11/2 and a 1/1.
    putricide_arms_the_leftmost: "Putricide", "hp @; 1/2; 1/1" vs "1/X" => "23";
    // The wall hits for 3, so the 3/4 fights twice and the 2/1 once.
    deathwing_arms_both_boards: "Deathwing", "hp @; 1/4; 0/1" vs "1/X" => "8";
    // Attack, attack, defend, attack: four fights for 1, and three shots of 2.
    al_akir_gives_the_leftmost_three_keywords: "Al'Akir",
        "hp @; 1/3; 0/1 Arcane Cannon" vs "1/X" => "10";
    // Both attack, and so double, before the wall can kill either: 2 + 4.
    illidan_sends_in_the_outermost: "Illidan",
        "hp @; 1/1 Glyph Guardian; 0/1; 2/1 Glyph Guardian" vs "99/X" => "6";

    // Three 1/1s, or 2/2s: the golden host has no say.
    microbots_leave_three: "microbots", "0/1 golden Alleycat, @" vs "1/X" => "3 | 12";
    // Two 1/1s.
    plants_leave_two: "plants", "0/1 golden Alleycat, @" vs "1/X" => "2";
    // One 1/1. This is what Giantfin attaches.
    a_scout_leaves_one: "scout", "0/1 golden Alleycat, @" vs "1/X" => "1";
    // A 3/2 and three 1/1s, or a 6/3 and three 2/2s.
    a_magnetic_menace_adds_its_stats_and_ability: "Replicating Menace",
        "0/1, @" vs "1/X" => "9 | 30";
    // A 2/5, or a 4/9, with a shield.
    a_magnetic_module_adds_its_stats_and_keywords: "Annoy-o-Module", "0/1, @" vs "1/X" => "12 | 40";
}
