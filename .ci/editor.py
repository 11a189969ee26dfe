"""Checks that rust-analyzer, set up as `perro new` sets up VS Code, understands a new project's scripts.

Usage: editor.py PERRO PROJECT. The project gains a script.
"""

import json
import pathlib
import signal
import subprocess
import sys

SCRIPT = """use perro_api::prelude::*;

#[State]
struct Probe {
    pub speed: f32,
}

lifecycle!({
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let turn = crate::probe::twice(delta_time!(ctx.run));
        let wrong: u8 = "in a hook";
        with_state!(ctx.run, Probe, ctx.id, |probe| probe.speed + turn);
    }
});

methods!({
    pub fn ring(&self, ctx: &mut ScriptContext<'_, API>, times: i32) {
        let wrong: u8 = "in a method";
        times.count_ones();
    }
});

pub fn twice(number: f32) -> f32 {
    number * 2.0
}
"""


class Server:
    def __init__(self, root):
        self.process = subprocess.Popen(["rust-analyzer"], cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def send(self, method, params, **more):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def wait_for(self, is_wanted):
        while True:
            length = int(self.process.stdout.readline().split(b":")[1])
            self.process.stdout.readline()
            message = json.loads(self.process.stdout.read(length))
            if is_wanted(message):
                return message

    def ask(self, method, params):
        """Asks again if the server was still taking in changes."""
        while True:
            self.send(method, params, id=method)
            reply = self.wait_for(lambda it: it.get("id") == method)
            if reply.get("error", {}).get("code") not in (-32801, -32802):
                return reply["result"]


def options(root):
    """The project's settings, as VS Code passes them on."""
    text = (root / ".vscode/settings.json").read_text().replace("${workspaceFolder}", json.dumps(str(root))[1:-1])
    tree = {"checkOnSave": False, "cachePriming": {"enable": False}}
    for name, value in json.loads(text).items():
        first, *path, last = name.split(".")
        if first == "rust-analyzer":
            branch = tree
            for key in path:
                branch = branch.setdefault(key, {})
            branch[last] = value
    return tree


def place(text, offset=0):
    before = SCRIPT[: SCRIPT.index(text) + offset].split("\n")
    return {"line": len(before) - 1, "character": len(before[-1])}


def main(perro, root):
    signal.alarm(1200)
    script = root / "res/probe.rs"
    script.write_text(SCRIPT)
    # The command fails on the planted mistakes, but first lists the script for the editor.
    subprocess.run([perro, "check", "--path", root], capture_output=True)
    server, document = Server(root), {"textDocument": {"uri": script.as_uri()}}
    capabilities = {"experimental": {"serverStatusNotification": True}}
    server.ask("initialize", {"rootUri": root.as_uri(), "capabilities": capabilities, "initializationOptions": options(root)})
    server.send("initialized", {})
    server.send("textDocument/didOpen", {"textDocument": {"uri": script.as_uri(), "languageId": "rust", "version": 1, "text": SCRIPT}})
    server.wait_for(lambda it: it.get("method") == "experimental/serverStatus" and it["params"]["quiescent"])

    def at(method, text, offset=0):
        return server.ask("textDocument/" + method, {**document, "position": place(text, offset)})

    def offers(text, offset):
        return [it["label"] for it in (at("completion", text, offset) or {"items": []})["items"]]

    errors = [it for it in server.ask("textDocument/diagnostic", document)["items"] if it["severity"] == 1]
    found = {
        "errors": sorted(it["range"]["start"]["line"] for it in errors),
        "definition": [it["range"]["start"] for it in at("definition", "twice(") or []],
        "completion in a hook": "speed" in offers("probe.speed", len("probe.s")),
        "completion in a method": any(it.startswith("count_zeros") for it in offers("times.count", len("times.c"))),
    }
    server.process.kill()
    expected = {
        "errors": [place('"in a hook"')["line"], place('"in a method"')["line"]],
        "definition": [place("twice(number")],
        "completion in a hook": True,
        "completion in a method": True,
    }
    if found != expected:
        sys.exit(f"rust-analyzer gave {found}, not {expected}; its errors: {errors}")
    print("rust-analyzer finds errors, definitions and completions inside lifecycle! and methods!")


main(sys.argv[1], pathlib.Path(sys.argv[2]).resolve())
