import { PropertyBinding } from 'three';

/** @import {AnimationClip, Interpolant, KeyframeTrack} from 'three' */
/** @import {NodePose, Skeleton} from './nodes.js' */

/** @typedef {'position' | 'quaternion' | 'scale' | 'morphTargetInfluences'} Property */
/** @typedef {{node: number, property: Property, curve: Interpolant, moves: boolean}} Channel */

/**
 * How an animation made for a skeleton of another build is fitted to this one.
 * @typedef {object} Proportions
 * @property {number} hips The node, or -1.
 * @property {number} scale It multiplies the translations that are played.
 */

/** How many numbers make a value of each property that can be posed. */
const sizes = new Map([['position', 3], ['quaternion', 4], ['scale', 3], ['morphTargetInfluences', 1]]);

/**
 * Finds an animation by Cueline's name for it, which holds its number where the file's is absent or repeats.
 * @param {readonly AnimationClip[]} clips
 * @param {string} name
 * @returns {AnimationClip | undefined}
 */
export function findAnimation(clips, name) {
  const numbered = /^Animation (\d+)$| \((\d+)\)$/.exec(name);
  return clips.find((clip) => clip.name === name) ?? clips[Number(numbered?.[1] ?? numbered?.[2])];
}

/** An animation, matched by name to the nodes of one skeleton. */
export class Animation {
  /** @type {Channel[]} */
  channels = [];
  #translationScale;

  /**
   * @param {AnimationClip} clip
   * @param {Skeleton} skeleton
   * @param {Proportions} [proportions]
   */
  constructor(clip, skeleton, proportions) {
    this.skeleton = skeleton;
    this.seconds = clip.duration;
    this.#translationScale = proportions?.scale ?? 1;
    const indices = new Map(skeleton.nodes.map((node, i) => /** @type {const} */ ([node.name || node.uuid, i])).toReversed());
    for (const track of clip.tracks) {
      const { nodeName, propertyName } = PropertyBinding.parseTrackName(track.name);
      const node = indices.get(nodeName), size = sizes.get(propertyName);
      if (node === undefined || !size) continue;
      const curve = /** @type {KeyframeTrack & {createInterpolant(): Interpolant}} */ (track).createInterpolant();
      const moves = track.values.some((value, i) => value !== track.values[i % size]);
      const channel = { node, property: /** @type {Property} */ (propertyName), curve, moves };
      if (!proportions || keepsBoneLengths(channel, proportions, skeleton)) this.channels.push(channel);
    }
  }

  /**
   * Sets a pose to that of a time. A node that the animation does not move has its rest pose.
   * @param {number} seconds
   * @param {NodePose[]} pose
   */
  sample(seconds, pose) {
    copyPose(this.skeleton.rest, pose);
    for (const { node, property, curve } of this.channels) {
      const values = curve.evaluate(seconds), target = pose[node];
      if (property === 'position') target.position.fromArray(values).multiplyScalar(this.#translationScale);
      else if (property === 'scale') target.scale.fromArray(values);
      else if (property === 'quaternion') target.quaternion.fromArray(values).normalize();
      else target[property].forEach((_, i, weights) => { weights[i] = values[i] ?? 0; });
    }
  }

  /**
   * Copies from a pose of the animation only what it animates, within a mask.
   * @param {NodePose[]} from
   * @param {[first: number, end: number]} mask
   * @param {NodePose[]} onto
   */
  overlay(from, [first, end], onto) {
    for (const { node, property } of this.channels) {
      if (node < first || node >= end) continue;
      if (property === 'quaternion') onto[node].quaternion.copy(from[node].quaternion);
      else if (property === 'morphTargetInfluences') Object.assign(onto[node][property], from[node][property]);
      else onto[node][property].copy(from[node][property]);
    }
  }
}

/** @type {(from: NodePose[], to: NodePose[]) => void} */
export const copyPose = (from, to) => to.forEach((node, i) => node.copy(from[i]));

/** @type {(channel: Channel, proportions: Proportions, skeleton: Skeleton) => boolean} */
function keepsBoneLengths({ node, property, moves }, { hips }, skeleton) {
  if (property !== 'position') return property !== 'scale';
  return node === hips || moves && !skeleton.holds(hips, node);
}
