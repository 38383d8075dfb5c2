import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { FileView } from '@/components/text/diff';
import { Inert } from '@/components/text/inert';
import { Badge } from '@/components/ui/badge';
import { Panel } from '@/components/ui/panel';
import { isJsonObject } from '@/lib/kernel/json';
import type { Json, JsonObject, ToolResult } from '@/lib/kernel/tool';
import type { Labels } from '@/lib/views/call';
import { RawJson } from './arguments-panel';
import { asObject, shapeOf } from './schema';
import { Rows } from './values';

/** A picture or a link from another system is named, and never loaded. */
function Block({ block }: { block: JsonObject }): ReactNode {
  const t = useTranslations('call.result');
  const { type, text, uri, mimeType } = { ...block, ...asObject(block.resource) } as JsonObject;
  if (typeof text === 'string') return <FileView text={text} />;
  const what = [type, mimeType, uri].filter((each) => typeof each === 'string').join(', ');
  return (
    <p className="px-3.5 py-2.5 text-muted">
      <Inert text={t('notShown', { what })} />
    </p>
  );
}

/** Servers send the structured result a second time as text, for older clients. */
function repeats({ text }: JsonObject, structured: JsonObject): boolean {
  return typeof text === 'string' && (text.trimStart().startsWith('{') || Object.values(structured).includes(text));
}

export function ResultPanel({
  result,
  labels: { connector, definition },
}: {
  result: Json;
  labels: Labels;
}): ReactNode {
  const t = useTranslations('call.result');
  // A built-in tool's result is a plain object.
  const answer = connector ? (result as ToolResult) : { content: [], structuredContent: result };
  const structured = isJsonObject(answer.structuredContent) ? answer.structuredContent : {};
  const labelled = Object.keys(structured).length > 0;
  const blocks = answer.content.filter((block) => !labelled || !repeats(block, structured));
  return (
    <Panel
      flush
      title={connector ? t('from', { connector }) : t('title')}
      aside={'isError' in answer && <Badge tone="danger">{t('error')}</Badge>}
    >
      <div className="divide-y">
        {labelled && <Rows value={structured} shape={shapeOf(definition?.outputSchema)} />}
        {blocks.map((block, index) => (
          <Block key={index} block={block} />
        ))}
        {!labelled && blocks.length === 0 && <p className="px-3.5 py-2.5 text-muted">{t('empty')}</p>}
        <div className="px-3.5 py-2">
          <RawJson value={result} />
        </div>
      </div>
    </Panel>
  );
}
