import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

/**
 * Makes an empty project, and installs the packed player in it.
 * @param {import('node:test').TestContext} t
 * @param {string[]} others The folders of packages to install beside it.
 */
function newGame(t, ...others) {
  const game = mkdtempSync(join(tmpdir(), 'cueline-game-'));
  t.after(() => rmSync(game, { recursive: true }));
  /** @type {(program: string, ...args: string[]) => string} */
  const run = (program, ...args) => execFileSync(program, args, { cwd: game, encoding: 'utf8', stdio: 'pipe' });
  writeFileSync(join(game, 'package.json'), '{"type": "module"}');
  run('npm', 'pack', root);
  if (others.length) run('npm', 'pack', '--ignore-scripts', ...others);
  run('npm', 'install', '--offline', '--no-audit', ...readdirSync(game).filter((name) => name.endsWith('.tgz')).map((name) => `./${name}`));
  return { game, run };
}

test('the package installs alone, plays, and has types', (t) => {
  const { game, run } = newGame(t);
  assert.deepEqual(readdirSync(join(game, 'node_modules')).filter((name) => !name.startsWith('.')), ['cueline-player']);

  const council = readFileSync(join(root, '../../testdata/cases/council-intro.json'), 'utf8');
  const script = `import { load } from 'cueline-player'; console.log(JSON.stringify(load(${council}).sample('Track.Cassia.Transform', 90)))`;
  assert.deepEqual(JSON.parse(run('node', '--input-type=module', '--eval', script)), { x: 210, y: 80, z: 15 });

  symlinkSync(join(root, 'node_modules/@types'), join(game, 'node_modules/@types'));
  writeFileSync(join(game, 'game.ts'), `
    import { Group } from 'three';
    import { Playback, type Cursor } from 'cueline-player';
    import { connect } from 'cueline-player/link';
    import { Stage } from 'cueline-player/three';
    connect('', { onExport({ sequence }) {
      const cursor: Cursor = new Playback(sequence).newCursor();
      new Stage(sequence, { onFade: (amount) => amount.toFixed() }).bind('A', new Group());
      // @ts-expect-error
      sequence.sample(cursor.frame, 0);
    } });`);
  run(join(root, 'node_modules/.bin/tsc'), '--strict', '--noEmit', '--module', 'nodenext', 'game.ts');
});

test('the package installs beside the oldest three.js that it allows, and its stage works there', (t) => {
  const { game, run } = newGame(t, join(root, 'node_modules/three-oldest'));
  assert.equal(run('node', '--input-type=module', '--eval', "import { REVISION } from 'three'; console.log(REVISION)"), '160\n');
  for (const name of ['stage.test.js', 'manifest.test.js']) {
    copyFileSync(join(root, 'test', name), join(game, name));
    run('node', name);
  }
});
