use perro_assets::{Baked, Import, Imported};
use perro_source::{Diagnostic, Source};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rkyv::util::AlignedVec;

use crate::outline::{MAX_BYTES, MAX_DECLARATIONS};
use crate::tokens::{MAX_CHAIN, MAX_NESTING};
use crate::*;

const MATERIAL: &str = include_str!("tests/material.wgsl");
const SKY: &str = include_str!("tests/sky.wgsl");
const POST: &str = include_str!("tests/post.wgsl");
const PLAIN: &str = "fn shade_material(in: FragmentInput) -> vec4<f32> { return vec4(1.0); }\n";
const HOOK: &str = "fn shade_vertex (out: VertexOutput) -> VertexOutput { return out; }\n";

fn read(text: impl AsRef<[u8]>) -> Result<Imported, Diagnostic> {
    Import::alone(import, "res://a.wgsl", text.as_ref())
}

fn load(text: &str) -> Baked<Shader> {
    let imported = read(text).unwrap_or_else(|error| panic!("{error}"));
    imported.part("").unwrap()
}

fn flags(shader: &ArchivedShader) -> [bool; 3] {
    [shader.has_vertex_hook, shader.lights_itself, shader.bakes]
}

fn brief(it: &Diagnostic) -> String {
    let place = it
        .location()
        .map(|at| format!("{}:{} ", at.line(), at.column()));
    place.unwrap_or_default() + it.message()
}

fn fault(text: &str) -> String {
    brief(&read(text).expect_err(text))
}

/// A sky pass, which has the shortest prelude.
fn sky(body: &str) -> String {
    format!("fn sky_shader(in: SkyFragment) -> vec4<f32> {{\n{body}\nreturn in.color; }}\n")
}

fn stages(program: Program<'_>) -> Vec<String> {
    let composed = compose(program).unwrap();
    composed.check().unwrap_or_else(|error| panic!("{error}"));
    let module = naga::front::wgsl::parse_str(composed.wgsl()).unwrap();
    let mut names: Vec<_> = module.entry_points.into_iter().map(|it| it.name).collect();
    names.sort();
    names
}

#[test]
fn every_supplied_name_is_there() {
    for (text, kind, all) in [
        (MATERIAL, ShaderKind::Material, true),
        (SKY, ShaderKind::Sky, false),
        (POST, ShaderKind::Post, false),
    ] {
        let shader = load(text);
        assert!(shader.kind.as_ref().is_some_and(|it| *it == kind));
        assert_eq!((&*shader.source, flags(&shader)), (text, [all; 3]));
    }
}

#[test]
fn each_kind_has_its_stages() {
    let (source, final_output) = (&Source::new("a", MATERIAL), true);
    let all = [
        "engine_fs_opaque",
        "engine_vs_depth",
        FRAGMENT_STAGE,
        MESH_STAGE,
    ];
    let screen = [SCREEN_STAGE, FRAGMENT_STAGE];
    assert_eq!(
        stages(Program::Material {
            source,
            final_output
        }),
        all
    );
    assert_eq!(stages(Program::Post(&Source::new("a", POST))), screen);
    assert_eq!(stages(Program::Sky(&[])), screen);
    let wrong = compose(Program::Post(source)).err().unwrap();
    assert!(
        wrong
            .message()
            .starts_with("the shader has no `fn post_process(")
    );
}

#[test]
fn the_shared_shaders_pass() {
    let Some(shared) = perro_corpus::find("") else {
        return;
    };
    let mut paths = Vec::from(["looks", "conformance", "yardstick"].map(|it| shared.join(it)));
    let mut count = 0;
    while let Some(path) = paths.pop() {
        if let Ok(folder) = path.read_dir() {
            paths.extend(folder.map(|it| it.unwrap().path()));
        } else if path.extension().is_some_and(|it| it == "wgsl") {
            assert!(load(&std::fs::read_to_string(path).unwrap()).kind.is_some());
            count += 1;
        }
    }
    assert!(count >= 6);
}

#[test]
fn flags_follow_the_code_and_not_the_comments() {
    let comments = "// perro_toon(\n/* /* nested */ fn shade_vertex( @vertex perro_lit_ */";
    assert_eq!(flags(&load(&[PLAIN, comments].concat())), [false; 3]);
    let unlit = PLAIN.replace("vec4(1.0)", "perro_unlit /**/ (in, vec4(1.0), vec3(0.0))");
    assert_eq!(flags(&load(&(unlit.clone() + HOOK))), [true, true, false]);
    let is_lit = |text: &str, final_output| {
        let source = &Source::new("a", text);
        let composed = compose(Program::Material {
            source,
            final_output,
        })
        .unwrap();
        composed.wgsl().contains("engine_is_final = false")
    };
    assert_eq!(
        [
            is_lit(PLAIN, false),
            is_lit(PLAIN, true),
            is_lit(&unlit, false)
        ],
        [true, false, false]
    );
}

#[test]
fn names_that_the_engine_does_not_supply_are_free() {
    let own = "diagnostic(off, derivative_uniformity);\nconst PI = 3.0; struct Light { a: f32 }
        fn hash() {} fn saturate(x: f32) -> f32 { return x; } fn post_process() {} const BakeInput = 1;";
    assert!(
        load(&[own, PLAIN].concat())
            .kind
            .as_ref()
            .is_some_and(|it| *it == ShaderKind::Material)
    );
    let marcher = sky("") + "fn shade_material() {} const scene = 1; fn perro_time() {}";
    assert!(
        load(&marcher)
            .kind
            .as_ref()
            .is_some_and(|it| *it == ShaderKind::Sky)
    );
}

#[test]
fn an_error_is_at_the_authors_line_and_column() {
    let text = "// é→\r\nfn shade_material(in: FragmentInput) -> vec4<f32> {\r\n\t/* 🐕 */ let é = perro_tme();\r\n\treturn vec4(é);\r\n}";
    let marked = format!("\u{feff}{text}");
    let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), marked.as_bytes(), &wide] {
        let error = read(bytes).unwrap_err().to_string();
        assert!(error.contains("--> res/a.wgsl:3:18\n"), "{error}");
        assert!(error.ends_with("did you mean `perro_time`?"), "{error}");
    }
}

#[test]
fn each_fault_is_told_with_its_cause() {
    let mut wrong = Vec::new();
    for (text, expected) in [
        (sky("let a = 1 +;"), "2:12 expected expression"),
        (
            sky("let a = in.rays;"),
            "2:12 invalid field accessor `rays`",
        ),
        (
            sky("let a = in.ray + in.uv;"),
            "2:9 Operation Add can't work with",
        ),
        (
            sky("let a = custom_param(in, 1.0f);"),
            "2:26 expected `u32`, found `f32`",
        ),
        (sky("let a = perro_time();"), "2:9 no definition in scope"),
        (sky("if true {"), "1:45 this `{` is never closed"),
        (sky("let a = (1];"), "2:11 found `]` while a `(` is open"),
        (sky("") + "/* /* */", "4:1 this comment is never closed"),
        (sky("") + "const a =", "4:9 the file ends in the middle"),
        (
            sky("") + "fn custom_param() {}",
            "4:4 `custom_param` is supplied by the engine",
        ),
        (sky("") + "fn a() {}\nfn a() {}", "5:4 redefinition of `a`"),
        (
            sky("") + "const read = 1;",
            "4:7 `read` is a name of WGSL's own",
        ),
        (
            sky("") + "fn vs_main() {}",
            "4:1 a shader cannot declare stages",
        ),
        (
            sky("") + "@fragment fn a() {}",
            "4:1 a shader cannot declare stages",
        ),
        (
            sky("") + "@group(0) @binding(9) var a: sampler;",
            "4:1 a shader cannot declare bindings",
        ),
        (
            sky("") + "var<uniform> a: f32;",
            "4:1 Binding decoration is missing",
        ),
        (
            format!("{PLAIN}const scene = 1;"),
            "2:7 `scene` is supplied by the engine",
        ),
        (
            format!(
                "{PLAIN}{}",
                HOOK.replace("return", "let a = dpdx(out.uv); return")
            ),
            "2:4 the vertex hook uses",
        ),
    ] {
        wrong.extend(Some(fault(&text)).filter(|found| !found.starts_with(expected)));
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn a_wrong_signature_is_told_with_the_right_one() {
    for rest in [
        "(in: SkyFragment) -> vec3<f32> { return in.ray; }",
        "(in: SkyFragment) {}",
        "() -> vec4<f32> { return vec4(1.0); }",
        "(in: vec4<f32>) -> vec4<f32> { return in; }",
        "(in: SkyFragment, more: f32) -> vec4<f32> { return in.color; }",
    ] {
        let expected =
            "2:4 the entry function must be `fn sky_shader(in: SkyFragment) -> vec4<f32>`";
        assert_eq!(fault(&format!("\nfn sky_shader{rest}")), expected, "{rest}");
    }
    let aliased = "alias In = SkyFragment; fn sky_shader(at: In,) -> vec4f { return at.color; }";
    assert!(load(aliased).kind.is_some());
}

#[test]
fn a_file_with_no_entry_is_a_warning() {
    let warning = |text: &str| read(text).unwrap().warnings[0].to_string();
    for text in ["", "// fn sky_shader(", "@compute fn main() {"] {
        assert!(warning(text).contains("no entry function") && load(text).kind.is_none());
    }
    assert!(warning("fn sky_shade() {}").ends_with("did you mean `sky_shader`?"));
    assert!(warning(HOOK).contains("has no `shade_material`"));
}

#[test]
fn the_passes_of_a_sky_share_one_namespace() {
    let first = Source::new(
        "first",
        sky("") + "fn glow() {} // No line break ends this.",
    );
    let second = Source::new("second", sky("glow();"));
    let composed = compose(Program::Sky(&[first.clone(), second, first.clone()])).unwrap();
    composed.check().unwrap();
    assert!(
        composed
            .wgsl()
            .contains("engine_pass = 2u; in.color = engine_sky_0(in);")
    );
    let clash = Source::new("clash", sky("") + "fn glow() {}");
    let error = compose(Program::Sky(&[first, clash]))
        .unwrap()
        .check()
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("--> clash:4:4") && error.ends_with("first defined at first:4:4"),
        "{error}"
    );
}

#[test]
fn depth_passes_up_to_the_limits_and_is_an_error_beyond() {
    type Shape = fn(usize) -> String;
    let shapes: [(Shape, usize); 7] = [
        (
            |n| sky(&format!("let a = {}true;", "!".repeat(n))),
            MAX_CHAIN,
        ),
        (
            |n| {
                sky(&format!(
                    "let a = {}in.uv{};",
                    "abs(".repeat(n),
                    ")".repeat(n)
                ))
            },
            MAX_NESTING,
        ),
        (|n| sky(&("{".repeat(n) + &"}".repeat(n))), MAX_NESTING),
        (
            |n| sky(&format!("var a = 1; a = a{};", " + a".repeat(n))),
            MAX_CHAIN,
        ),
        (
            |n| sky(&format!("let a = in.uv{};", ".yx".repeat(n))),
            MAX_CHAIN,
        ),
        (
            |n| sky(&format!("if true {{}}{}", " else if true {}".repeat(n))),
            MAX_CHAIN,
        ),
        (
            |n| {
                (0..n).fold(sky(&"if true {}".repeat(n)), |all, i| {
                    all + &format!("const a{i} = a{};", i + 1)
                }) + &format!("const a{n} = 1;")
            },
            MAX_DECLARATIONS,
        ),
    ];
    for (shape, limit) in shapes {
        assert!(load(&shape(limit - 10)).kind.is_some());
        assert!(fault(&shape(20_000)).contains(&format!("limit of {limit}")));
    }
    let table = format!("const table = array<f32, 2000>({});", "-1.0, ".repeat(2000));
    assert!(load(&(sky("") + &table)).kind.is_some());
    assert!(fault(&sky(&" ".repeat(MAX_BYTES))).contains("limit of 4 MiB"));
}

/// Built games and caches hold this format, so a change that fails here makes them unreadable.
#[test]
fn the_stored_sample_stays_readable() {
    let fresh = load(&[PLAIN, HOOK].concat());
    let mut bytes = AlignedVec::new();
    bytes.extend_from_slice(include_bytes!("../samples/hook.bin"));
    let sample = Baked::<Shader>::read(bytes.into()).unwrap();
    assert_eq!(flags(&sample), [true, false, false]);
    assert_eq!(sample.bytes()[..], fresh.bytes()[..]);
}

proptest! {
    #![proptest_config(Config {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn an_edited_shader_passes_or_has_a_located_error(
        place in 130..SKY.len(),
        cut in 0..4usize,
        added in prop::sample::select(&["", "é", "/*", "//", "@", "{}", ";", "<", "-", "1u", "\u{2028}", "fn", "\0"][..]),
    ) {
        let text = [&SKY[..place], added, SKY.get(place + cut..).unwrap_or("")].concat();
        if let Err(error) = read(text) {
            prop_assert!(error.location().is_some_and(|at| at.file() == "res/a.wgsl"), "{error}");
        }
    }
}

#[test]
fn a_helper_hides_a_function_of_wgsl_in_its_own_file_only() {
    // The prelude mixes vectors, which this `mix` could not.
    let text = sky("let a: u32 = mix(1u);") + "fn mix(a: u32) -> u32 { return a; }";
    read(text.as_bytes()).unwrap();
}
