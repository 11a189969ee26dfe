//! States of awkward shapes: each is made once, stays intact as rows move, and is dropped once.

use super::on_pool;
use super::puppet::{log, logged};
use crate::{Behaviour, Plain, Vars};
use perro_ids::ScriptMemberID;
use perro_variant::{Origin, SetError, Variant};
use std::cell::Cell;

thread_local! {
    /// The one step at which a [`Fragile`] panics.
    static BREAKS_IN: Cell<&'static str> = const { Cell::new("") };
}

#[derive(Default)]
#[repr(align(256))]
pub struct Aligned(Vec<u32>);
vars!(Aligned:);
impl Plain for Aligned {}

#[derive(Default)]
#[repr(align(64))]
pub struct Nothing;
vars!(Nothing:);
impl Plain for Nothing {}

impl Drop for Nothing {
    fn drop(&mut self) {
        log("drop");
    }
}

pub struct Fragile(String);

fn step(name: &str) {
    assert!(BREAKS_IN.get() != name, "broke in {name}");
}

impl Default for Fragile {
    fn default() -> Self {
        let text = String::from("whole");
        step("default");
        Self(text)
    }
}

impl Drop for Fragile {
    fn drop(&mut self) {
        log("drop");
        step("drop");
    }
}

impl Vars for Fragile {
    fn get_var(&self, _: ScriptMemberID) -> Option<Variant> {
        step("get");
        Some(self.0.as_str().into())
    }

    fn set_var(&mut self, _: ScriptMemberID, _: &Variant, _: Origin<'_>) -> Result<(), SetError> {
        step("set");
        Ok(())
    }
}

script! {
    Wide(Aligned, Lane::Own) |ctx| {
        on_update => {
            let grow = |state: &mut Aligned| state.0.push(ctx.id.index());
            ctx.run.Scripts().with_state_mut(ctx.id, grow)
        };
    }
}

script! {
    Empty(Nothing, Lane::Own) |ctx| {
        on_update => {
            let address = |state: &Nothing| std::ptr::from_ref(state).addr() % 64;
            assert_eq!(ctx.run.Scripts().with_state(ctx.id, address), Some(0));
            assert_eq!(ctx.run.Scripts().with_state(ctx.id, |_: &Aligned| ()), None);
        };
    }
}

script! {
    Brittle(Fragile, Lane::World) |ctx| { on_update => log("update"); }
}

#[test]
fn over_aligned_states_follow_their_nodes_as_rows_move() {
    on_pool(|| {
        for own_lane in [true, false] {
            let mut rig = rig![Wide; own_lane = own_lane];
            let mut born = Vec::new();
            for round in 0..6 {
                born.extend((0..50).map(|_| (rig.spawn::<Wide>("a"), round)));
                born.retain(|&(id, _)| {
                    !(id.index() as usize + round).is_multiple_of(3) || !rig.game().remove_node(id)
                });
                rig.update();
                for &(id, first) in &born {
                    let state = rig.scripts.state::<Aligned>(id).unwrap();
                    assert!(std::ptr::from_ref(state).is_aligned());
                    assert_eq!(state.0, vec![id.index(); round - first + 1]);
                }
            }
            rig.assert_reports(&[]);
        }
    });
}

#[test]
fn states_of_no_size_are_each_dropped_once() {
    on_pool(|| {
        let mut rig = rig![Empty];
        let ids = [(); 5].map(|()| rig.spawn::<Empty>("a"));
        rig.game().remove_node(ids[1]);
        assert_eq!(rig.updated(), "drop");
        assert!(rig.scripts.state::<()>(ids[0]).is_none());
        rig.game().detach(ids[0]);
        rig.assert_reports(&[]);
        drop(rig);
        assert_eq!(logged(), "drop drop drop drop");
    });
}

#[test]
fn a_panic_in_the_defaults_attaches_nothing() {
    on_pool(|| {
        let mut rig = rig![Brittle];
        let (first, broken) = (rig.spawn::<Brittle>("first"), rig.node("broken"));
        BREAKS_IN.set("default");
        assert!(!rig.game().attach(broken, Brittle::PATH));
        BREAKS_IN.set("");
        let last = rig.spawn::<Brittle>("last");
        assert_eq!(rig.updated(), "update update");
        let values = [first, broken, last].map(|id| rig.game().get_var(id, "any"));
        assert_eq!(values, ["whole".into(), Variant::Null, "whole".into()]);
        rig.assert_reports(&[&["defaults", "`broken`", "broke in default"]]);
        drop(rig);
        assert_eq!(logged(), "drop drop");
    });
}

#[test]
fn a_panic_in_a_drop_does_not_drop_twice_nor_spare_the_rest() {
    on_pool(|| {
        let mut rig = rig![Brittle];
        let ids = ["a", "b", "c"].map(|name| rig.spawn::<Brittle>(name));
        BREAKS_IN.set("drop");
        assert!(rig.game().remove_node(ids[0]));
        assert_eq!(rig.updated(), "drop update update");
        rig.assert_reports(&[&["the drop of its state", "`a`"]]);
        drop(rig);
        assert_eq!(logged(), "drop drop");
    });
}

#[test]
fn a_panic_in_a_conversion_stops_the_instance_that_owns_the_variable() {
    on_pool(|| {
        let mut rig = rig![Brittle];
        let [a, b, _] = ["a", "b", "c"].map(|name| rig.spawn::<Brittle>(name));
        BREAKS_IN.set("get");
        assert_eq!(rig.game().get_var(a, "any"), Variant::Null);
        BREAKS_IN.set("set");
        rig.game().set_var(b, "any", &Variant::Null);
        assert_eq!(rig.updated(), "update");
        rig.assert_reports(&[&["reading", "`a`"], &["writing", "`b`"]]);
    });
}
