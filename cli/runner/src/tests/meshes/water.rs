use super::*;
use perro_nodes::{WaterBody3D, WaterIdleMode};

#[test]
fn water_hides_what_is_deep_foams_at_static_shapes_joins_other_water_and_has_the_waves_that_lift_bodies()
 {
    let pond = |x: i32, color: &str| {
        format!(
            "position = ({x}, 0, 0) rotation_deg = (90, 0, 0) shape = {{ type = cube, size = (14, 9, 14) }} idle = calm
            deep_color = ({color}, 1) shallow_color = ({color}, 1) shallow_depth = 1 transparency = 0 roughness = 1
            distance_fog_strength = 0 coastline = {{ foam_width = 2, foam_strength = 4 }}"
        )
    };
    let red = |at| shape("cube", at, &unlit("1, 0, 0"));
    let main = scene(&[
        ("Blue", "WaterBody3D", &pond(-5, "0, 0, 1")),
        ("Green", "WaterBody3D", &pond(5, "0, 1, 0")),
        ("Deep", "MeshInstance3D", &red([-6, 0, -5])),
        ("High", "MeshInstance3D", &red([-9, 0, 9])),
        ("Rock", "StaticBody3D", "position = (9, 0, 0)"),
        (
            "Rock/Shape",
            "CollisionShape3D",
            "shape = { type = cube, size = (4, 4, 4) }",
        ),
    ]);
    for graphics in ["", "anti_alias = \"msaa4\""] {
        let studio = &mut Studio::without(
            wgpu::Features::empty(),
            graphics,
            &[file("ponds.scn", main.clone())],
        );
        studio.show("ponds");
        let picture = studio.rig.picture();
        assert_eq!(
            String::from_iter(
                [-13.0, -9.0, -6.0, 0.0, 3.0, 6.8, 9.0].map(|x| hue(&picture, x, 0.0))
            ),
            ".RBCGW.",
            "{graphics}"
        );
        assert_eq!(
            hue(
                &studio.with("Blue", |it: &mut WaterBody3D| it
                    .water
                    .visual
                    .transparency = 1.0),
                -6.0,
                0.0
            ),
            'R'
        );

        // From the side, one long wave lifts the whole surface.
        studio
            .rig
            .edit("Green", |it: &mut WaterBody3D| it.visible = false);
        studio.rig.edit("Blue", |it: &mut WaterBody3D| {
            (it.rotation, it.water.visual.transparency) =
                (Quaternion::from_euler_xyz(0.1, 0.0, 0.0), 0.0);
            (
                it.water.idle_mode,
                it.water.wave.scale,
                it.water.wave.length,
                it.water.wave.speed,
            ) = (WaterIdleMode::Sine, 6.0, 1e5, -20.0);
        });
        (0..20).for_each(|_| studio.rig.simulate());
        let picture = studio.rig.picture();
        let phase = studio
            .rig
            .engine
            .part::<perro_physics::PhysicsWorlds>()
            .stirs()
            .iter()
            .map(|it| it.phase)
            .fold(0.0, f64::min);
        let height = 6.0 * libm::sinf(-phase as f32);
        assert!(
            height > 5.0
                && [-1.5, 0.0, 1.5].map(|step| hue(&picture, -3.0, height + step) == '.')
                    == [true, false, true]
        );
    }
}
