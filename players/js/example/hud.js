// All that the page shows over the picture. A sequence's words go in as text, never as HTML.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new TypeError(`The page lacks #${id}.`);
  return found;
}

/** @type {(tag: string, textContent: string, className?: string) => HTMLElement} */
const create = (tag, textContent, className = '') => Object.assign(document.createElement(tag), { textContent, className });

/** @type {Map<string, HTMLElement>} */
const lines = new Map();

/**
 * @param {string} bindingId
 * @param {string} speaker
 * @param {string} text
 */
export function showSubtitle(bindingId, speaker, text) {
  lines.get(bindingId)?.remove();
  if (!text) return;
  const line = create('p', text);
  if (speaker) line.prepend(create('b', `${speaker}: `));
  lines.set(bindingId, line);
  element('subtitles', HTMLElement).append(line);
}

/** @param {number} amount */
export function showFade(amount) {
  element('fade', HTMLElement).style.opacity = String(amount);
}

/** @param {import('cueline-player').SequenceEvent} event */
export function showEvent({ value, parameters }) {
  const name = typeof value === 'string' ? value : JSON.stringify(value);
  const details = Object.entries(parameters).map((pair) => pair.join(': ')).join(', ');
  const most = 6, events = element('events', HTMLElement), line = create('p', details ? `${name} (${details})` : name);
  line.addEventListener('animationend', () => line.remove());
  events.append(line);
  if (events.childElementCount > most) events.firstElementChild?.remove();
}

/**
 * @param {string[]} errors
 * @param {string[]} warnings
 */
export function showProblems(errors, warnings) {
  const folded = document.createElement('details');
  folded.hidden = !warnings.length;
  folded.append(create('summary', warnings.length === 1 ? '1 warning' : `${warnings.length} warnings`), ...warnings.map((text) => create('p', text)));
  element('problems', HTMLElement).replaceChildren(...errors.map((text) => create('p', text, 'error')), folded);
}

/** @param {boolean} connected */
export function showConnection(connected) {
  Object.assign(element('connection', HTMLElement), connected ? { textContent: 'Live', className: 'live' } : { textContent: 'Reconnecting…', className: '' });
}
