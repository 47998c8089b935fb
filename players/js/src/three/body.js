import { Quaternion, Vector3 } from 'three';
import { copyPose } from './animation.js';
import { Clip } from './clip.js';
import { findMorphTarget, findNode, Skeleton } from './nodes.js';
import { toPosition, toQuaternion, toScale } from './space.js';

/** @import {AnimationClip, Object3D} from 'three' */
/** @import {Properties} from '../properties.js' */

const clipPattern = /^Clip\.(.+)\.Animation$/s, morphPattern = /^Morph\.(.+)$/s;
const jointPattern = /^Joint\.(.+)\.(?:Rotation|Location|Scale)$/s;

const turn = new Quaternion(), offset = new Vector3();

/** @type {(properties: Properties) => boolean} */
export const posesModel = (properties) => [clipPattern, jointPattern, morphPattern].some((pattern) => properties.names(pattern).length);

/** Poses the nodes of a model by its binding's clips, joint tracks and morph tracks. */
export class Body {
  /** @type {string[]} What the tracks name and the model lacks. */
  missing = [];
  /** @type {Clip[][]} From the lowest layer up. */
  #layers = [];
  /** @type {{path: string, node: Object3D}[]} */
  #joints = [];
  /** @type {{path: string, weights: number[], index: number, rest: number}[]} */
  #morphs = [];
  #properties; #skeleton; #pose; #below; #target; #sampled;

  /**
   * @param {Properties} properties
   * @param {Object3D} model
   * @param {(source: string | undefined) => readonly AnimationClip[]} animationsOf
   */
  constructor(properties, model, animationsOf) {
    const skeleton = new Skeleton(model);
    this.#properties = properties;
    this.#skeleton = skeleton;
    this.#pose = skeleton.newPose();
    this.#below = skeleton.newPose();
    this.#target = skeleton.newPose();
    this.#sampled = skeleton.newPose();

    const clips = properties.names(clipPattern).map((id) => new Clip(properties, id, skeleton, animationsOf));
    this.missing.push(...clips.flatMap((clip) => clip.missing));
    for (const clip of clips.toSorted((a, b) => a.layer - b.layer)) {
      if (this.#layers.at(-1)?.[0].layer !== clip.layer) this.#layers.push([]);
      this.#layers.at(-1)?.push(clip);
    }
    for (const name of new Set(properties.names(jointPattern))) {
      const node = findNode(model, name);
      if (node) this.#joints.push({ path: `Joint.${name}`, node });
      else this.missing.push(`the node "${name}"`);
    }
    // Backwards, so that of two tracks on one target the earlier wins.
    for (const name of properties.names(morphPattern).toReversed()) {
      const targets = findMorphTarget(model, name);
      if (!targets.length) this.missing.push(`the morph target "${name}"`);
      for (const { weights, index } of targets) this.#morphs.push({ path: `Morph.${name}`, weights, index, rest: weights[index] });
    }
  }

  /** @param {number} frame */
  show(frame) {
    // A model with only morph tracks keeps whatever else the game does to it, such as its own animation.
    if (this.#posesNodes) {
      copyPose(this.#skeleton.rest, this.#pose);
      for (const layer of this.#layers) this.#play(layer, frame);
      this.#pose.forEach((node, i) => node.applyTo(this.#skeleton.nodes[i]));
    }
    for (const { path, node } of this.#joints) {
      const rotation = this.#properties.at(`${path}.Rotation`, 'Rotator', frame);
      if (rotation) node.quaternion.multiply(toQuaternion(rotation, turn));
      const location = this.#properties.at(`${path}.Location`, 'Vector', frame);
      if (location) node.position.add(toPosition(location, offset));
      const scale = this.#properties.at(`${path}.Scale`, 'Vector', frame);
      if (scale) node.scale.multiply(toScale(scale, offset));
    }
    for (const { path, weights, index } of this.#morphs) weights[index] = this.#properties.at(path, 'Float', frame) ?? weights[index];
  }

  release() {
    if (this.#posesNodes) this.#skeleton.rest.forEach((node, i) => node.applyTo(this.#skeleton.nodes[i]));
    for (const { weights, index, rest } of this.#morphs) weights[index] = rest;
  }

  get #posesNodes() {
    return this.#layers.length + this.#joints.length > 0;
  }

  /**
   * Each node takes a layer's clips by their weights, and the layers below by what is left of 1.
   * @param {Clip[]} layer
   * @param {number} frame
   */
  #play(layer, frame) {
    const playing = layer.map((clip) => ({ clip, weight: clip.weight(frame) })).filter(({ weight }) => weight > 0);
    const isBase = layer[0].layer === 0;
    if (!isBase && playing.length) copyPose(this.#pose, this.#below);
    // The base layer's weights sum to 1 but for the export's tolerance, which must not let the rest pose through.
    let covered = isBase ? 0 : Math.max(playing.reduce((left, { weight }) => left - weight, 1), 0);
    for (const { clip, weight } of playing) {
      clip.sample(frame, isBase ? this.#target : this.#sampled);
      if (!isBase) {
        copyPose(this.#below, this.#target);
        clip.overlay(this.#sampled, this.#target);
      }
      covered += weight;
      clip.blend(this.#pose, this.#target, weight / covered, frame);
    }
  }
}
