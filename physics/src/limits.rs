//! The numbers that a solver may be given. Within them its `f32` arithmetic stays finite, so one
//! bad node cannot spoil the bodies around it. No range contains NaN.

use std::ops::RangeInclusive;

/// A range of allowed values.
pub type Limit = RangeInclusive<f32>;

/// A coordinate, gravity, or a factor of either sign.
pub const SIGNED: Limit = -1e9..=1e9;
/// A mass, a density, a friction or a damping.
pub const AMOUNT: Limit = 0.0..=1e9;
/// Above 1 a bounce gains energy, which a bumper wants.
pub const RESTITUTION: Limit = 0.0..=100.0;
/// One component of a linear or an angular velocity.
pub const SPEED: Limit = -1e5..=1e5;
/// Half a side of a shape, or its radius, after scaling.
pub const HALF_SIZE: Limit = 1e-5..=1e6;
/// The length of a step, in seconds.
pub const STEP: Limit = 1e-6..=3600.0;

/// Whether every number is within `limit`.
#[inline]
pub fn within<const N: usize>(numbers: impl Into<[f32; N]>, limit: Limit) -> bool {
    numbers.into().iter().all(|number| limit.contains(number))
}

/// Whether two sizes or scales differ only by rounding.
pub fn is_near<V: Into<[f32; N]>, const N: usize>(ours: V, theirs: V) -> bool {
    let mut pairs = ours.into().into_iter().zip(theirs.into());
    pairs.all(|(ours, theirs)| (ours - theirs).abs() <= ours.abs() * 1e-4)
}
