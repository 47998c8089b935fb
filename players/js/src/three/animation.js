import { PropertyBinding } from 'three';

/** @import {AnimationClip, Interpolant, KeyframeTrack} from 'three' */
/** @import {NodePose, Skeleton} from './nodes.js' */

/** @typedef {'position' | 'quaternion' | 'scale' | 'morphTargetInfluences'} Property */
/** @typedef {{node: number, property: Property, curve: Interpolant, moves: boolean}} Channel */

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

  /**
   * @param {AnimationClip} clip
   * @param {Skeleton} skeleton
   * @param {boolean} [borrowed] It comes from another file than the skeleton.
   */
  constructor(clip, skeleton, borrowed = false) {
    this.skeleton = skeleton;
    this.seconds = clip.duration;
    const indices = new Map(skeleton.nodes.map((node, i) => /** @type {const} */ ([node.name || node.uuid, i])).toReversed());
    if (borrowed) preferBones(indices, clip, skeleton);
    for (const track of clip.tracks) {
      const { nodeName, propertyName } = PropertyBinding.parseTrackName(track.name);
      const node = indices.get(nodeName), size = sizes.get(propertyName);
      if (node === undefined || !size) continue;
      const curve = /** @type {KeyframeTrack & {createInterpolant(): Interpolant}} */ (track).createInterpolant();
      const moves = track.values.some((value, i) => value !== track.values[i % size]);
      this.channels.push({ node, property: /** @type {Property} */ (propertyName), curve, moves });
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
      if (property === 'position') target.position.fromArray(values);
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

/**
 * Where a mesh and a bone share a name, GLTFLoader numbers one of them, and not the same one in every file.
 * @param {Map<string, number>} indices The nodes by the names of tracks.
 * @param {AnimationClip} clip
 * @param {Skeleton} skeleton
 */
function preferBones(indices, clip, skeleton) {
  const animated = new Set(clip.tracks.map(({ name }) => PropertyBinding.parseTrackName(name).nodeName));
  skeleton.nodes.forEach((node, i) => {
    const plain = PropertyBinding.sanitizeNodeName(skeleton.nameOf(i)), other = skeleton.nodes[indices.get(plain) ?? -1];
    if ('isBone' in node && !animated.has(node.name) && !(other && 'isBone' in other)) indices.set(plain, i);
  });
}
