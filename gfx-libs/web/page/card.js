// The card that covers the page while there is no game to show.

import { element } from "./dom.js";

const cover = element("cover", HTMLElement);
const field = element("name", HTMLInputElement);
const button = element("card-button", HTMLButtonElement);

/**
 * With `name`, the card has a field that starts with it.
 * @param {string} title
 * @param {string} text
 * @param {{ label: string, name?: string, run: (name: string) => void }} [action]
 */
export function showCard(title, text, action) {
  element("card-title", HTMLElement).textContent = title;
  element("card-text", HTMLElement).textContent = text;
  button.textContent = action?.label ?? "";
  button.hidden = !action;
  field.value = action?.name ?? "";
  field.hidden = action?.name === undefined;
  cover.hidden = false;
  element("card", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    action?.run(field.value.trim());
  };
  (field.hidden ? button : field).focus();
}

export function hideCard() {
  cover.hidden = true;
}

export function isCardShown() {
  return !cover.hidden;
}
