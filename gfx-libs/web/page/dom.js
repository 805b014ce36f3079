/**
 * Returns the page's element with this id.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

/**
 * Returns a button of the bar. A click leaves the focus where it was, or Space would press the button again in play.
 * @param {string} id
 * @param {() => void} onClick
 */
export function barButton(id, onClick) {
  const button = element(id, HTMLButtonElement);
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("click", onClick);
  return button;
}
