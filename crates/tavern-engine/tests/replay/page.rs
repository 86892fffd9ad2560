//! The web page's HTML. `tools/browser` tests it in a browser.

use tavern_engine::cards::Card;
use tavern_engine::replay::Replay;
use tavern_engine::{Board, CardSet, Matchup, Side};

use crate::{ENDLESS, LATE, matchup};

fn steps(page: &str) -> Vec<&str> {
    page.split("<section").skip(1).collect()
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

#[test]
fn each_step_draws_the_living_as_the_battle_has_them() {
    let replay = Replay::seeded(&matchup(LATE), 0, 0);
    let page = replay.to_html("");
    assert_eq!(steps(&page).len(), replay.frames().count() + 1);
    for (step, frame) in steps(&page)[1..].iter().zip(replay.frames()) {
        for (side, class) in [(Side::First, "board first"), (Side::Second, "board second")] {
            let tiles = between(step, class, "</div>").split("<li").skip(1);
            let drawn = tiles.filter(|tile| !tile.contains("dead")).map(|tile| {
                let stat = |name| between(tile, &format!("\"{name}\">"), "<");
                format!(
                    "{} {}/{}",
                    between(tile, "<small>", " "),
                    stat("attack"),
                    stat("health")
                )
            });
            let real = frame.battle().minions(side);
            let real = real
                .map(|minion| format!("{} {}/{}", minion.id(), minion.attack(), minion.health()));
            assert_eq!(drawn.collect::<Vec<_>>(), real.collect::<Vec<_>>());
        }
    }
}

#[test]
fn a_long_battle_says_which_step_its_odds_are_from() {
    let page = Replay::seeded(&matchup(ENDLESS), 0, 0).to_html("");
    let steps = steps(&page);
    assert_eq!(steps.len(), 2001);
    assert!(steps[39].contains("as of step 20"));
    assert!(steps[40].contains("unfinished") && !steps[40].contains("as of"));
}

#[test]
fn names_and_titles_stay_text() {
    let name = "</script><b x=\"1\">&amp;\u{1b}[2J";
    let cards = CardSet::builder()
        .with_card(Card::new(name, 1, 1))
        .build()
        .unwrap();
    let board = Board::new([cards.minion(name).unwrap()]);
    let replay = Replay::seeded(&Matchup::new(&cards, &board, &board).unwrap(), 0, 0);
    let page = replay.to_html(name);
    assert_eq!(page.matches("</script>").count(), 1);
    assert!(!page.contains("<b x") && !page.contains("&amp;") && !page.contains('\u{1b}'));
    assert!(
        replay
            .to_string()
            .contains("</script><b x=\"1\">&amp;\\u{1b}[2J #0")
    );
}
