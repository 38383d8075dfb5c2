import { core } from './core';
import actions from './pages/actions.json';
import agent from './pages/agent.json';
import auth from './pages/auth.json';
import banners from './pages/banners.json';
import call from './pages/call.json';
import connectors from './pages/connectors.json';
import connect from './pages/connect.json';
import errors from './pages/errors.json';
import evals from './pages/evals.json';
import events from './pages/events.json';
import fields from './pages/fields.json';
import importer from './pages/importer.json';
import inbox from './pages/inbox.json';
import insights from './pages/insights.json';
import lab from './pages/lab.json';
import log from './pages/log.json';
import notifications from './pages/notifications.json';
import people from './pages/people.json';
import manifest from './pages/manifest.json';
import policy from './pages/policy.json';
import registerPage from './pages/registerPage.json';
import replay from './pages/replay.json';
import review from './pages/review.json';
import roles from './pages/roles.json';
import rules from './pages/rules.json';
import search from './pages/search.json';
import sessions from './pages/sessions.json';
import shell from './pages/shell.json';
import skills from './pages/skills.json';
import teach from './pages/teach.json';
import tickets from './pages/tickets.json';
import ui from './pages/ui.json';
import words from './pages/words.json';

/** All that the pages say: the core's phrases, and a namespace for each file in `pages/`. */
export const messages = {
  ...core,
  actions,
  agent,
  auth,
  banners,
  call,
  connectors,
  connect,
  errors,
  evals,
  events,
  fields,
  importer,
  inbox,
  insights,
  lab,
  log,
  notifications,
  people,
  manifest,
  policy,
  registerPage,
  replay,
  review,
  roles,
  rules,
  search,
  sessions,
  shell,
  skills,
  teach,
  tickets,
  ui,
  words,
};
