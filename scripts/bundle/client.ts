// Builds the typed client into dist/client/. It depends on nothing, at run time or in its types.
import { readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { compile } from 'json-schema-to-typescript';
import ts from 'typescript';
import { describeSchemas } from '@/lib/http/openapi';

await build({
  entryPoints: ['lib/client/client.ts'],
  outdir: 'dist/client',
  bundle: true,
  format: 'esm',
  target: 'es2022',
});

for (const name of ['client', 'request']) {
  const { outputText, diagnostics = [] } = ts.transpileDeclaration(readFileSync(`lib/client/${name}.ts`, 'utf8'), {
    reportDiagnostics: true,
  });
  const [fault] = diagnostics;
  if (fault) throw new Error(`lib/client/${name}.ts: ${ts.flattenDiagnosticMessageText(fault.messageText, ' ')}`);
  // Node's own resolution needs the extension.
  writeFileSync(`dist/client/${name}.d.ts`, outputText.replace(/(from '\.\/\w+)'/g, "$1.js'"));
}

const $defs: unknown = JSON.parse(JSON.stringify(describeSchemas()).replaceAll('#/components/schemas/', '#/$defs/'));
const types = await compile({ type: 'object', $defs } as never, 'Api', {
  unreachableDefinitions: true,
  additionalProperties: false,
  ignoreMinAndMaxItems: true,
  bannerComment: '// Made from the OpenAPI document.',
});
// The generator declares the wrapper too, and says of each type that the wrapper refers to it.
const tidy = types.replace(/^export interface Api \{\}\n|^\/\*\*\n \* This interface was referenced[^]*?\*\/\n/gm, '');
writeFileSync('dist/client/types.d.ts', tidy);
