//! The `PERRO_*` variables that every game reads. An empty one counts as absent.

use crate::error::RunError;
use crate::run::say;
use std::net::SocketAddr;
use std::num::NonZeroU64;

#[derive(Debug, PartialEq)]
pub(crate) struct Environment {
    pub(crate) boot_scene: Option<String>,
    pub(crate) exit_after_frames: Option<NonZeroU64>,
    pub(crate) fixed_clock: bool,
    pub(crate) own_lane: bool,
    /// How many to use, however many cores there are.
    pub(crate) threads: Option<usize>,
    /// The size at which to draw with no window.
    pub(crate) offscreen: Option<[u32; 2]>,
    pub(crate) full_gpu_quality: bool,
    pub(crate) boot_log: bool,
    pub(crate) timing_csv: Option<String>,
    pub(crate) profile_csv: Option<String>,
    pub(crate) memory_csv: Option<String>,
    pub(crate) prints_timings: bool,
    pub(crate) prints_memory: bool,
    pub(crate) prints_ui: bool,
    pub(crate) is_audible: bool,
    pub(crate) trace_digest: Option<String>,
    pub(crate) record: Option<String>,
    pub(crate) replay: Option<String>,
    /// Whether the replay is compared with its recording.
    pub(crate) verifies: bool,
    /// Where a session on the local network is hosted and looked for.
    pub(crate) lan: Option<SocketAddr>,
}

impl Environment {
    pub(crate) fn read(get: impl Fn(&str) -> Option<String>) -> Result<Self, RunError> {
        let get = |name| {
            get(name)
                .map(|value| value.trim().to_owned())
                .filter(|value| !value.is_empty())
        };
        let invalid = |name, value, expected| RunError::Variable {
            name,
            value,
            expected,
        };
        let switch = |name, [default, other]: [&str; 2], expected| match get(name) {
            None => Ok(false),
            Some(value) if value.eq_ignore_ascii_case(default) => Ok(false),
            Some(value) if value.eq_ignore_ascii_case(other) => Ok(true),
            Some(value) => Err(invalid(name, value, expected)),
        };
        let frames = get("PERRO_EXIT_AFTER_FRAMES").map(|value| {
            let parsed = value.parse();
            parsed.map_err(|_| invalid("PERRO_EXIT_AFTER_FRAMES", value, "a whole number above 0"))
        });
        let threads = get("PERRO_THREADS").map(|value| {
            let parsed = value.parse().ok().filter(|it| (1..=256).contains(it));
            parsed.ok_or_else(|| invalid("PERRO_THREADS", value, "a whole number from 1 to 256"))
        });
        let offscreen = get("PERRO_OFFSCREEN").map(|value| {
            if perro_jobs::IS_WEB {
                return Err(invalid("PERRO_OFFSCREEN", value, "empty in a browser"));
            }
            perro_screen::parse_size(&value)
                .ok_or_else(|| invalid("PERRO_OFFSCREEN", value, "a size such as 1280x720"))
        });
        let boot_scene = get("PERRO_BOOT_SCENE").filter(|path| {
            let usable = perro_source::split_root(path).is_some();
            if !usable {
                say(&format!(
                    "warning: PERRO_BOOT_SCENE is `{path}`, which is not a `res://` path; starting the main scene"
                ));
            }
            usable
        });
        let is_on = |name| match get(name).map(|it| it.to_lowercase()).as_deref() {
            Some("1" | "true" | "yes") => Ok(true),
            Some("0" | "false" | "no") | None => Ok(false),
            Some(value) => Err(invalid(
                name,
                value.into(),
                "`1`, `true`, `yes`, or their opposites",
            )),
        };
        let (record, replay, verifies) = (
            get("PERRO_RECORD"),
            get("PERRO_REPLAY"),
            is_on("PERRO_VERIFY")?,
        );
        match (&record, &replay) {
            (Some(path), Some(_)) => {
                return Err(invalid("PERRO_RECORD", path.clone(), "empty in a replay"));
            }
            (_, None) if verifies => {
                return Err(invalid(
                    "PERRO_VERIFY",
                    "1".into(),
                    "empty without PERRO_REPLAY",
                ));
            }
            _ => {}
        }
        let prints = |name| get(name).is_some_and(|value| value != "0");
        let lan = get("PERRO_LAN").map(|value| {
            let parsed = value.parse();
            parsed.map_err(|_| invalid("PERRO_LAN", value, "an address such as 0.0.0.0:7777"))
        });
        Ok(Self {
            is_audible: !is_on("PERRO_AUDIO_DISABLED")?,
            trace_digest: get("PERRO_TRACE_DIGEST"),
            record,
            replay,
            verifies,
            lan: lan.transpose()?,
            prints_ui: prints("PERRO_UI_PROFILE"),
            boot_scene,
            exit_after_frames: frames.transpose()?,
            fixed_clock: switch("PERRO_CLOCK", ["real", "fixed"], "`real` or `fixed`")?,
            own_lane: !switch("PERRO_LANES", ["on", "off"], "`on` or `off`")?,
            threads: threads.transpose()?,
            offscreen: offscreen.transpose()?,
            full_gpu_quality: get("PERRO_FULL_GPU_QUALITY").is_some(),
            boot_log: get("PERRO_BOOT_LOG").is_some(),
            timing_csv: get("PERRO_TIMING_CSV"),
            profile_csv: get("PERRO_PROFILE_CSV"),
            memory_csv: get("PERRO_MEM_PROFILE_CSV"),
            prints_timings: prints("PERRO_TIMINGS"),
            prints_memory: prints("PERRO_MEM_PROFILE"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(name: &str, value: &str) -> Result<Environment, String> {
        let get = |wanted: &str| (wanted == name).then(|| value.to_owned());
        Environment::read(get).map_err(|error| error.to_string())
    }

    #[test]
    fn each_variable_acts() {
        assert!(with("PERRO_CLOCK", " Fixed ").unwrap().fixed_clock);
        assert!(!with("PERRO_AUDIO_DISABLED", "Yes").unwrap().is_audible);
        assert!(!with("PERRO_LANES", "off").unwrap().own_lane);
        let offscreen = with("PERRO_OFFSCREEN", "64x48").unwrap().offscreen;
        assert_eq!(offscreen, Some([64, 48]));
        let frames = with("PERRO_EXIT_AFTER_FRAMES", "3")
            .unwrap()
            .exit_after_frames;
        assert_eq!(frames, NonZeroU64::new(3));
        let scene = with("PERRO_BOOT_SCENE", "res://a.scn").unwrap().boot_scene;
        assert_eq!(scene.as_deref(), Some("res://a.scn"));
    }

    #[test]
    fn an_empty_variable_or_a_scene_outside_res_leaves_the_defaults() {
        assert_eq!(with("PERRO_CLOCK", ""), with("", ""));
        assert_eq!(with("PERRO_BOOT_SCENE", "a.scn"), with("", ""));
    }

    #[test]
    fn an_unreadable_value_is_an_error_that_names_it() {
        for (name, value) in [
            ("PERRO_CLOCK", "fixd"),
            ("PERRO_LANES", "0"),
            ("PERRO_LAN", "7777"),
            ("PERRO_THREADS", "0"),
            ("PERRO_VERIFY", "1"),
            ("PERRO_AUDIO_DISABLED", "please"),
            ("PERRO_OFFSCREEN", "640"),
            ("PERRO_OFFSCREEN", "640x0"),
            ("PERRO_EXIT_AFTER_FRAMES", "0"),
            ("PERRO_EXIT_AFTER_FRAMES", "ten"),
        ] {
            let error = with(name, value).unwrap_err();
            assert!(error.contains(&format!("{name} is `{value}`")), "{error}");
        }
    }
}
