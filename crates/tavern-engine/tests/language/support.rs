//! What the tests share.

/// A card file whose one card, the 1/1 `X`, has an ability with these keys.
pub(crate) fn with_ability(keys: &str) -> String {
    format!("[[card]]\nname = \"X\"\nattack = 1\nhealth = 1\nabilities = [{{ {keys} }}]\n")
}
