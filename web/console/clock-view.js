// Pausing the clock, changing its pace, and moving it after a preview.
import { facts, html, setText, update } from "../lib/dom.js";
import { countOf, dateAndHour, DAY_MS, enumWords, percent, roughly } from "../lib/format.js";
import { actionButton, form, withSaveWarning } from "./actions.js";
import { confirmed } from "./confirm.js";
import { checkbox, field, numberField } from "./fields.js";
import { card, note, row, stack, table, warning } from "./layout.js";
import { overrideTable } from "./overrides.js";
import { change } from "./session.js";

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
    overrideTable("Ends", move.ended),
    overrideTable("Begins", move.begun),
    overrideTable("Stays in force", move.redated),
    Number(move.elapsed.game_ms) < 0 &&
      warning(
        `The history after that moment is discarded. This cuts ${cut} and discards ${discarded} of the rules.`,
      ),
    omittedMs > 0 &&
      warning(`The land simulates the last year only, and omits ${roughly(omittedMs)}.`),
  ];
}

function jumpForm() {
  const to = field("Jump to", { required: true }, "dawn, winter, +3d, full moon, or a date");
  to.element.classList.add("wide");
  const allowsRewind = checkbox("Allow a rewind");
  return form("Preview the jump", [to, allowsRewind], async () => {
    const { move } = await change("SetTime", {
      to: to.time(),
      rewind: allowsRewind.input.checked,
      dry_run: true,
    });
    const rewind = Number(move.elapsed.game_ms) < 0;
    const verb = rewind ? "Rewind" : "Skip";
    if (
      !(await confirmed(
        `${verb} ${roughly(Number(move.elapsed.game_ms))}?`,
        verb,
        ...preview(move),
      ))
    )
      return;
    // The clock runs on while the operator reads, and "dawn" could by then mean another day.
    const { time } = await change("SetTime", { to: { game_ms: move.to.game_ms }, rewind });
    return `It is now ${dateAndHour(time)}.`;
  });
}

function advanceForm() {
  const length = field("Advance by", { required: true }, "90m, 6h or 1d12h, up to a year");
  return form("Preview the advance", [length], async () => {
    const { move } = await change("AdvanceTime", { length: length.time(), dry_run: true });
    const { game_ms } = move.elapsed;
    if (!(await confirmed(`Advance ${roughly(Number(game_ms))}?`, "Advance", ...preview(move))))
      return;
    const { time } = await change("AdvanceTime", { length: { game_ms } });
    return `It is now ${dateAndHour(time)}.`;
  });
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

async function stopMove() {
  const consequence =
    "An advance stays where it has got to. After a skip, the time that the settlements have not yet lived becomes a gap.";
  if (!(await confirmed("Stop this move of the clock?", "Stop", consequence))) return;
  const reply = await change("CancelMove", {});
  return withSaveWarning(`Stopped at ${dateAndHour(reply.time)}.`, reply);
}

/** @returns {import("./layout.js").View} */
export function clockView() {
  let isPaused = false;
  const toggle = actionButton("Pause", async () => {
    const { paused } = await change(isPaused ? "ResumeClock" : "PauseClock", {});
    showPaused(paused);
    return paused ? "The clock is paused." : "The clock is running.";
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
    row(actionButton("Stop the move", stopMove)),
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
      const { paused, scale, anchor, game_ms_per_second: rate, moving_to, move_progress } = status;
      const day = rate > 0 ? roughly((1000 * DAY_MS) / rate) : "Forever";
      showPaused(paused);
      update(summary, [paused, scale, day, anchor], () => [
        facts([
          ["Clock", paused ? "Paused" : "Running"],
          ["Scale", `×${scale}`],
          !paused && ["A day takes", day],
        ]),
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
