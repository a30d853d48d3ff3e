// Pausing the clock, changing its pace, and moving it after a preview.
import { ApiError, hasReason } from "../lib/api.js";
import { facts, html, setText, update } from "../lib/dom.js";
import { countOf, dateAndHour, DAY_MS, enumWords, percent, roughly } from "../lib/format.js";
import { actionButton, form, withSaveWarning } from "./actions.js";
import { typed } from "./bidi.js";
import { confirmPreview, OUTDATED } from "./confirm.js";
import { checkbox, field, numberField } from "./fields.js";
import { known } from "./known.js";
import { card, note, row, stack, table, warning, withDetail } from "./layout.js";
import { overrideTable } from "./overrides.js";
import { ask, change } from "./session.js";
import { dueTime, lengthIn } from "./times.js";

/** @type {Record<string, {brief: string, why: string}>} By the status's `waiting_for`. */
const WAITS = {
  players: {
    brief: "Waiting for players",
    why: "The clock stands still while nobody is in the game.",
  },
  anchor: {
    brief: "Waiting for real time",
    why: "The clock is ahead of its anchor, and stands still until real time has caught up.",
  },
  settlements: {
    brief: "Waiting for settlements",
    why: "The clock stands still until the settlements have lived through the skip.",
  },
};

/** @param {Api.GetStatusResponse} status */
export function paceInBrief({ paused, scale, waiting_for, moving_to, move_progress }) {
  if (moving_to) return `Moving, ${percent(move_progress)}`;
  return paused ? "Paused" : (WAITS[waiting_for]?.brief ?? `Running ×${scale}`);
}

/** @param {Api.Crossing} crossing */
function crossingRow({ kind, name, count, fired }) {
  let what = `New ${enumWords(kind, "EVENT_KIND").toLowerCase()}`;
  if (kind === "EVENT_KIND_SCHEDULED") what = `Event ${name}`;
  if (kind === "EVENT_KIND_MOON") what = name ? `New phase of ${name}` : "New moon phase";
  const fate = fired === count ? "Sent" : fired === "0" ? "Dropped" : "Sent once, with the count";
  return [what, countOf(Number(count), "time"), fate];
}

/** @param {Api.Move} move */
function preview(move) {
  const omittedMs = Number(move.omitted_ms);
  const cut = countOf(Number(move.cut_override_count), "finished override");
  const discarded = countOf(Number(move.discarded_revision_count), "earlier revision");
  return [
    table(["From", "To"], [[dateAndHour(move.from), dateAndHour(move.to)]]),
    table(["Crosses", "How often", "Its event is"], move.crossed.map(crossingRow)),
    table(
      ["Announces"],
      move.announcements.map(({ text, time, real_time }) => [
        withDetail(typed(text), `Due ${dueTime(time, real_time)}`),
      ]),
    ),
    overrideTable("Ends", move.ended),
    overrideTable("Begins", move.begun),
    overrideTable("Stays in force", move.redated),
    Number(move.elapsed.game_ms) < 0 &&
      warning(
        `The history after that moment is discarded. This cuts ${cut} and discards ${discarded} of the rules.`,
      ),
    omittedMs > 0 &&
      warning(`The land simulates the last year only, and omits ${roughly(omittedMs)}.`),
    Boolean(known?.status.game_ms_per_second) &&
      note("The clock runs on while you read. If it gets far, you are asked again."),
  ];
}

function jumpForm() {
  const to = field("Jump to", { required: true }, "dawn, winter, +3d, full moon, or a date");
  to.element.classList.add("wide");
  const allowsRewind = checkbox("Allow a rewind");

  /** @param {unknown} error */
  function pointAtCheckbox(error) {
    if (!hasReason(error, "needs_rewind")) return error;
    allowsRewind.input.focus();
    const message = "That moment is in the past. To go back to it, tick “Allow a rewind”.";
    return new ApiError({ code: "failed_precondition", message });
  }

  async function previewJump() {
    const request = { to: to.time(), rewind: allowsRewind.input.checked, dry_run: true };
    const { move, precondition } = await change("SetTime", request).catch((error) => {
      throw pointAtCheckbox(error);
    });
    const rewind = Number(move.elapsed.game_ms) < 0;
    const verb = rewind ? "Rewind" : "Skip";
    async function act() {
      // The clock runs on while the operator reads, and "dawn" could by then mean another day.
      const shown = { to: { game_ms: move.to.game_ms }, rewind, precondition };
      const { time } = await change("SetTime", shown).catch((error) => {
        // The clock has passed a moment that the preview showed to be ahead.
        throw hasReason(error, "needs_rewind") ? new ApiError({ reason: OUTDATED }) : error;
      });
      return `It is now ${dateAndHour(time)}.`;
    }
    const title = `${verb} ${roughly(Number(move.elapsed.game_ms))}?`;
    return { title, verb, details: preview(move), act };
  }

  return form("Preview the jump", [to, allowsRewind], () => confirmPreview(previewJump));
}

function advanceForm() {
  const length = field("Advance by", { required: true }, "90m, 6h or 1d12h, up to a year");
  async function previewAdvance() {
    const request = { length: length.time(), dry_run: true };
    const { move, precondition } = await change("AdvanceTime", request);
    const { game_ms } = move.elapsed;
    return {
      title: `Advance ${roughly(Number(game_ms))}?`,
      verb: "Advance",
      details: preview(move),
      async act() {
        const { time } = await change("AdvanceTime", { length: { game_ms }, precondition });
        return `It is now ${dateAndHour(time)}.`;
      },
    };
  }
  return form("Preview the advance", [length], () => confirmPreview(previewAdvance));
}

function scaleForm() {
  const scale = numberField(
    "Scale",
    { required: true, min: 0, max: 10_000 },
    "2 runs the clock twice as fast",
  );
  return form("Set the scale", [scale], async () => {
    return `The scale is ${(await change("SetScale", { scale: scale.number() })).scale}.`;
  });
}

async function previewStop() {
  const { moving_to } = await ask("GetStatus", {});
  if (!moving_to) return "The move has already ended.";
  return {
    title: `Stop the move to ${dateAndHour(moving_to)}?`,
    verb: "Stop",
    details: [
      "An advance stays where it has got to. After a skip, the time that the settlements have not yet lived becomes a gap.",
    ],
    async act() {
      const reply = await change("CancelMove", { destination_ms: moving_to.game_ms });
      return withSaveWarning(`Stopped at ${dateAndHour(reply.time)}.`, reply);
    },
  };
}

/** @returns {import("./layout.js").View} */
export function clockView() {
  let isPaused = false;
  const toggle = actionButton("Pause", async () => {
    const { paused, waiting_for } = await change(isPaused ? "ResumeClock" : "PauseClock", {});
    showPaused(paused);
    return paused ? "The clock is paused." : (WAITS[waiting_for]?.why ?? "The clock is running.");
  });
  /** @param {boolean} paused */
  function showPaused(paused) {
    isPaused = paused;
    setText(toggle, paused ? "Resume" : "Pause");
  }

  const summary = stack();
  const progress = html("progress", { "aria-label": "Progress of the move" });
  const destination = html("p");
  const moving = card(
    "The clock is moving",
    destination,
    progress,
    row(actionButton("Stop the move", () => confirmPreview(previewStop))),
  );
  moving.hidden = true;
  const paceControls = stack(row(toggle), scaleForm());
  const moves = [
    card(
      "Jump",
      note("The clock jumps. Players' needs do not drain, and events on the way are summed up."),
      jumpForm(),
    ),
    card(
      "Advance",
      note("All of the time is simulated. Every event fires, and players' needs drain."),
      advanceForm(),
    ),
  ];
  return {
    element: html(
      "div",
      { class: "view" },
      stack(moving, card("Pace", summary, paceControls)),
      stack(...moves),
    ),
    async refresh({ status }) {
      const { paused, scale, anchor, time_zone, waiting_for, moving_to, move_progress } = status;
      const rate = status.game_ms_per_second;
      const day = rate > 0 && lengthIn((1000 * DAY_MS) / rate, "real");
      showPaused(paused);
      update(summary, [paused, scale, day, anchor, time_zone, waiting_for], () => [
        facts([
          ["Clock", paused ? "Paused" : waiting_for ? "Waiting" : "Running"],
          ["Scale", `×${scale}`],
          day !== false && ["A day takes", day],
        ]),
        WAITS[waiting_for] && note(WAITS[waiting_for].why),
        time_zone && note(`It keeps the time of ${time_zone}.`),
        anchor &&
          note(`The clock is anchored to ${anchor}, so it cannot be paused, scaled or moved.`),
      ]);
      for (const control of [paceControls, ...moves]) control.hidden = anchor !== "";
      moving.hidden = !moving_to;
      progress.value = move_progress;
      if (moving_to)
        setText(destination, `To ${dateAndHour(moving_to)}: ${percent(move_progress)} done.`);
    },
  };
}
