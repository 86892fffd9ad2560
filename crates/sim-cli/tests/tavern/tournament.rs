//! `tavern tournament`.

use serde_json::json;

use crate::{json, keys, stderr, stdout};

const BOARDS: &str = "Info: small\n* 1/1 Alleycat\n====\n* 5/5 Alleycat\n====\n\
    Info: twin\n* 5/5 Alleycat\n";

#[test]
fn the_terminal_gets_a_matrix_and_a_ranking() {
    insta::assert_snapshot!(stdout("tournament", BOARDS), @r"
    3 boards. Pairs: 3 exact.

    The chance that each row beats each column:

    board        vs 1  vs 2  vs 3
    1 small         -  0.0%  0.0%
    2 Board 2  100.0%     -  0.0%
    3 twin     100.0%  0.0%     -

    The ranking, by wins and half of ties:

    rank  board      score
    1     2 Board 2  75.0%
    1     3 twin     75.0%
    3     1 small     0.0%
    ");
}

#[test]
fn a_sampled_tournament_has_intervals_and_claims_no_certainty() {
    let report = stdout("tournament --battles 100", BOARDS);
    assert!(report.contains("3 sampled (300 battles in all, seed 0)"));
    // Wilson's interval for 0 in 100 ends at 3.70.
    assert!(
        report.contains("<0.1%") && report.contains("(0.0 to 3.7)"),
        "{report}"
    );
    assert!(
        !report.contains("100.0%") && !report.contains(" 0.0%"),
        "{report}"
    );
}

#[test]
fn csv_has_a_row_a_board_in_the_files_order() {
    insta::assert_snapshot!(stdout("tournament --csv", BOARDS), @r#"
    "board","label","rank","score","score_low","score_high","win","tie","loss","unfinished","win_vs_1","win_vs_2","win_vs_3"
    1,"small",3,0.0,0.0,0.0,0.0,0.0,1.0,0.0,"",0.0,0.0
    2,"Board 2",1,0.75,0.75,0.75,0.5,0.5,0.0,0.0,1.0,"",0.0
    3,"twin",1,0.75,0.75,0.75,0.5,0.5,0.0,0.0,1.0,0.0,""
    "#);
}

#[test]
fn labels_stay_text_in_csv() {
    for (label, cell) in [
        ("a, \"b\"; ç", "a, \"b\"; ç"),
        ("=1+1", "'=1+1"),
        ("+A1", "'+A1"),
        ("-A1", "'-A1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("007", "'007"),
    ] {
        let output = stdout("tournament --csv", BOARDS.replace("small", label));
        let mut reader = csv::Reader::from_reader(output.as_bytes());
        assert_eq!(&reader.records().next().unwrap().unwrap()[1], cell);
    }
}

#[test]
fn json_has_the_ranking_and_every_pairs_odds() {
    let tournament = json("tournament", BOARDS);
    assert_eq!(keys(&tournament), "matrix ranking");
    let last = json!({
        "rank": 3, "board": 1, "label": "small", "score": 0.0, "score_interval": [0.0, 0.0],
        "win": 0.0, "tie": 0.0, "loss": 1.0, "unfinished": 0.0,
    });
    assert_eq!(tournament["ranking"][2], last);
    assert!(tournament["matrix"][1][1].is_null());
    assert_eq!(
        tournament["matrix"][1][0],
        json("odds", "* 5/5 Alleycat\nvs\n* 1/1 Alleycat")
    );
}

#[test]
fn too_few_or_too_many_boards_are_bad_input() {
    for count in [1, 257] {
        let error = stderr("tournament", &vec!["* Alleycat\n"; count].join("====\n"), 1);
        assert!(error.contains(&format!("expected 2 to 256 boards, found {count}")));
    }
}

#[test]
fn bounded_pairs_add_estimates_beside_what_was_proven() {
    let boards =
        "* 3/3 Alleycat\n* 0/1 Alleycat\n* 0/1 Alleycat\n====\n* 1/1 Alleycat\n* 3/3 Alleycat\n";
    let args = "tournament --exact --max-states 1";
    let (bounded, sampled) = (
        json(args, boards),
        json("tournament --battles 10000", boards),
    );
    assert_eq!(bounded["matrix"][1][0]["estimate"], sampled["matrix"][1][0]);
    let (first, expected) = (&bounded["ranking"][0], &sampled["ranking"][0]);
    assert_eq!(first["board"], expected["board"]);
    assert_eq!(first["estimate"]["score"], expected["score"]);
    assert_eq!(first["score"], first["score_interval"][0]);

    let table = stdout(&format!("{args} --csv"), boards);
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    assert_eq!(&reader.headers().unwrap()[12], "estimate");
    let row = reader.records().next().unwrap().unwrap();
    assert_eq!(row[16], sampled["matrix"][0][1]["win"].to_string());
    assert!(stdout(args, boards).contains("judged by sampled estimates"));
}

#[test]
fn a_score_that_is_unknown_prints_as_a_range_and_names_the_limit() {
    let report = stdout("tournament", "* 1/5000 Imp\n====\n* 1/5000 Imp\n");
    assert_eq!(report.matches("0.0 to 100.0%").count(), 4, "{report}");
    assert!(report.contains("hit the limit on steps"), "{report}");
}
