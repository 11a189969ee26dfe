//! The actions of a capture, and playing them.

use crate::engine::Engine;
use crate::error::RunError;
use perro_capture::{Action, Schedule};
use perro_ids::SignalID;
use perro_input::{InputEvent, KeyCode, MouseButton};
use perro_variant::Variant;

#[derive(Debug, thiserror::Error)]
#[error("the action `{name}` cannot be played: {reason}")]
pub(crate) struct BadAction {
    name: String,
    reason: &'static str,
}

pub(super) enum Effect {
    Input(InputEvent),
    Signal(SignalID, Option<String>),
}

impl Effect {
    /// `None` for a marker.
    fn of(action: &Action) -> Result<Option<Self>, &'static str> {
        let value = action.value.as_deref();
        let key = |down| {
            let key = value.and_then(KeyCode::from_name);
            let key = key.ok_or("its value must name a key, such as `Space` or `KeyW`");
            key.map(|key| InputEvent::Key { key, down })
        };
        let button = |down| {
            let button = MouseButton::from_name(value.unwrap_or("Left"));
            let button = button.ok_or("its value must name a mouse button, such as `Left`");
            button.map(|button| InputEvent::MouseButton { button, down })
        };
        let event = match action.name.split_once(':') {
            Some(("signal", "")) => return Err("it names no signal"),
            Some(("signal", name)) => {
                return Ok(Some(Self::Signal(
                    SignalID::from_string(name),
                    action.value.clone(),
                )));
            }
            Some(("input", "key_down")) => key(true)?,
            Some(("input", "key_up")) => key(false)?,
            Some(("input", "mouse_down")) => button(true)?,
            Some(("input", "mouse_up")) => button(false)?,
            Some(("input", "text")) => InputEvent::Text(value.ok_or("it has no text")?.to_owned()),
            Some(("input", _)) => {
                return Err("the inputs are key_down, key_up, mouse_down, mouse_up and text");
            }
            _ => return Ok(None),
        };
        Ok(Some(Self::Input(event)))
    }

    pub(super) fn play(
        self,
        engine: &mut Engine,
        events: &mut Vec<InputEvent>,
    ) -> Result<(), RunError> {
        match self {
            Self::Input(event) => events.push(event),
            Self::Signal(signal, text) => {
                let args = Vec::from_iter(text.map(Variant::from));
                engine.with_game(move |game| game.emit(signal, &args))?;
            }
        }
        Ok(())
    }
}

/// Actions in the order of their times, and of equal times in the order in which they came.
#[derive(Default)]
pub(super) struct Timeline {
    actions: Vec<(Action, Option<Effect>)>,
    played: usize,
}

impl Timeline {
    /// Adds an action that is later than all that were played.
    pub(super) fn add(&mut self, action: Action) -> Result<(), BadAction> {
        let name = action.name.clone();
        let effect = Effect::of(&action).map_err(|reason| BadAction { name, reason })?;
        let place = self.actions.partition_point(|it| it.0.at <= action.at);
        self.actions
            .insert(place.max(self.played), (action, effect));
        Ok(())
    }

    /// What is to be played before `frame`, once.
    pub(super) fn due(&mut self, schedule: Schedule, frame: u64) -> Vec<Effect> {
        let waiting = &mut self.actions[self.played..];
        let due = waiting.partition_point(|it| schedule.frame_from(it.0.at) <= frame);
        self.played += due;
        waiting[..due]
            .iter_mut()
            .filter_map(|it| it.1.take())
            .collect()
    }

    pub(super) fn into_actions(self) -> Vec<Action> {
        self.actions.into_iter().map(|it| it.0).collect()
    }
}
