//! All that lives on one GPU: the parts, and a sheet for each view.

use crate::cameras::{Cameras, Eyes};
use crate::plan::{Plan, Purpose};
use crate::readback::Readback;
use crate::stopwatch::Stopwatch;
use crate::{Frame, MakeOverlay, Shot, Size, Subject, Timings};
use glam::Vec2;
use perro_canvas::Overlay;
use perro_flat::Flat;
use perro_gpu::{Display, Gpu, Stage, Targets, Texture, Textures};
use perro_jobs::Instant;
use perro_lights::Lighting;
use perro_meshes::{Behind, MeshView, Meshes};
use perro_post::{Finish, Post, PostView};
use perro_seas::Seas;
use perro_sight::{Sight, View};
use perro_sparks::Sparks;
use rustc_hash::FxHashMap;
use std::sync::Arc;
use std::time::Duration;

pub(crate) struct Painter {
    gpu: Gpu,
    textures: Textures,
    parts: Parts,
    readback: Readback,
    pub(crate) stopwatch: Option<Stopwatch>,
    /// The project's virtual canvas.
    canvas: Vec2,
    /// The count of edits to the assets at the last extraction.
    edits: u64,
    /// This frame's views, in the order to draw them.
    sheets: Vec<Sheet>,
    shots: Vec<(Arc<Texture>, Shot)>,
}

struct Parts {
    lighting: Lighting,
    meshes: Meshes,
    seas: Seas,
    sparks: Sparks,
    flat: Flat,
    post: Post,
    overlay: Option<Box<dyn Overlay>>,
}

/// A view, and what is kept of it from frame to frame.
struct Sheet {
    purpose: Purpose,
    view: View,
    targets: Targets,
    finished: Arc<Texture>,
    meshes: MeshView,
    post: PostView,
}

impl Painter {
    pub(crate) fn new(gpu: Gpu, canvas: Vec2, overlay: Option<MakeOverlay>) -> Self {
        let lighting = Lighting::new(&gpu);
        Self {
            textures: Textures::new(&gpu),
            parts: Parts {
                meshes: Meshes::new(&gpu, &lighting),
                seas: Seas::new(lighting.layout()),
                sparks: Sparks::default(),
                flat: Flat::new(&gpu),
                post: Post::new(&gpu),
                overlay: overlay.map(|make| make(&gpu)),
                lighting,
            },
            readback: Readback::new(&gpu),
            stopwatch: None,
            canvas,
            edits: 0,
            sheets: Vec::new(),
            shots: Vec::new(),
            gpu,
        }
    }

    /// Copies all that [`Self::draw`] needs.
    pub(crate) fn extract(
        &mut self,
        frame: Frame<'_>,
        sight: &Sight,
        cameras: &mut Cameras,
        headroom: f32,
    ) {
        let edits = frame.assets.edits();
        let has_new_aliases = frame.wishes.streams.len() != self.textures.aliases.len();
        if has_new_aliases {
            self.textures.aliases = frame.wishes.streams.iter().copied().collect();
        }
        let stage = &mut Stage {
            gpu: &self.gpu,
            nodes: frame.nodes,
            sight,
            assets: frame.assets,
            textures: &mut self.textures,
            assets_changed: std::mem::replace(&mut self.edits, edits) != edits || has_new_aliases,
            wishes: frame.wishes,
            time: frame.time,
        };
        cameras.extract(stage);
        let mut plans = Plan::pictures(stage, cameras, frame.ui);
        provide_pictures(stage, &plans);
        let window = frame.window.filter(|size| !size.pixels.contains(&0));
        if window.is_none() && frame.shots.is_empty() {
            plans.clear();
        }
        plans.extend(window.map(|size| Plan::main(stage, cameras, Purpose::Window, size)));
        let shots = frame.shots.iter().enumerate();
        plans.extend(
            shots.filter_map(|(index, shot)| plan_shot(stage, cameras, self.canvas, index, shot)),
        );

        self.parts.lighting.extract(stage);
        self.parts.meshes.extract(stage);
        self.parts.seas.extract(stage, frame.stirs);
        self.parts.sparks.extract(stage, frame.emitters);
        self.parts.flat.extract(stage, frame.emitters);
        let old = self.sheets.drain(..).map(|sheet| (sheet.purpose, sheet));
        let mut old = FxHashMap::from_iter(old);
        let mut views = Vec::new();
        for plan in plans {
            let view = self.parts.view(stage, &plan, self.canvas);
            let mut sheet = Sheet::new(stage, &plan, view, old.remove(&plan.purpose));
            let finish = Finish {
                effects: &plan.eyes.effects,
                color_blind: stage.wishes.color_blind.filter(|_| plan.is_main),
                // A picture is part of another scene, whose tone map it gets.
                tone_map: match plan.purpose {
                    Purpose::Picture(_) => None,
                    Purpose::Window => Some(headroom),
                    Purpose::Shot(_) => Some(1.0),
                },
            };
            sheet.view.jitter = (self.parts.post).extract(stage, &view, &mut sheet.post, &finish);
            self.sheets.push(sheet);
            // The user interface lies on the window, and on the picture of a sub-view.
            let has_surface = plan.is_main || plan.purpose == Purpose::Picture(view.world);
            views.push((view, has_surface.then_some(view.world)));
        }
        (self.parts.overlay.iter_mut()).for_each(|it| it.extract(stage, frame.ui, &views));
        for (index, shot) in frame.shots.into_iter().enumerate() {
            let purpose = match shot.subject {
                Subject::Picture(node) => Purpose::Picture(node),
                _ => Purpose::Shot(index),
            };
            let sheet = self.sheets.iter().find(|sheet| sheet.purpose == purpose);
            (self.shots).extend(sheet.map(|sheet| (sheet.finished.clone(), shot)));
        }
        stage.report_overflow();
        if stage.assets_changed {
            self.textures.sweep();
        }
    }

    pub(crate) fn draw(&mut self, display: &mut dyn Display) -> Timings {
        let (gpu, mut record, mut scene) = (&self.gpu, Duration::ZERO, None);
        for (index, sheet) in self.sheets.iter_mut().enumerate() {
            let start = Instant::now();
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            self.stopwatch.iter().for_each(|it| it.start(&mut encoder));
            self.parts.draw(gpu, &mut encoder, sheet);
            if let Some(overlay) = &self.parts.overlay {
                overlay.draw(
                    gpu,
                    &mut encoder,
                    index,
                    &sheet.targets,
                    &sheet.finished.view,
                );
            }
            (self.stopwatch.iter_mut()).for_each(|it| it.stop(gpu, &mut encoder));
            gpu.queue.submit([encoder.finish()]);
            record += start.elapsed();
            if sheet.purpose == Purpose::Window {
                let _waiting = perro_jobs::spans::wait();
                scene = Some(sheet.view.size);
                display.show(gpu, &sheet.finished.view);
            }
        }
        for (picture, shot) in self.shots.drain(..) {
            let size = within_limit(gpu, shot.size.pixels);
            if let Some(pixels) = self.readback.read(gpu, &picture.view, size) {
                (shot.deliver)(pixels);
            }
        }
        if self.sheets.is_empty() {
            // Uploads wait for a submission, and would pile up behind a hidden window.
            gpu.queue.submit([]);
        }
        Timings {
            record,
            gpu: self.stopwatch.as_mut().and_then(|it| it.lap(gpu)),
            scene,
            ..Timings::default()
        }
    }
}

fn plan_shot(
    stage: &Stage<'_>,
    cameras: &Cameras,
    canvas: Vec2,
    index: usize,
    shot: &Shot,
) -> Option<Plan> {
    let purpose = Purpose::Shot(index);
    let mut plan = match shot.subject {
        Subject::Main => Plan::main(stage, cameras, purpose, shot.size),
        Subject::Camera(camera) => Plan::through(Eyes::of(stage, camera)?, purpose, shot.size),
        Subject::Around(camera, window) => {
            let [from, to] = [Size::from(window), shot.size].map(|it| Vec2::from(it.logical));
            let eyes = Eyes::of(stage, camera)?.widened(from, to, canvas);
            Plan::through(eyes, purpose, shot.size)
        }
        Subject::Picture(_) => return None,
    };
    if shot.transparent {
        plan.background = [0.0; 4];
    }
    Some(plan)
}

/// Makes the textures of the streams and sub-views those that `plans` draw.
fn provide_pictures(stage: &mut Stage<'_>, plans: &[Plan]) {
    let mut old = std::mem::take(&mut stage.textures.pictures);
    for plan in plans {
        let Purpose::Picture(node) = plan.purpose else {
            continue;
        };
        let size = within_limit(stage.gpu, plan.size.pixels);
        let kept = old.remove(&node).filter(|picture| picture.size == size);
        stage.assets_changed |= kept.is_none();
        let picture = kept.unwrap_or_else(|| Arc::new(Texture::picture(stage.gpu, size)));
        stage.textures.pictures.insert(node, picture);
    }
    stage.assets_changed |= !old.is_empty();
}

/// The largest texture of the shape of `size` that is no larger.
fn within_limit(gpu: &Gpu, size: [u32; 2]) -> [u32; 2] {
    let limit = u64::from(gpu.longest_side());
    let longest = u64::from(size[0].max(size[1])).max(limit);
    size.map(|side| ((u64::from(side) * limit / longest) as u32).max(1))
}

impl Parts {
    fn view(&self, stage: &Stage<'_>, plan: &Plan, canvas: Vec2) -> View {
        let (world, draws_sky) = (plan.eyes.world, plan.background[3] == 1.0);
        let has_3d = self.meshes.has_any(world)
            || self.seas.has_deep(world)
            || self.sparks.has_any(world)
            || (draws_sky && self.lighting.has_sky(world));
        let output = within_limit(stage.gpu, plan.size.pixels);
        View {
            world,
            eye_3d: plan.eyes.eye_3d,
            eye_2d: plan.eyes.eye_2d,
            has_3d: has_3d && plan.eyes.eye_3d.is_some(),
            size: match plan.is_main {
                true => stage.gpu.quality.scene_size(output),
                false => output,
            },
            output,
            logical: Vec2::from(plan.size.logical).max(Vec2::ONE),
            canvas,
            background: plan.background,
            draws_sky,
            is_main: plan.is_main,
            jitter: Vec2::ZERO,
            time: stage.time,
        }
    }

    fn draw(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, sheet: &mut Sheet) {
        let (view, targets, finished) = (&sheet.view, &sheet.targets, &sheet.finished.view);
        if view.has_3d {
            let (kept, lighting) = (&mut sheet.meshes, &mut self.lighting);
            let mut water = |pass: &mut wgpu::RenderPass<'_>, lights: &_, behind: &Behind| {
                self.seas
                    .draw_deep(gpu, pass, view, lights, [&behind.color, &behind.depth]);
            };
            let water = self.seas.has_deep(view.world).then_some(&mut water as _);
            (self.meshes).draw(gpu, encoder, (view, kept), lighting, targets, water);
            self.sparks.draw(gpu, encoder, view, targets);
            (self.post).settle(gpu, encoder, view, &mut sheet.post, targets);
        } else {
            targets.clear(encoder, view.background);
        }
        self.flat.draw(gpu, encoder, view, targets, &self.seas);
        (self.post).draw(gpu, encoder, view, &mut sheet.post, targets, finished);
        (self.flat).draw_overlay(gpu, encoder, view, targets, finished);
    }
}

impl Sheet {
    /// A sheet for `view`, with as much of the `old` one as fits.
    fn new(stage: &Stage<'_>, plan: &Plan, view: View, old: Option<Self>) -> Self {
        let gpu = stage.gpu;
        let samples = match view.has_3d || gpu.quality.msaa_2d {
            true => gpu.quality.samples(),
            false => 1,
        };
        let old = old.filter(|old| {
            let was = (old.view.size, old.view.output, old.targets.samples());
            was == (view.size, view.output, samples)
        });
        let finished = match plan.purpose {
            Purpose::Picture(node) => stage.picture(node),
            _ => old.as_ref().map(|old| old.finished.clone()),
        };
        let finished = finished.unwrap_or_else(|| Arc::new(Texture::picture(gpu, view.output)));
        match old {
            Some(old) => Self {
                view,
                finished,
                ..old
            },
            None => Self {
                purpose: plan.purpose,
                targets: Targets::new(gpu, view.size, samples),
                view,
                finished,
                meshes: MeshView::default(),
                post: PostView::default(),
            },
        }
    }
}
