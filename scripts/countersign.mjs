// The command line in a clone: “npm start” and “npm run countersign”.
import { hasBuild, isBuildCurrent } from './setup/build.mjs';
import { isInstalled } from './setup/install.mjs';
import { setUp } from './setup/set-up.mjs';

// Any other command may run beside a server, which would break if its files were replaced.
if (process.argv[2] === 'serve' || !hasBuild() || !isInstalled()) await setUp();
else if (!isBuildCurrent()) console.error('This runs the last build. “npm start” builds what has changed since.');

// In this process, so that signals reach the server with nothing in between.
await import('../dist/cli.js');
