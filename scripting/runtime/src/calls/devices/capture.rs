//! Microphones, webcams and video. No device is opened.

use super::{MicClip, MicDevice, MicSettings, VideoUpdate, WebcamDevice, WebcamFrame};
use perro_ids::{NodeID, TextureID, WebcamID};
use perro_modules::{file, log::not_available};
use perro_nodes::{VideoPlayer, WebcamConfig};

const MICROPHONE: &str = "the microphone";
const WEBCAM: &str = "the webcam";

fn no_microphone() -> String {
    not_available(MICROPHONE);
    format!("{MICROPHONE} is not available")
}

fn no_webcam() -> String {
    not_available(WEBCAM);
    format!("{WEBCAM} is not available")
}

fn no_video() {
    not_available("playing video");
}

crate::calls::resource_modules! {
    /// Recording.
    Mic -> MicModule, "using the microphone";
    /// The player's cameras.
    Webcams -> WebcamsModule, "using a webcam";
    /// Video.
    Videos -> VideosModule, "using video";
}

impl MicModule<'_> {
    /// Bytes to store or send, which [`Self::unpack`] reads.
    pub fn pack(&self, clip: &MicClip) -> Vec<u8> {
        clip.pack()
    }

    /// Reads what [`Self::pack`] wrote.
    pub fn unpack(&self, bytes: &[u8]) -> Result<MicClip, String> {
        MicClip::unpack(bytes)
    }

    /// Writes a WAV file to a `user://` or absolute path.
    pub fn save_wav(&self, path: impl AsRef<str>, clip: &MicClip) -> Result<(), String> {
        let wav = clip
            .to_wav()
            .ok_or("the clip is too large for a WAV file")?;
        file::save_bytes(path, &wav).map_err(|error| error.to_string())
    }

    unavailable! { Err no_microphone;
        /// The microphones.
        devices() -> Vec<MicDevice>;
        /// Starts to record.
        start(settings: MicSettings) -> ();
        /// The same on a [`MicDevice`], or on the one with a name.
        start_on(device: impl AsRef<str>, settings: MicSettings) -> ();
    }

    unavailable! { no_microphone, &Self;
        /// The microphone with a name.
        find_device(name: &str) -> Option<MicDevice>;
        /// Whether it records.
        is_listening() -> bool;
        /// All that was recorded so far.
        clip() -> Option<MicClip>;
        /// What was recorded since the last such call.
        stream_clip() -> Option<MicClip>;
        /// Stops, and gives the recording.
        stop() -> Option<MicClip>;
        /// How loud it is now, from 0 to 1.
        level() -> f32;
    }
}

impl WebcamsModule<'_> {
    /// Why a webcam gives no pictures.
    pub fn last_error(&self, _id: WebcamID) -> Option<String> {
        Some(no_webcam())
    }

    unavailable! { Err no_webcam;
        /// The webcams.
        devices() -> Vec<WebcamDevice>;
        /// Opens the one that `config` names.
        open(config: WebcamConfig) -> WebcamID;
        /// Opens one with the default settings.
        open_device(device: &WebcamDevice) -> WebcamID;
        /// Opens the first with the default settings.
        default() -> WebcamID;
    }

    unavailable! { no_webcam, &Self;
        /// The texture that shows its pictures.
        texture(id: WebcamID) -> TextureID;
        /// Their width and height.
        resolution(id: WebcamID) -> Option<(u32, u32)>;
        /// The latest, if it was opened with `cpu_frames`.
        frame_rgba(id: WebcamID) -> Option<WebcamFrame>;
        /// Whether it captures.
        is_open(id: WebcamID) -> bool;
        /// Closes it.
        close(id: WebcamID) -> bool;
    }
}

impl VideosModule<'_> {
    unavailable! { no_video, &Self;
        /// Advances the video of a node.
        update_node(id: NodeID, player: &VideoPlayer, seconds: f32) -> VideoUpdate;
        /// Frees what that holds for a node.
        release_node(id: NodeID) -> bool;
    }
}
