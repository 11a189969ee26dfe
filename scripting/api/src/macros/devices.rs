//! Sound, drawing, the display, cameras, microphones and network events.

forward! { $ Audio in resource_api:
    audio_load = load_source, audio_reserve = reserve_source, audio_drop = drop_source,
    audio_is_loaded = is_loaded, audio_create_from_bytes = create_source_from_bytes,
    audio_play_stream_clip = play_stream_clip_bus_volume,
    audio_stop_source = stop_source, audio_stop_all = stop_all,
    audio_length_seconds = source_length_seconds, audio_length_millis = source_length_millis,
    audio_set_master_volume = set_master_volume,
    audio_bus_set_volume = set_bus_volume, audio_bus_set_speed = set_bus_speed,
    audio_bus_pause = pause_bus, audio_bus_resume = resume_bus, audio_bus_stop = stop_bus,
}
forward! { $ Mic in resource_api:
    mic_devices = devices, mic_find_device = find_device, mic_is_listening = is_listening,
    mic_clip = clip, mic_stream_clip = stream_clip, mic_stop = stop, mic_level = level,
    mic_save_wav = save_wav, mic_pack = pack, mic_unpack = unpack,
}
forward! { $ Webcams in resource_api:
    webcam_devices = devices, webcam_open = open, webcam_open_device = open_device,
    webcam_default = default, webcam_texture = texture, webcam_frame_rgba = frame_rgba,
}
forward!($ Videos in resource_api: video_update_node = update_node, video_release_node = release_node);
forward!($ Draw2D in resource_api: draw = push);
forward!($ Display in resource_api: hdr_set = set_hdr_mode, hdr_status, hdr_supported, hdr_active);
forward! { $ Textures in resource_api:
    camera_texture = camera, camera_stream_texture = camera_stream, camera_stream_save_image,
}

/// Declares macros that are given `ctx` itself. The arguments are read first, so they may use it.
macro_rules! with_context {
    ($d:tt $($name:ident = $method:ident($($arg:ident),*);)*) => {$(
        #[doc = concat!(
            "`(ctx", $(", ", stringify!($arg),)* ")`: calls [`", stringify!($method),
            "`](crate::runtime_api::sub_apis::NodesModule::", stringify!($method), ")."
        )]
        #[macro_export]
        macro_rules! $name {
            ($d ctx:expr $(, $d $arg:expr)* $d(,)?) => {
                match ($($d $arg),*) {
                    ($($arg),*) => $d ctx.run.Nodes().$method($($arg),*),
                }
            };
        }
        pub use $name;
    )*};
}

with_context! { $
    camera_to_image = camera_to_image(stream, image);
    camera_save_image = save_camera_image(camera, path);
    camera_save_image_sized = save_camera_image_sized(camera, path, width, height);
}

/// Declares macros whose method depends on the number of arguments. A form is the arguments after
/// the handle, the method, and any further argument that the form leaves out.
macro_rules! forms {
    ($d:tt $($path:tt in $api:ident $Owner:literal {
        $($(#[$doc:meta])* $name:ident: $(($($arg:ident),*) $method:ident $([$last:expr])?),+;)*
    })*) => {
        $($(forms!(@one $d $path $api $Owner $(#[$doc])* $name $(($($arg)*) $method ($($last)?))+);)*)*
    };
    (@one $d:tt $path:tt $api:ident $Owner:literal
        $(#[$doc:meta])* $name:ident $(($($arg:ident)*) $method:ident ($($last:expr)?))+
    ) => {
        $(#[$doc])*
        ///
        $(#[doc = concat!(
            "`(", handle!($api), $(", ", stringify!($arg),)* ")` calls [`", stringify!($method),
            "`](crate::", stringify!($api), "::sub_apis::", $Owner, "::", stringify!($method), ")."
        )])+
        #[macro_export]
        macro_rules! $name {$(
            ($d handle:expr $(, $d $arg:expr)* $d(,)?) => {
                $crate::__perro_module!($d handle, $path).$method($($d $arg,)* $($last)?)
            };
        )+}
        pub use $name;
    };
}

/// Follows accessors from a handle.
#[doc(hidden)]
#[macro_export]
macro_rules! __perro_module {
    ($handle:expr, [$($accessor:ident)*]) => { $handle $(.$accessor())* };
}

forms! { $
    [Audio] in resource_api "AudioModule" {
        /// `(ctx.res, [bus,] sound)`: plays a sound, which may have a pan or a place in the world.
        ///
        /// ```
        /// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
        /// audio_play!(ctx.res, Audio::new("res://coin.wav"));
        ///
        /// let theme = Audio { looped: true, volume: 0.5, ..Audio::new("res://theme.ogg") };
        /// audio_play!(ctx.res, audio_bus!("music"), theme);
        ///
        /// audio_play!(ctx.res, Audio3D::new("res://bell.ogg", Vector3::new(4.0, 2.0, 0.0), 30.0));
        /// # }
        /// ```
        audio_play: (sound) play_master, (bus, sound) play_bus;
        audio_play_clip: (clip) play_clip, (bus, clip) play_clip_bus,
            (bus, clip, volume) play_clip_bus_volume;
        audio_stop: (audio) stop_master_audio, (bus, audio) stop_audio;
    }
    [Audio] in runtime_api "RuntimeAudioModule" {
        audio_play_attached: (audio, id, options) play_attached,
            (bus, audio, id, options) play_attached_bus;
    }
    [Audio midi] in resource_api "MidiModule" {
        midi_play: (song) play_file, (note, options) play_note, (bus, note, options) play_note_bus;
        midi_start: (note, options) start_note, (bus, note, options) start_note_bus;
        midi_release: (note) release_note;
        midi_play_at: (song, position, range) play_file_at,
            (note, position, range, options) play_note_at;
        midi_start_at: (note, position, range, options) start_note_at;
        midi_load_soundfont: (path) load_soundfont;
        midi_load_soundfont_from_bytes: (bytes) load_soundfont_from_bytes;
        midi_soundfont_is_loaded: (id) is_soundfont_loaded;
    }
    [Audio midi] in runtime_api "RuntimeMidiModule" {
        midi_play_attached: (song, id, spatial) play_file_attached,
            (note, id, options, spatial) play_note_attached;
        midi_start_attached: (note, id, options, spatial) start_note_attached;
        midi_release_attached: (note) release_note;
        midi_stop_attached: (id, target) stop_attached;
    }
    [Mic] in resource_api "MicModule" {
        mic_start: () start [::core::default::Default::default()], (settings) start;
        mic_start_on: (device) start_on [::core::default::Default::default()],
            (device, settings) start_on;
    }
    [] in resource_api "ResourceWindow" {
        post_processing_set: (set) set_global_post_processing;
        post_processing_clear: () clear_global_post_processing;
        post_processing_add: (effect) add_global_post_processing,
            (name, effect) add_global_post_processing_named;
        enable_colorblind_filter: (filter, strength) enable_colorblind_filter;
        disable_colorblind_filter: () disable_colorblind_filter;
        get_viewport_size: () viewport_size;
    }
}

/// `(ctx.res, name = text)` or `(ctx.res, index = number)`: removes an effect from the whole screen.
#[macro_export]
macro_rules! post_processing_remove {
    ($handle:expr, name = $name:expr $(,)?) => {
        $handle.remove_global_post_processing_by_name($name)
    };
    ($handle:expr, index = $index:expr $(,)?) => {
        $handle.remove_global_post_processing_by_index($index)
    };
}
pub use post_processing_remove;

/// `(ctx.run, event)`: emits a network or HTTP event as its signal, and counts the handlers. `emit_http_event!` is the same.
#[macro_export]
macro_rules! emit_net_event {
    ($handle:expr, $event:expr $(,)?) => {
        match &$event {
            event => $handle
                .Signals()
                .emit(event.signal_id(), &event.signal_params()),
        }
    };
}
pub use {emit_net_event, emit_net_event as emit_http_event};

/// Declares macros that call a function of Steam.
macro_rules! steam {
    ($d:tt $($name:ident = $module:ident::$function:ident),*) => {$(
        #[doc = concat!(
            "Calls [`", stringify!($function), "`](crate::steam::", stringify!($module), "::",
            stringify!($function), "). It takes no handle."
        )]
        #[macro_export]
        macro_rules! $name {
            ($d($d arg:expr),* $d(,)?) => { $crate::steam::$module::$function($d($d arg),*) };
        }
        pub use $name;
    )*};
}

steam! { $
    steam_ach_unlock = achievements::unlock, steam_stat_set_i32 = stats::set_i32,
    steam_lobby_create = lobbies::create, steam_cloud_write = cloud::write,
    steam_ach_clear = achievements::clear, steam_stat_get_i32 = stats::get_i32,
    steam_stat_get_f32 = stats::get_f32, steam_stat_set_f32 = stats::set_f32,
    steam_leaderboard_upload = leaderboards::upload, steam_cloud_read = cloud::read,
    steam_lobby_join = lobbies::join, steam_lobby_leave = lobbies::leave,
    steam_p2p_send = networking::send_p2p, steam_events = events::drain
}
