use super::*;
use perro_math::{BitMask, Color};
use perro_nodes::{AmbientLight3D, Camera3D, CameraProjection, PointLight3D, RayLight3D};

fn lamp(position: Vector3, range: f32, intensity: f32) -> PointLight3D {
    let mut lamp = PointLight3D::default();
    (lamp.position, lamp.range, lamp.intensity) = (position, range, intensity);
    lamp.cast_shadows = false;
    lamp
}

#[test]
fn each_of_1100_lamps_lights_its_own_spot_through_every_projection() {
    let mut rig = on_a_floor("", &[ABOVE, NO_SUN, NO_AMBIENT], &[]);
    let place = |index: usize| {
        [
            (index % 50) as f32 * 0.6 - 14.95,
            (index / 50) as f32 * 0.8 - 8.35,
        ]
    };
    let lamps = Vec::from_iter((0..1100).map(|index| {
        let mut lamp = lamp(at(place(index)[0], 0.2, place(index)[1]), 0.3, 0.2);
        lamp.color = [Color::RED, Color::GREEN, Color::BLUE][index % 3];
        rig.nodes().create(lamp)
    }));
    let parallel = rig.picture();
    for index in 0..lamps.len() {
        let [x, z] = place(index);
        let lit = color(&parallel, x, z).map(|channel| channel > 100);
        assert_eq!(lit, [0, 1, 2].map(|it| it == index % 3), "lamp {index}");
        assert_eq!(color(&parallel, x + 0.3, z + 0.4), [0; 3]);
    }

    let still = rig.cost(Count::UploadedBytes);
    assert!(still < 2000, "{still}");
    (rig.nodes()).with_mut(lamps[700], |it: &mut PointLight3D| it.intensity = 0.21);
    assert_eq!(rig.cost(Count::UploadedBytes), still + 64);

    // This frustum is off centre, and frames the same part of the floor.
    rig.edit("Camera", |it: &mut Camera3D| {
        it.position = at(-6.0, 10.0, 3.0);
        it.projection = CameraProjection::frustum(-1.0, 2.2, -0.6, 1.2, 1.0, 1e6);
    });
    assert!(difference(&parallel, &rig.picture()) < 12);

    // Many lamps in one place add up to one strong one.
    let last = lamps[lamps.len() - 1];
    let mut pile = |intensity: &dyn Fn(bool) -> f32| {
        for &id in &lamps {
            let new = lamp(at(0.0, 0.5, 0.0), 1.0, intensity(id == last));
            (rig.nodes()).with_mut(id, |it: &mut PointLight3D| *it = new);
        }
        rig.picture()
    };
    let (many, one) = (
        pile(&|_| 0.0003),
        pile(&|is_last| 0.33 * f32::from(is_last)),
    );
    assert!(grey(&one, 0.0, 0.0) > 100 && difference(&many, &one) <= 1);
}

#[test]
fn a_view_has_the_lights_that_its_mask_and_their_age_allow() {
    let lamp_keys = "position = (8, 2, 0) intensity = 9 range = 5 render_layers = [3]";
    let mut rig = on_a_floor("", &[ABOVE, ("Lamp", "PointLight3D", lamp_keys)], &[]);
    let far = |rig: &mut Rig| color(&rig.picture(), -8.0, 0.0);
    let plain = far(&mut rig);

    // Only one default sun shines, and none beside a ray light of the game's own.
    let mut sun = RayLight3D::new();
    sun.rotation = perro_math::Quaternion::from_euler_xyz(-1.5, 0.0, 0.0);
    let second = rig.nodes().create(sun);
    rig.nodes()
        .set_name(second, "__perro_default_ray_light".into());
    assert_eq!(far(&mut rig), plain);
    rig.edit("__perro_default_ray_light", |it: &mut RayLight3D| {
        it.active = false
    });
    assert!(far(&mut rig)[0] > plain[0] + 10);
    let mut own = RayLight3D::new();
    own.active = false;
    rig.nodes().create(own);
    assert_eq!(far(&mut rig), plain);

    let ambient = |color, render_layers| AmbientLight3D {
        color,
        render_layers,
        ..Default::default()
    };
    let first = rig.nodes().create(ambient(Color::RED, BitMask::ALL));
    rig.nodes().create(ambient(Color::GREEN, BitMask::layer(3)));
    assert!(matches!(far(&mut rig), [100..=255, 0, 0]));
    rig.nodes().remove(first);
    rig.nodes().create(ambient(Color::BLUE, BitMask::layer(1)));
    assert!(matches!(far(&mut rig), [0, 100..=255, 0]));
    assert!(color(&rig.picture(), 8.0, 0.0)[0] > 100);

    rig.edit("Floor", |it: &mut perro_nodes::MeshInstance3D| {
        it.render_layers = BitMask::layer(1)
    });
    rig.edit("Camera", |it: &mut Camera3D| {
        it.render_mask = BitMask::layer(3)
    });
    let masked = rig.picture();
    assert!(matches!(color(&masked, 8.0, 0.0), [0, 0, 100..=255]));

    // Nonsense lights nothing.
    for [x, range, intensity] in [[f32::NAN, 5.0, 1.0], [0.0, -1.0, 1.0], [0.0, 5.0, f32::NAN]] {
        let mut broken = lamp(at(x, 1.0, 0.0), range, intensity);
        (broken.render_layers, broken.cast_shadows) = (BitMask::layer(1), true);
        rig.nodes().create(broken);
    }
    assert_eq!(difference(&masked, &rig.picture()), 0);
}
