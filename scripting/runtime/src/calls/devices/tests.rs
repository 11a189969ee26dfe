use super::MicSettings;
use crate::ResourceWindow;
use crate::lanes::NoAssets;
use perro_assets::{AssetSource, Assets, Baked, Bytes, Imported, Kind, Part};
use perro_audio::Audio;
use perro_input::Input;
use perro_math::Vector2;
use perro_media::{Samples, Sound};
use perro_screen::{HdrFallback, HdrMode};
use perro_variant::PostProcessEffect;
use std::sync::{Arc, Mutex};

/// Has a second and a half of sound in every file whose name starts with `bell`.
#[derive(Default)]
struct Bells(Mutex<Vec<String>>);

impl AssetSource for Bells {
    fn find(&self, file: &str) -> Result<(), String> {
        let found = file.starts_with("res://bell").then_some(());
        found.ok_or_else(|| format!("no `{file}`"))
    }

    fn read(&self, _: Kind, path: &str) -> Result<Bytes, String> {
        self.find(path)?;
        let sound = Sound {
            channels: 2,
            rate: 4,
            frames: 6,
            samples: Samples::Int16(vec![0; 12]),
        };
        Ok(Baked::new(&sound).unwrap().bytes().clone())
    }

    fn import(&self, kind: Kind, _: &str, bytes: &[u8]) -> Result<Imported, String> {
        if bytes != b"bell" {
            return Err("error: no known format".into());
        }
        let (suffix, bytes) = (String::new(), self.read(kind, "res://bell")?);
        Ok(Imported {
            parts: vec![Part {
                suffix,
                kind,
                bytes,
            }],
            ..Imported::default()
        })
    }

    fn paths(&self) -> Vec<String> {
        vec!["res://bell.wav".into()]
    }

    fn warn(&self, message: &str) {
        self.0.lock().unwrap().push(message.into());
    }
}

#[test]
fn a_sound_loads_and_has_a_length_but_does_not_play() {
    let source = Arc::new(Bells::default());
    let (assets, input) = (Assets::new(source.clone()), Input::default());
    let (res, bell) = (ResourceWindow(&assets, &input), "res://bell.wav");
    let audio = res.Audio();
    assert!(!audio.is_loaded(bell) && !audio.drop_source(bell));
    assert!(audio.load_source_hashed(perro_ids::string_to_u64(bell)) && audio.is_loaded(bell));
    assert_eq!(audio.source_length_seconds(bell), Some(1.5));
    assert!(!audio.play_master(Audio::new(bell)));
    assert!(audio.drop_source(bell) && !audio.is_loaded(bell));
    assert_eq!(audio.source_length_millis(bell), Some(1500));

    assert!(!audio.load_source("res://gong.wav") && !audio.is_loaded("res://gong.wav"));
    let made = audio.create_source_from_bytes(b"bell").unwrap();
    assert_eq!(audio.source_length_millis(made), Some(1500));
    assert_eq!(audio.create_source_from_bytes(b"noise"), None);
    assert_eq!(
        *source.0.lock().unwrap(),
        [
            "warning: cannot load a sound: no `res://gong.wav`",
            "warning: cannot make a sound: no known format"
        ]
    );
}

#[test]
fn settings_of_the_picture_are_kept() {
    let (assets, input) = (Assets::default(), Input::default());
    let res = ResourceWindow(&assets, &input);
    let blur = |strength| PostProcessEffect::Blur { strength };
    res.add_global_post_processing_named("soft", blur(1.0));
    res.add_global_post_processing_named("soft", blur(2.0));
    res.add_global_post_processing(blur(3.0));
    assert!(!res.remove_global_post_processing_by_index(2));
    assert!(res.remove_global_post_processing_by_name("soft"));
    assert!(!res.remove_global_post_processing_by_name("soft"));
    assert!(res.remove_global_post_processing_by_index(0));

    res.Display().set_hdr_mode(HdrMode::On);
    let status = res.Display().hdr_status();
    assert_eq!(
        (status.requested, status.active, status.fallback),
        (HdrMode::On, false, Some(HdrFallback::DisplayUnavailable))
    );
}

#[test]
fn without_a_window_the_viewport_is_the_canvas_of_the_project() {
    let mut settings = perro_baked::Settings::DEFAULT;
    let ratio = &mut settings.graphics.aspect_ratio;
    (ratio.width, ratio.height) = (9, 16);
    let size = ResourceWindow(&NoAssets, &Input::new(&settings)).viewport_size();
    assert_eq!(size, Vector2::new(1080.0, 1920.0));
}

#[test]
fn a_device_that_is_absent_gives_the_reason() {
    let (assets, input) = (Assets::default(), Input::default());
    let res = ResourceWindow(&assets, &input);
    assert_eq!(
        res.Webcams().devices().unwrap_err(),
        "the webcam is not available"
    );
    let started = res.Mic().start(MicSettings::default());
    assert_eq!(started.unwrap_err(), "the microphone is not available");
    assert_eq!(res.Mic().stop(), None);
}

#[test]
#[should_panic = "post-processing is not possible in a hook that runs in a parallel lane"]
fn a_parallel_lane_cannot_change_the_settings() {
    ResourceWindow(&NoAssets, &Input::default()).clear_global_post_processing();
}
