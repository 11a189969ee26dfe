use super::*;
use perro_assets::{AssetSource, Assets, Bytes, Imported, Kind};
use perro_nodes::{
    AmbientLight2D, Button2D, CollisionShape2D, NineSlice2D, Node2D, PointLight2D, RayLight2D,
    Shape2D, SpotLight2D, Sprite3D, TileMap2D, UiFillKind, VideoPlayer2D, VideoPlayer3D,
};
use perro_render::{Frame, Moment};
use perro_screen::{DrawShape2D as Draw, Shape};
use std::sync::{Arc, Mutex};

const ODD: [f32; 8] = [
    f32::NAN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::MAX,
    -1e30,
    1e-40,
    0.0,
    -1.0,
];

/// Adds four of a type: three with `odd` in their transform, and one that `spoil` changes.
fn spoilt<T>(rig: &mut Rig, odd: f32, sound: T, spoil: impl FnOnce(&mut T)) -> [NodeID; 4]
where
    T: NodeData + Clone + std::ops::DerefMut<Target = Node2D>,
{
    let mut nodes = [(); 4].map(|()| sound.clone());
    (nodes[0].position, nodes[1].scale, nodes[2].rotation) = (at(odd, 9.0), at(odd, odd), odd);
    spoil(&mut nodes[3]);
    nodes.map(|node| rig.nodes().create(node))
}

fn spoilt_nodes(rig: &mut Rig, odd: f32) -> Vec<NodeID> {
    let texture = texture(rig, "Quarters");
    let (pair, four) = (at(odd, odd), [odd; 4]);
    let mut sprite = Sprite2D::default();
    let mut slice = NineSlice2D::default();
    (sprite.texture, slice.texture) = (texture, texture);
    let mut map = TileMap2D::default();
    (map.tileset, map.collision_enabled) = ("res://set.ptileset".into(), true);
    (map.width, map.height, map.tiles) = (2, 2, vec![3, i32::MIN, i32::MAX, 3]);
    let mut point = PointLight2D::default();
    let mut spot = SpotLight2D::default();
    let mut ray = RayLight2D::default();
    (point.cast_shadows, spot.cast_shadows, ray.cast_shadows) = (true, true, true);
    let mut disc = CollisionShape2D::default();
    (disc.position, disc.shape) = (at(20.0, 0.0), Shape2D::Circle { radius: 3.0 });
    let mut ids = Vec::from(
        [
            spoilt(rig, odd, sprite, |it| it.texture_region = Some(four)),
            spoilt(rig, odd, slice, |it| (it.size.x, it.margins) = (odd, four)),
            spoilt(rig, odd, map, |it| {
                (it.width, it.height) = (odd as u32, u32::MAX)
            }),
            spoilt(rig, odd, Button2D::default(), |it| {
                (it.size, it.style.stroke_width) = (pair, odd);
                it.style.set_corner_radius(odd);
            }),
            spoilt(rig, odd, point, |it| {
                (it.range, it.shadow_samples) = (odd, odd as u32)
            }),
            spoilt(rig, odd, spot, |it| {
                (it.outer_angle_radians, it.intensity) = (odd, odd.abs())
            }),
            spoilt(rig, odd, ray, |it| it.shadow_softness = odd),
            spoilt(rig, odd, disc, |it| {
                it.shape = Shape2D::Circle { radius: odd }
            }),
            spoilt(rig, odd, CollisionShape2D::default(), |it| {
                it.shape = Shape2D::Quad {
                    width: odd,
                    height: 5.0,
                };
            }),
        ]
        .as_flattened(),
    );
    ids.push(add(rig, |it: &mut RayLight2D| it.intensity = odd));
    ids.push(add(rig, |it: &mut Sprite3D| {
        (it.texture, it.size, it.position.z) = (texture, pair, odd);
    }));
    let (color, middle) = (Color::RED, at(0.5, 0.5));
    let shapes = [
        (Draw::circle(5.0, color), pair),
        (Draw::ring(odd, color, odd), middle),
        (Draw::rect_stroke(pair, color, odd), middle),
        (Draw::line(pair, color, odd), middle),
        (
            Draw::polygon(vec![middle, pair, pair, Vector2::ONE], color, odd),
            middle,
        ),
        (Draw::polygon(Vec::new(), color, odd), middle),
        (Draw::atlas_sprite(texture, pair, color, four), middle),
        (
            Draw::sprite(TextureID::from_u64(u64::MAX), Vector2::ONE, color),
            middle,
        ),
    ];
    rig.wishes.shapes = shapes.map(|(shape, at)| (Shape::of(shape), at)).into();
    ids
}

#[test]
fn numbers_that_make_no_sense_do_no_lasting_harm() {
    let eye = ("Eye", "Camera3D", "active = true");
    let mut rig = world("", &[SWATCHES[0], eye], &[]);
    rig.edit("Quarters", |it: &mut Sprite2D| it.visible = true);
    rig.size = [64, 36].into();
    let sound = rig.picture();
    let look = |rig: &mut Rig, position, zoom, rotation| {
        rig.edit("Camera", |it: &mut Camera2D| {
            (it.position, it.zoom, it.rotation) = (position, zoom, rotation);
        });
        rig.picture()
    };
    for odd in ODD {
        let ids = spoilt_nodes(&mut rig, odd);
        // Nothing here is black, as a pixel that is not a number would be.
        assert!(
            rig.picture().pixels().all(|it| it.0[..3] != [0; 3]),
            "{odd}"
        );
        look(&mut rig, at(odd, odd), 10.0, 0.0);
        look(&mut rig, Vector2::ZERO, odd, 0.0);
        look(&mut rig, Vector2::ZERO, 10.0, odd);
        for id in ids {
            rig.nodes().remove(id);
        }
        rig.wishes.shapes.clear();
        assert!(look(&mut rig, Vector2::ZERO, 10.0, 0.0) == sound, "{odd}");
    }
    what_is_not_drawn_says_so_once(&mut rig);
}

/// A game with no files, which keeps its warnings.
#[derive(Default)]
struct Listener(Mutex<Vec<String>>);

impl AssetSource for Listener {
    fn find(&self, file: &str) -> Result<(), String> {
        Err(file.into())
    }

    fn read(&self, _: Kind, path: &str) -> Result<Bytes, String> {
        Err(path.into())
    }

    fn import(&self, _: Kind, path: &str, _: &[u8]) -> Result<Imported, String> {
        Err(path.into())
    }

    fn paths(&self) -> Vec<String> {
        Vec::new()
    }

    fn warn(&self, message: &str) {
        self.0.lock().unwrap().push(message.into());
    }
}

fn warnings_of_a_frame(rig: &mut Rig) -> Vec<String> {
    let listener = Arc::new(Listener::default());
    let frame = Frame {
        stirs: Vec::new(),
        ui: &mut Default::default(),
        emitters: &Default::default(),
        nodes: rig.game.engine.part(),
        assets: &Assets::new(listener.clone()),
        wishes: &rig.wishes,
        time: Moment::default(),
        blend: 1.0,
        window: None,
        shots: Vec::new(),
    };
    rig.drawing.frame(frame).unwrap();
    rig.drawing.finish().unwrap();
    listener.0.lock().unwrap().clone()
}

fn what_is_not_drawn_says_so_once(rig: &mut Rig) {
    let button = rig.nodes().create(Button2D::default());
    add(rig, |it: &mut VideoPlayer3D| it.visible = false);
    let ambient = rig.nodes().create(AmbientLight2D::default());
    assert_eq!(warnings_of_a_frame(rig), [""; 0]);
    let add_all = |rig: &mut Rig| {
        rig.nodes().create(VideoPlayer2D::default());
        rig.nodes().create(VideoPlayer3D::default());
    };
    add_all(rig);
    let kinds = ["VideoPlayer2D", "VideoPlayer3D"];
    let wanted = kinds.map(|kind| format!("warning: `{kind}` is not drawn yet"));
    assert_eq!(warnings_of_a_frame(rig), wanted);
    (rig.nodes()).with_mut(button, |it: &mut Button2D| {
        it.style.outer_shadow.distance = 9.0
    });
    let said = warnings_of_a_frame(rig);
    assert!(said.len() == 1 && said[0].contains("no gradient, shadow or highlight"));
    (rig.nodes()).with_mut(ambient, |it: &mut AmbientLight2D| it.intensity = 0.5);
    let said = warnings_of_a_frame(rig);
    assert!(said.len() == 1 && said[0].contains("`AmbientLight2D` adds no light"));
    add_all(rig);
    add(rig, |it: &mut Button2D| {
        it.style.fill_kind = UiFillKind::Linear
    });
    assert_eq!(warnings_of_a_frame(rig), [""; 0]);
}
