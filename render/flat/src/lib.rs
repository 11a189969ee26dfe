//! Draws the 2D world.
//!
//! Each drawn node is one quad in the row of its slot, and a sorted list of slots gives the order.
//! Scripts' shapes are quads too. Lights are added in the same pass.

mod brushes;
mod casters;
mod lights;
mod looks;
mod order;
mod outline;
mod overlay;
mod particles;
mod pipelines;
mod polygons;
mod quads;
mod rows;
mod shadows;
mod shapes;
mod tiles;
mod unbuilt;

use brushes::{Brushes, Paint};
use lights::Lights;
use overlay::Overlay;
use particles::Particles;
use perro_gpu::{Gpu, Stage, Targets, color_pass};
use perro_particles::Emitters;
use perro_seas::Seas;
use perro_sight::View;
use pipelines::{Layouts, Pipelines, Scene};
use polygons::Polygons;
use quads::Quads;
use rows::{Batch, Rows, draw_quads};
use shapes::Shapes;
use tiles::TileMaps;

/// Every 2D world.
pub struct Flat {
    pipelines: Pipelines,
    brushes: Brushes,
    quads: Quads,
    maps: TileMaps,
    particles: Particles,
    polygons: Polygons,
    shapes: Shapes,
    lights: Lights,
    overlay: Overlay,
}

impl Flat {
    /// Creates every pipeline.
    pub fn new(gpu: &Gpu) -> Self {
        let layouts = Layouts::new(gpu);
        Self {
            pipelines: Pipelines::new(gpu, &layouts),
            brushes: Brushes::new(gpu, &layouts.brush),
            quads: Quads::new(gpu, Rows::new(gpu, &layouts.rows)),
            maps: TileMaps::new(&layouts.cells),
            particles: Particles::new(gpu, &layouts.cells),
            polygons: Polygons::new(&layouts.cells),
            shapes: Shapes::new(gpu, Rows::new(gpu, &layouts.rows)),
            lights: Lights::new(gpu, &layouts.lights),
            overlay: Overlay::new(gpu, &layouts.cards),
        }
    }

    /// Catches up with the game.
    pub fn extract(&mut self, stage: &mut Stage<'_>, emitters: &Emitters) {
        if stage.assets_changed {
            self.brushes.doubt_all();
        }
        (self.quads).extract(stage, &mut self.brushes, &mut self.maps);
        self.particles.extract(stage, emitters);
        self.polygons.extract(stage);
        self.shapes.extract(stage, &mut self.brushes);
        self.overlay.extract(stage, &mut self.brushes);
        self.lights.extract(stage);
        unbuilt::report(stage);
        if stage.assets_changed {
            self.maps.find_atlases(stage, &self.brushes);
            self.brushes.drop_doubted();
        }
    }

    /// Draws the 2D world and its lights over what `targets` hold.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        view: &View,
        targets: &Targets,
        seas: &Seas,
    ) {
        self.quads.send(gpu);
        self.particles.send(gpu);
        let Some(eye) = &view.eye_2d else {
            return;
        };
        let is_lit = self.lights.prepare(gpu, view, eye, &mut self.maps);
        let shapes = self.shapes.prepare(gpu, view);
        let [under, over] = [false, true].map(|it| self.quads.order.layer(view.world.index(), it));
        if under.is_empty() && over.is_empty() && shapes.is_none() && !is_lit {
            return;
        }
        let nodes = self.quads.rows.seen_by(gpu, view, eye);
        let pipelines = self.pipelines.scene(targets.samples());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("2D"),
            color_attachments: &[Some(targets.attachment(None))],
            ..Default::default()
        });
        let shapes = shapes.as_ref().map(|(group, batches)| (group, *batches));
        let layers = [Some((&nodes, under)), shapes, Some((&nodes, over))];
        for (rows, batches) in layers.into_iter().flatten() {
            pass.set_bind_group(0, rows, &[]);
            for batch in batches {
                if let Paint::Water(slot) = batch.paint {
                    seas.draw_flat(gpu, &mut pass, (view, eye), targets.samples(), slot);
                    pass.set_bind_group(0, rows, &[]);
                }
                let parts = (&self.brushes, &self.maps, &self.particles, &self.polygons);
                draw_batch(gpu, &mut pass, pipelines, parts, batch);
            }
        }
        if is_lit {
            pass.set_pipeline(&pipelines.lights);
            self.lights.draw(gpu, &mut pass);
        }
    }

    /// Draws on the finished picture what lights and effects must miss.
    pub fn draw_overlay(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        view: &View,
        targets: &Targets,
        finished: &wgpu::TextureView,
    ) {
        if self.overlay.prepare(gpu, view) {
            let mut pass = color_pass(encoder, "3D sprites", finished, None);
            pass.set_pipeline(&self.pipelines.cards);
            (self.overlay).draw(gpu, &mut pass, &self.brushes, targets, finished);
        }
    }
}

/// A batch whose texture or map is missing is left out.
fn draw_batch(
    gpu: &Gpu,
    pass: &mut wgpu::RenderPass<'_>,
    pipelines: &Scene,
    (brushes, maps, particles, polygons): (&Brushes, &TileMaps, &Particles, &Polygons),
    batch: &Batch,
) -> Option<()> {
    let pipeline = match batch.paint {
        Paint::Plain => &pipelines.boxes,
        Paint::Particles(slot) => {
            pass.set_pipeline(&pipelines.particles);
            particles.draw(gpu, pass, slot);
            return None;
        }
        Paint::Water(_) => return None,
        Paint::Polygon(slot, texture) => {
            let has_image = !texture.is_nil();
            if has_image {
                pass.set_bind_group(1, &brushes.get(Paint::Image(texture))?.group, &[]);
            }
            pass.set_pipeline(&pipelines.polygons[usize::from(has_image)]);
            polygons.draw(gpu, pass, 1 + u32::from(has_image), slot);
            return None;
        }
        Paint::Tiles(slot) => {
            let map = maps.get(slot)?;
            pass.set_bind_group(1, &map.brush.as_ref()?.group, &[]);
            pass.set_bind_group(2, &map.group, &[]);
            &pipelines.tiles
        }
        Paint::Image(_) | Paint::Picture(_) => {
            pass.set_bind_group(1, &brushes.get(batch.paint)?.group, &[]);
            &pipelines.images
        }
    };
    pass.set_pipeline(pipeline);
    draw_quads(gpu, pass, &batch.quads);
    Some(())
}
