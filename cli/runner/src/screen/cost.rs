//! Tells scripts and meters what drawing costs.

use crate::meters::Drawn;
use perro_render::{Count, Drawing};
use perro_scripting::Scripts;
use std::time::Duration;

/// `held` is how long the game stood still to hand its frame over. The rest is of the frame before,
/// the last that the render thread finished.
pub(super) fn record(scripts: &mut Scripts, drawing: &Drawing, held: Duration) {
    let count = |count| drawing.count(count) as u32;
    let (flat, deep) = (count(Count::Draws2D), count(Count::Draws3D));
    let cost = scripts.cost_mut();
    cost.frame_time += held;
    cost.graphics_time = drawing.draw_time();
    (cost.draw_calls_2d, cost.sprite_batches_2d) = (flat, flat);
    (cost.draw_calls_3d, cost.draw_batches_3d) = (deep, deep);
    cost.draw_calls_total = flat + deep;
    cost.pipeline_switches_3d = count(Count::PipelineSwitches3D);
    cost.texture_bind_group_switches_3d = count(Count::TextureSwitches3D);
    cost.draw_instances_3d = count(Count::Instances3D);
}

pub(super) fn drawn(drawing: &Drawing) -> Drawn {
    let times = drawing.timings();
    let count = |count| times.scene.map(|_| drawing.count(count));
    Drawn {
        extract: times.extract,
        wait: times.wait,
        record: Some(times.record).filter(|time| !time.is_zero()),
        gpu: times.gpu,
        scene: times.scene,
        draws_2d: count(Count::Draws2D),
        draws_3d: count(Count::Draws3D),
        pipeline_switches: count(Count::PipelineSwitches3D),
        texture_switches: count(Count::TextureSwitches3D),
        instances: count(Count::Instances3D),
        uploaded_bytes: count(Count::UploadedBytes),
    }
}
