use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec4};
use perro_assets::Asset;
use perro_ids::BUILT_IN_MESHES;

use super::built_in;
use crate::{Bounds, Mesh};

#[test]
fn each_has_its_size() {
    let half = [0.5; 3];
    for (name, low, max) in [
        ("__cube__", half, half),
        ("__sphere__", half, half),
        ("__cylinder__", half, half),
        ("__capsule__", [0.5, 0.75, 0.5], [0.5, 0.75, 0.5]),
        ("__cone__", half, [0.5, 0.6, 0.5]),
        ("__sq_pyr__", half, [0.5, 0.65, 0.5]),
        ("__tri_pyr__", [0.5, 0.5, 0.6], [0.5, 0.6, 0.5]),
        ("__tri_prism__", [0.5, 0.5, 0.4], [0.5, 0.5, 0.4]),
        ("__quad__", [0.5, 0.5, 0.0], [0.5, 0.5, 0.0]),
        ("__plane__", [0.5, 0.0, 0.5], [0.5, 0.0, 0.5]),
    ] {
        let min = low.map(|it: f32| -it);
        assert_eq!(built_in(name).bounds(), Bounds { min, max }, "{name}");
    }
    assert_eq!(Mesh::built_in("__teapot__"), None);
}

#[test]
fn normals_and_tangents_follow_the_faces_and_their_uvs() {
    for name in BUILT_IN_MESHES {
        let mesh = built_in(name);
        for triangle in mesh.triangles().map(|it| it.map(|vertex| vertex as usize)) {
            let [a, b, c] = triangle.map(|it| Vec3::from(mesh.positions()[it]));
            let [p, q, r] = triangle.map(|it| Vec2::from(mesh.uv0()[it]));
            let (one, two, first, second) = (b - a, c - a, q - p, r - p);
            let area = first.perp_dot(second);
            let rising_u = ((one * second.y - two * first.y) / area).normalize();
            let falling_v = ((one * second.x - two * first.x) / area).normalize();
            for vertex in triangle {
                let (normal, tangent) = (
                    Vec3::from(mesh.normals()[vertex]),
                    Vec4::from(mesh.tangents()[vertex]),
                );
                let up = normal.cross(tangent.truncate()) * tangent.w;
                assert!(normal.is_normalized() && up.is_normalized(), "{name}");
                assert!(normal.dot(one.cross(two).normalize()) > 0.98, "{name}");
                assert!(tangent.truncate().dot(rising_u) > 0.98, "{name}");
                assert!(up.dot(falling_v) > 0.95, "{name}");
            }
        }
    }
}

#[test]
fn each_solid_is_closed_and_faces_outward() {
    for name in BUILT_IN_MESHES
        .into_iter()
        .filter(|it| !matches!(*it, "__quad__" | "__plane__"))
    {
        let (mesh, mut edges) = (built_in(name), BTreeMap::<_, i32>::new());
        for triangle in mesh.triangles() {
            let [a, b, c] = triangle.map(|it| Vec3::from(mesh.positions()[it as usize]) + 0.0);
            assert!(a.dot(b.cross(c)) > 0.0, "{name}");
            for edge in [[a, b], [b, c], [c, a]] {
                let [from, to] = edge.map(|it| it.to_array().map(f32::to_bits));
                *edges.entry((from.min(to), from.max(to))).or_default() += from.cmp(&to) as i32;
            }
        }
        assert!(edges.values().all(|uses| *uses == 0), "{name}");
    }
}

#[test]
fn uvs_start_where_the_format_says() {
    for (name, corner) in [
        ("__quad__", [-0.5, 0.5, 0.0]),
        ("__plane__", [-0.5, 0.0, 0.5]),
        ("__sphere__", [0.0, 0.5, 0.0]),
    ] {
        let mesh = built_in(name);
        let first = mesh.uv0().iter().position(|uv| *uv == [0.0; 2]).unwrap();
        assert_eq!(mesh.positions()[first], corner, "{name}");
    }
    assert_eq!(built_in("__sphere__").triangles().count(), 2 * 36 * 23);
}
