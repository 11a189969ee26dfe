//! Whole captures of made-up frames.

mod options;
mod outputs;

use crate::{CaptureError, Order, Picture, Plan, Session};
use perro_screen::capture::FinalizedCapture;
use std::ffi::OsString;
use std::path::Path;

fn order(options: &str, output: &Path) -> Result<Order, CaptureError> {
    let mut words = Vec::from_iter(options.split_whitespace().map(OsString::from));
    words.extend(["output".into(), output.into()]);
    Order::parse(&words)
}

/// For a window of 1920x1080.
fn plan(options: &str, output: &Path) -> Result<Plan, CaptureError> {
    Plan::new(order(options, output)?.config, [1920, 1080], 8192)
}

fn flat(colour: [u8; 4]) -> Picture {
    Picture {
        size: [1, 1],
        rgba: colour.to_vec(),
    }
}

fn fed(plan: Plan, frames: impl IntoIterator<Item = Picture>) -> Session {
    let mut session = Session::start(plan, 3).unwrap();
    for frame in frames {
        assert!(session.wait_for_room(&|| false));
        session.next_frame().deliver(frame);
    }
    session
}

fn end(mut session: Session) -> Result<FinalizedCapture, CaptureError> {
    let output = session.plan().config.output.clone().unwrap();
    session.finish(output, None, Vec::new());
    session.outcome(&|| false).unwrap()
}

/// Records frames whose red counts up by 8.
fn record(options: &str, output: &Path) -> Result<FinalizedCapture, CaptureError> {
    let plan = plan(options, output)?;
    let frames = (0..plan.frames.unwrap()).map(|frame| flat([frame as u8 * 8, 90, 200, 255]));
    end(fed(plan, frames))
}

fn listing(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap().map(Result::unwrap);
    let mut names = Vec::from_iter(entries.map(|it| it.file_name().into_string().unwrap()));
    names.sort();
    names
}
