//! The pictures of cameras. One that is saved is that of the frame in which it was asked for.

use crate::calls::NodesModule;
use crate::calls::textures::TexturesModule;
use crate::lanes::Access;
use crate::picture::{Still, StillOf, picture};
use perro_assets::{Assets, has_extension};
use perro_ids::{NodeID, TextureID};
use perro_modules::log::not_available;
use perro_nodes::{NodeType, UiImage};

/// The longest side that every GPU can draw.
const LONGEST_SIDE: u32 = 8192;

fn is_drawn() -> bool {
    let is_drawn = perro_journal::observe("draw", picture().is_drawn);
    if !is_drawn {
        not_available("in a headless game, the picture of a camera");
    }
    is_drawn
}

/// Has the picture saved once this frame is drawn, unless there is a `fault`.
fn save(assets: &Assets, of: StillOf, path: &str, fault: Option<&str>) -> bool {
    if !is_drawn() {
        return false;
    }
    let has_root = ["user://", "res://"].iter().any(|it| path.starts_with(it));
    let is_whole = has_root || std::path::Path::new(path).is_absolute();
    if let Some(fault) = fault.or((!is_whole).then_some("use a `user://` or an absolute path")) {
        assets.warn(&format!("warning: cannot save `{path}`: {fault}"));
        return false;
    }
    if !has_extension(path, "png") {
        assets.warn(&format!(
            "warning: `{path}` is saved as a PNG, whatever its name says"
        ));
    }
    let path = path.to_owned();
    picture().stills.push(Still { of, path });
    true
}

impl TexturesModule<'_> {
    /// A texture that shows the picture of a camera stream node: the same one for the same node.
    /// Its pixels stay on the GPU.
    pub fn camera_stream(&self, stream: NodeID) -> TextureID {
        if !is_drawn() || stream.is_nil() {
            return TextureID::nil();
        }
        let streams = &mut picture().wishes.streams;
        let known = streams.iter().find(|it| it.1 == stream).map(|it| it.0);
        known.unwrap_or_else(|| {
            // A real texture holds the ID, so that no other gets it.
            let id = self.create_from_rgba(1, 1, &[0; 4]);
            streams.push((id, stream));
            id
        })
    }

    /// The same as [`Self::camera_stream`].
    pub fn camera(&self, stream: NodeID) -> TextureID {
        self.camera_stream(stream)
    }

    /// Saves that picture as a PNG file, which is there in the next frame.
    pub fn camera_stream_save_image(&self, stream: NodeID, path: impl AsRef<str>) -> bool {
        let fault = stream.is_nil().then_some("the stream is nil");
        save(self.0, StillOf::Stream(stream), path.as_ref(), fault)
    }
}

impl<RT: Access> NodesModule<'_, RT> {
    /// Saves what a camera sees, active or not, as a PNG file of the window's size. The file is
    /// there in the next frame.
    pub fn save_camera_image(&mut self, camera: NodeID, path: impl AsRef<str>) -> bool {
        self.save_still(camera, path.as_ref(), None)
    }

    /// The same, at a size in pixels.
    pub fn save_camera_image_sized(
        &mut self,
        camera: NodeID,
        path: impl AsRef<str>,
        width: u32,
        height: u32,
    ) -> bool {
        self.save_still(camera, path.as_ref(), Some([width, height]))
    }

    fn save_still(&mut self, camera: NodeID, path: &str, size: Option<[u32; 2]>) -> bool {
        let game = self.0.game("using the picture of a camera");
        let fits = (size.iter().flatten()).all(|side| (1..=LONGEST_SIDE).contains(side));
        let fault = match game.nodes.kind(camera) {
            Some(NodeType::Camera2D | NodeType::Camera3D) if fits => None,
            Some(NodeType::Camera2D | NodeType::Camera3D) => {
                Some("each side must be from 1 to 8192")
            }
            _ => Some("the node is no camera"),
        };
        save(game.assets, StillOf::Camera(camera, size), path, fault)
    }

    /// Makes a `UiImage` show the picture of a camera stream node.
    pub fn camera_to_image(&mut self, stream: NodeID, image: NodeID) -> bool {
        let game = self.0.game("using the picture of a camera");
        let streams = [
            NodeType::CameraStream2D,
            NodeType::CameraStream3D,
            NodeType::UiCameraStream,
        ];
        let is_stream = game
            .nodes
            .kind(stream)
            .is_some_and(|it| streams.contains(&it));
        let texture = is_stream.then(|| TexturesModule(game.assets).camera_stream(stream));
        let show = |texture| {
            game.nodes
                .with_mut(image, |it: &mut UiImage| it.texture = texture)
        };
        texture.filter(|it| !it.is_nil()).and_then(show).is_some()
    }
}
