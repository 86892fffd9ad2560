//! Firestone's input, as trackers send it.

use serde_json::{Value, json};
use tavern_live::tavern_engine::{Keywords, Matchup, Minion, Side};
use tavern_live::{LiveSet, ReadError, Status};

// Razorfen Geomancer, a 2/1 of tier 1 with only a battlecry.
const PLAIN: &str = "BG20_100";
// Kil'rek, a buddy with a deathrattle, and the retired trinket Karazhan Chess Set.
const BUDDY: &str = "TB_BaconShop_HERO_37_Buddy";
const RETIRED_TRINKET: &str = "BG30_MagicItem_972";
const REBORN_RITES: &str = "TB_BaconShop_HP_024";

fn live() -> LiveSet {
    LiveSet::named("2026-10").unwrap()
}

fn minion(id: &str, attack: i64, health: i64) -> Value {
    json!({ "cardId": id, "attack": attack, "health": health })
}

/// A 3/3 against a 2/2, with each value put at its path.
fn input(changes: &[(&str, Value)]) -> String {
    let side = |stat| json!({ "player": { "tavernTier": 6, "hpLeft": 30 }, "board": [minion(PLAIN, stat, stat)] });
    let mut input = json!({ "playerBoard": side(3), "opponentBoard": side(2) });
    for (path, value) in changes {
        let place = path
            .split('.')
            .fold(&mut input, |node, key| match key.parse::<usize>() {
                Ok(index) => &mut node[index],
                Err(_) => &mut node[key],
            });
        *place = value.clone();
    }
    input.to_string()
}

fn read(changes: &[(&str, Value)]) -> Matchup {
    live()
        .read_firestone(&input(changes))
        .unwrap()
        .matchup()
        .clone()
}

fn first_minion(changes: &[(&str, Value)]) -> Minion {
    read(changes).board(Side::First).minions()[0]
}

fn refusal(changes: &[(&str, Value)]) -> String {
    live()
        .read_firestone(&input(changes))
        .unwrap_err()
        .to_string()
}

#[test]
fn a_win_deals_the_tavern_tier_and_the_survivors_tiers() {
    let odds = read(&[]).odds();
    assert_eq!((odds.win().value(), odds.mean_damage()), (1.0, 7.0));
    assert_eq!(odds.battles(), None, "a small battle is solved");
}

#[test]
fn extra_keys_nulls_and_stat_enchantments_change_nothing() {
    let buffs = ["EX1_014te", "BG36_MagicItem_403e"]
        .map(|id| json!({ "cardId": id, "tagScriptDataNum1": 4 }));
    let noisy = read(&[
        ("debugState", json!({ "forcedCurrentAttacker": 1 })),
        ("playerTeammateBoard", Value::Null),
        (
            "gameState",
            json!({ "anomalies": [null, ""], "validTribes": null }),
        ),
        ("playerBoard.secrets", json!([null, { "cardId": "" }])),
        (
            "playerBoard.player.globalInfo",
            json!({ "UndeadAttackBonus": -1, "NewKey": "x" }),
        ),
        (
            "playerBoard.player.trinkets",
            json!([{ "cardId": "BG30_Trinket_1st" }]),
        ),
        (
            "playerBoard.player.heroPowers",
            json!([{ "cardId": "TB_BaconShop_HP_010", "info": -1 }]),
        ),
        ("playerBoard.board.0.attack", json!(3.0)),
        ("playerBoard.board.0.taunt", Value::Null),
        ("playerBoard.board.0.maxHealth", json!(0)),
        ("playerBoard.board.0.additionalCards", Value::Null),
        (
            "playerBoard.board.0.enchantments",
            buffs.iter().cycle().take(40).cloned().collect(),
        ),
    ]);
    assert_eq!(noisy, read(&[]));
}

#[test]
fn a_byte_order_mark_and_a_wrapper_are_read() {
    let wrapped = format!(
        "\u{feff}{{\"name\": \"turn 3\", \"input\": {}}}\r\n",
        input(&[])
    );
    let combat = live().read_firestone(&wrapped).unwrap();
    assert_eq!(
        (combat.label(), combat.matchup()),
        (Some("turn 3"), &read(&[]))
    );
}

#[test]
fn old_spellings_mean_what_the_new_ones_do() {
    let target = ("playerBoard.board.0.entityId", json!(7));
    let secrets = json!([{ "cardId": "TB_Bacon_Secrets_02" }]);
    let new = read(&[
        target.clone(),
        (
            "playerBoard.player.heroPowers",
            json!([{ "cardId": REBORN_RITES, "used": true, "info": 7 }]),
        ),
        ("playerBoard.player.secrets", secrets.clone()),
        (
            "playerBoard.player.questRewardEntities",
            json!([{ "CardId": "BG24_Reward_109" }]),
        ),
        (
            "playerBoard.player.questRewards",
            json!(["BG24_Reward_109"]),
        ),
        ("gameState.validTribes", json!([14, 20])),
    ]);
    let old = read(&[
        target,
        ("playerBoard.player.heroPowerId", json!(REBORN_RITES)),
        ("playerBoard.player.heroPowerUsed", json!(true)),
        ("playerBoard.player.heroPowerInfo", json!(7)),
        ("playerBoard.secrets", secrets),
        ("playerBoard.player.questRewards", json!("BG24_Reward_109")),
        ("options.validTribes", json!([14, 20])),
    ]);
    assert_eq!(old, new);
    assert_eq!(new.board(Side::First).passives().len(), 3);
    assert!(new.board(Side::First).minions()[0].is_aimed());
}

#[test]
fn a_hero_power_that_was_not_used_is_left_out() {
    let unused = json!([{ "cardId": REBORN_RITES, "used": false }]);
    assert_eq!(
        read(&[("playerBoard.player.heroPowers", unused)]),
        read(&[])
    );
}

#[test]
fn the_flags_replace_the_printed_keywords() {
    // Annoy-o-Module is printed with taunt and a divine shield.
    let keywords = first_minion(&[
        ("playerBoard.board.0.cardId", json!("BG_BOT_911")),
        ("playerBoard.board.0.taunt", json!(true)),
        ("playerBoard.board.0.venomous", json!(true)),
    ])
    .keywords();
    assert_eq!(
        keywords,
        Keywords::TAUNT | Keywords::VENOMOUS | Keywords::MAGNETIC
    );
}

#[test]
fn golden_ids_and_skins_are_forms_of_their_card() {
    let card = |id: &str| first_minion(&[("playerBoard.board.0.cardId", json!(id))]).card();
    let golden = |name| live().cards().golden_minion(name).unwrap().card();
    assert_eq!(card("TB_BaconUps_166"), golden("Wildfire Elemental"));
    assert_eq!(
        card("TB_BaconShop_HP_033t_SKIN_A"),
        card("TB_BaconShop_HP_033t")
    );
    assert_eq!(card("TB_BaconShop_HP_033t_SKIN_A_G"), golden("Amalgam"));
}

#[test]
fn a_magnetic_card_adds_its_ability_but_not_its_stats_again() {
    let with = |id: Value| {
        first_minion(&[(
            "playerBoard.board.0.enchantments",
            json!([{ "cardId": id }]),
        )])
    };
    // Enchanted Sentinel's enchantment, and the card's dbfId as a string and as a number.
    let by_id = with(json!("BG35_341e"));
    assert_eq!((by_id.attack(), by_id.health()), (3, 3));
    assert_ne!(by_id, first_minion(&[]));
    assert_eq!([with(json!("130796")), with(json!(130796))], [by_id; 2]);
}

#[test]
fn script_numbers_replace_the_printed_ones_unless_they_are_unset() {
    // Forest Rover.
    let with = |number: Value| {
        first_minion(&[
            ("playerBoard.board.0.cardId", json!("BG31_801")),
            ("playerBoard.board.0.scriptDataNum1", number),
        ])
    };
    let printed = with(Value::Null);
    assert_eq!([with(json!(0)), with(json!(-1))], [printed; 2]);
    assert_eq!(
        with(json!(40)),
        live().cards().with_number(printed, "n1", 40).unwrap()
    );
}

#[test]
fn stats_stop_at_the_largest_that_the_game_has() {
    let huge = first_minion(&[(
        "playerBoard.board.0",
        minion(PLAIN, 1 << 40, i32::MAX.into()),
    )]);
    assert_eq!((huge.attack(), huge.health()), (i32::MAX, i32::MAX));
}

#[test]
fn the_damage_cap_follows_the_turn_and_the_players_left() {
    // Seven survivors of tier 3 and a tavern of tier 6 deal 27.
    let damage = |applied: bool, turn: i32, alive: i32, teammate: Value| {
        let matchup = read(&[
            (
                "playerBoard.board",
                json!(vec![minion("BG_BOT_911", 9, 9); 7]),
            ),
            ("opponentTeammateBoard", teammate),
            ("options.applyDamageCap", json!(applied)),
            (
                "gameState",
                json!({ "currentTurn": turn, "numberOfPlayersAlive": alive }),
            ),
        ]);
        matchup.odds().mean_damage().round()
    };
    let solo = [1, 3, 4, 7, 8, 20].map(|turn| damage(true, turn, 5, Value::Null));
    assert_eq!(solo, [5.0, 5.0, 10.0, 10.0, 15.0, 15.0]);
    assert_eq!(damage(true, 1, 4, Value::Null), 27.0);
    assert_eq!(damage(false, 1, 8, Value::Null), 27.0);
    assert_eq!(damage(true, 1, 8, json!({ "board": [] })), 15.0);
}

#[test]
fn a_teammate_fights_on_when_the_first_board_is_empty() {
    let teammate = json!({ "player": { "tavernTier": 6 }, "board": [minion(PLAIN, 9, 9)] });
    let odds = read(&[("opponentTeammateBoard", teammate)]).odds();
    assert_eq!((odds.loss().value(), odds.mean_damage()), (1.0, -7.0));
}

#[test]
fn a_ghost_has_no_health_and_no_deity() {
    let deity = (
        "opponentBoard.player.secrets",
        json!([{ "cardId": "BG_OldGod", "scriptDataNum1": 4, "scriptDataNum6": 130_610 }]),
    );
    let hero = |health: i32| {
        let matchup = read(&[
            deity.clone(),
            ("opponentBoard.player.hpLeft", json!(health)),
        ]);
        let board = matchup.board(Side::Second);
        (board.health(), board.passives().len())
    };
    assert_eq!(
        [hero(1), hero(0), hero(-4)],
        [(Some(1), 1), (None, 0), (None, 0)]
    );
}

#[test]
fn everything_unsupported_is_named_once_and_lenient_reading_plays_on() {
    let json = input(&[
        ("gameState.anomalies", json!(["BG99_Anomaly"])),
        (
            "playerBoard.board",
            json!([
                minion("BG99_1", 4, 4),
                minion(BUDDY, 4, 4),
                minion("BG99_1", 4, 4)
            ]),
        ),
        (
            "playerBoard.board.0.enchantments",
            json!([{ "cardId": "BG99_e" }, { "cardId": "BG21_000e" }]),
        ),
        ("opponentBoard.player.hand", json!([minion("BG99_2", 1, 1)])),
        (
            "opponentBoard.player.trinkets",
            json!([{ "cardId": RETIRED_TRINKET }]),
        ),
    ]);
    let Err(ReadError::Unsupported(refused)) = live().read_firestone(&json) else {
        panic!("the input was not refused for its entities");
    };
    let found = Vec::from_iter(refused.iter().map(|it| (it.id(), it.status())));
    let expected = [
        ("BG99_Anomaly", Status::Unknown),
        ("BG99_1", Status::Unknown),
        ("BG99_e", Status::Unknown),
        ("BG21_000e", Status::NotModelled),
        (BUDDY, Status::NotModelled),
        ("BG99_2", Status::Unknown),
        (RETIRED_TRINKET, Status::NotModelled),
    ];
    assert_eq!(found, expected);
    assert_eq!(
        refused[4].to_string(),
        format!("{BUDDY} (Kil'rek, not modelled)")
    );

    let combat = live().read_firestone_leniently(&json).unwrap();
    assert_eq!(combat.unsupported(), refused);
    assert_eq!(combat.matchup().odds().win().value(), 1.0);
}

#[test]
fn a_blank_that_a_random_summon_could_bring_is_refused_if_its_tribe_is_in_the_lobby() {
    let cards = format!(
        r#"
        [[card]]
        id = "{BUDDY}"
        edit = true
        pool = true

        [[card]]
        id = "{PLAIN}"
        edit = true
        abilities = [{{ on = "death", summon = {{ random = {{ has = "taunt" }} }} }}]
        "#
    );
    let set = live().with_cards(live().cards().load(&cards).unwrap());
    let with_tribes = |tribes| set.read_firestone(&input(&[("gameState.validTribes", tribes)]));
    let (demons, beasts) = (json!([15]), json!([20]));
    assert_eq!(
        with_tribes(demons).unwrap_err().to_string(),
        format!("cannot play {BUDDY} (Kil'rek, not modelled, could be summoned)")
    );
    assert!(with_tribes(beasts).is_ok());
}

#[test]
fn a_quest_is_refused_only_if_its_reward_could_arrive_and_act() {
    let quest = |id: &str, reward: u32| {
        (
            "playerBoard.player.questEntities",
            json!([{ "CardId": id, "RewardDbfId": reward }]),
        )
    };
    let (deaths, purchases) = ("BG24_Quest_124", "BG24_Quest_313");
    let (acts, inert) = (110551, 89449);
    assert!(refusal(&[quest(deaths, acts)]).contains(deaths));
    assert_eq!(read(&[quest(deaths, inert)]), read(&[]));
    assert_eq!(read(&[quest(purchases, acts)]), read(&[]));
}

#[test]
fn a_matchup_from_the_notation_is_checked_too() {
    let unsupported = |text: &str| {
        let matchup = Matchup::parse(text, live().cards()).unwrap();
        Vec::from_iter(
            live()
                .unsupported(&matchup)
                .iter()
                .map(|it| it.id().to_owned()),
        )
    };
    assert_eq!(unsupported("* golden Kil'rek\nvs\n* Bonker"), [BUDDY]);
    assert_eq!(unsupported("* Razorfen Geomancer\nvs\n* Bonker"), [""; 0]);
}

#[test]
fn a_bad_value_is_refused_with_its_path() {
    let eight = json!(vec![minion(PLAIN, 1, 1); 8]);
    let cases = [
        (
            "opponentBoard",
            Value::Null,
            ": expected an object, found nothing",
        ),
        (
            "playerBoard.board",
            Value::Null,
            ": expected a list of minions, found nothing",
        ),
        (
            "playerBoard.board",
            eight,
            ": expected at most 7 minions, found 8",
        ),
        (
            "playerBoard.board.0",
            json!("x"),
            ": expected an object, found \"x\"",
        ),
        (
            "playerBoard.board.0.cardId",
            json!(""),
            ": expected a card id, found \"\"",
        ),
        (
            "playerBoard.board.0.attack",
            json!("3"),
            ": expected a whole number, found \"3\"",
        ),
        (
            "playerBoard.board.0.attack",
            json!(1.5),
            ": expected a whole number, found 1.5",
        ),
        (
            "playerBoard.board.0.health",
            json!(0),
            ": expected a whole number from 1, found 0",
        ),
        (
            "playerBoard.board.0.taunt",
            json!("no"),
            ": expected true or false, found \"no\"",
        ),
        (
            "playerBoard.player.hand",
            json!({}),
            ": expected a list, found an object",
        ),
        ("gameState", json!([]), ": expected an object, found a list"),
    ];
    for (path, value, message) in cases {
        assert_eq!(
            refusal(&[(path, value)]),
            path.replace(".0", "[0]") + message
        );
    }
}

#[test]
fn text_that_is_not_json_or_is_too_long_is_refused_with_its_place() {
    let error = |text: &str| live().read_firestone(text).unwrap_err().to_string();
    assert_eq!(
        error("{\n \"é\": ]"),
        "line 2, column 7: not valid JSON: expected value"
    );
    assert_eq!(error("[]"), "the input: expected an object, found a list");
    assert!(error(&"[".repeat(100_000)).contains("recursion limit"));
    assert!(error(&" ".repeat(5 << 20)).contains("at most 4 MiB"));
}
