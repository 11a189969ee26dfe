//! How a scene writes a chain of post-processing effects.

use perro_baked::Value;
pub use perro_variant::PostProcessSet;

use super::post::{entry_members, read_entry};
use crate::keys::{Expected, Fault, KeyInfo, Read, Reader, position};

impl Read for PostProcessSet {
    const EXPECTED: Expected =
        Expected::Other("effects, as `[{ type = bloom }]` or `{ glow = { type = bloom } }`");

    fn read(&mut self, value: &Value, reader: &mut Reader<'_>) -> Result<(), Fault> {
        let mut chain = Vec::new();
        match value {
            Value::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    reader.at(format_args!("[{index}]"), |reader| {
                        chain.push((None, read_entry(item, reader)?));
                        Ok(())
                    });
                }
            }
            Value::Object(entries) => {
                for (key, item) in entries {
                    reader.at(format_args!(".{key}"), |reader| {
                        let (place, mut entry) = (position(key), read_entry(item, reader)?);
                        if place.is_none() {
                            entry.name.get_or_insert_with(|| key.clone().into());
                        }
                        chain.push((place, entry));
                        Ok(())
                    });
                }
            }
            _ => return Err(Fault::shape(Self::EXPECTED, value)),
        }
        chain.sort_by_key(|(place, _)| place.unwrap_or(usize::MAX));
        *self = Self::from_entries(chain.into_iter().map(|(_, entry)| entry).collect());
        Ok(())
    }

    fn members() -> Vec<KeyInfo> {
        entry_members()
    }
}
