//! Gamepads and Joy-Cons, over gilrs. A Joy-Con is read as far as the system presents it as a gamepad.

mod roster;
#[cfg(test)]
mod tests;

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder};
use gilrs::{EventType, GamepadId, Gilrs, GilrsBuilder};
use perro_input::{DeviceRequest, InputEvent};
use roster::{Model, Roster};

/// Every controller of the machine.
pub struct Gamepads {
    gilrs: Gilrs,
    roster: Roster,
    /// The controllers that were there at the start, until the game has heard of them.
    first: Vec<GamepadId>,
    /// Each stops when it is dropped.
    rumbles: Vec<(GamepadId, [u16; 2], Effect)>,
    warn: fn(&str),
    has_warned: bool,
}

impl Gamepads {
    /// Starts to listen. After a warning, `None`.
    pub fn open(warn: fn(&str)) -> Option<Self> {
        // The dead zones that drivers state are often none, so the roster has its own.
        // A hat's release is told from the state of its buttons, so that must follow the filter.
        let gilrs = GilrsBuilder::new()
            .with_default_filters(false)
            .set_update_state(false)
            .build();
        let gilrs = gilrs
            .inspect_err(|cause| warn(&format!("warning: cannot read gamepads: {cause}")))
            .ok()?;
        Some(Self {
            first: gilrs.gamepads().map(|it| it.0).collect(),
            gilrs,
            roster: Roster::default(),
            rumbles: Vec::new(),
            warn,
            has_warned: false,
        })
    }

    /// Adds to `events` what has happened. It does not wait.
    pub fn listen(&mut self, events: &mut Vec<InputEvent>) {
        let mut first = std::mem::take(&mut self.first)
            .into_iter()
            .map(|id| (id, EventType::Connected));
        while let Some((id, event)) = first.next().or_else(|| {
            let event = self
                .gilrs
                .next_event()
                .filter_ev(&axis_dpad_to_button, &mut self.gilrs)?;
            self.gilrs.update(&event);
            Some((event.id, event.event))
        }) {
            let pad = self.gilrs.gamepad(id);
            self.rumbles
                .retain(|it| it.0 != id || event != EventType::Disconnected);
            self.roster.hear(
                id.into(),
                Model::of(pad.vendor_id(), pad.product_id()),
                event,
                events,
            );
        }
        self.gilrs.inc();
    }

    /// Does what a script asks of the controller with this index. A motor runs until it is set to 0.
    pub fn grant(&mut self, index: usize, request: DeviceRequest) {
        let Some((id, magnitudes)) = self.roster.rumble(index, request) else {
            let is_beyond = matches!(
                request,
                DeviceRequest::JoyConIndicator(_) | DeviceRequest::CalibrateJoyCon
            );
            if is_beyond && !std::mem::replace(&mut self.has_warned, true) {
                (self.warn)(
                    "warning: the lamps and the motion sensors of a Joy-Con are not available",
                );
            }
            return;
        };
        let Some((id, pad)) = self.gilrs.gamepads().find(|it| usize::from(it.0) == id) else {
            return;
        };
        let can_rumble = pad.is_ff_supported() && magnitudes != [0; 2];
        self.rumbles.retain(|it| it.0 != id || it.1 == magnitudes);
        if can_rumble
            && self.rumbles.iter().all(|it| it.0 != id)
            && let Some(effect) = self.start_rumble(id, magnitudes)
        {
            self.rumbles.push((id, magnitudes, effect));
        }
    }

    /// `None` if the controller refuses.
    fn start_rumble(&mut self, id: GamepadId, [strong, weak]: [u16; 2]) -> Option<Effect> {
        let motor = |kind| BaseEffect {
            kind,
            ..Default::default()
        };
        let effect = EffectBuilder::new()
            .add_effect(motor(BaseEffectType::Strong { magnitude: strong }))
            .add_effect(motor(BaseEffectType::Weak { magnitude: weak }))
            .gamepads(&[id])
            .finish(&mut self.gilrs)
            .ok()?;
        effect.play().ok().map(|()| effect)
    }
}
