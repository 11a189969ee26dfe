//! The paces of a tween's step. Each curve is defined as it starts; the other two forms mirror that.

use libm::{cosf, exp2f, sinf};
use std::f32::consts::{FRAC_PI_2, TAU};

macro_rules! eases {
    ($($In:ident $Out:ident $InOut:ident $doc:literal |$share:ident| $curve:expr;)*) => {
        /// The pace of a step. `In` is at its start, and `Out` at its end.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Ease {
            /// Even.
            #[default]
            Linear,
            $(#[doc = $doc] $In, #[doc = $doc] $Out, #[doc = $doc] $InOut,)*
        }

        impl Ease {
            #[cfg(test)]
            pub(crate) const ALL: &[Self] = &[Self::Linear, $(Self::$In, Self::$Out, Self::$InOut),*];

            /// The share of the way at a share of the time, from 0 to 1.
            pub fn at(self, time: f32) -> f32 {
                let (curve, starts, ends): (fn(f32) -> f32, _, _) = match self {
                    Self::Linear => return time,
                    $(Self::$In | Self::$Out | Self::$InOut => (|$share| $curve, self != Self::$Out, self != Self::$In),)*
                };
                match (starts, ends) {
                    (true, false) => curve(time),
                    (false, _) => 1.0 - curve(1.0 - time),
                    _ if time < 0.5 => curve(2.0 * time) / 2.0,
                    _ => 1.0 - curve(2.0 - 2.0 * time) / 2.0,
                }
            }
        }
    };
}

eases! {
    InSine OutSine InOutSine "Slow, barely." |t| 1.0 - cosf(t * FRAC_PI_2);
    InQuad OutQuad InOutQuad "Slow, as the square of time." |t| t * t;
    InCubic OutCubic InOutCubic "Slow, as its cube." |t| t * t * t;
    InQuart OutQuart InOutQuart "Slow, as its fourth power." |t| t * t * t * t;
    InExpo OutExpo InOutExpo "Slow, doubling ten times." |t| doubling(t);
    InCirc OutCirc InOutCirc "Slow, along a quarter circle." |t| 1.0 - (1.0 - t * t).max(0.0).sqrt();
    InBack OutBack InOutBack "Overshoots by a tenth." |t| t * t * (t + 1.70158 * (t - 1.0));
    InElastic OutElastic InOutElastic "Quivers, as on a spring." |t| doubling(t) * sinf((t * 3.0 + 0.25) * TAU);
    InBounce OutBounce InOutBounce "Bounces, as a ball." |t| bounce(t);
}

fn doubling(time: f32) -> f32 {
    (exp2f(10.0 * time) - 1.0) / 1023.0
}

/// Three hops, each twice as long and four times as high as the one before, and half of a fourth.
fn bounce(time: f32) -> f32 {
    let hop = |(middle, half): (f32, f32)| {
        (half * half - (time * 11.0 - middle) * (time * 11.0 - middle)) / 16.0
    };
    [(0.5, 0.5), (2.0, 1.0), (5.0, 2.0), (11.0, 4.0)]
        .map(hop)
        .into_iter()
        .fold(0.0, f32::max)
}
