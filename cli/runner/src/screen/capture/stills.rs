//! Saves the pictures of cameras that scripts ask for.

use super::source::resolution;
use crate::run::say;
use perro_capture::encode_png;
use perro_render::{Pixels, Shot, Subject};
use perro_scripting::{Still, StillOf};
use perro_world::Nodes;
use std::sync::mpsc::{Receiver, channel};

/// The pictures of one frame, each with its path.
pub(crate) struct Stills(Vec<(String, Receiver<Pixels>)>);

impl Stills {
    pub(crate) fn ask(
        wanted: Vec<Still>,
        nodes: &Nodes,
        window: [u32; 2],
        shots: &mut Vec<Shot>,
    ) -> Self {
        if perro_jobs::IS_WEB && !wanted.is_empty() {
            say("warning: a picture was not saved: that is not available in a browser");
            return Self(Vec::new());
        }
        let ask = |Still { of, path }| {
            let (subject, size) = match of {
                StillOf::Camera(camera, size) => (Subject::Camera(camera), size.or(Some(window))),
                StillOf::Stream(stream) => (Subject::Picture(stream), resolution(nodes, stream)),
            };
            let (send, receive) = channel();
            shots.extend(size.map(|size| Shot {
                subject,
                size: size.into(),
                transparent: false,
                deliver: Box::new(move |pixels| drop(send.send(pixels))),
            }));
            (path, receive)
        };
        Self(wanted.into_iter().map(ask).collect())
    }

    /// Waits for them, so that the files are there in the next frame.
    pub(crate) fn save(self) {
        for (path, pixels) in self.0 {
            let nothing = format!(
                "the node for `{path}` is gone, hidden, disabled or no camera stream, or the GPU was lost"
            );
            let pixels = pixels.recv().map_err(|_| std::io::Error::other(nothing));
            let file = pixels.map(|it| encode_png(it.size, &it.rgba));
            let roots = &perro_modules::services().roots;
            if let Err(cause) = file.and_then(|file| roots.save_asset(&path, &file)) {
                say(&format!("warning: a picture was not saved: {cause}"));
            }
        }
    }
}
