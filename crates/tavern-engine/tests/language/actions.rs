//! Actions and auras in battle. Each result is worked out from the rules.

use crate::support::{after, ends, props, with_ability, x};

#[test]
fn destroy_ignores_shields_and_no_buff_undoes_it() {
    let cards = x(
        r#"on = "start", target = "leftmost-enemy", destroy = true },
                   { on = "start", target = "enemies", buff = [0, 5]"#,
    );
    let boards = "X vs Post, divine shield; Twig";
    assert_eq!(ends(&cards, boards), ["X 0/5 vs Twig 0/6"]);
}

#[test]
fn an_abilitys_hit_carries_its_owners_poison() {
    let cards = x(r#"on = "start", target = "enemies", damage = 1"#);
    let boards = "X, poisonous vs Post; Post, divine shield";
    assert_eq!(ends(&cards, boards), ["X 0/5 poisonous vs Post 0/9"]);
}

#[test]
fn lose_takes_keywords_away() {
    let cards = x(r#"on = "start", target = "enemies", lose = ["taunt", "divine shield"]"#);
    let boards = "X vs Post, taunt, divine shield, reborn";
    assert_eq!(ends(&cards, boards), ["X 0/5 vs Post 0/9 reborn"]);
}

#[test]
fn a_negative_buff_stops_at_no_attack_and_can_kill_through_a_shield() {
    let cards = x(r#"on = "start", target = "enemies", buff = [-5, -3] },
                   { on = "start", target = "enemies", buff = [1, 0]"#);
    let boards = "X vs 2/9 Post; Pup, divine shield";
    assert_eq!(after(1, &cards, boards), ["X 0/5 vs Post 1/6"]);
}

#[test]
fn attach_gives_abilities_plain_or_golden() {
    for (name, plant) in [
        ("plants", "Plant 1/1"),
        ("golden plants", "golden Plant 2/2"),
    ] {
        let cards = x(&format!(
            r#"on = "start", target = "friends", attach = "{name}" }},
               {{ on = "start", target = "friends", destroy = true"#
        ));
        let expected = format!("X 0/5; {plant}; {plant} vs Post 0/9");
        assert_eq!(after(1, &cards, "X; Twig vs Post"), [expected]);
    }
}

#[test]
fn an_attached_aura_works_at_once() {
    let banner = r#"[[attachment]]
        name = "banner"
        abilities = [{ on = "aura", target = "neighbours", buff = [0, 2] }]
    "#;
    let file = with_ability(r#"on = "start", target = "rightmost-friend", attach = "banner""#);
    let cards = props().load(&(file + banner)).unwrap();
    let expected = "X 0/5; Twig 0/3; Post 0/9 vs Post 0/9";
    assert_eq!(ends(&cards, "X; Twig; Post vs Post"), [expected]);
}

#[test]
fn trigger_death_works_on_an_enemy_for_that_enemy() {
    let cards = x(r#"on = "start", target = "enemies", trigger-death = true"#);
    let expected = "X 0/5 vs Mechano-Egg 0/5; Robosaur 8/8; Twig 0/1";
    assert_eq!(after(1, &cards, "X vs Mechano-Egg; Twig"), [expected]);
}

#[test]
fn attack_now_comes_before_the_first_turn() {
    let cards = x(r#"on = "start", target = "rightmost-ally", attack-now = true"#);
    let boards = "3/5 X; 1/1 Twig vs Post";
    assert_eq!(after(2, &cards, boards), ["X 3/5; Twig 1/1 vs Post 0/8"]);
}

#[test]
fn a_summon_takes_a_count_keywords_a_golden_name_and_a_side() {
    for (keys, expected) in [
        (
            r#""Twig", count = 2, gain = "taunt""#,
            "X 0/5; Twig 0/1 taunt; Twig 0/1 taunt; Post 0/9 vs Pup 0/3",
        ),
        (
            r#""golden Twig""#,
            "X 0/5; golden Twig 0/2; Post 0/9 vs Pup 0/3",
        ),
        (
            r#""Twig", for-enemy = true"#,
            "X 0/5; Post 0/9 vs Pup 0/3; Twig 0/1",
        ),
        (
            "{ random = { cost = 15 }, golden = true }",
            "X 0/5; golden Pup 0/6; Post 0/9 vs Pup 0/3",
        ),
        ("{ random = { cost = 14 } }", "X 0/5; Post 0/9 vs Pup 0/3"),
    ] {
        let cards = x(&format!(r#"on = "start", summon = {keys}"#));
        assert_eq!(ends(&cards, "X; Post vs Pup"), [expected]);
    }
}

#[test]
fn a_summon_stops_at_a_full_board() {
    let cards = x(r#"on = "start", summon = "Twig", count = 2000000000"#);
    let expected = format!("X 0/5{} vs Pup 0/3", "; Twig 0/1".repeat(6));
    assert_eq!(ends(&cards, "X vs Pup"), [expected]);
}

#[test]
fn the_dead_return_fresh_and_only_if_they_pass_the_filter() {
    let cards = x(r#"on = "death", summon = { dead = "beast" }, count = 3"#);
    let boards = "Twig; 0/1 golden Pup, taunt; 0/1 X vs hp Nefarian; Post";
    assert_eq!(ends(&cards, boards), ["golden Pup 0/6 vs Post 0/9"]);
}

#[test]
fn the_dead_are_remembered_for_the_end_of_a_long_chain_of_summons() {
    let link = |n| {
        let summon = match n {
            40 => "{ dead = { has = 'taunt' } }".to_owned(),
            _ => format!("'link {}'", n + 1),
        };
        let ability = format!("{{ on = 'death', summon = {summon} }}");
        format!("[[card]]\nname = 'link {n}'\nattack = 0\nhealth = 1\nabilities = {ability}\n")
    };
    let cards = props().load(&(1..=40).map(link).collect::<String>());
    // The first attack kills the Twig, and each of the next 40 a link.
    let result = after(41, &cards.unwrap(), "Twig, taunt; link 1 vs 1/9 Post");
    assert_eq!(result, ["Twig 0/1 vs Post 1/9"]);
}

#[test]
fn a_hero_summons_at_the_right_end_even_onto_an_empty_board() {
    let file = r#"[[hero-power]]
        name = "Kennel"
        abilities = [{ on = "start", summon = "Pup" }]"#;
    let cards = props().load(file).unwrap();
    assert_eq!(
        ends(&cards, "hp Kennel; Twig vs Post"),
        ["Twig 0/1; Pup 0/3 vs Post 0/9"]
    );
    assert_eq!(ends(&cards, "hp Kennel vs Post"), ["Pup 0/3 vs Post 0/9"]);
}

#[test]
fn a_summon_watcher_may_deal_damage_for_each_copy() {
    let cards = x(r#"on = "summon", of = "friend", target = "enemies", damage = 2"#);
    let boards = "X; 0/3 Khadgar; 0/1 Mecharoo vs hp Nefarian; Post";
    let expected = "X 0/4; Khadgar 0/2; Jo-E Bot 1/1; Jo-E Bot 1/1 vs Post 0/5";
    assert_eq!(after(1, &cards, boards), [expected]);
}

#[test]
fn a_summon_watcher_may_summon_before_the_next_newcomer_arrives() {
    // The first Spider's two Twigs fill the board, so the second Spider never comes.
    let cards = x(r#"on = "summon", of = "friend", if = "beast", summon = "Twig", count = 2"#);
    let boards = "X; 0/1 Infested Wolf; Post; Post; Post vs hp Nefarian; Post";
    let expected =
        "X 0/4; Twig 0/1; Twig 0/1; Spider 1/1; Post 0/8; Post 0/8; Post 0/8 vs Post 0/9";
    assert_eq!(after(1, &cards, boards), [expected]);
}

#[test]
fn a_minion_may_answer_its_own_summoning() {
    let cards = x(r#"on = "summon", buff = [0, 2]"#);
    let boards = "0/1 X, reborn vs hp Nefarian; Post";
    assert_eq!(ends(&cards, boards), ["X 0/3 vs Post 0/9"]);
}

#[test]
fn copiers_multiply_and_the_best_repeater_counts() {
    let cards = x(r#"on = "aura", copy-summons = 2"#);
    let result = after(1, &cards, "X; Khadgar; 1/1 Mecharoo vs hp Nefarian; Post");
    assert_eq!(
        result[0].matches("Jo-E Bot").count(),
        5,
        "3 × 2, with room for 5"
    );
    let cards = x(r#"on = "aura", repeat-deaths = 3"#);
    let result = after(
        1,
        &cards,
        "X; Baron Rivendare; Mecharoo vs hp Nefarian; Post",
    );
    assert_eq!(result[0].matches("Jo-E Bot").count(), 4);
}

#[test]
fn an_aura_on_enemies_ends_with_its_owner() {
    let cards = x(r#"on = "aura", target = "enemies", buff = [-2, -3]"#);
    let boards = "X vs Post, +5 attack; Post, +1 attack";
    assert_eq!(after(0, &cards, boards), ["X 0/5 vs Post 3/6; Post 0/6"]);
    // Two hits of 3 kill X, and the Posts get back just what they lost.
    assert_eq!(ends(&cards, boards), ["vs Post 5/9; Post 1/9"]);
}

#[test]
fn a_negative_aura_kills_a_newcomer() {
    let cards = x(r#"on = "aura", target = "enemies", only = "mech", buff = [0, -1]"#);
    let boards = "hp Nefarian; X vs Post; Mecharoo, +1 health";
    assert_eq!(ends(&cards, boards), ["X 0/5 vs Post 0/8"]);
}

#[test]
fn a_minion_that_an_aura_leaves_no_health_dies_before_the_first_attack() {
    let cards = x(r#"on = "aura", target = "enemies", buff = [0, -1]"#);
    assert_eq!(ends(&cards, "X vs Twig; Post"), ["X 0/5 vs Post 0/8"]);
    assert_eq!(ends(&cards, "X vs Twig, +9 attack"), ["X 0/5 vs"]);
}

#[test]
fn an_aura_follows_the_keywords_that_it_reads() {
    let cards =
        x(r#"on = "aura", target = "friends", only = { has = "divine shield" }, buff = [0, 4]"#);
    let boards = "X; Twig, divine shield vs hp Nefarian; Post";
    let before = "X 0/5; Twig 0/5 divine shield vs Post 0/9";
    assert_eq!(after(0, &cards, boards), [before]);
    assert_eq!(ends(&cards, boards), ["X 0/4; Twig 0/1 vs Post 0/9"]);
    let gained = "Twig 0/5 taunt, divine shield, windfury; X 0/5 vs Post 0/9";
    assert_eq!(ends(&cards, "hp Al'Akir; Twig; X vs Post"), [gained]);
}

#[test]
fn an_aura_does_not_read_keywords_that_auras_give() {
    let cards = x(r#"on = "aura", target = "friends", gain = "taunt""#);
    let result = after(0, &cards, "X; Phalanx Commander; Twig vs Post");
    let expected = "X 0/5; Phalanx Commander 4/5 taunt; Twig 0/1 taunt vs Post 0/9";
    assert_eq!(result, [expected]);
}

#[test]
fn a_keyword_from_an_aura_cannot_be_lost_and_goes_with_the_aura() {
    let aura = r#"on = "aura", target = "enemies", gain = "cannot attack""#;
    let cards = x(&format!(
        r#"{aura} }}, {{ on = "start", target = "enemies", lose = "cannot attack""#
    ));
    assert_eq!(
        ends(&cards, "X vs 3/9 Post"),
        ["X 0/5 vs Post 3/9 cannot attack"]
    );
    let boards = "0/1 X; Post vs hp Nefarian; 3/9 Post";
    assert_eq!(after(2, &x(aura), boards), ["Post 0/5 vs Post 3/9"]);
}

#[test]
fn an_aura_that_counts_keeps_up_with_the_other_board() {
    let cards = x(r#"on = "aura", target = "friends", buff = [0, { amount = 2, per = "enemy" }]"#);
    let boards = "hp Nefarian; X; Twig vs Twig; Twig; Post";
    let before = "X 0/5; Twig 0/7 vs Twig 0/1; Twig 0/1; Post 0/9";
    assert_eq!(after(0, &cards, boards), [before]);
    assert_eq!(ends(&cards, boards), ["X 0/5; Twig 0/3 vs Post 0/8"]);
}

#[test]
fn abilities_that_loop_for_ever_end_as_unfinished() {
    for (keys, boards) in [
        (r#"on = "death", summon = "X""#, "X vs 5/2000000000 Post"),
        (
            r#"on = "death", target = "all", trigger-death = true"#,
            "0/1 X; X vs 1/9 Post",
        ),
        (
            r#"on = "damaged", target = "self", buff = [0, 1] }, { on = "damaged", target = "self", damage = 1"#,
            "X vs 1/9 Post",
        ),
        (
            r#"on = "summon", destroy = true, target = "self" }, { on = "death", summon = "X""#,
            "X vs 5/9 Post",
        ),
        (
            r#"on = "after-attack", attack-now = true, times = 100"#,
            "1/5 X vs Post",
        ),
    ] {
        assert_eq!(ends(&x(keys), boards), ["unfinished"], "{keys}");
    }
}

#[test]
fn stats_stop_at_the_largest_number() {
    let cards = x(r#"on = "start", buff = ["attack", "health"], times = 100"#);
    let expected = "X 2147483647/2147483647 vs";
    assert_eq!(ends(&cards, "1/5 X vs Post"), [expected]);
}
