//! Hashes of values that are the same on every machine, by which two runs of a game are compared.
//!
//! A struct's digest is a sum: each field's, times a factor that follows from its name. That costs one
//! multiplication a field, and the difference between a value's digest and its default's stays as it is when
//! the type gains a field. It finds accidents, and is no defence against forgery.

mod impls;

/// A value that can be hashed. Recordings hold these hashes, so an implementation must not change.
pub trait Digest {
    /// The hash. It is not mixed: pass it through [`keyed`] before adding it to others.
    fn digest(&self) -> u64;
}

/// The factor of a field. It is odd, so that no change to one field is lost, and fits an instruction.
pub const fn factor(name: &str) -> u64 {
    (mix(perro_ids::string_to_u64(name)) as i32 | 1) as u64
}

/// Spreads each bit over all. Different numbers stay different.
#[inline]
pub const fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    bits ^ bits >> 32
}

/// What the digest of one of many things adds to their sum, which then needs no order.
#[inline]
pub const fn keyed(key: u64, digest: u64) -> u64 {
    mix(mix(key ^ 0x9e37_79b9_7f4a_7c15) ^ digest).wrapping_mul(0xa076_1d64_78bd_642f)
}

/// The digest of some named values.
#[macro_export]
macro_rules! sum {
    ($($name:ident),+) => { $crate::sum!($($name = $name;)+) };
    ($($name:ident = $value:expr;)*) => {
        0_u64$(.wrapping_add(
            $crate::Digest::digest($value).wrapping_mul(const { $crate::factor(stringify!($name)) }),
        ))*
    };
}

/// Implements [`Digest`] from the names of all of a type's fields, or of all its cases and theirs.
#[macro_export]
macro_rules! digest {
    () => {};
    (struct $Type:ident $({ $($field:ident),* })? $(($item:ident))?; $($rest:tt)*) => {
        impl $crate::Digest for $Type {
            #[inline]
            fn digest(&self) -> u64 {
                let Self $({ $($field),* })? $(($item))? = self;
                $($crate::sum!($($field),*))? $($crate::Digest::digest($item))?
            }
        }
        $crate::digest!($($rest)*);
    };
    (enum $Type:ident { $($Case:ident $({ $($field:ident),* })? $(($item:ident))?),+ $(,)? } $($rest:tt)*) => {
        impl $crate::Digest for $Type {
            fn digest(&self) -> u64 {
                match self {$(
                    Self::$Case $({ $($field),* })? $(($item))? => {
                        const { $crate::mix($crate::factor(stringify!($Case))) }
                            .wrapping_add($crate::sum!($($($field),*)? $($item)?))
                    }
                )+}
            }
        }
        $crate::digest!($($rest)*);
    };
}

#[cfg(test)]
mod tests {
    use super::*;
    use perro_math::Vector3;

    #[test]
    fn order_length_and_the_last_bit_all_count() {
        let digests = [
            [1_u32, 2].digest(),
            [2_u32, 1].digest(),
            [1_u32, 2, 0].digest(),
            "ab".digest(),
            "ab\0".digest(),
            Some(0_u32).digest(),
            None::<u32>.digest(),
            Vector3::new(1.0, 2.0, 0.0).digest(),
            Vector3::new(2.0, 1.0, 0.0).digest(),
            Vector3::new(1.0, 2.0, -0.0).digest(),
            Vector3::new(1.0_f32.next_up(), 2.0, 0.0).digest(),
            keyed(1, 5).wrapping_add(keyed(2, 6)),
            keyed(1, 6).wrapping_add(keyed(2, 5)),
        ];
        let different = std::collections::BTreeSet::from(digests);
        assert_eq!(different.len(), digests.len());
    }

    #[test]
    fn a_new_field_at_its_default_leaves_the_difference_as_it_was() {
        let old = |size: f32| sum!(size = &size;);
        let new = |size: f32| sum!(mass = &3.0_f32; size = &size;);
        assert_eq!(
            old(7.0).wrapping_sub(old(1.0)),
            new(7.0).wrapping_sub(new(1.0))
        );
    }
}
