//! What a file says besides its boards: the set that it is for, labels and records.

use tavern_engine::notation::{Scenario, parse_boards, parse_matchups, rules_name};
use tavern_engine::{CardSet, Matchup};

const BOARDS: &str = "* Rat Pack\nvs\n* Imp\n";

#[test]
fn a_rules_line_is_found_wherever_it_is_and_changes_no_board() {
    let cards = CardSet::classic();
    let plain = parse_matchups(BOARDS, &cards).unwrap();
    for text in [
        format!("\u{feff}rules 2026-10\r\n{BOARDS}"),
        format!("# rules old\n{BOARDS}Rules: 2026-10 # today\n"),
        format!("rules 2026-10\n{BOARDS}====\nrules 2026-10\n"),
    ] {
        let (name, span) = rules_name(&text).unwrap();
        assert_eq!((name, &text[span]), ("2026-10", "2026-10"));
        assert_eq!(parse_matchups(&text, &cards).unwrap(), plain);
    }
    assert_eq!(parse_boards("rules live\n* Imp", &cards).unwrap().len(), 1);
    assert_eq!(rules_name("Info: rules 2026-10\nrulesx y"), None);
}

#[test]
fn rules_lines_must_name_one_set() {
    let error = |lines: &str| {
        let error = Matchup::parse(&format!("{lines}\n{BOARDS}"), &CardSet::classic()).unwrap_err();
        (error.line(), error.message().to_owned())
    };
    let second = "expected \"a\", as on the first rules line, found \"b\"";
    assert_eq!(error("rules a\nrules b"), (2, second.to_owned()));
    assert!(error("rules").1.starts_with("expected the name of a set"));
}

#[test]
fn a_scenario_reads_back_with_its_label_and_record() {
    let cards = CardSet::classic();
    let read = |text: &str| parse_matchups(text, &cards).unwrap().remove(0);
    let typed = read(&format!(
        "Turn 3\nInfo: game #2\n{BOARDS}Attacks: 1>1\nActual: 3"
    ));
    assert_eq!(read(&typed.to_string()), typed);

    let built = Scenario::new(typed.matchup().clone()).with_label("two\n* Imp # lines");
    let written = read(&built.to_string());
    assert_eq!(written.label(), Some("two * Imp lines"));
    assert_eq!(written.matchup(), typed.matchup());
}
