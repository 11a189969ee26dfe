//! The scene of `perf-scenes/foxes`.

use bevy::{
    animation::{AnimatedBy, AnimationTargetId},
    asset::UnapprovedPathMode,
    camera::primitives::Aabb,
    camera::visibility::{DynamicSkinnedMeshBounds, NoFrustumCulling, VisibilityClass},
    gltf::{GltfMaterialName, GltfMeshName, GltfSceneName},
    mesh::skinning::SkinnedMesh,
    prelude::*,
    transform::components::TransformTreeChanged,
    world_serialization::WorldInstanceReady,
};
use peers::setting;

const FIELD: f32 = 48.0;
/// The index of the clip `Run` in the model.
const RUN: usize = 2;

/// A fox that does not run yet, and the speed that it will run at.
#[derive(Component)]
pub struct Waiting(f32);

#[derive(Resource)]
struct Gait(Handle<AnimationGraph>, AnimationNodeIndex);

/// Lets the model be anywhere.
pub fn assets() -> AssetPlugin {
    AssetPlugin {
        unapproved_path_mode: UnapprovedPathMode::Allow,
        ..default()
    }
}

pub fn camera() -> impl Bundle {
    let pitch = Quat::from_rotation_x(-35f32.to_radians());
    let place = Transform::from_xyz(0.0, 30.0, 52.0).with_rotation(pitch);
    (Camera3d::default(), place)
}

pub fn all_run(waiting: Query<(), With<Waiting>>) -> bool {
    waiting.is_empty()
}

/// A model is spawned through reflection, and this build of Bevy registers no type by itself.
pub fn add(app: &mut App) {
    macro_rules! register {
        ($($Type:ty),*) => { $(app.register_type::<$Type>();)* };
    }
    register!(
        Transform,
        GlobalTransform,
        TransformTreeChanged,
        ChildOf,
        Children,
        Name
    );
    register!(
        Visibility,
        InheritedVisibility,
        ViewVisibility,
        VisibilityClass,
        Aabb
    );
    register!(
        Mesh3d,
        SkinnedMesh,
        DynamicSkinnedMeshBounds,
        NoFrustumCulling
    );
    register!(AnimationPlayer, AnimationTargetId, AnimatedBy);
    register!(GltfSceneName, GltfMeshName, GltfMaterialName, GltfExtras);
    app.add_systems(Startup, set_up);
}

fn set_up(
    mut commands: Commands,
    server: Res<AssetServer>,
    mut graphs: ResMut<Assets<AnimationGraph>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let named = std::env::var("FOX").unwrap_or("perf-scenes/foxes/res/fox.glb".into());
    let path = std::fs::canonicalize(named).expect("FOX names the model");
    let clip = server.load(GltfAssetLabel::Animation(RUN).from_asset(path.clone()));
    let (graph, node) = AnimationGraph::from_clip(clip);
    commands.insert_resource(Gait(graphs.add(graph), node));

    let model = server.load(GltfAssetLabel::Scene(0).from_asset(path));
    let count = setting("YARDSTICK_N", 1_000);
    let side = (count as f32).sqrt().ceil() as u32;
    let along = |cell: u32| ((cell as f32 + 0.5) / side as f32 - 0.5) * FIELD;
    for index in 0..count {
        let place = Transform::from_xyz(along(index % side), 0.0, along(index / side));
        let fox = (
            WorldAssetRoot(model.clone()),
            place.with_scale(Vec3::splat(0.01)),
            Waiting(0.75 + (index % 50) as f32 * 0.01),
        );
        commands.spawn(fox).observe(start);
    }

    let slant = Quat::from_euler(EulerRot::YXZ, 30f32.to_radians(), -40f32.to_radians(), 0.0);
    let sun = DirectionalLight {
        shadow_maps_enabled: true,
        ..default()
    };
    commands.spawn((sun, Transform::from_rotation(slant)));
    commands.spawn((
        Mesh3d(meshes.add(Plane3d::new(Vec3::Y, Vec2::splat(200.0)))),
        MeshMaterial3d(materials.add(Color::srgb(0.3, 0.5, 0.3))),
    ));
}

fn start(
    ready: On<WorldInstanceReady>,
    mut commands: Commands,
    gait: Res<Gait>,
    (waiting, family): (Query<&Waiting>, Query<&Children>),
    mut players: Query<&mut AnimationPlayer>,
) {
    let Ok(Waiting(speed)) = waiting.get(ready.entity) else {
        return;
    };
    let mut members = family.iter_descendants(ready.entity);
    let holder = members.find(|it| players.contains(*it));
    let holder = holder.expect("the model has clips");
    let mut player = players.get_mut(holder).expect("it was just found");
    player.play(gait.1).set_speed(*speed).repeat();
    let graph = AnimationGraphHandle(gait.0.clone());
    commands.entity(holder).insert(graph);
    commands.entity(ready.entity).remove::<Waiting>();
}
