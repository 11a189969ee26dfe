use super::*;
use perro_nodes::{AnimatedSprite2D, NineSlice2D, Node2D};

fn quarters(x: i32, y: i32, keys: &str) -> String {
    format!("texture = \"res://quarters.png\" position = ({x}, {y}) {keys}")
}

#[test]
fn a_sprite_shows_what_its_fields_its_ancestors_and_the_camera_say() {
    let plain = quarters(0, 0, "");
    let row = [
        ("flip_x = true", "gr/wb"),
        ("flip_y = true", "bw/rg"),
        ("texture_region = (8, 0, 8, 16)", "gg/ww"),
        ("texture_region = (0, 8, 16, 8) flip_x = true", "wb/wb"),
        ("rotation_deg = 90", "gw/rb"),
        ("scale = (-1, 0.5)", "gr/wb"),
        ("modulate = (1, 1, 0)", "rg/.y"),
        ("visible = false", "../.."),
    ];
    let place = |index: usize| index as i32 * 20 - 70;
    let keys = (0..row.len()).map(|at| (format!("S{at}"), quarters(place(at), 40, row[at].0)));
    let keys = Vec::from_iter(keys);
    let mut nodes = Vec::from_iter(keys.iter().map(|it| (&*it.0, "Sprite2D", &*it.1)));
    let white = "texture = \"res://white.png\" position = (20, 0) render_layers = [2]";
    let frames = "texture = \"res://quarters.png\" position = (40, -30) playing = false
        animations = [{ frame_size = (8, 8), frames = 4, columns = 2, fps = 30 },
                      { name = \"wide\", start = (0, 8), frame_size = (16, 8) }]";
    nodes.extend([
        ("Plain", "Sprite2D", &*plain),
        ("Parent", "Node2D", "position = (-60, -30)"),
        ("Parent/Child", "Sprite2D", white),
        ("Frames", "AnimatedSprite2D", frames),
    ]);
    let mut rig = world("", &nodes, &[]);
    let first = rig.picture();
    let pipelines = rig.count(Count::Pipelines);
    let edges = hues(&first, &[-9, -8, -1, 0, 7, 8], &[8, 7, 0, -1, -8, -9]);
    assert_eq!(edges, "....../.rrgg./.rrgg./.bbww./.bbww./......");
    for (index, (keys, wanted)) in row.into_iter().enumerate() {
        assert_eq!(around(&first, place(index), 40), wanted, "{keys}");
    }
    assert_eq!(hues(&first, &[-35, -34, -27, -26], &[42]), ".gg.");

    ancestors_tint_and_hide(&mut rig);
    frames_advance(&mut rig);
    the_camera_moves_zooms_and_turns(&mut rig);
    assert_eq!(rig.count(Count::Pipelines), pipelines);
}

fn ancestors_tint_and_hide(rig: &mut Rig) {
    let child = |rig: &mut Rig| pixel(&rig.picture(), -40, -30);
    rig.edit("Parent", |it: &mut Node2D| {
        it.modulate.modulate = Color::rgb(0.6, 1.0, 1.0);
        it.modulate.children_modulate = Color::rgb(1.0, 0.4, 1.0);
        it.modulate.self_modulate = Color::BLACK;
    });
    rig.edit("Child", |it: &mut Sprite2D| {
        it.modulate.modulate = Color::rgb(0.2, 1.0, 1.0);
        it.modulate.self_modulate = Color::rgb(1.0, 1.0, 0.2);
        it.modulate.children_modulate = Color::BLACK;
    });
    let tinted = child(rig);
    (tinted.into_iter().zip([0.12, 0.4, 0.2])).for_each(|(is, wanted)| assert_shows(is, wanted));

    let background = pixel(&rig.picture(), -90, 0);
    for (visible, mask, wanted) in [
        (false, 1, background),
        (true, 2, background),
        (true, 1, tinted),
    ] {
        rig.edit("Parent", |it: &mut Node2D| it.visible = visible);
        rig.edit("Camera", |it: &mut Camera2D| {
            it.render_mask = BitMask::layer(mask)
        });
        assert_eq!(child(rig), wanted);
    }
    rig.edit("Camera", |it: &mut Camera2D| it.render_mask = BitMask::NONE);

    // Alpha blends in linear light, and a transparent shot keeps it apart from the colour.
    rig.edit("Parent", |it: &mut Node2D| {
        it.modulate.modulate = Color::WHITE.with_alpha(0.2)
    });
    assert_shows(child(rig)[1], 0.2 * 0.4 + 0.8 * 0.064);
    let cut_out = rig.shoot(Subject::Main, true).unwrap();
    assert_shows(pixel(&cut_out, -40, -30)[1], 0.4);
    let alphas = [(-40, -30), (0, 0), (-90, 0)].map(|(x, y)| pixel(&cut_out, x, y)[3]);
    assert_eq!(alphas, [51, 255, 0]);
}

fn frames_advance(rig: &mut Rig) {
    let play = |rig: &mut Rig, looping| {
        rig.edit("Frames", |it: &mut AnimatedSprite2D| {
            (it.playing, it.looping, it.current_frame) = (true, looping, 0);
        });
        let mut seen = Vec::from_iter((0..10).map(|_| hue(&rig.picture(), 40, -30)));
        seen.dedup();
        String::from_iter(seen)
    };
    assert_eq!(hues(&rig.picture(), &[35, 36, 43, 44], &[-30]), ".rr.");
    assert!(play(rig, true).starts_with("rgbwr"));
    assert!(play(rig, false).ends_with("gbw"));
    rig.edit("Frames", |it: &mut AnimatedSprite2D| {
        (it.current_animation, it.flip_x) = ("wide".into(), true);
    });
    assert_eq!(around(&rig.picture(), 40, -30), "wb/wb");
}

fn the_camera_moves_zooms_and_turns(rig: &mut Rig) {
    let through = |rig: &mut Rig, position, zoom, rotation| {
        rig.edit("Camera", |it: &mut Camera2D| {
            (it.position, it.zoom, it.rotation) = (position, zoom, rotation);
        });
        rig.picture()
    };
    let moved = through(rig, at(10.0, 5.0), 20.0, 0.0);
    assert_eq!(around(&moved, -20, -10), "rg/bw");
    assert_eq!(hues(&moved, &[-37, -36, -5, -4], &[-5]), ".rg.");
    let turned = through(rig, at(10.0, 0.0), 10.0, FRAC_PI_2);
    assert_eq!(around(&turned, 0, 10), "br/wg");

    // No zoom, like no camera, makes a unit a pixel of the canvas.
    rig.edit("Plain", |it: &mut Sprite2D| it.scale = at(60.0, 60.0));
    let unzoomed = through(rig, Vector2::ZERO, -3.0, 0.0);
    assert_eq!(hues(&unzoomed, &[-49, -48, 47, 48], &[20]), ".rg.");
    rig.edit("Camera", |it: &mut Camera2D| {
        (it.active, it.zoom) = (false, 5.0)
    });
    assert!(rig.picture() == unzoomed);

    // A wider window shows more of the world, and no bars.
    rig.size = [384, 108].into();
    assert_eq!(hues(&rig.picture(), &[47, 48, 143, 144], &[20]), ".rg.");
}

#[test]
fn the_order_follows_z_and_textures_as_sprites_come_change_and_go() {
    let mut rig = world("", &SWATCHES, &[]);
    let [quarters, white] = ["Quarters", "White"].map(|name| texture(&mut rig, name));
    let square = |rig: &mut Rig, color, z_index| {
        add(rig, |it: &mut Sprite2D| {
            (it.texture, it.modulate.modulate, it.z_index) = (white, color, z_index);
        })
    };
    let edit = |rig: &mut Rig, id, edit: &dyn Fn(&mut Sprite2D)| {
        rig.nodes().with_mut(id, edit).unwrap();
        around(&rig.picture(), 0, 0)
    };
    let red = square(&mut rig, Color::RED, i32::MAX);
    let green = square(&mut rig, Color::GREEN, -7);
    let blue = square(&mut rig, Color::BLUE, i32::MIN);
    assert_eq!(around(&rig.picture(), 0, 0), "rr/rr");
    assert_eq!(edit(&mut rig, red, &|it| it.z_index = -8), "gg/gg");
    // A parent's value is not added.
    assert!(rig.nodes().reparent(blue, green));
    assert_eq!(
        edit(&mut rig, green, &|it| it.modulate =
            perro_nodes::NodeModulate::WHITE),
        "bb/bb"
    );
    assert!(rig.nodes().reparent(NodeID::nil(), green));

    // Of equal ones with one texture, the later slot is in front, whichever came to that z last.
    assert_eq!(edit(&mut rig, blue, &|it| it.z_index = -7), "bb/bb");
    assert_eq!(edit(&mut rig, red, &|it| it.z_index = -7), "bb/bb");
    assert_eq!(rig.cost(Count::Draws2D), 1);
    rig.nodes().remove(blue);
    assert_eq!(edit(&mut rig, green, &|it| it.z_index = 0), "ww/ww");
    assert_eq!(edit(&mut rig, green, &|it| it.texture = quarters), "rg/bw");
    assert_eq!(
        edit(&mut rig, green, &|it| it.texture = TextureID::nil()),
        "rr/rr"
    );

    // A slot changes hands between two frames: to another type, to none that is drawn, and back.
    rig.nodes().remove(red);
    let slice = add(&mut rig, |it: &mut NineSlice2D| {
        (it.texture, it.size) = (quarters, at(16.0, 16.0));
    });
    assert_eq!(around(&rig.picture(), 0, 0), "rg/bw");
    rig.nodes().remove(slice);
    let empty = rig.nodes().create(Node2D::default());
    assert_eq!(area(&rig.picture(), '.'), 192 * 108);
    rig.nodes().remove(empty);
    let again = square(&mut rig, Color::RED, -7);
    assert_eq!(area(&rig.picture(), 'r'), 256);
    let slots = [slice, empty, again].map(|id| id.index());
    assert!(
        slots
            .iter()
            .all(|slot| [red.index(), blue.index()].contains(slot))
    );

    // One that moved while hidden shows up in its new place.
    edit(&mut rig, again, &|it| it.visible = false);
    edit(&mut rig, again, &|it| it.position.x = 30.0);
    assert_eq!(edit(&mut rig, again, &|it| it.visible = true), "../..");
    assert_eq!(around(&rig.picture(), 30, 0), "rr/rr");
}

#[test]
fn an_additive_sprite_adds_to_the_clear_colour_which_no_tone_map_changes() {
    let keys = "texture = \"res://white.png\" modulate = (1, 0, 0) additive = true";
    let graphics = "tone_map = \"none\"\nclear_color = \"#104080\"";
    let picture = world(graphics, &[("Glow", "Sprite2D", keys)], &[]).picture();
    assert_eq!(pixel(&picture, 40, 0), [0x10, 0x40, 0x80, 255]);
    assert_eq!(pixel(&picture, 0, 0), [255, 0x40, 0x80, 255]);
}
