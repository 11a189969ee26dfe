//! Bodies of water. The 2D settings are the defaults, and a 3D body in a scene has its own.

use perro_math::{BitMask, Color, Vector2, Vector3};

use super::groups::collision_layers;
use super::{Node2D, Node3D, Shape2D, Shape3D, WaterCoastline, WaterOptics, WaterVisualParams};
use crate::declare::{declare, words};
use crate::keys::{Expected, Fault, via};

declare! {
    /// Water that floats rigid bodies and reports them as an area does.
    node WaterBody2D: Node2D {
        /// The outline: a quad or a circle.
        key shape => |body, shape: Outline| body.water.shape = shape.0;
        /// All the settings.
        script water: WaterSurfaceParams;
        with |body, walk| {
            let before = body.water;
            walk.flat("", "water", &mut body.water);
            for name in body.water.changed_for_3d(&before) {
                walk.note(Fault::OnlyIn3D(name));
            }
        };
    }
}

declare! {
    /// Water that reaches down from the node's XZ plane, floats rigid bodies and reports them.
    node WaterBody3D: Node3D {
        /// The volume: a cube, a cylinder or a sphere. Its height becomes the depth.
        key shape => |body, shape: Volume| (body.water.shape, body.water.depth) = (shape.0, shape.1);
        /// How deep the water is. It becomes the height of a box.
        key depth => |body, depth: f32| {
            body.water.depth = depth;
            if let WaterShape::Box { size } = &mut body.water.shape {
                size.y = depth;
            }
        };
        /// All the settings. A body that a script makes starts with those of 2D.
        script water: WaterSurfaceParams = WaterSurfaceParams::ocean() => script WaterSurfaceParams::new();
        flat "" => water;
    }
}

declare! {
    /// The settings of a body of water.
    record WaterSurfaceParams: Copy {
        /// The outline or the volume.
        script shape: WaterShape;
        /// How deep the water is.
        depth: f32 = 4.0;
        /// The level of detail.
        script quality: WaterQuality;
        /// The level of detail. It resets `sample_readback_rate`.
        key quality | water_quality | fidelity => |water, quality: WaterQuality| {
            water.quality = quality;
            water.physics.sample_readback_rate = [10.0, 20.0, 30.0, 60.0][quality as usize];
        };
        /// The current.
        flow: Vector2;
        /// The direction of the waves.
        wind: Vector2 = Vector2::new(1.0, 0.0);
        /// The waves that there are when nothing stirs the water.
        idle_mode | idle: WaterIdleMode;
        /// The size and speed of the waves.
        script wave: WaterWaveProfile;
        flat "" => wave;
        /// What the water does to bodies.
        script physics: WaterPhysicsParams;
        flat "" => physics;
        /// How the water joins other water.
        script link: WaterLinkParams;
        flat "" => link;
        /// The colours.
        optics | water_colors | colors: WaterOptics;
        flat "" => optics;
        /// The look of the surface.
        visual | material | water_material: WaterVisualParams;
        flat "" => visual;
        /// The look of the shore.
        coastline: WaterCoastline;
        /// Draws the simulation's workings.
        debug: bool;
        /// Use `quality`.
        inert resolution | sim_resolution | render_resolution | mesh_resolution | min_resolution | vpm;
        use collision_layers;
    }
}

impl WaterSurfaceParams {
    /// The settings that differ from `before`, of those that 2D water has no use for.
    fn changed_for_3d(&self, before: &Self) -> impl Iterator<Item = &'static str> {
        macro_rules! changed {
            ($($part:ident.$name:ident)*) => {
                [$((self.$part.$name != before.$part.$name).then_some(stringify!($name))),*]
            };
        }
        let names = changed! {
            visual.roughness visual.fresnel_power visual.normal_strength
            visual.refraction_strength visual.distance_fog_strength optics.sky_bias
        };
        names.into_iter().flatten()
    }

    fn ocean() -> Self {
        let (buoyancy, drag, wake_strength, foam_strength) = (2.4, 0.85, 1.2, 0.72);
        Self {
            shape: WaterShape::box_volume(Vector3::new(500.0, 35.0, 500.0)),
            depth: 35.0,
            flow: Vector2::new(0.1, 0.03),
            wind: Vector2::new(0.8, 0.2),
            idle_mode: WaterIdleMode::Chop,
            wave: WaterWaveProfile {
                speed: 0.38,
                scale: 0.55,
                length: 22.0,
                damping: 0.988,
            },
            physics: WaterPhysicsParams {
                buoyancy,
                drag,
                wake_strength,
                foam_strength,
                ..Default::default()
            },
            optics: WaterOptics {
                deep_color: Color::new(0.0, 0.045, 0.14, 0.98),
                shallow_color: Color::new(0.035, 0.32, 0.48, 0.9),
                ..Default::default()
            },
            coastline: WaterCoastline {
                foam_color: Color::new(0.78, 0.92, 0.98, 0.92),
                foam_strength: 0.92,
                foam_width: 2.35,
                cutoff_softness: 0.42,
                wave_reflection: 0.42,
                wave_damping: 0.52,
                edge_noise: 0.14,
            },
            ..Self::new()
        }
    }
}

/// The outline or the volume of a body of water.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WaterShape {
    /// A 2D rectangle.
    Rect {
        /// The full extent along each axis.
        size: Vector2,
    },
    /// A 2D disc.
    Circle {
        /// The distance from the centre to the rim.
        radius: f32,
    },
    /// A 3D box.
    Box {
        /// The full extent along each axis.
        size: Vector3,
    },
    /// A 3D cylinder along Y.
    Cylinder {
        /// The distance from the axis to the side.
        radius: f32,
        /// Half the height.
        half_height: f32,
    },
}

impl Default for WaterShape {
    fn default() -> Self {
        Self::rect(Vector2::new(32.0, 32.0))
    }
}

impl WaterShape {
    /// A 2D rectangle.
    pub const fn rect(size: Vector2) -> Self {
        Self::Rect { size }
    }

    /// A 3D box.
    pub const fn box_volume(size: Vector3) -> Self {
        Self::Box { size }
    }
}

#[derive(Default)]
struct Outline(WaterShape);

via!(Outline, |shape: Shape2D| match shape {
    Shape2D::Quad { width, height } => Self(WaterShape::rect(Vector2::new(width, height))),
    Shape2D::Circle { radius } => Self(WaterShape::Circle { radius }),
    Shape2D::Triangle { .. } => return Err(other_shape("a quad or a circle")),
});

/// A shape and its height.
#[derive(Default)]
struct Volume(WaterShape, f32);

via!(Volume, |shape: Shape3D| {
    let round = |radius, half_height: f32| {
        Self(
            WaterShape::Cylinder {
                radius,
                half_height,
            },
            2.0 * half_height,
        )
    };
    match shape {
        Shape3D::Cube { size } => Self(WaterShape::Box { size }, size.y),
        Shape3D::Cylinder {
            radius,
            half_height,
        } => round(radius, half_height),
        Shape3D::Sphere { radius } => round(radius, radius),
        _ => return Err(other_shape("a cube, a cylinder or a sphere")),
    }
});

fn other_shape(expected: &'static str) -> Fault {
    Fault::WrongShape {
        expected: Expected::Other(expected),
        found: "another shape".to_owned(),
    }
}

words! {
    /// How finely water is simulated and drawn.
    pub enum WaterQuality {
        Low = low | fast | lowest,
        Medium = medium | mid | med,
        High = high,
        Ultra = ultra | max | highest,
    }
}

words! {
    /// The waves of water that nothing stirs.
    pub enum WaterIdleMode {
        Calm = calm,
        Sine = sine,
        Chop = chop | choppy,
        Storm = storm,
        River = river,
    }
}

declare! {
    /// The size and speed of waves.
    record WaterWaveProfile: Copy {
        /// Multiplies how quickly the waves move.
        script speed: f32 = 1.0;
        /// Multiplies their height.
        script scale: f32 = 1.0;
        /// The distance between crests.
        script length: f32 = 18.0;
        /// Multiplies how quickly the waves move.
        key wave_speed => speed;
        /// Multiplies their height.
        key wave_scale => scale;
        /// The distance between crests.
        key wave_length | wavelength | wave_size => length;
        /// The share of a ripple that each step keeps.
        damping: f32 = 0.985, range(0.0, 1.0);
    }
}

declare! {
    /// What water does to bodies, and they to it.
    record WaterPhysicsParams: Copy {
        /// How strongly it lifts.
        buoyancy: f32 = 2.0;
        /// How strongly it slows.
        drag: f32 = 0.75;
        /// The size of the ripples that bodies make.
        wake_strength: f32 = 1.35;
        /// The foam that bodies make.
        foam_strength: f32 = 0.9;
        /// The times a second that ripples reach physics.
        sample_readback_rate | readback_rate: f32 = 10.0;
    }
}

declare! {
    /// How water joins the water that it overlaps.
    record WaterLinkParams: Copy {
        /// The layers that it is on, for joining.
        link_layers | water_link_layers: BitMask = BitMask::ALL;
        /// The layers that it does not join.
        link_mask | water_link_mask: BitMask = BitMask::NONE;
        /// The width of the join. With 0, it is a quarter of the shorter side.
        blend_width | link_blend_width: f32;
        /// The share of a wave that crosses the join.
        wave_transfer | link_wave_transfer: f32 = 1.0;
        /// The share of the current that crosses the join.
        flow_transfer | link_flow_transfer: f32 = 1.0;
    }
}
