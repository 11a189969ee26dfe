//! Keeps `docs/cli.md` equal to the definitions.

use clap::{Arg, Command, CommandFactory};

fn row(arg: &Arg) -> String {
    let shown = Vec::from_iter(
        arg.get_possible_values()
            .into_iter()
            .filter(|it| !it.is_hide_set())
            .map(|it| it.get_name().to_owned()),
    );
    let value = match (arg.get_action().takes_values(), arg.get_value_names()) {
        (false, _) => String::new(),
        _ if !shown.is_empty() => shown.join("|"),
        (_, Some(names)) => names[0].to_string(),
        _ => arg.get_id().as_str().to_uppercase(),
    };
    let flags = arg
        .get_long_and_visible_aliases()
        .into_iter()
        .flatten()
        .map(|it| format!("--{it} "));
    let default = arg
        .get_default_values()
        .first()
        .filter(|_| !value.is_empty())
        .map(|it| format!(" [default: {}]", it.display()));
    let help = format!(
        "{}{}",
        arg.get_help().map(ToString::to_string).unwrap_or_default(),
        default.unwrap_or_default()
    );
    let form = flags
        .chain(arg.is_last_set().then(|| "-- ".into()))
        .collect::<String>()
        + &value;
    format!(
        "| `{}` | {} |\n",
        form.trim().replace('|', "\\|"),
        help.replace('|', "\\|")
    )
}

fn describe(command: &Command, line: &str, page: &mut String) {
    for inner in command.get_subcommands().filter(|it| !it.is_hide_set()) {
        let line = format!("{line} {}", inner.get_name());
        *page += &format!(
            "\n## {line}\n\n{}.",
            inner
                .get_about()
                .map(ToString::to_string)
                .unwrap_or_default()
        );
        page.extend(
            inner
                .get_visible_aliases()
                .map(|it| format!(" Also `{it}`.")),
        );
        let rows = String::from_iter(
            inner
                .get_arguments()
                .filter(|it| !it.is_hide_set())
                .map(row),
        );
        *page += &if rows.is_empty() {
            "\n".into()
        } else {
            format!("\n\n| Argument | Meaning |\n|---|---|\n{rows}")
        };
        describe(inner, &line, page);
    }
}

#[test]
fn the_reference_page_is_that_of_the_definitions() {
    let mut page = "# The `perro` command\n\n<!-- Generated: PERRO_WRITE_DOCS=1 cargo test -p perro_cli --bin perro -->\n\n\
        Every command and flag. [Commands](commands.md) has the environment variables, and leads to the details.\n".to_owned();
    describe(&super::Command::command(), "perro", &mut page);
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/cli.md");
    if std::env::var_os("PERRO_WRITE_DOCS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == page,
        "run this test with PERRO_WRITE_DOCS=1"
    );
}
