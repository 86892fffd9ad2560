//! Triggers, targets, filters and amounts in battle. Each result is worked out from the rules.

use crate::support::{after, ends, x};

/// The boards after the 0/5 `X` deals 1 damage at the start.
fn ping(keys: &str, boards: &str) -> Vec<String> {
    after(
        1,
        &x(&format!(r#"on = "start", damage = 1, {keys}"#)),
        boards,
    )
}

/// The health of each minion, as one digit each.
fn healths(results: Vec<String>) -> Vec<String> {
    let digits = |result: &String| result.split('/').skip(1).map(|s| &s[..1]).collect();
    results.iter().map(digits).collect()
}

#[test]
fn each_group_covers_its_minions() {
    let boards = "Post; Post; X; Post vs Post; Post";
    for (group, expected) in [
        ("self", "994999"),
        ("subject", "994999"),
        ("neighbours", "985899"),
        ("neighbors", "985899"),
        ("friends", "885899"),
        ("allies", "884899"),
        ("enemies", "995988"),
        ("others", "885888"),
        ("all", "884888"),
    ] {
        let hit = ping(&format!(r#"target = "{group}""#), boards);
        assert_eq!(healths(hit), [expected], "{group}");
    }
}

#[test]
fn each_pick_takes_different_minions_and_no_more_than_there_are() {
    let cases: [(&str, &[&str]); 9] = [
        (r#""leftmost-enemy""#, &["5899"]),
        (r#""leftmost-enemies", count = 2"#, &["5889"]),
        (r#""rightmost-enemies", count = 2"#, &["5988"]),
        (r#""outermost-enemies""#, &["5898"]),
        (r#""outermost-allies""#, &["4999"]),
        (r#""random-enemies", count = 2"#, &["5889", "5898", "5988"]),
        (r#""random-enemies", count = 14"#, &["5888"]),
        (r#""random-minion""#, &["4999", "5899", "5989", "5998"]),
        (r#""random-friend""#, &["5999"]),
    ];
    for (target, expected) in cases {
        let hit = ping(&format!("target = {target}"), "X vs Post; Post; Post");
        assert_eq!(healths(hit), expected, "{target}");
    }
}

#[test]
fn times_picks_anew_and_passes_over_the_dying() {
    let keys = r#"target = "leftmost-enemy", times = 3"#;
    assert_eq!(ping(keys, "X vs Twig; Post"), ["X 0/5 vs Post 0/7"]);
}

#[test]
fn each_test_of_a_filter_holds() {
    // Maexxna is a legendary beast of tier 6 and cost 6, and Amalgam is of every tribe and cost 2.
    let boards = "X vs Post, taunt; Pup; Maexxna; 1/7 Amalgam, plants; X";
    for (filter, expected) in [
        (r#""beast""#, "592765"),
        (r#""all""#, "593865"),
        (r#"{ has = "taunt" }"#, "583875"),
        (r#"{ has = ["taunt", "poisonous"] }"#, "593875"),
        (r#"{ lacks = ["taunt", "poisonous"] }"#, "592864"),
        ("{ tier = 2 }", "592875"),
        ("{ cost = 2 }", "593865"),
        ("{ legendary = true }", "593775"),
        (r#"{ tribe = "beast", legendary = false }"#, "592865"),
        ("{ death-ability = true }", "593865"),
        ("{ death-ability = false }", "582774"),
        ("{ other-name = true }", "582765"),
    ] {
        let cards = x(&format!(
            r#"on = "start", target = "enemies", only = {filter}, damage = 1"#
        ));
        // The other X strikes back, at ours alone, so ours is left out of the comparison.
        let hit = healths(after(2, &cards, boards));
        assert!(
            hit.iter().all(|h| h[1..] == expected[1..]),
            "{filter}: {hit:?}"
        );
    }
}

#[test]
fn a_whole_group_includes_the_dying_unless_it_asks_for_the_living() {
    let heal = |only| {
        x(&format!(
            r#"on = "start", target = "friends", damage = 1 }},
               {{ on = "start", target = "friends", only = {only}, buff = [0, 2]"#
        ))
    };
    let boards = "X; Twig; Post vs Post";
    let saved = "X 0/5; Twig 0/2; Post 0/10 vs Post 0/9";
    assert_eq!(ends(&heal("{}"), boards), [saved]);
    let lost = "X 0/5; Post 0/10 vs Post 0/9";
    assert_eq!(ends(&heal("{ alive = true }"), boards), [lost]);
}

#[test]
fn amounts_are_read_from_the_battle() {
    for (amount, left) in [
        (r#""attack""#, 7),
        (r#""health""#, 4),
        (r#"{ amount = 3, per = "attack" }"#, 3),
        (r#"{ per = "ally" }"#, 6),
        (r#"{ amount = 2, per = "friend", only = "beast" }"#, 5),
        (r#"{ per = "enemy", only = "beast" }"#, 9),
    ] {
        let cards = x(&format!(
            r#"on = "start", target = "enemies", damage = {amount}"#
        ));
        let expected = format!("X 2/5; Pup 0/3; Pup 0/3 vs Post 0/{left}");
        assert_eq!(after(1, &cards, "2/5 X; Pup; Pup vs Post"), [expected]);
    }
}

#[test]
fn excess_is_how_far_below_zero_the_victim_went() {
    let cards = x(r#"on = "kill", buff = [0, { amount = 2, per = "excess" }]"#);
    assert_eq!(ends(&cards, "7/5 X vs Pup"), ["X 7/13 vs"]);
    assert_eq!(ends(&cards, "3/5 X vs Pup"), ["X 3/5 vs"]);
}

#[test]
fn each_combat_trigger_fires_on_its_own_occasion() {
    // The larger board attacks first. The digits say whether X gains health when it attacks and
    // leaves its target alive, kills exactly, overkills, defends and kills, and loses its shield.
    let occasions = [
        "3/20 X; Post vs Post",
        "3/20 X; Post vs Pup",
        "4/20 X; Post vs Pup",
        "4/20 X vs 1/1 Twig; Post",
        "0/20 X, divine shield vs 1/1 Twig; Post",
    ];
    for (trigger, expected) in [
        ("attack", "11100"),
        ("after-attack", "11100"),
        ("attacked", "00011"),
        ("damaged", "00010"),
        ("shield-lost", "00001"),
        ("kill", "01110"),
        ("attack-kill", "01100"),
        ("overkill", "00100"),
    ] {
        let cards = x(&format!(r#"on = "{trigger}", gain = "reborn""#));
        let fired = |boards| u8::from(after(1, &cards, boards)[0].contains("reborn")).to_string();
        assert_eq!(occasions.map(fired).concat(), expected, "{trigger}");
    }
}

#[test]
fn attack_runs_before_the_hit_and_after_attack_after_it() {
    let boards = "1/5 X; Twig vs Post";
    for (trigger, left) in [("attack", 5), ("after-attack", 8)] {
        let cards = x(&format!(r#"on = "{trigger}", buff = [3, 0]"#));
        let expected = format!("X 4/5; Twig 0/1 vs Post 0/{left}");
        assert_eq!(after(1, &cards, boards), [expected]);
    }
}

#[test]
fn of_says_whose_trigger_counts() {
    // The two Pups and X each attack once, for 1, and then the first Pup again.
    let boards = "1/3 Pup; 1/3 Pup; 1/5 X vs Post";
    for (of, health) in [("self", 6), ("neighbour", 6), ("friend", 8), ("ally", 9)] {
        let cards = x(&format!(r#"on = "attack", of = "{of}", buff = [0, 1]"#));
        let expected = format!("Pup 1/3; Pup 1/3; X 1/{health} vs Post 0/5");
        assert_eq!(after(4, &cards, boards), [expected], "{of}");
    }
}

#[test]
fn the_opponent_and_its_neighbours_can_be_targets() {
    let boards = "1/5 X; Twig; Twig; Twig vs Post; Post, taunt; Post";
    for (target, expected) in [("opponent", "5111969"), ("opponent-neighbours", "5111787")] {
        let cards = x(&format!(
            r#"on = "attack", target = "{target}", damage = 2"#
        ));
        assert_eq!(healths(after(1, &cards, boards)), [expected]);
    }
}

#[test]
fn a_neighbours_death_is_judged_from_where_it_stood() {
    for trigger in ["death", "after-death"] {
        let cards = x(&format!(
            r#"on = "{trigger}", of = "neighbour", buff = [0, 1]"#
        ));
        let burn = |boards| ends(&cards, &format!("{boards} vs hp Nefarian; Post"));
        assert_eq!(burn("Twig; X; Twig"), ["X 0/6 vs Post 0/9"]);
        assert_eq!(burn("Twig; Post; X"), ["Post 0/8; X 0/4 vs Post 0/9"]);
        // The dead do not part neighbours, so both stood next to X.
        assert_eq!(burn("Twig; Twig; X"), ["X 0/6 vs Post 0/9"]);
    }
}

#[test]
fn a_dead_minions_neighbours_are_those_either_side_of_its_place() {
    let cards = x(r#"on = "death", target = "neighbours", buff = [0, 3]"#);
    let boards = "Post; Post; 0/1 X; Post vs hp Nefarian; Post";
    let expected = "Post 0/8; Post 0/11; Post 0/11 vs Post 0/9";
    assert_eq!(ends(&cards, boards), [expected]);
}

#[test]
fn a_death_of_an_ally_includes_the_owners_own() {
    let cards = x(r#"on = "death", of = "ally", target = "enemies", damage = 2"#);
    assert_eq!(
        ends(&cards, "Twig; X vs hp Nefarian; Post"),
        ["X 0/4 vs Post 0/7"]
    );
    assert_eq!(ends(&cards, "0/1 X vs hp Nefarian; Post"), ["vs Post 0/7"]);
}

#[test]
fn each_golden_form_changes_its_own_part() {
    let keys = r#"on = "start", target = "enemies", damage = 2"#;
    let boards = "golden X vs Post, divine shield; Post";
    for (golden, expected) in [
        ("", "Post 0/9; Post 0/7"),
        (r#", golden = "doubled""#, "Post 0/9; Post 0/5"),
        (r#", golden = "twice""#, "Post 0/7; Post 0/5"),
    ] {
        let cards = x(&format!("{keys}{golden}"));
        assert_eq!(
            ends(&cards, boards),
            [format!("golden X 0/10 vs {expected}")]
        );
    }
}
