-- The terms come ready cut, so the index only splits at spaces. db/match-terms.ts repeats this expression to use it.
CREATE INDEX search_index ON search_entries USING gin (array_to_tsvector(string_to_array(terms, ' ')));
