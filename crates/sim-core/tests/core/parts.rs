use sim_core::text::{ParseError, printable, quoted};
use sim_core::{Alternation, Estimate, EventQueue, Interval, Side, Stack, TurnScheduler};

#[test]
fn a_stack_is_last_in_first_out_and_refuses_past_its_cap() {
    let mut stack = Stack::<u8, 2>::default();
    assert!(stack.push(1).is_ok() && stack.push(2).is_ok());
    assert!(stack.push(3).is_err());
    assert_eq!(
        [stack.pop(), stack.pop(), stack.pop()],
        [Some(2), Some(1), None]
    );
}

#[test]
fn sides_alternate() {
    let mut turns = Alternation::new(Side::Second);
    turns.advance();
    assert_eq!(turns.current(), Side::First);
    turns.advance();
    assert_eq!(turns.current(), Side::Second);
}

/// By the definition: at each end `p`, the share seen is `z` standard errors from `p`.
#[test]
fn wilson_ends_solve_the_score_equation() {
    for (hits, trials) in [(81, 263), (1, 29), (4312, 10_000), (0, 20), (20, 20)] {
        let interval = Interval::wilson(hits, trials, 1.96);
        let (share, n) = (hits as f64 / trials as f64, trials as f64);
        assert!(interval.low() < interval.high() && interval.contains(share));
        for p in [interval.low(), interval.high()] {
            assert!(((share - p).abs() - 1.96 * (p * (1.0 - p) / n).sqrt()).abs() < 1e-12);
        }
    }
}

#[test]
fn unfinished_trials_raise_only_the_upper_end() {
    let interval = Estimate::sampled(30, 20, 100).interval();
    assert_eq!(
        interval.low(),
        Estimate::sampled(30, 0, 100).interval().low()
    );
    assert_eq!(
        interval.high(),
        Estimate::sampled(50, 0, 100).interval().high()
    );
}

#[test]
fn only_a_proof_prints_as_none_or_all() {
    for (estimate, expected) in [
        (Estimate::sampled(0, 0, 1_000_000), "<0.1%"),
        (Estimate::sampled(1_000_000, 0, 1_000_000), ">99.9%"),
        (Estimate::proven(0.0, 0.0, 1.0), "0.0%"),
        (Estimate::proven(1.0 - 1e-16, 0.0, 0.0), "100.0%"),
        (Estimate::proven(1e-300, 0.0, 1.0), "<0.1%"),
        (Estimate::proven(1.0, 0.0, 1e-300), ">99.9%"),
        (Estimate::proven(0.0, 1e-300, 1.0), "<0.1%"),
    ] {
        assert_eq!(estimate.to_string(), expected);
    }
    assert_eq!(format!("{:8.2}", Estimate::sampled(1, 0, 8)), "  12.50%");
}

#[test]
fn an_error_counts_lines_of_any_ending_and_columns_in_characters() {
    let text = "\u{feff}a\r\nb\rc\néé x";
    let place = |at: usize| {
        let error = ParseError::new(text, at..at + 1, "");
        (error.line(), error.column())
    };
    assert_eq!(place(3), (1, 1));
    assert_eq!(place(text.len() - 1), (4, 4));
    assert_eq!(place(999), (4, 5));
}

#[test]
fn users_text_cannot_steer_a_terminal() {
    assert_eq!(
        printable("a\u{1b}[2J\u{202e}é\n").to_string(),
        "a\\u{1b}[2J\\u{202e}é\\n"
    );
    assert_eq!(quoted(&"é".repeat(99)), format!("\"{}…\"", "é".repeat(60)));
}
