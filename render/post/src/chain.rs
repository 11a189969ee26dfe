//! Fuses steps into as few passes as they allow.

use crate::exposure::Exposure;
use crate::passes::{Facts, Param, Pass, Recorder, flag};
use crate::steps::{Read, Step};
use glam::{UVec2, Vec2};
use perro_nodes::CameraProjection;
use perro_sight::View;
use wgpu::TextureView;

/// A custom shader that reads this many params finds zeros past its own.
const LEAST_PARAMS: usize = 64;
/// The most texels between the taps of a glow's last blur, and the most blurs.
const WIDEST_GAP: f32 = 2.0;
const MOST_BLURS: usize = 8;

/// How a picture holds its colours.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// With alpha multiplied in, and perhaps NaN, which any filter would spread.
    Raw,
    /// With alpha multiplied in, as a filter needs it.
    Multiplied,
    /// With alpha apart, as a custom shader expects it.
    Straight,
}

/// A pass that can still take changes.
#[derive(Default)]
struct Draft {
    read: Read,
    changes: Vec<Param>,
    other: Option<TextureView>,
    /// Stops, whether `other` holds more, and the tone map's headroom or 0.
    tone: Param,
    fills_alpha: bool,
}

/// The effects of one view, part of the way through.
pub(crate) struct Chain<'a, 'b> {
    recorder: &'a mut Recorder<'b>,
    view: &'a View,
    picture: TextureView,
    form: Form,
    draft: Option<Draft>,
    /// Whether nothing lies behind the picture. Alpha is then only a channel that effects hand on.
    is_opaque: bool,
}

impl<'a, 'b> Chain<'a, 'b> {
    pub(crate) fn new(
        recorder: &'a mut Recorder<'b>,
        view: &'a View,
        scene: &TextureView,
        is_opaque: bool,
    ) -> Self {
        Self {
            recorder,
            view,
            picture: scene.clone(),
            form: Form::Raw,
            draft: None,
            is_opaque,
        }
    }

    pub(crate) fn add(&mut self, step: &Step) {
        match *step {
            Step::Read(read) => {
                self.bring_to(self.filtered_form());
                self.draft.get_or_insert_default().read = read;
            }
            Step::Change(params, ref table) => {
                if table.is_some() && self.draft.as_ref().is_some_and(|it| it.other.is_some()) {
                    self.bring_to(self.filtered_form());
                }
                let draft = self.draft.get_or_insert_default();
                draft.changes.extend(params);
                if let Some(table) = table {
                    draft.other = Some(table.view.clone());
                }
            }
            Step::Bloom {
                strength,
                threshold,
                radius,
            } => self.bloom(strength, threshold, radius),
            Step::Custom(ref pipeline, ref params) => self.custom(pipeline, params),
        }
    }

    /// Exposes and maps the picture, to `target` if there is one.
    pub(crate) fn end(
        mut self,
        exposure: &mut Exposure,
        tone_map: Option<f32>,
        target: Option<&TextureView>,
    ) -> TextureView {
        if exposure.is_automatic() && self.draft.is_some() {
            self.bring_to(self.filtered_form());
        }
        let forms = [self.is_straight(), self.is_opaque];
        let adapted = exposure.adapt(self.recorder, &self.picture, forms);
        let mut draft = self.draft.take().unwrap_or_default();
        let headroom = tone_map.unwrap_or(0.0);
        draft.tone = [exposure.stops, flag(adapted.is_some()), headroom, 0.0];
        draft.other = adapted.or(draft.other);
        draft.fills_alpha = self.is_opaque;
        let forms = [self.is_straight(), false];
        draft.run(self.recorder, &self.picture, forms, target)
    }

    fn is_straight(&self) -> bool {
        self.is_opaque || self.form == Form::Straight
    }

    fn filtered_form(&self) -> Form {
        match self.is_opaque {
            true => Form::Straight,
            false => Form::Multiplied,
        }
    }

    /// Leaves no draft, and the picture in this form.
    fn bring_to(&mut self, form: Form) {
        if self.draft.is_some() || self.form != form {
            let draft = self.draft.take().unwrap_or_default();
            let forms = [self.is_straight(), form == Form::Straight];
            self.picture = draft.run(self.recorder, &self.picture, forms, None);
            self.form = form;
        }
    }

    fn bloom(&mut self, strength: f32, threshold: f32, radius: f32) {
        self.bring_to(self.filtered_form());
        let half = self.view.logical / 2.0;
        let size = (half.as_uvec2()).clamp(UVec2::ONE, self.view.size.into());
        // The taps of a wide blur lie far apart, and narrower ones fill the gaps between them.
        let gaps = std::iter::successors(Some(radius), |&it| (it > WIDEST_GAP).then_some(it / 2.0));
        let blur = |gap: f32| Vec2::AXES.map(|axis| Read::Blur(axis * gap / half));
        let bright = Read::Bright(threshold, size.as_vec2().recip());
        let mut glow = self.picture.clone();
        for read in [bright]
            .into_iter()
            .chain(gaps.take(MOST_BLURS).flat_map(blur))
        {
            let target = self.recorder.spare(size.into(), &[&self.picture, &glow]);
            let draft = Draft {
                read,
                ..Draft::default()
            };
            glow = draft.run(self.recorder, &glow, [true; 2], Some(&target));
        }
        let draft = self.draft.get_or_insert_default();
        (draft.read, draft.other) = (Read::Glow(strength), Some(glow));
    }

    fn custom(&mut self, pipeline: &wgpu::RenderPipeline, params: &[Param]) {
        self.bring_to(Form::Straight);
        let mut padded = params.to_vec();
        padded.resize(params.len().max(LEAST_PARAMS), [0.0; 4]);
        let pass = Pass {
            facts: facts(self.view, params.len()),
            ..Pass::new(pipeline, &self.picture, &padded)
        };
        self.picture = self.recorder.run(&pass, None);
    }
}

impl Draft {
    /// `is_straight` is said of the picture, and then of the result.
    fn run(
        self,
        recorder: &mut Recorder<'_>,
        picture: &TextureView,
        is_straight: [bool; 2],
        target: Option<&TextureView>,
    ) -> TextureView {
        let pipeline = match self.read == Read::Plain && self.changes.is_empty() {
            true => &recorder.passes.plain,
            false => &recorder.passes.effects,
        };
        let [reads, writes] = is_straight.map(flag);
        let count = (self.changes.len() / 4) as f32;
        let forms = [reads, writes, flag(self.fills_alpha), count];
        let params = [&[forms, self.tone], &self.read.params(), &self.changes[..]].concat();
        let pass = Pass::new(pipeline, picture, &params).with(self.other.as_ref());
        recorder.run(&pass, target)
    }
}

fn facts(view: &View, param_count: usize) -> Facts {
    let (near, far) = view.eye_3d.map_or((0.1, 1e6), |eye| eye.depth_range());
    Facts {
        resolution: view.logical.into(),
        inv_resolution: view.logical.recip().into(),
        time: [view.time.elapsed as f32; 2],
        near,
        far,
        projection_mode: match view.eye_3d.map(|eye| eye.projection) {
            Some(CameraProjection::Orthographic { .. }) => 1,
            Some(CameraProjection::Frustum { .. }) => 2,
            _ => 0,
        },
        param_count: param_count as u32,
    }
}
