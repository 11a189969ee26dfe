//! Puts a frame together from its views.

use perro_assets::Assets;
use perro_baked::Settings;
use perro_draw2d::Draw2D;
use perro_draw3d::Draw3D;
use perro_extract::Lineage;
use perro_gpu::{
    COLOR_FORMAT, Clock, DEPTH_FORMAT, Extract, Eye2D, Eye3D, Frame, Gpu, ScreenPass, Target,
    Textures, View,
};
use perro_ids::NodeID;
use perro_math::{BitMask, Transform2D, Transform3D};
use perro_nodes::{Camera2D, Camera3D};
use perro_screen::Picture;
use perro_world::Nodes;

/// The format of a finished picture. Its alpha is multiplied in.
pub const PICTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

/// The picture that is wanted of a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Request {
    /// Its size in pixels.
    pub size: [u32; 2],
    /// The size of the window that it stands for.
    pub logical: [f32; 2],
    /// Nil for what the window shows; else a camera, a camera stream or a sub-view.
    pub source: NodeID,
    /// Leaves out the background and the sky.
    pub transparent: bool,
}

/// Draws a game's frames.
pub struct Renderer {
    gpu: Gpu,
    canvas: [u32; 2],
    lineage: Lineage,
    textures: Textures,
    flat: Draw2D,
    deep: Draw3D,
    tone: ScreenPass,
    clock: Clock,
    view: Option<View>,
}

impl Renderer {
    /// A renderer for the nodes that there are and will be.
    pub fn new(gpu: &Gpu, settings: &Settings, nodes: &mut Nodes) -> Self {
        let module = ScreenPass::module(
            gpu,
            "tone",
            "@group(0) @binding(0) var scene: texture_2d<f32>;
            @fragment fn tone(in: Screen) -> @location(0) vec4f {
                let x = textureLoad(scene, vec2i(in.pixel.xy), 0).rgb;
                return vec4f(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 1.0);
            }",
        );
        Self {
            gpu: gpu.clone(),
            canvas: settings.graphics.aspect_ratio.canvas(),
            lineage: Lineage::default(),
            textures: Textures::new(gpu, settings.graphics.texture_filter),
            flat: Draw2D::new(gpu, settings, 1, nodes),
            deep: Draw3D::new(gpu, settings, 1, nodes),
            tone: ScreenPass::new(gpu, &module, "tone", None, PICTURE_FORMAT),
            clock: Clock::default(),
            view: None,
        }
    }

    /// Where bodies are told to be drawn between their steps.
    pub fn lineage(&mut self) -> &mut Lineage {
        &mut self.lineage
    }

    /// Copies what the next [`Self::draw`] needs.
    pub fn extract(
        &mut self,
        nodes: &mut Nodes,
        assets: &Assets,
        picture: &Picture,
        clock: Clock,
        request: Request,
    ) {
        let (gpu, lineage, textures) = (&self.gpu, &mut self.lineage, &mut self.textures);
        lineage.update(nodes);
        textures.update(gpu, assets);
        let fit = (request.logical[0] / self.canvas[0] as f32)
            .min(request.logical[1] / self.canvas[1] as f32);
        let mut view = View {
            key: NodeID::nil(),
            world: NodeID::nil(),
            size: request.size,
            logical: request.logical,
            eye_2d: Eye2D {
                place: Transform2D::IDENTITY,
                pixels_per_unit: fit,
                mask: BitMask::NONE,
            },
            eye_3d: Eye3D {
                place: Transform3D::IDENTITY,
                projection: Default::default(),
                mask: BitMask::NONE,
                jitter: [0.0; 2],
            },
            sky: true,
        };
        lineage.each(nodes, |_, camera: &Camera2D, seen, place| {
            if camera.active && seen.visible && seen.world.is_nil() {
                let zoom = if camera.zoom > 0.0 { camera.zoom } else { 1.0 };
                view.eye_2d = Eye2D {
                    place,
                    pixels_per_unit: fit * zoom,
                    mask: camera.render_mask,
                };
            }
        });
        lineage.each(nodes, |_, camera: &Camera3D, seen, place| {
            if camera.active && seen.visible && seen.world.is_nil() {
                view.eye_3d = Eye3D {
                    place,
                    projection: camera.projection,
                    mask: camera.render_mask,
                    jitter: [0.0; 2],
                };
            }
        });
        let game = &mut Extract {
            nodes,
            lineage,
            assets,
            textures,
            gpu,
            clock,
        };
        self.deep.extract(game);
        self.flat.extract(game, picture);
        (self.clock, self.view) = (clock, Some(view));
    }

    /// Submits the frame that was extracted, and gives its picture, in [`PICTURE_FORMAT`].
    pub fn draw(&mut self) -> wgpu::TextureView {
        let (gpu, view) = (
            &self.gpu,
            self.view.take().expect("a frame is extracted first"),
        );
        let [color, depth, picture] = [COLOR_FORMAT, DEPTH_FORMAT, PICTURE_FORMAT]
            .map(|format| gpu.attachment("view", view.size, format, 1));
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let background = wgpu::Color {
            r: 0.051,
            g: 0.064,
            b: 0.079,
            a: 1.0,
        };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &color,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(background),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        let frame = &mut Frame {
            encoder: &mut encoder,
            textures: &self.textures,
            gpu,
            clock: self.clock,
        };
        let target = Target {
            color: &color,
            depth: &depth,
        };
        self.deep.draw(frame, &view, &target);
        self.flat.draw(frame, &view, &target);
        let group = self
            .tone
            .bind(gpu, &[wgpu::BindingResource::TextureView(&color)]);
        self.tone.run(&mut encoder, &group, &picture);
        gpu.queue.submit([encoder.finish()]);
        picture
    }
}
