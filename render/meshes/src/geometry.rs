//! The vertices and indices of every mesh in use, in one buffer each, so that one call draws many.

use crate::bends::Give;
use crate::rows::snorm16;
use crate::store::{Arena, Full};
use crate::warnings::FULL;
use bytemuck::{Pod, Zeroable, cast};
use glam::Vec3;
use perro_assets::{AssetPath, Assets, Baked};
use perro_gpu::{Gpu, Stage};
use perro_ids::MeshID;
use perro_mesh::{ArchivedMesh, ArchivedMorphTarget, Mesh, Topology};
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::Arc;
use wgpu::BufferUsages;

/// Stands for the quad that pictures are shown on. No node that is drawn has this ID.
pub(crate) const SCREEN_QUAD: MeshID = MeshID::nil();

/// The first part of `EngineVertex`, and three rows of `plain_vertices`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Vertex {
    position: [f32; 3],
    normal: [i16; 4],
    tangent: [i8; 4],
    uv: [f32; 2],
    paint_uv: [f32; 2],
    color: [u16; 4],
}

impl Vertex {
    pub(crate) const ATTRIBUTES: [wgpu::VertexAttribute; 6] = wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Snorm16x4, 2 => Snorm8x4, 3 => Float32x2, 4 => Float32x2, 5 => Unorm16x4
    ];

    fn of(mesh: &ArchivedMesh, index: usize) -> Self {
        let normal = Vec3::from(mesh.normals().get(index).copied().unwrap_or_default());
        let tangent = mesh.tangents().get(index).copied().unwrap_or_default();
        let uv = mesh.uv0().get(index).copied().unwrap_or_default();
        let color = mesh.colors().get(index).copied().unwrap_or([1.0; 4]);
        Self {
            position: mesh.positions()[index],
            normal: (normal.normalize_or_zero().extend(0.0).to_array()).map(snorm16),
            tangent: tangent.map(|it| (it * 127.0).round() as i8),
            uv,
            paint_uv: mesh.uv1().get(index).copied().unwrap_or(uv),
            color: color.map(|it| (it * 65535.0 + 0.5) as u16),
        }
    }
}

/// A row of `engine_weights`: a vertex's bones, and their shares.
type Weights = [[u16; 4]; 2];

fn weights_of((&bones, shares): (&[u16; 4], &[f32; 4])) -> Weights {
    let sum: f32 = shares.iter().sum();
    [
        bones,
        shares.map(|share| (share / sum * 65535.0 + 0.5) as u16),
    ]
}

/// Two rows of `engine_weights`: what a morph target adds to a vertex.
fn offsets_of(target: &ArchivedMorphTarget, index: usize) -> [Weights; 2] {
    let [position, normal, tangent] = [target.positions(), target.normals(), target.tangents()]
        .map(|stream| Vec3::from(stream.get(index).copied().unwrap_or_default()));
    let tangent = tangent
        .extend(0.0)
        .to_array()
        .map(|it| (it * 63.5).round() as i8);
    let [x, y, z] = position.to_array().map(f32::to_bits);
    [
        cast([x, y, z, cast(tangent)]),
        cast(normal.extend(0.0).to_array()),
    ]
}

/// One mesh.
#[derive(Default)]
pub(crate) struct Shape {
    /// `None` if it cannot be loaded.
    mesh: Option<Baked<Mesh>>,
    path: Option<Arc<str>>,
    pub(crate) surfaces: Vec<Part>,
    pub(crate) centre: Vec3,
    pub(crate) half_size: Vec3,
    pub(crate) vertices: Range<u32>,
    /// Empty if it has none.
    pub(crate) weights: Range<u32>,
    /// Those of each morph target in turn, among the weights.
    pub(crate) offsets: Range<u32>,
    pub(crate) give: Give,
    /// As they are, and with each triangle turned over, once a mirrored instance needs that.
    pub(crate) indices: [Range<u32>; 2],
    users: usize,
}

/// One surface of a mesh.
pub(crate) struct Part {
    pub(crate) topology: Topology,
    material: Option<u32>,
    /// The indices and the error of each level of detail, from the full one on.
    pub(crate) levels: Vec<(Range<u32>, f32)>,
}

impl Shape {
    /// Whether it is seen from behind whatever its material says.
    pub(crate) fn is_sheet(&self) -> bool {
        matches!(self.path.as_deref(), Some("__quad__" | "__plane__"))
    }

    /// The material that its model gives a surface, if `other` is a part of the same model.
    pub(crate) fn own_material(&self, surface: usize, other: &str) -> Option<String> {
        let file = AssetPath::split(self.path.as_deref()?).file;
        let index = self.surfaces[surface].material?;
        (AssetPath::split(other).file == file).then(|| format!("{file}:mat[{index}]"))
    }

    fn layout(&self) -> (Vec<(Topology, Option<u32>)>, bool) {
        let surfaces = self.surfaces.iter().map(|it| (it.topology, it.material));
        (surfaces.collect(), self.offsets.is_empty())
    }
}

pub(crate) struct Geometry {
    pub(crate) shapes: FxHashMap<MeshID, Shape>,
    pub(crate) vertices: Arena<Vertex>,
    pub(crate) weights: Arena<Weights>,
    pub(crate) indices: Arena<u32>,
}

fn find(assets: &Assets, id: MeshID) -> Option<Baked<Mesh>> {
    match id == SCREEN_QUAD {
        true => assets.get_at("__quad__"),
        false => assets.get(id),
    }
}

impl Geometry {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self {
            shapes: FxHashMap::default(),
            vertices: Arena::new(
                gpu,
                "vertices",
                BufferUsages::VERTEX | BufferUsages::STORAGE,
            ),
            weights: Arena::new(gpu, "weights", BufferUsages::STORAGE),
            indices: Arena::new(gpu, "indices", BufferUsages::INDEX),
        }
    }

    /// Adds a user of a mesh, which is sent now if need be. It has no surfaces after an error.
    pub(crate) fn acquire(&mut self, stage: &Stage<'_>, id: MeshID) -> Result<(), Full> {
        if let Some(shape) = self.shapes.get_mut(&id) {
            shape.users += 1;
            return Ok(());
        }
        let mut shape = Shape {
            path: stage.assets.path::<Mesh>(id),
            users: 1,
            ..Shape::default()
        };
        let sent = self.fill(stage.gpu, &mut shape, find(stage.assets, id));
        self.shapes.insert(id, shape);
        sent
    }

    /// A mesh with no users stays until the assets next change: bullets come and go.
    pub(crate) fn release(&mut self, id: MeshID) {
        self.shapes.entry(id).and_modify(|shape| shape.users -= 1);
    }

    /// Sends the turned-over indices of a mesh, if that has not been done.
    pub(crate) fn mirror(&mut self, gpu: &Gpu, id: MeshID) -> Result<(), Full> {
        match self.shapes.get_mut(&id) {
            Some(shape) => send_turned(gpu, &mut self.indices, shape),
            None => Ok(()),
        }
    }

    /// Sends each mesh that was rewritten, and tells whether there was one. Those that now have
    /// other surfaces are added to `reshaped`.
    pub(crate) fn refresh(&mut self, stage: &Stage<'_>, reshaped: &mut Vec<MeshID>) -> bool {
        let is_stale = |(&id, shape): (&MeshID, &Shape)| {
            let is_same = || match (&shape.mesh, find(stage.assets, id)) {
                (Some(old), Some(new)) => old.is(&new),
                (old, new) => old.is_none() && new.is_none(),
            };
            (shape.users == 0 || !is_same()).then_some(id)
        };
        let stale = Vec::from_iter(self.shapes.iter().filter_map(is_stale));
        for &id in &stale {
            let Some(mut shape) = self.shapes.remove(&id) else {
                continue;
            };
            let (layout, was_mirrored) = (shape.layout(), !shape.indices[1].is_empty());
            self.empty(&mut shape);
            if shape.users == 0 {
                continue;
            }
            let sent = self.fill(stage.gpu, &mut shape, find(stage.assets, id));
            let sent = sent.and_then(|()| match was_mirrored {
                true => send_turned(stage.gpu, &mut self.indices, &mut shape),
                false => Ok(()),
            });
            if sent.is_err() {
                stage.warn_once(FULL);
            }
            if sent.is_err() || layout != shape.layout() {
                reshaped.push(id);
            }
            self.shapes.insert(id, shape);
        }
        !stale.is_empty()
    }

    fn empty(&mut self, shape: &mut Shape) {
        self.vertices.give_back(std::mem::take(&mut shape.vertices));
        self.weights.give_back(std::mem::take(&mut shape.weights));
        self.weights.give_back(std::mem::take(&mut shape.offsets));
        shape.give = Give::default();
        for run in std::mem::take(&mut shape.indices) {
            self.indices.give_back(run);
        }
        shape.surfaces.clear();
    }

    fn fill(
        &mut self,
        gpu: &Gpu,
        shape: &mut Shape,
        mesh: Option<Baked<Mesh>>,
    ) -> Result<(), Full> {
        shape.mesh = mesh;
        let Some(mesh) = shape.mesh.as_ref().filter(|it| !it.indices().is_empty()) else {
            return Ok(());
        };
        let vertices = (0..mesh.positions().len()).map(|index| Vertex::of(mesh, index));
        shape.vertices = self.vertices.add(gpu, &Vec::from_iter(vertices))?;
        let weights = mesh.joints().iter().zip(mesh.weights()).map(weights_of);
        shape.weights = self.weights.add(gpu, &Vec::from_iter(weights))?;
        let offsets =
            |target| (0..mesh.positions().len()).flat_map(move |index| offsets_of(target, index));
        shape.offsets = self.weights.add(
            gpu,
            &Vec::from_iter(mesh.morph_targets.iter().flat_map(offsets)),
        )?;
        shape.give = Give::of(mesh);
        shape.indices[0] = self.indices.add(gpu, mesh.indices())?;
        let bounds = mesh.bounds();
        let (min, max) = (Vec3::from(bounds.min), Vec3::from(bounds.max));
        (shape.centre, shape.half_size) = ((max + min) / 2.0, (max - min) / 2.0);
        let narrow = |run: Range<usize>| run.start as u32..run.end as u32;
        shape.surfaces.extend(mesh.surfaces.iter().map(|surface| {
            let coarser = surface.lods.iter();
            let coarser = coarser.map(|it| (narrow(it.indices.range()), it.error.to_native()));
            let full = (narrow(surface.indices.range()), 0.0);
            Part {
                topology: surface.topology(),
                material: surface.material.as_ref().map(|it| it.to_native()),
                levels: [full].into_iter().chain(coarser).collect(),
            }
        }));
        Ok(())
    }
}

fn send_turned(gpu: &Gpu, arena: &mut Arena<u32>, shape: &mut Shape) -> Result<(), Full> {
    let Some(mesh) = shape.mesh.as_ref().filter(|_| shape.indices[1].is_empty()) else {
        return Ok(());
    };
    let mut turned = mesh.indices().to_vec();
    let faces = (shape.surfaces.iter()).filter(|it| it.topology == Topology::Triangles);
    for (run, _) in faces.flat_map(|it| &it.levels) {
        for first in crate::store::span(run).step_by(3) {
            turned[first + 1] = mesh.indices()[first + 2];
            turned[first + 2] = mesh.indices()[first + 1];
        }
    }
    shape.indices[1] = arena.add(gpu, &turned)?;
    Ok(())
}
