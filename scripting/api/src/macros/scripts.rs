//! Access by name, signals and timers.

forward! { $ Scripts in runtime_api:
    /// `(ctx.run, id, member)`: a copy of a `pub` field of the node's script, as a `Variant`.
    get_var,
    /// `(ctx.run, id, member, value)`: writes a `pub` field of the node's script. The value must be of the field's exact kind.
    ///
    /// ```
    /// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
    /// let speed = get_var!(ctx.run, ctx.id, var!("speed")).as_f32().unwrap_or(0.0);
    /// set_var!(ctx.run, ctx.id, var!("speed"), variant!(speed * 2.0));
    /// # }
    /// ```
    set_var,
    broadcast_var, script_attach, script_detach,
    script_set_update_enabled = set_update_enabled,
    script_set_fixed_update_enabled = set_fixed_update_enabled,
}

forward!($ Signals in runtime_api: signal_disconnect = disconnect, signal_disconnect_many = disconnect_many);

/// `(ctx.run, id, member, args)`: calls a `pub` method of the node's script, at once, and gives its
/// result. A miss gives `Null`. The call is quickest when `member` is `func!` of a literal.
///
/// ```
/// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
/// # let enemy = ctx.id;
/// // A bare `2.5` is an `f64`, which an `f32` parameter does not take.
/// let result = call_method!(ctx.run, enemy, func!("hurt"), params![2.5_f32, ctx.id]);
/// let has_died = result.as_bool() == Some(true);
/// # }
/// ```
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

/// `(ctx.run, id, member)`: a `pub` field that holds a node's ID, or nil.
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

/// `(ctx.run, id, signal, method, [args])`: has a signal call a `pub` method of the node's script.
///
/// The method gets the arguments of the emit, and then `args`.
///
/// ```
/// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
/// signal_connect!(ctx.run, ctx.id, signal!("scored"), func!("add_points"));
/// // Physics names its signals after the node.
/// signal_connect!(ctx.run, ctx.id, signal!("Goal_Entered"), func!("win"));
/// # }
/// ```
#[macro_export]
macro_rules! signal_connect {
    ($handle:expr, $id:expr, $signal:expr, $method:expr $(, $args:expr)? $(,)?) => {
        $handle.Signals().connect($id, $signal, $method, $crate::__perro_args!($($args)?))
    };
}
pub use signal_connect;

/// `(ctx.run, id, signals, methods, [args])`: connects every signal to every method.
#[macro_export]
macro_rules! signal_connect_many {
    ($handle:expr, $id:expr, $signals:expr, $methods:expr $(, $args:expr)? $(,)?) => {
        $handle.Signals().connect_many($id, $signals, $methods, $crate::__perro_args!($($args)?))
    };
}
pub use signal_connect_many;

/// `(ctx.run, id, [("signal", "method"), ..], [args])`: connects each pair, and counts the new ones.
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

/// `(ctx.run, signal, [args])`: calls the signal's handlers, and counts them.
///
/// ```
/// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
/// signal_emit!(ctx.run, signal!("scored"), params![50]);
/// # }
/// ```
#[macro_export]
macro_rules! signal_emit {
    ($handle:expr, $signal:expr $(, $args:expr)? $(,)?) => {
        $handle.Signals().emit($signal, $crate::__perro_args!($($args)?))
    };
}
pub use signal_emit;

/// `(ctx.run, duration, name)`: starts or restarts the one-shot timer of that name.
///
/// Names are global, so two nodes that use one name share the timer.
///
/// ```
/// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
/// signal_connect!(ctx.run, ctx.id, timer_finished!("wave"), func!("next_wave"));
/// timer_start!(ctx.run, std::time::Duration::from_secs(5), "wave");
/// # }
/// ```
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
        /// `(ctx.run, name)`: stops a timer without a signal, and tells whether it was running.
        timer_cancel = cancel,
        /// `(ctx.run, name)`: whether the timer is running.
        timer_is_active = is_active,
        /// `(ctx.run, name)`: how long a running timer has left.
        timer_remaining = remaining;
    signals:
        /// `(name)`: the signal that the timer emits when it starts.
        timer_started = "_started",
        /// `(name)`: the signal that the timer emits when it runs out.
        timer_finished = "_finished";
}
