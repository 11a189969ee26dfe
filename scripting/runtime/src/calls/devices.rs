//! Sound, drawing, the display, cameras and microphones.
//!
//! A call that needs a device which is not there says once, for all calls on that device, that it is not available,
//! and gives the value of a failure.

/// Declares such calls. The first form gives `Err` of the message; the others the default value.
macro_rules! unavailable {
    (Err $report:ident; $($(#[$doc:meta])* $name:ident($($arg:ident: $Arg:ty),*) -> $Value:ty;)*) => {$(
        $(#[$doc])*
        #[allow(unused_variables)]
        pub fn $name(&self, $($arg: $Arg),*) -> Result<$Value, String> {
            Err($report())
        }
    )*};
    ($report:ident, $($rest:tt)*) => {
        unavailable!(|this| $report(), $($rest)*);
    };
    (
        |$this:ident| $report:expr, $This:ty;
        $($(#[$doc:meta])* $name:ident($($arg:ident: $Arg:ty),*) $(-> $Result:ty)?;)*
    ) => {$(
        $(#[$doc])*
        #[allow(unused_variables)]
        pub fn $name(self: $This, $($arg: $Arg),*) $(-> $Result)? {
            let $this = self;
            $report;
            $(<$Result>::default())?
        }
    )*};
}

mod audio;
mod cameras;
mod capture;
mod midi;
mod picture;
#[cfg(test)]
mod tests;
mod values;
pub(crate) mod voices;

pub use audio::{Audio2DModule, Audio3DModule, AudioModule, RuntimeAudioModule};
pub use capture::{MicModule, VideosModule, WebcamsModule};
pub use midi::{MidiModule, RuntimeMidiModule};
pub use picture::{DisplayModule, Draw2DModule};
pub use values::{
    AudioClip, MicClip, MicDevice, MicSettings, VideoUpdate, WebcamDevice, WebcamFrame,
};
