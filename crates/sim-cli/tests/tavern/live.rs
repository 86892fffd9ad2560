//! The live set, and Firestone's input.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::{TAVERN, assert_close, json, stderr, stdout, tavern};

const EXAMPLE: &str = include_str!("../../../tavern-live/examples/battle.json");
const WHOLE_BOARDS: &str = include_str!("../../../tavern-live/tests/vectors/boards.jsonl");

/// A 3/3 of this card, with a tavern of tier 2, against a 2/2. It wins, by 3 if it is of tier 1.
fn battle(id: &str) -> Value {
    let side = |id, stat| {
        let minion = json!({ "cardId": id, "attack": stat, "health": stat });
        json!({ "player": { "tavernTier": 2 }, "board": [minion] })
    };
    json!({ "playerBoard": side(id, 3), "opponentBoard": side("BG20_100", 2) })
}

fn good() -> String {
    battle("BG20_100").to_string()
}

fn lines(output: &[u8]) -> Vec<Value> {
    let lines = str::from_utf8(output).unwrap().lines();
    lines
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn json_is_told_by_its_shape_however_it_was_saved() {
    let pretty = format!("{:#}", battle("BG20_100"));
    let windows = format!("\u{feff}\r\n{}\r\n", pretty.replace('\n', "\r\n"));
    let utf_16 = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    let expected = stdout("odds --json --from firestone --rules 2026-10", good());
    assert_close(&lines(expected.as_bytes())[0]["mean_damage_dealt"], 3.0);
    for input in [good().into(), pretty.clone().into(), windows.into(), utf_16] {
        assert_eq!(stdout("odds --json", input), expected);
    }
    assert_eq!(
        stdout("odds --json", format!("{pretty}\n{pretty}")),
        expected.repeat(2)
    );
}

#[test]
fn a_bad_line_gets_an_error_in_its_place() {
    let mut input = format!(
        "{{\"playerBoard\": [\n{0}\nnot json\n\n{1}\n{{}}\n{0}\n",
        good(),
        battle("BG99")
    )
    .into_bytes();
    input.extend(b"\xff\n");
    for command in ["odds", "optimize", "replay", "check"] {
        let run = tavern(&format!("{command} --json"), input.clone()).code(1);
        let answers = lines(&run.get_output().stdout);
        let bad = Vec::from_iter(
            answers
                .iter()
                .map(|it| it.get("error").map(|_| it["line"].clone())),
        );
        let expected = [Some(1), None, Some(3), Some(5), Some(6), None, Some(8)];
        assert_eq!(bad, expected.map(|line| line.map(Value::from)), "{command}");
        assert_eq!(answers[3]["unsupported"], json!(["BG99"]));
        run.stderr("error: 5 of 7 inputs were refused\n");
    }
}

#[test]
fn each_line_is_answered_while_the_input_stays_open() {
    let mut command = Command::new(TAVERN);
    command
        .args(["odds", "--json"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::null()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (line, key) in [
        ("{\"playerBoard\":", "error"),
        (&good(), "win"),
        ("{", "error"),
    ] {
        writeln!(input, "{line}").unwrap();
        let answer: Value = serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
        assert!(answer.get(key).is_some(), "{answer}");
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_syntax_error_in_a_long_document_has_its_line() {
    let error = stderr(
        "odds",
        "\n{\n  \"playerBoard\": {\n    \"board\": [,]\n  }\n}\n",
        1,
    );
    assert_eq!(
        error,
        "error: <stdin>:4: column 15: not valid JSON: expected value\n"
    );
}

#[test]
fn what_is_unsupported_is_refused_or_listed() {
    let unknown = battle("BG99").to_string();
    let buddy = "rules live\n* 3/3 Kil'rek\nvs\n* Razorfen Geomancer\n";
    for (input, id) in [
        (unknown.as_str(), "BG99"),
        (buddy, "TB_BaconShop_HERO_37_Buddy"),
    ] {
        for command in ["odds", "optimize", "replay", "check"] {
            let error = stderr(command, input, 1);
            assert!(error.contains(id) && error.contains("--lenient"), "{error}");
            let lenient = format!("{command} --lenient");
            assert_eq!(json(&lenient, input)["unsupported"], json!([id]));
            assert!(stdout(&lenient, input).starts_with("Played as blanks: "));
        }
    }
    assert_eq!(json("odds --lenient", &good())["unsupported"], json!([]));
    assert!(json("odds", &good()).get("unsupported").is_none());
    let boards = "rules live\n* Kil'rek\n====\n* Bonker\n";
    assert!(stderr("tournament", boards, 1).contains("Kil'rek, not modelled"));
    let listed = &json("tournament --lenient", boards)["unsupported"];
    assert_eq!(*listed, json!(["TB_BaconShop_HERO_37_Buddy"]));
    assert!(stdout("tournament --lenient", boards).starts_with("Played as blanks: "));
}

#[test]
fn a_pool_with_a_card_that_is_not_modelled_is_not_balanced() {
    let edit = "[[card]]\nname = \"Kil'rek\"\nedit = true\npool = true";
    let error = stderr("balance --rules live --deals 1 --cards -", edit, 1);
    assert!(error.contains("Kil'rek, not modelled"), "{error}");
    assert_eq!(json("balance --rules live --deals 1", "")["deals"], 1);
}

#[test]
fn a_card_that_reaches_the_hand_at_random_is_refused_if_it_could_leave_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pool.toml");
    let edit =
        "card = [{ name = \"Kil'rek\", edit = true, pool = true, tier = 6, tribe = 'murloc' }]";
    std::fs::write(&path, edit).unwrap();
    let command = format!("odds --lenient --battles 1 --cards {}", path.display());
    // Highkeeper Ra gets cards of tier 6, and Bassgill summons a Murloc from the hand.
    for (friend, expected) in [
        ("Bassgill", json!(["TB_BaconShop_HERO_37_Buddy"])),
        ("1/1", json!([])),
    ] {
        let boards = format!("rules live\n* Highkeeper Ra\n* {friend}\nvs\n* 9/9");
        assert_eq!(json(&command, &boards)["unsupported"], expected);
    }
}

#[test]
fn ice_block_takes_the_lethal_out_of_a_loss() {
    let mut input = battle("BG20_100");
    input["opponentBoard"]["player"]["hpLeft"] = json!(3);
    assert_close(&json("odds", &input.to_string())["lethal_dealt"], 1.0);
    input["opponentBoard"]["player"]["secrets"] = json!([{ "cardId": "TB_Bacon_Secrets_12" }]);
    let odds = json("odds", &input.to_string());
    assert_close(&odds["lethal_dealt"], 0.0);
    assert_close(&odds["mean_damage"], 3.0);
}

#[test]
fn a_team_deals_the_level_of_the_player_on_the_board() {
    for (own, teammates) in [(2, 5), (5, 2)] {
        let damage = |enemy| {
            let team = format!("level {own}\n* 3/3\nteammate\nlevel {teammates}\n* 9/9");
            json("odds", &format!("{team}\nvs\n* {enemy}"))["mean_damage"].clone()
        };
        // The waiting 9/9 adds its tier to that of the 3/3.
        assert_close(&damage("1/1"), f64::from(own + 2));
        assert_close(&damage("4/4"), f64::from(teammates + 1));
    }
}

#[test]
fn a_card_of_another_set_is_answered_with_its_flag() {
    let cases = [
        ("odds", "* Bonker\nvs\n* Rat Pack\n", "`--rules 2026-10`"),
        (
            "odds --rules live",
            "* Bonker\nvs\n* Rat Pack\n",
            "`--rules battlegrounds`",
        ),
        ("cards Bonker", "", "`--rules 2026-10`"),
        ("cards --rules live Mecharoo", "", "`--rules battlegrounds`"),
        (
            "odds",
            &battle("BOT_606").to_string(),
            "`--rules battlegrounds`",
        ),
    ];
    for (command, input, flag) in cases {
        let error = stderr(command, input, 1);
        assert!(error.contains(flag), "{error}");
    }
    assert!(stderr("odds --rules battlegrounds", &good(), 2).contains("`--rules live`"));
}

#[test]
fn the_rules_line_chooses_the_set_unless_the_flag_does() {
    let boards = "* Bonker\nvs\n* 1/1 Bonker\n";
    let flagged = stdout("odds --rules LIVE", boards);
    assert_eq!(stdout("odds", format!("rules 2026-10\n{boards}")), flagged);
    let run = tavern(
        "odds --rules live",
        format!("rules battlegrounds\n{boards}"),
    );
    let warning = run.success().stdout(flagged).get_output().stderr.clone();
    assert!(
        String::from_utf8(warning)
            .unwrap()
            .contains("another set than --rules 2026-10")
    );
    let error = stderr("odds", &format!("rules 1999-01\n{boards}"), 1);
    assert!(
        error.contains("<stdin>:1:7") && error.contains("2026-10"),
        "{error}"
    );
}

#[test]
fn converted_boards_fight_the_same_battles() {
    for input in [EXAMPLE, WHOLE_BOARDS] {
        let notation = stdout("convert --to notation", input);
        assert!(notation.starts_with("rules 2026-10\n"));
        let odds = "odds --json --battles 20";
        assert_eq!(stdout(odds, notation), stdout(odds, input));
    }
}

#[test]
fn cards_says_whether_an_entity_is_modelled() {
    let status = |name: &str| json(&format!("cards --rules live {name}"), "")["status"].clone();
    assert_eq!(status("Bonker"), "modelled");
    assert_eq!(status("BG22_202"), "inert");
    assert_eq!(status("Kil'rek"), "not_modelled");
    assert!(stdout("cards --rules live Kil'rek", "").contains("not modelled"));
}
