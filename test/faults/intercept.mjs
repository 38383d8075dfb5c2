// Shows a test each call that the product makes to its workspaces' files and to its database. The product keeps
// references to these functions, so this module must load before it does. It is plain JavaScript so that
// `node --import` can put it under the production build.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';

const RENAMING = ['link', 'rename', 'unlink'];
const WRITING = ['write', 'writev', 'writeFile', 'appendFile', 'copyFile', 'truncate', 'ftruncate', 'symlink'];
const FLUSHING = ['fsync', 'fdatasync', 'sync', 'datasync'];
const CHANGING = [...RENAMING, ...WRITING, ...FLUSHING, 'mkdir', 'rm', 'rmdir'];
const FILE_CALLS = [...CHANGING, 'open', 'close', 'read', 'readFile', 'readdir', 'stat', 'lstat', 'fstat', 'access'];
const TWO_PATHS = ['link', 'rename', 'copyFile', 'symlink'];

const watchers = new Set();
const descriptors = new Map();
let watcherAtWork = false;
let inFlight = 0;

/**
 * `watcher` is called just before each call, and may return a function to be called just after it, with its error if
 * it had one. Whatever either throws becomes the call's error. Returns the way to stop watching.
 */
export function watchCalls(watcher) {
  watchers.add(watcher);
  return () => void watchers.delete(watcher);
}

/** The product does not wait for all of its tidying before it answers. */
export async function callsEnded() {
  while (inFlight > 0) await sleep(1);
}

/** A watcher's own calls are not the product's. */
function unwatched(work) {
  watcherAtWork = true;
  try {
    return work();
  } finally {
    watcherAtWork = false;
  }
}

function begin(call) {
  const afters = unwatched(() => [...watchers].map((watcher) => watcher(call)));
  inFlight++;
  return (error) => {
    inFlight--;
    unwatched(() => afters.forEach((after) => after?.(error)));
    if (error) throw error;
  };
}

function runNow(call, real) {
  const end = begin(call);
  let value;
  try {
    value = real();
  } catch (error) {
    end(error);
  }
  end();
  return value;
}

async function runLater(call, real) {
  const end = begin(call);
  const value = await real().catch(end);
  end();
  return value;
}

function opensToWrite(flags) {
  return typeof flags === 'number'
    ? Boolean(flags & (fs.constants.O_WRONLY | fs.constants.O_RDWR))
    : typeof flags === 'string' && /[wa+]/.test(flags);
}

function describeFileCall(name, [first, second]) {
  if (watcherAtWork) return undefined;
  const source = typeof first === 'number' ? descriptors.get(first) : String(first);
  const location = TWO_PATHS.includes(name) ? String(second) : source;
  if (!location?.includes(`${sep}workspaces`)) return undefined;
  const path = /\/workspaces\/[^/]+\/(results(?:\/.*)?)$/.exec(location.replaceAll(sep, '/'))?.[1];
  return {
    medium: 'file',
    name,
    label: `${name} ${path ? 'in' : 'outside'} results`,
    changes: CHANGING.includes(name) || (name === 'open' && opensToWrite(second)),
    flushes: FLUSHING.includes(name),
    /** Whether this is the call that makes a result appear, change or go. */
    isEffect: path !== undefined && RENAMING.includes(name),
    source,
    location,
    path,
  };
}

function trackDescriptor({ name, location }, [first], value) {
  if (name === 'close') descriptors.delete(first);
  if (name !== 'open') return value;
  descriptors.set(value.fd ?? value, location);
  if (typeof value === 'object') for (const method of FILE_CALLS) wrap(value, method, method, promising, [value.fd]);
  return value;
}

const blocking = (call, real, args) => runNow(call, () => real(...args));
const promising = (call, real, args) => runLater(call, () => real(...args));

function callingBack(call, real, args) {
  const callback = args.at(-1);
  const promised = () =>
    new Promise((resolve, reject) =>
      real(...args.slice(0, -1), (error, ...values) => (error ? reject(error) : resolve(values))),
    );
  runLater(call, promised).then((values) => callback(null, ...values), callback);
}

function wrap(owner, key, name, style, leading = []) {
  const real = owner[key];
  if (typeof real !== 'function') return;
  function wrapped(...args) {
    const call = describeFileCall(name, [...leading, ...args]);
    if (!call) return real.apply(this, args);
    const track = (value) => trackDescriptor(call, [...leading, ...args], value);
    const tracked = (...given) => {
      if (style === blocking) return track(real.apply(this, given));
      if (style === promising) return real.apply(this, given).then(track);
      const callback = given.pop();
      real.call(this, ...given, (error, value, ...more) => callback(error, error ? value : track(value), ...more));
    };
    return style(call, tracked, args);
  }
  // `promisify` reads hints from the function itself.
  owner[key] = Object.defineProperties(wrapped, Object.getOwnPropertyDescriptors(real));
}

for (const name of FILE_CALLS) {
  wrap(fs, name, name, callingBack);
  wrap(fs, `${name}Sync`, name, blocking);
  wrap(fs.promises, name, name, promising);
}
syncBuiltinESMExports();

function describeDatabaseCall(database, sql, parameters) {
  const name = /\w+/.exec(sql)?.[0].toUpperCase();
  const table = /\b(?:from|into|update) "?(\w+)/i.exec(sql)?.[1];
  return {
    medium: 'database',
    name,
    label: table ? `${name} ${table}` : sql,
    changes: name !== 'SELECT',
    database,
    parameters,
  };
}

const probe = new Database(':memory:');
const statements = Object.getPrototypeOf(probe.prepare('SELECT 1'));
probe.close();

for (const method of ['run', 'get', 'all']) {
  const real = statements[method];
  statements[method] = function (...args) {
    const run = () => real.apply(this, args);
    if (watcherAtWork || watchers.size === 0) return run();
    return runNow(describeDatabaseCall(this.database, this.source, args), run);
  };
}

const realExec = Database.prototype.exec;
Database.prototype.exec = function (sql) {
  const run = () => realExec.call(this, sql);
  return watcherAtWork ? run() : runNow(describeDatabaseCall(this, sql, []), run);
};
