//! The binary data of a file, by buffer view.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use gltf_json::buffer::View;
use gltf_json::{Index, Root};
use perro_assets::Import;

use crate::budget::Budget;
use crate::error::{Error, Result, invalid, pick};
use crate::{compression, uri};

/// A document with its buffers.
pub(crate) struct Data<'a> {
    pub(crate) root: &'a Root,
    pub(crate) budget: Budget,
    /// One for each URI, so that no file is read twice. A fault counts when it is used.
    contents: Vec<Result<Cow<'a, [u8]>>>,
    /// By buffer: its place in `contents`.
    places: Vec<usize>,
    /// By view.
    unpacked: Vec<OnceLock<Result<Vec<u8>>>>,
}

impl<'a> Data<'a> {
    pub(crate) fn load(root: &'a Root, chunk: Option<&'a [u8]>, import: &Import<'_>) -> Self {
        let (mut contents, mut known) = (Vec::new(), BTreeMap::new());
        let mut bytes = import.bytes.len();
        let place = |buffer: &'a gltf_json::Buffer| {
            let uri = buffer.uri.as_deref();
            *known.entry(uri).or_insert_with(|| {
                contents.push(match (uri, chunk) {
                    (Some(uri), _) => uri::read(uri, import)
                        .inspect(|it| bytes += it.len())
                        .map(Cow::Owned),
                    (None, Some(chunk)) => Ok(Cow::Borrowed(chunk)),
                    (None, None) => invalid("it has no URI, and the file has no binary chunk"),
                });
                contents.len() - 1
            })
        };
        let places = root.buffers.iter().map(place).collect();
        Self {
            root,
            budget: Budget::new(bytes),
            contents,
            places,
            unpacked: root.buffer_views.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    /// The bytes of a view, and its stride if it has one.
    pub(crate) fn view(&self, index: Index<View>) -> Result<(&[u8], Option<usize>)> {
        let view = pick(&self.root.buffer_views, index, "buffer view")?;
        let bytes = match compression::of(view) {
            Some(packed) => self.unpacked[index.value()]
                .get_or_init(|| compression::unpack(self, packed))
                .as_deref()
                .map_err(Error::clone),
            None => {
                let offset = view.byte_offset.map_or(0, |it| it.0);
                self.range(view.buffer, offset, view.byte_length.0)
            }
        };
        let bytes = bytes.map_err(|error| error.within("buffer view", index))?;
        Ok((bytes, view.byte_stride.map(|it| it.0).filter(|&it| it > 0)))
    }

    /// Part of a buffer.
    pub(crate) fn range(
        &self,
        index: Index<gltf_json::Buffer>,
        offset: u64,
        length: u64,
    ) -> Result<&[u8]> {
        pick(&self.root.buffers, index, "buffer")?;
        let bytes = self.contents[self.places[index.value()]].as_deref();
        let bytes = bytes.map_err(|error| error.clone().within("buffer", index))?;
        let (end, size) = (offset.saturating_add(length), bytes.len());
        if end > size as u64 {
            return invalid(format!(
                "it ends at byte {end}, but buffer {index} has {size}"
            ));
        }
        Ok(&bytes[offset as usize..end as usize])
    }
}
