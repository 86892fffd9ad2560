//! The format version that every form carries.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const CURRENT: u64 = 1;

/// It is written as the current version, and no other can be read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Version;

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(CURRENT)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (found, origin) = match u64::deserialize(deserializer)? {
            CURRENT => return Ok(Version),
            0 => (0, ""),
            later => (later, ", which a later release wrote"),
        };
        Err(D::Error::custom(format_args!(
            "expected format version {CURRENT}, found {found}{origin}"
        )))
    }
}

#[cfg(feature = "schemars")]
impl schemars::JsonSchema for Version {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Version".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "description": "The format version.", "const": CURRENT })
    }
}
