import { pino, type DestinationStream, type Logger } from 'pino';

const STANDARD_ERROR = 2;

/** A failed query repeats its parameters, and PostgreSQL the row, and those can be a ticket's text or a session's token. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  if ('params' in error && 'query' in error) return { ...describeError(error.cause), query: error.query };
  const { name: type, message, stack, cause, code } = error as NodeJS.ErrnoException;
  return { type, message, code, stack, cause: cause === undefined ? undefined : describeError(cause) };
}

/** The server's own log, as JSON lines. It is for operators, and no part of the record. */
export function createServerLog(
  level: string = 'info',
  destination: DestinationStream = pino.destination({ dest: STANDARD_ERROR, sync: true }),
): Logger {
  return pino(
    {
      level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
    },
    destination,
  );
}
