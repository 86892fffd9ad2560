//! Files of single boards, and `write_board`.

use tavern_engine::notation::{parse_boards, write_board};
use tavern_engine::{Board, CardSet, Rules, Side};

use crate::{card, first, parse, stats};

#[test]
fn single_boards_carry_nothing_over() {
    let text = "Turn 1 me\nHealth 38\nLevel 1\nBoard\n* Imp\n====\n* Rat\n====\n====\nTurn 2\n====\nInfo: end";
    let boards = parse_boards(text, &CardSet::classic()).unwrap();
    let found: Vec<_> = boards
        .iter()
        .map(|b| (b.label(), b.board().clone()))
        .collect();
    let wanted = [
        (
            Some("Turn 1 me"),
            Board::new([card("Imp")]).with_level(1).with_health(38),
        ),
        (None, Board::new([card("Rat")])),
        (Some("Turn 2"), Board::default()),
    ];
    assert_eq!(found, wanted);
}

#[test]
fn a_single_board_is_read_against_an_empty_enemy() {
    let text = "hp Deathwing\n* 5/4 Old Murk-Eye\n* 3/1 Primalfin\n====\n* 2/4 Old Murk-Eye";
    let boards = parse_boards(text, &CardSet::classic()).unwrap();
    assert_eq!(stats(boards[0].board()), [(2, 4), (1, 1)]);
    assert_eq!(stats(boards[1].board()), [(2, 4)]);
}

#[test]
fn a_written_board_means_the_same_against_any_enemy() {
    let board = first("level 3\n* 6/4 Old Murk-Eye, taunt\n* Dire Wolf Alpha");
    let text = write_board(&board, &CardSet::classic());
    assert_eq!(
        text,
        "board\nlevel 3\n* Old Murk-Eye, taunt, +3/+0\n* Dire Wolf Alpha\n"
    );
    let matchup = parse(&format!("{text}vs\nhp Deathwing\n* Primalfin"));
    assert_eq!(matchup.board(Side::First), &board);
}

#[test]
fn a_board_of_another_set_is_written_as_text_that_does_not_parse() {
    let other = CardSet::built_in(Rules::DESCRIBED);
    for lines in ["* Imp", "board\nhp Nefarian"] {
        let text = write_board(&first(lines), &other);
        assert!(text.contains("another card set"), "{text}");
        assert!(parse_boards(&text, &other).is_err(), "{text}");
    }
}
