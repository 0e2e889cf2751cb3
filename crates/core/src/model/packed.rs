use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Numbers in single precision, as their little-endian bytes. In text those are Base64: a quarter
/// of the room that they would take as JSON numbers.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Packed(Vec<u8>);

impl Packed {
    pub fn new(values: &[f64]) -> Self {
        let bytes = |&value: &f64| (value as f32).to_le_bytes();
        Self(values.iter().flat_map(bytes).collect())
    }

    pub fn values(&self) -> Vec<f64> {
        let value = |&bytes: &[u8; 4]| f64::from(f32::from_le_bytes(bytes));
        self.0.as_chunks().0.iter().map(value).collect()
    }
}

impl Serialize for Packed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match serializer.is_human_readable() {
            true => serializer.serialize_str(&BASE64_STANDARD.encode(&self.0)),
            false => serializer.serialize_bytes(&self.0),
        }
    }
}

impl<'de> Deserialize<'de> for Packed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = match deserializer.is_human_readable() {
            true => BASE64_STANDARD.decode(String::deserialize(deserializer)?),
            false => Ok(<&[u8]>::deserialize(deserializer)?.to_vec()),
        };
        bytes.map(Self).map_err(de::Error::custom)
    }
}
