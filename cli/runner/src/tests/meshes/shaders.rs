use super::materials::row_of;
use super::*;
use perro_nodes::{MaterialParamOverride, MaterialParamOverrideValue};

const PAINT: &str = "fn shade_material(in: FragmentInput) -> vec4<f32> {
    let color = custom_param(in, 0u) + custom_param(in, 2u);
    return vec4(color.rgb, 1.0 - custom_param(in, 1u).x) * custom_image_sample(in, 1u, in.uv);
}";

const CARRY: &str = "fn shade_vertex(out: VertexOutput) -> VertexOutput {
    var moved = out;
    moved.world_pos.x += custom_v_param(out, 0u).x;
    return perro_vertex_commit(moved);
}
fn shade_material(in: FragmentInput) -> vec4<f32> {
    if in.uv.y > 0.75 { discard; }
    return perro_unlit(in, unpack_rgba8(in.packed_color), vec3(0.0));
}";

/// Red if the mesh blends, green if its normals do too, and its first param by way of the bake.
const FLAGS: &str = "fn bake_texture(in: BakeInput) -> vec4<f32> { return bake_param(in, 0u); }
fn shade_material(in: FragmentInput) -> vec4<f32> {
    let it = decode_material_params(in.packed_material_params);
    let baked = bake_texture(BakeInput(in.uv, in.frag_pos.xy, perro_resolution()));
    return vec4(f32(it.mesh_blend), f32(it.normal_blend), baked.x, 1.0);
}";

fn flagged() -> File {
    let material = "type = \"custom\", shader_path = \"res://flags.wgsl\", output = \"final\", params = { a = 1 }";
    let cube = |x, keys| {
        (
            format!("At{x}"),
            format!("{} {keys}", shape("cube", [x, 0, 0], material)),
        )
    };
    let both = "blend_enabled = true blend_normals = true";
    set(
        "flagged",
        &[
            cube(0, "blend_normals = true"),
            cube(3, "blend_enabled = true"),
            cube(6, both),
        ],
    )
}

fn customs() -> File {
    let custom =
        |keys: &str| format!("type = \"custom\", shader_path = \"res://paint.wgsl\", {keys}");
    let clear = |mode: &str| {
        custom(&format!(
            "params = {{ a = (0, 0, 1), b = true }}, alpha_mode = \"{mode}\""
        ))
    };
    let materials = [
        custom("params = { a = (1, 0, 0) }, output = \"final\""),
        custom("params = { a = (1, 0, 0), b = 0 }"),
        custom(
            "params = (1, 1, 1), images = { a = \"res://blue.png\", b = \"res://red_green.png\" }",
        ),
        clear("OPAQUE"),
        clear("MASK"),
        clear("BLEND"),
        "type = \"custom\", shader_path = \"res://broken.wgsl\", color = (1, 0, 0)".into(),
    ];
    row_of("customs", "cube", &materials)
}

fn authors_shaders_read_their_params_and_images(studio: &mut Studio) {
    let picture = studio.show("customs");
    let sides = [-14.5, -13.5].map(|x| hues(&picture, [x, 0.0], 7));
    assert_eq!(sides, ["RRRB..W", "RRGB..W"]);
    let pipelines = studio.rig.count(Count::Pipelines);
    let picture = studio.with("M1", |it: &mut MeshInstance3D| {
        let (name, value) = (
            "c".into(),
            MaterialParamOverrideValue::Vec3([0.0, 1.0, 0.0]),
        );
        (it.surfaces[0].overrides).push(MaterialParamOverride { name, value });
    });
    assert_eq!(hues(&picture, [-14.0, 0.0], 2), "RY");
    assert_eq!(studio.rig.count(Count::Pipelines), pipelines);
    // Only a final colour does without light.
    let picture = studio.with("Sun", |it: &mut RayLight3D| it.active = false);
    assert_eq!(hues(&picture, [-14.0, 0.0], 2), "RK");
}

fn carried() -> File {
    let material =
        "type = \"custom\", shader_path = \"res://carry.wgsl\", params = 50, color = (0, 1, 0)";
    let copies = " instances = [(1.5, 0, 0), (3, 0, 0)]";
    let swollen = unlit("0, 0, 1") + ", vertex_modifiers = [{ type = \"inflate\", amount = 4 }]";
    let meshes = [
        ("One", shape("quad", [-50, 0, 0], material)),
        ("Many", shape("quad", [-50, 0, 0], material) + copies),
        ("Behind", shape("quad", [0, 0, -1], &unlit("1, 0, 0"))),
        ("Swollen", shape("sphere", [19, 0, 0], &swollen)),
    ];
    set("carried", &meshes)
}

fn what_is_moved_into_sight_is_drawn(studio: &mut Studio) {
    let picture = studio.show("carried");
    let rows = [0.0, -0.8].map(|y| hues(&picture, [0.0, y], 6));
    assert_eq!(rows, ["GGG..B", "R....B"]);
}

fn shade() -> File {
    let carried = |y, mode: &str| {
        let keys = format!(
            "type = \"custom\", shader_path = \"res://carry.wgsl\", params = 50, alpha_mode = \"{mode}\""
        );
        shape("quad", [-50, y, 4], &keys)
    };
    let meshes = [
        ("Wall", "mesh = \"__quad__\" scale = (20, 12, 1)".into()),
        ("Opaque", carried(0, "OPAQUE")),
        ("Masked", carried(3, "MASK")),
    ];
    set("shade", &meshes)
}

fn a_shadow_follows_the_vertex_hook(studio: &mut Studio) {
    studio.rig.edit("Sun", |it: &mut RayLight3D| {
        (it.active, it.cast_shadows, it.shadow_strength) = (true, true, 1.0);
        it.rotation = Quaternion::from_euler_xyz(0.0, -0.6435, 0.0);
    });
    let picture = studio.show("shade");
    assert_eq!([0.0, 3.0].map(|y| hues(&picture, [3.0, y], 2)), ["KW"; 2]);
}

const MODIFIERS: [&str; 9] = [
    "type = \"inflate\", amount = 0",
    "type = \"inflate\", amount = 0.3",
    "type = \"inflate\", amount = 0.3, mask = { axis = \"y\", start = 0, end = 0.1 }",
    "type = \"wave\", amplitude = 3, frequency = 0, speed = 0, phase = 1.5708",
    "type = \"wind\", direction = (0, 1, 0), mask = { axis = \"y\", start = -3, end = -2 }, strength = 0.4, speed = 30, frequency = 0",
    "type = \"bend\", along_axis = \"y\", bend_axis = \"z\", angle_degrees = 90, start = -5, end = -4",
    "type = \"twist\", axis = \"x\", angle_degrees = 90, start = -1, end = 0",
    "type = \"jitter\", amount = 0.2, rate = 60",
    "type = \"pixel_snap\", virtual_height = 18",
];

fn modified() -> File {
    let material = |it| format!("type = \"unlit\", vertex_modifiers = [{{ {it} }}]");
    row_of("modified", "sphere", &MODIFIERS.map(material))
}

fn modifiers_move_vertices(studio: &mut Studio) {
    studio.show("modified");
    let picture = studio.with("M6", |it: &mut MeshInstance3D| it.position.z = 5.0);
    // Places and radii, in pixels. The bend turns about (0, -5), and the twist about the X axis.
    for (x, y, radius) in [
        (-14, 0, 10.0),
        (-11, 0, 13.0),
        (-8, 0, 11.6),
        (-5, 3, 10.0),
        (-5, -4, 10.0),
        (4, -5, 10.0),
    ] {
        let found = (area(&picture, x, y) as f32 / std::f32::consts::PI).sqrt();
        assert!((found - radius).abs() < 0.4, "{x}: {found}");
    }
    assert_eq!([1.2, -1.2].map(|y| hue(&picture, -8.0, y)), ['W', '.']);
    // On a grid of whole units, a sphere of radius 1 comes to fill its square.
    assert_eq!(area(&picture, 10, 0), 400);
    let next = studio.rig.picture();
    let moves = [-14, -2, 7].map(|x| patch(&picture, x, 0) != patch(&next, x, 0));
    assert_eq!(moves, [false, true, true]);
}

#[test]
fn shaders_and_modifiers_act() {
    let studio = &mut Studio::new(&[
        customs(),
        carried(),
        modified(),
        shade(),
        flagged(),
        file("flags.wgsl", FLAGS),
        file("paint.wgsl", PAINT),
        file("carry.wgsl", CARRY),
        file(
            "broken.wgsl",
            "fn shade_material(in: FragmentInput) -> vec4<f32> { return no; }",
        ),
        halves("red_green.png", [[255, 0, 0, 255], [0, 255, 0, 255]]),
        halves("blue.png", [[0, 0, 255, 255]; 2]),
    ]);
    authors_shaders_read_their_params_and_images(studio);
    what_is_moved_into_sight_is_drawn(studio);
    assert_eq!(hues(&studio.show("flagged"), [0.0, 0.0], 3), "BMW");
    modifiers_move_vertices(studio);
    a_shadow_follows_the_vertex_hook(studio);
}
