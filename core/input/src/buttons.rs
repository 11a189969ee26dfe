//! The buttons of one device: which are held, and which changed since the edges were last cleared.
//! A button that went down and up again has both edges, so no tap is lost.

/// One bit per button, in `WORDS` words.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Buttons<const WORDS: usize = 1>([Word; WORDS]);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Word {
    down: u32,
    pressed: u32,
    released: u32,
}

impl<const WORDS: usize> Buttons<WORDS> {
    pub(crate) const NONE: Self = Self(
        [Word {
            down: 0,
            pressed: 0,
            released: 0,
        }; WORDS],
    );

    #[inline]
    pub(crate) fn is(&self, button: u8, phase: Phase) -> bool {
        let word = &self.0[usize::from(button / 32)];
        let bits = match phase {
            Phase::Down => word.down,
            Phase::Pressed => word.pressed,
            Phase::Released => word.released,
        };
        bits & (1 << (button % 32)) != 0
    }

    /// Returns whether this is a new press. A key that repeats is not.
    pub(crate) fn set(&mut self, button: u8, down: bool) -> bool {
        let (word, bit) = (&mut self.0[usize::from(button / 32)], 1 << (button % 32));
        if (word.down & bit != 0) == down {
            return false;
        }
        word.down ^= bit;
        match down {
            true => word.pressed |= bit,
            false => word.released |= bit,
        }
        down
    }

    pub(crate) fn release_all(&mut self) {
        for word in &mut self.0 {
            word.released |= std::mem::take(&mut word.down);
        }
    }

    pub(crate) fn clear_edges(&mut self) {
        for word in &mut self.0 {
            (word.pressed, word.released) = (0, 0);
        }
    }
}

/// What can be asked about a button or an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// It is held.
    Down,
    /// It went down since the previous frame; in a fixed step, since the previous step.
    Pressed,
    /// It came up in that time.
    Released,
}

/// Gives a state with a field `buttons` its reads of them, each under two names.
macro_rules! button_reads {
    ($State:ident, $Button:ident: $down:ident $pressed:ident $released:ident) => {
        impl $State {
            button_reads!(@ $Button Down "is held" $down down);
            button_reads!(@ $Button Pressed "has just gone down" $pressed pressed);
            button_reads!(@ $Button Released "has just come up" $released released);
        }
    };
    (@ $Button:ident $Phase:ident $meaning:literal $($name:ident)+) => {$(
        #[doc = concat!("Whether `button` ", $meaning, ".")]
        #[inline]
        pub fn $name(&self, button: $Button) -> bool {
            self.buttons.is(button as u8, $crate::Phase::$Phase)
        }
    )+};
}
pub(crate) use button_reads;

/// Declares the state of a device, with a getter for each field after the `;`.
macro_rules! state {
    (
        $(#[$doc:meta])* $State:ident {
            $($hidden:ident: $Hidden:ty = $start:expr,)+ ;
            $($(#[$field_doc:meta])* $field:ident: $Type:ty = $idle:expr,)*
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $State {
            $(pub(crate) $hidden: $Hidden,)+
            $(pub(crate) $field: $Type,)*
        }

        impl $State {
            /// The state of a device that is absent.
            #[doc(hidden)]
            pub const IDLE: Self = Self { $($hidden: $start,)+ $($field: $idle,)* };
            $(
                $(#[$field_doc])*
                #[inline]
                pub fn $field(&self) -> $Type {
                    self.$field
                }
            )*
        }

        impl Default for $State {
            fn default() -> Self {
                Self::IDLE
            }
        }
    };
}
pub(crate) use state;
