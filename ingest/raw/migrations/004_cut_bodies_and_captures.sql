alter table raw.fetches add column is_cut_short boolean;

-- The best that the archive holds of a URL: page, redirect or error.
alter table raw.lookups add column best_capture varchar;
