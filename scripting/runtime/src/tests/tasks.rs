//! A frame lasts a quarter of a second.

use super::puppet::{log, logged};
use super::{Rig, on_pool};
use crate::{Behaviour, Library, ScriptType, Task, TaskID, Tween};
use perro_ids::{NodeID, SignalID};
use perro_nodes::Node3D;
use std::task::Poll;

script! { Idle((), Lane::World) |ctx| { on_removal => drop(logged()); } }

fn start(rig: &mut Rig, id: NodeID, body: impl AsyncFnOnce(Task) + 'static) -> TaskID {
    rig.hook(id, |ctx| ctx.run.Tasks().start(id, body))
}

/// Logs `name` in every frame.
fn ticker(rig: &mut Rig, id: NodeID, name: &'static str) -> TaskID {
    start(rig, id, async move |task| {
        loop {
            task.next_frame().await;
            log(name);
        }
    })
}

fn frame(rig: &mut Rig) -> String {
    rig.frames(1);
    logged()
}

#[test]
fn a_task_starts_at_once_and_waits_for_a_time_a_tween_and_a_signal() {
    let mut rig = rig!(Idle);
    let (a, bell) = (rig.spawn::<Idle>("A"), SignalID::from_string("bell"));
    let id = start(&mut rig, a, async move |task| {
        log("start");
        task.wait(0.5).await;
        log("waited");
        let slide = Tween::new().to(a, |it: &mut Node3D| &mut it.position.x, 3.0, 0.5);
        task.tween(task.with(|ctx| ctx.run.Tweens().start(slide)))
            .await;
        log(task
            .with(|ctx| ctx.run.Nodes().get_local_pos_3d(ctx.id))
            .unwrap()
            .x);
        log(&task.signal(bell).await[0]);
    });
    rig.game().emit(bell, &[1.into()]);
    assert_eq!(logged(), "start");
    assert_eq!(
        [(); 5].map(|()| frame(&mut rig)),
        ["", "waited", "", "3", ""]
    );
    [2, 3]
        .into_iter()
        .for_each(|it| _ = rig.game().emit(bell, &[it.into()]));
    let is_active = |rig: &mut Rig| rig.hook(a, |ctx| ctx.run.Tasks().is_active(id));
    assert_eq!(
        (is_active(&mut rig), frame(&mut rig), is_active(&mut rig)),
        (true, "2".into(), false)
    );
}

#[test]
fn tasks_resume_in_the_order_of_their_starts_and_never_in_the_frame_of_that() {
    let mut rig = rig!(Idle);
    let [a, b] = ["A", "B"].map(|name| rig.spawn::<Idle>(name));
    for (id, name) in [(b, "1"), (a, "2"), (b, "3")] {
        ticker(&mut rig, id, name);
    }
    rig.game().run_tasks();
    assert_eq!(
        [logged(), frame(&mut rig), frame(&mut rig)],
        ["", "1 2 3", "1 2 3"]
    );
    rig.game().set_paused(true);
    rig.game().set_pause_exempt(a, true);
    assert_eq!(frame(&mut rig), "2");
}

#[test]
fn a_task_ends_with_a_stop_its_node_its_script_or_a_reload() {
    static AGAIN: Library = Library::new(&[ScriptType::of::<Idle>], &[]);
    let mut rig = rig!(Idle);
    let names = ["stopped", "removed", "replaced", "reloaded"];
    let nodes = names.map(|name| rig.spawn::<Idle>(name));
    let tasks = [0, 1, 2, 3].map(|it| ticker(&mut rig, nodes[it], names[it]));
    assert!(rig.hook(nodes[0], |ctx| ctx.run.Tasks().stop(tasks[0])));
    rig.game().remove_node(nodes[1]);
    assert!(rig.game().detach(nodes[2]) && rig.game().attach(nodes[2], Idle::PATH));
    ticker(&mut rig, nodes[2], "new");
    assert_eq!(frame(&mut rig), "reloaded new");
    assert_eq!(
        rig.game().reload(&AGAIN, true).unwrap(),
        ["the reload has ended tasks that were running (2)"]
    );
    assert_eq!(ticker(&mut rig, nodes[1], "dead"), TaskID::default());
    assert_eq!(frame(&mut rig), "");
}

#[test]
fn another_future_is_polled_in_every_frame_even_beside_a_long_wait() {
    let mut rig = rig!(Idle);
    let a = rig.spawn::<Idle>("A");
    start(&mut rig, a, async |task| {
        let (mut long, mut kept) = (std::pin::pin!(task.wait(100.0)), Vec::new());
        std::future::poll_fn(|context| {
            kept.push(context.waker().clone());
            if kept.len() == 3 {
                Poll::Ready(())
            } else {
                long.as_mut().poll(context)
            }
        })
        .await;
        log("done");
    });
    assert_eq!([(); 2].map(|()| frame(&mut rig)), ["", "done"]);
}

#[test]
fn a_panic_stops_the_instance_and_tasks_that_start_one_another_without_end_are_stopped() {
    fn again(
        ctx: &mut crate::ScriptContext<
            '_,
            super::Api<super::WorldLane<'_, ()>, perro_assets::Assets>,
        >,
    ) {
        ctx.run.Tasks().start(ctx.id, async |task| task.with(again));
    }
    on_pool(|| {
        let mut rig = rig!(Idle);
        let [a, b] = ["A", "B"].map(|name| rig.spawn::<Idle>(name));
        start(&mut rig, a, async |task| {
            task.next_frame().await;
            task.with(|_| task.with(|_| ()));
        });
        ticker(&mut rig, a, "stopped too");
        assert_eq!(frame(&mut rig), "");
        rig.hook(b, again);
        rig.assert_reports(&[
            &["panicked in a task on node `A`", "outside of `with`"],
            &["without end", "a task of"],
        ]);
    });
}
