/** @import {FiredEvent, Pass} from './playback.js' */

/** Remembers which events have fired. Keep one beside each cursor, and do not roll it back. */
export class EventHistory {
  /** @type {Map<number, Pass>} */
  #latest = new Map();

  /**
   * Returns false if an event has fired before and is only being simulated again, after a rollback.
   * @param {FiredEvent} event
   * @returns {boolean}
   */
  isNew({ id, pass }) {
    const before = this.#latest.get(id);
    if (before && (pass.lap - before.lap || pass.waitFrame - before.waitFrame || pass.repeat - before.repeat) <= 0) return false;
    this.#latest.set(id, pass);
    return true;
  }
}
