//! The user interface, text and particles, as they are drawn. The `looks` have the still widgets.

use super::rig::{Game, Rig, scene};
use image::RgbaImage;
use perro_input::{InputEvent, KeyCode, MouseButton};
use perro_math::Vector2;
use perro_nodes::*;
use perro_render::{Count, Subject};
use perro_ui::Ui;

fn rig(nodes: &[(&str, &str, &str)]) -> Rig {
    Rig::new("", &[("main.scn", &scene(nodes))])
}

/// The box around the pixels in which red is far above blue: left, top, right and bottom.
fn ink(picture: &RgbaImage) -> Option<[u32; 4]> {
    let red = picture
        .enumerate_pixels()
        .filter(|it| it.2[0] > it.2[2].saturating_add(100));
    red.map(|(x, y, _)| [x, y, x + 1, y + 1]).reduce(|a, b| {
        [
            a[0].min(b[0]),
            a[1].min(b[1]),
            a[2].max(b[2]),
            a[3].max(b[3]),
        ]
    })
}

/// What a frame places, paints, sends and draws.
fn cost(rig: &mut Rig) -> [u64; 4] {
    let before = [Count::UploadedBytes, Count::UiMarks].map(|it| rig.count(it));
    rig.picture();
    let work = rig.engine.part::<Ui>().take_work();
    [
        work.placed,
        work.painted,
        rig.count(Count::UploadedBytes) - before[0],
        rig.count(Count::UiMarks) - before[1],
    ]
}

#[test]
fn ten_thousand_still_nodes_cost_nothing_and_a_list_of_them_draws_what_shows() {
    let mut rig = rig(&[
        ("List", "UiScrollContainer", "size_ratio = (1, 1)"),
        ("List/Rows", "UiVLayout", "size_ratio = (1, 1000)"),
    ]);
    rig.picture();
    let empty = cost(&mut rig)[2];
    let column = rig.find("Rows");
    let rows = Vec::from_iter((0..10_000).map(|number| {
        let mut label = UiLabel::new().with_text(format!("Row {}", number % 10));
        label.layout.size = UiVector2::ratio(1.0, 0.0001);
        let id = rig.nodes().create(label);
        rig.nodes().reparent(column, id);
        id
    }));
    assert!(cost(&mut rig)[0] >= 10_000);
    let [placed, painted, sent, drawn] = cost(&mut rig);
    assert_eq!([placed, painted, sent], [0, 0, empty]);
    assert!((40..60).contains(&drawn), "{drawn}");

    rig.nodes()
        .with_mut(rows[3], |it: &mut UiLabel| it.set_text("Row 4"));
    let [placed, painted, sent, _] = cost(&mut rig);
    assert!(
        [placed, painted] == [0, 1] && (1..1000).contains(&(sent - empty)),
        "{sent}"
    );
    rig.edit("List", |it: &mut UiScrollContainer| it.scroll.y = 90_000.0);
    let [_, painted, _, drawn] = cost(&mut rig);
    assert!(
        painted < 70 && (40..60).contains(&drawn),
        "{painted} {drawn}"
    );
}

#[test]
fn a_label_keeps_its_size_under_zoom_in_2d_and_is_hidden_by_a_wall_in_3d() {
    let mut rig = rig(&[
        (
            "Flat",
            "Label2D",
            "text = \"HHH\" font_size = 240 size = (900, 300) color = (1, 0, 0) position = (300, 0)",
        ),
        ("Eye", "Camera2D", "active = true"),
        (
            "Deep",
            "Label3D",
            "text = \"HHH\" size = (4, 2) color = (1, 0, 0) visible = false",
        ),
        (
            "Wall",
            "MeshInstance3D",
            "mesh = \"__cube__\" position = (5, 0, 1) scale = (10, 9, 0.1) material = { type = \"unlit\", color = (0, 0, 1) }",
        ),
    ]);
    let [left, top, right, bottom] = ink(&rig.picture()).unwrap();
    assert!((left + right).abs_diff(420) < 4 && (26..31).contains(&(bottom - top)));
    rig.edit("Eye", |it: &mut Camera2D| it.zoom = 2.0);
    assert_eq!(
        ink(&rig.picture()),
        Some([left + 50, top, right + 50, bottom])
    );

    rig.edit("Flat", |it: &mut Label2D| it.visible = false);
    rig.edit("Deep", |it: &mut Label3D| it.visible = true);
    let [left, top, right, bottom] = ink(&rig.picture()).unwrap();
    assert!(
        left < 115 && right.abs_diff(160) < 2 && (33..39).contains(&(bottom - top)),
        "{left} {top} {right} {bottom}"
    );
    rig.edit("Deep", |it: &mut Label3D| it.visible_through_objects = true);
    let near = ink(&rig.picture()).unwrap();
    assert!(near[2] > 205);
    rig.edit("Deep", |it: &mut Label3D| {
        it.rotation = perro_math::Quaternion::new(0.0, 0.0, 1.0, 0.0);
        (it.offset.y, it.shrink_distance) = (1.0, 1.0);
    });
    let raised = ink(&rig.picture()).unwrap();
    assert!(
        raised[0] == near[0] && raised[1] + 15 < near[1],
        "{raised:?}"
    );
    rig.edit("Deep", |it: &mut Label3D| {
        (it.offset.y, it.shrink_distance) = (0.0, 10.0)
    });
    let shrunk = ink(&rig.picture()).unwrap();
    let [whole, half] = [near, shrunk].map(|it| it[2] - it[0]);
    assert!(whole.abs_diff(half * 2) < 6, "{whole} {half}");
    rig.edit("Deep", |it: &mut Label3D| {
        (it.lock_orientation, it.rotation) = (true, perro_math::Quaternion::new(0.0, 1.0, 0.0, 0.0))
    });
    assert_eq!(ink(&rig.picture()), None);
}

#[test]
fn text_is_as_sharp_in_a_larger_picture_and_outlasts_a_full_atlas() {
    let mut rig = rig(&[(
        "Text",
        "UiLabel",
        "size_ratio = (1, 1) text = \"H\" color = (1, 0, 0)",
    )]);
    let first = rig.picture();
    rig.size.pixels = [1280, 720];
    let large = rig.picture();
    let blurred = (0..1280)
        .filter(|&x| (90..240).contains(&large.get_pixel(x, 250)[0]))
        .count();
    assert!(
        blurred <= 4 && ink(&large).unwrap()[3].abs_diff(4 * ink(&first).unwrap()[3]) < 5,
        "{blurred}"
    );
    for step in 0..12 {
        rig.edit("Text", |it: &mut UiLabel| {
            (it.text, it.text_size_ratio) = ("W M".into(), 0.3 + step as f32 / 99.0)
        });
        rig.picture();
    }
    rig.edit("Text", |it: &mut UiLabel| {
        (it.text, it.text_size_ratio) = ("H".into(), 0.68)
    });
    assert!(rig.picture() == large);
}

#[test]
fn a_click_puts_the_caret_between_the_letters_under_it() {
    let keys = "size_ratio = (1, 1) anchor = \"tl\" text = \"abcdef\\nxy\\nuvwxyz\" text_size_ratio = 0.2 v_align = \"top\" text_padding = 0";
    let mut rig = rig(&[("Field", "UiTextBlock", keys)]);
    let click = [true, false].map(|down| InputEvent::MouseButton {
        button: MouseButton::Left,
        down,
    });
    // A letter is 21.7 pixels wide.
    rig.events.extend(
        [InputEvent::Cursor(Vector2::new(90.0, 20.0))]
            .into_iter()
            .chain(click),
    );
    let down = InputEvent::Key {
        key: KeyCode::ArrowDown,
        down: true,
    };
    rig.events.extend([
        InputEvent::Text("!".into()),
        down.clone(),
        down,
        InputEvent::Text("?".into()),
    ]);
    rig.picture();
    rig.edit("Field", |it: &mut UiTextBlock| {
        assert_eq!(&*it.text, "abcd!ef\nxy\nuvwxy?z")
    });
}

#[test]
fn a_sub_view_shows_its_own_ui_and_a_2d_button_its_state() {
    let mut rig = rig(&[
        (
            "Hud",
            "UiSubView",
            "size_ratio = (0.5, 0.5) anchor = \"tl\"",
        ),
        (
            "Hud/Box",
            "UiShape",
            "size_ratio = (0.5, 0.5) anchor = \"br\" fill = (1, 0, 0)",
        ),
        (
            "Go",
            "Button2D",
            "position = (480, -270) size = (120, 120) fill = (0, 0, 1) hover_fill = (1, 0, 0)",
        ),
    ]);
    assert_eq!(ink(&rig.picture()), Some([80, 45, 160, 90]));
    let hud = rig.find("Hud");
    assert_eq!(
        ink(&rig.shoot(Subject::Picture(hud), false).unwrap()).map(|it| it[2..] == [320, 180]),
        Some(true)
    );
    rig.events
        .push(InputEvent::Cursor(Vector2::new(240.0, 135.0)));
    assert!(ink(&rig.picture()).unwrap()[2] > 245);
}

const SPARK: &str = "spawn_rate = 600 profile = { lifetime_min = 0.5, lifetime_max = 0.5, size = 60, size_min = 1, size_max = 1, \
                     color_start = (1, 0, 0, 1), color_end = (1, 0, 0, 1), x = \"t * params[0]\", force = (0, 2400, 0) } params = 600";

#[test]
fn particles_follow_their_formula_under_the_emitters_transform() {
    let mut rig = rig(&[(
        "Spark",
        "ParticleEmitter2D",
        &format!("{SPARK} prewarm = true"),
    )]);
    let near = |found: Option<[u32; 4]>, wanted: [u32; 4]| {
        assert!(
            found.is_some_and(|it| (0..4).all(|at| it[at].abs_diff(wanted[at]) <= 2)),
            "{found:?}"
        )
    };
    near(ink(&rig.picture()), [155, 35, 265, 95]);
    rig.edit("Spark", |it: &mut ParticleEmitter2D| {
        (it.rotation, it.params[0]) = (std::f32::consts::PI, 300.0)
    });
    near(ink(&rig.picture()), [105, 85, 165, 145]);
    rig.edit("Spark", |it: &mut ParticleEmitter2D| it.active = false);
    assert_eq!(ink(&rig.picture()), None);
}

#[test]
fn an_emitter_that_does_not_loop_ends_after_two_lifetimes_and_can_start_again() {
    let mut game = Game::new(
        "",
        &[(
            "main.scn",
            &scene(&[(
                "Spark",
                "ParticleEmitter2D",
                &format!("{SPARK} looping = false"),
            )]),
        )],
    );
    for _ in 0..2 {
        let frames = (1..99).find(|_| {
            let mut is_active = true;
            game.simulate();
            game.edit("Spark", |it: &mut ParticleEmitter2D| {
                is_active = std::mem::replace(&mut it.active, true)
            });
            !is_active
        });
        assert!(matches!(frames, Some(60 | 61)), "{frames:?}");
    }
}
