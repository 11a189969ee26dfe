//! Blending, easing and wrapping of single `f32` values. No input makes any of these panic.

use std::f32::consts::PI;

/// Degrees as radians.
#[inline]
pub const fn deg_to_rad(degrees: f32) -> f32 {
    degrees.to_radians()
}

/// Radians as degrees.
#[inline]
pub const fn rad_to_deg(radians: f32) -> f32 {
    radians.to_degrees()
}

/// `value` held between 0 and 1.
#[inline]
pub const fn clamp01(value: f32) -> f32 {
    value.clamp(0.0, 1.0)
}

/// The value at `t` on the line through `a` (0) and `b` (1); `t` is not clamped.
#[inline]
pub const fn lerp(a: f32, b: f32, t: f32) -> f32 {
    a + (b - a) * t
}

/// The `t` at which [`lerp`] gives `value`, not clamped; zero if `a` equals `b`.
#[inline]
pub const fn ilerp(a: f32, b: f32, value: f32) -> f32 {
    if a == b { 0.0 } else { (value - a) / (b - a) }
}

/// `value` carried from one range to the same place in another, not clamped.
#[inline]
pub const fn remap(in_low: f32, in_high: f32, out_low: f32, out_high: f32, value: f32) -> f32 {
    lerp(out_low, out_high, ilerp(in_low, in_high, value))
}

/// Rises from 0 at `start` to 1 at `end`, and is flat at both.
#[inline]
pub const fn smoothstep(start: f32, end: f32, value: f32) -> f32 {
    let t = clamp01(ilerp(start, end, value));
    t * t * (3.0 - 2.0 * t)
}

/// A [`lerp`] that eases in and out by [`smoothstep`]; `t` is clamped.
#[inline]
pub const fn slerp(a: f32, b: f32, t: f32) -> f32 {
    lerp(a, b, smoothstep(0.0, 1.0, t))
}

/// The `t` from 0 to 1 at which [`slerp`] gives `value`.
#[inline]
pub fn islerp(a: f32, b: f32, value: f32) -> f32 {
    let eased = clamp01(ilerp(a, b, value));
    clamp01(0.5 - libm::sinf(libm::asinf(1.0 - 2.0 * eased) / 3.0))
}

/// The same as [`islerp`].
#[inline]
pub fn ismoothstep(start: f32, end: f32, value: f32) -> f32 {
    islerp(start, end, value)
}

macro_rules! angles {
    ($wrap:ident $diff:ident $lerp:ident, $half_turn:expr, $unit:literal) => {
        #[doc = concat!("The same angle in ", $unit, ", from -½ turn to just under ½.")]
        #[inline]
        pub fn $wrap(angle: f32) -> f32 {
            // Shifting by half a turn and back would round a small angle away.
            if (-$half_turn..$half_turn).contains(&angle) {
                return angle;
            }
            repeat(angle + $half_turn, 2.0 * $half_turn) - $half_turn
        }

        #[doc = concat!("The shortest signed turn between two angles in ", $unit, ".")]
        #[inline]
        pub fn $diff(from: f32, to: f32) -> f32 {
            $wrap(to - from)
        }

        #[doc = concat!("The angle in ", $unit, " at `t` along the shortest turn, not wrapped.")]
        #[inline]
        pub fn $lerp(from: f32, to: f32, t: f32) -> f32 {
            from + $diff(from, to) * t
        }
    };
}
angles!(wrap_angle_rad angle_diff_rad lerp_angle_rad, PI, "radians");
angles!(wrap_angle_deg angle_diff_deg lerp_angle_deg, 180.0, "degrees");

/// `now` moved towards `target` by at most `max_step`. A negative step does not move it.
#[inline]
pub const fn approach(now: f32, target: f32, max_step: f32) -> f32 {
    let step = max_step.max(0.0);
    target.max(now - step).min(now + step)
}

/// Closes the gap to `target` exponentially at rate `lambda`, the same at any frame rate.
#[inline]
pub fn damp(now: f32, target: f32, lambda: f32, dt: f32) -> f32 {
    lerp(now, target, 1.0 - libm::expf(-lambda * dt))
}

/// One step of a critically damped spring that arrives in about `smooth_time` and never passes
/// `target`. Returns the new value, and the velocity for the next call.
pub fn smooth_damp(
    now: f32,
    target: f32,
    velocity: f32,
    smooth_time: f32,
    max_speed: f32,
    dt: f32,
) -> (f32, f32) {
    let smooth_time = smooth_time.max(1e-4);
    let omega = 2.0 / smooth_time;
    let x = omega * dt;
    // The fit to e^-x from Game Programming Gems 4, chapter 1.10.
    let decay = 1.0 / (1.0 + x + 0.48 * x * x + 0.235 * x * x * x);
    let gap = approach(0.0, now - target, max_speed * smooth_time);
    let pull = (velocity + omega * gap) * dt;
    let value = now - gap + (gap + pull) * decay;
    if (target > now) == (value > target) {
        return (target, 0.0);
    }
    (value, (velocity - omega * pull) * decay)
}

/// `value` wrapped to lie from 0 to just under `length`; zero unless `length` is positive.
#[inline]
pub fn repeat(value: f32, length: f32) -> f32 {
    // A tiny negative value rounds up to `length` itself.
    let wrapped = value.rem_euclid(length);
    if length <= 0.0 || wrapped >= length {
        0.0
    } else {
        wrapped
    }
}

/// `value` bounced between 0 and `length`; zero unless `length` is positive.
#[inline]
pub fn ping_pong(value: f32, length: f32) -> f32 {
    let phase = repeat(value, 2.0 * length);
    if phase > length.max(0.0) {
        2.0 * length - phase
    } else {
        phase
    }
}

/// Whether `a` and `b` are at most `epsilon` apart.
#[inline]
pub const fn nearly_eq(a: f32, b: f32, epsilon: f32) -> bool {
    (a - b).abs() <= epsilon
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_near;

    #[test]
    fn blends_match_the_reference() {
        assert_near(
            [
                lerp(2.0, 4.0, 1.5),
                ilerp(2.0, 4.0, 5.0),
                ilerp(2.0, 2.0, 5.0),
            ],
            [5.0, 1.5, 0.0],
        );
        assert_near(
            [remap(0.0, 10.0, 100.0, 200.0, 12.0), clamp01(1.5)],
            [220.0, 1.0],
        );
        assert_near(
            [smoothstep(0.0, 10.0, 3.0), smoothstep(0.0, 1.0, 2.0)],
            [0.216, 1.0],
        );
        assert_near(
            [slerp(0.0, 10.0, 0.3), ismoothstep(0.0, 10.0, 2.16)],
            [2.16, 0.3],
        );
        assert_eq!([islerp(0.0, 1.0, -1.0), islerp(0.0, 1.0, 2.0)], [0.0, 1.0]);
        assert!(nearly_eq(1.0, 1.05, 0.1) && !nearly_eq(1.0, 1.2, 0.1));
    }

    #[test]
    fn wrapping_is_half_open() {
        assert_eq!(
            [180.0, -180.0, -190.0].map(wrap_angle_deg),
            [-180.0, -180.0, 170.0]
        );
        assert_eq!([PI, 1e-9].map(wrap_angle_rad), [-PI, 1e-9]);
        assert_near([wrap_angle_rad(7.0), rad_to_deg(1.0)], [0.717, 57.296]);
        assert_eq!(
            [
                angle_diff_deg(350.0, 10.0),
                lerp_angle_deg(350.0, 10.0, 0.75)
            ],
            [20.0, 365.0]
        );
        assert_eq!(
            [repeat(-1.0, 3.0), repeat(-1e-9, 3.0), repeat(1.0, 0.0)],
            [2.0, 0.0, 0.0]
        );
        assert_eq!(
            [3.0, 5.0, 0.0, -2.0].map(|length| ping_pong(4.0, length)),
            [2.0, 4.0, 0.0, 0.0]
        );
    }

    #[test]
    fn followers_match_the_reference() {
        assert_eq!(
            [approach(0.0, 5.0, 2.0), approach(0.0, -1.0, 2.0)],
            [2.0, -1.0]
        );
        assert_near([damp(0.0, 10.0, 2.0, 0.5)], [6.321]);
        assert_near(
            smooth_damp(0.0, 10.0, 0.0, 0.5, 100.0, 0.1),
            [0.616, 10.725],
        );
    }

    #[test]
    fn the_spring_keeps_to_its_limits() {
        assert_eq!(smooth_damp(0.0, 1.0, 500.0, 0.5, 100.0, 0.1), (1.0, 0.0));
        assert_eq!(smooth_damp(1.0, 1.0, 0.0, 0.0, f32::NAN, 0.0), (1.0, 0.0));
        let (mut value, mut velocity) = (0.0, 0.0);
        for _ in 0..100 {
            (value, velocity) = smooth_damp(value, 1000.0, velocity, 0.5, 2.0, 0.02);
        }
        assert!((1.5..=2.01).contains(&velocity), "{velocity}");
    }
}
