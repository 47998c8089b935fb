import { firstIndex, valueOf } from './format.js';
import { Properties } from './properties.js';
import { multiply, place, quaternionOf } from './rotation.js';

/** @import {Track, Vector} from './format.js' */
/** @import {Quaternion} from './rotation.js' */
/** @import {Sequence} from './sequence.js' */

/** @typedef {{location: Vector, rotation: Quaternion}} Origin Places the whole scene in the game's world. */

/**
 * @typedef {object} Pose
 * @property {string} bindingId
 * @property {Vector} location
 * @property {Quaternion} rotation
 * @property {Vector} scale
 * @property {boolean} visible
 * @property {{location: boolean, rotation: boolean, scale: boolean, visible: boolean}} keyed The parts that a track drives.
 */

/**
 * The aspect ratio and the planes are 0 where the scene does not say.
 * @typedef {object} Camera
 * @property {string} bindingId
 * @property {number} weight 1 is this camera, and 0 the game's.
 * @property {Vector} location
 * @property {Quaternion} rotation
 * @property {number} fieldOfView Horizontal, in degrees.
 * @property {number} aspectRatio
 * @property {number} near
 * @property {number} far
 * @property {number} focusDistance 0 where all is sharp.
 * @property {number} aperture An f-number; 0 where all is sharp.
 */

/**
 * @typedef {object} ClipCue
 * @property {string} bindingId
 * @property {string} clipId
 * @property {string} animation
 * @property {string} source The file that has the animation; empty for the binding's model.
 * @property {number} layer
 * @property {string} mask The node that a higher layer replaces, with all below it; empty for all.
 * @property {number} weight With 0 it does not play.
 * @property {number} time Before it is trimmed and looped: see `clipSeconds`.
 * @property {number} inSeconds
 * @property {number} [outSeconds] Absent for the animation's end.
 * @property {boolean} loop
 * @property {boolean} inPlace
 */

/**
 * @typedef {object} SoundCue
 * @property {string} bindingId
 * @property {string} trackId
 * @property {number} key The index of the key that started it, or -1. Start the file anew when this changes.
 * @property {string} file Empty is silence.
 * @property {number} seconds How far into the file, which may be past its end.
 * @property {number} volume
 */

/**
 * All that a frame shows. Each list has the same items, in the same order, on every frame.
 * @typedef {object} Results
 * @property {Pose[]} poses One for each binding.
 * @property {Camera | undefined} camera
 * @property {{bindingId: string, color: Vector, intensity: number}[]} lights
 * @property {ClipCue[]} clips Each binding's, from the lowest layer up.
 * @property {{bindingId: string, node: string, rotation: Quaternion, location: Vector, scale: Vector}[]} joints
 * @property {{bindingId: string, name: string, weight: number}[]} morphs
 * @property {{bindingId: string, text: string}[]} lines One for each binding; empty while it is not speaking.
 * @property {SoundCue[]} sounds
 * @property {number} fade 1 is black.
 */

/** @type {(x: number, low: number, high: number) => number} */
const clamp = (x, low, high) => Math.min(Math.max(x, low), high);
/** @type {(x: number) => Vector} */
const uniform = (x) => ({ x, y: x, z: x });
const unturned = { pitch: 0, yaw: 0, roll: 0 };

/**
 * Returns the time at which to sample a clip's animation.
 * @param {Pick<ClipCue, 'time' | 'inSeconds' | 'outSeconds' | 'loop'>} clip
 * @param {number} length The animation's, in seconds.
 * @returns {number}
 */
export function clipSeconds({ time, inSeconds, outSeconds, loop }, length) {
  const rounding = 1e-6; // a loop that ends on a frame has wrapped there, however the export rounded its seconds
  const played = Math.max(time - inSeconds, 0), span = Math.max((outSeconds ?? length) - inSeconds, 0);
  return inSeconds + (loop && span > 0 ? Math.max((played + rounding) % span - rounding, 0) : Math.min(played, span));
}

/** Gives a sequence's typed results in Cueline's own space, for any renderer. Each depends on the frame alone. */
export class Evaluator {
  /** @type {Map<string, Properties>} */ #properties;
  #sequence; #shared; #cameras; #lit; #clips; #joints; #morphs; #sounds;

  /** @param {Sequence} sequence */
  constructor(sequence) {
    if (sequence.errors.length) throw new TypeError(`The sequence cannot be played: ${JSON.stringify(sequence.errors[0])}`);
    this.#sequence = sequence;
    this.#properties = new Map(sequence.bindings.map(({ bindingId }) => [bindingId, new Properties(sequence)]));
    this.#shared = new Properties(sequence);
    for (const track of sequence.tracks) {
      this.properties(track.bindingId).add(track);
      if (['Fade', 'CameraCut', 'Camera.Weight'].includes(track.propertyPath ?? '')) this.#shared.add(track);
    }
    const lenses = new Map(sequence.manifest.bindings?.map(({ bindingId, lens }) => [bindingId, lens]));
    this.#cameras = new Map(sequence.bindings.filter(({ bindingKind }) => bindingKind === 'Camera')
      .map(({ bindingId }) => [bindingId, lenses.get(bindingId)]));
    const all = [...this.#properties];
    this.#lit = all.filter(([, of]) => of.at('Light.Color', 'Vector', 0) || of.at('Light.Intensity', 'Float', 0) !== undefined);
    this.#clips = all.flatMap(([bindingId, of]) => clipsOf(bindingId, of));
    this.#joints = all.flatMap(([bindingId, of]) => jointsOf(bindingId, of));
    this.#morphs = all.flatMap(([bindingId, of]) => of.after('Morph.').map((name) => ({ bindingId, name, of, path: `Morph.${name}` })))
      .filter(({ name, of, path }) => name && of.at(path, 'Float', 0) !== undefined);
    this.#sounds = sequence.tracks
      .filter(({ trackType, bMuted, keyframes }) => trackType === 'Audio' && !bMuted && typeof valueOf(keyframes[0]) === 'string');
  }

  /**
   * @param {number} frame
   * @param {Origin} [origin]
   * @returns {Results}
   */
  evaluate(frame, origin) {
    const { bindings } = this.#sequence;
    return {
      poses: bindings.map(({ bindingId }) => this.pose(bindingId, frame, origin)),
      camera: this.camera(frame, origin),
      lights: this.#lit.map(([bindingId, of]) => ({
        bindingId,
        color: of.at('Light.Color', 'Vector', frame) ?? uniform(1),
        intensity: Math.max(of.at('Light.Intensity', 'Float', frame) ?? 1, 0),
      })),
      clips: this.#clips.map(({ cue, of, weightPath, timePath }) =>
        ({ ...cue, weight: clamp(of.at(weightPath, 'Float', frame) ?? 0, 0, 1), time: of.at(timePath, 'Float', frame) ?? 0 })),
      joints: this.#joints.map(({ bindingId, node, of, rotationPath, locationPath, scalePath }) => ({
        bindingId,
        node,
        rotation: quaternionOf(of.at(rotationPath, 'Rotator', frame) ?? unturned),
        location: of.at(locationPath, 'Vector', frame) ?? uniform(0),
        scale: of.at(scalePath, 'Vector', frame) ?? uniform(1),
      })),
      morphs: this.#morphs.map(({ bindingId, name, of, path }) => ({ bindingId, name, weight: of.at(path, 'Float', frame) ?? 0 })),
      lines: bindings.map(({ bindingId }) => ({ bindingId, text: this.properties(bindingId).text('Subtitle', frame) ?? '' })),
      sounds: this.sounds(frame),
      fade: this.fade(frame),
    };
  }

  /**
   * Returns the tracks that drive a binding, for properties of the game's own.
   * @param {string} bindingId
   * @returns {Properties}
   */
  properties(bindingId) {
    const found = this.#properties.get(bindingId);
    if (!found) throw new RangeError(`The sequence has no binding with the id "${bindingId}".`);
    return found;
  }

  /**
   * @param {string} bindingId
   * @param {number} frame
   * @param {Origin} [origin]
   * @returns {Pose}
   */
  pose(bindingId, frame, origin) {
    const of = this.properties(bindingId);
    const location = of.at('Transform.Location', 'Vector', frame), rotator = of.at('Transform.Rotation', 'Rotator', frame);
    const scale = of.at('Transform.Scale', 'Vector', frame), visible = of.at('Visibility', 'Bool', frame);
    const point = location ?? uniform(0), rotation = quaternionOf(rotator ?? unturned);
    return {
      bindingId,
      location: origin ? place(point, origin.rotation, origin.location) : point,
      rotation: origin ? multiply(origin.rotation, rotation) : rotation,
      scale: scale ?? uniform(1),
      visible: visible ?? true,
      keyed: { location: Boolean(location), rotation: Boolean(rotator), scale: Boolean(scale), visible: visible !== undefined },
    };
  }

  /**
   * Returns the live camera, unless the scene has none.
   * @param {number} frame
   * @param {Origin} [origin]
   * @returns {Camera | undefined}
   */
  camera(frame, origin) {
    const cut = this.#shared.text('CameraCut', frame) ?? '', [bindingId] = this.#cameras.has(cut) ? [cut] : this.#cameras.keys();
    if (!bindingId) return undefined;
    const of = this.properties(bindingId), pose = this.pose(bindingId, frame, origin), lens = this.#cameras.get(bindingId);
    const focusDistance = Math.max(of.at('CineCamera.FocusDistance', 'Float', frame) ?? 0, 0);
    return {
      bindingId,
      weight: clamp(this.#shared.at('Camera.Weight', 'Float', frame) ?? 1, 0, 1),
      location: pose.location,
      rotation: unmirrored(pose),
      fieldOfView: clamp(of.at('CineCamera.FieldOfView', 'Float', frame) ?? 60, 1, 179),
      aspectRatio: lens?.aspectRatio || (this.#sequence.manifest.aspectRatio ?? 0),
      near: lens?.near ?? 0,
      far: lens?.far ?? 0,
      focusDistance,
      aperture: focusDistance && Math.max(of.at('CineCamera.Aperture', 'Float', frame) ?? 2.8, 0),
    };
  }

  /**
   * @param {number} frame
   * @returns {SoundCue[]}
   */
  sounds(frame) {
    return this.#sounds.map((track) => this.#sound(track, frame));
  }

  /**
   * @param {number} frame
   * @returns {number}
   */
  fade(frame) {
    return clamp(this.#shared.at('Fade', 'Float', frame) ?? 0, 0, 1);
  }

  /**
   * @param {Track} track
   * @param {number} frame
   * @returns {SoundCue}
   */
  #sound({ trackId, bindingId, keyframes }, frame) {
    const of = this.properties(bindingId), volume = Math.max(of.at('Audio.Volume', 'Float', frame) ?? 1, 0);
    const key = firstIndex(keyframes, ({ frameNumber }) => frameNumber > frame) - 1;
    const file = key < 0 ? '' : String(valueOf(keyframes[key]));
    if (!file) return { bindingId, trackId, key: -1, file, seconds: 0, volume };
    const start = keyframes[key].frameNumber, offset = Math.max(of.at('Audio.Offset', 'Float', start) ?? 0, 0);
    return { bindingId, trackId, key, file, seconds: offset + (frame - start) / this.#sequence.fps, volume };
  }
}

/**
 * Keeps a camera's forward and up, and drops its mirror, which would flip the picture.
 * @param {Pose} pose
 * @returns {Quaternion}
 */
function unmirrored({ rotation, scale }) {
  const backwards = scale.x < 0, upsideDown = scale.z < 0;
  const halfTurn = { x: Number(!backwards), y: Number(backwards && upsideDown), z: Number(!upsideDown), w: 0 };
  return backwards || upsideDown ? multiply(rotation, halfTurn) : rotation;
}

/**
 * Reads what does not change of each of a binding's clips.
 * @param {string} bindingId
 * @param {Properties} of
 */
function clipsOf(bindingId, of) {
  return of.names(/^Clip\.(.+)\.Animation$/s).flatMap((clipId) => {
    const prefix = `Clip.${clipId}.`, animation = of.text(`${prefix}Animation`, 0);
    if (animation === undefined) return [];
    const cue = {
      bindingId, clipId, animation,
      source: of.text(`${prefix}Source`, 0) ?? '',
      layer: of.at(`${prefix}Layer`, 'Float', 0) ?? 0,
      mask: of.text(`${prefix}Mask`, 0) ?? '',
      weight: 0,
      time: 0,
      inSeconds: of.at(`${prefix}In`, 'Float', 0) ?? 0,
      outSeconds: of.at(`${prefix}Out`, 'Float', 0),
      loop: of.at(`${prefix}Loop`, 'Bool', 0) ?? false,
      inPlace: of.at(`${prefix}InPlace`, 'Bool', 0) ?? false,
    };
    return { cue, of, weightPath: `${prefix}Weight`, timePath: `${prefix}Time` };
  }).toSorted((a, b) => a.cue.layer - b.cue.layer);
}

/**
 * @param {string} bindingId
 * @param {Properties} of
 */
function jointsOf(bindingId, of) {
  return [...new Set(of.names(/^Joint\.(.+)\.(?:Rotation|Location|Scale)$/s))].map((node) => {
    const [rotationPath, locationPath, scalePath] = ['Rotation', 'Location', 'Scale'].map((part) => `Joint.${node}.${part}`);
    return { bindingId, node, of, rotationPath, locationPath, scalePath };
  }).filter(({ rotationPath, locationPath, scalePath }) =>
    of.at(rotationPath, 'Rotator', 0) ?? of.at(locationPath, 'Vector', 0) ?? of.at(scalePath, 'Vector', 0));
}
