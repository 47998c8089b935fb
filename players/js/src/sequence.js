import { decode, isBinary } from './binary.js';
import { defaultSpecs, ease } from './easing.js';
import { firstIndex, valueOf } from './format.js';
import { modelErrors } from './validate.js';

/** @import {Binding, Export, Keyframe, Manifest, Parameters, Rotator, Spec, Track, Value, ValueType, Vector} from './format.js' */
/** @import {Issue} from './validate.js' */

/**
 * @typedef {object} SequenceEvent
 * @property {number} id Its place among the export's events: the same on every machine, and in the C player.
 * @property {string} trackId
 * @property {string} bindingId
 * @property {string} keyframeId The same in every export of the sequence.
 * @property {number} frame
 * @property {Value} value
 * @property {Readonly<Parameters>} parameters
 * @property {boolean} cosmetic
 */

/**
 * A line of `cueline sample`.
 * @typedef {object} Sample
 * @property {string} trackId
 * @property {number} frame
 * @property {ValueType} valueType
 * @property {Value} value
 * @property {string} sourceKeyframeId
 * @property {string} targetKeyframeId
 */

/**
 * Reads an export. It throws for anything else, and lists a sequence's own errors in `errors`.
 * @param {string | ArrayBuffer | Uint8Array | object} source The bytes of a .cueb or a JSON file; its text; or what
 *   JSON.parse makes of that, which must not change afterwards.
 * @returns {Sequence}
 */
export function load(source) {
  const file = parse(source);
  if (file?.format !== 'cueline.sequence' || !file.sequence) {
    throw new TypeError('This is no Cueline export: it needs "format": "cueline.sequence", and a "sequence".');
  }
  const sequence = new Sequence(file);
  const shaped = sequence.tracks.some((track) => track.keyframes.some(({ editor }) => editor?.tangents || editor?.curveSlice));
  if (file.version !== 1 || file.editor?.curves || shaped) {
    throw new TypeError('This file holds what only the editor can play. Load the result of `cueline export` instead.');
  }
  return sequence;
}

/**
 * @param {string | object} source
 * @returns {Export | null}
 */
function parse(source) {
  if (source instanceof ArrayBuffer) return parse(new Uint8Array(source));
  if (source instanceof Uint8Array) return isBinary(source) ? decode(source) : parse(new TextDecoder().decode(source));
  if (typeof source !== 'string') return /** @type {Export} */ (source);
  if (source.startsWith('CUEB')) throw new TypeError('A .cueb file is not text. Load its bytes, as an ArrayBuffer or a Uint8Array.');
  return JSON.parse(source.replace(/^\uFEFF/, ''));
}

/** A loaded export. It never changes, so any number of players may share it. */
export class Sequence {
  /** @type {Map<string, Track>} */ #tracks = new Map();
  /** @type {Map<string | undefined, Spec>} */ #specsById = new Map();
  /** @type {Map<string | undefined, Spec>} */ #specsByPath = new Map();
  /** @type {SequenceEvent[]} */ #rising;
  /** @type {SequenceEvent[]} */ #falling;

  /** @param {Export} file */
  constructor({ sequence, interpolationSpecs = defaultSpecs, manifest }) {
    /** @readonly @type {string} */
    this.id = sequence.sequenceId;
    /** @readonly @type {string} */
    this.name = sequence.displayName || this.id;
    /** @readonly @type {number} */
    this.fps = [24000 / 1001, 30000 / 1001, 60000 / 1001].find((ntsc) => isNear(sequence.tickResolutionFps, ntsc)) ?? sequence.tickResolutionFps;
    /**
     * Empty for an export that has none.
     * @readonly @type {Manifest}
     */
    this.manifest = manifest ?? {};
    /**
     * How many of the export's frames make one of the editor's.
     * @readonly @type {number}
     */
    this.ticksPerFrame = Math.max(Math.round(this.fps / (this.manifest.frameRate || this.fps)), 1);
    /** @readonly @type {number} */
    this.durationFrames = sequence.durationFrames;
    /** @readonly @type {Binding[]} */
    this.bindings = sequence.bindings ?? [];
    /** @readonly @type {Track[]} */
    this.tracks = (sequence.tracks ?? []).map((track) => ({ ...track, keyframes: track.keyframes ?? [] }));
    /**
     * What stops playback. An export that Cueline wrote has none.
     * @readonly @type {Issue[]}
     */
    this.errors = [...modelErrors({ ...sequence, bindings: this.bindings, tracks: this.tracks })];

    // Backwards, so that the first with an id or a path is the one that stays.
    for (const track of this.tracks.toReversed()) this.#tracks.set(track.trackId, track);
    for (const spec of interpolationSpecs.toReversed()) {
      if (spec.interpolationId) this.#specsById.set(spec.interpolationId, spec);
      if (spec.propertyPath) this.#specsByPath.set(spec.propertyPath, spec);
    }
    const cosmetic = new Set(this.manifest.cosmeticTracks);
    const events = this.tracks.filter((track) => track.trackType === 'Event' && !track.bMuted).flatMap(({ trackId, bindingId, keyframes }) =>
      keyframes.map((key) => ({
        trackId, bindingId, keyframeId: key.keyframeId, frame: key.frameNumber, value: valueOf(key) ?? '',
        parameters: parametersOf(key), cosmetic: cosmetic.has(trackId),
      })));
    this.#rising = events.toSorted((a, b) => a.frame - b.frame).map((event, id) => ({ id, ...event }));
    this.#falling = this.#rising.toSorted((a, b) => b.frame - a.frame);
  }

  /**
   * Returns a track's value on a frame, which need not be whole.
   * @param {string} trackId
   * @param {number} frame
   * @returns {Value}
   */
  sample(trackId, frame) {
    return this.describe(trackId, frame).value;
  }

  /**
   * Returns the value with its type, and the keys that it lies between.
   * @param {string} trackId
   * @param {number} frame
   * @returns {Sample}
   */
  describe(trackId, frame) {
    const track = this.#tracks.get(trackId);
    if (!track) throw new RangeError(`The sequence has no track with the id "${trackId}".`);
    if (!Number.isFinite(frame)) throw new RangeError(`The frame must be a finite number, not ${frame}.`);
    const keys = track.keyframes;
    if (!keys.length) throw new TypeError(`EmptyTrack: "${trackId}" has no keys.`);

    const next = firstIndex(keys, (key) => key.frameNumber > frame);
    const source = keys[Math.max(next - 1, 0)];
    const target = source.frameNumber >= frame ? source : keys[next] ?? source;
    const from = typedValue(source), to = typedValue(target);
    if (source.valueType !== target.valueType) throw new TypeError(`MismatchedValueTypes: the key "${target.keyframeId}" differs from the one before.`);

    const spec = this.#specsById.get(source.interpolationId) ?? this.#specsByPath.get(track.propertyPath);
    const share = source === target ? 0 : ease(spec, (frame - source.frameNumber) / (target.frameNumber - source.frameNumber));
    return {
      trackId, frame, valueType: source.valueType, value: blend(from, to, share),
      sourceKeyframeId: source.keyframeId, targetKeyframeId: target.keyframeId,
    };
  }

  /**
   * Lists the events on the way from one frame to another. The frame arrived on counts.
   * @param {number} from
   * @param {number} to
   * @param {boolean} withFirst Whether the frame that is left counts too.
   * @returns {SequenceEvent[]}
   */
  eventsBetween(from, to, withFirst) {
    const sign = to < from ? -1 : 1, events = to < from ? this.#falling : this.#rising;
    const first = firstIndex(events, ({ frame }) => sign * frame > sign * from || withFirst && frame === from);
    return events.slice(first, firstIndex(events, ({ frame }) => sign * frame > sign * to));
  }
}

/**
 * A member of any other form is somebody's own, and gives the event no parameters.
 * @param {Keyframe} key
 * @returns {Readonly<Parameters>}
 */
function parametersOf({ parameters }) {
  const isObject = typeof parameters === 'object' && parameters && !Array.isArray(parameters);
  return Object.freeze(isObject && Object.values(parameters).every((value) => typeof value !== 'object') ? { ...parameters } : {});
}

/**
 * Reports whether a rate is within 0.001 of an NTSC rate as people write it.
 * @type {(fps: number, ntsc: number) => boolean}
 */
const isNear = (fps, ntsc) => Math.abs(fps - Number(ntsc.toFixed(3))) <= 0.001 + 1e-12;

/**
 * @param {Keyframe} key
 * @returns {Value}
 */
function typedValue(key) {
  const value = valueOf(key) ?? null;
  if (value === null) throw new TypeError(`UntypedValue: the key "${key.keyframeId}" has no value of its type.`);
  return value;
}

/**
 * Blends two values of one type into a new one, which the caller may change.
 * @param {Value} from
 * @param {Value} to
 * @param {number} share
 * @returns {Value}
 */
function blend(from, to, share) {
  /** @type {(a: number, b: number) => number} */
  const mix = (a, b) => a === b ? a : a * (1 - share) + b * share;
  if (typeof from === 'number') return mix(from, /** @type {number} */ (to));
  if (typeof from !== 'object') return from;
  if ('x' in from) {
    const { x, y, z } = /** @type {Vector} */ (to);
    return { x: mix(from.x, x), y: mix(from.y, y), z: mix(from.z, z) };
  }
  const { pitch, yaw, roll } = /** @type {Rotator} */ (to);
  return { pitch: mix(from.pitch, pitch), yaw: mix(from.yaw, yaw), roll: mix(from.roll, roll) };
}
