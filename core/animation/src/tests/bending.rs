//! IK targets, chains and their colliders.

use perro_math::{Quaternion, Transform2D, Transform3D, Vector2, Vector3};
use perro_nodes::{IKTargetSolver::*, *};
use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

const STEP: f32 = 1.0 / 60.0;

impl Stage {
    /// A straight skeleton along X, of bones `b0` and on that are 1 long.
    fn arm(&mut self, bones: i32) -> NodeID {
        let bone = |index: i32| {
            let mut bone = Bone3D {
                name: format!("b{index}").into(),
                parent: index - 1,
                ..Bone3D::new()
            };
            bone.pose.position.x = index.min(1) as f32;
            bone
        };
        self.nodes().create(Skeleton3D {
            bones: (0..bones).map(bone).collect(),
            ..Skeleton3D::new()
        })
    }

    fn points(&mut self, skeleton: NodeID) -> Vec<Vector3> {
        let mut place = self.nodes().world::<Transform3D>(skeleton).unwrap();
        let bones = self
            .nodes()
            .with(skeleton, |it: &Skeleton3D| it.bones.clone())
            .unwrap();
        Vec::from_iter(bones.iter().map(|bone| {
            (
                place = Transform3D::compose(place, bone.pose),
                place.position,
            )
                .1
        }))
    }

    fn target(
        &mut self,
        skeleton: NodeID,
        links: u32,
        at: Vector3,
        solver: IKTargetSolver,
    ) -> NodeID {
        let mut target = IKTarget3D::new();
        (target.position, target.bone_name) = (at, format!("b{links}").into());
        target.params = IKTargetParams {
            skeleton,
            chain_length: links,
            solver,
            ..target.params
        };
        self.nodes().create(target)
    }

    fn chain(&mut self, skeleton: NodeID, stiffness: f32) -> NodeID {
        self.nodes().create(PhysicsBoneChain3D {
            skeleton,
            bone_index: 4,
            stiffness,
            ..PhysicsBoneChain3D::new()
        })
    }

    fn settle(&mut self, frames: u32) {
        (0..frames).for_each(|_| _ = self.run(STEP));
    }
}

fn near(got: Vector3, wanted: Vector3, slack: f32) -> bool {
    (got - wanted).length() <= slack
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 200, ..ProptestConfig::default() })]

    #[test]
    fn ik_reaches_what_it_can_and_points_at_the_rest(at in [-3..=3, -3..=3, -3..=3], links in 2..6_u32, is_ccd: bool) {
        let (mut stage, at) = (Stage::new(), Vector3::from(at.map(|it| it as f32)));
        let arm = stage.arm(links as i32 + 1);
        stage.target(arm, links, at, if is_ccd { CCD } else { FABRIK });
        stage.settle(60);
        let (points, reach) = (stage.points(arm), links as f32);
        let wanted = if at.length() > reach { at.normalized() * reach } else { at };
        prop_assert!(near(points[links as usize], wanted, 0.011), "{points:?}");
        prop_assert!(points.windows(2).all(|pair| ((pair[1] - pair[0]).length() - 1.0).abs() < 1e-4));
    }
}

#[test]
fn two_bones_with_a_pole_are_exact_at_once_under_a_moved_and_mirrored_skeleton() {
    let mut stage = Stage::new();
    let (arm, pole) = (stage.arm(3), stage.add::<Node3D>());
    let place = Transform3D::new(
        Vector3::new(5.0, 0.0, 0.0),
        Quaternion::from_euler_xyz(1.0, 2.0, 3.0),
        Vector3::new(-5.0, 5.0, 5.0),
    );
    stage.edit(arm, |it: &mut Skeleton3D| it.transform = place);
    let target = stage.target(arm, 2, Vector3::new(11.0, 0.0, 0.0), FABRIK);
    stage.edit(target, |it: &mut IKTarget3D| it.pole = pole);
    for side in [1.0, -1.0] {
        stage.edit(pole, |it: &mut Node3D| it.position.z = side);
        stage.settle(1);
        let points = stage.points(arm);
        assert!(
            near(points[1], Vector3::new(8.0, 0.0, 4.0 * side), 1e-4),
            "{points:?}"
        );
        assert!(
            near(points[2], Vector3::new(11.0, 0.0, 0.0), 1e-4),
            "{points:?}"
        );
    }
}

#[test]
fn a_longer_chain_bends_towards_its_pole() {
    for side in [1.0, -1.0] {
        let mut stage = Stage::new();
        let (arm, pole) = (stage.arm(4), stage.add::<Node3D>());
        stage.edit(pole, |it: &mut Node3D| it.position.y = side);
        let target = stage.target(arm, 3, Vector3::new(2.0, 0.0, 0.0), FABRIK);
        stage.edit(target, |it: &mut IKTarget3D| it.pole = pole);
        stage.settle(5);
        let points = stage.points(arm);
        assert!(
            (points[1].y + points[2].y) * side > 1.0
                && near(points[3], Vector3::new(2.0, 0.0, 0.0), 0.011),
            "{points:?}"
        );
    }
}

#[test]
fn a_weight_does_not_add_up_and_a_target_that_goes_or_is_not_finite_leaves_the_pose() {
    let mut stage = Stage::new();
    let arm = stage.arm(2);
    let (straight, target) = (
        stage.points(arm),
        stage.target(arm, 1, Vector3::new(0.0, 9.0, 0.0), CCD),
    );
    stage.edit(target, |it: &mut IKTarget3D| it.params.weight = 0.5);
    stage.settle(20);
    assert!(near(
        stage.points(arm)[1],
        Vector3::new(1.0, 1.0, 0.0).normalized(),
        1e-5
    ));
    let mut end_towards = |far: f32| {
        stage.edit(target, |it: &mut IKTarget3D| {
            it.position = Vector3::new(far, far, 0.0)
        });
        stage.settle(1);
        stage.points(arm)[1]
    };
    assert!(near(end_towards(f32::NAN), straight[1], 1e-5));
    assert!((end_towards(f32::MAX).length() - 1.0).abs() < 1e-5);
    stage.nodes().remove(target);
    stage.settle(1);
    assert_eq!(stage.points(arm), straight);
}

#[test]
fn a_flat_arm_reaches_behind_itself_and_an_attachment_finds_its_hand_by_name() {
    for (solver, at) in [FABRIK, CCD]
        .into_iter()
        .flat_map(|it| [(it, (-1.5, 0.0)), (it, (0.5, 1.0))])
    {
        let (mut stage, at) = (Stage::new(), Vector2::new(at.0, at.1));
        let bone = |(name, parent): (&'static str, i32)| {
            let pose = Transform2D::new(
                Vector2::new((parent + 1).min(1) as f32, 0.0),
                0.0,
                Vector2::ONE,
            );
            Bone2D {
                name: name.into(),
                parent,
                pose,
                ..Bone2D::new()
            }
        };
        let bones = [("arm", -1), ("forearm", 0), ("hand", 1)].map(bone).into();
        let skeleton = stage.nodes().create(Skeleton2D {
            bones,
            ..Skeleton2D::new()
        });
        let hand = stage.nodes().create(BoneAttachment2D {
            skeleton,
            bone_name: "hand".into(),
            ..BoneAttachment2D::new()
        });
        let target = stage.add::<IKTarget2D>();
        stage.edit(target, |it: &mut IKTarget2D| {
            (it.position, it.rotation) = (at, 0.5);
            it.params = IKTargetParams {
                skeleton,
                bone_index: 2,
                solver,
                ..it.params
            };
        });
        stage.settle(10);
        let hand = stage.nodes().world::<Transform2D>(hand).unwrap();
        assert!(
            (hand.position - at).length() < 0.011 && libm::cosf(hand.rotation - 0.5) > 0.9999,
            "{hand:?}"
        );
    }
}

#[test]
fn a_bone_that_is_not_there_is_named_with_the_nearest() {
    let mut stage = Stage::new();
    let arm = stage.arm(3);
    let target = stage.target(arm, 2, Vector3::ZERO, CCD);
    stage.edit(target, |it: &mut IKTarget3D| it.bone_name = "B2".into());
    stage.settle(2);
    assert!(
        stage
            .warnings()
            .contains("has no bone `B2`; did you mean `b2`?")
    );
}

#[test]
fn a_limp_chain_falls_and_hangs_still_and_a_stiff_one_keeps_its_shape() {
    let mut stage = Stage::new();
    let [limp, stiff] = [0.0, 1.0].map(|stiffness| {
        let arm = stage.arm(5);
        (arm, stage.chain(arm, stiffness))
    });
    stage.settle(1500);
    let hanging = stage.points(limp.0);
    assert!(
        (0..5).all(|it| near(hanging[it], Vector3::new(0.0, -(it as f32), 0.0), 0.01)),
        "{hanging:?}"
    );
    stage.settle(60);
    assert!(
        stage
            .points(limp.0)
            .iter()
            .zip(&hanging)
            .all(|(now, then)| near(*now, *then, 1e-3))
    );
    assert!(near(
        stage.points(stiff.0)[4],
        Vector3::new(4.0, 0.0, 0.0),
        1e-3
    ));

    stage.edit(limp.0, |it: &mut Skeleton3D| it.position.x = 1.0);
    stage.settle(1);
    assert!(stage.points(limp.0)[4].x < 0.9, "its end lags behind");
    stage.edit(limp.1, |it: &mut PhysicsBoneChain3D| it.enabled = false);
    stage.settle(1);
    assert_eq!(stage.points(limp.0)[4], Vector3::new(5.0, 0.0, 0.0));
}

#[test]
fn each_shape_of_a_collider_holds_a_chain_up_until_it_is_turned_off() {
    let (size, radius, half_height) = (Vector3::new(400.0, 4.0, 400.0), 200.0, 2.0);
    for (shape, top) in [
        (Shape3D::Cube { size }, 2.0),
        (Shape3D::TriPrism { size }, 2.0),
        (Shape3D::SquarePyramid { size }, 2.0),
        (Shape3D::TriangularPyramid { size }, 2.0),
        (
            Shape3D::Cylinder {
                radius,
                half_height,
            },
            2.0,
        ),
        (
            Shape3D::Cone {
                radius,
                half_height,
            },
            2.0,
        ),
        (
            Shape3D::Capsule {
                radius,
                half_height,
            },
            202.0,
        ),
        (Shape3D::Sphere { radius }, 200.0),
    ] {
        let mut stage = Stage::new();
        let (arm, collider) = (stage.arm(5), stage.add::<BoneCollider3D>());
        let child = stage.nodes().create(CollisionShape3D {
            shape: shape.clone(),
            ..CollisionShape3D::new()
        });
        stage.nodes().reparent(collider, child);
        stage.edit(collider, |it: &mut BoneCollider3D| {
            it.position.y = -1.0 - top
        });
        stage.chain(arm, 0.0);
        stage.settle(200);
        assert!(
            (stage.points(arm)[4].y + 1.0).abs() < 0.1,
            "{shape:?}: {:?}",
            stage.points(arm)
        );
        stage.edit(collider, |it: &mut BoneCollider3D| it.enabled = false);
        stage.settle(200);
        assert!(stage.points(arm)[4].y < -3.0);
    }
}
