//! What no picture can show: the draws that the GPU fills, and the warnings.

mod bench;

use crate::warnings::{NO_MAPS, NO_MESHLETS, NO_SHADER};
use bench::Bench;
use perro_assets::Baked;
use perro_ids::{MaterialID, MeshID, NodeID};
use perro_material::{AlphaMode, Custom, Material, Shading};
use perro_math::{Quaternion, Vector3};
use perro_mesh::{Bounds, IndexRange, Lod, Mesh, Surface};
use perro_nodes::{
    MaterialParamOverride, MaterialParamOverrideValue, MeshInstance3D, MultiMeshInstance3D,
    MultiMeshInstanceTransform,
};

/// A square around `x` that faces +Z. It has two triangles, and one at its coarser level.
fn square(x: f32) -> Baked<Mesh> {
    let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
    let positions = Vec::from(corners.map(|[across, up]| [x + across, up, 0.0]));
    let run = |count| IndexRange { start: 0, count };
    let surface = Surface {
        indices: run(6),
        lods: vec![Lod {
            indices: run(3),
            error: 0.2,
        }],
        ..Surface::default()
    };
    let mesh = Mesh {
        bounds: Bounds::around(&positions),
        positions,
        indices: vec![0, 1, 2, 0, 2, 3],
        surfaces: vec![surface],
        ..Mesh::default()
    };
    Baked::new(&mesh).unwrap()
}

fn paint(base_color_factor: [f32; 4], alpha_mode: AlphaMode) -> Baked<Material> {
    let material = Material {
        base_color_factor,
        alpha_mode,
        ..Material::new(Shading::Unlit)
    };
    Baked::new(&material).unwrap()
}

fn single(mesh: MeshID, material: MaterialID, z: f32, side: f32) -> MeshInstance3D {
    let mut node = MeshInstance3D::default();
    (node.mesh, node.position.z, node.scale) = (mesh, z, Vector3::ONE * side);
    node.set_material(material);
    node
}

/// 300 copies, within 0.3 of each other.
fn crowd(mesh: MeshID, z: f32) -> MultiMeshInstance3D {
    let place = |index| Vector3::new(index as f32 / 1000.0, 0.0, z);
    let copy = |index| MultiMeshInstanceTransform::from_pos_rot(place(index), Quaternion::IDENTITY);
    let mut node = MultiMeshInstance3D::default();
    (node.mesh, node.instances) = (mesh, (0..300).map(copy).collect());
    node
}

#[test]
fn the_gpu_draws_only_what_can_be_seen_in_the_detail_that_shows() {
    let mut bench = Bench::new();
    let mesh = bench.assets.create(square(0.0));
    let many = bench.nodes.create(crowd(mesh, -10.0));
    let mut after = |edit: &dyn Fn(&mut MultiMeshInstance3D)| {
        bench.nodes.with_mut(many, edit);
        bench.triangles()
    };
    assert_eq!(after(&|_| ()), 600);
    for [x, y, z] in [
        [20.0, 0.0, 0.0],
        [0.0, -20.0, 0.0],
        [0.0, 0.0, 11.0],
        [0.0, 0.0, -2e3],
    ] {
        assert_eq!(after(&|it| it.position = Vector3::new(x, y, z)), 0);
    }
    assert_eq!(after(&|it| it.position.z = -30.0), 300);
    assert_eq!(after(&|it| it.set_lod_clamp(5, 5)), 600);
    assert_eq!(after(&|it| it.position.z = 0.0), 600);
    assert_eq!(after(&|it| it.set_lod_clamp(0, 4)), 300);
    assert_eq!(after(&|it| it.set_lod_clamp(0, 5)), 600);

    // A wall is known to hide the crowd once it has been seen. The crowd is back as soon as it leaves.
    let red = (bench.assets).create(paint([1.0, 0.0, 0.0, 1.0], AlphaMode::Opaque));
    let wall = bench.nodes.create(single(mesh, red, -5.0, 3.0));
    bench.edit(wall, |it| it.set_lod_clamp(5, 5));
    bench.frame();
    assert_eq!(bench.triangles(), 2);
    bench.edit(wall, |it| it.position.x = 3.0);
    assert_eq!(bench.triangles(), 602);
    bench.edit(wall, |it| it.position.x = 0.0);
    assert_eq!(bench.triangles(), 2);
    (bench.assets).write(red, paint([1.0, 0.0, 0.0, 0.1], AlphaMode::Mask));
    assert_eq!(bench.triangles(), 602);
}

#[test]
fn rewritten_assets_show_at_once_and_what_is_not_built_is_said_once() {
    let mut bench = Bench::new();
    let mesh = bench.assets.create(square(0.0));
    let color = (bench.assets).create(paint([1.0, 0.0, 0.0, 1.0], AlphaMode::Opaque));
    let node = bench.nodes.create(single(mesh, color, -2.0, 1.0));
    assert_eq!(bench.middle(), [true, false, false]);
    for (alpha, mode, shows) in [
        (0.1, AlphaMode::Opaque, true),
        (0.1, AlphaMode::Blend, false),
        (0.9, AlphaMode::Blend, true),
    ] {
        bench
            .assets
            .write(color, paint([0.0, 1.0, 0.0, alpha], mode));
        assert_eq!(bench.middle(), [false, shows, false]);
    }
    for (x, shows) in [(0.8, false), (0.1, true)] {
        bench.assets.write(mesh, square(x));
        assert_eq!(bench.middle(), [false, shows, false]);
    }
    bench.assets.release::<Mesh>(mesh);
    assert_eq!(bench.middle(), [false; 3]);

    let mesh = bench.assets.create(square(0.0));
    bench.edit(node, |it| {
        (it.mesh, it.blend_shape_weights) = (mesh, vec![0.0])
    });
    assert!(bench.middle()[1] && bench.said().is_empty());
    let mut many = crowd(mesh, -10.0);
    many.instances[7].blend_shape_weights = Some(vec![0.5]);
    bench.nodes.create(many);
    assert!(bench.middle()[1] && bench.said().is_empty());

    let glow = MaterialParamOverride {
        name: "glow".into(),
        value: MaterialParamOverrideValue::F32(1.0),
    };
    for skeleton in [node, NodeID::nil(), node] {
        bench.edit(node, |it| {
            (it.blend.enabled, it.meshlet_override, it.skeleton) = (true, Some(true), skeleton);
            it.surfaces[0].overrides.push(glow.clone());
        });
        bench.frame();
    }
    let said = bench.said();
    assert_eq!(said[0], NO_MESHLETS);
    assert!(said.len() == 2 && said[1].contains("`glow`"), "{said:?}");

    for (shader_path, warning) in [("", NO_SHADER), ("res://none.wgsl", NO_MAPS)] {
        let mut custom = Material::new(Shading::Custom(Custom {
            shader_path: shader_path.into(),
            ..Custom::default()
        }));
        custom.normal_texture.path = "res://bumps.png".into();
        bench.assets.write(color, Baked::new(&custom).unwrap());
        bench.frame();
        assert_eq!(bench.said()[0], warning);
    }
}
