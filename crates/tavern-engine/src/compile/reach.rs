//! What can come of a card, through any chain of summons, attachments and scripts.

use super::summary::{each_op, source_of};
use crate::cards::Verb;
use crate::cards::card::MAX_LEVEL;
use crate::ir::{KindId, Op, Program, Reach, Source};

/// Something whose abilities another's can bring into a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Brought {
    /// A card at any of its levels.
    Card(KindId),
    Pool(u16),
    Attachment(KindId),
    Script(u32),
}

/// Calls `visit` on what an operation brings, with whether it only goes to the hand.
pub(crate) fn each_brought(op: &Op, visit: &mut impl FnMut(Brought, bool)) {
    each_op(op, &mut |op| {
        let to_hand = matches!(op, Op::Verb(Verb::ToHand, _));
        match (source_of(op), op) {
            (Some(&Source::Kind(kind)), _) => visit(Brought::Card(kind), to_hand),
            (Some(&Source::Pool(number)), _) => visit(Brought::Pool(number), to_hand),
            (_, Op::Verb(Verb::Attach, args)) => visit(Brought::Attachment(args.kind), false),
            (_, Op::Verb(Verb::Call, args)) => visit(Brought::Script(args.number), false),
            // Whatever is copied or has died was within the boards' reach already.
            _ => {}
        }
    });
}

/// What is brought, what brings it, and whether only to the hand.
type Link = (usize, usize, bool);

/// Adds to each kind's reach that of everything it can bring.
pub(super) fn spread(program: &mut Program, scripts: &[Reach]) {
    let (kinds, pools) = (program.kinds.len(), program.pools.len());
    let node = |brought| match brought {
        Brought::Card(kind) | Brought::Attachment(kind) => usize::from(kind.0),
        Brought::Pool(number) => kinds + usize::from(number),
        Brought::Script(number) => kinds + pools + number as usize,
    };
    let mut links: Vec<Link> = Vec::new();
    let mut link = |from: usize, op: &Op| {
        each_brought(op, &mut |brought, to_hand| {
            links.push((node(brought), from, to_hand));
        });
    };
    for (at, kind) in program.kinds.iter().enumerate() {
        kind.abilities
            .list
            .iter()
            .for_each(|ability| link(at, &ability.op));
    }
    for (at, script) in program.scripts.iter().enumerate() {
        link(kinds + pools + at, script);
    }
    for (at, pool) in program.pools.iter().enumerate() {
        let reaching = pool.cards.iter().map(|&(kind, _)| usize::from(kind.0));
        let has_abilities = |&kind: &usize| {
            (0..2).any(|level| !program.kinds[kind + level].abilities.list.is_empty())
        };
        links.extend(
            reaching
                .filter(has_abilities)
                .map(|kind| (kind, kinds + at, false)),
        );
    }
    // A minion can change its level, so all the levels of a card share their reach.
    for plain in (0..=usize::from(program.blank.0)).step_by(MAX_LEVEL.into()) {
        for level in plain + 1..plain + usize::from(program.kinds[plain].levels) {
            if program.kinds[plain].abilities.list.len() + program.kinds[level].abilities.list.len()
                > 0
            {
                links.extend([(plain, level, false), (level, plain, false)]);
            }
        }
    }
    links.sort_unstable();

    let of_kinds = program.kinds.iter().map(|kind| kind.abilities.reach);
    let of_pools = std::iter::repeat_n(Reach::NONE, pools);
    let own: Vec<Reach> = of_kinds
        .chain(of_pools)
        .chain(scripts.iter().copied())
        .collect();
    let without_hand = follow_links(own, &links, false);
    let with_hand = follow_links(without_hand.clone(), &links, true);
    for (at, kind) in program.kinds.iter_mut().enumerate() {
        kind.abilities.reach = without_hand[at];
        kind.abilities.reach_with_hand = with_hand[at];
    }
}

/// Passes each reach on along the sorted links, until none grows.
fn follow_links(mut nodes: Vec<Reach>, links: &[Link], with_hand: bool) -> Vec<Reach> {
    let mut changed: Vec<usize> = (0..nodes.len())
        .filter(|&at| nodes[at] != Reach::NONE)
        .collect();
    while let Some(brought) = changed.pop() {
        let first = links.partition_point(|link| link.0 < brought);
        for &(_, from, to_hand) in links[first..].iter().take_while(|link| link.0 == brought) {
            let (reach, before) = (nodes[brought], nodes[from]);
            if with_hand || !to_hand {
                nodes[from] |= reach;
            }
            if nodes[from] != before {
                changed.push(from);
            }
        }
    }
    nodes
}
