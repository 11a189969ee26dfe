//! `report.html`: the page, its style, its script and its data in one file.
//!
//! The data is JSON with every `<` escaped, and the script puts it on the page as text alone.

use crate::files::{self, Error};
use crate::findings;
use crate::frames::{self, Frame};
use crate::report::Report;
use crate::run::Run;
use crate::timeline::{Marker, Timeline};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// The most points of a chart, and the most chains and markers of a page.
pub const MOST_POINTS: usize = 2_000;

/// The median and the worst of the frames that are traced.
pub fn shown_frames(run: &Run) -> Vec<(&'static str, &Frame)> {
    let mut traced = Vec::from_iter(run.traced());
    traced.sort_by(|a, b| a.ms.total_cmp(&b.ms));
    let both = [
        ("Median", traced.get(traced.len() / 2)),
        ("Worst", traced.last()),
    ];
    both.into_iter()
        .filter_map(|(title, frame)| Some((title, *frame?)))
        .collect()
}

pub fn write(
    report: &Report<'_>,
    run: &Run,
    timeline: &Timeline,
    markers: &[Marker],
) -> Result<(), Error> {
    let mut names = BTreeMap::new();
    let timelines = Vec::from_iter(shown_frames(run).into_iter().filter_map(|(title, frame)| {
        let slices = &timeline.kept.iter().find(|it| it.frame == Some(frame.frame))?.slices;
        names.extend(slices.iter().filter_map(|it| Some((it.1, &run.calls.chains.get(&it.1)?.name))));
        Some(json!({ "title": title, "frame": frame.frame, "start_ns": frame.start_us * 1e3, "length_ns": frame.frame_us * 1e3, "slices": slices }))
    }));
    let markers = markers
        .iter()
        .filter(|it| it.frame.is_some())
        .take(MOST_POINTS);
    let data = json!({
        "report": report,
        "display": report.run.settings.display(),
        "gaps": findings::gaps(report),
        "hotspots": report.hotspots[..report.hotspots.len().min(MOST_POINTS)],
        "series": frames::series(&run.frames, MOST_POINTS),
        "markers": Vec::from_iter(markers.map(|it| (it.frame, &it.kind, &it.label))),
        "timelines": timelines,
        "names": names,
        // It is only shown, so one that cannot be read is no reason to stop.
        "comparison": files::read_json::<Value>(&run.folder.join("comparison.json")).ok().flatten(),
    });
    let page = format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<link rel=\"icon\" href=\"data:,\">\n\
         <title>Perro profile</title>\n<style>\n{}</style>\n<main></main>\n\
         <script type=\"application/json\" id=\"data\">{}</script>\n<script>\n{}{}</script>\n</html>\n",
        include_str!("html/page.css"),
        data.to_string().replace('<', "\\u003c"),
        include_str!("html/widgets.js"),
        include_str!("html/page.js"),
    );
    files::write(&run.folder.join("report.html"), page)
}
