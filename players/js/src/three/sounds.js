import { firstIndex, valueOf } from '../format.js';

/** @import {Keyframe, Track} from '../format.js' */
/** @import {Cursor} from '../playback.js' */
/** @import {Sequence} from '../sequence.js' */
/** @import {Properties} from './properties.js' */

/**
 * What an Audio track plays from now on, in place of what it played before.
 * @typedef {object} Sound
 * @property {string} trackId
 * @property {string} bindingId
 * @property {string} file As the key names it. Empty is silence.
 * @property {number} seconds How far into the file to start, which may be past its end.
 * @property {number} rate
 */

/** Says when each Audio track's sound starts and stops. Only playing forward is heard. */
export class Sounds {
  /** @type {Map<Track, Keyframe | undefined>} The key that each track is sounding. */
  #sounding;
  #properties; #fps; #rate = 1; #frame = 0;

  /**
   * @param {Sequence} sequence
   * @param {ReadonlyMap<string, Properties>} properties By binding.
   */
  constructor({ tracks, fps }, properties) {
    this.#properties = properties;
    this.#sounding = new Map(tracks.filter((track) => track.trackType === 'Audio' && !track.bMuted).map((track) => [track, undefined]));
    this.#fps = fps;
  }

  /**
   * @param {Cursor | undefined} cursor With none, all is silent.
   * @returns {Sound[]}
   */
  changes(cursor) {
    const { frame = 0, playbackRate: rate = 1 } = cursor ?? {};
    const heard = cursor?.status === 'Playing' && cursor.direction === 'Forward';
    const jumped = frame < this.#frame || cursor?.bLoopedThisTick || rate !== this.#rate;
    [this.#frame, this.#rate] = [frame, rate];
    const sounds = [];
    for (const [track, before] of this.#sounding) {
      const { trackId, bindingId, keyframes } = track;
      const latest = keyframes[firstIndex(keyframes, ({ frameNumber }) => frameNumber > frame) - 1];
      const key = heard && latest && valueOf(latest) ? latest : undefined;
      if (key === before && !(key && jumped)) continue;
      this.#sounding.set(track, key);
      const seconds = key ? this.#position(bindingId, key, frame) : 0;
      sounds.push({ trackId, bindingId, file: key ? String(valueOf(key)) : '', seconds, rate });
    }
    return sounds;
  }

  /**
   * Returns how far into its file a key's sound is. A shot that starts inside a sound gives its key an offset.
   * @param {string} bindingId
   * @param {Keyframe} key
   * @param {number} frame
   * @returns {number}
   */
  #position(bindingId, { frameNumber }, frame) {
    const offset = this.#properties.get(bindingId)?.at('Audio.Offset', 'Float', frameNumber) ?? 0;
    return Math.max(offset, 0) + (frame - frameNumber) / this.#fps;
  }
}
