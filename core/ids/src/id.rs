//! The ID types. Each is one `u64`, and zero is nil.
//! An allocated ID keeps a slot index in its low half and the slot's generation in its high half;
//! a hashed ID is exactly [`string_to_u64`] of its name.

use crate::string_to_u64;
use std::{fmt, str::FromStr};

/// Text that does not spell an ID.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not an ID: expected a 64-bit hexadecimal number or `index:generation`")]
pub struct ParseIdError;

fn parse(text: &str) -> Option<u64> {
    if let Some((index, generation)) = text.split_once(':') {
        return Some(pack(index.parse().ok()?, generation.parse().ok()?));
    }
    u64::from_str_radix(text.strip_prefix("0x").unwrap_or(text), 16).ok()
}

#[inline]
const fn pack(index: u32, generation: u32) -> u64 {
    (generation as u64) << 32 | index as u64
}

macro_rules! ids {
    ($($(#[$doc:meta])* $Id:ident: $($part:ident),+;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(transparent)]
        pub struct $Id(pub u64);

        impl $Id {
            /// The ID that names nothing; also the default.
            #[inline]
            pub const fn nil() -> Self {
                Self(0)
            }

            /// Whether this is [`nil`](Self::nil).
            #[inline]
            pub const fn is_nil(self) -> bool {
                self.0 == 0
            }

            /// The ID with these bits.
            #[inline]
            pub const fn from_u64(bits: u64) -> Self {
                Self(bits)
            }

            /// All 64 bits.
            #[inline]
            pub const fn as_u64(self) -> u64 {
                self.0
            }

            $($part!();)+
        }

        /// Prints the low and the high half: `7:0`.
        impl fmt::Display for $Id {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}:{}", self.0 as u32, self.0 >> 32)
            }
        }

        impl fmt::Debug for $Id {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({self})", stringify!($Id))
            }
        }

        /// Reads the bits in hexadecimal, with or without `0x`, or what `Display` prints.
        impl FromStr for $Id {
            type Err = ParseIdError;

            fn from_str(text: &str) -> Result<Self, ParseIdError> {
                parse(text).map(Self).ok_or(ParseIdError)
            }
        }
    )*};
}

macro_rules! halves {
    () => {
        /// The ID of slot `index` in generation zero.
        #[inline]
        pub const fn new(index: u32) -> Self {
            Self::from_parts(index, 0)
        }

        /// The same as [`new`](Self::new).
        #[inline]
        pub const fn from_u32(index: u32) -> Self {
            Self::new(index)
        }

        /// The ID of slot `index` in `generation`.
        #[inline]
        pub const fn from_parts(index: u32, generation: u32) -> Self {
            Self(pack(index, generation))
        }

        /// The low 32 bits.
        #[inline]
        pub const fn index(self) -> u32 {
            self.0 as u32
        }

        /// The high 32 bits.
        #[inline]
        pub const fn generation(self) -> u32 {
            (self.0 >> 32) as u32
        }
    };
}

macro_rules! hashed {
    () => {
        /// The ID of `name`; case matters.
        #[inline]
        pub const fn from_string(name: &str) -> Self {
            Self(string_to_u64(name))
        }
    };
}

ids! {
    /// A node. Once the node is removed, its ID finds nothing, even if the slot is reused.
    NodeID: halves;
    /// A loaded texture.
    TextureID: halves;
    /// A loaded material.
    MaterialID: halves;
    /// A loaded mesh.
    MeshID: halves;
    /// A loaded animation clip.
    AnimationID: halves;
    /// A loaded animation tree.
    AnimationTreeID: halves;
    /// A loaded navigation mesh.
    NavMeshID: halves;
    /// A light.
    LightID: halves;
    /// An open webcam.
    WebcamID: halves;
    /// A scene that is read and ready to be instanced.
    PreloadedSceneID: halves;
    /// A signal, by name: see [`signal!`](crate::signal).
    SignalID: halves, hashed;
    /// A timer, by name: see [`timer!`](crate::timer).
    TimerID: halves, hashed;
    /// A node tag, by name: see [`tag!`](crate::tag!).
    TagID: halves, hashed;
    /// An audio bus, by name: see [`audio_bus!`](crate::audio_bus).
    AudioBusID: halves, hashed;
    /// A sound font, by path.
    SoundFontID: halves, hashed;
    /// A tile set, by path.
    TileSetID: halves, hashed;
    /// A particle profile, by its source text.
    ParticleProfileID: halves, hashed;
    /// A script's variable or method, by name: see [`var!`](crate::var) and [`func!`](crate::func).
    ScriptMemberID: hashed;
}

impl NodeID {
    /// The node at the top of the tree.
    pub const ROOT: Self = Self::new(1);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn index_is_the_low_half_and_generation_the_high() {
        let id = NodeID::from_parts(7, 2);
        assert_eq!(
            (id.as_u64(), id.index(), id.generation()),
            (0x2_0000_0007, 7, 2)
        );
        assert_eq!(format!("{id} {id:?}"), "7:2 NodeID(7:2)");
        assert!(NodeID::default().is_nil() && !NodeID::ROOT.is_nil());
    }

    #[test]
    fn hex_and_printed_ids_parse() {
        for text in ["20000001f", "0x000000020000001F", "31:2"] {
            assert_eq!(text.parse(), Ok(NodeID::from_parts(31, 2)), "{text}");
        }
        for text in ["", "0x", "ship", "1:", "4294967296:0", "10000000000000000"] {
            assert_eq!(text.parse::<NodeID>(), Err(ParseIdError), "{text}");
        }
    }
}
