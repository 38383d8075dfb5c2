-- An earlier guard used this view.
DROP VIEW IF EXISTS kept_actions;
