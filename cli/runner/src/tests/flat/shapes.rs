use super::*;
use perro_screen::{DrawShape2D as Draw, Shape};

/// The screen fraction of a place in pixels from the middle.
fn spot(x: i32, y: i32) -> Vector2 {
    at(0.5 + x as f32 / 192.0, 0.5 + y as f32 / 108.0)
}

fn draw(rig: &mut Rig, shapes: &[(Draw, Vector2)]) -> RgbaImage {
    rig.wishes.shapes = Vec::from_iter(shapes.iter().map(|(it, at)| (Shape::of(it.clone()), *at)));
    rig.picture()
}

/// Sizes are in pixels of the canvas, ten to a pixel of the picture.
#[test]
fn every_shape_of_a_script_is_drawn_where_it_says_whatever_the_camera() {
    let mut rig = world("", &SWATCHES, &[]);
    rig.edit("Camera", |it: &mut Camera2D| {
        (it.position, it.rotation, it.render_mask) = (at(5.0, 5.0), 1.0, BitMask::layer(2));
    });
    rig.picture();
    let pipelines = rig.count(Count::Pipelines);
    let quarters = texture(&mut rig, "Quarters");
    let (size, white) = (at(200.0, 100.0), Color::WHITE);
    let corner = |x| vec![spot(x, -40), spot(x + 20, -40), spot(x + 20, -20)];
    let all = [
        (Draw::circle(100.0, Color::RED), spot(-70, 30)),
        (Draw::ring(100.0, Color::GREEN, 30.0), spot(-40, 30)),
        (Draw::rect(size, Color::rgb(1.0, 0.0, 1.0)), spot(0, 30)),
        (
            Draw::rect_stroke(size, Color::rgb(0.0, 1.0, 1.0), 20.0),
            spot(30, 30),
        ),
        (Draw::line(spot(80, 50), white, 40.0), spot(60, 30)),
        (
            Draw::sprite(quarters, size, Color::rgb(1.0, 1.0, 0.0)),
            spot(-40, 0),
        ),
        (
            Draw::atlas_sprite(quarters, size, white, [0.0, 8.0, 16.0, 8.0]),
            spot(0, 0),
        ),
        (Draw::polyline(corner(-80), white, 40.0), spot(0, 0)),
        (Draw::path(corner(-40), white, 40.0), spot(0, 0)),
        (Draw::polygon(corner(0), white, 40.0), spot(0, 0)),
    ];
    let picture = draw(&mut rig, &all);
    assert_eq!(
        hues(&picture, &[-81, -80, -70, -61, -60], &[30, 38]),
        ".rrr./..r.."
    );
    assert_eq!(
        hues(&picture, &[-51, -50, -48, -47, -40, -31], &[30]),
        ".gg..g"
    );
    assert_eq!(
        hues(&picture, &[-11, -10, 9, 10], &[35, 34, 25, 24]),
        "..../.mm./.mm./...."
    );
    assert_eq!(
        [area(&picture, 'm'), area(&picture, 'c')],
        [200, 200 - 16 * 6]
    );
    assert_eq!(
        hues(&picture, &[57, 61, 70, 78, 82], &[27, 31, 40, 48, 52]),
        "...../.w.../..w../...w./....."
    );
    assert_eq!(around(&picture, -40, 0), "rg/.y");
    assert_eq!(hues(&picture, &[-11, -10, 9, 10], &[5, 4]), "..../.bw.");
    for (x, wanted) in [(-80, "..w/www"), (-40, "..w/www"), (0, ".ww/www")] {
        assert_eq!(hues(&picture, &[x, x + 10, x + 20], &[-30, -40]), wanted);
    }
    assert_eq!(hue(&picture, 15, -35), '.');
    let still = rig.cost(Count::UploadedBytes);
    assert_eq!(area(&draw(&mut rig, &[]), '.'), 192 * 108);
    assert_eq!(rig.cost(Count::UploadedBytes), still);

    // A half-clear outline is no darker at its joints.
    let faint = Draw::polygon(corner(0), white.with_alpha(0.2), 60.0);
    let picture = draw(&mut rig, &[(faint, spot(0, 0))]);
    for (x, y) in [(10, -40), (0, -40), (20, -40), (20, -20)] {
        assert_shows(pixel(&picture, x, y)[0], 0.2 + 0.8 * 0.051);
    }

    // A later shape is in front, and all are between the nodes of z 900 and 901.
    let pile = [Color::GREEN, Color::BLUE].map(|it| (Draw::rect(size * 4.0, it), spot(0, 0)));
    for (z_index, wanted) in [(900, 'b'), (901, 'w')] {
        rig.edit("White", |it: &mut Sprite2D| {
            (it.visible, it.z_index, it.render_layers) = (true, z_index, BitMask::layer(1));
        });
        assert_eq!(hue(&draw(&mut rig, &pile), -7, 1), wanted);
    }
    assert_eq!(rig.count(Count::Pipelines), pipelines);
}
