//! Word lists in each format, and the warnings about them.

use boom_engine::ListFormat::{self, *};
use boom_engine::{Deck, Lineup, ListReader};
use proptest::prelude::*;

use crate::seeded;

const CARDS: [&str; 3] = ["kite", "ice cream", "猫"];

/// Lists of `CARDS`, each with its format and the first line that gives it away.
const LISTS: &[(ListFormat, usize, &str)] = &[
    (Commas, 1, "kite, ice cream, 猫"),
    (Commas, 1, "kite,ice cream,猫,\n"),
    (Commas, 2, "\n\"kite\", \"ice cream\", “猫”\n"),
    (Commas, 1, "kite; ice cream; 猫"),
    (Commas, 1, "kite\tice cream\t猫"),
    (Commas, 1, "kite、ice cream，猫"),
    (Commas, 1, "kite, ice cream,\n猫,"),
    (Bullets, 1, "- kite\n- ice cream\n- 猫"),
    (
        Bullets,
        1,
        "# Toys\n* kite\n\n## Others\n  + **ice cream**\n- [ ] 猫",
    ),
    (Bullets, 2, "Toys\n•kite\n•\tice cream\n---\n• 猫"),
    (Bullets, 1, "1. kite\n2) ice cream\n10. 猫"),
    (Bullets, 2, "kite\nOthers:\nice cream\n猫"),
    (Bullets, 1, "[Toys]\nkite\nice cream\n猫"),
    (Csv, 1, "\"kite\"\n\"ice cream\"\n\"猫\""),
    (Bullets, 1, "```\nkite\nice cream\n猫\n```"),
    (Csv, 2, "```csv\nkite,1\nice cream,1\n猫,2\n```"),
    (Json, 2, "```json\n[\"kite\", \"ice cream\", \"猫\"]\n```"),
    (Json, 1, r#"{"kite": 1, "ice cream": 2, "猫": 1}"#),
    (Csv, 1, "Word\nkite\nice cream\n猫"),
    (Csv, 1, "kite,\nice cream,\n,\n猫,"),
    (Csv, 1, "kite,easy\nice cream,\"easy, very\"\n猫,hard"),
    (Csv, 1, "1\tkite\n2\tice cream\n3\t猫"),
    (Csv, 1, "kite, 1\nice cream, 2\n猫, 3"),
    (Csv, 1, "Thing;Level\nkite;1,5\nice cream;2\n猫;3"),
    (Csv, 1, "sep=;\nkite;1\nice cream;2\n猫;3"),
    (
        Csv,
        1,
        "Party,\n,\ngroup,card\ntoys,kite\nfood,ice cream\npets,猫",
    ),
    (Json, 1, r#"["kite", "ice cream", "\u732b"]"#),
    (
        Json,
        1,
        "[\n\t\"kite\",\n\t\"ice cream\",\n\tnull,\n\t\"猫\"\n]",
    ),
    (
        Json,
        1,
        r#"{"name": "Party", "a": ["kite"], "a": ["ice cream", "猫"]}"#,
    ),
    (
        Json,
        1,
        r#"[{"id": 1, "text": "kite"}, {"text": "ice cream"}, {"text": "猫"}]"#,
    ),
    (
        Json,
        1,
        "{\"taboo\": [\"sky\"], \"word\": \"kite\"}\n{\"word\": \"ice cream\"}\n{\"word\": \"猫\"}",
    ),
    (
        Yaml,
        1,
        "words:\n  - kite # a toy\n  - \"ice cream\"\n  - '猫'",
    ),
    (Yaml, 1, "---\n- kite\n- ice cream\n- 猫\n..."),
    (Yaml, 2, "# Party\ntoys: [kite]\nothers: [ice cream, 猫]"),
    (
        Yaml,
        1,
        "- word: kite\n  level: 1\n- word: ice cream\n- word: 猫",
    ),
    (Yaml, 1, "['kite', 'ice cream', '猫',]"),
];

fn read(reader: ListReader, text: &str) -> (Vec<String>, Vec<String>) {
    let (deck, warnings) = reader
        .read(text)
        .unwrap_or_else(|error| panic!("{text}: {error}"));
    let warnings = warnings.iter().map(ToString::to_string);
    (deck.iter().map(Into::into).collect(), warnings.collect())
}

fn reader(format: ListFormat) -> ListReader {
    ListReader::new().with_format(format)
}

#[test]
fn a_list_that_looks_otherwise_gets_one_warning_whose_flag_reads_it() {
    for &(format, line, list) in LISTS {
        for text in [
            list.to_owned(),
            format!("\u{feff}{}\r\n", list.replace('\n', "\r\n")),
        ] {
            let (cards, warnings) = read(ListReader::new(), &text);
            let flag = format!("--format {} ", format.name());
            let place = format!("line {line},");
            assert!(
                matches!(&warnings[..], [only] if only.starts_with(&place) && only.contains(&flag)),
                "{text}: {warnings:?}"
            );
            let lines = list.lines().filter(|line| !line.is_empty());
            assert_eq!(cards.len(), lines.count(), "{text}");
            assert_eq!(read(reader(format), &text).0, CARDS, "{text}");
            let (same, warnings) = read(reader(Lines), &text);
            assert!(same == cards && !warnings.concat().contains("--format"));
        }
    }
}

#[test]
fn several_cards_on_each_line_are_told_from_a_table() {
    for (text, format) in [
        ("kite,dog,cat\nsun,moon,star", "commas"),
        ("kite, dog, cat\nsun, moon, star\nsea", "commas"),
        ("kite\nsun, moon, star, sea, sky\ndog", "commas"),
        ("kite,toys,easy\nball,toys,hard", "csv"),
    ] {
        let (_, warnings) = read(ListReader::new(), text);
        assert!(
            warnings[0].contains(&format!("--format {format} ")),
            "{text}"
        );
    }
}

#[test]
fn cards_with_punctuation_get_no_warning() {
    let english = Vec::from_iter(Deck::english().iter().map(String::from)).join("\n");
    for text in [
        &english,
        "Monsters, Inc.\nkite",
        "Monsters, Inc.\nI, Robot\nEat, Pray, Love\nUp",
        "[REC] 2\n#1 fan\n1. FC Köln\n-40 degrees\n*NSYNC\nStar Wars: A New Hope\n10,000 hours",
        "\"Weird Al\" Yankovic\n12\" single\n\"Heroes\"\nword",
    ] {
        let (cards, warnings) = read(ListReader::new(), text);
        assert_eq!((cards.join("\n").as_str(), warnings), (text, vec![]));
    }
}

#[test]
fn a_card_keeps_its_commas_and_quotes_in_every_format() {
    for (format, text) in [
        (Commas, "\"Monsters, Inc.\", 12\" single"),
        (Bullets, "- Monsters, Inc.\n- 12\" single"),
        (Csv, "\"Monsters, Inc.\"\n\"12\"\" single\""),
        (Json, r#"["Monsters, Inc.", "12\" single"]"#),
        (Yaml, "- Monsters, Inc.\n- 12\" single"),
    ] {
        let cards = vec!["Monsters, Inc.".into(), "12\" single".into()];
        assert_eq!(read(reader(format), text), (cards, vec![]));
    }
}

#[test]
fn whatever_is_dropped_gets_a_warning_with_its_place() {
    let cases = [
        (
            Bullets,
            "- kite\n# Pets\n- cat",
            "line 2, column 1: the heading \"# Pets\" is dropped",
        ),
        (
            Csv,
            "\nword\nkite",
            "line 2, column 1: the header \"word\" is dropped",
        ),
        (
            Csv,
            "kite,\r\ncat,pet\r\ndog,pet",
            "line 2, column 1: dropped under column \"2\": \"pet\" and 1 more",
        ),
        (
            Csv,
            "kite\n\"cat\ndog",
            "line 2, column 1: a cell runs over several lines",
        ),
        (
            Json,
            "[\"猫\", \"\"]",
            "line 1, column 7: an empty item is dropped",
        ),
        (
            Json,
            "{\"a\": [\"b\"],\n\"by\": \"Ann\"}",
            "line 2, column 7: dropped under column \"by\": \"Ann\"",
        ),
        (
            Yaml,
            "- 猫猫\n- Alien: Covenant",
            "line 2, column 10: dropped under column \"Alien\"",
        ),
        (
            Yaml,
            "- &a 猫\n- *a",
            "line 2, column 3: an alias is dropped",
        ),
        (
            Yaml,
            "- kite\n- ~",
            "line 2, column 3: an empty item is dropped",
        ),
    ];
    for (format, text, expected) in cases {
        let (_, warnings) = read(reader(format), text);
        assert!(
            matches!(&warnings[..], [only] if only.starts_with(expected)),
            "{warnings:?}"
        );
    }
}

#[test]
fn a_column_is_chosen_by_its_name_or_number() {
    let table = "English,Français\nkite,cerf-volant\ncat,chat";
    let column = |column| reader(Csv).with_column(column);
    assert_eq!(
        read(column("FRANC\u{327}AIS"), table).0,
        ["cerf-volant", "chat"]
    );
    assert_eq!(
        read(column("2"), table).0,
        ["Français", "cerf-volant", "chat"]
    );
    let error = column("3").read(table).unwrap_err();
    assert_eq!(
        error.message(),
        "expected a column \"3\", found \"1\", \"2\""
    );
    let records = r#"[{"en": "cat", "fr": "chat"}]"#;
    assert_eq!(read(reader(Json).with_column("fr"), records).0, ["chat"]);
}

#[test]
fn duplicates_are_told_after_normalisation_and_stay_in_the_deck() {
    // The Thai words differ only in a combining mark.
    let text = "café\ncafe\nCAFE\u{301}\nข้าว\nข่าว\nｃａｆｅ";
    let (deck, warnings) = ListReader::new().read(text).unwrap();
    assert_eq!(Vec::from_iter(deck.iter()).join("\n"), text);
    assert_eq!(Vec::from_iter(warnings.iter().map(|w| w.line())), [3, 6]);
    let team = Lineup::new("Équipe", ["Ann"]);
    assert!(team.is_named("e\u{301}quipe") && !team.is_named("Equipe"));
}

#[test]
fn a_list_that_cannot_be_read_gets_an_error_with_its_place() {
    let (long, deep) = (format!("[{}1]", "\"kite\", ".repeat(99)), "- ".repeat(99));
    let cases = [
        (ListReader::new(), long.as_str(), "--format json"),
        (reader(Json), "[\"kite\"\n\"cat\"]", "line 2, column 1"),
        (reader(Json), &("[".repeat(99) + &"]".repeat(99)), "16 deep"),
        (reader(Yaml), &deep, "16 deep"),
        (reader(Yaml), "- 猫\n- \"cat", "line 2, column 3"),
        (reader(Yaml), "kite\ncat", "before each card"),
        (reader(Csv), "word,group\n,toys", "found no cards"),
        (
            reader(Yaml),
            &"- kite\n".repeat(150_000),
            "at most 1048576 bytes",
        ),
        (reader(Json), "[]", "found no cards"),
    ];
    for (reader, text, expected) in cases {
        let error = reader.read(text).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn no_text_panics_a_reader(
        list in proptest::sample::select(LISTS), at: proptest::sample::Index, cut in 0..4usize,
        new in "(?s)[-\\[\\]{}\",:;*&!|>%?#é\t\r\n \u{feff}]{0,4}.?",
    ) {
        let mut text = Vec::from_iter(list.2.chars());
        let at = at.index(text.len());
        text.splice(at..(at + cut).min(text.len()), new.chars());
        let text = String::from_iter(text);
        for reader in ListFormat::ALL.iter().copied().map(reader).chain([ListReader::new()]) {
            match reader.read(&text) {
                Ok((deck, warnings)) => {
                    prop_assert!(!deck.is_empty());
                    prop_assert!(warnings.iter().all(|w| text.get(w.span()).is_some()));
                }
                Err(error) => prop_assert!(text.get(error.span()).is_some()),
            }
        }
    }
}
