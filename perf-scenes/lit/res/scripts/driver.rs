// Builds the case that `YARDSTICK` names, times whole frames, prints one line and quits.
//
// lights:  1,000 moving point lights, with their default shadows, among 900 still meshes
// casters: 10,000 moving meshes of 100 shapes and 100 materials, under a sun that casts shadows
//
// `YARDSTICK_N` overrides the count. Run it with `PERRO_CLOCK=fixed` and `PERRO_OFFSCREEN`.
use perro_api::prelude::*;
use std::f32::consts::{PI, TAU};
use std::time::Instant;

const WARMUP: u32 = 30;
const FRAMES: u32 = 240;
const KINDS: u32 = 100;
/// The side of the square that everything stands on.
const FIELD: f32 = 120.0;

#[State]
struct Driver {
    pub sun: NodeID,
    frame: u32,
    setup_ms: f64,
    last: Option<Instant>,
    micros: Vec<f64>,
}

/// Place number `index` of `count` in a grid over the field.
fn place(index: u32, count: u32, height: f32) -> Vector3 {
    let side = (count as f32).sqrt().ceil() as u32;
    let along = |cell: u32| ((cell as f32 + 0.5) / side as f32 - 0.5) * FIELD;
    Vector3::new(along(index % side), height, along(index / side))
}

fn hue(kind: u32) -> [f32; 3] {
    [0.0, 1.0, 2.0].map(|third| 0.6 + 0.4 * (kind as f32 * 2.4 + third * TAU / 3.0).cos())
}

/// A ribbed ball of 288 to 864 triangles. No two kinds are alike.
fn ball(kind: u32) -> Mesh3D {
    let (rings, spokes) = (9 + kind / 10, 16 + kind % 9);
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    for ring in 0..=rings {
        for spoke in 0..=spokes {
            let uv = [spoke as f32 / spokes as f32, ring as f32 / rings as f32];
            let ((sin, cos), (wide, high)) = ((uv[0] * TAU).sin_cos(), (uv[1] * PI).sin_cos());
            let normal = [wide * sin, high, wide * cos];
            let radius = 0.4 + 0.06 * (uv[1] * (3.0 + kind as f32 * 0.2)).sin();
            let position = normal.map(|axis| axis * radius);
            let (joints, weights) = ([0; 4], UnitVector4::ZERO);
            vertices.push(RuntimeMeshVertex { position, normal, uv, paint_uv: uv, joints, weights });
            if ring < rings && spoke < spokes {
                let (above, below) = (ring * (spokes + 1) + spoke, (ring + 1) * (spokes + 1) + spoke);
                indices.extend([above, below, below + 1, above, below + 1, above + 1]);
            }
        }
    }
    let surface_ranges = vec![MeshSurfaceRange { index_start: 0, index_count: indices.len() as u32 }];
    Mesh3D { vertices, indices, surface_ranges, blend_shapes: Vec::new() }
}

fn paint(kind: u32) -> Material3D {
    let [red, green, blue] = hue(kind);
    Material3D::Standard(StandardMaterial3D {
        base_color_factor: [red, green, blue, 1.0],
        roughness_factor: 0.2 + 0.007 * kind as f32,
        ..Default::default()
    })
}

lifecycle!({
    fn on_all_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let started = Instant::now();
        let wanted: Option<u32> = std::env::var("YARDSTICK_N").ok().and_then(|n| n.parse().ok());
        match std::env::var("YARDSTICK").as_deref().unwrap_or("casters") {
            "lights" => self.build_lights(ctx, wanted.unwrap_or(1_000)),
            "casters" => self.build_casters(ctx, wanted.unwrap_or(10_000), true),
            other => panic!("unknown YARDSTICK case `{other}`"),
        }
        with_state_mut!(ctx.run, Driver, ctx.id, |s| s.setup_ms = started.elapsed().as_secs_f64() * 1e3);
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let now = Instant::now();
        let is_done = with_state_mut!(ctx.run, Driver, ctx.id, |s| {
            if let Some(last) = s.last.replace(now).filter(|_| s.frame > WARMUP) {
                s.micros.push((now - last).as_secs_f64() * 1e6);
            }
            s.frame += 1;
            if s.frame == WARMUP + FRAMES + 1 {
                s.micros.sort_by(f64::total_cmp);
                let [median, p99] = [50, 99].map(|share| s.micros[s.micros.len() * share / 100]);
                println!("yardstick setup_ms={:.1} median_us={median:.1} p99_us={p99:.1}", s.setup_ms);
            }
            s.frame > WARMUP + FRAMES
        });
        if is_done == Some(true) {
            close_app!(ctx.run);
        }
    }
});

methods!({
    fn build_lights(&self, ctx: &mut ScriptContext<'_, API>, count: u32) {
        let sun = with_state!(ctx.run, Driver, ctx.id, |s| s.sun).unwrap_or_default();
        remove_node!(ctx.run, sun);
        self.build_casters(ctx, 900, false);
        for index in 0..count {
            let [red, green, blue] = hue(index);
            let light = spawn!(ctx.run, PointLight3D, |light| {
                light.color = Color::rgb(red, green, blue);
                light.intensity = 6.0;
                light.range = 8.0;
            });
            self.circle(ctx, light, place(index, count, 2.0), index);
        }
    }

    fn build_casters(&self, ctx: &mut ScriptContext<'_, API>, count: u32, moving: bool) {
        let mut kinds = Vec::new();
        for kind in 0..KINDS {
            kinds.push((mesh_create!(ctx.res, ball(kind)), material_create!(ctx.res, paint(kind))));
        }
        for index in 0..count {
            let (mesh, material) = kinds[(index.wrapping_mul(0x9E37_79B1) >> 8) as usize % kinds.len()];
            let at = place(index, count, 0.8);
            let caster = spawn!(ctx.run, MeshInstance3D, |node| {
                node.mesh = mesh;
                node.set_material(material);
                (node.cast_shadows, node.receive_shadows) = (true, true);
                node.position = at;
            });
            if moving {
                self.circle(ctx, caster, at, index);
            }
        }
    }

    fn circle(&self, ctx: &mut ScriptContext<'_, API>, node: NodeID, centre: Vector3, index: u32) {
        script_attach!(ctx.run, node, "res://scripts/circler.rs");
        set_var!(ctx.run, node, var!("centre"), variant!(centre));
        set_var!(ctx.run, node, var!("phase"), variant!(index as f32 * 0.37));
    }
});
