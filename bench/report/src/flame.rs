//! `flamegraph.svg` and `cpu-flamegraph.svg`.

use crate::files::{self, Error};
use crate::run::Run;
use inferno::collapse::{Collapse, perf};
use inferno::flamegraph::{self, Options};
use std::io::BufRead;
use std::path::Path;

const EMPTY: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="400" height="40"><text x="10" y="25">Unknown: nothing was recorded.</text></svg>"#;

/// `folded` has a line for each stack: its names with `;` between them, and its count.
fn draw(path: &Path, title: &str, unit: &str, folded: &str) -> Result<(), Error> {
    if folded.is_empty() {
        return files::write(path, EMPTY);
    }
    let mut options = Options::default();
    (options.title, options.count_name, options.hash) = (title.to_owned(), unit.to_owned(), true);
    let mut picture = Vec::new();
    flamegraph::from_lines(&mut options, folded.lines(), &mut picture)
        .map_err(files::failed_write(path))?;
    files::write(path, picture)
}

pub(crate) fn write(run: &Run) -> Result<(), Error> {
    let lines = run.calls.measured().filter_map(|it| {
        let chain = it.name.chain.replace(files::breaks_xml, " ");
        // The limit keeps inferno's sum from overflowing.
        let nanos = run.calls.per_frame(it.totals.self_ns.0).min(1e13) as u64;
        (nanos > 0 && !chain.trim().is_empty()).then(|| format!("{chain} {nanos}\n"))
    });
    let title = "Self time of call chains, summed over threads";
    draw(
        &run.folder.join("flamegraph.svg"),
        title,
        "ns a frame",
        &String::from_iter(lines),
    )
}

/// Draws what `perf script` prints.
pub fn write_cpu_flame_graph(folder: &Path, script: impl BufRead) -> Result<(), Error> {
    let (path, mut folded) = (folder.join("cpu-flamegraph.svg"), Vec::new());
    perf::Folder::default()
        .collapse(script, &mut folded)
        .map_err(files::failed_write(&path))?;
    draw(
        &path,
        "CPU samples",
        "ns or cycles",
        &String::from_utf8_lossy(&folded),
    )
}
