// Prints what it holds whenever that line changes, and once in each build.
use perro_api::prelude::*;
use std::cell::RefCell;
use std::time::Duration;

const EDITION: u32 = 0;

thread_local! {
    static SAID: RefCell<String> = const { RefCell::new(String::new()) };
}

#[derive(Debug, Default, Variant)]
struct Purse {
    coins: i32,
}

#[derive(Debug, Default)]
struct Secret {
    bits: u32,
}

#[State]
struct Keeper {
    pub dial: i32,
    lives: u32,
    words: Vec<String>,
    purse: Purse,
    secret: Secret,
    rings: u32,
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        with_state_mut!(ctx.run, Keeper, ctx.id, |it| {
            (it.lives, it.words) = (3 as _, vec!["kept".into()]);
            (it.purse.coins, it.secret.bits) = (5 as _, 9 as _);
        });
        signal_connect!(ctx.run, ctx.id, timer_finished!("bell"), func!("ring"));
        timer_start!(ctx.run, Duration::from_millis(20), "bell");
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let cost = csv_load!(ctx.res, "res://items.csv").find_primary("sword").and_then(|it| it.get(1));
        let text = locale!(ctx.res, "hello");
        let line = with_state!(ctx.run, Keeper, ctx.id, |it| {
            let Keeper { dial, lives, words, purse, secret, rings, .. } = it;
            format!("edition {EDITION}: {dial} {lives:?} {words:?} {purse:?} {secret:?} {cost:?} {text:?} rang={}", *rings > 0)
        });
        let line = line.unwrap_or_default();
        if SAID.replace(line.clone()) != line {
            println!("{line}");
        }
    }
});

methods!({
    pub fn ring(&self, ctx: &mut ScriptContext<'_, API>) {
        thread_local!(static HAS_RUNG: RefCell<bool> = const { RefCell::new(false) });
        if !HAS_RUNG.replace(true) {
            println!("the bell rings in edition {EDITION}");
        }
        with_state_mut!(ctx.run, Keeper, ctx.id, |it| it.rings += 1);
        timer_start!(ctx.run, Duration::from_millis(20), "bell");
    }
});
