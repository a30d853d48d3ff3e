// Invitations to a world that is served over TLS.
import { fill, html, update } from "../lib/dom.js";
import { countOf } from "../lib/format.js";
import { actionButton, form, rowButton, withSaveWarning } from "./actions.js";
import { confirmed } from "./confirm.js";
import { checkbox, field } from "./fields.js";
import { card, note, row, stack, table } from "./layout.js";
import { ask, author } from "./session.js";

/** @type {(label: string, value: string) => HTMLElement} */
function copyable(label, value) {
  const { element, input } = field(label, { value, readonly: true });
  async function copy() {
    input.select();
    try {
      await navigator.clipboard.writeText(value);
      return "Copied.";
    } catch {
      return "The browser refuses the clipboard. The text is selected, for you to copy.";
    }
  }
  element.append(
    row(actionButton("Copy", copy, { "aria-label": `Copy the ${label.toLowerCase()}` })),
  );
  return element;
}

/** @param {string} name */
async function revoke(name) {
  const effect = "It stops working, and every stream that was opened with it is closed.";
  if (!(await confirmed(`Revoke the invitation of ${name}?`, "Revoke", effect))) return;
  const reply = await ask("RevokeInvitation", { author: author(), name });
  return withSaveWarning(
    `Revoked, and closed ${countOf(reply.invitation.streams, "stream")}.`,
    reply,
  );
}

/** @returns {import("./layout.js").View} */
export function invitationsView() {
  const name = field("Name", { maxlength: 32 }, "Leave it empty for the shared invitation");
  const address = field(
    "Address",
    { placeholder: "play.example.org" },
    "Where players reach the server",
  );
  const unpinned = checkbox("Leave out the fingerprint, since an authority renews the certificate");
  const [result, list] = [stack(), stack()];

  /** @param {Api.Some<Api.InviteRequest>} request */
  async function invite(request) {
    const reply = await ask("Invite", {
      ...request,
      author: author(),
      address: address.text(),
      unpinned: unpinned.input.checked,
    });
    fill(
      result,
      copyable("Invitation", reply.invitation),
      reply.sky_page && copyable("Link to the sky page", reply.sky_page),
      reply.name &&
        note(
          `This is for ${reply.name}. The server keeps only its hash, so it cannot be shown again.`,
        ),
    );
    return withSaveWarning("The invitation is ready.", reply);
  }

  async function renew() {
    const effect =
      "Every copy of the shared invitation stops working. Players who are connected stay until you kick them.";
    if (await confirmed("Renew the shared invitation?", "Renew", effect))
      return invite({ renew: true });
  }

  return {
    element: html(
      "div",
      { class: "view" },
      card(
        "Invite someone",
        form("Get an invitation", [name, address, unpinned], () => invite({ name: name.text() })),
        result,
      ),
      stack(
        card("Named invitations", list),
        card(
          "The shared invitation",
          note("If it has leaked, make a new one."),
          row(actionButton("Renew…", renew, { class: "risky" })),
        ),
      ),
    ),
    async refresh() {
      const { invitations } = await ask("ListInvitations", { author: author() });
      const rowOf = (/** @type {Api.Invitation} */ each) => [
        each.name,
        String(each.streams),
        row(rowButton("Revoke", each.name, () => revoke(each.name), true)),
      ];
      update(list, invitations, () => [
        table(["Name", "Open streams", ""], invitations.map(rowOf), "There are none."),
      ]);
    },
  };
}
