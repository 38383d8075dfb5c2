// drizzle-kit finds tables only as a module's own exports.
module.exports = require('./tables.ts').tables;
