use super::*;
use perro_nodes::{Button2D, CollisionShape2D, PointLight2D};

/// The bytes of a sprite's pose, and of its style.
const POSE: u64 = 28;
const STYLE: u64 = 80;

#[test]
fn what_did_not_change_is_not_uploaded() {
    let mut rig = world("", &SWATCHES, &[]);
    let uploaded = |rig: &mut Rig| rig.cost(Count::UploadedBytes);
    rig.picture();
    let (empty, pipelines) = (uploaded(&mut rig), rig.count(Count::Pipelines));
    let textures = ["Quarters", "White"].map(|name| texture(&mut rig, name));
    let sprites = Vec::from_iter((0..5184).map(|index| {
        add(&mut rig, |it: &mut Sprite2D| {
            it.position = at(
                (index % 96 * 2) as f32 - 95.0,
                (index / 96 * 2) as f32 - 53.0,
            );
            (it.texture, it.texture_region) = (textures[index % 2], Some([0.0, 0.0, 2.0, 2.0]));
        })
    }));
    assert_eq!(rig.cost(Count::Draws2D), 2);
    let picture = rig.picture();
    assert_eq!([area(&picture, 'r'), area(&picture, 'w')], [96 * 108; 2]);
    assert_eq!(uploaded(&mut rig), empty);

    // Every texture is looked up again when an ID may have come to stand for something else.
    (rig.wishes.streams).push((TextureID::from_u64(u64::MAX), NodeID::nil()));
    assert_eq!(uploaded(&mut rig), empty);
    assert!(rig.picture() == picture);

    let edit = |rig: &mut Rig, ids: &[NodeID], edit: &dyn Fn(&mut Sprite2D)| {
        for &id in ids {
            rig.nodes().with_mut(id, edit);
        }
        uploaded(rig) - empty
    };
    let one = &sprites[3000..3001];
    assert_eq!(edit(&mut rig, &sprites, &|it| it.flip_x = false), 0);
    assert_eq!(edit(&mut rig, one, &|it| it.position.x += 1.0), POSE);
    assert_eq!(edit(&mut rig, one, &|it| it.flip_x = true), STYLE);
    for tint in [Color::RED, Color::WHITE] {
        assert_eq!(edit(&mut rig, one, &|it| it.modulate.modulate = tint), POSE);
    }
    assert_eq!(
        edit(&mut rig, &sprites, &|it| it.position.x += 96.0),
        5184 * POSE
    );
    assert_eq!(hues(&rig.picture(), &[-1, 0, 2], &[53, -54]), ".rw/.rw");
    rig.edit("Camera", |it: &mut Camera2D| it.position.x = 96.0);
    assert_eq!(uploaded(&mut rig) - empty, 32);
    edit(&mut rig, &sprites, &|it| it.visible = false);
    assert_eq!(edit(&mut rig, &sprites, &|it| it.position.y += 1.0), 0);
    assert_eq!(rig.cost(Count::Draws2D), 0);

    // Lights and their shadows are not sent again for a sprite's sake.
    add(&mut rig, |it: &mut PointLight2D| it.cast_shadows = true);
    add(&mut rig, |it: &mut CollisionShape2D| it.position.x = 50.0);
    add(&mut rig, |it: &mut Button2D| it.position.x = 96.0);
    edit(&mut rig, one, &|it| it.visible = true);
    assert_eq!(uploaded(&mut rig), empty);
    assert_eq!(edit(&mut rig, one, &|it| it.position.x += 1.0), POSE);
    assert_eq!(rig.count(Count::Pipelines), pipelines);
}
