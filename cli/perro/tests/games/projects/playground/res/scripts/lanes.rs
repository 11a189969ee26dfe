// Runs chains of drifters, and prints a digest of every bit of their world transforms in every frame.
use crate::heap;
use perro_api::prelude::*;
use std::sync::atomic::Ordering::Relaxed;

#[State]
struct Lanes {
    crowd: Vec<NodeID>,
    digest: u64,
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        heap::IS_MAIN_THREAD.set(true);
        let mut crowd = Vec::new();
        for index in 0..4000_u32 {
            let id = create_node!(ctx.run, Node3D);
            if index % 4 > 0 {
                reparent!(ctx.run, crowd[index as usize - 1], id);
            }
            script_attach!(ctx.run, id, "res://scripts/drifter.rs");
            set_var!(ctx.run, id, var!("seed"), variant!(index));
            set_var!(ctx.run, id, var!("beacon"), variant!(true));
            crowd.push(id);
        }
        with_state_mut!(ctx.run, Lanes, ctx.id, |s| s.crowd = crowd);
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let state = with_state!(ctx.run, Lanes, ctx.id, |s| (s.crowd.clone(), s.digest));
        let (crowd, mut digest) = state.unwrap();
        for id in crowd {
            let Transform3D { position, rotation, .. } = get_global_transform_3d!(ctx.run, id).unwrap();
            let turn = [rotation.x, rotation.y, rotation.z, rotation.w];
            for part in position.to_array().into_iter().chain(turn) {
                assert!(part.is_finite());
                digest = hash64_u64(digest ^ u64::from(part.to_bits()));
            }
        }
        with_state_mut!(ctx.run, Lanes, ctx.id, |s| s.digest = digest);
    }

    fn on_removal(&self, ctx: &mut ScriptContext<'_, API>) {
        let (last, digest) = with_state!(ctx.run, Lanes, ctx.id, |s| (s.crowd[3999], s.digest)).unwrap();
        let distance = get_global_pos_3d!(ctx.run, last).unwrap().length();
        let on_workers = heap::BEACONS_FROM_WORKERS.load(Relaxed);
        println!("digest={digest} distance={distance} on_workers={on_workers}");
    }
});
