-- The guards are in db/guards.ts, and are installed after the last migration. This one keeps its place in the count.
SELECT 1;
