use super::*;
use crate::tests::rig::png;
use image::Rgba;
use perro_nodes::{Sky3D, SkyShaderPass};

#[test]
fn a_sky_runs_its_passes_and_its_own_clock() {
    let pass =
        |body: &str| format!("fn sky_shader(in: SkyFragment) -> vec4<f32> {{ return {body}; }}\n");
    let helper = "fn halve(color: vec4<f32>) -> vec4<f32> { return color / 2.0; }";
    let first = pass("halve(custom_param(in, 0u))") + helper;
    let second = pass("(in.color / 2.0).gbra");
    let clash = pass("in.color") + helper;
    let main = scene(&[(
        "Sky",
        "Sky3D",
        r#"time = { time_of_day = 0, scale = 4740 }
        shaders = [{ path = "res://first.wgsl", params = [(4, 0, 0)] }, { path = "res://second.wgsl" }]"#,
    )]);
    let files = [
        ("main.scn", &*main),
        ("first.wgsl", first.as_bytes()),
        ("second.wgsl", second.as_bytes()),
        ("clash.wgsl", clash.as_bytes()),
    ];
    let mut rig = Rig::new("anti_alias = \"msaa4\"", &files);
    let sky = |rig: &mut Rig| color(&rig.picture(), 0.0, -8.0);
    assert!(matches!(sky(&mut rig), [0, 0, 200..=255]));

    // Ten frames are half a day.
    rig.edit("Sky", |it: &mut Sky3D| it.shaders.clear());
    let day = [(); 10].map(|()| sky(&mut rig));
    assert!(day.is_sorted() && day[9][2] > day[0][2] + 60, "{day:?}");
    rig.edit("Sky", |it: &mut Sky3D| {
        assert_eq!(it.time.time_of_day, 0.0);
        (it.time.time_of_day, it.time.paused) = (0.05, true);
    });
    assert_eq!([sky(&mut rig), sky(&mut rig)], [day[0]; 2]);

    for bad in ["res://clash.wgsl", "res://missing.wgsl"] {
        let passes = ["res://first.wgsl", bad].map(SkyShaderPass::new);
        rig.edit("Sky", |it: &mut Sky3D| it.shaders = passes.into());
        assert_eq!(sky(&mut rig), day[0]);
    }
}

#[test]
fn an_environment_lights_surfaces_and_shows_in_mirrors() {
    // Red lies toward +X, and green toward -X.
    let halves = RgbaImage::from_fn(64, 32, |x, _| match x {
        16..48 => Rgba([255, 0, 0, 255]),
        _ => Rgba([0, 255, 0, 255]),
    });
    let mirror = r#"mesh = "__sphere__" position = (8, 4, 0) scale = (8, 8, 8)
        material = { type = "standard", color = (1, 1, 1), roughness_factor = 0, metallic_factor = 1 }"#;
    let nodes = [
        ABOVE,
        NO_SUN,
        (
            "Sky",
            "Sky3D",
            r#"environment = { source = "res://halves.png", intensity = 0.3 }"#,
        ),
        ("Mirror", "MeshInstance3D", mirror),
    ];
    let mut rig = on_a_floor("", &nodes, &[("halves.png", &png(&halves))]);
    let picture = rig.picture();
    let [red, green, blue] = color(&picture, -8.0, 0.0);
    assert!(
        red > 80 && red.abs_diff(green) < 8 && blue == 0,
        "{red} {green} {blue}"
    );
    assert!(matches!(color(&picture, 10.5, 0.0), [150..=255, ..10, 0]));
    assert!(matches!(color(&picture, 6.0, 0.0), [..10, 150..=255, 0]));

    // A quarter turn takes +X to -Z.
    rig.edit("Sky", |it: &mut Sky3D| {
        it.environment.as_mut().unwrap().rotation_degrees = 90.0
    });
    assert!(matches!(
        color(&rig.picture(), 8.0, -2.0),
        [150..=255, ..10, 0]
    ));
    rig.edit("Sky", |it: &mut Sky3D| it.environment = None);
    assert!(color(&rig.picture(), -8.0, 0.0)[2] > 50);
}
