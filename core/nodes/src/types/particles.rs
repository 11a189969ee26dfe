//! The nodes that emit particles.

use perro_baked::Value;
use perro_ids::ParticleProfileRef;

use super::{Node2D, Node3D};
use crate::declare::{declare, words};
use crate::keys::{Expected, Fault, Read, Reader, by_position, readers};

macro_rules! emitter {
    ($($table:tt)*) => { declare! { $($table)*
        /// The `.ppart` file that says how particles move and look.
        profile: ParticleProfileRef;
        /// Whether it emits. Turning it on starts it afresh.
        active: bool = true;
        /// Whether it emits for ever.
        looping: bool = true;
        /// Starts as if it had been running.
        prewarm: bool;
        /// Particles a second.
        spawn_rate: f32 = 256.0;
        /// If above 0, it emits this many at once and then ends, whatever `looping` and `spawn_rate` say.
        burst: u32;
        /// Picks the random numbers.
        seed: u32 = 1;
        /// The inputs of the profile's expressions.
        script params: Vec<f32>;
        /// The inputs of the profile's expressions.
        key params => |emitter, params: Params| emitter.params = params.0;
    } };
}

declare! {
    /// Emits particles into the 2D world.
    node ParticleEmitter2D: Node2D {
        /// Both words mean the CPU, whatever `particle_sim_default` says.
        sim_mode: ParticleEmitterSimMode2D;
        /// Its particles add their light to what is behind them, and hide nothing.
        additive: bool;
        use emitter;
    }
}

declare! {
    /// Emits particles into the 3D world.
    node ParticleEmitter3D: Node3D {
        /// Where the particles are moved. It affects speed, not the picture.
        sim_mode: ParticleEmitterSimMode3D;
        /// How a particle is drawn.
        render_mode: ParticleType;
        use emitter;
    }
}

words! {
    /// Where 2D particles are moved.
    pub enum ParticleEmitterSimMode2D {
        Default = default,
        Cpu = cpu,
    }
}

words! {
    /// Where 3D particles are moved.
    pub enum ParticleEmitterSimMode3D {
        Default = default,
        Cpu = cpu,
        GpuVertex = hybrid | gpu_vertex,
        GpuCompute = gpu | gpu_compute,
    }
}

words! {
    /// How a 3D particle is drawn.
    pub enum ParticleType {
        Point = point,
        Billboard = billboard,
        /// A billboard whose size is in world units.
        Disc = disc,
    }
}

#[derive(Default)]
struct Params(Vec<f32>);

readers! {
    Params: Expected::Other("a number, several in parentheses, or `{ p0 = 1, p5 = 2 }`"), |reader| {
        Value::Number(number) => Some(Self(vec![*number])),
        Value::Tuple(numbers) => Some(Self(numbers.clone())),
        list @ Value::Array(_) => Some(Self(reader.new_value(list)?)),
        Value::Object(entries) => Some(Self(by_position(entries, reader)?)),
    };
}
