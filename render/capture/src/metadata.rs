//! The JSON file beside a capture. It holds no path, date or machine, so equal captures have equal files.

use crate::Plan;
use crate::error::{CaptureError, Result};
use crate::names::{Named, source_name};
use perro_screen::capture::OutputFormat;
use serde_json::{Value, json};
use std::path::Path;
use std::time::Duration;

const KIND: &str = "perro-capture";
const VERSION: u64 = 1;

/// Something that happens at a time of a capture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action {
    /// Since the first frame.
    pub at: Duration,
    /// Such as `input:key_down` or `signal:NAME`.
    pub name: String,
    /// The key, button or text, or the signal's argument.
    pub value: Option<String>,
}

/// What is known only when a capture ends.
pub(crate) struct Record {
    pub(crate) frames: u64,
    pub(crate) duplicates: u64,
    /// The ID of the source's node.
    pub(crate) node: Option<u64>,
    pub(crate) actions: Vec<Action>,
}

pub(crate) fn text(plan: &Plan, format: OutputFormat, record: &Record) -> String {
    let (config, layout) = (&plan.config, &plan.layout);
    let size = |[width, height]: [u32; 2]| json!({ "height": height, "width": width });
    let action =
        |it: &Action| json!({ "name": it.name, "time": it.at.as_secs_f64(), "value": it.value });
    let times = (0..record.frames).map(|frame| plan.schedule.seconds(frame));
    // The keys are sorted, which makes the order the same with any features of `serde_json`.
    let metadata = json!({
        "actions": Vec::from_iter(record.actions.iter().map(action)),
        "format": format.name(),
        "fps": { "denominator": config.fps.denominator, "numerator": config.fps.numerator },
        "frame_count": record.frames,
        "framing": config.framing.name(),
        "kind": KIND,
        "mode": config.mode.name(),
        "output_size": size(layout.output),
        "realtime_duplicate_frames": record.duplicates,
        "render_size": size(layout.render),
        "source": source_name(&config.source),
        "source_node": record.node,
        "source_size": size(layout.source),
        "supersample": config.supersample,
        "timestamps": Vec::from_iter(times),
        "transparent": config.transparent,
        "version": VERSION,
    });
    format!("{metadata:#}\n")
}

fn read(path: &Path) -> Result<Option<Value>> {
    let bytes = std::fs::read(path).map_err(CaptureError::file("read", path))?;
    let text = perro_source::Source::decode("", &bytes).ok();
    let metadata = text.and_then(|it| serde_json::from_str::<Value>(it.text()).ok());
    Ok(metadata.filter(|it| it["kind"] == KIND && it["version"] == VERSION))
}

/// How many numbered pictures belong to the capture that `path` describes.
pub(crate) fn pictures(path: &Path) -> Result<u64> {
    let metadata = read(path)?.ok_or_else(|| CaptureError::Foreign(path.to_owned()))?;
    let is_sequence = metadata["format"] == OutputFormat::PngSequence.name();
    let count = metadata["frame_count"].as_u64().filter(|_| is_sequence);
    Ok(count.unwrap_or(0))
}

pub(crate) fn actions(path: &Path) -> Result<Vec<Action>> {
    let action = |it: &Value| {
        Some(Action {
            at: Duration::try_from_secs_f64(it["time"].as_f64()?).ok()?,
            name: it["name"].as_str()?.to_owned(),
            value: it["value"].as_str().map(str::to_owned),
        })
    };
    let actions = read(path)?.and_then(|it| it["actions"].as_array()?.iter().map(action).collect());
    actions.ok_or_else(|| CaptureError::NotMetadata(path.to_owned()))
}
