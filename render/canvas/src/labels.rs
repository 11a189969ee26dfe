//! `Label2D` and `Label3D`. Each is set in pixels of its own, about as many as it covers in the
//! view that shows it largest, and a frame puts those into each view.

use crate::Store;
use crate::rows::{Frame, Scribe};
use glam::{Affine2, Mat4, Quat, Vec2, Vec3, Vec4, Vec4Swizzles};
use perro_gpu::Stage;
use perro_ids::NodeID;
use perro_math::Color;
use perro_nodes::{Label2D, Label3D, NodeType, UiCornerRadii, UiRect, UiTextAlign};
use perro_sight::{Seen, View};
use perro_ui::{Mark, Passage, Rect, Rgba, Shape, Ui, radii};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// All that a label's rows depend on.
#[derive(Clone, PartialEq)]
struct Look {
    /// In 3D its size and width are left to work out.
    passage: Passage,
    v_align: UiTextAlign,
    color: Rgba,
    extent: Vec2,
    /// In 3D: the backdrop, its corners, and the padding.
    plate: Option<(Rgba, UiCornerRadii, UiRect)>,
}

/// A label in one view.
struct Sighting {
    /// Its middle and its sides, in clip space.
    axes: [Vec4; 3],
    /// The pixels of its box, and the size of its font.
    extent: Vec2,
    font_size: f32,
    tests_depth: bool,
    /// Labels are drawn from the least to the greatest.
    depth: (bool, f32),
}

#[derive(Default)]
struct Entry {
    look: Option<Look>,
    run: Range<u32>,
    /// By view.
    sightings: Vec<Option<Sighting>>,
}

#[derive(Default)]
pub(crate) struct Labels {
    entries: FxHashMap<NodeID, Entry>,
}

fn pixels(view: &View) -> Vec2 {
    Vec2::from(view.output.map(|side| side as f32))
}

/// From the 2D and the 3D world to the clip space of a view.
fn to_clip(view: &View) -> (Affine2, Mat4) {
    let flat = view.eye_2d.map(|eye| view.clip_2d(&eye));
    let deep = (view.eye_3d).map(|eye| eye.projection(view.aspect()) * eye.view());
    (flat.unwrap_or_default(), deep.unwrap_or_default())
}

fn flat(it: &Label2D, seen: &Seen, view: &View, to_clip: Affine2) -> Option<Sighting> {
    (view.eye_2d).filter(|eye| seen.is_shown(view.world, eye.mask))?;
    let (pose, half) = (seen.pose_2d(), pixels(view) / 2.0);
    let (turn, size) = (
        Vec2::from_angle(pose.rotation),
        Vec2::from(it.size.to_array()) * Vec2::from(pose.scale.to_array()),
    );
    let [across, down] =
        [turn * size.x, -turn.perp() * size.y].map(|side| to_clip.transform_vector2(side));
    let extent = Vec2::new((across * half).length(), (down * half).length());
    // The top left corner goes on a pixel, so that upright text is sharp.
    let corner = to_clip.transform_point2(pose.position.to_array().into()) - (across + down) / 2.0;
    let middle = ((corner + 1.0) * half).round() / half - 1.0 + (across + down) / 2.0;
    Some(Sighting {
        axes: [
            middle.extend(0.0).extend(1.0),
            across.extend(0.0).extend(0.0),
            down.extend(0.0).extend(0.0),
        ],
        extent: (extent * 16.0).round() / 16.0,
        font_size: it.font_size * pose.scale.y.abs() * view.canvas_scale() * pixels(view).y
            / view.logical.y,
        tests_depth: false,
        depth: (true, seen.z_index as f32),
    })
}

fn deep(it: &Label3D, seen: &Seen, view: &View, to_clip: Mat4) -> Option<Sighting> {
    let eye = view
        .eye_3d
        .filter(|eye| seen.is_shown(view.world, eye.mask))?;
    let pose = seen.pose_3d();
    let own = Vec4::new(
        pose.rotation.x,
        pose.rotation.y,
        pose.rotation.z,
        pose.rotation.w,
    );
    let turn = if it.lock_orientation {
        own.try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4)
    } else {
        eye.rotation
    };
    let place = Vec3::from((pose.position + it.offset).to_array());
    let distance = (eye.rotation * Vec3::NEG_Z).dot(place - eye.position);
    let mut size = Vec2::new(it.size.x * pose.scale.x, it.size.y * pose.scale.y);
    let is_perspective = to_clip.row(3).xyz() != Vec3::ZERO;
    if is_perspective && (0.0..it.shrink_distance).contains(&distance) {
        size *= distance / it.shrink_distance;
    }
    let axes = [
        place.extend(1.0),
        (turn * Vec3::X * size.x).extend(0.0),
        (turn * Vec3::NEG_Y * size.y).extend(0.0),
    ]
    .map(|it| to_clip * it);
    let [across, down] =
        [axes[1], axes[2]].map(|side| side.xy() * axes[0].w - axes[0].xy() * side.w);
    let is_reversed = across.perp_dot(down) * size.x * size.y > 0.0;
    // Steps keep a label that moves from being set anew in every frame.
    let facing = to_clip * (eye.rotation * Vec3::Y * size.y.abs()).extend(0.0);
    let shown = facing.y * pixels(view).y / 2.0 / axes[0].w.max(1e-3);
    let wanted = shown.max(it.font_size.min(1.5 * shown)).min(512.0).max(8.0);
    let height = std::iter::successors(Some(8.0), |it| Some(it * 1.25)).find(|&it| it >= wanted)?;
    (!(it.lock_orientation && it.backface_cull && is_reversed)).then_some(Sighting {
        axes,
        extent: Vec2::new((size.x / size.y).abs(), 1.0) * height,
        font_size: height,
        tests_depth: !it.visible_through_objects,
        depth: (false, -distance),
    })
}

impl Sighting {
    /// Text may overflow its box, so this is generous.
    fn is_near_view(&self) -> bool {
        let [middle, across, down] = self.axes;
        let reach =
            2.0 * (across.abs() + down.abs()) + Vec4::new(0.5, 0.5, 0.0, 0.0) * middle.w.abs();
        let has_area = self.extent.min_element() > 0.0 && self.extent.is_finite();
        has_area && (middle.xy().abs() - reach.xy()).max_element() < middle.w + reach.w
    }
}

fn look(stage: &Stage<'_>, seen: &Seen, sighting: &Sighting) -> Option<Look> {
    let tinted = |color: Color| Vec4::from(color.to_rgba()) * Vec4::from(seen.tint);
    macro_rules! look {
        ($it:ident, $plate:expr) => {
            Look {
                passage: Passage {
                    text: $it.text.clone(),
                    font: $it.font.clone(),
                    is_field: false,
                    size: sighting.font_size,
                    width: sighting.extent.x,
                    wraps: seen.kind == NodeType::Label2D,
                    align: $it.h_align,
                },
                v_align: $it.v_align,
                color: tinted($it.color),
                extent: sighting.extent,
                plate: $plate,
            }
        };
    }
    (stage.nodes.with(seen.id, |it: &Label2D| look!(it, None))).or_else(|| {
        (stage.nodes).with(seen.id, |it: &Label3D| {
            look!(
                it,
                Some((tinted(it.backdrop_color), it.corner_radii, it.padding))
            )
        })
    })
}

fn marks(stage: &Stage<'_>, ui: &mut Ui, look: &Look) -> Option<Vec<Mark>> {
    let (typesetter, mut rect) = (ui.typesetter.as_mut()?, Rect::new(Vec2::ZERO, look.extent));
    let mark = |rect, shape| Mark {
        rect,
        clip: Rect::around(Vec2::ZERO, Vec2::splat(1e6)),
        turn: (Vec2::ZERO, 0.0),
        is_popup: false,
        shape,
    };
    let (mut marks, mut passage) = (Vec::new(), look.passage.clone());
    if let Some((backdrop, corners, padding)) = look.plate {
        marks.extend(
            (backdrop.w > 0.0)
                .then(|| mark(rect, Shape::plain(backdrop, radii(corners, rect.size)))),
        );
        rect = rect.inset(padding, rect.size);
        passage.width = rect.size.x;
        let trial = typesetter.set(stage.assets, &passage);
        let widest = trial
            .lines
            .iter()
            .fold(0.0, |most, it| (it.span.end - it.span.start).max(most));
        passage.size *= (rect.size.y / trial.height()).min(rect.size.x / widest);
    }
    let setting = typesetter.set(stage.assets, &passage);
    rect.min.y = setting.top_in(rect, look.v_align);
    marks.push(mark(
        rect,
        Shape::Text {
            setting,
            color: look.color,
        },
    ));
    Some(marks)
}

impl Labels {
    pub(crate) fn follow(
        &mut self,
        stage: &mut Stage<'_>,
        ui: &mut Ui,
        views: &[(View, Option<NodeID>)],
        store: &mut Store,
        anew: bool,
    ) {
        let (nodes, sight, mut draft) = (stage.nodes, stage.sight, Vec::new());
        self.entries
            .values_mut()
            .for_each(|entry| entry.sightings.clear());
        let views = Vec::from_iter(views.iter().map(|(view, _)| (view, to_clip(view))));
        let kinds = [NodeType::Label2D, NodeType::Label3D].into_iter();
        for seen in kinds
            .flat_map(|kind| sight.of_type(nodes, kind))
            .filter(|it| it.visible)
        {
            let sighting = |&(view, (clip_2d, clip_3d)): &(&View, (Affine2, Mat4))| {
                let sighting = nodes
                    .with(seen.id, |it| flat(it, seen, view, clip_2d))
                    .or_else(|| nodes.with(seen.id, |it| deep(it, seen, view, clip_3d)));
                sighting?.filter(Sighting::is_near_view)
            };
            let entry = self.entries.entry(seen.id).or_default();
            entry.sightings.extend(views.iter().map(sighting));
            let largest = entry
                .sightings
                .iter()
                .flatten()
                .max_by(|a, b| a.font_size.total_cmp(&b.font_size));
            let look = largest.and_then(|it| look(stage, seen, it));
            if anew || entry.look != look {
                let marks = look.as_ref().and_then(|look| marks(stage, ui, look));
                let mut scribe = Scribe {
                    stage,
                    store,
                    typesetter: ui.typesetter.as_deref_mut(),
                    density: 1.0,
                };
                draft.clear();
                for mark in marks.iter().flatten() {
                    scribe.write(mark, &mut draft);
                }
                store.rows.store(stage, &mut entry.run, &draft);
                entry.look = look;
            }
        }
        self.entries.retain(|_, entry| {
            if entry.sightings.is_empty() {
                store.rows.store(stage, &mut entry.run, &[]);
            }
            !entry.sightings.is_empty()
        });
    }

    /// The rows to draw in the view with this index, in order. Their frames are added to `frames`.
    pub(crate) fn seen_in(&self, index: usize, frames: &mut Vec<Frame>) -> Vec<(Range<u32>, u32)> {
        let seen = self.entries.iter().filter_map(|(id, it)| {
            Some((
                id,
                it,
                it.sightings.get(index)?.as_ref()?,
                it.look.as_ref()?,
            ))
        });
        let mut seen = Vec::from_iter(seen);
        seen.sort_unstable_by(|a, b| {
            let (one, other) = (a.2.depth, b.2.depth);
            (one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)))
                .then(a.0.index().cmp(&b.0.index()))
        });
        let runs = seen.into_iter().map(|(_, entry, sighting, look)| {
            frames.push(Frame::new(sighting.axes, look.extent, sighting.tests_depth));
            (entry.run.clone(), frames.len() as u32 - 1)
        });
        runs.collect()
    }
}
