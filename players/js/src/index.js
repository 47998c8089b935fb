export { load, Sequence } from './sequence.js';
export { Playback } from './playback.js';

/** @typedef {import('./format.js').Binding} Binding */
/** @typedef {import('./format.js').Manifest} Manifest */
/** @typedef {import('./format.js').Rotator} Rotator */
/** @typedef {import('./format.js').Track} Track */
/** @typedef {import('./format.js').Value} Value */
/** @typedef {import('./format.js').Vector} Vector */
/** @typedef {import('./playback.js').Cursor} Cursor */
/** @typedef {import('./playback.js').Settings} Settings */
/** @typedef {import('./playback.js').Step} Step */
/** @typedef {import('./sequence.js').Sample} Sample */
/** @typedef {import('./sequence.js').SequenceEvent} SequenceEvent */
