use super::*;
use crate::{check_output, stills};
use perro_screen::capture::{OutputFormat, OutputSpec};
use std::fs;
use std::process::Command;
use tempfile::tempdir;

#[test]
fn a_sequence_replaces_the_earlier_one_and_nothing_else() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("cover.png"), "mine").unwrap();
    record("width 16 fps 20", folder).unwrap();
    for frame in 0..20 {
        let pixels = stills::read(&folder.join(stills::name(frame))).unwrap();
        assert_eq!(pixels, [frame as u8 * 8, 90, 200, 255].repeat(16 * 9));
    }
    record("width 16 fps 2", folder).unwrap();
    let left = [
        "capture.json",
        "cover.png",
        "frame_000000.png",
        "frame_000001.png",
    ];
    assert_eq!(listing(folder), left);

    let output = OutputSpec::new(folder, OutputFormat::PngSequence);
    for name in ["frame_000002.png", "capture.json"] {
        fs::write(folder.join(name), "mine").unwrap();
        let error = check_output(&output).unwrap_err().to_string();
        assert!(error.contains(&format!("{name} is in the way")), "{error}");
    }
}

#[test]
fn a_capture_that_fails_or_is_dropped_leaves_all_as_it_was() {
    for format in ["png", "gif", "mp4"] {
        let (folder, options) = (
            tempdir().unwrap(),
            format!("width 16 fps 2 format {format}"),
        );
        let folder = folder.path();
        record(&options, folder).unwrap();
        let files = || {
            Vec::from_iter(
                listing(folder)
                    .iter()
                    .map(|it| fs::read(folder.join(it)).unwrap()),
            )
        };
        let before = files();
        for output in [folder.to_owned(), folder.join("new/er")] {
            let begun = || fed(plan(&options, &output).unwrap(), [flat([9; 4])]);
            drop(begun());
            let mut session = begun();
            drop(session.next_frame());
            assert!(matches!(end(session), Err(CaptureError::NoPicture(1))));
        }
        assert_eq!(files(), before, "{format}");
    }
}

#[test]
fn only_a_few_frames_are_let_in_at_a_time_and_they_keep_their_order() {
    let folder = tempdir().unwrap();
    for (width, places) in [(4000, 2), (16, 6)] {
        let mut session = fed(plan(&format!("width {width}"), folder.path()).unwrap(), []);
        let next = || {
            session
                .wait_for_room(&|| true)
                .then(|| session.next_frame())
        };
        let tickets = Vec::from_iter(std::iter::from_fn(next));
        assert_eq!(tickets.len(), places);
        if width == 16 {
            let backwards = tickets.into_iter().enumerate().rev();
            backwards.for_each(|(number, it)| it.deliver(flat([number as u8, 0, 0, 255])));
            end(session).unwrap();
        }
    }
    let red = |frame| stills::read(&folder.path().join(stills::name(frame))).unwrap()[0];
    assert_eq!([0, 1, 2, 3, 4, 5].map(red), [0, 1, 2, 3, 4, 5]);
}

fn gif_frames(path: &Path) -> Vec<(u16, Vec<u8>)> {
    let mut options = ::gif::DecodeOptions::new();
    options.set_color_output(::gif::ColorOutput::RGBA);
    let frames = options
        .read_info(fs::File::open(path).unwrap())
        .unwrap()
        .into_iter();
    let frames = frames
        .map(Result::unwrap)
        .inspect(|it| assert!(it.palette.is_none()));
    frames
        .map(|it| (it.delay, it.buffer.into_owned()))
        .collect()
}

#[test]
fn a_gif_keeps_time_and_few_colours_exactly_and_many_nearly() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.gif");
    let colours = [[1, 2, 3, 255], [1, 2, 4, 128], [9, 9, 9, 127]];
    let options = "format gif width 1 height 1 framing stretch fps 30 transparent yes";
    end(fed(plan(options, &path).unwrap(), colours.map(flat))).unwrap();
    let shown = [
        (3, vec![1, 2, 3, 255]),
        (4, vec![1, 2, 4, 255]),
        (3, vec![0; 4]),
    ];
    assert_eq!(gif_frames(&path), shown);

    let rgba = Vec::from_iter(
        (0..32 * 18).flat_map(|at| [(at % 32) as u8 * 8, (at / 32) as u8 * 8, 50, 255]),
    );
    let picture = Picture {
        size: [32, 18],
        rgba,
    };
    end(fed(
        plan("format gif width 32", &path).unwrap(),
        [picture.clone()],
    ))
    .unwrap();
    let errors = std::iter::zip(&gif_frames(&path)[0].1, &picture.rgba)
        .map(|(a, b)| a.abs_diff(*b))
        .max();
    assert!(errors < Some(24), "{errors:?}");
}

/// The pixels of all frames, as `ffmpeg` reads them.
fn decoded(path: &Path, decoder: &str) -> Vec<[u8; 4]> {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-c:v", decoder, "-i"]).arg(path);
    let output = ffmpeg
        .args(["-f", "rawvideo", "-pix_fmt", "rgba", "-"])
        .output();
    output.unwrap().stdout.as_chunks().0.to_vec()
}

fn is_near(pixel: [u8; 4], wanted: [u8; 4]) -> bool {
    std::iter::zip(pixel, wanted).all(|(a, b)| a.abs_diff(b) <= 5)
}

#[test]
fn a_video_has_its_frames_size_and_colours_and_the_same_bytes_each_time() {
    let folder = tempdir().unwrap();
    for (options, decoder, pixels) in [
        ("format mp4 width 32", "h264", 32 * 18),
        ("format mp4 width 33 height 19", "h264", 33 * 19),
        ("format webm width 33", "vp9", 33 * 19),
    ] {
        let paths = ["-i a:b %03d $x;'.v", "again"].map(|name| folder.path().join(name));
        let made = paths
            .each_ref()
            .map(|path| record(&format!("{options} fps 10"), path).unwrap());
        let frames = decoded(&paths[0], decoder);
        assert_eq!(frames.len(), 10 * pixels, "{options}");
        assert!(
            is_near(frames[9 * pixels], [72, 90, 200, 255]),
            "{:?}",
            frames[9 * pixels]
        );
        let files = |it: FinalizedCapture| {
            [it.output_path, it.metadata_path].map(|it| fs::read(it).unwrap())
        };
        let [first, second] = made.map(files);
        assert!(first == second, "{options}");
    }
}

#[test]
fn webm_and_webp_keep_alpha() {
    let (folder, colour) = (tempdir().unwrap(), [200, 40, 40, 100]);
    let made = |format: &str, frames: &[[u8; 4]]| {
        let plan = plan(
            &format!("format {format} width 32 transparent yes"),
            folder.path(),
        );
        let frames = frames.iter().copied().map(flat);
        end(fed(plan.unwrap(), frames)).unwrap().output_path
    };
    assert!(is_near(
        decoded(&made("webm", &[colour; 2]), "libvpx-vp9")[0],
        colour
    ));
    assert_eq!(decoded(&made("webp", &[colour]), "webp")[0], colour);
    let animated = fs::read(made("webp", &[colour, [255; 4], colour])).unwrap();
    assert_eq!(animated.windows(4).filter(|it| it == b"ANMF").count(), 3);
}

#[test]
fn a_capture_may_end_in_another_output() {
    let folder = tempdir().unwrap();
    let mut open = plan("width 32", Path::new("")).unwrap();
    open.config.output = None;
    let mut session = fed(open, [flat([255; 4]), flat([0; 4])]);
    let output = OutputSpec::new(folder.path().join("a.mp4"), OutputFormat::Mp4);
    session.check_ending(&output).unwrap();
    session.finish(output.clone(), None, Vec::new());
    session.outcome(&|| false).unwrap().unwrap();
    assert_eq!(decoded(&output.path, "h264").len(), 2 * 32 * 18);

    let video = fed(plan("width 32 format webm", folder.path()).unwrap(), []);
    assert!(video.check_ending(&output).is_err());
    assert!(matches!(end(video), Err(CaptureError::Empty)));
    assert_eq!(listing(folder.path()), ["a.mp4", "a.mp4.json"]);
}

#[test]
fn an_ffmpeg_that_is_absent_or_fails_is_reported() {
    let folder = tempdir().unwrap();
    let mut plan = plan("format mp4", folder.path()).unwrap();
    let output = plan.config.output.clone().unwrap();
    let absent = check_output(&output.with_ffmpeg(folder.path().join("absent")));
    assert!(
        absent
            .unwrap_err()
            .to_string()
            .contains("need FFmpeg on PATH")
    );
    // No checked plan has such a rate, and `ffmpeg` refuses it.
    (plan.config.fps.numerator, plan.layout.output) = (0, [256; 2]);
    let error = end(fed(plan, [flat([255; 4])])).unwrap_err().to_string();
    assert!(
        error.contains("`ffmpeg` failed") && error.contains("0/1"),
        "{error}"
    );
    assert!(listing(folder.path()).is_empty());
}
