import { MathUtils, PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { Evaluator } from '../evaluator.js';
import { Actor } from './actor.js';
import { Sounds } from './sounds.js';
import { horizontalFieldOfView, verticalFieldOfView } from './space.js';

/** @import {Object3D} from 'three' */
/** @import {Camera} from '../evaluator.js' */
/** @import {Cursor, FiredEvent} from '../playback.js' */
/** @import {Sequence} from '../sequence.js' */
/** @import {Parts} from './actor.js' */
/** @import {Sound} from './sounds.js' */

/**
 * All but onEvent and onSound are called on the first frame shown, and then when their value changes.
 * @typedef {object} Callbacks
 * @property {(event: FiredEvent) => void} [onEvent]
 * @property {(sound: Sound) => void} [onSound]
 * @property {(bindingId: string, volume: number) => void} [onVolume] 1 is unchanged.
 * @property {(bindingId: string, text: string) => void} [onSubtitle] The binding is the speaker. Empty clears it.
 * @property {(amount: number) => void} [onFade] 1 is black.
 * @property {(bindingId: string) => void} [onCut]
 */

const position = new Vector3(), rotation = new Quaternion();

/** Drives the objects of a three.js scene by one sequence. It adds nothing to the scene, and draws nothing. */
export class Stage {
  /** @type {Map<string, Actor>} */ #actors = new Map();
  /** @type {Map<string, string | number>} What each callback was last told. */ #told = new Map();
  /** @type {Camera | undefined} */ #live;
  /** @type {PerspectiveCamera | undefined} */ #blended;
  #callbacks; #evaluator; #bindingIds; #sounds; #listed; #aspectRatio;

  /**
   * @param {Sequence} sequence
   * @param {Callbacks} [callbacks]
   */
  constructor(sequence, callbacks = {}) {
    this.#evaluator = new Evaluator(sequence);
    this.#callbacks = callbacks;
    this.#listed = new Map(sequence.manifest.bindings?.map((listed) => [listed.bindingId, listed]));
    this.#aspectRatio = sequence.manifest.aspectRatio;
    this.#bindingIds = sequence.bindings.map(({ bindingId }) => bindingId);
    this.#sounds = new Sounds(this.#evaluator);
  }

  /**
   * The camera that is live on the frame last shown, if it is bound.
   * @returns {PerspectiveCamera | undefined}
   */
  get camera() {
    return this.#actors.get(this.#live?.bindingId ?? '')?.camera;
  }

  /**
   * The width over the height that the frame last shown was framed for, if the export says.
   * @returns {number | undefined}
   */
  get aspectRatio() {
    return this.#live?.aspectRatio || this.#aspectRatio;
  }

  /**
   * How much of the picture is the live camera's on the frame last shown: 1 is all, and 0 leaves it to the game's.
   * @returns {number}
   */
  get cameraWeight() {
    return this.camera ? this.#live?.weight ?? 0 : 0;
  }

  /**
   * The live camera's depth of field on the frame last shown, unless all is sharp.
   * @returns {{distance: number, aperture: number} | undefined} In metres, and as an f-number.
   */
  get focus() {
    return this.#live?.aperture ? { distance: this.#live.focusDistance / 100, aperture: this.#live.aperture } : undefined;
  }

  /**
   * Returns the camera to draw with: the live one, the game's, or a blend of them by the weight. It changes neither.
   * @param {PerspectiveCamera} gameCamera
   * @returns {PerspectiveCamera}
   */
  view(gameCamera) {
    const { camera: live, cameraWeight: weight } = this;
    if (!live || weight <= 0) return gameCamera;
    if (weight >= 1) return live;
    const blended = this.#blended ??= new PerspectiveCamera();
    gameCamera.getWorldPosition(blended.position).lerp(live.getWorldPosition(position), weight);
    gameCamera.getWorldQuaternion(blended.quaternion).slerp(live.getWorldQuaternion(rotation), weight);
    blended.aspect = MathUtils.lerp(gameCamera.aspect, live.aspect, weight);
    const across = MathUtils.lerp(horizontalFieldOfView(gameCamera), horizontalFieldOfView(live), weight);
    blended.fov = verticalFieldOfView(across, blended.aspect);
    blended.near = Math.min(gameCamera.near, live.near);
    blended.far = Math.max(gameCamera.far, live.far);
    blended.layers.mask = gameCamera.layers.mask | live.layers.mask;
    blended.updateProjectionMatrix();
    blended.updateMatrixWorld();
    return blended;
  }

  /**
   * Has a binding's tracks drive an object, which keeps whatever they do not. A model must be in its rest pose.
   * @param {string} bindingId
   * @param {Object3D} object
   * @param {Parts} [parts]
   * @returns {string[]} The animations, nodes and morph targets that the export names and the model lacks. It plays without them.
   */
  bind(bindingId, object, parts = {}) {
    const properties = this.#evaluator.properties(bindingId);
    this.#actors.get(bindingId)?.release();
    const actor = new Actor(properties, object, parts, this.#listed.get(bindingId));
    this.#actors.set(bindingId, actor);
    return actor.missing;
  }

  /**
   * Shows a step of playback, and reports its events and sounds.
   * @param {{cursor: Cursor, events?: Iterable<FiredEvent>, skipped?: boolean}} step
   */
  update({ cursor, events = [], skipped }) {
    const { onEvent, onSound } = this.#callbacks;
    this.show(cursor.frame);
    for (const sound of this.#sounds.changes(cursor, skipped)) onSound?.(sound);
    if (onEvent) for (const event of events) onEvent(event);
  }

  /**
   * Shows a frame. The result does not depend on what was shown before.
   * @param {number} frame
   */
  show(frame) {
    const { onVolume, onSubtitle, onFade, onCut } = this.#callbacks;
    for (const actor of this.#actors.values()) actor.show(frame);
    for (const id of this.#bindingIds) {
      const properties = this.#evaluator.properties(id);
      const volume = properties.at('Audio.Volume', 'Float', frame), subtitle = properties.text('Subtitle', frame);
      if (volume !== undefined && this.#isNews(`volume ${id}`, volume)) onVolume?.(id, Math.max(volume, 0));
      if (subtitle !== undefined && this.#isNews(`subtitle ${id}`, subtitle)) onSubtitle?.(id, subtitle);
    }
    const fade = this.#evaluator.fade(frame);
    if (this.#isNews('fade', fade)) onFade?.(fade);
    this.#live = this.#evaluator.camera(frame);
    if (this.#live && this.#isNews('cut', this.#live.bindingId)) onCut?.(this.#live.bindingId);
  }

  /** Stops the sounds, clears the subtitles and the fade, and puts every object back as it was when it was bound. */
  release() {
    const { onSound, onSubtitle, onFade } = this.#callbacks;
    for (const sound of this.#sounds.changes(undefined)) onSound?.(sound);
    for (const id of this.#bindingIds) if (this.#told.get(`subtitle ${id}`)) onSubtitle?.(id, '');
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
