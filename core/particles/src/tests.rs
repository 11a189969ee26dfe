use perro_assets::{AssetError, Baked, Bytes, Import, Imported};
use perro_source::{Diagnostic, Source, Warnings};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::compile::MAX_NESTING;
use crate::program::Op;
use crate::*;

const SPARKS: &str = "# Every key.
lifetime_min = 1\nLIFETIME_MAX = 2\nspeed_min = 3\nspeed_max = 4\nspread_radians = .5
size = 7\nsize_min = 8\nsize_max = 9\nforce = (1, 2, 3)\nforce_y = -9.5
color_start = (0.1, 0.2, 0.3, 0.4)\ncolor_end = (0.5, 0.6, 0.7, 0.8)\nemissive = (4, 5, 6)
spin = 10\npreset = noise_drift
preset_param_a = 11\npreset_param_b = 12\npreset_param_c = 13\npreset_param_d = 14
x = clamp(-t, min(1, 2), max(3, 4)) + sin(cos(tan(abs(sqrt(hash(prev_z))))))
z = params[1] * 2 / 4 - 1 ^ 2
";

fn read(text: impl AsRef<[u8]>) -> Result<Imported, Diagnostic> {
    Import::alone(import, "res://a.ppart", text.as_ref())
}

fn load(text: &str) -> Baked<Profile> {
    read(text).unwrap().part("").unwrap()
}

fn is(text: &str, profile: &Profile) -> bool {
    load(text).bytes()[..] == Baked::new(profile).unwrap().bytes()[..]
}

fn stored(bytes: &[u8]) -> Option<Baked<Profile>> {
    Baked::read(Bytes::copied(bytes)).ok()
}

/// Each input reads as 100 plus its position.
fn run(program: &ArchivedProgram) -> f32 {
    program.evaluate(
        |input| 100.0 + f32::from(input as u8),
        &[5.0, 6.0],
        &mut Vec::new(),
    )
}

fn value(expression: &str) -> f32 {
    run(&load(&format!("x = {expression}")).offset[0])
}

fn brief(it: &Diagnostic) -> String {
    let at = it.location().unwrap();
    format!("{}:{} {}", at.line(), at.column(), it.message())
}

fn inline(text: &str) -> Result<(Profile, Vec<String>), Diagnostic> {
    let object = perro_scn::read_object(
        &Source::new("a.scn", text),
        &mut Warnings::new(&mut Vec::new()),
    )?;
    let files = std::collections::BTreeMap::new();
    let mut import = Import::new("res://a.scn", &[], &files);
    let profile = from_value(&object, &mut import)?;
    Ok((profile, import.out.warnings.iter().map(brief).collect()))
}

#[test]
fn every_key_reaches_its_field() {
    let expected = Profile {
        lifetime: [1.0, 2.0],
        speed: [3.0, 4.0],
        spread_radians: 0.5,
        size: 7.0,
        size_scale: [8.0, 9.0],
        force: [1.0, -9.5, 3.0],
        color_start: [0.1, 0.2, 0.3, 0.4],
        color_end: [0.5, 0.6, 0.7, 0.8],
        emissive: [4.0, 5.0, 6.0],
        spin: 10.0,
        preset: Preset::NoiseDrift,
        preset_params: [11.0, 12.0, 13.0, 14.0],
        offset: Default::default(),
    };
    assert!(is(SPARKS.split_once("\nx =").unwrap().0, &expected));
    assert!(is("", &Profile::default()));
    assert!(read(SPARKS).unwrap().warnings.is_empty());
    let sparks = load(SPARKS);
    assert_eq!(
        sparks.offset.each_ref().map(|it| it.is_given()),
        [true, false, true]
    );
    assert_eq!([run(&sparks.offset[1]), run(&sparks.offset[2])], [0.0, 2.0]);
}

#[test]
fn expressions_follow_the_grammar() {
    for (expression, expected) in [
        ("-2^2", 4.0),
        ("0-2^2", -4.0),
        ("2^3^2", 64.0),
        ("2^-1", 0.5),
        ("1 + 2 * 3 ^ 2", 19.0),
        ("(1 + 2) * 3", 9.0),
        ("8 - 4 - 2", 2.0),
        ("8 / 4 / 2", 1.0),
        ("- -+.5 + 1.", 1.5),
        ("25e-2 + 1e1", 10.25),
        ("tau / pi", 2.0),
        ("sin(pi / 2) + cos(0) + tan(0)", 2.0),
        ("sqrt(-4) + sqrt(9) + abs(-1)", 4.0),
        ("(-4) ^ 0.5 + (-3) ^ 2 + 0 ^ -1", 7.0),
        ("min(1, 2) + 10 * max(1, 2)", 21.0),
        ("clamp(5, 1, 3) + clamp(0, 3, 1) + clamp(2, 3, 1)", 6.0),
        ("params[0] + params[1.9]", 11.0),
        ("params[-0.5] + params[2] + params[0 / 0]", 0.0),
        ("t + age01", 200.0),
        ("id - seed + life", 101.0),
        ("prev_z", 124.0),
    ] {
        assert_eq!(value(expression), expected, "{expression}");
    }
}

#[test]
fn hash_is_the_fraction_of_a_scaled_sine() {
    for x in [0.0f32, 1.0, 2.0, -3.5, 40.0] {
        let noise = 43_758.547 * libm::sinf(12.9898 * x + 78.233);
        assert_eq!(value(&format!("hash({x})")), noise.rem_euclid(1.0));
    }
}

#[test]
fn a_fault_is_an_error_at_its_place() {
    for (text, expected) in [
        ("\nsize 2", "2:1 expected `key = value`"),
        ("force_x = up", "1:11 `force_x` needs a number"),
        ("x =", "1:4 expected a value, but the expression ends"),
        ("x = 1 2", "1:7 expected an operator, found `2`"),
        ("x = (1, 2)", "1:7 expected `)`, found `,`"),
        ("x = 1.2.3", "1:5 `1.2.3` is not a number"),
        ("\r\n\ty = 2 * Life", "2:10 unknown name `Life`"),
        ("x = floor(t)", "1:5 there is no function `floor`"),
        ("x = min(1)", "1:5 `min` takes 2 arguments, not 1"),
        ("x = params + 1", "1:12 expected `[`, found `+`"),
        ("x = 2 × t", "1:7 expected an operator, found `×`"),
    ] {
        assert_eq!(brief(&read(text).unwrap_err()), expected);
    }
}

#[test]
fn only_nesting_is_limited() {
    let nested = |depth| format!("{}1{}", "(1+".repeat(depth), ")".repeat(depth));
    assert_eq!(value(&nested(MAX_NESTING)), 129.0);
    let error = read(format!("x = {}", nested(100_000))).unwrap_err();
    assert!(error.message().contains("limit of 128 levels"));
    assert_eq!(
        value(&format!("{}1{}", "-".repeat(50_000), "+1".repeat(50_000))),
        50_001.0
    );
}

#[test]
fn what_has_no_effect_is_a_warning() {
    for (text, expected) in [
        ("sise = 2", "1:1 unknown key `sise`"),
        ("preset = spirl", "1:10 unknown preset `spirl`"),
        ("size = big", "1:8 `size` needs one number; this is ignored"),
        ("size = 1,5", "1:8 `size` needs one number; this is ignored"),
        ("spin = nan", "1:8 `spin` needs one number; this is ignored"),
        (
            "force = (0, 1)",
            "1:9 `force` needs 3 numbers; this is ignored",
        ),
        (
            "force = (0, 0, 0, 1)",
            "1:9 `force` takes 3 numbers; the rest are ignored",
        ),
        (
            "size = 1\nSize = 6",
            "2:1 `size` is already set on line 1; the last counts",
        ),
    ] {
        let warnings = read(text).unwrap().warnings;
        assert_eq!(warnings.iter().map(brief).collect::<Vec<_>>(), [expected]);
        assert!(is(text, &Profile::default()), "{text}");
    }
    let warning = brief(&read("speed_min = 5").unwrap().warnings[0]);
    assert_eq!(
        warning,
        "1:13 `speed_min` (5) is above `speed_max` (3), so both are 5"
    );
    assert_eq!(load("speed_min = 5").speed[1], 5.0);
    assert_eq!(run(&load("x = (\nx = 2").offset[0]), 2.0);
}

#[test]
fn a_file_without_keys_is_a_warning() {
    let warnings = read("# Only a comment\n").unwrap().warnings;
    assert_eq!(brief(&warnings[0]), "1:1 the profile has no key");
}

#[test]
fn comments_quotes_and_encodings_change_nothing() {
    let messy = SPARKS
        .replace("noise_drift", "\"Noise_Drift\",")
        .replace(" = ", "\t=");
    let messy = format!(
        "\u{feff}{}",
        messy.replace('\n', " // é # a = b\r\n").trim_end()
    );
    let wide: Vec<u8> = messy.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [messy.as_bytes(), &wide] {
        let imported = read(bytes).unwrap();
        assert!(imported.warnings.is_empty());
        assert_eq!(imported.parts[0].bytes[..], load(SPARKS).bytes()[..]);
    }
}

#[test]
fn an_inline_object_means_what_the_file_means() {
    let text = r#"{ size = 0.1, force = (1, 2, 3), emissive = [4, 5, 6], preset = spiral,
        x = "t * 2", y = -0.00001, z = life, spin = true }"#;
    let (profile, warnings) = inline(text).unwrap();
    let file = "size = 0.1\nforce = (1, 2, 3)\nemissive = (4, 5, 6)\npreset = spiral
        x = t * 2\ny = -0.00001\nz = life";
    assert!(is(file, &profile));
    assert_eq!(warnings, ["2:53 `spin` needs one number; this is ignored"]);
    assert_eq!(
        brief(&inline(r#"x = "1 + q""#).unwrap_err()),
        "1:5 unknown name `q`"
    );
}

#[test]
fn a_program_that_misuses_its_stack_is_refused() {
    let one = Op::Number(1.0);
    for ops in [
        vec![Op::Negate],
        vec![one, one],
        vec![one, Op::Add, one],
        vec![one, one, Op::Clamp],
    ] {
        let mut profile = Profile::default();
        profile.offset[2] = Program(ops);
        assert!(matches!(Baked::new(&profile), Err(AssetError::Invalid(_))));
    }
}

/// Built games and caches hold this format, so a change that fails here makes them unreadable.
#[test]
fn the_stored_sample_stays_readable() {
    let sample = stored(include_bytes!("../samples/sparks.bin")).unwrap();
    assert_eq!(
        (sample.size.to_native(), run(&sample.offset[2])),
        (7.0, 2.0)
    );
    assert_eq!(sample.bytes()[..], load(SPARKS).bytes()[..]);
}

#[test]
fn no_flipped_bit_makes_a_program_panic() {
    let bytes = load(SPARKS).bytes().to_vec();
    let survivors = (0..8 * bytes.len()).filter_map(|bit| {
        let mut damaged = bytes.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        Some(stored(&damaged)?.offset.each_ref().map(run))
    });
    assert!((1..8 * bytes.len()).contains(&survivors.count()));
}

proptest! {
    #![proptest_config(Config {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn token_soup_gives_a_sound_program_or_a_located_error(
        tokens in prop::collection::vec(prop::sample::select(&[
            "1", ".", "e", "t", "-", "+", "*", "^", "(", ")", "min(", "sin(", ",", "params[", "]",
            " ", "é", "\"", "#", "\ny=", "\nforce=", "\nsize_max=",
        ][..]), 0..8),
    ) {
        match read(format!("x={}", tokens.concat())) {
            Ok(imported) => prop_assert!(imported.part::<Profile>("").unwrap().offset[0].is_given()),
            Err(error) => prop_assert!(error.location().is_some(), "{error}"),
        }
    }
}
