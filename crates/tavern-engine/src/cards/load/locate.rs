//! Finding the place in a file of a fault that the compiler found in the whole set.

use sim_core::text::{ParseError, quoted};

use super::node::{Node, did_you_mean};
use crate::CardError;
use crate::cards::error::{Fault, Item};

pub(super) fn locate(root: Node<'_>, error: &CardError) -> ParseError {
    let fault = &*error.0;
    let located = match in_file(root, fault) {
        Some(place) => place.error(&fault.message),
        None => clash(root, fault).unwrap_or_else(|| root.error(fault.describe())),
    };
    match error.suggestion() {
        Some(name) => located.with_hint(did_you_mean(name)),
        None if fault.message.starts_with("unknown tribe") => {
            located.with_hint("declare a new tribe at the top of the file, in tribes = [...]")
        }
        None if fault.message.starts_with("unknown action") => {
            located.with_hint("a program registers its own actions, in Rust")
        }
        None => located,
    }
}

/// A fault in something that was there before the file is a clash with a name in the file.
fn clash(root: Node<'_>, fault: &Fault) -> Option<ParseError> {
    let (item, holder) = fault.item.as_ref()?;
    let place = culprit(root, &fault.message)?;
    let (name, noun, holder) = (quoted(place.get().as_str()?), item.noun(), quoted(holder));
    let is_taken = fault.message.contains("already a name");
    is_taken.then(|| place.error(format!("{name} is already a name of the {noun} {holder}")))
}

fn in_file<'a>(root: Node<'a>, fault: &Fault) -> Option<Node<'a>> {
    let (item, name) = fault.item.as_ref()?;
    let list = match item {
        Item::Tribe => "tribes",
        Item::Card => "card",
        Item::Attachment => "attachment",
        Item::HeroPower => "hero-power",
    };
    let has_name = |node: &Node<'_>| {
        let written = node.child("name").unwrap_or(*node);
        written.get().as_str() == Some(name)
    };
    let mut place = root.child(list)?.items().find(has_name)?;
    if let Some((number, golden)) = fault.ability {
        let list = if golden {
            "golden-abilities"
        } else {
            "abilities"
        };
        place = place.child(list)?.items().nth(number)?;
    }
    Some(match fault.key.and_then(|key| place.child(key)) {
        Some(value) => culprit(value, &fault.message).unwrap_or(value),
        None => place,
    })
}

/// The innermost text or number that `message` quotes.
fn culprit<'a>(node: Node<'a>, message: &str) -> Option<Node<'a>> {
    let items = node.get().is_array().then(|| node.items());
    let entries = node.entries().map(|(_, child)| child);
    let mut children = items.into_iter().flatten().chain(entries);
    let is_named = || match node.get().as_str() {
        Some(text) => message.contains(&quoted(text)),
        None => node.get().is_integer() && message.ends_with(&found(node)),
    };
    (children.find_map(|child| culprit(child, message))).or_else(|| is_named().then_some(node))
}

fn found(number: Node<'_>) -> String {
    format!("found {}", number.signed().unwrap_or_default())
}
