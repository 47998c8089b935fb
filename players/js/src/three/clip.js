import { MathUtils, Quaternion, Vector3 } from 'three';
import { clipSeconds } from '../evaluator.js';
import { Animation, copyPose, findAnimation } from './animation.js';
import { RootMotion } from './root-motion.js';

/** @import {AnimationClip} from 'three' */
/** @import {Vector} from '../format.js' */
/** @import {NodePose, Skeleton} from './nodes.js' */
/** @import {Properties} from '../properties.js' */

const still = { x: 0, y: 0, z: 0 };
const axis = new Vector3(), part = new Quaternion(), left = new Quaternion(), rest = new Quaternion();

/** One clip of a binding, read from its `Clip.<id>.*` tracks. */
export class Clip {
  /** @type {string[]} What the tracks name and the model lacks. */
  missing = [];
  /** @type {Animation | undefined} With none, the clip animates no node. */
  #animation;
  /** @type {RootMotion | undefined} */
  #root;
  /** @type {[first: number, end: number]} */
  #mask;
  /** @type {{path: string, node: number}[]} */
  #arcs;
  #properties; #skeleton; #timePath; #weightPath; #trim;

  /**
   * @param {Properties} properties
   * @param {string} id
   * @param {Skeleton} skeleton
   * @param {(source: string | undefined) => readonly AnimationClip[]} animationsOf
   */
  constructor(properties, id, skeleton, animationsOf) {
    const prefix = `Clip.${id}.`;
    /** @type {(member: string) => string | undefined} */
    const text = (member) => properties.text(prefix + member, 0);
    /** @type {(member: string) => number | undefined} */
    const number = (member) => properties.at(prefix + member, 'Float', 0);
    this.#properties = properties;
    this.#skeleton = skeleton;
    this.#timePath = `${prefix}Time`;
    this.#weightPath = `${prefix}Weight`;
    this.layer = number('Layer') ?? 0;

    const name = text('Animation') ?? '', source = findAnimation(animationsOf(text('Source')), name);
    if (!source) this.missing.push(`the animation "${name}"`);
    this.#trim = { inSeconds: number('In') ?? 0, outSeconds: number('Out'), loop: properties.at(`${prefix}Loop`, 'Bool', 0) ?? false };
    this.#mask = this.#readMask(text('Mask'));
    this.#arcs = properties.after(`${prefix}Arc.`)
      .map((node) => ({ path: `${prefix}Arc.${node}`, node: skeleton.indexOf(node) })).filter(({ node }) => node >= 0);
    if (!source) return;

    this.#animation = new Animation(source, skeleton, text('Source') !== undefined);
    if (properties.at(`${prefix}InPlace`, 'Bool', 0)) this.#root = this.#readRoot(prefix, this.#animation);
  }

  /**
   * @param {number} frame
   * @returns {number}
   */
  weight(frame) {
    return MathUtils.clamp(this.#properties.at(this.#weightPath, 'Float', frame) ?? 0, 0, 1);
  }

  /**
   * Sets a pose to the clip's on a frame.
   * @param {number} frame
   * @param {NodePose[]} pose
   */
  sample(frame, pose) {
    if (!this.#animation) return copyPose(this.#skeleton.rest, pose);
    const time = this.#properties.at(this.#timePath, 'Float', frame) ?? 0;
    const seconds = clipSeconds({ ...this.#trim, time }, this.#animation.seconds);
    this.#animation.sample(seconds, pose);
    this.#root?.remove(seconds, pose);
  }

  /**
   * Copies from the clip's pose what it animates within its mask.
   * @param {NodePose[]} sampled
   * @param {NodePose[]} onto
   */
  overlay(sampled, onto) {
    this.#animation?.overlay(sampled, this.#mask, onto);
  }

  /**
   * Moves a pose part of the way to a target, which it may change.
   * @param {NodePose[]} pose
   * @param {NodePose[]} target
   * @param {number} weight
   * @param {number} frame
   */
  blend(pose, target, weight, frame) {
    if (weight >= 1) return copyPose(target, pose);
    for (const { path, node } of this.#arcs) {
      blendAlong(pose[node].quaternion, target[node].quaternion, this.#properties.at(path, 'Vector', frame) ?? still, weight);
      target[node].quaternion.copy(pose[node].quaternion);
    }
    pose.forEach((node, i) => node.blend(target[i], weight));
  }

  /**
   * @param {string | undefined} name
   * @returns {[first: number, end: number]}
   */
  #readMask(name) {
    const { nodes, ends, root } = this.#skeleton;
    if (!name || name === root.name) return [0, nodes.length];
    const node = this.#skeleton.indexOf(name);
    if (node >= 0) return [node, ends[node]];
    this.missing.push(`the node "${name}"`);
    return [0, 0];
  }

  /**
   * @param {string} prefix
   * @param {Animation} animation
   * @returns {RootMotion | undefined}
   */
  #readRoot(prefix, animation) {
    const properties = this.#properties, name = properties.text(`${prefix}RootNode`, 0);
    if (name === undefined) return RootMotion.guess(animation);
    // A name may repeat, or be empty, so it is looked for among the nodes that move.
    const named = animation.channels.filter(({ node, moves }) => moves && this.#skeleton.nameOf(node) === name);
    if (!named.length) {
      this.missing.push(`the root-motion node "${name}"`);
      return undefined;
    }
    const velocity = properties.at(`${prefix}RootVelocity`, 'Vector', 0);
    return new RootMotion(animation, Math.min(...named.map(({ node }) => node)), !velocity ? 'all' : {
      velocity,
      offset: properties.at(`${prefix}RootOffset`, 'Vector', 0) ?? still,
      yaw: properties.at(`${prefix}RootYaw`, 'Float', 0) ?? 0,
      yawRate: properties.at(`${prefix}RootYawRate`, 'Float', 0) ?? 0,
    });
  }
}

/**
 * Rotates `from` towards `to` along an arc, and covers what the arc leaves by the shortest way.
 * @param {Quaternion} from
 * @param {Quaternion} to
 * @param {Vector} arc An axis in Cueline's space, times degrees.
 * @param {number} weight
 */
function blendAlong(from, to, { x, y, z }, weight) {
  const angle = MathUtils.degToRad(axis.set(y, -z, -x).length());
  axis.normalize();
  left.copy(from).multiply(part.setFromAxisAngle(axis, angle)).invert().multiply(to);
  from.multiply(part.setFromAxisAngle(axis, angle * weight)).multiply(rest.identity().slerp(left, weight));
}
