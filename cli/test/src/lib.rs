//! Plays a game inside a test, under `perro test`: with no window, on the fixed clock.
//!
//! A test starts with [`load!`]. Whatever goes wrong panics, and so fails the test. As in `perro_api`, hidden items are no promise.

use perro_ids::NodeID;
use perro_input::{GamepadAxis, GamepadButton, GamepadEvent, InputEvent, KeyCode, MouseButton};
use perro_math::Vector2;
use perro_nodes::NodeData;
use perro_runner::Harness;
use perro_scripting::{Library, LooseContext};
use perro_world::Fit;
use std::path::Path;

/// `(path)`: a new [`Game`] with that scene loaded.
#[macro_export]
#[expect(clippy::crate_in_macro_def, reason = "the scripts are the caller's")]
macro_rules! load {
    ($scene:expr) => {
        $crate::Game::load(
            ::core::env!("CARGO_MANIFEST_DIR"),
            &crate::PERRO_LIBRARY,
            $scene,
        )
    };
}

/// A game that waits to be stepped.
pub struct Game(Harness);

impl Game {
    #[doc(hidden)]
    #[track_caller]
    pub fn load(inside: &str, library: &Library, scene: &str) -> Self {
        let project = Path::new(inside)
            .ancestors()
            .find(|it| it.join("project.toml").is_file());
        let game = match Harness::load(project.expect("the test is in a project"), library, scene) {
            Ok(game) => Self(game),
            Err(error) => panic!("{error}"),
        };
        game.check();
        game
    }

    #[track_caller]
    fn check(&self) {
        assert!(
            !self.0.has_failed(),
            "a script has failed, as it says above"
        );
    }

    /// Runs this many frames, each of one fixed step.
    #[track_caller]
    pub fn step(&mut self, frames: u32) -> &mut Self {
        for _ in 0..frames {
            self.0.step();
            self.check();
        }
        self
    }

    fn send(&mut self, event: InputEvent) -> &mut Self {
        self.0.events.push(event);
        self
    }

    /// Holds a key down, from the next frame on.
    pub fn press(&mut self, key: KeyCode) -> &mut Self {
        self.send(InputEvent::Key { key, down: true })
    }

    /// Lets it go.
    pub fn release(&mut self, key: KeyCode) -> &mut Self {
        self.send(InputEvent::Key { key, down: false })
    }

    /// Types text, in the next frame.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.send(InputEvent::Text(text.into()))
    }

    /// Puts the cursor at a pixel, counted from the top left.
    pub fn move_mouse(&mut self, to: Vector2) -> &mut Self {
        self.send(InputEvent::Cursor(to))
    }

    /// Holds a button of the mouse down.
    pub fn press_mouse(&mut self, button: MouseButton) -> &mut Self {
        self.send(InputEvent::MouseButton { button, down: true })
    }

    /// Lets it go.
    pub fn release_mouse(&mut self, button: MouseButton) -> &mut Self {
        self.send(InputEvent::MouseButton {
            button,
            down: false,
        })
    }

    fn send_pad(&mut self, event: GamepadEvent) -> &mut Self {
        self.send(InputEvent::Gamepad(0, GamepadEvent::Connected));
        self.send(InputEvent::Gamepad(0, event))
    }

    /// Holds a button of the first gamepad down.
    pub fn press_button(&mut self, button: GamepadButton) -> &mut Self {
        self.send_pad(GamepadEvent::Button { button, down: true })
    }

    /// Lets it go.
    pub fn release_button(&mut self, button: GamepadButton) -> &mut Self {
        self.send_pad(GamepadEvent::Button {
            button,
            down: false,
        })
    }

    /// Moves a stick or a trigger of the first gamepad.
    pub fn set_axis(&mut self, axis: GamepadAxis, value: f32) -> &mut Self {
        self.send_pad(GamepadEvent::Axis { axis, value })
    }

    /// The first node of this name.
    #[track_caller]
    pub fn find(&self, name: &str) -> NodeID {
        match self.0.nodes().find(NodeID::nil(), name) {
            Some(id) => id,
            None => panic!("no node is named `{name}`"),
        }
    }

    /// Reads the first node of this name, as its type or a base of it.
    #[track_caller]
    pub fn read<N: NodeData, T>(&self, name: &str, read: impl FnOnce(&N) -> T) -> T {
        match self.0.nodes().read(self.find(name), Fit::Base, read) {
            Some(value) => value,
            None => panic!("`{name}` is no `{}`", std::any::type_name::<N>()),
        }
    }

    /// Runs `work` with a context like that of a hook on the node of this name. All of the script API works in it.
    #[track_caller]
    pub fn with<T: 'static>(
        &mut self,
        name: &str,
        work: impl FnOnce(&mut LooseContext<'_, '_>) -> T + 'static,
    ) -> T {
        let value = self.0.lend(self.find(name), work);
        self.check();
        value
    }

    /// Whether a script has asked the game to quit.
    pub fn is_closing(&self) -> bool {
        self.0.is_closing()
    }
}
