import { build, isBuildCurrent } from './build.mjs';
import { install, isInstalled } from './install.mjs';
import { oneAtATime } from './lock.mjs';

/** Installs and builds, each only if need be. Everything in this folder runs on Node's own modules alone. */
export async function setUp() {
  if (isInstalled() && isBuildCurrent()) return;
  await oneAtATime(async () => {
    if (!isInstalled()) await install();
    if (!isBuildCurrent()) await build();
  });
}
