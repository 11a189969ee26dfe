use super::*;
use perro_nodes::{
    AmbientLight2D, CollisionShape2D, PointLight2D, RayLight2D, Shape2D, SpotLight2D, TileMap2D,
    Triangle2DKind,
};

/// So that all which shows is light.
const BLACK: Node<'_> = (
    "Black",
    "Sprite2D",
    "texture = \"res://white.png\" scale = (50, 50) modulate = (0, 0, 0) render_layers = [1]",
);

/// Which of some places have any red light, as `#` and `.`.
fn lit(rig: &mut Rig, places: &[(i32, i32)]) -> String {
    let picture = rig.picture();
    let mark = |&(x, y): &(i32, i32)| {
        if pixel(&picture, x, y)[0] > 0 {
            '#'
        } else {
            '.'
        }
    };
    places.iter().map(mark).collect()
}

fn caster(rig: &mut Rig, position: Vector2, shape: Shape2D) -> NodeID {
    add(rig, |it: &mut CollisionShape2D| {
        (it.position, it.shape) = (position, shape)
    })
}

fn square(width: f32) -> Shape2D {
    let height = width;
    Shape2D::Quad { width, height }
}

#[test]
fn lights_add_to_the_picture_and_shapes_and_tiles_shade_them() {
    let map = "tileset = \"res://set.ptileset\" width = 3 height = 1 tiles = [0, 3, 0]
        position = (-8, -20) modulate = (0, 0, 0) z_index = 1";
    let mut rig = world("", &[BLACK, ("Map", "TileMap2D", map)], &[]);
    rig.picture();
    let pipelines = rig.count(Count::Pipelines);
    each_kind_adds_its_share(&mut rig);
    casters_shade(&mut rig);
    hundreds_of_lights_have_shadows(&mut rig);
    assert_eq!(rig.count(Count::Pipelines), pipelines);
}

fn each_kind_adds_its_share(rig: &mut Rig) {
    // As in reference Perro, this one adds nothing.
    let ambient = add(rig, |it: &mut AmbientLight2D| it.intensity = 1.0);
    let even = add(rig, |it: &mut RayLight2D| {
        (it.color, it.intensity) = (Color::rgb(0.0, 0.0, 0.4), 0.5);
        it.render_layers = BitMask::layer(2);
    });
    let ray = add(rig, |it: &mut RayLight2D| {
        (it.color, it.intensity) = (Color::BLUE, 0.1)
    });
    let point = add(rig, |it: &mut PointLight2D| {
        (it.position, it.range, it.color) = (at(-49.5, 0.5), 40.0, Color::RED);
    });
    let spot = add(rig, |it: &mut SpotLight2D| {
        (it.position, it.range, it.color) = (at(0.5, 0.5), 80.0, Color::GREEN);
        (it.inner_angle_radians, it.outer_angle_radians) = (0.2, 0.9);
        (it.rotation, it.intensity) = (FRAC_PI_2, 2.0);
    });
    let picture = rig.picture();
    assert_shows(pixel(&picture, 90, 50)[2], 0.3);
    for (x, y, share) in [
        (-50, 0, 1.0),
        (-50, 20, 0.25),
        (-80, 0, 0.0625),
        (-20, 30, 0.0),
    ] {
        assert_shows(pixel(&picture, x, y)[0], share);
    }
    let edge = (0.8 - libm::cosf(0.9)) / (libm::cosf(0.2) - libm::cosf(0.9));
    let edge = edge * edge * (3.0 - 2.0 * edge);
    for (x, y, share) in [
        (40, 0, 0.5),
        (32, 24, 0.5 * edge),
        (10, 20, 0.0),
        (-20, 0, 0.0),
    ] {
        assert_shows(pixel(&picture, x, y)[1], share);
    }

    (rig.nodes()).with_mut(ray, |it: &mut RayLight2D| it.active = false);
    (rig.nodes()).with_mut(point, |it: &mut PointLight2D| it.visible = false);
    let picture = rig.picture();
    assert_eq!(pixel(&picture, -50, 0)[0], 0);
    assert_shows(pixel(&picture, -50, 0)[2], 0.2);
    rig.edit("Camera", |it: &mut Camera2D| {
        it.render_mask = BitMask::layer(2)
    });
    assert_eq!(pixel(&rig.picture(), 40, 0), [0, 0, 0, 255]);

    // Lights keep their place in the world as the camera moves.
    rig.edit("Camera", |it: &mut Camera2D| {
        (it.render_mask, it.position) = (BitMask::NONE, at(40.0, 0.0));
        (it.rotation, it.zoom) = (FRAC_PI_2, 5.0);
    });
    assert_eq!(hues(&rig.picture(), &[0], &[25, 15, -15]), "b/c/b");
    rig.edit("Camera", |it: &mut Camera2D| {
        (it.position, it.rotation, it.zoom) = (Vector2::ZERO, 0.0, 10.0);
    });
    for id in [ambient, even, ray, point, spot] {
        rig.nodes().remove(id);
    }
    assert!(rig.picture().pixels().all(|it| it.0 == [0, 0, 0, 255]));
}

fn casters_shade(rig: &mut Rig) {
    let (kind, width, height) = (Triangle2DKind::Isosceles, 10.0, 10.0);
    let shapes = [
        caster(rig, at(20.0, 0.0), square(10.0)),
        caster(rig, at(-20.0, 0.0), Shape2D::Circle { radius: 5.0 }),
        caster(
            rig,
            at(0.0, 20.0),
            Shape2D::Triangle {
                kind,
                width,
                height,
            },
        ),
    ];
    // Behind each shape, behind the solid tile, between shadows, before the square, and in it.
    let places = [
        (40, 0),
        (-40, 0),
        (0, 40),
        (0, -40),
        (30, -30),
        (12, 0),
        (20, 0),
    ];
    let point = add(rig, |it: &mut PointLight2D| it.range = 200.0);
    let edit = |rig: &mut Rig, edit: &dyn Fn(&mut PointLight2D)| {
        rig.nodes().with_mut(point, edit);
    };
    assert_eq!(lit(rig, &places), "#######");
    edit(rig, &|it| it.cast_shadows = true);
    assert_eq!(lit(rig, &places), "...###.");
    assert_eq!(
        lit(rig, &[(60, 18), (60, 21), (-60, 14), (-60, 16)]),
        ".#.#"
    );
    rig.edit("Map", |it: &mut TileMap2D| it.collision_enabled = true);
    assert_eq!(lit(rig, &places), "....##.");
    rig.edit("Map", |it: &mut TileMap2D| it.tiles = vec![0, 0, 3]);
    assert_eq!(lit(rig, &[(0, -40), (16, -40)]), "#.");
    (rig.nodes()).with_mut(shapes[0], |it: &mut CollisionShape2D| it.position.y = -20.0);
    (rig.nodes()).with_mut(shapes[1], |it: &mut CollisionShape2D| it.visible = false);
    rig.nodes().remove(shapes[2]);
    assert_eq!(lit(rig, &places), "####.##");

    // A soft edge has a step for each sample.
    (rig.nodes()).with_mut(shapes[0], |it: &mut CollisionShape2D| {
        it.position = at(40.0, -10.0)
    });
    let mut steps = |softness, samples| {
        edit(rig, &|it| {
            (it.shadow_softness, it.shadow_samples) = (softness, samples)
        });
        let picture = rig.picture();
        let column = Vec::from_iter((-20..15).map(|y| pixel(&picture, 90, y)[0]));
        column.windows(2).filter(|it| it[1] > it[0] + 1).count()
    };
    assert_eq!([steps(0.0, 8), steps(0.4, 1), steps(0.4, 4)], [1, 1, 4]);
    rig.nodes().remove(point);

    let spot = add(rig, |it: &mut SpotLight2D| {
        (it.position, it.cast_shadows) = (at(40.0, 40.0), true)
    });
    assert_eq!(lit(rig, &[(40, 0), (40, -40), (60, -40)]), "#.#");
    rig.nodes().remove(spot);

    // A ray light's shadows are parallel, and reach in from outside the view.
    let ray = add(rig, |it: &mut RayLight2D| it.cast_shadows = true);
    let outside = caster(rig, at(-50.0, 900.0), square(10.0));
    assert_eq!(
        lit(
            rig,
            &[
                (40, 0),
                (34, -50),
                (35, -50),
                (44, -50),
                (45, -50),
                (-50, 0)
            ]
        ),
        "##..#."
    );
    (rig.nodes()).with_mut(ray, |it: &mut RayLight2D| it.rotation = FRAC_PI_2);
    assert_eq!(
        lit(rig, &[(40, -50), (90, -10), (0, -10), (-50, 0)]),
        "#.##"
    );
    for id in [ray, outside, shapes[0], shapes[1], rig.find("Map")] {
        rig.nodes().remove(id);
    }
}

fn hundreds_of_lights_have_shadows(rig: &mut Rig) {
    let places = Vec::from_iter((0..304).map(|at| (at % 19 * 10 - 90, at / 19 * 6 - 45)));
    for &(x, y) in &places {
        let middle = at(x as f32 + 0.5, y as f32 + 0.5);
        add(rig, |it: &mut PointLight2D| {
            (it.position, it.range, it.cast_shadows) = (middle, 4.5, true);
        });
        caster(rig, middle + at(1.5, 0.0), square(0.5));
    }
    let sides = Vec::from_iter(places.iter().flat_map(|&(x, y)| [(x - 3, y), (x + 3, y)]));
    assert_eq!(lit(rig, &sides), "#.".repeat(304));
}
