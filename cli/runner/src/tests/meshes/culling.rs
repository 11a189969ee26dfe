use super::models::model;
use super::*;
use perro_nodes::CameraProjection;

/// A disc of many thin triangles, whose levels of detail have fewer corners.
fn disc() -> [File; 2] {
    let corner = |index: u16| {
        let (sin, cos) = libm::sincosf(f32::from(index % 600) * std::f32::consts::TAU / 600.0);
        [cos, sin, 0.0]
    };
    let corners = (0..600).flat_map(|it| [[0.0; 3], corner(it), corner(it + 1)]);
    let surfaces = [(r#""mode": 4"#, corners.collect())];
    model("disc", &surfaces, r#""nodes": [{"mesh": 0}]"#)
}

/// A wall before a crowd that is wider than the view.
fn yard() -> File {
    let grid = |mesh: &str, z: i32, keys: &str| {
        format!(
            "mesh = \"{mesh}\" position = (-40, -12, {z}) {keys} instance_grid = {{ counts = (20, 7, 1), \
             spacing = (4, 4, 0), rotation_step_deg = (3, 5, 0), scale_wave = 0.5 }}"
        )
    };
    let holes = "material = { base_color_texture = \"res://holes.png\", alpha_mode = \"MASK\" }";
    let meshes = [
        (
            "Wall",
            "mesh = \"__cube__\" position = (0, 0, 8) scale = (14, 14, 1)".into(),
        ),
        (
            "Fence",
            format!("mesh = \"__quad__\" position = (-14, 0, 8) scale = (9, 14, 1) {holes}"),
        ),
        (
            "Cubes",
            grid("__cube__", 0, "material = { color = (1, 0, 0) }"),
        ),
        (
            "Discs",
            grid("res://disc.gltf", -3, "material = { color = (0, 1, 0) }"),
        ),
        (
            "Prisms",
            grid("__tri_prism__", 3, "flip_z = true render_layers = [2]"),
        ),
        (
            "Glass",
            shape(
                "cube",
                [9, 0, 12],
                "color = (0, 0, 1, 0.5), alpha_mode = \"BLEND\"",
            ),
        ),
    ];
    set("yard", &meshes)
}

/// Frames between which the wall and the camera jump, and the 3D draw calls of them all.
fn film(lacking: wgpu::Features, graphics: &str) -> (Vec<RgbaImage>, u64) {
    let holes = halves("holes.png", [[255; 4], [0; 4]]);
    let studio = &mut Studio::without(lacking, graphics, &[[yard(), holes], disc()].concat());
    (studio.rig).edit("Camera", |it: &mut Camera3D| {
        it.projection = CameraProjection::default()
    });
    studio.rig.edit("Sun", |it: &mut RayLight3D| {
        (it.cast_shadows, it.rotation) = (true, Quaternion::from_euler_xyz(-0.3, 0.3, 0.0));
    });
    let frames = vec![
        studio.show("yard"),
        studio.rig.picture(),
        studio.with("Wall", |it: &mut MeshInstance3D| it.position.x = 15.0),
        studio.with("Camera", |it: &mut Camera3D| {
            it.position = Vector3::new(20.0, 3.0, 22.0)
        }),
        studio.with("Wall", |it: &mut MeshInstance3D| it.visible = false),
        studio.with("Discs", |it: &mut MultiMeshInstance3D| {
            it.set_lod_clamp(5, 5)
        }),
        studio.with("Camera", |it: &mut Camera3D| {
            it.render_mask = perro_math::BitMask::layer(3)
        }),
    ];
    (frames, studio.rig.count(Count::Draws3D))
}

fn assert_alike(one: &[RgbaImage], other: &[RgbaImage]) {
    let differs = one.iter().zip(other).position(|(one, other)| one != other);
    assert_eq!(differs, None);
}

/// The CPU hides nothing behind anything, so a mesh that the GPU drew late would show as a difference.
#[test]
fn the_gpu_and_the_cpu_cull_to_the_same_bytes() {
    let (on_gpu, gpu_draws) = film(wgpu::Features::empty(), "ssao = \"low\"");
    let (on_cpu, cpu_draws) = film(wgpu::Features::INDIRECT_FIRST_INSTANCE, "ssao = \"low\"");
    assert_alike(&on_gpu, &on_cpu);
    assert_ne!(gpu_draws, cpu_draws);
    let changes = Vec::from_iter(on_gpu.windows(2).map(|it| it[0] != it[1]));
    assert_eq!(changes, [false, true, true, true, true, true]);
}

/// With one sample and no SSAO there is no pass for depth alone, and two for colour.
#[test]
fn occlusion_culling_changes_no_sample() {
    for smoothing in ["msaa4", "off"] {
        let [with, without] = ["gpu", "off"].map(|mode| {
            let graphics = format!("anti_alias = \"{smoothing}\"\nocclusion_culling = \"{mode}\"");
            film(wgpu::Features::empty(), &graphics)
        });
        assert_alike(&with.0, &without.0);
        assert!(with.1 > without.1);
    }
}
