import { core } from './core';
import auth from './pages/auth.json';
import errors from './pages/errors.json';
import fields from './pages/fields.json';
import people from './pages/people.json';
import roles from './pages/roles.json';
import shell from './pages/shell.json';
import ui from './pages/ui.json';

/** All that the pages say: the core's phrases, and a namespace for each file in `pages/`. */
export const messages = {
  ...core,
  auth,
  errors,
  fields,
  people,
  roles,
  shell,
  ui,
};
