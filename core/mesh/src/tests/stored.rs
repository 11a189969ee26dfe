use glam::Affine3A;
use perro_assets::{AssetError, Baked, Bytes};
use perro_math::Vector3;

use crate::*;

/// Uses every stream: a line, then a square that has a coarser form.
fn sample() -> Mesh {
    let positions = vec![[0.0; 3], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]];
    let run = |start, count| IndexRange { start, count };
    let line = Surface {
        indices: run(0, 2),
        topology: Topology::Lines,
        ..Surface::default()
    };
    let lods = vec![Lod {
        indices: run(8, 3),
        error: 0.5,
    }];
    let square = Surface {
        indices: run(2, 6),
        topology: Topology::Triangles,
        material: Some(7),
        lods,
    };
    Mesh {
        bounds: Bounds::around(&positions),
        positions,
        normals: vec![[0.0, 0.0, 1.0]; 4],
        tangents: vec![[1.0, 0.0, 0.0, -1.0]; 4],
        uv0: vec![[0.25, 0.5]; 4],
        uv1: vec![[0.75, 1.0]; 4],
        colors: vec![[0.1, 0.2, 0.3, 0.4]; 4],
        joints: vec![[1, 2, 3, 300]; 4],
        weights: vec![[1.0, 0.0, 0.0, 0.0]; 4],
        indices: vec![0, 2, 0, 1, 2, 0, 2, 3, 0, 1, 3],
        surfaces: vec![line, square],
        morph_targets: vec![MorphTarget {
            name: "a rather wide smile".into(),
            default_weight: 0.5,
            positions: vec![[0.0, 0.0, 2.0]; 4],
            normals: vec![[0.0, 1.0, 0.0]; 4],
            tangents: vec![[0.0, 0.0, 3.0]; 4],
        }],
    }
}

fn read(bytes: &[u8]) -> Result<Baked<Mesh>, AssetError> {
    Baked::read(Bytes::copied(bytes))
}

/// Built games and caches hold this format, so a change that fails here makes them unreadable.
#[test]
fn the_stored_sample_stays_readable() {
    let stored = read(include_bytes!("../../samples/mesh.bin")).unwrap();
    assert_eq!(stored.positions(), sample().positions);
    assert_eq!(stored.joints()[3], [1, 2, 3, 300]);
    assert_eq!(
        stored.triangles().collect::<Vec<_>>(),
        [[0, 1, 2], [0, 2, 3]]
    );
    assert_eq!(
        stored.bytes()[..],
        Baked::new(&sample()).unwrap().bytes()[..]
    );
}

#[test]
fn each_fault_is_named() {
    type Edit = fn(&mut Mesh);
    let faults: [(Edit, &str); 10] = [
        (|mesh| mesh.normals.truncate(3), "a stream"),
        (|mesh| mesh.weights.clear(), "a stream"),
        (
            |mesh| mesh.morph_targets[0].normals.truncate(1),
            "blend shape",
        ),
        (|mesh| mesh.positions[1][0] = f32::NAN, "not finite"),
        (|mesh| mesh.positions[1][0] = 2.0, "bounds"),
        (|mesh| mesh.indices[10] = 4, "no vertex"),
        (
            |mesh| mesh.surfaces[1].indices.start = u32::MAX,
            "past the last",
        ),
        (
            |mesh| mesh.surfaces[1].lods[0].indices.count = 6,
            "past the last",
        ),
        (|mesh| mesh.surfaces[1].indices.count = 4, "middle of"),
        (
            |mesh| mesh.surfaces[1].lods = vec![Lod::default(); 6],
            "too many",
        ),
    ];
    for (edit, cause) in faults {
        let mut mesh = sample();
        edit(&mut mesh);
        let error = Baked::new(&mesh).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn damaged_bytes_never_panic() {
    let bytes = Baked::new(&sample()).unwrap().bytes().to_vec();
    for (at, bits) in (0..bytes.len()).flat_map(|at| [(at, 0x01), (at, 0x80)]) {
        let mut damaged = bytes.clone();
        damaged[at] ^= bits;
        if let Ok(mesh) = read(&damaged) {
            assert_eq!(
                Mesh3D::from(&*mesh).surface_ranges.len(),
                Regions::new(&mesh).0.len()
            );
            TriangleTree::new(mesh).nearest([Affine3A::IDENTITY], Vector3::ONE);
        }
    }
}

#[test]
fn a_script_sees_only_the_full_triangles() {
    let baked = Baked::new(&sample()).unwrap();
    let seen = Mesh3D::from(&*baked);
    assert_eq!(seen.indices, [0, 1, 2, 0, 2, 3]);
    let ranges = seen
        .surface_ranges
        .iter()
        .map(|it| (it.index_start, it.index_count));
    assert_eq!(ranges.collect::<Vec<_>>(), [(0, 0), (0, 6)]);
    let hit = TriangleTree::new(baked)
        .nearest([Affine3A::IDENTITY], Vector3::new(0.1, 0.9, 1.0))
        .unwrap();
    assert_eq!((hit.surface_index, hit.triangle_index), (1, 1));
}

#[test]
fn a_scripts_mesh_comes_back_as_it_was_given() {
    let stored = |mesh: &Mesh3D| Mesh3D::from(&*Baked::new(&Mesh::from(mesh)).unwrap());
    let mut mesh = Mesh3D::from(&*Baked::new(&sample()).unwrap());
    assert_eq!(mesh.vertices[0].paint_uv, [0.75, 1.0]);
    assert_eq!(
        mesh.blend_shapes[0].vertices[3].normal_delta,
        [0.0, 1.0, 0.0]
    );
    mesh.surface_ranges = [3, 0]
        .map(|index_start| MeshSurfaceRange {
            index_start,
            index_count: 3,
        })
        .into();
    assert_eq!(stored(&mesh), mesh);
    mesh.surface_ranges.clear();
    assert_eq!(stored(&mesh).surface_ranges[0].index_count, 6);
    assert!(stored(&Mesh3D::default()).vertices.is_empty());
}
