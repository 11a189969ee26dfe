//! Finds what a capture is to record.

use perro_ids::NodeID;
use perro_nodes::{CameraStream2D, CameraStream3D, NodeType, SubView2D, SubView3D, UiCameraStream};
use perro_render::Subject;
use perro_screen::capture::CaptureSource;
use perro_world::Nodes;

const TARGETS: &[NodeType] = &[
    NodeType::CameraStream2D,
    NodeType::CameraStream3D,
    NodeType::UiCameraStream,
    NodeType::SubView2D,
    NodeType::SubView3D,
    NodeType::UiSubView,
];

#[derive(Debug, thiserror::Error)]
pub(crate) enum SourceError {
    #[error("no node is named `{name}`; the capture needs {wanted}")]
    Missing { name: String, wanted: &'static str },
    #[error("`{name}` is a {kind:?}, but the capture needs {wanted}")]
    Kind {
        name: String,
        kind: NodeType,
        wanted: &'static str,
    },
    #[error("`{0}` has no picture, because it has not been visible")]
    Hidden(String),
}

pub(super) struct Source {
    /// `None` if a script supplies the frames.
    pub(super) subject: Option<Subject>,
    /// The window that it stands for, or its own picture.
    pub(super) size: [u32; 2],
}

impl Source {
    pub(super) fn find(
        source: &CaptureSource,
        nodes: &Nodes,
        window: [u32; 2],
        pictures: &[(NodeID, [u32; 2])],
    ) -> Result<Self, SourceError> {
        let camera = |name, kind, wanted| find(nodes, name, &[kind], wanted).map(Subject::Camera);
        let target = |name: &String, kinds, wanted| {
            let node = find(nodes, name, kinds, wanted)?;
            let laid_out = || pictures.iter().find(|it| it.0 == node).map(|it| it.1);
            let size = resolution(nodes, node)
                .or_else(laid_out)
                .ok_or_else(|| SourceError::Hidden(name.clone()))?;
            Ok((Subject::Picture(node), size))
        };
        let (subject, size) = match source {
            CaptureSource::Main => (Subject::Main, window),
            CaptureSource::Camera2D(name) => {
                (camera(name, NodeType::Camera2D, "a Camera2D")?, window)
            }
            CaptureSource::Camera3D(name) => {
                (camera(name, NodeType::Camera3D, "a Camera3D")?, window)
            }
            CaptureSource::UiSubView(name) => target(name, &[NodeType::UiSubView], "a UiSubView")?,
            CaptureSource::RenderTarget(name) => {
                target(name, TARGETS, "a camera stream or a sub-view")?
            }
        };
        let subject = Some(subject);
        Ok(Self { subject, size })
    }

    pub(super) fn node(&self) -> Option<NodeID> {
        match self.subject? {
            Subject::Main => None,
            Subject::Camera(node) | Subject::Around(node, _) | Subject::Picture(node) => Some(node),
        }
    }
}

/// The first node of one of `kinds` that has this name, or else this ID.
fn find(
    nodes: &Nodes,
    name: &str,
    kinds: &[NodeType],
    wanted: &'static str,
) -> Result<NodeID, SourceError> {
    let mut fitting = kinds.iter().flat_map(|&kind| nodes.of_type(kind));
    // An ID's own parser also takes hexadecimal without `0x`, and so names such as `Face`.
    let written = || {
        name.parse()
            .ok()
            .filter(|_| name.contains(':') || name.starts_with("0x"))
    };
    let node = (fitting.find(|&id| nodes.name(id).is_some_and(|it| it == name)))
        .or_else(|| nodes.find(NodeID::nil(), name))
        .or_else(|| name.parse().ok().map(NodeID::from_u64).or_else(written));
    let name = name.to_owned();
    match node.and_then(|node| Some((node, nodes.kind(node)?))) {
        Some((node, kind)) if kinds.contains(&kind) => Ok(node),
        Some((_, kind)) => Err(SourceError::Kind { name, kind, wanted }),
        None => Err(SourceError::Missing { name, wanted }),
    }
}

/// The size of the picture of a camera stream or a sub-view, unless layout decides it.
pub(super) fn resolution(nodes: &Nodes, id: NodeID) -> Option<[u32; 2]> {
    let size = (nodes.with(id, |it: &CameraStream2D| it.stream.resolution))
        .or_else(|| nodes.with(id, |it: &CameraStream3D| it.stream.resolution))
        .or_else(|| nodes.with(id, |it: &UiCameraStream| it.stream.resolution))
        .or_else(|| nodes.with(id, |it: &SubView2D| it.sub_view.resolution))
        .or_else(|| nodes.with(id, |it: &SubView3D| it.sub_view.resolution))?;
    Some([size.x, size.y].map(|side| side.max(1)))
}
