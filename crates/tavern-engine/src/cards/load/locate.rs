//! Finding the place in a file of a fault that the compiler found in the whole set.

use sim_core::text::{ParseError, quoted};

use super::Edited;
use super::node::{Node, did_you_mean};
use crate::CardError;
use crate::cards::CardErrorKind;
use crate::cards::error::Fault;

pub(super) fn locate(root: Node<'_>, edited: &[Edited], error: &CardError) -> ParseError {
    let fault = &*error.0;
    let located = match in_file(root, edited, fault) {
        Some(place) => place.error(&fault.message),
        None => clash(root, fault).unwrap_or_else(|| root.error(fault.describe())),
    };
    match (error.suggestion(), fault.advice) {
        (Some(name), _) => located.with_hint(did_you_mean(name)),
        (None, Some(advice)) => located.with_hint(advice),
        (None, None) => located,
    }
}

/// A taken name in something that was there before the file is a clash with a name in the file.
fn clash(root: Node<'_>, fault: &Fault) -> Option<ParseError> {
    let (item, holder) = fault
        .item
        .as_ref()
        .filter(|_| fault.kind == CardErrorKind::NameTaken)?;
    let found = fault.found.as_deref()?;
    let (name, noun, holder) = (quoted(found), item.noun(), quoted(holder));
    Some(culprit(root, found)?.error(format!("{name} is already a name of the {noun} {holder}")))
}

fn in_file<'a>(root: Node<'a>, edited: &[Edited], fault: &Fault) -> Option<Node<'a>> {
    let (item, name) = fault.item.as_ref()?;
    let edit = edited
        .iter()
        .find(|edit| edit.item == *item && edit.name == *name);
    let is_it = |node: &Node<'_>| match edit {
        Some(edit) => node.value.span() == edit.span,
        None => node.child("name").unwrap_or(*node).get().as_str() == Some(name),
    };
    let lists = item.lists().iter().filter_map(|list| root.child(list));
    let mut place = lists.flat_map(Node::items).find(is_it)?;
    if let Some((number, level)) = fault.ability {
        let list = match level {
            1 => place.child("abilities"),
            2 => place.child("golden-abilities"),
            _ => place
                .child("levels")?
                .items()
                .nth(usize::from(level) - 3)?
                .child("abilities"),
        };
        place = list?.items().nth(number)?;
    }
    for &number in fault.steps.iter().rev() {
        place = place
            .child("do")
            .or(place.child("one-of"))?
            .items()
            .nth(number)?;
    }
    let value = fault.key.and_then(|key| place.child(key));
    Some(value.map_or(place, |value| {
        fault
            .found
            .as_ref()
            .and_then(|found| culprit(value, found))
            .unwrap_or(value)
    }))
}

/// The innermost text or number that is `found`.
fn culprit<'a>(node: Node<'a>, found: &str) -> Option<Node<'a>> {
    let items = node.get().is_array().then(|| node.items());
    let entries = node.entries().map(|(_, child)| child);
    let mut children = items.into_iter().flatten().chain(entries);
    let is_found = || match node.get().as_str() {
        Some(text) => text == found,
        None => node
            .signed()
            .is_ok_and(|number| number.to_string() == found),
    };
    (children.find_map(|child| culprit(child, found))).or_else(|| is_found().then_some(node))
}
