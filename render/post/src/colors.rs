//! Changes of linear colour that one matrix makes.

use glam::{Affine3A, Mat3, Vec3};
use perro_variant::{ColorBlindFilter, ColorBlindSetting};

const LUMA: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);

fn from_rows(rows: [[f32; 3]; 3]) -> Mat3 {
    Mat3::from_cols_array_2d(&rows).transpose()
}

fn grey() -> Mat3 {
    from_rows([LUMA.into(); 3])
}

fn partly(whole: Mat3, share: f32) -> Affine3A {
    Affine3A::from_mat3(Mat3::IDENTITY * (1.0 - share) + whole * share)
}

/// 0 is grey, and 1 changes nothing.
pub(crate) fn saturation(amount: f32) -> Affine3A {
    partly(grey(), 1.0 - amount)
}

/// A third of a turn takes red to green.
pub(crate) fn hue_turn(turns: f32) -> Affine3A {
    Affine3A::from_axis_angle(Vec3::ONE.normalize(), turns * std::f32::consts::TAU)
}

/// Moves what the player would miss into the channels that they tell apart.
pub(crate) fn color_blind(setting: ColorBlindSetting) -> Affine3A {
    const FROM_RED: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [0.7, 1.0, 0.0], [0.7, 0.0, 1.0]];
    const FROM_BLUE: [[f32; 3]; 3] = [[1.0, 0.0, 0.7], [0.0, 1.0, 0.7], [0.0, 0.0, 0.0]];
    let corrected =
        |seen, shift| Mat3::IDENTITY + from_rows(shift) * (Mat3::IDENTITY - from_rows(seen));
    // What is seen follows the model of Machado, Oliveira and Fernandes, at full severity.
    let whole = match setting.filter {
        ColorBlindFilter::Protan => corrected(
            [
                [0.152, 1.053, -0.205],
                [0.115, 0.786, 0.099],
                [-0.004, -0.048, 1.052],
            ],
            FROM_RED,
        ),
        ColorBlindFilter::Deuteran => corrected(
            [
                [0.367, 0.861, -0.228],
                [0.280, 0.673, 0.047],
                [-0.012, 0.043, 0.969],
            ],
            FROM_RED,
        ),
        ColorBlindFilter::Tritan => corrected(
            [
                [1.256, -0.077, -0.179],
                [-0.078, 0.931, 0.147],
                [0.005, 0.691, 0.304],
            ],
            FROM_BLUE,
        ),
        ColorBlindFilter::Achroma => grey(),
    };
    let strength = Some(setting.strength).filter(|it| *it > 0.0);
    partly(whole, strength.map_or(0.0, |it| it.min(1.0)))
}
