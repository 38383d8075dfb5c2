import type { ReactNode } from 'react';
import type { ButtonProps } from './button';
import { Form, FormProblem, SubmitButton } from './form';
import type { FormAction } from './form-state';

interface ActionButtonProps extends Pick<ButtonProps, 'variant' | 'size' | 'disabled' | 'className' | 'children'> {
  action: FormAction<unknown>;
  values?: Record<string, string | number | undefined>;
}

/** One button for one server action, in a row that wraps. A refusal takes a line of that row. */
export function ActionButton({ action, values, variant = 'secondary', ...button }: ActionButtonProps): ReactNode {
  return (
    <Form action={action} values={values} placesProblem className="contents">
      <SubmitButton variant={variant} {...button} />
      <FormProblem className="order-last w-full" />
    </Form>
  );
}
