//! Completes and optimises a primitive: normals, tangents, order and levels of detail.

use glam::Vec3;
use meshopt::{SimplifyOptions, TangentOptions, VertexDataAdapter};
use perro_mesh::{MAX_LODS, Topology};

use crate::budget::Budget;
use crate::error::Result;
use crate::primitive::{Geometry, unit_tangent};
use crate::vertices::{MORPHS, NORMAL, POSITION, TANGENT, UV0, UV1, Vertices, WEIGHTS, distinct};

/// A level is not made from fewer triangles.
const MIN_LOD_TRIANGLES: usize = 128;
/// How far a level may stray from the one before, as a share of the primitive's size.
const MAX_LOD_ERROR: f32 = 0.05;
const NORMAL_WEIGHT: f32 = 0.5;
const NORMAL_STEPS: f32 = 65536.0;
/// Products of larger coordinates overflow.
const MAX_COORDINATE: f32 = 1e9;

/// What the primitive's surroundings ask for.
pub(crate) struct Wishes {
    /// Whether its normal map is on the second UV set.
    pub(crate) second_uv: bool,
    /// Blended triangles show their order.
    pub(crate) keep_order: bool,
    /// Whether other primitives may meet its edges.
    pub(crate) has_neighbours: bool,
}

/// The indices of a level of detail, and its error in the mesh's units.
pub(crate) type Level = (Vec<u32>, f32);

/// Keeps every triangle of `geometry`, and gives its coarser levels.
pub(crate) fn refine(
    geometry: &mut Geometry,
    wishes: &Wishes,
    budget: &Budget,
) -> Result<Vec<Level>> {
    let (vertices, indices) = (&mut geometry.vertices, &mut geometry.indices);
    if geometry.topology != Topology::Triangles || indices.is_empty() {
        return Ok(Vec::new());
    }
    // A face that bones bend has no lasting normal. Shaders work one out where it is zero, and so
    // the faces share their corners, of which each has to be skinned.
    let is_bare = !vertices.has(NORMAL) && vertices.has(WEIGHTS);
    if is_bare {
        vertices.0[TANGENT].clear();
        vertices.set(NORMAL, vec![[0.0; 3]; vertices.count()]);
    } else if !vertices.has(NORMAL) {
        budget.spend(indices.len(), vertices.width() + 3)?;
        flatten(vertices, indices);
    }
    vertices.weld(indices);
    let is_tame = is_tame(vertices, indices);
    let second_uv = wishes.second_uv && vertices.has(UV1);
    let uvs = if second_uv { UV1 } else { UV0 };
    if !is_bare && !vertices.has(TANGENT) && vertices.has(uvs) {
        add_tangents(vertices, indices, uvs, is_tame, budget)?;
    }
    if !is_tame {
        return Ok(Vec::new());
    }
    if !wishes.keep_order {
        *indices = meshopt::optimize_vertex_cache(indices, vertices.count());
    }
    let rows = Vec::from_iter(0..vertices.count() as u32);
    vertices.select(&meshopt::optimize_vertex_fetch(indices, &rows));
    Ok(levels(vertices, indices, wishes))
}

/// Gives each triangle its own normal, at rest and in each morph target.
fn flatten(vertices: &mut Vertices, indices: &mut [u32]) {
    vertices.0[TANGENT].clear();
    vertices.select(indices);
    (indices.iter_mut().zip(0..)).for_each(|(index, corner)| *index = corner);
    let normal = |vertices: &Vertices, morph: Option<usize>, corner: usize| {
        let at = |stream, corner: usize| Vec3::from(vertices.get(stream)[corner]);
        let [a, b, c] = [0, 1, 2].map(|offset| {
            let corner = corner / 3 * 3 + offset;
            at(POSITION, corner) + morph.map(|it| at(it, corner)).unwrap_or_default()
        });
        let edges = [b - a, c - a].map(Vec3::normalize_or_zero);
        let normal = edges[0].cross(edges[1]).normalize_or(Vec3::Y);
        // Rounding, and turning -0 into 0, lets the triangles of one plane weld.
        (normal * NORMAL_STEPS).round() / NORMAL_STEPS + Vec3::ZERO
    };
    let corners = 0..indices.len();
    let rest: Vec<_> = (corners.clone().map(|it| normal(vertices, None, it))).collect();
    for morph in (MORPHS..vertices.0.len()).step_by(3) {
        if vertices.has(morph) {
            let change = |it| (normal(vertices, Some(morph), it) - rest[it]).to_array();
            vertices.set(morph + 1, corners.clone().map(change).collect());
        }
    }
    vertices.set(NORMAL, rest.iter().map(Vec3::to_array).collect());
}

/// Whether meshopt can take it. Its time is quadratic in the triangles that meet in one point.
fn is_tame(vertices: &Vertices, indices: &[u32]) -> bool {
    let points = vertices.get::<3>(POSITION).iter();
    let (ids, firsts) = distinct(points.map(|point| point.map(|it| (it + 0.0).to_bits())));
    let mut meeting = vec![0_u64; firsts.len()];
    for &index in indices {
        meeting[ids[index as usize] as usize] += 1;
    }
    let pairs: u64 = meeting.iter().map(|count| count * count).sum();
    let mut coordinates = vertices.0[POSITION].iter();
    pairs <= 512 * indices.len() as u64 && coordinates.all(|it| it.abs() <= MAX_COORDINATE)
}

/// MikkTSpace tangents. A vertex is split where its triangles disagree, as at a mirror's seam.
fn add_tangents(
    vertices: &mut Vertices,
    indices: &mut Vec<u32>,
    uvs: usize,
    is_tame: bool,
    budget: &Budget,
) -> Result<()> {
    let (points, normals) = (vertices.get(POSITION), vertices.get(NORMAL));
    let (uvs, options) = (vertices.get(uvs), TangentOptions::Compatible);
    let tangents = if is_tame {
        meshopt::generate_tangents(Some(indices), points, normals, uvs, options)
    } else {
        let alone = |triangle: &[u32; 3]| {
            let rows = triangle.map(|it| it as usize);
            let (points, normals) = (rows.map(|it| points[it]), rows.map(|it| normals[it]));
            meshopt::generate_tangents(None, &points, &normals, &rows.map(|it| uvs[it]), options)
        };
        indices.as_chunks().0.iter().flat_map(alone).collect()
    };
    let corners = indices.iter().zip(&tangents);
    let (ids, firsts) = distinct(corners.map(|(&index, it)| (index, it.map(f32::to_bits))));
    budget.spend(firsts.len(), vertices.width())?;
    let rows: Vec<_> = firsts.iter().map(|&it| indices[it as usize]).collect();
    vertices.select(&rows);
    // MikkTSpace's V rises up the image, and glTF's down it.
    let flip = |[x, y, z, w]: [f32; 4]| unit_tangent([x, y, z, -w]);
    let kept = firsts.iter().map(|&corner| flip(tangents[corner as usize]));
    vertices.set(TANGENT, kept.collect());
    *indices = ids;
    Ok(())
}

/// Each level has about half the triangles of the one before.
fn levels(vertices: &Vertices, full: &[u32], wishes: &Wishes) -> Vec<Level> {
    let mut levels: Vec<Level> = Vec::new();
    let stride = size_of::<[f32; 3]>();
    let points = bytemuck::cast_slice(&vertices.0[POSITION]);
    let points = VertexDataAdapter::new(points, stride, 0).expect("positions are whole triples");
    let size = meshopt::simplify_scale(&points);
    let unlocked = vec![false; vertices.count()];
    let mut options = SimplifyOptions::None;
    options.set(SimplifyOptions::LockBorder, wishes.has_neighbours);
    // What is flat at rest may bend, so it has to keep an even net of vertices.
    let deforms = vertices.has(WEIGHTS) || vertices.0.len() > MORPHS;
    options.set(SimplifyOptions::Regularize, deforms);
    // The simplifier divides by the size.
    while levels.len() < MAX_LODS && size >= MAX_COORDINATE.recip() {
        let (finer, so_far) = levels.last().map_or((full, 0.0), |it| (&it.0, it.1));
        if finer.len() < MIN_LOD_TRIANGLES * 3 {
            break;
        }
        let mut error = 0.0;
        let mut coarser = meshopt::simplify_with_attributes_and_locks(
            finer,
            &points,
            &vertices.0[NORMAL],
            &[NORMAL_WEIGHT; 3],
            stride,
            &unlocked,
            finer.len() / 2,
            MAX_LOD_ERROR,
            options,
            Some(&mut error),
        );
        if coarser.is_empty() || coarser.len() > finer.len() / 4 * 3 {
            break;
        }
        if !wishes.keep_order {
            coarser = meshopt::optimize_vertex_cache(&coarser, vertices.count());
        }
        levels.push((coarser, so_far + error * size));
    }
    levels
}
