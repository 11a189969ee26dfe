//! How a sound in the world reaches the listener.
//!
//! Distance and direction follow the nodes in every frame. What lies between is worked out at the
//! project's `propagation_tick_hz`: the loudest of the straight way, the ways through portals, and
//! those over the points where the listener's rays bounce.

mod paths;
mod scene;
mod solids;

pub(crate) use paths::{Color, Path};

use crate::speaker::Live;
use glam::{Affine2, Quat, Vec2, Vec3};
use perro_audio::{AudioDirection, Place, Spot};
use perro_baked::{Settings, settings::Audio};
use perro_ids::NodeID;
use perro_math::{BitMask, Transform2D, Transform3D, Vector2};
use perro_nodes::{AudioListenerOptions, Camera2D, Camera3D};
use perro_screen::Shape;
use perro_sight::Eye3D;
use perro_world::{Nodes, Physics};
use scene::{Bounce, Scene};

/// Where a node of either dimension is, and how it is turned and scaled.
fn pose(nodes: &Nodes, id: NodeID) -> Option<(Vec3, Quat, Vec3)> {
    let flat = nodes.peek_world::<Transform2D>(id).map(|it| {
        let (sin, cos) = libm::sincosf(it.rotation / 2.0);
        (
            Vec3::new(it.position.x, it.position.y, 0.0),
            Quat::from_xyzw(0.0, 0.0, sin, cos),
            Vec3::new(it.scale.x, it.scale.y, 1.0),
        )
    });
    flat.or_else(|| {
        let Transform3D {
            position,
            rotation,
            scale,
        } = nodes.peek_world(id)?;
        let turn = glam::Vec4::new(rotation.x, rotation.y, rotation.z, rotation.w)
            .normalize_or(glam::Vec4::W);
        Some((
            position.to_array().into(),
            Quat::from_vec4(turn),
            scale.to_array().into(),
        ))
    })
}

/// The active camera of one dimension, or else the origin.
#[derive(Default)]
struct Listener {
    node: NodeID,
    position: Vec3,
    rotation: Quat,
    mask: BitMask,
    color: Color,
    bounces: Vec<Bounce>,
}

/// A sound as it arrives.
pub(crate) struct Heard {
    /// From -1 at the left to 1.
    pub(crate) side: f32,
    pub(crate) color: Color,
}

pub(crate) struct Acoustics {
    shapeless: (Option<NodeID>, bool),
    settings: perro_baked::settings::Audio,
    canvas: Vec2,
    /// In 3D and in 2D.
    listeners: [Listener; 2],
    /// Seconds until the next tick.
    wait: f32,
    is_due: bool,
}

fn source(nodes: &Nodes, place: &Place) -> (Vec3, Quat) {
    match place.spot {
        Spot::At(point) => (point.to_array().into(), Quat::IDENTITY),
        Spot::On(node) => pose(nodes, node).map(|it| (it.0, it.1)).unwrap_or_default(),
    }
}

/// How far a sound is heard. It is above 0.
fn reach(place: &Place, settings: &Audio) -> f32 {
    place.range.min(settings.listener_max_distance).max(1e-6)
}

impl Acoustics {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self {
            settings: settings.audio.clone(),
            canvas: Vec2::from(
                settings
                    .graphics
                    .aspect_ratio
                    .canvas()
                    .map(|side| side as f32),
            ),
            listeners: Default::default(),
            wait: 0.0,
            is_due: false,
            shapeless: (None, false),
        }
    }

    /// Decides whether the paths are to be traced anew in this frame.
    pub(crate) fn tick(&mut self, seconds: f32, live: &[Live]) {
        self.wait -= seconds;
        let travels = |it: &Live| it.place.is_some_and(|it| it.propagates);
        self.is_due = live.iter().any(travels) && self.wait <= 0.0;
        if self.is_due {
            // A rate of 0 stands for every frame.
            self.wait = Some(self.settings.propagation_tick_hz)
                .filter(|&hertz| hertz > 0.0)
                .map_or(0.0, f32::recip);
        }
    }

    pub(crate) fn trace(&mut self, nodes: &Nodes, physics: &dyn Physics, live: &mut [Live]) {
        for (is_flat, listener) in [false, true].into_iter().zip(&mut self.listeners) {
            let is_here = |it: &Live| it.place.is_some_and(|it| it.is_flat == is_flat);
            if !live.iter().any(is_here) {
                continue;
            }
            listener.follow(nodes, is_flat);
            let is_wanted = |it: &Live| {
                is_here(it)
                    && it.place.is_some_and(|it| it.propagates)
                    && (self.is_due || it.path.is_none())
            };
            if !live.iter().any(is_wanted) {
                continue;
            }
            let scene = Scene::new(nodes, physics, &self.settings, is_flat, listener);
            self.shapeless.0 = self.shapeless.0.or(scene.shapeless);
            if self.is_due {
                listener.bounces = scene.bounces();
            }
            perro_jobs::for_each_mut(live, |_, it| {
                if let Some(place) = it.place.filter(|_| is_wanted(it)) {
                    it.path = Some(scene.path(&place, source(nodes, &place).0, &listener.bounces));
                }
            });
        }
    }

    /// Gives, once, a mask, zone or portal that has no shape.
    pub(crate) fn take_shapeless(&mut self) -> Option<NodeID> {
        let (node, is_told) = &mut self.shapeless;
        node.filter(|_| !std::mem::replace(is_told, true))
    }

    pub(crate) fn hear(&self, nodes: &Nodes, place: &Place, path: Option<&Path>) -> Heard {
        let (listener, (origin, turn)) = (
            &self.listeners[usize::from(place.is_flat)],
            source(nodes, place),
        );
        let detour = path.and_then(|it| it.detour);
        let (first, last, between) = detour.map_or((listener.position, origin, 0.0), |it| {
            (it.first, it.last, it.length + origin.distance(it.first))
        });
        let seen = listener.rotation.inverse() * (last - listener.position);
        let range = reach(place, &self.settings);
        let toward = |aim: perro_math::Vector3| {
            (turn * Vec3::from(aim.to_array()))
                .normalize_or_zero()
                .dot((first - origin).normalize_or_zero())
        };
        let aimed = match place.direction {
            AudioDirection::Omni => 1.0,
            AudioDirection::Directional(aim) => 0.5 + 0.5 * toward(aim),
            AudioDirection::InverseDirectional(aim) => 0.5 - 0.5 * toward(aim),
            AudioDirection::Bidirectional(aim) => toward(aim).abs(),
        };
        let mut color = path
            .map_or(Color::default(), |it| it.color)
            .then(listener.color);
        color.gain *= aimed * (1.0 - (between + seen.length()) / range).max(0.0);
        color.gain *= f32::from(!place.layers.intersects(listener.mask));
        // In 2D a sound beside the listener is on the screen, and so not wholly to one side. In 3D one that is very near is neither.
        let side = seen.x
            / if place.is_flat {
                range / 2.0
            } else {
                seen.length().max(0.02 * range)
            };
        Heard { side, color }
    }

    pub(crate) fn draw(
        &self,
        nodes: &Nodes,
        window: Vec2,
        live: &[Live],
        shapes: &mut Vec<(Shape, Vector2)>,
    ) {
        for (is_flat, ear) in [false, true].into_iter().zip(&self.listeners) {
            let zoom = nodes
                .with(ear.node, |it: &Camera2D| it.zoom)
                .filter(|&it| it > 0.0)
                .unwrap_or(1.0);
            let flat =
                Affine2::from_scale(2.0 * zoom * (window / self.canvas).min_element() / window);
            let projection = nodes
                .with(ear.node, |it: &Camera3D| it.projection)
                .unwrap_or_default();
            let eye = Eye3D {
                position: ear.position,
                rotation: ear.rotation,
                projection,
                mask: BitMask::NONE,
            };
            let on_screen = |point: Vec3| {
                // The listener is the eye, so in 3D it is drawn a little ahead and below.
                let seen = Some(ear.rotation.inverse() * (point - ear.position))
                    .filter(|it| is_flat || *it != Vec3::ZERO);
                let seen = seen.unwrap_or(Vec3::new(0.0, -0.4, -1.0));
                let clip = eye.projection(window.x / window.y) * seen.extend(1.0);
                let at = if is_flat {
                    flat.transform_point2(seen.truncate())
                } else {
                    Vec2::new(clip.x, clip.y) / clip.w
                };
                (is_flat || clip.w > 0.0).then(|| Vector2::from((at / 2.0 + 0.5).to_array()))
            };
            let mut line = |from, to, color: [f32; 4]| {
                let ends = on_screen(from).zip(on_screen(to));
                shapes.extend(ends.map(|(at, end)| {
                    (
                        Shape::Line {
                            end,
                            color: color.into(),
                            thickness: 2.0,
                        },
                        at,
                    )
                }));
            };
            let mut paths = live
                .iter()
                .filter_map(|it| it.place.filter(|it| it.is_flat == is_flat).zip(it.path))
                .peekable();
            for bounce in ear.bounces.iter().take(if paths.peek().is_some() {
                usize::MAX
            } else {
                0
            }) {
                line(
                    bounce.from,
                    bounce.point,
                    [0.3, 0.6, 1.0, 0.15 + 0.5 * bounce.color.gain],
                );
            }
            for (place, path) in paths {
                let (origin, color) = (
                    source(nodes, &place).0,
                    [1.0 - path.color.gain, path.color.gain, 0.0, 1.0],
                );
                line(
                    origin,
                    path.detour.map_or(ear.position, |it| it.first),
                    color,
                );
                path.detour
                    .iter()
                    .for_each(|it| line(it.last, ear.position, color));
            }
        }
    }
}

impl Listener {
    fn follow(&mut self, nodes: &Nodes, is_flat: bool) {
        self.node = match is_flat {
            true => nodes.active_camera::<Camera2D>(|it| it.active),
            false => nodes.active_camera::<Camera3D>(|it| it.active),
        };
        (self.position, self.rotation, _) = pose(nodes, self.node).unwrap_or_default();
        let read = |it: &AudioListenerOptions| (it.audio_mask, Color::of_effects(&it.effects));
        let options = (nodes.with(self.node, |it: &Camera2D| read(&it.audio_options)))
            .or_else(|| nodes.with(self.node, |it: &Camera3D| read(&it.audio_options)));
        (self.mask, self.color) = options.unwrap_or((BitMask::NONE, Color::default()));
    }
}
