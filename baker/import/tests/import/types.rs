//! What the importer does for particular node types.

use perro_ids::{AssetKind, LoadAsset, NodeID};
use perro_math::Color;
use perro_nodes::*;

use super::*;

struct Rows;

impl LoadAsset for Rows {
    fn load(&self, _: AssetKind, _: &str) -> u64 {
        1
    }
}

impl Links for Rows {
    fn node(&self, index: u32) -> NodeID {
        NodeID::new(index)
    }
}

/// The first node that has keys of its own, as a game rebuilds it.
fn first<T: NodeData>(imported: &Imported) -> T {
    let mut node = T::scene_default();
    for entry in imported.scene().fields[0].entries.iter() {
        let _ = node.set_key(&entry.0, &entry.1.to_value(), &Rows);
    }
    node
}

fn block<T: NodeData>(keys: &str) -> T {
    let name = T::TYPE.name();
    let text = format!("[A] [{name}] {keys} [/{name}] [/A] [B] [/B]");
    let imported = import(&[("main.scn", text)]).unwrap();
    let expected = usize::from(T::TYPE.lacks().is_some());
    assert_eq!(imported.warnings.len(), expected, "{:?}", imported.warnings);
    first(&imported)
}

#[test]
fn states_start_from_the_finished_style_in_any_key_order() {
    let checkbox: UiCheckbox = block(
        r##"checked_hover_stroke = "#00f" hover = { fill = "#0f0" size_ratio = (2, 2) }
        style = { stroke_width = 3 } stroke_width = 9 fill = "#f00" z_index = 4"##,
    );
    let (normal, hover) = (&checkbox.style, &checkbox.hover_style);
    assert_eq!((normal.fill, normal.stroke_width), (Color::RED, 3.0));
    assert_eq!((hover.fill, hover.stroke_width), (Color::GREEN, 3.0));
    assert_eq!(
        (&checkbox.pressed_style, &checkbox.checked_style),
        (normal, normal)
    );
    let checked = &checkbox.checked_hover_style;
    assert_eq!((checked.fill, checked.stroke), (Color::GREEN, Color::BLUE));
    assert_eq!(checkbox.hover_base.unwrap().layout.z_index, 4);
    assert!(checkbox.hover_size_override && checkbox.pressed_base.is_none());
}

#[test]
fn a_key_that_depends_on_a_list_may_come_before_it() {
    let dropdown: UiDropdown = block(r#"selected = 1 options = ["a", { label = "b" }]"#);
    assert_eq!(dropdown.selected_label(), "b");
    assert_eq!(
        block::<UiDropdown>(r#"selected = 1 options = [7]"#).selected_label(),
        "7"
    );
    let sprite: AnimatedSprite2D = block("frame = 9 animations = [{ frames = 4 }]");
    assert_eq!(sprite.current_frame, 3);
}

#[test]
fn a_nested_block_sets_the_ui_base_and_loses_to_the_outer_one() {
    let label: UiLabel = block("z_index = 2 [UiNode] h_align = right z_index = 1 [/UiNode]");
    assert_eq!(
        (label.h_align, label.layout.h_align),
        (UiTextAlign::Center, UiHorizontalAlign::Right)
    );
    assert_eq!(
        block::<UiButton>("z_index = 2 [UiNode] z_index = 1 [/UiNode]")
            .layout
            .z_index,
        2
    );
}

#[test]
fn tint_reaches_the_base_and_color_does_not() {
    let tints = |image: UiImage| (image.tint, image.modulate.modulate);
    assert_eq!(tints(block("tint = (1, 0, 0)")), (Color::RED, Color::RED));
    assert_eq!(
        tints(block("color = (1, 0, 0)")),
        (Color::RED, Color::WHITE)
    );
    for keys in [
        "[NineSlice2D] tint = (1, 0, 0) [/NineSlice2D]",
        "[Sprite3D] color = (1, 0, 0) [/Sprite3D]",
    ] {
        let imported = clean(&format!("[A] {keys} [/A]"));
        assert_eq!(imported.scene().looks[1].modulate[0], [255, 0, 0, 255]);
    }
}

#[test]
fn bindings_and_joints_take_nodes_in_every_spelling() {
    let b = NodeID::new(2);
    let player: AnimationPlayer = block(r#"bindings = [{ X = @B }, { Y = "%B", Z = B }]"#);
    let nodes: Vec<_> = player.bindings.iter().map(|binding| binding.node).collect();
    assert_eq!(nodes, [b; 3]);
    let tree: AnimationTree = block("animations = [{ bindings = { X = @B } }]");
    assert_eq!(tree.animations[0].bindings[0].node, b);
    assert_eq!(block::<PinJoint2D>(r#"a = "B""#).body_a, b);
}

#[test]
fn a_style_file_replaces_the_style_and_its_mistakes_are_located_in_it() {
    let scene = r#"[A] [UiButton] stroke_width = 5 style = "res://a.uistyle"
        hover = { style = "res://b.uistyle" } pressed_style = "res://c.uistyle" [/UiButton] [/A]"#;
    let files = [
        ("main.scn", scene),
        ("a.uistyle", "fill = (1, 0, 0)\nfil = 2"),
        ("b.uistyle", "{ radius = full }"),
    ];
    let imported = import(&files).unwrap();
    let button: UiButton = first(&imported);
    assert_eq!(
        button.style,
        UiStyle {
            fill: Color::RED,
            ..UiStyle::panel()
        }
    );
    assert_eq!(
        (button.hover_style.corner_radius(), &button.pressed_style),
        (1.0, &button.style)
    );
    let [misspelt, missing] = &imported.warnings[..] else {
        panic!("{:?}", imported.warnings)
    };
    assert!(
        misspelt.to_string().contains("res/a.uistyle:2:1"),
        "{misspelt}"
    );
    assert!(missing.message().contains("c.uistyle"), "{missing}");
}

#[test]
fn a_type_that_nothing_simulates_warns_once() {
    let scene = "[A] [VideoPlayer2D/] [/A] [B] [VideoPlayer2D/] [/B] [C] [Sprite2D/] [/C]";
    let imported = import(&[("main.scn", scene)]).unwrap();
    let [warning] = &imported.warnings[..] else {
        panic!("{:?}", imported.warnings)
    };
    assert!(
        warning
            .message()
            .starts_with("`VideoPlayer2D` is not simulated yet")
    );
}
