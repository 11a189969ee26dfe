//! Markdown, in which whatever comes from a project stays text.

pub const UNKNOWN: &str = "unknown";

/// `text` as a code span that is safe in a table too.
pub fn code(text: impl AsRef<str>) -> String {
    let text = text
        .as_ref()
        .replace(char::is_control, " ")
        .replace('|', "\\|");
    let ticks = text.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let (fence, gap) = (
        "`".repeat(ticks + 1),
        if ticks > 0 || text.is_empty() {
            " "
        } else {
            ""
        },
    );
    format!("{fence}{gap}{text}{gap}{fence}")
}

pub fn chain(text: &str) -> String {
    code(
        text.strip_prefix("frame;")
            .unwrap_or(text)
            .replace(';', " > "),
    )
}

/// A message of ours that may quote names between backticks.
pub fn prose(text: &str) -> String {
    let parts = text
        .split('`')
        .enumerate()
        .map(|(index, part)| match index % 2 {
            0 => part
                .replace(char::is_control, " ")
                .replace(['<', '>', '|', '[', '\\'], " "),
            _ => code(part),
        });
    parts.collect()
}

/// With three digits that matter, at least.
pub fn number(value: f64) -> String {
    match value.abs() {
        _ if value.fract() == 0.0 => format!("{value:.0}"),
        100.0.. => format!("{value:.1}"),
        1.0.. => format!("{value:.2}"),
        0.1.. => format!("{value:.3}"),
        _ => format!("{value:.4}"),
    }
}

pub fn known<T>(value: Option<T>, show: impl FnOnce(T) -> String) -> String {
    value.map_or(UNKNOWN.to_owned(), show)
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

pub fn bytes(bytes: f64) -> String {
    match bytes.abs() {
        1048576.0.. => format!("{:.1} MiB", bytes / 1048576.0),
        10240.0.. => format!("{:.1} KiB", bytes / 1024.0),
        _ => format!("{} B", number(bytes)),
    }
}

/// Adds a table, or `empty` if it has no rows. ` | ` parts the headings, and one that starts with
/// `>` is aligned right.
pub fn table(
    out: &mut String,
    headings: &str,
    rows: impl IntoIterator<Item = impl AsRef<[String]>>,
    empty: &str,
) {
    let mut rows = rows.into_iter().peekable();
    if rows.peek().is_none() {
        return out.extend((!empty.is_empty()).then(|| format!("{empty}\n\n")));
    }
    let rule = |heading: &str| {
        if heading.starts_with('>') {
            "--:"
        } else {
            "---"
        }
    };
    let rules = Vec::from_iter(headings.split(" | ").map(rule));
    *out += &format!("| {} |\n|{}|\n", headings.replace('>', ""), rules.join("|"));
    for row in rows {
        debug_assert_eq!(row.as_ref().len(), rules.len(), "{headings}");
        *out += &format!("| {} |\n", row.as_ref().join(" | "));
    }
    out.push('\n');
}

pub fn list(out: &mut String, items: &[String]) {
    out.extend(items.iter().map(|item| format!("- {item}\n")));
    out.extend((!items.is_empty()).then_some('\n'));
}
