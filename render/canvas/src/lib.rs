//! Draws the user interface, and the labels of the 2D and 3D worlds, on the finished picture.
//!
//! Each node's marks stay on the GPU until the node changes. One pipeline draws them all, and glyphs
//! come from an atlas that is always bound, so only a change of image ends a draw call.

mod atlas;
mod labels;
mod lists;
mod nodes;
mod pipeline;
mod rows;

use atlas::Atlas;
use glam::{Vec2, Vec4};
use labels::Labels;
use lists::List;
use nodes::Surfaces;
use perro_gpu::{Gpu, Growing, Stage, Targets, color_pass};
use perro_ids::NodeID;
use perro_sight::View;
use perro_ui::Ui;
use pipeline::{Brushes, Pipeline};
use rows::{Frame, Rows};

/// What a renderer needs of this crate. Behind a trait, it is linked only into games that have text or a UI.
pub trait Overlay: Send {
    /// Catches up with the game. Each of the frame's views comes with the surface that it shows, if any.
    fn extract(&mut self, stage: &mut Stage<'_>, ui: &mut Ui, views: &[(View, Option<NodeID>)]);

    /// Draws the view with this index.
    fn draw(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        index: usize,
        targets: &Targets,
        finished: &wgpu::TextureView,
    );
}

/// Creates the pipeline.
pub fn overlay(gpu: &Gpu) -> Box<dyn Overlay> {
    let pipeline = Pipeline::new(gpu);
    Box::new(Canvas {
        store: Store {
            rows: Rows::new(gpu),
            atlas: Atlas::new(gpu),
            brushes: Brushes::new(gpu, &pipeline),
        },
        pipeline,
        surfaces: Surfaces::default(),
        labels: Labels::default(),
        sheets: Vec::new(),
        reloads: None,
    })
}

struct Canvas {
    pipeline: Pipeline,
    store: Store,
    surfaces: Surfaces,
    labels: Labels,
    sheets: Vec<Sheet>,
    /// The count of reloaded assets, fonts among them. `None` before the first frame.
    reloads: Option<u64>,
}

/// What the marks of all views lie in.
struct Store {
    rows: Rows,
    atlas: Atlas,
    brushes: Brushes,
}

/// What is kept of one view.
struct Sheet {
    surface: Option<NodeID>,
    /// That of the surface, and then one for each label.
    frames: Vec<Frame>,
    sent: Growing,
    labels: List,
}

/// The size of a view's surface, and the share of the view that it takes. A capture may have another shape than the window.
fn fitted(ui: &Ui, view: &View) -> (Vec2, Vec2) {
    let size = if view.is_main {
        ui.window().max(Vec2::ONE)
    } else {
        view.logical
    };
    (
        size,
        size * (view.logical / size).min_element() / view.logical,
    )
}

impl Overlay for Canvas {
    fn extract(&mut self, stage: &mut Stage<'_>, ui: &mut Ui, views: &[(View, Option<NodeID>)]) {
        let gpu = stage.gpu;
        let density = |view: &View| {
            let (size, share) = fitted(ui, view);
            view.output[1] as f32 * share.y / size.y
        };
        let densest = views
            .iter()
            .filter(|it| it.0.is_main)
            .map(|it| density(&it.0))
            .reduce(f32::max);
        let mut anew = self.reloads.replace(stage.assets.reloads()) != Some(stage.assets.reloads());
        anew |= densest.is_some_and(|it| std::mem::replace(&mut self.surfaces.density, it) != it);
        loop {
            self.surfaces.follow(stage, ui, &mut self.store, anew);
            self.labels.follow(stage, ui, views, &mut self.store, anew);
            anew = self.store.atlas.make_room(stage, anew);
            if !anew {
                break;
            }
        }
        self.surfaces.list(gpu, &self.store.rows);
        self.store.rows.send(gpu);
        self.sheets.resize_with(views.len(), || Sheet {
            surface: None,
            frames: Vec::new(),
            sent: Growing::new(gpu, "UI frames", wgpu::BufferUsages::STORAGE),
            labels: List::new(gpu),
        });
        for (index, (sheet, (view, surface))) in self.sheets.iter_mut().zip(views).enumerate() {
            sheet.surface = surface.filter(|&it| self.surfaces.get(it).is_some());
            let (size, share) = fitted(ui, view);
            let mut frames = vec![Frame::new(
                [Vec4::W, Vec4::X * 2.0 * share.x, Vec4::Y * -2.0 * share.y],
                size,
                false,
            )];
            sheet.labels.fill(
                gpu,
                &self.store.rows,
                self.labels.seen_in(index, &mut frames),
            );
            if sheet.frames != frames && (sheet.surface.is_some() || frames.len() > 1) {
                sheet.sent.fill(gpu, &frames);
                sheet.frames = frames;
            }
        }
    }

    fn draw(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        index: usize,
        targets: &Targets,
        finished: &wgpu::TextureView,
    ) {
        let sheet = &self.sheets[index];
        let lists = [
            Some(&sheet.labels),
            sheet.surface.and_then(|it| self.surfaces.get(it)),
        ];
        let mut lists = lists
            .into_iter()
            .flatten()
            .filter(|it| !it.batches.is_empty())
            .peekable();
        if lists.peek().is_some() {
            let mut pass = color_pass(encoder, "UI", finished, None);
            for list in lists {
                (self.pipeline).draw(
                    gpu,
                    &mut pass,
                    &self.store,
                    (list, &sheet.sent),
                    (targets, finished),
                );
            }
        }
    }
}
