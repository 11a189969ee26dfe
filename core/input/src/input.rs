//! The input of a running game.
//!
//! Frames and fixed steps run at rates of their own, so each has its own view of the devices. Every
//! event goes into both, and a view forgets its edges once its reader has run: each press is seen by
//! exactly one frame and exactly one fixed step.

use std::mem::swap;
use std::sync::{Mutex, PoisonError};

use perro_baked::{Settings, settings::Action};
use perro_ids::string_to_u64;
use perro_math::Vector2;

use crate::actions::Actions;
use crate::devices::{Devices, slot};
use crate::misses::Misses;
use crate::{
    DeviceRequest, GamepadState, InputCommand, InputEvent, JoyConState, KeyboardState, MouseState,
    Phase, PlayerState, RebindResult,
};

/// How many players can be bound.
pub const MAX_PLAYERS: usize = 256;

/// What the devices say. Nothing that can be read changes through `&self`.
#[derive(Default)]
pub struct Input {
    /// The view that is read: that of the fixed steps during one, and else that of the frames.
    shown: Devices,
    other: Devices,
    events: Vec<InputEvent>,
    actions: Actions,
    players: Vec<PlayerState>,
    commands: Mutex<Vec<InputCommand>>,
    requests: Vec<(usize, DeviceRequest)>,
    misses: Misses,
    canvas: Vector2,
}

impl Input {
    /// No device, the project's actions, and a viewport the size of its canvas.
    pub fn new(settings: &Settings) -> Self {
        let mut input = Self {
            actions: Actions::new(&settings.actions),
            ..Self::default()
        };
        let [width, height] = settings.graphics.aspect_ratio.canvas();
        input.canvas = Vector2::new(width as f32, height as f32);
        input.begin_frame(&[InputEvent::Resized(input.canvas)]);
        input
    }

    /// The size of the project's virtual canvas.
    pub fn canvas(&self) -> Vector2 {
        self.canvas
    }

    /// Takes the actions of `settings`, in place of all that it has.
    pub fn set_actions(&mut self, settings: &Settings) {
        self.actions = Actions::new(&settings.actions);
    }

    /// Carries out the queued commands, then takes in what happened since the previous frame.
    pub fn begin_frame(&mut self, events: &[InputEvent]) {
        self.shown.clear_edges();
        self.run_commands();
        events.clone_into(&mut self.events);
        for event in events {
            self.other.apply(event);
            if let Some(pressed) = self.shown.apply(event) {
                self.actions.offer(pressed);
            }
        }
    }

    /// What happened before this frame, in order.
    pub fn events(&self) -> &[InputEvent] {
        &self.events
    }

    /// Shows what has changed since the previous fixed step, until [`Self::leave_fixed_step`].
    pub fn enter_fixed_step(&mut self) {
        swap(&mut self.shown, &mut self.other);
    }

    /// Shows the frame's input again. Call it once after each [`Self::enter_fixed_step`].
    pub fn leave_fixed_step(&mut self) {
        self.shown.clear_edges();
        swap(&mut self.shown, &mut self.other);
    }

    /// What scripts asked of the controllers during the previous frame, each after the controller's
    /// index. Whoever drives the devices reads this once a frame.
    pub fn device_requests(&self) -> &[(usize, DeviceRequest)] {
        &self.requests
    }

    /// Describes each mistake of a script, such as a misspelt action, that no earlier call has.
    pub fn take_misses(&self) -> Vec<&str> {
        self.misses.take()
    }

    /// Keeps `command` for the start of the next frame.
    pub fn queue(&self, command: InputCommand) {
        let mut commands = self.commands.lock().unwrap_or_else(PoisonError::into_inner);
        commands.push(command);
    }

    fn run_commands(&mut self) {
        self.requests.clear();
        let commands = self.commands.get_mut();
        for command in commands.unwrap_or_else(PoisonError::into_inner).drain(..) {
            match command {
                InputCommand::SetMouseMode(mode) => {
                    (self.shown.mouse.mode, self.other.mouse.mode) = (mode, mode);
                }
                InputCommand::BindPlayer(index @ ..MAX_PLAYERS, binding) => {
                    slot(&mut self.players, index).0 = binding;
                }
                InputCommand::BindPlayer(index, _) => self.misses.note(0, || {
                    format!("player {index} is not bound, because indices stop below {MAX_PLAYERS}")
                }),
                InputCommand::StartRebind(hash) => self.actions.start_rebind(hash),
                InputCommand::CancelRebind => self.actions.rebinding = None,
                InputCommand::Device(index, request) => self.requests.push((index, request)),
            }
        }
    }

    /// The keyboard.
    #[inline]
    pub fn keyboard(&self) -> &KeyboardState {
        &self.shown.keyboard
    }

    /// The mouse.
    #[inline]
    pub fn mouse(&self) -> &MouseState {
        &self.shown.mouse
    }

    /// The gamepads by index, those that were unplugged included.
    #[inline]
    pub fn gamepads(&self) -> &[GamepadState] {
        &self.shown.gamepads
    }

    /// The Joy-Cons by index, those that were disconnected included.
    #[inline]
    pub fn joycons(&self) -> &[JoyConState] {
        &self.shown.joycons
    }

    /// The players, up to the last that was bound.
    #[inline]
    pub fn players(&self) -> &[PlayerState] {
        &self.players
    }

    /// Whether any binding of the action `name` is in `phase`. An unknown action never is.
    #[inline]
    pub fn action(&self, name: &str, phase: Phase) -> bool {
        // Inlined, so that the hash of a literal is a constant.
        self.hashed_action(name, string_to_u64(name), phase)
    }

    fn hashed_action(&self, name: &str, hash: u64, phase: Phase) -> bool {
        self.find_action(name, hash).is_some_and(|action| {
            let is_pushed =
                |pad: &GamepadState| action.sticks.iter().any(|&it| pad.is_pushed(it, phase));
            action.bindings.iter().any(|&it| self.shown.is(it, phase))
                || self.gamepads().iter().any(is_pushed)
        })
    }

    /// 1 while a button of the action `name` is held, and else how far a stick of it is pushed.
    pub fn strength(&self, name: &str) -> f32 {
        let Some(action) = self.find_action(name, string_to_u64(name)) else {
            return 0.0;
        };
        let is_held = (action.bindings.iter()).any(|&it| self.shown.is(it, Phase::Down));
        let pads = self.gamepads().iter();
        let pushes = pads.flat_map(|pad| action.sticks.iter().map(|&it| pad.push(it)));
        // A stick at rest pushes one way by -0, and which zero `max` picks depends on the machine.
        pushes.filter(|&it| it > 0.0).fold(is_held.into(), f32::max)
    }

    /// An unknown action is noted as a miss.
    fn find_action(&self, name: &str, hash: u64) -> Option<&Action> {
        self.actions.get(hash).or_else(|| {
            self.misses.note(hash, || self.actions.explain_miss(name));
            None
        })
    }

    /// Queues [`InputCommand::StartRebind`] for the action `name`, if there is one.
    pub fn start_rebind(&self, name: &str) {
        let hash = string_to_u64(name);
        if self.find_action(name, hash).is_some() {
            self.queue(InputCommand::StartRebind(hash));
        }
    }

    /// Whether an action waits for a button.
    #[inline]
    pub fn is_rebinding(&self) -> bool {
        self.actions.rebinding.is_some()
    }

    /// How the latest rebinding ended, if a button ended it.
    #[inline]
    pub fn rebind_result(&self) -> Option<&RebindResult> {
        self.actions.result.as_ref()
    }
}
