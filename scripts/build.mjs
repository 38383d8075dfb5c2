// “npm run build”: builds whether or not anything has changed.
import { build } from './setup/build.mjs';
import { oneAtATime } from './setup/lock.mjs';

await oneAtATime(build);
