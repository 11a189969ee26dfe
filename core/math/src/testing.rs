//! Comparisons that the tests share.

/// Asserts that each value rounds to the expected one at three decimals.
#[track_caller]
pub fn assert_near<const N: usize>(actual: impl Into<[f32; N]>, expected: [f32; N]) {
    let actual = actual.into();
    let near = actual
        .iter()
        .zip(expected)
        .all(|(a, b)| (a - b).abs() <= 5.1e-4);
    assert!(near, "{actual:?} is not near {expected:?}");
}
