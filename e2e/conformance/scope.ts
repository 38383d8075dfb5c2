/** The scenarios and single checks that test a capability which `/mcp` does not declare. Every other one has to pass. */
const NOT_DECLARED: [RegExp, string][] = [
  [/^(sep-2549-)?prompts-|^completion-/, 'it has no prompts or completions'],
  [/^(sep-2549-)?resources-|^sep-2164-resource/, 'it has no resources'],
  [/^logging-|^tools-call-with-logging$/, 'it sends no log messages'],
  [
    /^elicitation-|^tools-call-(elicitation|sampling)$|^input-required-result-|^sep-2575-(server-rejects-undeclared|missing)-capability/,
    'it asks nothing of the client',
  ],
  [/^server-session-lifecycle$|^server-sse-polling$/, 'it keeps no protocol session'],
];

export function reasonToSkip(name: string) {
  return NOT_DECLARED.find(([pattern]) => pattern.test(name))?.[1];
}
