import { Command, CommanderError } from 'commander';
import manifest from '@/package.json';
import { Failure } from './failure';
import { addPasswordCommands } from './password';
import { addImportCommand } from './import';
import { addLogCommands } from './log';
import { addPolicyCommands } from './policy';
import { addVerifyCommand } from './verify';
import { addServeCommand } from './serve';
import { addTokenCommands } from './token';

const program = new Command('countersign')
  .description(manifest.description)
  .version(manifest.version)
  .exitOverride()
  .showHelpAfterError();

addServeCommand(program);
addImportCommand(program);
addPolicyCommands(program);
addLogCommands(program);
addVerifyCommand(program);
addTokenCommands(program);
addPasswordCommands(program);

// A reader such as `head` may stop listening before the output ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : 2);
  console.error(error instanceof Error ? error.message : error);
  process.exit(error instanceof Failure ? error.status : 1);
}
