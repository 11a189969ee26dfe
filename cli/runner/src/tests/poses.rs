//! The clips of the corpus's models, played as they are and as `.panim`, against `poses.py`.

use super::rig::Game;
use perro_animation::Clip;
use perro_ids::NodeID;
use perro_math::Transform3D;
use perro_nodes::{
    AnimationObjectBinding, AnimationPlayer, MeshInstance3D, Node3D, NodeType, Skeleton3D,
};
use perro_world::{Fit, Nodes};
use std::fs;
use std::path::Path;
use std::process::Command;

fn shown(nodes: &Nodes, name: &str, property: &str) -> Vec<f32> {
    let bone = |it: &Skeleton3D| Some(it.bones[it.bone_index(name)?].pose);
    let node = || nodes.find(NodeID::nil(), name).expect(name);
    let pose = nodes
        .of_type(NodeType::Skeleton3D)
        .find_map(|id| nodes.with(id, bone)?);
    let pose: Transform3D = pose.unwrap_or_else(|| {
        nodes
            .read(node(), Fit::Base, |it: &Node3D| it.transform)
            .unwrap()
    });
    match property {
        "translation" => pose.position.to_array().into(),
        "rotation" => pose.rotation.to_quat().to_array().into(),
        "scale" => pose.scale.to_array().into(),
        _ => nodes
            .with(node(), |it: &MeshInstance3D| it.blend_shape_weights.clone())
            .unwrap(),
    }
}

/// A `.panim` adds to what a node has.
fn clear(nodes: &mut Nodes, name: &str, property: &str) {
    let node = nodes.find(NodeID::nil(), name).unwrap_or_default();
    nodes.edit(node, Fit::Base, |it: &mut Node3D| match property {
        "translation" => it.position = Transform3D::IDENTITY.position,
        "rotation" => it.rotation = Transform3D::IDENTITY.rotation,
        "scale" => it.scale = Transform3D::IDENTITY.scale,
        _ => {}
    });
}

/// A game of the model, whose player has the clip.
fn game(model: &Path, clip: &str, is_converted: bool) -> (Game, NodeID) {
    let name = |path: &Path| path.file_name().unwrap().to_str().unwrap().to_owned();
    let own = fs::read_dir(model.parent().unwrap())
        .unwrap()
        .map(|it| it.unwrap().path());
    let mut files = Vec::from_iter(
        own.filter(|it| it.is_file())
            .map(|it| (name(&it), fs::read(it).unwrap())),
    );
    let mut path = format!("res://{}:anim[{clip}]", name(model));
    if is_converted {
        let conversion = perro_bake::Conversion {
            input: model,
            clip,
            fps: 60.0,
            skeleton: "Rig",
            retarget: None,
        };
        files.push((
            "clip.panim".into(),
            perro_bake::convert_clip(&conversion, &mut Vec::new())
                .unwrap()
                .into(),
        ));
        path = "res://clip.panim".into();
    }
    files.push((
        "main.scn".into(),
        format!(
            "$root = @Top\n[Top]\nroot_of = \"res://{}\"\n[/Top]",
            name(model)
        )
        .into(),
    ));
    let mut game = Game::new("", &Vec::from_iter(files.iter().map(|it| (&*it.0, &*it.1))));
    let (top, animation) = (game.find("Top"), game.assets().request::<Clip>(&path));
    let nodes = game.nodes();
    let binding = |node| {
        let object = nodes
            .name(node)
            .unwrap()
            .replace(|it: char| !it.is_alphanumeric(), "_");
        AnimationObjectBinding {
            object: object.into(),
            node,
        }
    };
    let bindings = nodes
        .descendants(top)
        .filter(|_| is_converted)
        .map(binding)
        .collect();
    let player = nodes.create(AnimationPlayer {
        animation,
        bindings,
        paused: true,
        ..AnimationPlayer::default()
    });
    nodes.reparent(top, player);
    (game, player)
}

#[test]
fn clips_give_the_poses_of_the_gltf_specification_played_directly_or_converted() {
    let Some(corpus) = perro_corpus::find("corpus") else {
        return;
    };
    let table = fs::read_to_string(corpus.join("expected.tsv")).unwrap();
    let rows = table.lines().map(|line| Vec::from_iter(line.split('\t')));
    let (mut compared, mut wrong) = (0, Vec::new());
    for row in
        rows.filter(|row| row[1] == "gltf" && row[4].parse().is_ok_and(|clips: u32| clips > 0))
    {
        let model = corpus.join(row[0]);
        let output = Command::new("python3")
            .args(["-c", include_str!("poses.py")])
            .arg(&model)
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        let text = String::from_utf8(output.stdout).unwrap();
        let lines = Vec::from_iter(text.lines().map(|line| Vec::from_iter(line.split('\t'))));
        for (lines, is_converted) in lines
            .chunk_by(|a, b| a[0] == b[0])
            .flat_map(|it| [(it, false), (it, true)])
        {
            let (mut game, player) = game(&model, lines[0][0], is_converted);
            for line in lines.iter().filter(|_| is_converted) {
                clear(game.nodes(), line[2], line[3]);
            }
            for line in lines
                .iter()
                .filter(|it| !(is_converted && it[3] == "weights"))
            {
                game.nodes().with_mut(player, |it: &mut AnimationPlayer| {
                    it.set_current_frame(line[1].parse().unwrap())
                });
                game.simulate();
                let (got, wanted) = (
                    shown(game.nodes(), line[2], line[3]),
                    line[4..].iter().map(|it| it.parse::<f32>().unwrap()),
                );
                let is_near = |sign: f32| {
                    got.len() == wanted.len()
                        && got
                            .iter()
                            .zip(wanted.clone())
                            .all(|(a, b)| (a * sign - b).abs() < 1e-3)
                };
                compared += 1;
                if !(is_near(1.0) || (line[3] == "rotation" && is_near(-1.0))) {
                    wrong.push(format!(
                        "{} converted={is_converted}: {line:?}, but got {got:?}",
                        row[0]
                    ));
                }
            }
        }
    }
    assert!(
        compared > 500 && wrong.is_empty(),
        "{compared} compared; {wrong:#?}"
    );
}
