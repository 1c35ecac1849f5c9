// Building elements. Strings always become text nodes, so nothing from a file can become markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @param {...(Node | string)} children
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** @type {(label: string, title: string, onclick: () => void) => HTMLButtonElement} */
export const button = (label, title, onclick) => make("button", { type: "button", title, onclick }, label);

/** A description from the reference, with what stands between backticks set as code. @param {string} text */
export const prose = (text) =>
  make("p", { className: "prose" }, ...text.split("`").map((part, index) => (index % 2 ? make("code", {}, part) : part)));
