import { Journey, noWait, snap } from './journey.js';

/** @import {Sequence, SequenceEvent} from './sequence.js' */

/** @typedef {'Stopped' | 'Playing' | 'Paused' | 'Scrubbing' | 'Completed'} Status */
/** @typedef {'Forward' | 'Reverse'} Direction */

/**
 * @typedef {object} Settings
 * @property {boolean} [loop]
 * @property {boolean} [reverse]
 * @property {number} [rate] 1 by default.
 * @property {number} [startFrame]
 * @property {number} [endFrame] 0, the default, is the duration.
 * @property {boolean} [clampScrubs] On by default.
 */

/**
 * The whole state of playback, which the caller keeps. It is plain data that no call changes, so to keep one is to save the state.
 * @typedef {object} Cursor
 * @property {number} frame
 * @property {number} timeSeconds
 * @property {Status} status
 * @property {Direction} direction
 * @property {number} playbackRate
 * @property {boolean} bLoopedThisTick
 * @property {boolean} bCompleted
 * @property {boolean} bWaiting
 * @property {number | null} waitFrame The Wait marker that was reached and is not yet left behind.
 * @property {number} lap It grows whenever events are to fire anew: on a wrap, a restart, a seek back or a change of direction.
 * @property {number} repeat The laps of a Wait's loop.
 */

/** @typedef {{lap: number, waitFrame: number, repeat: number}} Pass Tells apart the times that one event fires. */
/** @typedef {SequenceEvent & {pass: Pass}} FiredEvent */

/** @typedef {'InvalidSequence' | 'InvalidFrameRange' | 'InvalidPlaybackRate' | 'InvalidDeltaSeconds' | 'ScrubFrameOutOfRange'} PlaybackIssue */

/**
 * With any issue the cursor is as it was. The events are worked out as they are read, once.
 * @typedef {{cursor: Cursor, issues: {type: PlaybackIssue}[], events: Iterable<FiredEvent>, skipped?: boolean}} Step
 */

/** A sequence and the settings to play it by. It keeps no state: a cursor goes in, and a new one comes out. */
export class Playback {
  #sequence; #loop; #reverse; #rate; #start; #end; #clampScrubs;

  /**
   * @param {Sequence} sequence
   * @param {Settings} [settings]
   */
  constructor(sequence, { loop = false, reverse = false, rate = 1, startFrame = 0, endFrame = 0, clampScrubs = true } = {}) {
    this.#sequence = sequence;
    this.#loop = loop;
    this.#reverse = reverse;
    this.#rate = rate;
    this.#start = startFrame;
    this.#end = endFrame || sequence.durationFrames;
    this.#clampScrubs = clampScrubs;
  }

  /** @returns {Cursor} */
  newCursor() {
    const direction = this.#reverse ? 'Reverse' : 'Forward', [frame] = this.#ends(direction);
    return {
      frame, timeSeconds: frame / this.#sequence.fps, status: 'Stopped', direction, playbackRate: this.#rate,
      bLoopedThisTick: false, bCompleted: false, lap: 1, ...noWait,
    };
  }

  /**
   * @param {Cursor} cursor
   * @param {Direction} [direction] By default that of the settings.
   * @returns {Step}
   */
  play(cursor, direction = this.#reverse ? 'Reverse' : 'Forward') {
    const [first, last] = this.#ends(direction), frame = this.#within(cursor.frame);
    const from = direction === 'Reverse' ? { ...cursor, ...noWait } : cursor;
    const restarts = !this.#loop && frame === last && (from.waitFrame ?? null) === null;
    const lap = cursor.lap + Number(restarts || direction !== cursor.direction);
    return this.#refuse(cursor) ?? this.#step(from, { status: 'Playing', direction, frame: restarts ? first : frame, lap });
  }

  /**
   * @param {Cursor} cursor
   * @returns {Step}
   */
  pause(cursor) {
    return this.#refuse(cursor) ?? this.#step(cursor, { status: 'Paused' });
  }

  /**
   * @param {Cursor} cursor
   * @param {number} frame
   * @returns {Step}
   */
  scrub(cursor, frame) {
    const allowed = Number.isFinite(frame) && (this.#clampScrubs || this.#within(frame) === snap(frame));
    const to = this.#within(frame);
    const back = cursor.direction === 'Reverse' ? to > cursor.frame : to < cursor.frame || to <= (cursor.waitFrame ?? -1);
    return this.#refuse(cursor, !allowed && 'ScrubFrameOutOfRange')
      ?? this.#step(cursor, { status: 'Scrubbing', frame: to, lap: cursor.lap + Number(back), ...noWait });
  }

  /**
   * @param {Cursor} cursor
   * @param {number} rate
   * @returns {Step}
   */
  setRate(cursor, rate) {
    return this.#refuse(cursor, !isRate(rate) && 'InvalidPlaybackRate') ?? this.#step(cursor, { playbackRate: rate });
  }

  /**
   * @param {Cursor} cursor
   * @param {number} seconds
   * @returns {Step}
   */
  tick(cursor, seconds) {
    const isDelta = seconds >= 0 && seconds < Infinity;
    const refusal = this.#refuse(cursor, !isRate(cursor.playbackRate) && 'InvalidPlaybackRate', !isDelta && 'InvalidDeltaSeconds');
    if (refusal) return refusal;
    if (cursor.status !== 'Playing' || !seconds) return this.#step(cursor, {});
    const distance = Math.min(seconds * this.#sequence.fps * cursor.playbackRate, Number.MAX_VALUE / 2);
    return this.#travel(cursor, (journey) => journey.tick(distance));
  }

  /**
   * Moves to the next Skip marker, or else the end, and fires the events on the way that are not cosmetic.
   * @param {Cursor} cursor
   * @returns {Step}
   */
  skip(cursor) {
    return this.#refuse(cursor) ?? { ...this.#travel(cursor, (journey) => journey.skip()), skipped: true };
  }

  /**
   * Ends a wait.
   * @param {Cursor} cursor
   * @returns {Step}
   */
  release(cursor) {
    return this.#refuse(cursor) ?? this.#step(cursor, { bWaiting: false });
  }

  /**
   * Takes up the place of a playhead that something else runs, such as the editor's.
   * Where that has played there, the step has the events on the way.
   * @param {Cursor} cursor
   * @param {Pick<Cursor, 'frame' | 'status' | 'direction' | 'playbackRate'> & {bWaiting?: boolean}} playhead
   * @returns {Step}
   */
  follow(cursor, { frame, status, direction, playbackRate, bWaiting = false }) {
    const played = cursor.status === 'Playing' && status !== 'Scrubbing' && status !== 'Stopped' && direction === cursor.direction;
    return this.#refuse(cursor)
      ?? this.#travel({ ...cursor, status, direction, playbackRate }, (journey) => journey.follow(frame, played, bWaiting));
  }

  /**
   * @param {Cursor} cursor
   * @param {(journey: Journey) => void} move
   * @returns {Step}
   */
  #travel(cursor, move) {
    const range = { start: this.#start, end: this.#end, loop: this.#loop };
    const journey = new Journey(this.#sequence, range, { ...cursor, bLoopedThisTick: false });
    move(journey);
    return this.#step(cursor, journey.cursor, journey.events());
  }

  /**
   * @param {Direction} direction
   * @returns {[first: number, last: number]}
   */
  #ends(direction) {
    return direction === 'Forward' ? [this.#start, this.#end] : [this.#end, this.#start];
  }

  /** @param {number} frame */
  #within(frame) {
    return Math.min(Math.max(snap(frame), this.#start), this.#end);
  }

  /**
   * @param {Cursor} cursor
   * @param {(PlaybackIssue | false)[]} more
   * @returns {Step | undefined}
   */
  #refuse(cursor, ...more) {
    const types = new Set(more.filter((type) => type !== false));
    if (this.#sequence.errors.length) types.add('InvalidSequence');
    else if (!(this.#start >= 0 && this.#start < this.#end && this.#end <= this.#sequence.durationFrames)) types.add('InvalidFrameRange');
    if (!isRate(this.#rate)) types.add('InvalidPlaybackRate');
    return types.size ? { cursor: { ...cursor, bLoopedThisTick: false }, issues: [...types].map((type) => ({ type })), events: [] } : undefined;
  }

  /**
   * @param {Cursor} before
   * @param {Partial<Cursor>} change
   * @param {Iterable<FiredEvent>} [events]
   * @returns {Step}
   */
  #step(before, change, events = []) {
    const cursor = { ...before, bLoopedThisTick: false, ...change };
    cursor.timeSeconds = cursor.frame / this.#sequence.fps;
    cursor.bCompleted = cursor.status === 'Completed';
    return { cursor, issues: [], events };
  }
}

/** @type {(rate: number) => boolean} */
const isRate = (rate) => rate > 0 && rate < Infinity;
