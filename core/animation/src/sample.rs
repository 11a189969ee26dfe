//! The value of a track at a time, and the arithmetic of values. Each is up to four numbers.

use std::array::from_fn;

use perro_math::Quaternion;

use crate::{ArchivedClip, ArchivedCurve, ArchivedTrack, Curve, Property};

pub(crate) type Numbers = [f32; 4];

#[inline]
pub(crate) fn quaternion([x, y, z, w]: Numbers) -> Quaternion {
    Quaternion::new(x, y, z, w)
}

#[inline]
pub(crate) fn parts(turn: Quaternion) -> Numbers {
    [turn.x, turn.y, turn.z, turn.w]
}

pub(crate) fn euler([x, y, z]: [f32; 3]) -> Numbers {
    parts(Quaternion::from_euler_xyz(x, y, z))
}

#[inline]
pub(crate) fn ease(curve: Curve, share: f32) -> f32 {
    let left = 1.0 - share;
    match curve {
        Curve::EaseIn => share * share,
        Curve::EaseOut => 1.0 - left * left,
        Curve::EaseInOut if share < 0.5 => 2.0 * share * share,
        Curve::EaseInOut => 1.0 - 2.0 * left * left,
        Curve::Step | Curve::Linear | Curve::Cubic => share,
    }
}

#[inline]
pub(crate) fn mix(property: Property, from: Numbers, to: Numbers, share: f32) -> Numbers {
    match property {
        Property::Rotation3D => parts(quaternion(from).slerped(quaternion(to), share)),
        _ => from_fn(|it| from[it] + (to[it] - from[it]) * share),
    }
}

/// The value that changes nothing when it is added.
#[inline]
pub(crate) fn neutral(property: Property) -> Numbers {
    match property {
        Property::Rotation3D => [0.0, 0.0, 0.0, 1.0],
        Property::Scale2D | Property::Scale3D => [1.0; 4],
        _ => [0.0; 4],
    }
}

/// `more` on top of `base`: rotations follow one another, and scales multiply.
#[inline]
pub(crate) fn add(property: Property, base: Numbers, more: Numbers) -> Numbers {
    match property {
        Property::Rotation3D => parts((quaternion(base) * quaternion(more)).normalized()),
        Property::Scale2D | Property::Scale3D => from_fn(|it| base[it] * more[it]),
        _ => from_fn(|it| base[it] + more[it]),
    }
}

/// What undoes `value` when it is added. Nothing undoes a scale of 0, so that stays.
pub(crate) fn invert(property: Property, value: Numbers) -> Numbers {
    match property {
        Property::Rotation3D => parts(quaternion(value).inverse()),
        Property::Scale2D | Property::Scale3D => {
            value.map(|it| if it == 0.0 { it } else { 1.0 / it })
        }
        _ => value.map(|it| -it),
    }
}

/// `current` with the offset `old` taken off, and `new` put on.
#[inline]
pub(crate) fn swap(property: Property, current: Numbers, old: Numbers, new: Numbers) -> Numbers {
    match property {
        _ if old == new => current,
        Property::Rotation3D => add(property, add(property, current, invert(property, old)), new),
        Property::Scale2D | Property::Scale3D => from_fn(|it| match old[it] == 0.0 {
            true => new[it],
            false => current[it] / old[it] * new[it],
        }),
        _ => from_fn(|it| current[it] + (new[it] - old[it])),
    }
}

/// A track's value at `time`, in the clip's own unit. For morph weights, that of target `lane`.
pub(crate) fn sample(
    clip: &ArchivedClip,
    track: &ArchivedTrack,
    lane: usize,
    time: f32,
) -> Numbers {
    let property = Property::from(&track.channel.property);
    let (times, curves) = (&clip.times[track.keys()], &clip.curves[track.keys()]);
    let (width, own) = (
        track.width.to_native() as usize,
        usize::from(track.tangents),
    );
    let values = &clip.values[track.first_value.to_native() as usize + lane..];
    let read = |key: usize, part: usize| -> Numbers {
        let numbers =
            &values[key * track.stride() + part * width..][..property.width().unwrap_or(1)];
        from_fn(|it| numbers.get(it).map_or(0.0, |number| number.to_native()))
    };

    let next = times.partition_point(|key| key.to_native() <= time);
    let key = next.saturating_sub(1);
    let (start, from) = (times[key].to_native(), read(key, own));
    if next == times.len() || time <= start || property.is_flag() || property.asset().is_some() {
        return from;
    }
    let (span, to) = (times[next].to_native() - start, read(next, own));
    let share = (time - start) / span;
    let curve = match curves[key] {
        ArchivedCurve::Step => return from,
        ArchivedCurve::Linear => Curve::Linear,
        ArchivedCurve::EaseIn => Curve::EaseIn,
        ArchivedCurve::EaseOut => Curve::EaseOut,
        ArchivedCurve::EaseInOut => Curve::EaseInOut,
        ArchivedCurve::Cubic => {
            let (leaving, arriving, left) = (read(key, 2), read(next, 0), 1.0 - share);
            let arrived = share * share * (3.0 - 2.0 * share);
            let value = from_fn(|it| {
                let bend = span * share * left * (left * leaving[it] - share * arriving[it]);
                from[it] + (to[it] - from[it]) * arrived + bend
            });
            return match property {
                Property::Rotation3D => parts(quaternion(value).normalized()),
                _ => value,
            };
        }
    };
    let value = mix(property, from, to, ease(curve, share));
    match property {
        Property::ZIndex => value.map(f32::round),
        _ => value,
    }
}
