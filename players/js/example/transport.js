import { Playback } from 'cueline-player';
import { element } from './hud.js';

/** @import {Cursor, Sequence, Step} from 'cueline-player' */
/** @import {Playhead} from 'cueline-player/link' */

const play = element('play', HTMLButtonElement), scrub = element('scrub', HTMLInputElement), follow = element('follow', HTMLInputElement);
const skip = element('skip', HTMLButtonElement), release = element('release', HTMLButtonElement);

/** Runs the playhead: after the editor's where there is one, and otherwise by the page's own clock and controls. */
export class Transport {
  /** @type {{sequence: Sequence, playback: Playback, cursor: Cursor} | undefined} */ #now;
  /** @type {Playhead | undefined} */ #editor;
  #onStep;

  /** @param {(step: Step) => void} onStep */
  constructor(onStep) {
    this.#onStep = onStep;
    play.addEventListener('click', () => this.#takeOver((playback, cursor) => cursor.status === 'Playing' ? playback.pause(cursor) : playback.play(cursor)));
    skip.addEventListener('click', () => this.#takeOver((playback, cursor) => playback.skip(cursor)));
    release.addEventListener('click', () => this.#takeOver((playback, cursor) => playback.release(cursor)));
    scrub.addEventListener('input', () => this.scrub(scrub.valueAsNumber));
    follow.addEventListener('change', () => this.#editor && this.follow(this.#editor));
  }

  /**
   * Goes on from the same time in another export. The first starts to play.
   * @param {Sequence} sequence
   */
  load(sequence) {
    const before = this.#now?.cursor, playback = new Playback(sequence, { loop: true });
    let { cursor } = playback.scrub(before ?? playback.newCursor(), (before?.timeSeconds ?? 0) * sequence.fps);
    if (before ? before.status === 'Playing' : !this.#editor) ({ cursor } = playback.play(cursor, before?.direction));
    this.#now = { sequence, playback, cursor };
    scrub.max = String(sequence.durationFrames / sequence.ticksPerFrame);
    if (this.#editor && follow.checked) this.follow(this.#editor);
    else this.#take({ cursor, issues: [], events: [] });
  }

  /** @param {Playhead} playhead */
  follow(playhead) {
    this.#editor = playhead;
    element('following', HTMLElement).hidden = false;
    if (!this.#now || !follow.checked) return;
    const { sequence, cursor } = this.#now, { bLoop: loop, startFrame, endFrame } = playhead;
    this.#take(new Playback(sequence, { loop, startFrame, endFrame }).follow(cursor, playhead));
  }

  /** Stops following an editor that has gone, where it left off. */
  lose() {
    if (this.#editor && follow.checked) this.follow({ ...this.#editor, status: 'Paused' });
    this.#editor = undefined;
    element('following', HTMLElement).hidden = true;
  }

  /** @param {number} seconds */
  tick(seconds) {
    if (this.#now?.cursor.status === 'Playing' && !(this.#editor && follow.checked)) this.#take(this.#now.playback.tick(this.#now.cursor, seconds));
  }

  /** @param {number} frame As the editor counts them. */
  scrub(frame) {
    this.#takeOver((playback, cursor) => playback.scrub(cursor, frame * (this.#now?.sequence.ticksPerFrame ?? 1)));
  }

  /** @param {(playback: Playback, cursor: Cursor) => Step} command */
  #takeOver(command) {
    follow.checked = false;
    if (this.#now) this.#take(command(this.#now.playback, this.#now.cursor));
  }

  /** @param {Step} step */
  #take(step) {
    if (!this.#now) return;
    const { frame, status } = this.#now.cursor = step.cursor, label = status === 'Playing' ? 'Pause' : 'Play';
    if (play.textContent !== label) play.textContent = label;
    release.hidden = !step.cursor.bWaiting || Boolean(this.#editor && follow.checked); // the editor releases its own
    const { ticksPerFrame, durationFrames } = this.#now.sequence;
    scrub.valueAsNumber = frame / ticksPerFrame;
    element('frame', HTMLOutputElement).value = `${Math.floor(frame / ticksPerFrame)} / ${durationFrames / ticksPerFrame}`;
    this.#onStep(step);
  }
}
