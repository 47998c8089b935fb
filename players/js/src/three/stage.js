import { Actor } from './actor.js';
import { Properties } from './properties.js';
import { Sounds } from './sounds.js';

/** @import {Object3D, PerspectiveCamera} from 'three' */
/** @import {Cursor} from '../playback.js' */
/** @import {Sequence, SequenceEvent} from '../sequence.js' */
/** @import {Parts} from './actor.js' */
/** @import {Sound} from './sounds.js' */

/**
 * All but onEvent and onSound are called on the first frame shown, and then when their value changes.
 * @typedef {object} Callbacks
 * @property {(event: SequenceEvent) => void} [onEvent]
 * @property {(sound: Sound) => void} [onSound]
 * @property {(bindingId: string, volume: number) => void} [onVolume] 1 is unchanged.
 * @property {(bindingId: string, text: string) => void} [onSubtitle] The binding is the speaker. Empty clears it.
 * @property {(amount: number) => void} [onFade] 1 is black.
 * @property {(bindingId: string) => void} [onCut]
 */

/** Drives the objects of a three.js scene by one sequence. It adds nothing to the scene, and draws nothing. */
export class Stage {
  /** @type {Map<string, Properties>} */ #properties;
  /** @type {Map<string, Actor>} */ #actors = new Map();
  /** @type {Map<string, string | number>} What each callback was last told. */ #told = new Map();
  /** @type {string | undefined} */ #liveCamera;
  #callbacks; #sounds; #cameraIds; #listed; #aspectRatio;

  /**
   * @param {Sequence} sequence
   * @param {Callbacks} [callbacks]
   */
  constructor(sequence, callbacks = {}) {
    if (sequence.errors.length) throw new TypeError(`The sequence cannot be played: ${JSON.stringify(sequence.errors[0])}`);
    this.#callbacks = callbacks;
    this.#listed = new Map(sequence.manifest.bindings?.map((listed) => [listed.bindingId, listed]));
    this.#aspectRatio = sequence.manifest.aspectRatio;
    this.#properties = new Map(sequence.bindings.map(({ bindingId }) => [bindingId, new Properties(sequence)]));
    for (const track of sequence.tracks) this.#properties.get(track.bindingId)?.add(track);
    this.#sounds = new Sounds(sequence, this.#properties);
    this.#cameraIds = new Set(sequence.bindings.filter(({ bindingKind }) => bindingKind === 'Camera').map(({ bindingId }) => bindingId));
  }

  /**
   * The camera that is live on the frame last shown, if it is bound.
   * @returns {PerspectiveCamera | undefined}
   */
  get camera() {
    return this.#actors.get(this.#liveCamera ?? '')?.camera;
  }

  /**
   * The width over the height that the frame last shown was framed for, if the export says.
   * @returns {number | undefined}
   */
  get aspectRatio() {
    return this.#listed.get(this.#liveCamera ?? '')?.lens?.aspectRatio || this.#aspectRatio;
  }

  /**
   * Has a binding's tracks drive an object, which keeps whatever they do not. A model must be in its rest pose.
   * @param {string} bindingId
   * @param {Object3D} object
   * @param {Parts} [parts]
   * @returns {string[]} The animations, nodes and morph targets that the export names and the model lacks. It plays without them.
   */
  bind(bindingId, object, parts = {}) {
    const properties = this.#properties.get(bindingId);
    if (!properties) throw new RangeError(`The sequence has no binding with the id "${bindingId}".`);
    this.#actors.get(bindingId)?.release();
    const actor = new Actor(properties, object, parts, this.#listed.get(bindingId));
    this.#actors.set(bindingId, actor);
    return actor.missing;
  }

  /**
   * Shows a step of playback, and reports its events and sounds.
   * @param {{cursor: Cursor, events?: Iterable<SequenceEvent>}} step
   */
  update({ cursor, events = [] }) {
    const { onEvent, onSound } = this.#callbacks;
    this.show(cursor.frame);
    for (const sound of this.#sounds.changes(cursor)) onSound?.(sound);
    if (onEvent) for (const event of events) onEvent(event);
  }

  /**
   * Shows a frame. The result does not depend on what was shown before.
   * @param {number} frame
   */
  show(frame) {
    const { onVolume, onSubtitle, onFade, onCut } = this.#callbacks;
    for (const actor of this.#actors.values()) actor.show(frame);
    let fade, cut;
    for (const [id, properties] of this.#properties) {
      fade ??= properties.at('Fade', 'Float', frame);
      cut ??= properties.text('CameraCut', frame);
      const volume = properties.at('Audio.Volume', 'Float', frame), subtitle = properties.text('Subtitle', frame);
      if (volume !== undefined && this.#isNews(`volume ${id}`, volume)) onVolume?.(id, Math.max(volume, 0));
      if (subtitle !== undefined && this.#isNews(`subtitle ${id}`, subtitle)) onSubtitle?.(id, subtitle);
    }
    fade = Math.min(Math.max(fade ?? 0, 0), 1);
    if (this.#isNews('fade', fade)) onFade?.(fade);
    const [firstCamera] = this.#cameraIds;
    this.#liveCamera = cut && this.#cameraIds.has(cut) ? cut : firstCamera;
    if (this.#liveCamera && this.#isNews('cut', this.#liveCamera)) onCut?.(this.#liveCamera);
  }

  /** Stops the sounds, clears the subtitles and the fade, and puts every object back as it was when it was bound. */
  release() {
    const { onSound, onSubtitle, onFade } = this.#callbacks;
    for (const sound of this.#sounds.changes(undefined)) onSound?.(sound);
    for (const id of this.#properties.keys()) if (this.#told.get(`subtitle ${id}`)) onSubtitle?.(id, '');
    if (this.#told.get('fade')) onFade?.(0);
    for (const actor of this.#actors.values()) actor.release();
    this.#actors.clear();
    this.#told.clear();
  }

  /**
   * @param {string} topic
   * @param {string | number} value
   */
  #isNews(topic, value) {
    const news = this.#told.get(topic) !== value;
    this.#told.set(topic, value);
    return news;
  }
}
