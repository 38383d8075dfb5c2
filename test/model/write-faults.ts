import { watchCalls } from '../faults/intercept.mjs';

function raise(code) {
  throw Object.assign(new Error(`${code}: injected`), { code });
}

/** Makes the next write go wrong in one of three ways. Returns the way to lift the fault. */
export function spoilNextWrite(fault) {
  let struck = false;
  let landed = false;
  return watchCalls(({ isEffect, name }) => {
    if (struck || !fault) return undefined;
    if (landed && name === 'COMMIT') return ((struck = true), raise('SQLITE_IOERR'));
    if (!isEffect) return undefined;
    if (fault === 'resultLost') return () => (landed = true);
    struck = true;
    return fault === 'beforeEffect' ? raise('EIO') : () => raise('EIO');
  });
}
