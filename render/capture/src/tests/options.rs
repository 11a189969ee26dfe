use super::*;

fn planned(options: &str) -> Plan {
    plan(options, Path::new("out")).unwrap()
}

#[test]
fn sizes_follow_from_the_options() {
    for (options, output, content) in [
        ("", [1920, 1080], [1920, 1080]),
        ("width 640", [640, 360], [640, 360]),
        ("height 100", [178, 100], [178, 100]),
        ("width 90", [90, 51], [90, 51]),
        ("width 90 format mp4", [90, 50], [90, 50]),
        ("width 160 aspect 1:1", [160, 160], [160, 90]),
        ("height 90 aspect 1:1 framing crop", [90, 90], [160, 90]),
        ("width 320 height 90", [320, 90], [160, 90]),
        ("width 320 height 90 framing crop", [320, 90], [320, 180]),
        ("width 320 height 90 framing stretch", [320, 90], [320, 90]),
        ("width 320 height 90 framing expand", [320, 90], [160, 90]),
        ("aspect 2.5:1", [2700, 1080], [1920, 1080]),
    ] {
        let layout = planned(options).layout;
        assert_eq!(
            [layout.output, layout.content],
            [output, content],
            "{options}"
        );
        assert_eq!(
            [layout.render, layout.drawn],
            [output, content].map(|it| it.map(|side| side * 2))
        );
    }
    let expanded = planned("source camera3d:Eye framing expand width 120 aspect 1:1").layout;
    assert_eq!(
        (expanded.content, expanded.expanded),
        ([120; 2], Some([1920.0; 2]))
    );
    assert_eq!(
        planned("source render_target:Map width 64").layout.drawn,
        [1920, 1080]
    );
}

#[test]
fn the_count_of_frames_is_exact() {
    for (options, frames) in [
        ("", 60),
        ("fps 30000/1001 duration 1.001", 30),
        ("fps 12.5 duration 2", 25),
        ("fps 30 duration 0.1", 3),
        ("fps 1/2 duration 4", 2),
        ("fps 30 duration 0.05 mode realtime", 2),
    ] {
        assert_eq!(planned(options).frames, Some(frames), "{options}");
    }
}

#[test]
fn a_bad_option_is_refused_by_name() {
    for (options, said) in [
        ("fps 0", "`fps` is `0`"),
        ("fps 30/0", "`fps` is `30/0`"),
        ("fps 1001", "`fps` is `1001/1`"),
        ("fps nan", "`fps` is `nan`"),
        ("duration 0", "`duration` is `0`"),
        ("duration -1", "`duration` is `-1`"),
        ("duration 1e15", "`duration`"),
        (
            "fps 30 duration 0.05",
            "is 1.500; a duration of 0.066666666 makes 2",
        ),
        ("width 0", "`width` is `0`"),
        ("height 4000000000", "the limit is 8192"),
        ("width 5000", "10000x5626"),
        ("supersample 0", "`supersample` is `0`"),
        ("aspect 16:0", "`aspect` is `16:0`"),
        ("aspect 1:1 width 64 height 32", "another shape"),
        ("source camera3d:", "`source` is `camera3d:`"),
        ("source eye:Eye", "`source` is `eye:Eye`"),
        ("source target:Map framing expand", "`expand` cannot"),
        ("mode live", "`mode` is `live`"),
        ("framing zoom", "`framing` is `zoom`"),
        ("format avi", "`format` is `avi`"),
        ("format mp4 transparent yes", "mp4 cannot be transparent"),
        ("replay Cargo.toml", "not the metadata"),
    ] {
        let error = plan(options, Path::new("out")).unwrap_err().to_string();
        assert!(error.contains(said), "{options}: {error}");
    }
}

#[test]
fn the_first_version_of_the_metadata_is_still_written_and_read() {
    let (folder, sample) = (tempfile::tempdir().unwrap(), "samples/version-1.json");
    let options = "source camera2d:Eye width 8 fps 30000/1001 duration 0.1001 mode realtime";
    let order = order(&format!("{options} replay {sample}"), folder.path()).unwrap();
    let first = &order.actions[0];
    assert_eq!(
        (first.at.as_millis(), first.value.as_deref()),
        (50, Some("Space"))
    );
    let mut session = fed(plan(options, folder.path()).unwrap(), [flat([255; 4])]);
    session.repeat_until(3);
    session.finish(order.config.output.unwrap(), Some(7), order.actions);
    let written = session.outcome(&|| false).unwrap().unwrap().metadata_path;
    let [written, sample] =
        [&written, Path::new(sample)].map(|it| std::fs::read_to_string(it).unwrap());
    assert_eq!(written, sample);
    assert_eq!(listing(folder.path()).len(), 4);
}

#[test]
fn metadata_that_an_editor_has_saved_replays_the_same() {
    let (folder, sample) = (tempfile::tempdir().unwrap(), "samples/version-1.json");
    let (saved, text) = (
        folder.path().join("saved.json"),
        std::fs::read_to_string(sample).unwrap(),
    );
    std::fs::write(&saved, format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
    let [clean, saved] =
        [Path::new(sample), &saved].map(|it| crate::metadata::actions(it).unwrap());
    assert!(clean == saved && !clean.is_empty());

    let file = folder.path().join("broken.json");
    for (old, new, cause) in [
        ("\"Space\"", "Space", "at line"),
        ("0.05", "\"soon\"", "`time`"),
    ] {
        std::fs::write(&file, text.replacen(old, new, 1)).unwrap();
        let error = crate::metadata::actions(&file).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
