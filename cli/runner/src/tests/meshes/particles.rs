use super::*;
use perro_nodes::{ParticleEmitter3D, ParticleEmitterSimMode3D as Mode};

fn emitter(name: &str, keys: &str, profile: &str) -> File {
    let profile =
        format!("profile = {{ color_start = (0, 1, 0, 1), color_end = (0, 1, 0, 1), {profile} }}");
    let wall = shape("cube", [-3, 0, 5], &unlit("1, 0, 0"));
    let keys = format!("render_mode = billboard {profile} {keys}");
    file(
        &format!("{name}.scn"),
        scene(&[
            ("Emitter", "ParticleEmitter3D", &keys),
            ("Wall", "MeshInstance3D", &wall),
        ]),
    )
}

#[test]
fn particles_look_the_same_from_the_cpu_and_the_gpu_and_stay_where_they_were_born() {
    let every_input = r#"spin = 1, force = (1, -2, 0),
        x = "t + life - lifetime + age_left * speed + dir_x + vel_y - dir_y * vel_x + prev_x + params[4] + params[9] + sin(id) + (-2)^3",
        y = "clamp(rand * 9, 4, 1) - rand2 + min(rand3, ring_u) + max(index01, dir_z) + sqrt(vel_z) + abs(prev_y) + tan(t) + prev_z",
        z = "cos(spawn_time * 99) + emitter_time + emitter_x / 2 + emitter_y + emitter_z""#;
    let presets = ["ballistic", "spiral", "orbit_y", "noise_drift", "flat_disk"];
    let profiles =
        presets.map(|it| format!("preset = {it}, preset_param_a = 5, preset_param_b = 4"));
    let turned = "prewarm = true rotation_deg = (70, 10, 0) params = { p4 = 6 }";
    let mut files = Vec::from_iter(
        (0..)
            .zip(profiles.iter().map(|it| &**it).chain([every_input]))
            .map(|(at, it)| emitter(&format!("p{at}"), turned, it)),
    );
    files.push(emitter(
        "trail",
        "position = (-6, 0, 0) spawn_rate = 600 looping = false",
        "lifetime_min = 0.5, lifetime_max = 0.5",
    ));
    let studio = &mut Studio::new(&files);
    for index in 0..6 {
        let [on_cpu, on_gpu] = [Mode::Cpu, Mode::GpuCompute].map(|mode| {
            studio.show(&format!("p{index}"));
            studio.rig.edit("Emitter", |it: &mut ParticleEmitter3D| {
                (it.sim_mode, it.position.x) = (mode, 1.0)
            });
            studio.rig.picture()
        });
        let green = on_cpu.pixels().filter(|it| it[1] > 200).count();
        let differing = on_cpu
            .pixels()
            .zip(on_gpu.pixels())
            .filter(|(a, b)| a[1].abs_diff(b[1]) > 12)
            .count();
        assert!(
            green > 500 && differing < green / 100,
            "{index}: {differing} of {green}"
        );
    }
    assert_eq!(hues(&studio.show("trail"), [-6.0, 0.0], 5), "GR...");
    for _ in 0..12 {
        studio.with("Emitter", |it: &mut ParticleEmitter3D| {
            it.position.x += 0.75
        });
    }
    assert_eq!(hues(&studio.rig.picture(), [-6.0, 0.0], 5), "GRGG.");
    (0..50).for_each(|_| studio.rig.simulate());
    assert_eq!(hues(&studio.rig.picture(), [-6.0, 0.0], 5), ".R...");
    studio
        .rig
        .edit("Emitter", |it: &mut ParticleEmitter3D| assert!(!it.active));
}

#[test]
fn a_burst_of_discs_is_whole_at_once_has_its_size_in_the_world_and_ends() {
    let keys = "burst = 1 spawn_rate = 0";
    let profile = "lifetime_min = 0.5, lifetime_max = 0.5, size = 2, size_min = 1, size_max = 1";
    let studio = &mut Studio::new(&[emitter("burst", keys, profile)]);
    let green = |picture: &RgbaImage| picture.pixels().filter(|it| it[1] > 200).count();
    assert!((1..=6).contains(&green(&studio.show("burst"))));
    let disc = studio.with("Emitter", |it: &mut ParticleEmitter3D| {
        it.render_mode = perro_nodes::ParticleType::Disc
    });
    assert_eq!([0.8, 1.2].map(|x| hue(&disc, x, 0.0)), ['G', '.']);
    (0..30).for_each(|_| studio.rig.simulate());
    (studio.rig).edit("Emitter", |it: &mut ParticleEmitter3D| assert!(!it.active));
}
