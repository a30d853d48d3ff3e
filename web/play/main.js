// Runs the game in the page. All that is in the canvas is the C++ client's: this gives it frames,
// a network, storage and a text field.
import { byId, setText } from "../lib/dom.js";
import { download } from "./download.js";
import { makeLink } from "./link.js";
import * as lobby from "./lobby.js";
import { keepToken, profile, tokenInUse } from "./profile.js";
import { addFonts, paintText } from "./text.js";

/** A hidden tab gets no frames, and the game must be called at least this often. */
const TICK_MS = 500;
const BROWSERS_OWN_KEYS = ["F5", "F6", "F11", "F12"];

const canvas = /** @type {HTMLCanvasElement} */ (byId("canvas"));
const answer = lobby.field("answer");

/** @param {string} note */
function showToken(note) {
  setText(byId("token-note"), note);
  lobby.field("own-token").value = tokenInUse();
  /** @type {HTMLDialogElement} */ (byId("token-dialog")).showModal();
  lobby.field("own-token").select();
}

/** @param {import("./game.js").Status} status */
function showPrompt({ question, longestAnswer }) {
  if (byId("prompt").hidden === (question === "")) return;
  byId("prompt").hidden = question === "";
  setText(byId("question"), question);
  answer.value = "";
  answer.maxLength = longestAnswer;
  (question ? answer : canvas).focus();
}

/** @type {(module: import("./game.js").Module, files: Record<string, ArrayBuffer>) => void} */
function run(module, files) {
  let isPlaying = false;
  let hasJoined = false;
  const page = {
    // The next frame takes what has arrived, but until the game shows, there is no hurry to draw.
    ...makeLink(() => (document.hidden || !hasJoined) && step()),
    ...profile,
    paintText,
    showToken: () =>
      showToken("There, open the link that invited you, and give your name and this token."),
    changePlayer: () => queueMicrotask(leave),
  };
  const game = new module.Game(page, files, matchMedia("(pointer: coarse)").matches);

  /** @type {(reason?: string, why?: string) => void} */
  function leave(reason, why) {
    game.leave();
    isPlaying = hasJoined = false;
    byId("prompt").hidden = true;
    lobby.reopen(reason, why);
  }

  /** @param {number} [seconds] Since the last frame, if one is to be drawn. */
  function step(seconds) {
    if (!isPlaying) return;
    const status = game.step(seconds);
    if (status.refusal) return leave(status.refusal, status.problem);
    if (!status.hasJoined) return lobby.showStatus(status.problem);
    if (!hasJoined) {
      hasJoined = true;
      lobby.noteJoined(status.name);
      canvas.focus();
      if (!keepToken())
        showToken("This browser will not keep your token. Copy it, or you will lose your name.");
    }
    showPrompt(status);
    setText(byId("latest"), status.message);
  }

  let last = performance.now();
  requestAnimationFrame(function frame(now) {
    step(Math.max(0, now - last) / 1000);
    last = now;
    requestAnimationFrame(frame);
  });
  setInterval(() => document.hidden && step(), TICK_MS);

  // A browser lets a page make sound only after a tap or a key.
  function followSound() {
    const audio = module.SDL2?.audioContext;
    if (audio?.state !== "closed") document.hidden ? audio?.suspend() : audio?.resume();
  }
  for (const type of ["pointerup", "keydown"]) {
    canvas.addEventListener(type, () => {
      game.startSound();
      followSound();
    });
  }
  document.addEventListener("visibilitychange", () => {
    game.setAway(document.hidden);
    followSound();
    step();
  });

  // These run after SDL's own listeners. A key that opens the prompt does so at once, so that the
  // next key goes to the text field.
  canvas.addEventListener("keypress", () => step());
  canvas.addEventListener("keydown", (event) => {
    if (event.key === "Enter") event.preventDefault();
    step();
  });
  /** @param {string} typed */
  function submit(typed) {
    game.answer(typed);
    step();
  }
  byId("prompt").addEventListener("submit", (event) => {
    event.preventDefault();
    submit(answer.value);
  });
  byId("cancel").addEventListener("click", () => submit(""));
  answer.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.isComposing) submit("");
  });

  lobby.noteLoaded((name, beside) => {
    game.join(name, beside);
    game.setAway(document.hidden);
    isPlaying = true;
    step();
  });
}

async function start() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    return lobby.showFailure(
      "It needs WebGL 2, which this browser lacks or has turned off. Turn on hardware " +
        "acceleration in the browser's settings, or try another browser.",
    );
  }
  lobby.openLobby();
  const { module, files } = await download(canvas, lobby.showProgress);
  await addFonts(files["regular.ttf"], files["bold.ttf"]);
  run(module, files);
}

/** @param {unknown} error */
function fail(error) {
  lobby.showFailure(
    error instanceof WebAssembly.CompileError
      ? "This browser is too old for it: it needs WebAssembly with SIMD and exceptions."
      : `It has stopped: ${error instanceof Error ? error.message : error}.`,
  );
}

// SDL would keep these keys from the browser.
addEventListener(
  "keydown",
  (event) => {
    if (event.ctrlKey || event.metaKey || BROWSERS_OWN_KEYS.includes(event.key))
      event.stopPropagation();
  },
  { capture: true },
);
canvas.addEventListener("pointerdown", () => byId("prompt").hidden && canvas.focus());
canvas.addEventListener("contextmenu", (event) => event.preventDefault());
// A phone that sleeps may take the graphics away. The reloaded page joins again by itself.
canvas.addEventListener("webglcontextlost", () => {
  if (!document.hidden) location.reload();
  document.addEventListener("visibilitychange", () => location.reload());
});
addEventListener("error", (event) => fail(event.error ?? event.message));
start().catch(fail);
