//! Checks as JUnit XML, which CI systems show as tests.

use crate::files::{self, Error};
use crate::info::RunInfo;
use quick_xml::escape::escape;
use std::path::Path;

pub enum CaseResult {
    Passed(String),
    Failed(String),
    /// It could not be decided.
    Error(String),
}

pub struct Case {
    name: String,
    result: CaseResult,
}

impl Case {
    pub fn new(name: impl Into<String>, result: CaseResult) -> Self {
        Self {
            name: name.into(),
            result,
        }
    }

    pub fn fault(self) -> Option<String> {
        match self.result {
            CaseResult::Passed(_) => None,
            CaseResult::Failed(text) | CaseResult::Error(text) => Some(text),
        }
    }
}

fn text(text: &str) -> String {
    escape(text.replace(|it: char| it != '\n' && files::breaks_xml(it), " ")).into_owned()
}

pub fn write(path: &Path, run: &RunInfo, cases: &[Case]) -> Result<(), Error> {
    let suite = text(
        format!(
            "{} {} {}",
            run.project,
            run.settings.scene,
            run.settings.sim.as_deref().unwrap_or("")
        )
        .trim_end(),
    );
    let (mut body, mut failures, mut errors) = (String::new(), 0, 0);
    for Case { name, result } in cases {
        let (tag, detail) = match result {
            CaseResult::Passed(detail) => ("system-out", detail),
            CaseResult::Failed(detail) => ("failure", detail),
            CaseResult::Error(detail) => ("error", detail),
        };
        failures += usize::from(tag == "failure");
        errors += usize::from(tag == "error");
        let first = detail.lines().next().filter(|_| tag != "system-out");
        let message = first
            .map(|it| format!(" message=\"{}\"", text(it)))
            .unwrap_or_default();
        let (name, detail) = (text(name), text(detail));
        body += &format!(
            "    <testcase classname=\"{suite}\" name=\"{name}\"><{tag}{message}>{detail}</{tag}></testcase>\n"
        );
    }
    let counts = format!(
        "tests=\"{}\" failures=\"{failures}\" errors=\"{errors}\"",
        cases.len()
    );
    let head = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {counts}>\n  <testsuite name=\"{suite}\" {counts}>\n"
    );
    files::write(path, head + &body + "  </testsuite>\n</testsuites>\n")
}
