import { Command, CommanderError } from 'commander';
import manifest from '@/package.json';
import { addCertificateCommands } from './certificate';
import { addCaseCommands } from './cases';
import { addConnectorCommands } from './connectors';
import { addEvalCommand } from './eval';
import { addExportCommand } from './export';
import { Failure } from './failure';
import { addImportCommand } from './import';
import { addLabCommands } from './lab';
import { addLogCommands } from './log';
import { addMcpCommand } from './mcp';
import { addPasswordCommands } from './password';
import { addPolicyCommands } from './policy';
import { addRecoveryCommands } from './recovery';
import { addServeCommand } from './serve';
import { addSkillCommands } from './skill';
import { addTokenCommands } from './token';
import { addVerifyCommands } from './verify';

const program = new Command('countersign')
  .description(manifest.description)
  .version(manifest.version)
  .exitOverride()
  .showHelpAfterError();

addServeCommand(program);
addMcpCommand(program);
addImportCommand(program);
addExportCommand(program);
addPolicyCommands(program);
addConnectorCommands(program);
addSkillCommands(program);
addEvalCommand(program);
addCaseCommands(program);
addLogCommands(program);
addVerifyCommands(program);
addCertificateCommands(program);
addRecoveryCommands(program);
addLabCommands(program);
addTokenCommands(program);
addPasswordCommands(program);

// A reader such as `head` may stop listening before the output ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : 2);
  console.error(error instanceof Error ? error.message : error);
  // A failed query names its SQL, and only its cause says what went wrong, such as a full disk.
  if (error instanceof Error && error.cause instanceof Error) console.error(`Cause: ${error.cause.message}`);
  process.exit(error instanceof Failure ? error.status : 1);
}
