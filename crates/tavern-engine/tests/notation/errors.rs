//! What bad input is told.

use std::fmt::Write;

use tavern_engine::notation::{parse_boards, parse_matchups};
use tavern_engine::sim_core::text::ParseError;
use tavern_engine::{CardSet, Matchup};

/// Each text, with its lines between bars, and then its error and the part that it marks.
fn report<T>(texts: &[&str], read: impl Fn(&str, &CardSet) -> Result<T, ParseError>) -> String {
    let mut report = String::new();
    for shown in texts {
        let text = shown.replace('|', "\n");
        let Err(error) = read(&text, &CardSet::classic()) else {
            panic!("{shown:?} was accepted");
        };
        writeln!(
            report,
            "{shown:?}\n  {error}\n  at {:?}",
            &text[error.span()]
        )
        .unwrap();
    }
    report
}

#[test]
fn an_unknown_name_gets_its_place_and_a_suggestion() {
    let texts = [
        "board|* 2/2 Kabom Bot, taunt|vs",
        "* golden Bolvar, Firebolt|vs",
        "* Pre-buff Mama Bear|vs",
        "* Qqqq|vs",
        "* Imp, devine shield|vs",
        "* Imp, no tuant|vs",
        "* Imp, microbot|vs",
        "* Imp, Kaboom Bot|vs",
        "hp Nefarion|* Imp|vs",
        "* Imp|vs|give murlock divine shield",
        "* Imp|vs|give Kabom Bot +1/+1",
        "* Imp|vs|give 1 tant",
        "levle 3|* Imp|vs",
        "* Imp\u{1b}[2J|vs",
    ];
    insta::assert_snapshot!(report(&texts, parse_matchups));
}

#[test]
fn a_line_that_could_be_misread_is_refused() {
    let texts = [
        "Imp|vs",
        "*|vs",
        "* Imp +1/+1|vs",
        "* Imp taunt|vs",
        "* Imp 3/3|vs",
        "* Imp, 3/3|vs",
        "* Imp, +3|vs",
        "* Imp, +1.5/+1|vs",
        "* Imp, +1/+1 taunt|vs",
        "* Imp, -taunt|vs",
        "* +1/+1 Imp|vs",
        "* 3/ Imp|vs",
        "-1/1 Imp|vs",
        "* Imp|vs * Rat",
        "* Imp|vs|----",
        "level four",
        "level 4.5",
        "health 1,000",
        "hp 25",
        "hp",
        "Turn five",
        "Actual: won",
        "* Imp|vs|run fast",
        "* Imp|vs|give",
        "* Imp|vs|give 1",
        "* Imp|vs|give 1 golden",
    ];
    insta::assert_snapshot!(report(&texts, parse_matchups));
}

#[test]
fn a_malformed_record_or_weight_is_refused_at_its_place() {
    let matchups = [
        "* Imp|vs|Attacks: 1>1 8>1",
        "* Imp|vs|Attacks: 1<0",
        "* Imp|vs|Attacks: 1>21<1",
        "* Imp|vs|Attacks: 1>99999999999999999999",
        "* Imp|vs|Attacks: 1>1 2-3 1>1",
        "* Imp|vs|Attacks: 1>1 2 3>1",
        "* Imp|vs|Attacks: 1>",
        "* Imp|vs|Attacks: 1>>2",
        "* Imp|vs|Attacks: 1<>2",
        "* Imp|vs|Attacks: 1>2>3",
        "* Imp|vs|Attacks: -1>2",
        "* Imp|vs|Attacks: Imp>Rat",
        "* Imp|vs|Actual: 1|Attacks: 1>1|Actual: 2",
        "* Imp|older than you|vs",
        "* Imp|weight 2|vs",
    ];
    let boards = [
        "* Imp|Attacks: 1>1",
        "* Imp|weight",
        "* Imp|weight -2",
        "* Imp|weight NaN",
        "* Imp|weight inf",
        "* Imp|weight 1,5",
        "weight 1|* Imp|weight 2|* Rat",
    ];
    insta::assert_snapshot!(report(&matchups, parse_matchups) + &report(&boards, parse_boards));
}

#[test]
fn a_board_that_cannot_fight_is_refused_at_its_line() {
    let eight_minions = "* Imp|".repeat(8) + "vs";
    let nine_attachments = format!("* Imp{}, microbots|vs", ", plants".repeat(8));
    let texts = [
        &eight_minions,
        &nine_attachments,
        "* 1/0 Imp|vs",
        "* 1/-1 Imp|vs",
        "* -1/1 Imp|vs",
        "* 2147483648/1 Imp|vs",
        "* Imp, +99999999999999999999 attack|vs",
        "* Imp, -1 health, taunt|vs",
        "* Imp|vs|give 1 -0/-2",
        "* 2/2 Imp|* Mal'Ganis|vs",
        "* 1/1 Imp, +5/+5|vs|hp Deathwing",
        "health 0",
        "level 1001",
        "* Imp|vs|give 2 taunt",
        "* Imp|vs|* Rat|give Rat taunt",
        "* Imp|give enemy all taunt|vs|* Rat",
    ];
    insta::assert_snapshot!(report(&texts, parse_matchups));
}

#[test]
fn a_file_must_hold_what_its_reader_wants() {
    let matchups = [
        "",
        "# a comment|Info: a title|====",
        "board|* Imp",
        "vs|* Imp",
    ];
    let one = ["* Imp|vs|====|vs|* Rat", "* Imp|vs|run|* Rat"];
    let boards = [
        "====",
        "* Imp|vs|* Rat",
        "* Imp|board|* Rat",
        "* Imp|swap",
        "* Imp|run|* Rat",
        "* Imp|Actual: 3",
        "* Imp|give enemy all taunt",
    ];
    let report = report(&matchups, parse_matchups)
        + &report(&one, Matchup::parse)
        + &report(&boards, parse_boards);
    insta::assert_snapshot!(report);
}

#[test]
fn each_limit_admits_its_own_size_and_no_more() {
    let cards = CardSet::classic();
    let message = |text: &str| {
        parse_matchups(text, &cards)
            .err()
            .map(|e| e.message().to_owned())
    };

    let line = |bytes: usize| format!("* Imp{}\nvs", ",".repeat(bytes - 5));
    assert_eq!(message(&line(10_000)), None);
    assert_eq!(
        message(&line(10_001)).unwrap(),
        "expected a line of at most 10000 bytes, found 10001"
    );

    let results = |count| format!("* Imp\nvs\n{}", "Actual: 1\n".repeat(count));
    assert_eq!(message(&results(1000)), None);
    assert_eq!(
        message(&results(1001)).unwrap(),
        "expected at most 1000 results of a matchup, found more"
    );

    let comment = |bytes: usize| format!("* Imp\nvs\n{}", "#".repeat(bytes - 9));
    assert_eq!(message(&comment(64 << 20)), None);
    assert!(
        message(&comment((64 << 20) + 1))
            .unwrap()
            .starts_with("expected at most 64 MiB")
    );

    let boards = |count| "board\n====\n".repeat(count);
    assert_eq!(
        parse_boards(&boards(100_000), &cards).unwrap().len(),
        100_000
    );
    let error = parse_boards(&boards(100_001), &cards).unwrap_err();
    assert_eq!(
        (error.line(), error.message()),
        (200_001, "expected at most 100000 boards, found more")
    );
}
