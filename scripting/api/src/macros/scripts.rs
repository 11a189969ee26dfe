//! Access by name, signals and timers.

forward! { $ Scripts in runtime_api:
    get_var, set_var, broadcast_var, script_attach, script_detach,
    script_set_update_enabled = set_update_enabled,
    script_set_fixed_update_enabled = set_fixed_update_enabled,
}

forward!($ Signals in runtime_api: signal_disconnect = disconnect, signal_disconnect_many = disconnect_many);

/// `(handle, id, member, args)`: calls a `pub` method of the node's script, at once, and gives its
/// result. A miss gives `Null`. The call is quickest when `member` is `func!` of a literal.
#[macro_export]
macro_rules! call_method {
    ($handle:expr, $id:expr, func!($name:literal), $args:expr $(,)?) => {
        $handle
            .Scripts()
            .call_known::<{ $crate::ids::string_to_u64($name) }>($id, $args)
    };
    ($handle:expr, $id:expr, $member:expr, $args:expr $(,)?) => {
        $handle.Scripts().call_method($id, $member, $args)
    };
}
pub use call_method;

/// `(handle, id, member)`: a `pub` field that holds a node's ID, or nil.
#[macro_export]
macro_rules! get_node_var {
    ($handle:expr, $id:expr, $member:expr $(,)?) => {
        $handle.Scripts().get_var($id, $member).as_node_or_nil()
    };
}
pub use get_node_var;

/// The arguments of a signal, or none.
#[doc(hidden)]
#[macro_export]
macro_rules! __perro_args {
    () => {
        &[]
    };
    ($args:expr) => {
        $args
    };
}

/// `(handle, id, signal, method, [args])`: has a signal call a `pub` method of the node's script.
#[macro_export]
macro_rules! signal_connect {
    ($handle:expr, $id:expr, $signal:expr, $method:expr $(, $args:expr)? $(,)?) => {
        $handle.Signals().connect($id, $signal, $method, $crate::__perro_args!($($args)?))
    };
}
pub use signal_connect;

/// `(handle, id, signals, methods, [args])`: connects every signal to every method.
#[macro_export]
macro_rules! signal_connect_many {
    ($handle:expr, $id:expr, $signals:expr, $methods:expr $(, $args:expr)? $(,)?) => {
        $handle.Signals().connect_many($id, $signals, $methods, $crate::__perro_args!($($args)?))
    };
}
pub use signal_connect_many;

/// `(handle, id, [("signal", "method"), ..], [args])`: connects each pair, and counts the new ones.
#[macro_export]
macro_rules! signal_connect_pairs {
    ($handle:expr, $id:expr, [$(($signal:expr, $method:expr)),* $(,)?] $(, $args:expr)? $(,)?) => {
        match ($id, $crate::__perro_args!($($args)?)) {
            (id, args) => 0 $(+ usize::from($handle.Signals().connect(
                id,
                $crate::ids::signal!($signal),
                $crate::ids::func!($method),
                args,
            )))*,
        }
    };
}
pub use signal_connect_pairs;

/// `(handle, signal, [args])`: calls the signal's handlers, and counts them.
#[macro_export]
macro_rules! signal_emit {
    ($handle:expr, $signal:expr $(, $args:expr)? $(,)?) => {
        $handle.Signals().emit($signal, $crate::__perro_args!($($args)?))
    };
}
pub use signal_emit;

/// `(handle, duration, name)`: starts or restarts the one-shot timer of that name.
#[macro_export]
macro_rules! timer_start {
    ($handle:expr, $duration:expr, $name:expr $(,)?) => {
        match ($duration, $crate::glue::timer_id(&$name)) {
            (duration, timer) => $handle.Timers().start(
                duration,
                timer,
                $crate::glue::timer_signal(timer, "_started"),
                $crate::glue::timer_signal(timer, "_finished"),
            ),
        }
    };
}
pub use timer_start;

macro_rules! timer_macros {
    (
        $d:tt
        calls: $($(#[$doc:meta])* $name:ident = $method:ident),*;
        signals: $($(#[$signal_doc:meta])* $signal:ident = $suffix:literal),*;
    ) => {
        $(
            $(#[$doc])*
            #[macro_export]
            macro_rules! $name {
                ($d handle:expr, $d name:expr $d(,)?) => {
                    $d handle.Timers().$method($crate::glue::timer_id(&$d name))
                };
            }
            pub use $name;
        )*
        $(
            $(#[$signal_doc])*
            #[macro_export]
            macro_rules! $signal {
                ($d name:literal $d(,)?) => {
                    const { $crate::glue::timer_signal($crate::ids::timer!($d name), $suffix) }
                };
                ($d name:expr $d(,)?) => {
                    $crate::glue::timer_signal($crate::glue::timer_id(&$d name), $suffix)
                };
            }
            pub use $signal;
        )*
    };
}

timer_macros! { $
    calls:
        /// `(handle, name)`: stops a timer without a signal, and tells whether it was running.
        timer_cancel = cancel,
        /// `(handle, name)`: whether the timer is running.
        timer_is_active = is_active,
        /// `(handle, name)`: how long a running timer has left.
        timer_remaining = remaining;
    signals:
        /// `(name)`: the signal that the timer emits when it starts.
        timer_started = "_started",
        /// `(name)`: the signal that the timer emits when it runs out.
        timer_finished = "_finished";
}
