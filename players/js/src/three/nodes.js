import { Matrix4, PropertyBinding, Quaternion, Vector3 } from 'three';

/** @import {Mesh, Object3D} from 'three' */

/**
 * Finds a node by the name that its glTF file gives it. GLTFLoader drops dots and the like from names.
 * @param {Object3D} model
 * @param {string} name
 * @returns {Object3D | undefined}
 */
export function findNode(model, name) {
  /** @type {Object3D[]} */
  const named = [];
  model.traverse((node) => { if (node.userData.name === name) named.push(node); });
  // Where a name repeats, the loader numbers all but the first.
  const plain = PropertyBinding.sanitizeNodeName(name);
  return named.find((node) => node.name === plain) ?? named[0] ?? model.getObjectByName(name);
}

/**
 * Finds a morph target in each mesh that has it: by name or, if no target has that name, by its index within its mesh.
 * @param {Object3D} model
 * @param {string} name
 * @returns {{weights: number[], index: number}[]}
 */
export function findMorphTarget(model, name) {
  /** @type {{weights: number[], index: number}[]} */
  const named = [], numbered = /** @type {typeof named} */ ([]), index = /^\d+$/.test(name) ? Number(name) : Infinity;
  model.traverse((node) => {
    const { morphTargetInfluences: weights = [], morphTargetDictionary: names = {} } = /** @type {Mesh} */ (node);
    // Targets with no names are listed under their indices.
    if (Object.hasOwn(names, name) && names[name] !== index) named.push({ weights, index: names[name] });
    else if (index < weights.length) numbered.push({ weights, index });
  });
  return named.length ? named : numbered;
}

const local = new Matrix4();

/** One node's place in its parent, and the weights of its morph targets. An Object3D has the same members. */
export class NodePose {
  position = new Vector3();
  quaternion = new Quaternion();
  scale = new Vector3();
  /** @type {number[]} */
  morphTargetInfluences = [];

  /** @param {NodePose | Object3D} from */
  copy(from) {
    this.position.copy(from.position);
    this.quaternion.copy(from.quaternion);
    this.scale.copy(from.scale);
    /** @type {Mesh} */ (from).morphTargetInfluences?.forEach((weight, i) => { this.morphTargetInfluences[i] = weight; });
    return this;
  }

  /**
   * @param {NodePose} to
   * @param {number} share
   */
  blend(to, share) {
    this.position.lerp(to.position, share);
    this.quaternion.slerp(to.quaternion, share);
    this.scale.lerp(to.scale, share);
    this.morphTargetInfluences.forEach((weight, i, weights) => { weights[i] += (to.morphTargetInfluences[i] - weight) * share; });
  }

  /** @param {Object3D} node */
  applyTo(node) {
    node.position.copy(this.position);
    node.quaternion.copy(this.quaternion);
    node.scale.copy(this.scale);
    /** @type {Mesh} */ (node).morphTargetInfluences?.forEach((_, i, weights) => { weights[i] = this.morphTargetInfluences[i]; });
  }
}

/** The nodes below a model's root, depth first, and their poses when it was made. */
export class Skeleton {
  /** @type {Object3D[]} */ nodes = [];
  /** @type {number[]} The index of each node's parent, or -1. */ parents = [];
  /** @type {number[]} The index after the last node below each one. */ ends = [];
  /** @type {NodePose[]} */ rest;

  /** @param {Object3D} root */
  constructor(root) {
    this.root = root;
    /** @type {(node: Object3D, parent: number) => void} */
    const add = (node, parent) => {
      const index = this.nodes.push(node) - 1;
      this.parents[index] = parent;
      for (const child of node.children) add(child, index);
      this.ends[index] = this.nodes.length;
    };
    for (const child of root.children) add(child, -1);
    this.rest = this.newPose();
  }

  /**
   * @param {string} name As the glTF file gives it.
   * @returns {number} -1 if there is no such node.
   */
  indexOf(name) {
    const node = findNode(this.root, name);
    return node ? this.nodes.indexOf(node) : -1;
  }

  /**
   * @param {number} index
   * @returns {string} The name that the glTF file gives the node, which may be empty.
   */
  nameOf(index) {
    const { name, userData } = this.nodes[index];
    // A nameless node is known by a uuid, or by its mesh's number.
    return userData.name ?? (/^([\da-f-]{36}|mesh_\d+.*)$/i.test(name) ? '' : name);
  }

  /**
   * Reports whether a node is another, or below it.
   * @param {number} top
   * @param {number} node
   * @returns {boolean}
   */
  holds(top, node) {
    return top >= 0 && node >= top && node < this.ends[top];
  }

  /**
   * Returns a node's transform in the model's space; for -1, none.
   * @param {NodePose[]} pose
   * @param {number} node
   * @param {Matrix4} target
   * @returns {Matrix4}
   */
  matrix(pose, node, target) {
    target.identity();
    for (let i = node; i >= 0; i = this.parents[i]) target.premultiply(local.compose(pose[i].position, pose[i].quaternion, pose[i].scale));
    return target;
  }

  /** @returns {NodePose[]} */
  newPose() {
    return this.nodes.map((node) => new NodePose().copy(node));
  }
}
