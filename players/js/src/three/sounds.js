/** @import {Evaluator} from '../evaluator.js' */
/** @import {Cursor} from '../playback.js' */

/**
 * What an Audio track plays from now on, in place of what it played before.
 * @typedef {object} Sound
 * @property {string} trackId
 * @property {string} bindingId
 * @property {string} file As the key names it. Empty is silence.
 * @property {number} seconds How far into the file to start, which may be past its end.
 * @property {number} rate
 */

/**
 * Says when each Audio track's sound starts and stops. Only playing forward is heard.
 * A sound runs on while a Wait holds, and the next key still ends it.
 */
export class Sounds {
  /** @type {Map<string, number>} The key that each track is sounding. */
  #sounding = new Map();
  /** @type {Cursor | undefined} */
  #before;
  #evaluator;

  /** @param {Evaluator} evaluator */
  constructor(evaluator) {
    this.#evaluator = evaluator;
  }

  /**
   * @param {Cursor | undefined} cursor With none, all is silent.
   * @param {boolean} [skipped] Whether it got there at once.
   * @returns {Sound[]}
   */
  changes(cursor, skipped = false) {
    const { frame = 0, playbackRate: rate = 1 } = cursor ?? {}, before = this.#before;
    const heard = cursor?.status === 'Playing' && cursor.direction === 'Forward';
    const jumped = skipped || cursor?.bLoopedThisTick || frame < (before?.frame ?? 0) || rate !== (before?.playbackRate ?? 1);
    this.#before = cursor && { ...cursor };
    return this.#evaluator.sounds(frame).flatMap(({ trackId, bindingId, key: latest, file, seconds }) => {
      const key = heard ? latest : -1;
      if (key === (this.#sounding.get(trackId) ?? -1) && (key < 0 || !jumped)) return [];
      this.#sounding.set(trackId, key);
      return key < 0 ? { trackId, bindingId, file: '', seconds: 0, rate } : { trackId, bindingId, file, seconds, rate };
    });
  }
}
