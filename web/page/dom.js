// Finding and making elements. Text only ever goes in as text, never as markup.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} called ${id}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * Leaves text that is already right alone, so that it can be selected.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onClick(id, action) {
  find(id, HTMLElement).addEventListener("click", action);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error ?? ""));

/** @param {unknown} error What went wrong, or null to clear the message. */
export function showError(error) {
  const box = find("error-box", HTMLElement);
  box.hidden = error === null;
  setText(find("error", HTMLElement), messageOf(error));
  box.scrollIntoView({ block: "nearest" });
}

const NOTICE_MS = 7000;
let noticeTimer = 0;

/** @param {string} text Shown over the picture for a while. It is empty to clear it. */
export function showNotice(text) {
  const notice = find("notice", HTMLElement);
  setText(notice, text);
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => setText(notice, ""), NOTICE_MS);
}
