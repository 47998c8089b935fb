export { load, Sequence } from './sequence.js';
export { Playback } from './playback.js';
export { clipSeconds, Evaluator } from './evaluator.js';
export { EventHistory } from './history.js';
export { quaternionOf } from './rotation.js';

/** @typedef {import('./evaluator.js').Camera} Camera */
/** @typedef {import('./evaluator.js').ClipCue} ClipCue */
/** @typedef {import('./evaluator.js').Origin} Origin */
/** @typedef {import('./evaluator.js').Pose} Pose */
/** @typedef {import('./evaluator.js').Results} Results */
/** @typedef {import('./evaluator.js').SoundCue} SoundCue */
/** @typedef {import('./format.js').Binding} Binding */
/** @typedef {import('./format.js').Manifest} Manifest */
/** @typedef {import('./format.js').Rotator} Rotator */
/** @typedef {import('./format.js').Track} Track */
/** @typedef {import('./format.js').Value} Value */
/** @typedef {import('./format.js').Vector} Vector */
/** @typedef {import('./playback.js').Cursor} Cursor */
/** @typedef {import('./playback.js').FiredEvent} FiredEvent */
/** @typedef {import('./playback.js').Settings} Settings */
/** @typedef {import('./playback.js').Step} Step */
/** @typedef {import('./rotation.js').Quaternion} Quaternion */
/** @typedef {import('./sequence.js').Sample} Sample */
/** @typedef {import('./sequence.js').SequenceEvent} SequenceEvent */
