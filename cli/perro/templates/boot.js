// Loads the game, and is its link to the page. Written by perro; edits are overwritten.

const game = JSON.parse(document.body.dataset.game);
const [cover, message, bar] = ["#cover", "#message", "progress"].map((it) => document.querySelector(it));
const inBundle = (path) => new URL(path, import.meta.url);
let isOver = false;

// The game's sound stands still when the game does. Some browsers start it only inside a gesture.
let sound;
globalThis.AudioContext &&= class extends AudioContext {
  constructor(...options) {
    super(...options);
    sound = this;
  }
};
const followSound = () => sound && sound.state !== "closed" && (isOver || document.hidden ? sound.suspend() : sound.resume());
for (const name of ["visibilitychange", "pointerup", "keydown"]) addEventListener(name, followSound, true);

function end(text) {
  if (isOver) return;
  isOver = true;
  followSound();
  message.textContent = text;
  bar.hidden = true;
  cover.hidden = false;
  document.exitPointerLock?.();
}

globalThis.perro = {
  // The address's query stands for the environment.
  variable: (name) => new URLSearchParams(location.search).get(name) ?? (name === "PERRO_BOOT_SCENE" ? game.scene : null),
  nextFrame: () => new Promise((resume) => requestAnimationFrame(() => isOver || resume())),
  started: () => (cover.hidden = !isOver),
  setTitle: (title) => (document.title = title),
  followLink(route) {
    if (!game.routes.includes(route)) return console.warn(`warning: routes.toml has no route \`${route}\``);
    location.href = inBundle(`.${route.split("/").map(encodeURIComponent).join("/")}/`.replace(/\/+$/, "/"));
  },
  end: (error) => end(error?.replace(/^error: /, "The game has stopped: ") ?? "The game has ended. Load the page again to play once more."),
};

// A panic ends the module with a trap, and the console has its message.
for (const name of ["error", "unhandledrejection"]) {
  addEventListener(name, (event) => {
    const cause = event.error ?? event.reason;
    if (cause instanceof WebAssembly.RuntimeError) end("The game has crashed. The browser's console says why.");
    // The game asks for the mouse again at the next click.
    if (cause instanceof DOMException && /lock/i.test(cause.message)) event.preventDefault();
  });
}

// The game takes all keys but these.
addEventListener("keydown", (event) => {
  if (["F11", "F12"].includes(event.code) || (["KeyR", "KeyL"].includes(event.code) && (event.ctrlKey || event.metaKey))) event.stopPropagation();
}, true);

async function download() {
  const response = await fetch(inBundle("app_bg.wasm"));
  if (!response.ok) throw new Error(`${response.url} gave the status ${response.status}`);
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      bar.value = (received += chunk.length) / game.bytes;
      next.enqueue(chunk);
    },
  });
  // Not every host knows the type.
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

async function start() {
  if (!isSecureContext) return end("This game needs WebGPU, which browsers offer only over HTTPS and on localhost.");
  if (!(await navigator.gpu?.requestAdapter())) {
    return end("This game needs WebGPU, which this browser lacks or has turned off. A current Chrome, Edge, Firefox or Safari has it on most devices.");
  }
  const [app, module] = await Promise.all([import(inBundle("app.js")), download()]);
  await app.default({ module_or_path: module });
}

// Under `perro dev`, the server says when there is a new build.
async function follow() {
  const latest = await fetch(inBundle(".build")).then((it) => it.text(), () => game.build);
  if (latest === game.build) setTimeout(follow, 500);
  else location.reload();
}

if (game.build) follow();
start().catch((error) => {
  console.error(error);
  end(`The game could not be loaded: ${error.message}`);
});
