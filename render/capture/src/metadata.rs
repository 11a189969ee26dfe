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

fn read(path: &Path) -> Result<Value> {
    let bytes = std::fs::read(path).map_err(CaptureError::file("read", path))?;
    let refuse = |cause: String| CaptureError::NotMetadata(path.to_owned(), cause);
    let text =
        perro_source::Source::decode("", &bytes).map_err(|it| refuse(it.message().into()))?;
    let metadata: Value = serde_json::from_str(text.text()).map_err(|it| refuse(it.to_string()))?;
    match metadata["kind"] == KIND && metadata["version"] == VERSION {
        true => Ok(metadata),
        false => Err(refuse(format!(
            "its `kind` must be `{KIND}`, and its `version` {VERSION}"
        ))),
    }
}

/// How many numbered pictures belong to the capture that `path` describes.
pub(crate) fn pictures(path: &Path) -> Result<u64> {
    let metadata = read(path).map_err(|error| match error {
        CaptureError::NotMetadata(path, _) => CaptureError::Foreign(path),
        other => other,
    })?;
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
    let (metadata, refuse) = (read(path)?, |cause| {
        CaptureError::NotMetadata(path.to_owned(), cause)
    });
    let listed = metadata["actions"]
        .as_array()
        .ok_or_else(|| refuse("it has no list of `actions`".into()))?;
    let unfit = |it| {
        refuse(format!(
            "an action needs a `name` and a `time` in seconds, unlike {it}"
        ))
    };
    listed
        .iter()
        .map(|it| action(it).ok_or_else(|| unfit(it)))
        .collect()
}
