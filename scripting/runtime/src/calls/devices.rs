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

/// Declares modules of `ctx.res`. The literal names their use, for the trap of a parallel lane.
macro_rules! device_modules {
    ($($(#[$doc:meta])* $accessor:ident -> $Module:ident, $call:literal;)*) => {$(
        $(#[$doc])*
        pub struct $Module<'a>(std::marker::PhantomData<&'a perro_assets::Assets>);

        impl<RS: $crate::lanes::AssetAccess> $crate::ResourceWindow<'_, RS> {
            $(#[$doc])*
            #[allow(non_snake_case)]
            pub fn $accessor(&self) -> $Module<'_> {
                self.0.assets($call);
                $Module(std::marker::PhantomData)
            }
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
pub(crate) mod voices;

pub use audio::{Audio2DModule, Audio3DModule, AudioModule, RuntimeAudioModule};
pub use capture::{MicModule, VideosModule, WebcamsModule};
pub use midi::{MidiModule, RuntimeMidiModule};
pub use picture::{DisplayModule, Draw2DModule};
