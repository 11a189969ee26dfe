use crate::*;
use perro_input::*;
use perro_journal::Journal;
use perro_math::{Vector2, Vector3};
use proptest::{prelude::*, test_runner::RngSeed};
use std::fs;

const SAMPLE: &[u8] = include_bytes!("../samples/version-1.rec");

fn header() -> Header {
    Header {
        game: "Zoë".into(),
        engine: "0.1.0".into(),
        scene: "res://main.scn".into(),
        viewport: [640.0, 360.0],
        parts: vec!["tree".into(), "physics".into()],
    }
}

/// One frame for each case of event.
fn frames() -> Vec<Frame> {
    use {GamepadEvent as Pad, InputEvent::*, JoyConEvent as Con, perro_input::Edit::*};
    let (at, gyro, down) = (Vector2::new(1.0, 2.0), Vector3::new(3.0, 4.0, 5.0), true);
    let edits = [
        SelectAll,
        Copy,
        Cut,
        Paste("a".into()),
        Undo,
        Redo,
        Compose("b".into()),
    ];
    let pads = [
        Pad::Connected,
        Pad::Disconnected,
        Pad::Button {
            button: GamepadButton::R3,
            down,
        },
        Pad::Axis {
            axis: GamepadAxis::RightTrigger,
            value: 0.5,
        },
        Pad::Motion { gyro, accel: -gyro },
    ];
    let cons = [
        Con::Connected(JoyConSide::RJoyCon),
        Con::Disconnected,
        Con::Button {
            button: JoyConButton::SL,
            down,
        },
        Con::Stick(at),
        Con::Motion { gyro, accel: -gyro },
        Con::MouseSensor(JoyConMouseSensor::default()),
        Con::Calibrating,
        Con::Calibrated { bias: gyro },
    ];
    let others = [
        Key {
            key: KeyCode::Undo,
            down,
        },
        Text("é".into()),
        MouseButton {
            button: perro_input::MouseButton::Back,
            down,
        },
        Cursor(at),
        CursorLeft,
        MouseMotion(at),
        WheelLines(at),
        WheelPixels(at),
        Resized(at),
        FocusLost,
    ];
    let events = (others.into_iter().chain(edits.map(InputEvent::Edit)))
        .chain(pads.map(|it| Gamepad(1, it)))
        .chain(cons.map(|it| JoyCon(2, it)));
    let frame = |(number, event): (u32, _)| Frame {
        tick: Tick {
            elapsed: Duration::from_millis(20) * number,
            delta: 0.02,
            fixed_delta: 0.01,
            steps: number % 3,
            fps: 50.0,
            blend: Some(0.25),
        },
        events: vec![event],
        digests: Some(vec![number / 2, 7]),
    };
    (0..).zip(events).map(frame).collect()
}

fn write(path: &Path, frames: &[Frame]) -> Result<Writer, Error> {
    let mut writer = Writer::create(path, &header(), Box::leak(Box::new(Journal::new(false))))?;
    for frame in frames {
        writer.begin_frame(frame.tick, &frame.events);
        if let Some(digests) = &frame.digests {
            writer.end_frame(digests.iter().map(|&it| it.into()));
        }
    }
    Ok(writer)
}

fn read(bytes: &[u8]) -> (Vec<Frame>, Result<Ending, String>) {
    let (file, mut frames) = (tempfile::NamedTempFile::new().unwrap(), Vec::new());
    fs::write(&file, bytes).unwrap();
    let ending = Reader::open(file.path()).and_then(|mut reader| {
        assert_eq!(reader.header, header());
        while let Some(frame) = reader.next_frame(&mut Vec::new())? {
            frames.push(frame);
        }
        Ok(reader.ending())
    });
    (frames, ending.map_err(|error| error.to_string()))
}

#[test]
fn what_is_written_and_the_sample_of_version_1_read_whole() {
    let file = tempfile::NamedTempFile::new().unwrap();
    write(file.path(), &frames()).unwrap().finish(true).unwrap();
    for bytes in [&fs::read(&file).unwrap(), SAMPLE] {
        assert_eq!(read(bytes), (frames(), Ok(Ending::Whole)));
    }
}

#[test]
fn the_frame_that_a_game_hangs_in_reaches_the_file_by_itself() {
    let (file, mut frames) = (tempfile::NamedTempFile::new().unwrap(), frames());
    frames.last_mut().unwrap().digests = None;
    let _writer = write(file.path(), &frames).unwrap();
    let expected = (frames, Ok(Ending::Sudden));
    assert!((0..6000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        read(&fs::read(&file).unwrap()) == expected
    }));
}

#[test]
fn another_file_is_neither_read_nor_replaced() {
    let fault = |bytes: &[u8]| read(bytes).1.unwrap_err();
    assert!(fault(b"").contains("is not one") && fault(b"{ }").contains("is not one"));
    assert!(fault(b"PERROREC\x02\0\0\0").contains("has format 2"));
    assert!(fault(&SAMPLE[..SAMPLE.len() - 1]).contains("is cut short"));

    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "a save").unwrap();
    assert!(write(file.path(), &[]).is_err());
    assert_eq!(fs::read(&file).unwrap(), b"a save");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn damage_never_gives_a_wrong_frame(at in 0..SAMPLE.len(), flip in 0..=255_u8, cuts: bool) {
        let mut bytes = SAMPLE.to_vec();
        bytes[at] ^= flip;
        bytes.truncate(if cuts { at } else { usize::MAX });
        let (read, ending) = read(&bytes);
        prop_assert!(frames().starts_with(&read));
        prop_assert_eq!(ending == Ok(Ending::Whole), read == frames());
    }
}
