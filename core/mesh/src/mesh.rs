//! A mesh as separate streams, which a GPU takes as they are stored.
//!
//! The order and types of the fields here are the stored format.

use std::ops::Range;

use bytemuck::Pod;
use perro_assets::{Asset, Kind, require};
use perro_ids::MeshID;
use rkyv::{Archive, Serialize};

/// How many levels of detail a surface may have below its full one.
pub const MAX_LODS: usize = 5;

/// Every stream but `positions` is either empty or has one entry for each vertex.
///
/// Front faces run anticlockwise, and UV (0, 0) is an image's top left corner.
#[derive(Archive, Serialize, Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// Finite, and inside `bounds`.
    pub positions: Vec<[f32; 3]>,
    /// Without them, each face has its own.
    pub normals: Vec<[f32; 3]>,
    /// As in glTF: the direction of rising U, and the sign that makes normal × tangent point up the image.
    pub tangents: Vec<[f32; 4]>,
    /// The first UV set.
    pub uv0: Vec<[f32; 2]>,
    /// The second. Without it, the first stands in.
    pub uv1: Vec<[f32; 2]>,
    /// Linear RGBA.
    pub colors: Vec<[f32; 4]>,
    /// Bones of the skeleton. Present exactly when `weights` is.
    pub joints: Vec<[u16; 4]>,
    /// The share of each of `joints`.
    pub weights: Vec<[f32; 4]>,
    /// The vertices of every surface and level of detail.
    pub indices: Vec<u32>,
    /// The parts that each take one material.
    pub surfaces: Vec<Surface>,
    /// The box around `positions`: see [`Bounds::around`].
    pub bounds: Bounds,
    /// The blend shapes.
    pub morph_targets: Vec<MorphTarget>,
}

/// A run of [`Mesh::indices`].
#[derive(Archive, Serialize, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IndexRange {
    /// The first.
    pub start: u32,
    /// How many: a multiple of [`Topology::corners`].
    pub count: u32,
}

/// What a run of indices draws. Strips, fans and loops are stored as lists.
#[derive(Archive, Serialize, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topology {
    /// Three indices each.
    #[default]
    Triangles,
    /// Two indices each.
    Lines,
    /// One index each.
    Points,
}

/// The part of a mesh that takes one material.
#[derive(Archive, Serialize, Clone, Debug, Default, PartialEq)]
pub struct Surface {
    /// At full detail.
    pub indices: IndexRange,
    /// What they draw.
    pub topology: Topology,
    /// `N` of the `:mat[N]` that the mesh's own model gives it.
    pub material: Option<u32>,
    /// Up to [`MAX_LODS`] ever coarser forms, over the same vertices.
    pub lods: Vec<Lod>,
}

/// A coarser form of a surface.
#[derive(Archive, Serialize, Clone, Copy, Debug, Default, PartialEq)]
pub struct Lod {
    /// Its indices.
    pub indices: IndexRange,
    /// How far it strays from the full surface, in the mesh's units.
    pub error: f32,
}

/// A box along the axes.
#[derive(Archive, Serialize, Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: [f32; 3],
    /// The highest.
    pub max: [f32; 3],
}

/// What one blend shape adds at weight 1. Each stream is empty or has an entry for each vertex.
#[derive(Archive, Serialize, Clone, Debug, Default, PartialEq)]
pub struct MorphTarget {
    /// Its name, or nothing.
    pub name: String,
    /// The weight that the model gives it.
    pub default_weight: f32,
    /// Added to the positions.
    pub positions: Vec<[f32; 3]>,
    /// Added to the normals.
    pub normals: Vec<[f32; 3]>,
    /// Added to the tangents.
    pub tangents: Vec<[f32; 3]>,
}

impl Topology {
    /// How many indices make one element.
    pub fn corners(self) -> u32 {
        match self {
            Self::Triangles => 3,
            Self::Lines => 2,
            Self::Points => 1,
        }
    }
}

impl Bounds {
    /// The smallest box that holds `points`; all zero for none.
    pub fn around(points: &[[f32; 3]]) -> Self {
        let first = points.first().copied().unwrap_or_default();
        let (mut min, mut max) = (first, first);
        for point in points {
            min = std::array::from_fn(|axis| min[axis].min(point[axis]));
            max = std::array::from_fn(|axis| max[axis].max(point[axis]));
        }
        Self { min, max }
    }
}

impl ArchivedIndexRange {
    /// As a range of [`ArchivedMesh::indices`].
    pub fn range(&self) -> Range<usize> {
        let start = self.start.to_native() as usize;
        start..start.saturating_add(self.count.to_native() as usize)
    }
}

impl ArchivedSurface {
    /// What its indices draw.
    pub fn topology(&self) -> Topology {
        match self.topology {
            ArchivedTopology::Triangles => Topology::Triangles,
            ArchivedTopology::Lines => Topology::Lines,
            ArchivedTopology::Points => Topology::Points,
        }
    }
}

/// Numbers, and arrays of them: their archived form is their little-endian one.
trait Numbers: Pod + Archive {}
impl Numbers for u16 {}
impl Numbers for u32 {}
impl Numbers for f32 {}
impl<T: Numbers, const N: usize> Numbers for [T; N] where Self: Pod {}

fn native<T: Numbers>(stream: &[T::Archived]) -> &[T] {
    const {
        assert!(cfg!(target_endian = "little"));
        assert!(size_of::<T>() == size_of::<T::Archived>());
        assert!(align_of::<T>() == align_of::<T::Archived>());
    }
    // SAFETY: both types have the same size and alignment, neither has padding, and any bits are a `T`.
    unsafe { std::slice::from_raw_parts(stream.as_ptr().cast(), stream.len()) }
}

macro_rules! streams {
    ($Type:ty: $($stream:ident $Item:ty),*) => {
        impl $Type {$(
            /// The stream as plain numbers, which `bytemuck::cast_slice` turns into bytes.
            #[inline]
            pub fn $stream(&self) -> &[$Item] {
                native::<$Item>(&self.$stream)
            }
        )*}
    };
}

streams! {
    ArchivedMesh: positions [f32; 3], normals [f32; 3], tangents [f32; 4], uv0 [f32; 2], uv1 [f32; 2],
    colors [f32; 4], joints [u16; 4], weights [f32; 4], indices u32
}
streams!(ArchivedMorphTarget: positions [f32; 3], normals [f32; 3], tangents [f32; 3]);

impl ArchivedMesh {
    /// The box around the positions.
    pub fn bounds(&self) -> Bounds {
        Bounds {
            min: self.bounds.min.map(f32::from),
            max: self.bounds.max.map(f32::from),
        }
    }

    /// The vertices of each triangle of one of its surfaces, at full detail. None for lines and points.
    pub fn triangles_of(&self, surface: &ArchivedSurface) -> &[[u32; 3]] {
        match surface.topology() {
            Topology::Triangles => self.indices()[surface.indices.range()].as_chunks().0,
            _ => &[],
        }
    }

    /// The vertices of every triangle at full detail, surface by surface.
    pub fn triangles(&self) -> impl Iterator<Item = [u32; 3]> + Clone {
        let surfaces = self.surfaces.iter();
        surfaces.flat_map(|it| self.triangles_of(it)).copied()
    }
}

impl Asset for Mesh {
    const KIND: Kind = Kind::Mesh;
    type Id = MeshID;

    fn built_in(name: &str) -> Option<Self> {
        crate::built_in::named(name)
    }

    fn check(mesh: &ArchivedMesh) -> Result<(), &'static str> {
        let vertices = mesh.positions.len();
        let fits = |length: usize| length == 0 || length == vertices;
        let lengths = [
            mesh.normals.len(),
            mesh.tangents.len(),
            mesh.uv0.len(),
            mesh.uv1.len(),
            mesh.colors.len(),
            mesh.joints.len(),
        ];
        require(
            lengths.into_iter().all(fits) && mesh.joints.len() == mesh.weights.len(),
            "a stream does not have one entry for each vertex",
        )?;
        let mut deltas = mesh.morph_targets.iter();
        require(
            deltas.all(|it| {
                [&it.positions, &it.normals, &it.tangents]
                    .iter()
                    .all(|it| fits(it.len()))
            }),
            "a blend shape does not have one entry for each vertex",
        )?;
        let mut numbers = mesh.positions().as_flattened().iter();
        require(numbers.all(|it| it.is_finite()), "a position is not finite")?;
        let (stated, found) = (mesh.bounds(), Bounds::around(mesh.positions()));
        require(
            (0..3).all(|axis| {
                stated.min[axis] <= found.min[axis] && stated.max[axis] >= found.max[axis]
            }),
            "a position lies outside the bounds",
        )?;
        require(
            mesh.indices().iter().all(|&it| (it as usize) < vertices),
            "an index names no vertex",
        )?;
        for surface in mesh.surfaces.iter() {
            require(
                surface.lods.len() <= MAX_LODS,
                "a surface has too many levels of detail",
            )?;
            let coarser = surface.lods.iter().map(|lod| &lod.indices);
            for run in coarser.chain([&surface.indices]) {
                require(
                    run.range().end <= mesh.indices.len(),
                    "a surface reaches past the last index",
                )?;
                require(
                    run.count
                        .to_native()
                        .is_multiple_of(surface.topology().corners()),
                    "a surface ends in the middle of a triangle or line",
                )?;
            }
        }
        Ok(())
    }
}
