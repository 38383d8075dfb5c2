import { InvalidArgumentError } from 'commander';
import { Failure } from './failure';

// For the commands that ask a running server, and open no data folder.

export function parseUrl(value: string): string {
  const url = URL.parse(value);
  if (url && /^https?:$/.test(url.protocol)) return value;
  throw new InvalidArgumentError('Give the server’s address, such as http://127.0.0.1:3000.');
}

/** Not a flag: other accounts on the machine can read a command line. */
export function readToken(whose: string): string {
  const token = process.env.COUNTERSIGN_TOKEN?.trim();
  if (token && /^[!-~]+$/.test(token)) return token;
  throw new Failure(`COUNTERSIGN_TOKEN does not hold a token. Set it to ${whose}.`, 2);
}
