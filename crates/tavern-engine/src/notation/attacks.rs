//! `Attacks: 1>3 2<1`.

use sim_core::Side;
use sim_core::text::ParseError;

use super::piece::Piece;
use crate::MAX_MINIONS;
use crate::check::Attack;

/// Reads what follows `Attacks:`. There may be none.
pub(super) fn read_attacks(line: Piece<'_>) -> Result<Vec<Attack>, ParseError> {
    let mut rest = line.without_trailing(&['.', ',', ';']);
    let mut attacks = Vec::new();
    while !rest.is_empty() {
        let left = take_position(&mut rest)?;
        let side = take_arrow(&mut rest)?;
        let right = take_position(&mut rest)?;
        attacks.push(match side {
            Side::First => Attack::new(side, left, right),
            Side::Second => Attack::new(side, right, left),
        });
        rest.take_char(&[',', ';']);
    }
    Ok(attacks)
}

/// Takes a position from 1, and gives it from 0.
fn take_position(rest: &mut Piece<'_>) -> Result<usize, ParseError> {
    if !rest.as_str().starts_with(|c: char| c.is_ascii_digit()) {
        return Err(malformed(
            *rest,
            &format!("a position from 1 to {MAX_MINIONS}"),
        ));
    }
    Ok(rest.take_number("a position", 1..=MAX_MINIONS as i64)? as usize - 1)
}

/// Takes `>` or `<`, with or without a shaft, and gives the side that attacks.
fn take_arrow(rest: &mut Piece<'_>) -> Result<Side, ParseError> {
    if rest.take_char(&['<', '←']) {
        rest.take_dash();
        return Ok(Side::Second);
    }
    let whole = *rest;
    rest.take_dash();
    if rest.take_char(&['>', '→']) {
        return Ok(Side::First);
    }
    Err(malformed(whole, "\">\" or \"<\""))
}

fn malformed(rest: Piece<'_>, expected: &str) -> ParseError {
    let token = { rest }.take_token();
    let found = if token.is_empty() { rest } else { token };
    found.expected(expected).with_hint(
        "an attack is \"1>3\" or \"2<1\": a position on each board, and an arrow at the target",
    )
}
