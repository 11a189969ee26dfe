//! Launch velocities for free flight under gravity and a steady drift.

use perro_math::Vector3;

/// A throw that is to cover `offset`.
pub(super) struct Flight {
    pub(super) offset: Vector3,
    pub(super) drift: Vector3,
    pub(super) gravity: f32,
}

impl Flight {
    /// The velocity that arrives after `time`.
    pub(super) fn launch_for(&self, time: f32) -> Option<Vector3> {
        let fall = Vector3::new(0.0, self.gravity * time * 0.5, 0.0);
        let launch = self.offset / time - self.drift - fall;
        (time > 0.0 && launch.length_squared().is_finite()).then_some(launch)
    }

    /// The earliest and the latest arrival within `max_time`, of those launched at `speed`.
    pub(super) fn launches_at(&self, speed: f32, max_time: f32) -> Option<[Vector3; 2]> {
        if !(speed > 0.0 && max_time > 0.0 && self.offset != Vector3::ZERO) {
            return None;
        }
        // A flight time `t` needs exactly `speed` where |offset - drift t - gravity t²/2| = speed t.
        let dot = |a: Vector3, b: Vector3| -> f64 {
            let parts = a.to_array().into_iter().zip(b.to_array());
            parts.map(|(a, b)| f64::from(a) * f64::from(b)).sum()
        };
        let (offset, drift) = (self.offset, self.drift);
        let fall = Vector3::new(0.0, self.gravity * 0.5, 0.0);
        let squared = [
            dot(offset, offset),
            -2.0 * dot(offset, drift),
            dot(drift, drift) - 2.0 * dot(offset, fall) - f64::from(speed) * f64::from(speed),
            2.0 * dot(drift, fall),
            dot(fall, fall),
        ];
        let (times, count) = roots(squared, 4, f64::from(max_time.min(1e9)));
        let [first, last] = [times[..count].first()?, times[..count].last()?];
        Some([
            self.launch_for(*first as f32)?,
            self.launch_for(*last as f32)?,
        ])
    }
}

/// Where a polynomial, lowest power first, changes sign between zero and `end`, in order, and how
/// often. Between two turning points it can do so only once, so no root is missed.
fn roots(terms: [f64; 5], degree: usize, end: f64) -> ([f64; 4], usize) {
    let (mut found, mut count) = ([0.0; 4], 0);
    if degree == 0 {
        return (found, count);
    }
    let slope = [
        terms[1],
        terms[2] * 2.0,
        terms[3] * 3.0,
        terms[4] * 4.0,
        0.0,
    ];
    let (turns, turn_count) = roots(slope, degree - 1, end);
    let is_positive = |at: f64| terms.iter().rfold(0.0, |sum, term| sum * at + term) > 0.0;
    let mut start = 0.0;
    for &stop in turns[..turn_count].iter().chain([&end]) {
        let (mut low, mut high, sign) = (start, stop, is_positive(start));
        if sign != is_positive(stop) {
            while high - low > (high * 1e-9).max(1e-12) {
                let middle = low.midpoint(high);
                *(if is_positive(middle) == sign {
                    &mut low
                } else {
                    &mut high
                }) = middle;
            }
            found[count] = high;
            count += 1;
        }
        start = stop;
    }
    (found, count)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn throw(drift: Vector3) -> Flight {
        let offset = Vector3::new(10.0, 1.0, 4.0);
        Flight {
            offset,
            drift,
            gravity: -10.0,
        }
    }

    #[test]
    fn both_arcs_have_the_speed_and_pass_through_the_target() {
        for flight in [Vector3::ZERO, Vector3::new(1.0, 0.5, -2.0)].map(throw) {
            let [low, high] = flight.launches_at(15.0, f32::INFINITY).unwrap();
            assert!(low.y + 5.0 < high.y);
            for launch in [low, high] {
                let time = flight.offset.x / (launch.x + flight.drift.x);
                let fall = Vector3::new(0.0, -5.0 * time * time, 0.0);
                assert!(((launch + flight.drift) * time + fall - flight.offset).length() < 1e-3);
                assert!((launch.length() - 15.0).abs() < 1e-3);
            }
        }
    }

    #[test]
    fn too_little_speed_or_time_loses_an_arc_or_both() {
        let flight = throw(Vector3::ZERO);
        let [low, high] = flight.launches_at(15.0, 1.0).unwrap();
        assert_eq!(low, high);
        for (speed, max_time) in [(5.0, 99.0), (15.0, 0.1), (f32::NAN, 9.0), (15.0, f32::NAN)] {
            assert_eq!(flight.launches_at(speed, max_time), None);
        }
        assert_eq!(
            [0.0, -1.0, f32::NAN].map(|time| flight.launch_for(time)),
            [None; 3]
        );
        assert_eq!(flight.launch_for(2.0), Some(Vector3::new(5.0, 10.5, 2.0)));
    }
}
