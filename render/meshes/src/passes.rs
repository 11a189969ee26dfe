//! The passes of one view: what each culls, and how it is drawn.

use crate::culling::{Culler, DRAW_BYTES, Occlusion, Phase};
use crate::depth::{Resolver, depth_pass};
use crate::listing::{Draw, Lens, Listing};
use crate::plan::{Purpose, State, World};
use crate::rows::Instance;
use crate::scene::Scene;
use crate::store::Scratch;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use perro_gpu::{Count, Gpu, Growing};
use perro_lights::{Casters, SceneUniform, ShadowMap};
use perro_sight::View;
use wgpu::{BindGroup, BufferUsages, CommandEncoder, RenderPass, TextureView};

/// A shadow map hides nothing behind others, so up to here the CPU culls for it sooner than it records a job.
const FEW_CASTERS: usize = 2048;

/// A uniform, and what keeps the next at a place where a binding may start.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Eye(SceneUniform, [u32; 12]);

const _: () = assert!(size_of::<Eye>() == 256);

/// The instances that a pass draws.
#[derive(Clone, Copy)]
pub(crate) enum Found<'a> {
    /// Those of the culler's last job.
    OnGpu(&'a Culler),
    Listed(&'a wgpu::Buffer, &'a [Draw]),
}

/// The scene's version, the bits of the world's ID, and the lens.
type MadeFor = (u64, u64, Lens);

/// A listing that is made and sent again only when the scene or the lens has changed.
#[derive(Default)]
pub(crate) struct KeptListing(Option<(MadeFor, Vec<Draw>, Growing)>);

impl KeptListing {
    pub(crate) fn get(
        &mut self,
        passes: &Passes<'_>,
        view: &View,
        lens: Lens,
        list: impl FnOnce() -> Listing,
    ) -> Found<'_> {
        let (gpu, key) = (passes.gpu, (passes.scene.version, view.world.0, lens));
        let kept = match self.0.take() {
            Some(kept) if kept.0 == key => kept,
            old => {
                let new = || Growing::new(gpu, "listing", BufferUsages::VERTEX);
                let (mut listing, mut sent) = (list(), old.map_or_else(new, |it| it.2));
                sent.fill(gpu, &listing.instances);
                (key, listing.draws.remove(0), sent)
            }
        };
        let (_, draws, sent) = self.0.insert(kept);
        Found::Listed(&sent.buffer, draws)
    }
}

pub(crate) struct Passes<'a> {
    pub(crate) gpu: &'a Gpu,
    pub(crate) scene: &'a Scene,
    pub(crate) world: &'a World,
    /// `None` if the CPU culls this world.
    pub(crate) culler: Option<&'a Culler>,
    pub(crate) uniforms: &'a mut Scratch,
    pub(crate) lists: &'a mut Scratch,
    /// Group 2.
    pub(crate) rows: BindGroup,
    pub(crate) has_decals: bool,
    pub(crate) resolver: Option<&'a Resolver>,
    /// While this is set, it draws in place of every other pipeline.
    pub(crate) stand_in: Option<&'a wgpu::RenderPipeline>,
}

impl<'a> Passes<'a> {
    /// Records a job of the culler.
    pub(crate) fn cull(
        &mut self,
        encoder: &mut CommandEncoder,
        culler: &'a Culler,
        lens: &Lens,
        occlusion: Option<(&Occlusion, Phase)>,
    ) -> Found<'a> {
        let of = (self.scene, self.world);
        culler.cull(self.gpu, encoder, self.uniforms, of, lens, occlusion);
        Found::OnGpu(culler)
    }

    /// Group 0 of a pass that draws depth alone.
    pub(crate) fn eye(&mut self, uniform: SceneUniform) -> BindGroup {
        let buffer = self.uniforms.hold(self.gpu, &[uniform]);
        self.eye_in(&buffer, 0)
    }

    /// The same for one [`Eye`] of a buffer.
    fn eye_in(&self, buffer: &wgpu::Buffer, index: usize) -> BindGroup {
        let binding = wgpu::BindingResource::Buffer(wgpu::BufferBinding {
            buffer,
            offset: (index * size_of::<Eye>()) as u64,
            size: (size_of::<SceneUniform>() as u64).try_into().ok(),
        });
        let layout = &self.scene.materials.pipelines.eye_layout;
        self.gpu.group(layout, [binding])
    }

    /// Records a pass that adds to the depth of the view, or starts it.
    pub(crate) fn prepass(
        &self,
        encoder: &mut CommandEncoder,
        (target, eye): (&TextureView, &BindGroup),
        found: Found<'_>,
        clear: bool,
    ) {
        let mut pass = depth_pass(encoder, target, clear);
        self.record(&mut pass, eye, found, Purpose::Depth);
    }

    /// Binds all that it needs, and draws.
    pub(crate) fn record(
        &self,
        pass: &mut RenderPass<'_>,
        first_group: &BindGroup,
        found: Found<'_>,
        purpose: Purpose,
    ) {
        let (geometry, plan) = (&self.scene.geometry, &self.scene.plan);
        pass.set_bind_group(0, first_group, &[]);
        pass.set_bind_group(2, &self.rows, &[]);
        let indices = geometry.indices.sent.buffer.slice(..);
        pass.set_index_buffer(indices, wgpu::IndexFormat::Uint32);
        pass.set_vertex_buffer(0, geometry.vertices.sent.buffer.slice(..));
        let mut bound = None;
        match found {
            Found::OnGpu(culler) => {
                pass.set_vertex_buffer(1, culler.visible.buffer.slice(..));
                for (state, draws) in &self.world.runs[purpose as usize] {
                    self.begin_draw(pass, &mut bound, *state);
                    let (first, count) = (draws.start as usize * DRAW_BYTES, draws.len() as u32);
                    pass.multi_draw_indexed_indirect(&culler.draws.buffer, first as u64, count);
                }
            }
            Found::Listed(instances, draws) => {
                pass.set_vertex_buffer(1, instances.slice(..));
                for draw in draws {
                    let Some(state) = plan.states[draw.row][purpose as usize] else {
                        continue;
                    };
                    self.begin_draw(pass, &mut bound, state);
                    let row = &plan.rows[draw.row];
                    let level = row.levels[draw.level];
                    let indices = level.first_index..level.first_index + level.index_count;
                    pass.draw_indexed(indices, row.first_vertex as i32, draw.instances.clone());
                }
            }
        }
    }

    fn begin_draw(&self, pass: &mut RenderPass<'_>, bound: &mut Option<State>, state: State) {
        let (materials, counts) = (&self.scene.materials, &self.gpu.counts);
        counts.add(Count::Draws3D, 1);
        if bound.is_some_and(|it| it.serves(&state)) {
            return;
        }
        let before = bound.replace(state);
        if before.is_none_or(|it| it.variant != state.variant) {
            counts.add(Count::PipelineSwitches3D, 1);
            let variant = if self.has_decals {
                state.variant
            } else {
                state.variant.bare()
            };
            pass.set_pipeline(
                self.stand_in
                    .unwrap_or_else(|| materials.pipelines.get(variant)),
            );
        }
        if before.is_none_or(|it| it.images != state.images) {
            counts.add(Count::TextureSwitches3D, 1);
            pass.set_bind_group(1, materials.images.group(state.images), &[]);
        }
    }
}

impl Casters for Passes<'_> {
    fn shadow_version(&self) -> u64 {
        self.scene.shadow_version
    }

    fn draw(&mut self, gpu: &Gpu, encoder: &mut CommandEncoder, view: &View, maps: &[ShadowMap]) {
        if self.world.runs[Purpose::Shadow as usize].is_empty() {
            for map in maps {
                depth_pass(encoder, &map.target, true);
            }
            return;
        }
        let (position, mask) = (view.eye_3d).map_or((Vec3::ZERO, 0), |it| (it.position, it.mask.0));
        // `engine_vertex` knows a shadow map by this size.
        let gridless = View {
            size: [1, 1],
            ..*view
        };
        let eye = |map: &ShadowMap| SceneUniform::new(&gridless, map.view_proj, position);
        let culler = self.culler.filter(|_| self.world.instances > FEW_CASTERS);
        // Each write is dear, so maps share their buffers while those are sure to have room.
        // A world with a caster has an instance, and `Plan::build` admits no more than one buffer holds.
        for maps in maps.chunks(gpu.most_rows::<Instance>() / self.world.instances) {
            let eyes = Vec::from_iter(maps.iter().map(|it| Eye(eye(it), [0; 12])));
            let eyes = self.uniforms.hold(gpu, &eyes);
            let lenses = Vec::from_iter(maps.iter().map(|it| Lens::of_shadow(it, mask)));
            let listed = if culler.is_some() { &[] } else { &lenses[..] };
            let listing = Listing::culled(self.scene, &self.world.opaque, listed);
            let sent = self.lists.hold(gpu, &listing.instances);
            for (index, map) in maps.iter().enumerate() {
                let found = match culler {
                    Some(culler) => self.cull(encoder, culler, &lenses[index], None),
                    None => Found::Listed(&sent, &listing.draws[index]),
                };
                let mut pass = depth_pass(encoder, &map.target, true);
                self.record(
                    &mut pass,
                    &self.eye_in(&eyes, index),
                    found,
                    Purpose::Shadow,
                );
            }
        }
    }
}
