seeds:
  - name: metrics
    description: What each metric of `rates` counts, and among what. It belongs to the models, and is not for editing.
    config:
      column_types: {metric: varchar, unit: varchar, slices: varchar, counts: varchar, among: varchar}
