use proptest::prelude::*;
use tavern_engine::contest::Contest;

const SAMPLE: &str = "1\n3 0 0 3\n2 0 2\n";

#[test]
fn layout_changes_nothing() {
    for text in [
        SAMPLE,
        "1\r\n3 0 0 3\r\n2 0 2\r\n",
        "1\r3 0 0 3\r2 0 2",
        "\u{feff}1\n3 0 0 3\n2 0 2",
        "\n\n  1  \n\n3\t0  0\u{a0}3 \n \n2 0 2\n\n",
        "# the sample\n1 # seed\n3 0 0 3\n2 0 2",
        "1 3 0 0 3 2 0 2\n",
    ] {
        assert_eq!(
            Contest::parse(text).unwrap().to_string(),
            SAMPLE,
            "{text:?}"
        );
    }
}

#[test]
fn errors_say_where_what_was_expected_and_what_was_found() {
    let cases = [
        (
            "",
            "line 1, column 1: expected a seed from 0 to 4294967295, found the end of the input",
        ),
        (
            "4294967296\n0\n0",
            "line 1, column 1: expected a seed from 0 to 4294967295, found \"4294967296\"",
        ),
        (
            "-1\n0\n0",
            "line 1, column 1: expected a seed from 0 to 4294967295, found \"-1\"",
        ),
        (
            "1 2\n0\n0",
            "line 1, column 3: expected the end of the line after the seed, found \"2\"",
        ),
        (
            "1\n2 0 4\n0",
            "line 2, column 5: expected a minion type from 0 to 3, found \"4\"",
        ),
        (
            "1\r\n0\r\n8 0 0 0 0 0 0 0 0",
            "line 3, column 1: expected the second player's count of minions from 0 to 7, found \"8\"",
        ),
        (
            "1\n3 0 0\n2 0 2",
            "line 2, column 1: expected as many minion types as the count, 3, found 2",
        ),
        (
            "1\n1 0 1\n2 0 2",
            "line 2, column 5: expected the end of the line, since its count is 1, found \"1\"",
        ),
        (
            "1\n1 0\n",
            "line 2, column 4: expected the second player's count of minions from 0 to 7, found the end of the input",
        ),
        (
            "1\n0\n0\n\n0",
            "line 5, column 1: expected the end of the input, found \"0\"",
        ),
        (
            "1\n1 \u{1b}[2J\n0",
            "line 2, column 3: expected a minion type from 0 to 3, found \"\\u{1b}[2J\"",
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(Contest::parse(text).unwrap_err().to_string(), expected);
    }
}

proptest! {
    #![proptest_config(crate::seeded(3000))]

    #[test]
    fn any_text_is_read_or_refused_at_a_place_inside_it(text in "([0-4] |[0-2]\n|[0-9\r#é\u{feff}-]){0,12}") {
        match Contest::parse(&text) {
            Ok(contest) => prop_assert_eq!(contest.to_string().parse(), Ok(contest)),
            Err(error) => prop_assert!(text.get(error.span()).is_some()),
        }
    }
}
