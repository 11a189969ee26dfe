//! Functions that give the same bits on every machine. Those of `f32` follow the platform.

macro_rules! portable {
    ($($(#[$doc:meta])* $name:ident($($arg:ident),+) = $libm:ident;)+) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name($($arg: f32),+) -> f32 {
            libm::$libm($($arg),+)
        }
    )+};
}

portable! {
    /// The sine.
    sin(radians) = sinf;
    /// The cosine.
    cos(radians) = cosf;
    /// The tangent.
    tan(radians) = tanf;
    /// The angle with this sine, from -π/2 to π/2.
    asin(sine) = asinf;
    /// The angle with this cosine, from 0 to π.
    acos(cosine) = acosf;
    /// The angle of a point from +X, from -π to π.
    atan2(y, x) = atan2f;
    /// e to this power.
    exp(power) = expf;
    /// The natural logarithm.
    ln(value) = logf;
    /// `base` to this power.
    pow(base, power) = powf;
}
