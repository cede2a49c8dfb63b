"""A study made by the released commit, upgraded by this one. `.ci/try-upgrade` runs it."""
