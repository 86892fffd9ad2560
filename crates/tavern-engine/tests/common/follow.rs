//! Boards that are known from events alone.

use tavern_engine::sim_core::BySide;
use tavern_engine::{Event, Fighter, Side};

/// Applies an event, as [`Event`]'s docs say.
pub(crate) fn follow(boards: &mut BySide<Vec<Fighter>>, event: Event) {
    let find = |boards: &BySide<Vec<Fighter>>, id| {
        let on = |side| Some((side, boards[side].iter().position(|m| m.id() == id)?));
        Side::BOTH.into_iter().find_map(on)
    };
    match event {
        Event::Deployed {
            side,
            position,
            minion,
            ..
        }
        | Event::Summoned {
            side,
            position,
            minion,
            ..
        } => {
            assert_eq!(find(boards, minion.id()), None, "an id is used twice");
            boards[side].insert(position, minion);
        }
        Event::Died { minion, .. } => {
            let (side, position) = find(boards, minion).expect("the dead minion is on a board");
            boards[side].remove(position);
        }
        Event::Attacked {
            attacker, target, ..
        } => {
            let sides = [attacker, target].map(|id| find(boards, id).unwrap().0);
            assert_ne!(sides[0], sides[1]);
        }
        _ => {}
    }
    if let Some(minion) = event.changed_minion() {
        let (side, position) = find(boards, minion.id()).expect("the minion is on a board");
        boards[side][position] = minion;
    }
}
