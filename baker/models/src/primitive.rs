//! Reads one primitive into lists, with only the vertices that it uses. Primitives often share
//! long accessors.

use glam::Vec3;
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked::Valid;
use perro_mesh::Topology;

use crate::accessor::Reader;
use crate::buffers::Data;
use crate::error::{Result, invalid};
use crate::vertices::{
    COLOR, JOINTS, MORPHS, NORMAL, POSITION, TANGENT, UV0, UV1, Vertices, WEIGHTS, blank,
};

/// Every number is finite, and every index names a vertex.
pub(crate) struct Geometry {
    pub(crate) topology: Topology,
    pub(crate) vertices: Vertices,
    pub(crate) indices: Vec<u32>,
    /// Whether numbers that were not finite were set to 0.
    pub(crate) mended: bool,
}

pub(crate) fn read(data: &Data<'_>, primitive: &Primitive) -> Result<Geometry> {
    let Valid(mode) = primitive.mode else {
        return invalid("its `mode` is not one of glTF's");
    };
    let open = |semantic, widths| {
        let index = primitive.attributes.get(&Valid(semantic));
        index.map(|&it| Reader::new(data, it, widths)).transpose()
    };
    let targets = primitive.targets.as_deref().unwrap_or_default();
    let mut vertices = Vertices::new(targets.len());
    let positions = open(Semantic::Positions, &[3])?;
    let order = match (&positions, primitive.indices) {
        (None, _) => Vec::new(),
        (Some(_), Some(indices)) => Reader::new(data, indices, &[1])?.indices()?,
        (Some(positions), None) => {
            data.budget.spend(positions.count, 1)?;
            (0..positions.count as u32).collect()
        }
    };
    let (topology, mut indices) = list(mode, order);
    data.budget.spend(indices.len(), 2)?;
    let rows = compact(&mut indices);
    let rows = Some(&*rows);

    if let Some(positions) = positions {
        vertices.set(POSITION, positions.finite::<3>(rows)?);
    }
    if let Some(normals) = open(Semantic::Normals, &[3])? {
        vertices.set(NORMAL, normals.floats(rows, [0.0; 3])?);
        if let Some(tangents) = open(Semantic::Tangents, &[3, 4])? {
            vertices.set(TANGENT, tangents.floats(rows, [1.0; 4])?);
        }
    }
    for (stream, set) in [(UV0, 0), (UV1, 1)] {
        if let Some(uvs) = open(Semantic::TexCoords(set), &[2, 3])? {
            vertices.set(stream, uvs.floats(rows, [0.0; 2])?);
        }
    }
    if let Some(colors) = open(Semantic::Colors(0), &[3, 4])? {
        vertices.set(COLOR, colors.normalized().floats(rows, [1.0; 4])?);
    }
    for set in 0.. {
        let joints = open(Semantic::Joints(set), &[4])?;
        let Some((joints, weights)) = joints.zip(open(Semantic::Weights(set), &[4])?) else {
            break;
        };
        let weights = weights.normalized().floats(rows, [0.0; 4])?;
        add_influences(&mut vertices, joints.floats(rows, [0.0; 4])?, weights);
    }
    let deltas = targets.iter();
    let deltas = deltas.flat_map(|it| [it.positions, it.normals, it.tangents]);
    for (stream, index) in (MORPHS..).zip(deltas) {
        if let Some(index) = index {
            let deltas = Reader::new(data, index, &[3, 4])?;
            vertices.set(stream, deltas.floats(rows, [0.0; 3])?);
        }
    }
    Ok(Geometry {
        topology,
        mended: mend(&mut vertices),
        vertices,
        indices,
    })
}

/// Whether a skin can move it.
pub(crate) fn has_joints(primitive: &Primitive) -> bool {
    (primitive.attributes).contains_key(&Valid(Semantic::Joints(0)))
}

/// Unrolls strips, loops and fans. An unfinished last element is dropped.
fn list(mode: Mode, mut order: Vec<u32>) -> (Topology, Vec<u32>) {
    let topology = match mode {
        Mode::Points => Topology::Points,
        Mode::Lines | Mode::LineLoop | Mode::LineStrip => Topology::Lines,
        Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan => Topology::Triangles,
    };
    if mode == Mode::LineLoop && order.len() > 1 {
        order.push(order[0]);
    }
    let indices = match mode {
        Mode::Points | Mode::Lines | Mode::Triangles => {
            order.truncate(order.len() - order.len() % topology.corners() as usize);
            order
        }
        Mode::LineLoop | Mode::LineStrip => order.windows(2).flatten().copied().collect(),
        Mode::TriangleStrip => (order.windows(3).enumerate())
            .flat_map(|(place, it)| [it[0], it[1 + place % 2], it[2 - place % 2]])
            .collect(),
        Mode::TriangleFan => (order.windows(3))
            .flat_map(|it| [it[1], it[2], order[0]])
            .collect(),
    };
    (topology, indices)
}

/// Gives the rows that are used, ascending, and makes `indices` places among them.
fn compact(indices: &mut [u32]) -> Vec<u32> {
    let mut rows = indices.to_vec();
    rows.sort_unstable();
    rows.dedup();
    if rows.last().is_some_and(|&last| last as usize >= rows.len()) {
        for index in indices {
            *index = rows.partition_point(|row| row < index) as u32;
        }
    }
    rows
}

/// Keeps the four strongest influences of each vertex.
fn add_influences(vertices: &mut Vertices, mut joints: Vec<[f32; 4]>, mut weights: Vec<[f32; 4]>) {
    let earlier = (vertices.get::<4>(JOINTS).iter()).zip(vertices.get::<4>(WEIGHTS));
    for ((joints, weights), earlier) in joints.iter_mut().zip(&mut weights).zip(earlier) {
        let mut all: [_; 8] = std::array::from_fn(|at| match at {
            ..4 => (earlier.0[at], earlier.1[at]),
            _ => (joints[at - 4], weights[at - 4]),
        });
        all.sort_by(|a, b| b.1.total_cmp(&a.1));
        *joints = std::array::from_fn(|at| all[at].0);
        *weights = std::array::from_fn(|at| all[at].1);
    }
    vertices.set(JOINTS, joints);
    vertices.set(WEIGHTS, weights);
}

/// Makes numbers finite, directions of unit length, and weights add up to 1.
fn mend(vertices: &mut Vertices) -> bool {
    let mut mended = false;
    for number in vertices.0.iter_mut().flatten().filter(|it| !it.is_finite()) {
        (*number, mended) = (0.0, true);
    }
    for stream in [NORMAL, TANGENT] {
        // Some exporters write zeros to mean none.
        let mut items = vertices.0[stream].chunks(blank(stream).len());
        if items.all(|it| it[..3] == [0.0; 3]) {
            vertices.0[stream].clear();
        }
    }
    for normal in vertices.0[NORMAL].as_chunks_mut().0 {
        *normal = Vec3::from(*normal).normalize_or(Vec3::Y).into();
    }
    for tangent in vertices.0[TANGENT].as_chunks_mut().0 {
        *tangent = unit_tangent(*tangent);
    }
    let (joints, weights) = vertices.0.split_at_mut(WEIGHTS);
    for (joints, weights) in joints[JOINTS].chunks_mut(4).zip(weights[0].chunks_mut(4)) {
        let sum: f64 = weights.iter().map(|it| f64::from(it.max(0.0))).sum();
        if sum == 0.0 {
            weights.copy_from_slice(&[1.0, 0.0, 0.0, 0.0]);
        }
        for (joint, weight) in joints.iter_mut().zip(weights) {
            if *weight <= 0.0 {
                (*joint, *weight) = (0.0, 0.0);
            } else if sum > 0.0 {
                *weight = (f64::from(*weight) / sum) as f32;
            }
        }
    }
    mended
}

pub(crate) fn unit_tangent([x, y, z, w]: [f32; 4]) -> [f32; 4] {
    let direction = Vec3::new(x, y, z).normalize_or(Vec3::X);
    direction.extend(1_f32.copysign(w)).into()
}
