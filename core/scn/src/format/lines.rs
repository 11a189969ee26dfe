//! Tidies a file of `key = value` lines, one line at a time.

use perro_source::Source;

/// The text with one space around the first `=` of each line, an indent for each open brace, and no run of blank lines.
pub fn format_lines(source: &Source) -> String {
    let (mut out, mut depth, mut is_in_string, mut owes_blank) =
        (String::new(), 0_usize, false, false);
    for line in source.text().lines() {
        let starts_in_string = is_in_string;
        let indent = depth.saturating_sub(line.trim_start().starts_with(['}', ']']).into());
        let mut previous = ' ';
        for letter in line.chars() {
            match letter {
                '"' if previous != '\\' => is_in_string = !is_in_string,
                _ if is_in_string => {}
                '#' => break,
                '/' if previous == '/' => break,
                '{' | '[' => depth += 1,
                '}' | ']' => depth = depth.saturating_sub(1),
                _ => {}
            }
            previous = letter;
        }
        let line = if is_in_string { line } else { line.trim_end() };
        if starts_in_string {
            out.extend([line, "\n"]);
        } else if line.is_empty() {
            owes_blank = !out.is_empty();
        } else {
            out.extend(std::mem::take(&mut owes_blank).then_some("\n"));
            out.extend(std::iter::repeat_n("    ", indent.min(crate::MAX_NESTING)));
            let is_key = |key: &str| {
                !key.is_empty() && key.chars().all(|it| it.is_alphanumeric() || it == '_')
            };
            match line
                .split_once('=')
                .map(|(key, value)| (key.trim(), value.trim_start()))
            {
                Some((key, value)) if is_key(key) => out.extend([
                    key,
                    if value.is_empty() { " =" } else { " = " },
                    value,
                    "\n",
                ]),
                _ => out.extend([line.trim_start(), "\n"]),
            }
        }
    }
    super::with_line_ends_of(source, out)
}
