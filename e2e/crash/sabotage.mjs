import fs from 'node:fs';
import { watchCalls } from '../../test/faults/intercept.mjs';

/** Ways to make the server break a promise once, which show that the oracle would notice. */
export const SABOTAGE = {
  dropCommit() {
    const stop = watchCalls(({ name, database }) => {
      if (name !== 'COMMIT') return;
      stop();
      database.exec('ROLLBACK; BEGIN');
    });
  },

  writeTwice() {
    const stop = watchCalls(({ isEffect, location }) => {
      if (!isEffect) return undefined;
      stop();
      // Outside the watcher, so that the journal sees it as the server's own.
      return () =>
        queueMicrotask(() => {
          fs.copyFileSync(location, `${location}.again`);
          fs.renameSync(`${location}.again`, location);
        });
    });
  },
};
