//! Telling an input's format, and the set that it asks for.

use tavern_engine::Matchup;
use tavern_live::{Format, Input, LiveSet, NamedSet, ReadError};

const OURS: &str = r#"{"first": {"minions": [{"card": "Rat Pack"}]}, "second": {}}"#;
const TRACKER: &str = r#"{
    "playerBoard": {"player": {}, "board": [{"cardId": "BG_new", "attack": 1, "health": 1}]},
    "opponentBoard": {"player": {}, "board": []}
}"#;

fn set_of(text: &str) -> Result<&'static str, ReadError> {
    Ok(Input::new(text)?.set()?.name())
}

#[test]
fn the_shape_tells_the_format() {
    assert_eq!(Format::of("* Rat Pack\nvs"), Format::Notation);
    assert_eq!(Format::of(&format!("\u{feff} {OURS}")), Format::Json);
    assert_eq!(Format::of(TRACKER), Format::Firestone);
    assert_eq!(Format::of(&TRACKER[..40]), Format::Firestone);
}

#[test]
fn an_input_gets_the_set_that_it_names_or_else_that_of_its_format() -> Result<(), ReadError> {
    assert_eq!(set_of("* Rat Pack\nvs")?, "battlegrounds");
    assert_eq!(set_of("rules 2026-10\nvs")?, "2026-10");
    assert_eq!(set_of(OURS)?, "battlegrounds");
    assert_eq!(
        set_of(&OURS.replacen('{', r#"{"rules": "Described","#, 1))?,
        "described"
    );
    assert_eq!(set_of(TRACKER)?, LiveSet::latest().name());
    Ok(())
}

#[test]
fn an_unknown_set_is_refused_at_its_place() {
    let error = set_of("# old\nrules 1999\nvs").unwrap_err().to_string();
    assert!(
        error.starts_with("line 2, column 7: expected one of battlegrounds,"),
        "{error}"
    );
}

#[test]
fn blanks_are_listed_and_can_be_refused() -> Result<(), ReadError> {
    let input = Input::new(TRACKER)?;
    let entry = input.matchup(&input.set()?)?;
    assert_eq!(entry.unsupported()[0].id(), "BG_new");
    assert!(matches!(entry.strict(), Err(ReadError::Unsupported(_))));
    assert!(input.matchup(&NamedSet::default()).is_err());
    Ok(())
}

#[test]
fn only_a_fault_of_the_set_suggests_another() -> Result<(), ReadError> {
    let classic = NamedSet::default();
    for (text, other) in [
        ("* Harmless Bonehead\nvs", Some("2026-10")),
        ("* No Such Card\nvs", None),
        ("* 1/1\nvs\n====\n* 2/2\nvs", None),
    ] {
        let input = Input::new(text)?;
        let error = input.matchup(&classic).unwrap_err();
        assert_eq!(input.other_set(&classic, &error), other, "{text}");
    }
    Ok(())
}

#[test]
fn a_slip_in_a_name_with_a_comma_is_not_offered_a_shorter_namesake() {
    let live = LiveSet::latest();
    for typed in [
        "Goldrinn",
        "Goldrin, the Great Wolf",
        "Goldrinn, the Graet Wolf",
    ] {
        let error = Matchup::parse(&format!("* {typed}\nvs"), live.cards()).unwrap_err();
        let hint = r#"did you mean "Goldrinn, the Great Wolf"?"#;
        assert!(error.to_string().contains(hint), "{typed}: {error}");
    }
}
