//! `tavern cards`.

use assert_cmd::Command;
use serde_json::{Value, json};

/// The exit status, standard output and standard error. `file` is read by `--cards`.
fn cards(arguments: &[&str], file: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tavern"));
    command.args(["cards", "--cards", "-"]).args(arguments);
    let output = command.write_stdin(file).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

fn objects(arguments: &[&str]) -> Vec<Value> {
    let out = cards(&[arguments, &["--json"]].concat(), "").1;
    let object = |line| serde_json::from_str(line).unwrap();
    out.lines().map(object).collect()
}

#[test]
fn a_card_is_shown_plain_and_golden_under_any_of_its_names() {
    let expected = "\
Kaboom Bot (tier 2, cost 3, mech, in the pool, id BOT_606)
  plain   2/2
          When this dies, deal 4 damage to a random enemy minion.
  golden  4/4
          When this dies, deal 4 damage to a random enemy minion, twice.
";
    for name in [
        &["Kaboom Bot"][..],
        &["golden", "kaboom", "bot"],
        &["bot_606"],
    ] {
        assert_eq!(cards(name, ""), (0, expected.to_owned(), String::new()));
    }
}

#[test]
fn the_whole_set_is_its_cards_attachments_and_hero_powers() {
    let all = objects(&[]);
    let count = |kind: &str| all.iter().filter(|entry| entry["kind"] == kind).count();
    assert_eq!(["card", "attachment", "hero_power"].map(count), [166, 3, 9]);
    assert_eq!(cards(&[], "").1.split("\n\n").count(), 178);
    assert_eq!(objects(&["--rules", "reference"]).len(), 4);
}

#[test]
fn the_json_keeps_its_keys() {
    let card = json!({
        "kind": "card", "name": "Crackling Cyclone", "id": "BGS_119", "tier": 3, "cost": 4,
        "tribes": ["elemental"], "legendary": false, "pool": true,
        "attack": 4, "health": 1, "keywords": ["divine shield", "windfury"], "abilities": [],
        "golden": {
            "attack": 8, "health": 2, "keywords": ["divine shield", "mega-windfury"],
            "abilities": [],
        },
    });
    assert_eq!(objects(&["Crackling Cyclone"]), [card]);
    let attachment = json!({
        "kind": "attachment", "name": "scout",
        "abilities": ["When this dies, summon a Murloc Scout."],
        "golden": {"abilities": ["When this dies, summon a golden Murloc Scout."]},
    });
    assert_eq!(objects(&["scout"]), [attachment]);
    let power = json!({
        "kind": "hero_power", "name": "Deathwing", "aliases": ["ALL Will Burn!"],
        "abilities": ["Each minion on either board has +2 attack."],
    });
    assert_eq!(objects(&["all will burn"]), [power]);
}

#[test]
fn an_unknown_name_or_a_faulty_file_is_bad_input_with_a_suggestion() {
    let (status, out, err) = cards(&["Nefarain"], "");
    assert_eq!((status, &*out), (1, ""));
    assert!(err.contains("did you mean \"Nefarian\"?"), "{err}");
    let (status, out, err) = cards(&[], "[[card]]\nname = 'Keg'\nattack = 1\nhelth = 1\n");
    assert_eq!((status, &*out), (1, ""));
    assert!(
        err.contains(":4:1") && err.contains("did you mean \"health\"?"),
        "{err}"
    );
}

#[test]
fn a_card_that_replaces_another_spelling_gets_a_warning() {
    let (status, _, warning) = cards(
        &["Imp"],
        "[[card]]\nname = 'Rat Pack+'\nattack = 9\nhealth = 9",
    );
    assert_eq!(status, 0);
    assert!(
        warning.starts_with("warning: \"Rat Pack+\" replaces the card") && warning.contains(":2:8"),
        "{warning}"
    );
}

#[test]
fn a_users_names_cannot_drive_the_terminal() {
    let file = r#"card = { name = "Keg\u001b[2J", attack = 1, health = 1 }"#;
    let (_, out, _) = cards(&["keg2j"], file);
    assert!(out.starts_with(r"Keg\u{1b}[2J (tier 1"), "{out}");
}

#[test]
fn the_set_is_filtered_by_tier_tribe_and_text() {
    let file = r#"card = [
        { name = "Oak's Heir", tier = 9, attack = 1, health = 1, tribe = "beast", keywords = ["taunt"] },
        { name = "Blob", tier = 9, attack = 1, health = 1, tribe = "all" },
        { name = "Spore", tier = 8, attack = 1, health = 1, abilities = [{ on = "death", summon = "Blob" }] },
    ]"#;
    let cases: [(&[&str], &str); 8] = [
        (&["--tier", "9"], "Oak's Heir, Blob"),
        (&["--tier", "8,9", "--tribe", "Mechs"], "Blob"),
        (&["--tier", "8,9", "--tribe", "all,none"], "Blob, Spore"),
        (&["--tier", "9", "--text", "TAUNT"], "Oak's Heir"),
        (&["--text", "oaks heir"], "Oak's Heir"),
        (&["--text", "blob", "--text", "deathrattle"], "Spore"),
        (&["--text", "rage potion"], "Putricide"),
        (&["--tier", "7"], ""),
    ];
    for (arguments, expected) in cases {
        let (status, out, _) = cards(&[arguments, &["--json"]].concat(), file);
        let name = |line| {
            serde_json::from_str::<Value>(line).unwrap()["name"]
                .as_str()
                .unwrap()
                .to_owned()
        };
        assert_eq!(
            (status, Vec::from_iter(out.lines().map(name)).join(", ")),
            (0, expected.to_owned())
        );
    }
    let (status, _, error) = cards(&["--tribe", "murlock"], "");
    assert!(status == 1 && error.contains("murloc,"), "{error}");
}
