"""Edits a script twice under `perro dev`, on this very system. Usage: reload.py PERRO"""

import subprocess
import threading

from common import PERRO, PROJECTS, QUICK, copy, environment, expect

SCRIPT = """use perro_api::prelude::*;
lifecycle!({{ fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {{ {} }} }});
"""

root = copy(PROJECTS / "portable")
(root / "res/player.rs").write_text(SCRIPT.format('println!("first");'))
game = subprocess.Popen([PERRO, "dev", "--headless", "--path", root], env=environment(**QUICK), stdout=subprocess.PIPE, text=True)
deadline = threading.Timer(3600, game.kill)
deadline.daemon = True
deadline.start()
for word, then in [("first", 'println!("second");'), ("second", 'println!("third"); close_app!(ctx.run);'), ("third", "")]:
    expect(f"{word}\n" in game.stdout, f"the {word} script runs")
    (root / "res/player.rs").write_text(SCRIPT.format(then))
expect(game.wait() == 0, "the game ends in order")
