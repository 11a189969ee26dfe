//! The meshes alone, seen from the origin along -Z.

use crate::culling::DRAW_BYTES;
use crate::{MeshView, Meshes};
use glam::{Quat, Vec2, Vec3};
use perro_assets::{AssetSource, Assets, Bytes, Imported, Kind};
use perro_baked::settings::Graphics;
use perro_gpu::{Gpu, Request, Stage, Targets, Textures};
use perro_ids::NodeID;
use perro_lights::Lighting;
use perro_math::BitMask;
use perro_nodes::{CameraProjection, MeshInstance3D};
use perro_sight::{Eye3D, Moment, Sight, View};
use perro_world::Nodes;
use std::sync::{Arc, Mutex};
use wgpu::{Buffer, BufferUsages, CommandEncoder};

const SIDE: u32 = 64;

/// Has no files, and keeps the warnings.
#[derive(Default)]
struct Listener(Mutex<Vec<String>>);

impl AssetSource for Listener {
    fn find(&self, file: &str) -> Result<(), String> {
        Err(format!("no `{file}`"))
    }

    fn read(&self, _: Kind, path: &str) -> Result<Bytes, String> {
        Err(format!("no `{path}`"))
    }

    fn import(&self, _: Kind, path: &str, _: &[u8]) -> Result<Imported, String> {
        Err(format!("no importer for `{path}`"))
    }

    fn paths(&self) -> Vec<String> {
        Vec::new()
    }

    fn warn(&self, message: &str) {
        (self.0.lock().unwrap()).push(message.trim_start_matches("warning: ").into());
    }
}

pub(super) struct Bench {
    pub(super) nodes: Nodes,
    pub(super) assets: Assets,
    listener: Arc<Listener>,
    sight: Sight,
    gpu: Gpu,
    textures: Textures,
    lighting: Lighting,
    meshes: Meshes,
    kept: MeshView,
    targets: Targets,
}

impl Bench {
    pub(super) fn new() -> Self {
        let gpu = Gpu::without_window(&Request::of(&Graphics::default())).unwrap();
        let (mut nodes, listener) = (Nodes::default(), Arc::<Listener>::default());
        let lighting = Lighting::new(&gpu);
        Self {
            sight: Sight::new(&mut nodes),
            nodes,
            assets: Assets::new(listener.clone()),
            listener,
            textures: Textures::new(&gpu),
            meshes: Meshes::new(&gpu, &lighting),
            lighting,
            kept: MeshView::default(),
            targets: Targets::new(&gpu, [SIDE; 2], 1),
            gpu,
        }
    }

    pub(super) fn edit(&mut self, id: NodeID, edit: impl FnOnce(&mut MeshInstance3D)) {
        self.nodes.with_mut(id, edit).unwrap();
    }

    /// The warnings since this was last called.
    pub(super) fn said(&self) -> Vec<String> {
        std::mem::take(&mut self.listener.0.lock().unwrap())
    }

    pub(super) fn frame(&mut self) {
        self.sight.update(&mut self.nodes, 1.0);
        let (gpu, lighting) = (&self.gpu, &mut self.lighting);
        let stage = &mut Stage {
            gpu,
            nodes: &self.nodes,
            sight: &self.sight,
            assets: &self.assets,
            textures: &mut self.textures,
            assets_changed: true,
            wishes: &Default::default(),
            time: Moment::default(),
        };
        lighting.extract(stage);
        self.meshes.extract(stage);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let (kept, targets) = (&mut self.kept, &self.targets);
        (self.meshes).draw(gpu, &mut encoder, (&view(), kept), lighting, targets, None);
        gpu.queue.submit([encoder.finish()]);
        assert_eq!(gpu.fault(), None);
    }

    /// How many triangles the GPU chooses for the next frame's colour pass.
    pub(super) fn triangles(&mut self) -> u32 {
        self.frame();
        let draws = &self.meshes.culler.as_ref().unwrap().draws.buffer;
        let bytes = self.meshes.scene.plan.draw_count as usize * DRAW_BYTES;
        let draws: Vec<[u32; 5]> = self.read(bytes, |encoder, to| {
            encoder.copy_buffer_to_buffer(draws, 0, to, 0, bytes as u64);
        });
        draws.iter().map(|it| it[0] / 3 * it[1]).sum()
    }

    /// Which channels of the next frame's middle pixel are above one half.
    pub(super) fn middle(&mut self) -> [bool; 3] {
        const HALF: u16 = 0x3800;
        self.frame();
        let mut texel = self.targets.color.texture().as_image_copy();
        (texel.origin.x, texel.origin.y) = (SIDE / 2, SIDE / 2);
        let channels: Vec<u16> = self.read(8, |encoder, buffer| {
            let layout = Default::default();
            let to = wgpu::TexelCopyBufferInfo { buffer, layout };
            encoder.copy_texture_to_buffer(texel, to, Default::default());
        });
        [0, 1, 2].map(|it| channels[it] > HALF)
    }

    fn read<T: bytemuck::Pod>(
        &self,
        bytes: usize,
        copy: impl FnOnce(&mut CommandEncoder, &Buffer),
    ) -> Vec<T> {
        let (gpu, wait) = (&self.gpu, wgpu::PollType::wait_indefinitely());
        let buffer = gpu.buffer("readback", bytes, BufferUsages::MAP_READ);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        copy(&mut encoder, &buffer);
        gpu.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        gpu.device.poll(wait).unwrap();
        bytemuck::cast_slice(&buffer.get_mapped_range(..).unwrap()).to_vec()
    }
}

fn view() -> View {
    View {
        world: NodeID::nil(),
        eye_3d: Some(Eye3D {
            position: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            projection: CameraProjection::Perspective {
                fov_y_degrees: 60.0,
                near: 0.1,
                far: 1000.0,
            },
            mask: BitMask::NONE,
        }),
        eye_2d: None,
        has_3d: true,
        size: [SIDE; 2],
        output: [SIDE; 2],
        logical: Vec2::ONE,
        canvas: Vec2::ONE,
        background: [0.0; 4],
        draws_sky: false,
        is_main: true,
        jitter: Vec2::ZERO,
        time: Moment::default(),
    }
}
