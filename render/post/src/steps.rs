//! Effects, as the steps that `effects.wgsl` takes.

use crate::colors;
use crate::passes::{Param, flag};
use glam::{Affine3A, Vec2, Vec3};
use perro_gpu::Texture;
use perro_variant::PostProcessEffect;
use std::sync::Arc;

/// A part of an effect.
pub(crate) enum Step {
    /// Takes each pixel from elsewhere, which starts a pass.
    Read(Read),
    /// Changes each colour by itself, with the help of a table if it has one.
    Change([Param; 4], Option<Arc<Texture>>),
    Bloom {
        strength: f32,
        threshold: f32,
        radius: f32,
    },
    Custom(wgpu::RenderPipeline, Vec<Param>),
}

/// How a pass reads its picture. Lengths are shares of the picture's sides.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Read {
    #[default]
    Plain,
    /// With taps this far apart.
    Blur(Vec2),
    /// This many across and down.
    Blocks(Vec2),
    Warp {
        waves: f32,
        shift: f32,
    },
    Crt {
        scan_lines: f32,
        curvature: f32,
        vignette: f32,
        split: f32,
        rows: f32,
    },
    /// What passes a threshold, in pixels of this size.
    Bright(f32, Vec2),
    /// With this much of the other texture added.
    Glow(f32),
}

impl Read {
    pub(crate) fn params(self) -> [Param; 2] {
        let short = |first| [first, [0.0; 4]];
        match self {
            Self::Plain => short([0.0; 4]),
            Self::Blur(apart) => short([1.0, apart.x, apart.y, 0.0]),
            Self::Blocks(count) => short([2.0, count.x, count.y, 0.0]),
            Self::Warp { waves, shift } => short([3.0, waves, shift, 0.0]),
            Self::Crt {
                scan_lines,
                curvature,
                vignette,
                split,
                rows,
            } => [
                [4.0, scan_lines, curvature, vignette],
                [split, rows, 0.0, 0.0],
            ],
            Self::Bright(threshold, pixel) => {
                short([5.0, threshold.max(1e-4), pixel.x / 4.0, pixel.y / 4.0])
            }
            Self::Glow(strength) => short([6.0, strength, 0.0, 0.0]),
        }
    }
}

/// The cases of the shader's `change`, in its order.
#[derive(Clone, Copy)]
enum Change {
    Affine,
    Vibrance,
    Power,
    Vignette,
    KeepHue,
    Key,
    Posterize,
    Table,
}

impl Change {
    fn params(self, [a, b, c]: [f32; 3], more: Vec3) -> [Param; 4] {
        let first = [f32::from(self as u8), a, b, c];
        [first, more.extend(0.0).into(), [0.0; 4], [0.0; 4]]
    }

    fn step(self, numbers: [f32; 3], more: Vec3) -> Step {
        Step::Change(self.params(numbers, more), None)
    }
}

impl Step {
    pub(crate) fn affine(map: Affine3A) -> Self {
        let mut params = Change::Affine.params([0.0; 3], Vec3::ZERO);
        for (row, param) in params[1..].iter_mut().enumerate() {
            *param = map.matrix3.row(row).extend(map.translation[row]).into();
        }
        Self::Change(params, None)
    }

    /// Looks colours up in tiles of `side` texels, each `stride` on from the last.
    pub(crate) fn table(image: Arc<Texture>, side: u32, stride: Vec2, strength: f32) -> Self {
        let format = image.view.texture().format();
        let layout = stride.extend(flag(format != format.remove_srgb_suffix()));
        let params = Change::Table.params([share(strength), side as f32, 0.0], layout);
        Self::Change(params, Some(image))
    }
}

fn share(amount: f32) -> f32 {
    amount.clamp(0.0, 1.0)
}

/// Adds the steps of an effect that needs no asset, in a view of `logical` pixels.
pub(crate) fn built_in(effect: &PostProcessEffect, logical: Vec2, steps: &mut Vec<Step>) {
    use PostProcessEffect as Effect;
    match *effect {
        Effect::Blur { strength } if strength > 0.0 => {
            steps.extend(Vec2::AXES.map(|axis| Step::Read(Read::Blur(axis * strength / logical))));
        }
        Effect::Pixelate { size } if size > 1.0 => {
            let size = size.min(logical.max_element());
            steps.push(Step::Read(Read::Blocks(logical / size)));
        }
        Effect::PixelArt {
            virtual_height,
            color_levels,
            dither_strength,
        } => {
            let cells = logical * (virtual_height.max(1) as f32 / logical.y).min(1.0);
            let numbers = [(color_levels.max(2) - 1) as f32, dither_strength, 0.0];
            steps.push(Step::Read(Read::Blocks(cells)));
            steps.push(Change::Posterize.step(numbers, cells.extend(0.0)));
        }
        Effect::Warp { waves, strength } => steps.push(Step::Read(Read::Warp {
            waves,
            shift: strength / logical.x,
        })),
        Effect::Crt {
            scanline_strength,
            curvature,
            chromatic,
            vignette,
        } => steps.push(Step::Read(Read::Crt {
            scan_lines: share(scanline_strength),
            curvature,
            vignette: share(vignette),
            split: chromatic / logical.x,
            rows: logical.y,
        })),
        Effect::Bloom {
            strength,
            threshold,
            radius,
        } if strength > 0.0 => steps.push(Step::Bloom {
            strength,
            threshold,
            radius,
        }),
        Effect::ColorGrade { .. } => grade(effect, steps),
        _ => steps.extend(single_change(effect)),
    }
}

fn single_change(effect: &PostProcessEffect) -> Option<Step> {
    use PostProcessEffect as Effect;
    Some(match *effect {
        Effect::Vignette {
            strength,
            radius,
            softness,
        } => Change::Vignette.step([share(strength), radius, softness], Vec3::ZERO),
        Effect::ColorFilter { color, strength } => {
            let tint = Vec3::ONE.lerp(color.into(), share(strength));
            Step::affine(Affine3A::from_scale(tint))
        }
        Effect::ReverseFilter {
            color,
            strength,
            softness,
        } => {
            let hue = Vec3::from(color).normalize_or_zero();
            Change::KeepHue.step([share(strength), softness.max(0.01), 0.0], hue)
        }
        Effect::ChromaKey {
            color,
            tolerance,
            softness,
        } => Change::Key.step([tolerance, softness, 0.0], color.to_rgb().into()),
        Effect::Saturate { amount } => Step::affine(colors::saturation(amount)),
        Effect::BlackWhite { amount } => Step::affine(colors::saturation(1.0 - share(amount))),
        _ => return None,
    })
}

fn grade(effect: &PostProcessEffect, steps: &mut Vec<Step>) {
    let PostProcessEffect::ColorGrade {
        exposure,
        contrast,
        brightness,
        saturation,
        gamma,
        temperature,
        tint,
        hue_shift,
        vibrance,
        lift,
        gain,
        offset,
    } = *effect
    else {
        return;
    };
    let times = |factor| Affine3A::from_scale(Vec3::splat(factor));
    let plus = Affine3A::from_translation;
    let before = colors::saturation(saturation)
        * plus(Vec3::splat(0.5 - 0.5 * contrast + brightness))
        * times(contrast)
        * colors::hue_turn(hue_shift)
        * plus(0.1 * Vec3::new(temperature, tint, -temperature))
        * times(libm::exp2f(exposure));
    let after = plus(offset.into()) * Affine3A::from_scale(gain.into()) * plus(lift.into());
    steps.extend([
        Step::affine(before),
        Change::Vibrance.step([vibrance; 3], Vec3::ZERO),
        Step::affine(after),
        Change::Power.step([gamma.max(0.001).recip(); 3], Vec3::ZERO),
    ]);
}
