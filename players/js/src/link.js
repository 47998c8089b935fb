import { load } from './sequence.js';

/** @import {Rotator, Vector} from './format.js' */
/** @import {Direction, Status} from './playback.js' */
/** @import {Sequence} from './sequence.js' */

/**
 * What the editor knows of a binding, and an export leaves to the game.
 * @typedef {object} CastMember
 * @property {string} bindingId
 * @property {string} label
 * @property {string} [model] A name in `files`.
 * @property {string[]} [hiddenNodes]
 * @property {string} [standIn]
 * @property {number} [aspectRatio]
 * @property {string} [parentBindingId] Only with an export in local space, as is the rest pose.
 * @property {{location: Vector, rotation: Rotator, scale: Vector, fieldOfView: number}} [restPose]
 */

/**
 * @typedef {object} LinkedExport
 * @property {number} revision
 * @property {Sequence} sequence
 * @property {CastMember[]} cast
 * @property {Map<string, string>} files The address of each model and sound, by the name that the sequence gives it.
 * @property {number} aspectRatio
 * @property {string[]} warnings
 */

/**
 * @typedef {object} Playhead
 * @property {number} frame
 * @property {Status} status
 * @property {Direction} direction
 * @property {number} playbackRate
 * @property {boolean} [bWaiting] While a Wait loops, the next three members give that loop.
 * @property {boolean} bLoop
 * @property {number} startFrame
 * @property {number} endFrame
 */

/**
 * @typedef {object} LinkOptions
 * @property {(linked: LinkedExport) => void} [onExport]
 * @property {(playhead: Playhead) => void} [onPlayhead]
 * @property {(errors: string[]) => void} [onErrors] Why the last export is out of date; empty once it is not.
 * @property {(connected: boolean) => void} [onConnection]
 * @property {string} [name] What the editor lists this client as.
 * @property {typeof WebSocket} [WebSocket] For a runtime with none of its own, such as Node.js 20.
 */

const protocol = 1;
const firstWait = 250, longestWait = 2000;

/**
 * Follows a live link, and connects again whenever it is lost.
 * @param {string | URL} address As the editor or `cueline serve` shows it.
 * @param {LinkOptions} options
 * @returns {{close(): void}}
 */
export function connect(address, { onExport, onPlayhead, onErrors, onConnection, name, WebSocket: Socket = WebSocket }) {
  const url = new URL(address), base = url.href.replace(/^ws/, 'http');
  if (name) url.searchParams.set('name', name);
  /** @type {WebSocket} */ let socket;
  /** @type {ReturnType<typeof setTimeout> | undefined} */ let retry;
  let wait = firstWait, closed = false;

  function close() {
    closed = true;
    clearTimeout(retry);
    socket.close();
  }

  /** @param {MessageEvent<string>} event */
  function receive({ data }) {
    if (closed) return;
    const { type, ...message } = JSON.parse(data);
    if (type === 'hello' && message.protocol !== protocol) {
      onErrors?.([`The link speaks protocol ${message.protocol}, and this player ${protocol}. Use the player that came with the editor.`]);
      close();
    } else if (type === 'hello') {
      wait = firstWait;
      onErrors?.([]); // those of an earlier connection no longer hold
      onConnection?.(true);
    } else if (type === 'export') {
      const { revision, cast, aspectRatio, warnings } = message;
      const files = new Map(Object.entries(message.files).map(([file, path]) => [file, new URL(path, base).href]));
      onExport?.({ revision, sequence: load(message.export), cast, files, aspectRatio, warnings });
    } else if (type === 'errors') {
      onErrors?.(message.errors);
    } else if (type === 'playhead') {
      onPlayhead?.(message);
    }
  }

  function open() {
    socket = new Socket(url);
    socket.addEventListener('message', receive);
    socket.addEventListener('error', () => {}); // a close follows, but the ws package throws unless someone listens
    socket.addEventListener('close', () => {
      if (closed) return;
      retry = setTimeout(open, wait);
      wait = Math.min(2 * wait, longestWait);
      onConnection?.(false);
    });
  }

  open();
  return { close };
}
