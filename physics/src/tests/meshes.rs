//! Collision shapes made from meshes.

use perro_assets::Baked;
use perro_mesh::{Bounds, IndexRange, Mesh, Surface};
use perro_nodes::CharacterBody3D;
use perro_world::PhysicsCharacterSettings;

use super::deep::each::Scene;
use super::*;

/// A strip from X = -2 to 38 in twenty quads, with one triangle that has no area.
fn strip(height: impl Fn(u32) -> f32) -> Baked<Mesh> {
    let pair = |at: u32| [-5.0, 5.0].map(|z| [at as f32 * 2.0 - 2.0, height(at), z]);
    let positions: Vec<_> = (0..21).flat_map(pair).collect();
    let quads = (0..20).flat_map(|at| [0, 1, 2, 2, 1, 3].map(|corner| at * 2 + corner));
    let indices: Vec<u32> = quads.chain([0, 0, 1]).collect();
    let surface = Surface {
        indices: IndexRange {
            start: 0,
            count: indices.len() as u32,
        },
        ..Surface::default()
    };
    let mesh = Mesh {
        bounds: Bounds::around(&positions),
        positions,
        indices,
        surfaces: vec![surface],
        ..Mesh::default()
    };
    Baked::new(&mesh).unwrap()
}

fn write(game: &mut Game, mesh: Baked<Mesh>) {
    let assets = &game.physics().deep().assets;
    assert!(assets.write(assets.request::<Mesh>("res://level.glb"), mesh));
}

fn trimesh(source: &str) -> Shape3D {
    let source = source.into();
    Shape3D::TriMesh { source }
}

fn level() -> (Scene, NodeID) {
    let mut scene = Scene::new();
    write(&mut scene, strip(|_| 0.0));
    let level = scene.add::<StaticBody3D>(Vector3::ZERO, trimesh("res://level.glb"));
    (scene, level)
}

#[test]
fn a_mesh_is_solid_from_both_sides_and_follows_its_scale_and_its_data() {
    let (mut scene, level) = level();
    let stone = scene.cube(v(1.0, 0.6, 0.0));
    scene.run(90);
    assert_near(scene.position(stone).y, 0.5, 0.02);
    let weight = scene
        .space()
        .contacts(stone)
        .into_iter()
        .map(|it| it.impulse);
    assert!(weight.sum::<f32>() > 0.0);
    assert_eq!(scene.ray(v(9.0, -1.0, 0.0), -DOWN).unwrap().node, level);
    write(&mut scene, strip(|_| -1.0));
    assert_near(scene.top_at(9.0).unwrap().point.y, -1.0, 1e-4);
    scene.run(90);
    assert_near(scene.position(stone).y, -0.5, 0.02);
    scene.place(level, |it| it.scale = v(-1.0, 2.0, 1.0));
    assert_near(scene.top_at(-9.0).unwrap().point.y, -2.0, 1e-4);
    assert_eq!((scene.top_at(9.0), scene.warnings().len()), (None, 0));
}

#[test]
fn bodies_and_characters_catch_on_no_edge_of_a_flat_mesh() {
    for shape in &primitives(Vector3::ONE)[..2] {
        let (mut scene, _) = level();
        let stone = scene.add::<RigidBody3D>(v(0.0, 0.5, -3.0), shape.clone());
        scene.tune(stone, |it| {
            (it.linear_velocity.x, it.friction) = (15.0, 0.0)
        });
        let [walker, slider] =
            [0.0, 3.0].map(|z| scene.add::<CharacterBody3D>(v(0.0, 0.52, z), shape.clone()));
        let (velocity, settings) = (v(6.0, -1.0, 0.0), PhysicsCharacterSettings::default());
        for _ in 0..120 {
            scene.moving(walker, |space, mover| {
                space.walk(mover, velocity, STEP, &settings)
            });
            scene.moving(slider, |space, mover| space.slide(mover, velocity * STEP));
            scene.run(1);
            for body in [stone, walker, slider] {
                let at = scene.position(body);
                assert!((at.y - 0.5).abs() < 0.025, "{shape:?} {body:?} {at:?}");
            }
        }
        assert_near(scene.position(walker).x, 12.0, 0.1);
        assert_near(scene.position(slider).x, 12.0, 0.1);
    }
}

#[test]
fn a_character_crosses_hills_without_sinking_or_leaving_the_ground() {
    let (radius, half_height) = (0.4, 0.6);
    for shape in [
        cube(0.8, 2.0, 0.8),
        Shape3D::Capsule {
            radius,
            half_height,
        },
    ] {
        let (mut scene, _) = level();
        write(
            &mut scene,
            strip(|at| [0.0, 0.0, 1.0, 1.5, 0.2][at as usize % 5]),
        );
        let walker = scene.add::<CharacterBody3D>(v(-1.0, 1.02, 0.0), shape.clone());
        let (velocity, settings) = (v(5.0, -0.2, 0.5), PhysicsCharacterSettings::default());
        for _ in 0..360 {
            let moved = scene
                .moving(walker, |space, mover| {
                    space.walk(mover, velocity, STEP, &settings)
                })
                .unwrap();
            let ground = scene
                .ray(moved.position - Vector3::new(0.0, 0.0, 2.0), DOWN)
                .unwrap()
                .distance;
            assert!(
                moved.floor.is_some() && moved.wall.is_none(),
                "{shape:?} {moved:?}"
            );
            assert!((1.0..1.3).contains(&ground), "{shape:?} {ground} {moved:?}");
        }
        let end = scene.position(walker);
        assert!(
            (end.x - 29.0).abs() < 0.5 && (end.z - 3.0).abs() < 0.1,
            "{shape:?} {end:?}"
        );
    }
}

#[test]
fn a_built_in_mesh_can_be_a_rigid_body() {
    let mut game = Game::new();
    game.floor();
    let stone = game.add::<RigidBody3D>(v(0.0, 2.0, 0.0), trimesh("__cube__"));
    game.run(120);
    assert_near(game.position(stone).y, 0.5, 0.02);
}

#[test]
fn a_missing_or_empty_mesh_is_named_and_left_out() {
    let mut game = Game::new();
    write(&mut game, Baked::new(&Mesh::default()).unwrap());
    for source in ["res://gone.glb", "res://level.glb"] {
        game.add::<StaticBody3D>(Vector3::ZERO, trimesh(source));
    }
    game.run(2);
    assert!(
        matches!(&game.warnings()[..], [gone, empty] if gone.contains("gone.glb") && empty.contains("too thin"))
    );
    write(&mut game, strip(|_| 0.0));
    assert!(game.under(0.0, 0.0).is_some());
}

#[test]
fn a_cast_of_a_mesh_gives_out_no_id() {
    let mut scene = Scene::new();
    let (floor, filter) = (scene.floor(), PhysicsQueryFilter::default());
    let (shape, from) = (trimesh("__cube__"), v(0.0, 3.0, 0.0));
    let hit = scene.space().cast(Some(&shape), from, DOWN, 9.0, &filter);
    assert_eq!(hit.unwrap().node, floor);
    assert_near(hit.unwrap().distance, 2.5, 1e-2);
    let first = Assets::default().request::<Mesh>("__cone__");
    let assets = &scene.physics().deep().assets;
    assert_eq!(assets.request::<Mesh>("__cone__"), first);
}

#[test]
fn a_thin_rod_that_is_shot_from_a_mesh_ends_its_step() {
    let mut game = Game::new();
    game.add::<StaticBody3D>(v(0.0, -0.5, 0.0), trimesh("__cube__"));
    let (radius, half_height) = (2e-5, 1.0);
    let rod = game.add::<RigidBody3D>(
        v(0.2, 0.99, 0.1),
        Shape3D::Cylinder {
            radius,
            half_height,
        },
    );
    game.tune(rod, |it| {
        (it.linear_velocity.y, it.angular_velocity.y) = (9e4, 1.0)
    });
    game.run(2);
    assert!(game.position(rod).y > 1000.0);
}
