//! Tournaments.

use std::ops::ControlFlow;

use tavern_engine::notation::parse_boards;
use tavern_engine::{Board, CardSet, Matchup, OddsOptions, Tournament, TournamentError};

use crate::{assert_close, sampling};

fn cats(sizes: impl IntoIterator<Item = i32>) -> Vec<Board> {
    let cat = CardSet::classic().minion("Alleycat").unwrap();
    sizes
        .into_iter()
        .map(|size| Board::new([cat.with_stats(size, size)]))
        .collect()
}

fn play(boards: &[Board], options: &OddsOptions) -> Result<Tournament, TournamentError> {
    Tournament::play(&CardSet::classic(), boards, options)
}

fn mixed_boards() -> Vec<Board> {
    let text = "
        level 2\nhealth 3\n* Kaboom Bot\n* Harvest Golem\n* Mecharoo\n====
        level 1\nhealth 4\n* Rat Pack\n* Scavenging Hyena\n* Alleycat\n====
        level 3\nhealth 5\n* Imp Gang Boss\n* Vulgar Homunculus\n====
        level 4\nhealth 2\n* Selfless Hero\n* Spawn of N'Zoth\n* Righteous Protector";
    let boards = parse_boards(text, &CardSet::classic()).unwrap();
    boards.iter().map(|entry| entry.board().clone()).collect()
}

#[test]
fn a_tie_scores_a_half_and_equal_scores_share_a_rank() {
    let tournament = play(&cats([1, 5, 9, 5]), &OddsOptions::new()).unwrap();
    let standings = tournament
        .ranking()
        .iter()
        .map(|s| (s.rank(), s.board(), s.score()));
    let expected = [(1, 2, 1.0), (2, 1, 0.5), (2, 3, 0.5), (4, 0, 0.0)];
    assert_eq!(Vec::from_iter(standings), expected);
    let middle = &tournament.ranking()[1];
    assert_eq!([middle.win(), middle.tie(), middle.loss()], [1.0 / 3.0; 3]);
    assert_eq!(middle.score_interval(), 0.5..=0.5);
}

#[test]
fn each_cell_on_both_sides_of_the_diagonal_is_that_matchups_odds() {
    let boards = mixed_boards();
    let tournament = play(&boards, &OddsOptions::new()).unwrap();
    for (row, first) in boards.iter().enumerate() {
        assert_eq!(
            [tournament.odds(row, row), tournament.odds(row, 4)],
            [None, None]
        );
        for (column, second) in boards
            .iter()
            .enumerate()
            .filter(|&(column, _)| column != row)
        {
            let alone = Matchup::new(&CardSet::classic(), first, second)
                .unwrap()
                .odds();
            let cell = tournament.odds(row, column).unwrap();
            assert_close(cell.win().value(), alone.win().value());
            assert_close(cell.mean_damage(), alone.mean_damage());
            assert_close(
                cell.lethal_taken().unwrap().value(),
                alone.lethal_taken().unwrap().value(),
            );
        }
    }
}

#[test]
fn a_sampled_score_has_an_interval_that_holds_the_exact_one() {
    let boards = mixed_boards();
    let exact = play(&boards, &OddsOptions::new()).unwrap();
    for sampled in play(&boards, &sampling(2_000, 0)).unwrap().ranking() {
        let same = exact
            .ranking()
            .iter()
            .find(|s| s.board() == sampled.board());
        let interval = sampled.score_interval();
        assert!(interval.contains(&same.unwrap().score()));
        assert!((0.001..0.05).contains(&(interval.end() - interval.start())));
    }
}

#[test]
fn the_number_of_boards_is_limited_and_a_bad_one_is_named() {
    let refusal = |boards: &[Board]| play(boards, &OddsOptions::new()).unwrap_err().to_string();
    assert_eq!(refusal(&cats([1])), "expected 2 to 256 boards, found 1");
    assert_eq!(
        refusal(&cats(1..=257)),
        "expected 2 to 256 boards, found 257"
    );
    assert_eq!(
        refusal(&cats([1, 2, 0])),
        "board 3: expected health of at least 1, found 0"
    );
    let most = play(&cats(1..=256), &OddsOptions::new()).unwrap();
    assert!(most.ranking().iter().map(|s| s.board()).eq((0..256).rev()));
}

#[test]
fn a_tournament_can_be_cancelled() {
    for options in [OddsOptions::new(), sampling(1_000, 0)] {
        let watch = |at| {
            if at < 0.5 {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let played = Tournament::play_watched(&CardSet::classic(), &cats(1..5), &options, watch);
        assert_eq!(played, Ok(None));
    }
}
