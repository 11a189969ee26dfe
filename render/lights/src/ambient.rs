//! Ambient lights.

use crate::camera::Camera;
use crate::lamps::{color_of, held};
use crate::oldest::Oldest;
use glam::Vec3;
use perro_gpu::Stage;
use perro_nodes::{AmbientLight3D, NodeType};

/// Light from all sides, in linear colours.
#[derive(Clone, Copy)]
pub(crate) struct Ambient {
    pub(crate) color: Vec3,
    pub(crate) horizon: Vec3,
    pub(crate) intensity: f32,
}

impl Ambient {
    fn even(color: Vec3, intensity: f32) -> Self {
        Self {
            color,
            horizon: 0.75 * color,
            intensity,
        }
    }
}

/// That of a world with neither an ambient light nor a sky.
impl Default for Ambient {
    fn default() -> Self {
        Self::even(Vec3::ONE, 0.35)
    }
}

#[derive(Default)]
pub(crate) struct Ambients(Oldest<Ambient>);

impl Ambients {
    pub(crate) fn extract(&mut self, stage: &Stage<'_>) {
        let Stage { nodes, sight, .. } = *stage;
        if !sight.is_touched(&[NodeType::AmbientLight3D]) {
            return;
        }
        for entry in self
            .0
            .follow(stage, NodeType::AmbientLight3D, Ambient::default)
        {
            nodes.with(entry.seen.id, |light: &AmbientLight3D| {
                entry.seen.visible &= light.active && light.visible;
                entry.seen.layers = light.render_layers;
                entry.kept =
                    Ambient::even(color_of(light.color, &entry.seen), held(light.intensity));
            });
        }
    }

    pub(crate) fn seen_by(&self, camera: &Camera) -> Option<Ambient> {
        self.0.shown(camera.world, camera.eye.mask).copied()
    }
}
