'use client';

import { useTranslations } from 'next-intl';
import { useDeferredValue, useRef, useState, type ReactNode } from 'react';
import { useActorName } from '@/components/text/actor-name';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Form, FormProblem, SubmitButton } from '@/components/ui/form';
import type { FormAction } from '@/components/ui/form-state';
import { Notice } from '@/components/ui/notice';
import { Panel } from '@/components/ui/panel';
import { ProblemNotice } from '@/components/ui/problem-notice';
import { useLeaveWarning } from '@/components/ui/use-leave-warning';
import type { AppliedPolicy } from '@/lib/harness/apply-policy';
import type { Vocabulary } from '@/lib/policy/vocabulary';
import { AppliedNotice } from '../applied-notice';
import { PolicyDiff, withPlainLineEnds } from '../policy-diff';
import { CodeArea, type CodeAreaHandle } from './code-area';
import { Examples } from './examples';
import { ForecastPanel } from './forecast-panel';
import { Remarks } from './remarks';
import { useReview, type Review } from './use-review';

interface PolicyEditorProps {
  inForce: { yaml: string; version: number; authorName: string };
  /** An earlier version's text, to begin the draft with. */
  startFrom?: string;
  vocabulary: Vocabulary;
  action: FormAction<AppliedPolicy>;
}

/** What applying would do, beside the button that does it. */
function Consequences({ review: { outlook, forecasted } }: { review: Review }): ReactNode {
  const t = useTranslations('policy.editor');
  if (!outlook || !forecasted) return null;
  return (
    <p className="text-[13px] text-soft">
      {outlook.unseen.count > 0 && (
        <b className="font-semibold text-danger">{t('unseen', { count: outlook.unseen.count })} </b>
      )}
      {t('stale', { count: outlook.stale })}
    </p>
  );
}

export function PolicyEditor({ inForce, startFrom, vocabulary, action }: PolicyEditorProps): ReactNode {
  const t = useTranslations('policy');
  const nameOf = useActorName();
  const present = withPlainLineEnds(inForce.yaml);
  const [yaml, setYaml] = useState(withPlainLineEnds(startFrom ?? present));
  const [base, setBase] = useState({ version: inForce.version, yaml: present });
  const area = useRef<CodeAreaHandle>(null);
  const review = useReview(yaml, inForce.version);
  const settled = useDeferredValue(yaml);
  const isDraft = yaml !== present;
  useLeaveWarning(isDraft, t('editor.leave'));

  const rebase = (): void => setBase({ version: inForce.version, yaml: present });
  const goTo = (line: number): void => area.current?.goTo(line);
  function discard(): void {
    setYaml(present);
    rebase();
  }
  // A text that nobody has touched follows the version in force. A draft stays, and its author is told.
  if (inForce.version > base.version && (!isDraft || yaml === base.yaml)) discard();

  return (
    <div className="grid items-start gap-5 xl:grid-cols-[minmax(0,1fr)_23rem]">
      <div className="min-w-0 space-y-5">
        <Form
          action={action}
          values={{ basedOn: base.version }}
          onSuccess={({ version }) => setBase({ version, yaml })}
          placesProblem
          className="space-y-3"
        >
          {({ value, problem }) => (
            <>
              <Panel
                flush
                title={t('file')}
                aside={isDraft ? <Badge tone="warning">{t('editor.draft')}</Badge> : t('editor.inForce', inForce)}
              >
                <CodeArea
                  ref={area}
                  name="yaml"
                  value={yaml}
                  onChange={setYaml}
                  remarks={review.linted ? (review.remarks ?? []) : undefined}
                  vocabulary={vocabulary}
                />
                <Remarks review={review} goTo={goTo} />
              </Panel>
              <ProblemNotice problem={review.problem} />
              {inForce.version > base.version && (
                <Notice
                  role="status"
                  tone="warning"
                  title={t('editor.overtaken', { name: nameOf(inForce.authorName), version: inForce.version })}
                  action={
                    <Button size="sm" onClick={rebase}>
                      {t('editor.keepDraft')}
                    </Button>
                  }
                >
                  {t('editor.overtakenHint')}
                </Notice>
              )}
              {problem?.code !== 'stale' && <FormProblem />}
              {value && !isDraft && <AppliedNotice applied={value} />}
              <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
                <SubmitButton disabled={review.linted && review.hasMistakes}>{t('apply')}</SubmitButton>
                {isDraft && (
                  <>
                    <Button variant="ghost" onClick={discard}>
                      {t('editor.discard')}
                    </Button>
                    <Consequences review={review} />
                  </>
                )}
              </div>
            </>
          )}
        </Form>
        {settled !== present && <PolicyDiff brief title={t('editor.changes')} before={present} after={settled} />}
      </div>
      <div className="min-w-0 space-y-5">
        <ForecastPanel review={review} goTo={goTo} />
        <Examples />
      </div>
    </div>
  );
}
