import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Inert } from '@/components/text/inert';
import { Field, Select } from '@/components/ui/field';
import { Panel } from '@/components/ui/panel';
import { FIELDS, RISKS, SOURCES, type Risk } from '@/lib/kernel/ticket';
import type { Import } from './use-import';

const ENCODINGS = {
  'utf-8': 'UTF-8',
  gb18030: 'GBK / GB18030',
  big5: 'Big5',
  'utf-16le': 'UTF-16',
  'windows-1252': 'Windows-1252',
};

type MappingProps = Pick<Import, 'options' | 'reading' | 'change'>;

interface ChooserProps<Value> {
  label: ReactNode;
  hint?: string;
  /** What having no value means. */
  blank: string;
  value: string | undefined;
  choices: (readonly [value: Value, label: string])[];
  onChoose(value: Value | undefined): void;
}

function Chooser<Value extends string>({
  label,
  hint,
  blank,
  value,
  choices,
  onChoose,
}: ChooserProps<Value>): ReactNode {
  return (
    <Field label={label} hint={hint}>
      <Select value={value ?? ''} onChange={({ target }) => onChoose((target.value as Value) || undefined)}>
        <option value="">{blank}</option>
        {choices.map(([each, name]) => (
          <option key={each} value={each}>
            {name}
          </option>
        ))}
      </Select>
    </Field>
  );
}

/** The sheet, where there are several, and the encoding of a text file. */
export function FileChoices({ options, reading: { outline }, change }: MappingProps): ReactNode {
  const t = useTranslations('importer');
  return (
    <div className="grid gap-4 empty:hidden sm:grid-cols-3">
      {outline && outline.sheets.length > 1 && (
        <Chooser
          label={t(outline.format === 'json' ? 'list' : 'sheet')}
          hint={t('oneSheet', { count: outline.sheets.length })}
          blank={t('chooseOne')}
          value={options.sheet ?? outline.sheet}
          choices={outline.sheets.map((name) => [name, name])}
          onChoose={(sheet) => change({ sheet, columns: undefined })}
        />
      )}
      {outline?.format !== 'xlsx' && (
        <Chooser
          label={t('encoding')}
          blank={outline?.encoding && !options.encoding ? t('detected', { name: outline.encoding }) : t('detect')}
          value={options.encoding}
          choices={Object.entries(ENCODINGS)}
          onChoose={(encoding) => change({ encoding, columns: undefined })}
        />
      )}
    </div>
  );
}

/** Which column holds what, what fills in where the file says nothing, and what its own words for a risk mean. */
export function Mapping({ options, reading: { outline, summary }, change }: MappingProps): ReactNode {
  const t = useTranslations();
  if (!outline?.names.length) return null;
  const { columns, riskWords = {} } = options;
  const risks = RISKS.map((risk) => [risk, t(`words.risk.${risk}`)] as const);
  const words = [...new Set([...Object.keys(riskWords), ...(summary?.unknownRisks ?? [])])].sort();

  function mapWord(word: string, risk?: Risk): void {
    const others = Object.entries(riskWords).filter(([each]) => each !== word);
    change({ riskWords: Object.fromEntries(risk ? [...others, [word, risk]] : others) });
  }

  return (
    <Panel flush title={t('importer.columns')} aside={t('importer.columnsKept')}>
      <div className="divide-y *:px-3.5 *:py-3.5">
        <div className="grid grid-cols-2 gap-4 md:grid-cols-3 xl:grid-cols-5">
          {FIELDS.map((field) => (
            <Chooser
              key={field}
              label={t(`tickets.fields.${field}`)}
              blank={t(`importer.noColumn.${field}`)}
              value={columns?.[field] ?? outline.columns[field]}
              choices={outline.names.map((name) => [name, name])}
              onChoose={(name = '') => change({ columns: { ...columns, [field]: name } })}
            />
          ))}
        </div>
        {words.length > 0 && (
          <div className="grid grid-cols-2 gap-4 md:grid-cols-3 xl:grid-cols-5">
            <p className="col-span-full -mb-1 text-soft">{t('importer.riskWords')}</p>
            {words.map((word) => (
              <Chooser
                key={word}
                label={<Inert text={t('importer.riskWord', { word })} />}
                blank={t('importer.chooseOne')}
                value={Object.hasOwn(riskWords, word) ? riskWords[word] : undefined}
                choices={risks}
                onChoose={(risk) => mapWord(word, risk)}
              />
            ))}
          </div>
        )}
        <div className="grid gap-4 empty:hidden sm:grid-cols-2">
          {Boolean(options.risk ?? summary?.lacking.risk) && (
            <Chooser
              label={t('importer.fillRisk')}
              hint={t('tickets.fields.riskHint')}
              blank={t('importer.chooseOne')}
              value={options.risk}
              choices={risks}
              onChoose={(risk) => change({ risk })}
            />
          )}
          {Boolean(options.source ?? summary?.lacking.source) && (
            <Chooser
              label={t('importer.fillSource')}
              hint={t('tickets.fields.sourceHint')}
              blank={t('importer.chooseOne')}
              value={options.source}
              choices={SOURCES.map((source) => [source, t(`tickets.fields.sources.${source}`)])}
              onChoose={(source) => change({ source })}
            />
          )}
        </div>
      </div>
    </Panel>
  );
}
