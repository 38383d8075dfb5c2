// Loaded into the measured process with `node --import`. A parent cannot ask Node what its child has used.
import { writeSync } from 'node:fs';

const REPORT = 3;

const usage = () => ({ ...process.resourceUsage(), rss: process.memoryUsage.rss() });

if (process.send) process.on('message', () => process.send(usage()));
else process.on('exit', () => writeSync(REPORT, JSON.stringify(usage())));
