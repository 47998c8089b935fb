/** @import {Rotator, Track, ValueType, Vector} from './format.js' */
/** @import {Sequence} from './sequence.js' */

/** @typedef {{Float: number, Vector: Vector, Rotator: Rotator, Bool: boolean, Name: string, String: string}} Values */

/** The tracks that drive one binding: for each path and type of value, the first that is not muted. */
export class Properties {
  /** @type {Map<string, Track[]>} */
  #tracks = new Map();
  #sequence;

  /** @param {Sequence} sequence */
  constructor(sequence) {
    this.#sequence = sequence;
  }

  /** @param {Track} track */
  add(track) {
    const { propertyPath: path, trackType, bMuted } = track, fires = trackType === 'Event' || trackType === 'Audio';
    if (path && !bMuted && !fires) this.#tracks.set(path, [...this.#tracks.get(path) ?? [], track]);
  }

  /**
   * Lists what a pattern's group captures of the paths that it matches.
   * @param {RegExp} pattern
   * @returns {string[]}
   */
  names(pattern) {
    return [...this.#tracks.keys()].flatMap((path) => pattern.exec(path)?.[1] ?? []);
  }

  /**
   * Lists the rest of each path that starts with a prefix.
   * @param {string} prefix
   * @returns {string[]}
   */
  after(prefix) {
    return [...this.#tracks.keys()].filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
  }

  /**
   * Returns a property's value on a frame, or undefined if no track of that type drives it.
   * @template {ValueType} T
   * @param {string} path
   * @param {T} type
   * @param {number} frame
   * @returns {Values[T] | undefined}
   */
  at(path, type, frame) {
    const track = this.#tracks.get(path)?.find(({ keyframes }) => keyframes[0].valueType === type);
    return /** @type {Values[T] | undefined} */ (track && this.#sequence.sample(track.trackId, frame));
  }

  /**
   * Returns a property that may be a Name or a String.
   * @param {string} path
   * @param {number} frame
   * @returns {string | undefined}
   */
  text(path, frame) {
    return this.at(path, 'Name', frame) ?? this.at(path, 'String', frame);
  }
}
