//! Taking nodes apart into columns and rows.

use perro_math::{BitMask, Color, Quaternion, Transform3D, Vector2, Vector3};

use super::*;
use crate::*;

const TRANSFORM: Transform3D = Transform3D {
    position: Vector3::new(1.0, 2.0, 3.0),
    rotation: Quaternion {
        x: 4.0,
        y: 5.0,
        z: 6.0,
        w: 7.0,
    },
    scale: Vector3::new(8.0, 9.0, 10.0),
};

const LOOK: Look = Look {
    z_index: 11,
    render_layers: BitMask::from_bits(12),
    modulate: NodeModulate {
        modulate: Color::RED,
        self_modulate: Color::GREEN,
        children_modulate: Color::BLUE,
    },
    visible: false,
    top_level: true,
};

/// What is in blank columns after a base has been copied there from `TRANSFORM` and `LOOK`.
fn copied<B: NodeBase>() -> (Transform3D, Look) {
    let (mut transform, mut look) = (Transform3D::IDENTITY, Look::DEFAULT);
    B::from_columns(TRANSFORM, LOOK).to_columns(&mut transform, &mut look);
    (transform, look)
}

#[test]
fn a_base_writes_only_the_parts_that_it_has() {
    let flat = Transform3D {
        position: Vector3::new(1.0, 2.0, 0.0),
        rotation: Quaternion {
            x: 4.0,
            ..Quaternion::IDENTITY
        },
        scale: Vector3::new(8.0, 9.0, 1.0),
    };
    assert_eq!(copied::<Node2D>(), (flat, LOOK));
    assert_eq!(copied::<Node3D>(), (TRANSFORM, Look { z_index: 0, ..LOOK }));
    assert_eq!(copied::<()>(), (Transform3D::IDENTITY, Look::DEFAULT));

    let node = Node2D::from_columns(TRANSFORM, LOOK);
    assert_eq!(
        (node.position, node.rotation),
        (Vector2::new(1.0, 2.0), 4.0)
    );
}

#[test]
fn blank_columns_hold_a_new_node() {
    assert_eq!(
        Node2D::from_columns(Transform3D::IDENTITY, Look::DEFAULT),
        Node2D::new()
    );
    assert_eq!(
        Node3D::from_columns(Transform3D::IDENTITY, Look::DEFAULT),
        Node3D::new()
    );
    assert_eq!(
        perro_baked::Look::from(Look::DEFAULT),
        perro_baked::Look::default()
    );
}

#[test]
fn a_look_survives_baking() {
    let scene = perro_baked::Scene {
        root: 1,
        type_names: vec!["Node".into()],
        types: vec![0; 2],
        parents: vec![0; 2],
        names: vec![String::new(); 2],
        positions: vec![[0.0; 3]; 2],
        rotations: vec![[0.0; 4]; 2],
        scales: vec![[1.0; 3]; 2],
        looks: vec![LOOK.into(); 2],
        ..Default::default()
    };
    let bytes = scene.to_bytes().unwrap();
    assert_eq!(
        Look::from(&perro_baked::ArchivedScene::read(&bytes).unwrap().looks[1]),
        LOOK
    );
}

#[test]
fn copying_a_row_reuses_its_allocations() {
    let shading = object([("name", text("shade_flat")), ("value", Value::Bool(true))]);
    let mesh: MeshInstance3D = load(&[
        ("position", tuple(&[1.0, 2.0, 3.0])),
        (
            "surfaces",
            array([object([("overrides", array([shading]))])]),
        ),
    ]);
    let (base, source) = mesh.clone().split();
    let mut row = source.clone();
    row.cast_shadows = false;
    let buffers = |row: &<MeshInstance3D as NodeData>::Row| {
        let overrides = &row.surfaces[0].overrides;
        (
            row.surfaces.as_ptr(),
            overrides.as_ptr(),
            overrides[0].name.as_ptr(),
        )
    };
    let before = buffers(&row);
    row.clone_from(&source);
    assert_eq!(buffers(&row), before);
    assert_eq!(MeshInstance3D::join(base, row), mesh);
}

#[test]
fn each_type_agrees_with_its_case() {
    #[derive(Clone, Copy)]
    struct Check;
    impl NodeVisitor for Check {
        type Output = ();
        fn visit<T: NodeData>(self) {
            let kind = T::TYPE;
            assert!(std::any::type_name::<T>().ends_with(&format!("::{}", kind.name())));
            assert_eq!(NodeType::ALL[kind as usize], kind);
            assert_eq!(NodeType::from_name(kind.name()), Some(kind));
            assert_eq!(
                T::Base::SPATIAL,
                kind.is_a(NodeType::Node2D) || kind.is_a(NodeType::Node3D)
            );
            assert_eq!(kind.ui_offset().is_some(), kind.is_a(NodeType::UiNode));
            assert_eq!(
                kind.base().and_then(NodeType::base),
                None,
                "`is_a` looks one level up"
            );
        }
    }
    for_each_type(Check);
}

#[test]
fn ancestry_follows_the_base_field() {
    use NodeType::*;
    assert!(Sprite2D.is_a(Sprite2D) && Sprite2D.is_a(Node2D) && !Sprite2D.is_a(Node3D));
    assert!(!Node2D.is_a(Sprite2D) && !Node2D.is_a(Node) && !AmbientLight3D.is_a(Node3D));
}

#[test]
fn every_reference_type_and_alias_is_declared() {
    assert_eq!(NodeType::COUNT, 100);
    for (alias, name) in NodeType::ALIASES {
        assert_eq!(NodeType::from_name(alias).map(NodeType::name), Some(*name));
    }
}
