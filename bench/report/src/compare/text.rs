//! A comparison in words: Markdown, and the cases for JUnit.

use super::counters::Counter;
use super::{ChainTime, Comparison, Time, Verdict};
use crate::info::RunInfo;
use crate::junit::{Case, CaseResult};
use crate::markdown::{chain, code, known, list, number, percent, table};

const ROWS: usize = 10;
/// A chain has grown if it adds this share of the baseline's frame.
const GROWN: f64 = 0.005;

fn signed(share: f64) -> String {
    format!("{:+.1}%", share * 100.0)
}

fn time(it: &Time) -> String {
    let (old, new) = (number(it.baseline_ms), number(it.candidate_ms));
    format!(
        "{}: {old} ms to {new} ms, {} at equal machine speed, with noise of {}",
        it.name,
        signed(it.change),
        percent(it.noise)
    )
}

fn range(counts: Option<[u64; 2]>) -> String {
    known(counts, |[least, most]| {
        if least == most {
            least.to_string()
        } else {
            format!("{least} to {most}")
        }
    })
}

fn counter(it: &Counter) -> String {
    format!(
        "{}: {} against {}",
        it.name,
        range(it.candidate),
        range(it.baseline)
    )
}

fn grown<'a>(all: &'a Comparison<'_>) -> impl Iterator<Item = &'a ChainTime<'a>> {
    let least = all.times.first().map_or(0.0, |it| it.baseline_ms * GROWN);
    all.chains
        .iter()
        .take(ROWS)
        .filter(move |it| it.growth() > least)
}

pub fn headline(all: &Comparison<'_>) -> String {
    let failed = all.times.iter().find(|it| it.failed).map(time);
    let failed = failed.or(all.counters.iter().find(|it| it.failed).map(counter));
    let first = all.times.first().map(time).unwrap_or_default();
    match all.verdict {
        Verdict::Incomparable => "These runs cannot be compared.".to_owned(),
        Verdict::Failed => format!("Failed. {}.", failed.unwrap_or_default()),
        Verdict::Passed if all.gate.is_on() => format!("Passed. {first}."),
        Verdict::Passed => format!("{first}."),
    }
}

pub fn markdown(all: &Comparison<'_>, run: &RunInfo) -> String {
    let sim = run
        .settings
        .sim
        .as_ref()
        .map(|it| format!(" under {}", code(it)))
        .unwrap_or_default();
    let out = &mut format!(
        "## {}{sim}\n\n**{}**\n\n",
        code(&run.settings.scene),
        all.headline
    );
    list(out, &[&all.mismatches[..], &all.notes].concat());
    let [old, new] = [&all.baseline, &all.candidate].map(|it| {
        format!(
            "{} ({} {})",
            code(&it.folder),
            it.runs,
            if it.runs == 1 { "run" } else { "runs" }
        )
    });
    let limit = all
        .gate
        .regression_percent
        .map(|it| format!(" The limit is {it}%."))
        .unwrap_or_default();
    *out += &format!("The baseline is {old}, and the candidate {new}.{limit}\n\n");
    let is_sound = all.verdict != Verdict::Incomparable;
    let result = |text: &str, failed| match failed {
        true => format!("**{text}**"),
        false if is_sound => text.to_owned(),
        false => "not judged".to_owned(),
    };
    let rows = all.times.iter().map(|it| {
        [
            it.name.clone(),
            number(it.baseline_ms),
            number(it.candidate_ms),
            signed(it.machine),
            signed(it.change),
            percent(it.noise),
            result(it.result, it.failed),
        ]
    });
    let headings = "Milliseconds | >Baseline | >Candidate | >Machine | >Change at equal speed | >Noise | Result";
    table(out, headings, rows, "The times are unknown.");
    let rows = grown(all).map(|it| {
        let line = it
            .line
            .as_ref()
            .map(|it| code(it.place()))
            .unwrap_or_default();
        [
            chain(it.chain),
            line,
            number(it.baseline_ms),
            number(it.candidate_ms),
            format!("+{}", number(it.growth())),
        ]
    });
    let none = if all.chains.is_empty() {
        "The chains' times are unknown."
    } else {
        "No chain grew."
    };
    let headings = "Chains that grew | Line | >Baseline ms | >Candidate ms | >Change";
    table(out, headings, rows, none);
    let rows = all.counters.iter().map(|it| {
        let name = format!(
            "{}{}",
            it.name,
            if all.gate.counters && !it.gated {
                " (not gated)"
            } else {
                ""
            }
        );
        [
            name,
            range(it.baseline),
            range(it.candidate),
            result(it.result, it.failed),
        ]
    });
    let headings = "Counter | >Baseline | >Candidate | Result";
    table(out, headings, rows, "");
    let rows = all.changed_counts.iter().take(ROWS).map(|it| {
        let place = it.place.as_ref().map(code).unwrap_or_default();
        [
            chain(it.chain),
            place,
            it.counter.to_owned(),
            it.baseline.to_string(),
            it.candidate.to_string(),
        ]
    });
    let headings = "Chains whose counts changed | Line | Counter | >Baseline | >Candidate";
    table(out, headings, rows, "");
    out.trim_end().to_owned() + "\n"
}

pub fn cases(all: &Comparison<'_>) -> Vec<Case> {
    if all.verdict == Verdict::Incomparable {
        return vec![Case::new(
            "comparable",
            CaseResult::Error(all.mismatches.join("\n")),
        )];
    }
    let grown = String::from_iter(grown(all).map(|it| {
        let place = it
            .line
            .as_ref()
            .map(|it| format!(" at {}", it.place()))
            .unwrap_or_default();
        format!("\n{}{place}: +{} ms", it.chain, number(it.growth()))
    }));
    let changed = all.changed_counts.iter().take(ROWS);
    let changed = String::from_iter(changed.map(|it| {
        format!(
            "\n{}: {} {} against {}",
            it.chain, it.candidate, it.counter, it.baseline
        )
    }));
    let case = |name: &str, failed, text: String, causes: &str| {
        Case::new(
            name,
            if failed {
                CaseResult::Failed(text + causes)
            } else {
                CaseResult::Passed(text)
            },
        )
    };
    let times = all
        .times
        .iter()
        .map(|it| case(&it.name, it.failed, time(it), &grown));
    let counters = all
        .counters
        .iter()
        .map(|it| case(it.name, it.failed, counter(it), &changed));
    times.chain(counters).collect()
}
