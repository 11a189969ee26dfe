//! The views that a frame needs.

use crate::Size;
use crate::cameras::{Cameras, Eyes, eye_2d, eye_3d};
use perro_gpu::Stage;
use perro_ids::NodeID;
use perro_math::UVector2;
use perro_math::srgb::to_linear;
use perro_nodes::{
    CameraStream, CameraStream2D, CameraStream3D, NodeType, SubView, SubView2D, SubView3D,
    UiCameraStream, UiSubView,
};
use perro_sight::Seen;
use perro_ui::Ui;

/// What lies behind a world that has no sky.
const BACKGROUND: [f32; 4] = [0.051, 0.064, 0.079, 1.0];
/// The most pixels to a side of a stream or sub-view.
const LONGEST_SIDE: u32 = 8192;

/// What a view is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Purpose {
    /// The picture of a camera stream or sub-view.
    Picture(NodeID),
    Window,
    Shot(usize),
}

/// A view to draw.
pub(crate) struct Plan {
    pub(crate) purpose: Purpose,
    pub(crate) eyes: Eyes,
    pub(crate) size: Size,
    /// With alpha multiplied in. A sky is drawn only over an opaque one.
    pub(crate) background: [f32; 4],
    pub(crate) is_main: bool,
}

impl Plan {
    /// The main world through its active cameras.
    pub(crate) fn main(stage: &Stage<'_>, cameras: &Cameras, purpose: Purpose, size: Size) -> Self {
        let mut eyes = cameras.look(stage, default_eyes(NodeID::nil(), &SubView::default()));
        eyes.effects.extend(stage.wishes.post.effects().cloned());
        Self {
            is_main: true,
            background: stage.gpu.quality.clear_color.map_or(BACKGROUND, linear),
            ..Self::through(eyes, purpose, size)
        }
    }

    pub(crate) fn through(eyes: Eyes, purpose: Purpose, size: Size) -> Self {
        Self {
            purpose,
            eyes,
            size,
            background: BACKGROUND,
            is_main: false,
        }
    }

    /// The pictures of the visible streams and sub-views, each before those that can show it.
    pub(crate) fn pictures(stage: &Stage<'_>, cameras: &Cameras, ui: &Ui) -> Vec<Self> {
        const KINDS: [NodeType; 6] = [
            NodeType::SubView2D,
            NodeType::SubView3D,
            NodeType::CameraStream2D,
            NodeType::CameraStream3D,
            NodeType::UiSubView,
            NodeType::UiCameraStream,
        ];
        let Stage { nodes, sight, .. } = *stage;
        let hosts = KINDS.iter().flat_map(|&kind| sight.of_type(nodes, kind));
        // A stream whose texture a script has taken may be shown by any other node.
        let is_lent = |host: &Seen| stage.wishes.streams.iter().any(|it| it.1 == host.id);
        let is_shown = |host: &Seen| {
            host.visible && (!host.kind.is_a(NodeType::UiNode) || ui.rect(host.id).is_some())
        };
        let mut hosts = Vec::from_iter(hosts.filter(|host| is_shown(host) || is_lent(host)));
        hosts.sort_by_cached_key(|&host| {
            let outward = std::iter::successors(Some(host), |host| sight.seen(host.world));
            std::cmp::Reverse(outward.count())
        });
        let plan = |&Seen { id, kind, .. }| {
            let sub_view = |view: &SubView| Self::sub_view(stage, cameras, id, view);
            let stream = |stream: &CameraStream| Self::stream(stage, id, stream);
            match kind {
                NodeType::SubView2D => nodes.with(id, |it: &SubView2D| sub_view(&it.sub_view)),
                NodeType::SubView3D => nodes.with(id, |it: &SubView3D| sub_view(&it.sub_view)),
                NodeType::CameraStream2D => {
                    nodes.with(id, |it: &CameraStream2D| stream(&it.stream))
                }
                NodeType::UiSubView => nodes.with(id, |it: &UiSubView| {
                    sub_view(&view_of(it, ui.picture_size(id)?))
                }),
                NodeType::UiCameraStream => {
                    nodes.with(id, |it: &UiCameraStream| stream(&it.stream))
                }
                _ => nodes.with(id, |it: &CameraStream3D| stream(&it.stream)),
            }?
        };
        hosts.into_iter().filter_map(plan).collect()
    }

    fn stream(stage: &Stage<'_>, id: NodeID, stream: &CameraStream) -> Option<Self> {
        let mut eyes = Eyes::of(stage, stream.camera).filter(|_| stream.enabled)?;
        (eyes.effects).extend(stream.post_processing.effects().cloned());
        Some(Self {
            background: [0.0; 4],
            ..Self::through(
                eyes,
                Purpose::Picture(id),
                size_of_picture(stream.resolution),
            )
        })
    }

    fn sub_view(stage: &Stage<'_>, cameras: &Cameras, id: NodeID, view: &SubView) -> Option<Self> {
        let mut eyes = cameras.look(stage, default_eyes(id, view));
        eyes.effects.extend(view.post_processing.effects().cloned());
        let [red, green, blue, alpha] = view.background.to_rgba();
        view.enabled.then(|| Self {
            background: [red * alpha, green * alpha, blue * alpha, alpha],
            ..Self::through(eyes, Purpose::Picture(id), size_of_picture(view.resolution))
        })
    }
}

fn view_of(it: &UiSubView, [width, height]: [u32; 2]) -> SubView {
    SubView {
        resolution: UVector2::new(width, height),
        post_processing: it.post_processing.clone(),
        enabled: it.enabled,
        view_position: it.view_position,
        view_rotation: it.view_rotation,
        projection: it.projection,
        view_2d_position: it.view_2d_position,
        view_2d_rotation: it.view_2d_rotation,
        view_2d_zoom: it.view_2d_zoom,
        background: it.background,
        ..SubView::default()
    }
}

/// A script may have written any resolution.
fn size_of_picture(UVector2 { x, y }: UVector2) -> Size {
    [x, y].map(|side| side.clamp(1, LONGEST_SIDE)).into()
}

/// How a world is seen while it has no active camera.
fn default_eyes(world: NodeID, view: &SubView) -> Eyes {
    let middle = view.view_2d_position.to_array();
    Eyes {
        world,
        eye_3d: Some(eye_3d(
            view.view_position,
            view.view_rotation,
            view.projection,
        )),
        eye_2d: Some(eye_2d(middle, view.view_2d_rotation, view.view_2d_zoom)),
        effects: Vec::new(),
    }
}

fn linear(color: u32) -> [f32; 4] {
    let [_, red, green, blue] = color.to_be_bytes();
    [red, green, blue, 255].map(|it| to_linear(f32::from(it) / 255.0))
}
