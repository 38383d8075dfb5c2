import Form from 'next/form';
import type { ReactNode } from 'react';
import { Button } from './button';
import { Input } from './field';

interface SearchFormProps {
  action: string;
  name: string;
  value?: string;
  label: string;
  button: string;
}

/** One box whose words go into the page's address. */
export function SearchForm({ action, name, value, label, button }: SearchFormProps): ReactNode {
  return (
    <Form key={value} action={action} prefetch={false} role="search" className="flex w-full max-w-md gap-2">
      <Input type="search" name={name} defaultValue={value} aria-label={label} placeholder={label} autoComplete="off" />
      <Button type="submit">{button}</Button>
    </Form>
  );
}
