//! What each effect does to known pixels, which a custom shader paints.

mod colors;
mod lengths;
mod smoothing;

use super::rig::{Rig, scene};
use image::RgbaImage;
use perro_render::Subject;
use perro_variant::{
    CustomPostParam, CustomPostParamValue, PostProcessEffect as Effect, PostProcessSet,
};

const BLACK: [f32; 4] = [0.0, 0.0, 0.0, 1.0];
const WHITE: [f32; 4] = [1.0; 4];

/// The first colour left of a line through the middle, and the second right of it.
const PAINT: &[u8] = b"
fn post_process(uv: vec2<f32>, color: vec4<f32>, depth: f32) -> vec4<f32> {
    let place = (uv - 0.5) * post.resolution;
    return custom_params[u32(place.x + place.y * custom_params[2].x > 0.0)];
}";

/// A game with no nodes, and with `files` besides the painting shader.
fn studio(graphics: &str, files: &[(&str, &[u8])]) -> Rig {
    let main = scene(&[]);
    let own = [("main.scn", &main[..]), ("paint.wgsl", PAINT)];
    let mut rig = Rig::new(graphics, &[&own, files].concat());
    rig.size = [64, 32].into();
    rig
}

fn custom(file: &str, params: &[[f32; 4]]) -> Effect {
    let param = |&value| CustomPostParam::unnamed(CustomPostParamValue::Vec4(value));
    Effect::Custom {
        shader_path: format!("res://{file}.wgsl").into(),
        params: params.iter().map(param).collect(),
    }
}

fn halves(left: [f32; 4], right: [f32; 4]) -> Effect {
    custom("paint", &[left, right])
}

fn fill([red, green, blue]: [f32; 3]) -> Effect {
    halves([red, green, blue, 1.0], [red, green, blue, 1.0])
}

fn through(rig: &mut Rig, effects: &[Effect]) -> RgbaImage {
    rig.wishes.post = PostProcessSet::from_effects(effects.into());
    rig.picture()
}

fn transparent_through(rig: &mut Rig, effects: &[Effect]) -> RgbaImage {
    rig.wishes.post = PostProcessSet::from_effects(effects.into());
    rig.shoot(Subject::Main, true).unwrap()
}

/// A linear value after the tone map, in sRGB.
pub fn shown(x: f32) -> u8 {
    let mapped = (x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14)).min(1.0);
    let encoded = match mapped < 0.003_130_8 {
        true => 12.92 * mapped,
        false => 1.055 * libm::powf(mapped, 1.0 / 2.4) - 0.055,
    };
    (encoded * 255.0).round() as u8
}

/// Asserts that a pixel shows this linear colour.
#[track_caller]
pub fn assert_shows(picture: &RgbaImage, [x, y]: [u32; 2], linear: [f32; 3]) {
    let (found, wanted) = (picture[(x, y)].0, linear.map(shown));
    let is_near = (0..3).all(|channel| found[channel].abs_diff(wanted[channel]) <= 2);
    assert!(is_near, "{found:?} at ({x}, {y}) is not {wanted:?}");
}

fn bloom(radius: f32) -> Effect {
    Effect::Bloom {
        strength: 0.5,
        threshold: 0.5,
        radius,
    }
}

#[test]
fn a_custom_shader_gets_its_inputs_and_a_faulty_one_is_skipped() {
    let inputs = b"fn post_process(uv: vec2<f32>, color: vec4<f32>, depth: f32) -> vec4<f32> {
        let sum = custom_params[0] + custom_params[1] + custom_params[2] + custom_params[3];
        let far = select(0.0, depth, linearize_depth(depth) > 0.99 * post.far);
        return vec4(0.1 * sum.x + sum.y, 0.1 * f32(post.param_count), far * uv.y, 1.0);
    }";
    let mirror = b"fn post_process(uv: vec2<f32>, color: vec4<f32>, depth: f32) -> vec4<f32> {
        return textureSample(input_tex, input_sampler, vec2(1.0 - uv.x, uv.y));
    }";
    let sky = b"fn sky_shader(in: SkyFragment) -> vec4<f32> { return in.color; }";
    let files: [(&str, &[u8]); 4] = [
        ("inputs.wgsl", inputs),
        ("mirror.wgsl", mirror),
        ("sky.wgsl", sky),
        ("broken.wgsl", b"fn post_process( {"),
    ];
    let rig = &mut studio("", &files);
    assert_shows(&through(rig, &[]), [9, 9], [0.051, 0.064, 0.079]);

    use CustomPostParamValue::{Bool, I32, Vec2};
    let values = [I32(2), Bool(true), Vec2([1.0, 0.2])];
    let inputs = Effect::Custom {
        shader_path: "res://inputs.wgsl".into(),
        params: values.map(CustomPostParam::unnamed).into(),
    };
    through(rig, &[custom("inputs", &[WHITE; 300])]);
    assert_shows(&through(rig, &[inputs]), [9, 7], [0.6, 0.3, 7.5 / 32.0]);

    let mut chain = vec![halves(WHITE, BLACK)];
    chain.extend(vec![custom("mirror", &[]); 21]);
    chain.extend(["sky", "broken", "missing"].map(|file| custom(file, &[])));
    let picture = through(rig, &chain);
    assert_shows(&picture, [31, 9], [0.0; 3]);
    assert_shows(&picture, [32, 9], [1.0; 3]);
    let pipelines = rig.count(perro_render::Count::Pipelines);
    assert_eq!(through(rig, &chain), picture);
    assert_eq!(rig.count(perro_render::Count::Pipelines), pipelines);
}

#[test]
fn alpha_survives_every_effect_and_nan_does_not_spread() {
    let spot = b"fn post_process(uv: vec2<f32>, color: vec4<f32>, depth: f32) -> vec4<f32> {
        let is_spot = all(vec2<u32>(uv * post.resolution) == vec2(9u));
        return select(color, vec4(bitcast<f32>(0x7fc00000u + post.param_count)), is_spot);
    }";
    let rig = &mut studio("anti_alias = \"fxaa\"", &[("spot.wgsl", spot)]);
    let blur = || Effect::Blur { strength: 2.0 };
    let (glass, nothing) = ([0.4, 0.2, 0.1, 0.5], [0.0, 9.0, 0.0, 0.0]);
    let picture = transparent_through(rig, &[halves(glass, nothing), blur()]);
    for (x, alpha) in [(9, 128), (31, 88), (32, 40)] {
        assert_shows(&picture, [x, 9], [0.4, 0.2, 0.1]);
        assert!(picture[(x, 9)][3].abs_diff(alpha) < 16, "{x}");
    }
    assert_eq!(picture[(50, 9)].0, [0; 4]);

    let picture = transparent_through(rig, &[halves(WHITE, nothing), bloom(2.0)]);
    assert!(picture[(34, 9)][3] > 20 && picture[(34, 9)][0] > 200);
    assert_eq!(picture[(50, 9)].0, [0; 4]);

    let key = Effect::ChromaKey {
        color: perro_math::Color::rgb(0.0, 1.0, 0.0),
        tolerance: 0.1,
        softness: 0.05,
    };
    let keyed = [halves([0.05, 0.9, 0.0, 1.0], glass), key];
    let picture = transparent_through(rig, &keyed);
    assert_eq!(picture[(9, 9)][3], 0);
    assert!(picture[(50, 9)][3].abs_diff(128) < 2);
    // Nothing lies behind an opaque picture.
    let picture = through(rig, &keyed);
    assert_shows(&picture, [9, 9], [0.05, 0.9, 0.0]);
    assert!(picture.pixels().all(|pixel| pixel[3] == 255));

    let spoilt = [fill([0.2; 3]), custom("spot", &[]), blur(), bloom(2.0)];
    let picture = through(rig, &spoilt);
    assert!(picture.pixels().all(|pixel| pixel[0] >= shown(0.16)));
    let wild = [f32::NAN, f32::INFINITY, -1.0, 1e30].map(|it| Effect::Blur { strength: it });
    let picture = through(
        rig,
        &[&[fill([0.2; 3]), bloom(f32::NAN)], &wild[..]].concat(),
    );
    assert_shows(&picture, [9, 9], [0.2; 3]);
}
