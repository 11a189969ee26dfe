//! A mesh as scripts make and edit it.

use perro_math::UnitVector4;

use crate::{ArchivedMesh, Bounds, IndexRange, Mesh, MorphTarget, Surface, Topology};

/// Triangles, with their front faces running anticlockwise.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh3D {
    /// The corners.
    pub vertices: Vec<RuntimeMeshVertex>,
    /// Three vertices for each triangle.
    pub indices: Vec<u32>,
    /// The parts that each take one material. With none, the whole mesh is one.
    pub surface_ranges: Vec<MeshSurfaceRange>,
    /// The shapes that a node's `blend_shape_weights` mix in.
    pub blend_shapes: Vec<RuntimeMeshBlendShape>,
}

/// One corner of a [`Mesh3D`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RuntimeMeshVertex {
    /// Where it is.
    pub position: [f32; 3],
    /// Where the surface faces. If every vertex has zeros here, each face is lit as flat.
    pub normal: [f32; 3],
    /// The first UV set.
    pub uv: [f32; 2],
    /// The second.
    pub paint_uv: [f32; 2],
    /// The bones that move it.
    pub joints: [u16; 4],
    /// The share of each.
    pub weights: UnitVector4,
}

/// A run of [`Mesh3D::indices`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MeshSurfaceRange {
    /// The first.
    pub index_start: u32,
    /// How many: a multiple of 3.
    pub index_count: u32,
}

/// One blend shape of a [`Mesh3D`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RuntimeMeshBlendShape {
    /// One for each vertex of the mesh.
    pub vertices: Vec<RuntimeMeshBlendShapeVertex>,
    /// Whether the normals change too.
    pub has_normal_deltas: bool,
}

/// What a blend shape adds to one vertex at weight 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RuntimeMeshBlendShapeVertex {
    /// Added to the position.
    pub position_delta: [f32; 3],
    /// Added to the normal.
    pub normal_delta: [f32; 3],
}

/// One field of each vertex, or no stream if it is not `wanted`.
fn stream<V, T>(vertices: &[V], wanted: bool, field: impl Fn(&V) -> T) -> Vec<T> {
    let kept = if wanted { vertices } else { &[] };
    kept.iter().map(field).collect()
}

fn entry<T: Copy + Default>(stream: &[T], vertex: usize) -> T {
    stream.get(vertex).copied().unwrap_or_default()
}

impl From<&Mesh3D> for Mesh {
    fn from(mesh: &Mesh3D) -> Self {
        let all = &mesh.vertices[..];
        let any = |test: fn(&RuntimeMeshVertex) -> bool| all.iter().any(test);
        let is_skinned = any(|it| it.weights != UnitVector4::ZERO || it.joints != [0; 4]);
        let whole = [MeshSurfaceRange {
            index_start: 0,
            index_count: mesh.indices.len() as u32,
        }];
        let ranges = if mesh.surface_ranges.is_empty() {
            &whole[..]
        } else {
            &mesh.surface_ranges
        };
        let surface = |range: &MeshSurfaceRange| Surface {
            indices: IndexRange {
                start: range.index_start,
                count: range.index_count,
            },
            ..Surface::default()
        };
        let target = |shape: &RuntimeMeshBlendShape| MorphTarget {
            positions: stream(&shape.vertices, true, |it| it.position_delta),
            normals: stream(&shape.vertices, shape.has_normal_deltas, |it| {
                it.normal_delta
            }),
            ..MorphTarget::default()
        };
        let positions = stream(all, true, |it| it.position);
        Self {
            bounds: Bounds::around(&positions),
            positions,
            normals: stream(all, any(|it| it.normal != [0.0; 3]), |it| it.normal),
            uv0: stream(all, true, |it| it.uv),
            uv1: stream(all, any(|it| it.paint_uv != it.uv), |it| it.paint_uv),
            joints: stream(all, is_skinned, |it| it.joints),
            weights: stream(all, is_skinned, |it| it.weights.to_f32()),
            indices: mesh.indices.clone(),
            surfaces: ranges.iter().map(surface).collect(),
            morph_targets: mesh.blend_shapes.iter().map(target).collect(),
            ..Self::default()
        }
    }
}

impl ArchivedMesh {
    /// The second UV set, or what stands in for it.
    pub(crate) fn paint_uvs(&self) -> &[[f32; 2]] {
        if self.uv1.is_empty() {
            self.uv0()
        } else {
            self.uv1()
        }
    }

    /// Whether the indices are nothing but whole triangles, so that scripts can see them as they are.
    fn is_plain(&self) -> bool {
        self.surfaces.iter().all(|it| {
            it.topology() == Topology::Triangles
                && it.lods.is_empty()
                && it.indices.range().start % 3 == 0
        })
    }

    /// [`Mesh3D::surface_ranges`]. Triangles are numbered by their place in these.
    pub(crate) fn surface_ranges(&self) -> Vec<MeshSurfaceRange> {
        let (is_plain, mut end) = (self.is_plain(), 0u32);
        let ranges = self.surfaces.iter().map(|surface| {
            let index_start = if is_plain {
                surface.indices.start.to_native()
            } else {
                end
            };
            let index_count = self.triangles_of(surface).as_flattened().len() as u32;
            end = index_start.saturating_add(index_count);
            MeshSurfaceRange {
                index_start,
                index_count,
            }
        });
        ranges.collect()
    }
}

impl From<&ArchivedMesh> for Mesh3D {
    fn from(mesh: &ArchivedMesh) -> Self {
        let all = 0..mesh.positions.len();
        let vertex = |n| RuntimeMeshVertex {
            position: mesh.positions()[n],
            normal: entry(mesh.normals(), n),
            uv: entry(mesh.uv0(), n),
            paint_uv: entry(mesh.paint_uvs(), n),
            joints: entry(mesh.joints(), n),
            weights: UnitVector4::new(entry(mesh.weights(), n)),
        };
        let shapes = mesh.morph_targets.iter().map(|target| {
            let deltas = all.clone().map(|n| RuntimeMeshBlendShapeVertex {
                position_delta: entry(target.positions(), n),
                normal_delta: entry(target.normals(), n),
            });
            RuntimeMeshBlendShape {
                vertices: deltas.collect(),
                has_normal_deltas: !target.normals.is_empty(),
            }
        });
        Self {
            vertices: all.clone().map(vertex).collect(),
            indices: match mesh.is_plain() {
                true => mesh.indices().to_vec(),
                false => mesh.triangles().flatten().collect(),
            },
            surface_ranges: mesh.surface_ranges(),
            blend_shapes: shapes.collect(),
        }
    }
}
