// Loaded before anything else, and written in syntax that a very old Node can still read.
const wanted = require('../package.json').engines.node.replace('>=', '');

if (process.versions.node.localeCompare(wanted, 'en', { numeric: true }) < 0) {
  console.error(
    `Countersign needs Node.js ${wanted} or newer, and this is ${process.versions.node}. ` +
      'Install a newer one from https://nodejs.org and run the command again.',
  );
  process.exit(1);
}
