import { firstIndex } from './format.js';

/** @import {Marker} from './format.js' */
/** @import {Cursor, FiredEvent, Pass} from './playback.js' */
/** @import {Sequence} from './sequence.js' */

/** @typedef {'all' | 'gameplay' | 'cosmetic'} Kinds */
/** @typedef {{from: number, fromCounts: boolean, to: number, kinds: Kinds, times: number, pass: Pass}} Leg */

/** The members of a cursor that has reached no Wait. */
export const noWait = { bWaiting: false, waitFrame: null, repeat: 0 };

/**
 * Takes a position within 1e-9 of a whole frame for that frame. Adding 0 makes -0 plain.
 * @type {(frame: number) => number}
 */
export const snap = (frame) => Math.abs(frame - Math.round(frame)) <= 1e-9 ? Math.round(frame) + 0 : frame;

/** One tick or skip: where the cursor ends, and the events on its way. */
export class Journey {
  /** @type {Leg[]} */ #legs = [];
  #sequence; #markers; #start; #end; #loop; #sign; #first; #last;

  /**
   * @param {Sequence} sequence
   * @param {{start: number, end: number, loop: boolean}} range
   * @param {Cursor} cursor A copy, which this changes.
   */
  constructor(sequence, { start, end, loop }, cursor) {
    this.cursor = cursor;
    this.#sequence = sequence;
    this.#markers = sequence.manifest.markers ?? [];
    this.#start = start;
    this.#end = end;
    this.#loop = loop;
    this.#sign = cursor.direction === 'Forward' ? 1 : -1;
    this.#first = this.#sign > 0 ? start : end;
    this.#last = this.#sign > 0 ? end : start;
  }

  /** @param {number} distance In frames. */
  tick(distance) {
    const wait = this.#currentWait(), from = this.#within(), to = snap(from + this.#sign * distance);
    if (wait && this.cursor.bWaiting) this.#stayAt(wait, from, to);
    else this.#advance(wait, from, to);
  }

  skip() {
    const { cursor } = this, left = this.#currentWait(), from = left?.frame ?? this.#within();
    const target = this.#sign > 0 ? this.#markerAhead('Skip', from, false, this.#end)
      : this.#markers.findLast(({ kind, frame }) => kind === 'Skip' && frame < from && frame >= this.#start);
    cursor.frame = target?.frame ?? this.#last;
    this.#cross(from, !left && from === this.#first, cursor.frame, 'gameplay');
    Object.assign(cursor, noWait);
    const wait = target && this.#markerAhead('Wait', target.frame, true, target.frame);
    if (wait) Object.assign(cursor, { bWaiting: true, waitFrame: wait.frame, repeat: 1, frame: this.#loopStart(wait) });
    if (cursor.frame === this.#last && !this.#loop && !wait) cursor.status = 'Completed';
    else if (cursor.status !== 'Playing') cursor.status = 'Paused';
  }

  /**
   * Goes where another playhead is. That one does the waiting, and while a Wait loops, gives the loop as its range.
   * @param {number} to
   * @param {boolean} played Whether it played there, and so crossed events.
   * @param {boolean} waiting
   */
  follow(to, played, waiting) {
    const { cursor } = this, from = cursor.frame, backwards = this.#sign * (to - from) < 0, current = this.#currentWait();
    const last = waiting && this.#loop ? this.#markerAhead('Wait', this.#end, true, this.#end) : undefined;
    if (last && last !== current && this.#loopStart(last) === this.#start) {
      if (played) this.#crossOn(current, from, last.frame);
      Object.assign(cursor, { waitFrame: last.frame, repeat: 0 });
      if (played) this.#stayAt(last, last.frame, last.frame + to - this.#start);
    } else if (played && backwards && current && this.#loopStart(current) <= to) {
      this.#stayAt(current, from, current.frame + to - this.#loopStart(current));
    } else if (played && !backwards && to !== from) {
      this.#crossOn(current, from, to);
      if (to > (cursor.waitFrame ?? -1)) Object.assign(cursor, noWait);
    } else if (to !== from) {
      cursor.bLoopedThisTick = played && this.#loop;
      if (cursor.bLoopedThisTick) this.#crossOn(current, from, this.#last);
      Object.assign(cursor, noWait, { lap: cursor.lap + Number(backwards) });
      if (cursor.bLoopedThisTick) this.#cross(this.#first, true, to, 'all');
    }
    Object.assign(cursor, { frame: to, bWaiting: waiting });
  }

  /** @returns {Generator<FiredEvent>} */
  *events() {
    for (const { from, fromCounts, to, kinds, times, pass } of this.#legs) {
      const events = this.#sequence.eventsBetween(from, to, fromCounts)
        .filter(({ cosmetic }) => kinds === 'all' || cosmetic === (kinds === 'cosmetic'));
      for (let i = 0; i < times && events.length; i++) {
        const now = kinds === 'cosmetic' ? { ...pass, repeat: pass.repeat + i } : { ...pass, lap: pass.lap + i };
        for (const event of events) yield { ...event, pass: now };
      }
    }
  }

  /**
   * Adds the events on the way to a frame, that many times over. Inside the loop of a Wait only cosmetic ones fire.
   * @param {number} from
   * @param {boolean} fromCounts
   * @param {number} to
   * @param {Kinds} kinds
   */
  #cross(from, fromCounts, to, kinds, times = 1) {
    const { lap, waitFrame, repeat } = this.cursor;
    const pass = kinds === 'cosmetic' ? { lap, waitFrame: waitFrame ?? 0, repeat } : { lap, waitFrame: 0, repeat: 0 };
    if (this.#sign * (to - from) >= 0) this.#legs.push({ from, fromCounts, to, kinds, times, pass });
  }

  /**
   * Crosses the frames within one lap. A cursor that was released finishes the lap of its loop, and what is on the Wait has fired.
   * @param {Marker | undefined} released
   * @param {number} from
   * @param {number} to
   */
  #crossOn(released, from, to) {
    if (released) this.#cross(from, false, Math.min(to, released.frame - 1), 'cosmetic');
    this.#cross(released?.frame ?? from, !released && from === this.#first && to !== from, to, 'all');
  }

  /**
   * @param {Marker | undefined} released
   * @param {number} from
   * @param {number} to
   */
  #advance(released, from, to) {
    const { cursor } = this, overshoot = this.#sign * (to - this.#last);
    const wait = this.#markerAhead('Wait', released?.frame ?? from, !released && from === this.#first && to !== from, to);
    cursor.frame = wait?.frame ?? (overshoot < 0 ? to : this.#last);
    if (wait && from === wait.frame) this.#cross(from, true, from, 'all');
    else this.#crossOn(released, from, cursor.frame);
    if (wait) return this.#reach(wait, to);
    if (overshoot >= 0 && !this.#loop) cursor.status = 'Completed';
    if (cursor.status === 'Completed' || cursor.frame > (cursor.waitFrame ?? -1)) Object.assign(cursor, noWait);
    if (overshoot > 0 && this.#loop) this.#wrap(overshoot);
  }

  /** @param {number} overshoot */
  #wrap(overshoot) {
    const { cursor } = this, length = this.#end - this.#start, to = snap(this.#first + overshoot);
    Object.assign(cursor, noWait, { bLoopedThisTick: true, lap: cursor.lap + 1 });
    const wait = this.#markerAhead('Wait', this.#first, true, to);
    if (wait) {
      this.#cross(this.#first, true, wait.frame, 'all');
      return this.#reach(wait, to);
    }
    const into = snap(overshoot % length) || length, wholeLaps = Math.round((overshoot - into) / length);
    this.#cross(this.#first, true, this.#last, 'all', wholeLaps);
    cursor.lap += wholeLaps;
    cursor.frame = this.#first + this.#sign * into;
    this.#cross(this.#first, true, cursor.frame, 'all');
  }

  /**
   * @param {Marker} wait
   * @param {number} to
   */
  #reach(wait, to) {
    Object.assign(this.cursor, { bWaiting: true, waitFrame: wait.frame, repeat: 0 });
    this.#stayAt(wait, wait.frame, to);
  }

  /**
   * Holds on a Wait, or runs on in its loop. Events are on whole frames, so the last in the loop is one before the Wait.
   * @param {Marker} wait
   * @param {number} from
   * @param {number} to
   */
  #stayAt(wait, from, to) {
    const { cursor } = this, start = this.#loopStart(wait), length = wait.frame - start, last = wait.frame - 1;
    cursor.frame = length ? to : wait.frame;
    if (!length) return;
    this.#cross(from, false, Math.min(to, last), 'cosmetic');
    if (to < wait.frame) return;
    const rest = to - wait.frame, into = snap(rest % length) % length, wholeLaps = Math.round((rest - into) / length);
    cursor.repeat++;
    this.#cross(start, true, last, 'cosmetic', wholeLaps);
    cursor.repeat += wholeLaps;
    cursor.frame = snap(start + into);
    this.#cross(start, true, Math.min(cursor.frame, last), 'cosmetic');
  }

  /** Returns the cursor's frame, brought into the range if it was made under other settings. */
  #within() {
    return Math.min(Math.max(snap(this.cursor.frame), this.#start), this.#end);
  }

  /** @param {Marker} wait */
  #loopStart({ frame, loopFrames = 0 }) {
    return Math.max(frame - Math.max(loopFrames, 0), this.#start);
  }

  /** Returns the Wait that the cursor has reached and not left behind. It forgets one that the range no longer holds. */
  #currentWait() {
    const frame = this.cursor.waitFrame ?? -1, wait = this.#markerAhead('Wait', frame, true, frame);
    if (!wait) Object.assign(this.cursor, noWait);
    return wait;
  }

  /**
   * Returns the first marker of a kind on the way forward to a frame. In reverse there is none.
   * @param {Marker['kind']} kind
   * @param {number} from
   * @param {boolean} fromCounts
   * @param {number} to
   * @returns {Marker | undefined}
   */
  #markerAhead(kind, from, fromCounts, to) {
    const markers = this.#markers, first = firstIndex(markers, ({ frame }) => frame > from || fromCounts && frame === from);
    for (let i = first; this.#sign > 0 && i < markers.length && markers[i].frame <= Math.min(to, this.#end); i++) {
      if (markers[i].kind === kind && markers[i].frame >= this.#start) return markers[i];
    }
    return undefined;
  }
}
