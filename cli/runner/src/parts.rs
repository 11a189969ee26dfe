//! The big parts of the engine. Each is reached through pointers in a constant, so the linker drops
//! one that a game's `main` does not name.

use crate::engine::add_script_job;
use perro_baked::Settings;
use perro_jobs::GraphBuilder;
use perro_physics::Solvers;
use perro_scripting::Scripts;
use perro_ui::Ui;
use perro_world::Nodes;
use std::cell::Cell;
use std::rc::Rc;

#[cfg(feature = "window")]
pub use crate::screen::{GAMEPADS, GamepadsPart, SOUND, SoundPart};

/// The parts that a game has.
#[derive(Clone, Copy)]
pub struct Parts {
    /// The solvers.
    pub physics: Solvers,
    /// The user interface, and all text.
    pub ui: Option<UiPart>,
    /// The mixer.
    pub sound: Option<SoundPart>,
    /// Gamepads and Joy-Cons.
    pub gamepads: Option<GamepadsPart>,
    /// Sockets, HTTP and TLS.
    pub network: Option<&'static dyn perro_net::transport::Transport>,
    /// Steamworks.
    pub steam: Option<crate::StartSteam>,
    /// Whether it can run a DLC's scripts. A profiler's allocator would clash with theirs.
    pub dlc_scripts: bool,
}

impl Parts {
    /// Whether the game has the part that `project.toml` knows by this name.
    pub(crate) fn has(&self, name: &str) -> bool {
        match name {
            "physics_2d" => self.physics.two.is_some(),
            "physics_3d" => self.physics.three.is_some(),
            "importers" => cfg!(feature = "importers"),
            "ui" => self.ui.is_some(),
            "sound" => self.sound.is_some(),
            "network" => self.network.is_some(),
            _ => false,
        }
    }
}

#[cfg(feature = "dev")]
impl Parts {
    /// Every part that needs no file beside the program.
    pub const ALL: Self = Self {
        physics: Solvers::BOTH,
        ui: Some(UI),
        sound: Some(SOUND),
        gamepads: Some(GAMEPADS),
        network: Some(&perro_transport::SOCKETS),
        steam: None,
        dlc_scripts: true,
    };
}

/// See [`UI`].
#[derive(Clone, Copy)]
pub struct UiPart {
    pub(crate) new: fn(&Settings, &mut Nodes) -> Ui,
    pub(crate) add_signal_jobs: fn(&mut GraphBuilder),
    pub(crate) add_jobs: fn(&mut GraphBuilder),
    #[cfg(feature = "window")]
    pub(crate) shown: crate::screen::ShownUi,
}

/// The user interface, and all text.
pub const UI: UiPart = UiPart {
    new: Ui::new,
    add_signal_jobs: |graph| {
        let queue = Rc::new(Cell::new(Vec::new()));
        let taken = Rc::clone(&queue);
        graph.exclusive(
            "take ui signals",
            move |ui: &mut Ui, scripts: &mut Scripts| {
                scripts.focus.now = ui.focused();
                queue.set(ui.take_signals())
            },
        );
        add_script_job(graph, "ui signals", move |game| {
            for (signal, args) in taken.take() {
                game.emit(signal, &args);
            }
        });
    },
    add_jobs: |graph| {
        graph.exclusive("ui focus", |ui: &mut Ui, scripts: &mut Scripts| {
            scripts.focus.wish.take().inspect(|&id| ui.focus(id));
        });
        Ui::add_jobs(graph);
    },
    #[cfg(feature = "window")]
    shown: crate::screen::SHOWN_UI,
};

/// A headless game has neither device.
#[cfg(not(feature = "window"))]
mod absent {
    /// See [`SOUND`].
    pub type SoundPart = ();
    /// The mixer.
    pub const SOUND: SoundPart = ();
    /// See [`GAMEPADS`].
    pub type GamepadsPart = ();
    /// Gamepads and Joy-Cons.
    pub const GAMEPADS: GamepadsPart = ();
}

#[cfg(not(feature = "window"))]
pub use absent::*;
