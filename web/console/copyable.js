// A secret that is shown so that it can be copied.
import { actionButton } from "./actions.js";
import { field } from "./fields.js";

/** @type {(label: string, value: string) => HTMLElement} */
export function copyable(label, value) {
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
  element.classList.add("copyable");
  element.append(actionButton("Copy", copy, { "aria-label": `Copy the ${label.toLowerCase()}` }));
  return element;
}
