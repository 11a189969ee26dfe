//! Draws the meshes of the 3D world.
//!
//! Nodes, copies, materials and geometry stay in GPU buffers, and only what changed is sent. Each
//! surface of a node is an instance in a batch. A pass culls the batches, on the GPU where that
//! pays, and draws all that share a pipeline and images with one call.

mod batches;
mod behind;
mod bends;
mod copies;
mod culling;
mod depth;
mod follow;
mod frame;
mod geometry;
mod images;
mod listing;
mod materials;
mod packing;
mod passes;
mod pipelines;
mod plan;
mod rows;
mod scene;
mod seams;
mod store;
#[cfg(test)]
mod tests;
mod warnings;

pub use behind::Behind;

use culling::{Culler, Occlusion};
use depth::Resolver;
use passes::{KeptListing, Passes};
use perro_baked::settings::OcclusionCulling;
use perro_gpu::{Count, Gpu, Stage, Targets};
use perro_ids::NodeID;
use perro_lights::{Lighting, LitView};
use perro_sight::View;
use plan::World;
use scene::Scene;
use store::Scratch;
use wgpu::BufferUsages;

/// A world with no more instances and indices than these is culled sooner than a job is recorded.
const FEW_INSTANCES: usize = 256;
const FEW_INDICES: usize = 1 << 20;

/// Draws water in a pass, given group 0 of the lighting and what lies behind.
pub type Water<'a> = &'a mut dyn FnMut(&mut wgpu::RenderPass<'_>, &wgpu::BindGroup, &Behind);

/// The meshes of every 3D world.
pub struct Meshes {
    scene: Scene,
    /// `None` if the CPU culls every world.
    culler: Option<Culler>,
    /// `None` if no view is multisampled.
    resolver: Option<Resolver>,
    uniforms: Scratch,
    lists: Scratch,
}

/// What is kept of one view from frame to frame.
#[derive(Default)]
pub struct MeshView {
    lit: LitView,
    occlusion: Option<Occlusion>,
    opaque: KeptListing,
    blended: KeptListing,
    behind: Option<Behind>,
    marks: Option<wgpu::TextureView>,
}

impl Meshes {
    /// Creates every built-in pipeline.
    pub fn new(gpu: &Gpu, lighting: &Lighting) -> Self {
        let culls = gpu.has(wgpu::Features::INDIRECT_FIRST_INSTANCE)
            && gpu.quality.occlusion_culling != OcclusionCulling::Cpu;
        Self {
            scene: Scene::new(gpu, lighting.layout()),
            culler: culls.then(|| Culler::new(gpu)),
            resolver: (gpu.quality.samples() > 1).then(|| Resolver::new(gpu)),
            uniforms: Scratch::new(BufferUsages::UNIFORM),
            lists: Scratch::new(BufferUsages::VERTEX),
        }
    }

    /// Catches up with the game.
    pub fn extract(&mut self, stage: &mut Stage<'_>) {
        self.scene.extract(stage);
    }

    /// Whether `world` has a mesh.
    pub fn has_any(&self, world: NodeID) -> bool {
        self.scene.plan.worlds.contains_key(&world.0)
    }

    /// Clears `targets` and draws the sky, the meshes and the water among them. The view has a 3D eye.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        (view, kept): (&View, &mut MeshView),
        lighting: &mut Lighting,
        targets: &Targets,
        water: Option<Water<'_>>,
    ) {
        let Some(eye) = &view.eye_3d else {
            return targets.clear(encoder, view.background);
        };
        self.scene.send(gpu);
        self.uniforms.reset();
        self.lists.reset();
        let (scene, empty) = (&self.scene, World::default());
        let world = scene.plan.worlds.get(&view.world.0).unwrap_or(&empty);
        gpu.counts.add(Count::Instances3D, world.instances);
        let is_large = world.instances > FEW_INSTANCES || world.indices > FEW_INDICES;
        let mut culler = (self.culler.as_mut()).filter(|_| is_large && !world.opaque.is_empty());
        if let Some(culler) = &mut culler {
            culler.follow(gpu, &scene.plan);
        }
        let mut passes = Passes {
            gpu,
            scene,
            world,
            culler: culler.as_deref(),
            uniforms: &mut self.uniforms,
            lists: &mut self.lists,
            rows: scene.group(gpu),
            has_decals: lighting.has_decals(),
            resolver: self.resolver.as_ref(),
            stand_in: None,
        };
        passes.frame(encoder, (view, eye), kept, lighting, targets, water);
        if let Some((resolver, samples)) = self.resolver.as_ref().zip(targets.multisampled.as_ref())
        {
            resolver.resolve(gpu, encoder, &samples.depth, &targets.depth);
        }
    }
}
