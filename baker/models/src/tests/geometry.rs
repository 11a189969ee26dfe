use glam::Vec3;
use perro_mesh::Topology;
use serde_json::json;

use super::{File, QUAD, assert_near};

/// A wavy square of `side` × `side` cells, with normals.
pub(super) fn hills(side: u32) -> File {
    let mut file = File::quad(json!({}));
    let rows = side + 1;
    let point = |it| {
        [
            (it % rows) as f32,
            (it / rows) as f32,
            ((it % rows) as f32 / 9.0).fract(),
        ]
    };
    let points: Vec<_> = (0..rows * rows).map(point).collect();
    file.attribute("POSITION", "VEC3", &points);
    file.attribute("NORMAL", "VEC3", &vec![[0., 0., 1_f32]; points.len()]);
    let cells = (0..side * side).map(|cell| cell / side * rows + cell % side);
    let cells = cells.flat_map(|it| [it, it + 1, it + rows, it + rows, it + 1, it + rows + 1]);
    let indices: Vec<_> = cells.chain([0, 0, 0, 1, 1, 2]).collect();
    file.primitive()["indices"] = file.accessor("SCALAR", 5125, &indices).into();
    file.primitive()["mode"] = 4.into();
    file
}

#[test]
fn every_mode_becomes_a_list() {
    use Topology::{Lines, Points, Triangles};
    let modes = [
        (Points, 4),
        (Lines, 4),
        (Lines, 8),
        (Lines, 6),
        (Triangles, 3),
        (Triangles, 6),
        (Triangles, 6),
    ];
    for (mode, wanted) in modes.into_iter().enumerate() {
        let mut file = File::quad(json!({}));
        file.primitive()["mode"] = mode.into();
        let mesh = file.mesh();
        assert_eq!((mesh.surfaces[0].topology(), mesh.indices.len()), wanted);
    }
}

#[test]
fn strips_and_fans_keep_their_front_and_get_flat_normals() {
    let mut fan = File::quad(json!({}));
    fan.primitive()["mode"] = 6.into();
    fan.primitive()["indices"] = fan.accessor("SCALAR", 5121, &[0_u8, 1, 3, 2]).into();
    for mesh in [File::quad(json!({})).mesh(), fan.mesh()] {
        assert_eq!(mesh.normals(), [[0.0, 0.0, 1.0]; 4]);
        for triangle in mesh.triangles() {
            let [a, b, c] = triangle.map(|it| Vec3::from(mesh.positions()[it as usize]));
            assert_eq!((b - a).cross(c - a), Vec3::Z);
        }
    }
}

#[test]
fn tangents_follow_u_and_their_sign_points_up_the_image() {
    for direction in [1.0, -1.0] {
        let mut file = File::quad(json!({}));
        file.attribute(
            "TEXCOORD_0",
            "VEC2",
            &QUAD.map(|[x, y, _]| [x * direction, 1.0 - y]),
        );
        let mesh = file.mesh();
        assert_eq!(mesh.tangents.len(), 4);
        for &tangent in mesh.tangents() {
            assert_near(tangent, [direction, 0.0, 0.0, direction]);
        }
    }
}

#[test]
fn a_sparse_accessor_needs_no_buffer_view() {
    let mut file = File::quad(json!({}));
    let (indices, values) = (file.view(&[1_u8, 2, 3]), file.view(&QUAD[1..]));
    file.json["accessors"][0] = json!({
        "count": 4, "type": "VEC3", "componentType": 5126,
        "sparse": {
            "count": 3,
            "indices": { "bufferView": indices, "componentType": 5121 },
            "values": { "bufferView": values },
        },
    });
    assert_eq!(
        **file.mesh().bytes(),
        **File::quad(json!({})).mesh().bytes()
    );
}

#[test]
fn quantised_and_strided_positions_are_read() {
    for (normalized, size) in [(false, 32767.0), (true, 1.0)] {
        let mut file = File::quad(json!({ "extensionsRequired": ["KHR_mesh_quantization"] }));
        let points = QUAD.map(|[x, y, _]| [x as i16 * 32767, y as i16 * -32767, 0, 99]);
        let index = file.accessor("VEC3", 5122, &points);
        file.json["accessors"][index]["normalized"] = normalized.into();
        file.json["bufferViews"][index]["byteStride"] = 8.into();
        file.primitive()["attributes"]["POSITION"] = index.into();
        let bounds = file.mesh().bounds();
        assert_eq!(
            [bounds.min, bounds.max],
            [[0.0, -size, 0.0], [size, 0.0, 0.0]]
        );
    }
}

pub(super) fn compressed() -> File {
    let mut file = File::quad(json!({ "extensionsRequired": ["EXT_meshopt_compression"] }));
    file.push("buffers", json!({ "byteLength": 999 }));
    file.primitive()["indices"] = file.accessor("SCALAR", 5123, &[0_u16; 6]).into();
    file.primitive()["mode"] = 4.into();
    // The exponential filter reads a small whole number as itself.
    let points = meshopt::encode_vertex_buffer(&QUAD.map(|it| it.map(|it| it as u32)));
    let indices = meshopt::encode_index_buffer(&[0, 1, 2, 2, 1, 3], 4);
    let views = [
        (points, "ATTRIBUTES", "EXPONENTIAL", 4, 12),
        (indices, "TRIANGLES", "NONE", 6, 2),
    ];
    for (view, (bytes, mode, filter, count, stride)) in views.into_iter().enumerate() {
        let packed = file.view(&bytes.unwrap());
        let mut packed = file.json["bufferViews"][packed].clone();
        (packed["mode"], packed["filter"]) = (mode.into(), filter.into());
        (packed["count"], packed["byteStride"]) = (count.into(), stride.into());
        file.json["bufferViews"][view] = json!({
            "buffer": 1, "byteLength": count * stride,
            "extensions": { "EXT_meshopt_compression": packed },
        });
    }
    file
}

#[test]
fn meshopt_views_are_unpacked() {
    let mesh = compressed().mesh();
    assert_eq!(mesh.bounds().max, [1.0, 1.0, 0.0]);
    assert_eq!(mesh.normals(), [[0.0, 0.0, 1.0]; 4]);
}

#[test]
fn levels_shrink_and_the_first_keeps_degenerate_triangles() {
    let mesh = hills(32).mesh();
    assert_eq!(mesh.triangles().count(), 32 * 32 * 2 + 2);
    let surface = &mesh.surfaces[0];
    assert!(surface.lods.len() >= 3);
    assert!(
        surface
            .lods
            .is_sorted_by(|a, b| a.indices.count > b.indices.count && a.error <= b.error)
    );
}

#[test]
fn a_fan_of_very_many_triangles_is_imported_whole() {
    let mut file = File::quad(json!({}));
    let rim = (0..5000).map(|it| [it as f32, f32::from(it > 0), 0.0]);
    let points: Vec<_> = rim.collect();
    file.attribute("POSITION", "VEC3", &points);
    file.attribute("TEXCOORD_0", "VEC3", &points);
    file.primitive()["mode"] = 6.into();
    let mesh = file.mesh();
    assert_eq!(mesh.triangles().count(), 4998);
    assert_near(mesh.tangents()[9], [1.0, 0.0, 0.0, 1.0]);
}

#[test]
fn primitives_share_streams_that_only_some_have() {
    let mut file = File::quad(json!({}));
    let plain = file.primitive().clone();
    file.attribute("COLOR_0", "VEC3", &[[0.5_f32; 3]; 4]);
    file.attribute("TEXCOORD_1", "VEC2", &[[0.25_f32; 2]; 4]);
    let tilt = file.floats("VEC3", &QUAD.map(|[_, y, _]| [0.0, -y, y]));
    file.primitive()["targets"] = json!([{ "POSITION": tilt }]);
    let rich = file.primitive().clone();
    file.json["meshes"][0] = json!({
        "primitives": [rich, plain], "weights": [0.5], "extras": { "targetNames": ["Tilt"] },
    });
    let mesh = file.mesh();
    assert_eq!(mesh.colors()[3..5], [[0.5, 0.5, 0.5, 1.0], [1.0; 4]]);
    assert_eq!(mesh.uv1()[3..5], [[0.25; 2], [0.0; 2]]);
    let second = mesh.triangles_of(&mesh.surfaces[1]).as_flattened();
    assert!(second.len() == 6 && second.iter().all(|&it| it >= 4));
    let target = &mesh.morph_targets[0];
    assert_eq!(
        (&*target.name, target.default_weight.to_native()),
        ("Tilt", 0.5)
    );
    assert_eq!(target.normals()[3..5], [[0.0, -1.0, -1.0], [0.0; 3]]);
}

#[test]
fn the_four_strongest_influences_are_kept() {
    let mut file = File::quad(json!({}));
    for (set, joints) in [[0_u8, 1, 2, 3], [4, 5, 6, 7]].into_iter().enumerate() {
        let joints = file.accessor("VEC4", 5121, &[joints; 4]);
        file.primitive()["attributes"][format!("JOINTS_{set}")] = joints.into();
    }
    file.attribute("WEIGHTS_0", "VEC4", &[[0.1_f32, 0.2, 0.05, 0.05]; 4]);
    file.attribute("WEIGHTS_1", "VEC4", &[[0.05_f32, 0.4, 0.1, 0.05]; 4]);
    let mesh = file.mesh();
    assert_eq!(mesh.joints()[0], [5, 1, 0, 6]);
    assert_near(mesh.weights()[0], [0.5, 0.25, 0.125, 0.125]);
}

#[test]
fn parallel_jobs_give_the_bytes_of_a_mesh_alone() {
    let mut file = hills(12);
    let alone = file.mesh();
    file.json["meshes"] = vec![file.json["meshes"][0].clone(); 8].into();
    let imported = file.import();
    for (index, part) in imported.parts[2..].iter().enumerate() {
        assert_eq!(part.suffix, format!(":mesh[{index}]"));
        assert_eq!(*part.bytes, **alone.bytes());
    }
    assert_eq!(imported.parts.len(), 10);
}
