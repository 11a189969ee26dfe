//! Blend trees at play.

use perro_nodes::{AnimationTree, PointLight3D};

use super::*;

/// A light, and a tree of the slots `A`, `B` and `C` whose output is `nodes`' `Out`.
fn stage(nodes: &str, clips: &[&[(u32, &str)]]) -> (Stage, NodeID, NodeID) {
    let text = format!(
        "[AnimationSlots] A B C [/AnimationSlots]\n{nodes} [Output] input = @Out [/Output]"
    );
    let (mut stage, mut tree) = (Stage::new(), AnimationTree::new());
    let light = stage.add::<PointLight3D>();
    tree.tree = stage
        .assets
        .create(baked::<BlendTree>(import_tree, "res://a.panimtree", &text));
    name_slots(&mut tree, &stage.assets);
    for (index, frames) in clips.iter().enumerate() {
        assert!(tree.set_clip_by_index(index, stage.assets.create(clip("PointLight3D", frames))));
        tree.set_slot_binding(index, "It", light);
    }
    let tree = stage.nodes().create(tree);
    (stage, light, tree)
}

fn read(stage: &mut Stage, light: NodeID) -> [f32; 4] {
    stage.edit(light, |it: &mut PointLight3D| {
        [it.intensity, it.range, it.active.into(), it.scale.x]
    })
}

const CLIPS: &[&[(u32, &str)]] = &[
    &[(0, "intensity = 2 active = true scale = (2, 1, 1)")],
    &[(
        0,
        "intensity = 6 active = false range = 4 scale = (3, 1, 1)",
    )],
    &[(0, "intensity = 10")],
];

#[test]
fn each_kind_of_node_combines_its_inputs() {
    for (node, wanted) in [
        (
            "[Blend] inputs = [@A @B @C] weights = [3 1 -5] [/Blend]",
            [3.0, 4.0, 1.0, 2.25],
        ),
        (
            "[BlendN] inputs = [@A @B @C] [/BlendN]",
            [6.0, 4.0, 0.0, 2.5],
        ),
        (
            "[Blend] inputs = [@B @A] mask = { fields = [range] } [/Blend]",
            [1.0, 4.0, 1.0, 1.0],
        ),
        (
            "[Blend] inputs = [@B] mask = { fields = [position] } [/Blend]",
            [1.0, 10.0, 1.0, 3.0],
        ),
        (
            "[Blend] inputs = [@B @A] weights = [0 0] mask = { bones = [x] } [/Blend]",
            [6.0, 4.0, 0.0, 3.0],
        ),
        (
            "[Blend] inputs = [@Out @C] [/Blend]",
            [10.0, 10.0, 1.0, 1.0],
        ),
        (
            "[Add] base = @A inputs = [@B @C] weights = [0.5 0] [/Add]",
            [5.0, 2.0, 1.0, 4.0],
        ),
        (
            "[Add] base = @A inputs = [@B] mask = { objects = [x] } [/Add]",
            [2.0, 10.0, 1.0, 2.0],
        ),
        ("[Invert] input = @A [/Invert]", [-2.0, 10.0, 1.0, 0.5]),
    ] {
        let (mut stage, light, _) = stage(&format!("[Out] {node} [/Out]"), CLIPS);
        stage.run(0.1);
        assert_near(read(&mut stage, light), wanted);
        assert_eq!(
            stage.warnings().contains("the mask's"),
            node.contains("[x]"),
            "{node}"
        );
    }
}

#[test]
fn scripts_set_weights_and_replace_one_clip_of_three() {
    let (mut stage, light, tree) =
        stage("[Out] [Blend] inputs = [@A @B @C] [/Blend] [/Out]", CLIPS);
    for (weight, intensity) in [(0.0, 4.0), (2.0, 7.0)] {
        stage.edit(tree, |it: &mut AnimationTree| {
            it.set_weight("Out", "C", weight)
        });
        stage.run(0.1);
        assert_near([read(&mut stage, light)[0]], [intensity]);
    }
    let other = stage
        .assets
        .create(clip("PointLight3D", &[(0, "intensity = 14")]));
    assert!(stage.edit(tree, |it: &mut AnimationTree| {
        it.set_clip_by_name("A", other)
    }));
    stage.run(0.1);
    assert_near([read(&mut stage, light)[0]], [10.0]);
}

#[test]
fn slots_keep_their_own_time_and_fire_at_any_weight() {
    let frames: &[_] = &[(2, "emit_signal = { name = s }"), (9, "")];
    let (mut stage, _, tree) = stage(
        "[Out] [Blend] inputs = [@B] weights = [0] [/Blend] [/Out]",
        &[frames; 2],
    );
    let frames = |stage: &mut Stage| {
        stage.edit(tree, |it: &mut AnimationTree| {
            [it.slots[0].1, it.slots[1].1]
        })
    };
    stage.edit(tree, |it: &mut AnimationTree| it.set_slot_speed("B", 3.0));
    assert_eq!((&*stage.run(1.0), frames(&mut stage)), ("s", [1, 3]));
    assert!(
        stage
            .warnings()
            .ends_with("no clip is in the slot `C`\n --> res/a.panimtree:1")
    );
    stage.edit(tree, |it: &mut AnimationTree| {
        it.paused = it.seek_slot_frame("A", 2);
        it.seeks.push(("Out".into(), Some(7.5)));
    });
    assert_eq!((&*stage.run(1.0), frames(&mut stage)), ("s", [2, 7]));
}
