//! The vertices of one primitive as streams of floats, so that one loop can reorder them all.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

pub(crate) const POSITION: usize = 0;
pub(crate) const NORMAL: usize = 1;
pub(crate) const TANGENT: usize = 2;
pub(crate) const UV0: usize = 3;
pub(crate) const UV1: usize = 4;
pub(crate) const COLOR: usize = 5;
pub(crate) const JOINTS: usize = 6;
pub(crate) const WEIGHTS: usize = 7;
/// From here on, each morph target has a position, a normal and a tangent stream.
pub(crate) const MORPHS: usize = 8;

/// What a vertex has in a stream that its primitive lacks. The length is the stream's width.
pub(crate) fn blank(stream: usize) -> &'static [f32] {
    match stream {
        NORMAL => &[0.0, 1.0, 0.0],
        TANGENT => &[1.0, 0.0, 0.0, 1.0],
        UV0 | UV1 => &[0.0; 2],
        COLOR => &[1.0; 4],
        JOINTS => &[0.0; 4],
        WEIGHTS => &[1.0, 0.0, 0.0, 0.0],
        _ => &[0.0; 3],
    }
}

/// Each stream is empty or has an item for each vertex.
pub(crate) struct Vertices(pub(crate) Vec<Vec<f32>>);

impl Vertices {
    pub(crate) fn new(morph_targets: usize) -> Self {
        Self(vec![Vec::new(); MORPHS + 3 * morph_targets])
    }

    pub(crate) fn count(&self) -> usize {
        self.0[POSITION].len() / 3
    }

    pub(crate) fn has(&self, stream: usize) -> bool {
        self.0.get(stream).is_some_and(|it| !it.is_empty())
    }

    pub(crate) fn get<const N: usize>(&self, stream: usize) -> &[[f32; N]] {
        self.0[stream].as_chunks().0
    }

    pub(crate) fn set<const N: usize>(&mut self, stream: usize, items: Vec<[f32; N]>) {
        self.0[stream] = items.into_flattened();
    }

    /// How many numbers a vertex has.
    pub(crate) fn width(&self) -> usize {
        self.present().map(|(_, width)| width).sum()
    }

    /// Keeps the vertices at `rows`, in that order.
    pub(crate) fn select(&mut self, rows: &[u32]) {
        for (stream, numbers) in self.0.iter_mut().enumerate() {
            let width = blank(stream).len();
            if !numbers.is_empty() {
                let mut kept = Vec::with_capacity(rows.len() * width);
                for &row in rows {
                    kept.extend_from_slice(&numbers[row as usize * width..][..width]);
                }
                *numbers = kept;
            }
        }
    }

    /// Merges the vertices that are equal in every stream.
    pub(crate) fn weld(&mut self, indices: &mut [u32]) {
        let streams: Vec<_> = self.present().collect();
        let rows = (0..self.count()).map(|row| Row(&streams, row));
        let (ids, firsts) = distinct(rows);
        indices.iter_mut().for_each(|it| *it = ids[*it as usize]);
        if firsts.len() < ids.len() {
            self.select(&firsts);
        }
    }

    fn present(&self) -> impl Iterator<Item = (&[u32], usize)> {
        let streams = self.0.iter().enumerate().filter(|(_, it)| !it.is_empty());
        streams.map(|(stream, it)| (bytemuck::cast_slice(it), blank(stream).len()))
    }
}

/// Numbers the distinct keys as they come. Gives each key's number, and each number's first place.
pub(crate) fn distinct<K: Hash + Eq>(
    keys: impl ExactSizeIterator<Item = K>,
) -> (Vec<u32>, Vec<u32>) {
    let mut known = FxHashMap::with_capacity_and_hasher(keys.len(), Default::default());
    let mut firsts = Vec::new();
    let ids = keys.zip(0..).map(|(key, place)| {
        *known.entry(key).or_insert_with(|| {
            firsts.push(place);
            firsts.len() as u32 - 1
        })
    });
    (ids.collect(), firsts)
}

/// One vertex, compared by its bits.
struct Row<'a>(&'a [(&'a [u32], usize)], usize);

impl Row<'_> {
    fn items(&self) -> impl Iterator<Item = &[u32]> {
        (self.0.iter()).map(|&(bits, width)| &bits[self.1 * width..][..width])
    }
}

impl Hash for Row<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.items().for_each(|item| u32::hash_slice(item, state));
    }
}

impl PartialEq for Row<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.items().eq(other.items())
    }
}

impl Eq for Row<'_> {}
