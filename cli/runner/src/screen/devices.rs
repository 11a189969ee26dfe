//! Plugs in what a drawn game may have besides its picture: sound, controllers, text and the clipboard.

use crate::engine::Wiring;
use crate::run::say;
use perro_assets::{Assets, Baked};
use perro_baked::Settings;
use perro_gamepads::Gamepads;
use perro_input::{Input, InputEvent};
use perro_jobs::{GraphBuilder, Resources};
use perro_media::Sound;
use perro_physics::PhysicsWorlds;
use perro_render::MakeOverlay;
use perro_sound::{Options, Reader, Speaker};
use perro_sounds::Stream;
use perro_ui::Typesetter;
use perro_window::Clipboard;
use perro_world::{Nodes, Time};
use std::sync::Arc;

/// Takes text to copy, or else gives the text to paste.
pub(super) type Exchange = Box<dyn FnMut(Option<String>) -> Result<String, String>>;
/// Passes on what scripts ask of the controllers if it is given their input, and adds what has happened.
pub(super) type Poll = Box<dyn FnMut(Option<&Input>, &mut Vec<InputEvent>)>;

/// What the user interface needs to be seen and typed into.
#[derive(Clone, Copy)]
pub(crate) struct ShownUi {
    pub(crate) typesetter: fn(&Settings) -> Box<dyn Typesetter>,
    pub(crate) overlay: MakeOverlay,
    pub(super) clipboard: fn() -> Exchange,
}

pub(crate) const SHOWN_UI: ShownUi = ShownUi {
    typesetter: perro_text::typesetter,
    overlay: perro_render::overlay,
    clipboard: || {
        let mut clipboard = Clipboard::default();
        Box::new(move |copied| clipboard.exchange(copied))
    },
};

/// See [`GAMEPADS`].
#[derive(Clone, Copy)]
pub struct GamepadsPart(pub(super) fn() -> Option<Poll>);

/// Gamepads and Joy-Cons.
pub const GAMEPADS: GamepadsPart = GamepadsPart(|| {
    let mut gamepads = Gamepads::open(say)?;
    Some(Box::new(move |input, events| {
        for &(index, request) in input.map_or(&[][..], Input::device_requests) {
            gamepads.grant(index, request);
        }
        gamepads.listen(events);
    }))
});

/// See [`SOUND`].
#[derive(Clone, Copy)]
pub struct SoundPart(pub(crate) fn(&Settings, &Wiring, &mut Resources, &mut GraphBuilder));

struct Decoding(Stream);

impl Reader for Decoding {
    fn read(&mut self, frame: u32, out: &mut [f32]) {
        self.0.seek(frame);
        self.0.read(out);
    }
}

fn open(sound: Baked<Sound>) -> Result<Box<dyn Reader>, String> {
    Ok(Box::new(Decoding(
        Stream::new(sound).map_err(|it| it.to_string())?,
    )))
}

/// The mixer.
pub const SOUND: SoundPart = SoundPart(|settings, wiring, resources, graph| {
    let Wiring {
        desk,
        picture,
        is_audible,
        ..
    } = *wiring;
    resources.insert(Speaker::new(
        settings,
        Options {
            desk,
            open,
            is_audible,
        },
    ));
    graph.exclusive(
        "sound",
        |speaker: &mut Speaker, nodes: &mut Nodes, assets: &Arc<Assets>, time: &Time| {
            speaker.follow(nodes, assets, time.delta);
        },
    );
    // Sound meets the colliders of the last step. To settle them first would let it change the game.
    graph.exclusive(
        "sound propagation",
        move |speaker: &mut Speaker, nodes: &Nodes, physics: &PhysicsWorlds, input: &Input| {
            speaker.propagate(nodes, physics);
            speaker.draw_rays(
                nodes,
                input.mouse().viewport_size().to_array(),
                &mut picture.lock().wishes.shapes,
            );
        },
    );
});
