//! A glTF mesh becomes one baked mesh, with a surface for each primitive.

use std::collections::BTreeMap;

use gltf_json::mesh::Primitive;
use perro_material::{AlphaMode, Material, UvSet};
use perro_mesh::{Bounds, IndexRange, Lod, Mesh, MorphTarget, Surface};
use serde_json::value::RawValue;

use crate::buffers::Data;
use crate::error::Result;
use crate::primitive::{self, Geometry};
use crate::refine::{Level, Wishes, refine};
use crate::vertices::{COLOR, JOINTS, MORPHS, NORMAL, POSITION, TANGENT, UV0, UV1, WEIGHTS, blank};
use crate::{in_parallel, material};

/// The mesh, and whether numbers that were not finite were set to 0.
pub(crate) fn build(
    data: &Data<'_>,
    mesh: &gltf_json::Mesh,
    materials: &[Material],
) -> Result<(Mesh, bool)> {
    let pieces = in_parallel(&mesh.primitives, |index, primitive| {
        let piece = Piece::new(data, primitive, materials, mesh.primitives.len() > 1);
        piece.map_err(|error| error.within("primitive", index))
    })?;
    let streams = pieces.iter().map(|it| it.geometry.vertices.0.len());
    let streams = streams.max().unwrap_or(MORPHS);
    data.budget.spend(streams, pieces.len())?;
    let joints = join::<4>(data, &pieces, JOINTS)?.into_iter();
    let mut baked = Mesh {
        positions: join(data, &pieces, POSITION)?,
        normals: join(data, &pieces, NORMAL)?,
        tangents: join(data, &pieces, TANGENT)?,
        uv0: join(data, &pieces, UV0)?,
        uv1: join(data, &pieces, UV1)?,
        colors: join(data, &pieces, COLOR)?,
        joints: joints.map(|it| it.map(|joint| joint as u16)).collect(),
        weights: join(data, &pieces, WEIGHTS)?,
        ..Mesh::default()
    };
    baked.bounds = Bounds::around(&baked.positions);

    let names = target_names(mesh).unwrap_or_default();
    for (target, stream) in (MORPHS..streams).step_by(3).enumerate() {
        let weight = mesh.weights.as_ref().and_then(|it| it.get(target));
        baked.morph_targets.push(MorphTarget {
            name: names.get(target).cloned().unwrap_or_default(),
            default_weight: weight.copied().filter(|it| it.is_finite()).unwrap_or(0.0),
            positions: join(data, &pieces, stream)?,
            normals: join(data, &pieces, stream + 1)?,
            tangents: join(data, &pieces, stream + 2)?,
        });
    }

    let mut first_vertex = 0;
    for piece in &pieces {
        let mut add = |indices: &[u32]| {
            let (start, count) = (baked.indices.len() as u32, indices.len() as u32);
            (baked.indices).extend(indices.iter().map(|it| first_vertex + it));
            IndexRange { start, count }
        };
        let indices = add(&piece.geometry.indices);
        let lods = piece.levels.iter().map(|(indices, error)| Lod {
            indices: add(indices),
            error: *error,
        });
        baked.surfaces.push(Surface {
            indices,
            topology: piece.geometry.topology,
            material: Some(piece.material as u32),
            lods: lods.collect(),
        });
        first_vertex += piece.geometry.vertices.count() as u32;
    }
    Ok((baked, pieces.iter().any(|it| it.geometry.mended)))
}

/// A finished primitive.
struct Piece {
    geometry: Geometry,
    levels: Vec<Level>,
    material: usize,
}

impl Piece {
    fn new(
        data: &Data<'_>,
        primitive: &Primitive,
        materials: &[Material],
        has_neighbours: bool,
    ) -> Result<Self> {
        let material = material::index_of(data.root, primitive)?;
        let wishes = Wishes {
            second_uv: materials[material].normal_texture.uv_set == UvSet::Second,
            keep_order: materials[material].alpha_mode == AlphaMode::Blend,
            has_neighbours,
        };
        let mut geometry = primitive::read(data, primitive)?;
        Ok(Self {
            levels: refine(&mut geometry, &wishes, &data.budget)?,
            geometry,
            material,
        })
    }
}

/// One stream of all pieces, or nothing if none has it.
fn join<const N: usize>(data: &Data<'_>, pieces: &[Piece], stream: usize) -> Result<Vec<[f32; N]>> {
    let all = pieces.iter().map(|piece| &piece.geometry.vertices);
    let mut joined = Vec::new();
    if !all.clone().any(|vertices| vertices.has(stream)) {
        return Ok(joined);
    }
    for vertices in all {
        if vertices.has(stream) {
            joined.extend_from_slice(vertices.get(stream));
        } else if stream == UV1 && vertices.has(UV0) {
            joined.extend_from_slice(vertices.get(UV0));
        } else {
            data.budget.spend(vertices.count(), N)?;
            let blank = std::array::from_fn(|column| blank(stream)[column]);
            joined.resize(joined.len() + vertices.count(), blank);
        }
    }
    Ok(joined)
}

/// Exporters agree to put them in the mesh's extras.
fn target_names(mesh: &gltf_json::Mesh) -> Option<Vec<String>> {
    let extras: BTreeMap<String, &RawValue> =
        serde_json::from_str(mesh.extras.as_ref()?.get()).ok()?;
    serde_json::from_str(extras.get("targetNames")?.get()).ok()
}
