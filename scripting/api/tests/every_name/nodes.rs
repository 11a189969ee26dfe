//! Nodes, transforms, tags, queries and collections.

use crate::any;
use perro_api::prelude::*;
use perro_api::runtime_api::{get_skeleton_bone_index, get_skeleton_bone_name, set_tags};
use std::borrow::Cow;
use std::sync::Arc;

fn tree<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, id: NodeID) {
    gives! {
        Option<f32>:
            with_node!(ctx.run, Camera2D, id, |n| n.zoom), with_node_mut!(ctx.run, Camera2D, id, |n| n.zoom),
            with_base_node!(ctx.run, Node2D, id, |n| n.rotation),
            with_base_node_mut!(ctx.run, UiNode, id, |n| n.transform.scale.x),
            ctx.run.Nodes().with_node::<Node2D, _>(id, |n| n.rotation),
            ctx.run.Nodes().with_node_mut::<Node2D, _, _>(id, |n| n.rotation),
            ctx.run.Nodes().with_base_node::<Node3D, _, _>(id, |n| n.position.x),
            ctx.run.Nodes().with_base_node_mut::<Node3D, _, _>(id, |n| n.position.x);
        NodeID:
            create_node!(ctx.run, Node3D), create_node!(ctx.run, Node3D, "a"),
            create_node!(ctx.run, Node3D, String::new(), tags!["t"]),
            create_node!(ctx.run, Node3D, "a", tags![], ctx.id), ctx.run.Nodes().create::<Node3D>(),
            spawn!(ctx.run, Node2D, |n| n.z_index = 1), spawn!(ctx.run, Node2D, "a", |n| n.z_index = 1),
            spawn!(ctx.run, Node2D, "a", tags!["t"], |n| n.z_index = 1),
            spawn!(ctx.run, Node2D, "a", tags!["t"], ctx.id, |n| n.z_index = 1);
        bool:
            remove_node!(ctx.run, id), ctx.run.Nodes().remove_node(id),
            reparent!(ctx.run, id, ctx.id), ctx.run.Nodes().reparent(id, id),
            set_node_name!(ctx.run, id, "a"), ctx.run.Nodes().set_node_name(id, String::new()),
            force_rerender!(ctx.run, id), ctx.run.Nodes().force_rerender(id), ctx.run.Nodes().mark_needs_rerender(id),
            is_mesh_instance_ready!(ctx.run, id), ctx.run.Nodes().is_mesh_instance_ready(id),
            set_ui_rotation!(ctx.run, id, 1.0), ctx.run.Nodes().set_ui_rotation(id, 1.0),
            look_at_3d!(ctx.run, id, Vector3::ONE), look_at_3d!(ctx.run, id, Vector3::ONE, Vector3::ONE),
            NodeType::Sprite2D.is_a(NodeType::Node2D);
        usize:
            reparent_multi!(ctx.run, id, [id]), ctx.run.Nodes().reparent_multi(id, vec![id]),
            set_tree_visible!(ctx.run, id, true), ctx.run.Nodes().set_subtree_visible(id, true);
        Option<Cow<'static, str>>:
            get_node_name!(ctx.run, id), ctx.run.Nodes().get_node_name(id), ctx.run.Nodes().name(id),
            get_skeleton_bone_name!(ctx.run, id, 0), ctx.run.Nodes().get_skeleton_bone_name(id, 0);
        Option<usize>: get_skeleton_bone_index!(ctx.run, id, "a"), ctx.run.Nodes().get_skeleton_bone_index(id, "a");
        Option<NodeType>: get_node_type!(ctx.run, id), ctx.run.Nodes().get_node_type(id);
        Option<NodeID>:
            get_node_parent_id!(ctx.run, id), ctx.run.Nodes().get_node_parent_id(id),
            get_child!(ctx.run, id, 0), get_child!(ctx.run, id, "a"), get_child!(ctx.run, id, String::new()),
            ctx.run.Nodes().get_child(id, 0), ctx.run.Nodes().get_child_at(id, 0), ctx.run.Nodes().get_child_by_name(id, "a"),
            find_node!(ctx.run, id, "a"), ctx.run.Nodes().find_node_by_name(id, "a");
        Option<Vec<NodeID>>:
            get_node_children_ids!(ctx.run, id), ctx.run.Nodes().get_node_children_ids(id),
            ctx.run.Nodes().children_ids(id), ctx.run.Nodes().with_children(id, |ids| ids.to_vec());
        Vec<NodeID>:
            get_children!(ctx.run, id), ctx.run.Nodes().get_children(id),
            get_child!(ctx.run, id, all["a"]), ctx.run.Nodes().get_children_by_name(id, "a"),
            descendants!(ctx.run, id), ctx.run.Nodes().subtree_node_ids(id);
        Option<CameraRay3D>: ctx.run.Nodes().camera_screen_ray_3d(id, Vector2::ONE, Vector2::ONE);
        CameraRay3D: CameraRay3D { origin: Vector3::ZERO, direction: Vector3::ONE, max_distance: 1.0 };
    }
}

fn transforms_2d<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, id: NodeID) {
    gives! {
        Option<Vector2>: get_local_pos_2d!(ctx.run, id), ctx.run.Nodes().get_local_pos_2d(id);
        bool: set_local_pos_2d!(ctx.run, id, any::<Vector2>()), ctx.run.Nodes().set_local_pos_2d(id, any());
        Option<Vector2>: get_global_pos_2d!(ctx.run, id), ctx.run.Nodes().get_global_pos_2d(id);
        bool: set_global_pos_2d!(ctx.run, id, any::<Vector2>()), ctx.run.Nodes().set_global_pos_2d(id, any());
        Option<f32>: get_local_rot_2d!(ctx.run, id), ctx.run.Nodes().get_local_rot_2d(id);
        bool: set_local_rot_2d!(ctx.run, id, any::<f32>()), ctx.run.Nodes().set_local_rot_2d(id, any());
        Option<f32>: get_global_rot_2d!(ctx.run, id), ctx.run.Nodes().get_global_rot_2d(id);
        bool: set_global_rot_2d!(ctx.run, id, any::<f32>()), ctx.run.Nodes().set_global_rot_2d(id, any());
        Option<Vector2>: get_local_scale_2d!(ctx.run, id), ctx.run.Nodes().get_local_scale_2d(id);
        bool: set_local_scale_2d!(ctx.run, id, any::<Vector2>()), ctx.run.Nodes().set_local_scale_2d(id, any());
        Option<Vector2>: get_global_scale_2d!(ctx.run, id), ctx.run.Nodes().get_global_scale_2d(id);
        bool: set_global_scale_2d!(ctx.run, id, any::<Vector2>()), ctx.run.Nodes().set_global_scale_2d(id, any());
        Option<Transform2D>: get_local_transform_2d!(ctx.run, id), ctx.run.Nodes().get_local_transform_2d(id);
        bool: set_local_transform_2d!(ctx.run, id, any::<Transform2D>()), ctx.run.Nodes().set_local_transform_2d(id, any());
        Option<Transform2D>: get_global_transform_2d!(ctx.run, id), ctx.run.Nodes().get_global_transform_2d(id);
        bool: set_global_transform_2d!(ctx.run, id, any::<Transform2D>()), ctx.run.Nodes().set_global_transform_2d(id, any());
        Option<Vector2>: to_local_point_2d!(ctx.run, id, any::<Vector2>()), ctx.run.Nodes().to_local_point_2d(id, any());
        Option<Vector2>: to_global_point_2d!(ctx.run, id, any::<Vector2>()), ctx.run.Nodes().to_global_point_2d(id, any());
        Option<Transform2D>: to_local_transform_2d!(ctx.run, id, any::<Transform2D>()), ctx.run.Nodes().to_local_transform_2d(id, any());
        Option<Transform2D>: to_global_transform_2d!(ctx.run, id, any::<Transform2D>()), ctx.run.Nodes().to_global_transform_2d(id, any());
    }
}

fn transforms_3d<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, id: NodeID) {
    gives! {
        Option<Vector3>: get_local_pos_3d!(ctx.run, id), ctx.run.Nodes().get_local_pos_3d(id);
        bool: set_local_pos_3d!(ctx.run, id, any::<Vector3>()), ctx.run.Nodes().set_local_pos_3d(id, any());
        Option<Vector3>: get_global_pos_3d!(ctx.run, id), ctx.run.Nodes().get_global_pos_3d(id);
        bool: set_global_pos_3d!(ctx.run, id, any::<Vector3>()), ctx.run.Nodes().set_global_pos_3d(id, any());
        Option<Quaternion>: get_local_rot_3d!(ctx.run, id), ctx.run.Nodes().get_local_rot_3d(id);
        bool: set_local_rot_3d!(ctx.run, id, any::<Quaternion>()), ctx.run.Nodes().set_local_rot_3d(id, any());
        Option<Quaternion>: get_global_rot_3d!(ctx.run, id), ctx.run.Nodes().get_global_rot_3d(id);
        bool: set_global_rot_3d!(ctx.run, id, any::<Quaternion>()), ctx.run.Nodes().set_global_rot_3d(id, any());
        Option<Vector3>: get_local_scale_3d!(ctx.run, id), ctx.run.Nodes().get_local_scale_3d(id);
        bool: set_local_scale_3d!(ctx.run, id, any::<Vector3>()), ctx.run.Nodes().set_local_scale_3d(id, any());
        Option<Vector3>: get_global_scale_3d!(ctx.run, id), ctx.run.Nodes().get_global_scale_3d(id);
        bool: set_global_scale_3d!(ctx.run, id, any::<Vector3>()), ctx.run.Nodes().set_global_scale_3d(id, any());
        Option<Transform3D>: get_local_transform_3d!(ctx.run, id), ctx.run.Nodes().get_local_transform_3d(id);
        bool: set_local_transform_3d!(ctx.run, id, any::<Transform3D>()), ctx.run.Nodes().set_local_transform_3d(id, any());
        Option<Transform3D>: get_global_transform_3d!(ctx.run, id), ctx.run.Nodes().get_global_transform_3d(id);
        bool: set_global_transform_3d!(ctx.run, id, any::<Transform3D>()), ctx.run.Nodes().set_global_transform_3d(id, any());
        Option<Vector3>: to_local_point_3d!(ctx.run, id, any::<Vector3>()), ctx.run.Nodes().to_local_point_3d(id, any());
        Option<Vector3>: to_global_point_3d!(ctx.run, id, any::<Vector3>()), ctx.run.Nodes().to_global_point_3d(id, any());
        Option<Transform3D>: to_local_transform_3d!(ctx.run, id, any::<Transform3D>()), ctx.run.Nodes().to_local_transform_3d(id, any());
        Option<Transform3D>: to_global_transform_3d!(ctx.run, id, any::<Transform3D>()), ctx.run.Nodes().to_global_transform_3d(id, any());
    }
}

fn tagging<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, id: NodeID) {
    gives! {
        bool:
            tag_add!(ctx.run, id, tags!["a", "b"]), tag_add!(ctx.run, id, "a"), tag_add!(ctx.run, id, String::new()),
            tag_add!(ctx.run, id, tag!("a")), tag_add!(ctx.run, id, any::<NodeTag>()),
            tag_add!(ctx.run, id, any::<&[&str]>()), tag_add!(ctx.run, id, any::<Vec<String>>()),
            tag_add!(ctx.run, id, any::<&[TagID]>()), tag_add!(ctx.run, id, any::<Vec<NodeTag>>()),
            ctx.run.Nodes().add_node_tags(id, ["a"]), ctx.run.Nodes().add_node_tag(id, "a"),
            tag_remove!(ctx.run, id), tag_remove!(ctx.run, id, "a"), ctx.run.Nodes().remove_node_tag(id, tag!("a")),
            tag_set!(ctx.run, id), tag_set!(ctx.run, id, tags!["a"]), set_tags!(ctx.run, id, tags!["a"]),
            ctx.run.Nodes().set_tags(id, Some(tags!["a"])), ctx.run.Nodes().set_tags(id, None::<&[TagID]>);
        Option<Vec<Cow<'static, str>>>: get_node_tags!(ctx.run, id), ctx.run.Nodes().get_node_tags(id);
    }
}

fn members() {
    let (sprite, animated, spot) = (
        Sprite2D::default(),
        AnimatedSprite2D::new(),
        SpotLight2D::new(),
    );
    let (point, ray, flat, deep) = (
        PointLight2D::new(),
        RayLight2D::new(),
        RigidBody2D::new(),
        RigidBody3D::new(),
    );
    let (mut player, water, material) = (
        AnimationPlayer::new(),
        WaterBody2D::new().water,
        AudioMask2D::new().material,
    );
    let (panel, button, grid, emitter) = (
        UiPanel::new(),
        UiButton::new(),
        UiGrid::new(),
        ParticleEmitter2D::new(),
    );
    gives! {
        f32:
            sprite.transform.rotation, sprite.base.transform.scale.x, animated.fps_scale,
            point.intensity, point.range, ray.intensity, spot.range, spot.inner_angle_radians, spot.outer_angle_radians,
            flat.angular_velocity, flat.linear_damping, flat.angular_damping, flat.density, flat.friction,
            flat.restitution, flat.gravity_scale, deep.mass, deep.friction, deep.restitution, deep.gravity_scale,
            player.speed, emitter.spawn_rate, water.depth, water.physics.buoyancy, water.physics.drag,
            material.low_pass_strength, material.reflection, AudioMask3D::new().material.transmission,
            material.thickness_multiplier, panel.style.stroke_width, grid.h_spacing, grid.v_spacing;
        bool:
            sprite.top_level, sprite.visible, animated.looping, animated.playing, point.cast_shadows, ray.cast_shadows,
            deep.continuous_collision_detection, player.paused, AnimationTree::new().paused, emitter.prewarm,
            AudioEffectZone2D::new().bounce, panel.visible, button.input_enabled, UiLabel::new().visible;
        Color:
            sprite.modulate.modulate, sprite.modulate.self_modulate, sprite.modulate.children_modulate,
            UiLabel::new().color, point.color, spot.color, ray.color, water.optics.deep_color,
            water.optics.shallow_color, water.visual.foam_color, panel.style.fill, button.style.stroke, UiShape::new().fill;
        u32: animated.current_frame, emitter.seed, grid.columns;
        i32: sprite.z_index;
        usize: MultiMeshInstance3D::new().instances.len();
        BitMask: sprite.render_layers;
        NodeModulate: Node3D::new().modulate;
        TextureID: sprite.texture;
        MeshID: MeshInstance3D::new().mesh;
        AnimationID: player.animation;
        Option<[f32; 4]>: sprite.texture_region;
        &str: &animated.current_animation, &Webcam::new().config.device;
        Arc<str>: Label2D::new().text, Label3D::new().text, UiLabel::new().text;
        Vector2: water.flow, WaterBody3D::new().water.wind, UiScrollContainer::new().scroll;
        Vector3: deep.linear_velocity, deep.angular_velocity;
        UiVector2: UiVector2::ratio(0.5, 0.5), panel.layout.size, UiShape::new().base.transform.position;
        Shape2D: CollisionShape2D::new().shape, Shape2D::Quad { width: 1.0, height: 1.0 }, Shape2D::Circle { radius: 1.0 };
        Shape3D: CollisionShape3D::new().shape, Shape3D::Sphere { radius: 1.0 };
        AnimationPlaybackType: player.playback_type, AnimationPlaybackType::Loop;
        ParticleProfileRef: emitter.profile, String::new().into(), "a".into();
        TileSetRef: String::new().into(), "a".into();
        WaterShape: water.shape, WaterShape::rect(Vector2::ONE);
        WaterQuality: water.quality, WaterQuality::Medium;
        Vec<AudioEffect>: AudioEffectZone2D::new().effects, vec![AudioEffect { reverb_send: 0.0, echo: 0.0, dampening: 0.0 }];
        &mut Node2D: any::<&mut Sprite2D>(), any::<&mut StaticBody2D>();
        _: Decal3D::new().modulate, any::<perro_api::ui::UiPanel>(), any::<perro_api::nodes::Camera3D>();
    }
    MeshInstance3D::new().set_material(MaterialID::nil());
    player.set_binding("a", NodeID::ROOT);
}

fn queries<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, id: NodeID) {
    let search = NodeQuery::new()
        .name(["a"])
        .tags(["a"])
        .node_type([NodeType::Sky3D])
        .base_type([NodeType::Node3D])
        .layers([1])
        .mask([2])
        .within(Vector2::ZERO, Vector2::ONE)
        .where_expr(query_expr!(not(tags["a"])))
        .in_subtree(id);
    gives! {
        Vec<NodeID>:
            query!(ctx.run, search), query!(ctx.run, &search, in_subtree(id)),
            query!(ctx.run, all(name["a", "b"], any(tags["a", "b"]), not(layers[1]), mask[2]), in_subtree(ctx.id)),
            query!(ctx.run, any(within[Vector3::ZERO, Vector3::ONE], base_type[NodeType::Node2D])),
            query!(ctx.run, node_type[AmbientLight3D, PointLight3D, SpotLight3D, RayLight3D, Sky3D]),
            query!(ctx.run, node_type[ParticleEmitter3D, StaticBody3D, PhysicsBoneChain3D, AudioEffectZone3D]),
            ctx.run.NodeQuery().query(&search), ctx.run.NodeQuery().query_view(search.as_view()),
            query_iter!(ctx.run, search).collect(), ctx.run.NodeQuery().query_iter(&search).collect(),
            ctx.run.NodeQuery().query_view_iter(search.as_view()).collect();
        Option<NodeID>:
            query_first!(ctx.run, search), ctx.run.NodeQuery().query_first(&search),
            ctx.run.NodeQuery().query_view_first(search.as_view());
        (): query_each!(ctx.run, search, in_subtree(id), |id| { remove_node!(ctx.run, id); });
        Vec<bool>: query_map!(ctx.run, all(tags["a"]), |id| remove_node!(ctx.run, id));
        QueryExpr: query_expr!(name["a"]);
        NodeQuery: query_builder!(all(tags["a"])), query_builder!(name["a"], in_subtree(id));
    }
}

fn collections<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, id: NodeID) {
    let wheel = node_collection! { { node = Sprite2D::new() } };
    let cart: NodeCollection = node_collection! {
        root = @hull,
        hull: { node = Node2D, children = [{ name = "art", node = Sprite2D }, { collection = wheel }] },
        {
            parent = @hull,
            node = Node2D { z_index: 2, transform: Transform2D { rotation: 1.0 }, modulate: { any() } },
            tags = tags!["wheel"],
            script = { path = "res://wheel.rs", vars = { owner: @hull, grip: 0.5_f32, "a.b": true } },
        },
        { scene = "res://a.scn", script = res_path!("res://a.rs") },
        { scene = { path = "res://a.scn", patch = Node2D { z_index: 1 } } },
        { scene = { path = "res://a.scn", patch = [Node2D { z_index: 1 }, Sprite2D { flip_x: true }] } },
    };
    let script = || NodeScriptSpec::new("res://a.rs").vars(vec![(var!("a"), variant!(1))]);
    let node = || {
        NodeSpec::new(Node2D::new())
            .name("a")
            .tags(tags!["a"])
            .script(script())
            .parent(None)
    };
    let mut by_hand = NodeCollection::new();
    let first = by_hand.push(node());
    by_hand.push_scene(
        NodeSceneSpec::new("res://a.scn")
            .name("a")
            .tags("a")
            .script("res://a.rs")
            .parent(Some(first)),
    );
    by_hand.extend(cart.clone(), None);
    by_hand.set_root(first);
    gives! {
        Vec<NodeID>:
            create_nodes!(ctx.run, cart), create_nodes!(ctx.run, by_hand, ctx.id), create_nodes!(ctx.run, [node()]),
            create_nodes!(ctx.run, vec![node()], id), ctx.run.Nodes().create_nodes(&cart, id);
    }
}
