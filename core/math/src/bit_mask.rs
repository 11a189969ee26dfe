//! Sets of the 32 layers that physics and rendering filter by. Layer `n` is bit `n - 1`.

use bytemuck::{Pod, Zeroable};

const NO_SUCH_LAYER: &str = "layers are numbered from 1 to 32";

/// A set of layers, numbered from 1 to 32. The default holds them all.
///
/// # Panics
/// Every method that takes a layer panics on any other number, except the `try_` ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct BitMask(pub u32);

/// The [`BitMask`] of an array of layers, checked at compile time if they are literals.
#[macro_export]
macro_rules! bitmask {
    ([$($layer:literal),* $(,)?]) => {
        const { $crate::BitMask::with([$($layer),*]) }
    };
    ($layers:expr) => {
        $crate::BitMask::with($layers)
    };
}

impl BitMask {
    /// No layer.
    pub const NONE: Self = Self(0);
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);

    /// The same as [`from_bits`](Self::from_bits).
    #[inline]
    pub const fn new(bits: u32) -> Self {
        Self(bits)
    }

    /// The mask with layer 1 in the lowest of `bits`.
    #[inline]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The bits, with layer 1 lowest.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// One layer, if there is such a layer.
    #[inline]
    pub const fn try_layer(layer: u8) -> Option<Self> {
        match layer {
            1..=32 => Some(Self(1 << (layer - 1))),
            _ => None,
        }
    }

    /// One layer.
    #[inline]
    #[track_caller]
    pub const fn layer(layer: u8) -> Self {
        Self::try_layer(layer).expect(NO_SUCH_LAYER)
    }

    /// One bit, counted from 0 to 31.
    #[inline]
    #[track_caller]
    pub const fn bit(index: u8) -> Self {
        assert!(index < 32, "bits are numbered from 0 to 31");
        Self(1 << index)
    }

    /// These layers.
    #[inline]
    #[track_caller]
    pub const fn with<const N: usize>(layers: [u8; N]) -> Self {
        let (mut mask, mut rest) = (Self::NONE, layers.as_slice());
        while let [layer, tail @ ..] = rest {
            (mask, rest) = (mask.union(Self::layer(*layer)), tail);
        }
        mask
    }

    /// These bits, counted from 0 to 31.
    #[inline]
    #[track_caller]
    pub const fn with_bits<const N: usize>(indices: [u8; N]) -> Self {
        let (mut mask, mut rest) = (Self::NONE, indices.as_slice());
        while let [index, tail @ ..] = rest {
            (mask, rest) = (mask.union(Self::bit(*index)), tail);
        }
        mask
    }

    /// These layers, if all of them exist.
    #[inline]
    pub fn try_from_layers(layers: impl IntoIterator<Item: IntoLayer>) -> Option<Self> {
        let add = |mask: Self, layer| Some(mask.union(IntoLayer::into_layer(layer)?));
        layers.into_iter().try_fold(Self::NONE, add)
    }

    /// These layers.
    #[inline]
    #[track_caller]
    pub fn from_layers(layers: impl IntoIterator<Item: IntoLayer>) -> Self {
        Self::try_from_layers(layers).expect(NO_SUCH_LAYER)
    }

    /// Every layer but these.
    #[inline]
    #[track_caller]
    pub fn without(layers: impl IntoLayers) -> Self {
        Self::ALL.popped(layers)
    }

    /// Adds one layer or several.
    #[inline]
    #[track_caller]
    pub fn push(&mut self, layers: impl IntoLayers) {
        *self = self.pushed(layers);
    }

    /// Removes one layer or several.
    #[inline]
    #[track_caller]
    pub fn pop(&mut self, layers: impl IntoLayers) {
        *self = self.popped(layers);
    }

    /// This mask with one layer or several added.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn pushed(self, layers: impl IntoLayers) -> Self {
        self.union(layers.into_layers().expect(NO_SUCH_LAYER))
    }

    /// This mask with one layer or several removed.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn popped(self, layers: impl IntoLayers) -> Self {
        Self(self.0 & !layers.into_layers().expect(NO_SUCH_LAYER).0)
    }

    /// [`popped`](Self::popped) for use in a `const`.
    #[inline]
    #[must_use]
    #[track_caller]
    pub const fn without_layers<const N: usize>(self, layers: [u8; N]) -> Self {
        Self(self.0 & !Self::with(layers).0)
    }

    /// The layers in either mask.
    #[inline]
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The layers in both masks.
    #[inline]
    #[must_use]
    pub const fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// Whether every layer of `other` is in this mask.
    #[inline]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Whether the masks share a layer.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether the mask has no layer.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Default for BitMask {
    #[inline]
    fn default() -> Self {
        Self::ALL
    }
}

/// The number of one layer, in any integer type.
pub trait IntoLayer: Copy {
    /// The mask of that layer, if there is such a layer.
    fn into_layer(self) -> Option<BitMask>;
}

/// One layer number, or an array, slice or `Vec` of them.
pub trait IntoLayers {
    /// The mask of those layers, if all of them exist.
    fn into_layers(self) -> Option<BitMask>;
}

macro_rules! layer_numbers {
    ($($Integer:ty),*) => {$(
        impl IntoLayer for $Integer {
            #[inline]
            fn into_layer(self) -> Option<BitMask> {
                BitMask::try_layer(u8::try_from(self).ok()?)
            }
        }

        impl IntoLayers for $Integer {
            #[inline]
            fn into_layers(self) -> Option<BitMask> {
                self.into_layer()
            }
        }
    )*};
}
layer_numbers!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

impl<L: IntoLayer> IntoLayer for &L {
    #[inline]
    fn into_layer(self) -> Option<BitMask> {
        (*self).into_layer()
    }
}

macro_rules! layer_lists {
    ($($List:ty $(where $N:ident)?),*) => {$(
        impl<L: IntoLayer $(, const $N: usize)?> IntoLayers for $List {
            #[inline]
            fn into_layers(self) -> Option<BitMask> {
                BitMask::try_from_layers(self)
            }
        }
    )*};
}
layer_lists!([L; N] where N, &[L; N] where N, &[L], Vec<L>, &Vec<L>);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layers_count_from_one_and_bits_from_zero() {
        const FIXED: BitMask = bitmask!([1, 4]);
        let masks = [
            FIXED,
            BitMask::layer(32),
            BitMask::bit(1),
            BitMask::without([2]),
        ];
        assert_eq!(masks.map(BitMask::bits), [9, 0x8000_0000, 2, 0xffff_fffd]);
        assert_eq!(
            [
                BitMask::with_bits([0, 3]),
                BitMask::from_layers([1_usize, 4])
            ],
            [FIXED; 2]
        );
        assert_eq!(
            (bitmask!([]), BitMask::default()),
            (BitMask::NONE, BitMask::ALL)
        );
    }

    #[test]
    fn edits_and_set_operations_match_the_reference() {
        let (mut mask, other) = (bitmask!([1, 4]), BitMask::with([4, 5]));
        mask.push(2);
        mask.pop(1);
        let edited = [
            mask,
            mask.pushed([9, 10]),
            mask.popped(4),
            mask.without_layers([4]),
        ];
        assert_eq!(edited.map(BitMask::bits), [0xa, 0x30a, 2, 2]);
        assert_eq!((mask.union(other).0, mask.intersection(other).0), (0x1a, 8));
        assert!(mask.intersects(other) && !mask.contains(other));
    }

    #[test]
    fn the_try_forms_refuse_a_layer_that_does_not_exist() {
        assert_eq!([BitMask::try_layer(0), BitMask::try_layer(33)], [None; 2]);
        assert_eq!([[1, 257], [-1, 1]].map(BitMask::try_from_layers), [None; 2]);
    }

    #[test]
    #[should_panic(expected = "from 1 to 32")]
    fn the_plain_forms_panic_on_a_layer_that_does_not_exist() {
        BitMask::default().pop(33);
    }
}
