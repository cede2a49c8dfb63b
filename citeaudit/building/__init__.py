"""Running dbt, mending seeds, and making and upgrading a study."""
