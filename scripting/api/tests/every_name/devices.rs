//! Sound, drawing, post-processing, the display, cameras and microphones.

use crate::any;
use perro_api::prelude::*;
use perro_api::resource_api::sub_apis::AudioEffects;
use perro_api::runtime_api::sub_apis::RuntimeAudio;
use std::time::Duration;

const BUS: AudioBusID = audio_bus!("music");

fn sound<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, clip: &MicClip) {
    let effects = AudioEffects {
        speed: 1.0,
        low_pass: 0.0,
        reverb_send: 0.0,
        echo: 0.0,
        reflection: 0.0,
        occlusion: 0.0,
        eq: AudioEq {
            low_gain: 1.0,
            mid_gain: 1.0,
            high_gain: 1.0,
        },
        compression: AudioCompression {
            threshold: 1.0,
            ratio: 1.0,
            attack: 0.01,
            release: 0.1,
        },
    };
    let bell = Audio {
        source: "a",
        looped: false,
        volume: 1.0,
        effects,
        from_start: 0.0,
        from_end: 0.0,
    };
    let (audio, flat) = (ctx.res.Audio(), Audio2D::new("a", Vector2::ONE, 1.0));
    let deep = Audio3D {
        audio: Audio::new("a").with_speed(2.0).with_effects(effects),
        position: Vector3::ONE,
        range: 1.0,
        audio_layer: BitMask::ALL,
        enable_propagation: true,
        direction: None,
    };
    gives! {
        bool:
            audio_load!(ctx.res, "a"), audio_reserve!(ctx.res, "a"), audio_drop!(ctx.res, "a"), audio_is_loaded!(ctx.res, "a"),
            audio.load_source(res_path!("res://a.ogg")), audio.reserve_source("a"), audio.drop_source("a"), audio.is_loaded("a"),
            audio.load_source_hashed(0), audio.reserve_source_hashed(0),
            audio_play!(ctx.res, bell), audio_play!(ctx.res, BUS, PannedAudio::new(bell, AudioPan::new(0.0, 0.0, 0.0))),
            audio_play!(ctx.res, flat), audio_play!(ctx.res, Audio3D::from_audio(bell, Vector3::ONE, 1.0)),
            audio_play!(ctx.res, AudioClip::new(clip)), audio_play!(ctx.res, clip),
            audio.play_master(bell), audio.play_bus(BUS, bell), audio.play(BUS, bell),
            audio.play_panned(BUS, bell, AudioPan::CENTER), audio.play_master_panned(bell, AudioPan::CENTER),
            audio.two_d().play(BUS, flat), audio.two_d().play_master(flat), audio.three_d().play(BUS, deep), audio.three_d().play_master(deep),
            audio_play_clip!(ctx.res, clip), audio_play_clip!(ctx.res, BUS, clip), audio_play_clip!(ctx.res, BUS, clip, 1.0),
            audio.play_clip(clip), audio.play_clip_bus(BUS, clip), audio.play_clip_bus_volume(BUS, clip, 1.0),
            audio_play_stream_clip!(ctx.res, BUS, "a", clip, 1.0), audio.play_stream_clip_bus_volume(BUS, "a", clip, 1.0),
            audio_stop!(ctx.res, bell), audio_stop!(ctx.res, BUS, bell), audio_stop_source!(ctx.res, "a"),
            audio.stop_master_audio(bell), audio.stop_audio(BUS, bell), audio.stop_source("a"),
            audio_set_master_volume!(ctx.res, 1.0), audio_bus_set_volume!(ctx.res, BUS, 1.0), audio_bus_set_speed!(ctx.res, BUS, 1.0),
            audio.set_master_volume(1.0), audio.set_bus_volume(BUS, 1.0), audio.set_bus_speed(BUS, 1.0),
            audio_bus_pause!(ctx.res, BUS), audio_bus_resume!(ctx.res, BUS), audio_bus_stop!(ctx.res, BUS),
            audio.pause_bus(BUS), audio.resume_bus(BUS), audio.stop_bus(BUS);
        (): audio_stop_all!(ctx.res), audio.stop_all();
        Option<String>: audio_create_from_bytes!(ctx.res, b"a"), audio.create_source_from_bytes(b"a");
        Option<f32>: audio_length_seconds!(ctx.res, "a"), audio.source_length_seconds("a");
        Option<u64>: audio_length_millis!(ctx.res, "a"), audio.source_length_millis("a");
    }
}

fn attached<API: ScriptAPI + ?Sized>(
    ctx: &mut ScriptContext<'_, API>,
    id: NodeID,
    held: MidiNoteHandle,
) {
    let (bell, song, how) = (
        RuntimeAudio::new("a").with_speed(2.0),
        MidiSong::new("a"),
        MidiNoteOptions::default(),
    );
    let spread = SpatialAudioOptions {
        range: 1.0,
        audio_layer: BitMask::ALL,
        enable_propagation: true,
        direction_2d: AudioDirection::Omni,
        direction_3d: AudioDirection::Directional(Vector3::ONE),
    };
    gives! {
        bool:
            audio_play_attached!(ctx.run, bell, id, spread), audio_play_attached!(ctx.run, BUS, bell, ctx.id, spread),
            ctx.run.Audio().play_attached(bell, id, spread), ctx.run.Audio().play_attached_bus(BUS, bell, id, spread),
            ctx.run.Audio().stop_attached(id, "a"), ctx.run.Audio().debug_rays_enabled(),
            midi_play_attached!(ctx.run, Note::C4, id, how, spread), midi_play_attached!(ctx.run, song, id, spread),
            ctx.run.Audio().midi().play_note_attached(Note::E4, id, how, spread),
            ctx.run.Audio().midi().play_file_attached(song, id, spread),
            midi_release_attached!(ctx.run, held), ctx.run.Audio().midi().release_note(held),
            midi_stop_attached!(ctx.run, id, held), ctx.run.Audio().midi().stop_attached(id, "a");
        Option<MidiNoteHandle>:
            midi_start_attached!(ctx.run, Note::G4, id, how, spread), ctx.run.Audio().midi().start_note_attached(Note::Cs4, id, how, spread);
        (): ctx.run.Audio().set_debug_rays(true);
        AudioDirection<Vector2>: AudioDirection::InverseDirectional(Vector2::ONE), AudioDirection::Bidirectional(Vector2::ONE);
    }
}

fn midi<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, held: MidiNoteHandle) {
    let (note, song) = (Note::from_midi(60), MidiSong::new("a"));
    let how = MidiNoteOptions {
        velocity: 100_u8,
        sustain: Duration::from_millis(250),
        channel: MidiChannel::new(0),
        program: program::Piano::Electric1,
        sound: MidiSound::BuiltIn,
        bus_id: None,
        volume: 1.0,
        pan: AudioPan::CENTER,
    };
    gives! {
        bool:
            midi_play!(ctx.res, note, how), midi_play!(ctx.res, BUS, note, how), midi_play!(ctx.res, song),
            ctx.res.Audio().midi().play_note(note, how), midi_release!(ctx.res, held),
            midi_play_at!(ctx.res, note, Vector2::ONE, 1.0, how), midi_play_at!(ctx.res, song, Vector3::ONE, 1.0),
            midi_soundfont_is_loaded!(ctx.res, SoundFontID::nil());
        Option<MidiNoteHandle>: midi_start!(ctx.res, note, how), midi_start_at!(ctx.res, note, Vector3::ONE, 1.0, how);
        SoundFontID: midi_load_soundfont!(ctx.res, "a"), midi_load_soundfont_from_bytes!(ctx.res, b"a");
    }
}

fn drawing<API: ScriptAPI + ?Sized>(
    ctx: &mut ScriptContext<'_, API>,
    v: Vector2,
    image: TextureID,
) {
    let (pen, rgba, color) = (ctx.res.Draw2D(), [1.0; 4], Color::RED);
    gives! {
        ():
            pen.circle(v, 1.0, rgba), pen.ring(v, 1.0, rgba, 1.0), pen.rect(v, v, rgba), pen.rect_stroke(v, v, rgba, 1.0),
            pen.line(v, v, rgba, 1.0), pen.polyline(vec![v], rgba, 1.0), pen.polygon(vec![v], rgba, 1.0), pen.path(vec![v], rgba, 1.0),
            pen.sprite(v, image, v, rgba), pen.atlas_sprite(v, image, v, rgba, [0.0; 4]), pen.sprite_path(v, "a", v, rgba),
            draw!(ctx.res, DrawShape2D::circle(1.0, color), v), pen.push(DrawShape2D::ring(1.0, color, 1.0), v);
        DrawShape2D:
            DrawShape2D::rect(v, color), DrawShape2D::rect_stroke(v, color, 1.0), DrawShape2D::line(v, color, 1.0),
            DrawShape2D::polyline(vec![v], color, 1.0), DrawShape2D::polygon(vec![v], color, 1.0), DrawShape2D::path(vec![v], color, 1.0),
            DrawShape2D::sprite(image, v, color), DrawShape2D::atlas_sprite(image, v, color, [0.0; 4]);
    }
}

fn picture<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, strength: f32) {
    use {ColorBlindFilter::*, CustomPostParamValue as Value, PostProcessEffect::*};
    let (color, blur) = ([1.0; 3], || Blur { strength });
    let mut set = PostProcessSet::from_effects(vec![blur()]);
    gives! {
        ():
            post_processing_set!(ctx.res, PostProcessSet::new()), ctx.res.set_global_post_processing(any()),
            post_processing_clear!(ctx.res), ctx.res.clear_global_post_processing(),
            post_processing_add!(ctx.res, blur()), ctx.res.add_global_post_processing(blur()),
            post_processing_add!(ctx.res, "a", blur()), ctx.res.add_global_post_processing_named(String::new(), blur()),
            enable_colorblind_filter!(ctx.res, Protan, 1.0), ctx.res.enable_colorblind_filter(Deuteran, 1.0),
            disable_colorblind_filter!(ctx.res), ctx.res.disable_colorblind_filter(),
            hdr_set!(ctx.res, HdrMode::On), ctx.res.Display().set_hdr_mode(HdrMode::Off),
            set.add("a", blur()), set.add_unnamed(blur()), set.clear();
        bool:
            post_processing_remove!(ctx.res, name = "a"), ctx.res.remove_global_post_processing_by_name("a"),
            post_processing_remove!(ctx.res, index = 0), ctx.res.remove_global_post_processing_by_index(0),
            hdr_supported!(ctx.res), ctx.res.Display().hdr_supported(), hdr_active!(ctx.res), ctx.res.Display().hdr_active(),
            set.rename("a", "b");
        Vector2: get_viewport_size!(ctx.res), ctx.res.viewport_size();
        HdrStatus:
            hdr_status!(ctx.res), ctx.res.Display().hdr_status(),
            HdrStatus {
                requested: HdrMode::Auto, supported: false, active: false, scene_hdr: false, color_space: any(),
                headroom: 1.0, peak_nits: None, fallback: None,
            };
        ColorBlindFilter: Tritan, Achroma;
        Option<&PostProcessEffect>: set.get("a"), set.effects().next();
        Option<&mut PostProcessEffect>: set.get_mut("a");
        Option<PostProcessEffect>: set.remove("a"), set.remove_index(0);
        usize: set.len(), set.names().count();
        PostProcessEffect:
            Pixelate { size: 1.0 }, PixelArt { virtual_height: 1_u32, color_levels: 1_u32, dither_strength: 1.0 },
            Warp { waves: 1.0, strength }, Vignette { strength, radius: 1.0, softness: 1.0 },
            Crt { scanline_strength: 1.0, curvature: 1.0, chromatic: 1.0, vignette: 1.0 },
            ColorFilter { color, strength }, ReverseFilter { color, strength, softness: 1.0 },
            ChromaKey { color: Color::GREEN, tolerance: 1.0, softness: 1.0 }, Bloom { strength, threshold: 1.0, radius: 1.0 },
            Exposure {
                exposure: 0.0, auto_exposure: true, min_exposure: 0.0, max_exposure: 0.0, speed_up: 1.0, speed_down: 1.0,
                target_luminance: 1.0,
            },
            Saturate { amount: 1.0 }, BlackWhite { amount: 1.0 },
            ColorGrade {
                exposure: 0.0, contrast: 1.0, brightness: 0.0, saturation: 1.0, gamma: 1.0, temperature: 0.0, tint: 0.0,
                hue_shift: 0.0, vibrance: 0.0, lift: color, gain: color, offset: color,
            },
            Lut2D { texture_path: "a".into(), size: 1_u32, strength }, Lut3D { texture_path: "a".into(), size: 1_u32, strength },
            Custom {
                shader_path: "a".into(),
                params: vec![CustomPostParam::named("a", Value::F32(1.0)), CustomPostParam::unnamed(Value::I32(1))],
            };
        Value: Value::Bool(true), Value::Vec2([0.0; 2]), Value::Vec3(color), Value::Vec4([0.0; 4]);
    }
}

fn capture<API: ScriptAPI + ?Sized>(
    ctx: &mut ScriptContext<'_, API>,
    id: NodeID,
    cam: WebcamID,
    clip: &MicClip,
) {
    let text = String::new;
    let device = WebcamDevice {
        slot: text(),
        index: Some(0_u32),
        name: text(),
        description: text(),
        extra: text(),
    };
    let (cams, textures, video) = (
        ctx.res.Webcams(),
        ctx.res.Textures(),
        VideoPlayer::default(),
    );
    gives! {
        Result<Vec<WebcamDevice>, String>: webcam_devices!(ctx.res), cams.devices();
        Result<WebcamID, String>:
            webcam_open!(ctx.res, WebcamConfig::default()), webcam_open_device!(ctx.res, &device), webcam_default!(ctx.res),
            cams.open(any()), cams.open_device(&device), cams.default();
        TextureID:
            webcam_texture!(ctx.res, cam), cams.texture(cam),
            camera_texture!(ctx.res, id), textures.camera(id), camera_stream_texture!(ctx.res, id), textures.camera_stream(id);
        Option<WebcamFrame>: webcam_frame_rgba!(ctx.res, cam), cams.frame_rgba(cam);
        Option<(u32, u32)>: cams.resolution(cam);
        Option<String>: cams.last_error(cam);
        bool:
            cams.is_open(cam), cams.close(cam), camera_stream_save_image!(ctx.res, id, "a"),
            camera_to_image!(ctx, id, id), camera_to_image!(ctx, id, ctx.id),
            camera_save_image!(ctx, ctx.id, "a"), ctx.run.Nodes().save_camera_image(id, "a"),
            camera_save_image_sized!(ctx, ctx.id, "a", 1, 1), ctx.run.Nodes().save_camera_image_sized(id, "a", 1, 1),
            video_release_node!(ctx.res, id), ctx.res.Videos().release_node(id);
        VideoUpdate:
            video_update_node!(ctx.res, id, &video, 0.1), ctx.res.Videos().update_node(id, &video, 0.1),
            VideoUpdate { texture: TextureID::nil(), frame_changed: false };
        Result<Vec<MicDevice>, String>: mic_devices!(ctx.res), ctx.res.Mic().devices();
        Option<MicDevice>: mic_find_device!(ctx.res, "a");
        Result<(), String>:
            mic_start!(ctx.res), mic_start!(ctx.res, MicSettings::default()), mic_start_on!(ctx.res, "a"),
            mic_start_on!(ctx.res, any::<&MicDevice>(), any()), mic_save_wav!(ctx.res, "a", clip);
        Option<MicClip>: mic_clip!(ctx.res), mic_stream_clip!(ctx.res), mic_stop!(ctx.res);
        f32: mic_level!(ctx.res);
        Vec<u8>: mic_pack!(ctx.res, clip);
        Result<MicClip, String>: mic_unpack!(ctx.res, b"a");
    }
}
