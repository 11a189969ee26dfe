//! `perro doctor`: shows what [`crate::doctor`] finds, to a person or as JSON.

use crate::doctor::{self, Finding, Severity};
use crate::{Error, args::Place, project, report};
use clap::Args;
use perro_bake::counted;
use perro_glue::{HookInfo, Lane};
use serde_json::{Value, json};

#[derive(Debug, Args)]
pub struct Doctor {
    #[command(flatten)]
    place: Place,
    /// With json, the findings go to standard output
    #[arg(long, value_parser = ["text", "json"], default_value = "text")]
    format: String,
}

pub fn doctor(args: &Doctor) -> Result<(), Error> {
    let found = doctor::examine(&project::find(&args.place.path)?);
    let count = |severity| {
        found
            .findings
            .iter()
            .filter(|it| it.severity == severity)
            .count()
    };
    let (errors, warnings) = (count(Severity::Error), count(Severity::Warning));
    let hooks = found
        .scripts
        .iter()
        .flat_map(|script| script.hooks.iter().map(|hook| (&*script.path, hook)));
    if args.format == "json" {
        let (findings, lanes) = (
            Vec::from_iter(found.findings.iter().map(finding)),
            Vec::from_iter(hooks.map(lane)),
        );
        report::print(format!(
            "{:#}\n",
            json!({ "version": 1, "errors": errors, "warnings": warnings, "findings": findings, "lanes": lanes })
        ));
    } else {
        for (script, hook) in hooks {
            let reason = hook
                .reason
                .as_ref()
                .map(|it| format!(": {} ({})", it.message, it.at));
            report::status(
                "Lane",
                format!(
                    "{script} {} runs in the {} lane{}",
                    hook.name,
                    lane_name(hook.lane),
                    reason.unwrap_or_default()
                ),
            );
        }
        for it in &found.findings {
            report::labelled(
                &format!("{}[{}]", it.severity.name(), it.check),
                &it.diagnostic,
            );
        }
    }
    let summary = format!(
        "{} and {}",
        counted(errors, "error"),
        counted(warnings, "warning")
    );
    if errors > 0 {
        return Err(Error::Unhealthy(summary));
    }
    report::status("Found", summary);
    Ok(())
}

pub(super) fn lane_name(lane: Lane) -> &'static str {
    match lane {
        Lane::World => "world",
        Lane::Own => "own",
        Lane::Shared { .. } => "shared",
    }
}

fn finding(it: &Finding) -> Value {
    let at = it.diagnostic.location();
    json!({
        "check": it.check,
        "severity": it.severity.name(),
        "message": it.diagnostic.message(),
        "file": it.diagnostic.file(),
        "line": at.map(|it| it.line()),
        "column": at.map(|it| it.column()),
        "remedy": it.diagnostic.advice().join("; "),
    })
}

fn lane((script, hook): (&str, &HookInfo)) -> Value {
    let reason = hook
        .reason
        .as_ref()
        .map(|it| json!({ "message": it.message, "file": it.at.file(), "line": it.at.line() }));
    json!({ "script": script, "hook": hook.name, "lane": lane_name(hook.lane), "reason": reason })
}
