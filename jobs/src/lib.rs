//! The worker pool, parallel loops, the frame graph and profiling spans. Knows nothing of games.
//!
//! Nothing here allocates once it is set up, and work too small to repay waking a worker
//! stays on the calling thread.
//!
//! ```
//! use perro_jobs::{GraphBuilder, Resources};
//!
//! struct Speed(f32);
//! struct Height(f32);
//!
//! let mut resources = Resources::new();
//! resources.insert(Speed(0.0));
//! resources.insert(Height(10.0));
//!
//! let mut builder = GraphBuilder::new();
//! builder.job("accelerate", |speed: &mut Speed| speed.0 -= 1.0);
//! builder.job("fall", |speed: &Speed, height: &mut Height| height.0 += speed.0);
//! let mut graph = builder.compile(&resources)?;
//!
//! graph.run(&mut resources);
//! assert_eq!(resources.get::<Height>().unwrap().0, 9.0);
//! # Ok::<(), perro_jobs::GraphError>(())
//! ```

mod catch;
mod graph;
mod loops;
mod pacer;
mod pool;
mod resources;
mod sim;
pub mod spans;
mod spread;

pub use catch::catch;
pub use graph::{Graph, GraphBuilder, GraphError, JobFn};
pub use loops::{for_each_chunk_mut, for_each_index, for_each_mut};
pub use pacer::Pacer;
pub use pool::{Pool, PoolError, adopt, is_frame_thread, machine_cores, pool, start, threads};
pub use resources::Resources;
pub use sim::{GpuTier, Sim, SimError};
/// That of `std`, which a browser lacks.
pub use web_time::Instant;

/// Whether this is a browser, which has one thread and cannot wait on it.
pub const IS_WEB: bool = cfg!(target_family = "wasm");

#[cfg(test)]
mod testing;
