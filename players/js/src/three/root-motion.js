import { MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import { toPosition } from './space.js';

/** @import {Bone} from 'three' */
/** @import {Vector} from '../format.js' */
/** @import {Animation} from './animation.js' */
/** @import {NodePose} from './nodes.js' */

/**
 * The hips' even travel, as the export gives it: in centimetres, degrees and seconds.
 * @typedef {{offset: Vector, velocity: Vector, yaw: number, yawRate: number}} HipsTravel
 */

/** How far apart, in metres, an animation's ends lie if it travels. */
const minTravel = 0.01;

const up = new Vector3(0, 1, 0);
const space = new Matrix4(), inverse = new Matrix4(), turn = new Quaternion();
const offset = new Vector3(), point = new Vector3(), axis = new Vector3();

/** Takes an animation's root motion out of its poses. The binding's own tracks hold whatever of it is carried. */
export class RootMotion {
  #skeleton; #node; #kind; #followers; #pivot; #back;

  /**
   * @param {Animation} animation
   * @param {number} node
   * @param {HipsTravel | 'all' | 'ground'} kind What is taken out: the hips' travel, all of the node's, or only that over the ground.
   */
  constructor(animation, node, kind) {
    const { skeleton } = animation, first = skeleton.newPose();
    animation.sample(0, first);
    const start = skeleton.matrix(first, node, new Matrix4());
    this.#skeleton = skeleton;
    this.#node = node;
    this.#kind = kind;
    this.#followers = followersOf(animation, node);
    this.#pivot = new Vector3().setFromMatrixPosition(start);
    this.#back = start.invert();
  }

  /**
   * For an export that names no root node: the topmost that ends elsewhere on the ground, and carries most of the moving nodes.
   * @param {Animation} animation
   * @returns {RootMotion | undefined}
   */
  static guess(animation) {
    const { skeleton } = animation, moving = [...movingNodes(animation)], pose = skeleton.newPose();
    /** @type {(node: number, seconds: number) => Vector3} */
    const ground = (node, seconds) => {
      animation.sample(seconds, pose);
      return new Vector3().setFromMatrixPosition(skeleton.matrix(pose, node, space)).setY(0);
    };
    const root = animation.channels.filter(({ property, moves }) => moves && property === 'position')
      .map(({ node }) => node).toSorted((a, b) => a - b)
      .filter((node) => 2 * moving.filter((other) => skeleton.holds(node, other)).length > moving.length)
      .find((node) => ground(node, 0).distanceTo(ground(node, animation.seconds)) >= minTravel);
    return root === undefined ? undefined : new RootMotion(animation, root, 'ground');
  }

  /**
   * @param {number} seconds
   * @param {NodePose[]} pose The animation's, at that time.
   */
  remove(seconds, pose) {
    const angle = this.#measure(seconds, pose);
    for (const node of this.#followers) {
      this.#skeleton.matrix(pose, this.#skeleton.parents[node], space);
      const determinant = space.determinant();
      if (!determinant) continue;
      inverse.copy(space).invert();
      point.copy(pose[node].position).applyMatrix4(space).sub(offset).sub(this.#pivot).applyAxisAngle(up, -angle).add(this.#pivot);
      pose[node].position.copy(point.applyMatrix4(inverse));
      // A mirror reverses the sense of a rotation.
      turn.setFromAxisAngle(axis.copy(up).transformDirection(inverse), -angle * Math.sign(determinant));
      pose[node].quaternion.premultiply(turn);
    }
  }

  /**
   * Sets `offset` to how far the root has moved, and returns the radians that it has turned about Y.
   * @param {number} seconds
   * @param {NodePose[]} pose
   * @returns {number}
   */
  #measure(seconds, pose) {
    const kind = this.#kind;
    if (typeof kind === 'object') {
      toPosition(kind.offset, offset).addScaledVector(toPosition(kind.velocity, point), seconds);
      return -MathUtils.degToRad(kind.yaw + kind.yawRate * seconds);
    }
    offset.setFromMatrixPosition(this.#skeleton.matrix(pose, this.#node, space)).sub(this.#pivot);
    if (kind === 'ground') {
      offset.setY(0);
      return 0;
    }
    const m = space.multiply(this.#back).elements;
    return Math.atan2(m[8] - m[2], m[0] + m[10]);
  }
}

/** @type {(animation: Animation) => Set<number>} */
const movingNodes = ({ channels }) =>
  new Set(channels.filter(({ property, moves }) => moves && property !== 'morphTargetInfluences').map(({ node }) => node));

/**
 * Returns the root, and each branch beside its ancestry that holds a joint or a moving node, such as an IK foot.
 * @param {Animation} animation
 * @param {number} root
 * @returns {number[]}
 */
function followersOf(animation, root) {
  const { skeleton } = animation, { nodes, ends } = skeleton, moving = movingNodes(animation), followers = [];
  for (let i = 0; i < nodes.length;) {
    if (i !== root && skeleton.holds(i, root)) {
      i++;
      continue;
    }
    const first = i, branch = nodes.slice(first, ends[first]);
    if (first === root || branch.some((node, j) => /** @type {Bone} */ (node).isBone || moving.has(first + j))) followers.push(first);
    i = ends[first];
  }
  return followers;
}
