// Reloading the world file after a dry run, and exporting the rules in force.
import { allPages } from "../lib/api.js";
import { fill, html, setText } from "../lib/dom.js";
import { countOf, dateAndHour } from "../lib/format.js";
import { actionButton, form } from "./actions.js";
import { confirmPreview } from "./confirm.js";
import { download } from "./download.js";
import { card, note, row, stack, table, warning, withDetail } from "./layout.js";
import { overrideTable } from "./overrides.js";
import { ask, change } from "./session.js";

/**
 * These matter even when the rules would not change, and may be the reason why.
 * @param {Api.ReloadConfigResponse} dryRun
 */
function warningsAndKeys({ warnings, keys }) {
  const keyRows = keys.map(({ key, before, after, cannot_apply }) => [
    withDetail(key, cannot_apply && `Cannot apply: ${cannot_apply}`),
    before || "unset",
    after || "unset",
  ]);
  return [
    ...warnings.map(({ kind, key, text }) =>
      warning(kind === "no_world_file" ? text : `${key}: ${text}`),
    ),
    table(["Key", "Before", "After"], keyRows),
  ];
}

/** @param {Api.ReloadConfigResponse} dryRun */
function preview(dryRun) {
  const { added_zones, removed_zones, dropped_watchers, dropped_players, skips_to } = dryRun;
  const zones = [
    ...added_zones.map((id) => [id, "Added"]),
    ...removed_zones.map((id) => [id, "Removed"]),
    ...dryRun.renamed_zones.map(({ from, to }) => [from, `Renamed to ${to}`]),
  ];
  return [
    ...warningsAndKeys(dryRun),
    table(["Zone", "Change"], zones),
    added_zones.length > 0 &&
      removed_zones.length > 0 &&
      note('To rename a zone and keep its weather and overrides, give it was = "OLD_ID".'),
    overrideTable("Overrides that end", dryRun.ended),
    dryRun.unlisted_count > 0 && `And ${dryRun.unlisted_count} more that are not listed.`,
    dropped_watchers > 0 &&
      warning(`This drops ${countOf(dropped_watchers, "watcher")} whose zone is gone.`),
    dropped_players > 0 &&
      warning(`This drops ${countOf(dropped_players, "player")}, because play is off.`),
    skips_to && warning(`The anchor takes the clock to ${dateAndHour(skips_to)}.`),
  ];
}

/** @param {HTMLElement} findings Shows what the server says of a file that changes nothing. */
async function previewReload(findings) {
  fill(findings);
  const dryRun = await change("ReloadConfig", { dry_run: true });
  if (!dryRun.changed) {
    fill(findings, ...warningsAndKeys(dryRun));
    return `The rules are unchanged: still revision ${dryRun.revision}.`;
  }
  return {
    title: `Replace revision ${dryRun.revision}?`,
    verb: "Reload",
    details: preview(dryRun),
    async act() {
      const { revision, time } = await change("ReloadConfig", {
        precondition: dryRun.precondition,
      });
      return `Revision ${revision} applies from ${dateAndHour(time)}.`;
    },
  };
}

async function exportRules() {
  const pages = await allPages((page_token) => ask("ExportConfig", { page_token }));
  download(`world-revision-${pages[0].revision}.toml`, new Blob(pages.map(({ toml }) => toml)));
  return `Downloaded revision ${pages[0].revision}.`;
}

/** @returns {import("./layout.js").View} */
export function rulesView() {
  const revision = html("p");
  const findings = stack();
  return {
    element: html(
      "div",
      { class: "view" },
      card(
        "Reload the world file",
        html(
          "p",
          {},
          "The server reads its world file again. You see what would change before anything does, and the past keeps the rules that it had.",
        ),
        form("Preview the reload", [], () => confirmPreview(() => previewReload(findings))),
        findings,
      ),
      card(
        "The rules in force",
        revision,
        row(actionButton("Download as a world file", exportRules)),
      ),
    ),
    async refresh({ status }) {
      setText(
        revision,
        `Revision ${status.revision}, with ${countOf(status.zone_count, "zone")} and the seed ${status.seed}.`,
      );
    },
  };
}
