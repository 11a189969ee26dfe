use std::cell::Cell;

use glam::{Affine3A, Quat, Vec3};
use perro_assets::Baked;
use perro_ids::MaterialID;
use perro_math::{Vector2, Vector3};

use super::built_in;
use crate::probe::{Point, Probe, Ray, Touch};
use crate::*;

const ONCE: [Affine3A; 1] = [Affine3A::IDENTITY];

fn ray(origin: impl Into<Vec3>, direction: impl Into<Vec3>) -> MeshSurfaceRay3D {
    let (origin, direction) = (origin.into().into(), direction.into().into());
    MeshSurfaceRay3D {
        origin,
        direction,
        max_distance: 100.0,
    }
}

fn tree(name: &str) -> TriangleTree {
    TriangleTree::new(built_in(name))
}

/// A fixed series of points within ±1.
fn scatter() -> impl FnMut() -> Vec3 {
    let mut state = 7u32;
    move || {
        Vec3::from([(); 3].map(|()| {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (state >> 8) as f32 / (1 << 23) as f32 - 1.0
        }))
    }
}

#[test]
fn a_hit_tells_where_it_is() {
    let quad = tree("__quad__");
    let place = Affine3A::from_scale_rotation_translation(
        Vec3::new(4.0, 2.0, 1.0),
        Quat::IDENTITY,
        Vec3::X * 10.0,
    );
    let hit = quad
        .cast(
            [Affine3A::IDENTITY, place],
            ray([9.0, 0.5, 3.0], [0.0, 0.0, -7.0]),
        )
        .unwrap();
    let expected = MeshSurfaceHit3D {
        instance_index: 1,
        surface_index: 0,
        triangle_index: 1,
        barycentric: Vector3::new(0.25, 0.25, 0.5),
        uv0: Vector2::new(0.25, 0.25),
        paint_uv: Vector2::new(0.25, 0.25),
        material: None,
        global_point: Vector3::new(9.0, 0.5, 0.0),
        local_point: Vector3::new(-0.25, 0.25, 0.0),
        global_normal: Vector3::new(0.0, 0.0, 1.0),
        local_normal: Vector3::new(0.0, 0.0, 1.0),
        distance: 3.0,
    };
    assert_eq!(hit, expected);
    assert_eq!(
        quad.nearest([Affine3A::IDENTITY, place], Vector3::new(9.0, 0.5, 3.0)),
        Some(expected)
    );
    assert_eq!(
        quad.point_on(1, hit.barycentric),
        Some(hit.local_point.into())
    );
    assert_eq!(quad.point_on(2, hit.barycentric), None);
}

#[test]
fn the_nearest_spot_may_be_on_an_edge_or_a_corner() {
    let cube = tree("__cube__");
    for (point, spot) in [
        ([2.0, 2.0, 0.25], [0.5, 0.5, 0.25]),
        ([2.0, -2.0, 2.0], [0.5, -0.5, 0.5]),
        ([0.0, 0.25, 0.125], [0.0, 0.5, 0.125]),
    ] {
        assert_eq!(
            cube.nearest(ONCE, point.into()).unwrap().local_point,
            spot.into()
        );
    }
}

#[test]
fn mirrored_and_flattened_meshes_still_face_outward() {
    for (name, scale) in [
        ("__cube__", [-1.0, 1.0, 1.0]),
        ("__cube__", [1.0, -1.0, 1.0]),
        ("__plane__", [5.0, 0.0, 5.0]),
    ] {
        let hit = tree(name).cast(
            [Affine3A::from_scale(scale.into())],
            ray([0.1, 2.0, 0.2], Vec3::NEG_Y),
        );
        assert_eq!(hit.unwrap().global_normal, Vector3::new(0.0, 1.0, 0.0));
    }
}

#[test]
fn bad_numbers_and_short_rays_hit_nothing() {
    let (cube, good) = (tree("__cube__"), ray([0.0, 2.0, 0.0], Vec3::NEG_Y));
    let reaching = |max_distance| {
        cube.cast(
            ONCE,
            MeshSurfaceRay3D {
                max_distance,
                ..good
            },
        )
        .is_some()
    };
    assert_eq!(
        [1.5, f32::INFINITY, 1.4, -1.0, f32::NAN].map(reaching),
        [true, true, false, false, false]
    );
    for bad in [Vec3::NAN, Vec3::INFINITY, Vec3::X * f32::MAX] {
        assert_eq!(cube.cast(ONCE, ray(bad, Vec3::Y)), None);
        assert_eq!(cube.nearest(ONCE, bad.into()), None);
    }
    for bad in [Vec3::NAN, Vec3::ZERO] {
        assert_eq!(cube.cast(ONCE, ray(Vec3::ZERO, bad)), None);
        assert_eq!(cube.cast([Affine3A::from_scale(bad)], good), None);
        assert_eq!(
            cube.nearest([Affine3A::from_scale(bad)], Vector3::ONE),
            None
        );
    }
    let empty = TriangleTree::new(Baked::new(&Mesh::default()).unwrap());
    assert_eq!(empty.cast(ONCE, good), None);
}

#[test]
fn no_ray_slips_through_a_corner() {
    let (sphere, mut next) = (tree("__sphere__"), scatter());
    for &corner in sphere.mesh.positions() {
        let origin = next() * 0.2;
        assert!(
            sphere
                .cast(ONCE, ray(origin, Vec3::from(corner) - origin))
                .is_some()
        );
    }
}

#[test]
fn the_tree_finds_what_testing_every_triangle_finds() {
    fn compare<P: Probe>(tree: &TriangleTree, place: Affine3A) -> bool {
        let corner =
            |vertex: u32| place.transform_point3(tree.mesh.positions()[vertex as usize].into());
        let all = tree
            .mesh
            .triangles()
            .filter_map(|it| P::to_triangle(it.map(corner)));
        let least = all.map(|touch| touch.distance).min_by(f32::total_cmp);
        assert_eq!(
            tree.search::<P>(&place, f32::INFINITY)
                .map(|(_, touch)| touch.distance),
            least
        );
        least.is_some()
    }
    let (mut next, mut hits) = (scatter(), 0);
    for tree in ["__capsule__", "__cylinder__", "__tri_pyr__"].map(tree) {
        for _ in 0..40 {
            let place = Affine3A::from_scale_rotation_translation(
                next() * 4.0,
                Quat::from_scaled_axis(next() * 3.0),
                next(),
            );
            assert!(compare::<Point>(&tree, place));
            hits += usize::from(compare::<Ray>(&tree, place));
        }
    }
    assert!((20..100).contains(&hits), "{hits}");
}

thread_local!(static STEPS: Cell<usize> = const { Cell::new(0) });

/// Counts the boxes that a probe looks at.
struct Counted<P>(P);

impl<P: Probe> Probe for Counted<P> {
    fn to_box(centre: Vec3, half: Vec3) -> Option<f32> {
        STEPS.set(STEPS.get() + 1);
        P::to_box(centre, half)
    }

    fn to_triangle(corners: [Vec3; 3]) -> Option<Touch> {
        P::to_triangle(corners)
    }
}

#[test]
fn a_search_of_a_large_mesh_looks_at_few_boxes() {
    const SIDE: u32 = 100;
    let mut next = scatter();
    let vertex = |n| RuntimeMeshVertex {
        position: [(n % SIDE) as f32, (n / SIDE) as f32, next().z],
        ..Default::default()
    };
    let cells = (0..SIDE * (SIDE - 1)).filter(|n| n % SIDE != SIDE - 1);
    let ground = Mesh3D {
        vertices: (0..SIDE * SIDE).map(vertex).collect(),
        indices: cells
            .flat_map(|n| [n, n + 1, n + SIDE, n + 1, n + SIDE + 1, n + SIDE])
            .collect(),
        ..Mesh3D::default()
    };
    let tree = TriangleTree::new(Baked::new(&Mesh::from(&ground)).unwrap());
    let place =
        Affine3A::from_rotation_x(0.5) * Affine3A::from_translation(Vec3::new(-40.3, -60.7, 3.0));
    assert!(tree.search::<Counted<Ray>>(&place, f32::INFINITY).is_some());
    assert!(STEPS.take() < 100);
    assert!(
        tree.search::<Counted<Point>>(&place, f32::INFINITY)
            .is_some()
    );
    assert!(STEPS.take() < 200);
}

#[test]
fn a_region_moves_with_its_copy() {
    let region = Regions::new(&built_in("__quad__")).0[0].unwrap();
    let place = Affine3A::from_scale_rotation_translation(
        Vec3::new(-4.0, 2.0, 1.0),
        Quat::IDENTITY,
        Vec3::Z,
    );
    let placed = placed_region(&region, 3, &place, MaterialID(1));
    assert_eq!(
        (placed.triangle_count, placed.center_global),
        (2, Vector3::new(0.0, 0.0, 1.0))
    );
    let corners = [placed.aabb_min_global, placed.aabb_max_global].map(Vector3::to_array);
    assert_eq!(corners, [[-2.0, -1.0, 1.0], [2.0, 1.0, 1.0]]);
}
