//! Uploads against a stand-in for SteamCMD, and a game whose Steam is absent.

use crate::process::{PLAYING, Run, Running};
use crate::project::{Greeter, Project, vacant};
use rustix::process::Signal;
use std::os::unix::fs::PermissionsExt;
use std::{env, fs};

const PASSWORD: &str = "s3cret $x \\ \"#";
/// Shows its arguments and the scripts, and then does as `THEN` says.
const STAND_IN: &str = "#!/bin/sh\nprintf '<%s>' \"$@\"; cat \"$5\" \"${5%/*}\"/depot_*; echo \"ready $3\" >&2; eval \"$THEN\"";

#[test]
fn an_upload_is_checked_described_and_cleaned_up_and_never_shows_the_password() {
    let project = Project {
        root: vacant(r#"Up "lo\ad""#),
        is_drawn: false,
    };
    let settings = "[project]\nname = 'A \"B\\'\nmain_scene = 'res://main.scn'\n[steam]\napp_id = 10\nmain.depots = { 11 = 'linux', 12 = 'windows' }\n";
    project.write("project.toml", settings);
    project.write("res/main.scn", "[A] [/A]");
    project.write("bin/steamcmd", STAND_IN);
    fs::set_permissions(
        project.root.join("bin/steamcmd"),
        fs::Permissions::from_mode(0o755),
    )
    .unwrap();
    let (temp, path) = (
        tempfile::tempdir().unwrap(),
        format!(
            "{}:{}",
            project.root.join("bin").display(),
            env::var("PATH").unwrap()
        ),
    );
    let start = |flags: &[&str], then| {
        let vars = [
            ("PATH", &*path),
            ("TMPDIR", temp.path().to_str().unwrap()),
            ("THEN", then),
            ("STEAMWORKS_USER", "builder"),
        ];
        project.start(&[&["steampipe"], flags].concat(), &vars)
    };
    let end = |running: Running| -> Run {
        let run = running.finish(PLAYING);
        assert!(
            !run.to_string().contains("s3cret") && fs::read_dir(temp.path()).unwrap().count() == 0,
            "{run}"
        );
        run
    };
    project.write(".output/A__B_-linux-x86_64/game", "");
    end(start(&[], "")).fails().says("depot 12 has no game");
    end(start(&["--demo"], "")).fails().says("`demo_id`");
    project.write(".output/A__B_-windows-x86_64/game.exe", "");
    end(start(&[], ""))
        .fails()
        .says("STEAMWORKS_PASSWORD is missing");
    for value in ["s3cret two", "s3cret$HOME"] {
        project.write(
            ".env",
            format!("OTHER=not ours\nSTEAMWORKS_PASSWORD={value}"),
        );
        end(start(&[], "")).fails().says(".env:2");
    }

    project.write(
        ".env",
        format!("\u{feff}STEAMWORKS_USER=other\r\n\r\nSTEAMWORKS_PASSWORD='{PASSWORD}'\r\n"),
    );
    let run = end(start(&[], "true"));
    run.is_clean().says("ready ********");
    for part in [
        "<+login><builder><********><+run_app_build><",
        "app_10.vdf><+quit>",
        r#""Desc" "A \"B\\""#,
        r#"Up \"lo\\ad\"/.output/A__B_-windows-x86_64""#,
        r#""DepotID" "11""#,
    ] {
        assert!(run.stdout.contains(part), "{part} is not in {run}");
    }
    end(start(&[], "exit 5"))
        .fails()
        .says("SteamCMD has failed");
    for (signal, code) in [(Signal::INT, 130), (Signal::TERM, 143), (Signal::HUP, 129)] {
        let mut running = start(&[], "sleep 600 & echo going $! >&2; wait");
        let said = running
            .wait_until(PLAYING, |run| {
                run.stderr.contains("going") && run.stderr.ends_with('\n')
            })
            .stderr;
        running.signal(signal);
        assert_eq!(end(running).status.unwrap().code(), Some(code));
        let inner = said.split_whitespace().last().unwrap();
        assert!(
            fs::read(format!("/proc/{inner}/cmdline"))
                .unwrap_or_default()
                .is_empty()
        );
    }
}

#[test]
fn a_game_with_steam_enabled_runs_on_with_one_warning_where_steam_is_absent() {
    let (project, home) = (Greeter::take(), tempfile::tempdir().unwrap());
    project.write(
        "project.toml",
        project.read("project.toml") + "[steam]\nenabled = true\napp_id = 480\n",
    );
    project.edit(
        "res/greeter.rs",
        "close_app!",
        "assert_eq!(steam_ach_unlock!(\"A\"), Err(SteamError::Unavailable)); close_app!",
    );
    project.build().is_clean();
    assert!(project.output().with_file_name("libsteam_api.so").is_file());
    // Steam's library looks for the rest of Steam there.
    let run = project.play_output(&[
        ("HOME", home.path().to_str().unwrap()),
        ("PERRO_STEAM_SERVER_IP", "127.0.0.1"),
    ]);
    run.succeeds()
        .says_once("warning")
        .says("runs without Steam");
    assert!(run.stdout.contains(Greeter::GREETING), "{run}");
}
