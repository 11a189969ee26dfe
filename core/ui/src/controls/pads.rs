//! Moving the focus and pressing buttons with a controller.

use super::{Device, Grip, Turn};
use crate::rect::flipped;
use glam::Vec2;
use perro_input::{GamepadButton, JoyConButton};

/// How far a stick is pushed to count, and how far it comes back to count no longer.
const STICK: [f32; 2] = [0.55, 0.35];
/// The seconds until a held direction first repeats, and between repeats.
const REPEAT: [f32; 2] = [0.35, 0.15];

/// A direction that a controller holds.
pub(super) struct Repeat {
    device: Device,
    direction: Vec2,
    wait: f32,
}

impl Turn<'_> {
    pub(super) fn hear_pads(&mut self, delta: f32) {
        use GamepadButton::{Bottom, DpadDown, DpadLeft, DpadRight, DpadUp};
        for (index, pad) in self.input.gamepads().iter().enumerate() {
            let is_on = |button| f32::from(pad.down(button) || pad.pressed(button));
            let dpad = Vec2::new(
                is_on(DpadRight) - is_on(DpadLeft),
                is_on(DpadDown) - is_on(DpadUp),
            );
            let push = if dpad == Vec2::ZERO {
                flipped(pad.left_stick())
            } else {
                dpad
            };
            self.hear_pad(
                Device::Gamepad(index),
                push,
                [pad.pressed(Bottom), pad.down(Bottom)],
                delta,
            );
        }
        for (index, pad) in self.input.joycons().iter().enumerate() {
            let button = [
                pad.pressed(JoyConButton::Right),
                pad.down(JoyConButton::Right),
            ];
            self.hear_pad(Device::JoyCon(index), flipped(pad.stick()), button, delta);
        }
    }

    fn hear_pad(&mut self, device: Device, push: Vec2, [pressed, down]: [bool; 2], delta: f32) {
        let repeats = &mut self.controls.repeats;
        repeats.retain(|it| it.device != device || it.direction.dot(push) > STICK[1]);
        let axis = Vec2::AXES[push.abs().max_position()];
        let direction = match repeats.iter_mut().find(|it| it.device == device) {
            Some(held) => {
                held.wait -= delta;
                (held.wait <= 0.0).then(|| {
                    held.wait = (held.wait + REPEAT[1]).max(0.0);
                    held.direction
                })
            }
            None => (push.dot(axis).abs() >= STICK[0]).then(|| {
                let direction = axis * push.signum();
                repeats.push(Repeat {
                    device,
                    direction,
                    wait: REPEAT[0],
                });
                direction
            }),
        };
        if let Some(direction) = direction {
            self.step(device, direction);
        }
        if pressed {
            self.work_button(Grip::Pad(device), device, true);
        }
        if !down {
            self.work_button(Grip::Pad(device), device, false);
        }
    }
}
